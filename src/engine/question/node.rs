//! The tree of a question's answers, with the ruleset's types erased.
//!
//! Each part is worked out from the world when it is first looked at, and then kept.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::{Habit, Preview, Purpose, Spots, Word};
use crate::engine::Subject;
use crate::id::Text;
use crate::table::Cell;

pub type Erased = dyn Any + Send + Sync;
pub type Value = Arc<Erased>;

type Make<T> = Box<dyn Fn(&Erased) -> T + Send + Sync>;
type Describe = Box<dyn Fn(&Erased, &Erased) -> Preview + Send + Sync>;
type MenuAt = Box<dyn Fn(&Erased, &Erased, Cell) -> Node + Send + Sync>;
type Explain = Box<dyn Fn(&Erased, Cell) -> String + Send + Sync>;

pub enum Lazy<T> {
    Ready(T),
    Deferred(Make<T>, OnceLock<T>),
}

impl<T> Lazy<T> {
    pub fn new(make: impl Fn(&Erased) -> T + Send + Sync + 'static) -> Self {
        Self::Deferred(Box::new(make), OnceLock::new())
    }

    pub fn get(&self, world: &Erased) -> &T {
        match self {
            Self::Ready(value) => value,
            Self::Deferred(make, made) => made.get_or_init(|| make(world)),
        }
    }
}

pub enum Node {
    Closed(Text),
    Answer(Answer),
    List(List),
    Cells(Cells),
}

pub struct Answer {
    pub value: Lazy<Value>,
    pub describe: Option<Describe>,
    pub preview: OnceLock<Preview>,
    pub more: Option<Lazy<Arc<Node>>>,
}

pub struct List {
    pub prompt: Text,
    pub choices: Vec<Choice>,
    pub best: OnceLock<Option<usize>>,
}

pub struct Cells {
    pub prompt: Text,
    /// The spots, and whatever else finding them found out.
    pub survey: Lazy<(Spots, Value)>,
    pub menu_at: MenuAt,
    pub explain: Option<Explain>,
}

/// An offer as screens and computer players see it.
pub struct Choice {
    pub word: Word,
    pub label: Text,
    /// Such as `3 MP`; empty if it is free.
    pub cost: Text,
    /// None where it goes on with the purpose of the words before.
    pub purpose: Option<Purpose>,
    /// Whom to point out on the table.
    pub about: Option<Subject>,
    /// It is a unit or model, and leads to what that can do.
    pub is_actor: bool,
    /// The sensible default, which one key accepts.
    pub preferred: bool,
    /// Fine control, such as of one model of a squad.
    pub minor: bool,
    /// What it is worth in points, beyond any forecast.
    pub merit: f64,
    pub habit: Option<Habit>,
    pub(super) next: Lazy<Arc<Node>>,
}

impl Node {
    /// Whether it leads to any answer.
    pub fn is_open(&self, world: &Erased) -> bool {
        match self {
            Self::Closed(_) => false,
            Self::Answer(_) => true,
            Self::List(list) => list
                .choices
                .iter()
                .any(|it| it.next.get(world).is_open(world)),
            Self::Cells(cells) => !cells.survey.get(world).0.is_empty(),
        }
    }

    /// For a node that is not open.
    pub fn why_closed(&self, world: &Erased) -> Text {
        match self {
            Self::Closed(reason) => reason.clone(),
            Self::List(list) if !list.choices.is_empty() => {
                list.choices[0].next.get(world).why_closed(world)
            }
            Self::Cells(_) => "there is no cell to pick".into(),
            Self::List(_) | Self::Answer(_) => "there is nothing to choose from".into(),
        }
    }

    /// Nought, one, or two for more. Cells are taken to be many, to save surveying them.
    pub fn count_answers(&self, world: &Erased) -> usize {
        const MANY: usize = 2;
        match self {
            Self::Closed(_) => 0,
            Self::Cells(_) => MANY,
            Self::Answer(answer) => {
                let more = answer.more.as_ref();
                1 + usize::from(more.is_some_and(|more| more.get(world).is_open(world)))
            }
            Self::List(list) => {
                let is_ready = |choice: &&Choice| matches!(choice.next, Lazy::Ready(_));
                let ready = list.choices.iter().filter(is_ready);
                let deferred = list.choices.iter().filter(|choice| !is_ready(choice));
                let mut count = 0;
                for choice in ready.chain(deferred) {
                    count += choice.next.get(world).count_answers(world);
                    if count >= MANY {
                        return MANY;
                    }
                }
                count
            }
        }
    }
}
