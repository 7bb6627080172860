//! The pages and dialogs that open over the battle.

use ratatui::text::{Line, Span};

use super::keys::{Action, Opening, Typing};
use super::picker::{Listing, Picker};
use super::{Battle, flow};
use crate::engine::{Command, Directive, Level, Policy, Seat, StandingAnswer, UnitId, Viewer};
use crate::table::Length;
use crate::tui::board::{self, LogScreen, RosterDialog, names};
use crate::tui::reference::Reference;
use crate::tui::result::Debrief;
use crate::tui::screen::{Context, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Dialog, Page, TextDialog, text};

/// Where the second column of a dialog's rows ends.
const ROW: u16 = 50;

impl Battle {
    pub(super) fn open(&mut self, opening: Opening, cx: &Context) -> Transition {
        let (theme, view) = (cx.theme(), self.view());
        let rosters = || {
            RosterDialog::new(
                view.clone(),
                self.focus().map(|it| view[it].unit),
                Action::GoTo,
            )
        };
        match opening {
            Opening::Menu => Transition::push(self.game_menu(theme)),
            Opening::Rosters => Transition::push(rosters()),
            Opening::Find => Transition::push(rosters().searching()),
            Opening::Card => self
                .card_page(theme)
                .map_or_else(|| Transition::push(rosters()), Transition::push),
            Opening::Log => Transition::push(LogScreen::new(
                self.feed.log.entries(),
                self.game.rulebook(),
            )),
            Opening::Legend => Transition::push(Page::new("Legend", board::legend(view, theme))),
            Opening::Briefing => Transition::push(Page::new("Briefing", self.briefing(theme))),
            Opening::Reference => Transition::push(Reference::new(self.game.rulebook())),
            Opening::Result if self.keeper.is_campaign() => Transition::Pop,
            Opening::Result if self.keeper.flush().is_err() => self.leave(),
            Opening::Result => {
                Transition::replace(Debrief::new(self.game.rulebook(), self.game.record()))
            }
            Opening::Standing => match self.seat_at_keyboard() {
                Some(seat) => Transition::push(self.standing_dialog(seat, theme)),
                None => {
                    self.refuse("standing answers are given in your own turn");
                    Transition::Stay
                }
            },
            Opening::PolicyOf(seat, unit) => Transition::push(policy_dialog(seat, unit)),
            Opening::RangeOf(seat, unit) => Transition::push(range_dialog(seat, unit)),
            Opening::Players => Transition::push(self.players_dialog(theme)),
            Opening::PlayerOf(seat) => Transition::push(self.player_dialog(seat)),
            Opening::Concede => Transition::push(
                Dialog::new("Concede")
                    .choice("Fight on", Action::Nothing)
                    .choice("Concede the game", obey(Directive::Concede)),
            ),
            Opening::SaveAs => Transition::push(self.keeper.ask_where(Action::SaveAs)),
        }
    }

    /// Asks first if that would lose anything.
    pub(super) fn leave(&mut self) -> Transition {
        let elsewhere = Action::Open(Opening::SaveAs);
        let objection = self.keeper.objection_to_leaving(elsewhere, Action::Abandon);
        objection.map_or(Transition::Pop, Transition::push)
    }

    pub(super) fn take_back_dialog(&self, why: &str, theme: &Theme) -> Dialog<Action> {
        let asker = names::seat(self.view(), self.game.last_to_answer(), theme);
        Dialog::new("Too late to undo")
            .saying(format!("{}.", text::capitalised(why)))
            .saying(vec![
                asker,
                " may still take it back if the other side agrees. The log will say so.".into(),
            ])
            .choice("Let it stand", Action::Nothing)
            .choice("Agree to the take-back", obey(Directive::TakeBack))
    }

    fn seat_at_keyboard(&self) -> Option<Seat> {
        match flow::viewer(&self.game, None) {
            Viewer::Seat(alone) => Some(alone),
            _ => self.picker().map(Picker::seat),
        }
    }

    fn game_menu(&self, theme: &Theme) -> Dialog<Action> {
        let open = Action::Open;
        let concede = self
            .picker()
            .map(|_| ("Concede", "", open(Opening::Concede)));
        let entries = [
            ("Back to the battle", "Esc", Action::Nothing),
            (
                "Briefing: who is who, and how to win",
                "",
                open(Opening::Briefing),
            ),
            ("Rosters", "r", open(Opening::Rosters)),
            ("Battle log", "b", open(Opening::Log)),
            ("Legend", "g", open(Opening::Legend)),
            ("Look up a rule", "R", open(Opening::Reference)),
            ("Standing answers", "o", open(Opening::Standing)),
            (
                "Hand a seat to the computer, or take it back",
                "",
                open(Opening::Players),
            ),
            (
                "Referee: change a model by agreement",
                "",
                Action::Type(Typing::Begin("referee ")),
            ),
            ("Save elsewhere", "", open(Opening::SaveAs)),
        ];
        let entries = entries
            .into_iter()
            .chain(concede)
            .chain([("Leave", "q", Action::Leave)]);
        entries.fold(Dialog::new("Game"), |menu, (label, key, action)| {
            let row = text::spread(label, Span::styled(key, theme.dim), ROW);
            menu.choice(row, action).or_letter(key.parse().ok())
        })
    }

    fn players_dialog(&self, theme: &Theme) -> Dialog<Action> {
        self.view()
            .seats()
            .fold(Dialog::new("Who plays"), |dialog, seat| {
                let row = text::spread(
                    names::seat(self.view(), Some(seat), theme),
                    names::player(self.game.computer(seat)),
                    ROW,
                );
                dialog.choice(row, Action::Open(Opening::PlayerOf(seat)))
            })
    }

    fn player_dialog(&self, seat: Seat) -> Dialog<Action> {
        let players: Vec<_> = [None].into_iter().chain(Level::ALL.map(Some)).collect();
        let now = players
            .iter()
            .position(|&level| level == self.game.computer(seat));
        let dialog = Dialog::new(format!("Who plays {}", self.view()[seat].name))
            .starting_at(now.unwrap_or(0));
        players.into_iter().fold(dialog, |dialog, level| {
            dialog.choice(
                text::capitalised(&names::player(level)),
                obey(Directive::Computer(seat, level)),
            )
        })
    }

    fn standing_dialog(&self, seat: Seat, theme: &Theme) -> Dialog<Action> {
        let view = self.view();
        let living = view
            .units_of(seat)
            .filter(|unit| view.members(unit.id).any(|it| it.is_alive()));
        let units: Vec<_> = [None]
            .into_iter()
            .chain(living.map(|unit| Some(unit.id)))
            .collect();
        let asked = self
            .picker()
            .and_then(Picker::habit)
            .map(|habit| habit.unit);
        let dialog = Dialog::new("Standing answers")
            .saying("A unit with a standing answer reacts, or holds back, without asking you.")
            .starting_at(
                units
                    .iter()
                    .position(|&unit| Some(unit) == asked)
                    .unwrap_or(0),
            );
        units.into_iter().fold(dialog, |dialog, unit| {
            let name = unit.map_or("All units".into(), |unit| {
                names::subject(view, unit.into(), theme)
            });
            let answers = self
                .game
                .standing()
                .all()
                .iter()
                .filter(|it| (it.seat, it.unit) == (seat, unit));
            let answers: Vec<_> = answers.map(describe).collect();
            let answers = text::fit(Line::styled(answers.join(", "), theme.warning), ROW * 2 / 3);
            dialog.choice(
                text::spread(name, answers, ROW),
                Action::Open(Opening::PolicyOf(seat, unit)),
            )
        })
    }
}

pub fn retreat_dialog(picker: &Picker, command: Command) -> Dialog<Action> {
    let chosen = picker.listing().and_then(Listing::chosen);
    let labels = picker.trail().chain(chosen.map(|row| row.label.as_ref()));
    Dialog::new("Are you sure?")
        .saying(Vec::from_iter(labels).join(" › "))
        .choice("No, fight on", Action::Nothing)
        .or_letter(Some('n'))
        .choice("Yes", obey(Directive::Answer(command)))
        .or_letter(Some('y'))
}

fn obey(directive: Directive) -> Action {
    Action::Obey(directive.into())
}

pub fn describe(answer: &StandingAnswer) -> String {
    let policy = match answer.policy {
        Policy::Ask => "ask".to_owned(),
        Policy::Never => "never".to_owned(),
        Policy::Always => "always".to_owned(),
        Policy::Within(range) => format!("within {range}"),
    };
    answer
        .topic
        .as_ref()
        .map_or(policy.clone(), |topic| format!("{topic}: {policy}"))
}

fn for_every_topic(seat: Seat, unit: Option<UnitId>, policy: Policy) -> Action {
    Action::SetStanding(StandingAnswer {
        seat,
        unit,
        topic: None,
        policy,
    })
}

fn policy_dialog(seat: Seat, unit: Option<UnitId>) -> Dialog<Action> {
    Dialog::new(unit.map_or("All units".to_owned(), |unit| format!("Unit {unit}")))
        .choice("Ask each time", for_every_topic(seat, unit, Policy::Ask))
        .choice("Always", for_every_topic(seat, unit, Policy::Always))
        .choice(
            "Always within a range…",
            Action::Open(Opening::RangeOf(seat, unit)),
        )
        .choice("Never", for_every_topic(seat, unit, Policy::Never))
}

fn range_dialog(seat: Seat, unit: Option<UnitId>) -> TextDialog<Action> {
    TextDialog::new("Within how many inches?", "", move |typed| {
        let range = typed.parse::<Length>().map_err(|error| error.to_string())?;
        Ok(for_every_topic(seat, unit, Policy::Within(range)))
    })
}
