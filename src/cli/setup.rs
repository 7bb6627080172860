//! The flags that set up a game, which several commands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::force_file::ForceFile;
use crate::dice::Seed;
use crate::engine::Setup;
use crate::engine::{DiceMode, Level, MapChoice, Placement, Seat};
use crate::files;
use crate::id::Id;
use crate::rules::{self, ForceChoice, MapSource, Request};

#[derive(Args)]
#[command(next_help_heading = "Set-up")]
pub struct SetupFlags {
    /// The ruleset (see `list rules`)
    #[arg(long, value_name = "R")]
    rules: Id,
    /// A force, once for each seat in order (see `list forces`) [default: the scenario's own]
    #[arg(long = "force", value_name = "NAME|FILE")]
    forces: Vec<String>,
    /// A player's name, once for each seat in order [default: Red, Blue]
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// The scenario (see `list scenarios`) [default: the ruleset's first]
    #[arg(long, value_name = "S")]
    scenario: Option<Id>,
    /// The table (see `list maps`) [default: the scenario's own]
    #[arg(long, value_name = "NAME|FILE")]
    map: Option<String>,
    /// The same flags and seed give the same game [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The last turn [default: the scenario's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(Setup::MOST_TURNS)))]
    turns: Option<u16>,
    /// Gives a seat to the computer, which plays at random, easy, normal or hard [default level: normal]
    #[arg(long = "bot", value_name = "SEAT[:LEVEL]", value_parser = bot)]
    bots: Vec<(Seat, Level)>,
    /// Lets the computer deploy every force
    #[arg(long)]
    pub auto_deploy: bool,
    /// Puts models on the table whatever the roll-offs, from lines such as `a.3 C7` or `b F9 ne`
    #[arg(long, value_name = "FILE")]
    deploy: Option<PathBuf>,
    /// Who rolls the dice
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    dice: Dice,
    /// An optional rule (see `list settings`); may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    settings: Vec<(Id, Id)>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Dice {
    /// The program, from the seed
    #[default]
    Auto,
    /// The players, who type each result in
    Manual,
}

impl SetupFlags {
    pub fn request(&self) -> Result<Request> {
        let forces = self.forces.iter().map(|typed| force_choice(typed));
        let placements = self.deploy.as_deref().map(placements).transpose()?;
        Ok(Request {
            rulebook: rules::find(&self.rules)?,
            scenario: self.scenario.clone(),
            forces: forces.collect::<Result<_>>()?,
            names: self.players.clone(),
            computers: self.bots.iter().copied().collect(),
            map: self.map.as_deref().map(map_source).transpose()?,
            seed: self.seed.map(Seed),
            turns: self.turns,
            dice: match self.dice {
                Dice::Auto => DiceMode::Auto,
                Dice::Manual => DiceMode::Manual,
            },
            settings: self.settings.clone(),
            placements: placements.unwrap_or_default(),
        })
    }
}

/// The file that a `NAME|FILE` means, unless it is a name.
pub fn as_file(typed: &str) -> Option<&Path> {
    let path = Path::new(typed);
    let is_file =
        typed.contains(std::path::is_separator) || path.extension().is_some() || path.is_file();
    is_file.then_some(path)
}

fn force_choice(typed: &str) -> Result<ForceChoice> {
    let Some(path) = as_file(typed) else {
        return Ok(ForceChoice::Stock(Id::new(typed)));
    };
    let file = ForceFile::read(path)?;
    let problems = file.bill()?.problems;
    ensure!(
        problems.is_empty(),
        "the force in {typed} is not legal:\n- {}",
        problems.join("\n- ")
    );
    Ok(ForceChoice::Own(file.force))
}

fn map_source(typed: &str) -> Result<MapSource> {
    Ok(match as_file(typed) {
        Some(path) => MapSource::Own(files::read_ron(path)?),
        None => MapSource::Stock(MapChoice::Named(Id::new(typed))),
    })
}

fn placements(path: &Path) -> Result<Vec<Placement>> {
    let text = files::read_text(path)?;
    let place = |(number, line): (usize, &str)| {
        (line.parse()).with_context(|| format!("{}: line {number}", path.display()))
    };
    files::meaningful_lines(&text).map(place).collect()
}

fn bot(typed: &str) -> Result<(Seat, Level)> {
    Ok(match typed.split_once(':') {
        Some((seat, level)) => (seat.trim().parse()?, level.trim().parse()?),
        None => (typed.trim().parse()?, Level::default()),
    })
}

fn setting(typed: &str) -> Result<(Id, Id)> {
    let (key, value) = (typed.split_once('=')).ok_or_else(|| anyhow!("write it as KEY=VALUE"))?;
    // An id would quietly drop the sign.
    ensure!(!value.trim().starts_with('-'), "no setting is below nought");
    Ok((Id::new(key), Id::new(value)))
}
