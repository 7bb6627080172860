//! Rolling up Groups of neutrals and setting them down.

use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::{Alertness, Body};
use crate::rules::sarcophagus::relations::EDGES;
use crate::rules::sarcophagus::{movement, setup};

const RAISES_THE_DEAD_ON: i32 = 12;

/// What sort of Group is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Any,
    ExtremeThreat,
}

/// A sortie has one kind of neutral, which is rolled when it is first wanted.
fn breed(cx: &mut Cx, wanted: Wanted) -> Step<usize> {
    let breed = match cx.state.breed {
        Some(breed) => breed,
        None => roll_breed(cx, wanted)?,
    };
    cx.state_mut().breed = Some(breed);
    Ok(breed)
}

/// A Group of the sortie's kind of neutral, round a cell.
pub fn summon(cx: &mut Cx, wanted: Wanted, at: Cell) -> Step<UnitId> {
    let breed = breed(cx, wanted)?;
    let group = roll_group(cx, breed, wanted)?;
    let members = Arc::clone(&cx.board[group].members);
    movement::settle(cx, &members, at);
    Ok(group)
}

pub fn summon_at_an_edge(cx: &mut Cx) -> Step<UnitId> {
    let edge = cx.pick(Roll::plain(Subject::Table, "which edge"), &EDGES)?;
    let group = summon(
        cx,
        Wanted::Any,
        cx.board.map().zone().edge(edge, 4).centre(),
    )?;
    cx.note(group, format!("arrives from the {edge}"));
    Ok(group)
}

/// The Groups of a kind that will do.
fn rosters(world: &World, breed: usize, wanted: Wanted) -> Vec<Vec<Fighter>> {
    let groups = world.profiles.breeds[breed]
        .groups
        .iter()
        .map(|specs| world.profiles.fresh(specs));
    let is_extreme = |group: &Vec<Fighter>| {
        group
            .iter()
            .any(|it| it.is_by_nature(Nature::ExtremeThreat))
    };
    groups
        .filter(|group| wanted == Wanted::Any || is_extreme(group))
        .collect()
}

fn roll_breed(cx: &mut Cx, wanted: Wanted) -> Step<usize> {
    let breeds: Vec<_> = (0..cx.profiles.breeds.len())
        .filter(|&breed| !rosters(cx, breed, wanted).is_empty())
        .collect();
    if breeds.is_empty() && wanted != Wanted::Any {
        return roll_breed(cx, Wanted::Any);
    }
    cx.pick(Roll::plain(Subject::Table, "kind of neutral"), &breeds)
}

fn roll_group(cx: &mut Cx, breed: usize, wanted: Wanted) -> Step<UnitId> {
    let mut rosters = rosters(cx, breed, wanted);
    if rosters.is_empty() {
        rosters = self::rosters(cx, breed, Wanted::Any);
    }
    let mut fighters = cx.pick(Roll::plain(Subject::Table, "Group of neutrals"), &rosters)?;
    raise_the_dead(cx, &mut fighters)?;
    let name = format!(
        "Band of {}",
        cx.profiles.breeds[breed].name.replace("The ", "the ")
    );
    Ok(setup::enlist(cx, None, &name, fighters))
}

/// In a campaign, a Nidomorph's escort may be the warbands' own dead.
fn raise_the_dead(cx: &mut Cx, group: &mut [Fighter]) -> Step {
    let dead: Vec<_> = cx
        .profiles
        .errands
        .iter()
        .flat_map(|errand| errand.graveyard.clone())
        .collect();
    let has_matriarch = group.iter().any(|it| it.has(Trait::BalefulMatriarch));
    if has_matriarch
        && !dead.is_empty()
        && cx.rolls_at_least(RAISES_THE_DEAD_ON, Subject::Table, "raising the dead")?
    {
        let count = cx.roll_d(4, Subject::Table, "how many rise")? as usize;
        let escort = group
            .iter_mut()
            .filter(|it| !it.has(Trait::BalefulMatriarch));
        for (escort, mut risen) in escort.zip(dead).take(count) {
            (risen.body, risen.serial) = (Body::default(), None);
            *escort = risen;
        }
    }
    Ok(())
}

/// The Group that followed a seat's scouts, placed by its opponent.
pub fn follow(cx: &mut Cx, followed: Seat) -> Step {
    let is_crowded = cx.present(None).next().is_some();
    let breed = breed(cx, Wanted::Any)?;
    let group = roll_group(cx, breed, Wanted::Any)?;
    let (members, middle) = (
        cx.board[group].members.to_vec(),
        cx.board.map().zone().centre(),
    );
    let mut cells = cx.room_for(members[0], |base| match is_crowded {
        true => cx.nearest_edge(base).0 < inches(4) && cx.is_clear_of_foes(None, base, 18),
        false => base.at.distance(middle) <= inches(6),
    });
    let quarry = cx
        .present(Some(followed))
        .next()
        .map_or(middle, |model| cx.cell_of(model));
    cells.sort_by_key(|cell| cell.distance_squared(quarry));
    let prompt = "place the neutrals that followed the enemy's scouts".into();
    let cell = cx.put_cells(cx.board.next_seat(followed).into(), prompt, cells, None)?;
    movement::settle(cx, &members, cell.unwrap_or(middle));
    Ok(())
}

/// A Tommyknocker's Group tunnels up 12" from the warbands, as near to them as it may.
pub fn surface(cx: &mut Cx) {
    for digger in cx
        .present(None)
        .filter(|&it| cx[it].has(Trait::EarthTrembles))
        .collect::<Vec<_>>()
    {
        let here = cx.cell_of(digger);
        let is_poised =
            |base| cx.is_clear_of_foes(None, base, 14) && !cx.is_clear_of_foes(None, base, 16);
        if let Some(cell) = cx
            .room_for(digger, is_poised)
            .into_iter()
            .min_by_key(|cell| cell.distance_squared(here))
        {
            let group = cx.board[digger].unit;
            movement::settle(cx, &cx.present_in(group), cell);
            cx.note(group, "tunnels up");
        }
    }
}

pub fn groups_at_large(world: &World) -> Vec<UnitId> {
    let neutral = world
        .board
        .units()
        .iter()
        .filter(|unit| unit.seat.is_none())
        .map(|unit| unit.id);
    neutral
        .filter(|&group| !world.present_in(group).is_empty())
        .collect()
}

/// Whether a neutral has been alerted, and has an enemy to fight.
pub fn is_fighting(world: &World, model: ModelId) -> bool {
    world[model].duty.alertness == Alertness::Alerted
        && !super::senses::prey(world, model).is_empty()
}
