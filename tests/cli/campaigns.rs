//! A campaign's file, under the commands that take a game's.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_holds};

fn campaign(rules: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let flags = "--battles 3 --turns 1 --seed 1 --save game.ron --no-tui";
    sandbox.ok(&format!("campaign new --rules {rules} {flags}"));
    sandbox
}

fn play_until_a_battle(sandbox: &Sandbox) {
    while sandbox.position()["in_battle"] == false {
        sandbox.run("auto").ok();
    }
}

#[test]
fn every_campaign_plays_to_its_end_and_each_battle_replays() {
    for rules in Sandbox::new().ids("rules --campaign") {
        let sandbox = campaign(&rules);
        let facts =
            || json!(["rules", "over", "battles"].map(|key| sandbox.position()[key].take()));
        assert_eq!(facts(), json!([rules, false, 0]));
        sandbox
            .run("computer 1 random\ncomputer 2 random\nauto all")
            .ok();
        // A finale that the leader fails to win is followed by a deciding battle.
        let fought = sandbox.position()["battles"].as_u64().unwrap();
        assert!((3..=4).contains(&fought), "{rules} fought {fought}");
        assert_eq!(facts(), json!([rules, true, fought]));
        let battles = format!("{fought} battles");
        assert_holds(&sandbox.ok("verify game.ron"), &[&battles]);
        assert_holds(
            &sandbox.ok("show game.ron"),
            &[&format!("{battles} fought")],
        );
        let report = |battle| sandbox.call(&format!("replay game.ron --text --battle {battle}"));
        assert_ne!(report(1).ok(), report(2).ok());
        report(5).refused(&["no battle 5"]);
    }
}

#[test]
fn a_battle_ends_without_ending_the_campaign_and_counts_once() {
    for rules in Sandbox::new().ids("rules --campaign") {
        let sandbox = campaign(&rules);
        play_until_a_battle(&sandbox);
        let at_war = sandbox.read("game.ron");
        sandbox.run("concede\nno such command").refused(&["line 2"]);
        assert_eq!(sandbox.read("game.ron"), at_war);
        assert_holds(&sandbox.run("concede").ok(), &["concedes"]);
        let after = sandbox.position();
        assert_eq!(json!([after["over"], after["battles"]]), json!([false, 1]));
        sandbox.run("").ok();
        assert_eq!(sandbox.position(), after);
        assert_eq!(sandbox.read("game.ron").matches("deed:Report(").count(), 1);
        sandbox.ok("verify game.ron");
    }
}

#[test]
fn a_ruleset_without_campaigns_says_so() {
    let sandbox = Sandbox::new();
    let with_campaigns = sandbox.ids("rules --campaign");
    for rules in sandbox
        .ids("rules")
        .iter()
        .filter(|it| !with_campaigns.contains(it))
    {
        let outcome = sandbox.call(&format!("campaign new --rules {rules} --no-tui"));
        outcome.refused(&["has no campaigns"]);
    }
}
