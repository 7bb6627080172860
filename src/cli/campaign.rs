//! `sandtable campaign`

use anyhow::{Result, ensure};
use clap::Subcommand;

use super::new::New;
use super::output::Output;
use crate::id::Id;
use crate::rules::Campaign;

/// Play linked battles, in which the survivors carry on
///
/// A campaign is one file. `play`, `show`, `run`, `verify` and `replay` take it as they take a
/// game's.
#[derive(Subcommand)]
pub enum CampaignCommand {
    /// Set up a campaign and open it
    ///
    /// Its scenarios, forces and settings are those of `list --campaign`. --turns limits each
    /// battle.
    New {
        /// How many battles it lasts [default: the ruleset's own]
        #[arg(long, value_name = "N")]
        battles: Option<u16>,
        #[command(flatten)]
        new: New,
    },
}

impl CampaignCommand {
    pub fn execute(self) -> Result<Output> {
        let Self::New { battles, new } = self;
        new.open(|mut request| {
        ensure!(
            request.map.is_none() && request.placements.is_empty(),
            "each battle of a campaign has its own table, so it takes neither --map nor --deploy"
        );
        let length = battles.map(|count| (Id::literal("battles"), Id::new(&count.to_string())));
        request.settings.extend(length);
        Ok(Campaign::start(&request)?.into())
})
    }
}
