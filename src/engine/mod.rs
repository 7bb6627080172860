//! The referee. It knows no rulebook.
//!
//! ```text
//! keys, script, computer ──Order──▶ Queue ──▶ Game ──Events──▶ Journal ──▶ View, Log
//!          ▲                                   │
//!          └───────────── Question ◀───────────┘
//! ```
//!
//! | to | start at |
//! |---|---|
//! | write a rulebook | [`Ruleset`], then [`Cx`], [`Menu`] and [`Offer`] |
//! | play a game | [`Game`] and [`Queue`] |
//! | pick an answer | [`Question`] and [`Draft`] |
//! | show a game | [`View`] and [`Log`] |
//! | store a game | [`Record`] |

mod audit;
mod board;
mod catalogue;
mod cx;
mod deployment;
mod event;
mod game;
mod ids;
mod journal;
mod log;
mod mark;
mod odds;
mod order;
mod placement;
mod progress;
mod question;
mod queue;
mod referee;
mod rulebook;
mod ruleset;
mod setup;
mod spelling;
mod standing;
mod summons;
#[cfg(test)]
pub mod tests;
#[cfg(test)]
pub mod trial;
mod view;

pub use board::{
    Board, Card, Model, Muster, Presence, Role, Tactics, Token, TokenKind, Unit, Unsound,
};
pub use catalogue::{
    Catalogue, Faction, ListedModel, MapChoice, QuickBattle, Scenario, Setting, Values,
};
pub use cx::{Cx, LONGEST_GAME, Step, Throw};
pub use deployment::{Deployment, inward};
pub use event::{Action, Event, Fate, Outcome, Roll, RollKind};
pub use game::{Briefing, Checkpoint, Divergence, Game, Imagined, Record, Refused, Unresumable};
pub use ids::{BadId, ByModel, ModelId, Seat, Subject, UnitId};
pub use journal::{Act, Deed, Journal, Moment, Source, UnsoundJournal};
pub use log::{Entry, EntryKind, Log, name_of, verdict};
pub use mark::{Badge, Mark, Reading};
pub use odds::{Distance, Forbidden, Odds, OddsQuery};
pub use order::{BadOrder, Directive, Order};
pub use placement::Placement;
pub use question::{
    Ask, Band, Choice, Command, Draft, Forecast, Habit, Keep, Menu, Offer, Preview, Purpose,
    Question, Refusal, Route, Spots, Word,
};
pub use queue::{Playable, Queue};
pub use referee::{BadRuling, Change, Ruling};
pub use rulebook::{GlossaryEntry, Rulebook};
pub use ruleset::{Opening, Ruleset, World};
pub use setup::{BadSetup, DiceMode, Level, Player, Setup};
pub use standing::{Policy, Standing, StandingAnswer};
pub use summons::Summons;
pub use view::{View, Viewer};
