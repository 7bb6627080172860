//! Close combat: charging, closing, breaking off, and who has won.

mod blows;

use super::movement::{self, Gait};
use super::orders::Deed;
use super::sight::Outlook;
use super::{Battle, Cx, Menu, Offer, abilities, morale, vehicles};
use crate::engine::{Action, Ask, Habit, Model, Preview, Purpose, Route, Step, UnitId};
use crate::table::{Base, Form, Length, cells_between};
use blows::{Round, Stance};

pub use blows::preview_parting_blows;

#[derive(Debug, Clone, Copy)]
pub struct Charge {
    unit: UnitId,
    target: UnitId,
    gait: Gait,
}

pub fn charge_targets(battle: &Battle, unit: UnitId, gait: Gait) -> Menu {
    let mut enemies: Vec<_> = battle.enemy_units(unit).collect();
    enemies.sort_by_cached_key(|&enemy| battle.unit_gap(unit, enemy));
    let offers = enemies.into_iter().map(|target| {
        let charge = Charge { unit, target, gait };
        Offer::then(
            target,
            battle.board[target].name.to_string(),
            move |battle| match charge.why_not(battle) {
                Some(reason) => Menu::closed(reason),
                None => Deed::Charge(charge).by(unit).menu(),
            },
        )
    });
    Menu::list("choose whom to charge", offers)
}

impl Charge {
    fn why_not(self, battle: &Battle) -> Option<String> {
        let Self { unit, target, gait } = self;
        let gap = battle.unit_gap(unit, target).unwrap_or_default();
        let reach = battle
            .models(unit)
            .map(|it| battle.allowance(it, gait))
            .max()
            .unwrap_or_default();
        let out_of_reach = || {
            Some(match gap > reach {
                true => format!("{gap} > {reach} reach"),
                false => format!("no way in within {reach}"),
            })
        };
        // Corner to corner is contact too, so a charge may be a little shorter than the gap.
        if gap > reach + Length::INCH {
            return out_of_reach();
        }
        if battle.state[target].shell.is_some() {
            return Some("in a power shell".to_owned());
        }
        if Outlook::of(battle, unit)
            .range_between(unit, target)
            .is_none()
        {
            return Some("out of sight".to_owned());
        }
        let touches = |route: &Route| battle.troops(target).any(|it| it.base.touches(route.end));
        let march = movement::approach(battle, unit, &[target], gait);
        if march.is_some_and(|march| march.routes.iter().any(touches)) {
            None
        } else {
            out_of_reach()
        }
    }

    /// Whether most of those whom the charge has reached are in cover from where it began.
    fn meets_cover(self, before: &Battle, after: &Battle) -> bool {
        let shelter = |defender: &Model| {
            let charger = after
                .opponents(defender.id)
                .find(|it| it.unit == self.unit)?;
            Some(before.shelters(defender.base, before.board[charger.id].base))
        };
        let reached: Vec<_> = after.troops(self.target).filter_map(shelter).collect();
        reached.iter().filter(|&&is_sheltered| is_sheltered).count() * 2 >= reached.len().max(1)
    }

    fn round(self, meets_cover: bool, is_mistimed: bool, is_countered: bool) -> Round {
        let has_momentum = !is_mistimed && (is_countered || !meets_cover);
        let defence = match (is_countered, meets_cover) {
            (true, _) => Stance::Charging,
            (_, true) => Stance::DefendingCover,
            _ => Stance::Plain,
        };
        Round {
            attacker: self.unit,
            attack: if has_momentum {
                Stance::Charging
            } else {
                Stance::Plain
            },
            charged: Some((self.target, defence)),
        }
    }

    pub fn preview(&self, battle: &Battle) -> Preview {
        let mut routes = routes_of(battle, self.unit, &[self.target], self.gait);
        let meets_cover = self.meets_cover(battle, &battle.after(&routes));
        routes.extend(pile_in_routes(&battle.after(&routes), self.unit));
        let mut preview = preview_round(battle, routes, self.round(meets_cover, false, false));
        if meets_cover {
            preview.lines.insert(
                1,
                "into cover: the defenders strike first, at +1".to_owned(),
            );
        }
        preview
    }
}

impl Battle {
    /// In a cover area that the charger is outside, or just behind a wall from it.
    fn shelters(&self, defender: Base, charger: Base) -> bool {
        let is_defended_wall = |cell| {
            let is_wall = self
                .board
                .map()
                .terrain(cell)
                .is_some_and(|it| it.form() == Form::Linear);
            is_wall && defender.touches(Base::point(cell))
        };
        (self.is_in_cover_area(defender) && !self.is_in_cover_area(charger))
            || cells_between(charger.at, defender.at).any(is_defended_wall)
    }

    fn wounds_left(&self, units: &[UnitId]) -> u32 {
        let models = units.iter().flat_map(|&unit| self.board.members(unit));
        models.map(|model| u32::from(model.wounds)).sum()
    }
}

fn routes_of(battle: &Battle, unit: UnitId, foes: &[UnitId], gait: Gait) -> Vec<Route> {
    movement::approach(battle, unit, foes, gait).map_or_else(Vec::new, |march| march.routes)
}

fn pile_in_routes(battle: &Battle, attacker: UnitId) -> Vec<Route> {
    let mut routes = Vec::new();
    for defender in battle.engaged_with(attacker) {
        routes.extend(routes_of(
            &battle.after(&routes),
            defender,
            &[attacker],
            Gait::PileIn,
        ));
    }
    routes
}

pub fn preview_fight(battle: &Battle, unit: UnitId) -> Preview {
    let mut routes = routes_of(battle, unit, &battle.engaged_with(unit), Gait::Assault);
    routes.extend(pile_in_routes(&battle.after(&routes), unit));
    preview_round(battle, routes, Round::plain(unit))
}

fn preview_round(battle: &Battle, mut routes: Vec<Route>, round: Round) -> Preview {
    let joined = battle.after(&routes);

    routes.retain(|route| route.end != battle.board[route.model].base);
    Preview {
        routes,
        ..round.preview(&joined)
    }
}

pub fn charge(cx: &mut Cx, charge: &Charge) -> Step {
    let Charge { unit, target, gait } = *charge;
    let before = Battle::clone(cx);
    let is_mistimed = cx.act(
        Action::new(Purpose::Charge, unit, "charges").at(target),
        |cx| {
            let is_mistimed =
                gait == Gait::Pounce && !morale::command_check(cx, unit, "to time the leap")?;
            movement::close_in(cx, unit, &[target], gait)?;
            Ok(is_mistimed)
        },
    )?;
    if !cx.engaged_with(unit).contains(&target) {
        cx.note(unit, "falls short");
        return Ok(());
    }
    let meets_cover = charge.meets_cover(&before, cx);
    abilities::offer_to_detonate(cx, target)?;
    pile_in(cx, unit)?;
    let is_too_sudden = gait == Gait::Pounce && !is_mistimed;
    let is_countered = !is_too_sudden && counter_charges(cx, charge, meets_cover)?;
    fight(cx, charge.round(meets_cover, is_mistimed, is_countered))
}

fn counter_charges(cx: &mut Cx, charge: &Charge, is_in_cover: bool) -> Step<bool> {
    let Charge { unit, target, .. } = *charge;
    let status = &cx.state[target];
    if !status.can_react()
        || status.turn.fought_back
        || cx.is_panicked(target)
        || !cx.engaged_with(unit).contains(&target)
    {
        return Ok(false);
    }
    let tries = cx.ask(Ask::new(cx.seat_of(target)).about(target), |battle| {
        let need = battle.command_roll(target).test().need;
        let counter =
            Offer::answer("counter-charge", "Counter-charge", true).purpose(Purpose::React);
        let counter = counter.cost(format!("check {need}, its activation"));
        let counter = counter.habit(Habit::new("counter-charge", target));
        let stand = Offer::answer("stand", "Stand fast", false).purpose(Purpose::Decline);
        let prompt = format!("{unit} has charged: does {target} counter-charge?");
        Menu::list(
            prompt,
            [
                counter.preferred_if(!is_in_cover),
                stand.preferred_if(is_in_cover),
            ],
        )
    })?;
    Ok(tries && morale::react(cx, target, "to counter-charge")?)
}

fn pile_in(cx: &mut Cx, attacker: UnitId) -> Step {
    for defender in cx.engaged_with(attacker) {
        if cx
            .troops(defender)
            .any(|model| cx.opponents(model.id).next().is_none())
        {
            let action = Action::new(Purpose::Move, defender, "piles in");
            cx.act(action, |cx| {
                movement::close_in(cx, defender, &[attacker], Gait::PileIn)
            })?;
        }
    }
    Ok(())
}

pub fn close_and_fight(cx: &mut Cx, unit: UnitId) -> Step {
    let foes = cx.engaged_with(unit);
    movement::close_in(cx, unit, &foes, Gait::Assault)?;
    for model in cx
        .models(unit)
        .filter(|_| !cx.is_vehicle(unit))
        .collect::<Vec<_>>()
    {
        let base = cx.board[model].base;
        let facing = cx
            .opponents(model)
            .next()
            .map(|it| base.facing_toward(it.base));
        if let Some(facing) = facing {
            cx.turn_to(model, facing);
        }
    }
    pile_in(cx, unit)?;
    fight(cx, Round::plain(unit))
}

fn fight(cx: &mut Cx, round: Round) -> Step {
    let sides = [vec![round.attacker], cx.engaged_with(round.attacker)];
    let at_first = sides.each_ref().map(|side| cx.wounds_left(side));
    round.fight(cx)?;
    for &defender in &sides[1] {
        cx.state_mut()[defender].turn.fought_back = true;
    }
    let lost = [0, 1].map(|side| at_first[side] - cx.wounds_left(&sides[side]));
    vehicles::roll_damage_tables(cx)?;

    let both_stand = sides
        .iter()
        .all(|side| side.iter().any(|&unit| cx.is_fielded(unit)));
    if both_stand && lost[0] != lost[1] {
        let loser = usize::from(lost[1] > lost[0]);
        for &unit in &sides[loser] {
            cx.note(
                unit,
                format!(
                    "loses the combat (wounds lost: {} to {})",
                    lost[loser],
                    lost[1 - loser]
                ),
            );
            morale::call_for_check(cx, unit);
        }
    }
    Ok(())
}

pub fn break_off(cx: &mut Cx, unit: UnitId) -> Step {
    if !morale::command_check(cx, unit, "to break off")? {
        return close_and_fight(cx, unit);
    }
    take_parting_blows(cx, unit)?;
    let leader = cx.troops(unit).next();
    match leader
        .and_then(|it| cx.nearest_enemy(unit, it.base))
        .map(|it| it.base)
    {
        Some(danger) => movement::escape(cx, unit, danger),
        None => Ok(()),
    }
}

pub fn take_parting_blows(cx: &mut Cx, unit: UnitId) -> Step {
    blows::strike_at_backs(cx, unit)?;
    vehicles::roll_damage_tables(cx)
}
