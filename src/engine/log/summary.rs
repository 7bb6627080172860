//! One line for all that an action led to.

use std::fmt;

use super::wording;
use crate::engine::{Event, Fate, ModelId, Roll, RollKind, Subject};
use crate::table::Cell;

/// Up to so many dice, casualties or notes are named one by one.
const FEW: usize = 3;

#[derive(Debug, Clone)]
pub(super) struct Summary {
    opening: String,
    actor: Subject,
    destination: Option<Cell>,
    rolls: Vec<Roll>,
    wounded: Vec<(ModelId, u16)>,
    removed: Vec<(ModelId, Fate)>,
    notes: Vec<String>,
}

impl Summary {
    pub fn new(opening: String, actor: Subject) -> Self {
        Self {
            opening,
            actor,
            destination: None,
            rolls: Vec::new(),
            wounded: Vec::new(),
            removed: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn add(&mut self, event: &Event) {
        match event {
            Event::Moved(model, path, _) if self.actor == Subject::Model(*model) => {
                self.destination = path.last().copied();
            }
            Event::Rolled(roll) => self.rolls.push((**roll).clone()),
            Event::Wounded(model, lost) => self.wounded.push((*model, *lost)),
            Event::Removed { model, fate, .. } => self.removed.push((*model, *fate)),
            Event::Noted(subject, what) | Event::Revealed(subject, what) => {
                self.notes.push(match subject {
                    Subject::Table => what.to_string(),
                    Subject::Seat(seat) => format!("seat {seat} {what}"),
                    subject => format!("{subject} {what}"),
                });
            }
            _ => {}
        }
    }

    fn dice(&self) -> Vec<String> {
        let thrown = |kind| {
            self.of_kind(kind)
                .map(|roll| roll.faces.len())
                .sum::<usize>()
        };
        let passed = |kind| self.of_kind(kind).map(Roll::passes).sum::<usize>();
        if self.rolls.len() <= FEW && self.rolls.iter().all(|roll| roll.faces.len() == 1) {
            return self.rolls.iter().map(one_die).collect();
        }
        let (hits, saves) = (RollKind::Hit, RollKind::Save);
        let hit = (thrown(hits) > 0).then(|| format!("{} of {} hit", passed(hits), thrown(hits)));
        let saved = (passed(saves) > 0).then(|| format!("{} saved", passed(saves)));
        hit.into_iter().chain(saved).collect()
    }

    fn of_kind(&self, kind: RollKind) -> impl Iterator<Item = &Roll> {
        self.rolls.iter().filter(move |roll| roll.kind == kind)
    }

    fn casualties(&self) -> Vec<String> {
        let is_removed = |model: &ModelId| self.removed.iter().any(|(gone, _)| gone == model);
        let survivors = self.wounded.iter().filter(|(model, _)| !is_removed(model));
        let wounds: usize = survivors.map(|(_, lost)| usize::from(*lost)).sum();
        let mut parts = Vec::from_iter((wounds > 0).then(|| wording::wounds(wounds)));
        for (fate, word) in [
            (Fate::Killed, "killed"),
            (Fate::Fled, "fled"),
            (Fate::Withdrew, "left"),
        ] {
            let gone = self.removed.iter().filter(|(_, how)| *how == fate);
            let ids: Vec<_> = gone.map(|(model, _)| model.to_string()).collect();
            match ids.len() {
                0 => {}
                1..=FEW => parts.push(format!("{} {word}", ids.join(" "))),
                many => parts.push(format!("{many} {word}")),
            }
        }
        parts
    }
}

fn one_die(roll: &Roll) -> String {
    let (face, result) = (wording::faces(roll), wording::result(roll));
    match (roll.need, roll.kind) {
        (None, _) => format!("{} {face}", roll.label),
        (Some(need), RollKind::Nerve | RollKind::Other) => {
            format!("{} {result} ({face} on {need})", roll.label)
        }
        (Some(need), _) => format!("{result} ({face} on {need})"),
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opening)?;
        let mut parts = Vec::from_iter(self.destination.map(|cell| format!("to {cell}")));
        parts.extend(self.dice());
        parts.extend(self.casualties());
        // The last notes are the ones that tell how it all ended.
        parts.extend(
            self.notes[self.notes.len().saturating_sub(FEW)..]
                .iter()
                .cloned(),
        );
        match &parts[..] {
            [] => Ok(()),
            [only] if self.destination.is_some() => write!(f, " {only}"),
            _ => write!(f, ": {}", parts.join(", ")),
        }
    }
}
