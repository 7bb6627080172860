//! Targets, and the modifiers to a shot.

use super::*;

const TARGET: &str = "vanguard @ K20";

fn behind(terrain: Terrain, area: &str) -> Game {
    table(&[RIFLEMAN], &[TARGET]).with(terrain, area).begin()
}

#[test]
fn critical_hit_skips_armor_test() {
    let mut game = acting(&[RIFLEMAN], &["bull @ K30"]);
    game.arrange(|cx| (0..3).for_each(|_| cx.model_mut(model("a.1")).stack(Status::Haywire)))
        .start(&[]);
    game.play(RIFLE_SHOT, &[])
        .roll("to hit 1-", 1)
        .roll("damage 3-", 3);
    assert_eq!(game.life("b.1"), 2);
}

#[test]
fn critical_miss_ends_mp() {
    let mut game = acting(&["2 elite-infantry @ K5, L5"], &["bull @ K9"]);
    // RC 6, +2 at short range, +1 large, +1 aimed.
    game.play("fire a.1 pug-pistol b.1 aimed", &[])
        .roll("to hit 9-", 10);
    assert_eq!(
        (game.mp("a.1"), game.mp("a.2"), game.life("b.1")),
        (0, 10, 3)
    );
}

#[test]
fn target_needs_arc_and_line_of_sight() {
    assert!(
        behind(Terrain::Wall, "A12:Z12")
            .refusal(RIFLE_SHOT)
            .contains("out of sight")
    );
    assert!(behind(Terrain::LowWall, "A12:Z12").accepts(RIFLE_SHOT));
    for (facing, asked) in [("n", 2), ("s", 1)] {
        let mut game = table(&[RIFLEMAN], &[TARGET]).start(&[1, 10]);
        game.play("activate b", &[])
            .play(&format!("hold b face {facing}"), &[]);
        assert_eq!(game.play("move a K7", &[]).asked(), asked);
    }
}

#[test]
fn nearest_enemy_within_twelve_is_forced() {
    let scene = |nearer| table(&[RIFLEMAN], &["vanguard @ K17", nearer]);
    assert!(
        scene("vanguard @ P12")
            .begin()
            .refusal(RIFLE_SHOT)
            .contains("c.1 is nearer")
    );
    assert!(
        scene("vanguard @ P12")
            .with(Terrain::Woods, "P12")
            .begin()
            .accepts(RIFLE_SHOT)
    );
    assert!(acting(&[RIFLEMAN], &["vanguard @ K30", "vanguard @ Y5"]).accepts(RIFLE_SHOT));
    assert!(!acting(&[RIFLEMAN], &["vanguard @ K30", "vanguard @ X5"]).accepts(RIFLE_SHOT));
}

#[test]
fn unit_fires_at_two_targets_at_most() {
    let mut game = acting(
        &["2 standard-infantry @ K5, L5"],
        &["2 vanguard @ K25, M25", "vanguard @ C25", "vanguard @ V25"],
    );
    game.play(RIFLE_SHOT, &[9])
        .play("fire a.1 pitbull-assault-rifle c.1", &[9]);
    assert!(
        game.refusal("fire a.2 pitbull-assault-rifle d.1")
            .contains("two targets")
    );
    assert!(game.accepts("fire a.2 pitbull-assault-rifle b.2"));
}

#[test]
fn range_band_modifies_rc() {
    for (row, need) in [(16, 6), (17, 5), (26, 5), (27, 4), (36, 4)] {
        let target = format!("vanguard @ K{row}");
        assert_eq!(
            first_roll(&[RIFLEMAN], &[&target], RIFLE_SHOT),
            format!("to hit {need}-")
        );
    }
    assert!(
        acting(&[RIFLEMAN], &["vanguard @ K37"])
            .refusal(RIFLE_SHOT)
            .contains("reaches 30")
    );
}

#[test]
fn aimed_shot_adds_one() {
    let mut game = acting(&[RIFLEMAN], &[TARGET]);
    game.play(&format!("{RIFLE_SHOT} aimed"), &[])
        .roll("to hit 6-", 9);
    assert_eq!(game.mp("a.1"), 5);
    let mut gunner = acting(
        &["standard-infantry +rottweiler-machine-gun @ K5"],
        &[TARGET],
    );
    assert_eq!(
        gunner
            .play("fire a.1 rottweiler-machine-gun b.1 aimed", &[9])
            .mp("a.1"),
        1
    );
}

#[test]
fn large_target_adds_one() {
    assert_eq!(
        first_roll(&[RIFLEMAN], &["onehorn @ K20"], RIFLE_SHOT),
        "to hit 6-"
    );
    assert_eq!(
        first_roll(&[RIFLEMAN], &["onehorn @ K6"], "strike a.1 unarmed b.1"),
        "to hit 4-"
    );
}

#[test]
fn cover_needs_half_hidden_within_one_inch() {
    for (wall, need) in [("A19:Z19", 3), ("A17:Z17", 5), ("A21:Z21", 5)] {
        assert_eq!(
            behind(Terrain::LowWall, wall)
                .play(RIFLE_SHOT, &[])
                .rolling(),
            format!("to hit {need}-")
        );
    }
    let mut towering = table(&[RIFLEMAN], &["bull @ K20"])
        .with(Terrain::LowWall, "A19:Z19")
        .begin();
    assert_eq!(towering.play(RIFLE_SHOT, &[]).rolling(), "to hit 6-");
}

#[test]
fn soft_cover_minus_one() {
    behind(Terrain::Hedge, "A19:Z19")
        .play(RIFLE_SHOT, &[])
        .roll("to hit 4-", 2)
        .roll("armor 2-", 1);
}

#[test]
fn hard_cover_minus_two_and_armor() {
    behind(Terrain::Sandbags, "A19:Z19")
        .play(RIFLE_SHOT, &[])
        .roll("to hit 3-", 2)
        .roll("armor 3-", 1);
}

#[test]
fn firing_into_melee_penalty() {
    assert_eq!(
        first_roll(
            &[RIFLEMAN, "brawler @ K21"],
            &[TARGET],
            "fire a.1 pitbull-assault-rifle c.1"
        ),
        "to hit 3-"
    );
    let two_friends = [RIFLEMAN, "2 brawler @ K21, L21"];
    assert_eq!(
        first_roll(
            &two_friends,
            &[TARGET],
            "fire a.1 pitbull-assault-rifle c.1"
        ),
        "to hit 2-"
    );
}

#[test]
fn miss_into_melee_may_stray() {
    let missing = |stray| {
        let mut game = acting(&[RIFLEMAN, "brawler @ L20"], &[TARGET]);
        game.play("fire a.1 pitbull-assault-rifle c.1", &[9, stray]);
        game
    };
    assert_eq!(missing(6).rolling(), "nothing");
    assert_eq!(missing(5).roll("to hit 3-", 9).rolling(), "nothing");
    assert!(!missing(5).dictate(&[2, 9, 1]).lives("b.1"));
}

#[test]
fn indirect_fire_needs_a_spotter() {
    let scene = |friend, target| {
        let grenadier = "standard-infantry +bulldog-support-rifle @ K5";
        table(&[grenadier, friend], &[target])
            .with(Terrain::Wall, "A8:Z8")
            .begin()
    };
    let lob = "fire a.1 bulldog-grenade-launcher c.1";
    assert!(
        scene("commander @ A1", TARGET)
            .refusal(lob)
            .contains("no friend sees it")
    );
    assert!(
        scene("commander @ A20", "vanguard @ K22")
            .refusal(lob)
            .contains("reaches 15")
    );
    let mut game = scene("commander @ A20", TARGET);
    assert!(!game.accepts(&format!("{lob} aimed")));
    // RC 5, +1 at medium range, -1 indirect.
    assert_eq!(game.play(lob, &[]).rolling(), "to hit 5-");
}

#[test]
fn grenades_may_be_thrown_blind() {
    let scene = |target| {
        table(&["standard-infantry +frag-grenades @ K5"], &[target])
            .with(Terrain::Wall, "A8:Z8")
            .begin()
    };
    let throw = "fire a.1 frag-grenade b.1";
    assert!(!scene("vanguard @ K12").accepts(throw));
    assert_eq!(
        scene("vanguard @ K11").play(throw, &[]).rolling(),
        "to hit 5-"
    );
    assert_eq!(
        scene("vanguard @ K11")
            .play(&format!("{throw} aimed"), &[])
            .rolling(),
        "to hit 6-"
    );
}

#[test]
fn a_volley_moves_on_after_a_kill() {
    let mut game = acting(
        &["2 rad-trooper +assault-rifle @ K5, L5"],
        &["2 pup @ K12, K14", BYSTANDER],
    );
    game.play("shoot a b", &[2, 1])
        .roll("guts 4-", 1)
        .dictate(&[2, 1]);
    assert!(!game.lives("b.1") && !game.lives("b.2"));
}
