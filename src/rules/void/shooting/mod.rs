//! Shooting: the shoot order, its checks, and reaction fire.

mod allocation;
mod menu;
mod shot;
mod targets;
mod templates;

use std::sync::Arc;

use super::casualties::{self, Hit};
use super::dice::{check, throw, works};
use super::forecast::{Prospect, headline};
use super::orders::{self, Deed};
use super::profile::Damage;
use super::sight::Outlook;
use super::state::{Phase, Readiness};
use super::{Battle, Cx, Menu, Offer, vehicles};
use crate::engine::{Action, Ask, Habit, ModelId, Preview, Purpose, RollKind, Step, UnitId};
use crate::rules::void_system::{Band, Roll};
use crate::table::Length;
use allocation::Scored;
use shot::{Shot, Target};

pub use menu::orders;
pub use templates::show;

/// Some or all of a unit's shooting.
#[derive(Debug, Clone)]
pub struct Fire {
    unit: UnitId,
    /// Those who would shoot, if they had anything to shoot with.
    shooters: Vec<ModelId>,
    target: Target,
    shots: Vec<Shot>,
    licence: Licence,
}

/// What lets the shooters pick their target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Licence {
    Priority,
    /// The Tactical Awareness of this leader or individual, for the whole unit.
    Leader(ModelId),
    /// That of a support model, for itself.
    Support(ModelId),
    Sniper(ModelId),
    Reaction,
}

/// What came of an attempt to shoot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Attempt {
    /// Even if the gun then jammed.
    Made,
    /// The check for the [`Licence`] was failed.
    Unlicensed,
    /// The shooters would not risk their friends.
    Refused,
}

/// A command check that comes before the shooting.
struct Check {
    label: &'static str,
    roll: Roll,
    failure: Attempt,
}

impl Fire {
    fn checks(&self, battle: &Battle) -> Vec<Check> {
        let own = |model| Roll::on_stat(battle.profile(model).stats.command);
        let licence = match self.licence {
            Licence::Priority => None,
            Licence::Leader(model) | Licence::Support(model) => {
                Some(("tactical awareness", own(model)))
            }
            Licence::Sniper(model) => Some(("to pick a victim", own(model))),
            Licence::Reaction => Some(("to react", battle.command_roll(self.unit))),
        };
        let licence = licence.map(|(label, roll)| Check {
            label,
            roll,
            failure: Attempt::Unlicensed,
        });
        let risks_friends = self
            .shots
            .iter()
            .any(|it| battle.fights_friends_of(it.target.unit, self.unit));
        let reluctance = risks_friends.then(|| Check {
            label: "to shoot into combat",
            roll: battle.command_roll(self.unit),
            failure: Attempt::Refused,
        });
        licence.into_iter().chain(reluctance).collect()
    }

    pub fn preview(&self, battle: &Battle) -> Preview {
        let outlook = Outlook::of(battle, self.unit);
        let mut prospect = Prospect::new(battle, self.unit);
        let mut preview = Preview::default();
        let checks = self.checks(battle);
        let named = checks
            .iter()
            .map(|Check { label, roll, .. }| format!("first a check on {roll}: {label}"));
        preview.lines.extend(named);
        for shot in &self.shots {
            shot.weigh(battle, &outlook, &mut prospect);
            shot.describe(battle, &outlook, &mut preview);
        }
        let idle = self
            .shooters
            .iter()
            .filter(|&&it| self.shots.iter().all(|shot| shot.by != it));
        let idle: Vec<_> = idle.map(ToString::to_string).collect();
        if !idle.is_empty() {
            preview
                .lines
                .push(format!("no clear shot in range: {}", idle.join(" ")));
        }
        let forecast = prospect.forecast(checks.iter().map(|it| it.roll.chance()).product());
        preview.lines.insert(0, headline(forecast));
        preview.forecast = Some(forecast);
        preview
    }

    fn let_fly(&self, cx: &mut Cx) -> Step<Attempt> {
        let verb = if self.licence == Licence::Reaction {
            "reacts to"
        } else {
            "shoots"
        };
        cx.act(
            Action::new(Purpose::Shoot, self.unit, verb).at(self.target.unit),
            |cx| {
                for Check {
                    label,
                    roll,
                    failure,
                } in self.checks(cx)
                {
                    if !check(cx, self.unit, label, &roll)? {
                        cx.note(self.unit, "hesitates");
                        return Ok(failure);
                    }
                }
                if cx.state[self.unit].times(Damage::Feed) > 0
                    && !works(cx, self.unit, "damaged gun")?
                {
                    cx.note(self.unit, "jams");
                    return Ok(Attempt::Made);
                }
                turn_to_face(cx, &self.shots);
                for volley in self.shots.chunk_by(|a, b| a.target == b.target) {
                    fire_volley(cx, volley)?;
                }
                Ok(Attempt::Made)
            },
        )
    }
}

pub fn carry_out(cx: &mut Cx, fire: &Fire) -> Step {
    let attempt = fire.let_fly(cx)?;
    match fire.licence {
        Licence::Sniper(sniper) if attempt == Attempt::Unlicensed => {
            let activation = cx.state_mut().active();
            activation.next = Phase::Shoot;
            activation.failed.push(sniper);
        }
        Licence::Support(model) | Licence::Sniper(model) => orders::use_shot(cx, model),
        _ => {
            let shooters = fire.shooters.iter().filter(|_| attempt == Attempt::Made);
            cx.state_mut().active().fired.extend(shooters);
            orders::advance_to(cx, Phase::Assault);
            vehicles::roll_damage_tables(cx)?;
        }
    }
    Ok(())
}

/// A team's gun turns by a right angle at most, and a vehicle not at all.
fn turn_to_face(cx: &mut Cx, shots: &[Shot]) {
    for shot in shots {
        let facing = cx.facing_to_shoot(shot.by, cx.board[shot.victims[0]].base);
        cx.turn_to(shot.by, facing);
    }
}

/// All the dice to hit, then the sharing out, then the damage; templates come last.
fn fire_volley(cx: &mut Cx, shots: &[Shot]) -> Step {
    let terms = Arc::clone(&cx.profiles);
    let (laid, aimed): (Vec<_>, Vec<_>) = shots
        .iter()
        .partition(|it| it.weapon(&terms).template.is_some());
    let mut hits = Vec::new();
    for shot in aimed {
        let attack = shot.attack(&terms);
        let to_hit = attack
            .to_hit
            .as_ref()
            .expect("only a teardrop needs no roll");
        let throws = throw(
            cx,
            RollKind::Hit,
            shot.by,
            "to hit",
            to_hit,
            attack.hit_dice(),
        )?;
        let passed = throws.into_iter().filter(|it| it.passed);
        hits.extend(passed.map(|throw| Scored {
            shot,
            face: throw.face,
        }));
    }
    for (Scored { shot, face }, victim) in hits.iter().zip(allocation::allot(cx, &hits)?) {
        let hit = Hit {
            by: shot.by,
            victim: victim.model,
            face: Some(*face),
            protection: cx.protection(victim.model, cx.board[shot.by].base, victim.in_cover),
        };
        casualties::resolve(cx, &shot.attack(&terms), hit)?;
    }
    laid.into_iter()
        .try_for_each(|shot| templates::fire(cx, shot))
}

/// Asks each holding enemy near the end of a move, in turn.
pub fn draw_reaction_fire(cx: &mut Cx, mover: UnitId) -> Step {
    for unit in cx.enemy_units(mover).collect::<Vec<_>>() {
        let Some((fire, gap)) = reaction(cx, unit, mover) else {
            continue;
        };
        let order = cx.ask(Ask::new(cx.seat_of(unit)).about(unit), |_| {
            let react = Offer::to("react", "Reaction shot", menu::adjustable(fire));
            let react = react
                .purpose(Purpose::React)
                .habit(Habit::new("reaction-fire", unit).at(gap));
            let wait = Offer::answer("wait", "Keep holding", Deed::End.by(unit));
            let prompt = format!("{mover} has moved within {gap}: does {unit} react?");
            Menu::list(prompt, [react.preferred(), wait.purpose(Purpose::Decline)])
        })?;
        if let Deed::Shoot(fire) = order.deed {
            cx.state_mut()[unit].turn.readiness = Readiness::Activated;
            fire.let_fly(cx)?;
            vehicles::roll_damage_tables(cx)?;
        }
    }
    Ok(())
}

fn reaction(battle: &Battle, unit: UnitId, mover: UnitId) -> Option<(Fire, Length)> {
    let status = &battle.state[unit];
    if status.turn.readiness != Readiness::Holding
        || status.shell.is_some()
        || battle.is_panicked(unit)
        || battle.is_engaged(unit)
    {
        return None;
    }
    let gap = battle
        .unit_gap(unit, mover)
        .filter(|&gap| gap <= Band::Short.limit())?;
    let shooters = battle.models(unit).collect();
    Some((
        Fire::plan(battle, shooters, Target::unit(mover), Licence::Reaction)?,
        gap,
    ))
}
