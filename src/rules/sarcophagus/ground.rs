//! What the scenery means in these rules, and how a sortie changes it.

use std::collections::{BTreeMap, BTreeSet};

use super::attack::Cover;
use super::common::*;
use crate::engine::{Token, TokenKind};
use crate::table::Tile;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ground {
    /// Cover whose tier is not that of its kind of terrain.
    pub tiers: BTreeMap<Cell, Tier>,
    /// The AV that cells of cover have lost.
    pub wear: BTreeMap<Cell, i32>,

    /// What lies under each cell of smoke, and the last Table Turn of the smoke.
    smoke: BTreeMap<Cell, (Terrain, u16)>,
    pub traps: Vec<Boobytrap>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boobytrap {
    pub set_by: ModelId,
    pub cells: BTreeSet<Cell>,
}

impl Boobytrap {
    fn token(&self) -> Id {
        let first = self.cells.first().map(Cell::to_string).unwrap_or_default();
        Id::new(&format!("boobytrap {} {first}", self.set_by))
    }
}

pub const fn tier_of(terrain: Terrain) -> Tier {
    use Terrain::*;
    match terrain {
        Scrub | Woods | Rubble | Crater | Hedge | Crates => Tier::Soft,
        LowWall | Sandbags | Wall | Window | Rock | Wreck => Tier::Hard,
        Open | Road | ShallowWater | DeepWater | Hazard | Smoke | Floor | Roof | Ladder | Chasm => {
            Tier::None
        }
    }
}

pub const fn is_difficult(terrain: Terrain) -> bool {
    matches!(
        terrain,
        Terrain::Woods | Terrain::Rubble | Terrain::Crater | Terrain::ShallowWater
    )
}

pub const fn is_dangerous(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Hazard)
}

impl World {
    /// Under smoke, what the smoke lies on.
    pub fn terrain_at(&self, cell: Cell) -> Terrain {
        let beneath = self.state.ground.smoke.get(&cell).map(|&(kind, _)| kind);
        beneath
            .or(self.board.map().terrain(cell))
            .unwrap_or_default()
    }

    pub fn tier_at(&self, cell: Cell) -> Tier {
        let special = self.state.ground.tiers.get(&cell).copied();
        special.unwrap_or_else(|| tier_of(self.terrain_at(cell)))
    }

    /// The cover that a cell of scenery gives as `tier`, which is its own or less.
    pub fn cover_at(&self, cell: Cell, tier: Tier) -> Cover {
        let wear = self.state.ground.wear.get(&cell).copied().unwrap_or(0);
        let cell_value = (self.tier_at(cell).steps() - wear).min(tier.steps());
        Cover {
            tier,
            cell: Some(cell),
            wear: tier.steps() - cell_value,
            cell_value,
        }
    }

    /// Whether a base is in or touching any cover.
    pub fn is_by_cover(&self, base: Base) -> bool {
        base.bounds()
            .grown(1)
            .cells()
            .any(|cell| self.tier_at(cell) > Tier::None)
    }

    /// The cells of every feature that a base is in or touches.
    pub fn features_by(&self, base: Base) -> BTreeSet<Cell> {
        let mut features = BTreeSet::new();
        for cell in base.bounds().grown(1).cells() {
            let is_feature = self.tier_at(cell) > Tier::None || self.terrain_at(cell).is_building();
            if is_feature && !features.contains(&cell) {
                features.extend(self.board.map().piece_at(cell));
            }
        }
        features
    }

    /// Whether a model could be put there.
    pub fn has_room(&self, model: ModelId, base: Base) -> bool {
        let map = self.board.map();
        base.cells()
            .all(|cell| map.terrain(cell).is_some_and(Terrain::bears_weight))
            && self
                .board
                .on_table()
                .all(|other| other.id == model || !other.base.overlaps(base))
    }

    /// Every cell where a model could be put, of those that `suits` allows.
    pub fn room_for(&self, model: ModelId, suits: impl Fn(Base) -> bool) -> Vec<Cell> {
        let base = self.base_of(model);
        let cells = self.board.map().cells();
        cells
            .filter(|&cell| suits(base.moved_to(cell)) && self.has_room(model, base.moved_to(cell)))
            .collect()
    }

    /// The nearest cell to this one where something could lie and be reached.
    pub fn firm_ground_near(&self, wanted: Cell) -> Cell {
        let table = self.board.map().zone();
        let wanted = table.nearest_to(wanted);
        let around = Zone::spanning(wanted, wanted).grown(6).intersection(table);
        let firm = around
            .cells()
            .filter(|&cell| self.terrain_at(cell).bears_weight());
        firm.min_by_key(|cell| cell.distance_squared(wanted))
            .unwrap_or(wanted)
    }
}

/// Changes what stands on some cells, and leaves their height as it is.
pub fn resurface(cx: &mut Cx, cells: impl IntoIterator<Item = (Cell, Terrain)>) {
    let retile = |(cell, terrain)| {
        Some((
            cell,
            Tile {
                terrain,
                ..cx.board.map().tile(cell)?
            },
        ))
    };
    let tiles: Vec<_> = cells.into_iter().filter_map(retile).collect();
    if !tiles.is_empty() {
        cx.emit(Event::TerrainChanged(tiles));
    }
}

/// Takes AV from a cell of cover, and says whether that destroyed it.
pub fn wear_cover(cx: &mut Cx, cell: Cell, lost: i32) -> bool {
    let wear = cx.state_mut().ground.wear.entry(cell).or_default();
    *wear += lost;
    let is_destroyed = *wear >= cx.tier_at(cell).steps();
    if is_destroyed {
        let kind = cx.terrain_at(cell);
        let beside = Zone::spanning(cell, cell).grown(1).cells();
        let breach: Vec<_> = beside.filter(|&it| cx.terrain_at(it).joins(kind)).collect();
        level(cx, breach);
        cx.note(Subject::Table, format!("The {kind} at {cell} is destroyed"));
    }
    show_wear(cx);
    is_destroyed
}

/// These cells no longer give cover or block sight.
pub fn level(cx: &mut Cx, mut cells: Vec<Cell>) {
    cells.retain(|&cell| cx.tier_at(cell) > Tier::None);
    let remains = |&cell: &Cell| match cx.terrain_at(cell) {
        kind if kind.is_building() => (cell, Terrain::Floor),
        _ => (cell, Terrain::Open),
    };
    let remains: Vec<_> = cells.iter().map(remains).collect();
    resurface(cx, remains);
    let ground = &mut cx.state_mut().ground;
    for cell in cells {
        ground.tiers.remove(&cell);
        ground.wear.remove(&cell);
    }
    show_wear(cx);
}

/// These cells of cover are one tier worse.
pub fn weaken(cx: &mut Cx, cells: Vec<Cell>) {
    let (flimsy, stout): (Vec<_>, Vec<_>) = cells
        .into_iter()
        .partition(|&cell| cx.tier_at(cell) <= Tier::Soft);
    for cell in stout {
        let tier = cx.tier_at(cell).shifted(-1);
        let ground = &mut cx.state_mut().ground;
        ground.tiers.insert(cell, tier);
        let wear = ground.wear.entry(cell).or_default();
        *wear = (*wear).min(tier.steps() - 1);
    }
    level(cx, flimsy);
}

fn show_wear(cx: &mut Cx) {
    let (id, cells) = (
        Id::literal("worn-cover"),
        Vec::from_iter(cx.state.ground.wear.keys().copied()),
    );
    match cx.board.tokens().get(&id) {
        Some(_) if cells.is_empty() => cx.emit(Event::TokenRemoved(id)),
        shown if shown.map_or(&[][..], |token| &token.cells) == cells => {}
        _ => cx.set_token(
            id,
            Token {
                name: "worn cover".into(),
                glyph: '%',
                cells,
                kind: TokenKind::Marker,
            },
        ),
    }
}

pub fn set_trap(cx: &mut Cx, trap: Boobytrap) {
    let token = Token {
        name: "boobytrap".into(),
        glyph: '!',
        cells: trap.cells.iter().copied().collect(),
        kind: TokenKind::Hazard,
    };
    cx.set_token(trap.token(), token);
    cx.state_mut().ground.traps.push(trap);
}

/// An enemy that goes into or out of a trapped feature sets the trap off.
pub fn spring_traps(cx: &mut Cx, model: ModelId, path: &[Cell]) -> Step {
    let is_sprung = |trap: &Boobytrap| {
        cx.are_foes(trap.set_by, model) && path.iter().any(|cell| trap.cells.contains(cell))
    };
    if let Some(place) = cx
        .state
        .ground
        .traps
        .iter()
        .position(is_sprung)
        .filter(|_| cx.is_present(model))
    {
        let trap = cx.state_mut().ground.traps.remove(place);
        cx.emit(Event::TokenRemoved(trap.token()));
        cx.note(model, "sets off a boobytrap");
        let hits = cx.roll_d(3, trap.set_by, "hits")? as usize;
        super::combat::hazard(
            cx,
            Some(trap.set_by),
            model,
            &Blow::hazard(Amount::flat(2), 1),
            hits,
        )?;
    }
    Ok(())
}

/// Smoke fills the open cells; the scenery among them stays what it is.
pub fn lay_smoke(cx: &mut Cx, cells: impl IntoIterator<Item = Cell>, last_turn: u16) {
    let mut cloud = Vec::new();
    for cell in cells {
        let Some(kind) = cx.board.map().terrain(cell) else {
            continue;
        };
        if let Some((_, until)) = cx.state_mut().ground.smoke.get_mut(&cell) {
            *until = last_turn.max(*until);
        } else if kind.bears_weight() && !is_dangerous(kind) && tier_of(kind) == Tier::None {
            cx.state_mut().ground.smoke.insert(cell, (kind, last_turn));
            cloud.push((cell, Terrain::Smoke));
        }
    }
    resurface(cx, cloud);
}

pub fn thin_smoke(cx: &mut Cx) {
    let turn = cx.board.turn();
    let smoke = &mut cx.state_mut().ground.smoke;
    let spent = smoke
        .iter()
        .filter(|(_, (_, last_turn))| *last_turn <= turn);
    let cleared: Vec<_> = spent
        .map(|(&cell, &(beneath, _))| (cell, beneath))
        .collect();
    smoke.retain(|_, (_, last_turn)| *last_turn > turn);
    resurface(cx, cleared);
}

/// The cell so far from another toward an hour of the clock, where 12 is `ahead`.
pub fn by_the_clock(from: Cell, ahead: Facing, hour: i32, distance: Length) -> Cell {
    let clock = Base {
        facing: ahead,
        ..Base::point(from)
    };
    crate::table::Ray::ahead_of(clock)
        .turned(30 * hour)
        .cell_at(distance)
}
