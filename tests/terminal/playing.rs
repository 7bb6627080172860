//! Playing by keys alone.

use tempfile::TempDir;

use crate::pty::Terminal;
use crate::{home_with_a_game, sandtable};

/// How the log tells of one model's shot, and of a volley.
const SHOTS: [&str; 2] = [" shoots ", " fires on "];

#[test]
fn from_the_menu_through_a_move_and_a_shot_to_quit_and_resume() {
    let home = TempDir::new().unwrap();
    let mut terminal = Terminal::run(home.path(), &[]);
    terminal
        .wait_for("Quick battle")
        .press("\r")
        .wait_for("Enter fight");
    terminal
        .press("\r")
        .wait_for("Turn 1")
        .press_until("\r", &SHOTS)
        .rest();
    let title = terminal.text().lines().next().unwrap().to_owned();
    terminal
        .press("q")
        .wait_for("Quick battle")
        .press("q")
        .assert_ends_cleanly();

    let farewell = terminal.text();
    let (_, save) = farewell.trim().split_once("sandtable play ").unwrap();
    let report = sandtable(home.path(), &["replay", save, "--text"]);
    assert!(
        report.contains(" moves") && SHOTS.iter().any(|shot| report.contains(shot)),
        "{report}"
    );
    let mut resumed = Terminal::run(home.path(), &["play", save]);
    resumed.wait_for(&title).press("q").assert_ends_cleanly();
}

#[test]
fn a_resized_terminal_is_drawn_afresh_and_a_small_one_waits() {
    let home = home_with_a_game();
    let mut terminal = Terminal::run(home.path(), &["play", "game.ron"]);
    terminal
        .wait_for("Turn 1")
        .resize(60, 20)
        .wait_for("needs 80 x 24");
    terminal
        .resize(2, 2)
        .rest()
        .resize(200, 60)
        .wait_for("Turn 1");
    terminal.press("q").assert_ends_cleanly();
}
