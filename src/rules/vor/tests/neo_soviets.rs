//! The Neo-Soviets' own rules.

use super::*;

const SQUAD: &str = "4 rad-trooper @ K10, L10, M10, N10";

#[test]
fn kommander_rerolls_guts() {
    let mut game = acting(&["2 vanguard @ K5, K15", "kommander @ P5"], &[BYSTANDER]);
    assert_eq!(
        game.play("end", &[9]).roll("guts again 5-", 9).rolling(),
        "panic"
    );
}

#[test]
fn killer_reputation_minus_one() {
    assert_eq!(
        first_roll(
            &[RIFLEMAN],
            &["kommander +killer-reputation @ K20"],
            RIFLE_SHOT
        ),
        "to hit 4-"
    );
    let in_melee = first_roll(
        &["commander @ K5"],
        &["kommander +killer-reputation @ K6"],
        "strike a.1 unarmed b.1",
    );
    assert_eq!(in_melee, "to hit 5-");
}

/// The officer has shot `b.4`, and the squad is now acting.
fn spurred(bonus: &str, enemy: &str) -> Game {
    let mut game = acting(&["officer @ K5", SQUAD], &[enemy]);
    game.play(&format!("execute a b.4 {bonus}"), &[]);
    assert_eq!(
        (game.glory(2), game.accepts("execute a b.3 aim")),
        (10, false)
    );
    game.end_turn();
    game
}

#[test]
fn execution_buys_a_squad_bonus() {
    assert!(!acting(&["officer @ K2", SQUAD], &[BYSTANDER]).accepts("execute a b.1 aim"));
    let (punch, foe) = ("strike b.1 unarmed c.1", "chemgrunt @ J11");
    assert_eq!(
        spurred("aim", "vanguard @ K20")
            .play("fire b.1 smg c.1", &[])
            .roll("to hit 5-", 9)
            .mp("b.1"),
        8
    );
    assert_eq!(spurred("cc", foe).play(punch, &[]).rolling(), "to hit 4-");
    assert_eq!(
        spurred("power", foe).play(punch, &[1, 5]).rolling(),
        "damage 5-"
    );
    assert_eq!(
        spurred("march", BYSTANDER)
            .play("move b.1 K13", &[])
            .mp("b.1"),
        10
    );
    assert_eq!(
        spurred("guts", BYSTANDER)
            .play("move b.1 K19", &[])
            .play("end", &[])
            .rolling(),
        "initiative"
    );
}

#[test]
fn bayonet_first_charge_attack() {
    let mut game = acting(&["vanguard +bayonet @ K5"], &["standard-infantry @ K7"]);
    game.play("move a K6", &[]);
    game.play("strike a.1 bayonet b.1", &[2])
        .roll("armor 1-", 9)
        .roll("damage 6-", 9);
    game.play("strike a.1 bayonet b.1", &[2])
        .roll("armor 2-", 9)
        .roll("damage 5-", 9);
}

#[test]
fn rad_baton_ignores_armor() {
    let mut game = acting(
        &["officer +rad-baton @ K5"],
        &["commander +power-armor @ K6"],
    );
    game.play("strike a.1 rad-baton b.1", &[])
        .roll("to hit 5-", 2)
        .roll("damage 4-", 9);
}

#[test]
fn hammer_and_sickle_exclude_other_weapons() {
    let (hammer, pistol) = (
        "strike a.1 hammer-and-sickle b.1",
        "fire a.1 viper-pistol b.1",
    );
    let officer = || acting(&["officer +hammer-and-sickle @ K5"], &["commander @ K6"]);
    assert!(officer().play(hammer, &[9]).accepts(hammer));
    assert!(!officer().play(hammer, &[9]).accepts(pistol));
    assert!(!officer().play(pistol, &[9]).accepts(hammer));
}

#[test]
fn rad_cloud_lingers_for_the_turn() {
    let mut game = acting(
        &["vanguard +rad-grenades @ K5"],
        &["2 standard-infantry @ K14, K18"],
    );
    game.play("fire a.1 rad-grenade b.1", &[2])
        .roll("damage 4-", 9)
        .dictate(&[9])
        .play("end", &[]);
    game.play("move b.2 K15", &[]).roll("damage 4-", 9);
    assert_eq!(
        (game.place("b.2").as_str(), game.board.tokens().len()),
        ("K15", 1)
    );
    assert!(game.play("end", &[]).board.tokens().is_empty());
}

#[test]
fn kalashnikov_and_pod_have_two_modes() {
    for (model, weapon, damage) in [
        ("vanguard", "kalashnikov-assault-rifle", "damage 6-"),
        ("vanguard", "kalashnikov-grenade-launcher", "damage 7-"),
        ("divakk-warrior +pod-tip", "scatter-pod", "damage 5-"),
        ("divakk-warrior +pod-tip", "explosive-pod", "damage 7-"),
    ] {
        let mut game = acting(&[&format!("{model} @ K5")], &["standard-infantry @ K20"]);
        assert_eq!(
            game.play(&format!("fire a.1 {weapon} b.1"), &[1]).rolling(),
            damage
        );
    }
}

#[test]
fn chem_sprayer_mutates() {
    let spray = "fire a.1 chem-sprayer b.1";
    assert_eq!(
        first_roll(&["chemgrunt @ K5"], &["vanguard @ K8"], spray),
        "to hit 5+"
    );
    for (roll, life) in [(4, 0), (5, 2), (6, 2), (7, 3)] {
        let mut game = acting(&["chemgrunt @ K5"], &["momma @ K8", BYSTANDER]);
        game.play(spray, &[])
            .roll("armor 2-", 9)
            .roll("mutation", roll);
        assert_eq!(game.life("b.1"), life);
    }
}

#[test]
fn chem_tank_may_rupture() {
    let hit = |roll| {
        let mut game = acting(
            &[RIFLEMAN],
            &["chemgrunt @ K20", "vanguard @ K24", "vanguard @ P20"],
        );
        game.play(RIFLE_SHOT, &[2]).roll("chem tank", roll);
        game
    };
    assert_eq!(hit(5).rolling(), "damage 5-");
    for roll in [1, 10] {
        let mut game = hit(roll);
        game.roll("mutation", 5);
        assert_eq!(
            ["b.1", "c.1", "d.1"].map(|it| game.lives(it)),
            [false, false, true]
        );
    }
}
