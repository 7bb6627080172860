//! One round of close combat: first strike, blows, and who lost.

use std::cmp::{Ordering, Reverse};

use crate::engine::{Action, ModelId, Preview, Purpose, RollKind, Step};
use crate::rules::urban_war::attack::{Blows, Footing, Stance};
use crate::rules::urban_war::checks::{Rolling, contest};
use crate::rules::urban_war::forecast::forecast;
use crate::rules::urban_war::profile::Slot;
use crate::rules::urban_war::sight::Post;
use crate::rules::urban_war::wounds::Hit;
use crate::rules::urban_war::{Cx, World, morale};

/// A model that strikes in a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fighter {
    pub model: ModelId,
    pub weapon: Slot,
    pub footing: Footing,
    pub attacks: u32,
}

/// What one fighter's blows came to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Toll {
    wounds: u16,
    hits: usize,
    spare_attacks: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Round {
    pub attacker: Fighter,
    pub target: ModelId,
    /// None if the target cannot fight back.
    pub defender: Option<Fighter>,
}

impl Fighter {
    /// With the weapon that does most harm to this enemy.
    pub fn best(world: &World, model: ModelId, footing: Footing, enemy: ModelId) -> Self {
        let profile = world.profile(model);
        let armed = |weapon| Self {
            model,
            weapon,
            footing,
            attacks: profile.attacks(),
        };
        let rating = |it: &Self| Reverse(it.blows(world, world.post(model), enemy).rating());
        let best = profile.close_combat_weapons().map(armed).min_by_key(rating);
        best.expect("every model has something to fight with")
    }

    pub fn blows(self, world: &World, from: Post, enemy: ModelId) -> Blows<'_> {
        let stance = |model, footing| Stance {
            profile: world.profile(model),
            footing,
            panicked: world.status(model).panicked,
        };
        Blows {
            striker: stance(self.model, self.footing),
            weapon: &world.profile(self.model)[self.weapon],
            target: stance(enemy, Footing::Level),
            from_the_front: world.post(enemy).faces(from.base),
        }
    }

    /// Its own blows, if it lives to strike them.
    pub fn preview(self, world: &World, from: Post, enemy: ModelId) -> Preview {
        let blows = self.blows(world, from, enemy);
        let prospect = blows.prospect(world.board[enemy].wounds.into());
        let mut preview = Preview::saying(&blows.weapon.name);
        preview
            .lines
            .push(format!("first strike d10 + {}", blows.first_strike()));
        preview.lines.extend(blows.explanation());
        preview.shots.push((self.model, enemy));
        preview.forecast = Some(forecast(world, self.model, enemy, &prospect));
        preview
    }

    pub fn strike(self, cx: &mut Cx, victim: ModelId) -> Step<Toll> {
        let by = self.model;
        let blows = self.blows(cx, cx.post(by), victim);
        let (line, to_hit) = (blows.line(), blows.hit_roll());
        let hit = Hit {
            by,
            victim,
            harm: blows.harm(),
            damage_dice: line.dam_dice,
        };
        let action = Action::new(Purpose::Fight, by, "strikes").at(victim);
        let action = action.with(blows.weapon.name.clone());
        cx.act(action, |cx| {
            let mut toll = Toll {
                spare_attacks: self.attacks,
                ..Toll::default()
            };
            while toll.spare_attacks > 0 && cx.stands(victim) {
                toll.spare_attacks -= 1;
                let hits = Rolling(RollKind::Hit, by, "to hit").successes(
                    cx,
                    &to_hit,
                    line.hit_dice as usize,
                )?;
                toll.hits += hits;
                for _ in 0..hits {
                    if cx.stands(victim) {
                        toll.wounds += hit.land(cx)?;
                    }
                }
            }
            Ok(toll)
        })
    }
}

impl Round {
    /// The same two again, with the charge spent.
    pub fn again(self, world: &World) -> Self {
        let level = |fighter: Fighter| Fighter {
            footing: Footing::Level,
            attacks: world.profile(fighter.model).attacks(),
            ..fighter
        };
        Self {
            attacker: level(self.attacker),
            defender: self.defender.map(level),
            ..self
        }
    }

    /// Returns the attacks that the attacker has to spare.
    pub fn play(self, cx: &mut Cx) -> Step<u32> {
        let (by, target) = (self.attacker.model, self.target);
        let (dealt, taken) = match self.defender {
            Some(defender) => self.trade_blows(cx, defender)?,
            None => (self.attacker.strike(cx, target)?, Toll::default()),
        };
        if cx.stands(by) && cx.stands(target) {
            match (dealt.wounds, dealt.hits).cmp(&(taken.wounds, taken.hits)) {
                Ordering::Greater => morale::owe_a_check(cx, target),
                Ordering::Less => morale::owe_a_check(cx, by),
                Ordering::Equal => {}
            }
            cx.face(target, by);
        }
        Ok(dealt.spare_attacks)
    }

    /// The attacker's toll and the defender's. On a tie even the dead strike.
    fn trade_blows(self, cx: &mut Cx, defender: Fighter) -> Step<(Toll, Toll)> {
        let attacker = self.attacker;
        let side = |it: Fighter, enemy| {
            (
                it.model,
                it.blows(cx, cx.post(it.model), enemy).first_strike(),
            )
        };
        let sides = [
            side(attacker, defender.model),
            side(defender, attacker.model),
        ];
        let quicker = contest(cx, "first strike", sides)?;
        let (first, second) = match quicker {
            Ordering::Less => (defender, attacker),
            Ordering::Equal | Ordering::Greater => (attacker, defender),
        };
        let opening = first.strike(cx, second.model)?;
        let answer = if cx.stands(second.model) || quicker == Ordering::Equal {
            second.strike(cx, first.model)?
        } else {
            Toll::default()
        };
        Ok(if first == attacker {
            (opening, answer)
        } else {
            (answer, opening)
        })
    }
}
