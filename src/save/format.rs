//! The text of a saved game or campaign.

use std::sync::Arc;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::envelope::{self, Writer};
use super::{Fault, Loaded, Savable, contained};
use crate::engine::{
    Checkpoint, Game, Journal, Level, Record, Rulebook, Setup, Standing, Unresumable,
};
use crate::id::{Id, Unknown};
use crate::rules::{self, Campaign, CampaignRecord};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveText {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "summary")]
    _summary: IgnoredAny,
    content: Content,
    #[serde(rename = "checksum")]
    _checksum: IgnoredAny,
}

/// What a file holds. Two are equal if their files would be.
#[derive(PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Content {
    Game(StoredGame),
    Campaign {
        rules: Id,
        interludes: StoredGame,
        battles: Vec<StoredGame>,
    },
}

#[derive(PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredGame {
    setup: Arc<Setup>,
    computers: Vec<Option<Level>>,
    standing: Standing,
    journal: Journal,
    abandoned: Vec<Journal>,
    profiles: Box<RawValue>,
    opening: Checkpoint,
    checkpoint: Checkpoint,
}

pub fn to_text(saved: &impl Savable) -> String {
    let mut file = Writer::new();
    file.field("summary", &saved.summary());
    match saved.content() {
        Content::Game(game) => file.group("content: Game((", "))", |file| game.write(file)),
        Content::Campaign {
            rules,
            interludes,
            battles,
        } => file.group("content: Campaign(", ")", |file| {
            file.field("rules", &rules);
            file.group("interludes: (", ")", |file| interludes.write(file));
            file.group("battles: [", "]", |file| {
                for battle in &battles {
                    file.group("(", ")", |file| battle.write(file));
                }
            });
        }),
    }
    file.seal()
}

pub fn from_text(text: &str) -> Result<Loaded, Fault> {
    let content = envelope::open::<SaveText>(text)?.content;
    contained(|| resume(content))?
}

fn resume(content: Content) -> Result<Loaded, Fault> {
    match content {
        Content::Game(game) => {
            let resumed = Game::resume(rulebook(&game.setup.rules)?, game.into())?;
            Ok(Loaded {
                saved: resumed.game.into(),
                went_back: resumed.went_back,
            })
        }
        Content::Campaign {
            rules,
            interludes,
            battles,
        } => {
            let record = CampaignRecord {
                interludes: interludes.into(),
                battles: battles.into_iter().map(Record::from).collect(),
            };
            let campaign = Campaign::resume(rulebook(&rules)?, record)?;
            Ok(Loaded {
                went_back: campaign.went_back().cloned(),
                saved: campaign.into(),
            })
        }
    }
}

/// One battle, counted from 1, or else the latest. No rule is run, but the journal is checked, so
/// that it can be folded.
pub fn record_from_text(text: &str, battle: Option<usize>) -> Result<Record, Fault> {
    let battles = match envelope::open::<SaveText>(text)?.content {
        Content::Game(game) => vec![game],
        Content::Campaign { battles, .. } => battles,
    };
    let held = battles.len();
    let wanted = battle.unwrap_or(held.max(1));
    let found = (1..).zip(battles).find(|(number, _)| *number == wanted);
    let (_, game) = found.ok_or(Fault::NoSuchBattle { wanted, held })?;
    if !Setup::SEATS.contains(&game.setup.players.len()) {
        return Err(Unresumable::Seats.into());
    }
    if game.journal.moments().is_empty() {
        return Err(Unresumable::Bookmark.into());
    }
    (game.journal.check(&game.setup)).map_err(Unresumable::from)?;
    Ok(game.into())
}

impl StoredGame {
    fn write(&self, file: &mut Writer) {
        file.spread("setup", &self.setup);
        file.field("computers", &self.computers);
        file.field("standing", &self.standing);
        file.list("journal", self.journal.moments());
        file.field("abandoned", &self.abandoned);
        file.field("profiles", &self.profiles);
        file.field("opening", &self.opening);
        file.field("checkpoint", &self.checkpoint);
    }
}

impl From<Record> for StoredGame {
    fn from(record: Record) -> Self {
        Self {
            setup: record.setup,
            computers: record.computers,
            standing: record.standing,
            journal: record.journal,
            abandoned: record.abandoned,
            profiles: record.profiles,
            opening: record.opening,
            checkpoint: record.checkpoint,
        }
    }
}

impl From<StoredGame> for Record {
    fn from(game: StoredGame) -> Self {
        Self {
            setup: game.setup,
            profiles: game.profiles.trim_boxed(),
            opening: game.opening,
            checkpoint: game.checkpoint,
            computers: game.computers,
            standing: game.standing,
            journal: game.journal,
            abandoned: game.abandoned,
        }
    }
}

fn rulebook(id: &Id) -> Result<&'static Rulebook, Unknown> {
    #[cfg(test)]
    if id.as_str() == crate::engine::tests::drill::DRILL.id {
        return Ok(&crate::engine::tests::drill::DRILL);
    }
    rules::find(id)
}
