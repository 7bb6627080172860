//! Force organization, and the table that a force is given.

use crate::engine::{MapChoice, Ruleset};
use crate::files::{assets, from_ron};
use crate::force::{Force, ForceUnit, Points};
use crate::rules::space_fantasy::SpaceFantasy;
use crate::rules::space_fantasy::lists::Upgrade;

fn stock(id: &str) -> Force {
    assets::load(&format!("space-fantasy/forces/{id}.ron"))
}

fn adding(id: &str, entries: &[&str]) -> Force {
    let mut force = stock(id);
    force.units.extend(entries.iter().map(|entry| {
        ForceUnit {
            models: entry
                .split(", ")
                .map(|spec| spec.parse().unwrap())
                .collect(),
            ..ForceUnit::default()
        }
    }));
    force
}

fn problems(force: &Force) -> String {
    SpaceFantasy::load().check_force(force).problems.join("; ")
}

#[test]
fn the_stock_forces_have_their_prices_and_tables() {
    let rules = SpaceFantasy::load();
    for (id, points, table) in [
        ("league-platoon", 548, (72, 48)),
        ("host-platoon", 548, (72, 48)),
        ("league-company", 1799, (96, 72)),
        ("host-company", 1799, (96, 72)),
    ] {
        assert_eq!(rules.check_force(&stock(id)).points(), Points(points));
        let Some(MapChoice::Generated(landscape)) = rules.table_for(&[&stock(id)]) else {
            panic!("{id} has no table");
        };
        assert_eq!((landscape.width, landscape.depth), table);
    }
    let larger = rules.table_for(&[&stock("host-platoon"), &stock("league-battalion")]);
    assert!(matches!(larger, Some(MapChoice::Generated(it)) if it.depth == 96));
}

#[test]
fn core_and_support_limits_hold() {
    const SQUAD: &str = "sergeant, 7 fusilier";
    assert_eq!(problems(&adding("league-platoon", &[SQUAD])), "");
    assert!(problems(&adding("league-platoon", &[SQUAD, SQUAD])).contains("from 2 to 4 squad"));
    assert!(problems(&adding("league-platoon", &["scout-car"])).contains("may have 2 Support"));
    assert!(problems(&adding("league-company", &[SQUAD])).contains("only to platoons"));
}

#[test]
fn support_from_top_level_only() {
    // Three platoons bring no allowance of their own.
    assert_eq!(problems(&adding("league-company", &["scout-car"])), "");
    assert!(problems(&adding("league-company", &["scout-car"; 2])).contains("may have 6 Support"));
    assert!(problems(&adding("league-platoon", &["bulwark-tank"])).contains("may have 0 Tank"));
}

#[test]
fn a_vehicle_is_a_unit_by_itself_whatever_the_list_allows() {
    let mut rules = SpaceFantasy::load();
    let entries = rules.0.factions.iter_mut().flat_map(|it| &mut it.entries);
    entries.for_each(|entry| entry.models[0].most += 1);
    let bill = rules.check_force(&adding("league-company", &["2 scout-car"]));
    assert_eq!(
        bill.problems,
        ["Scout car: a vehicle must be a unit by itself"]
    );
}

#[test]
fn a_list_cannot_give_a_price_out_of_all_proportion() {
    let option = |points: i32| {
        let text = format!(r#"(id: "x", points: {points}, gives: Weapon("maw"), takers: [])"#);
        from_ron::<Upgrade>(&text)
    };
    assert_eq!(option(500).unwrap().points, Points(500));
    assert!(option(-1).is_err() && option(i32::MAX).is_err());
}
