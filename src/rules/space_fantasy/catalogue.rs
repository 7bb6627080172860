//! The lists as menus and the force builder show them.

use super::battle::CASUALTIES;
use super::characteristics::Level;
use super::lists::{self, Listing, Lists, Quota};
use super::odds;
use super::scenario::Mission;
use super::terrain::OPTICS;
use crate::engine::{Catalogue, Faction, ListedModel, MapChoice, QuickBattle, Scenario, Setting};
use crate::force::ModelSpec;
use crate::id::Id;
use crate::table::{Density, Landscape, Theme};

const USUAL_SCENARIO: &str = "meeting-engagement";

pub fn of(lists: &Lists) -> Catalogue {
    let scenario = |(id, mission): &(Id, Mission)| Scenario {
        id: id.clone(),
        name: mission.name.clone(),
        goal: mission.goal.clone(),
        seats: 2..=2,
        map: table(lists, Level::Company),
        forces: mission.forces.clone(),
    };
    let mut scenarios: Vec<_> = lists.scenarios.iter().map(scenario).collect();
    scenarios.sort_by_key(|scenario| scenario.id.as_str() != USUAL_SCENARIO);
    let casualties = "Whether owners place each hit and name each new leader themselves";
    Catalogue {
        factions: lists.factions.iter().map(|it| faction(lists, it)).collect(),
        scenarios,
        settings: vec![Setting::one_of(CASUALTIES, casualties, &["auto", "ask"])],
        weapon_names: Vec::new(),
        circumstances: odds::circumstances(),
        quick_battle: QuickBattle {
            scenario: Id::literal(USUAL_SCENARIO),
            map: table(lists, Level::Platoon),
            forces: ["league-platoon", "host-platoon"].map(Id::literal),
            settings: Vec::new(),
        },
        force_fields: &[],
        optics: OPTICS,
    }
}

/// The table for forces of this size.
pub fn table(lists: &Lists, level: Level) -> MapChoice {
    let (width, depth) = lists.establishment(level).table;
    MapChoice::Generated(Landscape {
        width,
        depth,
        theme: Theme::Mixed,
        density: Density::Normal,
    })
}

fn faction(lists: &Lists, faction: &lists::Faction) -> Faction {
    let smallest = |quota: &Quota| ModelSpec {
        count: quota.least,
        model: quota.model.clone(),
        options: Vec::new(),
    };
    let entries = faction.entries.iter();
    Faction {
        id: faction.id.clone(),
        name: faction.name.clone(),
        models: faction.models.iter().map(|it| model(lists, it)).collect(),
        units: entries
            .map(|entry| entry.models.iter().map(smallest).collect())
            .collect(),
    }
}

fn model(lists: &Lists, listing: &Listing) -> ListedModel {
    let options = lists.options.iter();
    let options =
        options.filter(|option| option.takers.iter().any(|(taker, _)| *taker == listing.id));
    ListedModel {
        id: listing.id.clone(),
        name: listing.name.clone(),
        points: listing.points,
        options: options
            .map(|option| (option.id.clone(), option.points))
            .collect(),
    }
}
