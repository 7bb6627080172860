//! Every side's roster, to fold, search and choose from, beside the chosen model's card.

use std::collections::BTreeSet;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::roster::{self, Node, Row};
use super::{card_lines, card_title};
use crate::engine::{ModelId, Subject, Unit, UnitId, View};
use crate::tui::keys::{Key, Keymap, Step};
use crate::tui::screen::{Context, Input, Mouse, Screen, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, LineEditor, List};

const SIZE: (u16, u16) = (96, 36);

/// Replies with the unit or model that is chosen.
pub struct RosterDialog<A> {
    view: View,
    reply: fn(Subject) -> A,
    /// Commands begin open and units folded; these are the other way.
    toggled: BTreeSet<Node>,
    search: Option<LineEditor>,
    list: List,
}

#[derive(Debug, Clone, Copy)]
pub enum Browsing {
    Step(Step),
    Open,
    Fold,
    Search,
    Choose,
    Close,
}

impl<A> RosterDialog<A> {
    pub fn new(view: View, chosen: Option<UnitId>, reply: fn(Subject) -> A) -> Self {
        let mut dialog = Self {
            view,
            reply,
            toggled: BTreeSet::new(),
            search: None,
            list: List::default(),
        };
        let is_chosen = |row: &Row| Some(&row.node) == chosen.map(Node::Unit).as_ref();
        dialog.list = List::at(dialog.rows().iter().position(is_chosen).unwrap_or(0));
        dialog
    }

    pub fn searching(self) -> Self {
        Self {
            search: Some(LineEditor::default()),
            list: List::default(),
            ..self
        }
    }

    fn rows(&self) -> Vec<Row> {
        let view = &self.view;
        let Some(search) = &self.search else {
            let sides = view.seats().map(Some).chain([None]).map(Node::side);
            let sides = sides.filter(|side| side.units(view).next().is_some());
            let is_open =
                |node: &Node| matches!(node, Node::Command(..)) != self.toggled.contains(node);
            return roster::rows(view, sides.collect(), is_open);
        };
        let typed = search.text().trim().to_lowercase();
        let mut units: Vec<_> = view
            .units()
            .iter()
            .filter(|unit| self.answers_to(unit, &typed))
            .collect();
        units.sort_by_key(|unit| unit.id.to_string() != typed);
        roster::rows(
            view,
            units.iter().map(|unit| Node::Unit(unit.id)).collect(),
            |_| false,
        )
    }

    /// By its id, or by words from its name, its commands' names and its models'.
    fn answers_to(&self, unit: &Unit, typed: &str) -> bool {
        let models = self
            .view
            .members(unit.id)
            .map(|model| model.card.name.as_ref());
        let names = unit
            .under
            .iter()
            .map(String::as_str)
            .chain([&*unit.name])
            .chain(models);
        let names = names.collect::<Vec<_>>().join(" ").to_lowercase();
        let is_named = typed.split_whitespace().all(|word| names.contains(word));
        !unit.members.is_empty() && (is_named || unit.id.to_string() == typed)
    }

    fn set_open(&mut self, rows: &[Row], open: bool) {
        let Some(row) = rows.get(self.list.selected) else {
            return;
        };
        if row.is_open != open && !row.node.children(&self.view).is_empty() {
            if !self.toggled.remove(&row.node) {
                self.toggled.insert(row.node.clone());
            }
        } else if !open {
            let parent = rows[..self.list.selected]
                .iter()
                .rposition(|it| it.depth < row.depth);
            self.list.selected = parent.unwrap_or(self.list.selected);
        }
    }

    fn model_of(&self, node: &Node) -> Option<ModelId> {
        match *node {
            Node::Model(model) => Some(model),
            Node::Unit(unit) => self
                .view
                .members(unit)
                .min_by_key(|it| !it.is_alive())
                .map(|it| it.id),
            Node::Command(..) => None,
        }
    }
}

impl<A: 'static> Screen for RosterDialog<A> {
    type Action = Browsing;

    fn keys(&self) -> Keymap<Browsing> {
        let is_browsing = self.search.is_none();
        let keys = if is_browsing {
            Keymap::new()
        } else {
            Keymap::typing()
        };
        keys.hint(Key::ENTER, Browsing::Choose, "go to it")
            .hint(Key::ESC, Browsing::Close, "back")
            .list(Browsing::Step, "move through the list")
            .alias(Key::TAB, Browsing::Step(Step::Next))
            .alias(Key::BACK_TAB, Browsing::Step(Step::Previous))
            .when(is_browsing, |keys| {
                keys.hint(Key::RIGHT, Browsing::Open, "open")
                    .hint(Key::LEFT, Browsing::Fold, "fold")
                    .hint('/', Browsing::Search, "find")
                    .alias('l', Browsing::Open)
                    .alias('h', Browsing::Fold)
                    .alias('q', Browsing::Close)
            })
    }

    fn act(&mut self, action: Browsing, _: &mut Context) -> Transition {
        let rows = self.rows();
        match action {
            Browsing::Step(step) => self.list.step(step, rows.len()),
            Browsing::Open => self.set_open(&rows, true),
            Browsing::Fold => self.set_open(&rows, false),
            Browsing::Search => {
                (self.search, self.list) = (Some(LineEditor::default()), List::default())
            }
            Browsing::Close => return Transition::Pop,
            Browsing::Choose => match rows
                .get(self.list.selected)
                .map(|row| (&row.node, row.is_open))
            {
                Some((&Node::Unit(unit), _)) => {
                    return Transition::reply((self.reply)(unit.into()));
                }
                Some((&Node::Model(model), _)) => {
                    return Transition::reply((self.reply)(model.into()));
                }
                Some((Node::Command(..), is_open)) => self.set_open(&rows, !is_open),
                None => {}
            },
        }
        Transition::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if self
            .search
            .as_mut()
            .is_some_and(|search| search.input(&input))
        {
            self.list = List::default();
        }
        match input {
            Input::Mouse(Mouse::RightClick, _) => Transition::Pop,
            _ if self.list.mouse(&input, self.rows().len()) => self.act(Browsing::Choose, cx),
            _ => Transition::Stay,
        }
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        match self.search {
            Some(_) => "Type a unit's name or letter.".into(),
            None => "Choose a unit.".into(),
        }
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let inside = canvas.popup(
            area,
            SIZE,
            if self.search.is_some() {
                "Find"
            } else {
                "Rosters"
            },
        );
        let [mut units, card] = Layout::horizontal([Constraint::Fill(1); 2])
            .spacing(3)
            .areas(inside);
        if let Some(search) = &self.search {
            canvas.fill(Rect { height: 1, ..units }, theme.bar);
            search.draw(units, canvas);
            units = canvas.lines(units, [Line::default()]);
        }
        let rows = self.rows();
        if rows.is_empty() {
            canvas.line(units, Line::styled("No unit goes by that.", theme.dim));
        }
        let lines = rows
            .iter()
            .map(|row| row.line(&self.view, units.width - List::MARGIN, theme));
        self.list.draw(lines, units, canvas);
        if let Some(model) = rows
            .get(self.list.selected)
            .and_then(|row| self.model_of(&row.node))
        {
            let below = canvas.lines(
                card,
                [card_title(&self.view, model, theme), Line::default()],
            );
            canvas.lines(below, card_lines(&self.view, model, card.width, theme));
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
