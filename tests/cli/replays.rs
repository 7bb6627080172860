//! `replay` without the screen.

use serde_json::Value;

use crate::sandbox::{NEW_GAME, Sandbox, assert_holds, text};

#[test]
fn the_report_draws_each_turn_and_keeps_names_plain() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "{NEW_GAME} --player *Red* --bot 1:easy --bot 2:easy --save game.ron"
    ));
    let report = sandbox.ok("replay game.ron --text");
    let headings = ["## Turn 2", "## Score by turn", "## Units", "## Luck"];
    assert_holds(&report, &headings);
    assert!(report.starts_with(r"# \*Red\* against Blue") && !report.contains("*Red*"));
    assert_eq!(report.matches("```text").count(), 3);
    let opening = sandbox.ok("replay game.ron --text --at 1");
    assert!(opening.contains("not over") && !opening.contains("## Turn 1"));
    sandbox
        .call("replay game.ron --text --at 99999")
        .refused(&["no command 99999"]);
}

#[test]
fn a_branch_is_the_game_as_it_was_and_leaves_the_original_alone() {
    let sandbox = Sandbox::with_game();
    sandbox.run("auto\nauto").ok();
    let then = sandbox.position();
    sandbox.run("auto all").ok();
    let original = sandbox.read("game.ron");
    let branch = |to: &str| {
        sandbox.call(&format!(
            "replay game.ron --at {} --branch {to}",
            then["commands"]
        ))
    };

    branch("same.ron").ok();
    assert_eq!(sandbox.json("show same.ron"), then);
    sandbox.pipe("run same.ron", "auto all").ok();
    assert_eq!(sandbox.read("same.ron"), original);

    branch("fresh.ron --fresh-dice").ok();
    sandbox.pipe("run fresh.ron", "auto all").ok();
    assert_holds(&sandbox.read("fresh.ron"), &["FreshDice"]);
    sandbox.ok("verify fresh.ron");

    branch("same.ron").refused(&["--overwrite"]);
    branch("game.ron --overwrite").refused(&["the game itself"]);
    assert_eq!(sandbox.read("game.ron"), original);
}

#[test]
fn a_recording_plays_in_a_terminal_through_to_the_result() {
    let sandbox = Sandbox::with_game();
    sandbox.run("auto\nauto\nauto\nconcede").ok();
    sandbox.ok("replay game.ron --cast game.cast");
    let cast = sandbox.read("game.cast");
    let lines = cast.lines().map(|line| serde_json::from_str(line).unwrap());
    let lines: Vec<Value> = lines.collect();
    let (header, events) = lines.split_first().unwrap();
    assert_eq!(header["version"], 2);
    assert!(events.is_sorted_by_key(|event| event[0].as_f64()));
    let side = |key: &str| header[key].to_string().parse().unwrap();
    let mut terminal = vt100::Parser::new(side("height"), side("width"), 0);
    let mut frames = Vec::new();
    for event in events {
        terminal.process(text(&event[2]).as_bytes());
        frames.push(terminal.screen().contents());
    }
    assert!(frames[1].contains("Commander") && !frames[1].contains("wins"));
    assert_holds(frames.last().unwrap(), &["wins"]);
    sandbox
        .call("replay game.ron --cast game.cast")
        .refused(&["--overwrite"]);
}
