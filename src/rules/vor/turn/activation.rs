//! One unit's activation, from handing out its MP to the tests at its end.

use serde::{Deserialize, Serialize};

use super::actions;
use crate::engine::{Ask, ModelId, Purpose, Step, UnitId};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Deed, DeedKind, Menu, Offer};
use crate::rules::vor::game::Game;
use crate::rules::vor::settings::Squads;
use crate::rules::vor::state::{Panic, Spur, Status};
use crate::rules::vor::{abilities, battle_terrain, holding, morale, movement, scenario};
use crate::table::Length;

/// What an execution adds to a squad's move.
const FORCED_MARCH: i32 = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Activation {
    /// Two, if a squad has just split.
    pub units: Vec<UnitId>,
    /// Nothing but declarations has been made so far.
    pub declaring: bool,
    /// The last model to act by itself.
    pub acting: Option<ModelId>,
    /// What has been shot at; none for bare ground.
    pub targets: Vec<Option<UnitId>>,
    /// The MP that a group has set aside for moving.
    pub pace: i32,
}

pub fn begin(cx: &mut Game, unit: UnitId) -> Step {
    cx.activate(unit);
    cx.unit_mut(unit).this_turn.activated = true;
    cx.state_mut().activation = Some(Activation {
        units: vec![unit],
        declaring: true,
        acting: None,
        targets: Vec::new(),
        pace: 0,
    });
    let models = cx.present(unit);
    for &model in &models {
        let state = cx.model_mut(model);
        state.end_hold();
        state.clear(Status::Orb);
        state.clear(Status::Fumbled);
    }
    let is_idle = sits_out(cx, unit)?;
    if is_idle || cx.unit(unit).panic.is_some() {
        for &model in &models {
            abilities::drop_wall(cx, model);
        }
    }
    if is_idle {
        return end(cx);
    }
    let panic = cx.unit_mut(unit).panic.take();
    for &model in &models {
        cx.hand_out_mp(model)?;
    }
    let is_group = cx.moves_as_group(models[0]);
    if panic == Some(Panic::PushedBack) {
        if is_group {
            cx.set_pace(&models, i32::MAX);
        }
        movement::flee(cx, unit)?;
        return end(cx);
    }
    for &model in &models {
        abilities::keep_up_wall(cx, model)?;
    }
    if is_group {
        let ask = Ask::new(cx.seat_of_unit(unit)).about(unit);
        let pace = cx.ask(ask, |battle| pace_menu(battle, &models))?;
        cx.set_pace(&models, pace);
    }
    Ok(())
}

/// Whether it loses this activation. That ends paralysis, and puts off being pushed back.
fn sits_out(cx: &mut Game, unit: UnitId) -> Step<bool> {
    if cx.unit(unit).panic == Some(Panic::Paralyzed) {
        cx.unit_mut(unit).panic = None;
        cx.note(unit, "is paralyzed, and does nothing");
        return Ok(true);
    }
    Ok(scenario::is_stunned(cx, unit)? || battle_terrain::freezes(cx, unit)?)
}

impl Game {
    pub fn hand_out_mp(&mut self, model: ModelId) -> Step {
        let mut mp = self.full_mp(model);
        if self.unit_turn(model).slowed {
            mp = (mp + 1) / 2;
        }
        if self.model_mut(model).clear(Status::Shocked)
            && !self.passes(model, "body", self.stats(model).bod)?
        {
            mp /= 2;
            self.note(model, "is numbed, and has half its MP");
        }
        let stride = if self.is_spurred(model, Spur::March) {
            FORCED_MARCH
        } else {
            0
        };
        let state = self.model_mut(model);
        (state.allowance, state.mp, state.stride) = (mp, mp, stride);
        abilities::face_fears(self, model)
    }

    /// Each pays so many MP, or all that it has, and may then move that far.
    pub fn set_pace(&mut self, models: &[ModelId], pace: i32) {
        for &model in models {
            let state = self.model_mut(model);
            let paid = pace.min(state.mp);
            state.pay(paid);
            state.stride += paid;
        }
        if let Some(activation) = &mut self.state_mut().activation {
            activation.pace = pace;
        }
    }
}

/// `pace MP`. It suggests leaving enough to attack, unless the enemy is far off.
fn pace_menu(battle: &Battle, models: &[ModelId]) -> Menu<i32> {
    let (leader, most) = (
        models[0],
        models
            .iter()
            .map(|&it| battle.model(it).mp)
            .max()
            .unwrap_or(0),
    );
    let tactics = battle.board[leader].card.tactics;
    let is_near = |enemy| battle.board.gap(leader, enemy) <= tactics.speed + tactics.range;
    let sensible = if battle.enemies(leader).any(is_near) {
        tactics.speed
    } else {
        Length::inches(most)
    };
    let offer = |mp: i32| {
        let offer = Offer::answer(mp, format!("{mp} MP to move, {} to act", most - mp), mp);
        offer.preferred_if(mp == sensible.inches_rounded_down().min(most))
    };
    let paces = Menu::list("choose the MP for movement", (0..=most).map(offer));
    Menu::list(
        "declare the squad's movement",
        [Offer::to("pace", "Set the pace", paces).purpose(Purpose::Decide)],
    )
}

/// One command. The activation ends by itself once there is nothing left to do.
pub fn go_on(cx: &mut Game) -> Step {
    let models = cx.acting_models();
    let Some(&first) = models
        .iter()
        .find(|&&model| actions::has_anything_left(cx, model))
    else {
        return end(cx);
    };
    let deed = cx.ask(cx.seat_of(first), actions::menu)?;
    carry_out(cx, &deed, cx.board[first].unit)
}

fn carry_out(cx: &mut Game, deed: &Deed, unit: UnitId) -> Step {
    if deed.kind != DeedKind::Declaration {
        let one_by_one = cx.profiles.settings.squads == Squads::OneByOne;
        let previous = cx.state_mut().activation.as_mut().and_then(|activation| {
            activation.declaring = false;
            activation.acting.replace(deed.model?)
        });
        if let Some(finished) = previous.filter(|&it| one_by_one && Some(it) != deed.model) {
            cx.model_mut(finished).set(Status::Finished);
        }
    }
    if deed.kind == DeedKind::Attack {
        holding::expose(cx, deed.model.map_or(unit, |model| cx.board[model].unit))?;
    }
    deed.perform(cx)?;
    morale::settle(cx)
}

pub fn end(cx: &mut Game) -> Step {
    for model in cx.acting_models() {
        battle_terrain::take_toll(cx, model)?;
    }
    let units = cx
        .state_mut()
        .activation
        .take()
        .into_iter()
        .flat_map(|it| it.units);
    for unit in units {
        for model in cx.survivors(unit) {
            cx.model_mut(model).end_activation();
        }
        morale::settle(cx)?;
        morale::check_coherency(cx, unit)?;
    }
    morale::settle(cx)
}

impl Battle {
    pub fn acting_units(&self) -> &[UnitId] {
        self.state.activation.as_ref().map_or(&[], |it| &it.units)
    }

    fn acting_models(&self) -> Vec<ModelId> {
        self.acting_units()
            .iter()
            .flat_map(|&unit| self.present(unit))
            .collect()
    }

    pub fn is_declaring(&self) -> bool {
        self.state
            .activation
            .as_ref()
            .is_some_and(|it| it.declaring)
    }
}
