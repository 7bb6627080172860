//! What an answer sets in motion.

use std::sync::Arc;

use super::Vor;
use super::battle::Battle;
use super::fitness::Allowed;
use super::game::Game;
use super::refusal::Refusal;
use crate::engine::{self, Keep, ModelId, Step, Subject};
use crate::table::Length;

pub type Menu<T = Deed> = engine::Menu<Vor, T>;
pub type Offer<T = Deed> = engine::Offer<Vor, T>;

type Rule = dyn Fn(&mut Game) -> Step + Send + Sync;

#[derive(Clone)]
pub struct Deed {
    /// None where it is a whole squad's.
    pub model: Option<ModelId>,
    pub kind: DeedKind,
    rule: Arc<Rule>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeedKind {
    /// Further declarations may follow it.
    Declaration,
    Action,
    /// Enemies on hold may shoot first, so its rule must check that it is still possible.
    Attack,
}

impl Deed {
    pub fn new(crew: &[ModelId], kind: DeedKind, rule: impl Fn(&mut Game) -> Step + Keep) -> Self {
        let model = match crew {
            [only] => Some(*only),
            _ => None,
        };
        Self {
            model,
            kind,
            rule: Arc::new(rule),
        }
    }

    pub fn action(crew: &[ModelId], rule: impl Fn(&mut Game) -> Step + Keep) -> Self {
        Self::new(crew, DeedKind::Action, rule)
    }

    pub fn attack(crew: &[ModelId], rule: impl Fn(&mut Game) -> Step + Keep) -> Self {
        Self::new(crew, DeedKind::Attack, rule)
    }

    pub fn declaration(rule: impl Fn(&mut Game) -> Step + Keep) -> Self {
        Self::new(&[], DeedKind::Declaration, rule)
    }

    pub fn perform(&self, cx: &mut Game) -> Step {
        (self.rule)(cx)
    }
}

/// The models that one command is given to, the leader first. There is at least one.
pub type Crew = Arc<[ModelId]>;

impl Battle {
    /// What the log calls a crew.
    pub fn subject_of(&self, crew: &[ModelId]) -> Subject {
        match crew {
            [only] => (*only).into(),
            _ => self.board[crew[0]].unit.into(),
        }
    }
}

/// Those of a crew who can, or why the first cannot if none can.
pub fn able(crew: &[ModelId], can: impl Fn(ModelId) -> Allowed) -> Result<Crew, Refusal> {
    let able: Crew = crew
        .iter()
        .copied()
        .filter(|&model| can(model).is_ok())
        .collect();
    if able.is_empty() {
        can(crew[0])?;
    }
    Ok(able)
}

impl<T: Keep> Offer<T> {
    pub fn only_if(self, allowed: Allowed) -> Self {
        self.unless(allowed.err().map(|refusal| refusal.to_string()))
    }

    pub fn costing(self, mp: i32) -> Self {
        self.cost(format!("{mp} MP"))
    }
}

impl<T: Keep> From<Refusal> for Menu<T> {
    fn from(refusal: Refusal) -> Self {
        Self::closed(refusal.to_string())
    }
}

impl Battle {
    /// An offer for each enemy on the table, nearest first.
    pub fn target_offers(
        &self,
        model: ModelId,
        menu: impl Fn(&Battle, ModelId) -> Menu + Clone + Keep,
    ) -> Vec<Offer> {
        let mut enemies: Vec<_> = self
            .enemies(model)
            .map(|it| (self.board.gap(model, it), it))
            .collect();
        enemies.sort();
        let offer = |(gap, enemy): (Length, ModelId)| {
            let menu = menu.clone();
            let label = format!("{} {gap}", self.profile(enemy).name);
            Offer::then(enemy, label, move |battle| menu(battle, enemy))
        };
        enemies.into_iter().map(offer).collect()
    }
}
