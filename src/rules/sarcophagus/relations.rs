//! How models stand to one another: friend or foe, near or far, engaged, led.

use super::common::*;
use super::fighter::Stage;

const AURA: Length = inches(12);

/// Farther apart in height than this, models are not in contact.
const STOREY: Length = Length::from_thousandths(1500);

impl World {
    pub fn is_present(&self, model: ModelId) -> bool {
        self.board[model].is_on_table()
    }

    /// On the table and on its feet.
    pub fn is_standing(&self, model: ModelId) -> bool {
        self.is_present(model) && self[model].is_upright()
    }

    pub fn base_of(&self, model: ModelId) -> Base {
        self.board[model].base
    }

    pub fn cell_of(&self, model: ModelId) -> Cell {
        self.board[model].base.at
    }

    pub fn is_within(&self, one: ModelId, other: ModelId, range: i32) -> bool {
        self.board.gap(one, other) <= inches(range)
    }

    /// Every model on the table.
    pub fn everyone(&self) -> impl Iterator<Item = ModelId> + Clone {
        self.board.on_table().map(|model| model.id)
    }

    /// Every model that a side has ever had, the fallen too.
    pub fn roster(&self, side: Side) -> impl Iterator<Item = ModelId> + Clone {
        let own = self.board.models().filter(move |model| model.seat == side);
        own.map(|model| model.id)
    }

    pub fn present(&self, side: Side) -> impl Iterator<Item = ModelId> + Clone {
        self.roster(side).filter(|&model| self.is_present(model))
    }

    pub fn present_in(&self, group: UnitId) -> Vec<ModelId> {
        self.board
            .members_on_table(group)
            .map(|model| model.id)
            .collect()
    }

    pub fn is_hostile(&self, one: Side, other: Side) -> bool {
        one != other && !(one.is_some() && other.is_some() && self.profiles.scenario.is_allied())
    }

    pub fn are_foes(&self, one: ModelId, other: ModelId) -> bool {
        self.is_hostile(self.board[one].seat, self.board[other].seat)
    }

    pub fn foes(&self, model: ModelId) -> impl Iterator<Item = ModelId> + Clone {
        self.everyone()
            .filter(move |&other| self.are_foes(model, other))
    }

    /// It is not among them itself.
    pub fn allies(&self, model: ModelId) -> impl Iterator<Item = ModelId> + Clone {
        let is_ally = move |&other: &ModelId| other != model && !self.are_foes(model, other);
        self.everyone()
            .filter(is_ally)
            .filter(|&ally| !self[ally].is_by_nature(Nature::Vehicle))
    }

    pub fn allies_within(&self, model: ModelId, range: i32) -> Vec<ModelId> {
        self.allies(model)
            .filter(|&ally| self.is_within(model, ally, range))
            .collect()
    }

    /// Itself first.
    pub fn self_and_allies_within(&self, model: ModelId, range: i32) -> Vec<ModelId> {
        [vec![model], self.allies_within(model, range)].concat()
    }

    pub fn foes_within(&self, model: ModelId, range: i32) -> Vec<ModelId> {
        self.foes(model)
            .filter(|&foe| self.is_within(model, foe, range))
            .collect()
    }

    /// Whether no enemy of a side is nearer to this base than so many inches.
    pub fn is_clear_of_foes(&self, side: Side, base: Base, range: i32) -> bool {
        let mut foes = self
            .board
            .on_table()
            .filter(|it| self.is_hostile(side, it.seat));
        foes.all(|foe| foe.base.gap(base) >= inches(range))
    }

    /// Of equals, the first.
    pub fn nearest(
        &self,
        to: ModelId,
        models: impl IntoIterator<Item = ModelId>,
    ) -> Option<ModelId> {
        models
            .into_iter()
            .min_by_key(|&model| self.board.gap(to, model))
    }

    pub fn touches(&self, one: ModelId, other: ModelId) -> bool {
        self.would_touch(self.base_of(one), self.board[one].raised, other)
    }

    /// Whether a base there, so far off the ground, would be in contact with a model.
    pub fn would_touch(&self, base: Base, raised: Length, other: ModelId) -> bool {
        let elevation = || self.board.map().ground_under(base) + raised;
        base.touches(self.base_of(other))
            && (elevation() - self.board.figure(other).elevation).abs() <= STOREY
    }

    /// In base contact, or held by a weapon's reach. Both must be on the table.
    pub fn are_locked(&self, one: ModelId, other: ModelId) -> bool {
        let holds = |holder: ModelId, held| {
            self[holder].duty.holds_at_bay.contains(&held)
                && self[holder].is_upright()
                && self.board.gap(holder, held) <= self[holder].reach()
        };
        self.touches(one, other) || holds(one, other) || holds(other, one)
    }

    /// The enemies that keep it in close combat. The downed engage nobody.
    pub fn engaging(&self, model: ModelId) -> impl Iterator<Item = ModelId> + Clone {
        self.foes(model).filter(move |&foe| {
            self.is_present(model) && self.are_locked(model, foe) && self.can_engage(foe)
        })
    }

    pub fn can_engage(&self, model: ModelId) -> bool {
        self[model].is_upright() && !self[model].is_by_nature(Nature::Vehicle)
    }

    pub fn is_engaged(&self, model: ModelId) -> bool {
        self.engaging(model).next().is_some()
    }

    /// Engaged by two enemies that do not touch each other.
    pub fn is_flanked(&self, model: ModelId) -> bool {
        let foes: Vec<_> = self.engaging(model).collect();
        foes.iter()
            .any(|&one| foes.iter().any(|&other| !self.touches(one, other)))
    }

    /// The first Leader of a side; of a Deceiver's two figures, the one that is not dismissed.
    pub fn primary_leader(&self, side: Side) -> Option<ModelId> {
        let mut leaders = self.roster(side).filter(|&it| self[it].is_leader());
        let serial = self[leaders.clone().next()?].serial;
        leaders.find(|&it| self[it].serial == serial && self[it].duty.exit != Some(Exit::Dismissed))
    }

    /// The Leader whose Aura of Command it is in; of two, the steadier.
    pub fn commander_of(&self, model: ModelId) -> Option<ModelId> {
        let leaders = self
            .roster(self[model].side)
            .filter(|&it| self[it].is_leader());
        let primary = self.primary_leader(self[model].side)?;
        let serves = |leader: ModelId| {
            leader != model
                && self.is_present(leader)
                && !self[leader].is(Status::Shock)
                && (leader == primary || self.board[leader].unit == self.board[model].unit)
        };
        let is_relayed = |leader| {
            let relays =
                |ally| self[ally].has(Trait::CruelTaskmaster) && self.is_within(model, ally, 3);
            leader == primary && self.allies(model).any(relays)
        };
        let reaches = |leader: ModelId| {
            self.board.gap(leader, model) <= AURA
                || is_relayed(leader)
                || (self[leader].has(Trait::LeaderOfThePack)
                    && self.is_within(leader, model, 18)
                    && self.sees(leader, model))
        };
        let commanders = leaders.filter(|&leader| serves(leader) && reaches(leader));
        commanders.min_by_key(|&leader| self[leader].grit())
    }

    /// Whether it is in the aura and the sight of a Leader with this trait.
    pub fn is_inspired(&self, model: ModelId, by: Trait) -> bool {
        let commander = self.commander_of(model);
        commander.is_some_and(|leader| self[leader].has(by) && self.sees(leader, model))
    }

    /// Whether its activation has begun and is not over.
    pub fn is_active(&self, model: ModelId) -> bool {
        self[model].duty.stage == Stage::Active
    }

    /// Drones and hounds that come with a model, wards and decoys are no part of the head count.
    pub fn is_counted(&self, model: ModelId) -> bool {
        let fighter = &self[model];
        fighter.duty.owner.is_none()
            && !fighter.is_by_nature(Nature::Vehicle)
            && fighter.duty.exit != Some(Exit::Dismissed)
            && fighter.duty.double.is_none_or(|double| model < double)
    }

    /// The world as it would be after a move, for a preview.
    pub fn after(&self, route: &crate::engine::Route) -> Self {
        Self {
            board: self.board.after(std::slice::from_ref(route)),
            ..self.clone()
        }
    }

    /// As everybody may know it.
    pub fn label_of(&self, model: ModelId) -> Text {
        if self[model].duty.is_disguised {
            super::sheet::UNKNOWN.into()
        } else {
            self.board[model].card.name.clone()
        }
    }

    /// How far a base is from the nearest edge of the table, and which edge that is.
    pub fn nearest_edge(&self, base: Base) -> (Length, Facing) {
        let edges = EDGES.map(|edge| (self.gap_to_edge(base, edge), edge));
        edges.into_iter().min().expect("there are four edges")
    }

    /// Nothing for a base in the outermost cells.
    pub fn gap_to_edge(&self, base: Base, edge: Facing) -> Length {
        let (table, bounds) = (self.board.map().zone(), base.bounds());
        inches(i32::from(match edge {
            Facing::North => bounds.first.row,
            Facing::West => bounds.first.column,
            Facing::South => table.last.row - bounds.last.row,
            _ => table.last.column - bounds.last.column,
        }))
    }
}

pub const EDGES: [Facing; 4] = [Facing::North, Facing::East, Facing::South, Facing::West];
