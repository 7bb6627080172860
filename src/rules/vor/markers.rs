//! What lies on the table and is neither model nor scenery: clouds, vents, objectives.

use serde::{Deserialize, Serialize};

use super::battle::Battle;
use super::game::Game;
use super::resources::RESOURCE_WORTH;
use crate::engine::{Event, ModelId, Token, TokenKind};
use crate::force::Points;
use crate::id::Id;
use crate::table::{Base, Cell, Facing, Footprint, Length, Template, cells_between};

/// Holding the objective wins the game, so computer players are told that it is worth a squad.
const OBJECTIVE_WORTH: Points = Points(200);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MarkerId(u16);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    pub id: MarkerId,
    pub kind: MarkerKind,
    pub at: Cell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkerKind {
    Objective,
    Resource,
    /// On a building that has taken a point of damage.
    Unstable,
    /// With whoever threw the grenade.
    RadCloud(ModelId),
    /// With its mystic, and the way that it faces.
    SoulWall(ModelId, Facing),
    Shatterstar,
    CrumblyGround,
    Sentry,
    PlasmaVent,
    /// With the roll that sets it off.
    SteamVent(i32),
    ViralCloud,
    Cyclone,
}

impl MarkerKind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Objective => "objective",
            Self::Resource => "resource",
            Self::Unstable => "unstable building",
            Self::RadCloud(_) => "rad cloud",
            Self::SoulWall(..) => "Wall of Souls",
            Self::Shatterstar => "shatterstar bush",
            Self::CrumblyGround => "crumbly ground",
            Self::Sentry => "Armageddon sentry",
            Self::PlasmaVent => "plasma vent",
            Self::SteamVent(_) => "steam vent",
            Self::ViralCloud => "viral cloud",
            Self::Cyclone => "cyclone",
        }
    }

    const fn glyph(self) -> char {
        match self {
            Self::Objective => 'O',
            Self::Resource => '$',
            Self::Unstable => '/',
            Self::RadCloud(_) | Self::ViralCloud => '%',
            Self::SoulWall(..) => '|',
            Self::Shatterstar => 'Y',
            Self::CrumblyGround => '?',
            Self::Sentry => '&',
            Self::PlasmaVent | Self::SteamVent(_) => '!',
            Self::Cyclone => '@',
        }
    }

    /// How far from its edge it does its work.
    pub const fn radius(self) -> Length {
        Length::inches(match self {
            Self::Resource | Self::Unstable | Self::SoulWall(..) | Self::Cyclone => 0,
            Self::RadCloud(_) => 2,
            Self::CrumblyGround | Self::SteamVent(_) | Self::ViralCloud => 3,
            Self::PlasmaVent => 5,
            Self::Objective | Self::Shatterstar => 6,
            Self::Sentry => 12,
        })
    }

    pub fn base_at(self, at: Cell) -> Base {
        let (footprint, facing) = match self {
            Self::SoulWall(_, facing) => (
                Footprint {
                    width: 3,
                    length: 1,
                },
                facing,
            ),
            Self::Objective => (Footprint::square(4), Facing::North),
            Self::Cyclone => (Footprint::square(3), Facing::North),
            Self::Resource | Self::Sentry => (Footprint::square(2), Facing::North),
            _ => (Footprint::SINGLE, Facing::North),
        };
        Base {
            at,
            facing,
            footprint,
        }
    }
}

impl Marker {
    pub fn base(self) -> Base {
        self.kind.base_at(self.at)
    }

    pub fn catches(self, base: Base) -> bool {
        match self.kind.radius() {
            Length::ZERO => self.base().overlaps(base),
            radius => self.base().gap(base) <= radius,
        }
    }

    /// The cells in which a model is caught.
    pub fn area(self) -> Vec<Cell> {
        match self.kind.radius() {
            Length::ZERO => self.base().cells().collect(),
            radius => Template::within_gap(self.base(), radius)
                .cells()
                .into_iter()
                .collect(),
        }
    }

    fn token_id(self) -> Id {
        Id::new(&format!("marker-{}", self.id.0))
    }

    /// A cloud is drawn whole, and anything else where it stands.
    fn token(self, battle: &Battle) -> Token {
        let mut cells = match self.kind {
            MarkerKind::RadCloud(_) | MarkerKind::ViralCloud => self.area(),
            _ => self.base().cells().collect(),
        };
        cells.retain(|&cell| battle.board.map().contains(cell));
        let wanted = |worth| TokenKind::Objective {
            worth,
            wanted_by: None,
        };
        let kind = match self.kind {
            MarkerKind::Objective => wanted(OBJECTIVE_WORTH),
            MarkerKind::Resource => wanted(RESOURCE_WORTH),
            MarkerKind::Unstable | MarkerKind::SoulWall(..) => TokenKind::Marker,
            MarkerKind::RadCloud(_) | MarkerKind::ViralCloud => TokenKind::Hazard,
            kind => TokenKind::Menace(kind.radius()),
        };
        let name = match self.kind {
            MarkerKind::SteamVent(number) => format!("steam vent {number}").into(),
            kind => kind.name().into(),
        };
        Token {
            name,
            glyph: self.kind.glyph(),
            cells,
            kind,
        }
    }
}

impl Battle {
    pub fn markers(&self) -> impl Iterator<Item = Marker> + Clone {
        self.state.environment.markers.iter().copied()
    }

    pub fn markers_of(&self, kind: MarkerKind) -> Vec<Marker> {
        self.markers()
            .filter(|marker| marker.kind == kind)
            .collect()
    }

    pub fn caught_by(&self, marker: Marker) -> Vec<ModelId> {
        self.board
            .on_table()
            .filter(|it| marker.catches(it.base))
            .map(|it| it.id)
            .collect()
    }

    /// Whether a shot would pass through a Wall of Souls.
    pub fn souls_between(&self, from: Base, to: Base) -> bool {
        let mut walls = self
            .markers()
            .filter(|it| matches!(it.kind, MarkerKind::SoulWall(..)));
        walls.any(|wall| cells_between(from.at, to.at).any(|cell| wall.base().covers(cell)))
    }
}

pub fn add(cx: &mut Game, kind: MarkerKind, at: Cell) -> Marker {
    let id = MarkerId(cx.markers().map(|it| it.id.0 + 1).max().unwrap_or(1));
    let marker = Marker { id, kind, at };
    cx.state_mut().environment.markers.push(marker);
    cx.set_token(marker.token_id(), marker.token(cx));
    marker
}

/// None if that takes it off the table, and out of the game.
pub fn shift(cx: &mut Game, marker: Marker, to: Cell) -> Option<Marker> {
    if !cx.board.map().contains(to) {
        cx.tell(format!("The {} leaves the table", marker.kind.name()));
        remove(cx, marker);
        return None;
    }
    let moved = Marker { at: to, ..marker };
    let markers = &mut cx.state_mut().environment.markers;
    markers
        .iter_mut()
        .filter(|it| it.id == marker.id)
        .for_each(|it| *it = moved);
    cx.set_token(moved.token_id(), moved.token(cx));
    Some(moved)
}

pub fn remove(cx: &mut Game, marker: Marker) {
    cx.state_mut()
        .environment
        .markers
        .retain(|it| it.id != marker.id);
    cx.emit(Event::TokenRemoved(marker.token_id()));
}

pub fn remove_where(cx: &mut Game, is_over: impl Fn(MarkerKind) -> bool) {
    for marker in cx
        .markers()
        .filter(|it| is_over(it.kind))
        .collect::<Vec<_>>()
    {
        remove(cx, marker);
    }
}
