//! `force check`, `force show` and `force random`.

use serde_json::{Value, json};

use crate::sandbox::{PATROL, PATROL_POINTS, Sandbox, assert_holds, items, text};

#[test]
fn a_legal_force_gets_its_price() {
    let sandbox = Sandbox::new();
    sandbox.write("patrol.ron", PATROL);
    let bill = sandbox.json("force check patrol.ron --points 248");
    let keys = ["legal", "points", "problems"].map(|key| &bill[key]);
    assert_eq!(json!(keys), json!([true, PATROL_POINTS, []]));
}

#[test]
fn an_illegal_force_gets_its_price_and_every_problem_and_cannot_play() {
    let sandbox = Sandbox::new();
    sandbox.write("patrol.ron", PATROL.replace("8 standard", "7 standard"));
    let outcome = sandbox.call("force check patrol.ron --points 200 --json");
    let bill: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!((outcome.status, &bill["legal"]), (Some(1), &json!(false)));
    assert_eq!(bill["points"], PATROL_POINTS - 20);
    assert_eq!(items(&bill["problems"]).len(), 2);
    let first = text(&bill["problems"][0]);
    sandbox
        .call("new --rules vor --force patrol.ron --no-tui")
        .refused(&["patrol.ron", &first]);
}

#[test]
fn a_roster_sheet_has_figures_weapons_and_rules() {
    let sheet = Sandbox::new().pipe("force show -", PATROL).ok();
    let phrases = [
        "248 points, 10 models",
        "8 x Infantry",
        "Pitbull",
        "Special rules",
    ];
    assert_holds(&sheet, &phrases);
}

#[test]
fn a_random_force_follows_from_its_seed_and_is_legal_within_its_points() {
    let sandbox = Sandbox::new();
    let random = |seed| {
        sandbox.ok(&format!(
            "force random --rules vor --points 600 --seed {seed}"
        ))
    };
    assert_eq!(random(1), random(1));
    assert_ne!(random(1), random(2));
    sandbox.pipe("force check - --points 600", random(1)).ok();
    let too_few = "force random --rules vor --faction union --points 5";
    sandbox.call(too_few).refused(&["5 points"]);
}
