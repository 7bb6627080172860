//! A view that catches up with events a scene at a time, so that they can be watched.

use std::collections::VecDeque;
use std::time::Duration;

use super::scene::Scene;
use super::{Lettering, Pieces};
use crate::engine::{Event, View};
use crate::table::Zone;
use crate::tui::field::Painter;
use crate::tui::preferences::Pace;

const FRAME: Duration = Duration::from_millis(33);

/// With so many events waiting, scenes go by twice as fast; a whole firefight would drag.
const BACKLOG: usize = 150;

pub struct Playback {
    view: View,
    waiting: VecDeque<Event>,
    /// How many actions are under way, one within another.
    depth: usize,
    /// Once it is over, its traces stay on the table until they are cleared.
    scene: Scene,
    /// What is left of the scene, and its whole length.
    time: (Duration, Duration),
}

impl Playback {
    pub fn new(view: View) -> Self {
        Self {
            view,
            waiting: VecDeque::new(),
            depth: 0,
            scene: Scene::default(),
            time: Default::default(),
        }
    }

    /// As far as it has been played.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Queues what this viewer may know of the events. Call [`advance`](Self::advance) next.
    pub fn push<'a>(&mut self, events: impl IntoIterator<Item = &'a Event>) {
        let viewer = self.view.viewer();
        let seen = events.into_iter().filter_map(|event| viewer.sees(event));
        self.waiting.extend(seen.cloned());
    }

    pub fn is_playing(&self) -> bool {
        !self.time.0.is_zero() || !self.waiting.is_empty()
    }

    /// When the next frame is due.
    pub fn alarm(&self) -> Option<Duration> {
        self.is_playing().then_some(FRAME.min(self.time.0))
    }

    pub fn advance(&mut self, elapsed: Duration, pace: Pace) {
        self.time.0 = self.time.0.saturating_sub(elapsed);
        while self.time.0.is_zero() && !self.waiting.is_empty() {
            let haste = 1 + (self.waiting.len() / BACKLOG).min(3) as u32;
            let scene = self.next_scene();
            if !scene.length().is_zero() {
                let length = pace.scale(scene.length()) / haste;
                (self.scene, self.time) = (scene, (length, length));
            }
        }
    }

    pub fn skip(&mut self) {
        self.advance(Duration::MAX, Pace::Instant);
    }

    /// Skips to the end, and wipes the last scene's traces off the table.
    pub fn clear(&mut self) {
        self.skip();
        self.scene = Scene::default();
    }

    /// Where the scene that is playing, or was played last, happens.
    pub fn stage(&self) -> Option<Zone> {
        self.scene.stage(&self.view)
    }

    /// Draws the models, and whatever is happening to them.
    pub fn draw(&self, lettering: Lettering, painter: &mut Painter) {
        let (left, length) = self.time;
        let progress = if left.is_zero() {
            1.0
        } else {
            1.0 - left.div_duration_f32(length)
        };
        let view = &self.view;
        self.scene
            .draw(progress, Pieces { view, lettering }, painter);
    }

    fn next_scene(&mut self) -> Scene {
        let mut scene = Scene::default();
        while let Some(event) = self.waiting.pop_front() {
            if scene.ends_before(&event, &self.view, self.depth == 0) {
                self.waiting.push_front(event);
                break;
            }
            match event {
                Event::Began(_) => self.depth += 1,
                Event::Ended => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            scene.add(&event, &self.view);
            self.view.apply(&event);
        }
        scene
    }
}
