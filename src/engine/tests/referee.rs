use super::{game, run};
use crate::engine::trial::{cell, model};
use crate::engine::{Game, Log, Viewer};

fn is_in_log(game: &Game, text: &str) -> bool {
    let log = Log::of(game.setup(), Viewer::Public, game.journal());
    log.entries().iter().any(|entry| entry.text == text)
}

#[test]
fn a_change_is_made_when_the_step_is_over_and_is_logged() {
    let mut game = game();
    run(&mut game, &["referee move b.1 F6", "2: agree"]).unwrap();
    assert_eq!(game.view(Viewer::Public)[model("b.1")].base.at, cell("B8"));
    run(&mut game, &["1: pass"]).unwrap();
    assert_eq!(game.view(Viewer::Public)[model("b.1")].base.at, cell("F6"));
    assert!(is_in_log(&game, "Referee, by agreement: move b.1 to F6"));
    assert_eq!(game.verify(), Ok(()));
}

#[test]
fn one_objection_stops_a_change() {
    let mut game = game();
    run(&mut game, &["referee remove b.1", "2: object", "1: pass"]).unwrap();
    assert!(game.view(Viewer::Public)[model("b.1")].is_on_table());
}

#[test]
fn a_removed_model_can_be_restored() {
    let mut game = game();
    run(
        &mut game,
        &[
            "shoot a.1 b.1",
            "roll 6",
            "referee restore b.1 C9",
            "agree",
            "pass",
        ],
    )
    .unwrap();
    assert_eq!(
        game.view(Viewer::Public)[model("b.1")].at(),
        Some(cell("C9"))
    );
}

#[test]
fn a_marker_takes_effect_in_the_rules() {
    let mut game = game();
    run(
        &mut game,
        &[
            "referee mark b.1 watching",
            "agree",
            "pass",
            "pass",
            "move a.1 B4",
        ],
    )
    .unwrap();
    assert_eq!(game.question().unwrap().prompt(), "shoot at the mover?");
}

#[test]
fn an_impossible_change_is_refused_with_the_reason() {
    let refusals = [
        ("referee move a.1 D2", "there is no room for a.1 at D2"),
        ("referee restore a.1 F6", "a.1 has not been removed"),
        ("referee remove z.1", "`z.1` is not in this game"),
        (
            "referee mark a.1 watchin",
            "there is no marker `watchin`; did you mean `watching`?",
        ),
    ];
    for (line, refusal) in refusals {
        assert_eq!(run(&mut game(), &[line]).unwrap_err().to_string(), refusal);
    }
}
