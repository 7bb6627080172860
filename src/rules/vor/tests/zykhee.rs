//! The Zykhee's own rules.

use super::*;
use crate::engine::trial::unit;
use crate::rules::vor::markers::MarkerKind;
use crate::rules::vor::state::Panic;

const MYSTIC: &str = "third-circle-mystic +bael-fire-blast +wall-of-souls +bael-fire-orbs @ K5";
const RETURN_FIRE: &str = "fire b.1 pitbull-assault-rifle a.1";

#[test]
fn zykhee_ignore_darkness() {
    let dark = |result| {
        table(&["divakk-warrior +laser-tip @ K5"], &["vanguard @ K34"])
            .set("battle-terrain", result)
            .begin()
    };
    for result in ["unnatural-darkness", "temporary-darkness"] {
        assert_eq!(
            dark(result).play("fire a.1 laser-tip b.1", &[]).rolling(),
            "to hit 5-"
        );
    }
}

#[test]
fn scouts_deploy_last_anywhere() {
    let mut game = table(&["scout", "ragha-warrior"], &["pup", "pup"]).start(&[9, 1]);
    game.play("zone n", &[9, 1]).play("first 1", &[]);
    assert!(!game.accepts("deploy a K5"));
    game.play("deploy b K5", &[])
        .play("deploy c K40", &[])
        .play("deploy d K42", &[]);
    assert!(
        game.accepts("deploy a K29")
            && !game.accepts("deploy a K30")
            && game.accepts("deploy a AV48")
    );
}

#[test]
fn mystic_ability_needs_brains_test() {
    let mut game = acting(&[MYSTIC], &["vanguard @ K8"]);
    for _ in 0..2 {
        game.play("fire a.1 bael-fire-blast b.1", &[])
            .roll("brains 8-", 9);
    }
    assert_eq!(
        (game.mp("a.1"), game.accepts("fire a.1 bael-fire-blast b.1")),
        (4, false)
    );
}

#[test]
fn aura_of_darkness_minus_one() {
    assert_eq!(
        first_roll(&[RIFLEMAN], &["first-circle-mystic @ K20"], RIFLE_SHOT),
        "to hit 4-"
    );
    for (attacker, roll) in [(RIFLEMAN, "to hit 3-"), ("scout @ K5", "to hit 4-")] {
        assert_eq!(
            first_roll(
                &[attacker],
                &["first-circle-mystic @ K6"],
                "strike a.1 unarmed b.1"
            ),
            roll
        );
    }
}

#[test]
fn bael_fire_blast_ignores_terrain() {
    let mut game = table(&[MYSTIC], &["commander +power-armor @ K8"])
        .with(Terrain::Wall, "A7:Z7")
        .begin();
    assert_eq!(
        game.play("fire a.1 bael-fire-blast b.1", &[1]).rolling(),
        "damage 4-"
    );
}

#[test]
fn wall_of_souls_obscures_and_stops() {
    let mut game = acting(&[MYSTIC], &["standard-infantry @ K14"]);
    game.play("wall a K10", &[1]);
    assert!(!game.accepts("wall a K8"));
    game.play("end", &[])
        .play(RETURN_FIRE, &[])
        .roll("to hit 3-", 9);
    game.play("move b K8", &[]).roll("guts 6-", 7);
    assert_eq!(game.place("b.1"), "K11");

    game.red_again().play("yes", &[]).roll("brains 8-", 1);
    assert_eq!((game.mp("a.1"), game.markers().count()), (7, 1));
    game.end_turn().red_again().play("no", &[]);
    assert!(
        !game
            .markers()
            .any(|it| matches!(it.kind, MarkerKind::SoulWall(..)))
    );
}

#[test]
fn bael_fire_orbs_deflect_shots() {
    let mut game = acting(&[MYSTIC], &["standard-infantry @ K14"]);
    game.play("orb a", &[1])
        .play("orb a", &[1])
        .play("orb a", &[9]);
    assert_eq!((game.mp("a.1"), game.accepts("orb a")), (3, false));
    game.play("end", &[])
        .play(RETURN_FIRE, &[2])
        .roll("orb 4-", 4)
        .play("yes", &[]);
    assert_eq!(game.marks("a.1"), ["orbs 1"]);
    game.play(RETURN_FIRE, &[2, 5])
        .roll("armor 1-", 1)
        .play("end", &[])
        .red_again();
    assert!(!game.shows("a.1", Status::Orb));
}

#[test]
fn soul_forge_destroys_on_failed_guts() {
    let mut game = acting(
        &["first-circle-mystic +soul-forge @ K5"],
        &["chieftain @ K8", "pup @ O5"],
    );
    game.play("soul-forge a", &[1])
        .roll("guts 6-", 6)
        .roll("guts 6-", 7);
    assert_eq!(
        ["a.1", "b.1", "c.1"].map(|it| game.lives(it)),
        [true, false, true]
    );
    assert!(game.refusal("soul-forge a").contains("no uses left"));
}

#[test]
fn kala_lodges_on_critical_hit() {
    for (roll, keeps) in [(2, true), (1, false)] {
        let mut game = acting(&["scout +kala-blade @ K5"], &["vanguard @ K12"]);
        game.play("fire a.1 kala-blade b.1", &[roll, 9])
            .end_turn()
            .red_again();
        assert_eq!(game.accepts("fire a.1 kala-blade b.1"), keeps);
    }
}

fn striking(tip: &str, target: &str) -> Game {
    let mut game = acting(
        &[&format!("kachar-warrior +{tip} @ K5")],
        &[target, BYSTANDER],
    );
    game.play(&format!("strike a.1 {tip} b.1"), &[]);
    game
}

#[test]
fn blast_tip_needs_two_armor_tests() {
    striking("blast-tip", "vanguard @ K6")
        .dictate(&[2])
        .roll("armor 2-", 1)
        .roll("armor 2-", 3)
        .roll("damage 5-", 9);
    assert_eq!(
        striking("blast-tip", "vanguard @ K6")
            .dictate(&[2, 1, 1])
            .rolling(),
        "nothing"
    );
}

#[test]
fn electro_tip_halves_mp() {
    for (roll, mp) in [(4, 10), (5, 5)] {
        let mut game = striking("electro-tip", "vanguard @ K6");
        game.dictate(&[2, 1])
            .play("end", &[])
            .play("activate b", &[])
            .roll("body 4-", roll);
        assert_eq!(game.mp("b.1"), mp);
    }
}

#[test]
fn wrecker_is_unwieldy() {
    assert!(
        !striking("wrecker-tip", "cyclops @ K6")
            .roll("to hit 4-", 1)
            .dictate(&[1])
            .lives("b.1")
    );
}

#[test]
fn ranged_tip_strikes_as_blunt() {
    let mut game = acting(&["divakk-warrior +laser-tip @ K5"], &["vanguard @ K6"]);
    game.play("strike a.1 blunt-tip b.1", &[2])
        .roll("armor 3-", 9)
        .roll("damage 5-", 9);
    assert_eq!(game.mp("a.1"), 9);
}

#[test]
fn lightning_seeks_armor() {
    for (target, roll) in [
        ("kommander @ K15", "to hit 8-"),
        ("officer @ K15", "to hit 5-"),
    ] {
        let mut game = acting(&["kachar-warrior +lightning-tip @ K5"], &[target]);
        assert_eq!(
            game.play("fire a.1 lightning-tip b.1", &[])
                .roll(roll, 2)
                .rolling(),
            "damage 5-"
        );
    }
}

#[test]
fn hypnosis_disables_until_brains_test() {
    let mut game = acting(
        &["scout, divakk-warrior +hypnosis @ K5, L4"],
        &["vanguard @ K6"],
    );
    game.play("hypnotize a b.1", &[]).roll("brains 5-", 6);
    assert_eq!(
        (game.mp("a.2"), game.accepts("hypnotize a b.1")),
        (8, false)
    );
    game.play("strike a.1 unarmed b.1", &[])
        .roll("to hit 6-", 2)
        .roll("brains 6-", 9)
        .dictate(&[1])
        .play("end", &[]);
    assert!(!game.accepts("fight b") && !game.accepts("hold b"));
    game.play("wake b", &[]).roll("brains 7-", 7);
    assert_eq!((game.mp("b.1"), game.accepts("fight b")), (6, true));
}

#[test]
fn blur_tattoo_fades() {
    for (roll, then) in [(6, "to hit 4-"), (5, "to hit 5-")] {
        let mut game = acting(&[RIFLEMAN], &["ragha-warrior +blur @ K20"]);
        game.end_turn()
            .red_again()
            .play(RIFLE_SHOT, &[])
            .roll("to hit 4-", 9);
        game.end_turn().roll("blur", roll).red_again();
        assert_eq!(game.play(RIFLE_SHOT, &[]).rolling(), then);
    }
}

#[test]
fn illusion_cancels_one_hit() {
    let scene = || {
        acting(
            &["standard-infantry +frag-grenades @ K5"],
            &["ragha-warrior +illusion @ K14"],
        )
    };
    let mut game = scene();
    assert_eq!(
        game.play(RIFLE_SHOT, &[2]).play("yes", &[]).rolling(),
        "nothing"
    );
    assert_eq!(game.play(RIFLE_SHOT, &[2]).rolling(), "armor 1-");
    assert_eq!(
        scene().play("fire a.1 frag-grenade b.1", &[2]).rolling(),
        "armor 2-"
    );
}

#[test]
fn vertigo_staggers_target() {
    let dizzy = || {
        let mut game = acting(
            &["ragha-warrior +vertigo @ K5"],
            &["standard-infantry @ K14"],
        );
        assert_eq!(game.play("vertigo a b.1", &[6]).mp("a.1"), 7);
        game.play("end", &[]);
        game
    };
    let mut game = dizzy();
    assert!(!game.accepts("move b K15"));
    game.play("stagger b", &[5, 3]);
    assert_eq!(
        (game.place("b.1").as_str(), game.shows("b.1", Status::Dizzy)),
        ("N14", false)
    );
    assert!(
        !dizzy()
            .play(RETURN_FIRE, &[])
            .roll("to hit 5-", 9)
            .accepts("stagger b")
    );
}

#[test]
fn speed_tattoo_gives_five_inches() {
    let mut game = acting(&["ragha-warrior +speed @ K5"], &[BYSTANDER]);
    game.play("speed a", &[]);
    assert!(game.accepts("move a K22") && !game.accepts("move a K23"));
    assert_eq!(game.play("move a K10", &[]).mp("a.1"), 12);
    assert!(!game.end_turn().red_again().accepts("speed a"));
}

#[test]
fn a_wall_of_souls_cannot_be_jumped_without_a_guts_test() {
    let mut game = acting(&[MYSTIC], &["standard-infantry @ K11"]);
    game.play("wall a K10", &[1]).play("end", &[]);
    game.play("jump b.1 K9", &[]).roll("guts 6-", 7);
    assert_eq!(game.place("b.1"), "K11");
}

#[test]
fn a_mystic_in_a_panic_cannot_keep_up_its_wall() {
    for panic in [Panic::Paralyzed, Panic::PushedBack] {
        let mut game = acting(&[MYSTIC], &[BYSTANDER]);
        game.play("wall a K10", &[1]).play("end", &[]);
        assert_eq!(game.markers().count(), 1);
        game.arrange(|cx| cx.unit_mut(unit("a")).panic = Some(panic))
            .start(&[]);
        assert_eq!(game.play("end", &[]).red_again().markers().count(), 0);
    }
}

#[test]
fn the_hypnotized_do_not_dodge() {
    let mut game = acting(&["bull +mighty-leap @ K5"], &["vanguard @ K14"]);
    game.give("b.1", Status::Hypnotized)
        .play("leap a b.1", &[4]);
    assert!(game.is_prone("b.1"));
}
