//! `sandtable force`

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use super::force_file::ForceFile;
use super::list::rulebooks;
use super::output::Output;
use super::setup::as_file;
use crate::dice::{Dice, Seed};
use crate::force::{Bill, Force, Points};
use crate::id::Id;
use crate::report::{columns, roster_sheet};
use crate::rules::{self, Request};

/// Check, print or make up a force
#[derive(Subcommand)]
pub enum ForceCommand {
    /// Print what a force costs and every rule that it breaks
    ///
    /// It exits with 1 if the force is not legal.
    Check {
        #[command(flatten)]
        source: ForceSource,
        /// The most that it may cost
        #[arg(long, value_name = "N")]
        points: Option<u32>,
        /// Prints one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a roster sheet with every model's figures, weapons and rules
    Show(ForceSource),
    /// Write a legal force to standard output
    Random(RandomForce),
}

#[derive(Args)]
pub struct ForceSource {
    /// A force file, - for standard input, or a name from `list forces`
    #[arg(value_name = "FILE")]
    force: String,
    /// The ruleset in which to look for the name
    #[arg(long, value_name = "R")]
    rules: Option<Id>,
}

#[derive(Args)]
pub struct RandomForce {
    /// The ruleset (see `list rules`)
    #[arg(long, value_name = "R")]
    rules: Id,
    /// The faction (see `list factions`) [default: any]
    #[arg(long, value_name = "F")]
    faction: Option<Id>,
    /// The most that it may cost [default: what the ruleset's usual force does]
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..))]
    points: Option<i32>,
    /// The same flags and seed give the same force [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl ForceCommand {
    pub fn execute(self) -> Result<Output> {
        match self {
            Self::Check {
                source,
                points,
                json,
            } => check(&source.read()?, points, json),
            Self::Show(source) => show(&source.read()?),
            Self::Random(flags) => flags.recruit().map(Output::text),
        }
    }
}

impl ForceSource {
    fn read(&self) -> Result<ForceFile> {
        match as_file(&self.force) {
            Some(path) => ForceFile::read(path),
            None if self.force == "-" => ForceFile::from_standard_input(),
            None => ForceFile::stock(&Id::new(&self.force), rulebooks(self.rules.as_ref())?),
        }
    }
}

impl RandomForce {
    fn recruit(self) -> Result<Force> {
        let rulebook = rules::find(&self.rules)?;
        let seed = self.seed.map_or_else(Seed::fresh, Seed);
        let limit = match self.points {
            Some(points) => Points(points),
            None => {
                let usual = Request::new(rulebook).resolve()?;
                rulebook.check_force(&usual.players[0].force).points()
            }
        };
        let recruit = |faction| rules::random_force(rulebook, faction, limit, seed);
        if let Some(faction) = &self.faction {
            return Ok(recruit(faction)?);
        }
        let mut factions = Vec::from_iter(&rulebook.catalogue().factions);
        Dice::seeded(seed).shuffle(&mut factions);
        let found = factions.iter().find_map(|it| recruit(&it.id).ok());
        found.with_context(|| format!("no legal force was found for {limit} points; allow more"))
    }
}

fn show(file: &ForceFile) -> Result<Output> {
    let (rulebook, force, bill) = (file.rulebook()?, &file.force, file.bill()?);
    match rules::parade(rulebook, force) {
        Ok(units) => Ok(Output::text(roster_sheet(rulebook, force, &bill, &units))),
        Err(why) if bill.is_legal() => Err(why.into()),
        Err(_) => bail!(bill.problems.join("\n")),
    }
}

fn check(file: &ForceFile, limit: Option<u32>, json: bool) -> Result<Output> {
    let mut bill = file.bill()?;
    let cost = bill.points();
    if let Some(limit) = limit.filter(|&limit| i64::from(cost.0) > limit.into()) {
        bill.fault(format!("it costs {cost} points, over the limit of {limit}"));
    }
    let output = if json {
        let item = |(name, points): &(String, Points)| json!({"name": name, "points": points});
        Output::json(&json!({
            "legal": bill.is_legal(),
            "points": cost,
            "problems": bill.problems,
            "items": Vec::from_iter(bill.items.iter().map(item)),
        }))
    } else {
        Output::text(statement(&file.force, &bill))
    };
    Ok(output.refused_unless(bill.is_legal()))
}

fn statement(force: &Force, bill: &Bill) -> String {
    let standing = if bill.is_legal() {
        "legal"
    } else {
        "not legal"
    };
    let row = |(name, points): &(String, Points)| [format!("{points:>5}"), name.clone()];
    let problems = bill.problems.iter().map(|problem| format!("- {problem}\n"));
    format!(
        "{}: {} points, {standing}\n{}{}",
        force.name,
        bill.points(),
        columns("", bill.items.iter().map(row)),
        String::from_iter(problems),
    )
}
