//! The question that a game waits at, and its answers.

mod draft;
mod hints;
mod menu;
mod node;
mod word;

use std::sync::Arc;

use super::summons::Awaited;
use super::{Ruleset, Seat, Subject, Summons, World};
use crate::id::{self, Text};

pub use draft::Draft;
pub use hints::{Band, Forecast, Habit, Preview, Purpose, Route, Spots};
pub(super) use menu::cast;
pub use menu::{Keep, Menu, Offer};
pub use node::Choice;
pub(super) use node::{Erased, Value};
pub use word::{Command, Word};

/// Whom to ask, and how. A bare [`Seat`] will do for most questions.
#[derive(Debug, Clone, Copy)]
pub struct Ask {
    pub(super) seat: Seat,
    pub(super) secret: bool,
    pub(super) even_if_forced: bool,
    about: Option<Subject>,
}

impl Ask {
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            secret: false,
            even_if_forced: false,
            about: None,
        }
    }

    /// Behind the hand-over screen, with the seat's own secrets on show.
    pub fn in_secret(self) -> Self {
        let secret = true;
        Self { secret, ..self }
    }

    /// Put even if it has one answer: to let players confirm, or lest silence give a secret away.
    pub fn even_if_forced(self) -> Self {
        Self {
            even_if_forced: true,
            ..self
        }
    }

    /// The unit or model that would act, where the menu has no actors.
    pub fn about(self, subject: impl Into<Subject>) -> Self {
        let about = Some(subject.into());
        Self { about, ..self }
    }
}

impl From<Seat> for Ask {
    fn from(seat: Seat) -> Self {
        Self::new(seat)
    }
}

#[derive(Clone)]
pub struct Question {
    ask: Ask,
    blank: Draft,
    pub(super) awaited: Option<Awaited>,
}

/// Why a command is no answer to the question.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("cannot {command}: {reason}")]
    Closed { command: Command, reason: Text },
    #[error("{0}")]
    Cell(String),
    #[error("`{typed}` is not on offer; {cure}")]
    Unexpected { typed: String, cure: String },
    #[error("`{command}` is not complete; {cure}")]
    Incomplete { command: Command, cure: String },
}

impl Question {
    pub(super) fn new<R: Ruleset, T>(ask: Ask, world: Arc<World<R>>, menu: Menu<R, T>) -> Self {
        let blank = Draft::blank(world, menu.0);
        Self {
            ask,
            blank,
            awaited: None,
        }
    }

    pub fn seat(&self) -> Seat {
        self.ask.seat
    }

    pub fn is_secret(&self) -> bool {
        self.ask.secret
    }

    /// The unit or model that would act, where the menu has no actors.
    pub fn about(&self) -> Option<Subject> {
        self.ask.about
    }

    /// The battle that a campaign is waiting for. No command answers such a question.
    pub fn summons(&self) -> Option<&Summons> {
        self.awaited.as_ref().map(|awaited| &*awaited.summons)
    }

    pub fn prompt(&self) -> &str {
        self.blank.prompt()
    }

    /// The draft of no words, where every answer begins.
    pub fn blank(&self) -> &Draft {
        &self.blank
    }

    /// Every shortest answer.
    pub fn answers(&self) -> Vec<Command> {
        self.blank
            .completions()
            .iter()
            .map(Draft::command)
            .collect()
    }

    /// The answer that passes or ends, if there is one. Of several, the last.
    pub fn declining(&self) -> Option<Draft> {
        let mut choices = self.blank.choices().iter().rev();
        let decline = |choice: &Choice| {
            let is_decline = choice.purpose == Some(Purpose::Decline);
            is_decline.then(|| self.blank.choose(choice).ok()?.suggestion())?
        };
        choices.find_map(decline)
    }

    /// The complete draft that a command spells.
    pub fn resolve(&self, command: &Command) -> Result<Draft, Refusal> {
        let draft = self.read(command.as_str())?;
        if draft.is_complete() {
            return Ok(draft);
        }
        Err(Refusal::Incomplete {
            command: command.clone(),
            cure: draft.expectation(),
        })
    }

    /// The words that could follow those typed, for completion. Cells are left out.
    pub fn next_words(&self, typed: &str) -> Vec<String> {
        let words: Vec<_> = typed.split_whitespace().collect();
        let names = |draft: Draft| -> Vec<String> {
            let open = draft.open_choices().filter(|(choice, _)| !choice.is_actor);
            open.map(|(choice, _)| choice.word.to_string()).collect()
        };
        let mut next = self.read(typed).map(names).unwrap_or_default();
        match words[..] {
            [] => next.extend(self.actors_verbs()),
            [verb] => next.extend(self.actors_with(verb).map(|actor| actor.word.to_string())),
            _ => {}
        }
        next
    }

    /// The one answer, if there is no other.
    pub(super) fn only_answer(&self) -> Option<Draft> {
        let count = self.blank.count_answers();
        assert!(count > 0, "the question `{}` has no answer", self.prompt());
        (count == 1).then(|| self.blank.completions().pop())?
    }

    fn read(&self, typed: &str) -> Result<Draft, Refusal> {
        let mut words: Vec<_> = typed.split_whitespace().collect();
        let start = match self.actor_of(&words)? {
            Some(actor) => {
                words.remove(1);
                self.blank.with_actor(actor)
            }
            None => self.blank.clone(),
        };
        words
            .iter()
            .try_fold(start, |draft, word| draft.follow(word))
    }

    /// The actor that a command's second word names, unless its verb is not an actor's.
    fn actor_of(&self, words: &[&str]) -> Result<Option<&Choice>, Refusal> {
        let Some(&verb) = words.first() else {
            return Ok(None);
        };
        let is_general = self
            .blank
            .choice_named(verb)
            .is_some_and(|choice| !choice.is_actor);
        let named = words.get(1).and_then(|word| self.blank.choice_named(word));
        match named.filter(|choice| choice.is_actor) {
            Some(actor) if !is_general || self.has_verb(actor, verb) => Ok(Some(actor)),
            _ if is_general || self.actors().next().is_none() => Ok(None),
            _ => Err(self.without_an_actor(verb, words.get(1).copied())),
        }
    }

    fn without_an_actor(&self, verb: &str, typed_actor: Option<&str>) -> Refusal {
        let able: Vec<_> = self
            .actors_with(verb)
            .map(|actor| actor.word.to_string())
            .collect();
        let cure = format!("choose from {}", able.join(", "));
        match typed_actor {
            _ if able.is_empty() => Refusal::Unexpected {
                typed: verb.to_owned(),
                cure: id::cure(verb, self.next_words(""))
                    .unwrap_or_else(|| self.blank().expectation()),
            },
            Some(typed) => Refusal::Unexpected {
                typed: format!("{verb} {typed}"),
                cure,
            },
            None => Refusal::Incomplete {
                command: Command::new(verb),
                cure,
            },
        }
    }

    fn actors(&self) -> impl Iterator<Item = &Choice> {
        self.blank.choices().iter().filter(|choice| choice.is_actor)
    }

    fn actors_with(&self, verb: &str) -> impl Iterator<Item = &Choice> {
        self.actors()
            .filter(move |actor| self.has_verb(actor, verb))
    }

    fn has_verb(&self, actor: &Choice, verb: &str) -> bool {
        self.blank
            .verbs_of(actor)
            .iter()
            .any(|choice| choice.word.is(verb))
    }

    fn actors_verbs(&self) -> Vec<String> {
        let verbs = self.actors().flat_map(|actor| self.blank.verbs_of(actor));
        let mut verbs: Vec<_> = verbs.map(|verb| verb.word.to_string()).collect();
        verbs.sort();
        verbs.dedup();
        verbs
    }
}
