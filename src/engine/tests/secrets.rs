use super::{game, run};
use crate::bot;
use crate::engine::trial::model;
use crate::engine::{Badge, Game, Level, Log, Seat, Viewer};

fn after(line: &str) -> Game {
    let mut game = game();
    run(&mut game, &[line]).unwrap();
    game
}

#[test]
fn a_secret_mark_shows_only_to_its_owner() {
    let game = after("watch a.1");
    let badges = |viewer| game.view(viewer).badges(model("a.1")).collect::<Vec<_>>();
    assert_eq!(badges(Viewer::Seat(Seat::FIRST)), [Badge::Holding]);
    assert_eq!(badges(Viewer::Seat(Seat::SECOND)), []);
    assert_eq!(badges(Viewer::Public), []);
}

#[test]
fn games_that_differ_in_a_secret_look_alike_to_the_other_seat() {
    let (one, other) = (after("watch a.1"), after("watch a.2"));
    let blue = Viewer::Seat(Seat::SECOND);
    let log = |game: &Game, viewer| {
        Log::of(game.setup(), viewer, game.journal())
            .entries()
            .to_vec()
    };
    assert_eq!(one.view(blue), other.view(blue));
    assert_eq!(log(&one, blue), log(&other, blue));
    assert_ne!(log(&one, Viewer::Referee), log(&other, Viewer::Referee));
    for level in Level::ALL {
        let answer = |game: &Game| bot::answer(level, &game.briefing().unwrap());
        assert_eq!(answer(&one), answer(&other));
    }
}
