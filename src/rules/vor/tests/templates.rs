//! Blasts, bursts and splashes.

use super::*;

const GRENADIER: &str = "standard-infantry +frag-grenades @ K5";
const GUNNER: &str = "standard-infantry +rottweiler-machine-gun @ K5";
const BURST: &str = "burst a.1 rottweiler-machine-gun b.1";

fn victims(game: &Game, command: &str) -> Vec<String> {
    let draft = game.draft(command);
    let shots = draft.preview().unwrap().shots.clone();
    shots.iter().map(|(_, victim)| victim.to_string()).collect()
}

#[test]
fn blast_hits_and_knocks_down_all_touched() {
    let mut game = acting(
        &[GRENADIER, "rad-trooper @ O14"],
        &["rad-trooper @ K14", "rad-trooper @ K19"],
    );
    game.play("fire a.1 frag-grenade c.1", &[2]);
    game.roll("damage 5-", 9)
        .roll("footing 6+", 1)
        .roll("damage 5-", 9)
        .roll("footing 6+", 1);
    assert_eq!(
        ["b.1", "c.1", "d.1"].map(|it| game.is_prone(it)),
        [true, true, false]
    );
}

#[test]
fn blast_at_ground_minus_one() {
    let mut game = acting(&[GRENADIER], &["rad-trooper @ K14"]);
    assert!(!game.accepts("fire a.1 pitbull-assault-rifle at K13"));
    assert_eq!(
        game.play("fire a.1 frag-grenade at K13", &[]).rolling(),
        "to hit 4-"
    );
}

#[test]
fn missed_blast_scatters() {
    let mut game = acting(&[GRENADIER], &["rad-trooper @ K14", "rad-trooper @ T14"]);
    // A 9 is five inches, and the third direction is east.
    game.play("fire a.1 frag-grenade b.1", &[9])
        .roll("scatter", 9)
        .roll("direction", 3)
        .dictate(&[1]);
    assert!(game.lives("b.1") && !game.lives("c.1"));
}

#[test]
fn full_auto_once_a_turn() {
    let mut game = table(&[GUNNER], &["vanguard @ K20"])
        .with(Terrain::Hedge, "A19:Z19")
        .begin();
    assert!(!game.accepts(&format!("{BURST} aimed")));
    // RC 5, +2 at short range, -1 on full-auto, and nothing for the hedge.
    game.play(BURST, &[]).roll("to hit 6-", 9).dictate(&[9]);
    assert_eq!(game.mp("a.1"), 4);

    let mut game = acting(&["vanguard +heavy-machine-gun @ K5"], &["pup @ K20"]);
    game.arrange(|cx| cx.model_mut(model("a.1")).mp = 12)
        .start(&[]);
    game.play("burst a.1 heavy-machine-gun b.1", &[9]);
    assert!(
        !game.accepts("burst a.1 heavy-machine-gun b.1")
            && game.accepts("fire a.1 heavy-machine-gun b.1")
    );
}

#[test]
fn zone_attacks_by_size() {
    for (target, rolls) in [("pup @ K20", 1), ("vanguard @ K20", 2), ("bull @ K20", 3)] {
        let mut game = acting(&[GUNNER], &[target]);
        assert_eq!(game.play(BURST, &vec![9; rolls]).rolling(), "nothing");
    }
}

#[test]
fn zone_placement_limits() {
    let squad = "4 vanguard @ K20, N20, P20, J23";
    let game = acting(&[GUNNER], &[squad]);
    assert_eq!(victims(&game, BURST), ["b.1", "b.2"]);
    assert!(
        game.refusal("burst a.1 rottweiler-machine-gun b.3")
            .contains("b.1 is nearer")
    );
    assert!(
        game.refusal(&format!("{BURST} raking"))
            .contains("higher ground")
    );

    let above = table(&[GUNNER], &[squad])
        .raised(Terrain::Roof, 4, "K5")
        .begin();
    assert_eq!(victims(&above, &format!("{BURST} raking")), ["b.1", "b.4"]);
}

#[test]
fn splash_cones_hit_without_rc() {
    let mystic = "first-circle-mystic +bael-fire-blast @ K5";
    let mut game = acting(
        &[mystic],
        &[
            "rad-trooper @ K9",
            "rad-trooper @ L12",
            "rad-trooper @ K15",
            "rad-trooper @ O12",
        ],
    );
    game.play("fire a.1 bael-fire-blast b.1", &[1])
        .roll("damage 5-", 9)
        .roll("to hit 5-", 1)
        .roll("damage 5-", 9);
    assert_eq!(game.rolling(), "nothing");
}
