//! The arithmetic of one model's blows in a round of close combat.

use super::{Prospect, bite, explain, explain_to_hit, faces};
use crate::dice::{Distribution, Tally};
use crate::rules::urban_war::armoury::{Trait, Weapon};
use crate::rules::urban_war::profile::{Profile, Special};
use crate::rules::void_system::{Harm, Line, Roll, heavy_armour_save};

/// What a model has going for it in the round that follows a charge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Footing {
    #[default]
    Level,
    Charging,
    DefendingCover,
}

/// One side of a fight.
#[derive(Debug, Clone, Copy)]
pub struct Stance<'a> {
    pub profile: &'a Profile,
    pub footing: Footing,
    pub panicked: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Blows<'a> {
    pub striker: Stance<'a>,
    /// One with a close combat line.
    pub weapon: &'a Weapon,
    pub target: Stance<'a>,
    pub from_the_front: bool,
}

impl Blows<'_> {
    pub fn line(&self) -> Line {
        self.weapon.lines.cc.expect("the weapon fights")
    }

    /// What is added to the d10 for first strike.
    pub fn first_strike(&self) -> Tally {
        let Stance {
            profile, footing, ..
        } = self.striker;
        let mut in_hand = std::iter::once(self.weapon).chain(profile.off_hand(self.weapon));
        let mut tally = Tally::new("CAL", profile.calibre.bonus());
        tally.add_if(footing == Footing::Charging, 3, "charge");
        tally.add_if(footing == Footing::DefendingCover, 3, "cover");
        tally.add_if(in_hand.any(|it| it.is(Trait::Melee)), 2, "melee");
        tally.add(self.weapon.first_strike(), "weapon");
        tally.add_if(profile.has(Special::StrikeFirst), 3, "strike first");
        tally.add_if(self.is_netted(), -2, "net");
        tally
    }

    pub fn hit_roll(&self) -> Roll {
        let (striker, target) = (self.striker, self.target);
        Roll::opposed(striker.profile.stats.assault, target.profile.stats.assault)
            .with(self.line().hit, "weapon")
            .with_if(self.has_two_weapons(), 1, "two weapons")
            .with_if(striker.footing == Footing::Charging, 1, "charge")
            .with_if(striker.footing == Footing::DefendingCover, 1, "cover")
            .with_if(striker.panicked, -2, "panic")
            .with_if(target.panicked, 2, "panicked target")
            .with_if(self.is_netted(), -1, "net")
    }

    pub fn harm(&self) -> Harm {
        let target = self.target.profile;
        let toughness = target.toughness(self.from_the_front);
        let damage = self.line().dam;
        let armour = target.heavy_armour();
        Harm {
            damage: damage
                .roll(self.striker.profile.stats.strength, toughness)
                .with_if(self.has_two_weapons(), 1, "two weapons")
                .with_if(self.striker.footing == Footing::Charging, 1, "charge"),
            incendiary: self.weapon.is(Trait::Incendiary),
            cover: None,
            armour: armour.map(|bonus| heavy_armour_save(bonus, self.weapon.piercing())),
        }
    }

    /// Against a target with this many wounds left.
    pub fn prospect(&self, wounds: usize) -> Prospect {
        let hit = self.hit_roll().chance();
        let from_a_hit = self.harm().odds(self.line().dam_dice, wounds);
        let one_die = Distribution::mix([(hit, from_a_hit), (1.0 - hit, Distribution::certain(0))]);
        let dice = self.line().hit_dice * self.striker.profile.attacks();
        Prospect::of_dice(dice, hit, &one_die, wounds)
    }

    /// Greater is better: the harm to be expected, and then the chance to strike first.
    pub fn rating(&self) -> (u64, i32) {
        let dice = u64::from(self.line().hit_dice) * u64::from(self.line().dam_dice);
        let harm = dice * faces(&self.hit_roll()) * bite(&self.harm());
        (harm, self.first_strike().total())
    }

    pub fn explanation(&self) -> Vec<String> {
        let mut lines = vec![explain_to_hit(&self.hit_roll(), self.line().hit_dice)];
        lines.extend(explain(&self.harm()));
        lines
    }

    fn has_two_weapons(&self) -> bool {
        self.striker.profile.off_hand(self.weapon).is_some()
    }

    fn is_netted(&self) -> bool {
        self.target.profile.carries(Trait::Net)
    }
}
