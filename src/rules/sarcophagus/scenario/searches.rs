//! Places whose contents are rolled for: buildings and vaults.

use super::Site;
use super::elements::Rule;
use super::layout::Spot;
use super::prizes::{self, Place, PrizeKind};
use super::sites::Sign;
use super::tasks::Task;
use crate::rules::sarcophagus::combat;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Alertness;
use crate::rules::sarcophagus::neutrals::{self, Wanted};

const VAULT: Sign = Sign::new("sealed vault", 'V', 40);
const NESTS: usize = 2;
const CACHES_IN_VAULTS: usize = 2;

/// Each building is rolled for when it is first entered.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Searches {
    /// A lower roll is a trap, while there are any left.
    find_on: i32,
    caches: usize,
    #[serde(default)]
    traps: i32,
    #[serde(default)]
    once_for_each_side: bool,
}

impl Rule for Searches {
    fn on_move(&self, cx: &mut Cx, model: ModelId) -> Step {
        let (here, side) = (cx.cell_of(model), cx[model].side);
        if side.is_none() || !cx.terrain_at(here).is_building() {
            return Ok(());
        }
        let index = cx
            .state
            .progress
            .sites
            .iter()
            .position(|site| site.cells.contains(&here))
            .unwrap_or_else(|| {
                let cells = cx.board.map().piece_at(here);
                cx.state_mut().progress.sites.push(Site {
                    cells,
                    ..Site::default()
                });
                cx.state.progress.sites.len() - 1
            });
        let found = cx
            .state
            .prizes
            .iter()
            .filter(|prize| prize.kind == PrizeKind::Cache)
            .count();
        let (has_caches, has_traps) = (
            found < self.caches,
            cx.sites().map(|(_, site)| site.count).sum::<i32>() < self.traps,
        );
        let is_searched = cx.state.progress.sites[index]
            .visitors
            .iter()
            .any(|&it| !self.once_for_each_side || cx[it].side == side);
        if is_searched || !(has_caches || has_traps) {
            return Ok(());
        }
        cx.site(index).visitors.push(model);
        let is_lucky = cx.rolls_at_least(self.find_on, model, "search")?;
        if is_lucky && has_caches {
            prizes::add(cx, PrizeKind::Cache, Place::Gone);
            prizes::take(cx, model, cx.state.prizes.len() - 1)?;
        } else if !is_lucky && has_traps {
            cx.site(index).count += 1;
            spring_trap(cx, model)?;
        }
        Ok(())
    }
}

fn spring_trap(cx: &mut Cx, model: ModelId) -> Step {
    let here = cx.cell_of(model);
    match cx.roll_d(12, model, "trap")? {
        1..=3 => {
            cx.note(model, "sets off an alarm");
            for neutral in cx.foes_within(model, 12) {
                let duty = &mut cx[neutral].duty;
                duty.alertness = Alertness::Alerted;
                duty.assailants
                    .push(crate::rules::sarcophagus::fighter::Assailant {
                        model,
                        dice: 0,
                        has_injured: true,
                    });
            }
        }
        4..=6 => {
            cx.note(model, "is caught in a snare");
            cx[model].suffer(Status::Snared);
        }
        7..=9 => {
            cx.note(model, "trips a wired gun");
            dodge_or_suffer(cx, model, &Blow::hazard(Amount::flat(3), 1))?;
        }
        _ => {
            cx.note(model, "sets off a bomb");
            combat::show_area(cx, here, inches(2));
            for victim in combat::caught_by(cx, here, inches(2)) {
                dodge_or_suffer(cx, victim, &Blow::hazard(Amount::d(6), 2))?;
            }
        }
    }
    Ok(())
}

/// A MOVE test is a d12 no higher than the model's MOVE.
fn dodge_or_suffer(cx: &mut Cx, model: ModelId, blow: &Blow) -> Step {
    let test = crate::dice::Test::at_most(D12, cx.speed(model).inches_rounded_down());
    if cx.is_present(model) && !Check::new(RollKind::Other, model, "MOVE test", test).passes(cx)? {
        combat::hazard(cx, None, model, blow, 1)?;
    }
    Ok(())
}

/// A vault's `count` is how far it has been cut, and its `need` 1 once it is known for a nest.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vaults {
    spots: Vec<Spot>,
    durability: i32,
}

impl Rule for Vaults {
    fn set_out(&self, cx: &mut Cx) -> Step {
        for spot in &self.spots {
            VAULT.found(cx, [cx.firm_ground_near(spot.cell(cx))].into());
        }
        Ok(())
    }

    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        for seat in cx
            .board
            .seats()
            .filter(|_| cx.board.turn() == 1)
            .collect::<Vec<_>>()
        {
            let mut porters: Vec<_> = cx
                .present(Some(seat))
                .filter(|&it| cx.is_counted(it))
                .collect();
            porters.sort_by_key(|&it| cx[it].profile.cost);
            if let Some(porter) = cx.put_picks(
                seat.into(),
                "choose who hauls the generator".into(),
                cx.picks_of(porters),
                None,
            )? {
                prizes::add(cx, PrizeKind::Generator, Place::Carried(porter));
            }
        }
        let stirring = cx
            .sites()
            .filter(|(_, site)| site.due.is_some())
            .map(|(index, _)| index);
        for index in stirring.collect::<Vec<_>>() {
            let centre = cx.site(index).centre();
            (cx.site(index).due, cx.site(index).is_spent) = (None, true);
            Sign::new("open vault", 'V', 0).mark(cx, index);
            let group = neutrals::summon(cx, Wanted::Any, centre)?;
            cx.note(group, "pours out of the vault");
        }
        Ok(())
    }

    fn tasks(&self, world: &World, model: ModelId, _: Seat) -> Vec<Task> {
        let has_power = world.state.prizes.iter().any(|prize| {
            prize.kind == PrizeKind::Generator
                && match prize.place {
                    Place::Carried(porter) => porter == model,
                    Place::Lying(cell) => world.base_of(model).touches(Base::point(cell)),
                    _ => false,
                }
        });
        let (mut tasks, durability) = (Vec::new(), self.durability);
        for (index, site) in world.sites_by(model) {
            let merit = if site.need > 0 { 0.0 } else { 20.0 };
            if site.due.is_none() {
                tasks.extend(has_power.then(|| {
                    Task::new(model, "Open", 1, move |cx| open(cx, model, index)).merit(2.0 * merit)
                }));
                tasks.push(
                    Task::new(model, "Cut", 1, move |cx| {
                        cx.site(index).count += cx.roll_d(12, model, "cutting")?;
                        if cx.site(index).count >= durability {
                            open(cx, model, index)
                        } else {
                            Ok(())
                        }
                    })
                    .merit(merit),
                );
            } else if has_power && site.count < durability {
                tasks.push(Task::new(model, "Shut", 1, move |cx| {
                    cx.site(index).due = None;
                    Sign::new("shut nest", 'V', 0).mark(cx, index);
                    Ok(())
                }));
            }
        }
        tasks
    }
}

fn open(cx: &mut Cx, model: ModelId, index: usize) -> Step {
    cx[model].record.has_met_an_objective = true;
    let contents = if cx.site(index).need > 0 {
        None
    } else {
        roll_contents(cx, model)?
    };
    match contents {
        Some(kind) => {
            let centre = cx.site(index).centre();
            cx.site(index).is_spent = true;
            cx.emit(Event::TokenRemoved(Id::new(&format!("site-{index}"))));
            prizes::add(cx, kind, Place::Lying(centre));
            cx.note(model, format!("finds a {} in the vault", kind.name()));
        }
        None => {
            (cx.site(index).need, cx.site(index).due) = (1, Some(cx.board.turn() + 1));
            Sign::new("stirring vault", 'V', 0).mark(cx, index);
            cx.note(model, "hears something stir in the vault");
        }
    }
    Ok(())
}

/// None for neutrals. A kind of which all have been found is rolled again.
fn roll_contents(cx: &mut Cx, model: ModelId) -> Step<Option<PrizeKind>> {
    let found = |kind| {
        cx.state
            .prizes
            .iter()
            .filter(|prize| prize.kind == kind)
            .count()
    };
    let kinds = [
        (
            1..=6,
            None,
            cx.sites().filter(|(_, site)| site.need > 0).count() < NESTS,
        ),
        (
            7..=10,
            Some(PrizeKind::Cache),
            found(PrizeKind::Cache) < CACHES_IN_VAULTS,
        ),
        (
            11..=12,
            Some(PrizeKind::GreaterCache),
            found(PrizeKind::GreaterCache) == 0,
        ),
    ];
    let left: Vec<_> = kinds.into_iter().filter(|(.., is_left)| *is_left).collect();
    while left.len() > 1 {
        let face = cx.roll_d(12, model, "what is inside")?;
        if let Some((_, kind, _)) = left.iter().find(|(faces, ..)| faces.contains(&face)) {
            return Ok(*kind);
        }
    }
    Ok(left
        .first()
        .map_or(Some(PrizeKind::Cache), |(_, kind, _)| *kind))
}
