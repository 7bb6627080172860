use super::*;

fn can_shoot(shooter: &str, pose: Pose, target: &str, place: &str) -> bool {
    duel(shooter, pose, target, place).accepts("shoot a.1 b.1")
}

/// A shot at the farther of two enemies.
fn overriding(table: Table) -> Game {
    let mut game = table
        .blue(RETAINER, "F2", Done)
        .blue(RETAINER, "B13", Done)
        .begin();
    let far = game.board.model_at(cell("B13")).unwrap().id;
    game.play(&format!("shoot a.1 {far}"), &[]);
    game
}

#[test]
fn camouflage_hides_beyond_24_and_stealth_beyond_12() {
    assert!(
        can_shoot(ANDROSYNTH, Snap, ARTEMIS, "B27") && !can_shoot(ANDROSYNTH, Snap, ARTEMIS, "B28")
    );
    assert!(
        can_shoot(ANDROSYNTH, Snap, ALPHA, "B15") && !can_shoot(ANDROSYNTH, Snap, ALPHA, "B16")
    );
    let red = table()
        .red(ANDROSYNTH, "B2", Snap)
        .red(RETAINER, "C20", Done);
    assert!(
        red.blue(ALPHA, "B20", Done)
            .begin()
            .accepts("shoot a.1 c.1")
    );
}

#[test]
fn attacking_reveals_a_hidden_model() {
    let seen_after = |command, dice: &[i32]| {
        let red = table().red(ALPHA, "B2", Lock).blue(RETAINER, "F2", Done);
        let mut game = red.blue(RETAINER, "B20", Lock).begin();
        let is_seen = game.play(command, dice).accepts("shoot c.1 a.1");
        assert!(game.idle().is("a.1", "lying low"));
        is_seen
    };
    assert!(!seen_after("wait a.1", &[]));
    assert!(seen_after("shoot a.1 b.1", &[1; 5]));
}

#[test]
fn camouflage_and_stealth_add_one_to_cover_saves() {
    for target in [ARTEMIS, ALPHA] {
        assert_eq!(
            harm(RETAINER, target, 10, &["aimed", "cover", "revealed"]),
            180
        );
        assert_eq!(harm(RETAINER, target, 10, &["aimed"]), 300);
    }
}

#[test]
fn fast_adds_half_mv_to_rush_and_charge() {
    let game = duel("retiarius", Snap, RETAINER, "B9");
    assert!(game.accepts("charge a.1 b.1") && !game.accepts("move a.1 B7"));
    assert!(!duel("retiarius", Snap, RETAINER, "B10").accepts("charge a.1 b.1"));
    let game = duel("retiarius", Lock, RETAINER, "B50");
    assert!(game.accepts("rush a.1 B12") && !game.accepts("rush a.1 B13"));
}

#[test]
fn hard_to_hit_cancels_each_shot_on_nine() {
    let mut game = duel(GRAPE_GUNNER, Snap, "dragonfly", "B13");
    game.play("shoot a.1 b.1", &[])
        .wants("hard-to-hit", 9)
        .dictate(&[9, 8]);
    game.wants("to hit", 7).dictate(&[1]).asks(2, "activate");
    assert_eq!(hit("myrmillo", "dragonfly", 5, &[]), 100);
    assert_eq!(hit(RETAINER, "dragonfly", 0, &[]), 40);
}

#[test]
fn heavy_armour_saves_on_ten_with_its_bonus() {
    let mut shot = duel(RETAINER, Snap, POINTMAN, "B13");
    assert!(
        shot.play("shoot a.1 b.1", &[7, 6])
            .wants("armour save", 8)
            .dictate(&[8])
            .lives("b.1")
    );
    let mut struck = duel(RETAINER, Snap, POINTMAN, "B3");
    assert!(
        !struck
            .play("fight a.1 b.1", &[9, 1, 7, 6])
            .wants("armour save", 8)
            .dictate(&[7])
            .lives("b.1")
    );
}

#[test]
fn high_morale_helps_morale_and_rally_only() {
    let mut game = duel(RETAINER, Snap, ACHILLES, "B3");
    game.play("fight a.1 b.1", &[9, 1, 10, 1, 1])
        .wants("morale", 4);
    duel(RETAINER, Snap, ACHILLES, "B13")
        .play("shoot a.1 b.1", &[7, 1])
        .wants("shock", 5);
    let red = table().red(ACHILLES, "B2", Snap).panicked();
    red.blue(RETAINER, "B13", Done).begin().wants("rally", 4);
}

#[test]
fn immune_to_panic_never_checks_morale() {
    let mut beaten = duel(RETAINER, Snap, ANDROSYNTH, "B3");
    beaten
        .play("fight a.1 b.1", &[9, 1, 7, 1, 1])
        .asks(2, "activate");
    duel(RETAINER, Snap, ANDROSYNTH, "B13")
        .play("shoot a.1 b.1", &[7, 1])
        .wants("shock", 5);
}

#[test]
fn jump_trooper_leaps_ten_inches_on_a_check() {
    let over = |inches| {
        table()
            .roof(inches, "A5:Z6")
            .red("dragonfly", "B2", Lock)
            .blue(RETAINER, "B50", Done)
            .begin()
    };
    assert!(!over(5).accepts("leap a.1 B13") && !over(6).accepts("leap a.1 B12"));
    assert!(
        over(5)
            .play("leap a.1 B12", &[])
            .wants("leap", 5)
            .dictate(&[5])
            .is_at("a.1", "B12")
    );

    let pouncing = |table: Table| {
        table
            .red("dragonfly", "B2", Snap)
            .blue(RETAINER, "B13", Snap)
            .begin()
    };
    assert!(!pouncing(table().with(Terrain::Wall, "B8")).accepts("pounce a.1 b.1"));
    let mut game = pouncing(table());
    assert!(
        game.play("pounce a.1 b.1", &[5])
            .question()
            .prompt()
            .contains("first strike")
    );
}

#[test]
fn failed_leap_leaves_only_a_move_or_rush() {
    let mut snap = duel("dragonfly", Snap, RETAINER, "B13");
    snap.play("pounce a.1 b.1", &[4]).asks(1, "on foot");
    assert!(!snap.accepts("shoot a.1 b.1") && !snap.accepts("move a.1 B7"));
    snap.play("move a.1 B3", &[]).wants("follow-on", 5);

    let mut lock = duel("dragonfly", Lock, RETAINER, "B50");
    assert!(
        lock.play("leap a.1 B12", &[4])
            .play("move a.1 B10", &[])
            .is_at("a.1", "B10")
    );
}

#[test]
fn marksman_adds_a_damage_die_per_two_clear_points() {
    for (face, dice) in [(5, 1), (6, 2), (8, 3)] {
        let mut game = duel("sniper", Lock, RETAINER, "B13");
        game.play("shoot a.1 b.1", &[1, face])
            .dictate(&vec![1; dice])
            .wants("shock", 6);
    }
}

#[test]
fn sniper_on_lock_fire_sees_further_and_picks_targets() {
    assert!(
        can_shoot("sniper", Lock, ARTEMIS, "B39") && !can_shoot("sniper", Lock, ARTEMIS, "B40")
    );
    assert!(can_shoot("sniper", Lock, ALPHA, "B27") && !can_shoot("sniper", Lock, ALPHA, "B28"));
    assert!(!can_shoot("sniper", Snap, ALPHA, "B16"));
    overriding(table().red("sniper", "B2", Snap)).wants("target priority", 4);
    // 9+, at +2 for tactical awareness.
    overriding(table().red("spotter", "B2", Lock)).wants("target priority", 4);
}

#[test]
fn transceiver_rerolls_androsynth_checks_within_six() {
    let failing = |shooter, alpha| {
        let mut game = overriding(table().red(shooter, "B2", Lock).red(ALPHA, alpha, Done));
        game.dictate(&[1]);
        game
    };
    failing(ANDROSYNTH, "H5")
        .wants("transceiver", 5)
        .dictate(&[5])
        .wants("to hit", 5);
    failing(ANDROSYNTH, "H5").dictate(&[4]).asks(2, "activate");
    failing(ANDROSYNTH, "I5").asks(2, "activate");
    failing(ACHILLES, "H5").asks(2, "activate");
}

#[test]
fn strike_first_adds_three() {
    // With 2 for the lance and 2 for the net, a 1 ties with an 8.
    let first = |blue| {
        duel("retiarius", Snap, RETAINER, "B3")
            .play("fight a.1 b.1", &[1, blue])
            .asked()
    };
    assert_eq!([8, 9].map(first), [1, 2]);
}

#[test]
fn tactical_awareness_adds_two_to_override() {
    overriding(table().red("spotter", "B2", Snap)).wants("target priority", 7);
    let mut game = overriding(table().red("triad-boss", "B2", Snap));
    game.wants("target priority", 2)
        .dictate(&[1])
        .wants("follow-on", 5);
}
