//! `sandtable replay`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::output::Output;
use super::position::viewer_for;
use super::saves::{self, SavePath, advised};
use crate::dice::Seed;
use crate::engine::{Game, Record, Seat, Viewer};
use crate::report::{battle_report, counted};
use crate::save::Fault;
use crate::{files, rules, save, tui};

/// Watch a saved game again, or make a report, a branch or a recording of it
///
/// A replay runs no rule, so a game replays as it was played even if the rules have changed since.
#[derive(Args)]
pub struct Replay {
    /// The save's path, or its name in the data folder
    save: SavePath,
    /// After so many commands [default: the viewer starts at the first; the rest take them all]
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Which battle of a campaign, from 1 [default: the latest]
    #[arg(long, value_name = "N")]
    battle: Option<usize>,
    /// Prints a battle report in Markdown, and exits
    #[arg(long)]
    text: bool,
    /// Reports what that seat knew [default: no secrets until the game is over, and then all]
    #[arg(long = "as", value_name = "SEAT", requires = "text")]
    seat: Option<Seat>,
    /// Writes a new save that plays on from --at, and exits
    #[arg(long, value_name = "FILE")]
    branch: Option<PathBuf>,
    /// Gives the branch other dice than the game had
    #[arg(long, requires = "branch")]
    fresh_dice: bool,
    /// Writes an asciicast v2 recording of the viewer, and exits
    #[arg(long, value_name = "FILE")]
    cast: Option<PathBuf>,
    /// Replaces a file that exists
    #[arg(long)]
    overwrite: bool,
}

impl Replay {
    pub fn execute(self) -> Result<Output> {
        let record = save::load_record(self.save.path(), self.battle).map_err(advised)?;
        let commands = record.journal.commands();
        let at = self.at.unwrap_or(commands);
        ensure!(
            at <= commands,
            "there is no command {at}: the game has {}",
            counted(commands, "command")
        );
        let mut results = Vec::new();
        if let Some(path) = &self.branch {
            results.push(save::contained(|| self.write_branch(&record, at, path))??);
        }
        if let Some(path) = &self.cast {
            results.push(save::contained(|| self.write_cast(&record, at, path))??);
        }
        if self.text {
            results = vec![save::contained(|| self.report(&record, at))??];
        }
        if results.is_empty() {
            return tui::replay(record, self.at).map(Output::text);
        }
        Ok(Output::text(results.join("\n")))
    }

    fn report(&self, record: &Record, at: usize) -> Result<String> {
        let (setup, journal) = (&record.setup, &record.journal);
        let is_over = journal.view(setup, Viewer::Public).outcome().is_some();
        let viewer = match self.seat {
            None if is_over => Viewer::Referee,
            seat => viewer_for(seat, setup.players.len())?,
        };
        let rules = rules::find(&setup.rules).map_or(setup.rules.as_str(), |it| it.name);
        Ok(battle_report(rules, setup, &journal.until(at), viewer))
    }

    fn write_branch(&self, record: &Record, at: usize, path: &Path) -> Result<String> {
        self.check_target(path)?;
        let whole = Game::resume(rules::find(&record.setup.rules)?, record.clone())?;
        if let Some(why) = whole
            .went_back
            .filter(|_| at > whole.game.journal().commands())
        {
            return Err(why).context(TOO_FAR);
        }
        let mut branch = whole.game.branch(at).context(TOO_FAR)?;
        if self.fresh_dice {
            branch.fresh_dice(Seed::fresh())?;
        }
        saves::store(path, &branch, self.overwrite)?;
        Ok(path.display().to_string())
    }

    fn write_cast(&self, record: &Record, at: usize, path: &Path) -> Result<String> {
        self.check_target(path)?;
        if path.exists() && !self.overwrite {
            return Err(advised(Fault::Exists.in_file(path)));
        }
        let record = Record {
            journal: record.journal.until(at),
            ..record.clone()
        };
        files::write_text(path, &tui::cast(record)?)?;
        Ok(path.display().to_string())
    }

    fn check_target(&self, path: &Path) -> Result<()> {
        ensure!(
            files::real_path(path) != files::real_path(self.save.path()),
            "{} is the game itself; name another file",
            path.display()
        );
        Ok(())
    }
}

const TOO_FAR: &str = "today's rules do not lead that far; branch at an earlier command";
