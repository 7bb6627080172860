//! A [`View`](crate::engine::View), drawn: counters, rosters, cards and the log. The battle and
//! the replay share all of it.

mod card;
mod counter;
mod legend;
mod log;
mod minimap;
pub mod names;
mod pieces;
mod playback;
mod roster;
mod roster_dialog;
mod scene;
mod sight;
mod title;

pub use card::{card_lines, card_terms, card_title, describe_cell, mark, profile_lines};
pub use counter::Lettering;
pub use legend::{glossary_lines, legend};
pub use log::{LogScreen, draw_log_tail};
pub use minimap::draw_minimap;
pub use pieces::Pieces;
pub use playback::Playback;
pub use roster::{draw_roster, roster_height};
pub use roster_dialog::RosterDialog;
pub use scene::draws_a_shot;
pub use sight::{Eyes, onlookers};
pub use title::draw_title;
