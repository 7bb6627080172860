//! `sandtable list`

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::{Value, json};

use super::output::Output;
use super::position::strings;
use crate::engine::{Faction, ListedModel, Rulebook, Scenario, Setting, Values};
use crate::files::Home;
use crate::force::Force;
use crate::id::Id;
use crate::report::{columns, counted};
use crate::rules::{self, RULEBOOKS};
use crate::save::{self, Listed};
use crate::table::Map;

/// List what is available
#[derive(Args)]
pub struct List {
    #[arg(value_enum, ignore_case = true)]
    what: Kind,
    /// Only this ruleset's [default: those of all]
    #[arg(long, value_name = "R")]
    rules: Option<Id>,
    /// The scenarios, forces or settings of campaigns instead of single games
    #[arg(long)]
    campaign: bool,
    /// Prints a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Rules,
    Factions,
    Models,
    Forces,
    Scenarios,
    Maps,
    /// The optional rules, for --set
    Settings,
    /// What `odds --with` takes
    Circumstances,
    /// The saves in the data folder
    Games,
}

#[derive(Serialize)]
struct Item {
    id: String,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    /// The further keys of its JSON object.
    #[serde(flatten)]
    facts: Value,
    /// The same for people.
    #[serde(skip)]
    remark: String,
}

impl List {
    pub fn execute(self) -> Result<Output> {
        let mut rulebooks = Vec::from_iter(rulebooks(self.rules.as_ref())?);
        rulebooks.retain(|it| !self.campaign || it.campaign().is_some());
        let items: Vec<Item> = match self.what {
            Kind::Rules => rulebooks.into_iter().map(ruleset).collect(),
            Kind::Maps => (rules::stock_maps().iter().map(|(id, it)| map(id, it))).collect(),
            Kind::Games => self.games(),
            kind => rulebooks
                .iter()
                .flat_map(|it| items_of(kind, it, self.campaign))
                .collect(),
        };
        if self.json {
            return Ok(Output::json(&items));
        }
        let row = |item: Item| {
            let rules = item.rules.filter(|_| self.rules.is_none());
            [rules.unwrap_or_default(), item.id, item.name, item.remark]
        };
        Ok(Output::text(columns("", items.into_iter().map(row))))
    }

    fn games(&self) -> Vec<Item> {
        let wanted = self.rules.as_ref().map(Id::to_string);
        let games = save::list(&Home::find().saves()).into_iter().map(game);
        (games.filter(|game| wanted.is_none() || game.rules == wanted)).collect()
    }
}

/// The one that is named, or else all.
pub fn rulebooks(id: Option<&Id>) -> Result<&'static [Rulebook]> {
    Ok(match id {
        Some(id) => std::slice::from_ref(rules::find(id)?),
        None => &RULEBOOKS,
    })
}

fn items_of(kind: Kind, ordinary: &Rulebook, campaign: bool) -> Vec<Item> {
    let rulebook = ordinary.campaign().filter(|_| campaign).unwrap_or(ordinary);
    let catalogue = rulebook.catalogue();
    let mut items: Vec<Item> = match kind {
        Kind::Factions => catalogue.factions.iter().map(faction).collect(),
        Kind::Models => models(&catalogue.factions),
        Kind::Forces => {
            let forces = rulebook.stock_forces().iter();
            forces.map(|(id, it)| force(id, it, rulebook)).collect()
        }
        Kind::Scenarios => catalogue.scenarios.iter().map(scenario).collect(),
        Kind::Settings => catalogue.settings.iter().map(setting).collect(),
        Kind::Circumstances => catalogue.circumstances.iter().map(circumstance).collect(),
        Kind::Rules | Kind::Maps | Kind::Games => Vec::new(),
    };
    for item in &mut items {
        item.rules = Some(ordinary.id.to_owned());
    }
    items
}

fn item(id: impl ToString, name: &str, remark: impl ToString, facts: Value) -> Item {
    Item {
        id: id.to_string(),
        name: name.to_owned(),
        rules: None,
        facts,
        remark: remark.to_string(),
    }
}

fn ruleset(rulebook: &Rulebook) -> Item {
    let facts = json!({"about": rulebook.blurb});
    item(rulebook.id, rulebook.name, rulebook.blurb, facts)
}

fn map(id: &Id, map: &Map) -> Item {
    let (width, depth, about) = (map.width(), map.depth(), map.description());
    let facts = json!({"width": width, "depth": depth, "about": about});
    item(id, map.name(), format!("{width} x {depth}  {about}"), facts)
}

fn faction(faction: &Faction) -> Item {
    let remark = counted(faction.models.len(), "model");
    item(&faction.id, &faction.name, remark, json!({}))
}

/// A model that several factions may field is listed under the first.
fn models(factions: &[Faction]) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for faction in factions {
        for listed in &faction.models {
            if !items.iter().any(|item| item.id == listed.id.as_str()) {
                items.push(model(listed, &faction.id));
            }
        }
    }
    items
}

fn model(model: &ListedModel, faction: &Id) -> Item {
    let options = model.options.iter();
    let options = options.map(|(id, points)| json!({"id": id, "points": points}));
    let facts =
        json!({"faction": faction, "points": model.points, "options": Vec::from_iter(options)});
    let remark = format!("{:>4} points  {faction}", model.points);
    item(&model.id, &model.name, remark, facts)
}

fn force(id: &Id, force: &Force, rulebook: &Rulebook) -> Item {
    let (points, models) = (rulebook.check_force(force).points(), force.model_count());
    let facts = json!({"faction": force.faction, "points": points, "models": models});
    let remark = format!("{points:>5} points, {}", counted(models, "model"));
    item(id, &force.name, remark, facts)
}

fn scenario(scenario: &Scenario) -> Item {
    let seats = [scenario.seats.start(), scenario.seats.end()];
    let facts = json!({"about": scenario.goal, "seats": seats});
    item(&scenario.id, &scenario.name, &scenario.goal, facts)
}

fn setting(setting: &Setting) -> Item {
    let default = &setting.default;
    let (range, facts) = match &setting.values {
        Values::OneOf(values) => (
            strings(values).join("|"),
            json!({"default": default, "values": values}),
        ),
        Values::Number(range) => (
            format!("{} to {}", range.start(), range.end()),
            json!({"default": default, "least": range.start(), "most": range.end()}),
        ),
    };
    let remark = format!("{range} (default {default})");
    item(&setting.id, &setting.about, remark, facts)
}

fn circumstance(id: &Id) -> Item {
    item(id, &id.as_str().replace('-', " "), "", json!({}))
}

fn game(listed: Listed) -> Item {
    let path = listed.path.to_string_lossy();
    let summary = match listed.summary {
        Ok(summary) => summary,
        Err(error) => {
            let fault = error.fault.to_string();
            return item(
                listed.name,
                "",
                &fault,
                json!({"path": path, "error": fault}),
            );
        }
    };
    let players = summary.players.iter();
    let score = strings(players.map(|(name, score)| format!("{name} {score}"))).join(", ");
    let facts = json!({"path": path, "turn": summary.turn, "over": summary.result.is_some()});
    let stage = summary.result.unwrap_or(match summary.battles {
        Some(battles) => format!("campaign, {} fought", counted(battles, "battle")),
        None => format!("turn {}", summary.turn),
    });
    Item {
        rules: Some(summary.rules.to_string()),
        ..item(
            listed.name,
            &summary.scenario,
            format!("{score}; {stage}"),
            facts,
        )
    }
}
