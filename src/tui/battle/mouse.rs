//! The mouse: a click chooses, a second click confirms, and the right button goes back.

use ratatui::layout::Position;

use super::keys::{Action, Looking, Opening, Picking};
use super::picker::{Picker, Stage};
use super::{Battle, State, Tool};
use crate::table::{Cell, Zone};
use crate::tui::keys::Step;
use crate::tui::screen::Mouse;

/// How many cells a notch of the wheel moves the view.
const PAN: i16 = 3;

impl Battle {
    pub(super) fn action_for_mouse(&self, mouse: Mouse, at: Position) -> Option<Action> {
        let is_over_table = self.lens.camera.cells_at(at).is_some();
        let is_looking = matches!(self.tool, Some(Tool::Look(_)));
        Some(match (mouse, &self.state) {
            (Mouse::Click, &State::HandOver(seat)) => Action::TakeKeyboard(seat),
            (_, State::HandOver(_)) => return None,
            (Mouse::Click, _) => self.click(at)?,
            (Mouse::RightClick, _) if is_looking => Action::Look(Looking::Stop),
            (Mouse::RightClick, _) => Action::Pick(Picking::Back),
            (Mouse::Drag, _) => self.point(self.cell_at(at)?),
            (Mouse::WheelUp, _) if is_over_table => self.pan(-PAN),
            (Mouse::WheelDown, _) if is_over_table => self.pan(PAN),
            (Mouse::WheelUp, _) => Action::Pick(Picking::Step(Step::Previous)),
            (Mouse::WheelDown, _) => Action::Pick(Picking::Step(Step::Next)),
        })
    }

    fn click(&self, at: Position) -> Option<Action> {
        let places = &self.places;
        let picker = self.picker().filter(|_| self.tool.is_none());
        if let Some(cell) = self.cell_at(at) {
            return Some(
                picker
                    .and_then(|it| self.click_on_table(it, cell))
                    .unwrap_or(self.point(cell)),
            );
        }
        if let Some(listing) = picker.and_then(Picker::listing)
            && let Some(index) = listing.list.item_at(at)
        {
            let is_final = listing.rows[index]
                .draft()
                .is_none_or(|next| next.is_complete());
            let wants_a_look = is_final && index != listing.list.selected;
            return Some(Action::Pick(if wants_a_look {
                Picking::Select(index)
            } else {
                Picking::Row(index)
            }));
        }
        if let Some(cells) = places.minimap.and_then(|minimap| minimap.cells_at(at)) {
            return Some(self.point(cells.centre()));
        }
        let unit = places.units.iter().find(|(place, _)| place.contains(at));
        let pages = [(places.log, Opening::Log), (places.card, Opening::Card)];
        let page = pages.into_iter().find(|(place, _)| place.contains(at));
        unit.map(|&(_, unit)| Action::GoTo(unit.into()))
            .or(page.map(|(_, page)| Action::Open(page)))
    }

    fn click_on_table(&self, picker: &Picker, cell: Cell) -> Option<Action> {
        let view = self.view();
        match (picker.stage(), view.model_at(cell)) {
            (Stage::Pointing(pointing), _) => {
                (pointing.cursor == cell).then_some(Action::Pick(Picking::Confirm))
            }
            (Stage::Listing(_), Some(model)) => {
                let is_target = picker
                    .target(view)
                    .is_some_and(|it| view.models_of(it).contains(&model));
                Some(if is_target {
                    Action::Pick(Picking::Confirm)
                } else {
                    Action::GoTo(model.id.into())
                })
            }
            (Stage::Listing(_), None) => {
                let spots = picker.next().filter(|next| !next.is_complete())?.spots()?;
                spots
                    .contains(cell)
                    .then_some(Action::Pick(Picking::AimAt(cell)))
            }
        }
    }

    /// From afar a character shows several cells: the cursor's, else a model's, else the middle.
    fn cell_at(&self, at: Position) -> Option<Cell> {
        let cells: Zone = self.lens.camera.cells_at(at)?;
        let cursor = self.cursor().filter(|&cursor| cells.contains(cursor));
        let taken = || {
            cells
                .cells()
                .find(|&cell| self.view().model_at(cell).is_some())
        };
        Some(cursor.or_else(taken).unwrap_or(cells.centre()))
    }

    fn is_aiming(&self) -> bool {
        self.tool.is_none() && self.cursor().is_some()
    }

    fn point(&self, cell: Cell) -> Action {
        if self.is_aiming() {
            Action::Pick(Picking::PointAt(cell))
        } else {
            Action::Look(Looking::At(cell))
        }
    }

    fn pan(&self, rows: i16) -> Action {
        if self.is_aiming() {
            Action::Pick(Picking::Cursor(0, rows))
        } else {
            Action::Look(Looking::Cursor(0, rows))
        }
    }
}
