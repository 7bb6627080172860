//! Choosing a force anew before each battle.

use super::{Headquarters, Interlude, Menu, Offer};
use crate::engine::{Ask, ModelId, Preview, Purpose, Seat, Step, Subject, UnitId};
use crate::force::{Bill, Force, ForceUnit, Points};
use crate::id::Id;
use crate::rules::vor::force_lists::UnitType;
use crate::rules::vor::scenario::Mission;

/// Each point of Resources is a twentieth of the agreed size.
const SHARES: i32 = 20;
/// Bounds what a player's own faction file may offer.
const LARGEST_UNIT: usize = 50;
/// In models. No more are recruited to a roster that has so many.
const FULL_ROSTER: usize = 400;

#[derive(Clone)]
enum Choice {
    March,
    Field(Vec<UnitId>),
    Recruit(ForceUnit),
    /// Each of the models takes the option, or gives it up.
    Equip(Vec<ModelId>, Id, bool),
}

/// One command. Says whether the seat is ready.
pub fn go_on(cx: &mut Interlude, seat: Seat) -> Step<bool> {
    if !cx.sheet(seat).is_finished && cx.best_fit(seat).is_empty() {
        if let Some(entry) = cx.smallest_force(seat) {
            let unit = cx.raise(seat, &entry);
            cx.note(
                unit,
                "is recruited, as no unit of the roster can be fielded",
            );
        } else {
            cx.note(seat, "can field nothing, and is out of the campaign");
            cx.sheet_mut(seat).is_finished = true;
        }
    }
    if cx.sheet(seat).is_finished {
        return Ok(true);
    }
    match cx.ask(Ask::new(seat).even_if_forced(), |world| menu(world, seat))? {
        Choice::March => {
            let points = cx.bill(seat, &cx.sheet(seat).fielded).points();
            cx.note(seat, format!("marches with {points} points"));
            return Ok(true);
        }
        Choice::Field(units) => cx.sheet_mut(seat).fielded = units,
        Choice::Recruit(entry) => {
            let unit = cx.raise(seat, &entry);
            cx.sheet_mut(seat).fielded.push(unit);
            cx.note(unit, "is recruited");
        }
        Choice::Equip(models, option, takes) => {
            for model in models {
                cx.amend(model, |soldier| {
                    set_option(&mut soldier.spec.options, &option, takes)
                });
            }
        }
    }
    Ok(false)
}

fn set_option(options: &mut Vec<Id>, option: &Id, takes: bool) {
    options.retain(|it| it != option);
    options.extend(takes.then(|| option.clone()));
}

impl Headquarters {
    /// An ambusher has two thirds of what its prey has.
    pub fn allowance(&self, seat: Seat) -> Points {
        let full = self.profiles.points.0 * (SHARES + self.sheet(seat).resources).max(0) / SHARES;
        let is_ambush = self.profiles.scenarios[self.state.scenario].mission == Mission::Ambush;
        Points(if is_ambush && self.state.sides.first() == Some(&seat) {
            full * 2 / 3
        } else {
            full
        })
    }

    fn bill(&self, seat: Seat, units: &[UnitId]) -> Bill {
        let mut bill = self.profiles.lists.muster(&self.force_of(seat, units)).1;
        let (points, allowance) = (bill.points(), self.allowance(seat));
        if points > allowance {
            bill.fault(format!(
                "the force costs {points} points, and {allowance} are allowed"
            ));
        }
        bill
    }

    fn has_full_roster(&self, seat: Seat) -> bool {
        let models = self.board.models().filter(|it| it.seat == Some(seat));
        models.count() >= FULL_ROSTER
    }

    /// A new unit that would be a legal force by itself.
    fn smallest_force(&self, seat: Seat) -> Option<ForceUnit> {
        let (lists, founding) = (&self.profiles.lists, self.founding_force(seat));
        let faction = lists.faction_of(founding, &mut Bill::default())?;
        let mut entries = faction.units.iter().map(|kind| ForceUnit {
            models: kind.of_size(kind.size.0.clamp(1, LARGEST_UNIT)),
            ..ForceUnit::default()
        });
        let fits = |entry: &ForceUnit| {
            let force = Force {
                units: vec![entry.clone()],
                ..founding.clone()
            };
            let bill = lists.muster(&force).1;
            bill.is_legal() && bill.points() <= self.allowance(seat)
        };
        entries.find(fits).filter(|_| !self.has_full_roster(seat))
    }

    /// A legal force from the roster, taking first the units that are fielded now.
    fn best_fit(&self, seat: Seat) -> Vec<UnitId> {
        let mut waiting = self.roster(seat);
        waiting.sort_by_key(|unit| !self.sheet(seat).fielded.contains(unit));
        let mut force = Vec::new();
        let fits = |force: &[UnitId], unit| self.bill(seat, &[force, &[unit]].concat()).is_legal();
        while let Some(next) = waiting.iter().position(|&unit| fits(&force, unit)) {
            force.push(waiting.remove(next));
        }
        force.sort();
        force
    }
}

/// `march`, `fit`, `field UNIT`, `rest UNIT`, `recruit MODEL SIZE` and `equip ACTOR OPTION`
fn menu(world: &Headquarters, seat: Seat) -> Menu<Choice> {
    let bill = world.bill(seat, &world.sheet(seat).fielded);
    let march = Offer::answer("march", "March to battle", Choice::March)
        .unless(bill.problems.first().cloned());
    let fit = Offer::to(
        "fit",
        "Field what fits",
        Menu::planned(move |world| Choice::Field(world.best_fit(seat))),
    );
    let choices = [
        fit.preferred_if(!bill.is_legal()),
        Offer::then("field", "Field a unit", move |world| {
            reserves(world, seat, false)
        }),
        Offer::then("rest", "Rest a unit", move |world| {
            reserves(world, seat, true)
        }),
        Offer::then("recruit", "Recruit a unit", move |world| {
            recruits(world, seat)
        }),
        Offer::then("equip", "Change options", move |world| wearers(world, seat)),
    ];
    let choices = choices.map(|offer| offer.purpose(Purpose::Decide));
    let prompt = format!(
        "muster a force: {} of {} points",
        bill.points(),
        world.allowance(seat)
    );
    Menu::list(
        prompt,
        [march.purpose(Purpose::Decline).preferred()]
            .into_iter()
            .chain(choices),
    )
}

/// The units that are fielded, to rest one; or those that are not, to field one.
fn reserves(world: &Headquarters, seat: Seat, are_fielded: bool) -> Menu<Choice> {
    let fielded = &world.sheet(seat).fielded;
    if !are_fielded && fielded.len() == world.roster(seat).len() {
        return Menu::closed("no unit is resting");
    }
    let units = world
        .roster(seat)
        .into_iter()
        .filter(|unit| fielded.contains(unit) == are_fielded);
    let offers = units.map(|unit| {
        let mut after = world.roster(seat);
        after.retain(|it| fielded.contains(it) != (*it == unit));
        let price = world.bill(seat, &[unit]).points();
        Offer::answer(
            unit,
            world.board[unit].name.to_string(),
            Choice::Field(after),
        )
        .cost(format!("{price} PV"))
    });
    Menu::list("choose a unit", offers)
}

fn recruits(world: &Headquarters, seat: Seat) -> Menu<Choice> {
    if world.has_full_roster(seat) {
        return Menu::closed(format!("the roster is full, at {FULL_ROSTER} models"));
    }
    let force = world.founding_force(seat);
    let sizes = |kind: &UnitType| {
        let offers = (kind.size.0.max(1)..=kind.size.1.min(LARGEST_UNIT)).map(|size| {
            let entry = ForceUnit {
                models: kind.of_size(size),
                ..ForceUnit::default()
            };
            let price = world.profiles.lists.muster_unit(force, &entry).1.points();
            Offer::answer(
                size as i32,
                format!("{size} {}", kind.model),
                Choice::Recruit(entry),
            )
            .cost(format!("{price} PV"))
        });
        Menu::list("choose how many", offers)
    };
    let faction = world.profiles.lists.faction_of(force, &mut Bill::default());
    let kinds = faction.iter().flat_map(|it| &it.units);
    Menu::list(
        "choose what to recruit",
        kinds.map(|kind| Offer::to(kind.model.clone(), kind.name.clone(), sizes(kind))),
    )
}

/// A squad's options go to all of its troops at once.
fn wearers(world: &Headquarters, seat: Seat) -> Menu<Choice> {
    let mut offers = Vec::new();
    for &unit in &world.sheet(seat).fielded {
        let ranks = world.ranks(unit);
        let mut troops = ranks.clone();
        troops.retain(|&it| {
            ranks
                .last()
                .is_some_and(|&last| world.soldier(it).spec.model == world.soldier(last).spec.model)
        });
        let offer = |who: Subject, label: String, models: Vec<ModelId>| {
            Offer::then(who, label, move |world| options(world, unit, &models))
        };
        offers.push(offer(
            unit.into(),
            world.board[unit].name.to_string(),
            troops,
        ));
        let singly = ranks.iter().filter(|_| ranks.len() > 1);
        offers.extend(
            singly.map(|&it| offer(it.into(), world.board[it].card.name.to_string(), vec![it])),
        );
    }
    Menu::list("choose whom to equip", offers)
}

/// An option that they all have is given up. No change may leave the unit illegal.
fn options(world: &Headquarters, unit: UnitId, models: &[ModelId]) -> Menu<Choice> {
    let (lists, force) = (
        &world.profiles.lists,
        world.founding_force(world.owner(unit)),
    );
    let faction = lists.faction_of(force, &mut Bill::default());
    let entry = faction
        .as_ref()
        .and_then(|it| it.entry(&world.soldier(*models.first()?).spec.model));
    let offers = entry.into_iter().flat_map(|it| &it.options).map(|upgrade| {
        let option = &upgrade.id;
        let takes = !models
            .iter()
            .all(|&it| world.soldier(it).spec.options.contains(option));
        let mut after = world.entry(unit);
        for (spec, model) in after.models.iter_mut().zip(world.ranks(unit)) {
            if models.contains(&model) {
                set_option(&mut spec.options, option, takes);
            }
        }
        let bill = lists.muster_unit(force, &after).1;
        let summary = format!("the unit would cost {}", bill.points());
        let menu = Menu::answer(Choice::Equip(models.to_vec(), option.clone(), takes));
        let label = format!("{} {option}", if takes { "Take" } else { "Give up" });
        Offer::to(
            option.clone(),
            label,
            menu.preview(move |_, _| Preview::saying(&summary)),
        )
        .cost(format!("{} PV", upgrade.points))
        .unless(bill.problems.first().cloned())
    });
    Menu::list("choose an option", offers)
}
