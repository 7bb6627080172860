//! A campaign between its battles: the standings, the story so far, and the open question.

mod keys;
mod picture;
mod records;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::battle::picker::{Picker, Stage};
use super::battle::{self, viewer};
use super::board::{LogScreen, glossary_lines, names};
use super::keeper::Keeper;
use super::keys::Keymap;
use super::reference::Reference;
use super::result::Debrief;
use super::screen::{AnyScreen, Context, Input, Screen, Transition};
use super::settings::give_usual_answers;
use super::theme::Theme;
use super::widgets::{Canvas, TextDialog};
use crate::bot;
use crate::engine::{
    BadOrder, Directive, Entry, EntryKind, Game, Log, Order, Playable, Queue, Refused, Seat, View,
    Viewer,
};
use crate::rules::Campaign;
use crate::save::SaveFile;
use keys::{Action, Picking};

pub use records::{Records, Tab};

/// A battle that people have begun is taken up at once.
pub fn open(file: SaveFile, campaign: Campaign, cx: &mut Context) -> AnyScreen {
    let mut screen = Headquarters {
        keeper: Keeper::new(file, campaign.clone().into(), cx.waker.clone()),
        resumes_battle: campaign.is_at_war() && campaign.game().last_to_answer().is_some(),
        chronicle: Vec::new(),
        state: State::Over,
        confidant: None,
        refusal: None,
        campaign,
    };
    screen.proceed(cx);
    if let Some(why) = screen.campaign.went_back() {
        screen.refusal = Some(format!(
            "the rules have changed, so the last step begins again: {why}"
        ));
    }
    Box::new(screen)
}

struct Headquarters {
    campaign: Campaign,
    keeper: Keeper,
    state: State,
    chronicle: Vec<Entry>,
    /// The seat that has taken the keyboard to answer in secret.
    confidant: Option<Seat>,
    resumes_battle: bool,
    /// Shown until the next key.
    refusal: Option<String>,
}

enum State {
    Asking(Box<Picker>),
    HandOver(Seat),
    AtWar,
    Over,
}

/// The log of what happens between battles, whose turns are the battles. Their number is left to
/// the title bar.
fn chronicle(interludes: &Game, viewer: Viewer) -> Vec<Entry> {
    let mut entries = Log::of(interludes.setup(), viewer, interludes.journal())
        .entries()
        .to_vec();
    entries.retain(|entry| entry.kind != EntryKind::TurnLimit);
    for entry in &mut entries {
        if entry.kind == EntryKind::Turn {
            entry.text = format!("Battle {}", entry.turn);
        }
    }
    entries
}

impl Headquarters {
    fn viewer(&self) -> Viewer {
        viewer(self.campaign.interludes(), self.confidant)
    }

    fn view(&self) -> &View {
        self.campaign.interludes().view(self.viewer())
    }

    fn picker(&self) -> Option<&Picker> {
        match &self.state {
            State::Asking(picker) => Some(picker),
            _ => None,
        }
    }

    /// Reports a finished battle and lets the computer answer, as far as a person's question or
    /// the next battle.
    fn advance(&mut self) -> Result<(), Refused> {
        loop {
            while self.campaign.move_on()? {}
            match Queue::new(bot::answer).unasked_answer(self.campaign.interludes()) {
                Some((command, source)) => self.campaign.game_mut().answer(&command, source)?,
                None => return Ok(()),
            }
        }
    }

    fn proceed(&mut self, cx: &mut Context) {
        self.refusal = self.advance().err().map(|why| why.to_string());
        self.keeper.keep(self.campaign.clone().into());
        self.ask(cx);
    }

    fn ask(&mut self, cx: &mut Context) {
        let before = self.picker().map(Picker::seat);
        let question = self.campaign.interludes().question();
        let asked = question.map(|it| (it.seat(), it.is_secret()));
        self.confidant = self.confidant.filter(|&seat| asked == Some((seat, true)));
        self.state = match question {
            None => State::Over,
            Some(it) if it.summons().is_some() => State::AtWar,
            Some(it) if it.is_secret() && !self.viewer().knows_secrets_of(it.seat()) => {
                State::HandOver(it.seat())
            }
            Some(it) => State::Asking(Box::new(Picker::new(it, None, self.view()))),
        };
        cx.drop_typed_ahead |= before.is_some() && self.picker().map(Picker::seat) != before;
        self.chronicle = chronicle(self.campaign.interludes(), self.viewer());
    }

    fn obey(&mut self, order: &Order, cx: &mut Context) {
        if matches!(order.directive, Directive::AutoAll | Directive::AutoDeploy) {
            // It would fight every battle unseen, with the screen frozen meanwhile.
            self.refusal = Some("here the computer answers one question at a time".to_owned());
            return;
        }
        match Queue::new(bot::answer).obey(&mut self.campaign, order) {
            Ok(()) => self.proceed(cx),
            Err(refusal) => self.refusal = Some(refusal.to_string()),
        }
    }

    fn pick(&mut self, picking: Picking, cx: &mut Context) {
        let view = self.campaign.interludes().view(self.viewer());
        let State::Asking(picker) = &mut self.state else {
            return;
        };
        match (picking, picker.stage_mut()) {
            (Picking::Step(step), Stage::Listing(it)) => it.list.step(step, it.rows.len()),
            (Picking::Digit(digit), Stage::Listing(it)) => _ = it.type_digit(digit),
            (Picking::Row(index), Stage::Listing(it)) => {
                it.list.selected = index;
                self.pick(Picking::Confirm, cx);
            }
            (Picking::NextActor { forward }, _) => picker.next_actor(forward, view),
            (Picking::Refine, _) => picker.refine(view),
            (Picking::Back, _) => _ = picker.back(),
            (Picking::Confirm, _) => match picker.confirm(view) {
                Ok(Some(command)) => self.obey(&Directive::Answer(command).into(), cx),
                Ok(None) => {}
                Err(why) => self.refusal = Some(why),
            },
            // Between battles there is no table to point at.
            (_, Stage::Pointing(_)) => {}
        }
    }
}

fn ask_order() -> TextDialog<Action> {
    TextDialog::new("Command", "", |line| {
        line.parse()
            .map(Action::Obey)
            .map_err(|why: BadOrder| why.to_string())
    })
}

impl Screen for Headquarters {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        self.keymap()
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        self.refusal = None;
        let rulebook = self.campaign.rulebook();
        match action {
            Action::Pick(picking) => self.pick(picking, cx),
            Action::Obey(order) => self.obey(&order, cx),
            Action::AskOrder => return Transition::push(ask_order()),
            Action::TakeKeyboard(seat) => {
                self.confidant = Some(seat);
                self.ask(cx);
            }
            Action::Fight if self.campaign.is_at_war() => {
                let battle = self.campaign.game_mut();
                if battle.last_to_answer().is_none() && battle.standing().all().is_empty() {
                    give_usual_answers(battle, &cx.home);
                    self.keeper.keep_game(battle);
                }
                return Transition::Push(battle::within(&self.keeper, cx));
            }
            // The battle could not be set up; this says why again.
            Action::Fight => self.proceed(cx),
            Action::Records(tab) => {
                return Transition::push(Records::new(self.campaign.clone(), self.viewer(), tab));
            }
            Action::Log => return Transition::push(LogScreen::new(&self.chronicle, rulebook)),
            Action::Reference => return Transition::push(Reference::new(rulebook)),
            Action::AskWhere => return Transition::push(self.keeper.ask_where(Action::SaveAs)),
            Action::SaveAs(path) => {
                self.refusal = self.keeper.move_to(&path).err().map(|it| it.to_string());
            }
            Action::Leave => {
                let objection =
                    (self.keeper).objection_to_leaving(Action::AskWhere, Action::Abandon);
                return objection.map_or(Transition::Pop, Transition::push);
            }
            Action::Abandon => return Transition::Pop,
        }
        Transition::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if let State::Asking(picker) = &mut self.state
            && let Stage::Listing(listing) = picker.stage_mut()
            && listing.list.mouse(&input, listing.rows.len())
        {
            return self.act(Action::Pick(Picking::Confirm), cx);
        }
        Transition::Stay
    }

    /// A battle that has just ended is reported, and its result shown.
    fn tick(&mut self, _: Duration, cx: &mut Context) -> Transition {
        if std::mem::take(&mut self.resumes_battle) && self.campaign.is_at_war() {
            return self.act(Action::Fight, cx);
        }
        let battle = self.campaign.game();
        if !self.campaign.is_at_war() || battle.outcome().is_none() {
            return Transition::Stay;
        }
        let debrief = Debrief::new(battle.rulebook(), battle.record()).in_campaign();
        self.proceed(cx);
        Transition::push(debrief)
    }

    fn uncovered(&mut self, _: &mut Context) {
        if let Some(campaign) = self.keeper.latest().campaign() {
            self.campaign = campaign.clone();
        }
    }

    fn closing(&mut self, cx: &mut Context) {
        cx.farewell = Some(self.keeper.farewell());
    }

    fn prompt(&self, theme: &Theme) -> Line<'static> {
        let asking = |seat, words: &'static str| {
            vec![names::banner(self.view(), seat, theme), words.into()].into()
        };
        match &self.state {
            State::Asking(picker) => asking(picker.seat(), " decides"),
            &State::HandOver(seat) => asking(seat, " takes the keyboard"),
            State::AtWar => "A battle awaits.".into(),
            State::Over => "The campaign is over.".into(),
        }
    }

    fn help(&self, theme: &Theme) -> Vec<Line<'static>> {
        let Some(picker) = self.picker() else {
            return Vec::new();
        };
        let row = picker.listing().and_then(|listing| listing.chosen());
        let words = picker
            .next()
            .unwrap_or(picker.draft())
            .words()
            .iter()
            .map(ToString::to_string);
        let marks = self
            .view()
            .marks(picker.seat())
            .map(|mark| mark.label.to_string());
        let terms = words
            .chain(row.map(|row| row.label.to_string()))
            .chain(marks);
        glossary_lines(self.campaign.rulebook(), terms, theme)
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        self.draw_all(area, canvas);
    }
}
