//! The line near the head of a save that a list of games is made from.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Savable, SaveError, envelope, load};
use crate::engine::{Game, Seat, Viewer, verdict};
use crate::files;
use crate::force::Points;
use crate::id::Id;
use crate::rules::Campaign;

const HEAD_BYTES: u64 = 4096;
const TAIL_BYTES: i64 = 64;

/// Only what every seat may know.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub rules: Id,
    /// Its name, not its id.
    pub scenario: String,
    /// Each seat's name and score.
    pub players: Vec<(String, Points)>,
    /// Nought during deployment.
    pub turn: u16,
    /// Such as `Red wins on points`; none while the game goes on.
    pub result: Option<String>,
    /// For a campaign, how many battles are finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battles: Option<usize>,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        let view = game.view(Viewer::Public);
        let player = |seat: Seat| (view[seat].name.to_string(), view[seat].score);
        Self {
            rules: game.setup().rules.clone(),
            scenario: view.scenario().0.to_owned(),
            players: view.seats().map(player).collect(),
            turn: view.turn(),
            result: view.outcome().map(|outcome| verdict(view, outcome)),
            battles: None,
        }
    }

    /// Its scores are the standings.
    pub fn of_campaign(campaign: &Campaign) -> Self {
        Self {
            rules: Id::literal(campaign.rulebook().id),
            battles: Some(campaign.battles_finished()),
            ..Self::of(campaign.interludes())
        }
    }

    /// Reads all of the file only if its two ends are not as sandtable writes them.
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        match Self::glance(path) {
            Some(summary) => Ok(summary),
            None => Ok(load(path)?.saved.summary()),
        }
    }

    pub(super) fn in_head(head: &str) -> Option<Self> {
        envelope::check_format(head).ok()?;
        let line = head.lines().find_map(|it| it.strip_prefix("summary:"))?;
        files::from_ron(line.strip_suffix(',')?).ok()
    }

    fn glance(path: &Path) -> Option<Self> {
        let mut file = File::open(path).ok()?;
        let lines = BufReader::new((&file).take(HEAD_BYTES)).lines().take(3);
        let head = lines.collect::<Result<Vec<_>, _>>().ok()?.join("\n");
        let mut tail = Vec::new();
        file.seek(SeekFrom::End(-TAIL_BYTES)).ok()?;
        file.read_to_end(&mut tail).ok()?;
        envelope::is_ending(&String::from_utf8_lossy(&tail)).then(|| Self::in_head(&head))?
    }
}
