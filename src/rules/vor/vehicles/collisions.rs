//! Ramming.

use super::driving::trip;
use super::routes::{Driver, Stop};
use crate::engine::{Action, ModelId, Preview, Purpose, Step};
use crate::rules::vor::attack::{Attack, Blow, Harm, ToHit, at_most};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::damage;
use crate::rules::vor::deed::{Deed, Menu};
use crate::rules::vor::forecast::Outlook;
use crate::rules::vor::game::Game;
use crate::rules::vor::movement::{self, Trip};
use crate::rules::vor::profile::{Vehicle, Weight};
use crate::rules::vor::refusal::Refusal;
use crate::table::{Base, Length};

const LONGEST_DODGE: Length = Length::inches(3);

/// A run straight ahead, up to the first thing in the way.
#[derive(Clone)]
struct Ram {
    approach: Trip,
    /// None where it is a wall or a rock that is struck.
    victims: Vec<ModelId>,
    /// Where the vehicle would go if nobody were in the way.
    path: Vec<Base>,
}

pub fn ram_menu(battle: &Battle, model: ModelId, vehicle: Vehicle) -> Menu {
    let Some(ram) = Ram::plan(battle, model, vehicle) else {
        return Refusal::NothingAhead.into();
    };
    let shown = ram.clone();
    Menu::answer(Deed::action(&[model], move |cx| ram.make(cx)))
        .preview(move |battle, _| shown.preview(battle))
}

impl Ram {
    fn plan(battle: &Battle, model: ModelId, vehicle: Vehicle) -> Option<Self> {
        let driver = Driver::new(battle, model, vehicle);
        let run: Vec<Stop> = driver.run(driver.start).collect();
        let contact = (1..run.len()).find(|&it| driver.struck_at(run[it].base).next().is_some());
        let (last, victims) = match contact {
            Some(contact) => (contact, driver.struck_at(run[contact].base).collect()),
            None if driver.would_crash(*run.last()?) => (run.len() - 1, Vec::new()),
            None => return None,
        };
        let halt = [last, last.saturating_sub(1)]
            .into_iter()
            .find(|&it| battle.is_vacant(model, run[it].base))?;
        let path = run[halt..].iter().map(|stop| stop.base).collect();
        Some(Self {
            approach: trip(battle, model, &run[..=halt]),
            victims,
            path,
        })
    }

    fn preview(&self, battle: &Battle) -> Preview {
        let (model, mut outlook) = (self.approach.model, Outlook::of_one_attack(battle));
        let mut lines = Vec::new();
        for &victim in &self.victims {
            let agility = if battle.can_dodge(victim) {
                battle.stats(victim).cc
            } else {
                0
            };
            let to_hit = ToHit::Chance(at_most(10 - agility));
            let attack = Attack {
                cost: 0,
                manifests: None,
                to_hit,
                rolls: 1,
                blow: impact(battle, model, victim),
            };
            outlook.add(model, victim, &attack);
            lines.extend(
                battle
                    .profile(victim)
                    .is_large()
                    .then(|| format!("{victim} is big enough to hit back")),
            );
        }
        let preview = match self.victims[..] {
            [] => Preview::saying("hits the scenery: 1 damage"),
            _ => outlook.preview(lines),
        };
        Preview {
            routes: vec![self.approach.route()],
            ..preview
        }
    }

    /// It ends the vehicle's move, unless the way is clear afterwards.
    fn make(&self, cx: &mut Game) -> Step {
        let model = self.approach.model;
        if self.approach.paces.len() > 1 {
            movement::journey(
                cx,
                std::slice::from_ref(&self.approach),
                Purpose::Charge,
                "drives on",
            )?;
        } else {
            cx.model_mut(model).pay_with_legs(1);
        }
        if cx.board[model].at() != Some(self.approach.end().at) {
            return Ok(());
        }
        cx.act(Action::new(Purpose::Fight, model, "rams"), |cx| {
            if self.victims.is_empty() {
                damage::wound(cx, model, 1, None)?;
            }
            for &victim in &self.victims {
                if cx.is_on_table(victim)
                    && cx.is_on_table(model)
                    && !self.is_dodged_by(cx, victim)?
                {
                    collide(cx, model, victim)?;
                }
            }
            Ok(())
        })?;
        let is_in_the_way =
            |&it: &ModelId| cx.is_on_table(it) && !self.is_clear_of(cx.board[it].base);
        if self.victims.is_empty() || self.victims.iter().any(is_in_the_way) {
            cx.model_mut(model).lose_mp();
        }
        Ok(())
    }

    fn is_clear_of(&self, base: Base) -> bool {
        !self.path.iter().any(|hull| hull.touches(base))
    }

    fn is_dodged_by(&self, cx: &mut Game, victim: ModelId) -> Step<bool> {
        let start = cx.board[victim].base;
        let is_safe =
            |base: Base| start.at.distance(base.at) <= LONGEST_DODGE && self.is_clear_of(base);
        Ok(cx.can_dodge(victim)
            && !cx.nearest_room(victim, start, is_safe).is_empty()
            && cx.passes(victim, "dodge", cx.stats(victim).cc)?
            && movement::step_aside(cx, victim, is_safe)?)
    }
}

fn impact(battle: &Battle, model: ModelId, victim: ModelId) -> Blow {
    let (stats, target) = (battle.stats(model), battle.profile(victim));
    let blow = Blow::new(stats.bod.max(stats.pow), -(stats.pow / 2));
    let is_light = battle
        .profile(model)
        .vehicle
        .is_some_and(|it| it.weight == Weight::Light);
    if is_light || !target.is_infantry() {
        blow
    } else {
        blow.critical().causing(if target.is_large() {
            Harm::Damage(2)
        } else {
            Harm::Crushing
        })
    }
}

fn collide(cx: &mut Game, model: ModelId, victim: ModelId) -> Step {
    let recoil = cx
        .profile(victim)
        .is_large()
        .then(|| Blow::new(cx.stats(victim).bod, 0));
    damage::hit(cx, victim, impact(cx, model, victim), Some(model))?;
    recoil.map_or(Ok(()), |recoil| {
        damage::hit(cx, model, recoil, Some(victim))
    })
}
