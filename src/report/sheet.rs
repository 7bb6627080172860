//! A force's roster sheet, to take to a real table.

use std::collections::BTreeMap;

use super::{columns, counted};
use crate::engine::{Card, Muster, Rulebook};
use crate::force::{Bill, Force};

/// Narrow enough to print.
const WIDTH: usize = 78;

/// Every profile, and then what its special rules mean.
pub fn roster_sheet(rulebook: &Rulebook, force: &Force, bill: &Bill, units: &[Muster]) -> String {
    let models = counted(units.iter().flat_map(Muster::cards).count(), "model");
    let (name, faction, points) = (&force.name, &force.faction, bill.points());
    let problems = bill.problems.iter();
    let mut parts = vec![format!(
        "{name}\n{}, {faction}, {points} points, {models}\n{}",
        rulebook.name,
        String::from_iter(problems.map(|problem| format!("Not legal: {problem}\n")))
    )];
    parts.extend(units.iter().map(unit));
    parts.extend(special_rules(rulebook, units));
    parts.join("\n")
}

fn unit(unit: &Muster) -> String {
    let title = unit.under.iter().map(String::as_str).chain([&*unit.name]);
    let profiles = unit.models.iter().map(|(count, it)| profile(*count, it));
    let title = Vec::from_iter(title).join(" / ");
    format!("{title}\n{}", String::from_iter(profiles))
}

fn profile(count: u16, card: &Card) -> String {
    const INDENT: &str = "      ";
    let each = if count == 1 { "" } else { " each" };
    let mut text = format!("  {count} x {}, {} points{each}\n", card.name, card.worth);
    let stats = card.stats.iter();
    let stats = stats.map(|(name, value)| (name.to_string(), value.to_string()));
    let (names, values): (Vec<_>, Vec<_>) = stats.unzip();
    text += &columns(INDENT, [names, values]);
    for (weapon, figures) in &card.weapons {
        text += &wrapped(INDENT, &format!("{weapon}: {figures}"));
    }
    if !card.rules.is_empty() {
        text += &wrapped(INDENT, &format!("Rules: {}", card.rules.join(", ")));
    }
    text
}

/// None if no model has one.
fn special_rules(rulebook: &Rulebook, units: &[Muster]) -> Option<String> {
    let rules = units.iter().flat_map(Muster::cards);
    let entries = rules
        .flat_map(|card| &card.rules)
        .filter_map(|rule| rulebook.explain(rule));
    let meanings = BTreeMap::from_iter(entries.map(|entry| (&entry.term, &entry.meaning)));
    let lines = meanings.iter();
    let lines = lines.map(|(term, meaning)| wrapped("  ", &format!("{term}: {meaning}")));
    (!meanings.is_empty()).then(|| format!("Special rules\n{}", String::from_iter(lines)))
}

/// Later lines hang a little further in.
fn wrapped(indent: &str, text: &str) -> String {
    let hanging = format!("{indent}  ");
    let options = textwrap::Options::new(WIDTH).initial_indent(indent);
    textwrap::fill(text, options.subsequent_indent(&hanging)) + "\n"
}
