//! The Battle Terrain results that change the weather, or the rules themselves.

use super::*;
use crate::engine::Event;
use crate::rules::vor::battle_terrain::Effect;

const FAR: &str = "vanguard @ K34";
const SCATTERED: &str = "2 standard-infantry @ K5, K15";

pub(super) fn under(result: &str, red: &[&str], blue: &[&str]) -> Scene<Vor> {
    table(red, blue).set("battle-terrain", result)
}

fn alone_under(result: &str, model: &str, dice: &[i32]) -> Game {
    under(result, &[model], &[BYSTANDER]).begin_after(dice)
}

/// Whether a rifleman can shoot at a model so many inches off.
fn shoots(result: &str, dice: &[i32], inches: i32) -> bool {
    under(
        result,
        &[RIFLEMAN],
        &[&format!("vanguard @ K{}", inches + 6)],
    )
    .begin_after(dice)
    .accepts(RIFLE_SHOT)
}

fn announcements(game: &Game) -> Vec<String> {
    let title = |event: &Event| match event {
        Event::Announced(title, _) => Some(title.to_string()),
        _ => None,
    };
    game.events().iter().filter_map(title).collect()
}

#[test]
fn battle_terrain_rolled_before_setup() {
    let mut game = under("roll", &["bull"], &["bull"]).start(&[]);
    game.roll("battle terrain", 17);
    assert_eq!(
        (announcements(&game), game.rolling()),
        (vec!["Rainstorm".to_owned()], "choice of zone".to_owned())
    );
    assert_eq!(
        under("roll", &[RIFLEMAN], &[BYSTANDER])
            .start(&[17])
            .roll("rainstorm", 1)
            .rolling(),
        "initiative"
    );
    assert!(
        under("roll", &[RIFLEMAN], &[BYSTANDER])
            .start(&[97])
            .state
            .environment
            .effects
            .is_empty()
    );

    let rolls = Vor::load()
        .battle_terrain
        .into_iter()
        .flat_map(|row| row.rolls.0..=row.rolls.1);
    assert!(rolls.eq(1..=100));
}

#[test]
fn ancient_battleground() {
    let mut game = alone_under("ancient-battleground", SCATTERED, &[]);
    game.play("end", &[]).roll("guts 5-", 6).roll("panic", 3);
    assert!(game.is_paralyzed(model("a.1")));
}

#[test]
fn acid_rain() {
    let red = [
        "2 standard-infantry +rottweiler-machine-gun @ K5, L5",
        "chemgrunt",
        "tank",
    ];
    let game = under("acid-rain", &red, &["vanguard @ K20"]).begin_after(&[5, 6, 5, 5]);
    assert!(
        game.accepts("fire a.1 pitbull-assault-rifle d.1")
            && !game.accepts("fire a.1 rottweiler-machine-gun d.1")
    );
    assert!(game.accepts("fire a.2 rottweiler-machine-gun d.1"));
    assert_eq!(
        (game.lives("b.1"), game.lives("c.1"), game.glory(2)),
        (false, false, 0)
    );
}

#[test]
fn unnatural_darkness() {
    assert!(shoots("unnatural-darkness", &[], 24) && !shoots("unnatural-darkness", &[], 25));
    assert!(
        under(
            "unnatural-darkness",
            &["commander +power-armor @ K5"],
            &[FAR]
        )
        .begin()
        .accepts(RIFLE_SHOT)
    );
    assert_eq!(
        alone_under("unnatural-darkness", SCATTERED, &[])
            .play("end", &[])
            .rolling(),
        "guts 5-"
    );
}

#[test]
fn awesome_presence() {
    let mut game = alone_under("awesome-presence", SCATTERED, &[]);
    assert_eq!(game.play("end", &[7]).glory(2), 40);
}

#[test]
fn rainstorm() {
    let after_moving = |dice: &[i32]| {
        alone_under("rainstorm", RIFLEMAN, dice)
            .play("move a K6", &[])
            .play("end", &[])
            .rolling()
    };
    assert_eq!(
        [after_moving(&[3]), after_moving(&[4])],
        ["nothing", "footing 6+"]
    );
    assert_eq!(
        alone_under("rainstorm", RIFLEMAN, &[4])
            .play("end", &[])
            .rolling(),
        "nothing"
    );
    assert_eq!(
        under("rainstorm", &[RIFLEMAN], &[BYSTANDER])
            .start(&[7])
            .rolling(),
        "lightning"
    );
    assert_eq!(
        alone_under("rainstorm", RIFLEMAN, &[10])
            .end_turn()
            .rolling(),
        "initiative"
    );
}

#[test]
fn scorching_air() {
    assert!(
        !alone_under("scorching-air", RIFLEMAN, &[])
            .play("move a K15", &[])
            .roll("body 4-", 5)
            .lives("a.1")
    );
    assert_eq!(
        alone_under("scorching-air", RIFLEMAN, &[])
            .play("move a K14", &[])
            .play("end", &[])
            .rolling(),
        "nothing"
    );
}

#[test]
fn snowstorm() {
    for (mover, roll, farthest) in [
        (RIFLEMAN, 3, 15),
        (RIFLEMAN, 4, 12),
        (RIFLEMAN, 7, 10),
        ("apc @ K5 s", 4, 30),
        ("apc @ K5 s", 7, 15),
    ] {
        let game = alone_under("snowstorm", mover, &[roll]);
        assert!(
            game.accepts(&format!("move a K{farthest}"))
                && !game.accepts(&format!("move a K{}", farthest + 1))
        );
    }
    assert_eq!(
        under("snowstorm", &[RIFLEMAN], &[FAR])
            .begin_after(&[4])
            .play(RIFLE_SHOT, &[])
            .rolling(),
        "to hit 3-"
    );
    assert_eq!(
        alone_under("snowstorm", RIFLEMAN, &[10])
            .end_turn()
            .rolling(),
        "initiative"
    );
}

#[test]
fn temporary_darkness() {
    assert_eq!(
        under("temporary-darkness", &[RIFLEMAN], &["vanguard @ K25"])
            .begin()
            .play(RIFLE_SHOT, &[])
            .rolling(),
        "to hit 5-"
    );
    let mut game = under("temporary-darkness", &[RIFLEMAN], &["vanguard @ K26"]).begin();
    game.end_turn()
        .dictate(&[6])
        .red_again()
        .play(RIFLE_SHOT, &[])
        .roll("to hit 4-", 9);
    game.end_turn()
        .dictate(&[5])
        .red_again()
        .play(RIFLE_SHOT, &[])
        .roll("to hit 5-", 9);
}

#[test]
fn shifting_mudflats() {
    assert_eq!(
        alone_under("shifting-mudflats", RIFLEMAN, &[])
            .play("move a K8", &[])
            .mp("a.1"),
        4
    );
}

#[test]
fn crystalline_growth() {
    let mut game = alone_under("crystalline-growth", RIFLEMAN, &[]);
    game.play("jump a.1 K7", &[])
        .roll("armor 3-", 1)
        .roll("footing 6+", 1)
        .roll("armor 3-", 9)
        .roll("damage 4-", 9);
}

#[test]
fn dense_fog() {
    assert!(!shoots("dense-fog", &[1], 3));
    assert_eq!(
        alone_under("dense-fog", RIFLEMAN, &[1])
            .play("move a K8", &[])
            .mp("a.1"),
        4
    );
    assert!(shoots("dense-fog", &[5], 12) && !shoots("dense-fog", &[5], 13));
    assert!(shoots("dense-fog", &[6], 24) && !shoots("dense-fog", &[9], 25));
    assert!(shoots("dense-fog", &[10], 30));
}

#[test]
fn glassy_terrain() {
    let after = |to: &str| {
        alone_under("glassy-terrain", RIFLEMAN, &[])
            .play(&format!("move a {to}"), &[])
            .play("end", &[])
            .rolling()
    };
    assert_eq!(["K8", "K9"].map(after), ["nothing", "footing 6+"]);
    let mut game = alone_under("glassy-terrain", "apc @ K5 s", &[]);
    assert_eq!(
        game.play("end", &[3, 3]).model("a.1").base.facing,
        crate::table::Facing::East
    );
}

#[test]
fn writhing_weeds() {
    assert_eq!(
        alone_under("writhing-weeds", RIFLEMAN, &[])
            .give("a.1", Status::Prone)
            .play("stand a", &[])
            .mp("a.1"),
        5
    );
}

#[test]
fn lightning_storms() {
    let mut game = under(
        "lightning-storms",
        &[RIFLEMAN],
        &[BYSTANDER, "2 vanguard @ K40, L40"],
    )
    .start(&[2, 8]);
    game.roll("which unit", 2)
        .roll("which model", 2)
        .roll("damage 7-", 8);
    assert!(game.is_prone("c.2"));
}

#[test]
fn infested_ground() {
    let mut game = under("infested-ground", &[RIFLEMAN], &[FAR]).begin();
    assert!(!game.accepts(&format!("{RIFLE_SHOT} aimed")));
    assert_eq!(game.play(RIFLE_SHOT, &[9]).asked(), 2);
}

#[test]
fn bitter_cold() {
    let after = |to: &str| {
        let mut game = alone_under("bitter-cold", RIFLEMAN, &[]);
        game.play(&format!("move a {to}"), &[]).play("end", &[]);
        game
    };
    assert_eq!(after("K7").rolling(), "nothing");
    assert!(after("K6").roll("cold", 5).lives("a.1") && !after("K6").roll("cold", 4).lives("a.1"));
}

#[test]
fn tunneling_terror() {
    let after = |to: &str, dice: &[i32]| {
        let mut game = alone_under("tunneling-terror", "tank @ K5 s", &[]);
        game.play(&format!("move a {to}"), &[])
            .play("end", dice)
            .lives("a.1")
    };
    assert!(
        after("K15", &[]) && after("K16", &[6]) && after("K16", &[5, 6]) && !after("K16", &[5, 5])
    );
}

#[test]
fn stasis_flux() {
    let mut game = under("stasis-flux", &[RIFLEMAN], &["vanguard @ K6"]).begin();
    game.roll("stasis 7-", 8).roll("stasis 7-", 7);
    assert_eq!(
        game.play("strike b.1 unarmed a.1", &[]).rolling(),
        "to hit 6-"
    );
}

#[test]
fn tectonic_fracture() {
    let mut game = under("tectonic-fracture", &[RIFLEMAN], &["apc @ K30"]).begin();
    assert!(game.is_prone("a.1") && !game.is_prone("b.1"));
    assert!(!game.play("stand a", &[]).end_turn().is_prone("a.1"));
}

#[test]
fn light_gravity() {
    let mut game = under("light-gravity", &[RIFLEMAN], &[BYSTANDER])
        .raised(Terrain::Roof, 3, "K11")
        .raised(Terrain::Roof, 4, "P5")
        .begin();
    assert!(!game.accepts("bound a.1 K12") && !game.accepts("bound a.1 P5"));
    assert_eq!(game.play("bound a.1 K11", &[9]).mp("a.1"), 2);
    game.end_turn().red_again().play("jump a.1 K13", &[1]);
    assert!(game.is_prone("a.1") && !game.wants_die());
    assert!(alone_under("light-gravity", "bull @ K5", &[]).accepts("bound a.1 K13"));
}

#[test]
fn heavy_gravity() {
    assert_eq!(
        alone_under("heavy-gravity", "bull @ K5", &[])
            .play("move a K11", &[])
            .rolling(),
        "nothing"
    );
    for (roll, place, asked) in [(3, "K12", 1), (4, "K9", 2)] {
        let mut game = alone_under("heavy-gravity", RIFLEMAN, &[]);
        game.play("move a K12", &[]).roll("power 3-", roll);
        assert_eq!((game.place("a.1").as_str(), game.asked()), (place, asked));
    }
}

#[test]
fn cosmic_storm() {
    let storm = |red, blue, roll| {
        let mut game = under("cosmic-storm", &[red], &[blue]).begin();
        game.end_turn().roll("cosmic storm", roll).red_again();
        game
    };
    let mut game = storm("apc @ K5 s", BYSTANDER, 3);
    // It can neither move nor hold, so its activation is over at once.
    assert_eq!(
        (game.shows("a.1", Status::Stalled), game.asked()),
        (true, 2)
    );
    assert!(
        game.play("end", &[])
            .roll("restart 5-", 5)
            .red_again()
            .accepts("move a K6")
    );
    for (roll, damage) in [(2, "damage 4-"), (5, "damage 5-"), (7, "damage 5-")] {
        assert_eq!(
            storm(RIFLEMAN, "vanguard @ K6", roll)
                .play("strike a.1 unarmed b.1", &[1])
                .rolling(),
            damage
        );
    }
    assert_eq!(
        storm(RIFLEMAN, FAR, 8).play(RIFLE_SHOT, &[1]).rolling(),
        "damage 6-"
    );
}

#[test]
fn close_to_the_veil() {
    assert!(shoots("close-to-the-veil", &[4], 13) && !shoots("close-to-the-veil", &[3], 13));
    let mut game = alone_under("close-to-the-veil", RIFLEMAN, &[3]);
    game.end_turn()
        .dictate(&[3])
        .red_again()
        .end_turn()
        .dictate(&[2, 1]);
    assert!(game.lives("a.1") && !game.lives("b.1"));
}

#[test]
fn time_distortion() {
    let mut game = under("time-distortion", &[RIFLEMAN], &["rad-trooper @ K6"]).begin();
    assert_eq!(game.roll("slowed time", 3).mp("a.1"), 5);
    assert_eq!(
        game.play("strike a.1 unarmed b.1", &[]).rolling(),
        "to hit 3-"
    );
    assert_eq!(
        alone_under("time-distortion", "apc @ K5 s", &[])
            .dictate(&[3])
            .mp("a.1"),
        13
    );
}

#[test]
fn cosmic_detonation() {
    // The edges are north, east, south and west.
    for (edge, roll, asked) in [(3, "to hit 3-", 2), (1, "to hit 4-", 1)] {
        let mut game = under("cosmic-detonation", &[RIFLEMAN], &[FAR]).begin_after(&[edge]);
        assert_eq!(game.play(RIFLE_SHOT, &[]).roll(roll, 9).asked(), asked);
    }
}

#[test]
fn maw_tendril() {
    let effects = |dice: &[i32]| {
        under("maw-tendril", &[RIFLEMAN], &[BYSTANDER])
            .start(dice)
            .state
            .environment
            .effects[1..]
            .to_vec()
    };
    assert_eq!(
        effects(&[6, 40, 100, 40, 48]),
        [Effect::WrithingWeeds, Effect::InfestedGround]
    );
    assert_eq!(
        [7, 10].map(|roll| effects(&[roll, 40, 48, 13]).len()),
        [3, 3]
    );

    let mut in_campaign = under("maw-tendril", &[RIFLEMAN], &[BYSTANDER]).build();
    in_campaign.reprofile(|terms| terms.in_campaign = true);
    assert_eq!(in_campaign.start(&[10]).winner(), None);
    assert!(in_campaign.state.environment.world_destroyed);
}

#[test]
fn heavy_gravity_drags_at_a_jump_too() {
    let mut game = alone_under("heavy-gravity", RIFLEMAN, &[]);
    game.play("move a K8", &[])
        .play("jump a.1 K10", &[])
        .roll("power 3-", 4);
    assert_eq!((game.place("a.1").as_str(), game.asked()), ("K8", 2));
}

#[test]
fn a_blizzard_cuts_a_leap_short() {
    let mut game = alone_under("snowstorm", "bull +mighty-leap @ K5", &[7]);
    assert_eq!(game.play("leap a toward K12", &[4]).place("a.1"), "K10");
}
