use std::sync::Arc;

use super::*;
use crate::bot;
use crate::engine::tests::drill::DRILL;
use crate::engine::tests::{game, run};
use crate::engine::{Deed, Directive, Event, Game, Playable, Queue};
use crate::rules::{RULEBOOKS, Request};
use crate::save;
use crate::tui::testing::Harness;

/// Red moves, Blue misses, Red goes on watch in secret, Blue moves, and Red kills `b.1`.
fn unfinished() -> Game {
    let mut game = game();
    let lines = [
        "move a.2 D4",
        "shoot b.1 a.1",
        "roll 1",
        "watch a.2",
        "watch b.2",
        "shoot a.1 b.1",
        "roll 6",
    ];
    run(&mut game, &lines).unwrap();
    game
}

/// As [`unfinished`], and then Blue concedes.
pub fn skirmish() -> Game {
    let mut game = unfinished();
    run(&mut game, &["concede"]).unwrap();
    game
}

fn watching(game: &Game) -> Harness {
    Harness::new(Replay::new(&DRILL, game.record()))
}

fn branch_in(screen: &mut Harness) -> Game {
    screen.wait_for(" saved");
    let path = screen.stack.cx.home.saves().join("drill-1.ron");
    save::load(&path).unwrap().saved.game().clone()
}

#[test]
fn it_steps_both_ways_by_line_and_by_turn() {
    let mut screen = watching(&skirmish());
    let opening = screen
        .assert_shows("Turn 1")
        .assert_hides("moves to D4")
        .text();
    screen
        .press("Right")
        .assert_shows("moves to D4")
        .assert_draws_at_every_size();
    screen.press("Left").assert_hides("moves to D4");
    screen.press("] ]").assert_shows("Turn 3 of").press("[ [");
    assert_eq!(screen.text().lines().last(), opening.lines().last());
    screen
        .press("End")
        .assert_shows("Red wins")
        .assert_shows("The end");
    screen.press("Home").assert_shows("Deployment");
}

#[test]
fn it_jumps_to_a_casualty_and_keeps_the_card_of_the_fallen() {
    let mut screen = watching(&skirmish());
    screen
        .press("n")
        .assert_shows("XX")
        .press("n")
        .assert_shows("Nobody falls after this");
    screen
        .press("r End Right Down Enter")
        .assert_shows("out of the game");
    screen
        .press("[ [")
        .assert_shows("b.1 Cadet")
        .assert_hides("out of the game");
}

#[test]
fn it_plays_to_the_end_and_then_sleeps() {
    let mut screen = watching(&skirmish());
    screen
        .press("+ Space")
        .assert_shows("Playing ×2")
        .wait_for("The end");
    assert_eq!(screen.stack.alarm(), None);
}

#[test]
fn a_click_on_the_timeline_goes_there() {
    watching(&skirmish())
        .click_on("┃4")
        .assert_shows("Turn 4 of");
}

#[test]
fn secrets_show_to_their_own_seat_and_to_all_once_the_game_is_over() {
    let watchers = |screen: &mut Harness| {
        let log = screen.press("End b").text();
        screen.press("Esc v");
        ["(a.2) goes on watch", "(b.2) goes on watch"].map(|secret| log.contains(secret))
    };
    let mut screen = watching(&unfinished());
    let seen = [(); 4].map(|()| watchers(&mut screen));
    assert_eq!(
        seen,
        [[false, false], [true, false], [false, true], [false, false]]
    );
    assert_eq!(watchers(&mut watching(&skirmish())), [true, true]);
}

#[test]
fn taking_over_plays_on_from_that_question_in_a_new_save() {
    let original = skirmish();
    let mut screen = watching(&original);
    screen
        .press("End Enter")
        .assert_shows("The game is over here");
    screen
        .press(", , Enter")
        .assert_shows("Red is to decide")
        .press("1");
    let branch = branch_in(&mut screen);
    let kept = original.journal().commands() - 2;
    assert_eq!(
        branch.journal().moments(),
        &original.journal().moments()[..=kept]
    );
}

#[test]
fn taking_over_with_fresh_dice_records_them() {
    let mut screen = watching(&skirmish());
    let branch = branch_in(screen.press("Enter 2"));
    let last = branch.journal().moments().last().unwrap();
    assert!(matches!(
        last.act.as_ref().unwrap().deed,
        Deed::FreshDice(_)
    ));
}

#[test]
fn a_game_that_today_s_rules_would_not_play_replays_whole_and_branches_where_it_agrees() {
    let mut record = skirmish().record();
    let mut moments = record.journal.moments().to_vec();
    let miss = moments.iter().rposition(|it| {
        it.act
            .as_ref()
            .is_some_and(|act| format!("{:?}", act.deed).contains("roll 1"))
    });
    Arc::make_mut(&mut moments[miss.unwrap()])
        .events
        .push(Event::TurnLimit(9));
    record.journal = ron::from_str(&ron::to_string(&moments).unwrap()).unwrap();
    let mut screen = Harness::new(Replay::new(&DRILL, record));
    screen.press("End").assert_shows("Red wins");
    screen
        .press("Enter")
        .assert_shows("only as far as here")
        .press("1");
    assert_eq!(
        branch_in(&mut screen).journal().commands(),
        miss.unwrap() - 1
    );
}

#[test]
fn a_jump_shows_what_folding_the_journal_would_in_every_ruleset() {
    for rulebook in &RULEBOOKS {
        let request = Request {
            turns: Some(1),
            seed: Some(crate::dice::Seed(1)),
            ..Request::quick_battle(rulebook)
        };
        let mut game = request.start().unwrap();
        Queue::new(bot::answer)
            .obey(&mut game, &Directive::AutoAll.into())
            .unwrap();
        let (setup, journal) = (game.setup(), game.journal());
        let reel = Reel::new(setup, journal, Viewer::Public);
        for commands in (0..=journal.commands()).step_by(7) {
            let folded = journal.view_after(commands, setup, Viewer::Public);
            assert!(
                reel.view_at(reel.after_commands(commands)) == folded,
                "{}",
                rulebook.id
            );
        }
        let mut screen = Harness::new(Replay::new(rulebook, game.record()));
        screen
            .press("Down Down Right t Tab z n v End e")
            .assert_shows("Score by turn");
    }
}
