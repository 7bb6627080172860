use super::*;
use crate::rules::sarcophagus::morale;

fn panicking(red: &str, blue: &str, dice: &[i32]) -> Game {
    let mut game = fight(&[red, "@Z30"], &[blue]);
    game.run(dice, &[], |cx| morale::test(cx, model("a.1")));
    game
}

fn at_turn(turn: u16, red: &[&str], blue: &[&str], prepare: impl Fn(&mut Cx)) -> Game {
    let mut game = mustered(open_table(), red, blue);
    game.arrange(|cx| {
        cx.emit(Event::TurnBegan(turn - 1));
        cx.state_mut().agenda = [Beat::TopOfTurn].into();
        prepare(cx);
    });
    game.start(&[]);
    game
}

#[test]
fn group_shaken_at_half() {
    let mut game = fight(&["@C2"], &["@J12", "@L12", "@N12", "@P12"]);
    assert!(!game.slay("b.4", "a.1").is_shaken(unit("b")));
    game.scar("b.3", Part::Legs, 6).play("end", &[7, 6, 7]);
    assert_eq!(
        ["b.1", "b.2", "b.3"].map(|it| game.of(it).is(Status::Panicked)),
        [false, true, false]
    );
}

#[test]
fn force_flagging_at_two_thirds() {
    let flagging = || {
        at_turn(2, &["@C2"], &["@J12", "@L12", "@N12"], |cx| {
            ["b.1", "b.2"]
                .into_iter()
                .for_each(|it| cx[model(it)].body.damage[Part::Legs] = 6)
        })
    };
    assert!(flagging().dictate(&[2]).board.outcome().is_none());
    assert_eq!(flagging().dictate(&[3]).winner(), Some(1));
}

#[test]
fn rout_ends_the_sortie() {
    let mut game = at_turn(2, &["@C2"], &["@C3", "@L12", "@N12"], |cx| {
        cx[model("b.2")].suffer(Status::Downed);
        ["b.1", "b.2"]
            .into_iter()
            .for_each(|it| cx[model(it)].body.damage[Part::Legs] = 6);
    });
    assert_eq!(game.dictate(&[12]).winner(), Some(1));
    assert_eq!(
        ["b.1", "b.2", "b.3"].map(|it| game.of(it).record.is_left_behind),
        [true, false, false]
    );
}

#[test]
fn voluntary_rout() {
    let mut game = at_turn(2, &["@C2", "@E2"], &["@L12"], |cx| {
        cx[model("a.2")].suffer(Status::Downed)
    });
    assert!(!game.accepts("retreat"));
    assert_eq!(game.play("rout", &[]).winner(), Some(2));
    assert_eq!(
        ["a.1", "a.2"].map(|it| game.of(it).record.is_left_behind),
        [false, true]
    );
}

#[test]
fn tactical_retreat() {
    let mut game = at_turn(5, &["@C2", "@E2", "@T20"], &["@C3", "@T21"], |_| {});
    assert_eq!(game.play("retreat", &[]).winner(), Some(2));
    assert_eq!(
        ["a.1", "a.3"].map(|it| game.of(it).record.is_left_behind),
        [false, true]
    );
}

#[test]
fn panic_flees_then_only_rallies() {
    let game = panicking("@T9", "@T1", &[6]);
    assert_eq!((game.at("a.1"), game.of("a.1").ap), ("N9".into(), 2));
    assert!(
        game.accepts("rally a.1 a.1")
            && !game.accepts("shoot a.1 b.1")
            && !game.accepts("move a.1 N10")
    );
}

#[test]
fn unrallied_model_runs_off() {
    let running = |place| {
        fight(&[place, "@Z30"], &["@T30"])
            .afflict("a.1", Status::Panicked)
            .wake("a.1", &[])
            .of("a.1")
            .clone()
    };
    assert_eq!((running("@T12").ap, running("@T12").duty.exit), (1, None));
    assert_eq!(running("@T9").duty.exit, Some(Exit::Fled));
}

#[test]
fn panic_while_engaged() {
    let game = panicking("@T15", "@T16", &[6, 6, 7, 2, 7]);
    assert_eq!(
        (
            game.damage("a.1", Part::Torso),
            game.at("a.1"),
            game.of("a.1").ap
        ),
        (2, "T12".into(), 1)
    );
}
