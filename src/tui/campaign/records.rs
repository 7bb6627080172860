//! A campaign's records: who serves, who fell, and the battles that were fought.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span, Text};

use super::chronicle;
use crate::engine::{Entry, Game, Model, View, Viewer, verdict};
use crate::rules::Campaign;
use crate::tui::board::{self, names};
use crate::tui::keys::{Key, Keymap, Step};
use crate::tui::preview;
use crate::tui::replay::Replay;
use crate::tui::result::Debrief;
use crate::tui::screen::{Context, Input, Screen, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, List, Page, Scroll, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Rosters,
    Fallen,
    Battles,
}

impl Tab {
    const ALL: [Self; 3] = [Self::Rosters, Self::Fallen, Self::Battles];

    fn name(self) -> &'static str {
        match self {
            Self::Rosters => "Rosters",
            Self::Fallen => "The fallen",
            Self::Battles => "Battles",
        }
    }

    fn turned(self, stride: usize) -> Self {
        Self::ALL[(self as usize + stride) % Self::ALL.len()]
    }
}

pub struct Records {
    campaign: Campaign,
    viewer: Viewer,
    chronicle: Vec<Entry>,
    tab: Tab,
    list: List,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Step(Step),
    Turn(Tab),
    Open,
    Result,
    Leave,
}

/// A veteran's marks, such as experience and wounds, and then its profile.
pub fn card(view: &View, model: &Model, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let marks = view
        .marks(model.id)
        .chain(view.marks(model.unit))
        .map(|it| board::mark(it, theme));
    [
        text::flow(marks, width),
        board::profile_lines(&model.card, width, theme),
    ]
    .concat()
}

impl Records {
    pub fn new(campaign: Campaign, viewer: Viewer, tab: Tab) -> Self {
        let chronicle = chronicle(campaign.interludes(), viewer);
        Self {
            campaign,
            viewer,
            chronicle,
            tab,
            list: List::default(),
        }
    }

    fn view(&self) -> &View {
        self.campaign.interludes().view(self.viewer)
    }

    /// Seat by seat.
    fn models(&self) -> Vec<&Model> {
        let tab_of = |model: &Model| {
            if model.is_alive() {
                Tab::Rosters
            } else {
                Tab::Fallen
            }
        };
        let mut models: Vec<_> = self
            .view()
            .models()
            .filter(|it| tab_of(it) == self.tab)
            .collect();
        models.sort_by_key(|model| (model.seat, model.unit));
        models
    }

    fn battles(&self) -> &[Game] {
        match self.tab {
            Tab::Battles => self.campaign.battles(),
            Tab::Rosters | Tab::Fallen => &[],
        }
    }

    fn count(&self) -> usize {
        self.models().len() + self.battles().len()
    }

    /// Every line of the chronicle that names the model or its unit, battle by battle.
    fn story(&self, model: &Model, theme: &Theme) -> Vec<Line<'static>> {
        let ids = [format!("({})", model.id), format!("({})", model.unit)];
        let (mut lines, mut battle) = (Vec::new(), 0);
        for entry in &self.chronicle {
            for words in [&entry.text]
                .into_iter()
                .chain(&entry.details)
                .filter(|it| ids.iter().any(|id| it.contains(id)))
            {
                if std::mem::replace(&mut battle, entry.turn) != entry.turn {
                    lines.push(Line::styled(format!("Battle {battle}"), theme.heading));
                }
                // A sentence that begins with the model's own name needs none here.
                let rest = words
                    .split_once(&ids[0])
                    .filter(|_| entry.subject == model.id.into());
                let words = rest.map_or(words.as_str(), |(_, rest)| rest);
                lines.push(format!("• {}", text::capitalised(words.trim())).into());
            }
        }
        lines
    }

    fn dossier(&self, model: &Model, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let view = self.view();
        let unit = Span::styled(
            format!(" · {} · {} pts", view[model.unit].name, model.card.worth),
            theme.dim,
        );
        let mut lines = vec![vec![names::seat(view, model.seat, theme), unit].into()];
        lines.extend(card(view, model, width, theme));
        lines.push(Line::default());
        lines.extend(
            self.story(model, theme)
                .into_iter()
                .flat_map(|line| text::hang(line, width, 2)),
        );
        lines
    }

    fn rows(&self, width: u16, theme: &Theme) -> Vec<Text<'static>> {
        let view = self.view();
        let model = |model: &Model| {
            let seat = text::fit(names::seat(view, model.seat, theme), 8);
            text::spread(board::card_title(view, model.id, theme), seat, width).into()
        };
        let battle = |(battle, number): (&Game, usize)| {
            let view = battle.view(Viewer::Public);
            let (scenario, _) = view.scenario();
            let result = battle
                .outcome()
                .map_or("not yet over".to_owned(), |it| verdict(view, it));
            let title = Line::styled(format!("{number} {scenario}"), theme.strong);
            vec![title, Line::styled(format!("  {result}"), theme.dim)].into()
        };
        let battles = self.battles().iter().zip(1..).map(battle);
        self.models()
            .into_iter()
            .map(model)
            .chain(battles)
            .collect()
    }

    fn tabs(&self, theme: &Theme) -> Line<'static> {
        let tab = |tab: Tab| match tab.name() {
            name if tab == self.tab => Span::raw(format!("[{name}]")),
            name => Span::styled(format!(" {name} "), theme.dim.not_bold()),
        };
        Tab::ALL.into_iter().map(tab).collect()
    }
}

impl Screen for Records {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        let [on, back] =
            [1, Tab::ALL.len() - 1].map(|stride| Action::Turn(self.tab.turned(stride)));
        let onward = [Key::RIGHT, 'l'.into(), Key::TAB].map(|key| (key, on));
        let backward = [Key::LEFT, 'h'.into(), Key::BACK_TAB].map(|key| (key, back));
        let battle = self.battles().get(self.list.selected);
        let verb = if battle.is_some() {
            "replay"
        } else {
            "in full"
        };
        Keymap::new()
            .when(self.count() > 0, |keys| {
                keys.hint(Key::ENTER, Action::Open, verb)
            })
            .when(battle.is_some_and(|it| it.outcome().is_some()), |keys| {
                keys.hint('e', Action::Result, "result")
            })
            .group("Left Right", [onward, backward].concat(), "other records")
            .hinted()
            .hint(Key::ESC, Action::Leave, "back")
            .alias('q', Action::Leave)
            .list(Action::Step, "choose")
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        const PAGE_WIDTH: u16 = 70;
        let chosen = self.list.selected;
        match (action, self.battles().get(chosen)) {
            (Action::Step(step), _) => self.list.step(step, self.count()),
            (Action::Turn(tab), _) => (self.tab, self.list) = (tab, List::default()),
            (Action::Open, Some(battle)) => {
                return Transition::push(Replay::new(battle.rulebook(), battle.record()));
            }
            (Action::Result, Some(battle)) => {
                return Transition::push(
                    Debrief::new(battle.rulebook(), battle.record()).in_campaign(),
                );
            }
            (Action::Open | Action::Result, None) => {
                let page = |model: &&Model| {
                    Page::new(
                        model.card.name.clone(),
                        self.dossier(model, PAGE_WIDTH, cx.theme()),
                    )
                };
                return self
                    .models()
                    .get(chosen)
                    .map(page)
                    .map_or(Transition::Stay, Transition::push);
            }
            (Action::Leave, _) => return Transition::Pop,
        }
        Transition::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if self.list.mouse(&input, self.count()) {
            return self.act(Action::Open, cx);
        }
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        self.tab.name().into()
    }

    fn help(&self, theme: &Theme) -> Vec<Line<'static>> {
        let model = self.models().get(self.list.selected).copied();
        let marks = model
            .iter()
            .flat_map(|it| self.view().marks(it.id))
            .map(|mark| &mark.label);
        let terms = model.iter().flat_map(|it| &it.card.rules).chain(marks);
        board::glossary_lines(self.campaign.rulebook(), terms, theme)
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let [left, right] = preview::page(self.tabs(theme), "", 36, area, canvas);
        if self.count() == 0 {
            let words = match self.tab {
                Tab::Rosters => "Nobody is on the rolls yet.",
                Tab::Fallen => "Nobody has fallen.",
                Tab::Battles => "No battle has been fought yet.",
            };
            return canvas.centred(left.union(right), [Line::styled(words, theme.dim)]);
        }
        let left = canvas.panel(left, "");
        self.list.draw(
            self.rows(left.width - List::MARGIN - 1, theme),
            left,
            canvas,
        );
        if let Some(battle) = self.battles().get(self.list.selected) {
            let inside = canvas.panel(right, preview::map_title(&battle.setup().map));
            let sides = preview::sides(battle.setup(), battle.rulebook(), theme);
            preview::draw_view(
                battle.view(Viewer::Public),
                preview::above(sides, inside, canvas),
                canvas,
            );
        } else if let Some(model) = self.models().get(self.list.selected) {
            let inside = canvas
                .panel(right, model.card.name.clone())
                .inner(Margin::new(1, 0));
            Scroll::default().draw(self.dossier(model, inside.width, theme), inside, canvas);
        }
    }
}
