//! Bringing a unit to blows: charges and piling in.

use crate::table::{Base, Length, Reach};

/// An enemy model that a unit may go for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Foe {
    pub base: Base,
    /// Whether a model of some other unit is fighting it already.
    pub engaged: bool,
}

/// Where each member goes, and which way it faces, to engage as many foes as can be.
///
/// Members in contact stay put. The others go nearest first: to free foes, then to double up, and
/// whoever is left closes in as far as it can. One member may take the place that another leaves,
/// so move them all at once.
pub fn plan_contact(members: &[Reach], foes: &[Foe]) -> Vec<Base> {
    let mut charge = Charge {
        members,
        foes,
        plan: members.iter().map(Reach::mover).collect(),
    };
    if foes.is_empty() {
        return charge.plan;
    }
    let mut waiting: Vec<usize> = (0..members.len()).collect();
    waiting.retain(|&member| charge.gap_to_foes(charge.plan[member]) > Length::ZERO);
    waiting.sort_by_key(|&member| charge.gap_to_foes(charge.plan[member]));

    waiting.retain(|&member| !charge.engage(member, &charge.free_foes()));
    let all_foes: Vec<Base> = foes.iter().map(|foe| foe.base).collect();
    waiting.retain(|&member| !charge.engage(member, &all_foes));
    for member in waiting {
        charge.close_in(member);
    }
    charge.plan
}

struct Charge<'a> {
    members: &'a [Reach],
    foes: &'a [Foe],
    plan: Vec<Base>,
}

impl Charge<'_> {
    fn free_foes(&self) -> Vec<Base> {
        let is_free =
            |foe: &&Foe| !foe.engaged && !self.plan.iter().any(|member| member.touches(foe.base));
        self.foes
            .iter()
            .filter(is_free)
            .map(|foe| foe.base)
            .collect()
    }

    /// Moves the member to the cheapest place that touches one of these, if it has one.
    fn engage(&mut self, member: usize, foes: &[Base]) -> bool {
        let contacts = self.places(member).filter_map(|(base, cost)| {
            let foe = foes.iter().find(|foe| foe.touches(base))?;
            self.is_free(member, base)
                .then(|| (facing(base, *foe), cost))
        });
        let Some((base, _)) = contacts.min_by_key(|&(_, cost)| cost) else {
            return false;
        };
        self.plan[member] = base;
        true
    }

    fn close_in(&mut self, member: usize) {
        let nearest = self
            .places(member)
            .filter(|&(base, _)| self.is_free(member, base))
            .min_by_key(|&(base, cost)| (self.gap_to_foes(base), cost));
        if let Some((base, _)) = nearest {
            self.plan[member] = base;
        }
    }

    /// Where the member can go, and at what cost.
    fn places(&self, member: usize) -> impl Iterator<Item = (Base, Length)> {
        let reach = &self.members[member];
        let destinations = reach.destinations();
        destinations.map(|(cell, cost)| (reach.mover().moved_to(cell), cost))
    }

    fn is_free(&self, member: usize, base: Base) -> bool {
        let mut mates = self.plan.iter().enumerate();
        mates.all(|(mate, other)| mate == member || !other.overlaps(base))
            && self.foes.iter().all(|foe| !foe.base.overlaps(base))
    }

    fn gap_to_foes(&self, base: Base) -> Length {
        let gaps = self.foes.iter().map(|foe| base.gap(foe.base));
        gaps.min().unwrap_or_default()
    }
}

/// Turned to the foe, unless that would change the cells that it covers.
fn facing(base: Base, foe: Base) -> Base {
    if base.footprint.width != base.footprint.length {
        return base;
    }
    Base {
        facing: base.facing_toward(foe),
        ..base
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::testing::{places, spot};
    use crate::table::{Map, OnFoot};

    fn charge(members: &[&str], foes: &[(&str, bool)]) -> Vec<String> {
        let map = Map::open(12, 12);
        let reach = |at: &&str| Reach::new(&map, spot(at), Length::inches(5), &OnFoot);
        let foe = |&(at, engaged)| Foe {
            base: spot(at),
            engaged,
        };
        let members: Vec<_> = members.iter().map(reach).collect();
        let foes: Vec<_> = foes.iter().map(foe).collect();
        places(&plan_contact(&members, &foes))
    }

    #[test]
    fn free_foes_come_before_doubling_up_and_the_rest_close_in() {
        let plan = charge(&["B5", "B4", "A5", "B12"], &[("B1", false), ("F1", false)]);
        assert_eq!(plan, ["E2", "B2", "A2", "B7"]);
    }

    #[test]
    fn a_foe_that_others_are_fighting_is_not_free() {
        assert_eq!(charge(&["B4"], &[("B1", true), ("F1", false)]), ["E2"]);
    }

    #[test]
    fn a_member_in_contact_stays_put() {
        assert_eq!(charge(&["C2"], &[("B1", true), ("F1", false)]), ["C2"]);
    }
}
