//! The growlers' own rules.

use super::*;

const PUNCH: &str = "strike a.1 unarmed b.1";
const GORE: &str = "strike a.1 gore-attack b.1";

fn onehorn_charging(onehorn: &str, target: &str) -> Game {
    let mut game = acting(&[onehorn], &[target]);
    game.play("move a K8", &[]);
    game
}

#[test]
fn growler_charge_adds_two() {
    let mut game = acting(&["pup @ K5"], &["rad-trooper @ K8"]);
    assert_eq!(
        game.play("move a K7", &[]).play(PUNCH, &[]).rolling(),
        "to hit 5-"
    );
}

#[test]
fn brute_force_worsens_melee_am() {
    assert_eq!(
        acting(&["pup @ K5"], &["vanguard @ K6"])
            .play(PUNCH, &[2])
            .rolling(),
        "armor 2-"
    );
    let mut game = acting(
        &["momma +vicious-claws @ K4"],
        &["commander +power-armor @ K6"],
    );
    assert_eq!(
        game.play("strike a.1 vicious-claws b.1", &[2]).rolling(),
        "armor 1-"
    );
}

#[test]
fn pups_keep_two_inch_coherency() {
    assert_eq!(
        first_roll(&["2 pup @ K5, K8"], &[BYSTANDER], "end"),
        "nothing"
    );
    assert_eq!(
        first_roll(&["2 pup @ K5, K9"], &[BYSTANDER], "end"),
        "guts 4-"
    );
}

#[test]
fn gore_attack_after_three_inches() {
    assert!(!onehorn_charging("onehorn @ K6", "vanguard @ K10").accepts(GORE));
    let mut game = onehorn_charging("onehorn @ K5", "vanguard @ K10");
    game.play(GORE, &[])
        .roll("to hit 7-", 2)
        .roll("armor 2-", 1)
        .roll("footing 8+", 7);
    assert!(game.is_prone("b.1"));
    let mut game = onehorn_charging("onehorn @ K5", "onehorn @ K10");
    assert_eq!(game.play(GORE, &[2, 1]).rolling(), "footing 6+");
}

#[test]
fn steel_horn_strengthens_gore() {
    for (blow, roll) in [(GORE, "damage 7-"), (PUNCH, "damage 6-")] {
        let mut game = onehorn_charging("onehorn +steel-horn @ K5", "vanguard @ K10");
        assert_eq!(game.play(blow, &[1]).rolling(), roll);
    }
}

#[test]
fn maternal_rage_marks_pup_killer() {
    let scene = || {
        table(
            &["2 standard-infantry @ K5, M5"],
            &["pup @ K9", "momma @ N6"],
        )
    };
    let mut game = scene().begin();
    game.play("break-away a.2", &[10, 1])
        .play("move a.2 M3", &[]);
    game.call(&[], &[], |cx| {
        crate::rules::vor::damage::kill(cx, model("b.1"), Some(model("a.1")))
    });
    game.start(&[]).play("end", &[]).play("move c N4", &[]);
    // CC 5, +1 for the higher CC, +2 for charging, +2 for her rage; a 10 still misses.
    game.play("strike c.1 unarmed a.2", &[])
        .roll("to hit 9-", 2)
        .dictate(&[1]);
    assert_eq!(game.mp("c.1"), 7);

    let mut unseen = table(&[RIFLEMAN], &["pup @ K9", "momma @ K20"])
        .with(Terrain::Wall, "A15:Z15")
        .begin();
    assert!(unseen.play(RIFLE_SHOT, &[2, 1]).marks("c.1").is_empty());
}

#[test]
fn intimidating_presence_widens_fumbles() {
    for (attacker, target, left) in [
        ("2 pup @ K5, J4", "bull @ K6", 0),
        ("2 pup @ K5, J4", "momma @ K6", 9),
        ("momma @ K4", "bull @ K6", 6),
    ] {
        assert_eq!(
            acting(&[attacker], &[target]).play(PUNCH, &[9]).mp("a.1"),
            left
        );
    }
}

#[test]
fn fearsome_roar_drives_model_back() {
    let roarer = "bull +fearsome-roar @ K5";
    assert!(!acting(&[roarer], &["vanguard @ K20"]).accepts("roar a b.1"));
    let mut game = acting(&[roarer], &["vanguard @ K19"]);
    assert_eq!(game.play("roar a b.1", &[5]).place("b.1"), "K19");
    game.play("roar a b.1", &[6]);
    assert_eq!((game.place("b.1").as_str(), game.mp("a.1")), ("K21", 6));
    game.play("end", &[]).roll("guts 5-", 6);
    assert!(!game.accepts("move b K20") && game.accepts("move b K22"));
    assert!(!game.accepts("jump b.1 K19") && game.accepts("jump b.1 K23"));
}

#[test]
fn shockwave_hits_along_a_line() {
    let troops = [
        "rad-trooper @ K10",
        "rad-trooper @ L13",
        "rad-trooper @ O12",
        "rad-trooper @ K18",
    ];
    let mut game = acting(&["bull +shockwave @ K5"], &troops);
    game.play("shockwave a b.1", &[]).roll("length", 2);
    game.roll("damage 4-", 9)
        .roll("footing 6+", 1)
        .dictate(&[9, 1]);
    assert_eq!(
        ["b.1", "c.1", "d.1", "e.1"].map(|it| game.is_prone(it)),
        [true, true, false, false]
    );
    assert_eq!(game.mp("a.1"), 6);
}

#[test]
fn rend_n_throw_is_indirect_blast() {
    let (thrower, throw) = ("bull +rend-n-throw @ K5", "fire a.1 rend-n-throw c.1");
    let scene = |target| {
        table(&[thrower, "pup @ A20"], &[target])
            .with(Terrain::Wall, "A10:Z10")
            .begin()
    };
    assert!(!scene("vanguard @ K24").accepts(throw));
    let mut game = scene("2 vanguard @ K23, N23");
    game.play(throw, &[])
        .roll("to hit 2-", 2)
        .roll("armor 2-", 9)
        .roll("damage 7-", 9)
        .dictate(&[9, 1, 9]);
    assert_eq!(game.mp("a.1"), 4);
}

#[test]
fn mighty_leap_ends_activation() {
    let leaper = "bull +mighty-leap @ K5";
    let mut game = acting(&[leaper], &[BYSTANDER]);
    game.play("leap a toward K10", &[4]);
    assert_eq!((game.place("a.1").as_str(), game.asked()), ("K14", 2));

    let mut game = acting(&[leaper], &["vanguard @ K14"]);
    game.play("leap a b.1", &[4])
        .roll("dodge 6+", 5)
        .roll("armor 2-", 9)
        .roll("damage 7-", 9);
    game.play("sidestep K13", &[]);
    assert!(game.is_prone("b.1") && game.is_engaged(model("b.1")));
}

#[test]
fn frenzy_cheapens_melee_once() {
    let mut game = acting(&["bull +frenzy @ K4"], &["vanguard @ K6"]);
    assert_eq!(game.play("frenzy a", &[]).play(PUNCH, &[9]).mp("a.1"), 8);
    assert!(
        game.end_turn()
            .red_again()
            .refusal("frenzy a")
            .contains("no uses left")
    );
    assert_eq!(game.play(PUNCH, &[9]).mp("a.1"), 6);

    let mut late = acting(&["bull +frenzy @ K4"], &["vanguard @ K6"]);
    assert!(!late.play(PUNCH, &[9]).accepts("frenzy a"));
}

#[test]
fn super_tough_frame_always_tests_armor() {
    let shot = |shooter, weapon: &str, face| {
        let mut game = acting(&[shooter], &["chieftain +super-tough-frame @ K15"]);
        game.play(&format!("fire a.1 {weapon} b.1"), &[face])
            .rolling()
    };
    assert_eq!(shot("cyclops @ K5", "eye-beam", 2), "armor 5-");
    assert_eq!(
        shot("divakk-warrior +lightning-tip @ K5", "lightning-tip", 2),
        "armor 5-"
    );
    assert_eq!(shot(RIFLEMAN, "pitbull-assault-rifle", 1), "armor 5-");
    assert_eq!(shot(RIFLEMAN, "pitbull-assault-rifle", 2), "armor 6-");
}
