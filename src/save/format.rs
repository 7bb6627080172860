//! The text of a saved game.

use std::sync::Arc;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::envelope::{self, Writer};
use super::{Fault, Summary};
use crate::engine::{
    Checkpoint, Game, Journal, Level, Record, Resumed, Rulebook, Setup, Standing, Unresumable,
};
use crate::id::{Id, Unknown};
use crate::rules;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "summary")]
    _summary: IgnoredAny,
    setup: Arc<Setup>,
    computers: Vec<Option<Level>>,
    standing: Standing,
    journal: Journal,
    abandoned: Vec<Journal>,
    profiles: Box<RawValue>,
    opening: Checkpoint,
    checkpoint: Checkpoint,
    #[serde(rename = "checksum")]
    _checksum: IgnoredAny,
}

pub fn to_text(game: &Game) -> String {
    let record = game.record();
    let mut file = Writer::new();
    file.field("summary", &Summary::of(game));
    file.spread("setup", &record.setup);
    file.field("computers", &record.computers);
    file.field("standing", &record.standing);
    file.list("journal", record.journal.moments());
    file.field("abandoned", &record.abandoned);
    file.field("profiles", &record.profiles);
    file.field("opening", &record.opening);
    file.field("checkpoint", &record.checkpoint);
    file.seal()
}

pub fn from_text(text: &str) -> Result<Resumed, Fault> {
    let record = parse(text)?;
    Ok(Game::resume(rulebook(&record.setup.rules)?, record)?)
}

/// Runs no rule. The journal is checked, so that it can be folded.
pub(super) fn record_from_text(text: &str) -> Result<Record, Fault> {
    let record = parse(text)?;
    if !(2..=Setup::COLOURS.len()).contains(&record.setup.players.len()) {
        return Err(Unresumable::Seats.into());
    }
    if record.journal.moments().is_empty() {
        return Err(Unresumable::Bookmark.into());
    }
    (record.journal.check(&record.setup)).map_err(Unresumable::from)?;
    Ok(record)
}

fn parse(text: &str) -> Result<Record, Fault> {
    let file: GameFile = envelope::open(text)?;
    Ok(Record {
        setup: file.setup,
        profiles: file.profiles.trim_boxed(),
        opening: file.opening,
        checkpoint: file.checkpoint,
        computers: file.computers,
        standing: file.standing,
        journal: file.journal,
        abandoned: file.abandoned,
    })
}

fn rulebook(id: &Id) -> Result<&'static Rulebook, Unknown> {
    #[cfg(test)]
    if id.as_str() == crate::engine::tests::drill::DRILL.id {
        return Ok(&crate::engine::tests::drill::DRILL);
    }
    rules::find(id)
}
