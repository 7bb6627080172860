//! Close combat.

mod breaking_away;
mod charging;

pub use breaking_away::{break_away, break_away_offer};
pub use charging::{charge_offer, come_to_blows};

use super::attack::{Attack, Charge, Circumstances};
use super::battle::Battle;
use super::battle_terrain::Weather;
use super::damage::{self, HitRoll, Spread};
use super::deed::{Crew, Deed, Menu, Offer, able};
use super::fitness::refuse_if;
use super::forecast::Outlook;
use super::game::Game;
use super::profile::Ability;
use super::refusal::Refusal;
use super::state::{Slot, Spur, Status};
use super::weapon::Trait;
use super::{morale, resources, risks};
use crate::engine::{Action, ModelId, Preview, Purpose, Step};

/// One model about to strike another.
#[derive(Clone, Copy)]
struct Bout<'a> {
    battle: &'a Battle,
    attacker: ModelId,
    target: ModelId,
    charge: Charge,
    mp: i32,
}

impl<'a> Bout<'a> {
    fn new(battle: &'a Battle, attacker: ModelId, target: ModelId) -> Self {
        let state = battle.model(attacker);
        let long = [true, false]
            .into_iter()
            .find(|&long| state.is(Status::Charged(target, long)));
        let charge = match long {
            None => Charge::None,
            Some(_) if state.is(Status::Struck(target)) => Charge::LaterBlow,
            Some(long) => Charge::FirstBlow { long },
        };
        Self {
            battle,
            attacker,
            target,
            charge,
            mp: state.mp,
        }
    }

    fn attack(self, slot: Slot) -> Result<Attack, Refusal> {
        let Self {
            battle,
            attacker,
            target,
            ..
        } = self;
        battle.may_wield(attacker, slot)?;
        let (profile, weapon) = (battle.profile(attacker), battle.weapon(attacker, slot));
        let attack = Attack::new(
            profile,
            weapon,
            Some(battle.profile(target)),
            &self.circumstances(),
        )?;
        Refusal::afford(attack.cost, self.mp)?;
        Ok(attack)
    }

    fn circumstances(self) -> Circumstances {
        let Self {
            battle,
            attacker,
            target,
            charge,
            ..
        } = self;
        let mut foes = battle.opponents(attacker).chain([target]);
        let intimidated = !battle.profile(attacker).is_large()
            && foes.any(|it| battle.has(it, Ability::IntimidatingPresence));
        let irradiated =
            battle.in_weather(Weather::GammaStorm) && battle.profile(attacker).is_infantry();
        let mut at = Circumstances {
            charge,
            enraged: battle.is(attacker, Status::Grudge(target.mustered_in())),
            frenzied: battle.is(attacker, Status::Invoked(Ability::Frenzy)),
            spurred_to_hit: battle.is_spurred(attacker, Spur::Skill),
            extra_power: i32::from(battle.is_spurred(attacker, Spur::Power))
                + i32::from(irradiated),
            attacker_slowed: battle.unit_turn(attacker).slowed,
            target_slowed: battle.unit_turn(target).slowed,
            target_prone: battle.is(target, Status::Prone) || battle.is(target, Status::Hypnotized),
            target_paralyzed: battle.is_paralyzed(target) || battle.unit_turn(target).in_stasis,
            fumbles_on_nine: intimidated,
            ..Circumstances::default()
        };
        battle.hinder(attacker, &mut at);
        at
    }

    fn slots(self) -> impl Iterator<Item = Slot> + Clone + 'a {
        self.battle
            .weapons(self.attacker)
            .filter(|it| it.1.is_melee())
            .map(|it| it.0)
    }

    /// The blow that promises most for its MP, leaving out the weapons that are `spent`.
    fn best(self, spent: impl Fn(Slot) -> bool) -> Result<(Slot, Attack), Refusal> {
        let defence = self.battle.defence(self.target);
        let attacks = self
            .slots()
            .filter(|&slot| !spent(slot))
            .map(|slot| Ok((slot, self.attack(slot)?)));
        let (open, closed): (Vec<_>, Vec<Result<_, Refusal>>) = attacks.partition(Result::is_ok);
        let value = |attack: &Attack| attack.promise(defence) / i64::from(attack.cost.max(1));
        let best = open
            .into_iter()
            .flatten()
            .min_by_key(|(_, attack)| -value(attack));
        best.ok_or_else(|| {
            closed
                .into_iter()
                .rev()
                .find_map(Result::err)
                .unwrap_or(Refusal::Unarmed)
        })
    }

    /// The blows that its MP will buy, if the target stays up to take them.
    fn flurry(mut self) -> Vec<(Slot, Attack)> {
        let mut blows: Vec<(Slot, Attack)> = Vec::new();
        loop {
            let spent = |slot| {
                let planned = blows.iter().filter(|it| it.0 == slot).count() as i32;
                let used = planned + self.battle.model(self.attacker).count(Status::Used(slot));
                self.battle
                    .weapon(self.attacker, slot)
                    .uses
                    .is_some_and(|most| used >= most.into())
            };
            let Ok(blow) = self.best(spent) else {
                return blows;
            };
            self.mp -= blow.1.cost;
            blows.push(blow);
            match self.charge {
                Charge::Received => return blows,
                Charge::FirstBlow { .. } => self.charge = Charge::LaterBlow,
                Charge::None | Charge::LaterBlow => {}
            }
        }
    }
}

/// What all these models would do with all their MP.
fn flurry_preview<'a>(battle: &'a Battle, bouts: impl IntoIterator<Item = Bout<'a>>) -> Preview {
    let (mut outlook, mut lines) = (Outlook::of_many(battle), Vec::new());
    let mut costs = Vec::new();
    for bout in bouts {
        let (attacker, blows) = (bout.attacker, bout.flurry());
        let run_up = battle.model(attacker).mp - bout.mp;
        costs.push((
            attacker,
            run_up + blows.iter().map(|it| it.1.cost).sum::<i32>(),
        ));
        for (_, attack) in &blows {
            outlook.add(attacker, bout.target, attack);
        }
        lines.extend(blows.chunk_by(|one, next| one == next).map(|alike| {
            let (slot, attack) = &alike[0];
            format!(
                "{attacker} {} x{}: {}",
                battle.weapon(attacker, *slot).name,
                alike.len(),
                attack.to_hit
            )
        }));
        if blows.is_empty() {
            lines.push(format!("{attacker}: no MP left to strike"));
        }
    }
    let mut preview = outlook.preview(lines);
    for (attacker, cost) in costs {
        risks::warn_of_heat(&mut preview, battle, attacker, cost);
    }
    preview
}

/// Against the opponent on whom its next blow would do the most good.
fn best_bout(battle: &Battle, model: ModelId) -> Result<(Bout<'_>, Slot, Attack), Refusal> {
    refuse_if(!battle.is_engaged(model), Refusal::NotInContact)?;
    let blows = battle.opponents(model).map(|target| {
        let bout = Bout::new(battle, model, target);
        bout.best(|_| false)
            .map(|(slot, attack)| (bout, slot, attack))
    });
    let good = |blow: &Result<(Bout, Slot, Attack), Refusal>| {
        blow.as_ref().ok().map(|(bout, _, attack)| {
            let target = &battle.board[bout.target];
            let worth = i64::from(target.card.worth.0) / i64::from(target.wounds.max(1));
            attack.promise(battle.defence(target.id)) * worth / i64::from(attack.cost.max(1))
        })
    };
    blows
        .min_by_key(|blow| std::cmp::Reverse(good(blow)))
        .unwrap_or(Err(Refusal::NotInContact))
}

/// `fight ACTOR`
pub fn fight_offer(battle: &Battle, crew: &Crew) -> Option<Offer> {
    let crew: Crew = crew
        .iter()
        .copied()
        .filter(|&it| battle.is_engaged(it))
        .collect();
    crew.first()?;
    let menu = move |battle: &Battle| match able(&crew, |it| best_bout(battle, it).map(drop)) {
        Err(refusal) => refusal.into(),
        Ok(crew) => {
            let fighters = crew.clone();
            Menu::answer(Deed::attack(&crew, move |cx| fight(cx, &fighters))).preview(
                move |battle, _| {
                    let bouts = crew.iter().filter_map(|&it| best_bout(battle, it).ok());
                    flurry_preview(battle, bouts.map(|it| it.0))
                },
            )
        }
    };
    Some(Offer::then("fight", "Fight", menu).purpose(Purpose::Fight))
}

/// Each strikes until its MP or its opponents run out.
fn fight(cx: &mut Game, crew: &[ModelId]) -> Step {
    if !crew.iter().any(|&model| best_bout(cx, model).is_ok()) {
        return Ok(());
    }
    cx.act(
        Action::new(Purpose::Fight, cx.subject_of(crew), "fights"),
        |cx| {
            for &model in crew {
                while let Ok((Bout { target, .. }, slot, attack)) = best_bout(cx, model) {
                    strike(cx, model, slot, target, &attack)?;
                }
            }
            Ok(())
        },
    )
}

/// `strike MODEL WEAPON TARGET`
pub fn strike_offer(battle: &Battle, model: ModelId) -> Option<Offer> {
    let targets = move |battle: &Battle, slot| {
        let offer = |target: ModelId| {
            let menu = match Bout::new(battle, model, target).attack(slot) {
                Ok(attack) => one_blow(model, slot, target, attack),
                Err(refusal) => refusal.into(),
            };
            Offer::to(target, battle.profile(target).name.clone(), menu)
        };
        Menu::list("choose a target", battle.opponents(model).map(offer))
    };
    let weapons = move |battle: &Battle| {
        let weapons = battle.weapons(model).filter(|it| it.1.is_melee());
        let offers = weapons.map(|(slot, it)| {
            Offer::to(it.id.clone(), it.name.clone(), targets(battle, slot)).costing(it.cost)
        });
        Menu::list("choose a weapon", offers)
    };
    battle
        .is_engaged(model)
        .then(|| Offer::then("strike", "Strike one blow", weapons).purpose(Purpose::Fight))
}

fn one_blow(model: ModelId, slot: Slot, target: ModelId, attack: Attack) -> Menu {
    let deed = Deed::attack(&[model], move |cx| {
        match Bout::new(cx, model, target).attack(slot) {
            Ok(attack) if cx.is_on_table(target) => strike(cx, model, slot, target, &attack),
            _ => Ok(()),
        }
    });
    Menu::answer(deed).preview(move |battle, _| {
        let mut outlook = Outlook::of_one_attack(battle);
        outlook.add(model, target, &attack);
        outlook.preview(attack.explain(Some(battle.defence(target))))
    })
}

fn strike(cx: &mut Game, model: ModelId, slot: Slot, target: ModelId, attack: &Attack) -> Step {
    let state = cx.model_mut(model);
    state.pay(attack.cost);
    state.stack(Status::Used(slot));
    state.set(Status::Struck(target));
    cx.model_mut(target).end_hold();
    let action = Action::new(Purpose::Fight, model, "strikes").at(target);
    cx.act(action.with(cx.weapon(model, slot).name.clone()), |cx| {
        let roll = damage::roll_to_hit(cx, model, &attack.to_hit)?;
        if roll.hits && !parries(cx, target, roll)? {
            damage::land(
                cx,
                model,
                slot,
                target,
                roll.applied_to(attack.blow),
                Spread::OneModel,
            )?;
        }
        resources::jostle(cx, target)
    })?;
    morale::settle(cx)
}

fn parries(cx: &mut Game, target: ModelId, roll: HitRoll) -> Step<bool> {
    let can_parry = cx.weapons(target).any(|it| it.1.is(Trait::Parries))
        && !cx.is_helpless(target)
        && !cx.is(target, Status::Dizzy);
    Ok(can_parry && cx.passes(target, "parry", roll.face - 1)?)
}
