use std::sync::Arc;

use super::drill::DRILL;
use super::{game, run, seeded_game};
use crate::engine::trial::{cell, model};
use crate::engine::{Event, Game, Log, Record, Refused, Seat, Unresumable, Viewer};
use crate::table::Facing;

fn reloaded(game: &Game) -> Game {
    Game::resume(&DRILL, game.record()).unwrap().game
}

fn with_last_event(game: &Game, event: Event) -> Record {
    let mut record = game.record();
    let last = record.journal.0.last_mut().unwrap();
    Arc::make_mut(last).events.push(event);
    record
}

#[test]
fn undo_goes_back_across_steps_and_a_reload() {
    let mut game = game();
    let before = game.record();
    run(&mut game, &["move a.1 B4", "move b.1 C8"]).unwrap();
    let mut game = reloaded(&game);
    run(&mut game, &["undo", "undo"]).unwrap();
    assert_eq!(game.record(), before);
    assert_eq!(game.view(Viewer::Public)[model("a.1")].base.at, cell("B2"));
}

#[test]
fn a_roll_ends_free_undoing_and_a_take_back_is_logged() {
    let mut game = game();
    run(&mut game, &["shoot a.1 b.1", "roll 6"]).unwrap();
    assert_eq!(
        game.undo(),
        Err(Refused::Committed("a die has been rolled"))
    );
    game.take_back().unwrap();
    assert!(game.view(Viewer::Public)[model("b.1")].is_alive());
    let log = Log::of(game.setup(), Viewer::Public, game.journal());
    assert_eq!(
        log.entries().last().unwrap().text,
        "Red takes back a move, by agreement"
    );
    assert_eq!(reloaded(&game).verify(), Ok(()));
}

#[test]
fn a_game_resumes_in_the_middle_of_a_reaction() {
    let mut game = game();
    run(&mut game, &["pass", "watch b.1", "move a.1 B4"]).unwrap();
    let mut game = reloaded(&game);
    run(&mut game, &["2: yes", "roll 5"]).unwrap();
    assert!(!game.view(Viewer::Public)[model("a.1")].is_alive());
}

#[test]
fn a_tail_that_the_rules_no_longer_give_is_kept_aside() {
    let mut game = game();
    run(&mut game, &["pass", "watch b.1", "move a.1 B4"]).unwrap();
    let record = with_last_event(&game, Event::Turned(model("a.1"), Facing::West));
    let resumed = Game::resume(&DRILL, record).unwrap();
    assert_eq!(resumed.went_back.unwrap().command, 5);
    assert_eq!(
        resumed.game.view(Viewer::Public)[model("a.1")].base.at,
        cell("B2")
    );
    assert_eq!(resumed.game.record().abandoned.len(), 1);
}

#[test]
fn verify_finds_a_forged_event_behind_the_checkpoint() {
    let mut game = game();
    run(&mut game, &["pass", "pass", "pass"]).unwrap();
    let mut record = game.record();
    Arc::make_mut(&mut record.journal.0[3])
        .events
        .push(Event::Healed(model("a.1"), 1));
    let forged = Game::resume(&DRILL, record).unwrap().game;
    assert_eq!(forged.verify().unwrap_err().command, 3);
}

#[test]
fn a_journal_that_names_nobody_is_refused() {
    let record = with_last_event(&game(), Event::Lifted(model("z.9")));
    assert!(matches!(
        Game::resume(&DRILL, record),
        Err(Unresumable::Journal(_))
    ));
}

#[test]
fn conceding_hands_the_game_to_the_other_seat() {
    let mut game = game();
    run(&mut game, &["concede", "auto"]).unwrap();
    assert_eq!(
        reloaded(&game).outcome().unwrap().winner,
        Some(Seat::SECOND)
    );
    assert_eq!(run(&mut game, &["pass"]), Err(Refused::Over));
}

#[test]
fn the_same_seed_gives_the_same_game() {
    let played = || {
        let mut game = seeded_game();
        run(&mut game, &["auto all"]).unwrap();
        game.record()
    };
    assert_eq!(played(), played());
}

#[test]
fn a_log_forgets_what_was_undone() {
    let mut game = game();
    run(&mut game, &["move a.1 B4"]).unwrap();
    let mut log = Log::of(game.setup(), Viewer::Public, game.journal());
    run(&mut game, &["undo", "move a.1 C4"]).unwrap();
    log.catch_up(game.journal());
    assert_eq!(
        log.entries(),
        Log::of(game.setup(), Viewer::Public, game.journal()).entries()
    );
}

#[test]
fn a_take_back_does_not_erase_the_record_of_another() {
    let mut game = game();
    run(
        &mut game,
        &["move a.1 B4", "move b.1 C8", "take-back", "take-back"],
    )
    .unwrap();
    let is_take_back = |event: &&Event| matches!(event, Event::TookBack(_));
    assert_eq!(game.journal().events().filter(is_take_back).count(), 2);
    assert_eq!(reloaded(&game).verify(), Ok(()));
}

#[test]
fn undo_does_not_bring_back_the_dice_that_were_replaced() {
    let mut game = game();
    run(&mut game, &["move a.1 B4"]).unwrap();
    game.fresh_dice(crate::dice::Seed(9)).unwrap();
    assert_eq!(game.undo(), Err(Refused::NothingToUndo));
}

#[test]
fn a_record_of_other_rules_is_refused() {
    let mut record = game().record();
    Arc::make_mut(&mut record.setup).rules = crate::id::Id::new("../other");
    assert_eq!(Game::resume(&DRILL, record).err(), Some(Unresumable::Rules));
}
