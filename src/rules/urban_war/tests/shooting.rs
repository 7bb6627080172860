use super::*;
use crate::table::Facing;

/// `b.1` is three inches off, and `c.1` ten.
fn near_and_far(table: Table, shooter: &str) -> Game {
    let red = table.red(shooter, "B2 n", Snap);
    red.blue(RETAINER, "F2", Done)
        .blue(RETAINER, "B13", Done)
        .begin()
}

#[test]
fn shot_needs_range_los_and_one_target() {
    duel(RETAINER, Snap, RETAINER, "B15")
        .play("shoot a.1 b.1", &[])
        .wants("to hit", 7);
    duel(RETAINER, Snap, RETAINER, "B27")
        .play("shoot a.1 b.1", &[])
        .wants("to hit", 8);
    let too_far = duel(RETAINER, Snap, RETAINER, "B28").refusal("shoot a.1 b.1");
    assert!(too_far.contains("25\" > 24\" range"));
    assert!(!near_and_far(table().with(Terrain::Wall, "B8"), RETAINER).accepts("shoot a.1 c.1"));
    assert!(!near_and_far(table(), POINTMAN).accepts("shoot a.1 b.1 c.1"));
}

#[test]
fn nearest_free_enemy_is_the_default_target() {
    let mut game = near_and_far(table(), RETAINER);
    game.play("shoot a.1 b.1", &[]).wants("to hit", 7);
    assert_eq!(game.model("a.1").base.facing, Facing::East);
    near_and_far(table().with(Terrain::Wall, "D2"), RETAINER)
        .play("shoot a.1 c.1", &[])
        .wants("to hit", 7);

    let red = table().red(RETAINER, "B2", Snap).red(RETAINER, "G2", Done);
    let mut busy = red
        .blue(RETAINER, "F2", Done)
        .blue(RETAINER, "B13", Done)
        .begin();
    busy.play("shoot a.1 d.1", &[]).wants("to hit", 7);
}

#[test]
fn failed_priority_override_wastes_the_action() {
    let overriding = |table, shooter| {
        let mut game = near_and_far(table, shooter);
        game.play("shoot a.1 c.1", &[]);
        game
    };
    overriding(table(), RETAINER)
        .dictate(&[5])
        .asks(2, "activate");
    overriding(table(), RETAINER)
        .dictate(&[6])
        .wants("to hit", 7);
    overriding(table(), VETERAN).wants("target priority", 5);
    overriding(table().with(Terrain::Rubble, "F2"), RETAINER).wants("target priority", 4);
}

#[test]
fn shot_hits_on_ten_minus_sh() {
    duel(RETAINER, Lock, RETAINER, "B13")
        .play("shoot a.1 b.1", &[])
        .wants("to hit", 6);
    // SH 9 needs 2+, and so 3+ for a snap shot.
    assert_eq!(hit("imp", RETAINER, 10, &[]), 80);
    let mut chain_gun = duel(POINTMAN, Lock, RETAINER, "B20");
    chain_gun
        .play("shoot a.1 b.1", &[])
        .wants("to hit", 7)
        .dictate(&[6, 6])
        .asks(2, "activate");
}

#[test]
fn snap_and_reaction_shots_lose_one_per_band() {
    let by_band = |with| [12, 24, 36, 48].map(|range| hit("sniper", RETAINER, range, with));
    assert_eq!(by_band(&[]), [60, 40, 20, 10]);
    assert_eq!(by_band(&["reaction"]), [60, 40, 20, 10]);
    assert_eq!(by_band(&["moved"]), [50, 30, 10, 10]);
}

#[test]
fn target_size_modifies_every_shot() {
    let chances = ["imp", RETAINER, POINTMAN, "giant"].map(|it| hit(RETAINER, it, 10, &["aimed"]));
    assert_eq!(chances, [40, 50, 50, 70]);
}

#[test]
fn damage_roll_compares_dam_with_toughness() {
    let mut game = duel(RETAINER, Snap, RETAINER, "B13");
    assert!(
        !game
            .play("shoot a.1 b.1", &[7])
            .wants("damage", 5)
            .dictate(&[5])
            .lives("b.1")
    );
    let mut tough = duel(RETAINER, Snap, ANDROSYNTH, "B13");
    assert!(
        tough
            .play("shoot a.1 b.1", &[7])
            .wants("damage", 6)
            .dictate(&[5])
            .lives("b.1")
    );
    let mut cannon = duel("ogre", Snap, "ogre", "B13");
    assert_eq!(
        cannon.play("shoot a.1 b.1", &[7, 6, 6]).model("b.1").wounds,
        3
    );
}

#[test]
fn spare_hits_spread_within_two_inches() {
    let volley = |second, third| {
        let red = table()
            .red(ACHILLES, "B2", Lock)
            .blue(RETAINER, "B13", Done);
        let mut game = red
            .blue(ANDROSYNTH, second, Done)
            .blue(ANDROSYNTH, third, Done)
            .begin();
        // A failed aim die, three hits on 5+, and a kill.
        game.play("shoot a.1 b.1", &[1, 9, 5, 9, 4]);
        game
    };
    let mut chain = volley("E13", "H13");
    chain.wants("damage", 5).dictate(&[5, 5]);
    assert!(!chain.lives("c.1") && !chain.lives("d.1"));
    volley("F13", "J13").asks(2, "activate");

    // At medium range a spare 5 is no hit.
    let red = table()
        .red(ACHILLES, "B2", Lock)
        .blue(RETAINER, "B15", Done);
    let mut game = red.blue(ANDROSYNTH, "C17", Done).begin();
    game.play("shoot a.1 b.1", &[1, 5, 5, 1, 4])
        .asks(2, "activate");
}

#[test]
fn shooting_into_combat_needs_a_check_and_a_roll_off() {
    let declared = |shooter| {
        let red = table().red(shooter, "B2", Lock).red(RETAINER, "C8", Done);
        let mut game = red.blue(RETAINER, "B8", Done).begin();
        game.play("shoot a.1 c.1", &[]);
        game
    };
    // The bystander is the nearest free enemy, so priority is checked first.
    declared(RETAINER)
        .dictate(&[6])
        .wants("fire into combat", 6)
        .dictate(&[5])
        .asks(2, "activate");
    let mut game = declared(RETAINER);
    game.dictate(&[6, 6, 3, 8])
        .asks(2, "melee")
        .play("victim b.1", &[6, 5]);
    assert!(!game.lives("b.1") && game.lives("c.1"));

    let mut flame = declared("myrmillo");
    flame
        .dictate(&[6, 6, 3, 8])
        .play("victim b.1 toward E9", &[5, 1]);
    assert!(!flame.lives("b.1") && flame.lives("c.1") && !flame.wants_die());
}

#[test]
fn survivor_of_a_shooting_hit_checks_for_shock() {
    let mut game = duel(VETERAN, Snap, ELITE, "B13");
    game.play("shoot a.1 b.1", &[7, 1])
        .wants("follow-on", 6)
        .dictate(&[6]);
    game.play("shoot a.1 b.1", &[7, 1])
        .wants("shock", 6)
        .dictate(&[1, 6, 1])
        .asks(2, "activate");
    assert_eq!(game.marks("b.1"), ["activated"]);
}

#[test]
fn shock_costs_this_activation_or_the_next() {
    let shocked = |pose| {
        let red = table().red(RETAINER, "B2", Lock).red(RETAINER, "H2", Lock);
        let mut game = red.blue(RETAINER, "B13", pose).begin();
        game.play("shoot a.1 c.1", &[6, 1, 5]);
        game
    };
    let mut fresh = shocked(Lock);
    assert!(fresh.is("c.1", "shocked") && !fresh.accepts("wait c.1"));
    fresh
        .play("wait d.1", &[])
        .play("shoot b.1 c.1", &[6, 1])
        .asks(1, "order");
    assert_eq!(fresh.marks("c.1"), [""; 0]);

    let mut spent = shocked(Done);
    assert!(spent.is("c.1", "loses next turn"));
    spent.idle().order_all("snap-fire");
    assert_eq!(spent.marks("c.1"), ["activated", "shocked"]);
    spent
        .play("shoot a.1 c.1", &[7, 1])
        .asks(2, "activate")
        .idle();
    assert_eq!(spent.marks("c.1"), [""; 0]);
}

#[test]
fn failed_priority_override_wastes_the_move_of_a_move_and_snap_shot() {
    let declared = |dice: &[i32]| {
        let mut game = near_and_far(table(), RETAINER);
        game.play("shoot a.1 c.1 moving", dice);
        game
    };
    declared(&[6, 1]).asks(1, "finish the move");
    declared(&[5]).asks(2, "activate");
}
