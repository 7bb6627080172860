//! The track of missions: their limits, their scenarios, and who goes on each.

use std::fmt;

use super::ask::{Call, named};
use super::common::*;
use super::rewards::Reward;
use super::veteran::Standing;
use super::{Selection, Stage, finale, roster};

/// The figures of `campaign.ron`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    /// For each quarter of the track, a percentage of the starting RP and a number of models.
    limits: Vec<(i32, usize)>,
    /// Each table's name, and its scenarios in the order of the d6.
    pub missions: Vec<(String, Vec<Mission>)>,
    pub factions: Vec<Allegiance>,
    /// The finale that anybody may play.
    pub last_resort: Id,
    /// The salvage results from 17 up.
    pub relics: Vec<Id>,
    pub basic_arm: Id,
    pub basic_head: Id,
    /// In the order of the d6.
    pub arms: Vec<Id>,
    pub heads: Vec<Id>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Mission(pub Id, pub Vec<Reward>);

/// What a campaign holds for one faction.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Allegiance {
    pub faction: Id,
    pub finale: Id,
    /// The faction that its finale is fought against.
    pub nemesis: Id,
    pub activity: super::downtime::Activity,
    /// The models that so many successes at Requisition bring.
    #[serde(default)]
    pub requisitions: Vec<(i32, Id)>,
}

impl Tables {
    pub fn allegiance(&self, faction: &Id) -> Option<&Allegiance> {
        self.factions.iter().find(|it| it.faction == *faction)
    }

    pub fn all_missions(&self) -> impl Iterator<Item = &Mission> {
        self.missions.iter().flat_map(|(_, missions)| missions)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Points(Points),
    /// An Elite or a secondary Leader counts as two.
    Models(usize),
    Everyone,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points} RP"),
            Self::Models(models) => write!(f, "{models} models"),
            Self::Everyone => f.write_str("everyone"),
        }
    }
}

pub fn picks_of_scenarios<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Vec<Pick<Id>> {
    ids.into_iter()
        .map(|id| {
            Pick(
                id.clone().into(),
                id.as_str().replace('-', " ").into(),
                id.clone(),
            )
        })
        .collect()
}

/// Settles the next sortie, and puts its preparations on the agenda.
pub fn plan(cx: &mut Cx) -> Step {
    if let Some(seat) = cx.board.seats().find(|&seat| cx.members(seat).is_empty()) {
        let winner = Some(cx.board.next_seat(seat)).filter(|&other| !cx.members(other).is_empty());
        return cx.finish(
            winner,
            format!("as {} has nobody left", cx.board[seat].name),
        );
    }
    cx.begin_turn();
    cx.begin_phase("planning");
    let is_finale = cx.board.turn() > cx.profiles.missions;
    let (scenario, limit) = if is_finale {
        (finale::choose(cx)?, Limit::Everyone)
    } else {
        choose_mission(cx)?
    };
    cx.note(
        Subject::Table,
        format!(
            "The next sortie is {}, with {limit}",
            scenario.as_str().replace('-', " ")
        ),
    );
    let (seats, state) = (cx.board.seats(), cx.state_mut());
    (state.scenario, state.limit) = (scenario, limit);
    state
        .agenda
        .extend(seats.flat_map(|seat| [Stage::Quarters(seat), Stage::Muster(seat)]));
    state.agenda.extend(
        is_finale
            .then_some(Stage::Reinforcements)
            .into_iter()
            .chain([Stage::Sortie]),
    );
    Ok(())
}

fn choose_mission(cx: &mut Cx) -> Step<(Id, Limit)> {
    let charter = Arc::clone(&cx.profiles);
    let (tables, underdog) = (&charter.tables, roster::underdog_or_roll(cx)?);
    let quarter =
        usize::from(cx.board.turn() - 1) * tables.limits.len() / usize::from(charter.missions);
    let (share, models) = tables.limits[quarter];
    let limits = [
        Limit::Models(models),
        Limit::Points(Points(charter.budget.0 * share / 100)),
    ];
    let leader = cx.board.next_seat(underdog);
    let lead = (cx.dominance(leader) - cx.dominance(underdog)) as usize;
    let any = || picks_of_scenarios(tables.all_missions().map(|it| &it.0));
    let (scenario, locked) = if charter.selection == Selection::OldSchool {
        let listed = |face: i32| {
            tables.missions[(face as usize - 1) % tables.missions.len()]
                .1
                .get((face as usize - 1) / tables.missions.len())
        };
        let faces = cx.rolls(Roll::plain(underdog, "mission"), D20, 1 + lead)?;
        let picks = faces.into_iter().map(|face| {
            named(
                listed(face).map_or_else(
                    || format!("any with {}", limits[(face as usize + 1) % 2]),
                    |it| it.0.to_string(),
                ),
                face,
            )
        });
        let face = cx
            .decide(underdog, "choose the mission", picks.collect())?
            .unwrap_or(1);
        match listed(face) {
            Some(mission) => (Some(mission.0.clone()), None),
            None => (
                cx.decide(underdog, "choose any mission", any())?,
                Some(limits[(face as usize + 1) % 2]),
            ),
        }
    } else {
        let kinds = tables
            .missions
            .iter()
            .enumerate()
            .map(|(place, (name, _))| named(name.clone(), place));
        let table = &tables.missions[cx
            .decide(underdog, "choose the kind of mission", kinds.collect())?
            .unwrap_or(0)]
        .1;
        let mut open: Vec<_> = table.iter().map(|it| &it.0).collect();
        let fresh = usize::from(cx.board.turn() - 1) % open.len();
        open.rotate_left(fresh);
        if charter.selection == Selection::Dice {
            let faces = cx.rolls(Roll::plain(leader, "mission"), Die::D6, lead.max(1))?;
            open = faces
                .into_iter()
                .map(|face| &table[face as usize - 1].0)
                .collect();
        }
        (
            cx.decide(leader, "choose the mission", picks_of_scenarios(open))?,
            None,
        )
    };
    let limit = locked.map_or_else(|| choose_limit(cx, underdog, limits), Ok)?;
    Ok((
        scenario.unwrap_or_else(|| tables.last_resort.clone()),
        limit,
    ))
}

/// For the first mission both must agree, or a coin decides.
fn choose_limit(cx: &mut Cx, underdog: Seat, limits: [Limit; 2]) -> Step<Limit> {
    let wish = |cx: &mut Cx, seat| {
        let picks = ["models", "points"]
            .into_iter()
            .zip(limits)
            .map(|(word, limit)| Pick(word.into(), limit.to_string().into(), limit));
        Ok(cx
            .decide(
                seat,
                "choose how the strike forces are limited",
                picks.collect(),
            )?
            .unwrap_or(limits[0]))
    };
    let chosen = wish(cx, underdog)?;
    if cx.board.turn() == 1 && wish(cx, cx.board.next_seat(underdog))? != chosen {
        return cx.pick(Roll::plain(Subject::Table, "coin"), &limits);
    }
    Ok(chosen)
}

fn is_within_limit(world: &World, party: &[ModelId]) -> bool {
    let places = |&model: &ModelId| {
        let is_secondary =
            world[model].is_leader() && world[world.seat_of(model)].primary != Some(model);
        1 + usize::from(is_secondary || world[model].profile.class == Class::Elite)
    };
    match world.state.limit {
        Limit::Points(most) => world.worth(party) <= most,
        Limit::Models(most) => party.iter().map(places).sum::<usize>() <= most,
        Limit::Everyone => true,
    }
}

/// Those who are resting go only if there is nobody else.
pub fn muster(cx: &mut Cx, seat: Seat) -> Step {
    let mut among = cx.members(seat);
    if among.iter().any(|&it| cx[it].standing != Standing::Resting) {
        among.retain(|&it| cx[it].standing != Standing::Resting);
    }
    among.sort_by_key(|&it| {
        (
            cx[seat].primary != Some(it),
            cx[it].injuries(),
            -cx.worth(&[it]).0,
        )
    });
    let call = Call {
        prompt: format!("muster a strike force of {}", cx.state.limit),
        suggested: among.len(),
        among,
        least: 1,
    };
    let mut fielded = cx.party(seat, &call, is_within_limit)?;
    fielded.sort_by_key(|&it| cx[seat].primary != Some(it));
    cx[seat].fielded = fielded;
    Ok(())
}
