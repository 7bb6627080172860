use super::*;
use crate::engine::Fate;
use crate::engine::trial::seat;

fn scores(game: &Game) -> [i32; 2] {
    [1, 2].map(|number| game.board[seat(number)].score.0)
}

fn kill(game: &mut Game, ids: &[&str], dice: &[i32]) {
    game.arrange(|cx| {
        ids.iter()
            .for_each(|id| cx.remove(model(id), Fate::Killed, None))
    });
    game.start(dice);
}

/// Red's models, and then Blue's.
fn retainers(scenario: &str, turns: u16, red: &[&str], blue: &[&str]) -> Table {
    let table = sized(48).scenario(scenario, turns);
    let table = red
        .iter()
        .fold(table, |table, place| table.red(RETAINER, place, Snap));
    blue.iter()
        .fold(table, |table, place| table.blue(RETAINER, place, Snap))
}

fn after_a_quiet_turn(table: Table) -> Game {
    let mut game = table.start(&[]);
    game.order_all("lock-fire").idle();
    game
}

#[test]
fn last_force_standing_wins() {
    for scenario in ["most-survivors", "objectives", "take-the-position"] {
        let mut game = retainers(scenario, 6, &["B2"], &["B13"]).start(&[]);
        game.order_all("lock-fire")
            .play("wait a.1", &[])
            .play("shoot b.1 a.1", &[6, 5]);
        assert_eq!(game.winner(), Some(2));
    }
}

#[test]
fn most_survivors_counts_points_left_in_play() {
    let game = after_a_quiet_turn(
        retainers("most-survivors", 1, &["B2", "F2"], &[]).blue("sniper", "B40", Snap),
    );
    assert_eq!((scores(&game), game.winner()), ([36, 51], Some(2)));
    assert_eq!(
        after_a_quiet_turn(retainers("most-survivors", 1, &["B2"], &["B40"])).winner(),
        None
    );
}

#[test]
fn strategic_withdrawal_tests_the_leader_each_turn() {
    let after_losing = |dead: &[&str], losses| {
        let mut table = retainers("strategic-withdrawal", 9, &["B2"], &["B40", "F40", "J40"]);
        table.scene = table.scene.set("losses", losses);
        let mut game = table.blue("triad-boss", "N40", Snap).start(&[]);
        kill(game.order_all("lock-fire"), dead, &[]);
        game.idle();
        game
    };
    after_losing(&["b.1"], "half").asks(1, "order");
    after_losing(&["b.1"], "quarter").wants("withdrawal", 5);
    let mut game = after_losing(&["b.1", "e.1"], "half");
    game.wants("withdrawal", 6)
        .dictate(&[6])
        .order_all("lock-fire")
        .idle();
    assert_eq!(game.dictate(&[5]).winner(), Some(1));
}

#[test]
fn objectives_score_their_graded_points() {
    // The markers are at K24, X24 and AK24. Red holds the middle; Blue the west; the east is contested.
    let game = after_a_quiet_turn(retainers(
        "objectives",
        1,
        &["X20", "AK21"],
        &["K29", "X30", "AK28"],
    ));
    assert_eq!((scores(&game), game.winner()), ([2, 1], Some(1)));
}

#[test]
fn hold_the_pass_is_won_by_stopping_the_crossing() {
    let outcome = |turns, leader| {
        after_a_quiet_turn(retainers(
            "hold-the-pass",
            turns,
            &["B2"],
            &[leader, "F40", "J40"],
        ))
    };
    assert_eq!(outcome(6, "Z12").winner(), Some(2));
    assert_eq!(outcome(6, "Z13").board.outcome(), None);
    assert_eq!(outcome(1, "Z13").winner(), Some(1));
}

#[test]
fn take_the_position_is_won_by_holding_it() {
    let winner =
        |red, blue| after_a_quiet_turn(retainers("take-the-position", 1, &[red], &[blue])).winner();
    assert_eq!(winner("X19", "X29"), Some(2));
    assert_eq!(winner("X20", "X29"), Some(1));
    assert_eq!(winner("X19", "X30"), Some(1));

    let mut game = retainers("take-the-position", 6, &[""], &[""]).start(&[9, 1]);
    game.asks(2, "zone").play("zone south", &[]);
    assert!(game.accepts("deploy a.1 X18") && !game.accepts("deploy a.1 X17"));
}

#[test]
fn seek_and_destroy_hunts_a_nominated_model() {
    let hunt = |target| {
        let mut game =
            retainers("seek-and-destroy", 1, &["B2", "AT2"], &["B13", "AT46"]).start(&[]);
        game.asks(1, "name")
            .play("nominate b.1", &[])
            .play(&format!("nominate {target}"), &[]);
        game.order_all("lock-fire").play("shoot a.1 c.1", &[6, 5]);
        game
    };
    assert_eq!(hunt("c.1").winner(), Some(1));
    assert_eq!(hunt("d.1").idle().winner(), None);
}

#[test]
fn seek_and_destroy_is_drawn_when_two_hunters_kill_at_once() {
    let two = retainers("seek-and-destroy", 1, &["B2"], &["B13"]);
    let mut game = two.seat(3, RETAINER, "AT46", Snap).start(&[]);
    // A tied duel, in which both hit.
    game.order_all("snap-fire")
        .play("shoot a.1 b.1", &[])
        .play("react", &[6, 5, 5, 7, 5, 7, 5]);
    assert_eq!(game.winner(), None);
}
