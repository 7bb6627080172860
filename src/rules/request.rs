//! From what the players ask for to a set-up with nothing left open.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::dice::Seed;
use crate::engine::{
    BadSetup, DiceMode, Game, Level, MapChoice, Placement, Player, Rulebook, Scenario, Seat, Setup,
    Values,
};
use crate::files::assets;
use crate::force::Force;
use crate::id::{Id, Unknown};
use crate::table::Map;

/// The stream of the game's seed from which a table is set out.
const MAP_STREAM: u64 = u64::MAX;

/// Whatever is left empty gets a good default.
#[derive(Clone)]
pub struct Request {
    pub rulebook: &'static Rulebook,
    pub scenario: Option<Id>,
    /// In the order of their seats, as are the names.
    pub forces: Vec<ForceChoice>,
    pub names: Vec<String>,
    pub computers: BTreeMap<Seat, Level>,
    pub map: Option<MapSource>,
    pub seed: Option<Seed>,
    pub turns: Option<u16>,
    pub dice: DiceMode,
    pub settings: Vec<(Id, Id)>,
    pub placements: Vec<Placement>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ForceChoice {
    Stock(Id),
    Own(Force),
    /// Not checked against the army lists: a campaign's, for one, answers to the campaign.
    Vouched(Force),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MapSource {
    Stock(MapChoice),
    Own(Arc<Map>),
}

pub fn stock_maps() -> &'static [(Id, Arc<Map>)] {
    static MAPS: LazyLock<Vec<(Id, Arc<Map>)>> = LazyLock::new(|| assets::load_folder("maps"));
    &MAPS
}

impl Request {
    pub fn new(rulebook: &'static Rulebook) -> Self {
        Self {
            rulebook,
            scenario: None,
            forces: Vec::new(),
            names: Vec::new(),
            computers: BTreeMap::new(),
            map: None,
            seed: None,
            turns: None,
            dice: DiceMode::Auto,
            settings: Vec::new(),
            placements: Vec::new(),
        }
    }

    pub fn quick_battle(rulebook: &'static Rulebook) -> Self {
        let quick = rulebook.catalogue().quick_battle.clone();
        Self {
            scenario: Some(quick.scenario),
            forces: quick.forces.map(ForceChoice::Stock).into(),
            map: Some(MapSource::Stock(quick.map)),
            settings: quick.settings,
            ..Self::new(rulebook)
        }
    }

    pub fn start(&self) -> Result<Game, BadSetup> {
        Game::start(self.rulebook, self.resolve()?)
    }

    /// Refuses an illegal force, and anything else that would not make a game.
    pub fn resolve(&self) -> Result<Setup, BadSetup> {
        let scenarios = &self.rulebook.catalogue().scenarios;
        let scenario = match &self.scenario {
            Some(id) => id.find_in("scenario", scenarios, |scenario| &scenario.id)?,
            None => &scenarios[0],
        };
        if self.turns == Some(0) {
            return Err(BadSetup::new("a game lasts at least one turn"));
        }
        let seed = self.seed.unwrap_or_else(Seed::fresh);
        let seats = Seat::all(self.seats(scenario)?);
        let players = seats.map(|seat| self.player(seat, scenario));
        let players: Vec<_> = players.collect::<Result<_, _>>()?;
        let forces: Vec<_> = players.iter().map(|player| &player.force).collect();
        let usual_table = self.rulebook.table_for(&forces);
        let map = self.table(usual_table.as_ref().unwrap_or(&scenario.map), seed)?;
        let placements = if self.placements.is_empty() {
            self.rulebook.starts(&scenario.id)
        } else {
            self.placements.clone()
        };
        Ok(Setup {
            rules: Id::literal(self.rulebook.id),
            scenario: scenario.id.clone(),
            seed,
            turns: self.turns,
            dice: self.dice,
            settings: self.all_settings()?,
            players,
            placements,
            map,
        })
    }

    fn seats(&self, scenario: &Scenario) -> Result<usize, BadSetup> {
        let (fewest, most) = (*scenario.seats.start(), *scenario.seats.end());
        let seats = self.forces.len().max(self.names.len()).max(fewest);
        if seats > most {
            let name = &scenario.name;
            return Err(BadSetup::new(format!(
                "{name} has room for {most} players, not {seats}"
            )));
        }
        match self.computers.keys().find(|seat| seat.index() >= seats) {
            Some(seat) => Err(BadSetup::new(format!(
                "there is no seat {seat} in a game of {seats}"
            ))),
            None => Ok(seats),
        }
    }

    fn player(&self, seat: Seat, scenario: &Scenario) -> Result<Player, BadSetup> {
        let usual = || scenario.forces.iter().cycle().nth(seat.index());
        let force = match (self.forces.get(seat.index()), usual()) {
            (Some(ForceChoice::Own(force) | ForceChoice::Vouched(force)), _) => force,
            (Some(ForceChoice::Stock(id)), _) | (None, Some(id)) => {
                &id.find_in("force", self.rulebook.stock_forces(), |(id, _)| id)?
                    .1
            }
            (None, None) => return Err(BadSetup::new(format!("seat {seat} needs a force"))),
        };
        if !matches!(self.forces.get(seat.index()), Some(ForceChoice::Vouched(_))) {
            self.admit(force)?;
        }
        let name = self.names.get(seat.index()).map(|name| name.trim());
        let name = name.filter(|name| !name.is_empty());
        Ok(Player {
            name: name.unwrap_or(Setup::COLOURS[seat.index()]).to_owned(),
            computer: self.computers.get(&seat).copied(),
            force: self.rulebook.catalogue().respelt(force),
        })
    }

    fn admit(&self, force: &Force) -> Result<(), BadSetup> {
        let (name, rules) = (&force.name, self.rulebook.id);
        if force.rules.as_str() != rules {
            let theirs = &force.rules;
            return Err(BadSetup::new(format!(
                "the force \"{name}\" is for {theirs}, not {rules}"
            )));
        }
        let bill = self.rulebook.check_force(force);
        if bill.is_legal() {
            return Ok(());
        }
        let problems = bill.problems.join("; ");
        Err(BadSetup::new(format!(
            "the force \"{name}\" is not legal: {problems}"
        )))
    }

    fn all_settings(&self) -> Result<BTreeMap<Id, Id>, BadSetup> {
        let catalogue = self.rulebook.catalogue();
        let mut settings = catalogue.default_settings();
        for (key, value) in &self.settings {
            match &key
                .find_in("setting", &catalogue.settings, |it| &it.id)?
                .values
            {
                Values::OneOf(values) if !values.contains(value) => {
                    let unknown = Unknown::new("value", value.as_str(), values);
                    return Err(BadSetup::new(format!("for `{key}`, {unknown}")));
                }
                Values::Number(range)
                    if !value.as_str().parse().is_ok_and(|n| range.contains(&n)) =>
                {
                    let (least, most) = (range.start(), range.end());
                    return Err(BadSetup::new(format!(
                        "`{key}` is a number from {least} to {most}"
                    )));
                }
                _ => settings.insert(key.clone(), value.clone()),
            };
        }
        Ok(settings)
    }

    fn table(&self, usual: &MapChoice, seed: Seed) -> Result<Arc<Map>, BadSetup> {
        let choice = match &self.map {
            Some(MapSource::Own(map)) => return playable(map),
            Some(MapSource::Stock(choice)) => choice,
            None => usual,
        };
        match choice {
            MapChoice::Named(id) => {
                let (_, map) = id.find_in("map", stock_maps(), |(id, _)| id)?;
                if assets::has_own("maps", id) {
                    playable(map)
                } else {
                    Ok(Arc::clone(map))
                }
            }
            MapChoice::Generated(landscape) => {
                let map = landscape.generate(seed.derive(MAP_STREAM));
                map.map(Arc::new).map_err(BadSetup::new)
            }
        }
    }
}

fn playable(map: &Arc<Map>) -> Result<Arc<Map>, BadSetup> {
    let fault = |why| BadSetup::new(format!("the map cannot be played: {why}"));
    map.playable().map(|()| Arc::clone(map)).map_err(fault)
}
