//! A test for each rule. Red (units from `a`) faces south and goes first; Blue faces north.

mod armies;
mod combat;
mod junkers;
mod koralon;
mod morale;
mod movement;
mod properties;
mod reactions;
mod shooting;
mod special_rules;
mod templates;
mod transport;
mod turn;
mod vasa_and_syntha;
mod vehicles;
mod victory;

use super::state::{Readiness, Status};
use super::{Void, vehicles::roll_damage_tables};
use crate::engine::trial::{Scene, Trial, cell, model, seat, unit};
use crate::engine::{Event, Preview};
use crate::table::{Facing, Map, Terrain, Zone};

type Game = Trial<Void>;

/// A unit's seat, its models and their places, the last two separated by commas.
#[derive(Clone, Copy)]
struct Troops<'a>(usize, &'a str, &'a str);

fn red<'a>(models: &'a str, places: &'a str) -> Troops<'a> {
    Troops(1, models, places)
}

fn blue<'a>(models: &'a str, places: &'a str) -> Troops<'a> {
    Troops(2, models, places)
}

/// An enemy who is out of everybody's way.
const BYSTANDER: Troops = Troops(2, "marine", "Z60");

/// The table, bare but for some rectangles of scenery.
fn field(scenery: &[(Terrain, &str, &str)]) -> Map {
    let mut map = Map::open(26, 60);
    for &(terrain, first, last) in scenery {
        map.fill(Zone::spanning(cell(first), cell(last)), terrain);
    }
    map
}

fn scene(map: Map, units: &[Troops]) -> Scene<Void> {
    units
        .iter()
        .fold(Scene::on(map), |scene, &Troops(seat, models, places)| {
            let facing = if seat == 1 { "s" } else { "n" };
            let faced = |place: &str| match place.contains(' ') {
                true => place.to_owned(),
                false => format!("{place} {facing}"),
            };
            let places: Vec<_> = places.split_terminator(", ").map(faced).collect();
            let places: Vec<_> = places.iter().map(String::as_str).collect();
            scene.unit(
                seat,
                "viridians",
                &models.split(", ").collect::<Vec<_>>(),
                &places,
            )
        })
}

/// At Red's first activation.
#[track_caller]
fn begin(scene: Scene<Void>) -> Game {
    let seats = scene.setup.players.len();
    let mut game = scene.start(&[10, 1, 1, 1][..seats]);
    game.play("first 1", &[]);
    game
}

#[track_caller]
fn game(units: &[Troops]) -> Game {
    among(&[], units)
}

#[track_caller]
fn among(scenery: &[(Terrain, &str, &str)], units: &[Troops]) -> Game {
    begin(scene(field(scenery), units))
}

/// One model each, about ten inches apart.
#[track_caller]
fn firefight(shooter: &str, target: &str) -> Game {
    game(&[red(shooter, "J5"), blue(target, "J16")])
}

/// One model each, face to face in base contact.
#[track_caller]
fn melee(attacker: &str, defender: &str) -> Game {
    let mut game = scene(field(&[]), &[red(attacker, "J5"), blue(defender, "J16")]).build();
    game.arrange(|cx| {
        let (front, base) = (
            cx.board[model("a.1")].base.bounds().last,
            cx.board[model("b.1")].base,
        );
        let at = base.at.offset(0, front.row + 1 - base.bounds().first.row);
        cx.emit(Event::Placed(model("b.1"), at, Facing::North));
    });
    game.start(&[10, 1]).play("first 1", &[]);
    game
}

/// With both seats out of activations, rolls for the next turn and lets Red begin it.
#[track_caller]
fn next_turn(game: &mut Game) -> &mut Game {
    game.dictate(&[10, 1]).play("first 1", &[])
}

fn set<'a>(game: &'a mut Game, id: &str, change: impl Fn(&mut Status)) -> &'a mut Game {
    game.arrange(|cx| change(&mut cx.state_mut()[unit(id)]))
        .start(&[])
}

fn panic<'a>(game: &'a mut Game, id: &str) -> &'a mut Game {
    set(game, id, |status| status.panicked = true)
}

/// So that it cannot react.
fn spend<'a>(game: &'a mut Game, id: &str) -> &'a mut Game {
    set(game, id, |status| {
        status.turn.readiness = Readiness::Activated
    })
}

/// Takes models off without any of the consequences.
fn lose<'a>(game: &'a mut Game, models: &[&str]) -> &'a mut Game {
    let kill = |cx: &mut super::Cx| {
        for id in models {
            cx.remove(model(id), crate::engine::Fate::Killed, None);
        }
    };
    game.arrange(kill).start(&[])
}

/// Rolls on the damage table of the vehicle `a`, as though Blue's last unit had wounded it.
#[track_caller]
fn damage<'a>(game: &'a mut Game, dice: &[i32], answers: &[&str]) -> &'a mut Game {
    game.call(dice, answers, |cx| {
        let enemy = cx.board.models().last().map(|it| it.id);
        cx.state_mut()[unit("a")].struck_by = enemy;
        roll_damage_tables(cx)
    });
    game.start(&[])
}

/// Checks the roll that is awaited: its name, the lowest face that passes, and how many dice.
/// They all come up one.
#[track_caller]
fn assert_roll<'a>(game: &'a mut Game, label: &str, need: i32, dice: usize) -> &'a mut Game {
    let earlier = game.rolls().len();
    while game.rolls().len() == earlier {
        game.dictate(&[1]);
    }
    let roll = game.rolls()[earlier];
    let lowest = (1..=10).find(|&face| roll.test().is_some_and(|test| test.passes(face)));
    assert_eq!(
        (&*roll.label, lowest, roll.faces.len()),
        (label, Some(need), dice),
        "{}",
        game.log()
    );
    game
}

/// Whether the open question's prompt has these words in it.
fn asks(game: &Game, words: &str) -> bool {
    game.board.outcome().is_none() && game.question().prompt().contains(words)
}

fn is_alive(game: &Game, id: &str) -> bool {
    game.model(id).is_alive()
}

fn place(game: &Game, id: &str) -> String {
    game.model(id).base.at.to_string()
}

fn is_marked(game: &Game, id: &str, mark: &str) -> bool {
    game.marks(id).iter().any(|it| it == mark)
}

fn touch(game: &Game, one: &str, other: &str) -> bool {
    game.model(one).base.touches(game.model(other).base)
}

#[track_caller]
fn preview(game: &Game, command: &str) -> Preview {
    game.draft(command).preview().unwrap().clone()
}

#[track_caller]
fn is_rush(game: &Game, command: &str) -> bool {
    preview(game, command)
        .lines
        .iter()
        .any(|line| line.starts_with("rush"))
}
