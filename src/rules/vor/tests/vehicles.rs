//! Vehicles. The APC covers three columns and five rows round its cell.

use super::custom::race;
use super::*;
use crate::rules::vor::{damage, morale};
use crate::table::Facing;

const APC: &str = "apc @ K5 s";
const TANK: &str = "tank @ K5 s";
const CANNON: &str = "fire a.1 main-cannon b.1";
const MACHINE_GUN: &str = "fire a.1 light-machine-gun b.1";
const TROOPS: &str = "2 vanguard @ M5, M6";

/// Red has one vehicle of its own design.
fn designed(vehicle: &str, blue: &[&str]) -> Scene<Vor> {
    let mut scene = table(&[APC], blue);
    scene.setup.players[0].force = race(&[], &[&format!("name: \"Cart\", {vehicle}")], &["cart"]);
    scene
}

#[test]
fn vehicle_terrain_costs() {
    let terrains = [
        Terrain::Open,
        Terrain::Scrub,
        Terrain::Rubble,
        Terrain::Rock,
    ];
    for (drive, costs) in [
        ("Wheeled", [Some(2), None, None, None]),
        ("Tracked", [Some(2), Some(4), None, None]),
        ("Walker", [Some(2), Some(2), Some(4), None]),
        ("Flyer", [Some(2); 4]),
    ] {
        let cost = |terrain| {
            let mut game = designed(&format!("drive: {drive}, weight: Medium"), &[BYSTANDER])
                .with(terrain, "A8:AV20")
                .begin();
            let mp = game.mp("a.1");
            game.accepts("move a K7")
                .then(|| mp - game.play("move a K7", &[]).mp("a.1"))
        };
        assert_eq!(terrains.map(cost), costs, "{drive}");
    }
}

#[test]
fn vehicle_squads_keep_six_inches() {
    for (second, is_scattered) in [("T5", false), ("U5", true)] {
        let game = table(&[&format!("2 apc @ K5 s, {second} s")], &[BYSTANDER]).build();
        assert_eq!(
            morale::is_scattered(&game, crate::engine::trial::unit("a")),
            is_scattered
        );
    }
}

#[test]
fn vehicle_turn_cost_and_count() {
    for (weight, cost, turns) in [("Light", 1, 3), ("Medium", 2, 2), ("Heavy", 3, 1)] {
        let mut game = designed(&format!("drive: Wheeled, weight: {weight}"), &[BYSTANDER]).begin();
        let mut made = 0;
        for (ahead, facing) in [("K6", "e"), ("L6", "s"), ("L7", "e")] {
            let (mp, turn) = (
                game.play(&format!("move a {ahead}"), &[]).mp("a.1"),
                format!("turn a {facing}"),
            );
            if !game.accepts(&turn) {
                break;
            }
            assert_eq!(game.play(&turn, &[]).mp("a.1"), mp - cost);
            made += 1;
        }
        assert_eq!(made, turns);
    }
}

#[test]
fn vehicle_moves_before_each_turn() {
    let mut game = acting(&[APC], &[BYSTANDER]);
    assert!(game.refusal("turn a e").contains("must move an inch") && !game.accepts("move a K4"));
    game.play("move a K6", &[]);
    assert!(!game.accepts("turn a ne"));
    game.play("turn a e", &[]);
    assert_eq!(
        (game.place("a.1").as_str(), game.model("a.1").base.facing),
        ("K6", Facing::East)
    );
    assert!(!game.accepts("turn a s"));
    assert!(
        acting(&["attack-helicopter @ K5 s"], &[BYSTANDER])
            .play("move a K6", &[])
            .accepts("turn a n")
    );
}

#[test]
fn transport_entry_and_exit() {
    let boards = |troops| acting(&[troops, APC], &[BYSTANDER]).accepts("embark a b.1");
    assert!(boards(TROOPS) && !boards("bull @ M5") && !boards("2 vanguard @ M5, Z5"));
    assert!(!boards(
        "11 pup @ M3, M4, M5, M6, M7, I3, I4, I5, I6, I7, K8"
    ));
    assert!(!acting(&["2 vanguard @ N5, N6"], &[APC]).accepts("embark a b.1"));

    let mut game = acting(&[TROOPS, APC], &[BYSTANDER]);
    game.play("embark a b.1", &[]);
    assert_eq!((game.place("a.2").as_str(), game.asked()), ("nowhere", 2));
}

/// `a` is aboard `b`, and is activated in the second turn.
fn riding(blue: &str) -> Game {
    let mut game = acting(&[TROOPS, APC], &[blue]);
    game.play("embark a b.1", &[]).end_turn().red_again();
    game
}

#[test]
fn passengers_only_disembark() {
    let mut game = riding("pup @ K20");
    assert!(
        !game.accepts("shoot a c") && !game.accepts("hold a") && !game.accepts("disembark a K9")
    );
    game.play("disembark a K8", &[]);
    assert_eq!((game.place("a.1").as_str(), game.mp("a.1")), ("K8", 9));
    assert!(game.accepts("move a K10") && game.refusal("embark a b.1").contains("one turn"));
}

#[test]
fn infantry_dodges_collision_on_cc() {
    let mut game = acting(&[APC], &["vanguard @ K12"]);
    game.play("ram a", &[])
        .roll("dodge 4-", 4)
        .play("sidestep N12", &[]);
    assert_eq!(
        (game.place("a.1").as_str(), game.place("b.1").as_str()),
        ("K9", "N12")
    );
    assert!(game.accepts("move a K15"));

    let mut hemmed_in = table(&[APC], &["vanguard @ K12"])
        .with(Terrain::Rock, "H1:H30")
        .with(Terrain::Rock, "N1:N30")
        .begin();
    assert_eq!(hemmed_in.play("ram a", &[]).rolling(), "damage 7-");
}

#[test]
fn collision_power_and_recoil() {
    let mut game = acting(&[APC], &["attack-helicopter @ K14"]);
    // AR 5, AM -3 and shielding 2; then Power 6 against BOD 5, and Power 5 back.
    game.play("ram a", &[])
        .roll("armor 4-", 9)
        .roll("damage 6-", 9)
        .roll("armor 5-", 9)
        .roll("damage 4-", 9);
    assert_eq!(game.asked(), 2);

    let mut game = table(&[APC], &[BYSTANDER])
        .with(Terrain::Rock, "K12")
        .begin();
    assert_eq!(game.play("ram a", &[1]).life("a.1"), 3);
}

#[test]
fn heavier_vehicles_crush_infantry() {
    assert!(
        !acting(&[APC], &["kommander @ K12"])
            .play("ram a", &[9])
            .roll("damage 6-", 1)
            .lives("b.1")
    );
    assert_eq!(
        acting(&[APC], &["bull @ K12"])
            .play("ram a", &[])
            .dictate(&[9])
            .roll("damage 5-", 1)
            .life("b.1"),
        1
    );

    let mut light = designed("drive: Wheeled, weight: Light", &["kommander @ K12"]).begin();
    assert_eq!(
        light
            .play("ram a", &[9])
            .roll("armor 2-", 9)
            .roll("damage 5-", 1)
            .life("b.1"),
        1
    );
}

#[test]
fn vehicle_fire_depends_on_mp_spent() {
    for (to, fires_both) in [("K15", true), ("K16", false)] {
        let mut game = acting(&[TANK], &["pup @ K35"]);
        let mp = game.play(&format!("move a {to}"), &[]).mp("a.1");
        assert_eq!(game.play(CANNON, &[9]).mp("a.1"), mp);
        assert_eq!(
            (game.accepts(CANNON), game.accepts(MACHINE_GUN)),
            (false, fires_both)
        );
    }
}

#[test]
fn vehicle_weapons_have_arcs() {
    let abeam = acting(&[TANK], &["pup @ Z8"]);
    assert!(abeam.accepts(CANNON) && abeam.refusal(MACHINE_GUN).contains("arc"));
    let reaches = |target| {
        acting(&["attack-helicopter @ K15 s"], &[target]).accepts("fire a.1 heavy-machine-gun b.1")
    };
    assert!(reaches("pup @ Z15") && !reaches("pup @ Z12"));
}

#[test]
fn shielding_reduces_am() {
    assert_eq!(
        acting(&[TANK], &["apc @ K30"]).play(CANNON, &[2]).rolling(),
        "armor 3-"
    );
    assert_eq!(
        acting(&[RIFLEMAN], &["apc @ K30"])
            .play(RIFLE_SHOT, &[2])
            .rolling(),
        "armor 5-"
    );
}

fn damaging(game: &mut Game, id: &str, dice: &[i32], answers: &[&str]) {
    game.call(dice, answers, |cx| {
        damage::wound(cx, model(id), 1, Some(model("c.1")))
    });
}

/// Red's tank `b` takes a point from Blue's `c`.
fn tank_after(dice: &[i32], answers: &[&str]) -> Game {
    let mut game = table(&["pup @ A1", "tank @ K15 s"], &[BYSTANDER]).build();
    damaging(&mut game, "b.1", dice, answers);
    game
}

#[test]
fn vehicle_damage_roll() {
    assert!(tank_after(&[5], &[]).marks("b.1").is_empty());
    assert_eq!(tank_after(&[6, 2], &[]).marks("b.1"), ["immobilized"]);
    assert!(!tank_after(&[10], &[]).lives("b.1"));
    let mut game = tank_after(&[1], &[]);
    damaging(&mut game, "b.1", &[9], &[]);
    assert!(!game.lives("b.1"));
}

#[test]
fn detonation_hits_within_three() {
    let mut game = riding("kommander @ K11");
    // The kommander saves on 1-, and falls. One passenger fails its armor; the other flies 5" east.
    damaging(&mut game, "b.1", &[10, 1, 1, 4, 3, 10, 3], &[]);
    assert_eq!(game.rolls()[1].need, Some(crate::dice::Need::AtMost(1)));
    assert!(game.is_prone("c.1") && !game.lives("a.1") && game.is_prone("a.2"));
    assert_eq!(game.place("a.2"), "P5");
}

#[test]
fn internal_damage_results() {
    assert!(tank_after(&[6, 1], &[]).marks("b.1").is_empty());
    let mut game = tank_after(&[6, 4], &[]);
    assert_eq!(game.full_mp(model("b.1")), 10);
    damaging(&mut game, "b.1", &[5, 5], &[]);
    assert!(game.shows("b.1", Status::Immobile));
    assert_eq!(
        tank_after(&[6, 6, 5], &["wreck main-cannon"]).marks("b.1"),
        ["lost: Main cannon"]
    );
    let mut game = tank_after(&[6, 8], &[]);
    damaging(&mut game, "b.1", &[5, 9], &[]);
    assert_eq!(game.marks("b.1"), ["haywire -4"]);
    assert_eq!(tank_after(&[6, 10], &[]).life("b.1"), 3);
}

#[test]
fn internal_damage_may_hit_passengers() {
    let mut game = riding(BYSTANDER);
    damaging(&mut game, "b.1", &[6, 4, 1], &[]);
    assert!(game.lives("a.1"));
    damaging(&mut game, "b.1", &[5, 3, 4, 3, 1], &[]);
    assert!(!game.lives("a.1") && game.lives("a.2"));
}

#[test]
fn vehicles_pass_brains_and_guts() {
    let mut game = acting(
        &["bull +fearsome-roar, ragha-warrior +hypnosis @ K5, N5"],
        &["apc @ K14"],
    );
    game.play("roar a b.1", &[]).play("hypnotize a b.1", &[]);
    assert_eq!(
        (game.rolling().as_str(), game.marks("b.1").len()),
        ("nothing", 0)
    );
    assert_eq!(
        first_roll(&["2 apc @ K5 s, Z5 s"], &[BYSTANDER], "end"),
        "nothing"
    );
}

#[test]
fn a_holder_may_fire_at_passengers_as_they_get_out() {
    let mut game = riding("vanguard @ K20 n");
    game.arrange(|cx| cx.model_mut(model("c.1")).mp = 5)
        .give("c.1", Status::Holding);
    assert!(game.play("disembark a K8", &[]).accepts("intervene c"));
}

#[test]
fn a_passenger_lost_in_a_detonation_leaves_its_resource_at_the_wreck() {
    let mut game = riding("pup @ K20");
    game.give("a.1", Status::Carrying);
    damaging(&mut game, "b.1", &[10, 4, 3, 10, 3], &[]);
    let dropped: Vec<_> = game.markers().map(|it| it.at).collect();
    assert_eq!(dropped, [cell("K5")]);
}
