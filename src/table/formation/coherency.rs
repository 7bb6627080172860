//! Whether a unit is holding together.

use crate::table::{Base, Length};

/// The members with no mate within `link`. A unit of one has none.
pub fn without_a_mate(members: &[Base], link: Length) -> Vec<usize> {
    let is_alone = |&member: &usize| {
        let mut mates = (0..members.len()).filter(|&mate| mate != member);
        members.len() > 1 && mates.all(|mate| members[member].gap(members[mate]) > link)
    };
    (0..members.len()).filter(is_alone).collect()
}

/// The members that no chain of links joins to the first; none if the unit is one chain.
pub fn cut_off_from_leader(members: &[Base], link: Length) -> Vec<usize> {
    let mut cut_off: Vec<usize> = (1..members.len()).collect();
    let mut joined = vec![0];
    while let Some(member) = joined.pop() {
        let is_linked = |mate: &mut usize| members[member].gap(members[*mate]) <= link;
        joined.extend(cut_off.extract_if(.., is_linked));
    }
    cut_off
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::testing::spot;

    const LINK: Length = Length::inches(2);

    #[test]
    fn separate_pairs_have_mates_but_are_not_one_chain() {
        let members = ["A1", "D1", "K1", "L1", "T1"].map(spot);
        assert_eq!(without_a_mate(&members, LINK), [4]);
        assert_eq!(cut_off_from_leader(&members, LINK), [2, 3, 4]);
    }

    #[test]
    fn a_last_survivor_is_coherent() {
        assert!(without_a_mate(&[spot("A1")], LINK).is_empty());
        assert!(cut_off_from_leader(&[spot("A1")], LINK).is_empty());
        assert!(cut_off_from_leader(&[], LINK).is_empty());
    }
}
