//! Target selection: priority, firing into a melee, and the menus for both.

use super::Aim;
use super::templates;
use crate::engine::{Keep, ModelId, Preview, Purpose, Seat, Spots};
use crate::rules::urban_war::attack::ShotKind;
use crate::rules::urban_war::checks::command_chance;
use crate::rules::urban_war::display::percent;
use crate::rules::urban_war::forecast::discounted;
use crate::rules::urban_war::profile::{Profile, Slot, Special};
use crate::rules::urban_war::sight::Eyes;
use crate::rules::urban_war::{Menu, Offer, World};
use crate::rules::void_system::Roll;
use crate::table::Length;

pub fn fights_a_friend(world: &World, shooter: ModelId, enemy: ModelId) -> bool {
    let mut opponents = world.opponents(world.post(enemy));
    opponents.any(|opponent| !world.are_enemies(shooter, opponent))
}

/// The command checks that the active model must pass to fire at this target, each with its name.
pub fn checks(eyes: &Eyes<'_>, shooter: ModelId, target: ModelId) -> Vec<(&'static str, Roll)> {
    let priority = priority_check(eyes, shooter, target).map(|roll| ("target priority", roll));
    let reluctance = fights_a_friend(eyes.world, shooter, target).then(|| {
        (
            "fire into combat",
            eyes.world.profile(shooter).command_check(),
        )
    });
    priority.into_iter().chain(reluctance).collect()
}

/// None if the target is a nearest free enemy in sight, or if there is no such enemy.
fn priority_check(eyes: &Eyes<'_>, shooter: ModelId, target: ModelId) -> Option<Roll> {
    let world = eyes.world;
    let visible = eyes.visible_enemies(shooter);
    let mut free = visible
        .filter(|&(_, it)| !fights_a_friend(world, shooter, it))
        .peekable();
    let &(least, _) = free.peek()?;
    let nearest: Vec<_> = free
        .take_while(|&(gap, _)| gap == least)
        .map(|(_, it)| it)
        .collect();
    if nearest.contains(&target) {
        return None;
    }
    let source = world.board.figure(shooter);
    let is_in_cover = |&it: &ModelId| world.exposed(world.post(it), source).cover.is_some();
    let profile = world.profile(shooter);
    let check = profile
        .command_check()
        .with(profile.calibre.bonus(), "calibre")
        .with_if(nearest.iter().any(is_in_cover), 2, "nearest in cover")
        .with_if(
            profile.has(Special::TacticalAwareness),
            2,
            "tactical awareness",
        )
        .with_if(world.is_steady_sniper(shooter), 3, "sniper");
    Some(check)
}

/// `TARGET [with WEAPON] [moving] [toward CELL]`, for a model that has moved so far in this action.
pub fn targets<T: Keep>(
    world: &World,
    shooter: ModelId,
    kind: ShotKind,
    moved: Length,
    wrap: fn(Aim) -> T,
) -> Menu<T> {
    let (eyes, profile) = (Eyes::new(world), world.profile(shooter));
    let is_ready = |aim: &Aim| moved <= profile.pace_while_firing(aim.weapon);
    let mut enemies: Vec<_> = world.enemies(shooter).collect();
    enemies.sort_by_key(|&enemy| world.board.gap(shooter, enemy));
    let offer = |target| {
        let aims = Aim::with_each_gun(world, shooter, target, kind).filter(is_ready);
        let menu = match Aim::best(&eyes, aims) {
            Ok(aim) => shot(aim, Some(moved), wrap),
            Err(why) => Menu::closed(why.to_string()),
        };
        Offer::to(target, world.profile(target).name.clone(), menu)
    };
    Menu::list("choose a target", enemies.into_iter().map(offer))
}

/// The gun can be changed as long as it is known how far the model has moved.
fn shot<T: Keep>(aim: Aim, moved: Option<Length>, wrap: fn(Aim) -> T) -> Menu<T> {
    let menu = Menu::answer(wrap(aim)).preview(move |world, _| preview(world, aim));
    if aim.toward.is_some() {
        return menu;
    }
    menu.or_more(move |world| {
        let profile = world.profile(aim.shooter);
        let mut more = Vec::new();
        if let Some(moved) = moved {
            let guns = profile
                .guns()
                .filter(|&gun| moved <= profile.pace_while_firing(gun));
            more.extend(with_another(profile, guns, |weapon| {
                match Aim::best(&Eyes::new(world), [Aim { weapon, ..aim }]) {
                    Ok(aim) => shot(aim, None, wrap),
                    Err(why) => Menu::closed(why.to_string()),
                }
            }));
        }
        if aim.kind == ShotKind::Snap {
            let moving = Aim {
                kind: ShotKind::MoveAndSnap,
                ..aim
            };
            more.push(Offer::to(
                "moving",
                "Shoot at -1, then move",
                shot(moving, None, wrap),
            ));
        }
        if let Some(shape) = profile[aim.weapon].direct_template() {
            let ways = templates::widest_flames(world, aim.shooter, shape, world.post(aim.target));
            more.push(toward(
                Spots::new(ways),
                move |aim| shot(aim, None, wrap),
                aim,
            ));
        }
        Menu::list("confirm, or change the shot", more)
    })
}

fn toward<T: Keep>(ways: Spots, menu_for: impl Fn(Aim) -> Menu<T> + Keep, aim: Aim) -> Offer<T> {
    let menu_at = move |_: &World, _: &_, cell| {
        menu_for(Aim {
            toward: Some(cell),
            ..aim
        })
    };
    let cells = Menu::cells(
        "choose where to point the flame",
        move |_| (ways.clone(), ()),
        menu_at,
    );
    Offer::to("toward", "Point the flame", cells)
}

/// `with WEAPON`; none if there is no choice.
pub fn with_another<T: Keep>(
    profile: &Profile,
    weapons: impl Iterator<Item = Slot> + Clone,
    menu_for: impl Fn(Slot) -> Menu<T>,
) -> Option<Offer<T>> {
    weapons.clone().nth(1)?;
    let offer = |slot| {
        Offer::to(
            profile[slot].id.clone(),
            profile[slot].name.clone(),
            menu_for(slot),
        )
    };
    Some(Offer::to(
        "with",
        "Choose the weapon",
        Menu::list("choose a weapon", weapons.map(offer)),
    ))
}

fn preview(world: &World, aim: Aim) -> Preview {
    let Aim {
        shooter, target, ..
    } = aim;
    let mut preview = aim.preview(world, world.post(target));
    let mut chance = 1.0;
    for (label, check) in checks(&Eyes::new(world), shooter, target) {
        let passing = command_chance(world, shooter, &check);
        preview
            .lines
            .insert(1, format!("{label} {check}, {}", percent(passing)));
        chance *= passing;
    }
    let mut forecast = discounted(preview.forecast.unwrap_or_default(), chance);
    let mut opponents = world.opponents(world.post(target));
    if let Some(friend) = opponents.find(|&it| !world.are_enemies(shooter, it)) {
        let backfire = aim.preview(world, world.post(friend)).forecast;
        forecast = discounted(forecast, 0.5);
        forecast.gain += backfire.map_or(0.0, |it| it.gain * chance * 0.5);
        preview
            .lines
            .push(format!("a lost roll-off may turn it on {friend}"));
    }
    preview.forecast = Some(forecast);
    preview
}

/// `victim MODEL [toward CELL]`, for the seat that won the roll-off for a shot into a melee.
pub fn victims(world: &World, aim: Aim, chooser: Seat, fighters: &[ModelId]) -> Menu<Aim> {
    let shown = |aim: Aim| {
        Menu::answer(aim).preview(|world, aim| aim.preview(world, world.post(aim.target)))
    };
    let favourite = fighters
        .iter()
        .max_by_key(|&&it| (world.seat_of(it) != chooser, it == aim.target));
    let offer = |victim: &ModelId| {
        let aim = Aim {
            target: *victim,
            toward: None,
            ..aim
        };
        let mut menu = shown(aim);
        if let Some(shape) = world.profile(aim.shooter)[aim.weapon].direct_template() {
            menu = menu.or_more(move |world| {
                let ways = templates::flames(world, aim.shooter, shape, world.post(aim.target));
                Menu::list(
                    "confirm, or point the flame",
                    [toward(Spots::new(ways), shown, aim)],
                )
            });
        }
        Offer::to(*victim, world.profile(*victim).name.clone(), menu)
            .preferred_if(Some(victim) == favourite)
    };
    let prompt = "choose whom the shot into the melee finds";
    let victims = Menu::list(prompt, fighters.iter().map(offer));
    Menu::list(
        prompt,
        [Offer::to("victim", "Pick the victim", victims).purpose(Purpose::Decide)],
    )
}
