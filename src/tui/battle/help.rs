//! Words that explain the moment: the prompt, the rule at hand, the briefing and the full card.

use ratatui::text::{Line, Span};

use super::lens::leading_model;
use super::picker::{Leads, Listing, Picker};
use super::{Battle, State, Tool};
use crate::engine::{Seat, Subject, Word, verdict};
use crate::table::Cell;
use crate::tui::board::{card_lines, card_terms, describe_cell, glossary_lines, names};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Page, text};

const CARD_WIDTH: u16 = 70;

impl Battle {
    pub(super) fn prompt_for_now(&self, theme: &Theme) -> Line<'static> {
        let view = self.view();
        let seat = self.game.question().map(|question| question.seat());
        let words = match (&self.tool, &self.state) {
            (_, State::HandOver(_)) => "takes the keyboard".to_owned(),
            (Some(Tool::Look(_)), _) => return "Looking round".into(),
            (Some(Tool::CommandLine(_)), _) => "type a command".to_owned(),
            (None, State::Asking(picker)) => prompt(picker).to_owned(),
            (None, State::Thinking(_)) => "is playing…".to_owned(),
            (None, State::Watching) => "is next…".to_owned(),
            (None, State::Over) => view
                .outcome()
                .map(|it| verdict(view, it))
                .unwrap_or_default(),
        };
        match seat {
            Some(seat) => vec![names::banner(view, seat, theme), format!(" {words}").into()].into(),
            None => Line::styled(text::capitalised(&words), theme.strong),
        }
    }

    /// The chosen answer in full, and what the glossary says of it.
    pub(super) fn help_for_now(&self, theme: &Theme) -> Vec<Line<'static>> {
        if let Some(Tool::Look(look)) = &self.tool {
            return self.explain_cell(look.cursor, theme);
        }
        let Some(picker) = self.picker() else {
            return Vec::new();
        };
        let mut lines = vec![Line::styled(
            text::capitalised(prompt(picker)),
            theme.heading,
        )];
        let row = picker.listing().and_then(Listing::chosen);
        if let Some(row) = row
            && let Leads::Nowhere(why) = &row.leads
        {
            lines.push(format!("{} is closed: {why}.", row.label).into());
        }
        lines.extend(
            picker
                .preview()
                .into_iter()
                .flat_map(|it| &it.lines)
                .map(|it| it.clone().into()),
        );
        let words = picker
            .next()
            .unwrap_or(picker.draft())
            .words()
            .iter()
            .chain(row.and_then(|it| it.word.as_ref()));
        let names = words
            .filter(|word| matches!(word, Word::Name(_)))
            .map(Word::to_string);
        let labels = picker
            .trail()
            .chain(row.map(|row| row.label.as_ref()))
            .map(str::to_owned);
        let topic = picker.habit().map(|habit| habit.topic.to_string());
        let terms = names
            .chain(labels)
            .chain(topic)
            .chain([self.view().phase().to_owned()]);
        lines.extend(glossary_lines(self.game.rulebook(), terms, theme));
        if let Some((title, goal)) = self.view().announcements().first() {
            lines.push(
                vec![
                    Span::styled(format!("{title}: "), theme.strong),
                    goal.clone().into(),
                ]
                .into(),
            );
        }
        lines
    }

    /// Whatever is there: a model with its markers and weapons, a token, the ground.
    fn explain_cell(&self, cell: Cell, theme: &Theme) -> Vec<Line<'static>> {
        let view = self.view();
        let model = view
            .model_at(cell)
            .into_iter()
            .flat_map(|model| card_terms(view, model.id));
        let tokens = view
            .tokens()
            .values()
            .filter(|token| token.cells.contains(&cell));
        let terms = model
            .map(ToString::to_string)
            .chain(tokens.map(|token| token.name.to_string()));
        let terms = terms.chain(view.map().terrain(cell).map(|terrain| terrain.to_string()));
        let mut lines = vec![describe_cell(view, cell, theme)];
        lines.extend(glossary_lines(self.game.rulebook(), terms, theme));
        lines
    }

    /// The target's if there is one, else the actor's, with each of its rules explained.
    pub(super) fn card_page(&self, theme: &Theme) -> Option<Page> {
        let view = self.view();
        let target = self
            .picker()
            .filter(|_| self.tool.is_none())
            .and_then(|picker| picker.target(view));
        let model = &view[target
            .and_then(|it| leading_model(view, it))
            .or(self.focus())?];
        let mut lines = vec![text::concat([
            names::seat(view, model.seat, theme).into(),
            format!(
                " · {} · {} points",
                view[model.unit].name, model.card.worth.0
            )
            .into(),
        ])];
        lines.extend(card_lines(view, model.id, CARD_WIDTH, theme));
        let meanings = glossary_lines(self.game.rulebook(), card_terms(view, model.id), theme);
        lines.extend(meanings.first().map(|_| Line::default()));
        lines.extend(meanings);
        Some(Page::new(
            format!("{} {}", model.id, model.card.name),
            lines,
        ))
    }

    pub(super) fn briefing(&self, theme: &Theme) -> Vec<Line<'static>> {
        let view = self.view();
        let mut lines = Vec::new();
        for seat in view.seats() {
            let played_by = format!(", played by {}", names::player(self.game.computer(seat)));
            lines.push(text::concat([self.side(seat, theme), played_by.into()]));
            lines.extend(view.marks(seat).map(|mark| format!("  {mark}").into()));
        }
        lines.extend(
            view.marks(Subject::Table)
                .map(|mark| mark.to_string().into()),
        );
        let mut announcements = Vec::from_iter(view.announcements());
        announcements.dedup();
        for (title, meaning) in announcements {
            lines.extend([
                Line::default(),
                Line::styled(title.clone(), theme.heading),
                meaning.clone().into(),
            ]);
        }
        lines
    }

    /// Such as `Red: Union patrol, A-C`.
    pub(super) fn side(&self, seat: Seat, theme: &Theme) -> Line<'static> {
        let view = self.view();
        let letters: Vec<_> = view
            .units_of(seat)
            .map(|unit| names::letters(view, unit.id))
            .collect();
        let letters = match &letters[..] {
            [first, .., last] => format!("{first}-{last}"),
            few => few.concat(),
        };
        let force = &self.game.setup().players[seat.index()].force.name;
        let letters = Span::styled(letters, names::styles(Some(seat), theme).counter);
        vec![
            names::seat(view, Some(seat), theme),
            " ".into(),
            letters,
            format!(" {force}").into(),
        ]
        .into()
    }
}

pub fn prompt(picker: &Picker) -> &str {
    match picker.draft().prompt() {
        _ if picker.is_among_actors() => picker.question().prompt(),
        "" => "confirm",
        prompt => prompt,
    }
}
