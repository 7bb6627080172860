use super::*;

/// A panicked retainer that has just been activated.
fn rallying(table: Table, enemy: &str) -> Game {
    table
        .red(RETAINER, "B2", Snap)
        .panicked()
        .blue(RETAINER, enemy, Done)
        .begin()
}

#[test]
fn morale_is_checked_once_after_the_active_turn() {
    let red = table().red(VETERAN, "B2", Snap).blue(RETAINER, "B10", Done);
    let mut game = red
        .blue(RETAINER, "E11", Done)
        .blue(RETAINER, "C14", Done)
        .begin();
    game.play("shoot a.1 b.1", &[7, 5])
        .wants("follow-on", 6)
        .dictate(&[6]);
    game.play("shoot a.1 c.1", &[7, 5])
        .wants("morale", 6)
        .dictate(&[5])
        .asks(2, "activate");
    assert!(game.is("d.1", "panicked"));
}

#[test]
fn nearby_death_forces_a_morale_check() {
    let checks = |table: Table, witness, place| {
        let red = table.red(RETAINER, "B2", Snap).red(RETAINER, "F14", Done);
        let mut game = red
            .blue(RETAINER, "B10", Done)
            .blue(witness, place, Done)
            .begin();
        game.play("shoot a.1 c.1", &[7, 5]).wants_die()
    };
    assert!(checks(table(), RETAINER, "I10"));
    assert!(!checks(table(), RETAINER, "J10"));
    assert!(checks(table(), ELITE, "G10"));
    assert!(!checks(table(), ELITE, "H10"));
    assert!(!checks(table().with(Terrain::Wall, "E10"), RETAINER, "I10"));
    assert!(!checks(table(), RETAINER, "E13"), "it is in close combat");
}

#[test]
fn dropping_below_half_wounds_forces_a_check() {
    let shot = |wounds_left: u16| {
        let mut game = duel(RETAINER, Snap, "ogre", "B13");
        game.arrange(|cx| _ = cx.wound(model("b.1"), 5 - wounds_left))
            .start(&[]);
        game.play("shoot a.1 b.1", &[7, 5, 6])
            .question()
            .prompt()
            .contains("morale")
    };
    assert_eq!([4, 3, 2].map(shot), [false, true, true]);
    // A drawn round, in which each takes a wound.
    let mut game = duel("ogre", Snap, "ogre", "B3");
    game.arrange(|cx| _ = cx.wound(model("b.1"), 2)).start(&[]);
    game.play("fight a.1 b.1", &[9, 1, 6, 6, 1, 6, 6, 1])
        .asks(2, "activate");
}

#[test]
fn panic_is_minus_two_to_hit_and_no_charging() {
    let mut game = rallying(table(), "B6");
    assert!(
        game.dictate(&[1])
            .refusal("charge a.1 b.1")
            .contains("panicked")
    );
    game.play("shoot a.1 b.1", &[]).wants("to hit", 9);

    let mut charged = table()
        .red(RETAINER, "B2", Snap)
        .blue(VETERAN, "B5", Snap)
        .panicked()
        .begin();
    charged.play("charge a.1 b.1", &[1, 9]).wants("to hit", 9);
}

#[test]
fn panic_ends_by_itself_when_safe() {
    assert!(
        !rallying(table(), "B52")
            .asks(1, "action")
            .is("a.1", "panicked")
    );
    assert!(!rallying(table().with(Terrain::Wall, "B5"), "B13").is("a.1", "panicked"));

    let at_the_end = |dice: &[i32]| {
        let mut game = table()
            .red(RETAINER, "B2", Snap)
            .blue(RETAINER, "B13", Done)
            .panicked()
            .begin();
        game.play("shoot a.1 b.1", dice)
            .idle()
            .is("b.1", "panicked")
    };
    assert!(!at_the_end(&[1]));
    assert!(at_the_end(&[7, 1, 6]));
}

#[test]
fn rally_check_comes_first_and_improves_with_distance() {
    for (enemy, need) in [("B15", 6), ("B16", 5), ("B28", 4), ("B40", 3)] {
        let mut game = rallying(table(), enemy);
        assert!(
            !game
                .wants("rally", need)
                .dictate(&[need])
                .asks(1, "action")
                .is("a.1", "panicked")
        );
    }
    assert!(rallying(table(), "B3").accepts("fight a.1 b.1"));
}
