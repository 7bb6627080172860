//! A round of close combat: who strikes whom, with what, and in which order.

use std::sync::Arc;

use crate::engine::{Action, Ask, ModelId, Preview, Purpose, RollKind, Step, UnitId};
use crate::rules::void::armoury::Trait;
use crate::rules::void::attack::{Attack, Circumstances, Protection};
use crate::rules::void::casualties::{self, Hit};
use crate::rules::void::dice::throw;
use crate::rules::void::forecast::{Prospect, add_line};
use crate::rules::void::profile::Special;
use crate::rules::void::terms::Terms;
use crate::rules::void::{Battle, Cx, Menu, Offer, abilities};
use crate::table::{FireArc, Quarter};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Plain,
    /// Or counter-charging.
    Charging,
    DefendingCover,
}

/// The active unit against all that touch it.
#[derive(Debug, Clone, Copy)]
pub struct Round {
    pub attacker: UnitId,
    pub attack: Stance,
    pub charged: Option<(UnitId, Stance)>,
}

/// Blows within one of these are simultaneous.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Timing {
    StrikeFirst,
    WithTheEdge,
    Last,
}

struct Fighter {
    model: ModelId,
    stance: Stance,
    /// Those whom it may strike; never none.
    opponents: Vec<ModelId>,
}

/// Some attacks by one model on one other. All about it is settled before any die is rolled.
#[derive(Debug, Clone, Copy)]
struct Blow {
    by: ModelId,
    /// Its place among the fighter's weapons.
    weapon: usize,
    victim: ModelId,
    repeats: u32,
    now: Circumstances,
    protection: Protection,
}

impl Round {
    pub fn plain(attacker: UnitId) -> Self {
        Self {
            attacker,
            attack: Stance::Plain,
            charged: None,
        }
    }

    /// The attackers, and then the defenders who have yet to fight back this turn.
    fn fighters(self, battle: &Battle) -> Vec<Fighter> {
        let attackers = battle
            .troops(self.attacker)
            .map(|it| Fighter::new(battle, it.id, self.attack, None));
        let mut defenders = battle.engaged_with(self.attacker);
        defenders.retain(|&unit| !battle.state[unit].turn.fought_back);
        let defenders = defenders
            .into_iter()
            .flat_map(|unit| battle.troops(unit))
            .map(|model| {
                let charged = self.charged.filter(|(unit, _)| *unit == model.unit);
                let stance = charged.map_or(Stance::Plain, |(_, stance)| stance);
                Fighter::new(battle, model.id, stance, Some(self.attacker))
            });
        attackers.chain(defenders).flatten().collect()
    }

    pub fn fight(self, cx: &mut Cx) -> Step {
        for timing in [Timing::StrikeFirst, Timing::WithTheEdge, Timing::Last] {
            let mut fighters = self.fighters(cx);
            fighters.retain(|fighter| fighter.timing(cx) == timing);
            exchange(cx, &fighters, "fights")?;
        }
        Ok(())
    }

    /// The blows back are reckoned as though nobody fell first.
    pub fn preview(self, battle: &Battle) -> Preview {
        preview(battle, self.attacker, &self.fighters(battle))
    }
}

pub fn preview_parting_blows(battle: &Battle, leaver: UnitId) -> Preview {
    preview(battle, leaver, &pursuers(battle, leaver))
}

fn preview(battle: &Battle, unit: UnitId, fighters: &[Fighter]) -> Preview {
    let (mut prospect, mut preview) = (Prospect::new(battle, unit), Preview::default());
    for blow in fighters.iter().flat_map(|it| it.usual_blows(battle)) {
        let attack = blow.attack(&battle.profiles);
        prospect.add(&attack, blow.victim, blow.protection, 1);
        let rolls = attack.explained(battle.profile(blow.victim), blow.protection);
        add_line(&mut preview.lines, blow.by, &rolls.join("; "));
        preview.shots.push((blow.by, blow.victim));
    }
    let forecast = prospect.forecast(1.0);
    preview.lines.insert(
        0,
        format!(
            "{:.1} kills, {:.1} losses",
            forecast.kills,
            prospect.losses()
        ),
    );
    preview.forecast = Some(forecast);
    preview
}

fn pursuers(battle: &Battle, leaver: UnitId) -> Vec<Fighter> {
    let enemies = battle
        .engaged_with(leaver)
        .into_iter()
        .flat_map(|unit| battle.troops(unit));
    enemies
        .filter_map(|it| Fighter::new(battle, it.id, Stance::Plain, Some(leaver)))
        .collect()
}

/// Every enemy in contact attacks a unit that is leaving, and is not answered.
pub fn strike_at_backs(cx: &mut Cx, leaver: UnitId) -> Step {
    exchange(cx, &pursuers(cx, leaver), "strikes a parting blow at")
}

fn exchange(cx: &mut Cx, fighters: &[Fighter], verb: &'static str) -> Step {
    let mut blows = Vec::new();
    for fighter in fighters {
        blows.extend(match cx.profiles.directs_blows {
            true => fighter.directed_blows(cx)?,
            false => fighter.usual_blows(cx),
        });
    }
    let sides = |blow: &Blow| (blow.by.mustered_in(), blow.victim.mustered_in());
    for run in blows.chunk_by(|a, b| sides(a) == sides(b)) {
        let (unit, enemy) = sides(&run[0]);
        let action = Action::new(Purpose::Fight, unit, verb).at(enemy);
        cx.act(action, |cx| run.iter().try_for_each(|blow| blow.strike(cx)))?;
    }
    Ok(())
}

impl Fighter {
    /// None if it touches nobody whom it can strike.
    fn new(battle: &Battle, model: ModelId, stance: Stance, only: Option<UnitId>) -> Option<Self> {
        let (base, profile) = (battle.board[model].base, battle.profile(model));
        let is_front_only = profile.vehicle.is_some() && profile.arc_attacks().is_none();
        let arc = if is_front_only {
            FireArc::Front180
        } else {
            FireArc::AllRound
        };
        let opponents = battle
            .opponents(model)
            .filter(|it| only.is_none_or(|unit| it.unit == unit));
        let opponents: Vec<_> = opponents
            .filter(|it| arc.contains(base, it.base))
            .map(|it| it.id)
            .collect();
        (!opponents.is_empty()).then_some(Self {
            model,
            stance,
            opponents,
        })
    }

    fn timing(&self, battle: &Battle) -> Timing {
        match self.stance {
            _ if battle.profile(self.model).has(Special::StrikeFirst) => Timing::StrikeFirst,
            Stance::Charging | Stance::DefendingCover => Timing::WithTheEdge,
            Stance::Plain => Timing::Last,
        }
    }

    /// All of its attacks with one weapon on one victim; none if the weapon is of no use.
    fn blow(&self, battle: &Battle, weapon: usize, victim: ModelId) -> Option<Blow> {
        let now = Circumstances {
            charging: self.stance == Stance::Charging,
            defending_cover: self.stance == Stance::DefendingCover,
            ..battle.circumstances(self.model, victim)
        };
        let profile = battle.profile(self.model);
        let attack = Attack::blow(
            profile,
            &profile.weapons[weapon],
            battle.profile(victim),
            now,
        )?;
        Some(Blow {
            by: self.model,
            weapon,
            victim,
            repeats: attack.repeats,
            now,
            protection: battle.protection(victim, battle.board[self.model].base, false),
        })
    }

    /// Each weapon on each opponent, the most promising first.
    fn openings(&self, battle: &Battle) -> Vec<Blow> {
        let profile = battle.profile(self.model);
        let wielded = profile
            .distinct_slots()
            .filter(|&it| profile.weapons[it].is_wielded_in_combat());
        let on_each = |weapon| {
            self.opponents
                .iter()
                .filter_map(move |&it| self.blow(battle, weapon, it))
        };
        let mut blows: Vec<_> = wielded.flat_map(on_each).collect();
        if blows.len() > 1 {
            let mut weighed: Vec<_> = blows
                .iter()
                .map(|blow| (blow.gain(battle), *blow))
                .collect();
            weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
            blows = weighed.into_iter().map(|(_, blow)| blow).collect();
        }
        blows
    }

    /// Whom its attacks may be shared among, once it has begun so: a Hydra keeps to one arc.
    fn spread(&self, battle: &Battle, opening: Blow) -> Vec<ModelId> {
        let (base, profile) = (battle.board[self.model].base, battle.profile(self.model));
        let is_in_arc = |&it: &ModelId| {
            profile.arc_attacks().is_none()
                || Quarter::of(base, battle.board[it].base) == opening.now.toward
        };
        let mut victims: Vec<_> = self.opponents.iter().copied().filter(is_in_arc).collect();
        victims.sort_by_key(|&victim| victim != opening.victim);
        victims
    }

    /// With a victim for each attack, and any beast's bite at the first.
    fn blows(&self, battle: &Battle, opening: Blow, mut victims: Vec<ModelId>) -> Vec<Blow> {
        victims.sort_by_key(|&victim| (victim != opening.victim, victim));
        let shares = victims.chunk_by(|a, b| a == b).filter_map(|share| {
            let blow = self.blow(battle, opening.weapon, share[0])?;
            Some(Blow {
                repeats: share.len() as u32,
                ..blow
            })
        });
        let beast = battle
            .profile(self.model)
            .weapons
            .iter()
            .position(|it| it.is(Trait::Beast));
        shares
            .chain(beast.and_then(|beast| self.blow(battle, beast, opening.victim)))
            .collect()
    }

    /// The best weapon, with the attacks dealt round its opponents.
    fn usual_blows(&self, battle: &Battle) -> Vec<Blow> {
        let Some(&opening) = self.openings(battle).first() else {
            return Vec::new();
        };
        let victims = self.spread(battle, opening).into_iter().cycle();
        self.blows(
            battle,
            opening,
            victims.take(opening.repeats as usize).collect(),
        )
    }

    fn directed_blows(&self, cx: &mut Cx) -> Step<Vec<Blow>> {
        let (model, openings) = (self.model, self.openings(cx));
        if openings.is_empty() {
            return Ok(Vec::new());
        }
        let ask = Ask::new(cx.seat_of(cx.board[model].unit)).about(model);
        let opening = cx.ask(ask, |battle| opening_menu(battle, model, &openings))?;
        let (spread, mut victims) = (self.spread(cx, opening), vec![opening.victim]);
        for attack in 1..opening.repeats as usize {
            victims.push(cx.ask(ask, |battle| {
                let offers = spread.iter().enumerate().map(|(index, &victim)| {
                    let offer = Offer::answer(victim, battle.profile(victim).name.clone(), victim);
                    offer.preferred_if(index == attack % spread.len())
                });
                striking(
                    format!("whom does {model} strike with attack {}?", attack + 1),
                    offers,
                )
            })?);
        }
        Ok(self.blows(cx, opening, victims))
    }
}

fn opening_menu(battle: &Battle, model: ModelId, openings: &[Blow]) -> Menu<Blow> {
    let mut victims: Vec<_> = openings.iter().map(|blow| blow.victim).collect();
    victims.sort_unstable();
    victims.dedup();
    let offers = victims.into_iter().map(|victim| {
        let weapons = openings
            .iter()
            .filter(|blow| blow.victim == victim)
            .enumerate()
            .map(|(rank, &blow)| {
                let weapon = &battle.profile(model).weapons[blow.weapon];
                Offer::answer(weapon.id.clone(), weapon.name.clone(), blow).preferred_if(rank == 0)
            });
        let offer = Offer::to(
            victim,
            battle.profile(victim).name.clone(),
            Menu::list("choose a weapon", weapons),
        );
        offer.preferred_if(victim == openings[0].victim)
    });
    striking(format!("whom does {model} strike, and with what?"), offers)
}

fn striking<T: Send + Sync + 'static>(
    prompt: String,
    victims: impl Iterator<Item = Offer<T>>,
) -> Menu<T> {
    let strike = Offer::to(
        "strike",
        "Strike",
        Menu::list("choose an opponent", victims),
    );
    Menu::list(prompt, [strike.purpose(Purpose::Decide).preferred()])
}

impl Blow {
    fn attack<'a>(&self, terms: &'a Terms) -> Attack<'a> {
        let (fighter, victim) = (terms.profile(self.by), terms.profile(self.victim));
        let attack = Attack::blow(fighter, &fighter.weapons[self.weapon], victim, self.now);
        let mut attack = attack.expect("a blow is planned only with a weapon that fights");
        attack.repeats = self.repeats;
        attack
    }

    fn gain(&self, battle: &Battle) -> f64 {
        let mut prospect = Prospect::new(battle, battle.board[self.by].unit);
        prospect.add(
            &self.attack(&battle.profiles),
            self.victim,
            self.protection,
            1,
        );
        prospect.gain()
    }

    fn strike(&self, cx: &mut Cx) -> Step {
        let terms = Arc::clone(&cx.profiles);
        let Self {
            by,
            victim,
            protection,
            ..
        } = *self;
        abilities::collapse_portal(cx, victim);
        let attack = self.attack(&terms);
        let to_hit = attack.to_hit.as_ref().expect("every blow is rolled for");
        for throw in throw(cx, RollKind::Hit, by, "to hit", to_hit, attack.hit_dice())? {
            if throw.passed {
                casualties::resolve(
                    cx,
                    &attack,
                    Hit {
                        by,
                        victim,
                        face: Some(throw.face),
                        protection,
                    },
                )?;
            }
        }
        Ok(())
    }
}
