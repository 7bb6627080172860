//! Setting a whole unit down: drop troops, passengers and the teleported.

use std::sync::Arc;

use crate::engine::{Keep, ModelId, Route, Spots, UnitId};
use crate::rules::void::orders::Order;
use crate::rules::void::{Battle, Menu};
use crate::rules::void_system::can_stand;
use crate::table::{Base, Cell, Length, Map, Occupancy, Zone, plan_layout};

/// Besides what `allows` says, models keep off impassable ground, each other and the enemy.
pub struct Landing<Allows> {
    unit: UnitId,
    zone: Zone,
    allows: Allows,
}

impl<Allows: Fn(&Battle, Base) -> bool + Keep> Landing<Allows> {
    pub fn new(unit: UnitId, zone: Zone, allows: Allows) -> Self {
        Self { unit, zone, allows }
    }

    /// It has no answer if the unit has no room. It suggests the place nearest the enemy.
    pub fn menu(self, order: impl Fn(Vec<Route>) -> Order + Keep) -> Menu {
        let plan = Arc::new((self, order));
        let surveyed = Arc::clone(&plan);
        let survey = move |battle: &Battle| surveyed.0.survey(battle);
        Menu::cells(
            "choose where the leader goes",
            survey,
            move |_, anywhere, cell| {
                let (plan, anywhere) = (Arc::clone(&plan), Arc::clone(anywhere));
                let order = move |battle: &Battle| {
                    let routes = plan.0.routes(battle, cell);
                    plan.1(routes.unwrap_or_else(|| anywhere.to_vec()))
                };
                Menu::planned(order).preview(Order::preview)
            },
        )
    }

    pub fn has_room(&self, battle: &Battle) -> bool {
        self.routes(battle, self.zone.centre()).is_some()
    }

    /// The places for the leader, and one way to fit everybody in.
    fn survey(&self, battle: &Battle) -> (Spots, Vec<Route>) {
        let Some(anywhere) = self.routes(battle, self.zone.centre()) else {
            return (Spots::default(), Vec::new());
        };
        let (leader, others) = (anywhere[0].end, self.others(battle));
        let cells = self
            .zone
            .cells()
            .filter(|&cell| self.fits(battle, &others, leader.moved_to(cell)));
        let enemy = battle.nearest_enemy(self.unit, leader);
        (
            Spots::new(cells).suggesting(enemy.map_or(leader.at, |it| it.base.at)),
            anywhere,
        )
    }

    fn others(&self, battle: &Battle) -> Occupancy<ModelId> {
        battle.board.occupancy_of(|model| model.unit != self.unit)
    }

    fn fits(&self, battle: &Battle, others: &Occupancy<ModelId>, base: Base) -> bool {
        let is_enemy = |other: ModelId| battle.board[other].seat != battle.board[self.unit].seat;
        can_stand(battle.board.map(), base)
            && others.under(base).next().is_none()
            && !others.touching(base).any(is_enemy)
            && (self.allows)(battle, base)
    }

    /// In one chain if that can be done. None if there is no room, or nobody to set down.
    fn routes(&self, battle: &Battle, cell: Cell) -> Option<Vec<Route>> {
        let models: Vec<_> = battle.survivors(self.unit).collect();
        let footprints: Vec<_> = models.iter().map(|model| model.card.footprint).collect();
        let spot = models.first()?.base.moved_to(cell);
        let enemy = battle.nearest_enemy(self.unit, spot);
        let facing = enemy.map_or(spot.facing, |enemy| spot.facing_toward(enemy.base));
        let others = self.others(battle);
        let fits = |base| self.fits(battle, &others, base);
        let layout = |link| plan_layout(&footprints, cell, facing, self.zone, link, fits);
        let anyhow = Length::inches(Map::LONGEST_SIDE.into());
        let bases = layout(battle.marching_link(self.unit)).or_else(|| layout(anyhow))?;
        let placed = models.iter().zip(bases);
        Some(
            placed
                .map(|(model, end)| Route {
                    model: model.id,
                    path: Vec::new(),
                    end,
                })
                .collect(),
        )
    }
}
