//! The Wall of Souls and the Bael Fire orbs. A mystic's attacks are among its weapons.

use super::{Power, SPELL_RANGE};
use crate::engine::{Action, Habit, ModelId, Preview, Purpose, Spots, Step};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Deed, Menu, Offer};
use crate::rules::vor::fitness::{Allowed, refuse_if};
use crate::rules::vor::game::Game;
use crate::rules::vor::markers::{self, MarkerKind};
use crate::rules::vor::morale;
use crate::rules::vor::profile::Ability;
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::scene::Scene;
use crate::rules::vor::state::Status;
use crate::table::{Base, Cell, Facing, Length, Ray, Template};

const WALL: Power = Power {
    ability: Ability::WallOfSouls,
    verb: "wall",
    cost: 5,
};
const ORB: Power = Power {
    ability: Ability::BaelFireOrbs,
    verb: "orb",
    cost: 3,
};

pub fn offers(battle: &Battle, crew: &[ModelId]) -> Vec<Offer> {
    let wall = WALL.offer(
        battle,
        crew,
        |it| has_uses_left(battle, it, &WALL, 1),
        |_, mystic| wall_sites(mystic),
    );
    let orb = ORB.offer(
        battle,
        crew,
        |it| has_uses_left(battle, it, &ORB, 3),
        |_, mystic| {
            Menu::answer(Deed::action(&[mystic], move |cx| {
                if manifests(cx, mystic, &ORB)? {
                    cx.model_mut(mystic).stack(Status::Orb);
                }
                Ok(())
            }))
        },
    );
    // Worth having with the MP that are left over.
    wall.into_iter()
        .chain(orb)
        .map(|offer| offer.merit(0.1))
        .collect()
}

fn has_uses_left(battle: &Battle, mystic: ModelId, power: &Power, most: u8) -> Allowed {
    let used = battle.model(mystic).count(Status::Invoked(power.ability));
    refuse_if(used >= most.into(), Refusal::UsedUp(most))
}

/// The MP and the use are gone whether or not it works.
fn manifests(cx: &mut Game, mystic: ModelId, power: &Power) -> Step<bool> {
    cx.model_mut(mystic).pay(power.cost);
    cx.model_mut(mystic).stack(Status::Invoked(power.ability));
    let action = Action::new(
        Purpose::Ability,
        mystic,
        format!("calls on {}", power.ability.name()),
    );
    cx.act(action, |cx| morale::brains_test(cx, mystic, 0))
}

/// `wall ACTOR CELL [face FACING]`. It stands square to the mystic unless it is turned.
fn wall_sites(mystic: ModelId) -> Menu {
    let survey = move |battle: &Battle| {
        let (scene, base) = (Scene::new(battle), battle.board[mystic].base);
        let cells = Template::within_gap(base, SPELL_RANGE).cells().into_iter();
        let seen = cells.filter(|&it| {
            battle.board.map().contains(it) && !base.covers(it) && scene.sees_spot(mystic, it)
        });
        let threat = battle
            .nearest_enemy(mystic)
            .map_or(base, |enemy| battle.board[enemy].base);
        (
            Spots::new(seen).suggesting(Ray::between(base, threat).cell_at(Length::inches(2))),
            (),
        )
    };
    let cells = Menu::cells("choose where it stands", survey, move |battle, _, cell| {
        let square = battle.board[mystic].base.facing_toward(Base::point(cell));
        raise_wall(mystic, cell, square).or_more(move |_| {
            let facings = Menu::facings(|facing| raise_wall(mystic, cell, facing));
            Menu::list(
                "confirm, or turn it",
                [Offer::to("face", "Face", facings).purpose(Purpose::Adjust)],
            )
        })
    });
    cells.explaining(|_, cell| format!("{cell} is not within 12\" and in sight"))
}

fn raise_wall(mystic: ModelId, cell: Cell, facing: Facing) -> Menu {
    let kind = MarkerKind::SoulWall(mystic, facing);
    let deed = Deed::action(&[mystic], move |cx| {
        if manifests(cx, mystic, &WALL)? {
            markers::add(cx, kind, cell);
        }
        Ok(())
    });
    Menu::answer(deed).preview(move |battle, _| Preview {
        area: kind
            .base_at(cell)
            .cells()
            .filter(|&it| battle.board.map().contains(it))
            .collect(),
        ..Preview::saying(format!("works on {}-", battle.stats(mystic).brn))
    })
}

/// At a mystic's activation its wall goes, unless it is paid for and tested again.
pub fn keep_up_wall(cx: &mut Game, mystic: ModelId) -> Step {
    if !cx.markers().any(|it| is_wall_of(mystic, it.kind)) {
        return Ok(());
    }
    let habit = Habit::new("keep-wall", cx.board[mystic].unit);
    let stands = cx.is_on_table(mystic)
        && cx.may_spend(mystic, WALL.cost).is_ok()
        && cx.confirm(
            cx.seat_of(mystic),
            "keep up the Wall of Souls, for 5 MP?",
            habit,
            false,
        )?
        && manifests(cx, mystic, &WALL)?;
    if !stands {
        drop_wall(cx, mystic);
    }
    Ok(())
}

pub fn drop_wall(cx: &mut Game, mystic: ModelId) {
    markers::remove_where(cx, |kind| is_wall_of(mystic, kind));
}

fn is_wall_of(mystic: ModelId, kind: MarkerKind) -> bool {
    matches!(kind, MarkerKind::SoulWall(own, _) if own == mystic)
}

pub fn orb_deflects(cx: &mut Game, mystic: ModelId) -> Step<bool> {
    let habit = Habit::new("orb", cx.board[mystic].unit);
    let deflects = cx.is(mystic, Status::Orb)
        && cx.passes(mystic, "orb", 4)?
        && cx.confirm(
            cx.seat_of(mystic),
            format!("spend an orb to shield {mystic}?"),
            habit,
            true,
        )?;
    if deflects {
        cx.model_mut(mystic).unstack(Status::Orb);
        cx.note(mystic, "turns the shot aside with an orb");
    }
    Ok(deflects)
}
