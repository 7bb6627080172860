//! The screen. It knows no rulebook: only views, questions, offers and marks.
//!
//! A [`Screen`] names its keys in one [`Keymap`](keys::Keymap), from which the [`Stack`] dispatches
//! them and draws the bottom line and the help. Dialogs are screens too. Only `terminal` touches
//! the real terminal, so that tests drive everything else through a `TestBackend`.

pub mod battle;
pub mod board;
pub mod builder;
pub mod campaign;
mod cast;
pub mod editor;
pub mod field;
pub mod keeper;
pub mod keys;
pub mod library;
pub mod menu;
pub mod preferences;
mod preview;
pub mod reference;
pub mod replay;
pub mod result;
pub mod screen;
pub mod settings;
pub mod setup;
pub mod stack;
mod terminal;
#[cfg(test)]
pub mod testing;
pub mod theme;
pub mod tutorial;
pub mod widgets;
mod workpiece;

use std::path::Path;

use crate::engine::Record;
use crate::files::Home;
use crate::save::contained;
pub use cast::cast;
use preferences::Preferences;
use screen::{AnyScreen, Context};
use settings::Settings;
use stack::Stack;

/// What to print once the terminal is itself again, such as the command that resumes the game.
pub type Farewell = String;

/// Opens the main menu.
pub fn menu() -> anyhow::Result<Farewell> {
    run(menu::open)
}

/// Resumes a saved game.
pub fn play(save: &Path) -> anyhow::Result<Farewell> {
    run(|cx| battle::open(save, cx))
}

/// Opens the replay viewer, after `at` commands.
pub fn replay(record: Record, at: Option<usize>) -> anyhow::Result<Farewell> {
    run(|_| replay::open(record, at))
}

/// Opens the first screen before the terminal changes, so that a refusal is an ordinary message.
fn run(open: impl FnOnce(&mut Context) -> anyhow::Result<AnyScreen>) -> anyhow::Result<Farewell> {
    let inbox = terminal::Inbox::new();
    let mut cx = Context::new(Preferences::default(), Home::find(), inbox.waker());
    let settings = Settings::load(&cx.home).inspect(|settings| settings.apply(&mut cx));
    let first = contained(|| open(&mut cx))??;
    let mut stack = Stack::new(first, cx);
    let outcome = contained(|| terminal::run(&mut stack, &inbox));
    let complaint = settings
        .err()
        .map(|why| format!("The settings were not used: {why}"));
    let parting = stack.close();
    let breakdown = outcome.unwrap_or_else(|it| Err(it.into())).err();
    let has_failed = breakdown.is_some() || matches!(parting, Some(Err(_)));
    let lines = [
        breakdown.map(|error| format!("{error:#}")),
        complaint,
        parting.map(|(Ok(words) | Err(words))| words),
    ];
    let words = Vec::from_iter(lines.into_iter().flatten()).join("\n");
    anyhow::ensure!(!has_failed, words);
    Ok(words)
}
