use super::answer;
use crate::dice::Seed;
use crate::engine::tests::drill::{DRILL, Drill};
use crate::engine::tests::run;
use crate::engine::trial::Scene;
use crate::engine::{Game, Level, Word};
use crate::table::Cell;

const THINKERS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

/// Red, who is to play, and Blue have a cadet each.
fn duel(scene: Scene<Drill>, red: &str, blue: &str) -> Game {
    let scene = scene
        .unit(1, "cadets", &["cadet"], &[red])
        .unit(2, "cadets", &["cadet"], &[blue]);
    let mut game = Game::start(&DRILL, scene.setup).unwrap();
    run(&mut game, &["roll 6", "roll 1"]).unwrap();
    game
}

fn destination(level: Level, game: &Game) -> Cell {
    let command = answer(level, &game.briefing().unwrap());
    let draft = game.question().unwrap().resolve(&command).unwrap();
    match draft.words().last() {
        Some(Word::Cell(cell)) => *cell,
        _ => panic!("{level} answers `{command}`"),
    }
}

#[test]
fn a_player_shoots_an_enemy_that_is_close_and_in_the_open() {
    let game = duel(Scene::open(12, 12), "F4", "F7");
    for level in THINKERS {
        assert_eq!(
            answer(level, &game.briefing().unwrap()).as_str(),
            "shoot a.1 b.1",
            "{level}"
        );
    }
}

#[test]
fn a_player_goes_round_a_wall_toward_a_far_enemy() {
    let mut rows = vec!["............"; 30];
    rows[2] = "##########..";
    let game = duel(Scene::drawn(&rows), "B2", "B30");
    for level in THINKERS {
        assert!(destination(level, &game).column >= 4, "{level}");
    }
}

#[test]
fn no_player_sees_the_dice_to_come() {
    let game = duel(Scene::open(20, 20), "F2", "F13");
    let mut with_other_dice = game.clone();
    with_other_dice.fresh_dice(Seed(99)).unwrap();
    for level in THINKERS {
        let [one, other] =
            [&game, &with_other_dice].map(|it| answer(level, &it.briefing().unwrap()));
        assert_eq!(one, other, "{level}");
    }
}
