//! The parts that screens are made of.

mod canvas;
mod dialog;
mod form;
mod hints;
mod line_editor;
mod list;
mod page;
pub mod text;

pub use canvas::Canvas;
pub use dialog::{Dialog, TextDialog};
pub use form::{Field, Filled, Filling, Form};
pub use hints::HintLine;
pub use line_editor::LineEditor;
pub use list::List;
pub use page::{Page, Scroll};
