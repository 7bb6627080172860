//! `sim`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_holds, items};

const SIM: &str = "sim --rules vor --seed 1 --turns 2 --games 4 --bot 1:easy --bot 2:random";

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let result = |threads| {
        let mut totals = Sandbox::new().json(&format!("{SIM} --threads {threads}"));
        assert!(totals["seconds"].take().is_f64());
        totals
    };
    assert_eq!(result(1), result(3));
}

#[test]
fn the_totals_are_those_of_the_games_that_are_kept() {
    let sandbox = Sandbox::new();
    let totals = sandbox.json(&format!("{SIM} --swap --keep kept"));
    let kept = |number| format!("kept/vor-1-{number}.ron");
    let winner = |number| sandbox.json(&format!("show {}", kept(number)))["winner"].take();
    let winners = [1, 2, 3, 4].map(winner);
    let count = |winner: Value| winners.iter().filter(|it| **it == winner).count();
    assert_eq!(totals["wins"], json!([count(json!(1)), count(json!(2))]));
    assert_eq!(totals["draws"], count(Value::Null));
    let easy_won = winners
        .iter()
        .zip([1, 2, 1, 2])
        .filter(|(winner, easy)| **winner == *easy);
    assert_eq!(totals["player_wins"][0], easy_won.count());
    assert_holds(&sandbox.read(&kept(2)), &["computers: [Random,Easy]"]);
    let margins = items(&totals["margins"]).iter();
    assert_eq!(margins.flat_map(|it| it["games"].as_u64()).sum::<u64>(), 4);
    sandbox.ok(&format!("verify {}", kept(4)));
}

#[test]
fn the_text_has_intervals_margins_and_units() {
    let phrases = [
        "4 games",
        "95% interval",
        "First to act",
        "lead on points",
        "Commander (a)",
    ];
    assert_holds(&Sandbox::new().ok(SIM), &phrases);
}
