//! The standings and the story at the left, and at the right what is to be done.

use std::cmp::Reverse;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::{Headquarters, State, records};
use crate::engine::{Playable, Seat, Subject, View, Viewer, Word, verdict};
use crate::report::counted;
use crate::tui::battle::picker::{Leads, Picker, Row, Stage};
use crate::tui::board::{self, names};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, List, Scroll, text};
use crate::tui::{battle, preview};

impl Headquarters {
    pub(super) fn draw_all(&mut self, area: Rect, canvas: &mut Canvas) {
        use Constraint::{Fill, Length};
        if let State::HandOver(seat) = self.state {
            return battle::draw_hand_over(self.view(), seat, area, canvas);
        }
        let theme = canvas.theme;
        let body = canvas.title_bar(area, self.title(theme), self.keeper.state(theme));
        let [left, right] = Layout::horizontal([Fill(1); 2]).areas(body);
        let standings = standings(self.view(), left.width - 4, theme);
        let height = (standings.len() as u16 + 2).min(left.height * 2 / 3);
        let [upper, lower] = Layout::vertical([Length(height), Fill(1)]).areas(left);
        let inside = |area: Rect| area.inner(Margin::new(1, 0));
        Scroll::default().draw(standings, inside(canvas.panel(upper, "Standings")), canvas);
        board::draw_log_tail(
            &self.chronicle,
            inside(canvas.panel(lower, "The story so far")),
            canvas,
        );
        let failure = self
            .keeper
            .failure()
            .map(|cause| format!("not saved: {cause}"));
        let complaint = |why: &String| Line::styled(text::capitalised(why), theme.bad);
        let complaints = self.refusal.iter().chain(&failure).map(complaint).collect();
        let view = self.campaign.interludes().view(self.viewer());
        match &mut self.state {
            State::Asking(picker) => draw_question(picker, view, complaints, right, canvas),
            State::AtWar => self.draw_battle(complaints, right, canvas),
            State::Over | State::HandOver(_) => {
                let words = view
                    .outcome()
                    .map(|it| verdict(view, it))
                    .unwrap_or_default();
                let style = names::styles(view.outcome().and_then(|it| it.winner), theme).name;
                let inside = inside(canvas.panel(right, "The result"));
                let rest = preview::above(complaints, inside, canvas);
                canvas.centred(rest, [Line::styled(words, style)]);
            }
        }
    }

    fn title(&self, theme: &Theme) -> Line<'static> {
        let (view, fought) = (self.view(), self.campaign.battles_finished());
        let stage = match view.last_turn() {
            Some(last) => format!("{fought} of {} fought", counted(last.into(), "battle")),
            None => format!("{} fought", counted(fought, "battle")),
        };
        let parts = [stage.as_str(), view.phase()]
            .into_iter()
            .filter(|part| !part.is_empty());
        text::concat([
            Line::styled(preview::short_name(self.campaign.rulebook()), theme.heading),
            String::from_iter(parts.map(|part| format!(" · {part}"))).into(),
        ])
    }

    fn draw_battle(&self, mut words: Vec<Line<'static>>, area: Rect, canvas: &mut Canvas) {
        let view = self.campaign.game().view(Viewer::Public);
        let (scenario, goal) = view.announcements().first().cloned().unwrap_or_default();
        let inside = canvas.panel(
            area,
            format!("Battle {}: {scenario}", self.campaign.battles().len()),
        );
        words.push(Line::styled(goal, canvas.theme.dim));
        preview::draw_view(view, preview::above(words, inside, canvas), canvas);
    }
}

/// The best first, each with its marks, and then what holds for all.
fn standings(view: &View, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let marks = |subject: Subject| {
        let marks = view.marks(subject).map(|it| board::mark(it, theme));
        text::flow(marks, width - 1)
            .into_iter()
            .map(|row| text::concat([" ".into(), row]))
    };
    let mut seats: Vec<Seat> = view.seats().collect();
    seats.sort_by_key(|&seat| Reverse(view[seat].score));
    let side = |seat: Seat| {
        let score = Line::styled(view[seat].score.to_string(), theme.strong);
        let name = text::spread(names::seat(view, Some(seat), theme), score, width);
        [name].into_iter().chain(marks(seat.into()))
    };
    seats
        .into_iter()
        .flat_map(side)
        .chain(marks(Subject::Table))
        .collect()
}

fn draw_question(
    picker: &mut Picker,
    view: &View,
    complaints: Vec<Line<'static>>,
    area: Rect,
    canvas: &mut Canvas,
) {
    use Constraint::{Fill, Length};
    let theme = canvas.theme;
    let inside = canvas.panel(area, names::seat(view, Some(picker.seat()), theme));
    let width = inside.width - 2;
    let actor = picker.actor(view).filter(|_| picker.is_among_actors());
    let trail = Vec::from_iter(picker.trail()).join(" › ");
    let heading = [Line::styled(
        text::capitalised(battle::prompt(picker)),
        theme.strong,
    )]
    .into_iter()
    .chain(actor.map(|actor| names::subject(view, actor, theme)))
    .chain((!trail.is_empty()).then(|| Line::styled(trail, theme.dim)));
    let rest = canvas
        .wrapped(inside.inner(Margin::new(1, 0)), heading)
        .outer(Margin::new(1, 0));
    let mut details: Vec<_> = complaints
        .into_iter()
        .flat_map(|it| text::wrap(it, width))
        .collect();
    details.extend(details_of(picker, view, width, theme));
    if let Stage::Listing(listing) = picker.stage_mut() {
        let for_details = (details.len() as u16 + 1).min(rest.height / 2);
        let height = (listing.rows.len() as u16).min(rest.height - for_details);
        let [list, below] = Layout::vertical([Length(height), Fill(1)])
            .spacing(1)
            .areas(rest);
        let rows = listing
            .rows
            .iter()
            .map(|row| row_line(row, view, list.width - List::MARGIN - 1, theme));
        listing.list.draw(rows, list, canvas);
        Scroll::default().draw(details, below.inner(Margin::new(1, 0)), canvas);
    }
}

/// Why the chosen row is closed, what it would do, and the card of whoever it is about.
fn details_of(picker: &Picker, view: &View, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let row = picker.listing().and_then(|listing| listing.chosen());
    let mut rows = Vec::new();
    if let Some(Leads::Nowhere(why)) = row.map(|row| &row.leads) {
        rows.extend(text::wrap(
            Line::styled(text::capitalised(why), theme.warning),
            width,
        ));
    }
    // A row that leads to further choices would show only what the first of those does.
    let is_final = picker.next().is_some_and(|next| next.is_complete());
    let preview = picker
        .preview()
        .filter(|_| is_final)
        .into_iter()
        .flat_map(|it| &it.lines);
    rows.extend(preview.flat_map(|line| text::wrap(line.clone(), width)));
    if let Some(Subject::Model(model)) = picker.target(view).or(picker.actor(view)) {
        rows.push(board::card_title(view, model, theme));
        rows.extend(records::card(view, &view[model], width, theme));
    }
    rows
}

fn row_line(row: &Row, view: &View, width: u16, theme: &Theme) -> Line<'static> {
    let key = Line::styled(format!("{} ", row.key.unwrap_or(' ')), theme.key);
    let id = match row.word {
        Some(Word::Subject(subject)) => {
            let style = names::styles(view.owner(subject), theme).name;
            Some(Line::styled(format!("{subject} "), style))
        }
        _ => None,
    };
    let mut label = Line::from(text::capitalised(&row.label));
    if matches!(row.leads, Leads::Nowhere(_)) {
        label = label.style(theme.dim);
    }
    text::spread(
        text::concat([key, id.unwrap_or_default(), label]),
        Line::styled(row.cost.clone(), theme.dim),
        width,
    )
}
