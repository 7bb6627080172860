use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::*;
use crate::table::{Cell, Map, Terrain, Zone};
use crate::tui::testing::text_of;
use crate::tui::theme::{Glyphs, Palette, Shade, Theme};
use crate::tui::widgets::Canvas;

fn drawn(
    map: &Map,
    camera: &mut Camera,
    size: (u16, u16),
    paint: impl FnOnce(&mut Painter),
) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.0, size.1));
    let theme = Theme::new(Palette::Mono, Glyphs::Ascii);
    let area = buffer.area;
    paint(&mut camera.draw(map, area, &mut Canvas::new(&mut buffer, &theme)));
    text_of(&buffer)
}

#[test]
fn reach_and_the_cursor_show_without_colour() {
    let mut map = Map::open(5, 2);
    map.set_terrain(Cell::new(1, 0), Terrain::Woods);
    map.set_terrain(Cell::new(4, 0), Terrain::Wall);
    let mut camera = Camera::new(Zoom::Close, Cell::new(0, 0));
    let picture = drawn(&map, &mut camera, (11, 3), |painter| {
        painter.wash([Cell::new(0, 0), Cell::new(1, 0)], Shade::Reach(0));
        painter.wash([Cell::new(2, 0)], Shade::Reach(1));
        painter.cursor(Cell::new(3, 1));
    });
    assert_eq!(picture, " A   C   E\n1+ &+- . ##\n2. . . [].");
}

#[test]
fn a_wall_one_cell_thick_still_shows_from_afar() {
    for row in 0..48 {
        let mut map = Map::open(48, 48);
        map.fill(Zone::sized(Cell::new(10, row), 4, 1), Terrain::Wall);
        let mut camera = Camera::new(Zoom::Whole, Cell::new(0, 0));
        assert!(drawn(&map, &mut camera, (50, 20), |_| {}).contains("####"));
    }
}

#[test]
fn the_camera_stands_back_to_frame_what_does_not_fit() {
    let map = Map::open(48, 48);
    let mut camera = Camera::new(Zoom::Close, Cell::new(0, 0));
    for (far, is_close) in [(Cell::new(20, 20), true), (Cell::new(20, 45), false)] {
        camera.frame(Zone::spanning(Cell::new(5, 5), far));
        drawn(&map, &mut camera, (50, 20), |painter| {
            assert!(
                painter
                    .viewport
                    .place(Cell::new(5, 5))
                    .and(painter.viewport.place(far))
                    .is_some()
            );
            assert_eq!(painter.viewport.is_close(), is_close);
        });
    }
}

proptest! {
    #[test]
    fn a_click_finds_the_cell_that_was_drawn_there(
        (width, depth) in (1..100_i16, 1..100_i16),
        (columns, rows) in (1..220_u16, 1..110_u16),
    ) {
        let table = Zone::sized(Cell::new(0, 0), width, depth);
        let viewport = Viewport::whole(table, Rect::new(3, 2, columns, rows));
        for cell in table.cells().step_by(7) {
            for position in viewport.place(cell).unwrap().positions() {
                prop_assert!(viewport.cells_at(position).unwrap().contains(cell));
            }
        }
    }
}
