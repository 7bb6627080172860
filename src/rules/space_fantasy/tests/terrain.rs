//! Areas, walls, ruins and rivers.

use super::*;

fn across(terrain: Terrain, corner: &str, opposite: &str) -> String {
    let table = duel("fusilier", "fusilier", Shooting).with(terrain, corner, opposite);
    needs(&table.before(Shooting, |_| {}))
}

#[test]
fn area_terrain_seen_into_not_through() {
    assert_eq!(across(Terrain::Woods, "A10", "Z23"), "2d6 5+ 2+ 2+");
    assert_eq!(across(Terrain::Woods, "A1", "Z15"), "2d6 4+ 2+ 3+");
    assert_eq!(across(Terrain::Woods, "A10", "Z10"), "no attack");
    assert_eq!(across(Terrain::Scrub, "A10", "Z15"), "2d6 4+ 2+ 3+");
}

#[test]
fn linear_terrain_is_directional() {
    assert_eq!(across(Terrain::LowWall, "A22", "Z22"), "2d6 5+ 2+ 1+");
    assert_eq!(across(Terrain::Hedge, "A22", "Z22"), "2d6 5+ 2+ 2+");
    assert_eq!(across(Terrain::LowWall, "A24", "Z24"), "2d6 4+ 2+ 3+");
    assert_eq!(
        across(Terrain::LowWall, "A6", "Z6"),
        "2d6 4+ 2+ 3+",
        "the firer leans over it"
    );
}

#[test]
fn ruin_walls_open_or_solid() {
    for (wall, is_open) in [(Terrain::Window, true), (Terrain::Wall, false)] {
        assert_eq!(across(wall, "A8", "Z8") != "no attack", is_open);
        let game = duel("fusilier", "fusilier", Movement)
            .with(wall, "A8", "Z8")
            .at(Movement);
        assert_eq!(game.accepts("move a J10"), is_open);
    }
}

#[test]
fn ruin_floors_cost_three() {
    let walker = || table().red("fusilier", "J5").blue("fusilier", "T5");
    let game = walker().raised(Terrain::Roof, 3, "A7", "Z12").at(Movement);
    assert!(game.accepts("move a J8") && !game.accepts("move a J9"));
    assert!(
        !walker()
            .raised(Terrain::Open, 3, "A7", "Z12")
            .at(Movement)
            .accepts("move a J7")
    );
    assert_eq!(across(Terrain::Floor, "A10", "Z12"), "no attack");

    let table = table().red("scout-car", "J5 s").blue("fusilier", "T5");
    let mut game = table.with(Terrain::Floor, "A9", "Z12").at(Movement);
    assert!(game.play("move a J8", &[3]).state[unit("a")].immobilized);
}

#[test]
fn rivers_hinder_vehicles_not_sight() {
    assert_eq!(across(Terrain::DeepWater, "A10", "Z14"), "2d6 4+ 2+ 3+");
    let crossing = |water, bank| {
        let table = table()
            .red("scout-car", "J5 s")
            .blue("fusilier", "T5")
            .with(bank, "H1", "M20");
        let game = table.with(water, "A9", "Z10").at(Movement);
        game.draft("move a J11").preview().unwrap().lines[0].clone()
    };
    assert_eq!(
        crossing(Terrain::ShallowWater, Terrain::Open),
        "moves 6\", 2+ or stuck"
    );
    assert_eq!(
        crossing(Terrain::DeepWater, Terrain::Open),
        "moves 6\", 4+ or stuck"
    );
    assert_eq!(crossing(Terrain::ShallowWater, Terrain::Road), "moves 6\"");
    assert_eq!(
        crossing(Terrain::DeepWater, Terrain::Road),
        "moves 6\", 2+ or stuck"
    );
}

#[test]
fn river_makes_models_awkward() {
    assert_eq!(across(Terrain::ShallowWater, "J23", "J23"), "2d6 4+ 2+ 5+");
    let wading = |target| {
        let table = duel("fusilier", target, Shooting).with(Terrain::ShallowWater, "K24", "K24");
        needs(&table.at(Shooting))
    };
    assert_eq!(wading("howitzer"), "2d6 4+ 3+ 5+");
    assert_eq!(wading("scout-car"), "2d6 4+ 5+ 5+");
}
