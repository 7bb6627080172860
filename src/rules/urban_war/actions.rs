//! The actions table: what each order lets a model do.

use super::attack::ShotKind;
use super::combat::{self, Attack, Charge};
use super::movement::{self, Stride, Walk};
use super::orders::Order;
use super::profile::Special;
use super::shooting::{self, Aim};
use super::{Menu, Offer, World, morale};
use crate::engine::{ModelId, Purpose};
use crate::table::{Facing, Length};

#[derive(Debug, Clone)]
pub enum Deed {
    /// Activates a panicked model, whose action is chosen after its rally check.
    Rally(ModelId),
    Wait(ModelId, Facing),
    Move(Walk),
    Rush(Walk),
    Climb(Walk),
    Leap(Walk),
    Shoot(Aim),
    Charge(Charge),
    Fight(Attack),
    BreakOff {
        model: ModelId,
        opponent: ModelId,
    },
}

impl Deed {
    pub const fn actor(&self) -> ModelId {
        match self {
            Self::Rally(model) | Self::Wait(model, _) | Self::BreakOff { model, .. } => *model,
            Self::Move(walk) | Self::Rush(walk) | Self::Climb(walk) | Self::Leap(walk) => {
                walk.model
            }
            Self::Shoot(aim) => aim.shooter,
            Self::Charge(charge) => charge.walk.model,
            Self::Fight(attack) => attack.by,
        }
    }
}

pub fn on_activating(world: &World, model: ModelId) -> Vec<Offer<Deed>> {
    if morale::must_rally(world, model) {
        let rally = Offer::answer("rally", "Rally, then act", Deed::Rally(model));
        return vec![rally.purpose(Purpose::Activate)];
    }
    open_to(world, model, false)
}

/// A follow-on action may be declined, even in close combat.
pub fn open_to(world: &World, model: ModelId, is_follow_on: bool) -> Vec<Offer<Deed>> {
    let is_engaged = world.is_engaged(model);
    let mut offers = match world.status(model).order {
        _ if is_engaged => vec![fight(model, None), break_off(model)],
        Some(Order::SnapFire) => on_snap_fire(world, model),
        Some(Order::LockFire) => on_lock_fire(world, model),
        Some(Order::OverWatch) | None => Vec::new(),
    };
    if is_follow_on || !is_engaged {
        offers.push(wait(world, model, is_engaged));
    }
    offers
}

/// After a counter-attack there is no stopping until no enemy is in contact.
pub fn in_a_feud(world: &World, model: ModelId, opponent: ModelId) -> Offer<Deed> {
    let mut in_contact = world.opponents(world.post(model));
    fight(model, in_contact.find(|&it| it == opponent))
}

/// It answers itself if there is nothing to shoot at.
pub fn shot_on_the_move(model: ModelId, moved: Length) -> Menu<Option<Aim>> {
    let verbs = move |_: &World| {
        let targets = move |world: &World| {
            shooting::targets(world, model, ShotKind::MoveAndSnap, moved, Some)
        };
        vec![
            Offer::then("shoot", "Snap shot", targets).purpose(Purpose::Shoot),
            Offer::answer("wait", "Hold fire", None).purpose(Purpose::Decline),
        ]
    };
    Menu::list(
        "shoot on the move, or hold fire",
        [Offer::actor(model, verbs)],
    )
}

fn on_snap_fire(world: &World, model: ModelId) -> Vec<Offer<Deed>> {
    let profile = world.profile(model);
    let panicked = world.status(model).panicked.then_some("panicked");
    let charge = |word, label, by_air| {
        let targets = move |world: &World| combat::charges(world, model, by_air, Deed::Charge);
        Offer::then(word, label, targets)
            .purpose(Purpose::Charge)
            .unless(panicked)
    };
    let walks = Stride::alert(world, model).menu(Deed::Move);
    let mut offers = vec![
        Offer::to("move", "Move", walks).purpose(Purpose::Move),
        shoot(model, "Snap shot", ShotKind::Snap),
        charge("charge", "Charge", false),
    ];
    if profile.has(Special::JumpTrooper) {
        offers.extend([leap(model), charge("pounce", "Leaping charge", true)]);
    }
    offers
}

fn on_lock_fire(world: &World, model: ModelId) -> Vec<Offer<Deed>> {
    let rushes = Stride::rush(world, model).menu(Deed::Rush);
    let climbs = move |world: &World| movement::climbs(world, model, Deed::Climb);
    let mut offers = vec![
        Offer::to("rush", "Rush", rushes).purpose(Purpose::Move),
        shoot(model, "Aimed shot", ShotKind::Aimed),
        Offer::then("climb", "Climb", climbs).purpose(Purpose::Move),
    ];
    offers.extend(
        world
            .profile(model)
            .has(Special::JumpTrooper)
            .then(|| leap(model)),
    );
    offers
}

fn shoot(model: ModelId, label: &'static str, kind: ShotKind) -> Offer<Deed> {
    let targets =
        move |world: &World| shooting::targets(world, model, kind, Length::ZERO, Deed::Shoot);
    Offer::then("shoot", label, targets).purpose(Purpose::Shoot)
}

fn leap(model: ModelId) -> Offer<Deed> {
    Offer::to("leap", "Leap", movement::leaps(model, Deed::Leap)).purpose(Purpose::Move)
}

fn fight(model: ModelId, only: Option<ModelId>) -> Offer<Deed> {
    let opponents = move |world: &World| combat::attacks(world, model, only, Deed::Fight);
    Offer::then("fight", "Fight", opponents).purpose(Purpose::Fight)
}

fn break_off(model: ModelId) -> Offer<Deed> {
    let deed = move |opponent| Deed::BreakOff { model, opponent };
    let opponents = move |world: &World| combat::escapes(world, model, deed);
    Offer::then("break-off", "Break off", opponents).purpose(Purpose::Ability)
}

fn wait(world: &World, model: ModelId, is_engaged: bool) -> Offer<Deed> {
    let facing = move |facing| Menu::answer(Deed::Wait(model, facing));
    let mut menu = facing(world.board[model].base.facing);
    if !is_engaged {
        menu = menu.or_more(move |_| Menu::list("confirm, or turn", [movement::face(facing)]));
    }
    Offer::to("wait", "Do nothing", menu).purpose(Purpose::Decline)
}
