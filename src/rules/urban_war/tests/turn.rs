use super::*;
use crate::engine::Viewer;
use crate::engine::trial::seat;

fn two_a_side() -> Table {
    let red = table().red(RETAINER, "B2", Snap).red(RETAINER, "H2", Snap);
    red.blue(RETAINER, "B58", Snap).blue(RETAINER, "H58", Snap)
}

#[test]
fn natural_ten_succeeds_and_natural_one_fails() {
    // 6+, at -2 for a snap shot, -1 for moving and -2 for panic.
    let mut game = table()
        .red(RETAINER, "B2", Snap)
        .panicked()
        .blue(RETAINER, "B20", Done)
        .begin();
    game.dictate(&[1])
        .play("shoot a.1 b.1 moving", &[10])
        .wants("damage", 5);

    // 5+, at +3 for calibre and +2 for tactical awareness.
    let red = table().red("triad-boss +cal-3", "B2", Lock);
    let mut game = red
        .blue(RETAINER, "F2", Done)
        .blue(RETAINER, "B12", Done)
        .begin();
    game.play("shoot a.1 c.1", &[1]).asks(2, "activate");
}

#[test]
fn deployment_alternates_after_a_roll_off() {
    let red = sized(48).red(RETAINER, "", Snap).red(RETAINER, "", Snap);
    let mut game = red
        .blue(RETAINER, "", Snap)
        .blue(RETAINER, "", Snap)
        .start(&[4, 4, 3, 8]);
    game.asks(2, "zone")
        .play("zone north", &[])
        .asks(2, "deploy");
    assert!(!game.accepts("deploy c.1 B13"));
    game.play("deploy c.1 B12", &[]).asks(1, "deploy");
    assert!(!game.accepts("deploy a.1 B36"));
    game.play("deploy a.1 B37", &[]).asks(2, "deploy");
    game.play("deploy d.1 H1", &[])
        .play("deploy b.1 H48", &[])
        .asks(1, "order");
    assert_eq!(
        game.board.gap(model("a.1"), model("c.1")),
        Length::inches(24)
    );
}

#[test]
fn three_seats_deploy_in_corners() {
    let two = sized(48).red(RETAINER, "", Snap).blue(RETAINER, "", Snap);
    let mut game = two.seat(3, RETAINER, "", Snap).start(&[1, 2, 3]);
    game.asks(3, "zone")
        .play("zone south-east", &[])
        .asks(1, "zone");
    assert!(!game.accepts("zone south-east"));
    game.play("zone north-west", &[])
        .play("zone north-east", &[]);
    assert!(game.accepts("deploy c.1 AK37") && !game.accepts("deploy c.1 AJ37"));
}

#[test]
fn turn_runs_markers_then_orders_then_activation() {
    let red = table()
        .red(RETAINER, "B2", Watch)
        .red(RETAINER, "H2", Done)
        .panicked();
    let mut game = red.blue(RETAINER, "H3", Done).begin();
    game.asks(2, "activate").idle().asks(1, "order");
    assert_eq!(game.board.turn(), 2);
    assert_eq!(game.marks("a.1"), [""; 0]);
    assert_eq!(game.marks("b.1"), ["panicked", "engaged"]);
    game.order_all("snap-fire").asks(1, "activate");
}

#[test]
fn orders_are_secret_until_all_are_given() {
    let mut game = two_a_side().start(&[]);
    game.play("all lock-fire", &[])
        .play("over-watch b.1", &[])
        .play("done", &[]);
    assert!(game.asks(2, "order").question().is_secret());
    game.play("all snap-fire", &[]);
    assert!(!game.log().contains("lock-fire"));
    assert_eq!(
        game.view(Viewer::Seat(seat(2))).marks(model("a.1")).count(),
        0
    );
    game.play("done", &[]);
    assert!(
        game.log()
            .contains("Red orders over-watch b.1; lock-fire a.1")
    );
    assert!(game.question().prompt().contains("initiative"));
}

#[test]
fn engaged_model_must_take_snap_fire() {
    let mut game = table()
        .red(RETAINER, "B2", Snap)
        .blue(RETAINER, "C3", Snap)
        .start(&[]);
    game.play("all lock-fire", &[]);
    assert!(game.is("a.1", "snap-fire"));
    assert!(game.refusal("lock-fire a.1").contains("close combat"));
    assert!(!game.accepts("over-watch a.1"));
}

#[test]
fn overwatch_is_refused_with_enemy_in_short_range() {
    let may_watch = |table: Table, enemy| {
        let mut game = table
            .red(RETAINER, "B2", Snap)
            .blue(RETAINER, enemy, Snap)
            .start(&[]);
        game.play("all snap-fire", &[]).accepts("over-watch a.1")
    };
    assert!(!may_watch(table(), "B15"));
    assert!(may_watch(table(), "B16"));
    assert!(may_watch(table().with(Terrain::Wall, "A8:D8"), "B15"));
}

#[test]
fn initiative_winner_names_the_first_player() {
    let mut game = two_a_side().start(&[]);
    game.play("all snap-fire", &[])
        .play("done", &[])
        .play("all snap-fire", &[]);
    game.play("done", &[9, 3]).asks(1, "first");
    game.play("first 2", &[]).asks(2, "activate");
}

#[test]
fn overwatch_then_snap_fire_then_lock_fire() {
    let mut game = two_a_side()
        .blue(RETAINER, "N58", Snap)
        .blue(RETAINER, "T58", Snap)
        .start(&[]);
    game.play("all snap-fire", &[])
        .play("lock-fire b.1", &[])
        .play("done", &[]);
    game.play("all snap-fire", &[])
        .play("over-watch e.1", &[])
        .play("lock-fire f.1", &[]);
    game.play("done", &[1, 2]).play("first 2", &[]);
    assert_eq!(game.status(model("e.1")).readiness, Readiness::Watching);
    assert!(!game.accepts("wait f.1"));
    for (seat, actor) in [(2, "c.1"), (1, "a.1"), (2, "d.1"), (2, "f.1"), (1, "b.1")] {
        game.asks(seat, "activate")
            .play(&format!("wait {actor}"), &[]);
    }
    assert_eq!(game.board.turn(), 2);
}

#[test]
fn sight_is_all_round_and_models_block_it() {
    let red = table().red(RETAINER, "B2 n", Snap);
    let game = red
        .blue(RETAINER, "B6", Done)
        .blue(RETAINER, "B10", Done)
        .begin();
    assert!(game.accepts("shoot a.1 b.1"));
    assert!(game.refusal("shoot a.1 c.1").contains("out of sight"));
}

#[test]
fn friends_within_two_inches_do_not_block_sight() {
    let sees_past = |friend| {
        let red = table()
            .red(RETAINER, "B2", Snap)
            .red(RETAINER, friend, Done);
        red.blue(RETAINER, "B12", Done)
            .begin()
            .accepts("shoot a.1 c.1")
    };
    assert!(sees_past("B5"));
    assert!(!sees_past("B6"));
}

#[test]
fn a_scenario_file_may_fix_where_models_start_but_not_last_no_turns() {
    let file = |more| {
        let head = r#"name: "Own", goal: "", victory: Objectives, map: Named("city"), forces: []"#;
        from_ron(&format!("({head}, {more})"))
    };
    let (mut rules, id) = (rules(), Id::new("own"));
    let fixed = file(r#"starts: [(subject: "a.1", at: "D2")]"#);
    rules.scenarios.push((id.clone(), fixed.unwrap()));
    assert_eq!(rules.starts(&id), ["a.1 D2".parse().unwrap()]);
    assert!(file("turns: 1").is_ok() && file("turns: 0").is_err());
}
