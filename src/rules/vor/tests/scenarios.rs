//! The scenarios.

use super::*;
use crate::rules::vor::markers::{self, MarkerKind};
use crate::rules::vor::scenario::ScenarioFile;
use crate::rules::vor::turn::Stage;

#[test]
fn ambush_deployment_and_length() {
    let ambush = |roll| {
        table(&["bull", "momma"], &["commander", "officer"])
            .scenario("ambush")
            .open_ended()
            .start(&[roll])
    };
    assert_eq!(
        [2, 3, 8, 9].map(|roll| ambush(roll).board.last_turn()),
        [4, 5, 5, 6].map(Some)
    );
    let mut game = ambush(1);
    assert!(!game.accepts("deploy c P20") && !game.accepts("deploy c AG20"));
    game.play("deploy c Q20", &[]).play("deploy d AF20", &[]);
    assert!(!game.accepts("deploy a west T20"));
    game.play("deploy a west C20", &[])
        .play("deploy b east AT20", &[]);
    assert_eq!(game.board.turn(), 1);
}

#[test]
fn ambush_stuns_first_turn() {
    let mut game = table(&[RIFLEMAN], &["officer, rad-trooper @ X20, Y20"])
        .scenario("ambush")
        .start(&[]);
    game.play("activate a", &[])
        .play("end", &[])
        .roll("brains 5-", 6);
    assert_eq!(game.red_again().play("end", &[]).rolling(), "nothing");
}

#[test]
fn take_and_hold_needs_sole_control() {
    let holding = |blue, roll| {
        table(&["pup @ X16"], &[blue])
            .scenario("take-and-hold")
            .open_ended()
            .start(&[roll])
    };
    assert_eq!(
        [3, 4, 8, 9].map(|roll| holding(BYSTANDER, roll).board.last_turn()),
        [5, 6, 6, 7].map(Some)
    );

    // The objective covers rows 23 to 26.
    let mut game = holding("pup @ X33", 1);
    for _ in 0..5 {
        game.red_again().end_turn();
    }
    assert_eq!((game.board.outcome(), game.board.turn()), (None, 6));
    game.red_again()
        .play("end", &[])
        .play("move b X34", &[])
        .play("end", &[]);
    assert_eq!(game.winner(), Some(1));
}

#[test]
fn resource_markers_placed_and_scored() {
    let mut game = table(&["pup @ N13"], &[BYSTANDER])
        .scenario("resource-raid")
        .turns(1)
        .start(&[]);
    assert!(!game.accepts("mark M14"));
    game.play("mark N14", &[]);
    assert!(game.asked() == 2 && !game.accepts("mark V14"));
    for at in ["W14", "AF14", "N30", "W30", "AF30"] {
        game.play(&format!("mark {at}"), &[]);
    }
    game.red_again()
        .play("move a N14", &[])
        .play("pick-up a", &[1])
        .end_turn();
    assert_eq!((game.glory(1), game.winner()), (50, Some(1)));
}

#[test]
fn resource_pickup_and_burden() {
    let mut game = table(&[RIFLEMAN], &["standard-infantry @ K20"])
        .scenario("resource-raid")
        .build();
    game.arrange(|cx| {
        markers::add(cx, MarkerKind::Resource, cell("K6"));
        cx.state_mut().stage = Stage::Zoning;
    });
    game.start(&[]).red_again();
    assert!(!game.accepts("pick-up a"));
    game.play("move a K6", &[])
        .play("pick-up a", &[])
        .roll("power 3-", 4);
    assert_eq!(game.mp("a.1"), 7);
    game.play("pick-up a", &[3]).end_turn().red_again();
    assert_eq!(
        (
            game.mp("a.1"),
            game.accepts(RIFLE_SHOT),
            game.accepts("drop a")
        ),
        (8, false, true)
    );
    game.play("end", &[])
        .play("fire b.1 pitbull-assault-rifle a.1", &[9])
        .roll("grip 3-", 4);
    assert!(!game.shows("a.1", Status::Carrying));
    assert_eq!(game.markers_of(MarkerKind::Resource).len(), 1);
}

#[test]
fn skirmish_retreat_below_half() {
    let mut game = table(&[RIFLEMAN], &["pup @ K10", "pup @ K12", BYSTANDER])
        .scenario("skirmish")
        .begin();
    game.arrange(|cx| cx.score(seat(2), crate::force::Points(99), "a head start"))
        .start(&[]);
    game.play(RIFLE_SHOT, &[2, 1])
        .play("fire a.1 pitbull-assault-rifle c.1", &[2, 1]);
    assert!(game.board.outcome().is_none());
    assert_eq!(
        (game.play("end", &[]).winner(), game.glory(1)),
        (Some(1), 16)
    );

    let mut at_half = table(&[RIFLEMAN], &["pup @ K10", BYSTANDER])
        .scenario("skirmish")
        .begin();
    assert_eq!(
        at_half.play(RIFLE_SHOT, &[2, 1]).play("end", &[]).asked(),
        2
    );
}

#[test]
fn bloodbath_runs_to_last_force() {
    let scene = |id| table(&["standard-infantry @ K1"], &["2 pup @ K10, K12"]).scenario(id);
    assert!(scene("confrontation").begin().accepts("leave a.1"));
    let mut game = scene("bloodbath").open_ended().begin();
    assert!(!game.accepts("leave a.1") && game.board.last_turn() == Some(30));
    assert!(game.play(RIFLE_SHOT, &[2, 1, 9, 10]).lives("b.2"));
    assert_eq!(
        game.play("fire a.1 pitbull-assault-rifle b.2", &[2, 1])
            .winner(),
        Some(1)
    );
}

#[test]
fn a_scattered_blast_shakes_the_grip_of_whoever_it_catches() {
    let mut game = acting(
        &["standard-infantry +frag-grenades @ K5"],
        &["rad-trooper @ K14", "rad-trooper @ T14"],
    );
    // It misses, and lands five inches east. The carrier is unhurt, and keeps its feet.
    game.give("c.1", Status::Carrying)
        .play("fire a.1 frag-grenade b.1", &[9, 9, 3, 9, 9]);
    assert_eq!(game.rolling(), "grip 3-");
}

#[test]
fn an_ambush_of_ones_own_is_for_two_seats_whatever_it_says() {
    let text = r#"(name: "Trap", goal: "", mission: Ambush, most_seats: 4, map: Named("outpost"), forces: [])"#;
    let file: ScenarioFile = ron::from_str(text).unwrap();
    assert_eq!(file.listing(&Id::literal("trap")).seats, 2..=2);
}
