//! Every key of the map editor.

use super::Editor;
use crate::engine::Setup;
use crate::table::{Building, Facing, Length, Terrain};
use crate::tui::keys::{Key, Keymap};
use crate::tui::workpiece::Chore;

#[derive(Debug, Clone)]
pub enum Action {
    Move(i16, i16),
    Paint(Terrain),
    Flood,
    Raise(Length),
    Stamp(Building),
    CopyHalf(Facing),
    /// The box becomes the zone of the seat with this index.
    SetZone(usize),
    ClearZones,
    Objective,
    Describe(String),
    Brush(Terrain),
    Anchor,
    Draw,
    Symmetry,
    Sight,
    Zoom,
    AskBrush,
    AskBuilding,
    AskHalf,
    AskDescription,
    Tend(Chore),
}

impl Editor {
    pub(super) fn keymap(&self) -> Keymap<Action> {
        let kinds = Terrain::ALL.len();
        let brush = |stride| Action::Brush(Terrain::ALL[(self.brush as usize + stride) % kinds]);
        let here = self.work.now().terrain(self.cursor).unwrap_or_default();
        let (up, down) = (
            Action::Raise(Length::INCH),
            Action::Raise(Length::inches(-1)),
        );
        let heights = [
            ('+'.into(), up.clone()),
            ('='.into(), up),
            ('-'.into(), down),
        ];
        let keys = Keymap::new()
            .hint(Key::SPACE, Action::Paint(self.brush), "paint")
            .alias(Key::ENTER, Action::Paint(self.brush))
            .when(self.anchor.is_some(), |keys| {
                keys.hint(Key::ESC, Action::Anchor, "drop the box")
            })
            .when(self.is_drawing, |keys| {
                keys.hint(Key::ESC, Action::Draw, "stop drawing")
            })
            .hint('t', Action::AskBrush, "terrain")
            .hint('v', Action::Anchor, "box");
        self.work
            .keys(keys, Action::Tend)
            .cursor(Action::Move, "move the cursor")
            .key(Key::TAB, brush(1), "the next terrain")
            .alias(Key::BACK_TAB, brush(kinds - 1))
            .key(
                'p',
                Action::Brush(here),
                "pick up the terrain under the cursor",
            )
            .key('d', Action::Draw, "draw as the cursor moves")
            .key(
                'f',
                Action::Flood,
                "flood all the like ground that joins this",
            )
            .key('x', Action::Paint(Terrain::Open), "clear to open ground")
            .alias(Key::DELETE, Action::Paint(Terrain::Open))
            .group("+ -", heights, "raise or lower the ground by an inch")
            .key('b', Action::AskBuilding, "stamp a building")
            .key(
                'm',
                Action::Symmetry,
                "repeat each stroke opposite, or in all quarters",
            )
            .key(
                'M',
                Action::AskHalf,
                "mirror one half of the table on to the other",
            )
            .digits(
                Setup::COLOURS.len(),
                Action::SetZone,
                "make the box that seat's deployment zone",
            )
            .key('0', Action::ClearZones, "leave the zones to the scenario")
            .key('o', Action::Objective, "set or remove an objective")
            .key(
                'e',
                Action::Sight,
                "shade what cannot be seen from the cursor",
            )
            .key('z', Action::Zoom, "zoom")
            .key('D', Action::AskDescription, "change its description")
    }
}
