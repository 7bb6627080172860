//! A force that a command is given, with the text that it came from.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::engine::Rulebook;
use crate::force::{Bill, Force};
use crate::id::Id;
use crate::{files, rules};

pub struct ForceFile {
    pub force: Force,
    /// What to call it in messages.
    name: String,
    /// Empty for a stock force.
    text: String,
}

impl ForceFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path.display().to_string(), files::read_text(path)?)
    }

    pub fn from_standard_input() -> Result<Self> {
        let name = "standard input";
        let text = files::read_stream(io::stdin()).context(name)?;
        Self::parse(name.to_owned(), text)
    }

    pub fn stock(id: &Id, rulebooks: &[Rulebook]) -> Result<Self> {
        let forces = rulebooks.iter().flat_map(Rulebook::stock_forces);
        let (_, force) = id.find_in("file or force", forces, |(id, _)| id)?;
        Ok(Self {
            force: force.clone(),
            name: id.to_string(),
            text: String::new(),
        })
    }

    pub fn rulebook(&self) -> Result<&'static Rulebook> {
        let placed = |problem: String| {
            (self.placed(&problem)).unwrap_or_else(|| format!("{}: {problem}", self.name))
        };
        rules::find(&self.force.rules).map_err(|unknown| anyhow!(placed(unknown.to_string())))
    }

    /// A problem with a name says where that stands.
    pub fn bill(&self) -> Result<Bill> {
        let mut bill = self.rulebook()?.check_force(&self.force);
        for problem in bill.problems.iter_mut().take(MOST_PLACED) {
            if let Some(placed) = self.placed(problem) {
                *problem = placed;
            }
        }
        Ok(bill)
    }

    fn parse(name: String, text: String) -> Result<Self> {
        let force = files::from_ron(&text).with_context(|| name.clone())?;
        Ok(Self { force, name, text })
    }

    /// Messages put what a person typed between backticks.
    fn placed(&self, problem: &str) -> Option<String> {
        let (line, column) = files::locate(&self.text, &Id::new(problem.split('`').nth(1)?))?;
        Some(format!(
            "{}: line {line}, column {column}: {problem}",
            self.name
        ))
    }
}

/// Each is a search of the whole file.
const MOST_PLACED: usize = 20;
