//! `sandtable odds`

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::output::Output;
use crate::engine::{self, Distance, OddsQuery};
use crate::force::ModelSpec;
use crate::id::Id;
use crate::report::{columns, counted};
use crate::rules;
use crate::table::Length;

/// The length of the bar for a certainty.
const FULL_BAR: f64 = 40.0;

/// Print the exact odds of one attack by one model on another
///
/// They are worked out, never sampled, and come before any reaction or morale. An attack that the
/// rules forbid exits with 1 and the reason.
#[derive(Args)]
pub struct Odds {
    /// The ruleset (see `list rules`)
    #[arg(long, value_name = "R")]
    rules: Id,
    /// The model that attacks, as MODEL [+OPTION]... (see `list models`)
    #[arg(long, value_name = "SPEC")]
    attacker: ModelSpec,
    /// The model that is attacked
    #[arg(long, value_name = "SPEC")]
    target: ModelSpec,
    /// The weapon [default: the attacker's usual one]
    #[arg(long, value_name = "ID")]
    weapon: Option<Id>,
    /// Shoots from so far away
    #[arg(long, value_name = "INCHES")]
    range: Option<Length>,
    /// Fights hand to hand
    #[arg(long, conflicts_with = "range")]
    melee: bool,
    /// The circumstances, such as cover (see `list circumstances`)
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    with: Vec<Id>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn execute(mut self) -> Result<Output> {
        self.with.retain(|id| !id.as_str().is_empty());
        let melee = self.melee.then_some(Distance::Melee);
        let odds = rules::find(&self.rules)?.odds(&OddsQuery {
            attacker: self.attacker,
            target: self.target,
            weapon: self.weapon,
            distance: self.range.map(Distance::Range).or(melee),
            with: self.with,
        })?;
        Ok(if self.json {
            let (hit, wounds, explanation) = (odds.hit, odds.wounds, odds.explanation);
            Output::json(&json!({"hit": hit, "wounds": wounds, "explanation": explanation}))
        } else {
            Output::text(chart(&odds))
        })
    }
}

fn chart(odds: &engine::Odds) -> String {
    let row = |label: String, chance: f64| {
        let bar = "#".repeat((chance * FULL_BAR).round() as usize);
        [label, format!("{:>6.2}%", chance * 100.0), bar]
    };
    let wounds = odds.wounds.iter().enumerate();
    let wounds = wounds.map(|(lost, &chance)| row(counted(lost, "wound"), chance));
    let rows = [row("hit".to_owned(), odds.hit)].into_iter().chain(wounds);
    let explanation = odds.explanation.iter().map(|line| format!("{line}\n"));
    String::from_iter(explanation) + &columns("", rows)
}
