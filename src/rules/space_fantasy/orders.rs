//! Fine control before a volley: a model's own target, a battery's line, and lying down.

use super::attack::Phase;
use super::characteristics::{Kind, WeaponTrait};
use super::distance::nearest;
use super::salvo::{Aim, Pick};
use super::state::Stance;
use super::volley::{Volley, free_weapons, lying_down, ready};
use super::{Cx, Menu, Offer, World, forecast};
use crate::engine::{ModelId, Preview, Purpose, Subject, UnitId};
use crate::table::{Cell, Length};

/// An answer to the question of a Shooting phase, a Firefight or a Melee.
#[derive(Clone)]
pub enum Order {
    Prepare(Preparation),
    Attack(Volley),
    /// Resolve the Firefight or Melee that this unit is in before the others.
    First(UnitId),
    End,
}

#[derive(Clone)]
pub enum Preparation {
    Aim(Vec<Aim>),
    LieDown(Subject),
}

impl Preparation {
    pub fn carry_out(&self, cx: &mut Cx) {
        match *self {
            Self::Aim(ref aims) => cx.state_mut().aims.extend(aims),
            Self::LieDown(subject) => {
                let models: Vec<_> = cx.board.models_of(subject).iter().map(|it| it.id).collect();
                let state = cx.state_mut();
                state.aims.retain(|aim| !models.contains(&aim.by));
                for model in models {
                    if state.models[model].stance == Stance::Ready {
                        state.models[model].stance = Stance::Lying;
                    }
                }
                cx.note(subject, "lies down");
            }
        }
    }
}

/// The answer that makes the attack, with its odds.
pub fn attack(units: Vec<UnitId>, foes: Vec<UnitId>) -> Menu<Order> {
    let menu = Menu::planned(move |world| Order::Attack(Volley::plan(world, &units, &foes)));
    menu.preview(preview)
}

fn preview(world: &World, order: &Order) -> Preview {
    match order {
        Order::Attack(volley) => forecast::of_volley(world, volley),
        Order::Prepare(Preparation::Aim(aims)) => {
            let lines = lying_down(world, &[world.board[aims[0].by].unit]);
            let salvos = aims.iter().filter_map(|aim| aim.salvo(&lines)).collect();
            forecast::of_volley(
                world,
                &Volley {
                    salvos,
                    idle: Vec::new(),
                },
            )
        }
        _ => Preview::default(),
    }
}

fn aiming(aims: Vec<Aim>) -> Menu<Order> {
    Menu::answer(Order::Prepare(Preparation::Aim(aims))).preview(preview)
}

/// The unit's models that are ready, each as an actor.
pub fn single_models(world: &World, unit: UnitId, foes: &[UnitId]) -> Vec<Offer<Order>> {
    let actor = |model: ModelId| {
        let foes = foes.to_vec();
        let verbs = move |world: &World| {
            let foes = foes.clone();
            let aim = Offer::then("aim", "Aim a weapon", move |world| {
                weapons(world, model, &foes)
            });
            [aim.purpose(Purpose::Decide)]
                .into_iter()
                .chain(lie_down(world, unit, model.into()))
                .collect()
        };
        Offer::actor(model, verbs).minor()
    };
    ready(world, unit).map(actor).collect()
}

/// What a whole unit may do before its volley.
pub fn for_unit(world: &World, unit: UnitId, foes: &[UnitId]) -> Vec<Offer<Order>> {
    let line = battery(world, unit).map(|(radius, guns)| {
        let foes = foes.to_vec();
        let menu = move |world: &World| line_targets(world, radius, &guns, &foes);
        Offer::then("line", "Lay templates in line", menu)
            .purpose(Purpose::Decide)
            .minor()
    });
    line.into_iter()
        .chain(lie_down(world, unit, unit.into()))
        .collect()
}

/// In a Firefight or Melee, a target for the whole unit other than the nearest.
pub fn aim_unit(unit: UnitId, foes: Vec<UnitId>) -> Offer<Order> {
    let targets = move |world: &World| {
        let offer = |&foe: &UnitId| {
            Offer::then(foe, world.unit_name(foe), move |world| {
                let salvos = Volley::plan(world, &[unit], &[foe]).salvos.into_iter();
                let aims = salvos
                    .map(|salvo| salvo.aim)
                    .filter(|aim| !world.state.aims.contains(aim));
                match aims.collect::<Vec<_>>() {
                    aims if aims.is_empty() => {
                        Menu::closed(why_not(world, ready(world, unit), foe))
                    }
                    aims => aiming(aims),
                }
            })
        };
        Menu::list("choose a target", foes.iter().map(offer))
    };
    Offer::then("aim", "Choose its target", targets).purpose(Purpose::Decide)
}

fn lie_down(world: &World, unit: UnitId, subject: Subject) -> Option<Offer<Order>> {
    let order = Order::Prepare(Preparation::LieDown(subject));
    let offer = Offer::answer("lie-down", "Lie down, and hold fire", order).purpose(Purpose::Hold);
    (!world.is_vehicle(unit) && world.state.phase != Phase::Melee).then(|| offer.merit(-1.0))
}

fn weapons(world: &World, model: ModelId, foes: &[UnitId]) -> Menu<Order> {
    let free: Vec<_> = free_weapons(world, model).collect();
    let offer = |weapon: usize| {
        let (attack, foes) = (world.attack(model, weapon), foes.to_vec());
        let unusable = attack.check().err().map(|why| why.to_string());
        let is_taken = !free.contains(&weapon);
        let menu = move |world: &World| targets(world, model, weapon, &foes);
        let offer = Offer::then(attack.weapon.id.clone(), attack.weapon.name.clone(), menu);
        offer
            .unless(unusable.or_else(|| is_taken.then(|| format!("{model} has chosen its weapon"))))
    };
    Menu::list(
        "choose a weapon",
        (0..world.profile(model).weapons.len()).map(offer),
    )
}

fn targets(world: &World, model: ModelId, weapon: usize, foes: &[UnitId]) -> Menu<Order> {
    let offer = |&foe: &UnitId| {
        Offer::then(foe, world.unit_name(foe), move |world| {
            at_unit(world, Aim::new(model, weapon, foe))
        })
    };
    Menu::list("choose a target", foes.iter().map(offer))
}

/// A template that would cover a friend wherever it fell must be given its centre.
fn at_unit(world: &World, aim: Aim) -> Menu<Order> {
    let lines = lying_down(world, &[world.board[aim.by].unit]);
    if aim.is_possible(&lines) {
        aiming(vec![aim]).or_more(move |world| picks(world, aim))
    } else if aim.marks(&lines).next().is_some() {
        picks(world, aim)
    } else {
        Menu::closed(why_none(world, &[aim]))
    }
}

fn picks(world: &World, aim: Aim) -> Menu<Order> {
    let weapon = aim.weapon(world);
    if weapon.is(WeaponTrait::PreferredType) {
        let kinds = [
            ("trooper", Kind::Trooper),
            ("gun", Kind::Gun),
            ("monster", Kind::Monster),
        ];
        let offer =
            |(word, kind)| Offer::to(word, word, aiming(vec![aim.picking(Pick::Kind(kind))]));
        return Menu::list(
            "confirm, or name the type to be hit first",
            kinds.map(offer),
        );
    }
    let lines = lying_down(world, &[world.board[aim.by].unit]);
    let names_a_model = weapon.template.is_some() || weapon.is(WeaponTrait::SingleOut);
    let offers = aim
        .marks(&lines)
        .take_while(|_| names_a_model)
        .map(|model| {
            Offer::to(
                model,
                world.profile(model).name.clone(),
                aiming(vec![aim.picking(Pick::Model(model))]),
            )
        });
    Menu::list("name the model to aim at", offers)
}

/// Why none of these models can attack the unit.
pub fn why_not(world: &World, models: impl Iterator<Item = ModelId>, target: UnitId) -> String {
    let aims = models
        .flat_map(|model| free_weapons(world, model).map(move |it| Aim::new(model, it, target)));
    why_none(world, &aims.collect::<Vec<_>>())
}

fn why_none(world: &World, aims: &[Aim]) -> String {
    let gap = |aim: &Aim| nearest(world.board[aim.by].base, world.bases(aim.target));
    let Some(best) = aims.iter().min_by_key(|aim| gap(aim) - aim.range(world)) else {
        return "no weapon left to aim".to_owned();
    };
    let (target, range) = (best.target, best.range(world));
    let mut in_range = aims.iter().filter(|aim| gap(aim) <= aim.range(world));
    if world.state[target].held && world.state.phase != Phase::Melee {
        "it is in melee".to_owned()
    } else if gap(best) > range {
        format!("{} > {range} range ({})", gap(best), best.weapon(world).id)
    } else if !in_range.any(|aim| world.members(target).any(|it| aim.could_harm(world, it))) {
        "too well armored".to_owned()
    } else if aims.iter().any(|aim| {
        aim.marks(&lying_down(world, &[world.board[aim.by].unit]))
            .next()
            .is_some()
    }) {
        "would cover friends".to_owned()
    } else {
        "not in sight".to_owned()
    }
}

/// The radius of the first template that two or more of the unit have free, and their weapons.
fn battery(world: &World, unit: UnitId) -> Option<(Length, Vec<(ModelId, usize)>)> {
    let weapon = |(model, index): (ModelId, usize)| &world.profile(model).weapons[index];
    let free =
        ready(world, unit).flat_map(|model| free_weapons(world, model).map(move |it| (model, it)));
    let free: Vec<_> = free.collect();
    free.iter().find_map(|&first| {
        let radius = weapon(first).template?.radius();
        let like: Vec<_> = free
            .iter()
            .copied()
            .filter(|&it| weapon(it).id == weapon(first).id)
            .collect();
        (like.len() > 1).then_some((radius, like))
    })
}

/// `MODEL [SPACING]`. The templates are a radius apart, unless the firer spaces them otherwise.
fn line_targets(
    world: &World,
    radius: Length,
    guns: &[(ModelId, usize)],
    foes: &[UnitId],
) -> Menu<Order> {
    let lines = lying_down(world, &[world.board[guns[0].0].unit]);
    let offer = |model: ModelId| {
        let target = world.board[model].unit;
        let aims = guns
            .iter()
            .map(|&(by, weapon)| Aim::new(by, weapon, target).picking(Pick::Model(model)));
        let aims: Vec<_> = aims.filter(|aim| aim.is_possible(&lines)).collect();
        (aims.len() > 1).then(|| {
            let usual = aiming(in_line(world, &aims, model, radius)).or_more(move |world| {
                let spacings = (1..=(radius * 2).inches_rounded_down()).map(|inches| {
                    let spaced = in_line(world, &aims, model, Length::inches(inches));
                    Offer::to(inches, format!("{inches}\" apart"), aiming(spaced))
                });
                Menu::list("confirm, or space the templates", spacings)
            });
            Offer::to(model, world.profile(model).name.clone(), usual)
        })
    };
    let models = foes.iter().flat_map(|&foe| world.members(foe));
    Menu::list(
        "choose the model at the middle of the line",
        models.filter_map(offer),
    )
}

/// Centres evenly spaced across the line of fire, with the model in the middle.
fn in_line(world: &World, aims: &[Aim], model: ModelId, spacing: Length) -> Vec<Aim> {
    let (from, to) = (world.board[aims[0].by].base.at, world.board[model].base.at);
    let ((east, south), range) = (from.vector_to(to), from.distance(to).thousandths());
    let centre = |place: i32| -> Cell {
        let aside = (spacing * (2 * place + 1 - aims.len() as i32) / 2).thousandths();
        let rounded =
            |part: i32| (2 * part * aside + (part * aside).signum() * range) / (2 * range);
        to.offset(rounded(-south) as i16, rounded(east) as i16)
    };
    aims.iter()
        .zip(0..)
        .map(|(aim, place)| aim.picking(Pick::InLine(model, centre(place))))
        .collect()
}
