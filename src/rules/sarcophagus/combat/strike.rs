//! Declaring an attack: whether it may be made, and what the table brings to it.

use crate::rules::sarcophagus::attack::{self, Aim, Attack, Exchange, Situation};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Malfunction;
use crate::rules::sarcophagus::state::Shifting;
use crate::table::Figure;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Strike {
    pub attacker: ModelId,
    pub slot: Slot,
    pub target: ModelId,
    pub manner: Manner,
    pub uses_pair: bool,
    pub bursts: bool,
    /// The trait that grants the attack, if any does.
    pub granted_by: Option<Trait>,
    /// The AN that Manslayer trades for DMG.
    pub traded_negation: i32,
}

/// How an attack reaches its target.
struct Line {
    from: Figure,
    is_close: bool,
    is_unseen: bool,
    gap: Length,
    range: Length,
}

impl Strike {
    pub fn new(attacker: ModelId, slot: Slot, target: ModelId, manner: Manner) -> Self {
        Self {
            attacker,
            slot,
            target,
            manner,
            uses_pair: false,
            bursts: false,
            granted_by: None,
            traded_negation: 0,
        }
    }

    /// Every way of making this attack with one of the weapons that `suits` allows.
    pub fn variants(
        world: &World,
        attacker: ModelId,
        target: ModelId,
        manner: Manner,
        suits: impl Fn(&Fighter, Slot) -> bool,
    ) -> Vec<Self> {
        let fighter = &world[attacker];
        let slots = fighter
            .choice_of_weapons()
            .into_iter()
            .filter(|&slot| suits(fighter, slot));
        slots
            .flat_map(|slot| Self::new(attacker, slot, target, manner).elaborations(world))
            .collect()
    }

    /// Itself, and itself with a pair or a burst, as far as they may be made.
    fn elaborations(self, world: &World) -> Vec<Self> {
        let Ok(line) = self.line(world) else {
            return Vec::new();
        };
        let (fighter, mut all) = (&world[self.attacker], vec![self]);
        let twin = fighter.twin_of(self.slot).map(|slot| Self { slot, ..self });
        if self.manner.is_counted()
            && twin.is_some_and(|twin| twin.weapon_objection(world).is_none())
        {
            all.push(Self {
                uses_pair: true,
                ..self
            });
        }
        let mode = fighter.mode(self.slot);
        let situation = Situation {
            manner: self.manner,
            is_half_range: line.is_half_range(),
            ..Situation::default()
        };
        if attack::may_burst(&mode, &situation) && mode.rof - fighter[self.slot].uses > 1 {
            let bursts: Vec<_> = all.iter().map(|&it| Self { bursts: true, ..it }).collect();
            all.extend(bursts);
        }
        all
    }

    /// The one that is expected to do most damage, discounted for the AP that Frenzy burns; of equals,
    /// the first.
    pub fn best(world: &World, variants: &[Self]) -> Option<Self> {
        if variants.len() < 2 || variants.iter().any(|it| world[it.target].duty.is_disguised) {
            return variants.first().copied();
        }
        let damage = |it: &Self| {
            let expected = |situation: Situation| {
                it.attack(world, &situation).wounds().mean()
                    / f64::from(1 + situation.burnt_ap).sqrt()
            };
            it.situation(world).map_or(0.0, expected)
        };
        // Rounded, so that no platform's last digit decides what a neutral does.
        variants
            .iter()
            .copied()
            .min_by_key(|it| -(damage(it) * 1000.0).round() as i64)
    }

    pub fn granted_by(self, source: Trait) -> Self {
        Self {
            granted_by: Some(source),
            ..self
        }
    }

    pub fn ap(self, world: &World) -> i32 {
        i32::from(
            self.manner == Manner::Action
                && !world[self.attacker].mode(self.slot).has(Tag::Effortless),
        )
    }

    pub fn objection(self, world: &World) -> Option<Text> {
        self.line(world).err()
    }

    /// What is wrong with the weapon, whatever the target.
    pub fn weapon_objection(self, world: &World) -> Option<Text> {
        let fighter = &world[self.attacker];
        let (carried, mode) = (&fighter[self.slot], fighter.mode(self.slot));
        let name = &carried.weapon.name;
        let is_unlimited = !self.manner.is_counted()
            || (carried.is_gun() && fighter.has(Trait::Bulletstorm) && !mode.has(Tag::Effortless));
        if !fighter.is_ready(self.slot) {
            Some(format!("the {name} is not in hand").into())
        } else if carried.heat > 0 {
            Some(format!("the {name} has overheated").into())
        } else if carried.reloading > 0 {
            Some(format!("the {name} needs reloading").into())
        } else if carried.uses >= mode.rof && !is_unlimited {
            Some(format!("the {name} has reached its RoF of {}", mode.rof).into())
        } else if fighter.is_under(Effect::Malfunction(Malfunction::LockedUp)) && fighter.moves > 0
        {
            Some("it has locked up, and has moved".into())
        } else {
            attack::objection_to_moving(fighter, self.slot, fighter.pace).map(Text::from)
        }
    }

    fn line(self, world: &World) -> Result<Line, Text> {
        let Self {
            attacker,
            target,
            slot,
            ..
        } = self;
        if !world.is_standing(attacker) || !world.is_present(target) || attacker == target {
            return Err("there is nobody to attack".into());
        }
        if let Some(objection) = self.weapon_objection(world) {
            return Err(objection);
        }
        if world[target].is_under(Effect::Concealed) {
            return Err(format!("{target} cannot be made out from beyond 12\"").into());
        }
        let fighter = &world[attacker];
        let is_engaged = self.granted_by != Some(Trait::GroundGame) && world.is_engaged(attacker);
        let line = Line {
            from: world.board.figure(attacker),
            is_close: is_engaged || !fighter[slot].is_gun(),
            is_unseen: false,
            gap: world.board.gap(attacker, target),
            range: fighter.mode(slot).range,
        };
        match (fighter[slot].is_gun(), is_engaged) {
            (false, _) => self.melee_line(world, line),
            (true, false) => self.line_of_fire(world, line),
            (true, true) if !fighter.fights_close_with(slot) => {
                Err("it is engaged, and that gun lacks CQC".into())
            }
            (true, true) if world.are_locked(attacker, target) => Ok(line),
            (true, true) => Err(format!("it is engaged, but not with {target}").into()),
        }
    }

    fn melee_line(self, world: &World, line: Line) -> Result<Line, Text> {
        let Self {
            attacker, target, ..
        } = self;
        let apart = (line.from.elevation - world.board.figure(target).elevation).abs();
        let gap = line.gap.max(apart - Length::INCH);
        if world.touches(attacker, target) {
            return Ok(line);
        }
        if gap > line.range {
            return Err(format!("{target} is {gap} away, out of reach").into());
        }
        let is_unseen = !world.sees(attacker, target);
        if is_unseen && !world[attacker].has(Trait::YoureNext) {
            return Err(format!("{target} is out of sight").into());
        }
        Ok(Line { is_unseen, ..line })
    }

    fn line_of_fire(self, world: &World, line: Line) -> Result<Line, Text> {
        let Self {
            attacker, target, ..
        } = self;
        let fighter = &world[attacker];
        let range = world.range_in_weather(attacker, line.range);
        let in_range = line.gap <= range || self.granted_by == Some(Trait::ISeeYou);
        let direct = (in_range && world.sees(attacker, target)).then_some(Line { range, ..line });
        let trail = fighter
            .duty
            .trail
            .iter()
            .filter(|_| fighter.has(Trait::LateGoodbye));
        let parting = trail.filter_map(|&cell| {
            let from = world.figure_at(attacker, cell);
            let gap = from.base.gap(world.base_of(target));
            let bears = gap <= range && world.sight().sees(from, world.board.figure(target));
            bears.then_some(Line {
                from,
                gap,
                range,
                ..line
            })
        });
        let merit = |it: &Line| (world.cover_from(it.from, target).tier, !it.is_half_range());
        let best = direct.into_iter().chain(parting).reduce(|best, next| {
            if merit(&next) < merit(&best) {
                next
            } else {
                best
            }
        });
        let is_spotted = || {
            fighter.has(Trait::Hustler)
                && world.allies(attacker).any(|ally| world.sees(ally, target))
        };
        match best {
            Some(line) => Ok(line),
            None if !in_range => {
                Err(format!("{target} is {} away; the range is {range}", line.gap).into())
            }
            None if fighter.mode(self.slot).has(Tag::Launcher) || is_spotted() => Ok(Line {
                is_unseen: true,
                range,
                ..line
            }),
            None => Err(format!("{target} is out of sight").into()),
        }
    }

    pub fn situation(self, world: &World) -> Result<Situation, Text> {
        let Self {
            attacker, target, ..
        } = self;
        let (line, fighter) = (self.line(world)?, &world[attacker]);
        let is_frenzied =
            self.manner == Manner::Action && fighter.mode(self.slot).rolled(Tag::Frenzy).is_some();
        let mut situation = Situation {
            manner: self.manner,
            is_close: line.is_close,
            is_half_range: line.is_half_range(),
            is_far: !line.is_close && line.gap >= inches(12),
            is_out_of_range: !line.is_close && line.gap > line.range,
            is_unseen: line.is_unseen,
            cover: world.cover_from(line.from, target),
            uses_pair: self.uses_pair,
            bursts: self.bursts,
            is_follow_up: fighter.is_under(Effect::ShotAt(target)),
            is_parting_shot: line.from.base != world.base_of(attacker)
                || (!line.is_close && fighter.has(Trait::LateGoodbye) && fighter.pace.is_running()),
            is_led_from_the_front: world.is_inspired(attacker, Trait::LeadFromTheFront),
            is_at_quarry: fighter.is_under(Effect::Quarry(target)),
            is_at_bleeder: world[target].is(Status::Bleedout),
            shares_a_feature: fighter.has(Trait::Doorkicker)
                && world.share_a_feature(attacker, target),
            is_marked: world.marker_for(attacker, target).is_some(),
            storm: world.storm_on_shots(attacker),
            burnt_ap: if is_frenzied {
                (fighter.ap - 1).max(0)
            } else {
                0
            },
            traded_negation: self.traded_negation,
            ..Situation::default()
        };
        if line.is_close {
            self.add_the_brawl(world, &mut situation);
        }
        Ok(situation)
    }

    fn add_the_brawl(self, world: &World, situation: &mut Situation) {
        let Self {
            attacker, target, ..
        } = self;
        let beset_by = |model, source| world.engaging(model).any(|foe| world[foe].has(source));
        situation.is_flanking = world.is_flanked(target) && world.are_locked(attacker, target);
        situation.is_flanked = world.is_flanked(attacker);
        situation.is_flanked_dirtily =
            situation.is_flanked && beset_by(attacker, Trait::FightDirty);
        situation.has_sucker_punch = situation.is_flanking && beset_by(target, Trait::SuckerPunch);
        situation.own_foes = world.engaging(attacker).count() as i32;
        situation.targets_foes = world.engaging(target).count() as i32;
    }

    pub fn attack(self, world: &World, situation: &Situation) -> Attack {
        let (attacker, target) = (&world[self.attacker], &world[self.target]);
        let mut attack = Attack::new(Exchange {
            attacker,
            slot: self.slot,
            target,
            situation,
        });
        if world.profiles.options.shifting == Shifting::Never && attack.aim != Aim::Chosen {
            attack.aim = Aim::AsRolled;
        }
        attack
    }
}

impl Line {
    fn is_half_range(&self) -> bool {
        self.is_close || self.gap <= self.range / 2
    }
}

impl World {
    /// The allied drone whose mark on the target this model may spend.
    pub(super) fn marker_for(&self, shooter: ModelId, target: ModelId) -> Option<ModelId> {
        self[target].effects().find_map(|effect| match effect {
            Effect::Marked(drone) if drone != shooter && !self.are_foes(drone, shooter) => {
                Some(drone)
            }
            _ => None,
        })
    }

    pub fn share_a_feature(&self, one: ModelId, other: ModelId) -> bool {
        !self
            .features_by(self.base_of(one))
            .is_disjoint(&self.features_by(self.base_of(other)))
    }
}
