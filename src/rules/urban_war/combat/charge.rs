//! Charging, on foot or through the air.

use std::sync::Arc;

use super::{Attack, Onset, fight, menus};
use crate::engine::{Keep, ModelId, Preview, Spots, Step};
use crate::rules::urban_war::activation::Activation;
use crate::rules::urban_war::checks::command_chance;
use crate::rules::urban_war::cover::Cover;
use crate::rules::urban_war::movement::going::{LONGEST_LEAP, in_contact};
use crate::rules::urban_war::movement::{self, Gait, Walk};
use crate::rules::urban_war::reaction::after_check;
use crate::rules::urban_war::shooting::with_another;
use crate::rules::urban_war::sight::Eyes;
use crate::rules::urban_war::{Cx, Menu, Offer, World};
use crate::table::{Base, Cell, Length, cells_between};

#[derive(Debug, Clone)]
pub struct Charge {
    pub walk: Walk,
    attack: Attack,
}

impl Charge {
    /// Returns whether it came to blows.
    pub fn carry_out(&self, cx: &mut Cx, activation: &mut Activation) -> Step<bool> {
        let Attack { by, target, .. } = self.attack;
        cx.status_mut(by).revealed = true;
        if self.is_by_air() && !movement::take_off(cx, &self.walk)? {
            return Ok(false);
        }
        let gait = if self.is_by_air() {
            Gait::Pounce
        } else {
            Gait::Charge
        };
        self.walk.travel(cx, gait)?;
        let has_arrived = cx.stands(by) && cx.opponents(cx.post(by)).any(|it| it == target);
        if has_arrived {
            fight(cx, activation, self.attack)?;
        }
        Ok(has_arrived)
    }

    const fn is_by_air(&self) -> bool {
        matches!(self.attack.onset, Onset::Charge { by_air: true, .. })
    }

    fn preview(&self, world: &World) -> Preview {
        let by = self.attack.by;
        let mut preview =
            menus::preview(world, self.attack, world.post(by).moved_to(self.walk.end()));
        preview.routes.push(self.walk.route(world));
        if !self.is_by_air() {
            return preview;
        }
        let check = world.profile(by).command_check();
        after_check(preview, &check, command_chance(world, by, &check))
    }

    /// `[with WEAPON]`, and any other words that `more` offers.
    fn menu<T: Keep>(
        self,
        wrap: fn(Self) -> T,
        more: impl Fn() -> Option<Offer<T>> + Keep,
    ) -> Menu<T> {
        self.clone().answer(wrap).or_more(move |world| {
            let profile = world.profile(self.attack.by);
            let armed = |weapon| {
                let attack = Attack {
                    weapon,
                    ..self.attack
                };
                Self {
                    attack,
                    ..self.clone()
                }
                .answer(wrap)
            };
            let with = with_another(profile, profile.close_combat_weapons(), armed);
            Menu::list(
                "confirm, or change the charge",
                more().into_iter().chain(with),
            )
        })
    }

    fn answer<T: Keep>(self, wrap: fn(Self) -> T) -> Menu<T> {
        Menu::answer(wrap(self.clone())).preview(move |world, _| self.preview(world))
    }
}

/// `TARGET [at CELL] [with WEAPON]`. Without a cell it takes the shortest way into contact.
pub fn charges<T: Keep>(
    world: &World,
    by: ModelId,
    by_air: bool,
    wrap: fn(Charge) -> T,
) -> Menu<T> {
    let reach = if by_air {
        LONGEST_LEAP
    } else {
        world.profile(by).charge()
    };
    let mut enemies: Vec<_> = world
        .enemies(by)
        .map(|it| (world.board.gap(by, it), it))
        .collect();
    enemies.sort_unstable();
    let offer = |(gap, target)| {
        let name = world.profile(target).name.clone();
        // Contact at a corner saves a little of the gap.
        if gap > reach + Length::INCH {
            return Offer::closed(target, name, format!("{gap} > {reach} reach"));
        }
        Offer::then(target, name, move |world| {
            ways_in(world, by, target, reach, by_air, wrap)
        })
    };
    Menu::list("choose whom to charge", enemies.into_iter().map(offer))
}

fn ways_in<T: Keep>(
    world: &World,
    by: ModelId,
    target: ModelId,
    reach: Length,
    by_air: bool,
    wrap: fn(Charge) -> T,
) -> Menu<T> {
    if !Eyes::new(world).sees(world.post(by), world.post(target)) {
        return Menu::closed("out of sight");
    }
    let going = movement::going(world, by, Some(target));
    let routes = Arc::new(if by_air {
        going.by_air()
    } else {
        going.on_foot(reach, movement::widest_gap(world, by))
    });
    let mut ends = routes.destinations();
    ends.retain(|&(cell, _)| {
        in_contact(
            world.figure(world.post(by).moved_to(cell)),
            world.board.figure(target),
        )
    });
    let Some(&(nearest, _)) = ends.iter().min_by_key(|(_, cost)| *cost) else {
        return Menu::closed(format!("no way in within {reach}"));
    };
    let into_cover = defends_cover(world, world.board[by].base, world.board[target].base);
    let attack = Attack::new(world, by, target, Onset::Charge { into_cover, by_air });
    let ending_at = move |world: &World, cell: Cell| {
        let walk = Walk::along(world, by, routes.path(cell));
        Charge { walk, attack }
    };
    let ends = Spots::new(ends.into_iter().map(|(cell, _)| cell)).suggesting(nearest);
    ending_at(world, nearest).menu(wrap, move || {
        let (ends, ending_at) = (ends.clone(), ending_at.clone());
        let menu_at = move |world: &World, _: &_, cell| ending_at(world, cell).menu(wrap, || None);
        let cells = Menu::cells(
            "choose where to make contact",
            move |_| (ends.clone(), ()),
            menu_at,
        );
        Some(Offer::to("at", "Choose the side", cells))
    })
}

/// Charged from outside the area that it holds, or across an obstruction that it touches.
fn defends_cover(world: &World, charger: Base, defender: Base) -> bool {
    let map = world.board.map();
    let holds_an_area =
        Cover::under(map, defender).is_some() && !map.piece_at(defender.at).contains(&charger.at);
    let shelters = |cell| {
        let is_obstruction = map
            .terrain(cell)
            .is_some_and(|it| it.opaque_height() > Length::ZERO);
        is_obstruction && defender.touches(Base::point(cell))
    };
    holds_an_area || cells_between(charger.at, defender.at).any(shelters)
}
