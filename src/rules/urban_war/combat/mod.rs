//! Close combat: who may fight, the defender's answers, and breaking off.

mod charge;
mod menus;
mod round;

use super::activation::Activation;
use super::attack::Footing;
use super::checks::{alertness, command_chance, command_check};
use super::movement::{Gait, Stride};
use super::orders::Order;
use super::profile::Slot;
use super::reaction::{Opening, after_check};
use super::state::Readiness;
use super::{Cx, World, shooting};
use crate::engine::{ModelId, Step};
use crate::rules::void_system::Roll;
use round::{Fighter, Round};

pub use charge::{Charge, charges};
pub use menus::{attacks, escapes};

/// What computer players take a counter-charge's bonuses, or a counter-attack's rounds, to be worth.
const UPPER_HAND: f64 = 1.0;

/// One model setting about another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Attack {
    pub by: ModelId,
    pub target: ModelId,
    pub weapon: Slot,
    onset: Onset,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Onset {
    Standing,
    Charge {
        into_cover: bool,
        by_air: bool,
    },
    /// So many attacks are left over from a kill.
    Spread(u32),
}

impl Onset {
    /// The attacker's and the defender's, unless the defender tries a counter-charge.
    const fn footings(self) -> (Footing, Footing) {
        match self {
            Self::Charge {
                into_cover: true, ..
            } => (Footing::Level, Footing::DefendingCover),
            Self::Charge { .. } => (Footing::Charging, Footing::Level),
            Self::Standing | Self::Spread(_) => (Footing::Level, Footing::Level),
        }
    }
}

impl Attack {
    /// With the weapon that does most harm.
    fn new(world: &World, by: ModelId, target: ModelId, onset: Onset) -> Self {
        let weapon = Fighter::best(world, by, onset.footings().0, target).weapon;
        Self {
            by,
            target,
            weapon,
            onset,
        }
    }

    fn attacker(self, world: &World) -> Fighter {
        let attacks = match self.onset {
            Onset::Spread(spare) => spare,
            _ => world.profile(self.by).attacks(),
        };
        Fighter {
            model: self.by,
            weapon: self.weapon,
            footing: self.onset.footings().0,
            attacks,
        }
    }
}

pub fn fight(cx: &mut Cx, activation: &mut Activation, attack: Attack) -> Step {
    let Attack { by, target, .. } = attack;
    cx.status_mut(by).revealed = true;
    cx.face(by, target);
    let may_react = cx.status(target).may_react()
        && !cx.status(target).panicked
        && !cx.status(target).fought_back;
    let riposte = may_react && wants_counter_attack(cx, attack)?;
    let riposte = riposte.then(|| Activation::begin(cx, target));

    let mut attacker = attack.attacker(cx);
    let mut footing = attack.onset.footings().1;
    if may_react && wants_counter_charge(cx, attack)? {
        cx.spend(target);
        (attacker.footing, footing) = (Footing::Charging, Footing::Level);
        if command_check(cx, target, "counter-charge", &alertness(cx, target))? {
            footing = Footing::Charging;
            cx.face(target, by);
        }
    }
    let defender = fight_back(cx, target, footing, by)?;
    let round = Round {
        attacker,
        target,
        defender,
    };
    play_round(cx, activation, round)?;
    match riposte {
        Some(riposte) => counter_attack(cx, activation, riposte, round),
        None => Ok(()),
    }
}

/// Attacks left over from a kill begin a new fight with another enemy in contact.
fn play_round(cx: &mut Cx, activation: &mut Activation, round: Round) -> Step {
    let Fighter {
        model: by, weapon, ..
    } = round.attacker;
    let spare = round.play(cx)?;
    let others: Vec<_> = cx.opponents(cx.post(by)).collect();
    if spare == 0 || !cx.stands(by) || others.is_empty() {
        return Ok(());
    }
    let target = shooting::spread(cx, by, "choose who takes the spare attacks", &others)?;
    fight(
        cx,
        activation,
        Attack {
            by,
            target,
            weapon,
            onset: Onset::Spread(spare),
        },
    )
}

/// The defender's side of a round; none if it has fought back already this turn.
fn fight_back(
    cx: &mut Cx,
    model: ModelId,
    footing: Footing,
    enemy: ModelId,
) -> Step<Option<Fighter>> {
    if cx.status(model).fought_back {
        return Ok(None);
    }
    let fighter = menus::choose_weapon(cx, model, footing, enemy)?;
    let status = cx.status_mut(model);
    status.fought_back = true;
    if status.readiness == Readiness::Watching {
        status.readiness = Readiness::Spent;
    }
    Ok(Some(fighter))
}

fn wants_counter_attack(cx: &mut Cx, attack: Attack) -> Step<bool> {
    let Attack {
        by: enemy,
        target: model,
        ..
    } = attack;
    let calibre = cx.profile(model).calibre;
    if !cx.status(model).is_fresh_on(Order::SnapFire) || calibre.count() == 0 {
        return Ok(false);
    }
    let opening = Opening {
        model,
        enemy,
        provocation: "attacks",
        verb: "counter-attack",
        label: "Counter-attack",
        merit: UPPER_HAND,
    };
    opening.confirm(cx, move |world| {
        let mut preview = Fighter::best(world, model, attack.onset.footings().1, enemy).preview(
            world,
            world.post(model),
            enemy,
        );
        preview.lines.insert(
            1,
            format!(
                "activates now, with up to {} follow-on actions",
                calibre.count()
            ),
        );
        preview
    })
}

fn wants_counter_charge(cx: &mut Cx, attack: Attack) -> Step<bool> {
    let Attack {
        by: enemy,
        target: model,
        ..
    } = attack;
    let Onset::Charge {
        into_cover,
        by_air: false,
    } = attack.onset
    else {
        return Ok(false);
    };
    let merit = if into_cover {
        -f64::from(cx.profile(model).cost.0)
    } else {
        UPPER_HAND
    };
    let opening = Opening {
        model,
        enemy,
        provocation: "charges",
        verb: "counter-charge",
        label: "Counter-charge",
        merit,
    };
    opening.confirm(cx, move |world| {
        let check = alertness(world, model);
        let blows = Fighter::best(world, model, Footing::Charging, enemy).preview(
            world,
            world.post(model),
            enemy,
        );
        let mut preview = after_check(blows, &check, command_chance(world, model, &check));
        preview
            .lines
            .push(format!("pass or fail, {model} is activated"));
        preview
            .lines
            .extend(into_cover.then(|| "and gives up its cover".to_owned()));
        preview
    })
}

/// Rounds follow for as long as both win follow-on actions. Whoever is then still active goes on.
fn counter_attack(
    cx: &mut Cx,
    ours: &mut Activation,
    mut theirs: Activation,
    first: Round,
) -> Step {
    (ours.feud, theirs.feud) = (Some(theirs.model), Some(ours.model));
    while cx.stands(ours.model) && cx.stands(theirs.model) {
        let (we_go_on, they_go_on) = (ours.follows_on(cx)?, theirs.follows_on(cx)?);
        if !(we_go_on && they_go_on) {
            (ours.action_in_hand, theirs.action_in_hand) = (we_go_on, they_go_on);
            break;
        }
        play_round(cx, ours, first.again(cx))?;
    }
    if cx.stands(theirs.model) {
        cx.activate(theirs.model);
        theirs.carry_on(cx, false)?;
        if cx.stands(ours.model) {
            cx.activate(ours.model);
        }
    }
    Ok(())
}

fn break_off_check(world: &World, model: ModelId) -> Roll {
    let profile = world.profile(model);
    profile
        .command_check()
        .with(profile.calibre.bonus(), "calibre")
}

/// Returns whether it had to fight instead.
pub fn break_off(cx: &mut Cx, activation: &mut Activation, opponent: ModelId) -> Step<bool> {
    let model = activation.model;
    if !command_check(cx, model, "break off", &break_off_check(cx, model))? {
        let weapon = menus::choose_weapon(cx, model, Footing::Level, opponent)?.weapon;
        fight(
            cx,
            activation,
            Attack {
                by: model,
                target: opponent,
                weapon,
                onset: Onset::Standing,
            },
        )?;
        return Ok(true);
    }
    if let Some(fighter) = fight_back(cx, opponent, Footing::Level, model)? {
        fighter.strike(cx, model)?;
    }
    if cx.stands(model)
        && let Some(walk) =
            Stride::of(model, cx.profile(model).stats.pace()).demand(cx, "move away")?
    {
        walk.travel(cx, Gait::BreakOff)?;
    }
    Ok(false)
}
