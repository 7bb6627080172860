//! A request that is being filled in, and the choices that are open to it.

use std::sync::Arc;

use crate::dice::Seed;
use crate::engine::{BadSetup, DiceMode, Level, MapChoice, Rulebook, Scenario, Seat, Setup};
use crate::files::{self, Home, assets};
use crate::force::Force;
use crate::id::Id;
use crate::rules::{ForceChoice, MapSource, RULEBOOKS, Request, stock_maps};
use crate::table::{Density, Landscape, Map, Theme};
use crate::tui::library::built_in_forces;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Battle,
    Campaign,
}

impl Kind {
    /// Each game that has the kind, and the rules whose scenarios and settings it is set up from.
    pub fn games(self) -> Vec<(&'static Rulebook, &'static Rulebook)> {
        let game = |rulebook: &'static Rulebook| match self {
            Self::Battle => Some((rulebook, rulebook)),
            Self::Campaign => Some((rulebook, rulebook.campaign()?)),
        };
        RULEBOOKS.iter().filter_map(game).collect()
    }
}

pub struct Plan {
    pub kind: Kind,
    /// An index into the kind's [games](Kind::games).
    pub game: usize,
    /// It always has a scenario, a seed, and a name and a force for each seat.
    pub request: Request,
    pub deploys_itself: bool,
    /// The player's own come first, each with its label.
    pub forces: Vec<(ForceChoice, String)>,
    own_maps: Vec<Arc<Map>>,
    named_maps: Vec<Id>,
    /// What the request comes to.
    pub setup: Result<Setup, BadSetup>,
}

pub enum Change {
    Game(usize),
    Scenario(Id),
    Seats(usize),
    Map(Option<MapSource>),
    Name(Seat, String),
    Computer(Seat, Option<Level>),
    Force(Seat, ForceChoice),
    Turns(Option<u16>),
    Dice(DiceMode),
    DeploysItself(bool),
    Seed(Seed),
    Setting(Id, Id),
}

impl Plan {
    pub fn new(kind: Kind, home: &Home) -> Self {
        let (_, rulebook) = kind.games()[0];
        let request = Request {
            seed: Some(Seed::fresh()),
            ..Request::new(rulebook)
        };
        let maps = files::read_folder(&home.maps()).into_iter();
        let mut plan = Self {
            kind,
            game: 0,
            setup: request.resolve(),
            request,
            deploys_itself: false,
            forces: Vec::new(),
            named_maps: assets::built_in::<Map>("maps")
                .into_iter()
                .map(|(id, _)| id)
                .collect(),
            own_maps: maps.filter_map(|(_, map)| map.ok()).collect(),
        };
        plan.change(Change::Game(0), home);
        plan
    }

    /// That of the battles.
    pub fn rulebook(&self) -> &'static Rulebook {
        self.kind.games()[self.game].0
    }

    pub fn scenario(&self) -> &'static Scenario {
        let scenarios = &self.request.rulebook.catalogue().scenarios;
        let is_chosen = |it: &&Scenario| Some(&it.id) == self.request.scenario.as_ref();
        scenarios.iter().find(is_chosen).unwrap_or(&scenarios[0])
    }

    /// None is the scenario's own.
    pub fn maps(&self) -> Vec<Option<MapSource>> {
        let own = self.own_maps.iter().cloned().map(MapSource::Own);
        let named = self.named_maps.iter().cloned().map(MapChoice::Named);
        let like = self.landscape();
        let fresh = Theme::ALL.map(|theme| MapChoice::Generated(Landscape { theme, ..like }));
        let stock = fresh.into_iter().chain(named).map(MapSource::Stock);
        [None]
            .into_iter()
            .chain(own.chain(stock).map(Some))
            .collect()
    }

    pub fn change(&mut self, change: Change, home: &Home) {
        let request = &mut self.request;
        match change {
            Change::Game(game) => {
                let (_, rulebook) = self.kind.games()[game];
                self.game = game;
                request.rulebook = rulebook;
                request.settings.clear();
                request.forces.clear();
                self.forces = forces_for(rulebook, home);
                self.choose_scenario(rulebook.catalogue().scenarios[0].id.clone());
            }
            Change::Scenario(id) => self.choose_scenario(id),
            Change::Seats(seats) => self.seat(seats),
            Change::Map(map) => request.map = map,
            Change::Name(seat, name) => request.names[seat.index()] = name,
            Change::Computer(seat, Some(level)) => drop(request.computers.insert(seat, level)),
            Change::Computer(seat, None) => drop(request.computers.remove(&seat)),
            Change::Force(seat, force) => request.forces[seat.index()] = force,
            Change::Turns(turns) => request.turns = turns,
            Change::Dice(dice) => request.dice = dice,
            Change::DeploysItself(deploys_itself) => self.deploys_itself = deploys_itself,
            Change::Seed(seed) => request.seed = Some(seed),
            Change::Setting(id, value) => {
                request.settings.retain(|(other, _)| *other != id);
                request.settings.push((id, value));
            }
        }
        self.setup = self.request.resolve();
    }

    /// A scenario brings its own forces, but does not turn out those that a player has built.
    fn choose_scenario(&mut self, id: Id) {
        self.request.scenario = Some(id);
        let before = std::mem::take(&mut self.request.forces);
        let seats = &self.scenario().seats;
        self.seat(before.len().clamp(*seats.start(), *seats.end()));
        for (force, before) in self.request.forces.iter_mut().zip(before) {
            if matches!(before, ForceChoice::Own(_)) {
                *force = before;
            }
        }
    }

    fn seat(&mut self, seats: usize) {
        let usual = self.scenario().forces.iter().cycle().cloned();
        let request = &mut self.request;
        let newcomers = usual
            .map(ForceChoice::Stock)
            .take(seats)
            .skip(request.forces.len());
        request.forces.extend(newcomers);
        request.forces.truncate(seats);
        request.names.resize(seats, String::new());
        request.computers.retain(|seat, _| seat.index() < seats);
    }

    /// The generated table that is chosen, or else one of the scenario's size.
    fn landscape(&self) -> Landscape {
        let choice = match &self.request.map {
            Some(MapSource::Stock(choice @ MapChoice::Generated(_))) => choice,
            _ => &self.scenario().map,
        };
        match choice {
            MapChoice::Generated(landscape) => *landscape,
            MapChoice::Named(id) => {
                let (width, depth) = stock_map(id).map_or((48, 48), |it| (it.width(), it.depth()));
                let (theme, density) = (Theme::default(), Density::default());
                Landscape {
                    width,
                    depth,
                    theme,
                    density,
                }
            }
        }
    }
}

pub fn stock_map(id: &Id) -> Option<&'static Map> {
    let found = stock_maps().iter().find(|(known, _)| known == id);
    found.map(|(_, map)| &**map)
}

fn forces_for(rulebook: &'static Rulebook, home: &Home) -> Vec<(ForceChoice, String)> {
    let label = |force: &Force| {
        format!(
            "{}, {} pts",
            force.name,
            rulebook.check_force(force).points()
        )
    };
    let own = files::read_folder::<Force>(&home.forces(rulebook.id)).into_iter();
    let own = own.filter_map(|(_, force)| force.ok()).map(|force| {
        let label = format!("{} (yours)", label(&force));
        (ForceChoice::Own(force), label)
    });
    let built_in = built_in_forces(rulebook);
    let stock = rulebook.stock_forces().iter();
    let stock = stock.filter(|(id, _)| built_in.iter().any(|(known, _)| known == id));
    own.chain(stock.map(|(id, force)| (ForceChoice::Stock(id.clone()), label(force))))
        .collect()
}
