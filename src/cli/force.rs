//! `sandtable force`

use std::io;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use serde_json::json;

use super::list::rulebooks;
use super::output::Output;
use super::setup::as_file;
use crate::engine::Rulebook;
use crate::force::{Bill, Force, Points};
use crate::id::Id;
use crate::report::columns;
use crate::{files, rules};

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

impl ForceCommand {
    pub fn execute(self) -> Result<Output> {
        match self {
            Self::Check {
                source,
                points,
                json,
            } => check(&source, points, json),
        }
    }
}

impl ForceSource {
    fn read(&self) -> Result<(&'static Rulebook, Force)> {
        let force: Force = match as_file(&self.force) {
            Some(path) => files::read_ron(path)?,
            None if self.force == "-" => {
                files::from_ron(&files::read_stream(io::stdin())?).context("standard input")?
            }
            None => self.stock()?,
        };
        let rulebook = rules::find(&force.rules).context(self.force.clone())?;
        Ok((rulebook, force))
    }

    fn stock(&self) -> Result<Force> {
        let rulebooks = rulebooks(self.rules.as_ref())?;
        let forces = rulebooks.iter().flat_map(Rulebook::stock_forces);
        let (_, force) = Id::new(&self.force).find_in("file or force", forces, |(id, _)| id)?;
        Ok(force.clone())
    }
}

fn check(source: &ForceSource, limit: Option<u32>, json: bool) -> Result<Output> {
    let (rulebook, force) = source.read()?;
    let mut bill = rulebook.check_force(&force);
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
        Output::text(statement(&force, &bill))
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
