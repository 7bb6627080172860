//! What a rulebook must tell the engine.

use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    BadSetup, Board, Catalogue, Cx, Fate, Forbidden, MapChoice, Mark, Muster, Odds, OddsQuery,
    Placement, Rulebook, Ruling, Seat, Setup, Step, Subject,
};
use crate::force::{Bill, Force};
use crate::id::Id;

/// A value of the type is the rulebook's data, as loaded. The functions that play a game do not
/// see it, so that a save stands alone: all that they need goes into [`Self::Profiles`].
pub trait Ruleset: Sized + Send + Sync + 'static {
    /// Also the name of its folder in `assets`, which holds `forces/` and `glossary.ron`.
    const ID: &'static str;
    const NAME: &'static str;
    /// What sort of game it is, in a line.
    const BLURB: &'static str;

    /// Every word that a command of this game can begin with, for the help.
    const VERBS: &'static [&'static str];

    /// The markers that a referee may put on a model or take off it, such as `prone`.
    const REFEREE_MARKS: &'static [&'static str] = &[];

    /// All that is fixed for one game: the models' profiles, the scenario, the settings.
    type Profiles: Serialize + DeserializeOwned + Send + Sync;
    /// All that changes and is not on the [`Board`]. It is cloned for every command.
    type State: Clone + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync;

    fn load() -> Self;

    fn catalogue(&self) -> Catalogue;

    fn check_force(&self, force: &Force) -> Bill;

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden>;

    /// The table for these forces, where that and not the scenario decides it.
    fn table_for(&self, _forces: &[&Force]) -> Option<MapChoice> {
        None
    }

    /// Where a scenario fixes that models start.
    fn starts(&self, _scenario: &Id) -> Vec<Placement> {
        Vec::new()
    }

    /// Whether the forces are legal is not its concern, so long as their models exist.
    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup>;

    /// Whether the lists in the profiles and the state are as long as the rules expect, and
    /// every index into them is good. A stranger's save is refused if not. The engine has checked
    /// already that each seat, unit and model exists, and that no figure is absurd.
    fn is_sound(_world: &World<Self>) -> bool {
        true
    }

    /// Plays on a little: one deployment, one activation, the end of a turn. The engine calls it
    /// again and again until the game is [finished](Cx::finish), so the state must say what comes
    /// next. A step is run again from its start at every answer, so keep it short.
    ///
    /// Models that the set-up places are on the table before the first step, which must not
    /// deploy them again.
    fn step(cx: &mut Cx<Self>) -> Step;

    /// Adds what players should see beside a subject. It is called for every subject after
    /// every command, so it must be quick.
    fn marks(world: &World<Self>, subject: Subject, marks: &mut Vec<Mark>);

    /// Draws afresh, with [`Cx::dice`], whatever `seat` cannot know, so that a computer player
    /// can look ahead without cheating. It is called at the open question, in mid-step.
    fn imagine(_cx: &mut Cx<Self>, _seat: Seat) {}

    /// Brings the state into line with a referee's change, which the board already shows. A
    /// marker is for this function to set. It is called between steps.
    fn refereed(_cx: &mut Cx<Self>, _ruling: &Ruling) {}

    /// The rules for what happens between linked battles; see [`Cx::fight`].
    fn campaign() -> Option<&'static Rulebook> {
        None
    }

    /// Takes a seat that has conceded out of a game that goes on. It is called between steps.
    fn withdraw(cx: &mut Cx<Self>, seat: Seat) {
        let models = cx.board.models();
        let alive = models.filter(|model| model.seat == Some(seat) && model.is_alive());
        for model in alive.map(|model| model.id).collect::<Vec<_>>() {
            cx.remove(model, Fate::Fled, None);
        }
    }
}

/// A game before its first step.
pub struct Opening<R: Ruleset> {
    pub profiles: R::Profiles,
    pub state: R::State,
    /// Each seat's units in turn, in the order of its force file. They become `a`, `b` and so on.
    pub musters: Vec<Muster>,
}

/// Everything that a rule may read, secrets included.
pub struct World<R: Ruleset> {
    pub board: Board,
    pub state: R::State,
    pub profiles: Arc<R::Profiles>,
    pub setup: Arc<Setup>,
}

impl<R: Ruleset> Clone for World<R> {
    fn clone(&self) -> Self {
        Self {
            board: self.board.clone(),
            state: self.state.clone(),
            profiles: Arc::clone(&self.profiles),
            setup: Arc::clone(&self.setup),
        }
    }
}
