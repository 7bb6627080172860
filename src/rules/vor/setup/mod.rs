//! Before the first turn: the battlefield, its markers, and deployment.

mod deployment;
mod landscaping;
mod zones;

pub use deployment::deploy;
pub use landscaping::Landscaping;
pub use zones::choose_zones;

use std::mem::discriminant;

use super::battle::Battle;
use super::deed::{Menu, Offer};
use super::game::Game;
use super::markers::{self, MarkerKind};
use super::turn::Stage;
use super::{battle_terrain, scenario};
use crate::dice::Die;
use crate::engine::{Purpose, Seat, Spots, Step};
use crate::table::{Base, Cell, Form, Length};

pub fn open(cx: &mut Game) -> Step<Stage> {
    battle_terrain::roll(cx)?;
    scenario::open(cx)?;
    if cx.profiles.settings.players_place_terrain {
        return Landscaping::begin(cx).map(Stage::Landscaping);
    }
    start_marking(cx)
}

fn start_marking(cx: &mut Game) -> Step<Stage> {
    scenario::set_objective(cx);
    let mut markers = scenario::markers(cx);
    markers.extend(battle_terrain::markers_to_place(cx)?);
    Ok(Stage::Marking(Seat::FIRST, markers))
}

/// `mark CELL`. A marker that has no room is left out.
pub fn place_marker(cx: &mut Game, seat: Seat, markers: &[MarkerKind]) -> Step<Stage> {
    let Some((&kind, rest)) = markers.split_first() else {
        return Ok(Stage::Zoning);
    };
    let cells = sites_for(cx, kind);
    if let Some(&suggested) = cx.dice().pick(&cells) {
        let cell = cx.ask(seat, |_| {
            let survey =
                move |_: &Battle| (Spots::new(cells.iter().copied()).suggesting(suggested), ());
            let sites = Menu::cells("choose where it lies", survey, |_, _, cell| {
                Menu::answer(cell)
            });
            let sites = sites.explaining(|_, cell| {
                format!("{cell} is blocked, or too near an edge or another marker")
            });
            let offer = Offer::to("mark", "Place it", sites).purpose(Purpose::Deploy);
            Menu::list(format!("place a marker: {}", kind.name()), [offer])
        })?;
        markers::add(cx, kind, cell);
    }
    Ok(Stage::Marking(cx.seat_after(seat), rest.to_vec()))
}

fn sites_for(battle: &Battle, kind: MarkerKind) -> Vec<Cell> {
    let (margin, spacing) = match kind {
        MarkerKind::Resource => (13, Length::inches(6) + Length::from_thousandths(1)),
        MarkerKind::Shatterstar | MarkerKind::PlasmaVent => (10, Length::inches(10)),
        _ => (0, Length::INCH),
    };
    let map = battle.board.map();
    let others = battle
        .markers()
        .filter(|it| discriminant(&it.kind) == discriminant(&kind));
    let is_site = |base: Base| {
        let is_firm = |cell| {
            map.terrain(cell)
                .is_some_and(|it| it.form() != Form::Impassable)
        };
        map.zone().grown(-margin).holds(base)
            && base.cells().all(is_firm)
            && others.clone().all(|it| it.base().gap(base) >= spacing)
    };
    map.cells()
        .filter(|&cell| is_site(kind.base_at(cell)))
        .collect()
}

/// The highest roll wins, with each seat's Strategy added.
fn roll_off(cx: &mut Game, label: &'static str) -> Step<Seat> {
    let strategy = |seat: Seat| (seat, cx.profiles.traits[seat.index()].strategy);
    let seats: Vec<_> = cx.board.seats().map(strategy).collect();
    cx.roll_off(label, Die::D10, &seats)
}
