use super::*;
use crate::table::Terrain;
use crate::table::testing::{cell, large, map, spot};

const OPTICS: Optics = Optics::PLAIN
    .eye_at(Percent(75))
    .seeing_into(Terrain::Woods, Length::inches(3))
    .seeing_into(Terrain::Smoke, Length::ZERO);

fn trooper(map: &Map, at: &str) -> Figure {
    Figure::standing(map, spot(at), Length::from_thousandths(1500))
}

fn look(map: &Map, from: &str, to: &str) -> Option<Sighting> {
    Sight::new(map, &OPTICS).look(trooper(map, from), trooper(map, to))
}

fn sees(map: &Map, from: &str, to: &str) -> bool {
    Sight::new(map, &OPTICS).sees(trooper(map, from), trooper(map, to))
}

#[test]
fn all_of_a_figure_shows_on_open_ground() {
    let sighting = look(&Map::open(20, 20), "A1", "S12").unwrap();
    assert_eq!(sighting.shows(), Percent::ALL);
    assert_eq!(sighting.obstructions().count(), 0);
}

#[test]
fn a_wall_stops_sight_and_a_window_does_not() {
    let street = map(&["..#..", "..o.."]);
    assert!(!sees(&street, "A1", "E1"));
    assert!(sees(&street, "A2", "E2"));
}

#[test]
fn a_low_wall_hides_only_the_figure_that_is_close_behind_it() {
    let field = map(&["..........-."]);
    let sheltered = look(&field, "A1", "L1").unwrap();
    let close_by = sheltered.hidden_by(|it| it.gap_to_target == Length::ZERO);
    assert_eq!(close_by, Percent(52));
    assert_eq!(look(&field, "L1", "A1").unwrap().shows(), Percent::ALL);
}

#[test]
fn a_ruleset_may_raise_low_walls() {
    let field = map(&["..-.."]);
    let optics = Optics::PLAIN.waist_height(Length::inches(2));
    assert!(!Sight::new(&field, &optics).sees(trooper(&field, "A1"), trooper(&field, "E1")));
}

#[test]
fn a_corner_hides_a_third() {
    let sighting = look(&map(&["....", "....", "....", "..#."]), "A1", "D4").unwrap();
    assert_eq!(sighting.shows(), Percent(66));
    let wall = sighting.obstructions().next().unwrap();
    assert_eq!(wall.cell, cell("C4"));
    assert_eq!(wall.obstacle, Obstacle::Terrain(Terrain::Wall));
}

#[test]
fn nothing_is_seen_between_diagonal_walls_or_trees() {
    assert!(!sees(&map(&[".#", "#."]), "A1", "B2"));
    assert!(!sees(&map(&[".T", "T."]), "A1", "B2"));
    assert!(sees(&map(&[".#", ".."]), "A1", "B2"));
}

#[test]
fn woods_are_seen_into_so_far_and_never_across() {
    let wood = map(&["..TTTTT.", "..T....."]);
    let sighting = look(&wood, "A1", "E1").unwrap();
    let depth = Length::from_thousandths(2500);
    assert_eq!(sighting.areas(), [(Terrain::Woods, depth)]);
    assert!(!sees(&wood, "A1", "F1"));
    assert!(sees(&wood, "C1", "F1") && !sees(&wood, "C1", "G1"));
    assert!(!sees(&wood, "A2", "D2"));
}

#[test]
fn smoke_hides_whoever_is_in_it() {
    assert!(!sees(&map(&["..*"]), "A1", "C1"));
}

#[test]
fn a_hill_hides_what_is_behind_it_and_sees_over_woods() {
    let hills = map(&["..T......"]).with_ground(&["6.....2.."]).unwrap();
    assert!(sees(&hills, "A1", "G1"));
    assert!(!sees(&hills, "E1", "I1"));
}

#[test]
fn a_figure_blocks_only_if_the_rules_say_so() {
    let field = Map::open(9, 1);
    let [looker, between, target] = ["A1", "E1", "I1"].map(|at| trooper(&field, at));
    let occupancy = Occupancy::new(&field, [(1, looker), (2, between), (3, target)]);
    let sight = Sight::new(&field, &OPTICS);
    assert!(!sight.among(&occupancy, |_| true).sees(looker, target));
    assert!(sight.among(&occupancy, |id| id != 2).sees(looker, target));
    let hovering = target.raised(Length::INCH);
    assert!(sight.among(&occupancy, |_| true).sees(looker, hovering));
}

#[test]
fn half_of_a_large_figure_shows_past_the_end_of_a_wall() {
    let yard = map(&[".........#..", "............"]);
    let ogre = Figure::standing(&yard, large("K1"), Length::inches(2));
    let sighting = Sight::new(&yard, &OPTICS).look(trooper(&yard, "A2"), ogre);
    assert_eq!(sighting.unwrap().shows(), Percent::HALF);
}
