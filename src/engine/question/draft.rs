//! A command being filled in, word by word. Listing and checking both walk this way.

use std::fmt::Write;
use std::sync::Arc;

use super::node::{List, Node, Value};
use super::{Choice, Command, Preview, Purpose, Refusal, Spots, Word};
use crate::engine::Subject;
use crate::id;
use crate::table::Cell;

/// The next word is one of its [choices](Self::choices), or a cell of its [spots](Self::spots).
/// A draft that is [complete](Self::is_complete) may still offer either.
#[derive(Clone)]
pub struct Draft {
    world: Value,
    node: Arc<Node>,
    words: Vec<Word>,
    actor: Option<Subject>,
    purpose: Option<Purpose>,
    merit: f64,
}

impl Draft {
    pub(super) fn blank(world: Value, node: Node) -> Self {
        Self {
            world,
            node: Arc::new(node),
            words: Vec::new(),
            actor: None,
            purpose: None,
            merit: 0.0,
        }
    }

    pub fn is_complete(&self) -> bool {
        matches!(*self.node, Node::Answer(_))
    }

    /// The words so far.
    pub fn command(&self) -> Command {
        let mut words: Vec<_> = self.words.iter().collect();
        if self.actor.is_some() && words.len() > 1 {
            words.swap(0, 1);
        }
        let mut text = String::new();
        for word in words {
            let gap = if text.is_empty() { "" } else { " " };
            write!(text, "{gap}{word}").expect("a string takes any text");
        }
        Command::new(text)
    }

    /// In the order in which they were chosen.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The actor that was chosen first, if one was.
    pub fn actor(&self) -> Option<Subject> {
        self.actor
    }

    /// That of the last choice that had one.
    pub fn purpose(&self) -> Option<Purpose> {
        self.purpose
    }

    /// What to ask for the next word; empty if there can be none.
    pub fn prompt(&self) -> &str {
        match self.fork() {
            Node::List(list) => &list.prompt,
            Node::Cells(cells) => &cells.prompt,
            Node::Closed(_) | Node::Answer(_) => "",
        }
    }

    /// Closed ones too.
    pub fn choices(&self) -> &[Choice] {
        self.list().map_or(&[], |list| &list.choices)
    }

    pub fn spots(&self) -> Option<&Spots> {
        match self.fork() {
            Node::Cells(cells) => Some(&cells.survey.get(&*self.world).0),
            _ => None,
        }
    }

    /// Adds one of this draft's own choices.
    pub fn choose(&self, choice: &Choice) -> Result<Self, Refusal> {
        let world = &*self.world;
        let node = choice.next.get(world);
        let mut next = self.followed_by(choice.word.clone(), Arc::clone(node));
        if choice.is_actor && self.words.is_empty() {
            next.actor = choice.about;
        }
        next.purpose = choice.purpose.or(self.purpose);
        next.merit += choice.merit;
        next.if_open()
    }

    pub fn at(&self, cell: Cell) -> Result<Self, Refusal> {
        let Node::Cells(cells) = self.fork() else {
            return Err(self.unexpected(&cell.to_string()));
        };
        let world = &*self.world;
        let (spots, findings) = cells.survey.get(world);
        if !spots.contains(cell) {
            let why = cells.explain.as_ref().map(|explain| explain(world, cell));
            return Err(Refusal::Cell(
                why.unwrap_or_else(|| format!("{cell} cannot be picked")),
            ));
        }
        let node = (cells.menu_at)(world, &**findings, cell);
        self.followed_by(Word::Cell(cell), Arc::new(node)).if_open()
    }

    /// Each choice that is open, with the draft that it leads to.
    pub fn open_choices(&self) -> impl Iterator<Item = (&Choice, Self)> {
        let choices = self.choices().iter();
        choices.filter_map(|choice| Some((choice, self.choose(choice).ok()?)))
    }

    /// None unless the draft is complete and the rules describe it.
    pub fn preview(&self) -> Option<&Preview> {
        let Node::Answer(answer) = &*self.node else {
            return None;
        };
        let (world, describe) = (&*self.world, answer.describe.as_ref()?);
        Some(
            answer
                .preview
                .get_or_init(|| describe(world, &**answer.value.get(world))),
        )
    }

    /// The merits of its choices and the gain that its preview forecasts, less its risk, in points.
    pub fn worth(&self) -> f64 {
        let forecast = self.preview().and_then(|preview| preview.forecast);
        self.merit + forecast.map_or(0.0, |forecast| forecast.gain) - self.risk()
    }

    pub fn risk(&self) -> f64 {
        self.preview().map_or(0.0, |preview| preview.risk)
    }

    /// Completes it with what is preferred, or else worth most, at every turn.
    pub fn suggestion(&self) -> Option<Self> {
        let next = match &*self.node {
            Node::Closed(_) => return None,
            Node::Answer(_) => return Some(self.clone()),
            Node::List(list) => {
                let best = (*list.best.get_or_init(|| self.best_choice()))?;
                self.choose(&list.choices[best])
            }
            Node::Cells(_) => {
                let spots = self.spots()?;
                self.at(spots.suggested().or_else(|| spots.cells().next())?)
            }
        };
        next.ok()?.suggestion()
    }

    /// Every shortest way to complete it.
    pub fn completions(&self) -> Vec<Self> {
        let mut complete = Vec::new();
        self.gather(&mut complete);
        complete
    }

    /// Adds a typed word.
    pub fn follow(&self, typed: &str) -> Result<Self, Refusal> {
        if let Some(choice) = self.choice_named(typed) {
            return self.choose(choice);
        }
        match (self.fork(), typed.parse()) {
            (Node::Cells(_), Ok(cell)) => self.at(cell),
            _ => Err(self.unexpected(typed)),
        }
    }

    pub(super) fn choice_named(&self, typed: &str) -> Option<&Choice> {
        self.choices().iter().find(|choice| choice.word.is(typed))
    }

    /// The verbs of an actor that has not been chosen yet, open or not.
    pub(super) fn verbs_of<'a>(&'a self, actor: &'a Choice) -> &'a [Choice] {
        match &**actor.next.get(&*self.world) {
            Node::List(list) => &list.choices,
            _ => &[],
        }
    }

    /// Adds an actor without asking whether it can do anything, so that its verb can say why not.
    pub(super) fn with_actor(&self, actor: &Choice) -> Self {
        let node = Arc::clone(actor.next.get(&*self.world));
        let mut next = self.followed_by(actor.word.clone(), node);
        (next.actor, next.purpose, next.merit) = (actor.about, actor.purpose, actor.merit);
        next
    }

    pub(super) fn count_answers(&self) -> usize {
        self.node.count_answers(&*self.world)
    }

    pub(in crate::engine) fn value(&self) -> Option<Value> {
        match &*self.node {
            Node::Answer(answer) => Some(Arc::clone(answer.value.get(&*self.world))),
            _ => None,
        }
    }

    /// What the next word may be, for a message.
    pub(super) fn expectation(&self) -> String {
        const MOST_LISTED: usize = 12;
        if self.spots().is_some() {
            return "give a cell, such as C7".to_owned();
        }
        let open = self.open_choices().take(MOST_LISTED + 1);
        let mut words: Vec<_> = open.map(|(choice, _)| choice.word.to_string()).collect();
        if let Some(last) = words.get_mut(MOST_LISTED) {
            *last = "...".to_owned();
        }
        if words.is_empty() {
            return "the command is complete without it".to_owned();
        }
        format!("choose from {}", words.join(", "))
    }

    fn unexpected(&self, typed: &str) -> Refusal {
        let names = self
            .choices()
            .iter()
            .filter(|choice| matches!(choice.word, Word::Name(_)));
        let names: Vec<_> = names.map(|choice| choice.word.to_string()).collect();
        let nearest = id::nearest(typed, &names).map(|name| format!("did you mean `{name}`?"));
        Refusal::Unexpected {
            typed: typed.to_owned(),
            cure: nearest.unwrap_or_else(|| self.expectation()),
        }
    }

    fn best_choice(&self) -> Option<usize> {
        let choices = || self.choices().iter().enumerate();
        let is_open = |choice| self.choose(choice).is_ok();
        if let Some((index, _)) = choices().find(|(_, it)| it.preferred && is_open(it)) {
            return Some(index);
        }
        let best_among = |minor: bool| {
            let rank = |choice| Some(Rank::of(choice, &self.choose(choice).ok()?));
            let ranked = choices().filter(|(_, choice)| choice.minor == minor);
            let ranked = ranked.filter_map(|(index, choice)| Some((index, rank(choice)?)));
            ranked.reduce(|best, next| if next.1 > best.1 { next } else { best })
        };
        best_among(false)
            .or_else(|| best_among(true))
            .map(|(index, _)| index)
    }

    fn gather(&self, complete: &mut Vec<Self>) {
        if self.is_complete() {
            return complete.push(self.clone());
        }
        for (_, next) in self.open_choices() {
            next.gather(complete);
        }
        for cell in self.spots().into_iter().flat_map(Spots::cells) {
            self.at(cell).iter().for_each(|next| next.gather(complete));
        }
    }

    /// Where the next word is looked up.
    fn fork(&self) -> &Node {
        match &*self.node {
            Node::Answer(answer) => {
                let more = answer.more.as_ref();
                more.map_or(&self.node, |more| more.get(&*self.world))
            }
            node => node,
        }
    }

    fn list(&self) -> Option<&List> {
        match self.fork() {
            Node::List(list) => Some(list),
            _ => None,
        }
    }

    fn followed_by(&self, word: Word, node: Arc<Node>) -> Self {
        Self {
            world: Arc::clone(&self.world),
            node,
            words: self.words.iter().cloned().chain([word]).collect(),
            ..*self
        }
    }

    fn if_open(self) -> Result<Self, Refusal> {
        if self.node.is_open(&*self.world) {
            return Ok(self);
        }
        Err(Refusal::Closed {
            command: self.command(),
            reason: self.node.why_closed(&*self.world),
        })
    }
}

/// Greater is better.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    preferred: bool,
    holds_ground: bool,
    major: bool,
    worth: f64,
}

impl Rank {
    fn of(choice: &Choice, next: &Draft) -> Self {
        Self {
            preferred: choice.preferred,
            holds_ground: choice.purpose != Some(Purpose::Retreat),
            major: !choice.minor,
            worth: next.suggestion().map_or(0.0, |best| best.worth()),
        }
    }
}
