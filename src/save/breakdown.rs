//! The last defence against a file that has been edited by hand.
//!
//! The engine checks a save's journal, but a ruleset's profiles and state are its own, and it
//! trusts them. A file that betrays that trust must end in a message like any other bad file.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

#[derive(Debug, thiserror::Error)]
#[error("the rules broke down ({0}); either a file has been edited by hand, or this is a bug")]
pub struct Breakdown(String);

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
    static CAUSE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Turns a panic in `work` into an error. Whatever `work` was changing must then be thrown away.
pub fn contained<T>(work: impl FnOnce() -> T) -> Result<T, Breakdown> {
    static HOOK: Once = Once::new();
    HOOK.call_once(note_contained_panics);
    let outer = IS_CONTAINED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CONTAINED.set(outer);
    result.map_err(|_| Breakdown(CAUSE.take()))
}

/// Whether a panic on this thread would become a [`Breakdown`].
pub fn is_contained() -> bool {
    IS_CONTAINED.get()
}

fn note_contained_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !is_contained() {
            return report(panic);
        }
        let literal = panic.payload().downcast_ref::<&str>().copied();
        let what = literal.or(panic.payload().downcast_ref().map(String::as_str));
        let place = panic.location().map(|it| format!(", at {it}"));
        CAUSE.set(what.unwrap_or_default().to_owned() + &place.unwrap_or_default());
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_that_says_what_and_where() {
        let error = contained(|| panic!("no such model"))
            .unwrap_err()
            .to_string();
        assert!(error.contains("(no such model, at src"), "{error}");
        assert!(!is_contained());
    }
}
