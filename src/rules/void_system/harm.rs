//! From a damage die to a wound lost: fire, saves and marksmen.

use super::Roll;
use crate::dice::Distribution;
use crate::engine::{self, Cx, ModelId, RollKind, Ruleset, Step};

/// A fire that burns for more rolls than this is too rare to show in any odds.
const LONGEST_FIRE: usize = 256;

/// What each damage die of an attack must get through.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Harm {
    pub damage: Roll,
    /// Each wound earns another damage roll. The fire is rolled out before any save.
    pub incendiary: bool,
    /// Rolled for each wound, before heavy armour.
    pub cover: Option<Roll>,
    pub armour: Option<Roll>,
}

/// What a rulebook calls each of those rolls.
pub struct HarmLabels {
    pub damage: &'static str,
    pub burning: &'static str,
    pub cover: &'static str,
    pub armour: &'static str,
}

impl Harm {
    /// The wounds that so many damage dice leave unsaved.
    pub fn roll<R: Ruleset>(
        &self,
        cx: &mut Cx<R>,
        (by, victim): (ModelId, ModelId),
        dice: u32,
        labels: &HarmLabels,
    ) -> Step<u32> {
        let mut passes = |roll: &Roll, told: engine::Roll, dice: u32| -> Step<u32> {
            let throws = roll.throw(cx, told, dice as usize)?;
            Ok(throws.iter().filter(|throw| throw.passed).count() as u32)
        };
        let damage = |label| engine::Roll::new(RollKind::Damage, by, label);
        let mut burning = passes(&self.damage, damage(labels.damage), dice)?;
        let mut wounds = burning;
        while self.incendiary && burning > 0 {
            burning = passes(&self.damage, damage(labels.burning), burning)?;
            wounds += burning;
        }
        for (save, label) in [(&self.cover, labels.cover), (&self.armour, labels.armour)] {
            if let Some(save) = save {
                wounds -= passes(
                    save,
                    engine::Roll::new(RollKind::Save, victim, label),
                    wounds,
                )?;
            }
        }
        Ok(wounds)
    }

    /// The odds of what [`roll`](Self::roll) gives, counting no higher than `most`.
    pub fn odds(&self, dice: u32, most: usize) -> Distribution {
        let saves = self.cover.iter().chain(&self.armour);
        let unsaved = saves.map(|save| 1.0 - save.chance()).product();
        let wound = Distribution::either(unsaved, 1);
        let burns = self.damage.chance();
        let rolls = if self.incendiary { LONGEST_FIRE } else { 1 };

        let nothing = Distribution::certain(0);
        let one_die = (0..rolls).fold(nothing.clone(), |later, _| {
            let success = wound.plus(&later).capped(most);
            Distribution::mix([(burns, success), (1.0 - burns, nothing.clone())])
        });
        one_die.times(dice as usize).capped(most)
    }
}

/// The die and the armour's bonus, less the weapon's piercing, must reach ten.
pub fn heavy_armour_save(bonus: i32, piercing: i32) -> Roll {
    Roll::needing(10)
        .with(bonus, "heavy armour")
        .with(-piercing, "armour piercing")
}

/// A marksman's extra damage dice: one for every two clear points of a hit.
pub fn marksman_dice(to_hit: &Roll, face: i32) -> u32 {
    to_hit.margin(face) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn even_odds(incendiary: bool, cover: Option<Roll>) -> Harm {
        Harm {
            damage: Roll::needing(6),
            incendiary,
            cover,
            armour: None,
        }
    }

    #[test]
    fn each_die_is_saved_on_its_own() {
        let harm = even_odds(false, Some(Roll::needing(6)));
        assert_eq!(harm.odds(2, 2).chances(), [0.5625, 0.375, 0.0625]);
    }

    #[test]
    fn fire_burns_on_and_a_save_does_not_put_it_out() {
        assert_eq!(
            even_odds(true, None).odds(1, 2).chances(),
            [0.5, 0.25, 0.25]
        );
        let behind_a_wall = even_odds(true, Some(Roll::needing(6)));
        assert!((behind_a_wall.odds(1, 1).at_least(1) - 1.0 / 3.0).abs() < 1e-12);
    }

    #[test]
    fn piercing_never_beats_a_natural_ten() {
        assert_eq!(heavy_armour_save(2, 0).chance(), 0.3);
        assert_eq!(heavy_armour_save(2, 7).chance(), 0.1);
    }

    #[test]
    fn four_clear_points_are_two_extra_dice() {
        let to_hit = Roll::needing(6).with(2, "weapon");
        assert_eq!([5, 8].map(|face| marksman_dice(&to_hit, face)), [0, 2]);
    }
}
