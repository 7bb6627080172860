use super::*;
use crate::table::Tile;
use crate::table::testing::{cell, large, map, spot};

fn walk(map: &Map, mover: Base, inches: i32) -> Reach {
    Reach::new(map, mover, Length::inches(inches), &OnFoot)
}

/// Walking, with the given entry at one cell.
struct Meeting(Cell, Entry);

impl Mobility for Meeting {
    fn rate(&self, cell: Cell, tile: Tile) -> Option<u8> {
        OnFoot.rate(cell, tile)
    }

    fn entry(&self, base: Base) -> Entry {
        if base.at == self.0 {
            self.1
        } else {
            Entry::Free
        }
    }
}

fn along_a_corridor(meeting: &Meeting) -> Vec<String> {
    let reach = Reach::new(&Map::open(4, 1), spot("A1"), Length::inches(6), meeting);
    let cells = reach.destinations().map(|(cell, _)| cell.to_string());
    cells.collect()
}

#[test]
fn six_inches_of_open_ground_is_a_disc_of_113_cells() {
    let reach = walk(&Map::open(20, 20), spot("J10"), 6);
    assert_eq!(reach.destinations().count(), 113);
    for (to, cost) in reach.destinations() {
        assert_eq!(cost, cell("J10").distance(to));
    }
}

#[test]
fn each_stretch_costs_its_length_times_its_rate() {
    let path = walk(&map(&[".TT.."]), spot("A1"), 6)
        .path(cell("E1"))
        .unwrap();
    let costs: Vec<_> = path
        .steps()
        .iter()
        .map(|step| step.cost.to_string())
        .collect();
    assert_eq!(costs, ["0\"", "1.5\"", "3.5\"", "5\"", "6\""]);
    assert_eq!(path.waypoints(), [cell("A1"), cell("E1")]);
}

#[test]
fn a_path_is_pulled_taut_round_a_wall() {
    let yard = map(&["...#...", "...#...", "......."]);
    let path = walk(&yard, spot("A1"), 8).path(cell("G1")).unwrap();
    assert_eq!(path.waypoints(), ["A1", "D3", "G1"].map(cell));
    assert_eq!(path.cost(), Length::hypotenuse(3, 2) * 2);
}

#[test]
fn a_straight_move_goes_round_nothing() {
    let yard = map(&[".#.", "..."]);
    let leap = Reach::straight(&yard, spot("A1"), Length::inches(6), &OnFoot);
    assert!(leap.contains(cell("B2")) && !leap.contains(cell("C1")));
}

#[test]
fn nothing_slips_between_diagonal_walls() {
    let reach = walk(&map(&["..#", ".#.", "#.."]), spot("A1"), 9);
    assert_eq!(reach.destinations().count(), 3);
}

#[test]
fn a_large_base_needs_a_wide_door() {
    let narrow = map(&["....", "....", "#.##", "....", "...."]);
    let wide = map(&["....", "....", "#..#", "....", "...."]);
    assert!(!walk(&narrow, large("A1"), 9).contains(cell("A4")));
    assert!(walk(&wide, large("A1"), 9).contains(cell("A4")));
}

#[test]
fn a_climb_is_paid_on_top_or_barred() {
    let house = map(&[".H^^."]).with_ground(&["..33."]).unwrap();
    let reach = walk(&house, spot("A1"), 12);
    assert_eq!(reach.cost(cell("D1")), Some(Length::inches(6)));
    assert_eq!(reach.cost(cell("E1")), None);
}

#[test]
fn the_rules_say_where_a_move_may_and_must_end() {
    let meeting = |entry| along_a_corridor(&Meeting(cell("C1"), entry));
    assert_eq!(meeting(Entry::PassThrough), ["A1", "B1", "D1"]);
    assert_eq!(meeting(Entry::EndsMove), ["A1", "B1", "C1"]);
    assert_eq!(meeting(Entry::Barred), ["A1", "B1"]);
}

#[test]
fn a_model_may_always_leave_its_start() {
    let cells = along_a_corridor(&Meeting(cell("A1"), Entry::Barred));
    assert_eq!(cells, ["A1", "B1", "C1", "D1"]);
}

#[test]
fn a_move_of_nothing_stays_put() {
    let reach = walk(&Map::open(3, 3), spot("B2"), 0);
    assert_eq!(reach.nearest_to(cell("C3")), cell("B2"));
    assert_eq!(reach.path(cell("B2")).unwrap().waypoints(), [cell("B2")]);
}

#[test]
fn a_move_may_be_longer_than_the_table() {
    let reach = walk(&Map::open(3, 3), spot("A1"), 10_000);
    assert_eq!(reach.destinations().count(), 9);
}

#[test]
fn a_field_leads_out_of_a_dead_end() {
    let trap = map(&[".....", ".###.", ".#.#.", ".#.#.", "....."]);
    let field = DistanceField::toward(&trap, [cell("C1")], spot("C3"), &OnFoot);
    assert!(field.distance(cell("C5")) < field.distance(cell("C3")));
    assert_eq!(field.distance(cell("A1")), Some(Length::inches(2)));
    assert_eq!(field.distance(cell("B2")), None);
}
