use super::*;
use crate::engine::Ruleset;
use crate::force::{Bill, Force, ForceUnit, Points};
use crate::id::Id;
use crate::rules;

/// Each unit's models are separated by commas.
fn bill(faction: &str, units: &[&str]) -> Bill {
    let unit = |models: &&str| ForceUnit {
        models: models
            .split(", ")
            .map(|spec| spec.parse().unwrap())
            .collect(),
        ..ForceUnit::default()
    };
    Void::load().check_force(&Force {
        rules: Id::literal("void"),
        name: "Trial".to_owned(),
        faction: Id::new(faction),
        units: units.iter().map(unit).collect(),
        extras: Default::default(),
    })
}

pub fn problems(faction: &str, units: &[&str]) -> String {
    bill(faction, units).problems.join("; ")
}

#[track_caller]
fn assert_legal(faction: &str, units: &[&str]) {
    assert_eq!(problems(faction, units), "");
}

#[track_caller]
fn assert_illegal(faction: &str, units: &[&str], why: &str) {
    let problems = problems(faction, units);
    assert!(problems.contains(why), "{problems}");
}

#[test]
fn the_printed_armies_cost_what_the_lists_give() {
    let rulebook = rules::find(&Id::literal("void")).unwrap();
    let cost = |name: &str| {
        let (_, force) = rulebook
            .stock_forces()
            .iter()
            .find(|(id, _)| id.as_str() == name)
            .unwrap();
        Void::load().check_force(force).points().0
    };
    let armies = [
        "junker-army",
        "viridian-army",
        "syntha-army",
        "vasa-army",
        "koralon-army",
    ];
    assert_eq!(armies.map(cost), [595, 599, 604, 604, 636]);
}

#[test]
fn force_fits_the_points_limit() {
    assert_eq!(
        bill("viridians", &["4 marine, marine-sergeant", "korvus"]).points(),
        Points(191)
    );
    let fits = |scenario, limit| {
        let scene = scene(field(&[]), &[red("marine", ""), blue("4 marine", "")]);
        Void::load()
            .prepare(&scene.scenario(scenario).set("points", limit).setup)
            .is_ok()
    };
    assert!(fits("most-damage", "68") && !fits("most-damage", "67"));
    assert!(fits("take-the-position", "46") && !fits("take-the-position", "45"));
}

#[test]
fn squad_respects_unit_size() {
    assert_legal("viridians", &["10 marine, marine-sergeant, marine-sniper"]);
    assert_illegal(
        "syntha",
        &["11 marine, marine-sergeant, pi"],
        "4 to 12 models, not 13",
    );
    assert_illegal("koralon", &["3 brood"], "4 to 10 models, not 3");
}

#[test]
fn each_troop_row_respects_its_limits() {
    assert_illegal("viridians", &["3 marine, marine-sergeant"], "at least 4");
    assert_illegal("viridians", &["8 marine, 2 marine-sniper"], "at most 1");
}

#[test]
fn support_models_need_other_models() {
    assert_illegal(
        "viridians",
        &["5 marine, 2 marine-rocket-launcher"],
        "needs 6 other",
    );
    assert_legal(
        "viridians",
        &["5 marine, marine-sergeant, 2 marine-rocket-launcher"],
    );
    assert_legal(
        "viridians",
        &["4 shock-marine, 2 shock-marine-grape-gunner"],
    );
}

#[test]
fn individuals_do_not_outnumber_squads() {
    assert_legal("junkers", &["4 legionary", "enforcer"]);
    assert_illegal(
        "junkers",
        &["4 legionary, enforcer", "aurelian"],
        "outnumber",
    );
}

#[test]
fn named_heroes_are_unique() {
    assert_legal(
        "junkers",
        &["4 legionary, enforcer", "4 legionary, enforcer"],
    );
    assert_illegal(
        "junkers",
        &["4 legionary, aurelian", "4 legionary, aurelian"],
        "only one Aurelian",
    );
}

#[test]
fn individual_joins_only_its_listed_squad() {
    assert_legal("viridians", &["4 shock-marine, major-trask"]);
    assert_illegal("viridians", &["4 marine, major-trask"], "cannot join");
}

#[test]
fn attached_individual_never_leaves() {
    let mut game = game(&[red("legionary, aurelian", "J5, K5"), BYSTANDER]);
    assert!(!game.accepts("move a J5 put a.2 N5"));
    assert_eq!(place(game.play("move a J9", &[]), "a.2"), "K9");
}

#[test]
fn human_armies_borrow_common_troops() {
    let common = [
        "4 marine",
        "marine-mortar-team",
        "marine-chain-gun-team",
        "4 legionary, enforcer",
        "4 assault-androsynth",
    ];
    for faction in ["junkers", "viridians", "vasa", "syntha"] {
        assert_legal(faction, &common);
    }
    assert_illegal("koralon", &["4 marine"], "cannot take");
    assert_illegal("junkers", &["4 assault-marine"], "cannot take");
}

#[test]
fn generic_vehicles_are_for_humans() {
    assert_legal(
        "junkers",
        &["4 legionary", "4 legionary", "korvus", "tiger-apc"],
    );
    assert_illegal("koralon", &["4 brood", "tiger-apc"], "cannot take");
}

#[test]
fn interdict_marines_buy_drop_trooper() {
    assert_eq!(
        bill("viridians", &["4 interdict-marine +drop-trooper"]).points(),
        Points(164)
    );
    let mixed = "4 interdict-marine +drop-trooper, interdict-marine-sergeant";
    assert_illegal("viridians", &[mixed], "every model or for none");
}
