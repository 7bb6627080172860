//! Leaders, and Break tests up the chain of command.

use super::*;
use crate::rules::space_fantasy::leadership::{break_tests, unit_test};

fn with_an_enemy(table: Table) -> Game {
    table.blue("thrall", "J55").before(Shooting, |_| {})
}

fn tests_after(game: &mut Game, losses: &str, dice: &[i32]) {
    slay(game, losses);
    game.call(dice, &[], break_tests);
}

/// A captain `a`; platoons `b` with `c d e` and `f` with `g h`; and a gun `i`, assigned to the second.
fn company() -> Game {
    let mut table = table().red("captain", "A1").leading("Company");
    for (row, name, squads) in [(3, "First", 3), (5, "Second", 2)] {
        table = table
            .red("lieutenant", &format!("A{row}"))
            .leading(name)
            .under("Company");
        for column in ["C", "E", "G"].iter().take(squads) {
            table = table.red("fusilier", &format!("{column}{row}")).under(name);
        }
    }
    with_an_enemy(table.red("gun-team", "K5").under("Second"))
}

#[test]
fn unit_always_has_a_leader() {
    let table = table()
        .red("fusilier +long-rifle", "J5")
        .blue("sergeant, 2 fusilier", "J23, K23, L23");
    let mut game = table.asking_for_casualties().at(Shooting);
    game.play("aim a.1 long-rifle b b.1", &[])
        .play("shoot a b", &kills(1, 0));
    assert_asked(&game, 2, "new leader");
    game.play("lead b.3", &[]);
    assert_eq!(game.marks("b.3"), ["leader"]);
}

#[test]
fn independent_leaders_act_alone() {
    let mut game = table()
        .red("lieutenant", "J5")
        .red("2 fusilier", "K5, L5")
        .blue("thrall", "J55")
        .at(Movement);
    game.play("move a D5", &[]);
    assert_eq!(
        (places(&game, "a"), places(&game, "b")),
        ("D5".into(), "K5 L5".into())
    );
}

#[test]
fn attachment_is_permanent() {
    let table = table()
        .red("sergeant, 2 fusilier", "")
        .entry(|it| it.name = Some("First".into()));
    let table = table
        .red("2 gun-team", "")
        .entry(|it| it.attach = Some("First".into()));
    let mut game = table
        .blue("thrall", "")
        .placing(&["a J5", "b J50"])
        .before(Shooting, |_| {});
    assert_eq!(game.strength(unit("a")), 5);
    tests_after(&mut game, "a.2 a.3", &[]);
    tests_after(&mut game, "a.1", &[3]);
    assert_eq!(game.strength(unit("a")), 0);
}

#[test]
fn assigned_unit_joins_command() {
    let mut game = company();
    tests_after(&mut game, "g.1 h.1", &[2]);
    assert_eq!(fallen(&game), "f.1 g.1 h.1 i.1");
}

#[test]
fn unit_tests_on_best_leadership() {
    let mut game = with_an_enemy(table().red("goad, thrall", "J5, K5"));
    assert!(game.call(&[4], &[], |cx| unit_test(cx, unit("a"))));
    slay(&mut game, "a.1");
    assert!(!game.call(&[4], &[], |cx| unit_test(cx, unit("a"))));
}

#[test]
fn command_tests_on_senior_survivor() {
    let mut game = company();
    tests_after(&mut game, "c.1 d.1", &[3]);
    assert_eq!(fallen(&game), "c.1 d.1", "the lieutenant passes on 3+");
    let mut game = company();
    tests_after(&mut game, "b.1 c.1 d.1", &[3]);
    assert_eq!(fallen(&game), "b.1 c.1 d.1 e.1", "a fusilier needs 4+");
}

#[test]
fn any_unit_leader_ranks_with_a_sergeant() {
    let table = table().red("sergeant", "A1").red("grenadier", "C1");
    let table = table
        .red("fusilier", "E1")
        .red("fusilier", "G1")
        .red("fusilier", "I1");
    let mut game = with_an_enemy(table);
    tests_after(&mut game, "c.1 d.1 e.1", &[3]);
    assert_eq!(fallen(&game), "c.1 d.1 e.1", "the grenadier passes on 3+");
}

#[test]
fn unit_breaks_below_half() {
    let mut game = with_an_enemy(table().red("6 fusilier", "J5, K5, L5, M5, N5, O5"));
    tests_after(&mut game, "a.4 a.5 a.6", &[]);
    tests_after(&mut game, "a.3", &[4]);
    game.arrange(|cx| turn::begin_phase(cx, Firefight));
    game.call(&[], &[], break_tests);
    tests_after(&mut game, "a.2", &[3]);
    assert_eq!(game.strength(unit("a")), 0);
}

#[test]
fn command_breaks_below_half() {
    let mut game = company();
    tests_after(&mut game, "b.1 c.1", &[]);
    tests_after(&mut game, "d.1", &[1]);
    assert_eq!(fallen(&game), "b.1 c.1 d.1 e.1");
}

#[test]
fn force_break_loses_the_game() {
    let table = table()
        .red("fusilier", "J5")
        .red("fusilier", "L5")
        .red("fusilier", "N5");
    let mut game = with_an_enemy(table);
    slay(&mut game, "a.1 b.1");
    game.start(&[3]);
    assert_eq!(game.board.outcome().unwrap().winner, Some(seat(2)));
}

#[test]
fn break_tests_run_bottom_up() {
    // The first platoon's flight is what takes the company under half.
    let mut game = company();
    tests_after(&mut game, "c.1 d.1 g.1", &[1, 1]);
    assert_eq!(game.units_of(seat(1)).count(), 0);
    let mut game = company();
    tests_after(&mut game, "c.1 d.1 g.1", &[6]);
    assert_eq!(game.units_of(seat(1)).count(), 6);
}
