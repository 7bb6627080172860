//! Each side's units under their chain of command, which folds.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{card, names};
use crate::engine::{Badge, Mark, Model, ModelId, Presence, Seat, Subject, Unit, UnitId, View};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, text};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    /// A side, or with a path a command within it, such as a platoon.
    Command(Option<Seat>, Vec<String>),
    Unit(UnitId),
    Model(ModelId),
}

#[derive(Debug, Clone)]
pub struct Row {
    pub node: Node,
    pub depth: usize,
    pub is_open: bool,
}

impl Node {
    pub fn side(seat: Option<Seat>) -> Self {
        Self::Command(seat, Vec::new())
    }

    /// The units that it is, has under it, or is in.
    pub fn units<'a>(&'a self, view: &'a View) -> impl Iterator<Item = &'a Unit> + Clone {
        view.units().iter().filter(move |unit| match self {
            Self::Command(seat, path) => {
                unit.seat == *seat && unit.under.starts_with(path) && !unit.members.is_empty()
            }
            Self::Unit(id) => unit.id == *id,
            Self::Model(model) => unit.id == view[*model].unit,
        })
    }

    pub fn children(&self, view: &View) -> Vec<Self> {
        match self {
            Self::Command(seat, path) => {
                let mut children = Vec::new();
                for unit in self.units(view) {
                    let child = match unit.under.get(..=path.len()) {
                        Some(path) => Self::Command(*seat, path.to_vec()),
                        None => Self::Unit(unit.id),
                    };
                    if !children.contains(&child) {
                        children.push(child);
                    }
                }
                children
            }
            Self::Unit(unit) if view[*unit].members.len() > 1 => view[*unit]
                .members
                .iter()
                .copied()
                .map(Self::Model)
                .collect(),
            Self::Unit(_) | Self::Model(_) => Vec::new(),
        }
    }
}

/// Some nodes, each followed by what is under it if it is open.
pub fn rows(view: &View, roots: Vec<Node>, is_open: impl Fn(&Node) -> bool) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut pending: Vec<_> = roots.into_iter().rev().map(|node| (node, 0)).collect();
    while let Some((node, depth)) = pending.pop() {
        let is_open = is_open(&node);
        if is_open {
            pending.extend(
                node.children(view)
                    .into_iter()
                    .rev()
                    .map(|child| (child, depth + 1)),
            );
        }
        rows.push(Row {
            node,
            depth,
            is_open,
        });
    }
    rows
}

impl Row {
    pub fn line(&self, view: &View, width: u16, theme: &Theme) -> Line<'static> {
        let (name, state, count) = match &self.node {
            Node::Command(seat, path) => {
                let name = path.last().map_or_else(
                    || names::seat(view, *seat, theme),
                    |name| name.clone().into(),
                );
                let fold = Span::styled(if self.is_open { "▾ " } else { "▸ " }, theme.dim);
                (
                    vec![fold, name].into(),
                    Line::default(),
                    strength(view, &self.node, theme),
                )
            }
            &Node::Unit(unit) => {
                let count = match view[unit].members[..] {
                    [only] => health(&view[only], theme),
                    _ => strength(view, &self.node, theme),
                };
                (
                    unit_title(view, &view[unit], theme),
                    state(view, unit.into(), theme),
                    count,
                )
            }
            &Node::Model(model) => (
                card::card_title(view, model, theme),
                state(view, model.into(), theme),
                health(&view[model], theme),
            ),
        };
        let name = text::concat([" ".repeat(self.depth).into(), name]);
        let room = width.saturating_sub(name.width() as u16 + 1).max(width / 2);
        let gap = u16::from(count.width() > 0);
        let state = text::fit(state, room.saturating_sub(count.width() as u16 + gap));
        let parts = [state, count].into_iter().filter(|part| part.width() > 0);
        text::spread(
            name,
            text::concat(parts.flat_map(|part| [" ".into(), part]).skip(1)),
            width,
        )
    }
}

fn unit_title(view: &View, unit: &Unit, theme: &Theme) -> Line<'static> {
    let styles = names::styles(unit.seat, theme);
    let mut living = view
        .members(unit.id)
        .filter(|model| model.is_alive())
        .peekable();
    let (chip, name) = if living.peek().is_none() {
        (theme.dim, theme.dim.crossed_out())
    } else if living.all(|model| view.badges(model.id).any(|badge| badge == Badge::Done)) {
        (styles.spent, theme.dim)
    } else {
        (styles.counter, Default::default())
    };
    // A counter has room for one letter, so a longer id follows the letter that stands for it.
    let id = unit.id.to_string();
    let gap = if id.len() > 1 {
        format!("={id} ")
    } else {
        " ".to_owned()
    };
    let title = vec![
        Span::styled(names::letter(view, unit.id).to_string(), chip),
        gap.into(),
        Span::styled(unit.name.to_string(), name),
    ];
    title.into()
}

/// Nothing while it is unhurt.
fn health(model: &Model, theme: &Theme) -> Line<'static> {
    match model.card.wounds.saturating_sub(model.wounds) {
        _ if !model.is_alive() => Line::styled("out", theme.dim),
        0 => Line::default(),
        _ => Line::styled(
            format!("wounds {}/{}", model.wounds, model.card.wounds),
            theme.warning,
        ),
    }
}

fn strength(view: &View, node: &Node, theme: &Theme) -> Line<'static> {
    let models = node.units(view).flat_map(|unit| view.members(unit.id));
    let (all, alive) = (
        models.clone().count(),
        models.filter(|it| it.is_alive()).count(),
    );
    let style = if alive * 2 <= all && alive > 0 {
        theme.warning
    } else {
        theme.dim
    };
    Line::styled(format!("{alive}/{all}"), style)
}

/// The marks that show on the table: a subject's own, and those that all of its models share.
fn state(view: &View, subject: Subject, theme: &Theme) -> Line<'static> {
    let models: Vec<_> = match subject {
        Subject::Unit(unit) => view
            .members(unit)
            .filter(|model| model.is_alive())
            .collect(),
        Subject::Model(model) if view[model].is_alive() => vec![&view[model]],
        Subject::Model(_) | Subject::Table | Subject::Seat(_) => Vec::new(),
    };
    let Some(first) = models.first() else {
        return Line::default();
    };
    let is_shared = |mark: &&Mark| {
        models
            .iter()
            .all(|model| view.marks(model.id).any(|it| it == *mark))
    };
    let own = view.marks(subject).filter(|_| subject != first.id.into());
    let marks = own
        .chain(view.marks(first.id).filter(is_shared))
        .filter(|it| it.badge.is_some());
    let is_away = models
        .iter()
        .all(|model| model.presence == Presence::Reserve)
        && view.turn() > 0;
    let away = is_away.then(|| Line::styled("off table", theme.dim));
    let parts = marks.map(|mark| card::brief_mark(mark, theme)).chain(away);
    text::concat(parts.flat_map(|part| [" ".into(), part]).skip(1))
}

fn every_command(node: &Node) -> bool {
    matches!(node, Node::Command(..))
}

/// How many rows a side takes with nothing folded.
pub fn roster_height(view: &View, seat: Option<Seat>) -> u16 {
    rows(view, Node::side(seat).children(view), every_command).len() as u16
}

/// The commands over `chosen` are open, and then as many more as fit, the highest first.
fn fitted_rows(view: &View, seat: Option<Seat>, chosen: Option<UnitId>, height: usize) -> Vec<Row> {
    let roots = Node::side(seat).children(view);
    let mut opened = Vec::new();
    loop {
        let rows = rows(view, roots.clone(), |node| {
            let holds_chosen = || node.units(view).any(|unit| Some(unit.id) == chosen);
            every_command(node) && (opened.contains(node) || holds_chosen())
        });
        let fits = |row: &&Row| rows.len() + row.node.children(view).len() <= height;
        let folded = rows
            .iter()
            .filter(|row| every_command(&row.node) && !row.is_open);
        match folded.filter(fits).min_by_key(|row| row.depth) {
            Some(row) => opened.push(row.node.clone()),
            None => return rows,
        }
    }
}

/// One side's units, folded to fit, with `chosen` in view. Returns where each went, for clicks.
pub fn draw_roster(
    view: &View,
    seat: Option<Seat>,
    chosen: Option<UnitId>,
    area: Rect,
    canvas: &mut Canvas,
) -> Vec<(Rect, UnitId)> {
    let rows = fitted_rows(view, seat, chosen, area.height.into());
    let at = rows
        .iter()
        .position(|row| Some(&row.node) == chosen.map(Node::Unit).as_ref());
    let height = usize::from(area.height);
    let top = at
        .unwrap_or(0)
        .saturating_sub(height / 2)
        .min(rows.len().saturating_sub(height));
    let mut places = Vec::new();
    for (place, (index, row)) in area.rows().zip(rows.iter().enumerate().skip(top)) {
        let pointer = if at == Some(index) { "▸" } else { " " };
        let line = row.line(view, area.width.saturating_sub(1), canvas.theme);
        canvas.line(
            place,
            text::concat([Line::styled(pointer, canvas.theme.key), line]),
        );
        places.extend(row.node.units(view).next().map(|unit| (place, unit.id)));
    }
    canvas.scroll_marks(area, top > 0, top + height < rows.len());
    places
}
