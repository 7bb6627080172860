//! Why a save could not be read or written.

use std::path::{Path, PathBuf};

use super::Breakdown;
use super::envelope::FORMAT;
use crate::engine::Unresumable;
use crate::files::{Cause, FileError, Malformed};
use crate::id::Unknown;
use crate::rules::BadCampaign;

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub fault: Fault,
    /// The file is damaged, but the save before it is sound: [`recover`](super::recover) will work.
    pub recoverable: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    File(#[from] Cause),
    #[error("the file is empty")]
    Empty,
    #[error("this is not a saved game, which would begin `(format: {FORMAT},`")]
    Foreign,
    #[error("it is in save format {0}, and this sandtable reads up to {FORMAT}; use a newer one")]
    Newer(u64),
    #[error("it is a game for another sandtable: {0}")]
    Ruleset(#[from] Unknown),
    #[error("the save is damaged: {0}")]
    Malformed(#[from] Malformed),
    #[error("the save is damaged or has been edited: it does not match its checksum")]
    Altered,
    #[error("the save is damaged: {0}")]
    Unresumable(#[from] Unresumable),
    #[error(transparent)]
    Breakdown(#[from] Breakdown),
    #[error("the campaign is damaged: {0}")]
    Campaign(#[from] BadCampaign),
    #[error("it has no battle {wanted}; so far it holds {held}")]
    NoSuchBattle { wanted: usize, held: usize },
    #[error("the game is open in another sandtable; close that one first")]
    InUse,
    #[error("there is a file of that name already")]
    Exists,
}

impl Fault {
    pub fn in_file(self, path: &Path) -> SaveError {
        SaveError {
            path: path.to_owned(),
            fault: self,
            recoverable: false,
        }
    }

    /// Whether a good save could have turned into this file by accident.
    pub(super) fn is_damage(&self) -> bool {
        !matches!(
            self,
            Self::File(_)
                | Self::NoSuchBattle { .. }
                | Self::Newer(_)
                | Self::Ruleset(_)
                | Self::InUse
                | Self::Exists
        )
    }
}

impl From<FileError> for SaveError {
    fn from(error: FileError) -> Self {
        Fault::File(error.cause).in_file(&error.path)
    }
}
