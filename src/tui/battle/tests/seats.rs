use super::*;
use crate::engine::{Level, Seat};

#[test]
fn keys_typed_ahead_are_dropped_when_the_question_changes_hands() {
    let mut table = Sitting::at(&drill());
    table.press("s Enter");
    assert!(!table.stack.cx.drop_typed_ahead, "Red still rolls");
    table.press("1");
    assert!(table.stack.cx.drop_typed_ahead);
}

#[test]
fn a_secret_mark_shows_to_a_lone_player_but_not_at_a_shared_keyboard() {
    let mut game = drill();
    play(&mut game, &["watch a.1", "pass"]);
    Sitting::at(&game).assert_hides("goes on watch");
    game.set_computer(Seat::SECOND, Some(Level::Random))
        .unwrap();
    Sitting::at(&game).assert_shows("goes on watch");
}

#[test]
fn a_standing_answer_is_given_at_the_question_and_ends_the_asking() {
    let mut game = drill();
    play(&mut game, &["watch a.1", "move b.1 E8"]);
    let mut table = Sitting::at(&game);
    table
        .assert_shows("Red  shoot at the mover?")
        .press("N e m j Enter");
    table
        .assert_shows("Red  act with")
        .press("o")
        .assert_shows("watch: never")
        .assert_draws_at_every_size();
}

#[test]
fn a_seat_is_handed_to_the_computer_from_the_menu() {
    let mut table = Sitting::at(&drill());
    table
        .press("Esc")
        .assert_draws_at_every_size()
        .click_on("Hand a seat")
        .press("Enter 2 3 e");
    table.wait_for("Turn 3").wait_for("Red  act with");
    assert_eq!(table.saved().computer(Seat::SECOND), Some(Level::Easy));
}

#[test]
fn the_game_menu_takes_the_letters_that_it_shows() {
    Sitting::at(&drill())
        .press("Esc g")
        .assert_shows("line of fire");
}

#[test]
fn a_persons_result_stays_on_screen_while_the_computer_plays() {
    let mut game = drill();
    play(&mut game, &["shoot a.1 b.1", "roll 5"]);
    for command in [
        "move b.2 W14",
        "pass",
        "move b.2 W13",
        "pass",
        "move b.2 W12",
    ] {
        play(&mut game, &[command]);
    }
    Sitting::at(&game).press("z").assert_hides("b.1 killed");
    game.set_computer(Seat::SECOND, Some(Level::Random))
        .unwrap();
    Sitting::at(&game).press("z").assert_shows("b.1 killed");
}

#[test]
fn an_enemy_out_of_view_is_marked_in_the_ruler_until_it_provokes_a_reaction() {
    let scene = Scene::<Drill>::open(24, 48).unit(1, "cadets", &["cadet"], &["E3"]);
    let setup = scene.unit(2, "cadets", &["cadet"], &["E45"]).setup;
    let mut game = Game::start(&DRILL, setup).unwrap();
    play(&mut game, &["roll 6", "roll 1"]);
    let text = Sitting::at(&game).text();
    assert!(text.lines().nth(1).unwrap().contains("bv"), "{text}");
    play(&mut game, &["watch a.1", "move b.1 E44"]);
    Sitting::at(&game)
        .assert_shows("shoot at the mover?")
        .assert_hides("bv");
}

#[test]
fn a_hint_is_shown_before_it_is_played() {
    let mut table = Sitting::at(&drill());
    table.press("t").wait_for("Enter does it");
    assert_eq!(table.last_command(), "roll 1");
    let shown = table.text();
    table.press("Enter");
    let played = table.last_command();
    assert!(shown.contains(&played), "{played} is not in\n{shown}");
}

#[test]
fn the_computer_plays_both_seats_to_the_end() {
    let mut table = Sitting::at(&undeployed());
    table
        .type_text(":auto all")
        .press("Enter")
        .wait_for("The game is over")
        .assert_draws_at_every_size();
    assert!(table.saved().outcome().is_some());
}

#[test]
fn a_referee_command_is_completed_and_needs_the_other_seats_consent() {
    let mut table = Sitting::at(&drill());
    table
        .press("Esc")
        .click_on("Referee")
        .press("Enter")
        .assert_shows("restore");
    table
        .type_text("rem")
        .press("Tab")
        .type_text("b.2")
        .press("Enter");
    table.assert_shows("Let Red remove b.2?").press("Enter e");
    table
        .assert_shows("Referee, by agreement: remove b.2")
        .assert_hides("b2");
}
