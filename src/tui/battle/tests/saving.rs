use std::fs;

use super::*;

#[test]
fn leaving_prints_the_command_that_resumes() {
    let mut table = Sitting::at(&drill());
    table.press("e q");
    let farewell = table.stack.cx.farewell.clone().unwrap().unwrap();
    assert!(farewell.ends_with(&format!("sandtable play {}", table.path.display())));
    assert_eq!(loaded(&table.path).journal().commands(), 3);
}

#[test]
fn a_failed_save_shows_at_once_and_the_game_can_be_kept_elsewhere() {
    let mut table = Sitting::at(&drill());
    fs::remove_file(&table.path).unwrap();
    fs::create_dir(&table.path).unwrap();
    table
        .press("e")
        .wait_for("NOT SAVED")
        .assert_draws_at_every_size();
    table.press("e q").assert_shows("The game is not saved");
    let elsewhere = table.folder.path().join("elsewhere.ron");
    table
        .press("Enter Ctrl-U")
        .type_text(elsewhere.to_str().unwrap())
        .press("Enter");
    table.assert_hides("NOT SAVED");
    assert_eq!(loaded(&elsewhere).journal().commands(), 4);
}

#[test]
fn the_save_before_a_damaged_one_is_offered() {
    let mut table = Sitting::at(&drill());
    table.press("e q");
    fs::write(&table.path, "(format: 1, jour").unwrap();
    let mut screen = Harness::open(|cx| crate::tui::battle::open(&table.path, cx));
    screen
        .assert_shows("The save before it is sound")
        .assert_draws_at_every_size();
    screen.press("Enter").assert_shows("Red  act with");
}

#[test]
fn a_resumed_game_recalls_the_last_action() {
    let mut game = drill();
    play(&mut game, &["move a.1 E6", "pass", "pass", "pass"]);
    Sitting::at(&game).assert_shows("Last: Cadet (a.1) moves");
}

#[test]
fn a_finished_game_that_is_not_saved_is_not_left_for_its_result() {
    let mut table = Sitting::at(&drill());
    fs::remove_file(&table.path).unwrap();
    fs::create_dir(&table.path).unwrap();
    table
        .press(":")
        .type_text("concede")
        .press("Enter")
        .wait_for("NOT SAVED");
    table.press("Enter").assert_shows("The game is not saved");
}
