//! The table, with the answer that is being built drawn on it.

use ratatui::layout::Rect;

use super::look::Look;
use super::picker::{Picker, Stage, is_travel};
use super::{Battle, Tool, menu, outlook};
use crate::engine::{Model, ModelId, Preview, Purpose, Subject};
use crate::table::{Zone, cells_between};
use crate::tui::board::{Pieces, names, onlookers};
use crate::tui::field::Painter;
use crate::tui::theme::Shade;
use crate::tui::widgets::Canvas;

impl Battle {
    /// Returns the part of it that is in view.
    pub(super) fn draw_table(&mut self, area: Rect, canvas: &mut Canvas) -> Zone {
        let view = self.feed.playback.view();
        let mut painter = self.lens.camera.draw(view.map(), area, canvas);
        let painter = &mut painter;
        let pieces = Pieces {
            view,
            lettering: self.lens.lettering,
        };
        let look = match &self.tool {
            Some(Tool::Look(look)) => Some(look),
            _ => None,
        };
        let is_still = !self.feed.playback.is_playing();
        let picker = self.picker().filter(|_| is_still && look.is_none());

        pieces.draw_zones(painter);
        if let Some(cells) = self.lens.dead_ground.as_ref().filter(|_| is_still) {
            painter.wash(cells.iter().copied(), Shade::Hidden);
        }
        if let Some(picker) = picker {
            draw_reach(picker, painter);
            picker
                .preview()
                .into_iter()
                .for_each(|preview| draw_lines(preview, pieces, painter));
        }
        look.into_iter()
            .for_each(|look| self.draw_ruler(look, painter));
        pieces.draw_tokens(painter);
        for &cell in self.advice.iter().flat_map(|advice| &advice.cells) {
            painter.tint(cell, painter.theme.good.reversed());
        }
        self.feed.playback.draw(self.lens.lettering, painter);
        pieces.draw_edge_arrows(painter, self.picker().map(Picker::seat));
        if let Some(picker) = picker {
            self.draw_parties(picker, pieces, painter);
        }
        if let Some(cursor) = self.cursor().filter(|_| is_still) {
            painter.cursor(cursor);
        }
        painter.viewport.shown
    }

    /// The enemies that would see the mover at the end of the move that is being aimed.
    pub(super) fn onlookers(&self) -> Option<Vec<ModelId>> {
        let picker = self.picker()?;
        let is_aiming_a_move =
            matches!(picker.stage(), Stage::Pointing(it) if is_travel(&it.draft));
        let preview = picker
            .preview()
            .filter(|it| is_aiming_a_move && !it.routes.is_empty())?;
        let (view, optics) = (self.view(), &self.game.rulebook().catalogue().optics);
        Some(onlookers(&preview.routes, picker.seat(), view, optics))
    }

    /// Picks out who acts, where they would end, and whom it would touch.
    fn draw_parties(&self, picker: &Picker, pieces: Pieces, painter: &mut Painter) {
        let (view, theme) = (self.view(), painter.theme);
        let models =
            |subject: Option<Subject>| subject.map(|it| view.models_of(it)).unwrap_or_default();
        let routes = picker.preview().map_or(&[][..], |preview| &preview.routes);
        let is_moving = |model: &Model| routes.iter().any(|route| route.model == model.id);
        if picker.purpose() == Some(Purpose::Deploy) {
            for route in self
                .line_up
                .iter()
                .filter(|route| !is_moving(&view[route.model]))
            {
                let model = &view[route.model];
                pieces.draw_styled(
                    painter,
                    model,
                    route.end,
                    names::styles(model.seat, theme).spent,
                );
            }
        }
        let actors = models(picker.actor(view));
        for model in actors.iter().copied().chain(
            self.lens
                .onlookers
                .iter()
                .flatten()
                .map(|&model| &view[model]),
        ) {
            let styles = names::styles(model.seat, theme);
            let style = if is_moving(model) {
                styles.spent
            } else {
                styles.lit
            };
            pieces.draw_styled(painter, model, model.base, style);
        }
        if let ([actor], []) = (&actors[..], routes) {
            pieces.draw_facing(painter, actor.base, theme.path);
        }
        for route in routes {
            pieces.draw_ghost(painter, &view[route.model], route.end);
        }
        if let [route] = routes {
            pieces.draw_facing(painter, route.end, theme.path);
        }
        let shot = picker
            .preview()
            .into_iter()
            .flat_map(|it| &it.shots)
            .map(|&(_, target)| &view[target]);
        for model in models(picker.target(view))
            .into_iter()
            .chain(shot)
            .filter(|it| it.is_on_table())
        {
            pieces.draw_styled(painter, model, model.base, theme.cursor);
        }
        for model in outlook::friends_at_risk(picker, view) {
            model
                .base
                .cells()
                .for_each(|cell| painter.mark(cell, ['!', '!'], theme.bad.reversed()));
        }
    }

    fn draw_ruler(&self, look: &Look, painter: &mut Painter) {
        let is_clear = look.is_in_sight(self.view(), &self.game.rulebook().catalogue().optics);
        let style = if is_clear {
            painter.theme.path
        } else {
            painter.theme.bad
        };
        painter.line(look.anchor, look.cursor, style);
        painter.trail([look.anchor], style);
    }
}

/// The cells that can be picked now, or could be after Enter.
fn draw_reach(picker: &Picker, painter: &mut Painter) {
    let draft = match picker.stage() {
        Stage::Pointing(pointing) => Some(&pointing.draft),
        Stage::Listing(_) => picker
            .next()
            .filter(|next| !next.is_complete() && is_travel(next)),
    };
    let Some((draft, spots)) = draft.and_then(|draft| Some((draft, draft.spots()?))) else {
        return;
    };
    // From afar bands share characters, and the nearer is drawn over the farther.
    for band in (0..spots.bands().len().max(1)).rev() {
        let cells = spots.cells_in(band);
        let shade = menu::band_shade(draft, band);
        match picker.stage() {
            Stage::Pointing(_) => painter.wash(cells, shade),
            Stage::Listing(_) => painter.stipple(cells, shade),
        }
    }
}

/// Templates, paths and lines of fire.
fn draw_lines(preview: &Preview, pieces: Pieces, painter: &mut Painter) {
    /// More lines than this would hide the table.
    const MOST_LINES: usize = 3;
    let theme = painter.theme;
    match preview.routes[..] {
        [] => painter.wash(preview.area.iter().copied(), Shade::Blast),
        // A mover's arcs must not hide its reach.
        _ => painter.stipple(preview.area.iter().copied(), Shade::Blast),
    }
    for route in preview.routes.iter().take(1) {
        for leg in route.path.windows(2) {
            painter.trail(cells_between(leg[0], leg[1]).chain([leg[1]]), theme.path);
        }
    }
    let every = preview.shots.len().div_ceil(MOST_LINES).max(1);
    for &(shooter, target) in preview.shots.iter().step_by(every) {
        let moved = preview
            .routes
            .iter()
            .find(|route| route.model == shooter)
            .map(|it| it.end.at);
        if let (Some(from), Some(to)) = (
            moved.or(pieces.view[shooter].at()),
            pieces.view[target].at(),
        ) {
            painter.shot(from, to, theme.warning);
        }
    }
}
