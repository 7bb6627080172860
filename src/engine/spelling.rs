//! Taking a model's or a faction's printed name for its id.

use super::{Catalogue, Faction};
use crate::force::Force;
use crate::id::Id;

impl Catalogue {
    /// The force with ids in the place of printed names.
    pub fn respelt(&self, force: &Force) -> Force {
        let mut force = force.clone();
        let factions = self.factions.iter().map(|it| (&it.id, it.name.as_str()));
        respell(&mut force.faction, factions);
        if let Some(faction) = self.factions.iter().find(|it| it.id == force.faction) {
            for spec in force.units.iter_mut().flat_map(|unit| &mut unit.models) {
                respell(&mut spec.model, models_of(faction));
            }
        }
        force
    }

    /// For a model of any faction.
    pub(super) fn respell_model(&self, typed: &mut Id) {
        respell(typed, self.factions.iter().flat_map(models_of));
    }
}

fn models_of(faction: &Faction) -> impl Iterator<Item = (&Id, &str)> + Clone {
    faction.models.iter().map(|it| (&it.id, it.name.as_str()))
}

/// An id is left as it is, and so is a name that two things share.
fn respell<'a>(typed: &mut Id, known: impl Iterator<Item = (&'a Id, &'a str)> + Clone) {
    if known.clone().any(|(id, _)| id == typed) {
        return;
    }
    let mut named = known.filter(|(_, name)| Id::new(name) == *typed);
    if let Some((id, _)) = named.next()
        && named.all(|(other, _)| other == id)
    {
        *typed = id.clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stands_for_an_id_unless_it_is_one_or_is_shared() {
        let ids = [
            "line-trooper",
            "boss",
            "big-boss",
            "red-scout",
            "blue-scout",
        ]
        .map(Id::literal);
        let names = ["Trooper", "Chief", "Boss", "Scout", "Scout"];
        let meant = |typed| {
            let mut id = Id::new(typed);
            respell(&mut id, ids.iter().zip(names));
            id.to_string()
        };
        let typed = ["TROOPER", "Boss", "Scout"];
        assert_eq!(typed.map(meant), ["line-trooper", "boss", "scout"]);
    }
}
