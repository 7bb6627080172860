//! Drawing a map.

mod keys;
mod new;
mod picture;
mod stroke;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::field::{Camera, Zoom};
use super::keys::Keymap;
use super::screen::{Context, Input, Mouse, Screen, Transition};
use super::theme::Theme;
use super::widgets::{Canvas, Dialog, TextDialog, text};
use super::workpiece::{Work, Workpiece};
use crate::dice::Seed;
use crate::engine::Seat;
use crate::id;
use crate::table::{Building, Cell, Facing, Map, Terrain, Unplayable, Zone};
use keys::Action;
use stroke::{Stroke, Symmetry};

pub use new::NewMap;

impl Workpiece for Map {
    fn name(&self) -> &str {
        self.name()
    }

    fn named(self, name: String) -> Self {
        let description = self.description().to_owned();
        self.titled(name, description)
    }

    fn shelf(&self) -> String {
        "maps".to_owned()
    }

    fn to_file(&self) -> String {
        self.to_file()
    }
}

pub struct Editor {
    work: Work<Map>,
    verdict: Result<(), Unplayable>,
    cursor: Cell,
    /// The corner of a box, whose opposite corner is the cursor.
    anchor: Option<Cell>,
    brush: Terrain,
    /// Whether the cursor paints as it moves.
    is_drawing: bool,
    symmetry: Symmetry,
    shows_sight: bool,
    camera: Camera,
    /// Shown until the next key.
    refusal: Option<String>,
}

impl Editor {
    pub fn new(work: Work<Map>) -> Self {
        let cursor = work.now().zone().centre();
        Self {
            verdict: work.now().playable(),
            work,
            cursor,
            anchor: None,
            brush: Terrain::Woods,
            is_drawing: false,
            symmetry: Symmetry::None,
            shows_sight: false,
            camera: Camera::new(Zoom::Close, cursor),
            refusal: None,
        }
    }

    /// The box, or else the cursor's one cell.
    fn selection(&self) -> Zone {
        Zone::spanning(self.anchor.unwrap_or(self.cursor), self.cursor)
    }

    fn change(&mut self, map: Map) {
        self.work.change(map);
        self.anchor = None;
        self.verdict = self.work.now().playable();
    }

    fn stroke(&mut self, stroke: Stroke) {
        self.change(stroke.applied_to(self.work.now(), self.symmetry));
    }

    fn move_to(&mut self, cell: Cell) {
        let to = self.work.now().zone().nearest_to(cell);
        let way = Zone::spanning(std::mem::replace(&mut self.cursor, to), to);
        self.camera.follow(to);
        if self.is_drawing {
            self.stroke(Stroke::Paint(way, self.brush));
        }
    }

    /// With no box, one of the usual size round the cursor.
    fn stamp(&mut self, building: Building) -> Result<()> {
        const USUAL: (i16, i16) = (7, 6);
        let usual = Zone::sized(
            self.cursor.offset(-USUAL.0 / 2, -USUAL.1 / 2),
            USUAL.0,
            USUAL.1,
        );
        let plot = self.anchor.map_or(usual, |_| self.selection());
        let least = Building::SHORTEST_SIDE;
        ensure!(
            plot.width().min(plot.depth()) >= least,
            "a building needs a box of at least {least} by {least}"
        );
        self.stroke(Stroke::Stamp(plot, building, Seed::fresh()));
        Ok(())
    }

    /// With mirroring on, the first seat's zone gives the second its own.
    fn set_zone(&mut self, index: usize) -> Result<()> {
        ensure!(self.anchor.is_some(), "mark out a box with v first");
        let (map, zone) = (self.work.now(), self.selection());
        let mut zones = map.zones().to_vec();
        ensure!(
            index <= zones.len(),
            "give seat {} its zone first",
            Seat::from_index(zones.len())
        );
        let opposite = Zone::spanning(map.opposite(zone.first), map.opposite(zone.last));
        let is_mirrored = index == 0 && self.symmetry != Symmetry::None;
        let new: Vec<_> = [zone]
            .into_iter()
            .chain(is_mirrored.then_some(opposite))
            .collect();
        zones.splice(index..zones.len().min(index + new.len()), new);
        self.change(map.clone().with_zones(&zones)?);
        Ok(())
    }

    fn toggle_objective(&mut self) -> Result<()> {
        let map = self.work.now();
        let mut images = self.symmetry.images(self.cursor, map);
        images.sort();
        images.dedup();
        let mut objectives = map.objectives().to_vec();
        objectives.retain(|cell| !images.contains(cell));
        if !map.objectives().contains(&self.cursor) {
            objectives.extend(images);
        }
        self.change(map.clone().with_objectives(objectives)?);
        Ok(())
    }

    fn perform(&mut self, action: Action, cx: &Context) -> Result<Transition> {
        let (map, selection) = (self.work.now(), self.selection());
        match action {
            Action::Move(across, down) => self.move_to(self.cursor.offset(across, down)),
            Action::Paint(terrain) => self.stroke(Stroke::Paint(selection, terrain)),
            Action::Flood => self.stroke(Stroke::Flood(self.cursor, self.brush)),
            Action::Raise(rise) => {
                // The box stays, so that a hill can go up by several inches.
                let anchor = self.anchor;
                self.stroke(Stroke::Raise(selection, rise));
                self.anchor = anchor;
            }
            Action::Stamp(building) => self.stamp(building)?,
            Action::CopyHalf(side) => {
                self.change(Stroke::CopyHalf(side).applied_to(map, Symmetry::None))
            }
            Action::SetZone(index) => self.set_zone(index)?,
            Action::ClearZones => self.change(map.clone().with_zones(&[])?),
            Action::Objective => self.toggle_objective()?,
            Action::Describe(words) => self.change(map.clone().titled(map.name(), words)),
            Action::Brush(terrain) => self.brush = terrain,
            Action::Anchor => {
                (self.anchor, self.is_drawing) = (self.anchor.xor(Some(self.cursor)), false)
            }
            Action::Draw => {
                (self.anchor, self.is_drawing) = (None, !self.is_drawing);
                self.move_to(self.cursor);
            }
            Action::Symmetry => self.symmetry = self.symmetry.next(),
            Action::Sight => self.shows_sight = !self.shows_sight,
            Action::Zoom => self.camera.zoom = self.camera.zoom.other(),
            Action::AskBrush => return Ok(Transition::push(ask_brush(self.brush, cx.theme()))),
            Action::AskBuilding => return Ok(Transition::push(ask_building())),
            Action::AskHalf => return Ok(Transition::push(ask_half())),
            Action::AskDescription => return Ok(Transition::push(ask_description(map))),
            Action::Tend(chore) => {
                let transition = self.work.tend(chore, Action::Tend, cx);
                self.verdict = self.work.now().playable();
                return Ok(transition);
            }
        }
        Ok(Transition::Stay)
    }
}

fn sample(terrain: Terrain, theme: &Theme) -> Line<'static> {
    let glyphs = String::from_iter(theme.glyphs.tile(terrain.into()));
    let glyphs = Span::styled(glyphs, theme.tile(terrain.into()));
    vec![glyphs, format!(" {terrain}").into()].into()
}

fn ask_brush(now: Terrain, theme: &Theme) -> Dialog<Action> {
    let dialog = Dialog::new("Terrain").starting_at(now as usize);
    let add =
        |dialog: Dialog<_>, terrain| dialog.choice(sample(terrain, theme), Action::Brush(terrain));
    Terrain::ALL.into_iter().fold(dialog, add)
}

fn ask_building() -> Dialog<Action> {
    let dialog =
        Dialog::new("Building").saying("It fills the box, or with no box goes round the cursor.");
    let add = |dialog: Dialog<_>, it: Building| {
        dialog.choice(text::capitalised(it.name()), Action::Stamp(it))
    };
    Building::ALL.into_iter().fold(dialog, add)
}

fn ask_half() -> Dialog<Action> {
    Dialog::new("Mirror the table")
        .saying("One half, turned about, replaces the other.")
        .choice("Keep the north half", Action::CopyHalf(Facing::North))
        .choice("Keep the south half", Action::CopyHalf(Facing::South))
}

fn ask_description(map: &Map) -> TextDialog<Action> {
    let read = |typed: &str| Ok(Action::Describe(id::printable(typed).into_owned()));
    TextDialog::new("Description", map.description(), read)
        .saying("One line, for the list of maps.")
}

impl Screen for Editor {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        self.keymap()
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        self.refusal = None;
        self.perform(action, cx).unwrap_or_else(|why| {
            self.refusal = Some(why.to_string());
            Transition::Stay
        })
    }

    /// A click moves the cursor and a second paints; a drag marks out a box.
    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if let Input::Mouse(mouse, at) = input
            && let Some(cells) = self.camera.cells_at(at)
        {
            let is_selected = cells.intersection(self.selection()).area() > 0;
            match mouse {
                Mouse::Click if is_selected => return self.act(Action::Paint(self.brush), cx),
                Mouse::Click => (self.anchor, self.cursor) = (None, cells.first),
                Mouse::Drag if self.is_drawing => self.move_to(cells.first),
                Mouse::Drag => {
                    (self.anchor, self.cursor) = (self.anchor.or(Some(self.cursor)), cells.first)
                }
                Mouse::RightClick => self.anchor = None,
                Mouse::WheelUp => self.move_to(self.cursor.offset(0, -1)),
                Mouse::WheelDown => self.move_to(self.cursor.offset(0, 1)),
            }
        }
        Transition::Stay
    }

    fn closing(&mut self, cx: &mut Context) {
        self.work.rescue(cx);
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        let selection = self.selection();
        match self.anchor {
            Some(_) => format!("Box {} × {}", selection.width(), selection.depth()).into(),
            None if self.is_drawing => "Drawing".into(),
            None => "Draw.".into(),
        }
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        self.draw_all(area, canvas);
    }
}
