use super::*;
use crate::rules::sarcophagus::{morale, setup};

/// Red is to deploy, with the south edge, and Blue is down at T2.
pub(super) fn deploying(red: &[&str]) -> Game {
    let mut game = mustered(
        open_table()
            .scenario("end-of-the-line")
            .set("attacker", "first"),
        red,
        &["brood @T2"],
    );
    game.start(&[9, 1])
        .play("choose first", &[9, 1])
        .play("choose first", &[]);
    game
}

#[test]
fn innate_devil_you_know() {
    let is_panicked = |leader| {
        let mut game = fight(&["pillar-conscript @T15", leader], &["@T39"]);
        game.run(&[1], &[], |cx| morale::test(cx, model("a.1")));
        game.of("a.1").is(Status::Panicked)
    };
    assert!(!is_panicked("watch-captain @T5") && is_panicked("watch-captain @T30"));
}

#[test]
fn innate_brutal_drilling() {
    let mut game = fight(&["@C2"], &["@C12", "sort-sweeper @E12"]);
    game.prepare("b.1")
        .play("move a.1 C3", &[])
        .play("overwatch b.1 a.1", &[1])
        .play("end", &[]);
    game.play("shoot b.2 a.1", &[1, 1, 1]);
    assert!(!game.wants_die() && game.log().contains("rerolled"));
}

#[test]
fn innate_danger_close() {
    let mut game = brawl("", "sort-breacher");
    assert!(
        game.prepare("b.1")
            .play("fight a.1 b.1", &[])
            .play("counter b.1 ballistic-shield a.1", &[])
            .needs(6)
    );
    assert_eq!(
        need_of(&game.dictate(&[1, 1]).attack_with("b.1", "a.1", false)),
        5
    );
}

#[test]
fn innate_fire_control() {
    let mut game = firefight("sort-sweeper", "");
    assert_eq!(
        game.scar("a.1", Part::Arms, 3)
            .play("move a.1 C1", &[])
            .need(),
        7
    );
}

#[test]
fn innate_like_a_fox() {
    let mut game = deploying(&["blackwatch-commando", ""]);
    game.play("reserve a.1", &[]).play("deploy a T39", &[]);
    game.play("end", &[])
        .play("end", &[])
        .play("no", &[])
        .play("end", &[])
        .play("end", &[]);
    assert!(
        game.accepts("deploy a.1 B20")
            && !game.accepts("deploy a.1 T20")
            && !game.accepts("deploy a.1 M2")
    );
}

#[test]
fn innate_hellraiser() {
    let game = deploying(&["sort-hellion", ""]);
    assert!(game.accepts("deploy a.2 T17") && !game.accepts("deploy a.2 B16"));
}

#[test]
fn innate_cambion_bulwark() {
    let tier = |cambion| {
        fight(&["@J2"], &["@J18", cambion])
            .attack()
            .defense
            .cover
            .tier
    };
    assert_eq!(
        [
            "cambion-drone @M18",
            "cambion-drone @L9",
            "cambion-drone @P9"
        ]
        .map(tier),
        [Tier::Hard, Tier::Hard, Tier::None]
    );
    assert_eq!(firefight("cambion-drone", "").of("a.1").held().len(), 2);
}

#[test]
fn innate_sentinel_frame() {
    let game = fight_on(
        table_with(&[("A11:F11", Terrain::LowWall, 0)]),
        &["@C2"],
        &["rampart-sentinel +punisher-amr @C12"],
    );
    assert_eq!(
        (
            game.of("b.1").held().len(),
            game.of("b.1").excess_weight(),
            game.need()
        ),
        (2, 0, 6)
    );
}

#[test]
fn innate_brass_is_watching() {
    assert!(fight(&["@C2", "pillar-chief @E2"], &["@C30"]).passes_grit("a.1", &[1, 7]));
}

#[test]
fn innate_lead_from_the_front() {
    let led = || fight(&["@C2", "watch-captain @E2"], &["@C12"]);
    assert!(
        led().play("shoot a.1 b.1", &[2]).wants_die()
            && !led().play("shoot a.1 b.1", &[3]).wants_die()
    );
}

#[test]
fn innate_best_defense() {
    let game = deploying(&["sort-commander +decisive +gogogo", ""]);
    assert!(game.accepts("deploy a.2 T25") && !game.accepts("deploy a.2 T24"));
}

#[test]
fn innate_tenacious_predator() {
    let mut game = fight(&["@C2"], &["pighound @C3"]);
    assert_eq!(
        game.play("fight a.1 b.1", &[7, 7, 2, 1])
            .of("b.1")
            .armor_value(),
        1
    );
    assert!(!game.play("disengage a.1", &[6]).of("a.1").is_upright());
}

#[test]
fn innate_wild_charge() {
    let mut game = fight(&["brood +no-crude-carbine @C2"], &["@C12"]);
    let attack = game
        .play("move a.1 C8", &[])
        .play("charge a.1 b.1", &[])
        .attack();
    assert_eq!((need_of(&attack), attack.blow.negation), (4, 2));
}

#[test]
fn innate_bestial_strength() {
    let mut game = fight(&["razorback @C2"], &["@C5"]);
    game.play("swap a.1 raiding-pistol-foe-cleaver", &[]);
    assert!(game.play("fight a.1 b.1", &[]).needs(7));
}

#[test]
fn innate_shooting_spree() {
    let mut game = fight(&["longtusk @C2"], &["@C12", "@E12"]);
    game.play("shoot a.1 b.1", &[1]);
    assert_eq!(
        (game.need(), need_of(&game.attack_with("a.1", "b.2", false))),
        (4, 5)
    );
}

#[test]
fn innate_scars_beyond_counting() {
    let mut game = firefight("", "manglepelt");
    assert_eq!(game.hurt("b.1", Part::Legs, 3, &[1]).of("b.1").grit(), 7);
    assert_eq!(game.hurt("b.1", Part::Legs, 3, &[12]).of("b.1").grit(), 8);
}

#[test]
fn innate_cruel_taskmaster() {
    let mut game = fight(
        &["brood @C2", "brood @C10", "pit-boss @C5", "alpha @AM40"],
        &["@Z2"],
    );
    assert!(game.passes_grit("a.1", &[7]) && !game.passes_grit("a.2", &[7]));
}

#[test]
fn innate_hunter_of_men() {
    let mut game = deploying(&["abductor", "brood"]);
    assert_eq!(game.of("a.3").profile.id.as_str(), "pighound");
    assert!(!game.accepts("deploy a.2 B25") && !game.accepts("deploy a.1 D5"));
    game.play("deploy a.1 B25", &[]);
    assert!(game.accepts("deploy a.3 B27") && game.accepts("deploy a.2 T39"));
}

#[test]
fn innate_malignant_castoff() {
    let mut game = fight(&["feral @C2"], &["@C12", "@Z30"]);
    game.scar("a.1", Part::Torso, 4)
        .alter("a.1", |it| it.body.vit_lost = 2)
        .alter("b.1", |it| it.duty.last_hurt_by = Some(model("a.1")));
    game.run(&[7], &[], |cx| super::super::injury::fell(cx, model("b.1")));
    assert_eq!(
        (game.damage("a.1", Part::Torso), game.of("a.1").vit()),
        (1, 3)
    );
}

#[test]
fn innate_leader_of_the_pack() {
    let mut game = fight_on(
        table_with(&[("J1:J3", Terrain::Wall, 0)]),
        &["alpha @A1", "brood @A20", "brood @R1"],
        &["@Z30"],
    );
    assert!(game.passes_grit("a.2", &[7]) && !game.passes_grit("a.3", &[7]));
}

#[test]
fn innate_adaptive_outcast() {
    let mut game = with_tags(fight(&["@C2"], &["@C12", "aberrant @H12"]), &[]);
    assert_eq!(
        game.play("shoot a.1 b.1", &[7, 7, 1, 8])
            .of("b.1")
            .armor_value(),
        2
    );
    assert_eq!(
        game.play("shoot a.1 b.1", &[7, 7, 1, 12])
            .of("b.1")
            .armor_value(),
        1
    );
}

#[test]
fn a_straggler_comes_on_from_its_own_zone() {
    let mut game = fight(&["@C2", ""], &["@C30"]);
    game.alter("a.2", |it| {
        it.duty.entrance = Some(super::super::fighter::Entrance::Straggling)
    });
    game.run(&[5], &[], setup::late_entrances);
    assert!(!game.model("a.2").is_on_table());
    game.run(&[6], &["deploy a.2 C39"], setup::late_entrances);
    assert_eq!(game.at("a.2"), "C39");
}
