//! From one question to the next: who is asked, when, and with whose secrets on show.

use std::sync::Arc;
use std::time::Duration;

use super::errand::Errand;
use super::picker::Picker;
use super::{Battle, State};
use crate::bot;
use crate::engine::{
    Command, Directive, Draft, Game, Moment, Order, Purpose, Question, Queue, Refused, Route, Seat,
    Source, Viewer,
};
use crate::tui::preferences::Pace;
use crate::tui::screen::Context;

impl Battle {
    /// Carries out an order from the keyboard. A refusal is shown, and changes nothing.
    pub(super) fn obey(&mut self, order: Order, cx: &mut Context) -> Result<(), Refused> {
        match order.directive {
            Directive::Auto | Directive::AutoAll | Directive::AutoDeploy => {
                self.is_hurried = order.directive != Directive::Auto;
                self.think(cx, move |queue, game| queue.obey(game, &order));
                return Ok(());
            }
            Directive::Undo | Directive::TakeBack => self.deploying.clear(),
            _ => {}
        }
        let outcome = Queue::new(bot::answer).obey(&mut self.game, &order);
        match &outcome {
            Ok(()) => self.changed(cx),
            Err(refusal) => self.refuse(refusal),
        }
        outcome
    }

    pub(super) fn changed(&mut self, cx: &mut Context) {
        self.proceed(cx);
        self.keeper.keep_game(&self.game);
    }

    /// Takes in what has happened, and sets about getting the next answer.
    pub(super) fn proceed(&mut self, cx: &mut Context) {
        while let Some((command, source)) = self.foregone_answer() {
            self.game.answer(&command, source).expect("it was on offer");
        }
        if self.feed.playback.view().phase() != self.view().phase() {
            self.last_actors.clear();
        }
        let before = self.picker().map(Picker::seat);
        let asked = self.game.question().map(|it| (it.seat(), it.is_secret()));
        self.confidant = self.confidant.filter(|&seat| asked == Some((seat, true)));
        self.show_to(viewer(&self.game, self.confidant));
        self.hint = None;
        self.advice = self
            .coach
            .as_mut()
            .and_then(|coach| coach.advise(&self.game));
        match asked {
            None => self.state = State::Over,
            Some((seat, _)) if self.game.computer(seat).is_some() => {
                self.think(cx, |queue, game| {
                    let (command, source) = queue.unasked_answer(game).ok_or(Refused::Over)?;
                    game.answer(&command, source)
                })
            }
            Some((seat, _)) if before == Some(seat) && self.may_see_question() => self.ask(),
            Some(_) => self.state = State::Watching,
        }
        self.show_scenes(Duration::ZERO, cx);
    }

    pub(super) fn play_on(&mut self, elapsed: Duration, cx: &mut Context) {
        self.show_scenes(elapsed, cx);
        if let Some(command) = self.hint.as_ref().and_then(Errand::result) {
            self.propose(&command);
        }
        if let State::Thinking(errand) = &self.state
            && !self.feed.playback.is_playing()
            && let Some(outcome) = errand.result()
        {
            match outcome {
                Ok(game) => self.game = game,
                Err(refusal) => self.refuse(refusal),
            }
            self.changed(cx);
        }
    }

    /// The seat behind the hand-over screen has the keyboard to itself.
    pub(super) fn take_keyboard(&mut self, seat: Seat, cx: &mut Context) {
        self.confidant = Some(seat);
        self.show_to(Viewer::Seat(seat));
        self.ask();
        cx.drop_typed_ahead = true;
    }

    /// Whether a key would hurry things along.
    pub(super) fn is_showing(&self) -> bool {
        self.feed.playback.is_playing() || matches!(self.state, State::Thinking(_))
    }

    fn show_scenes(&mut self, elapsed: Duration, cx: &mut Context) {
        let pace = if self.is_hurried {
            Pace::Instant
        } else {
            cx.preferences().pace
        };
        self.feed.playback.advance(elapsed, pace);
        if matches!(self.state, State::Watching) && !self.feed.playback.is_playing() {
            cx.drop_typed_ahead = true;
            self.is_hurried = false;
            match self.game.question() {
                Some(question) if !self.may_see_question() => {
                    self.state = State::HandOver(question.seat())
                }
                _ => self.ask(),
            }
        }
        self.aim_camera();
    }

    fn ask(&mut self) {
        let Some(question) = self.game.question() else {
            return;
        };
        let last = self.last_actors.get(&question.seat()).copied();
        self.state = State::Asking(Box::new(Picker::new(question, last, self.view())));
        self.line_up = line_up(&self.game);
    }

    fn think(
        &mut self,
        cx: &Context,
        play: impl FnOnce(&Queue, &mut Game) -> Result<(), Refused> + Send + 'static,
    ) {
        let mut game = self.game.clone();
        let work = move || play(&Queue::new(bot::answer), &mut game).map(|()| game);
        self.state = State::Thinking(Errand::start(&cx.waker, work));
    }

    fn propose(&mut self, command: &Command) {
        self.hint = None;
        if let State::Asking(picker) = &mut self.state
            && let Ok(answer) = picker.question().resolve(command)
        {
            picker.propose(answer, "Hint");
            self.remark(format!(
                "The computer would say `{command}`. Enter does it."
            ));
            self.aim_camera();
        }
    }

    /// Where a player looked and what they typed would give their secrets away, so a change of
    /// viewer forgets all of that.
    fn show_to(&mut self, viewer: Viewer) {
        if viewer != self.feed.viewer() {
            self.lens = self.lens.afresh(self.view().map().zone());
            (self.tool, self.notice) = (None, None);
            self.history.clear();
            self.last_actors.clear();
        }
        self.feed.follow(&self.game, viewer);
    }

    fn may_see_question(&self) -> bool {
        let is_allowed =
            |it: &Question| !it.is_secret() || self.feed.viewer().knows_secrets_of(it.seat());
        self.game.question().is_some_and(is_allowed)
    }

    /// An answer that a person has given beforehand.
    fn foregone_answer(&self) -> Option<(Command, Source)> {
        let question = self
            .game
            .question()
            .filter(|it| self.game.computer(it.seat()).is_none())?;
        if self.deploying.contains(&question.seat())
            && let Some(place) = suggested_place(&self.game)
        {
            return Some((place.command(), Source::Person));
        }
        Some((self.game.standing().answer(question)?, Source::Standing))
    }
}

/// One person alone at the keyboard always sees their own secrets. Two see only what both may,
/// until one takes the keyboard to answer in secret.
pub fn viewer(game: &Game, confidant: Option<Seat>) -> Viewer {
    let mut people = game
        .setup()
        .seats()
        .filter(|&seat| game.computer(seat).is_none());
    let alone = people.next().filter(|_| people.next().is_none());
    alone.or(confidant).map_or(Viewer::Public, Viewer::Seat)
}

pub fn is_personal(moment: &Arc<Moment>) -> bool {
    moment
        .act
        .as_ref()
        .is_some_and(|act| act.source == Source::Person)
}

/// The suggested answer, if the question is where to deploy before the first turn.
pub fn suggested_place(game: &Game) -> Option<Draft> {
    let question = game
        .question()
        .filter(|_| game.view(Viewer::Public).turn() == 0)?;
    question
        .blank()
        .suggestion()
        .filter(|place| place.purpose() == Some(Purpose::Deploy))
}

/// Where the asked seat's units would go, as far as that waits on nobody else.
fn line_up(game: &Game) -> Vec<Route> {
    let mut routes = Vec::new();
    if suggested_place(game).is_some() {
        let asked = |game: &Game| game.question().map(|it| (it.seat(), it.is_secret()));
        let mut trial = game.clone().unwatched();
        while let Some(place) = suggested_place(&trial).filter(|_| asked(&trial) == asked(game)) {
            routes.extend(place.preview().into_iter().flat_map(|it| it.routes.clone()));
            trial
                .answer(&place.command(), Source::Computer)
                .expect("it was on offer");
        }
    }
    routes
}
