use std::time::Duration;

use super::*;
use crate::engine::Viewer;
use crate::tui::preferences::Pace;

#[test]
fn a_move_is_a_letter_the_cursor_and_enter() {
    let mut table = Sitting::at(&drill());
    table
        .press("m j j l")
        .assert_shows("F5 open ground")
        .assert_shows("Sees and is seen by b");
    table.assert_draws_at_every_size().press("Enter");
    assert_eq!(table.last_command(), "move a.1 F5");
}

#[test]
fn a_cursor_beyond_reach_moves_as_far_as_can_be() {
    let mut table = Sitting::at(&drill());
    table
        .press("Tab m L L")
        .assert_shows("As near as it gets: K3")
        .press("Enter");
    assert_eq!(table.last_command(), "move a.2 K3");
}

#[test]
fn targets_show_their_odds_and_closed_ones_say_why() {
    let mut table = Sitting::at(&drill());
    table
        .press("s")
        .assert_shows("1 b.1 Cadet")
        .assert_shows("50%")
        .assert_shows("hits on 4+");
    table
        .assert_draws_at_every_size()
        .press("Down Enter")
        .assert_shows("a rifle reaches 8\"");
    table.press("1");
    assert_eq!(table.last_command(), "shoot a.1 b.1");
}

#[test]
fn a_die_is_typed_in_and_the_log_opens_to_it() {
    let mut table = Sitting::at(&drill());
    table
        .press("s Enter")
        .assert_shows("needing 4+")
        .press("5")
        .assert_shows("b.1 killed");
    table
        .press("b")
        .assert_shows("to hit")
        .assert_draws_at_every_size();
    table.press("Enter").assert_hides("to hit");
}

#[test]
fn the_mouse_alone_makes_a_move() {
    let mut table = Sitting::at(&drill());
    table
        .click_on("A2")
        .click_on("m Move")
        .click_on("+ + + + + + +")
        .click_on("Enter move");
    assert!(table.last_command().starts_with("move a.2 "));
}

#[test]
fn the_command_line_completes_and_keeps_a_refused_line() {
    let mut table = Sitting::at(&drill());
    table
        .type_text(":mo")
        .press("Tab Tab Tab")
        .assert_shows(":move a.2")
        .assert_draws_at_every_size();
    table
        .type_text(" A16")
        .press("Enter")
        .assert_shows("A16 cannot be picked");
    table
        .press("Backspace Backspace Backspace")
        .type_text("g5")
        .press("Enter");
    assert_eq!(table.last_command(), "move a.2 G5");
}

#[test]
fn undo_is_free_until_a_die_is_rolled_and_then_needs_consent() {
    let mut table = Sitting::at(&drill());
    table.press("m j Enter u");
    assert_eq!(table.last_command(), "roll 1");
    table
        .press("s Enter 2 u")
        .assert_shows("A die has been rolled")
        .press("Enter");
    assert_eq!(table.last_command(), "roll 2");
    table.press("u 2");
    assert_eq!(table.last_command(), "Some(TakeBack)");
}

#[test]
fn a_typed_take_back_needs_consent_too() {
    let mut table = Sitting::at(&drill());
    table.press("s Enter 2 :").type_text("take-back");
    table.press("Enter").assert_shows("Too late to undo");
    assert_eq!(table.last_command(), "roll 2");
}

#[test]
fn one_key_accepts_the_whole_of_a_seats_deployment() {
    let mut table = Sitting::at(&undeployed());
    table
        .assert_shows("Deployment")
        .assert_shows("B3")
        .assert_draws_at_every_size()
        .press("D");
    let game = table.saved();
    assert_eq!(game.view(Viewer::Public).on_table().count(), 5);
    table.assert_shows("Blue  choose where");
}

#[test]
fn a_facing_is_added_after_space() {
    let mut table = Sitting::at(&undeployed());
    table.press("Space Down Enter 3");
    assert!(table.last_command().ends_with(" face e"));
}

#[test]
fn the_ruler_measures_from_the_actor_to_the_cursor() {
    let mut table = Sitting::at(&drill());
    table
        .press("x Tab")
        .assert_shows("a.1 to b.1  5\"")
        .assert_shows("In full sight");
    table.press("v").assert_draws_at_every_size();
}

#[test]
fn a_unit_is_found_by_its_letter() {
    let mut table = Sitting::at(&drill());
    table
        .press("r Right")
        .assert_shows("a.2 Cadet")
        .assert_draws_at_every_size();
    table
        .press("Esc / b")
        .assert_draws_at_every_size()
        .press("Enter")
        .assert_shows("E9 open ground · b.1");
}

#[test]
fn a_scene_plays_out_unless_a_key_skips_it() {
    let mut table = Sitting::at(&drill());
    table
        .prefer(|it| it.pace = Pace::Normal)
        .press("m j j j Enter")
        .assert_shows("Blue  is next");
    table
        .wait(Duration::from_secs(1))
        .assert_shows("Blue  act with");
    table
        .press("m k k Enter")
        .assert_shows("Red  is next")
        .press("Enter")
        .assert_shows("Red  act with");
    assert_eq!(table.last_command(), "move b.1 E7");
    assert_eq!(table.stack.alarm(), None, "an idle game sleeps");
}
