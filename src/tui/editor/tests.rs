use super::*;
use crate::files;
use crate::table::Length;
use crate::tui::testing::Harness;

/// The cursor begins at `X24`.
fn bare_table() -> Harness {
    let mut screen = Harness::new(NewMap::default());
    screen.press("Enter");
    screen
}

fn saved(screen: &mut Harness) -> Map {
    screen.press("s Enter").assert_hides("not saved");
    files::read_ron(&screen.stack.cx.home.maps().join("new-map.ron")).unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn terrain_height_and_buildings_are_painted_on_both_sides() {
    let mut screen = bare_table();
    screen
        .press("m K K v l j + + Space")
        .assert_shows("Y15 woods, 2\" up");
    screen.press("H H H b 1").assert_draws_at_every_size();
    let map = saved(&mut screen);
    for name in ["X14", "Y15", "Y35", "X34"] {
        let tile = map.tile(cell(name)).unwrap();
        assert_eq!(
            (tile.terrain, tile.ground),
            (Terrain::Woods, Length::inches(2)),
            "{name}"
        );
    }
    assert_eq!(map.terrain(cell("J15")), Some(Terrain::Floor));
    assert_eq!(map.terrain(map.opposite(cell("J15"))), Some(Terrain::Floor));
}

#[test]
fn zones_and_objectives_reach_the_file() {
    let mut screen = bare_table();
    screen.press("1").assert_shows("Mark out a box");
    screen
        .press("m o K K K v L K 1")
        .assert_shows("zone of seat 1");
    let map = saved(&mut screen);
    assert_eq!(
        Vec::from_iter(map.zones().iter().map(Zone::to_string)),
        ["X4 to AC9", "T40 to Y45"]
    );
    assert_eq!(map.objectives(), [cell("X24"), cell("Y25")]);
}

#[test]
fn a_map_that_cannot_be_played_says_why_until_that_is_undone() {
    let mut screen = bare_table();
    screen.press("t End Enter H H H H H v L L L L L L L L L L Space");
    screen.assert_shows("Not playable: a 2 x 2");
    screen.press("u").assert_shows("It can be played");
    screen.press("U").assert_shows("Not playable");
}

#[test]
fn the_sight_check_shades_the_ground_behind_a_wall() {
    let mut screen = bare_table();
    let dots = |screen: &Harness| screen.text().matches('.').count();
    screen.press("h h t End Up Up Enter d K J J d l l");
    let before = dots(&screen);
    assert!(dots(screen.press("e")) < before - 50);
    assert_eq!(dots(screen.press("e")), before);
}

#[test]
fn unsaved_work_is_asked_about_and_outlives_the_program() {
    let mut screen = bare_table();
    screen
        .press("Space Esc")
        .assert_shows("Leave without saving")
        .press("Esc");
    let draft = screen.stack.cx.home.maps().join("draft-1-of-new-map.ron");
    assert!(
        screen
            .stack
            .close()
            .unwrap()
            .unwrap()
            .contains("draft-1-of-new-map.ron")
    );
    assert_eq!(
        files::read_ron::<Map>(&draft).unwrap().terrain(cell("X24")),
        Some(Terrain::Woods)
    );
}

#[test]
fn a_new_map_may_start_from_a_generated_one_of_any_size() {
    let mut screen = Harness::new(NewMap::default());
    screen
        .press("Down Enter Ctrl-U 9 Enter")
        .assert_shows("from 12 to 256");
    screen
        .press("6 Enter Down Down Right")
        .assert_shows("96\" × 48\"")
        .assert_draws_at_every_size();
    screen
        .press("s")
        .assert_shows("Borderland")
        .assert_shows("It can be played");
}
