//! Playing by keys alone.

use tempfile::TempDir;

use crate::home_with_a_game;
use crate::pty::Terminal;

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
