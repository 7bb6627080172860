//! Two games that differ only in Red's sealed orders are one game to Blue.

use super::{Probe, RETAINER, Snap, table};
use crate::bot;
use crate::dice::Seed;
use crate::engine::trial::model;
use crate::engine::{Command, Entry, Game, Level, Log, Seat, Source, Viewer};
use crate::id::Id;
use crate::rules::urban_war::orders::imagine;
use crate::rules::{Request, find};

const BLUE: Viewer = Viewer::Seat(Seat::SECOND);

fn answer(game: &mut Game, command: &str) {
    game.answer(&Command::new(command), Source::Person).unwrap();
}

/// In the third turn, when the sides are near enough for orders to matter.
fn after_red_orders(for_all: &str, with_an_exception: bool) -> Game {
    let mut request = Request::quick_battle(find(&Id::new("urban-war")).unwrap());
    request.seed = Some(Seed(7));
    let mut game = request.start().unwrap();
    while game.view(Viewer::Public).turn() < 3 {
        let command = bot::answer(Level::Easy, &game.briefing().unwrap());
        answer(&mut game, command.as_str());
    }
    answer(&mut game, for_all);
    if with_an_exception {
        let exception = game.question().unwrap().answers().pop().unwrap();
        answer(&mut game, exception.as_str());
    }
    answer(&mut game, "done");
    game
}

fn log(game: &Game, viewer: Viewer) -> Vec<Entry> {
    Log::of(game.setup(), viewer, game.journal())
        .entries()
        .to_vec()
}

fn assert_alike_to_blue(one: &Game, other: &Game) {
    for viewer in [BLUE, Viewer::Public] {
        assert_eq!(one.view(viewer), other.view(viewer));
        assert_eq!(log(one, viewer), log(other, viewer));
    }
    let question = |game: &Game| {
        let question = game.question().unwrap();
        let answers = question.blank().completions().into_iter();
        let answers: Vec<_> = answers
            .map(|it| (it.command(), it.preview().cloned()))
            .collect();
        (question.seat(), question.prompt().to_owned(), answers)
    };
    assert_eq!(question(one), question(other));
    for level in Level::ALL {
        let choice = |game: &Game| bot::answer(level, &game.briefing().unwrap());
        assert_eq!(choice(one), choice(other));
    }
}

#[test]
fn sealed_orders_change_no_view_log_question_or_computer_move() {
    let mut games = [
        after_red_orders("all lock-fire", false),
        after_red_orders("all snap-fire", true),
    ];
    let red = Viewer::Seat(Seat::FIRST);
    assert_ne!(games[0].view(red), games[1].view(red));
    assert_alike_to_blue(&games[0], &games[1]);

    games = games.map(|game| Game::resume(game.rulebook(), game.record()).unwrap().game);
    games
        .iter_mut()
        .for_each(|game| answer(game, "all advised"));
    assert_alike_to_blue(&games[0], &games[1]);

    games.iter_mut().for_each(|game| answer(game, "done"));
    assert_ne!(games[0].view(BLUE), games[1].view(BLUE));
}

#[test]
fn an_imagined_game_knows_nothing_of_sealed_orders() {
    let imagined = |order| {
        let mut game = table()
            .red(RETAINER, "B2", Snap)
            .blue(RETAINER, "B50", Snap)
            .start(&[]);
        game.play(order, &[]).play("done", &[]).asks(2, "order");
        game.arrange(|cx| imagine(cx, Seat::SECOND))
            .status(model("a.1"))
    };
    assert_eq!(imagined("all lock-fire"), imagined("all over-watch"));
}
