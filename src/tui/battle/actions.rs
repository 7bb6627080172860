//! What each key does.

use std::time::Duration;

use super::command_line::CommandLine;
use super::errand::Errand;
use super::keys::{Action, Looking, Picking, Typing};
use super::look::Look;
use super::picker::{Picker, Stage};
use super::{Battle, Notice, State, Tool, dialogs, outlook};
use crate::bot;
use crate::engine::{
    Command, Directive, Level, Order, Policy, Purpose, Refused, StandingAnswer, Subject, View,
};
use crate::table::Cell;
use crate::tui::screen::{Context, Transition};

impl Battle {
    pub(super) fn perform(&mut self, action: Action, cx: &mut Context) -> Transition {
        self.notice = None;
        match action {
            Action::Skip => self.feed.playback.skip(),
            Action::Zoom | Action::Lettering | Action::Open(_) => {}
            _ => self.feed.playback.clear(),
        }
        let mut transition = Transition::Stay;
        match action {
            Action::Pick(picking) => transition = self.pick(picking, cx),
            Action::Look(looking) => self.look(looking),
            Action::Type(typing) => transition = self.type_command(typing, cx),
            Action::Open(opening) => transition = self.open(opening, cx),
            Action::Obey(order) => transition = self.give(order, cx),
            Action::Undo => transition = self.give(Directive::Undo.into(), cx),
            Action::Stand(policy) => self.stand(policy, cx),
            Action::SetStanding(answer) => self.set_standing(answer, cx),
            Action::DeployAll => {
                self.deploying.extend(self.picker().map(Picker::seat));
                self.changed(cx);
            }
            Action::Hint => self.seek_hint(cx),
            Action::GoTo(subject) => self.go_to(subject),
            Action::Zoom => self.lens.toggle_zoom(),
            Action::Sight => self.lens.shows_sight ^= true,
            Action::Lettering => {
                self.lens.lettering = self.lens.lettering.next();
                self.remark(format!("Counters show {}.", self.lens.lettering.name()));
            }
            Action::Skip => self.is_hurried = matches!(self.state, State::Thinking(_)),
            Action::TakeKeyboard(seat) => self.take_keyboard(seat, cx),
            Action::SaveAs(path) => match self.keeper.move_to(&path) {
                Ok(()) => self.remark(format!("The game is now kept in {}.", path.display())),
                Err(error) => self.refuse(format!("{error:#}")),
            },
            Action::Nothing => {}
            Action::Leave => transition = self.leave(),
            Action::Abandon => transition = Transition::Pop,
        }
        if !matches!(transition, Transition::Push(_)) {
            self.play_on(Duration::ZERO, cx);
        }
        transition
    }

    /// An undo that comes too late turns into a request for a take-back.
    fn give(&mut self, order: Order, cx: &mut Context) -> Transition {
        match self.obey(order, cx) {
            Err(Refused::Committed(why)) => {
                self.notice = None;
                cx.drop_typed_ahead = true;
                Transition::push(self.take_back_dialog(why, cx.theme()))
            }
            _ => Transition::Stay,
        }
    }

    fn pick(&mut self, picking: Picking, cx: &mut Context) -> Transition {
        let view = self.game.view(self.feed.viewer());
        let State::Asking(picker) = &mut self.state else {
            return Transition::Stay;
        };
        match steer(picker, picking, view) {
            Ok(None) => {}
            Err(why) => self.refuse(why),
            Ok(Some(command)) if picker.purpose() == Some(Purpose::Retreat) => {
                cx.drop_typed_ahead = true;
                return Transition::push(dialogs::retreat_dialog(picker, command));
            }
            Ok(Some(command)) => {
                let actor = picker.next().and_then(|answer| answer.actor());
                self.last_actors
                    .extend(actor.map(|actor| (picker.seat(), actor)));
                // A refusal has been shown, and there is no more to do about it.
                let _ = self.obey(Directive::Answer(command).into(), cx);
            }
        }
        Transition::Stay
    }

    fn look(&mut self, looking: Looking) {
        let start = self.cursor().or(self.vantage().map(|(_, base)| base.at));
        let view = self.game.view(self.feed.viewer());
        let table = view.map().zone();
        let mut look = match self.tool.take() {
            Some(Tool::Look(look)) => look,
            _ => {
                let cursor = start.unwrap_or(table.centre());
                Look {
                    cursor,
                    anchor: cursor,
                }
            }
        };
        match looking {
            Looking::Cursor(across, down) => {
                look.cursor = table.nearest_to(look.cursor.offset(across, down))
            }
            Looking::At(cell) => look.cursor = cell,
            Looking::Cycle { forward } => look.cycle(forward, view),
            Looking::Anchor => look.anchor = look.cursor,
            Looking::Stop => return,
        }
        self.tool = Some(Tool::Look(look));
    }

    /// The cursor on the table, while there is one.
    pub(super) fn cursor(&self) -> Option<Cell> {
        match (&self.tool, self.picker().map(Picker::stage)) {
            (Some(Tool::Look(look)), _) => Some(look.cursor),
            (_, Some(Stage::Pointing(pointing))) => Some(pointing.cursor),
            _ => None,
        }
    }

    fn type_command(&mut self, typing: Typing, cx: &mut Context) -> Transition {
        let mut line = match self.tool.take() {
            Some(Tool::CommandLine(line)) => line,
            _ => Box::new(CommandLine::new(
                self.picker().map(|picker| picker.question().clone()),
                self.view().clone(),
                self.game.rulebook(),
            )),
        };
        match typing {
            Typing::Begin(words) => line.set(words.to_owned()),
            Typing::Complete { forward } => line.complete(forward),
            Typing::Recall { earlier } => line.recall(earlier, &self.history),
            Typing::Cancel => return Transition::Stay,
            Typing::Run => {
                let transition = self.run(line.editor.text().trim(), cx);
                if !matches!(self.notice, Some(Notice::Refusal(_))) {
                    return transition;
                }
            }
        }
        self.tool = Some(Tool::CommandLine(line));
        Transition::Stay
    }

    fn run(&mut self, text: &str, cx: &mut Context) -> Transition {
        if matches!(text, "q" | "quit") {
            return self.leave();
        }
        match Order::of_line(text) {
            None => {}
            Some(Err(error)) => self.refuse(error),
            // A refusal would list the answers, which may be another seat's secret.
            Some(Ok(Order {
                directive: Directive::Answer(_) | Directive::Concede,
                ..
            })) if self.picker().is_none() && self.game.question().is_some() => {
                self.refuse("it is not your turn to answer");
            }
            Some(Ok(mut order)) => {
                self.history.push(text.to_owned());
                // An undo that comes too late asks for the other side's agreement.
                if matches!(order.directive, Directive::TakeBack) {
                    order.directive = Directive::Undo;
                }
                return self.give(order, cx);
            }
        }
        Transition::Stay
    }

    fn stand(&mut self, policy: Policy, cx: &mut Context) {
        let answer = self.picker().and_then(|picker| {
            let habit = picker.habit()?;
            Some(StandingAnswer {
                seat: picker.seat(),
                unit: habit.unit,
                topic: Some(habit.topic.clone()),
                policy,
            })
        });
        if let Some(answer) = answer {
            self.set_standing(answer, cx);
        }
    }

    fn set_standing(&mut self, answer: StandingAnswer, cx: &mut Context) {
        // The next question is up by the time this is read, so it names the answer it means.
        let what = dialogs::describe(&answer);
        self.remark(format!(
            "Standing answer set ({what}). Press o to change it."
        ));
        self.game.standing_mut().set(answer);
        self.changed(cx);
    }

    fn seek_hint(&mut self, cx: &Context) {
        let game = self.game.clone();
        let think = move || {
            bot::answer(
                Level::default(),
                &game.briefing().expect("a question is open"),
            )
        };
        self.hint = Some(Errand::start(&cx.waker, think));
        self.remark("Thinking…");
    }

    /// Brings up a unit to act or be aimed at if it can be, and otherwise looks at it.
    fn go_to(&mut self, subject: Subject) {
        let view = self.game.view(self.feed.viewer());
        let place = view.models_of(subject).first().map(|model| model.base.at);
        if let State::Asking(picker) = &mut self.state
            && picker.go_to(subject, view)
        {
            self.tool = None;
        } else if let Some(cell) = place {
            self.look(Looking::At(cell));
        } else {
            self.remark(format!("{subject} is not on the table."));
        }
    }
}

/// Gives the command if that completes one.
fn steer(picker: &mut Picker, picking: Picking, view: &View) -> Result<Option<Command>, String> {
    let is_among_actors = picker.is_among_actors() && picker.next_peer(view).is_some();
    match (picking, picker.stage_mut()) {
        (Picking::Confirm, _) => return picker.confirm(view),
        (Picking::Refine, _) => picker.refine(view),
        (Picking::Back, _) => drop(picker.back()),
        (Picking::AimAt(cell), _) => {
            picker.refine(view);
            return steer(picker, Picking::PointAt(cell), view);
        }
        (Picking::Cycle { forward }, _) if is_among_actors => picker.next_actor(forward, view),
        (Picking::SingleOut, _) => picker.single_out(view),
        (Picking::Cycle { forward }, Stage::Listing(listing)) => listing.cycle(forward),
        (Picking::Step(step), Stage::Listing(listing)) => {
            listing.list.step(step, listing.rows.len())
        }
        (Picking::Select(index), Stage::Listing(listing)) => listing.list.selected = index,
        (Picking::Row(index), Stage::Listing(listing)) => {
            let was_chosen = std::mem::replace(&mut listing.list.selected, index) == index;
            if was_chosen || !is_rash(picker, view) {
                return picker.confirm(view);
            }
        }
        (Picking::Digit(digit), Stage::Listing(listing)) => {
            let is_whole = listing.type_digit(digit);
            return if is_whole {
                picker.confirm(view)
            } else {
                Ok(None)
            };
        }
        (Picking::Cycle { forward }, Stage::Pointing(pointing)) => pointing.cycle(forward),
        (Picking::PointAt(cell), Stage::Pointing(pointing)) => pointing.point_at(cell),
        (Picking::Cursor(across, down), Stage::Pointing(pointing)) => {
            pointing.point_at(
                view.map()
                    .zone()
                    .nearest_to(pointing.cursor.offset(across, down)),
            );
        }
        _ => {}
    }
    Ok(None)
}

/// Whether Enter would do something that nobody should do without having seen it first.
fn is_rash(picker: &Picker, view: &View) -> bool {
    picker.next().is_some_and(|next| next.is_complete())
        && !outlook::friends_at_risk(picker, view).is_empty()
}
