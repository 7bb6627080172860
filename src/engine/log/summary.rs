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
    is_over: bool,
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
            is_over: false,
        }
    }

    /// The line as it stands once the action has ended.
    pub fn finish(mut self) -> String {
        self.is_over = true;
        self.to_string()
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
        if self.rolls.len() <= FEW && self.rolls.iter().all(|roll| roll.faces.len() == 1) {
            return self.rolls.iter().map(one_die).collect();
        }
        let hits = RollKind::Hit;
        let hit =
            (thrown(hits) > 0).then(|| format!("{} of {} hit", self.passed(hits), thrown(hits)));
        // Some games save before they roll to wound, and some after.
        let mut steps = [(RollKind::Damage, "wound"), (RollKind::Save, "saved")];
        steps.sort_by_key(|(kind, _)| self.rolls.iter().position(|roll| roll.kind == *kind));
        let steps = steps.into_iter().filter(|(kind, _)| self.passed(*kind) > 0);
        let steps = steps.map(|(kind, word)| format!("{} {word}", self.passed(kind)));
        let harmless = self.did_no_damage().then(|| "no damage".to_owned());
        hit.into_iter().chain(steps).chain(harmless).collect()
    }

    /// Whether hits were followed up and came to nothing.
    fn did_no_damage(&self) -> bool {
        let was_tested = |kind| self.of_kind(kind).any(|roll| roll.need.is_some());
        let all_stopped = was_tested(RollKind::Damage)
            && self.passed(RollKind::Damage) <= self.passed(RollKind::Save);
        // A note may tell of harm that is no wound, such as a stunned crew.
        let nothing_to_tell =
            self.notes.is_empty() && (was_tested(RollKind::Damage) || was_tested(RollKind::Save));
        self.is_over
            && self.wounded.is_empty()
            && self.removed.is_empty()
            && (all_stopped || nothing_to_tell)
    }

    fn passed(&self, kind: RollKind) -> usize {
        self.of_kind(kind).map(Roll::passes).sum()
    }

    fn of_kind(&self, kind: RollKind) -> impl Iterator<Item = &Roll> {
        self.rolls.iter().filter(move |roll| roll.kind == kind)
    }

    fn casualties(&self) -> Vec<String> {
        let is_removed = |model: &ModelId| self.removed.iter().any(|(gone, _)| gone == model);
        let survivors = self.wounded.iter().filter(|(model, _)| !is_removed(model));
        let wounds: usize = survivors.map(|(_, lost)| usize::from(*lost)).sum();
        let mut parts =
            Vec::from_iter((wounds > 0).then(|| format!("{} lost", wording::wounds(wounds))));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Need;

    /// Every die needs 4 or more.
    fn volley(rolls: &[(RollKind, &[i32])]) -> Summary {
        let mut summary = Summary::new("Fire".to_owned(), Subject::Table);
        summary
            .rolls
            .extend(rolls.iter().map(|&(kind, faces)| Roll {
                need: Some(Need::AtLeast(4)),
                faces: faces.to_vec(),
                ..Roll::new(kind, Subject::Table, "test")
            }));
        summary
    }

    #[test]
    fn a_volley_adds_up() {
        let summary = volley(&[
            (RollKind::Hit, &[6, 5, 4, 1]),
            (RollKind::Damage, &[6, 4, 2]),
            (RollKind::Save, &[5, 5]),
        ]);
        assert_eq!(
            summary.finish(),
            "Fire: 3 of 4 hit, 2 wound, 2 saved, no damage"
        );
    }

    #[test]
    fn no_damage_is_not_said_before_the_end_or_of_misses() {
        let summary = volley(&[(RollKind::Hit, &[6, 5]), (RollKind::Damage, &[1])]);
        assert_eq!(summary.to_string(), "Fire: 2 of 2 hit");
        assert_eq!(
            volley(&[(RollKind::Hit, &[1, 2])]).finish(),
            "Fire: 0 of 2 hit"
        );
    }
}
