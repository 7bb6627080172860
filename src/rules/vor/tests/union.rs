//! The Union's own rules.

use super::*;
use crate::engine::trial::unit;

const SCATTERED: &str = "2 standard-infantry @ K5, K15";
const SQUAD: &str = "sergeant +move-it +fire-fire-fire, 3 standard-infantry @ K5, L5, M5, N5";

#[test]
fn commanding_presence_rerolls_guts() {
    let second_roll = |scene: Scene<Vor>| scene.begin().play("end", &[9]).rolling();
    assert_eq!(
        second_roll(table(&[SCATTERED, "commander @ X5 e"], &[BYSTANDER])),
        "guts again 6-"
    );
    assert_eq!(
        second_roll(table(&[SCATTERED, "commander @ Y5"], &[BYSTANDER])),
        "panic"
    );
    let walled_off =
        table(&[SCATTERED, "commander @ X5"], &[BYSTANDER]).with(Terrain::Wall, "R1:R30");
    assert_eq!(second_roll(walled_off), "panic");
}

#[test]
fn superior_tactics_shifts_initiative() {
    let scene = || {
        table(
            &["commander +superior-tactics @ K5", "brawler @ A1"],
            &[BYSTANDER],
        )
    };
    assert_eq!(scene().start(&[5, 5]).asked(), 1);
    let mut game = scene().build();
    game.arrange(|cx| cx.remove(model("a.1"), crate::engine::Fate::Killed, None));
    assert_eq!(game.start(&[5, 5]).asked(), 2);
}

#[test]
fn sergeant_lends_guts() {
    assert_eq!(
        first_roll(
            &["sergeant, standard-infantry @ K5, K15"],
            &[BYSTANDER],
            "end"
        ),
        "guts 7-"
    );
    let mut game = acting(
        &["bull +fearsome-roar @ K5"],
        &["sergeant, standard-infantry @ K15, L15"],
    );
    assert_eq!(game.play("roar a b.2", &[]).rolling(), "guts 7-");
}

#[test]
fn union_squad_splits_and_rejoins() {
    assert!(!acting(&[SCATTERED], &[BYSTANDER]).accepts("split a"));
    let mut game = acting(&[SQUAD], &["vanguard @ K30"]);
    game.play("split a a.3 a.4", &[]);
    assert_eq!(game.squad(unit("c")), [model("a.3"), model("a.4")]);
    assert!(game.refusal("shoot a b").contains("splits") && !game.accepts("shoot c b"));
    assert_eq!(
        game.play("move c U5", &[]).play("end", &[]).rolling(),
        "nothing"
    );

    game.play("end", &[])
        .roll("initiative", 10)
        .dictate(&[1])
        .play("activate c", &[])
        .play("rejoin c", &[]);
    assert_eq!((game.squad(unit("a")).len(), game.mp("a.1")), (4, 10));
}

#[test]
fn move_it_adds_three_mp() {
    let mut game = acting(&[SQUAD], &["vanguard @ K30"]);
    assert!(!game.accepts("move a.1 K16"));
    game.play("move-it a", &[]);
    assert!(
        game.accepts("move a.1 K18") && !game.accepts("move a.1 K19") && game.accepts("split a")
    );
    assert!(!game.accepts("shoot a b") && !game.accepts("hold a"));
}

#[test]
fn fire_fire_fire_frees_targets() {
    let mut game = acting(&[SQUAD], &["vanguard @ K20", "vanguard @ R9"]);
    let shot = "fire a.2 pitbull-assault-rifle b.1";
    assert!(!game.accepts(shot));
    game.play("fire-fire-fire a", &[])
        .play(shot, &[])
        .roll("to hit 4-", 9);
    assert_eq!((game.mp("a.2"), game.accepts("move a K6")), (8, false));
}

#[test]
fn no_time_to_die_keeps_last_lifeforce() {
    let mut game = table(&[RIFLEMAN], &["sergeant +no-time-to-die @ K20"]).build();
    let mut killing = |roll| {
        game.call(&[roll], &[], |cx| {
            crate::rules::vor::damage::kill(cx, model("b.1"), Some(model("a.1")))
        });
        (game.life("b.1"), game.glory(1))
    };
    assert_eq!([5, 5, 6].map(&mut killing), [(1, 53), (1, 53), (0, 53)]);
}

#[test]
fn power_armor_boosts_unarmed() {
    for (wearer, other) in [("commander", "officer"), ("officer", "commander")] {
        let (attacker, target) = (
            format!("{wearer} +power-armor @ K5"),
            format!("{other} +power-armor @ K6"),
        );
        assert_eq!(
            acting(&[&attacker], &[&target])
                .play("strike a.1 unarmed b.1", &[2])
                .rolling(),
            "armor 4-"
        );
    }
}

#[test]
fn trench_knife_first_charge_attack() {
    let mut game = acting(&["brawler @ K5"], &["vanguard @ K7"]);
    game.play("move a K6", &[]);
    game.play("strike a.1 trench-knife b.1", &[2])
        .roll("armor 1-", 9)
        .roll("damage 7-", 9);
    game.play("strike a.1 trench-knife b.1", &[2])
        .roll("armor 2-", 9)
        .roll("damage 6-", 9);
}

#[test]
fn vibro_knife_is_unwieldy() {
    assert_eq!(
        first_roll(
            &["brawler +vibro-knife @ K5"],
            &["cyclops @ K6"],
            "strike a.1 vibro-knife b.1"
        ),
        "to hit 4-"
    );
}

#[test]
fn punisher_knocks_down() {
    for (target, roll) in [("vanguard @ K6", "footing 6+"), ("onehorn @ K6", "nothing")] {
        let mut game = acting(&["brawler +punisher @ K5"], &[target]);
        assert_eq!(
            game.play("strike a.1 punisher b.1", &[2, 1]).rolling(),
            roll
        );
    }
}

#[test]
fn bulldog_has_two_modes() {
    let bulldog = || {
        acting(
            &["standard-infantry +bulldog-support-rifle @ K5"],
            &["vanguard @ K20"],
        )
    };
    assert!(!bulldog().accepts(RIFLE_SHOT));
    bulldog()
        .play("fire a.1 bulldog-support-rifle b.1", &[])
        .roll("to hit 5-", 1)
        .roll("damage 5-", 9);
    bulldog()
        .play("fire a.1 bulldog-grenade-launcher b.1", &[])
        .roll("to hit 6-", 1)
        .roll("damage 8-", 9)
        .roll("footing 6+", 9);
}
