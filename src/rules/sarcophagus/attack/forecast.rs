//! The exact odds of an attack: how much damage gets through.

use std::collections::BTreeMap;

use super::{Attack, Blow, D12, Defense, Luck, Volley};
use crate::dice::{Die, Distribution};
use crate::rules::sarcophagus::lists::{Amount, Part, PerPart, Tag};

/// How far an action has got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    through: i32,
    soaked: i32,
    /// Counted only where it matters, for Shredding.
    failed_saves: i32,
    deadly_left: i32,
}

type Chances = BTreeMap<Progress, f64>;

/// One way that a hit can go, unless it is saved.
#[derive(Clone, Copy, PartialEq)]
struct Landing {
    damage: i32,
    is_armored: bool,
    is_saved: bool,
    spends_deadly: bool,
}

/// Every way that a hit can go, without a Deadly reroll in hand and with one.
struct Hit<'a> {
    blow: &'a Blow,
    defense: &'a Defense,
    landings: [Vec<(f64, Landing)>; 2],
}

impl<'a> Hit<'a> {
    fn new(blow: &'a Blow, defense: &'a Defense, spread: PerPart<f64>) -> Self {
        let has_deadly = blow.mode.rating(Tag::Deadly) > 0;
        let with_deadly = has_deadly.then(|| landings(blow, defense, spread, true));
        Self {
            blow,
            defense,
            landings: [
                landings(blow, defense, spread, false),
                with_deadly.unwrap_or_default(),
            ],
        }
    }

    fn after(&self, before: &Chances) -> Chances {
        let mut after = Chances::new();
        for (&progress, &so_far) in before {
            for &(chance, landing) in &self.landings[usize::from(progress.deadly_left > 0)] {
                *after.entry(self.land(progress, landing)).or_default() += so_far * chance;
            }
        }
        after
    }

    fn land(&self, mut progress: Progress, landing: Landing) -> Progress {
        progress.deadly_left -= i32::from(landing.spends_deadly);
        if !landing.is_armored {
            progress.through += landing.damage;
        } else if !landing.is_saved {
            progress.failed_saves += i32::from(self.blow.mode.has(Tag::Shredding));
            let unsaved = progress.soaked + landing.damage;
            progress.soaked = unsaved.min(self.defense.soak(self.blow, progress.failed_saves));
            progress.through += unsaved - progress.soaked;
        }
        progress
    }
}

fn landings(
    blow: &Blow,
    defense: &Defense,
    spread: PerPart<f64>,
    has_deadly: bool,
) -> Vec<(f64, Landing)> {
    let extra = blow
        .extra
        .map_or(Amount::flat(0), |die| Amount::d(die.0))
        .distribution();
    let save = save_chance(blow, defense);
    let mut landings: Vec<(f64, Landing)> = Vec::new();
    let mut add = |chance: f64, landing| match landings.iter_mut().find(|(_, it)| *it == landing) {
        Some((sum, _)) => *sum += chance,
        None if chance > 0.0 => landings.push((chance, landing)),
        None => {}
    };
    for part in Part::ALL {
        let is_armored = defense.is_armored(part);
        let saved = if is_armored { save } else { 0.0 };
        for (thrown, face, spends_deadly) in damage_faces(blow, part, has_deadly) {
            for (extra_face, added) in (0..).zip(extra.chances()) {
                let chance = spread[part] * thrown * added;
                let landing = |damage, is_saved| Landing {
                    damage,
                    is_armored,
                    is_saved,
                    spends_deadly,
                };
                let damage = blow.damage_on(part, face, extra_face, defense);
                add(chance * saved, landing(0, true));
                add(chance * (1.0 - saved), landing(damage, false));
            }
        }
    }
    landings
}

/// The chance of each face that the damage die may end on, and whether that spends Deadly.
fn damage_faces(blow: &Blow, part: Part, has_deadly: bool) -> Vec<(f64, i32, bool)> {
    let die = blow.damage.die.unwrap_or(Die(1));
    let each = 1.0 / f64::from(die.sides());
    let is_deadly = has_deadly && blow.luck[part] == Luck::Plain;
    let luck = if is_deadly {
        Luck::RerollLow
    } else {
        blow.luck[part]
    };
    let mut faces = Vec::new();
    for first in die.faces() {
        if luck.throws_again(die, first) {
            faces.extend(
                die.faces()
                    .map(|second| (each * each, luck.keeps(first, second), is_deadly)),
            );
        } else {
            faces.push((each, first, false));
        }
    }
    faces
}

fn save_chance(blow: &Blow, defense: &Defense) -> f64 {
    let pass = defense.save(blow).chance();
    let holds = if defense.rerolls_passed_saves {
        pass
    } else {
        1.0
    };
    let recovers = if defense.rerolls_failed_saves {
        pass
    } else {
        0.0
    };
    pass * holds + (1.0 - pass) * recovers
}

fn mix<'a>(branches: impl IntoIterator<Item = (f64, &'a Chances)>) -> Chances {
    let mut mixed = Chances::new();
    for (weight, chances) in branches.into_iter().filter(|(weight, _)| *weight > 0.0) {
        for (&progress, chance) in chances {
            *mixed.entry(progress).or_default() += weight * chance;
        }
    }
    mixed
}

/// Applies `step` a random number of times.
fn repeat(times: &Distribution, start: Chances, step: impl Fn(&Chances) -> Chances) -> Chances {
    let mut stages = vec![start];
    while stages.len() < times.chances().len() {
        stages.push(step(&stages[stages.len() - 1]));
    }
    mix(times.chances().iter().copied().zip(&stages))
}

fn damage_through(chances: &Chances) -> Distribution {
    let outcomes = chances.iter();
    Distribution::mix(
        outcomes.map(|(it, &chance)| (chance, Distribution::certain(it.through as usize))),
    )
}

fn untouched() -> Chances {
    Chances::from([(Progress::default(), 1.0)])
}

impl Blow {
    /// The damage that gets through from so many hits whose locations are not shifted.
    pub fn wounds(&self, hits: Amount, defense: &Defense) -> Distribution {
        let spread = PerPart::from_fn(|part| part.faces().count() as f64 / f64::from(D12.sides()));
        let hit = Hit::new(self, defense, spread);
        damage_through(&repeat(&hits.distribution(), untouched(), |before| {
            hit.after(before)
        }))
    }
}

impl Volley {
    pub fn dice(&self) -> Distribution {
        let shots = self.shots.distribution().times(self.uses as usize);
        shots.and_then(|shots| Distribution::certain(self.dice_for(shots as i32) as usize))
    }

    /// Given the Shots of all its uses together.
    pub fn dice_for(&self, shots: i32) -> i32 {
        shots * self.multiple + self.extra_dice
    }
}

impl Attack {
    /// The chance of at least one hit.
    pub fn hit_chance(&self) -> f64 {
        let each_die = Distribution::either(
            self.hitting_faces().iter().map(|(chance, _)| chance).sum(),
            1,
        );
        let hits = |volley: &Volley| volley.dice().and_then(|dice| each_die.times(dice));
        let misses = self.volleys.iter().map(|volley| hits(volley).chances()[0]);
        1.0 - misses.product::<f64>()
    }

    /// The damage that gets through, summed over all parts.
    pub fn wounds(&self) -> Distribution {
        let (doubles, singles): (Vec<_>, Vec<_>) = self
            .hitting_faces()
            .into_iter()
            .partition(|&(_, face)| self.doubles_from.is_some_and(|least| face >= least));
        let hit_on = |faces: &[(f64, i32)]| Hit::new(&self.blow, &self.defense, self.spread(faces));
        let miss = 1.0
            - singles
                .iter()
                .chain(&doubles)
                .map(|(chance, _)| chance)
                .sum::<f64>();
        // Its spread is weighted by the chance of hitting at all.
        let single = hit_on(&singles);
        let doubles: Vec<_> = doubles
            .iter()
            .map(|&(chance, face)| (chance, hit_on(&[(1.0, face)])))
            .collect();
        let throw_die = |before: &Chances| {
            let twice = |(chance, hit): &(f64, Hit)| (*chance, hit.after(&hit.after(before)));
            let twice: Vec<_> = doubles.iter().map(twice).collect();
            let once = single.after(before);
            let twice = twice.iter().map(|(chance, after)| (*chance, after));
            mix([(miss, before), (1.0, &once)].into_iter().chain(twice))
        };
        let fire = |before: Chances, volley: &Volley| {
            let mut rearmed = Chances::new();
            for (progress, chance) in before {
                let deadly_left = volley.deadly;
                *rearmed
                    .entry(Progress {
                        deadly_left,
                        ..progress
                    })
                    .or_default() += chance;
            }
            repeat(&volley.dice(), rearmed, throw_die)
        };
        damage_through(&self.volleys.iter().fold(untouched(), fire))
    }

    /// The chance that a die ends on each face that hits, after any reroll.
    fn hitting_faces(&self) -> Vec<(f64, i32)> {
        let each = 1.0 / f64::from(D12.sides());
        let is_rerolled: Vec<_> = D12.faces().map(|face| self.to_hit.rerolls(face)).collect();
        let second_throw = each * is_rerolled.iter().filter(|&&again| again).count() as f64;
        let test = self.to_hit.test();
        let hits = D12
            .faces()
            .zip(is_rerolled)
            .filter(|&(face, _)| test.passes(face));
        hits.map(|(face, again)| (each * (f64::from(u8::from(!again)) + second_throw), face))
            .collect()
    }

    /// Where hits on these faces land.
    fn spread(&self, faces: &[(f64, i32)]) -> PerPart<f64> {
        let mut spread = PerPart::<f64>::default();
        for &(chance, face) in faces {
            let shift = self.shift_for(face);
            for location in D12.faces() {
                spread[self.best_part_within(shift, location)] += chance / f64::from(D12.sides());
            }
        }
        spread
    }
}
