//! Frenzy, the Fearsome Roar, the Mighty Leap and Maternal Rage.

use super::{Power, within_spell_range};
use crate::engine::{Action, Event, ModelId, Preview, Purpose, Spots, Step};
use crate::rules::vor::attack::Blow;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Deed, Menu, Offer};
use crate::rules::vor::game::Game;
use crate::rules::vor::movement::{self, Gait, Going};
use crate::rules::vor::profile::Ability;
use crate::rules::vor::scene::Scene;
use crate::rules::vor::state::Status;
use crate::rules::vor::{damage, holding, melee, morale};
use crate::table::{Base, Cell, Length, Ray, Template};

const FRENZY: Power = Power {
    ability: Ability::Frenzy,
    verb: "frenzy",
    cost: 0,
};
const ROAR: Power = Power {
    ability: Ability::FearsomeRoar,
    verb: "roar",
    cost: 2,
};
const LEAP: Power = Power {
    ability: Ability::MightyLeap,
    verb: "leap",
    cost: 5,
};

const RECOIL: Length = Length::inches(2);
/// A leap is this many inches and a roll more.
const LEAP_START: i32 = 5;

pub fn offers(battle: &Battle, crew: &[ModelId]) -> Vec<Offer> {
    let gap = battle
        .nearest_enemy(crew[0])
        .map_or(Length::ZERO, |it| battle.board.gap(crew[0], it));
    let frenzy = FRENZY.declaration(battle, crew, |cx, model| {
        cx.model_mut(model).set(Status::Invoked(Ability::Frenzy))
    });
    let frenzy = frenzy.map(|offer| offer.preferred_if(gap <= Length::inches(4)));
    let roar = ROAR.offer(battle, crew, |_| Ok(()), roar_targets);
    let leap = LEAP.offer(battle, crew, |model| battle.may_move(model), leap_targets);
    let is_far = gap > Length::inches(battle.legs(crew[0]).max(LEAP_START + 3));
    let leap = leap.map(|offer| offer.merit(if is_far { 1.0 } else { 0.0 }));
    [frenzy, roar, leap].into_iter().flatten().collect()
}

/// `roar ACTOR MODEL`
fn roar_targets(battle: &Battle, model: ModelId) -> Menu {
    let at = move |battle: &Battle, target| match within_spell_range(battle, model, target) {
        Err(refusal) => refusal.into(),
        Ok(()) => Menu::answer(Deed::action(&[model], move |cx| roar(cx, model, target)))
            .preview(|_, _| Preview::saying("passes GUT, or recoils 2\"")),
    };
    Menu::list("choose whom to roar at", battle.target_offers(model, at))
}

fn roar(cx: &mut Game, model: ModelId, target: ModelId) -> Step {
    cx.model_mut(model).pay(ROAR.cost);
    cx.act(
        Action::new(Purpose::Ability, model, "roars at").at(target),
        |cx| {
            if morale::guts_test(cx, target, 0)? {
                return Ok(());
            }
            cx.model_mut(target).set(Status::Cowed(model));
            cx.note(target, "is cowed");
            if cx.is_held_in_melee(target) && !melee::break_away(cx, target)? {
                return Ok(());
            }
            let base = cx.board[target].base;
            let away = Ray::between(cx.board[model].base, base).moved_to(Base::point(base.at));
            movement::shove(cx, target, away.cell_at(RECOIL), Some(model))?;
            cx.model_mut(target).clear(Status::Disengaged);
            Ok(())
        },
    )
}

/// A model that has been roared at may come closer only if it passes a Guts Test.
pub fn face_fears(cx: &mut Game, model: ModelId) -> Step {
    for status in cx.model(model).statuses.clone() {
        if let Status::Cowed(roarer) = status
            && (!cx.is_on_table(roarer) || morale::guts_test(cx, model, 0)?)
        {
            cx.model_mut(model).clear(status);
        }
    }
    Ok(())
}

/// `leap ACTOR MODEL` or `leap ACTOR toward CELL`
fn leap_targets(battle: &Battle, model: ModelId) -> Menu {
    let toward = move |cell: Cell| {
        Menu::answer(Deed::action(&[model], move |cx| leap(cx, model, cell))).preview(
            move |battle, _| {
                let landings = (1..=10).map(|roll| landing(battle, model, cell, roll).at);
                Preview {
                    area: landings.collect(),
                    ..Preview::saying("6\" to 15\"; ends its activation")
                }
            },
        )
    };
    let mut offers = battle.target_offers(model, move |battle, enemy| {
        toward(battle.board[enemy].base.at)
    });
    let survey = move |battle: &Battle| {
        let base = battle.board[model].base;
        let cells = Template::circle(base, Length::inches(LEAP_START + 10))
            .cells()
            .into_iter();
        (
            Spots::new(
                cells.filter(|&cell| battle.board.map().contains(cell) && !base.covers(cell)),
            ),
            (),
        )
    };
    let cells = Menu::cells("choose the direction", survey, move |_, _, cell| {
        toward(cell)
    });
    offers.push(Offer::to("toward", "Toward a spot", cells).minor());
    Menu::list("choose whom to leap at", offers)
}

/// The last place on the way that it may venture to, with firm ground and no vehicle.
fn landing(battle: &Battle, model: ModelId, toward: Cell, roll: i32) -> Base {
    let start = battle.board[model].base;
    let (way, gait) = (
        Ray::between(Base::point(start.at), Base::point(toward)),
        Gait::of(battle, model),
    );
    let vehicles = battle
        .board
        .on_table()
        .filter(|it| !battle.profile(it.id).is_infantry());
    let is_firm = |&base: &Base| {
        gait.can_stand(battle, base) && !vehicles.clone().any(|it| it.base.overlaps(base))
    };
    let places =
        (1..=LEAP_START + roll).map(|inches| start.moved_to(way.cell_at(Length::inches(inches))));
    let going = Going::new(battle, model, &[]);
    let mut places = places.filter(|&base| going.may_venture_to(base));
    let end = places.rfind(is_firm).unwrap_or(start);
    Base {
        facing: start.facing_toward(end),
        ..end
    }
}

fn leap(cx: &mut Game, model: ModelId, toward: Cell) -> Step {
    cx.model_mut(model).pay(LEAP.cost);
    cx.model_mut(model).lose_mp();
    cx.act(Action::new(Purpose::Move, model, "leaps"), |cx| {
        let roll = cx.d10(model, "distance")?;
        let (start, end) = (cx.board[model].base, landing(cx, model, toward, roll));
        let beneath = cx
            .everyone()
            .into_iter()
            .filter(|&it| it != model && cx.board[it].base.overlaps(end));
        for victim in beneath.collect::<Vec<_>>() {
            land_on(cx, model, end, victim)?;
        }
        if cx.is_on_table(model) && cx.has_room(model, end) {
            cx.emit(Event::Moved(model, vec![start.at, end.at], end.facing));
            cx.model_mut(model).moved += start.at.distance(end.at);
            damage::brush_crystals(cx, model)?;
            movement::arrive(cx, model)?;
        }
        Ok(())
    })?;
    holding::expose(cx, cx.board[model].unit)
}

fn land_on(cx: &mut Game, model: ModelId, end: Base, victim: ModelId) -> Step {
    if cx.is_on_table(victim) && !damage::dodges(cx, victim)? {
        damage::knock_down(cx, victim)?;
        damage::hit(cx, victim, Blow::new(6, -1), Some(model))?;
    }
    if cx.is_on_table(victim) {
        movement::step_aside(cx, victim, |base| !base.overlaps(end))?;
    }
    Ok(())
}

/// Every momma that sees a pup's killer will take revenge on it and its squad.
pub fn enrage_mommas(cx: &mut Game, victim: ModelId, killer: ModelId) {
    if !cx.has(victim, Ability::Insecure)
        || !cx.are_enemies(victim, killer)
        || !cx.is_on_table(killer)
    {
        return;
    }
    let (scene, grudge) = (Scene::new(cx), Status::Grudge(killer.mustered_in()));
    let mut mommas = cx.everyone();
    mommas.retain(|&it| {
        cx.has(it, Ability::MaternalRage)
            && !cx.are_enemies(it, victim)
            && !cx.is(it, grudge)
            && scene.sees(it, killer)
    });
    for momma in mommas {
        cx.model_mut(momma).set(grudge);
        cx.note(momma, format!("is enraged at {}", killer.mustered_in()));
    }
}
