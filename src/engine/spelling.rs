//! Taking the printed name of a faction, model or weapon for its id.

use super::{Catalogue, ListedModel};
use crate::force::{Force, ModelSpec};
use crate::id::Id;

impl Catalogue {
    /// The force with ids in the place of printed names.
    pub fn respelt(&self, force: &Force) -> Force {
        let mut force = force.clone();
        let factions = self.factions.iter().map(|it| (&it.id, it.name.as_str()));
        respell(&mut force.faction, factions);
        if let Some(faction) = self.factions.iter().find(|it| it.id == force.faction) {
            for spec in force.units.iter_mut().flat_map(|unit| &mut unit.models) {
                self.respell_among(spec, faction.models.iter());
            }
        }
        force
    }

    /// For a model of any faction.
    pub(super) fn respell_model(&self, spec: &mut ModelSpec) {
        self.respell_among(spec, self.factions.iter().flat_map(|it| &it.models));
    }

    pub(super) fn respell_weapon(&self, typed: &mut Id) {
        let names = self.weapon_names.iter();
        respell(typed, names.map(|(id, name)| (id, name.as_str())));
    }

    fn respell_among<'a>(
        &self,
        spec: &mut ModelSpec,
        mut models: impl Iterator<Item = &'a ListedModel> + Clone,
    ) {
        let names = models.clone().map(|it| (&it.id, it.name.as_str()));
        respell(&mut spec.model, names);
        let Some(model) = models.find(|it| it.id == spec.model) else {
            return;
        };
        for option in &mut spec.options {
            if model.options.iter().all(|(id, _)| id != option) {
                self.respell_weapon(option);
            }
        }
    }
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
