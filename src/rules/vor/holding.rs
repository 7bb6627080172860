//! Holding an action, and intervening with it.

use std::sync::Arc;

use super::battle::Battle;
use super::deed::{Crew, Deed, Menu, Offer, able};
use super::fitness::{Allowed, refuse_if};
use super::game::Game;
use super::refusal::Refusal;
use super::scene::Scene;
use super::settings::Squads;
use super::shooting::{self, Shooter};
use super::state::Status;
use crate::engine::{Action, Habit, ModelId, Preview, Purpose, Route, Seat, Spots, Step, UnitId};
use crate::table::{Base, Cell, Facing, Length};

pub const HELD_MP: i32 = 5;
const LEAST_MP_TO_HOLD: i32 = 8;

/// `hold ACTOR [face FACING]`
pub fn hold_offer(battle: &Battle, crew: &Crew) -> Offer {
    let menu = able(crew, |model| may_hold(battle, model)).map_or_else(Menu::from, |crew| {
        let holding = move |facing| {
            let holders = crew.clone();
            Menu::answer(Deed::action(&crew, move |cx| hold(cx, &holders, facing)))
                .preview(|_, _| Preview::saying("wait, with 5 MP to interrupt"))
        };
        holding(None).or_more(move |_| {
            let facings = Menu::facings(|facing| holding(Some(facing)));
            Menu::list(
                "confirm, or turn",
                [Offer::to("face", "Face", facings).purpose(Purpose::Adjust)],
            )
        })
    });
    Offer::to("hold", "Hold", menu)
        .purpose(Purpose::Hold)
        .cost("all MP")
}

fn may_hold(battle: &Battle, model: ModelId) -> Allowed {
    let (stat, state) = (battle.full_mp(model), battle.model(model));
    refuse_if(state.is(Status::Hypnotized), Refusal::Hypnotized)?;
    refuse_if(state.is(Status::Dizzy), Refusal::Dizzy)?;
    refuse_if(state.is(Status::Stalled), Refusal::Stalled)?;
    battle.free_of_orders(model)?;
    refuse_if(stat < LEAST_MP_TO_HOLD, Refusal::TooSlowToHold(stat))?;
    let has_fired_for_free = !battle.profile(model).is_infantry() && battle.guns_fired(model) > 0;
    let has_acted = state.spent > 0 || state.moved > Length::ZERO || has_fired_for_free;
    refuse_if(has_acted || state.mp == 0, Refusal::AlreadySpent)
}

/// Infantry faces the nearest enemy, unless it is told otherwise.
fn hold(cx: &mut Game, crew: &[ModelId], facing: Option<Facing>) -> Step {
    cx.act(
        Action::new(Purpose::Hold, cx.subject_of(crew), "holds"),
        |cx| {
            for &model in crew {
                let toward_enemy = cx
                    .nearest_enemy(model)
                    .map(|it| cx.board[model].base.facing_toward(cx.board[it].base));
                if let Some(facing) = facing
                    .or(toward_enemy)
                    .filter(|_| cx.profile(model).is_infantry())
                {
                    cx.turn_to(model, facing);
                }
                let state = cx.model_mut(model);
                state.pay(state.mp);
                state.lose_mp();
                state.set(Status::Holding);
            }
            Ok(())
        },
    )
}

/// A point in the enemy's action at which holders could fire.
#[derive(Debug, Clone)]
pub struct Moment {
    /// Where the leading model is, which names the moment.
    pub cell: Cell,
    pub positions: Vec<(ModelId, Base)>,
}

/// Holders who have chosen to fire, and the place of their moment among those offered.
#[derive(Clone)]
pub struct Intervention {
    holders: Crew,
    target: UnitId,
    pub moment: usize,
}

impl Intervention {
    pub fn fire(&self, cx: &mut Game) -> Step {
        let scene = Scene::new(cx);
        let has_a_shot = |&it: &ModelId| {
            cx.is(it, Status::Holding) && Shooter::new(&scene, it).can_fire_at(self.target).is_ok()
        };
        let firing: Vec<_> = self
            .holders
            .iter()
            .copied()
            .filter(|&it| cx.is_on_table(it))
            .filter(has_a_shot)
            .collect();
        if !firing.is_empty() {
            shooting::volley(cx, &firing, self.target)?;
        }
        let all_at_once = cx.profiles.settings.squads == Squads::Group || firing.is_empty();
        for &model in if all_at_once {
            &self.holders[..]
        } else {
            &firing
        } {
            cx.model_mut(model).end_hold();
        }
        Ok(())
    }
}

/// The other seats that have somebody on hold, clockwise.
pub fn watching_seats(battle: &Battle, unit: UnitId) -> Vec<Seat> {
    let others = battle.clockwise_from(battle.seat_of_unit(unit)).skip(1);
    others
        .filter(|&seat| !holders_of(battle, seat).is_empty())
        .collect()
}

fn holders_of(battle: &Battle, seat: Seat) -> Vec<ModelId> {
    let own = battle
        .board
        .on_table()
        .filter(|it| it.seat == Some(seat))
        .map(|it| it.id);
    own.filter(|&it| battle.is(it, Status::Holding)).collect()
}

/// Lets holders fire at a unit where it stands: before it attacks, or once it has landed.
pub fn expose(cx: &mut Game, unit: UnitId) -> Step {
    for seat in watching_seats(cx, unit) {
        while let Some(&leader) = cx.squad(unit).first() {
            let now = Moment {
                cell: cx.board[leader].base.at,
                positions: Vec::new(),
            };
            match invite(cx, seat, unit, vec![now])? {
                Some(intervention) => intervention.fire(cx)?,
                None => break,
            }
        }
    }
    Ok(())
}

/// `intervene ACTOR [at CELL]` or `pass`. Nobody is asked who has no shot.
pub fn invite(
    cx: &mut Game,
    seat: Seat,
    target: UnitId,
    moments: Vec<Moment>,
) -> Step<Option<Intervention>> {
    let moments: Arc<[Moment]> = moments.into();
    cx.ask(seat, |battle| {
        let holders = holders_of(battle, seat);
        let chance = |holders: &[ModelId]| Chance {
            holders: holders.into(),
            target,
            moments: moments.clone(),
        };
        let mut offers = Vec::new();
        for unit in battle.board.units_of(seat) {
            let own: Vec<_> = holders
                .iter()
                .copied()
                .filter(|it| unit.members.contains(it))
                .collect();
            if let Some(&first) = own.first() {
                let gaps = moments
                    .iter()
                    .map(|it| battle.board[first].base.gap(Base::point(it.cell)));
                let habit = Habit::new("intervene", unit.id).at(gaps.min().unwrap_or_default());
                let chance = chance(&own);
                offers
                    .push(Offer::actor(unit.id, move |battle| chance.offers(battle)).habit(habit));
            }
        }
        for &holder in holders
            .iter()
            .filter(|_| battle.profiles.settings.squads != Squads::Group)
        {
            let chance = chance(&[holder]);
            offers.push(Offer::actor(holder, move |battle| chance.offers(battle)).minor());
        }
        offers.push(Offer::answer("pass", "Keep holding", None).purpose(Purpose::Decline));
        Menu::list(
            format!(
                "intervene against {} ({target})?",
                battle.board[target].name
            ),
            offers,
        )
    })
}

/// Some holders, and the moments that they could choose from.
#[derive(Clone)]
struct Chance {
    holders: Crew,
    target: UnitId,
    moments: Arc<[Moment]>,
}

impl Chance {
    fn offers(&self, battle: &Battle) -> Vec<Offer<Option<Intervention>>> {
        let is_open = (0..self.moments.len())
            .rev()
            .any(|moment| self.has_a_shot(battle, moment));
        let (planned, timed) = (self.clone(), self.clone());
        let menu = self.previewed(Menu::planned(move |battle| {
            Some(planned.at(planned.best_moment(battle)))
        }));
        let menu = menu
            .or_more(move |_| Menu::list("confirm, or pick the moment", [timed.clone().timing()]));
        let offer = Offer::to("intervene", "Intervene", menu)
            .purpose(Purpose::React)
            .preferred();
        vec![offer.unless((!is_open).then_some("has no shot"))]
    }

    fn timing(self) -> Offer<Option<Intervention>> {
        let surveyed = self.clone();
        let survey = move |battle: &Battle| {
            let moments = surveyed.moments.iter().enumerate();
            let open = moments
                .filter(|it| surveyed.has_a_shot(battle, it.0))
                .map(|it| it.1.cell);
            (
                Spots::new(open).suggesting(surveyed.moments[surveyed.best_moment(battle)].cell),
                (),
            )
        };
        let cells = Menu::cells("choose the moment", survey, move |_, _, cell| {
            let moment = self.moments.iter().position(|it| it.cell == cell);
            self.previewed(Menu::answer(moment.map(|moment| self.at(moment))))
        });
        Offer::to(
            "at",
            "At a point of the move",
            cells.explaining(|_, cell| format!("there is no shot at {cell}")),
        )
    }

    fn at(&self, moment: usize) -> Intervention {
        Intervention {
            holders: self.holders.clone(),
            target: self.target,
            moment,
        }
    }

    fn scene<'a>(&self, battle: &'a Battle, moment: usize) -> Scene<'a> {
        Scene::supposing(battle, self.moments[moment].positions.clone())
    }

    fn has_a_shot(&self, battle: &Battle, moment: usize) -> bool {
        let scene = self.scene(battle, moment);
        self.holders
            .iter()
            .any(|&it| Shooter::new(&scene, it).can_fire_at(self.target).is_ok())
    }

    /// Of equals, the earliest.
    fn best_moment(&self, battle: &Battle) -> usize {
        let promise = |&moment: &usize| {
            let scene = self.scene(battle, moment);
            -self
                .holders
                .iter()
                .map(|&it| Shooter::new(&scene, it).volley_promise(self.target))
                .sum::<i64>()
        };
        (0..self.moments.len())
            .min_by_key(promise)
            .unwrap_or_default()
    }

    fn previewed(&self, menu: Menu<Option<Intervention>>) -> Menu<Option<Intervention>> {
        let chance = self.clone();
        menu.preview(move |battle, chosen| {
            let moment = chosen.as_ref().map_or(0, |it| it.moment);
            let scene = chance.scene(battle, moment);
            let mut preview = shooting::volley_preview(&scene, &chance.holders, chance.target);
            let Moment { cell, positions } = &chance.moments[moment];
            preview
                .lines
                .insert(1, format!("as {} reaches {cell}", chance.target));
            preview.routes = positions
                .iter()
                .map(|&(model, end)| Route {
                    model,
                    path: Vec::new(),
                    end,
                })
                .collect();
            preview
        })
    }
}
