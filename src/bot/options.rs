//! Walking a question's menu for the answers that are worth giving.

use super::destinations::{FireNow, Planner};
use super::position::Mover;
use super::situation::Situation;
use crate::engine::{Choice, Draft, Purpose, Subject, Word};

/// Puts what gains nothing just behind declining.
const POINTLESS: f64 = -0.001;

/// A complete answer, weighed in points. Declining is worth nothing.
#[derive(Clone)]
pub struct Candidate {
    pub draft: Draft,
    pub score: f64,
    /// What it gains in position, which outlasts this turn's attacks.
    pub lasting: f64,
}

impl Candidate {
    pub fn is_pointless(&self) -> bool {
        self.score == POINTLESS
    }
}

pub fn best(situation: &Situation<'_>) -> Option<Candidate> {
    ranked(situation).into_iter().next()
}

/// Best first. A preferred answer has no rivals.
pub fn ranked(situation: &Situation<'_>) -> Vec<Candidate> {
    let question = situation.question;
    let mut found = Vec::new();
    explore(situation, question.blank(), question.about(), &mut found);
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    found
}

fn explore(
    situation: &Situation<'_>,
    draft: &Draft,
    actor: Option<Subject>,
    found: &mut Vec<Candidate>,
) {
    if draft.is_complete() || draft.spots().is_some() {
        return found.extend(finish(situation, draft, actor, FireNow::Unknown));
    }
    let choices = worth_a_look(draft);
    let (mut actors, verbs): (Vec<_>, Vec<_>) = choices.into_iter().partition(|it| it.is_actor);
    weigh_verbs(situation, draft, &verbs, actor, found);
    actors.sort_by_cached_key(|choice| remoteness(situation, choice.about));
    let mut promising = 0;
    for choice in actors {
        let Ok(next) = draft.choose(choice) else {
            continue;
        };
        let before = found.len();
        explore(situation, &next, choice.about, found);
        promising += usize::from(found[before..].iter().any(|it| it.score > 0.0));
        if promising == situation.style.actors {
            break;
        }
    }
}

/// The preferred choice alone; or else the major ones; or else whatever there is.
fn worth_a_look(draft: &Draft) -> Vec<&Choice> {
    let is_open = |choice: &&Choice| draft.choose(choice).is_ok();
    let all = draft.choices().iter();
    if let Some(preferred) = all.clone().filter(|choice| choice.preferred).find(is_open) {
        return vec![preferred];
    }
    let major = all
        .clone()
        .filter(|it| !it.minor && it.purpose != Some(Purpose::Retreat));
    if major.clone().any(|choice| is_open(&choice)) {
        major.collect()
    } else {
        all.collect()
    }
}

/// Attacks are weighed first, since a move is judged against the shot that it may forgo.
fn weigh_verbs(
    situation: &Situation<'_>,
    draft: &Draft,
    verbs: &[&Choice],
    actor: Option<Subject>,
    found: &mut Vec<Candidate>,
) {
    let is_move = |verb: &Choice| is_movement(verb.purpose.or(draft.purpose()));
    let first = found.len();
    for verb in verbs.iter().filter(|verb| !is_move(verb)) {
        if let Ok(next) = draft.choose(verb) {
            let mut answers = Vec::new();
            explore(
                situation,
                &next,
                subject_of(situation, verb, actor),
                &mut answers,
            );
            found.extend(answers.into_iter().reduce(better));
        }
    }
    let attacks = found[first..]
        .iter()
        .filter(|it| is_attack(it.draft.purpose()));
    let (shots, blows): (Vec<_>, Vec<_>) =
        attacks.partition(|attack| attack.draft.purpose() == Some(Purpose::Shoot));
    let is_artful = situation.style.is_artful;
    if !is_artful && blows.iter().any(|blow| blow.score > 0.0) {
        return;
    }
    let best_shot = shots.iter().map(|shot| shot.score).fold(0.0, f64::max);
    let can_shoot = verbs
        .iter()
        .any(|verb| verb.purpose == Some(Purpose::Shoot));
    let fire_now = if can_shoot && is_artful {
        FireNow::Worth(best_shot)
    } else {
        FireNow::Unknown
    };
    for verb in verbs.iter().filter(|verb| is_move(verb)) {
        if let Ok(next) = draft.choose(verb) {
            explore_moves(
                situation,
                &next,
                subject_of(situation, verb, actor),
                fire_now,
                found,
            );
        }
    }
}

fn explore_moves(
    situation: &Situation<'_>,
    draft: &Draft,
    actor: Option<Subject>,
    fire_now: FireNow,
    found: &mut Vec<Candidate>,
) {
    if draft.is_complete() || draft.spots().is_some() {
        return found.extend(finish(situation, draft, actor, fire_now));
    }
    for choice in worth_a_look(draft) {
        if let Ok(next) = draft.choose(choice) {
            explore_moves(
                situation,
                &next,
                subject_of(situation, choice, actor),
                fire_now,
                found,
            );
        }
    }
}

/// Weighs a draft that is complete, or that wants a cell.
fn finish(
    situation: &Situation<'_>,
    draft: &Draft,
    actor: Option<Subject>,
    fire_now: FireNow,
) -> Vec<Candidate> {
    let models = actor.filter(|_| is_movement(draft.purpose()));
    let models = models.map(|actor| situation.board.models_of(actor));
    let Some(mover) = Mover::new(situation, &models.unwrap_or_default()) else {
        return Vec::from_iter(
            draft
                .suggestion()
                .map(|draft| at_face_value(situation, with_extras(draft), actor)),
        );
    };
    let planner = Planner {
        situation,
        mover,
        fire_now,
    };
    let weights = situation.temperament;
    let weigh = |draft: Draft, picked| {
        let (gain, lasting) = planner.gain(&draft, picked);
        let gain = gain + draft.worth() - weights.least_gain * planner.mover.firepower;
        let score = match fire_now {
            FireNow::Worth(shot) if gain > 0.0 => gain + weights.shot_to_follow * shot,
            _ => gain,
        };
        Candidate {
            draft: planner.facing_the_enemy(draft),
            score,
            lasting,
        }
    };
    match draft.spots().filter(|_| !draft.is_complete()) {
        None => vec![weigh(draft.clone(), None)],
        Some(spots) => {
            let to = |cell| {
                Some(weigh(
                    draft.at(cell).ok()?.suggestion()?,
                    Some((spots, cell)),
                ))
            };
            let moves = planner.shortlist(spots).into_iter().filter_map(to);
            until_so_many_are_safe(moves, situation.style.formations)
        }
    }
}

/// A move's risk shows only once it is planned, so a risky one does not use up the budget.
fn until_so_many_are_safe(moves: impl Iterator<Item = Candidate>, wanted: usize) -> Vec<Candidate> {
    let (mut taken, mut safe) = (Vec::new(), 0);
    for candidate in moves {
        safe += usize::from(candidate.draft.risk() == 0.0);
        taken.push(candidate);
        if safe == wanted {
            break;
        }
    }
    taken
}

fn at_face_value(situation: &Situation<'_>, draft: Draft, actor: Option<Subject>) -> Candidate {
    let worth = if situation.style.is_artful {
        artful_worth(situation, &draft, actor)
    } else {
        artless_worth(&draft)
    };
    let score = match (draft.purpose(), worth) {
        (Some(Purpose::Decline), worth) => worth,
        (Some(Purpose::Retreat), _) => f64::MIN,
        // Nothing can be done before these are.
        (Some(Purpose::Activate | Purpose::Deploy), worth) => worth - POINTLESS,
        (_, worth) => worth + POINTLESS,
    };
    Candidate {
        draft,
        score,
        lasting: 0.0,
    }
}

/// Forecasts leave out what a charge exposes a unit to, and what a held action may be used for.
fn artful_worth(situation: &Situation<'_>, draft: &Draft, actor: Option<Subject>) -> f64 {
    let mover = || Mover::new(situation, &situation.board.models_of(actor?));
    let worth = draft.worth();
    let adjusted = match draft.purpose() {
        Some(Purpose::Charge) => mover().map(|it| worth * it.temper.zeal),
        Some(Purpose::Hold) if worth >= 0.0 => mover().map(|it| worth + it.worth_of_watching()),
        _ => None,
    };
    adjusted.unwrap_or(worth)
}

/// A shot is as good as its odds, so long as it spares friends; subtler things are worth nothing.
fn artless_worth(draft: &Draft) -> f64 {
    let forecast = draft.preview().and_then(|preview| preview.forecast);
    match (draft.purpose(), forecast) {
        (Some(Purpose::Shoot), Some(forecast)) if forecast.gain > 0.0 => forecast.harm,
        (Some(Purpose::Ability | Purpose::Hold), None) => 0.0,
        _ => draft.worth(),
    }
}

/// Adds further words, such as `aimed`, where the rules recommend them.
fn with_extras(draft: Draft) -> Draft {
    let recommended = draft
        .choices()
        .iter()
        .find(|it| it.preferred || it.merit > 0.0);
    let longer = recommended.and_then(|choice| draft.choose(choice).ok()?.suggestion());
    longer.unwrap_or(draft)
}

/// Who would act: the one known already, or else a friend that the word names.
fn subject_of(
    situation: &Situation<'_>,
    choice: &Choice,
    known: Option<Subject>,
) -> Option<Subject> {
    let named = match choice.word {
        Word::Subject(subject) => Some(subject),
        _ => choice.about,
    };
    known.or(named.filter(|&it| situation.board.owner(it) == Some(situation.seat())))
}

/// Those nearest the enemy have most to do, and most to lose by waiting.
fn remoteness(situation: &Situation<'_>, actor: Option<Subject>) -> Option<i32> {
    let leader = situation.board.models_of(actor?).first()?.base.at;
    Some(situation.enemy.nearest(leader)?.distance_squared(leader))
}

fn better(one: Candidate, other: Candidate) -> Candidate {
    if other.score > one.score { other } else { one }
}

fn is_movement(purpose: Option<Purpose>) -> bool {
    matches!(purpose, Some(Purpose::Move | Purpose::Adjust))
}

fn is_attack(purpose: Option<Purpose>) -> bool {
    matches!(
        purpose,
        Some(Purpose::Shoot | Purpose::Charge | Purpose::Fight)
    )
}
