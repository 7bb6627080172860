//! The Melee phase, and the moves that follow it.

use super::*;
use crate::rules::space_fantasy::damage::{Spread, resolve};

fn shaken(it: &mut State) {
    (it[unit("a")].suppressed, it[unit("a")].turn.in_firefight) = (true, true);
}

#[test]
fn melee_hits_go_to_nearest_ranks() {
    for (hits, victims) in [(1, "b.1"), (2, "b.1 b.2"), (4, "b.1 b.2")] {
        let table = table()
            .with(Terrain::Wall, "I1", "I20")
            .with(Terrain::Wall, "L1", "L20");
        let table = table.red("gravemaw", "J4").blue("3 fusilier", "J6, J8, J9");
        let mut game = table.before(Melee, |_| {});
        let volley = Volley::plan(&game, &[unit("a")], &[unit("b")]);
        let dice = [vec![6; hits], vec![1; 4 - hits], vec![6; hits]].concat();
        game.call(&dice, &[], |cx| resolve(cx, &volley, &mut Spread::new()));
        assert_eq!(fallen(&game), victims);
    }
}

#[test]
fn suppressed_cannot_charge() {
    let table = || {
        table()
            .red("fusilier", "J5")
            .red("fusilier", "L5")
            .blue("fusilier", "J10")
    };
    let suppress = |it: &mut State| it[unit("a")].suppressed = true;
    assert_refused(&table().given(Melee, suppress), "charge a c", "Suppressed");
    assert!(table().given(Movement, suppress).accepts("move a D5"));
    assert_eq!(
        needs(&duel("fusilier", "fusilier", Melee).given(Melee, suppress)),
        "1d6 4+ 2+ 5+"
    );
}

#[test]
fn charge_six_nearest_first() {
    let table = table()
        .red("3 fusilier", "J3, K5, J6")
        .red("fusilier", "T4");
    let mut game = table
        .blue("2 fusilier", "J12, K12")
        .blue("fusilier", "T12")
        .at(Melee);
    assert_refused(&game, "charge b d", "no enemy in 6\"");
    game.play("charge a c", &[]);
    let touches = |id| {
        game.bases(unit("c"))
            .any(|it| it.touches(game.model(id).base))
    };
    assert!(touches("a.3") && touches("a.2") && !touches("a.1"));
    assert_eq!(game.model("a.1").base.at, cell("J9"));
}

#[test]
fn a_charger_who_can_reach_no_enemy_touches_an_engaged_friend() {
    // Straight ahead, a.2 would stop an inch short of b.2 and touch nobody.
    let mut game = table()
        .red("2 fusilier", "J8, N4")
        .blue("2 fusilier", "J11, N12")
        .at(Melee);
    game.play("charge a b", &[]);
    assert_eq!(game.model("a.1").base.at, cell("J10"));
    assert_eq!(game.board.gap(model("a.2"), model("a.1")), Length::ZERO);
}

#[test]
fn charges_are_all_declared_before_any_is_made() {
    let mut game = table()
        .red("fusilier", "J5")
        .red("fusilier", "L5")
        .blue("fusilier", "K10")
        .at(Melee);
    game.play("charge a c", &[]);
    assert_eq!(places(&game, "a"), "J5");
    game.play("charge b c", &[]);
    assert_eq!(
        (gap(&game, "a", "c"), gap(&game, "b", "c")),
        (Length::ZERO, Length::ZERO)
    );
}

#[test]
fn defender_piles_in() {
    let table = table()
        .red("fusilier", "J5")
        .blue("3 fusilier", "J10, J18, J19");
    let mut game = table.blue("fusilier", "N10").at(Melee);
    game.play("charge a b", &[]);
    assert_eq!(places(&game, "a"), "J9");
    assert_eq!(places(&game, "b"), "J10 J12 J19");
    assert_eq!(places(&game, "c"), "N10");
}

#[test]
fn melees_chain_and_are_simultaneous() {
    let mut game = table()
        .red("fusilier", "J5")
        .red("fusilier", "J7")
        .blue("fusilier", "J6")
        .at(Melee);
    assert_asked(&game, 1, "a b against c");
    game.play("fight", &[])
        .play("fight", &[kills(1, 1), kills(1, 0)].concat());
    assert_eq!(fallen(&game), "a.1 c.1");
}

#[test]
fn melee_holds_infantry_in_place() {
    let with_onlooker = || {
        table()
            .red("fusilier", "J5")
            .red("fusilier", "Z6")
            .blue("fusilier", "J6")
    };
    assert_refused(&with_onlooker().at(Movement), "move a J2", "held in melee");
    let game = with_onlooker().blue("fusilier", "Z30").at(Shooting);
    assert_refused(&game, "shoot b c", "it is in melee");
    assert_refused(&game, "shoot a d", "held in melee");
    assert_asked(
        &duel("fusilier", "fusilier", Melee).at(Firefight),
        1,
        "Melee",
    );
}

#[test]
fn suppressed_fighters_test_or_fall_back() {
    let table = || table().red("fusilier", "J20").blue("fusilier", "J30");
    let mut game = table().given(Melee, shaken);
    game.dictate(&[3]);
    assert_eq!(places(&game, "a"), "J14");

    for (answer, place) in [("no", "J20"), ("yes", "J14")] {
        let mut game = table().given(Melee, shaken);
        game.dictate(&[4]).play(answer, &[]);
        assert_eq!(places(&game, "a"), place);
    }
    let game = table().given(Melee, |it| it[unit("a")].suppressed = true);
    assert_asked(&game, 2, "move your units");
}

#[test]
fn fall_back_is_a_move_away() {
    let mut game = table()
        .red("2 fusilier", "T20, T22")
        .blue("fusilier", "AD20")
        .given(Melee, shaken);
    game.dictate(&[1]);
    assert_eq!(game.model("a.1").base.at, cell("N20"));
    assert!(gap(&game, "a", "b") >= Length::inches(15));
    assert!(game.board.gap(model("a.1"), model("a.2")) <= Length::inches(2));
}

/// Red's `a` fails its test and leaves `c`; `b` and `d` fight on.
fn after_two_melees() -> Game {
    let table = table()
        .red("fusilier", "J20")
        .red("2 fusilier", "AJ20, AJ15");
    let table = table.blue("fusilier", "J21").blue("fusilier", "AJ21");
    let mut game = table.given(Melee, |it| it[unit("a")].suppressed = true);
    game.play("fight", &[])
        .play("fight", &[1, 1])
        .play("fight", &[])
        .play("fight", &[1, 1, 1]);
    game
}

#[test]
fn fall_back_then_pile_in_then_follow_up() {
    let game = after_two_melees();
    let log = game.log();
    assert!(
        log.find("falls back").unwrap() < log.find("piles in").unwrap(),
        "{log}"
    );
    assert_eq!(game.board.gap(model("b.2"), model("d.1")), Length::ZERO);
    assert_asked(&game, 2, "Follow Up");
    assert!(game.accepts("follow-up c J25") && !game.accepts("follow-up d AJ25"));
}

#[test]
fn follow_up_never_ends_closer() {
    let mut game = after_two_melees();
    assert_refused(&game, "follow-up c J20", "nearer to the enemy");
    assert!(!game.accepts("follow-up c J28"));
    game.play("follow-up c P21", &[]);
    assert_eq!(places(&game, "c"), "P21");
}
