//! Close combat.

use super::*;
use crate::rules::vor::weapon::Trait;

const PUNCH: &str = "strike a.1 unarmed b.1";
/// As good a fighter as a rifleman.
const EQUAL: &str = "vanguard @ K6";

#[test]
fn melee_needs_base_contact() {
    assert!(!acting(&[RIFLEMAN], &["vanguard @ K7"]).accepts(PUNCH));
    let mut game = acting(&[RIFLEMAN], &["vanguard @ L6"]);
    assert_eq!(
        game.play(PUNCH, &[]).roll("to hit 4-", 5).rolling(),
        "nothing"
    );
}

#[test]
fn unarmed_attack_costs_three_or_four() {
    let mut game = acting(&[RIFLEMAN], &[EQUAL]);
    game.play(PUNCH, &[2])
        .roll("armor 3-", 9)
        .roll("damage 4-", 9);
    assert_eq!(game.mp("a.1"), 7);
    assert_eq!(
        acting(&["bull @ K4"], &[EQUAL]).play(PUNCH, &[9]).mp("a.1"),
        6
    );
}

#[test]
fn higher_cc_shifts_to_hit() {
    assert_eq!(
        first_roll(&[RIFLEMAN], &["rad-trooper @ K6"], PUNCH),
        "to hit 5-"
    );
    assert_eq!(
        first_roll(&[RIFLEMAN], &["officer @ K6"], PUNCH),
        "to hit 3-"
    );
}

#[test]
fn charge_adds_one_that_turn() {
    let mut game = acting(&[RIFLEMAN], &["vanguard @ K7"]);
    game.play("move a K6", &[])
        .play(PUNCH, &[])
        .roll("to hit 5-", 9)
        .play(PUNCH, &[])
        .roll("to hit 5-", 9);
    game.end_turn()
        .red_again()
        .play(PUNCH, &[])
        .roll("to hit 4-", 9);
    game.play("break-away a", &[9, 1])
        .play("move a K5", &[])
        .play("move a K6", &[]);
    assert_eq!(game.play(PUNCH, &[]).rolling(), "to hit 5-");
}

#[test]
fn a_squad_charges_and_strikes_on_one_command() {
    let mut game = acting(
        &["2 standard-infantry @ K5, L5"],
        &["2 vanguard @ K12, L12"],
    );
    game.play("charge a b", &[])
        .roll("to hit 5-", 9)
        .roll("to hit 5-", 9);
    assert!(game.is_engaged(model("a.1")) && game.is_engaged(model("a.2")));
}

#[test]
fn prone_target_adds_two_in_melee() {
    assert_eq!(
        acting(&[RIFLEMAN], &[EQUAL])
            .give("b.1", Status::Prone)
            .play(PUNCH, &[])
            .rolling(),
        "to hit 6-"
    );
    let mut afar = acting(&[RIFLEMAN], &["vanguard @ K20"]);
    assert_eq!(
        afar.give("b.1", Status::Prone)
            .play(RIFLE_SHOT, &[])
            .rolling(),
        "to hit 5-"
    );
}

#[test]
fn only_point_blank_fires_in_melee() {
    let mut game = acting(&[RIFLEMAN], &[EQUAL, "vanguard @ N5"]);
    assert!(game.refusal(RIFLE_SHOT).contains("point-blank"));
    assert!(!game.accepts("fire a.1 pug-pistol c.1"));
    // RC 5, +2 at short range, -1.
    assert_eq!(
        game.play("fire a.1 pug-pistol b.1", &[])
            .roll("to hit 6-", 9)
            .rolling(),
        "nothing"
    );
}

#[test]
fn parry_beats_lower_roll() {
    let fencing = || {
        let mut game = table(&[RIFLEMAN], &[EQUAL]).build();
        game.reprofile(|terms| {
            terms.models[model("b.1")].weapons[0]
                .traits
                .push(Trait::Parries)
        });
        game.start(&[]).red_again();
        game
    };
    assert_eq!(
        fencing().play(PUNCH, &[4]).roll("parry 3-", 3).rolling(),
        "nothing"
    );
    assert_eq!(fencing().play(PUNCH, &[4, 4]).rolling(), "armor 3-");
    assert_eq!(
        fencing()
            .give("b.1", Status::Prone)
            .play(PUNCH, &[4])
            .rolling(),
        "armor 3-"
    );
}

#[test]
fn break_away_is_opposed_power_roll() {
    let mut game = acting(&[RIFLEMAN], &["2 vanguard @ K6, L6"]);
    assert!(game.refusal("move a K3").contains("break away"));
    // It beats one, ties with the other, and loses the second roll.
    game.play("break-away a", &[5, 4, 5, 3, 4])
        .roll("armor 3-", 1);
    assert!(!game.accepts("move a K3"));
    game.play("break-away a", &[5, 4, 4]);
    assert_eq!((game.mp("a.1"), game.accepts("move a K3")), (8, true));
}
