use super::*;
use crate::engine::Ruleset;
use crate::force::{Bill, Force, ForceUnit};
use crate::rules::sarcophagus::traits;

fn bill(faction: &str, models: &[&str]) -> Bill {
    let models = models.iter().map(|spec| spec.parse().unwrap()).collect();
    let units = vec![ForceUnit {
        models,
        ..ForceUnit::default()
    }];
    let force = Force {
        rules: Id::new("sarcophagus"),
        name: "Test".into(),
        faction: Id::new(faction),
        units,
        extras: Default::default(),
    };
    Sarcophagus::load().check_force(&force)
}

fn pillar(models: &[&str]) -> bool {
    bill("pillar-task-force", models).is_legal()
}

fn swine(models: &[&str]) -> bool {
    bill("swinehorde", models).is_legal()
}

#[test]
fn warband_size_nine_to_sixteen() {
    let legal = ["7 brood", "8 brood", "15 brood", "16 brood"].map(|core| swine(&["alpha", core]));
    assert_eq!(legal, [false, true, true, false]);
    assert!(!swine(&["alpha", "8 watch-vigilant"]) && !swine(&["alpha", "abductor", "6 brood"]));
}

#[test]
fn exactly_one_leader_at_creation() {
    assert!(!swine(&["9 brood"]) && !swine(&["alpha", "greyhide", "8 brood"]));
    let mut game = firefight("watch-captain", "");
    game.run(
        &[2, 5, 1, 7, 7],
        &["choose savage-blows", "choose gogogo"],
        |cx| traits::before_deployment(cx, model("a.1")),
    );
    assert!(
        game.of("a.1").has(Trait::SavageBlows) && game.of("a.1").abilities == [Ability::Gogogo]
    );
}

#[test]
fn four_core_with_chaff_as_halves() {
    assert!(swine(&["alpha", "8 runt"]) && !swine(&["alpha", "7 runt", "razorback"]));
}

#[test]
fn three_of_each_specialist() {
    assert!(
        swine(&["alpha", "5 brood", "3 longtusk"]) && !swine(&["alpha", "5 brood", "4 longtusk"])
    );
}

#[test]
fn one_elite_or_two_for_alpha() {
    assert!(swine(&["alpha", "8 brood", "feral", "pit-boss"]));
    assert!(
        !swine(&["alpha", "8 brood", "2 feral"])
            && !swine(&["greyhide", "8 brood", "feral", "pit-boss"])
    );
}

#[test]
fn pillar_elites_need_their_leader() {
    let led_by = |leader| {
        ["rampart-sentinel", "cambion-drone", "sort-hellion"]
            .map(|elite| pillar(&[leader, "8 watch-vigilant", elite]))
    };
    assert_eq!(
        ["pillar-chief", "watch-captain", "sort-commander"].map(led_by),
        [
            [true, false, false],
            [false, true, false],
            [false, false, true]
        ]
    );
}

#[test]
fn aberrant_counts_two_as_core() {
    let led_by = |leader| swine(&[leader, "2 brood", "5 longtusk", "razorback"]);
    assert!(led_by("aberrant") && !led_by("alpha"));
}

#[test]
fn cost_is_model_plus_bought_items() {
    assert_eq!(
        bill(
            "pillar-task-force",
            &["watch-captain", "2 watch-vigilant +guardian-br +medkit"]
        )
        .points()
        .0,
        50 + 2 * (20 + 25 + 10)
    );
}

#[test]
fn load_within_eqp() {
    let with = |spec| pillar(&["watch-captain", "7 watch-vigilant", spec]);
    assert!(
        with("watch-vigilant +medkit")
            && !with("watch-vigilant +medkit +medkit")
            && !with("watch-vigilant +sowblood")
    );
}

#[test]
fn item_restrictions() {
    let with = |spec| swine(&["alpha", "8 brood", spec]);
    assert!(
        !with("runt +frag-cannon +no-sodden-edge")
            && !with("feral +revolting-serum")
            && !with("pighound +barbaric-mail")
    );
    assert!(with("pighound +medkit"));
}

#[test]
fn abductor_items() {
    assert!(swine(&[
        "alpha",
        "8 brood +man-traps",
        "abductor +snagchain"
    ]));
    assert!(
        !swine(&["alpha", "8 brood +man-traps"])
            && !swine(&["alpha", "8 brood +mancatcher", "abductor"])
    );
}

#[test]
fn a_veteran_has_no_more_than_its_level_allows() {
    let with = |spec| swine(&["alpha", "8 brood", spec]);
    assert!(
        with("brood +level-3 +parkour +shifty +haymaker")
            && !with("brood +parkour")
            && !with("brood +level-2 +haymaker")
    );
}
