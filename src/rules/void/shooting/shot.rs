//! One model's shot: whom it can hit, and with which weapon.

use super::{Fire, Licence, allocation, templates};
use crate::engine::{Model, ModelId, Preview, UnitId};
use crate::rules::void::Battle;
use crate::rules::void::armoury::{Trait, Weapon};
use crate::rules::void::attack::{Attack, Circumstances};
use crate::rules::void::forecast::{Prospect, add_line};
use crate::rules::void::profile::{Damage, Role};
use crate::rules::void::sight::Outlook;
use crate::rules::void::terms::Terms;
use crate::table::{Base, Cell, Facing, FireArc, Length};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target {
    pub unit: UnitId,
    /// A sniper's victim.
    pub model: Option<ModelId>,
}

impl Target {
    pub fn unit(unit: UnitId) -> Self {
        Self { unit, model: None }
    }
}

#[derive(Debug, Clone)]
pub struct Shot {
    pub by: ModelId,
    pub target: Target,
    /// Those whom it can hit: the enemies from the nearest, and then any friends in the fray.
    pub victims: Vec<ModelId>,
    pub range: Length,
    pub now: Circumstances,
    /// Where a teardrop points.
    pub aim: Option<Cell>,
    /// Fewer than the model has, where it splits its Multiple Shots.
    pub repeats: Option<u32>,
    /// Its place among the shooter's weapons.
    weapon: usize,
    /// The model whose SZ stands for the target's.
    typical: ModelId,
}

impl Shot {
    /// One for each weapon that the model can fire at the target.
    pub fn options(
        battle: &Battle,
        outlook: &Outlook,
        by: ModelId,
        target: Target,
        may_lob: bool,
    ) -> Vec<Self> {
        let profile = battle.profile(by);
        let ready = profile
            .distinct_slots()
            .filter(|&it| battle.can_fire(by, &profile.weapons[it]));
        ready
            .filter_map(|weapon| Self::new(battle, outlook, by, weapon, target, may_lob))
            .collect()
    }

    fn new(
        battle: &Battle,
        outlook: &Outlook,
        by: ModelId,
        index: usize,
        target: Target,
        may_lob: bool,
    ) -> Option<Self> {
        let (shooter, weapon) = (&battle.board[by], &battle.profile(by).weapons[index]);
        let is_in_reach = |it: &&Model| {
            weapon.line_at(shooter.base.gap(it.base)).is_some() && battle.can_bear_on(by, it.base)
        };
        let enemies = battle
            .troops(target.unit)
            .filter(|it| target.model.is_none_or(|only| only == it.id));
        let mut in_reach: Vec<_> = enemies.filter(is_in_reach).map(|it| it.id).collect();
        in_reach.sort_by_key(|&enemy| battle.board.gap(by, enemy));

        let mut victims: Vec<_> = in_reach
            .iter()
            .copied()
            .filter(|&it| outlook.sees(by, it))
            .collect();
        let speculative = victims.is_empty() && may_lob && weapon.is(Trait::Indirect);
        if speculative {
            victims.extend(in_reach.into_iter().filter(|&it| battle.can_lob(by, it)));
        }
        let nearest = *victims.first()?;
        if target.model.is_none() {
            let friends = battle
                .friends_fighting(target.unit, shooter.unit)
                .filter(is_in_reach);
            victims.extend(
                friends
                    .map(|it| it.id)
                    .filter(|&it| speculative || outlook.sees(by, it)),
            );
        }
        let mut shot = Self {
            by,
            target,
            victims,
            range: battle.board.gap(by, nearest),
            now: Circumstances {
                speculative,
                ..battle.circumstances(by, nearest)
            },
            aim: None,
            repeats: None,
            weapon: index,
            typical: target.model.unwrap_or_else(|| battle.typical_of(nearest)),
        };
        if weapon.teardrop().is_some() {
            shot.aim = Some(templates::best_aim(battle, outlook, &shot)?);
        }
        Some(shot)
    }

    pub fn weapon<'a>(&self, terms: &'a Terms) -> &'a Weapon {
        &terms.profile(self.by).weapons[self.weapon]
    }

    pub fn attack<'a>(&self, terms: &'a Terms) -> Attack<'a> {
        let (shooter, target) = (terms.profile(self.by), terms.profile(self.typical));
        let attack = Attack::shot(shooter, self.weapon(terms), target, self.range, self.now);
        let mut attack = attack.expect("a shot is planned only within range");
        attack.repeats = self.repeats.unwrap_or(attack.repeats);
        attack
    }

    pub fn weigh(&self, battle: &Battle, outlook: &Outlook, prospect: &mut Prospect) {
        let (attack, from) = (self.attack(&battle.profiles), battle.board[self.by].base);
        let mut add = |victim, shared_by| {
            let protection = battle.protection(victim, from, outlook.is_in_cover(self.by, victim));
            prospect.add(&attack, victim, protection, shared_by);
        };
        match templates::likely(battle, outlook, self) {
            Some(template) => {
                templates::caught(battle, outlook, self, &template)
                    .into_iter()
                    .for_each(|it| add(it, 1));
            }
            None => add(
                allocation::likeliest(battle, outlook, self).model,
                self.victims.len(),
            ),
        }
    }

    pub fn describe(&self, battle: &Battle, outlook: &Outlook, preview: &mut Preview) {
        let victim = allocation::likeliest(battle, outlook, self);
        let protection =
            battle.protection(victim.model, battle.board[self.by].base, victim.in_cover);
        let rolls = self
            .attack(&battle.profiles)
            .explained(battle.profile(victim.model), protection);
        add_line(&mut preview.lines, self.by, &rolls.join("; "));
        preview.shots.push((self.by, victim.model));
        if let Some(template) = templates::likely(battle, outlook, self) {
            preview.area.extend(battle.cells_under(&template));
        }
    }

    fn gain(&self, battle: &Battle, outlook: &Outlook) -> f64 {
        let mut prospect = Prospect::new(battle, battle.board[self.by].unit);
        self.weigh(battle, outlook, &mut prospect);
        prospect.gain()
    }
}

impl Fire {
    /// Each shooter takes the weapon that promises most, and holds back a template that would
    /// do more harm than good. None if nobody can shoot.
    pub(super) fn plan(
        battle: &Battle,
        shooters: Vec<ModelId>,
        target: Target,
        licence: Licence,
    ) -> Option<Self> {
        let unit = battle.board[*shooters.first()?].unit;
        let outlook = Outlook::of(battle, unit);
        let (mut shots, mut reckless) = (Vec::new(), Vec::new());
        for &by in &shooters {
            let options = Shot::options(battle, &outlook, by, target, licence.allows_lobbing());
            if options.len() == 1 && options[0].weapon(&battle.profiles).template.is_none() {
                shots.extend(options);
                continue;
            }
            let weighed = options
                .into_iter()
                .map(|shot| (shot.gain(battle, &outlook), shot));
            if let Some((gain, shot)) =
                weighed.reduce(|best, next| if next.0 > best.0 { next } else { best })
            {
                if gain < 0.0 {
                    &mut reckless
                } else {
                    &mut shots
                }
                .push(shot);
            }
        }
        let mut fire = Self {
            unit,
            shooters,
            target,
            licence,
            shots: if shots.is_empty() { reckless } else { shots },
        };
        fire.man_the_gun(battle);
        (!fire.shots.is_empty()).then_some(fire)
    }

    /// The crewman who fires the gun cannot fire his pistol too.
    pub(super) fn man_the_gun(&mut self, battle: &Battle) {
        let gun = self
            .shots
            .iter()
            .map(|shot| shot.by)
            .find(|&by| battle.is_gun(by));
        if let Some(gunner) = gun.and_then(|gun| battle.gunner(gun)) {
            self.shots.retain(|shot| shot.by != gunner);
        }
    }
}

impl Licence {
    pub(super) fn allows_lobbing(self) -> bool {
        matches!(self, Self::Leader(_) | Self::Support(_))
    }
}

impl Battle {
    fn gunner(&self, gun: ModelId) -> Option<ModelId> {
        let Model { unit, base, .. } = self.board[gun];
        self.troops(unit)
            .find(|crewman| crewman.base.touches(base))
            .map(|it| it.id)
    }

    pub(super) fn can_fire(&self, model: ModelId, weapon: &Weapon) -> bool {
        let status = self.status(model);
        let must_stand_still = self.is_gun(model) || status.times(Damage::Crew) > 0;
        let is_silenced = self.holds_portal(model)
            || status.is_gun_ruined()
            || (must_stand_still && status.turn.moved)
            || (self.is_gun(model) && self.gunner(model).is_none());
        weapon.reach().is_some() && !is_silenced
    }

    pub(super) fn facing_to_shoot(&self, model: ModelId, target: Base) -> Facing {
        let (base, profile) = (self.board[model].base, self.profile(model));
        let ideal = base.facing_toward(target);
        let eighths = (ideal as i8 - base.facing as i8 + 4).rem_euclid(8) - 4;
        match profile.role {
            _ if profile.vehicle.is_some() => base.facing,
            Role::Gun => base.facing.turned(eighths.clamp(-2, 2)),
            _ => ideal,
        }
    }

    /// Whether the target is in its arc, once it has turned as far as it may.
    pub(super) fn can_bear_on(&self, model: ModelId, target: Base) -> bool {
        let arc = if self.is_gun(model) {
            FireArc::Front90
        } else {
            self.profile(model).fire_arc()
        };
        let turned = || Base {
            facing: self.facing_to_shoot(model, target),
            ..self.board[model].base
        };
        arc == FireArc::AllRound || arc.contains(turned(), target)
    }

    /// A model of the commonest SZ in this one's unit; of equals, the larger.
    fn typical_of(&self, model: ModelId) -> ModelId {
        let troops = self.troops(self.board[model].unit).map(|it| it.id);
        let size = |model| self.profile(model).stats.size;
        let commonness = |&one: &ModelId| {
            (
                troops.clone().filter(|&it| size(it) == size(one)).count(),
                size(one),
            )
        };
        troops.clone().max_by_key(commonness).unwrap_or(model)
    }
}
