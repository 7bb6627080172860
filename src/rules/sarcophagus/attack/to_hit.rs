//! The roll to hit, and its named modifiers.

use super::{D12, Exchange, Manner, Tier, has_got_down};
use crate::dice::{Tally, Test};
use crate::rules::sarcophagus::fighter::{Effect, Fighter, Pace};
use crate::rules::sarcophagus::lists::{Ability, Mode, Part, Tag};

/// Where a modifier comes from. Rules waive penalties by their cause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Pace,
    Injury,
    Pair,
    Weapon,
    /// Acting on a prep token.
    Haste,
    /// Anything else about the attacker.
    Attacker,
    Target,
}

impl Cause {
    const OWN: [Self; 6] = [
        Self::Haste,
        Self::Pace,
        Self::Injury,
        Self::Pair,
        Self::Weapon,
        Self::Attacker,
    ];
}

#[derive(Debug, Clone, Copy)]
struct Modifier {
    amount: i32,
    reason: &'static str,
    cause: Cause,
}

/// Modifiers are added to the die, so plus always helps.
#[derive(Debug, Clone)]
pub struct ToHit {
    stat_name: &'static str,
    stat: i32,
    modifiers: Vec<Modifier>,
    waived: Vec<Cause>,
    pub drops_worst_penalty: bool,
    /// A miss that shows this face or less is rerolled.
    pub rerolls_misses_up_to: i32,
    pub rerolls_hits: bool,
}

impl ToHit {
    pub fn bare(stat_name: &'static str, stat: i32) -> Self {
        Self {
            stat_name,
            stat,
            modifiers: Vec::new(),
            waived: Vec::new(),
            drops_worst_penalty: false,
            rerolls_misses_up_to: 0,
            rerolls_hits: false,
        }
    }

    pub(super) fn new(exchange: Exchange, mode: &Mode, cover: Tier) -> Self {
        let Exchange {
            attacker,
            target,
            situation,
            ..
        } = exchange;
        let mut to_hit = if exchange.is_shot() {
            Self::shooting(exchange, mode, cover)
        } else {
            Self::close_combat(exchange, cover)
        };
        to_hit.add_if(
            attacker.is_hampered_in(Part::Arms),
            -2,
            "injured arms",
            Cause::Injury,
        );
        to_hit.add_if(situation.uses_pair, -2, "twinned", Cause::Pair);
        to_hit.add_if(
            attacker.is_straining(exchange.slot),
            -1,
            "one-handed",
            Cause::Attacker,
        );
        to_hit.add_if(!target.is_upright(), 2, "downed", Cause::Target);
        match situation.manner {
            Manner::Overwatch => to_hit.add(-2, "overwatch", Cause::Haste),
            Manner::Suppress => to_hit.add(-2, "suppress", Cause::Haste),
            Manner::Countermeasure => to_hit.add(-1, "countermeasures", Cause::Haste),
            Manner::Ability(Ability::FlushThemOut) => to_hit.add(-1, "flushing", Cause::Attacker),
            Manner::Ability(Ability::Confound) => to_hit.waive_all(),
            Manner::Action | Manner::Free | Manner::Ability(_) => {}
        }
        to_hit
    }

    fn shooting(exchange: Exchange, mode: &Mode, cover: Tier) -> Self {
        let Exchange {
            attacker,
            target,
            situation,
            ..
        } = exchange;
        let mut to_hit = Self::accuracy(attacker);
        let pace = if attacker.pace == Pace::Moved || situation.is_parting_shot {
            "moved"
        } else {
            "ran"
        };
        let is_ordered = target.is_under(Effect::KillCommand(attacker.side));
        to_hit.add(-exchange.pace_penalty(mode), pace, Cause::Pace);
        to_hit.add_if(
            mode.has(Tag::Rifle) && exchange.is_stationary(),
            1,
            "rifle",
            Cause::Weapon,
        );
        to_hit.add(attacker.sight_bonus(exchange.slot), "sights", Cause::Weapon);
        to_hit.add_if(
            situation.is_unseen && mode.has(Tag::Launcher),
            -3,
            "unseen",
            Cause::Weapon,
        );
        to_hit.add(-cover.steps(), cover.name(), Cause::Target);
        to_hit.add_if(has_got_down(target), -2, "got down", Cause::Target);
        to_hit.add(-situation.storm, "storm", Cause::Target);
        to_hit.add_if(situation.is_marked, 2, "marked", Cause::Target);
        to_hit.add_if(is_ordered, 2, "Kill Command", Cause::Target);
        if mode.has(Tag::Pistol) {
            to_hit.waived.extend(Cause::OWN);
        }
        to_hit
    }

    fn close_combat(exchange: Exchange, cover: Tier) -> Self {
        let Exchange {
            attacker,
            target,
            situation,
            ..
        } = exchange;
        let mut to_hit = Self::bare("CQC", attacker.profile.stats.cqc);
        for shift in attacker.shifts() {
            to_hit.add(shift.cqc, shift.name, Cause::Attacker);
        }
        if !exchange.is_melee() {
            let by_aim = Self::accuracy(attacker);
            to_hit = std::cmp::min_by_key(to_hit, by_aim, Self::need);
        }
        let has_run = attacker.pace.is_running() && !attacker.is_under(Effect::Floundered);
        to_hit.add_if(has_run, 2, "ran", Cause::Pace);
        to_hit.add_if(
            !has_run && !exchange.is_stationary(),
            1,
            "moved",
            Cause::Pace,
        );
        to_hit.add_if(situation.is_flanking, 2, "flanking", Cause::Attacker);
        to_hit.add_if(situation.is_flanked, -2, "flanked", Cause::Attacker);
        to_hit.add_if(
            attacker.is_hampered_in(Part::Head),
            -1,
            "injured head",
            Cause::Injury,
        );
        to_hit.add_if(cover > Tier::None, -1, "cover", Cause::Target);
        let has_dashed = target.pace.is_running() && !target.is_under(Effect::Floundered);
        to_hit.add_if(has_dashed, -2, "target ran", Cause::Target);
        to_hit.add_if(target.is_under(Effect::Braced), -2, "braced", Cause::Target);
        to_hit
    }

    fn accuracy(attacker: &Fighter) -> Self {
        let mut to_hit = Self::bare("ACC", attacker.profile.stats.acc);
        for shift in attacker.shifts() {
            to_hit.add(shift.acc, shift.name, Cause::Attacker);
        }
        to_hit
    }

    pub fn add(&mut self, amount: i32, reason: &'static str, cause: Cause) {
        if amount != 0 {
            self.modifiers.push(Modifier {
                amount,
                reason,
                cause,
            });
        }
    }

    pub fn add_if(&mut self, applies: bool, amount: i32, reason: &'static str, cause: Cause) {
        if applies {
            self.add(amount, reason, cause);
        }
    }

    /// The penalties of this cause no longer count.
    pub fn waive(&mut self, cause: Cause) {
        self.waived.push(cause);
    }

    pub fn waive_all(&mut self) {
        self.waived.extend(Cause::OWN);
        self.waive(Cause::Target);
    }

    pub fn reroll_misses(&mut self) {
        self.rerolls_misses_up_to = D12.sides();
    }

    fn counted(&self) -> impl Iterator<Item = &Modifier> {
        let stands = |it: &&Modifier| it.amount > 0 || !self.waived.contains(&it.cause);
        let standing = self.modifiers.iter().filter(stands).enumerate();
        let penalties = standing
            .clone()
            .filter(|(_, it)| it.amount < 0 && self.drops_worst_penalty);
        let worst = penalties
            .min_by_key(|(_, it)| it.amount)
            .map(|(place, _)| place);
        standing
            .filter(move |(place, _)| Some(*place) != worst)
            .map(|(_, it)| it)
    }

    /// The face that would just hit, were it not for natural 1s and 12s.
    fn need(&self) -> i32 {
        self.stat - self.counted().map(|modifier| modifier.amount).sum::<i32>()
    }

    pub fn test(&self) -> Test {
        Test::at_least(D12, self.need()).with_naturals()
    }

    pub fn margin(&self, face: i32) -> i32 {
        (face - self.need()).max(0)
    }

    /// By how much a miss failed: 1 at least.
    pub fn shortfall(&self, face: i32) -> i32 {
        (self.need() - face).max(1)
    }

    /// Whether a die that first shows this face is thrown again, whoever wants it so.
    pub fn rerolls(&self, face: i32) -> bool {
        if self.test().passes(face) {
            self.rerolls_hits
        } else {
            face <= self.rerolls_misses_up_to
        }
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::new(self.stat_name, self.stat);
        for modifier in self.counted() {
            tally.add(modifier.amount, modifier.reason);
        }
        tally
    }
}
