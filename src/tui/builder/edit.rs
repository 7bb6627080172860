//! What can be done to a force.

use super::army::Place;
use super::posting::Post;
use crate::force::{Force, ForceUnit, ModelSpec};
use crate::id::Id;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    AddUnit(ForceUnit),
    /// Adds an officer to whom the highest so far will report.
    AddSuperior(ForceUnit),
    Post(usize, Post, Option<String>),
    CopyUnit(usize),
    /// An empty name is none.
    NameUnit(usize, String),
    /// Swaps the unit with the one before it.
    Promote(usize),
    AddModel(usize, Id),
    More(Place),
    Fewer(Place),
    Remove(Place),
    /// Gives one of the line's models a line of its own.
    Split(Place),
    /// Gives the line's models an option, or takes it from them.
    Toggle(Place, Id),
    /// One of the ruleset's own fields, as RON; with none it is left out.
    Field(String, Option<String>),
}

impl Edit {
    /// With the place that it leaves the player at, if that is another.
    pub fn applied_to(&self, before: &Force) -> (Force, Option<Place>) {
        let mut force = before.clone();
        let place = self.apply(&mut force);
        for unit in &mut force.units {
            unit.models.retain(|spec| spec.count > 0);
        }
        force.units.retain(|unit| !unit.models.is_empty());
        (force, place)
    }

    fn apply(&self, force: &mut Force) -> Option<Place> {
        let head = |unit| Some(Place { unit, line: None });
        match self {
            Self::AddUnit(unit) => {
                force.units.push(unit.clone());
                return head(force.units.len() - 1);
            }
            Self::AddSuperior(officer) => {
                let is_highest =
                    |unit: &&mut ForceUnit| unit.leads.is_some() && unit.command.is_none();
                force
                    .units
                    .iter_mut()
                    .find(is_highest)?
                    .command
                    .clone_from(&officer.leads);
                force.units.insert(0, officer.clone());
                return head(0);
            }
            Self::Post(unit, post, name) => post.set(force, *unit, name.clone()),
            &Self::CopyUnit(unit) => {
                let copy = ForceUnit {
                    name: None,
                    ..force.units[unit].clone()
                };
                force.units.insert(unit + 1, copy);
                return head(unit + 1);
            }
            Self::NameUnit(unit, name) => {
                force.units[*unit].name = Some(name.clone()).filter(|name| !name.is_empty());
                return head(*unit);
            }
            &Self::Promote(unit) => {
                force.units.swap(unit.checked_sub(1)?, unit);
                return head(unit - 1);
            }
            Self::AddModel(unit, model) => {
                let (unit, line) = (
                    *unit,
                    Some(add_model(&mut force.units[*unit].models, model)),
                );
                return Some(Place { unit, line });
            }
            &Self::Remove(Place { unit, line: None }) => force.units[unit].models.clear(),
            &Self::Remove(place) => line_at(force, place)?.count = 0,
            &Self::More(place) => {
                let spec = line_at(force, place)?;
                spec.count = (spec.count + 1).min(ModelSpec::MOST);
            }
            &Self::Fewer(place) => line_at(force, place)?.count -= 1,
            &Self::Split(place) => {
                let spec = line_at(force, place).filter(|spec| spec.count > 1)?;
                spec.count -= 1;
                let (one, line) = (
                    ModelSpec {
                        count: 1,
                        ..spec.clone()
                    },
                    place.line? + 1,
                );
                force.units[place.unit].models.insert(line, one);
                return Some(Place {
                    line: Some(line),
                    ..place
                });
            }
            Self::Toggle(place, option) => {
                let options = &mut line_at(force, *place)?.options;
                match options.iter().position(|it| it == option) {
                    Some(index) => drop(options.remove(index)),
                    None => options.push(option.clone()),
                }
            }
            Self::Field(field, Some(value)) => {
                drop(force.extras.insert(field.clone(), value.clone()))
            }
            Self::Field(field, None) => drop(force.extras.remove(field)),
        }
        None
    }
}

fn line_at(force: &mut Force, place: Place) -> Option<&mut ModelSpec> {
    force.units[place.unit].models.get_mut(place.line?)
}

/// Returns its line, which it shares with any that are just like it.
fn add_model(models: &mut Vec<ModelSpec>, model: &Id) -> usize {
    let is_like =
        |it: &ModelSpec| it.model == *model && it.options.is_empty() && it.count < ModelSpec::MOST;
    let line = models.iter().position(is_like).unwrap_or(models.len());
    match models.get_mut(line) {
        Some(like) => like.count += 1,
        None => models.push(ModelSpec::one(model.clone())),
    }
    line
}
