//! The screen as a player meets it: the real binary in a pseudo-terminal.
#![cfg(unix)]

mod playing;
mod pty;
mod stopping;

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// What the command line prints.
fn sandtable(home: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(pty::BINARY);
    command
        .args(arguments)
        .current_dir(home)
        .env("SANDTABLE_HOME", home);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// A home with `game.ron` in it: two people, deployed, at the first move.
fn home_with_a_game() -> TempDir {
    let home = TempDir::new().unwrap();
    let new = "new --rules vor --seed 1 --auto-deploy --no-tui --save game.ron";
    sandtable(home.path(), &Vec::from_iter(new.split(' ')));
    home
}

fn game_file(home: &TempDir) -> String {
    fs::read_to_string(home.path().join("game.ron")).unwrap()
}
