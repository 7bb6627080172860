//! Going from one unit or model that can act to the next.

use super::{Listing, Picker, Stage, round};
use crate::engine::{Choice, Draft, Subject, View};
use crate::tui::board::names;

impl Picker {
    pub fn next_actor(&mut self, forward: bool, view: &View) {
        self.go_round(&self.peers(view), forward);
    }

    /// Goes from a squad to its first model that can act by itself.
    pub fn single_out(&mut self, view: &View) {
        self.go_round(&self.comrades(view), true);
    }

    /// Whom Tab would bring up, were that one able to act.
    pub fn next_peer(&self, view: &View) -> Option<Subject> {
        let others = self
            .peers(view)
            .into_iter()
            .filter(|&index| Some(index) != self.current());
        others
            .filter_map(|index| self.choices()[index].about)
            .next_back()
    }

    /// Whether the squad that is up has models that could act by themselves.
    pub fn can_single_out(&self, view: &View) -> bool {
        matches!(self.draft().actor(), Some(Subject::Unit(_))) && self.comrades(view).len() > 1
    }

    /// Which of its kind the actor is, from one, and how many there are.
    pub fn place_among_actors(&self, view: &View) -> Option<(usize, usize)> {
        let current = self.current()?;
        let mut peers = self.peers(view);
        peers.retain(|&index| self.choices()[index].minor == self.choices()[current].minor);
        Some((
            peers.iter().position(|&index| index == current)? + 1,
            peers.len(),
        ))
    }

    fn choices(&self) -> &[Choice] {
        self.question.blank().choices()
    }

    fn current(&self) -> Option<usize> {
        let actor = self.draft().actor();
        self.choices()
            .iter()
            .position(|choice| choice.is_actor && choice.about == actor)
    }

    fn actors(&self, counts: impl Fn(&Choice) -> bool) -> Vec<usize> {
        let choices = self.choices().iter().enumerate();
        let counted = choices.filter(|(_, choice)| choice.is_actor && counts(choice));
        counted.map(|(index, _)| index).collect()
    }

    /// The actor's unit and its models.
    fn comrades(&self, view: &View) -> Vec<usize> {
        let unit_of = |subject: Option<Subject>| names::unit_of(view, subject?);
        self.actors(|choice| unit_of(choice.about) == unit_of(self.draft().actor()))
    }

    /// What Tab goes round: the units; or one unit and its models, once one of those is up or if
    /// there is no other unit.
    fn peers(&self, view: &View) -> Vec<usize> {
        let major = self.actors(|choice| !choice.minor);
        if major.len() > 1 && self.current().is_some_and(|index| major.contains(&index)) {
            return major;
        }
        let comrades = self.comrades(view);
        if comrades.len() > 1 {
            comrades
        } else {
            self.actors(|_| true)
        }
    }

    fn go_round(&mut self, actors: &[usize], forward: bool) {
        let blank = self.question.blank();
        let at = actors
            .iter()
            .position(|&index| Some(index) == self.current());
        let order = round(at, forward, actors.len()).map(|place| actors[place]);
        if let Some(actor) = open_actor(blank, order) {
            self.stage = Stage::Listing(Listing::new(blank.clone(), Some(actor)));
        }
    }
}

/// `last` if it can still act, else whom the rules prefer, else the next after `last`.
pub(super) fn first_actor(blank: &Draft, last: Option<Subject>) -> Option<Draft> {
    let choices = blank.choices();
    let indices = || 0..choices.len();
    let is_major = |&index: &usize| !choices[index].minor;
    let same = indices().filter(|&index| last.is_some() && choices[index].about == last);
    let preferred = indices().filter(|&index| choices[index].preferred);
    let is_later = |&index: &usize| match (choices[index].about, last) {
        (Some(Subject::Unit(this)), Some(Subject::Unit(last))) => this > last,
        (Some(Subject::Model(this)), Some(Subject::Model(last))) => this > last,
        _ => false,
    };
    let later = indices().filter(is_later).filter(is_major);
    let order = same
        .chain(preferred)
        .chain(later)
        .chain(indices().filter(is_major));
    // Where the units are done and only single models are left, the player is done too.
    let may_end = choices
        .iter()
        .any(|choice| !choice.is_actor && !choice.minor);
    open_actor(blank, order.chain(indices().filter(|_| !may_end)))
}

pub(super) fn open_actor(blank: &Draft, indices: impl Iterator<Item = usize>) -> Option<Draft> {
    let mut actors = indices
        .map(|index| &blank.choices()[index])
        .filter(|choice| choice.is_actor);
    actors.find_map(|actor| blank.choose(actor).ok())
}
