use super::*;
use crate::table::Facing;

fn alone(table: Table, pose: Pose) -> Game {
    table
        .red(RETAINER, "B2", pose)
        .blue(RETAINER, "B50", Done)
        .begin()
}

#[test]
fn moves_keep_an_inch_from_enemies() {
    let corridor = || {
        table()
            .with(Terrain::Wall, "D1:D20")
            .red(RETAINER, "B2", Lock)
    };
    let game = corridor().blue(RETAINER, "B6", Done).begin();
    assert!(game.accepts("rush a.1 B4"));
    assert!(!game.accepts("rush a.1 A5") && !game.accepts("rush a.1 B8"));

    let mut past_a_friend = corridor()
        .red(RETAINER, "B6", Done)
        .blue(RETAINER, "B50", Done)
        .begin();
    assert!(!past_a_friend.accepts("rush a.1 B6"));
    past_a_friend.play("rush a.1 B10 face w", &[]);
    assert_eq!(past_a_friend.model("a.1").base.facing, Facing::West);
}

#[test]
fn rough_costs_double_and_impassable_blocks() {
    let rough = alone(table().with(Terrain::Rubble, "A1:H9"), Snap);
    assert!(rough.accepts("move a.1 B4") && !rough.accepts("move a.1 B5"));
    let walled = alone(table().with(Terrain::Wall, "A3:H3"), Snap);
    assert!(!walled.accepts("move a.1 B3") && !walled.accepts("move a.1 B4"));
}

#[test]
fn climbing_needs_lock_fire_and_one_whole_move() {
    let wall = |inches| table().roof(inches, "A3:D6");
    let ladder = |inches| wall(inches).with(Terrain::Ladder, "B2");
    let mut game = alone(wall(2), Lock);
    assert!(!game.accepts("rush a.1 B3") && !game.accepts("climb a.1 B4"));
    assert!(
        game.play("climb a.1 B3", &[])
            .asks(2, "activate")
            .is_at("a.1", "B3")
    );
    assert!(!alone(wall(2), Snap).accepts("climb a.1 B3"));
    assert!(!alone(wall(3), Lock).accepts("climb a.1 B3"));
    assert!(alone(ladder(4), Lock).accepts("climb a.1 B3"));
    assert!(!alone(ladder(5), Lock).accepts("climb a.1 B3"));
    assert!(!alone(table().roof(2, "A4:D6"), Lock).accepts("climb a.1 B4"));
}

#[test]
fn gap_jump_is_quarter_mv_or_half_on_lock_fire() {
    let chasm = |cells| table().with(Terrain::Chasm, cells);
    let narrow = alone(chasm("A3:Z3"), Snap);
    assert!(narrow.accepts("move a.1 B6") && !narrow.accepts("move a.1 B7"));
    assert!(!alone(chasm("A3:Z4"), Snap).accepts("move a.1 B5"));
    assert!(alone(chasm("A3:Z4"), Lock).accepts("rush a.1 B5"));
    let veteran = chasm("A3:Z5")
        .red(ELITE, "B2", Lock)
        .blue(RETAINER, "B50", Done)
        .begin();
    assert!(!veteran.accepts("rush a.1 B6"));
}

#[test]
fn a_waypoint_is_paid_for_and_followed() {
    let game = alone(table(), Lock);
    assert!(!game.accepts("rush a.1 B8 via F5"));
    let draft = game.draft("rush a.1 B8 via D5");
    let path = &draft.preview().unwrap().routes[0].path;
    assert!(path.contains(&cell("D5")) && path.ends_with(&[cell("B8")]));
}
