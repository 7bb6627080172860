//! A force as the builder lists it: priced unit by unit and line by line.

use std::sync::Arc;

use ratatui::text::{Line, Span};

use super::posting;
use crate::engine::{Card, Faction, ListedModel, Muster, Rulebook};
use crate::force::{Bill, Force, ForceUnit, ModelSpec, Points};
use crate::rules::parade;
use crate::tui::preview;
use crate::tui::theme::Theme;
use crate::tui::widgets::text;

/// A unit of a force, or one line of its models.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub unit: usize,
    pub line: Option<usize>,
}

pub struct Army {
    pub force: Force,
    pub rulebook: &'static Rulebook,
    pub bill: Bill,
    /// Each with what it costs. An unnamed unit of one line has only that line.
    pub rows: Vec<(Place, Points)>,
}

impl Army {
    pub fn of(force: &Force, rulebook: &'static Rulebook) -> Self {
        let mut army = Self {
            force: force.clone(),
            rulebook,
            bill: rulebook.check_force(force),
            rows: Vec::new(),
        };
        for (unit, ForceUnit { models, name, .. }) in force.units.iter().enumerate() {
            if name.is_some() || models.len() != 1 {
                army.rows
                    .push((Place { unit, line: None }, army.price(models)));
            }
            for (line, spec) in models.iter().enumerate() {
                let price = army.price(std::slice::from_ref(spec));
                army.rows.push((
                    Place {
                        unit,
                        line: Some(line),
                    },
                    price,
                ));
            }
        }
        army
    }

    /// None for one that the rulebook does not list, such as a race of the player's own.
    pub fn faction(&self) -> Option<&'static Faction> {
        let mut factions = self.rulebook.catalogue().factions.iter();
        factions.find(|faction| faction.id == self.force.faction)
    }

    pub fn faction_name(&self) -> String {
        self.faction().map_or_else(
            || preview::titled(&self.force.faction),
            |it| it.name.clone(),
        )
    }

    pub fn listing(&self, spec: &ModelSpec) -> Option<&'static ListedModel> {
        self.faction()?
            .models
            .iter()
            .find(|model| model.id == spec.model)
    }

    /// For a unit, its first line.
    pub fn spec(&self, place: Place) -> Option<&ModelSpec> {
        self.force
            .units
            .get(place.unit)?
            .models
            .get(place.line.unwrap_or(0))
    }

    /// This force with nothing in it but one unit of these models.
    pub fn only(&self, models: &[ModelSpec]) -> Force {
        let units = vec![ForceUnit {
            models: models.to_vec(),
            ..ForceUnit::default()
        }];
        Force {
            units,
            ..self.force.clone()
        }
    }

    /// As it would be in a game. None for a model that the rules can make nothing of.
    pub fn card(&self, spec: &ModelSpec) -> Option<Arc<Card>> {
        let musters = parade(
            self.rulebook,
            &self.only(&[ModelSpec {
                count: 1,
                ..spec.clone()
            }]),
        )
        .ok()?;
        // A card that stands in for a hidden identity names no model.
        musters
            .iter()
            .flat_map(Muster::cards)
            .min_by_key(|card| card.model.is_none())
            .cloned()
    }

    /// Whether this game's units are posted under officers, as those of its stock forces are.
    pub fn has_chain_of_command(&self) -> bool {
        let stock = self.rulebook.stock_forces().iter().map(|(_, force)| force);
        stock
            .chain([&self.force])
            .flat_map(|it| &it.units)
            .any(|unit| unit.leads.is_some())
    }

    /// Such as `4 Marine + Frag grenades`.
    pub fn label(&self, spec: &ModelSpec) -> String {
        let count = if spec.count == 1 {
            String::new()
        } else {
            format!("{} ", spec.count)
        };
        let options = spec
            .options
            .iter()
            .map(|option| format!(" + {}", preview::titled(option)));
        format!(
            "{count}{}{}",
            self.model_name(spec),
            String::from_iter(options)
        )
    }

    /// Its own name, or else that of the model that it has most of.
    pub fn unit_name(&self, unit: &ForceUnit) -> String {
        let commonest = unit.models.iter().rev().max_by_key(|spec| spec.count);
        let usual = || commonest.map(|spec| format!("{} unit", self.model_name(spec)));
        unit.name.clone().or_else(usual).unwrap_or_default()
    }

    /// Some lines for each of the [rows](Self::rows).
    pub fn outline(&self, width: u16, theme: &Theme) -> Vec<Vec<Line<'static>>> {
        const PRICE: u16 = 5;
        let row = |&(place, price): &(Place, Points)| {
            let unit = &self.force.units[place.unit];
            let is_part = place.line.is_some() && (unit.name.is_some() || unit.models.len() > 1);
            let (words, style) = match place.line.map(|line| self.label(&unit.models[line])) {
                Some(label) if is_part => (format!("  {label}"), theme.dim),
                label => (label.unwrap_or_else(|| self.unit_name(unit)), theme.strong),
            };
            let words = if is_part {
                words.into()
            } else {
                Span::styled(words, style)
            };
            let mut lines = text::hang(words, width.saturating_sub(PRICE), 2);
            let is_sole_part = is_part && unit.models.len() == 1;
            let price = if is_sole_part {
                String::new()
            } else {
                price.to_string()
            };
            lines[0] = text::spread(lines[0].clone(), Span::styled(price, style), width);
            let posting = posting::describe(unit).filter(|_| !is_part);
            lines.extend(posting.map(|words| Line::styled(format!("  {words}"), theme.dim)));
            lines
        };
        self.rows.iter().map(row).collect()
    }

    /// Each broken rule.
    pub fn faults(&self, theme: &Theme) -> Vec<Line<'static>> {
        self.bill
            .problems
            .iter()
            .map(|problem| fault(problem, theme))
            .collect()
    }

    fn model_name(&self, spec: &ModelSpec) -> String {
        self.listing(spec)
            .map_or_else(|| preview::titled(&spec.model), |it| it.name.clone())
    }

    fn price(&self, models: &[ModelSpec]) -> Points {
        self.rulebook.check_force(&self.only(models)).points()
    }
}

pub fn fault(problem: &str, theme: &Theme) -> Line<'static> {
    Line::styled(format!("✗ {}", text::capitalised(problem)), theme.bad)
}
