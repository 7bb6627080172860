//! The elements that scenarios are composed of, and what each may do.

use super::control::{ControlPoints, Safehouse, Storm, SuddenEnd};
use super::exits::{Escape, Helicopter, Ward};
use super::forces::{Climbers, Levy, Reserves};
use super::hauls::{Cargo, Kidnapping, Salvage};
use super::searches::{Searches, Vaults};
use super::strays::{Arrivals, Neutrals, Risen};
use super::tasks::Task;
use super::works::{Caravan, Radio, Sows, Wreck};
use crate::force::ModelSpec;
use crate::rules::sarcophagus::common::*;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Element {
    Arrivals(Arrivals),
    Caravan(Caravan),
    Cargo(Cargo),
    Climbers(Climbers),
    ControlPoints(ControlPoints),
    Exit(Escape),
    Helicopter(Helicopter),
    Kidnapping(Kidnapping),
    Levy(Levy),
    Neutrals(Neutrals),
    Radio(Radio),
    Reserves(Reserves),
    Risen(Risen),
    Safehouse(Safehouse),
    Salvage(Salvage),
    Searches(Searches),
    Sows(Sows),
    Storm(Storm),
    SuddenEnd(SuddenEnd),
    Vaults(Vaults),
    Ward(Ward),
    Wreck(Wreck),
}

impl Element {
    pub fn rule(&self) -> &dyn Rule {
        match self {
            Self::Arrivals(rule) => rule,
            Self::Caravan(rule) => rule,
            Self::Cargo(rule) => rule,
            Self::Climbers(rule) => rule,
            Self::ControlPoints(rule) => rule,
            Self::Exit(rule) => rule,
            Self::Helicopter(rule) => rule,
            Self::Kidnapping(rule) => rule,
            Self::Levy(rule) => rule,
            Self::Neutrals(rule) => rule,
            Self::Radio(rule) => rule,
            Self::Reserves(rule) => rule,
            Self::Risen(rule) => rule,
            Self::Safehouse(rule) => rule,
            Self::Salvage(rule) => rule,
            Self::Searches(rule) => rule,
            Self::Sows(rule) => rule,
            Self::Storm(rule) => rule,
            Self::SuddenEnd(rule) => rule,
            Self::Vaults(rule) => rule,
            Self::Ward(rule) => rule,
            Self::Wreck(rule) => rule,
        }
    }

    /// Such an element takes all of the [sites](super::Progress::sites) for its own.
    pub fn has_sites(&self) -> bool {
        use Element::*;
        matches!(
            self,
            Caravan(_)
                | ControlPoints(_)
                | Radio(_)
                | Safehouse(_)
                | Searches(_)
                | Sows(_)
                | Storm(_)
                | Vaults(_)
                | Wreck(_)
        )
    }
}

/// The points at which an element acts.
pub(super) trait Rule {
    fn cast(&self) -> Vec<&ModelSpec> {
        Vec::new()
    }

    /// Before deployment.
    fn set_out(&self, _cx: &mut Cx) -> Step {
        Ok(())
    }

    fn top_of_turn(&self, _cx: &mut Cx) -> Step {
        Ok(())
    }

    /// What a player's model may do by INTERACT.
    fn tasks(&self, _world: &World, _model: ModelId, _seat: Seat) -> Vec<Task> {
        Vec::new()
    }

    fn on_move(&self, _cx: &mut Cx, _model: ModelId) -> Step {
        Ok(())
    }

    /// After every action.
    fn take_stock(&self, _cx: &mut Cx) -> Step {
        Ok(())
    }

    fn bottom_of_turn(&self, _cx: &mut Cx) -> Step {
        Ok(())
    }

    /// When time runs out.
    fn at_the_end(&self, _cx: &mut Cx) {}
}
