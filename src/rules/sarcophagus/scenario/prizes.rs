//! Things that are carried: salvage, cargo, generators and captives.

use super::elements::Element;
use super::score::{self, Score};
use super::sites::Sign;
use super::tasks::Task;
use crate::rules::sarcophagus::actions::Deed;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Entrance;
use crate::rules::sarcophagus::{injury, movement};

/// A neutral goes for salvage that it sees this near.
const GREED: Length = inches(9);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize {
    pub kind: PrizeKind,
    pub place: Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum PrizeKind {
    Cache,
    GreaterCache,
    Cargo,
    Generator,
    Captive(ModelId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Lying(Cell),
    Carried(ModelId),
    /// Safely off the table.
    Claimed(Seat),
    Gone,
}

impl PrizeKind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cache => "cache",
            Self::GreaterCache => "greater cache",
            Self::Cargo => "weapon cache",
            Self::Generator => "generator",
            Self::Captive(_) => "captive",
        }
    }

    /// Anything else has to be hauled.
    pub const fn is_salvage(self) -> bool {
        matches!(self, Self::Cache | Self::GreaterCache)
    }

    fn sign(self) -> Sign {
        match self {
            Self::Cache => Sign::new(self.name(), '$', 25),
            Self::GreaterCache => Sign::new(self.name(), '$', 50),
            Self::Cargo => Sign::new(self.name(), '&', 60),
            Self::Generator | Self::Captive(_) => Sign::new(self.name(), '&', 0),
        }
    }
}

impl Prize {
    pub fn holder(&self, world: &World) -> Option<Seat> {
        match self.place {
            Place::Carried(model) => world[model].side,
            Place::Claimed(seat) => Some(seat),
            Place::Lying(_) | Place::Gone => None,
        }
    }
}

impl World {
    pub fn carried_by(&self, model: ModelId) -> impl Iterator<Item = usize> {
        let prizes = self.state.prizes.iter().enumerate();
        prizes
            .filter(move |(_, prize)| prize.place == Place::Carried(model))
            .map(|(index, _)| index)
    }

    pub(super) fn hauled_by(&self, model: ModelId) -> Option<usize> {
        self.carried_by(model)
            .find(|&prize| !self.state.prizes[prize].kind.is_salvage())
    }

    /// Whether it is hauling something with nobody to help.
    pub fn is_burdened(&self, model: ModelId) -> bool {
        let helps = |&ally: &ModelId| self[model].side.is_some() && self[ally].is_upright();
        self.hauled_by(model).is_some() && !self.allies_within(model, 0).iter().any(helps)
    }

    pub fn captive_of(&self, model: ModelId) -> Option<ModelId> {
        match self.state.prizes[self.hauled_by(model)?].kind {
            PrizeKind::Captive(captive) => Some(captive),
            _ => None,
        }
    }

    pub fn is_a_captive(&self, model: ModelId) -> bool {
        self[model].duty.entrance == Some(Entrance::Captive)
    }
}

pub(super) fn add(cx: &mut Cx, kind: PrizeKind, place: Place) {
    cx.state_mut().prizes.push(Prize {
        kind,
        place: Place::Gone,
    });
    send(cx, cx.state.prizes.len() - 1, place);
}

/// Moves a prize, and brings its token and the points for salvage into line.
pub(super) fn send(cx: &mut Cx, prize: usize, place: Place) {
    let (kind, id) = (cx.state.prizes[prize].kind, format!("prize-{prize}"));
    let was_lying = matches!(cx.state.prizes[prize].place, Place::Lying(_));
    cx.state_mut().prizes[prize].place = place;
    match place {
        Place::Lying(cell) => kind.sign().show(cx, &id, [cell]),
        _ if was_lying => cx.emit(Event::TokenRemoved(Id::new(&id))),
        _ => {}
    }
    for seat in cx.board.seats() {
        let rate = |prize: &Prize| match prize.kind {
            PrizeKind::Cache => score::rate(cx, seat, Score::Cache),
            PrizeKind::GreaterCache => score::rate(cx, seat, Score::GreaterCache),
            _ => None,
        };
        let due = cx
            .state
            .prizes
            .iter()
            .filter(|it| it.holder(cx) == Some(seat))
            .filter_map(rate)
            .sum();
        let given = std::mem::replace(&mut cx.state_mut().salvage_points[seat.index()], due);
        cx.score(
            seat,
            due - given,
            if due > given {
                "salvage"
            } else {
                "lost salvage"
            },
        );
        show_the_way_home(cx, seat);
    }
}

/// Draws a side's computer player home while it has something to deliver.
fn show_the_way_home(cx: &mut Cx, seat: Seat) {
    let is_for_delivery = |it: &Prize| {
        matches!(
            (it.kind, it.place),
            (PrizeKind::Cargo | PrizeKind::Captive(_), Place::Carried(_))
        )
    };
    let id = format!("delivery-{seat}");
    match (
        cx.state
            .prizes
            .iter()
            .any(|it| is_for_delivery(it) && it.holder(cx) == Some(seat)),
        cx.board.tokens().contains_key(&Id::new(&id)),
    ) {
        (true, false) => Sign::new("deliver here", '>', 70).only_for(seat).show(
            cx,
            &id,
            [cx.firm_ground_near(cx.zones_of(seat)[0].centre())],
        ),
        (false, true) => cx.emit(Event::TokenRemoved(Id::new(&id))),
        _ => {}
    }
}

fn put_down(cx: &mut Cx, model: ModelId, prize: usize) {
    let here = cx.cell_of(model);
    if let PrizeKind::Captive(captive) = cx.state.prizes[prize].kind {
        send(cx, prize, Place::Gone);
        cx[captive].duty.entrance = None;
        movement::put(cx, captive, here);
    } else {
        send(cx, prize, Place::Lying(cx.firm_ground_near(here)));
    }
}

/// A model that is downed keeps its salvage, but lets go of what it hauls.
pub fn let_go(cx: &mut Cx, model: ModelId) {
    if let Some(prize) = cx.hauled_by(model) {
        put_down(cx, model, prize);
    }
}

pub fn drop_everything(cx: &mut Cx, model: ModelId) {
    for prize in cx.carried_by(model).collect::<Vec<_>>() {
        put_down(cx, model, prize);
    }
}

pub(super) fn on_removal(cx: &mut Cx, model: ModelId) {
    if matches!(cx[model].duty.exit, Some(Exit::Fled | Exit::Escaped)) {
        let_go(cx, model);
        for prize in cx.carried_by(model).collect::<Vec<_>>() {
            send(
                cx,
                prize,
                cx[model].side.map_or(Place::Gone, Place::Claimed),
            );
        }
    }
    drop_everything(cx, model);
}

pub(super) fn take(cx: &mut Cx, model: ModelId, prize: usize) -> Step {
    let kind = cx.state.prizes[prize].kind;
    cx.note(model, format!("takes the {}", kind.name()));
    send(cx, prize, Place::Carried(model));
    if kind.is_salvage() {
        cx[model].record.has_met_an_objective = true;
        cx[model].record.add(Feat::Hoarder);
    }
    Ok(())
}

pub(super) fn tasks(world: &World, model: ModelId) -> Vec<Task> {
    let (base, hauled) = (world.base_of(model), world.hauled_by(model));
    let is_at_hand = |prize: &Prize| match prize.place {
        Place::Lying(cell) => base.touches(Base::point(cell)),
        Place::Carried(other) => {
            other != model && !world[other].is_upright() && world.touches(model, other)
        }
        Place::Claimed(_) | Place::Gone => false,
    };
    let take_up = |(index, prize): (usize, &Prize)| {
        let task = Task::new(model, format!("Take {}", prize.kind.name()), 1, move |cx| {
            take(cx, model, index)
        });
        let is_full = hauled.is_some() && !prize.kind.is_salvage();
        task.merit(f64::from(prize.kind.sign().worth))
            .unless(is_full.then_some("it is hauling something already"))
    };
    let mut tasks: Vec<_> = world
        .state
        .prizes
        .iter()
        .enumerate()
        .filter(|(_, prize)| is_at_hand(prize))
        .map(take_up)
        .collect();
    if let Some(prize) = hauled {
        let task = Task::new(model, "Put down", 0, move |cx| {
            put_down(cx, model, prize);
            Ok(())
        });
        tasks.push(task.merit(0.0));
    }
    tasks
}

/// Takes a helpless model off the table, to be hauled.
pub fn seize(cx: &mut Cx, captor: ModelId, captive: ModelId) -> Step {
    drop_everything(cx, captive);
    cx[captive].duty.entrance = Some(Entrance::Captive);
    cx.emit(Event::Lifted(captive));
    cx.note(captor, format!("seizes {captive}"));
    add(cx, PrizeKind::Captive(captive), Place::Carried(captor));
    Ok(())
}

/// A neutral's captive becomes a casualty, and a player's a prisoner.
pub fn carry_off(cx: &mut Cx, captor: ModelId, captive: ModelId) -> Step {
    if let Some(prize) = cx.hauled_by(captor) {
        send(
            cx,
            prize,
            cx[captor].side.map_or(Place::Gone, Place::Claimed),
        );
    }
    cx[captive].duty.last_hurt_by = Some(captor);
    injury::remove(
        cx,
        captive,
        if cx[captor].side.is_some() {
            Exit::Captured
        } else {
            Exit::Casualty
        },
    )
}

/// What a neutral with nobody to fight does about salvage.
pub enum Fetch {
    Now(Deed),
    GoTo(Cell, &'static str),
}

pub fn errand_of_a_neutral(world: &World, model: ModelId) -> Option<Fetch> {
    let base = world.base_of(model);
    let hoard = world
        .profiles
        .scenario
        .parts
        .iter()
        .find_map(|element| match element {
            Element::Neutrals(neutrals) => neutrals.hoard(world),
            _ => None,
        });
    if let (Some(hoard), Some(prize)) = (hoard, world.carried_by(model).next()) {
        let leave = Deed::quiet(model, 0, move |cx| {
            send(cx, prize, Place::Lying(hoard));
            Ok(())
        });
        return Some(if base.gap(Base::point(hoard)) <= inches(2) {
            Fetch::Now(leave)
        } else {
            Fetch::GoTo(hoard, "carries salvage to the hoard")
        });
    }
    let loose = world
        .state
        .prizes
        .iter()
        .enumerate()
        .filter_map(|(index, prize)| match prize.place {
            Place::Lying(cell) if prize.kind.is_salvage() && Some(cell) != hoard => {
                Some((base.gap(Base::point(cell)), cell, index))
            }
            _ => None,
        });
    let (gap, cell, prize) = loose
        .filter(|&(gap, cell, _)| gap <= GREED && world.sees_cell(model, cell))
        .min()?;
    Some(match gap {
        Length::ZERO => Fetch::Now(Deed::new(model, 1, move |cx| take(cx, model, prize))),
        _ => Fetch::GoTo(cell, "goes for the salvage"),
    })
}
