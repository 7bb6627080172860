//! A person's own files in the data folder. The manual's examples of each format are run too.

use std::fs;

use serde_json::json;

use crate::sandbox::{PATROL, Sandbox, assert_holds};

const PICKET: &str = r#"(
    name: "Picket", goal: "Hold the road.", mission: Confrontation, most_seats: 2,
    map: Named("my-field"), forces: ["my-patrol"],
    starts: [(subject: "a.1", at: "C2")],
)"#;

#[test]
fn own_files_join_the_lists_and_a_save_made_with_them_stands_alone() {
    let sandbox = Sandbox::new();
    let stock_scenarios = sandbox.ids("scenarios --rules vor");
    sandbox.write(
        "home/maps/My Field.ron",
        sandbox.ok("map generate --size 50x44 --seed 1"),
    );
    sandbox.write("home/vor/forces/my-patrol.ron", PATROL);
    sandbox.write("home/vor/scenarios/a-picket.ron", PICKET);
    let scenarios = sandbox.ids("scenarios --rules vor");
    assert_eq!(
        (scenarios.len(), &scenarios[0]),
        (stock_scenarios.len() + 1, &stock_scenarios[0])
    );
    assert!(sandbox.ids("forces").contains(&"my-patrol".into()));

    sandbox.ok("new --rules vor --scenario a-picket --seed 1 --turns 1 --save game.ron --no-tui");
    fs::remove_dir_all(sandbox.path("home")).unwrap();
    let position = sandbox.position();
    assert_eq!(
        json!([position["table"]["width"], position["models"][0]["at"]]),
        json!([50, "C2"])
    );
    sandbox.run("auto all").ok();
    sandbox.ok("verify game.ron");
}

#[test]
fn an_own_file_takes_the_place_of_a_built_in_one_of_its_name() {
    let sandbox = Sandbox::new();
    let stock = sandbox.ids("forces");
    sandbox.write("home/vor/forces/union-patrol.ron", PATROL);
    assert_eq!(sandbox.ids("forces"), stock);
    assert_holds(
        &sandbox.ok("force check union-patrol"),
        &["Équipe: 248 points"],
    );
}

#[test]
fn a_faulty_own_file_is_named_and_hides_nothing_else() {
    let sandbox = Sandbox::new();
    let stock = sandbox.ok("list scenarios");
    sandbox.write(
        "home/vor/scenarios/picket.ron",
        PICKET.replace("goal", "gaol"),
    );
    let outcome = sandbox.call("list scenarios");
    assert_eq!((outcome.status, outcome.out), (Some(0), stock));
    assert_holds(
        &outcome.err,
        &["picket.ron: line 2, column 21", "did you mean `goal`"],
    );
}

#[test]
fn an_id_that_leads_nowhere_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("home/vor/scenarios/picket.ron", PICKET);
    sandbox
        .call("new --rules vor --scenario picket --no-tui")
        .refused(&["`my-patrol`"]);
}

/// Each kind of file of each ruleset is copied to the home, and changed there.
#[test]
fn every_ruleset_reads_own_factions_and_scenarios() {
    let sandbox = Sandbox::new();
    for rules in sandbox.ids("rules") {
        for kind in ["factions", "scenarios"] {
            let first = &sandbox.ids(&format!("{kind} --rules {rules}"))[0];
            let asset = format!(
                "{}/assets/{rules}/{kind}/{first}.ron",
                env!("CARGO_MANIFEST_DIR")
            );
            let renamed =
                fs::read_to_string(asset)
                    .unwrap()
                    .replacen("name: \"", "name: \"House ", 1);
            sandbox.write(&format!("home/{rules}/{kind}/{first}.ron"), renamed);
            assert_holds(
                &sandbox.ok(&format!("list {kind} --rules {rules}")),
                &["House "],
            );
        }
    }
}

fn asset(path: &str) -> String {
    fs::read_to_string(format!("{}/assets/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_copy_of_a_faction_can_be_fielded() {
    let sandbox = Sandbox::new();
    let rename = |path| asset(path).replace("tessarine-league", "rebels");
    let faction = rename("space-fantasy/factions/tessarine-league.ron");
    sandbox.write("home/space-fantasy/factions/rebels.ron", faction);
    sandbox.write(
        "rebels.ron",
        rename("space-fantasy/forces/league-platoon.ron"),
    );
    assert_holds(&sandbox.ok("force check rebels.ron"), &["548 points"]);
}

#[test]
fn an_own_weapon_takes_the_place_of_a_built_in_one_with_its_id() {
    let sandbox = Sandbox::new();
    let shot = "odds --rules space-fantasy --attacker fusilier --target thrall --range 20";
    sandbox.ok(shot);
    let rifle = r#"[(id: "coil-rifle", name: "Short rifle", range: 15)]"#;
    sandbox.write("home/space-fantasy/weapons/a.ron", rifle);
    sandbox.call(shot).refused(&["15"]);
}

#[test]
fn a_campaign_force_too_dear_for_an_ambush_recruits_a_smaller_one() {
    let sandbox = Sandbox::new();
    let units = r#"[(models: ["sergeant", "8 standard-infantry"])]"#;
    let squad = format!(r#"(rules: "vor", name: "Squad", faction: "union", units: {units})"#);
    sandbox.write("squad.ron", squad);
    let forces = "--force squad.ron --force squad.ron --scenario ambush";
    sandbox.ok(&format!(
        "campaign new --rules vor {forces} --seed 1 --save game.ron --no-tui"
    ));
    assert_holds(&sandbox.ok("show game.ron"), &["muster a force"]);
}
