use super::*;
use crate::force::{Bill, Force, Points};
use crate::rules::urban_war::forces::muster;

fn force(faction: &str, models: &[&str], more: &str) -> Force {
    let units = format!("units: [(models: {models:?})]");
    from_ron(&format!(
        "(rules: \"urban-war\", name: \"Trial\", faction: {faction:?}, {units}, {more})"
    ))
    .unwrap()
}

fn bill(faction: &str, models: &[&str]) -> Bill {
    rules().check_force(&force(faction, models, ""))
}

fn is_legal(faction: &str, models: &[&str]) -> bool {
    bill(faction, models).is_legal()
}

#[test]
fn cost_follows_equipment_and_calibre() {
    let mixed = bill(
        "vasa",
        &[
            "3 triad-retainer",
            NAGINATA,
            "triad-retainer +cal-1 +naginata-pole-arm",
        ],
    );
    assert_eq!(
        (mixed.points(), mixed.is_legal()),
        (Points(3 * 18 + 15 + 19), true)
    );
    assert!(!is_legal(
        "vasa",
        &["4 triad-retainer", "triad-retainer +cal-2"]
    ));
    assert!(!is_legal(
        "vasa",
        &["4 triad-retainer", "triad-retainer +cal-0 +cal-1"]
    ));
    let foreign = bill("vasa", &["4 triad-retainer", MARINE]);
    assert_eq!(
        (foreign.points(), foreign.is_legal()),
        (Points(4 * 18 + 20), false)
    );
}

#[test]
fn an_agreed_limit_binds_and_an_attacker_has_half_as_much_again() {
    let starts = |scenario, points| {
        let scene = table()
            .red(RETAINER, "B2", Snap)
            .blue(VETERAN, "B50", Snap)
            .scene;
        rules()
            .prepare(&scene.scenario(scenario).set("points", points).setup)
            .is_ok()
    };
    assert!(starts("objectives", "23") && !starts("objectives", "22"));
    assert!(starts("hold-the-pass", "18") && !starts("hold-the-pass", "17"));
}

#[test]
fn force_needs_four_core_models() {
    assert!(is_legal("junkers", &["3 secutor", "secutor +cal-1"]));
    assert!(!is_legal("junkers", &["3 secutor", "retiarius"]));
    assert!(!is_legal(
        "syntha",
        &["3 mkii-tactical-androsynth", POINTMAN]
    ));
}

#[test]
fn calibre_pyramid_limits_veterans() {
    let with = |more: &[&str]| is_legal("viridians", &[&["4 colonial-marine"], more].concat());
    assert!(with(&["4 sniper"]) && !with(&["5 sniper"]));
    assert!(with(&["2 sniper", ELITE]) && !with(&["sniper", ELITE]));
    let sergeant = "colonial-marine-sergeant +cal-3";
    assert!(with(&["4 sniper", ELITE, ELITE, sergeant]) && !with(&["4 sniper", ELITE, sergeant]));
}

#[test]
fn syntha_have_their_own_pyramid() {
    let with =
        |more: &[&str]| is_legal("syntha", &[&["4 mkii-tactical-androsynth"], more].concat());
    let (novices, veteran) = ("4 artemis-class-biomech", "artemis-class-biomech +cal-2");
    assert!(with(&[novices, novices]));
    assert!(with(&[veteran]) && !with(&[veteran, veteran]));
    assert!(with(&[novices, veteran, veteran, ALPHA]) && !with(&[novices, veteran, ALPHA]));
}

#[test]
fn leader_is_the_named_officer_or_best_cd() {
    let leader = |faction, models: &[&str], more| {
        let (models, bill) = muster(&rules().lists, &force(faction, models, more));
        models
            .iter()
            .position(|it| it.leads)
            .filter(|_| bill.is_legal())
    };
    let bosses = [
        "4 triad-retainer",
        "dragonfly",
        "triad-boss",
        "triad-boss +cal-2",
    ];
    assert_eq!(leader("vasa", &bosses, ""), Some(6));
    assert_eq!(leader("vasa", &bosses, "leader: \"triad-boss\""), None);
    assert_eq!(leader("vasa", &bosses[..2], ""), Some(4));
    let cell = ["4 mkii-tactical-androsynth", ACHILLES, ARTEMIS];
    assert_eq!(leader("syntha", &cell, ""), Some(4));
    assert_eq!(
        leader("syntha", &cell, "leader: \"artemis-class-biomech\""),
        Some(5)
    );
}

#[test]
fn faulty_lists_and_huge_forces_are_refused_with_a_reason() {
    let problem = |model| bill("made-up", &[model]).problems.join("; ");
    assert!(problem("dreamer").contains("moonbeam"));
    assert!(problem("sniper +cal-1").contains("out of range"));
    assert!(problem("comet").contains("out of range"));
    assert_eq!(
        bill("made-up", &["200 imp", "imp"]).problems,
        ["a force has at most 200 models"]
    );
}

#[test]
fn a_force_buys_from_its_own_list_where_two_share_an_id() {
    assert_eq!(bill("made-up", &["sniper"]).points(), Points(7));
    assert_eq!(bill("viridians", &["sniper"]).points(), Points(51));
}
