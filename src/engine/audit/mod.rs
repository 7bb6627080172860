//! Checking a ruleset's profiles and state, which may come from a stranger's file, before any
//! rule trusts them.
//!
//! What holds for every ruleset is checked here, by type: each seat, unit and model exists, and
//! no figure is absurd. A ruleset checks its own lists in [`Ruleset::is_sound`].

mod leaves;

use serde::Serialize;

use super::{Board, ModelId, Ruleset, Seat, Subject, UnitId, World};
use crate::force::Points;
use crate::table::Length;
use leaves::{Leaf, Value, for_each_leaf};

/// Far above any in a rulebook or a long campaign, and low enough for no product to overflow.
const GREATEST_FIGURE: f64 = 10_000.0;
const GREATEST_PRICE: f64 = 1_000_000.0;
const GREATEST_LENGTH: f64 = 1_000.0;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Implausible {
    #[error("`{field}` names `{name}`, which is not in the game")]
    Nobody { field: &'static str, name: String },
    #[error("`{field}` is out of all proportion")]
    Monstrous { field: &'static str },
    #[error("its profiles, its state and its models do not fit together")]
    Misfit,
}

pub(super) fn audit<R: Ruleset>(world: &World<R>) -> Result<(), Implausible> {
    audit_leaves(&*world.profiles, &world.board)?;
    audit_leaves(&world.state, &world.board)?;
    R::is_sound(world).then_some(()).ok_or(Implausible::Misfit)
}

fn audit_leaves(value: &impl Serialize, board: &Board) -> Result<(), Implausible> {
    let mut first = None;
    for_each_leaf(value, &mut |leaf| {
        first = first.take().or_else(|| fault_in(&leaf, board));
    });
    first.map_or(Ok(()), Err)
}

fn fault_in(leaf: &Leaf, board: &Board) -> Option<Implausible> {
    let field = leaf.field;
    let unless_known = |name: &str| {
        let is_known = name.parse().is_ok_and(|it: Subject| board.knows(it));
        (!is_known).then(|| Implausible::Nobody {
            field,
            name: name.to_owned(),
        })
    };
    match leaf.value {
        Value::Text(name) if leaf.is::<ModelId>() || leaf.is::<UnitId>() => unless_known(name),
        Value::Text(_) => None,
        Value::Number(number) if leaf.is::<Seat>() => unless_known(&number.to_string()),
        Value::Number(number) => {
            (number.abs() > greatest(leaf)).then_some(Implausible::Monstrous { field })
        }
    }
}

fn greatest(leaf: &Leaf) -> f64 {
    if leaf.is::<Points>() {
        GREATEST_PRICE
    } else if leaf.is::<Length>() {
        GREATEST_LENGTH
    } else if leaf.is::<u16>() {
        // A turn's number, which a scenario may make as high as it likes.
        u16::MAX.into()
    } else {
        GREATEST_FIGURE
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::Arc;

    use super::*;
    use crate::table::Map;

    #[derive(Serialize)]
    struct Holder<T> {
        held: T,
    }

    fn fault(held: impl Serialize) -> String {
        let board = Board::bare(Arc::new(Map::open(12, 12)), ["Red", "Blue"]);
        let fault = audit_leaves(&Holder { held }, &board).err();
        fault.map(|it| it.to_string()).unwrap_or_default()
    }

    #[test]
    fn an_id_is_found_however_it_is_held() {
        let (unit, third) = (UnitId::from_index(0), Seat::from_index(2));
        let nobody = |name| format!("`held` names `{name}`, which is not in the game");
        assert_eq!(fault(unit), nobody("a"));
        assert_eq!(fault(vec![Some((1, unit.model(1)))]), nobody("a.2"));
        assert_eq!(fault(BTreeMap::from([(third, 1)])), nobody("3"));
        assert_eq!(fault(vec![Seat::FIRST, Seat::SECOND]), "");
        assert_eq!(fault(("a.2", 3)), "");
    }

    #[test]
    fn each_kind_of_figure_has_its_own_limit() {
        let monstrous = "`held` is out of all proportion";
        assert_eq!(fault(vec![-10_001]), monstrous);
        assert_eq!(fault(vec![Points(10_001)]), "");
        assert_eq!(fault(Points(1_000_001)), monstrous);
        assert_eq!(fault(Length::inches(1_001)), monstrous);
        assert_eq!(fault(u16::MAX), "");
    }
}
