//! `new`, `show`, `run` and `verify`.

use serde_json::{Value, json};

use crate::sandbox::{NEW_GAME, Sandbox, assert_holds, items, text};

fn asked(sandbox: &Sandbox) -> u64 {
    sandbox.position()["question"]["seat"].as_u64().unwrap()
}

#[test]
fn every_ruleset_plays_to_its_end_and_verifies() {
    for rules in Sandbox::new().ids("rules") {
        let sandbox = Sandbox::new();
        let bots = "--bot 1:random --bot 2:random";
        sandbox.ok(&format!(
            "new --rules {rules} --seed 1 --turns 1 {bots} --save game.ron --no-tui"
        ));
        let position = sandbox.position();
        assert_eq!(position["rules"], rules);
        assert_eq!(
            (&position["over"], &position["question"]),
            (&json!(true), &Value::Null)
        );
        assert_holds(&sandbox.ok("verify game.ron"), &["verified"]);
        assert_holds(&sandbox.ok("show game.ron"), &["The game is over"]);
    }
}

#[test]
fn the_same_flags_and_seed_give_the_same_game() {
    let [one, other] = [Sandbox::with_game(), Sandbox::with_game()];
    one.run("auto\nauto\nauto").ok();
    (0..3).for_each(|_| drop(other.run("auto").ok()));
    assert_eq!(one.read("game.ron"), other.read("game.ron"));
    assert!(one.read("game.ron").starts_with("(\nformat: 1,"));
}

#[test]
fn a_game_with_no_path_lives_at_home_under_a_name() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("home").join("saves").join("vor-1.ron");
    assert_eq!(
        sandbox.ok(NEW_GAME),
        format!("{}\nseed 1\n", path.display())
    );
    assert_eq!(sandbox.ids("games"), ["vor-1"]);
    assert_eq!(sandbox.json("show vor-1")["turn"], 1);
}

#[test]
fn a_file_is_overwritten_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write("game.ron", "notes");
    let new = format!("{NEW_GAME} --save game.ron");
    sandbox.call(&new).refused(&["game.ron", "--overwrite"]);
    assert_eq!(sandbox.read("game.ron"), "notes");
    sandbox.ok(&format!("{new} --overwrite"));
    assert_eq!(sandbox.position()["over"], false);
}

#[test]
fn the_set_up_flags_reach_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("places.txt", "# the commander\na.1 B2 se\n");
    sandbox.ok(
        "new --rules vor --scenario Take~and~Hold --map crossroads --deploy places.txt \
         --force union-patrol --force union-patrol --force growler-hunting-pack \
         --player Ochre --player Teal --set squads=group --save game.ron --no-tui",
    );
    let position = sandbox.position();
    assert_eq!(position["scenario"], "take-and-hold");
    assert_eq!(position["players"], json!(["Ochre", "Teal", "Green"]));
    let keys = ["id", "seat", "model", "at", "alive"].map(|key| &position["models"][0][key]);
    assert_eq!(json!(keys), json!(["a.1", 1, "commander", "B2", true]));
    assert_eq!(position["models"][1]["at"], Value::Null);
    assert_holds(&sandbox.read("game.ron"), &[r#""squads": "group""#]);
}

#[test]
fn listed_answers_are_lines_that_run_accepts() {
    let sandbox = Sandbox::with_game();
    for step in 0..8 {
        let position = sandbox.position();
        let answers = items(&position["question"]["answers"]);
        sandbox.run(&text(&answers[step * 37 % answers.len()])).ok();
        assert_ne!(sandbox.position()["commands"], position["commands"]);
    }
}

#[test]
fn a_script_is_all_or_nothing() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.read("game.ron");
    let script = "auto\n\n# so far, so good\nauto\ndance a.1\nauto";
    sandbox.run(script).refused(&["line 5", "dance"]);
    assert_eq!(sandbox.read("game.ron"), before);
}

#[test]
fn a_line_for_a_seat_is_refused_unless_that_seat_is_asked() {
    let sandbox = Sandbox::with_game();
    let seat = asked(&sandbox);
    let reason = format!("seat {seat} is being asked");
    sandbox
        .run(&format!("{}: auto", 3 - seat))
        .refused(&[&reason]);
    sandbox.run(&format!("{seat}: auto")).ok();
}

#[test]
fn another_seats_question_shows_only_its_seat() {
    let sandbox = Sandbox::with_game();
    let seat = asked(&sandbox);
    let question =
        |viewer| sandbox.json(&format!("show game.ron --as {viewer}"))["question"].take();
    assert_eq!(question(3 - seat), json!({"seat": seat}));
    assert!(question(seat)["prompt"].is_string());
    sandbox.call("show game.ron --as 3").refused(&["no seat 3"]);
}

#[test]
fn undo_reaches_back_across_runs() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.position();
    sandbox.run("undo").refused(&["nothing to undo"]);
    sandbox.run("concede").ok();
    sandbox.run("undo").ok();
    assert_eq!(sandbox.position(), before);
}

#[test]
fn conceding_loses_and_auto_then_does_nothing() {
    let sandbox = Sandbox::with_game();
    let seat = asked(&sandbox);
    assert_holds(
        &sandbox.run("concede").ok(),
        &["concedes", "The game is over"],
    );
    assert_eq!(sandbox.position()["winner"], 3 - seat);
    let finished = sandbox.read("game.ron");
    sandbox.run("auto\nauto all").ok();
    assert_eq!(sandbox.read("game.ron"), finished);
    sandbox.run("concede").refused(&["the game is over"]);
}

#[test]
fn a_computers_seat_is_never_left_waiting() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{NEW_GAME} --bot 1:random --save game.ron"));
    for _ in 0..5 {
        assert_eq!(asked(&sandbox), 2);
        sandbox.run("auto").ok();
    }
}

#[test]
fn manual_dice_are_questions() {
    let sandbox = Sandbox::new();
    sandbox.ok("new --rules vor --dice manual --save game.ron --no-tui");
    assert_holds(
        &text(&sandbox.position()["question"]["prompt"]),
        &["roll a d"],
    );
    sandbox.run("roll 0").refused(&["line 1"]);
    assert_holds(&sandbox.run("roll 7").ok(), &["7"]);
}

#[test]
fn the_referee_needs_the_other_seats_consent() {
    let sandbox = Sandbox::with_game();
    let is_alive = || sandbox.position()["models"][1]["alive"].take();
    sandbox.run("referee remove b.1\nobject").ok();
    assert_eq!(is_alive(), true);
    sandbox.run("referee remove b.1\nagree").ok();
    assert_eq!(is_alive(), false);
    sandbox.ok("verify game.ron");
}
