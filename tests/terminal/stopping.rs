//! However it is stopped, the game is saved and the terminal is as it was.

use std::io::Read;
use std::thread;
use std::time::Duration;

use portable_pty::{CommandBuilder, native_pty_system};
use tempfile::TempDir;

use crate::pty::{BINARY, Terminal, size};
use crate::{game_file, home_with_a_game, sandtable};

fn opened(home: &TempDir) -> Terminal {
    let mut terminal = Terminal::run(home.path(), &["play", "game.ron"]);
    terminal.wait_for("Turn 1");
    terminal
}

#[test]
fn signals_and_ctrl_c_save_the_last_command_and_restore_the_terminal() {
    for signal in [Some("TERM"), Some("INT"), Some("QUIT"), Some("HUP"), None] {
        let home = home_with_a_game();
        let mut terminal = opened(&home);
        terminal.press(":concede\r").wait_for("concedes");
        match signal {
            Some(name) => terminal.signal(name),
            None => terminal.press("\x03"),
        };
        terminal
            .assert_ends_cleanly()
            .wait_for("sandtable replay game.ron");
        assert!(game_file(&home).contains("Conceded"), "{signal:?}");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_game_is_continued() {
    let home = home_with_a_game();
    let mut terminal = opened(&home);
    terminal
        .press("\x1a")
        .wait_until("shell", |screen| !screen.alternate_screen());
    terminal.rest().assert_restored();
    terminal
        .signal("CONT")
        .wait_for("Turn 1")
        .press("q")
        .assert_ends_cleanly();
}

#[test]
fn closing_the_terminal_ends_the_program_and_frees_the_game() {
    let home = home_with_a_game();
    let pair = native_pty_system().openpty(size(80, 24)).unwrap();
    let mut command = CommandBuilder::new(BINARY);
    command.args(["play", "game.ron"]);
    command.cwd(home.path());
    command.env("SANDTABLE_HOME", home.path());
    let mut child = pair.slave.spawn_command(command).unwrap();
    let mut reader = pair.master.try_clone_reader().unwrap();
    reader.read_exact(&mut [0; 1000]).unwrap();
    drop((reader, pair));

    let has_ended = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(20));
        child.try_wait().unwrap().is_some()
    });
    if !has_ended {
        child.kill().unwrap();
    }
    assert!(has_ended);
    sandtable(home.path(), &["verify", "game.ron"]);
    opened(&home);
}

#[test]
fn a_second_process_on_an_open_game_is_refused() {
    let home = home_with_a_game();
    let _first = opened(&home);
    let mut second = Terminal::run(home.path(), &["play", "game.ron"]);
    second.wait_for("another").assert_restored();
}
