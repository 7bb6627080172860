//! Help, exit statuses, lists and odds.

use std::process::Stdio;

use crate::sandbox::{Outcome, Sandbox, assert_holds, items, text};

#[test]
fn wrong_usage_exits_with_2() {
    for words in [
        "dance",
        "new",
        "new --rules vor --bot 1:genius",
        "new --rules vor --turns 0",
        "new --rules vor --set squads",
        "list everything",
        "sim --rules vor --games 0",
        "odds --rules vor --attacker pup --target pup --range 3 --melee",
    ] {
        let outcome = Sandbox::new().call(words);
        assert_eq!((outcome.status, &*outcome.out), (Some(2), ""), "{words}");
    }
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    for (words, meant) in [
        ("list models --rules vorr", "`vor`"),
        ("new --rules vor --scenario ambsh --no-tui", "`ambush`"),
        ("new --rules vor --map citty --no-tui", "`city`"),
        (
            "new --rules vor --force union-patorl --no-tui",
            "`union-patrol`",
        ),
        ("new --rules vor --set squds=group --no-tui", "`squads`"),
        (
            "odds --rules vor --attacker onehron --target pup --melee",
            "`onehorn`",
        ),
    ] {
        Sandbox::new().call(words).refused(&["did you mean", meant]);
    }
}

#[test]
fn the_screen_is_refused_without_a_terminal_and_leaves_no_save() {
    let sandbox = Sandbox::new();
    for words in ["", "new --rules vor --save game.ron"] {
        sandbox.call(words).refused(&["needs a terminal"]);
    }
    assert!(!sandbox.path("game.ron").exists());
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let sandbox = Sandbox::with_game();
    for words in ["show game.ron", "list models", "completions bash", "man"] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command(words);
        let output = command.stdout(writer).stderr(Stdio::piped()).output();
        Outcome::of(words, output.unwrap()).ok();
    }
}

#[test]
fn every_list_has_ids_and_names() {
    let sandbox = Sandbox::new();
    for rules in sandbox.ids("rules") {
        for kind in [
            "factions",
            "models",
            "forces",
            "scenarios",
            "maps",
            "settings",
        ] {
            let listed = sandbox.json(&format!("list {kind} --rules {rules}"));
            let listed = items(&listed);
            assert!(kind == "settings" || !listed.is_empty(), "{rules} {kind}");
            assert!(
                listed
                    .iter()
                    .all(|it| it["id"].is_string() && it["name"].is_string())
            );
        }
    }
}

#[test]
fn the_help_of_run_gives_every_verb() {
    let sandbox = Sandbox::with_game();
    let help = sandbox.ok("run --help");
    assert_holds(
        &help,
        &["auto all", "undo", "take-back", "concede", "referee"],
    );
    let position = sandbox.position();
    for answer in items(&position["question"]["answers"]) {
        assert_holds(&help, &[text(answer).split(' ').next().unwrap()]);
    }
}

#[test]
fn completions_and_the_manual_page_know_the_commands() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish"] {
        assert_holds(
            &sandbox.ok(&format!("completions {shell}")),
            &["auto-deploy"],
        );
    }
    let page = sandbox.ok("man");
    assert_holds(
        &page,
        &[
            ".TH sandtable 1",
            ".SS sandtable force check",
            r"\-\-branch",
        ],
    );
}

/// RC 5 at medium range hits on 5 or less of a d10.
#[test]
fn odds_are_exact_and_a_forbidden_attack_is_refused() {
    let sandbox = Sandbox::new();
    let shot = "odds --rules VOR --attacker Infantry --target pup --weapon pitbull_assault_rifle";
    let odds = sandbox.json(&format!("{shot} --range 15"));
    let total: f64 = items(&odds["wounds"])
        .iter()
        .flat_map(|it| it.as_f64())
        .sum();
    assert_eq!(odds["hit"], 0.5);
    assert!((total - 1.0).abs() < 1e-9);
    assert_holds(&sandbox.ok(&format!("{shot} --range 15")), &["50.00%"]);
    sandbox.call(&format!("{shot} --range 31")).refused(&["30"]);
}

#[test]
fn a_generated_map_follows_from_its_seed_and_can_be_played_on() {
    let sandbox = Sandbox::new();
    let generate = |seed| {
        sandbox.ok(&format!(
            "map generate --size 40x36 --theme City --seed {seed}"
        ))
    };
    assert_eq!(generate(3), generate(3));
    assert_ne!(generate(3), generate(4));
    sandbox.write("town.ron", generate(3));
    assert_holds(&sandbox.ok("map check town.ron"), &["40 x 36, playable"]);
    sandbox.ok("new --rules vor --map town.ron --save game.ron --no-tui");
    assert_eq!(sandbox.position()["table"]["depth"], 36);
}

#[test]
fn a_map_with_no_way_across_says_so() {
    let sandbox = Sandbox::new();
    let mut rows = vec![".".repeat(24); 24];
    rows[12] = "#".repeat(24);
    sandbox.write("wall.ron", format!("(name: \"Wall\", terrain: {rows:?})"));
    for words in [
        "map check wall.ron",
        "new --rules vor --map wall.ron --no-tui",
    ] {
        sandbox
            .call(words)
            .refused(&["cannot get from the north edge"]);
    }
}
