//! How the table is being looked at.

use super::picker::{Stage, is_travel};
use super::{Battle, Tool};
use crate::engine::{ModelId, Subject, View};
use crate::table::{Base, Cell, Zone};
use crate::tui::board::{Eyes, Lettering, names};
use crate::tui::field::{Camera, Zoom, enclosing};

pub struct Lens {
    pub camera: Camera,
    pub lettering: Lettering,
    pub shows_sight: bool,
    /// What is out of sight, while the sight overlay is on.
    pub dead_ground: Option<Vec<Cell>>,
    /// Who would see the mover, as of the frame being drawn.
    pub onlookers: Option<Vec<ModelId>>,
    /// A new game shows the whole table until the first move is aimed.
    is_opening: bool,
}

impl Lens {
    pub fn new(table: Zone, is_opening: bool) -> Self {
        let zoom = if is_opening { Zoom::Whole } else { Zoom::Close };
        Self {
            camera: Camera::new(zoom, table.centre()),
            lettering: Lettering::default(),
            shows_sight: false,
            dead_ground: None,
            onlookers: None,
            is_opening,
        }
    }

    /// With no memory of where it has been pointed.
    pub fn afresh(&self, table: Zone) -> Self {
        Self {
            camera: Camera::new(self.camera.zoom, table.centre()),
            dead_ground: None,
            onlookers: None,
            ..*self
        }
    }

    pub fn toggle_zoom(&mut self) {
        self.camera.zoom = self.camera.shown_zoom().other();
        self.camera.insist();
        self.is_opening = false;
    }
}

impl Battle {
    /// Keeps whatever matters now in view.
    pub(super) fn aim_camera(&mut self) {
        let is_aiming = self
            .picker()
            .is_some_and(|it| matches!(it.stage(), Stage::Pointing(_)));
        if self.lens.is_opening && is_aiming && self.view().turn() > 0 {
            (self.lens.camera.zoom, self.lens.is_opening) = (Zoom::Close, false);
        }
        let scene = self
            .feed
            .playback
            .stage()
            .filter(|_| self.is_showing() || self.picker().is_none());
        match (&self.tool, scene) {
            (Some(Tool::Look(look)), _) => self.lens.camera.follow(look.cursor),
            (_, Some(stage)) => self.lens.camera.frame(stage),
            (_, None) => {
                if let Some((subject, company)) = self.matter_at_hand() {
                    self.lens.camera.frame_around(subject, company);
                }
            }
        }
        self.survey_sight();
    }

    /// The model whose card shows, and whose eyes the sight overlay borrows.
    pub(super) fn focus(&self) -> Option<ModelId> {
        let view = self.view();
        let subject = match &self.tool {
            Some(Tool::Look(look)) => return view.model_at(look.cursor).map(|model| model.id),
            _ => self
                .picker()
                .and_then(|picker| picker.actor(view))
                .unwrap_or(view.active()),
        };
        leading_model(view, subject)
    }

    /// Where the focus stands, or would once it had made the move that is being aimed.
    pub(super) fn vantage(&self) -> Option<(ModelId, Base)> {
        let model = self.focus()?;
        let routes = self
            .picker()
            .filter(|_| self.tool.is_none())
            .and_then(|picker| picker.preview());
        let route = routes.and_then(|it| it.routes.iter().find(|route| route.model == model));
        let standing = Some(&self.view()[model])
            .filter(|it| it.is_on_table())
            .map(|it| it.base);
        Some((model, route.map(|route| route.end).or(standing)?))
    }

    fn survey_sight(&mut self) {
        let (view, optics) = (self.view(), &self.game.rulebook().catalogue().optics);
        let eyes = match &self.tool {
            _ if !self.lens.shows_sight => None,
            Some(Tool::Look(look)) => Some(Eyes::at(look.cursor, view, optics)),
            _ => self
                .vantage()
                .map(|(model, base)| Eyes::of(&view[model], base, view, optics)),
        };
        self.lens.dead_ground = eyes.map(|eyes| eyes.dead_ground());
    }

    /// The enemy whose doing the asked seat may react to.
    fn provoker(&self) -> Option<Subject> {
        let (seat, view) = (self.picker()?.seat(), self.view());
        let last = self.feed.last_action().map(|entry| entry.subject);
        let mut suspects = [view.active()].into_iter().chain(last);
        suspects.find(|&it| names::unit_of(view, it).is_some() && view.owner(it) != Some(seat))
    }

    /// The cell that must be in view, and the zone that should be.
    fn matter_at_hand(&self) -> Option<(Cell, Zone)> {
        let (picker, view) = (self.picker()?, self.view());
        let places = |subject: Option<Subject>| -> Vec<Cell> {
            let models = subject.map(|it| view.models_of(it)).unwrap_or_default();
            models.iter().map(|model| model.base.at).collect()
        };
        let mut cells = places(picker.actor(view));
        if let Stage::Pointing(pointing) = picker.stage() {
            cells.retain(|_| !is_travel(&pointing.draft));
            cells.push(pointing.cursor);
            return Some((pointing.cursor, enclosing(cells)?));
        }
        if picker.is_reaction() {
            cells.extend(places(self.provoker()));
        } else if picker.is_routine() {
            let first = cells
                .first()
                .copied()
                .or_else(|| Some(picker.preview()?.routes.first()?.end.at))?;
            return Some((first, Zone::spanning(first, first)));
        }
        let mut parties = places(picker.target(view));
        if let Some(preview) = picker.preview() {
            let shots = preview.shots.iter().flat_map(|&(from, to)| [from, to]);
            parties.extend(shots.filter_map(|model| view[model].at()));
            parties.extend(preview.routes.iter().map(|route| route.end.at));
        }
        let subject = parties.first().or(cells.first()).copied()?;
        Some((subject, enclosing(cells.into_iter().chain(parties))?))
    }
}

/// The model itself, or the first of a unit that is still in the game.
pub fn leading_model(view: &View, subject: Subject) -> Option<ModelId> {
    match subject {
        Subject::Model(model) => Some(model),
        Subject::Unit(unit) => {
            let living = view.members(unit).filter(|model| model.is_alive());
            living
                .min_by_key(|model| !model.is_on_table())
                .map(|model| model.id)
        }
        Subject::Table | Subject::Seat(_) => None,
    }
}
