//! Picking up, carrying and dropping the resources of a Resource Raid.

use super::battle::Battle;
use super::deed::{Crew, Deed, Menu, Offer, able};
use super::fitness::refuse_if;
use super::game::Game;
use super::markers::{self, Marker, MarkerKind};
use super::refusal::Refusal;
use super::state::Status;
use crate::engine::{Action, ModelId, Preview, Purpose, Step};
use crate::force::Points;
use crate::table::Cell;

pub const RESOURCE_WORTH: Points = Points(50);
/// In MP, for each try at picking one up, and again for carrying it.
pub const BURDEN: i32 = 2;

fn underfoot(battle: &Battle, model: ModelId) -> Option<Marker> {
    let base = battle.board[model].base;
    battle
        .markers()
        .find(|it| it.kind == MarkerKind::Resource && it.catches(base))
}

/// `pick-up ACTOR` and `drop ACTOR`
pub fn offers(battle: &Battle, crew: &Crew) -> Vec<Offer> {
    let (carriers, others): (Vec<_>, Vec<_>) = crew
        .iter()
        .partition(|&&it| battle.is(it, Status::Carrying));
    let finders: Vec<_> = others
        .into_iter()
        .filter(|&it| underfoot(battle, it).is_some())
        .collect();
    let mut offers = Vec::new();
    if !finders.is_empty() {
        let can = |model| {
            refuse_if(!battle.profile(model).is_infantry(), Refusal::NoHands)?;
            battle.may_spend(model, BURDEN)
        };
        let menu = able(&finders, can).map_or_else(Menu::from, |able| {
            let model = able[0];
            Menu::answer(Deed::action(&[model], move |cx| pick_up(cx, model))).preview(
                move |battle, _| {
                    Preview::saying(format!("{model} lifts it on {}-", battle.stats(model).pow))
                },
            )
        });
        let offer = Offer::to("pick-up", "Pick up the resource", menu).purpose(Purpose::Ability);
        offers.push(offer.costing(BURDEN).merit(RESOURCE_WORTH.0.into()));
    }
    offers.extend(carriers.first().map(|&model| {
        let deed = Deed::action(&[model], move |cx| {
            let_go(cx, model);
            Ok(())
        });
        Offer::answer("drop", "Drop the resource", deed).purpose(Purpose::Ability)
    }));
    offers
}

fn pick_up(cx: &mut Game, model: ModelId) -> Step {
    cx.model_mut(model).pay(BURDEN);
    cx.act(
        Action::new(Purpose::Ability, model, "heaves at the resource"),
        |cx| {
            if let Some(resource) = underfoot(cx, model)
                && cx.passes(model, "power", cx.stats(model).pow)?
            {
                markers::remove(cx, resource);
                let state = cx.model_mut(model);
                state.set(Status::Carrying);
                state.mp = (state.mp - BURDEN).max(0);
                cx.note(model, "picks it up");
            }
            Ok(())
        },
    )
}

/// For a model that has been attacked.
pub fn jostle(cx: &mut Game, model: ModelId) -> Step {
    if cx.is(model, Status::Carrying) && !cx.passes(model, "grip", cx.stats(model).pow)? {
        let_go(cx, model);
    }
    Ok(())
}

/// A passenger's falls where its transport is.
pub fn let_go(cx: &mut Game, model: ModelId) {
    let bearer = cx.model(model).transport().unwrap_or(model);
    let_go_at(cx, model, cx.board[bearer].base.at);
}

pub fn let_go_at(cx: &mut Game, model: ModelId, cell: Cell) {
    if cx.model_mut(model).clear(Status::Carrying) {
        markers::add(cx, MarkerKind::Resource, cell);
        cx.note(model, "drops the resource");
    }
}
