//! The force file.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use ron::value::RawValue;
use serde::de::{self, DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::ModelSpec;
use crate::files::{self, Malformed};
use crate::id::{self, Id, Unknown};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Force {
    pub rules: Id,
    pub name: String,
    pub faction: Id,
    pub units: Vec<ForceUnit>,
    /// The RON of the fields that only this force's ruleset understands, by name.
    pub extras: BTreeMap<String, String>,
}

/// The models that act together.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForceUnit {
    pub name: Option<String>,
    pub models: Vec<ModelSpec>,
    /// In a force with a chain of command, the name of the command that this officer leads.
    pub leads: Option<String>,
    /// The command that it belongs to, or that an officer reports to.
    pub command: Option<String>,
    /// The name of the unit that it joins for the whole game.
    pub attach: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("in the field `{field}`, {cause}")]
pub struct BadExtra {
    field: &'static str,
    cause: Malformed,
}

const MOST_MODELS: usize = 1_000;
const MOST_OPTIONS: usize = 50;
const MOST_EXTRAS: usize = 50;

const FIELDS: &[&str] = &["rules", "name", "faction", "units"];

impl Force {
    /// A ruleset's own field, if the file has it.
    pub fn extra<T: DeserializeOwned>(&self, field: &'static str) -> Result<Option<T>, BadExtra> {
        let value = self.extras.get(field).map(|text| files::from_ron(text));
        value.transpose().map_err(|cause| BadExtra { field, cause })
    }

    /// The fields that are neither common to all forces nor among the ruleset's `own`.
    pub fn unknown_fields(&self, own: &[&str]) -> Vec<Unknown> {
        let unknown = self
            .extras
            .keys()
            .filter(|field| !own.contains(&field.as_str()));
        unknown
            .map(|field| Unknown::new("field", field, FIELDS.iter().chain(own)))
            .collect()
    }

    pub fn model_count(&self) -> usize {
        let specs = self.units.iter().flat_map(|unit| &unit.models);
        specs.map(|spec| usize::from(spec.count)).sum()
    }

    /// So that no ruleset need fear what it is given.
    fn check_size(&self) -> Result<(), String> {
        let mut specs = self.units.iter().flat_map(|unit| &unit.models);
        if self.model_count().max(self.units.len()) > MOST_MODELS {
            Err(format!("a force holds at most {MOST_MODELS} models"))
        } else if specs.any(|spec| spec.options.len() > MOST_OPTIONS) {
            Err(format!("a model takes at most {MOST_OPTIONS} options"))
        } else if self.extras.len() > MOST_EXTRAS {
            Err("no force has so many fields".to_owned())
        } else {
            Ok(())
        }
    }
}

/// The text of the file, laid out as a person would.
impl fmt::Display for Force {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "(")?;
        writeln!(f, "    rules: {:?},", self.rules)?;
        writeln!(f, "    name: {:?},", self.name)?;
        writeln!(f, "    faction: {:?},", self.faction)?;
        for (field, value) in &self.extras {
            writeln!(f, "    {field}: {value},")?;
        }
        writeln!(f, "    units: [")?;
        for unit in &self.units {
            f.write_str("        (")?;
            for (field, value) in [
                ("name", &unit.name),
                ("leads", &unit.leads),
                ("command", &unit.command),
                ("attach", &unit.attach),
            ] {
                if let Some(value) = value {
                    write!(f, "{field}: {value:?}, ")?;
                }
            }
            let models: Vec<_> = unit.models.iter().map(ModelSpec::to_string).collect();
            writeln!(f, "models: {models:?}),")?;
        }
        writeln!(f, "    ],")?;
        f.write_char(')')
    }
}

// Serde's `flatten` cannot gather further fields in RON, so both directions are written out.

impl Serialize for Force {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.to_string();
        let raw = RawValue::from_ron(&text).map_err(ser::Error::custom)?;
        raw.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Force {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Force", FIELDS, ForceVisitor)
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Rules,
    Name,
    Faction,
    Units,
    Format,
    Extra(String),
}

struct ForceVisitor;

impl<'de> Visitor<'de> for ForceVisitor {
    type Value = Force;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a force")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Force, A::Error> {
        let (mut rules, mut name, mut faction, mut units) = (None, None, None, None);
        let mut extras = BTreeMap::new();
        while let Some(field) = map.next_key()? {
            let repeated = match field {
                Field::Rules => rules.replace(map.next_value()?).is_some(),
                Field::Name => name.replace(map.next_value()?).is_some(),
                Field::Faction => faction.replace(map.next_value()?).is_some(),
                Field::Units => units.replace(map.next_value()?).is_some(),
                Field::Format => {
                    return Err(de::Error::custom("this is a saved game, not a force"));
                }
                Field::Extra(field) => {
                    let value: Box<RawValue> = map.next_value()?;
                    extras
                        .insert(field, value.trim().get_ron().to_owned())
                        .is_some()
                }
            };
            if repeated {
                return Err(de::Error::custom("this field is given twice; keep one"));
            }
        }
        let missing = |field: &'static str| match id::nearest(field, extras.keys()) {
            Some(misspelt) => de::Error::unknown_field(misspelt, FIELDS),
            None => de::Error::missing_field(field),
        };
        let force = Force {
            rules: rules.ok_or_else(|| missing("rules"))?,
            name: name.ok_or_else(|| missing("name"))?,
            faction: faction.ok_or_else(|| missing("faction"))?,
            units: units.ok_or_else(|| missing("units"))?,
            extras,
        };
        force.check_size().map_err(de::Error::custom)?;
        Ok(force)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATROL: &str = r#"(
    rules: "void",
    name: "Patrol \"Ñ\"",
    faction: "viridians",
    leader: "major-trask",
    units: [
        (name: "First squad", models: ["4 marine", "marine-sergeant"]),
        (leads: "First platoon", command: "Company", models: ["major-trask"]),
    ],
)"#;

    #[test]
    fn a_force_is_written_as_it_is_read() {
        let force: Force = files::from_ron(PATROL).unwrap();
        assert_eq!(force.to_string(), PATROL);
        assert_eq!(ron::to_string(&force).unwrap(), PATROL);
        assert_eq!(force.model_count(), 6);
    }

    #[test]
    fn a_ruleset_reads_its_own_fields_and_others_are_reported() {
        let force: Force = files::from_ron(PATROL).unwrap();
        assert_eq!(force.extra("leader"), Ok(Some(Id::literal("major-trask"))));
        assert_eq!(force.unknown_fields(&["leader"]), []);
        assert_eq!(force.unknown_fields(&[]).len(), 1);
    }

    #[test]
    fn a_misspelt_field_gets_a_suggestion() {
        let error = files::from_ron::<Force>(&PATROL.replace("faction", "factoin")).unwrap_err();
        assert!(
            error.to_string().ends_with("did you mean `faction`?"),
            "{error}"
        );
    }
}
