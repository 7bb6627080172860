//! In close combat a retainer hits its like on 7+, and damages on 5+.

use super::*;

fn melee(red: &str, blue: &str, place: &str, pose: Pose) -> Game {
    let table = table().red(red, "B2", Snap).blue(blue, place, pose);
    table.begin()
}

fn survivors(red: &str, dice: &[i32]) -> (bool, bool) {
    let table = table().red(red, "B2", Lock).red(RETAINER, "AZ2", Done);
    let mut game = table.blue(RETAINER, "B3", Done).begin();
    game.play("fight a.1 c.1", dice).asks(2, "activate");
    (game.lives("a.1"), game.lives("c.1"))
}

#[test]
fn combat_is_one_against_one() {
    let red = table().red(RETAINER, "B2", Snap);
    let mut game = red
        .blue(RETAINER, "B3", Done)
        .blue(RETAINER, "C2", Done)
        .begin();
    assert!(game.accepts("fight a.1 b.1"));
    game.play("fight a.1 c.1", &[9, 1, 1, 1])
        .asks(2, "activate");
    assert!(
        game.rolls()
            .iter()
            .all(|roll| roll.by != model("b.1").into())
    );
}

#[test]
fn model_fights_back_once_per_turn() {
    let mut game = melee(VETERAN, RETAINER, "B3", Done);
    game.play("fight a.1 b.1", &[9, 1, 1, 1])
        .wants("follow-on", 6)
        .dictate(&[6]);
    game.play("fight a.1 b.1", &[])
        .wants("to hit", 7)
        .dictate(&[1])
        .asks(2, "activate");
}

#[test]
fn fighting_back_ends_a_watch_but_not_a_fresh_turn() {
    let after_a_round = |pose| {
        let mut game = melee(RETAINER, RETAINER, "B3", pose);
        game.play("fight a.1 b.1", &[9, 1, 1, 1]);
        game
    };
    assert!(after_a_round(Watch).is("b.1", "activated"));
    assert!(after_a_round(Snap).accepts("fight b.1 a.1"));
}

#[test]
fn first_strike_is_d10_plus_calibre() {
    assert_eq!(survivors(VETERAN, &[5, 5, 7, 5]), (true, false));
    assert_eq!(survivors(VETERAN, &[3, 5, 7, 5]), (false, true));
    assert_eq!(survivors(VETERAN, &[4, 5, 7, 5, 7, 5]), (false, false));
    assert_eq!(survivors(VETERAN, &[4, 5, 1, 7, 5]), (false, true));
}

#[test]
fn melee_weapon_adds_two_to_first_strike() {
    // The marine's blade hits on 7+ and its rifle on 8+, as against the retainer's 6+.
    let opening = |weapon, dice: &[i32]| {
        let mut game = melee(MARINE, RETAINER, "B3", Done);
        game.play(&format!("fight a.1 b.1 with {weapon}"), dice);
        game
    };
    opening("combat-blade", &[3, 5]).wants("to hit", 7);
    opening("combat-blade", &[2, 5]).wants("to hit", 6);
    opening("gauss-rifle", &[4, 5]).wants("to hit", 6);
}

#[test]
fn blows_compare_assault_then_toughness() {
    let mut blade = melee(MARINE, ANDROSYNTH, "B3", Done);
    blade
        .play("fight a.1 b.1 with combat-blade", &[9, 1])
        .wants("to hit", 7);
    // Unarmed, AS 4 against 3 at -2; then ST 6 against T 4.
    blade
        .dictate(&[7])
        .wants("damage", 7)
        .dictate(&[1])
        .wants("to hit", 7)
        .dictate(&[7])
        .wants("damage", 4);
    let mut lance = melee("retiarius", RETAINER, "B3", Done);
    lance.play("fight a.1 b.1", &[9, 1, 6]).wants("damage", 5);
}

#[test]
fn a_defender_with_two_weapons_picks_one() {
    let mut game = melee(RETAINER, MARINE, "B3", Done);
    game.play("fight a.1 b.1", &[]).asks(2, "weapon");
    game.play("wield gauss-rifle", &[1, 9]).wants("to hit", 8);
}

#[test]
fn charge_gives_three_one_and_one() {
    let mut game = melee(VETERAN, RETAINER, "B6", Done);
    game.play("charge a.1 b.1", &[1, 5])
        .wants("to hit", 6)
        .dictate(&[6])
        .wants("damage", 4);
    game.dictate(&[1, 1, 6])
        .play("fight a.1 b.1", &[])
        .wants("to hit", 7);
    melee(VETERAN, RETAINER, "B6", Done)
        .play("charge a.1 b.1", &[1, 6])
        .wants("to hit", 7);
}

#[test]
fn two_one_handed_weapons_add_one_to_hit_and_damage() {
    let mut game = melee("triad-boss", RETAINER, "B3", Done);
    game.play("fight a.1 b.1 with combat-blade", &[9, 1])
        .wants("to hit", 5);
    game.dictate(&[5])
        .wants("damage", 5)
        .dictate(&[1])
        .wants("to hit", 7);
}

#[test]
fn defended_cover_cancels_the_charge() {
    let charged = |terrain, cells, target| {
        let red = table().with(terrain, cells).red(NAGINATA, "B2", Snap);
        let mut game = red.blue(RETAINER, target, Done).begin();
        // The naginata's 1 + 4 is behind a 3 + 3 for cover, and otherwise ahead.
        game.play("charge a.1 b.1", &[1, 3]);
        game
    };
    for (terrain, cells) in [(Terrain::Rubble, "B5"), (Terrain::LowWall, "A4:D4")] {
        let mut game = charged(terrain, cells, "B5");
        assert_eq!(game.wants("to hit", 6).asked(), 2);
        game.dictate(&[1])
            .wants("to hit", 6)
            .dictate(&[6])
            .wants("damage", 6);
    }
    charged(Terrain::Rubble, "A1:D6", "B4").wants("to hit", 5);
    charged(Terrain::LowWall, "A6:D6", "B5").wants("to hit", 5);
}

#[test]
fn blows_against_a_panicked_model_gain_two() {
    let cowering = |place| {
        table()
            .red(RETAINER, "B2", Snap)
            .blue(RETAINER, place, Done)
            .panicked()
            .begin()
    };
    cowering("B3")
        .play("fight a.1 b.1", &[9, 1])
        .wants("to hit", 5);
    cowering("B13")
        .play("shoot a.1 b.1", &[])
        .wants("to hit", 7);
}

#[test]
fn break_off_needs_a_check_and_risks_a_blow() {
    melee(VETERAN, RETAINER, "B3", Done)
        .play("break-off a.1 b.1", &[])
        .wants("break off", 5);
    let mut stuck = melee(RETAINER, RETAINER, "B3", Done);
    assert!(
        stuck
            .play("break-off a.1 b.1", &[5])
            .question()
            .prompt()
            .contains("first strike")
    );

    let mut free = melee(RETAINER, RETAINER, "B3", Done);
    free.play("break-off a.1 b.1", &[6])
        .wants("to hit", 7)
        .dictate(&[1])
        .asks(1, "move away");
    assert!(
        ["wait a.1", "move a.1 C2", "move a.1 G1"]
            .iter()
            .all(|it| !free.accepts(it))
    );
    assert!(!free.play("move a.1 E1", &[]).is("a.1", "engaged"));
}

#[test]
fn combat_loser_is_by_wounds_then_hits() {
    let loser = |blue, dice: &[i32]| {
        let mut game = melee("ogre", blue, "B3", Done);
        game.play("fight a.1 b.1", &[9, 1]).dictate(dice);
        game.wants_die().then(|| game.wants("morale", 6).asked())
    };
    assert_eq!(loser(RETAINER, &[1, 1, 1]), None);
    assert_eq!(loser(RETAINER, &[6, 1, 1, 7, 1]), None);
    assert_eq!(loser(RETAINER, &[6, 1, 6, 1, 7, 1]), Some(2));
    assert_eq!(loser(RETAINER, &[6, 1, 6, 1, 7, 5]), Some(1));
}

#[test]
fn spare_attacks_spread_to_another_enemy_in_contact() {
    let red = table().red("ogre", "B2", Snap).blue(RETAINER, "B6", Done);
    let mut game = red.blue(ANDROSYNTH, "C6", Snap).begin();
    game.play("charge a.1 b.1 at B5", &[9, 1, 5, 5]);
    assert!(!game.lives("b.1") && game.question().prompt().contains("first strike"));
    // One attack is left, with no charge bonus, and the androsynth answers it.
    game.dictate(&[9, 1])
        .wants("to hit", 6)
        .dictate(&[1])
        .wants("to hit", 8);
}
