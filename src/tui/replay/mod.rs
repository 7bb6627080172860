//! Watching a game again. It only folds the journal; no rule is run until somebody takes over.

mod keys;
mod picture;
mod reel;
mod take_over;
#[cfg(test)]
pub(super) mod tests;
mod timeline;

use std::time::Duration;

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::board::{self, Lettering, LogScreen, Playback, RosterDialog};
use super::field::{Camera, Zoom};
use super::keys::Keymap;
use super::preferences::Pace;
use super::reference::Reference;
use super::result::Debrief;
use super::screen::{AnyScreen, Context, Input, Mouse, Screen, Transition};
use super::theme::Theme;
use super::widgets::{Canvas, Page, text};
use crate::engine::{ModelId, Record, Rulebook, Subject, UnitId, Viewer};
use crate::rules;
use crate::table::Cell;
use keys::Action;
use picture::Trails;

pub use reel::{Frame, Reel, Stride, Way};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// How long a line stays on show after its scene, at the ordinary speed.
const DWELL: Duration = Duration::from_millis(450);

/// With no number of commands, it opens where the first turn begins.
pub fn open(record: Record, at: Option<usize>) -> anyhow::Result<AnyScreen> {
    let mut replay = Replay::new(rules::find(&record.setup.rules)?, record);
    if let Some(commands) = at {
        replay.jump(replay.reel.after_commands(commands));
    }
    Ok(Box::new(replay))
}

pub struct Replay {
    rulebook: &'static Rulebook,
    record: Record,
    is_over: bool,
    reel: Reel,
    frame: Frame,
    /// Where the scenes that lead to `frame` began.
    before: Frame,
    playback: Playback,
    is_running: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// What is left of the pause before the next line.
    dwell: Duration,
    trails: Trails,
    lettering: Lettering,
    camera: Camera,
    cursor: Option<Cell>,
    /// The model that was asked for. The cursor keeps to it as time passes, and its card stays
    /// when it has left the table.
    followed: Option<ModelId>,
    /// Shown until the next key.
    remark: Option<String>,
    /// Where the timeline and the rosters' rows were drawn, for clicks.
    track: Rect,
    units: Vec<(Rect, UnitId)>,
}

impl Replay {
    pub fn new(rulebook: &'static Rulebook, record: Record) -> Self {
        let ending = record.journal.view(&record.setup, Viewer::Public);
        let is_over = ending.outcome().is_some();
        let viewer = if is_over {
            Viewer::Referee
        } else {
            Viewer::Public
        };
        let reel = Reel::new(&record.setup, &record.journal, viewer);
        let frame = reel.first_turn();
        let mut replay = Self {
            rulebook,
            is_over,
            frame,
            before: frame,
            playback: Playback::new(reel.view_at(frame)),
            reel,
            is_running: false,
            speed: 1,
            dwell: Duration::ZERO,
            trails: Trails::Activation,
            lettering: Lettering::default(),
            camera: Camera::new(Zoom::Close, record.setup.map.zone().centre()),
            cursor: None,
            followed: None,
            remark: None,
            track: Rect::default(),
            units: Vec::new(),
            record,
        };
        replay.camera.frame(ending.map().zone());
        replay
    }

    /// Plays the scenes between here and a later frame.
    fn play_to(&mut self, frame: Frame, pace: Pace) {
        self.playback.clear();
        self.playback
            .push(self.reel.events(self.frame.events..frame.events));
        self.playback.advance(Duration::ZERO, pace);
        (self.before, self.frame) = (self.frame, frame);
        self.aim_camera();
    }

    /// Goes straight there, with the traces of its last line on the table.
    fn jump(&mut self, frame: Frame) {
        let before = self.reel.step(frame, Stride::Line, Way::Back);
        self.frame = before.unwrap_or(frame).min(frame);
        self.playback = Playback::new(self.reel.view_at(self.frame));
        self.play_to(frame, Pace::Instant);
    }

    fn step(&mut self, stride: Stride, way: Way, pace: Pace) {
        match (self.reel.step(self.frame, stride, way), stride, way) {
            (Some(frame), Stride::Line | Stride::Command, Way::On) => self.play_to(frame, pace),
            (Some(frame), ..) => self.jump(frame),
            (None, _, Way::On) => self.remark = Some("Nobody falls after this.".to_owned()),
            (None, _, Way::Back) => self.remark = Some("Nobody has fallen before this.".to_owned()),
        }
    }

    fn aim_camera(&mut self) {
        let view = self.playback.view();
        self.followed = self.followed.filter(|&model| view.model(model).is_some());
        self.cursor = self
            .followed
            .and_then(|model| view[model].at())
            .or(self.cursor);
        match (self.cursor, self.playback.stage()) {
            (Some(cursor), _) => self.camera.follow(cursor),
            (None, Some(stage)) => self.camera.frame(stage),
            (None, None) => {}
        }
    }

    fn look_at(&mut self, cell: Cell) {
        let view = self.playback.view();
        (self.cursor, self.followed) = (Some(view.map().zone().nearest_to(cell)), None);
        self.aim_camera();
    }

    fn follow(&mut self, model: Option<ModelId>) {
        self.look_at(self.cursor_or_focus());
        self.followed = model;
        self.aim_camera();
    }

    fn cursor_or_focus(&self) -> Cell {
        let view = self.playback.view();
        let focus = self.focus().and_then(|model| view[model].at());
        self.cursor.or(focus).unwrap_or(view.map().zone().centre())
    }

    fn next_model(&self, way: Way) -> Option<ModelId> {
        let mut models: Vec<_> = self.playback.view().on_table().map(|it| it.id).collect();
        if way == Way::Back {
            models.reverse();
        }
        let now = models.iter().position(|&model| Some(model) == self.focus());
        models
            .get(now.map_or(0, |index| (index + 1) % models.len()))
            .copied()
    }

    /// Everything is revealed only once the game is over.
    fn change_viewer(&mut self) {
        let seats = self.record.setup.seats().map(Viewer::Seat);
        let revealed = self.is_over.then_some(Viewer::Referee);
        let viewers: Vec<_> = seats.chain([Viewer::Public]).chain(revealed).collect();
        let now = viewers
            .iter()
            .position(|&it| it == self.playback.view().viewer());
        let viewer = viewers[now.map_or(0, |index| (index + 1) % viewers.len())];
        self.reel = Reel::new(&self.record.setup, &self.record.journal, viewer);
        self.jump(self.frame);
        self.remark = Some(match viewer {
            Viewer::Seat(seat) => format!("As {} saw it.", self.playback.view()[seat].name),
            Viewer::Public => "With only what every seat could know.".to_owned(),
            Viewer::Referee => "With everything revealed.".to_owned(),
        });
    }

    fn play_or_pause(&mut self) {
        self.is_running = !self.is_running;
        self.dwell = Duration::ZERO;
        if self.is_running && self.frame == self.reel.last() {
            self.jump(self.reel.first_turn());
        }
    }

    fn change_speed(&mut self, speed: usize) {
        self.speed = speed.min(SPEEDS.len() - 1);
        self.remark = Some(format!("Speed ×{}.", SPEEDS[self.speed]));
    }

    fn perform(&mut self, action: Action, cx: &mut Context) -> anyhow::Result<Transition> {
        let view = self.playback.view();
        match action {
            Action::Step(stride, way) => {
                self.is_running &= stride != Stride::Line && stride != Stride::Command;
                self.step(stride, way, cx.preferences().pace);
            }
            Action::Seek(frame) => self.jump(frame),
            Action::PlayOrPause => self.play_or_pause(),
            Action::Faster => self.change_speed(self.speed + 1),
            Action::Slower => self.change_speed(self.speed.saturating_sub(1)),
            Action::NextViewer => self.change_viewer(),
            Action::NextTrails => {
                self.trails = self.trails.next();
                self.remark = Some(format!("Showing {}.", self.trails.name()));
            }
            Action::Lettering => self.lettering = self.lettering.next(),
            Action::Zoom => {
                self.camera.zoom = self.camera.shown_zoom().other();
                self.camera.insist();
            }
            Action::Cursor(across, down) => {
                self.look_at(self.cursor_or_focus().offset(across, down))
            }
            Action::LookAt(cell) => self.look_at(cell),
            Action::NextModel(way) => self.follow(self.next_model(way)),
            Action::Find(Subject::Model(model)) => self.follow(Some(model)),
            Action::Find(Subject::Unit(unit)) => {
                let model = view.members(unit).min_by_key(|model| !model.is_on_table());
                self.follow(model.map(|model| model.id));
            }
            Action::Find(Subject::Seat(_) | Subject::Table) => {}
            Action::StopLooking => (self.cursor, self.followed) = (None, None),
            Action::Rosters => {
                let unit = self.focus().map(|model| view[model].unit);
                return Ok(Transition::push(RosterDialog::new(
                    view.clone(),
                    unit,
                    Action::Find,
                )));
            }
            Action::Log => {
                return Ok(Transition::push(LogScreen::new(
                    self.reel.told(self.frame),
                    self.rulebook,
                )));
            }
            Action::Legend => {
                return Ok(Transition::push(Page::new(
                    "Legend",
                    board::legend(view, cx.theme()),
                )));
            }
            Action::Reference => return Ok(Transition::push(Reference::new(self.rulebook))),
            Action::Result => {
                return Ok(Transition::replace(Debrief::new(
                    self.rulebook,
                    self.record.clone(),
                )));
            }
            Action::OfferTakeOver => {
                self.is_running = false;
                return self.offer_take_over(cx);
            }
            Action::TakeOver(dice) => return self.take_over(dice, cx),
            Action::Leave => return Ok(Transition::Pop),
        }
        Ok(Transition::Stay)
    }

    fn action_for_mouse(&self, mouse: Mouse, at: Position) -> Option<Action> {
        match mouse {
            Mouse::WheelUp => Some(Action::Step(Stride::Line, Way::Back)),
            Mouse::WheelDown => Some(Action::Step(Stride::Line, Way::On)),
            Mouse::RightClick => Some(Action::StopLooking),
            _ if self.track.contains(at) => Some(Action::Seek(
                self.reel.frame_in(at.x - self.track.x, self.track.width),
            )),
            Mouse::Drag => None,
            Mouse::Click => match self.units.iter().find(|(row, _)| row.contains(at)) {
                Some(&(_, unit)) => Some(Action::Find(unit.into())),
                None => {
                    let cells = self.camera.cells_at(at)?;
                    let taken = cells
                        .cells()
                        .find(|&it| self.playback.view().model_at(it).is_some());
                    Some(Action::LookAt(taken.unwrap_or(cells.first)))
                }
            },
        }
    }
}

impl Screen for Replay {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        self.keymap()
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        self.remark = None;
        self.perform(action, cx).unwrap_or_else(|why| {
            self.remark = Some(format!("{}.", text::capitalised(&why.to_string())));
            Transition::Stay
        })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        let action = match input {
            Input::Mouse(mouse, at) => self.action_for_mouse(mouse, at),
            Input::Key(_) | Input::Paste(_) => None,
        };
        action.map_or(Transition::Stay, |action| self.act(action, cx))
    }

    fn alarm(&self) -> Option<Duration> {
        let next_line = || {
            self.dwell
                .div_f32(SPEEDS[self.speed])
                .max(Duration::from_millis(1))
        };
        self.playback.alarm().or(self.is_running.then(next_line))
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Transition {
        let (elapsed, pace) = (elapsed.mul_f32(SPEEDS[self.speed]), cx.preferences().pace);
        if self.playback.is_playing() {
            self.playback.advance(elapsed, pace);
            self.aim_camera();
        } else if self.is_running {
            self.dwell = self.dwell.saturating_sub(elapsed);
            if self.dwell.is_zero() {
                self.step(Stride::Line, Way::On, pace);
                (self.dwell, self.is_running) = (DWELL, self.frame < self.reel.last());
            }
        }
        Transition::Stay
    }

    fn prompt(&self, theme: &Theme) -> Line<'static> {
        self.status(theme)
    }

    /// The last line in full, and the rules that it and the card on show mention.
    fn help(&self, theme: &Theme) -> Vec<Line<'static>> {
        let timeline =
            "On the timeline a number begins each turn, x is a casualty, and X is several.";
        let last = self.reel.told(self.frame).last();
        let details = last
            .iter()
            .flat_map(|it| &it.details)
            .map(|it| format!("  {it}"));
        let told = last
            .map(|entry| entry.text.clone())
            .into_iter()
            .chain(details);
        let card = self.focus().map(|model| &self.playback.view()[model].card);
        let rules = card.iter().flat_map(|card| &card.rules).map(AsRef::as_ref);
        let terms = last
            .iter()
            .flat_map(|it| &it.terms)
            .map(String::as_str)
            .chain(rules);
        let meanings = board::glossary_lines(self.rulebook, terms, theme);
        let lines = told.map(Line::from).chain(meanings);
        lines.chain([Line::styled(timeline, theme.dim)]).collect()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        self.draw_all(area, canvas);
    }
}
