//! Walking a question's menu tree to an answer. It draws nothing and changes no game.

mod actors;
mod listing;
mod pointing;
mod row;

use crate::engine::{Command, Draft, Habit, Preview, Purpose, Question, Seat, Subject, View, Word};
use crate::id::Text;
use crate::tui::board::names;
use actors::{first_actor, open_actor};

pub use listing::Listing;
pub use pointing::{Pointing, is_travel};
pub use row::{Leads, Row};

pub enum Stage {
    Listing(Listing),
    Pointing(Pointing),
}

pub struct Picker {
    question: Question,
    stage: Stage,
    /// What Esc goes back to, each with the label that led on from it.
    earlier: Vec<(Stage, Text)>,
}

impl Picker {
    /// Brings up `last`, who acted last, if it can still act; otherwise the next who can.
    pub fn new(question: &Question, last: Option<Subject>, view: &View) -> Self {
        let blank = question.blank();
        let actor = first_actor(blank, last).filter(|actor| listing::only_verb(actor).is_none());
        let stage = match (actor, blank.choices()) {
            (None, [] | [_]) => Stage::at(
                row::past_forced_words(blank.clone()),
                question.about(),
                view,
            ),
            (actor, _) => Stage::Listing(Listing::new(blank.clone(), actor)),
        };
        let mut picker = Self {
            question: question.clone(),
            stage,
            earlier: Vec::new(),
        };
        if picker.is_only_to_activate() {
            picker.refine(view);
        }
        picker
    }

    /// Whether all that there is to do, minor choices apart, is to go on and say who acts.
    fn is_only_to_activate(&self) -> bool {
        let rows = self.listing().map_or(&[][..], |listing| &listing.rows);
        matches!(rows, [first, Row { leads: Leads::More, .. }]
            if first.purpose == Some(Purpose::Activate)
                && first.draft().is_some_and(|next| !next.is_complete()))
    }

    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn seat(&self) -> Seat {
        self.question.seat()
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    pub fn listing(&self) -> Option<&Listing> {
        match &self.stage {
            Stage::Listing(listing) => Some(listing),
            Stage::Pointing(_) => None,
        }
    }

    pub fn is_at_top(&self) -> bool {
        self.earlier.is_empty()
    }

    /// Whether a destination is wanted, and the cursor has yet to leave the mover.
    pub fn is_at_rest(&self) -> bool {
        matches!(&self.stage, Stage::Pointing(pointing) if pointing.is_at_rest())
    }

    /// Whether Tab goes from one actor to the next.
    pub fn is_among_actors(&self) -> bool {
        self.listing()
            .is_some_and(|listing| listing.actor.is_some())
    }

    /// Whether this is a unit's ordinary turn to act, rather than a chance to react.
    pub fn is_routine(&self) -> bool {
        self.is_among_actors() && self.habit().is_none() && self.purpose() != Some(Purpose::React)
    }

    /// Whether this is a chance to answer what an enemy is doing.
    pub fn is_reaction(&self) -> bool {
        let rows = self.listing().map_or(&[][..], |listing| &listing.rows);
        rows.iter().any(|row| row.purpose == Some(Purpose::React))
            || self.habit().is_some_and(|habit| habit.gap.is_some())
    }

    /// The labels that led here.
    pub fn trail(&self) -> impl Iterator<Item = &str> {
        self.earlier
            .iter()
            .map(|(_, label)| label.as_ref())
            .filter(|label| !label.is_empty())
    }

    /// The words so far.
    pub fn draft(&self) -> &Draft {
        match &self.stage {
            Stage::Listing(listing) => listing.actor.as_ref().unwrap_or(&listing.draft),
            Stage::Pointing(pointing) => &pointing.draft,
        }
    }

    /// Where Enter would lead.
    pub fn next(&self) -> Option<&Draft> {
        match &self.stage {
            Stage::Listing(listing) => listing.chosen()?.draft(),
            Stage::Pointing(pointing) => pointing.outcome.as_ref().ok().map(|(_, next)| next),
        }
    }

    /// Of the answer that Enter would give, or would most likely end in.
    pub fn preview(&self) -> Option<&Preview> {
        match &self.stage {
            Stage::Listing(listing) => listing.chosen()?.likely()?.preview(),
            Stage::Pointing(_) => self.next()?.preview(),
        }
    }

    pub fn purpose(&self) -> Option<Purpose> {
        self.next().unwrap_or(self.draft()).purpose()
    }

    /// The unit or model that the answer is for.
    pub fn actor(&self, view: &View) -> Option<Subject> {
        let about = self
            .listing()
            .and_then(Listing::chosen)
            .and_then(|row| row.about);
        let own = about.filter(|&about| view.owner(about) == Some(self.seat()));
        let actor = actor_of(self.draft(), self.question.about(), view, Some(self.seat()));
        actor
            .or(own)
            .filter(|&actor| names::unit_of(view, actor).is_some())
    }

    /// Whom the chosen row points out, unless that is the actor.
    pub fn target(&self, view: &View) -> Option<Subject> {
        let about = self.listing()?.chosen()?.about?;
        Some(about).filter(|&about| {
            Some(about) != self.actor(view) && names::unit_of(view, about).is_some()
        })
    }

    /// What a standing answer to this question would be about.
    pub fn habit(&self) -> Option<&Habit> {
        let chosen = self
            .listing()
            .and_then(Listing::chosen)
            .and_then(|row| row.habit.as_ref());
        let mut choices = self.question.blank().choices().iter();
        chosen.or_else(|| choices.find_map(|choice| choice.habit.as_ref()))
    }

    /// The labels of what could be added to the answer that Enter would give.
    pub fn refinements(&self) -> Vec<&str> {
        let next = self
            .next()
            .filter(|next| next.is_complete() && next.words() != self.draft().words());
        match next {
            Some(next) if next.spots().is_some() => vec![next.prompt()],
            Some(next) => next
                .choices()
                .iter()
                .map(|choice| choice.label.as_ref())
                .collect(),
            None => Vec::new(),
        }
    }

    /// Takes the chosen row or cell. Gives the command if that completes it, or says why not.
    pub fn confirm(&mut self, view: &View) -> Result<Option<Command>, String> {
        let next = match &mut self.stage {
            Stage::Pointing(pointing) if pointing.is_at_rest() && pointing.has_stops() => {
                pointing.cycle(true);
                return Ok(None);
            }
            Stage::Pointing(pointing) => pointing.outcome.clone()?.1,
            Stage::Listing(listing) => match listing.chosen().map(|row| row.leads.clone()) {
                Some(Leads::To { draft, .. }) => draft,
                Some(Leads::Nowhere(why)) => return Err(why),
                Some(Leads::More) | None => {
                    listing.unfold();
                    return Ok(None);
                }
            },
        };
        if next.is_complete() {
            return Ok(Some(next.command()));
        }
        self.go_on(next, view);
        Ok(None)
    }

    /// Goes on past an answer that is complete, to what could be added to it.
    pub fn refine(&mut self, view: &View) {
        if let Some(next) = self.next().cloned() {
            self.go_on(next, view);
        }
    }

    /// Puts a whole answer up for confirmation.
    pub fn propose(&mut self, answer: Draft, label: &'static str) {
        while self.back() {}
        self.push(Stage::Listing(Listing::new(answer, None)), label.into());
    }

    /// False at the top.
    pub fn back(&mut self) -> bool {
        let earlier = self.earlier.pop();
        earlier.map(|(stage, _)| self.stage = stage).is_some()
    }

    /// Goes to the row, or else the actor, that is or holds the subject. False if there is none.
    pub fn go_to(&mut self, subject: Subject, view: &View) -> bool {
        let Some(unit) = names::unit_of(view, subject) else {
            return false;
        };
        let members = view
            .members(unit)
            .filter(|_| subject == unit.into())
            .map(|model| model.id.into());
        let subjects: Vec<Subject> = [subject, unit.into()].into_iter().chain(members).collect();
        let Stage::Listing(listing) = &mut self.stage else {
            return false;
        };
        let blank = self.question.blank();
        let indices = subjects.iter().filter_map(|&it| {
            blank
                .choices()
                .iter()
                .position(|choice| choice.about == Some(it))
        });
        if let Some(actor) = listing
            .actor
            .as_ref()
            .and_then(|_| open_actor(blank, indices))
        {
            *listing = Listing::new(blank.clone(), Some(actor));
            return true;
        }
        listing
            .row_about(&subjects)
            .map(|row| listing.list.selected = row)
            .is_some()
    }

    fn go_on(&mut self, next: Draft, view: &View) {
        let label = match &self.stage {
            Stage::Listing(listing) => listing.chosen().map(|row| row.label.clone()),
            Stage::Pointing(_) => next.words().last().map(|word| word.to_string().into()),
        };
        let actor = actor_of(&next, self.question.about(), view, Some(self.seat()));
        self.push(Stage::at(next, actor, view), label.unwrap_or_default());
    }

    fn push(&mut self, stage: Stage, label: Text) {
        self.earlier
            .push((std::mem::replace(&mut self.stage, stage), label));
    }
}

impl Stage {
    fn at(draft: Draft, about: Option<Subject>, view: &View) -> Self {
        match draft.spots() {
            Some(spots) => Self::Pointing(Pointing::new(
                &draft,
                spots,
                actor_of(&draft, about, view, None),
                view,
            )),
            None => Self::Listing(Listing::new(draft, None)),
        }
    }
}

/// The last of the seat's own that the words name, for `nudge a a.3` is about the model; or else
/// whom the question is about. With no seat, that one comes first.
fn actor_of(
    draft: &Draft,
    about: Option<Subject>,
    view: &View,
    seat: Option<Seat>,
) -> Option<Subject> {
    let named = draft.words().iter().filter_map(|word| match word {
        Word::Subject(subject) => Some(*subject),
        _ => None,
    });
    match seat {
        None => about.or(named.clone().next()),
        Some(_) => {
            let own = || named.clone().filter(|&it| view.owner(it) == seat);
            let mover = own().next_back().filter(|_| is_travel(draft));
            mover.or(draft.actor()).or(about).or(own().next())
        }
    }
}

/// Every index below `count`, going round from the one after `at`, or the one before.
pub fn round(at: Option<usize>, forward: bool, count: usize) -> impl Iterator<Item = usize> {
    (1..=count).map(move |step| match (at, forward) {
        (Some(at), true) => (at + step) % count,
        (None, true) => step - 1,
        (at, false) => (at.unwrap_or(0) + count - step) % count,
    })
}
