use super::*;

fn verbs(game: &Game) -> Vec<String> {
    game.question().next_words("")
}

#[test]
fn command_check_needs_ten_minus_cd() {
    for (shooter, need) in [(RETAINER, 6), (ANDROSYNTH, 5), ("imp", 2)] {
        let red = table().red(shooter, "B2", Snap);
        let mut game = red
            .blue(RETAINER, "F2", Done)
            .blue(RETAINER, "B12", Done)
            .begin();
        game.play("shoot a.1 c.1", &[])
            .wants("target priority", need);
    }
}

#[test]
fn orders_limit_the_actions_offered() {
    assert_eq!(
        verbs(&duel(RETAINER, Snap, RETAINER, "B6")),
        ["charge", "move", "shoot", "wait"]
    );
    assert_eq!(
        verbs(&duel(RETAINER, Lock, RETAINER, "B6")),
        ["climb", "rush", "shoot", "wait"]
    );
    duel(RETAINER, Watch, RETAINER, "B20").asks(2, "activate");
    duel(RETAINER, Snap, RETAINER, "B20")
        .play("shoot a.1 b.1", &[1])
        .asks(2, "activate");
}

#[test]
fn engaged_model_must_fight_or_break_off() {
    for pose in [Snap, Lock] {
        assert_eq!(
            verbs(&duel(RETAINER, pose, RETAINER, "B3")),
            ["break-off", "fight"]
        );
    }
    let mut watcher = duel(RETAINER, Watch, RETAINER, "B3");
    watcher.play("wait c.1", &[]).asks(1, "activate");
    assert_eq!(verbs(&watcher), ["break-off", "fight"]);
}

#[test]
fn move_and_snap_shot_halves_the_move() {
    let game = || duel(RETAINER, Snap, RETAINER, "B14");
    assert!(!game().accepts("move a.1 B7"));
    game().play("move a.1 B5", &[]).asks(2, "activate");
    game()
        .play("move a.1 B4", &[])
        .play("shoot a.1 b.1", &[])
        .wants("to hit", 8);

    let mut midway = game();
    midway
        .play("move a.1 B3", &[])
        .play("shoot a.1 b.1", &[1])
        .asks(1, "finish the move");
    assert!(midway.accepts("move a.1 B4") && !midway.accepts("move a.1 B5"));

    let mut first = game();
    first
        .play("shoot a.1 b.1 moving", &[])
        .wants("to hit", 8)
        .dictate(&[1]);
    assert!(first.accepts("move a.1 B4") && !first.accepts("move a.1 B5"));
}

#[test]
fn only_a_charge_makes_contact() {
    let mut game = duel(RETAINER, Snap, RETAINER, "B7");
    assert!(!game.accepts("move a.1 B6"));
    game.play("charge a.1 b.1", &[]);
    assert!(game.is_at("a.1", "B6") && game.question().prompt().contains("first strike"));
    assert!(!duel(RETAINER, Snap, RETAINER, "B8").accepts("charge a.1 b.1"));

    let red = table().with(Terrain::Wall, "B3").red(RETAINER, "B2", Snap);
    assert!(
        red.blue(RETAINER, "B5", Done)
            .begin()
            .refusal("charge a.1 b.1")
            .contains("out of sight")
    );
}

#[test]
fn follow_on_actions_are_capped_by_calibre() {
    let mut game = duel(ELITE, Snap, RETAINER, "B50");
    game.play("move a.1 B6", &[])
        .wants("follow-on", 6)
        .dictate(&[6]);
    game.play("move a.1 B10", &[6])
        .play("move a.1 B14", &[])
        .asks(2, "activate");
    duel(ELITE, Snap, RETAINER, "B50")
        .play("move a.1 B6", &[5])
        .asks(2, "activate");
    duel(ELITE, Lock, RETAINER, "B50")
        .play("rush a.1 B6", &[])
        .asks(2, "activate");
}

#[test]
fn rush_gains_half_mv_per_calibre_die_passed() {
    let recruit = duel(MARINE, Lock, RETAINER, "B50");
    assert!(recruit.accepts("rush a.1 B10") && !recruit.accepts("rush a.1 B11"));
    let elite = || duel(ELITE, Lock, RETAINER, "B50");
    assert!(!elite().accepts("rush a.1 B15"));
    assert!(elite().play("rush a.1 B14", &[6, 6]).is_at("a.1", "B14"));

    let mut short = elite();
    short.play("rush a.1 B14", &[6, 5]).asks(1, "only 10\"");
    assert!(short.accepts("move a.1 B12") && !short.accepts("move a.1 B13"));
}

#[test]
fn aimed_shot_gains_one_per_calibre_die_passed() {
    for (dice, need) in [([5, 5], 6), ([6, 5], 5), ([6, 6], 4)] {
        duel(ELITE, Lock, RETAINER, "B20")
            .play("shoot a.1 b.1", &dice)
            .wants("to hit", need);
    }
}

#[test]
fn high_calibre_targets_are_harder_at_range() {
    // The sniper rifle hits a recruit on 4+, 5+, 6+ and 7+.
    let by_band =
        |target| [12, 24, 36, 48].map(|range| hit("sniper", target, range, &["disruption"]));
    assert_eq!(by_band(RETAINER), [70, 60, 50, 40]);
    assert_eq!(by_band(VETERAN), [70, 60, 50, 30]);
    assert_eq!(by_band(ELITE), [70, 60, 40, 20]);
    assert_eq!(by_band("triad-boss +cal-3"), [70, 50, 30, 10]);
}
