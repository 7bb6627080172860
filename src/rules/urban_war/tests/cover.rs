use super::*;

fn facing(terrain: Terrain, cells: &str, target: &str) -> Game {
    let red = table().with(terrain, cells).red(RETAINER, "B2", Lock);
    red.blue(RETAINER, target, Done).begin()
}

/// A wound on a target at B23.
fn wounded(terrain: Terrain, cells: &str) -> Game {
    let mut game = facing(terrain, cells, "B23");
    game.play("shoot a.1 b.1", &[6, 5]);
    game
}

#[test]
fn areas_limit_sight_to_their_visibility() {
    let sees = |terrain, cells, target| facing(terrain, cells, target).accepts("shoot a.1 b.1");
    assert!(sees(Terrain::Woods, "A10:H20", "B14"));
    assert!(!sees(Terrain::Woods, "A10:H20", "B16"));
    assert!(!sees(Terrain::Smoke, "A10:H20", "B14"));
    assert!(!sees(Terrain::Woods, "A10:H10", "B14"));
}

#[test]
fn obstruction_save_follows_solidity_and_exposure() {
    let mut wall = wounded(Terrain::LowWall, "A22:D22");
    assert!(wall.wants("cover save", 8).dictate(&[8]).lives("b.1"));
    wounded(Terrain::Hedge, "A22:D22").wants("cover save", 10);

    // An aimed shot wounds three times in ten.
    let covers = [
        "flimsy-half",
        "flimsy-third",
        "solid-two-thirds",
        "solid-half",
        "solid-third",
    ];
    assert_eq!(
        covers.map(|it| harm(RETAINER, RETAINER, 10, &["aimed", it])),
        [270, 240, 270, 210, 150]
    );
}

#[test]
fn obstruction_save_needs_the_target_close_to_it() {
    wounded(Terrain::LowWall, "A21:D21").wants("cover save", 9);
    assert!(!wounded(Terrain::LowWall, "A20:D20").lives("b.1"));
}

#[test]
fn area_save_is_ten_or_eight() {
    wounded(Terrain::Woods, "B23").wants("cover save", 10);
    wounded(Terrain::Rubble, "B23").wants("cover save", 8);
    assert!(!wounded(Terrain::Smoke, "B23").lives("b.1"));
    assert!(!wounded(Terrain::Scrub, "B23").lives("b.1"));
}
