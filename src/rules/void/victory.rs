//! Victory conditions and scenarios.

use serde::{Deserialize, Serialize};

use super::{Battle, Cx};
use crate::engine::{self, MapChoice, Model, ModelId, Placement, Seat, Step, Token, TokenKind};
use crate::force::Points;
use crate::id::Id;
use crate::table::{Base, Cell, Length, Zone};

pub const DEFENDER: Seat = Seat::FIRST;
const ATTACKER: Seat = Seat::SECOND;
const HELD_WITHIN: Length = Length::inches(3);
/// What computer players reckon an objective point at, on the scale of the models' prices.
const WORTH_OF_A_POINT: i32 = 60;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    name: String,
    goal: String,
    pub victory: Victory,
    pub turns: u16,
    map: MapChoice,
    forces: Vec<Id>,
    #[serde(default)]
    pub starts: Vec<Placement>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Victory {
    MostDamage,
    MostSurvivors,
    /// What each place along the centre line is worth, from the west.
    Objectives(Vec<Points>),
    HoldThePass,
    TakeThePosition,
    SeekAndDestroy,
}

impl Scenario {
    pub fn listing(&self, id: &Id) -> engine::Scenario {
        engine::Scenario {
            id: id.clone(),
            name: self.name.clone(),
            goal: self.goal.clone(),
            seats: 2..=if self.victory.has_defender() { 2 } else { 4 },
            map: self.map.clone(),
            forces: self.forces.clone(),
        }
    }
}

impl Victory {
    fn has_defender(&self) -> bool {
        matches!(self, Self::HoldThePass | Self::TakeThePosition)
    }

    /// The points that a seat may spend: the attacker of a position has half as many again.
    pub fn allowance(&self, seat: Seat, limit: Points) -> Points {
        match self {
            Self::TakeThePosition if seat == ATTACKER => limit + Points(limit.0 / 2),
            _ => limit,
        }
    }

    fn counts_kills(&self) -> bool {
        matches!(self, Self::MostDamage | Self::SeekAndDestroy)
    }
}

impl Battle {
    /// The places that are fought over, and what each is worth.
    fn places(&self) -> Vec<(Cell, Points)> {
        let table = self.board.map().zone();
        let marked = self.board.map().objectives().iter().copied();
        match &self.profiles.victory {
            Victory::TakeThePosition => vec![(self.position(), Points(3))],
            Victory::Objectives(values) if marked.len() > 0 => marked
                .zip(values.iter().copied().chain(std::iter::repeat(Points(1))))
                .collect(),
            Victory::Objectives(values) => {
                let stride = (table.width() as usize / (values.len() + 1)) as i16;
                let place = |index| Cell::new(stride * index, table.centre().row);
                (1..table.width())
                    .map(place)
                    .zip(values.iter().copied())
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// What the defender has to keep: the middle of the table, or the map's one objective.
    pub(super) fn position(&self) -> Cell {
        match self.board.map().objectives() {
            &[only] => only,
            _ => self.board.map().zone().centre(),
        }
    }

    /// The seat that has the only unpanicked models near a place.
    fn holder(&self, place: Cell) -> Option<Seat> {
        let holds = |model: &&Model| {
            model.base.gap(Base::point(place)) <= HELD_WITHIN && !self.is_panicked(model.unit)
        };
        let mut seats = self.board.on_table().filter(holds).map(|model| model.seat);
        seats
            .next()
            .filter(|&first| seats.all(|seat| seat == first))?
    }

    /// The models that a seat has on the table, or aboard a transport that is.
    fn in_play(&self, seat: Seat) -> impl Iterator<Item = &Model> {
        self.board.models().filter(move |model| {
            let is_carried = model.is_alive() && self.state[model.unit].aboard.is_some();
            model.seat == Some(seat) && (model.is_on_table() || is_carried)
        })
    }

    fn pass(&self) -> Zone {
        self.board[DEFENDER].zones[0]
    }

    fn has_broken_through(&self) -> bool {
        let is_through = |model: &&Model| {
            let carrier = self.state[model.unit].aboard.map(|unit| unit.model(0));
            self.pass()
                .holds(self.board[carrier.unwrap_or(model.id)].base)
        };
        let army = self
            .board
            .models()
            .filter(|model| model.seat == Some(ATTACKER));
        worth(self.in_play(ATTACKER).filter(is_through)) * 3 >= worth(army)
    }
}

fn worth<'a>(models: impl Iterator<Item = &'a Model>) -> Points {
    models.map(|model| model.card.worth).sum()
}

/// Once the deployment zones are known.
pub fn mark_objectives(cx: &mut Cx) {
    let objective = |name: String, glyph, cells, value: Points, wanted_by| Token {
        name: name.into(),
        glyph,
        cells,
        kind: TokenKind::Objective {
            worth: value * WORTH_OF_A_POINT,
            wanted_by,
        },
    };
    for (number, (place, value)) in (1..).zip(cx.places()) {
        let name = match cx.profiles.victory {
            Victory::TakeThePosition => "The position".to_owned(),
            _ => format!("Objective worth {value}"),
        };
        let token = objective(name, '*', vec![place], value, None);
        cx.set_token(Id::new(&format!("objective {number}")), token);
    }
    if cx.profiles.victory == Victory::HoldThePass {
        let row = cx.pass().centre().row;
        let line = cx.pass().cells().filter(|cell| cell.row == row).step_by(4);
        let token = objective(
            "The pass".into(),
            '*',
            line.collect(),
            Points(5),
            Some(ATTACKER),
        );
        cx.set_token(Id::literal("pass"), token);
    }
}

/// A loss that no enemy caused counts for the nearest one.
pub fn score_loss(cx: &mut Cx, model: ModelId, by: Option<ModelId>) {
    let lost = &cx.board[model];
    let killer = by
        .and_then(|by| cx.board[by].seat)
        .filter(|&seat| Some(seat) != lost.seat);
    let nearest = || cx.nearest_enemy(lost.unit, lost.base)?.seat;
    let scorer = killer
        .or_else(nearest)
        .unwrap_or(cx.board.next_seat(cx.seat_of(lost.unit)));
    let (unit, price) = (lost.unit, lost.card.worth);
    if cx.profiles.victory.counts_kills() {
        cx.score(scorer, price, model.to_string());
    }
    if cx.state[unit].hunted && cx.survivors(unit).next().is_none() {
        cx.state_mut().hunters.push(scorer);
    }
}

/// Ends the game if an army is gone or a hunted unit destroyed.
pub fn check_sudden_end(cx: &mut Cx) -> Step {
    let has_army = |&seat: &Seat| {
        cx.board
            .units_of(seat)
            .any(|it| cx.survivors(it.id).next().is_some())
    };
    let standing: Vec<_> = cx.board.playing_seats().filter(has_army).collect();
    match (&standing[..], &cx.state.hunters[..]) {
        ([], _) => cx.finish(None, "with no army left"),
        (&[last], _) => cx.finish(Some(last), "with the last army on the field"),
        (_, &[first, ..]) => cx.finish(Some(first), "by destroying the hunted unit"),
        _ => Ok(()),
    }
}

/// Ends the game if the turn that is over has decided it.
pub fn check_turn_end(cx: &mut Cx) -> Step {
    let victory = cx.profiles.victory.clone();
    if victory == Victory::HoldThePass && cx.has_broken_through() {
        return cx.finish(Some(ATTACKER), "by forcing the pass");
    }
    if !cx.board.is_last_turn() {
        return Ok(());
    }
    match victory {
        Victory::HoldThePass => return cx.finish(Some(DEFENDER), "by holding the pass"),
        Victory::TakeThePosition => {
            return match cx.holder(cx.position()) {
                Some(ATTACKER) => cx.finish(Some(ATTACKER), "by taking the position"),
                _ => cx.finish(Some(DEFENDER), "by keeping the position"),
            };
        }
        Victory::Objectives(_) => score_places(cx),
        Victory::MostSurvivors => score_survivors(cx, 1),
        Victory::MostDamage | Victory::SeekAndDestroy => score_survivors(cx, 2),
    }
    cx.finish_on_points("on victory points")
}

fn score_places(cx: &mut Cx) {
    for (place, value) in cx.places() {
        if let Some(seat) = cx.holder(place) {
            cx.score(seat, value, format!("holding {place}"));
        }
    }
}

fn score_survivors(cx: &mut Cx, divisor: i32) {
    for seat in cx.board.seats() {
        let survivors = worth(cx.in_play(seat));
        cx.score(seat, Points(survivors.0 / divisor), "survivors");
    }
}
