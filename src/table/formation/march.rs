//! Moving a unit after its leader.

use super::cut_off_from_leader;
use crate::table::{Base, Cell, Length, Reach};

/// Where each member goes when the leader heads for `destination`.
///
/// The others keep their places round the leader as far as their paths allow, and close up to
/// stay in one chain; the leader stops short if that is what it takes. If no chain can be formed,
/// stragglers come as near as they can. One member may take the place that another leaves, so
/// move them all at once.
pub fn plan_march(members: &[Reach], destination: Cell, link: Length) -> Vec<Base> {
    let Some(leader) = members.first() else {
        return Vec::new();
    };
    let march = March {
        members,
        order: chain_order(members),
        link,
    };
    let end = leader.nearest_to(destination);
    let path = leader.path(end).expect("the nearest cell is in reach");
    let stops = path.steps().iter().rev().filter(|step| step.may_stop);
    stops
        .map(|stop| march.plan(stop.cell))
        .find(|plan| cut_off_from_leader(plan, link).is_empty())
        .unwrap_or_else(|| march.plan(end))
}

struct March<'a> {
    members: &'a [Reach],
    order: Vec<usize>,
    link: Length,
}

/// Whether a member may take the place of one that has yet to move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Places {
    Shared,
    Reserved,
}

impl March<'_> {
    fn plan(&self, leader_goal: Cell) -> Vec<Base> {
        self.attempt(leader_goal, Places::Shared)
            .or_else(|| self.attempt(leader_goal, Places::Reserved))
            .unwrap_or_else(|| self.members.iter().map(Reach::mover).collect())
    }

    /// None if some member is left with nowhere to stand.
    fn attempt(&self, leader_goal: Cell, places: Places) -> Option<Vec<Base>> {
        let mut plan: Vec<Base> = self.members.iter().map(Reach::mover).collect();
        let (columns, rows) = plan[0].at.vector_to(leader_goal);
        let mut moved = Vec::with_capacity(plan.len());
        for (turn, &member) in self.order.iter().enumerate() {
            let waiting = match places {
                Places::Shared => &[],
                Places::Reserved => &self.order[turn + 1..],
            };
            let is_free = |base: &Base| {
                let mut others = moved.iter().chain(waiting.iter().map(|&mate| &plan[mate]));
                others.all(|other| !other.overlaps(*base))
            };
            let ideal = plan[member].at.offset(columns as i16, rows as i16);
            plan[member] = self.best_place(&self.members[member], ideal, &moved, is_free)?;
            moved.push(plan[member]);
        }
        Some(plan)
    }

    fn best_place(
        &self,
        reach: &Reach,
        ideal: Cell,
        moved: &[Base],
        is_free: impl Fn(&Base) -> bool,
    ) -> Option<Base> {
        let beyond_link = |base: Base| {
            let nearest = moved.iter().map(|&mate| base.gap(mate)).min();
            nearest.map_or(Length::ZERO, |gap| (gap - self.link).max(Length::ZERO))
        };
        let base_at = |cell| reach.mover().moved_to(cell);
        let suits = |base: &Base| is_free(base) && beyond_link(*base) == Length::ZERO;
        if reach.contains(ideal) && suits(&base_at(ideal)) {
            return Some(base_at(ideal));
        }
        let mut nearest_first: Vec<_> = reach
            .destinations()
            .map(|(cell, cost)| (cell.distance_squared(ideal), cost, cell))
            .collect();
        nearest_first.sort_unstable();
        let places = || nearest_first.iter().map(|&(.., cell)| base_at(cell));
        places().find(suits).or_else(|| {
            let free = places().filter(&is_free);
            free.min_by_key(|&base| beyond_link(base))
        })
    }
}

/// The leader, and then always whoever stands nearest to one already listed, so that each member
/// is placed after the mate that it is linked by.
fn chain_order(members: &[Reach]) -> Vec<usize> {
    let gap = |one: usize, other: usize| members[one].mover().gap(members[other].mover());
    let mut order = vec![0];
    let mut rest: Vec<_> = (1..members.len()).map(|it| (gap(0, it), it)).collect();
    while let Some(nearest) = (0..rest.len()).min_by_key(|&index| rest[index]) {
        let (_, next) = rest.swap_remove(nearest);
        order.push(next);
        for (least_gap, member) in &mut rest {
            *least_gap = gap(next, *member).min(*least_gap);
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::testing::{cell, map, places, spot};
    use crate::table::{Map, OnFoot};

    fn march(map: &Map, members: &[(&str, i32)], to: &str) -> Vec<String> {
        let reach = |&(at, inches)| Reach::new(map, spot(at), Length::inches(inches), &OnFoot);
        let members: Vec<_> = members.iter().map(reach).collect();
        places(&plan_march(&members, cell(to), Length::INCH))
    }

    #[test]
    fn on_open_ground_the_formation_is_kept() {
        let members = [("B1", 6), ("A1", 6), ("C1", 6), ("C3", 6)];
        let plan = march(&Map::open(9, 9), &members, "C1");
        assert_eq!(plan, ["C1", "B1", "D1", "D3"]);
    }

    #[test]
    fn a_line_files_into_an_alley() {
        let alley = map(&["...", "#.#", "#.#", "#.#", "#.#"]);
        let plan = march(&alley, &[("B1", 6), ("A1", 6), ("C1", 6)], "B5");
        assert_eq!(plan, ["B5", "B4", "B3"]);
    }

    #[test]
    fn the_leader_waits_for_the_slowest() {
        let plan = march(&Map::open(12, 1), &[("B1", 8), ("A1", 2)], "L1");
        assert_eq!(plan, ["E1", "C1"]);
    }

    #[test]
    fn nobody_takes_the_place_of_a_mate_who_cannot_move() {
        let plan = march(&Map::open(4, 1), &[("A1", 6), ("C1", 0)], "C1");
        assert_eq!(plan, ["B1", "C1"]);
    }
}
