//! Jumping.

use super::{Gait, Going, forced, perils};
use crate::engine::{Action, Event, ModelId, Preview, Purpose, Route, Spots, Step};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::battle_terrain::Effect;
use crate::rules::vor::deed::{Deed, Menu, Offer};
use crate::rules::vor::game::Game;
use crate::rules::vor::profile::Drive;
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::state::Status;
use crate::rules::vor::{damage, holding, melee};
use crate::table::{Base, Length, cells_between};

#[derive(Debug, Clone, Copy)]
struct Jump {
    cost: i32,
    across: i16,
    up: Length,
}

const JUMP: Jump = Jump {
    cost: 4,
    across: 2,
    up: Length::INCH,
};
const BOUND: Jump = Jump {
    cost: 8,
    across: 6,
    up: Length::inches(3),
};
const GREAT_BOUND: Jump = Jump {
    cost: 8,
    across: 8,
    up: Length::inches(4),
};

/// `jump MODEL CELL`, and `bound MODEL CELL` in light gravity.
pub fn jump_offer(battle: &Battle, model: ModelId) -> Vec<Offer> {
    let profile = battle.profile(model);
    let has_legs = profile
        .vehicle
        .is_none_or(|vehicle| vehicle.drive == Drive::Walker);
    let mut offers = Vec::new();
    if profile.is_infantry() {
        offers.push(JUMP.offer("jump", "Jump", battle, model));
    }
    if has_legs && battle.under(Effect::LightGravity) {
        let bound = if profile.is_large() {
            GREAT_BOUND
        } else {
            BOUND
        };
        offers.push(bound.offer("bound", "Bound", battle, model));
    }
    offers
}

impl Jump {
    fn offer(
        self,
        word: &'static str,
        label: &'static str,
        battle: &Battle,
        model: ModelId,
    ) -> Offer {
        let survey = move |battle: &Battle| {
            let start = battle.board[model].base;
            let around = Base::point(start.at).bounds().grown(self.across).cells();
            (
                Spots::new(
                    around.filter(|&cell| self.can_land(battle, model, start.moved_to(cell))),
                ),
                (),
            )
        };
        let cells = Menu::cells("choose where to land", survey, move |battle, _, cell| {
            let start = battle.board[model].base;
            let route = Route {
                model,
                path: vec![start.at, cell],
                end: start.moved_to(cell),
            };
            Menu::answer(Deed::action(&[model], move |cx| {
                self.make(cx, model, start.moved_to(cell))
            }))
            .preview(move |_, _| Preview {
                routes: vec![route.clone()],
                ..Preview::saying("may land prone")
            })
        });
        let (across, up) = (self.across, self.up);
        let cells = cells.explaining(move |_, cell| {
            format!("{cell} is not a clear jump of {across}\" across and {up} up")
        });
        let allowed = battle
            .may_move(model)
            .and_then(|()| Refusal::afford(self.cost, battle.legs(model)));
        Offer::to(word, label, cells)
            .only_if(allowed)
            .purpose(Purpose::Move)
            .costing(self.cost)
            .minor()
    }

    /// Only a drop may end on another model.
    fn can_land(self, battle: &Battle, model: ModelId, end: Base) -> bool {
        let (map, start) = (battle.board.map(), battle.board[model].base);
        let (level, distance) = (map.ground_under(start), start.at.distance(end.at));
        let clears = |cell| {
            let mut under = start.moved_to(cell).cells();
            under.all(|cell| {
                map.tile(cell)
                    .is_some_and(|tile| tile.top() <= level + self.up)
            }) && !battle.enemies(model).any(|it| {
                let enemy = battle.board[it].base;
                enemy.overlaps(start.moved_to(cell)) && map.ground_under(enemy) >= level
            })
        };

        end.at != start.at
            && distance <= Length::inches(self.across.into())
            && Going::new(battle, model, &[]).may_venture_to(end)
            && Gait::of(battle, model).can_stand(battle, end)
            && map.ground_under(end) <= level + self.up
            && cells_between(start.at, end.at).all(clears)
            && (level - map.ground_under(end) > Length::INCH || battle.has_room(model, end))
    }

    fn make(self, cx: &mut Game, model: ModelId, end: Base) -> Step {
        let start = cx.board[model].base;
        let drop = cx.board.map().ground_under(start) - cx.board.map().ground_under(end);
        let beneath = cx
            .board
            .on_table()
            .find(|it| it.id != model && it.base.overlaps(end))
            .map(|it| it.id);
        let old_opponents: Vec<_> = cx.opponents(model).collect();
        cx.model_mut(model).pay_with_legs(self.cost);
        let gone = cx.model(model).moved + start.at.distance(end.at);
        for cell in cells_between(start.at, end.at).chain([end.at]) {
            if !perils::lets_through(cx, model, start.moved_to(cell), gone)? {
                cx.model_mut(model).lose_mp();
                return Ok(());
            }
        }
        let state = cx.model_mut(model);
        state.moved = gone;
        state.clear(Status::Disengaged);
        cx.act(Action::new(Purpose::Move, model, "jumps"), |cx| {
            match beneath {
                Some(_) => forced::put_near(cx, model, end)?,
                None => cx.emit(Event::Moved(model, vec![start.at, end.at], end.facing)),
            }
            damage::brush_crystals(cx, model)?;
            if drop > Length::INCH && cx.is_on_table(model) {
                forced::fall(cx, model, drop, beneath, None)?;
            } else {
                damage::knockdown_test(cx, model, 0)?;
            }
            perils::arrive(cx, model)
        })?;
        holding::expose(cx, cx.board[model].unit)?;
        let new = cx
            .opponents(model)
            .filter(|it| cx.is_on_table(model) && !old_opponents.contains(it));
        let contacts: Vec<_> = new.map(|enemy| (model, enemy)).collect();
        melee::come_to_blows(cx, &contacts)
    }
}
