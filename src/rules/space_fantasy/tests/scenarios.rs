//! Setting up and winning. On this table the centre line runs between rows 30 and 31.

use super::*;
use crate::engine::Ruleset;
use crate::files::from_ron;
use crate::force::Points;
use crate::id::Id;
use crate::rules::space_fantasy::scenario::as_phase_ends;
use crate::table::Base;

fn scenario(id: &str) -> Table {
    Table(Scene::open(60, 60).scenario(id).turns(2))
}

fn winner(game: &Game) -> Option<u8> {
    game.board
        .outcome()
        .expect("the game is over")
        .winner
        .map(|it| it.number())
}

/// Ends every phase of so many players' turns.
fn idle(game: &mut Game, turns: usize) {
    for _ in 0..turns {
        let active = game.state.active;
        while game.board.outcome().is_none() && game.state.active == active {
            game.play("end", &[]);
        }
    }
}

#[test]
fn sides_set_up_in_turn_over_twelve_inches_from_the_centre() {
    let mut game = table()
        .red("2 fusilier", "")
        .blue("2 thrall", "")
        .0
        .start(&[1, 6]);
    assert_asked(&game, 2, "set up");
    assert!(game.accepts("deploy b J43") && !game.accepts("deploy b J42"));
    game.play("deploy b J43 cowering", &[]);
    assert!(game.accepts("deploy a J18") && !game.accepts("deploy a J19"));
    game.play("accept", &[]);
    assert_asked(&game, 2, "move your units");
    assert!(game.state[unit("b")].cowering);
}

#[test]
fn meeting_engagement_scores_objectives() {
    // Red has the first to itself; the second is contested, and a lone leader cannot hold the third.
    let table = scenario("meeting-engagement")
        .red("gravemaw", "P22")
        .red("gravemaw", "AE22");
    let table = table
        .red("gravemaw", "A1")
        .red("cantor", "AZ30")
        .blue("gravemaw", "AE38");
    let mut game = table.with(Terrain::Wall, "AN1", "AN60").0.start(&[6, 1]);
    idle(&mut game, 2);
    assert_eq!(
        game.board[seat(1)].score,
        Points(0),
        "nothing is scored in the first turn"
    );
    idle(&mut game, 2);
    assert_eq!(
        (game.board[seat(1)].score, game.board[seat(2)].score),
        (Points(1), Points(0))
    );
    assert_eq!(winner(&game), Some(1));
}

#[test]
fn breakthrough_won_by_holding_one() {
    let attack = || {
        scenario("breakthrough")
            .red("gravemaw", "U33")
            .blue("gravemaw", "BG58")
            .0
            .start(&[])
    };
    let mut game = attack();
    game.play("move a U38", &[]);
    assert!(
        game.board.outcome().is_none(),
        "the defender has a turn to answer"
    );
    idle(&mut game, 1);
    assert_eq!(winner(&game), Some(1));

    let mut game = attack();
    idle(&mut game, 4);
    assert_eq!(winner(&game), Some(2));
}

#[test]
fn shatter_scores_points_destroyed() {
    // Blue's force costs 234, so a lead of 7 is too little.
    for (lost, score, expected) in [("c.1", 7, None), ("b.1", 80, Some(1))] {
        let table = scenario("shatter")
            .red("gravemaw", "A1")
            .blue("cantor", "BH60")
            .blue("thrall", "BF60");
        let mut game = table
            .blue("thrall", "BD60")
            .blue("3 gravemaw", "AZ58, AW58, AT58")
            .0
            .start(&[6, 1]);
        slay(&mut game, lost);
        game.call(&[], &[], as_phase_ends);
        idle(game.start(&[]), 4);
        assert_eq!(
            (game.board[seat(1)].score, winner(&game)),
            (Points(score), expected)
        );
    }
}

#[test]
fn a_scenario_file_may_fix_where_models_start() {
    let file = r#"(
        name: "Raid", goal: "Win.", turns: 2, forces: [],
        objectives: (count: 0, south_of_centre: 0), victory: Ground(from_turn: 1),
        starts: [(subject: "a.1", at: "C3"), (subject: "b", at: "J35")],
    )"#;
    let mut rules = SpaceFantasy::load();
    let mission = from_ron(file).unwrap();
    rules.0.scenarios.push((Id::literal("raid"), mission));
    assert_eq!(rules.starts(&Id::literal("shatter")), []);

    let mut table = table().red("3 fusilier", "").blue("thrall", "");
    table.0.setup.placements = rules.starts(&Id::literal("raid"));
    let mut game = table.0.start(&[1, 6]);
    assert_asked(&game, 1, "set up");
    game.play("accept", &[]);
    assert_eq!(places(&game, "b"), "J35");
    let leader = Base::point(cell("C3"));
    assert_eq!(
        game.bases(unit("a"))
            .filter(|it| it.touches(leader))
            .count(),
        3
    );
}
