//! Slow work on a thread of its own, so that the screen stays alive.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::tui::screen::Waker;

/// Dropping it throws the result away.
pub struct Errand<T>(Receiver<T>);

impl<T: Send + 'static> Errand<T> {
    pub fn start(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let waker = waker.clone();
        thread::spawn(move || {
            if sender.send(work()).is_ok() {
                waker.wake();
            }
        });
        Self(receiver)
    }

    pub fn result(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
