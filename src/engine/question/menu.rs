//! How a rule spells out its question.
//!
//! A [`Menu`] is a tree. Each [`Offer`] or cell on the way adds a word to the command, and each
//! leaf holds the value that [`Cx::ask`](crate::engine::Cx::ask) returns. Closures are given the
//! world and run only when somebody looks, so put all real work inside them.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use super::node::{Answer, Cells, Choice, Erased, Lazy, List, Node, Value};
use super::{Habit, Preview, Purpose, Spots, Word};
use crate::engine::{Ruleset, Subject, World};
use crate::id::Text;
use crate::table::{Cell, Facing};

/// What can be kept in a question: it outlives the step, and may cross to a thinking thread.
pub trait Keep: Send + Sync + 'static {}

impl<T: Send + Sync + 'static> Keep for T {}

pub struct Menu<R, T>(pub(super) Node, PhantomData<fn(R) -> T>);

impl<R: Ruleset, T: Keep> Menu<R, T> {
    /// The command is complete.
    pub fn answer(value: T) -> Self {
        Self::leaf(Lazy::Ready(Arc::new(value)))
    }

    /// The command is complete, and its value is costly to work out.
    pub fn planned(plan: impl Fn(&World<R>) -> T + Keep) -> Self {
        Self::leaf(Lazy::new(move |world| -> Value {
            Arc::new(plan(cast(world)))
        }))
    }

    /// Nothing can be chosen here. Give the figures: `needs 6 MP, has 4`.
    pub fn closed(reason: impl Into<Text>) -> Self {
        Self::of(Node::Closed(reason.into()))
    }

    /// The prompt tells the player what to do: `choose a target`. No two offers share a word.
    pub fn list(prompt: impl Into<Text>, offers: impl IntoIterator<Item = Offer<R, T>>) -> Self {
        Self::of(Node::List(List {
            prompt: prompt.into(),
            choices: offers.into_iter().map(|offer| offer.0).collect(),
            best: OnceLock::new(),
        }))
    }

    /// The next word is a cell. `survey` finds the cells, and hands on anything that `menu_at`
    /// needs, such as a reach. Every cell must lead to an answer, and `menu_at` must be cheap:
    /// leave the work to [`Self::planned`].
    pub fn cells<S: Keep>(
        prompt: impl Into<Text>,
        survey: impl Fn(&World<R>) -> (Spots, S) + Keep,
        menu_at: impl Fn(&World<R>, &Arc<S>, Cell) -> Self + Keep,
    ) -> Self {
        Self::of(Node::Cells(Cells {
            prompt: prompt.into(),
            survey: Lazy::new(move |world| -> (Spots, Value) {
                let (spots, findings) = survey(cast(world));
                (spots, Arc::new(Arc::new(findings)))
            }),
            menu_at: Box::new(move |world, found, cell| menu_at(cast(world), cast(found), cell).0),
            explain: None,
        }))
    }

    /// Says why a cell is not among the [cells](Self::cells): `C8 costs 12 MP; a.3 has 7`.
    pub fn explaining(mut self, why: impl Fn(&World<R>, Cell) -> String + Keep) -> Self {
        if let Node::Cells(cells) = &mut self.0 {
            cells.explain = Some(Box::new(move |world, cell| why(cast(world), cell)));
        }
        self
    }

    /// Shows what a complete answer would do.
    pub fn preview(mut self, describe: impl Fn(&World<R>, &T) -> Preview + Keep) -> Self {
        if let Node::Answer(answer) = &mut self.0 {
            answer.describe = Some(Box::new(move |world, value| {
                describe(cast(world), cast(value))
            }));
        }
        self
    }

    /// Lets a complete answer take further words, such as `face ne`, `via C4` or `aimed`.
    pub fn or_more(mut self, more: impl Fn(&World<R>) -> Self + Keep) -> Self {
        if let Node::Answer(answer) = &mut self.0 {
            answer.more = Some(deferred(more));
        }
        self
    }

    /// The next word is any of the eight facings.
    pub fn facings(menu_for: impl Fn(Facing) -> Self) -> Self {
        let offer = |facing: Facing| Offer::to(facing, facing.abbreviation(), menu_for(facing));
        Self::list("choose a facing", Facing::ALL.map(offer))
    }

    fn leaf(value: Lazy<Value>) -> Self {
        Self::of(Node::Answer(Answer {
            value,
            describe: None,
            preview: OnceLock::new(),
            more: None,
        }))
    }

    fn of(node: Node) -> Self {
        Self(node, PhantomData)
    }
}

/// One line of a [list](Menu::list). A command's first offer should have a [`Purpose`].
pub struct Offer<R, T>(Choice, PhantomData<fn(R) -> T>);

impl<R: Ruleset, T: Keep> Offer<R, T> {
    /// The word completes the command.
    pub fn answer(word: impl Into<Word>, label: impl Into<Text>, value: T) -> Self {
        Self::to(word, label, Menu::answer(value))
    }

    /// The word leads to a menu that was cheap to make.
    pub fn to(word: impl Into<Word>, label: impl Into<Text>, menu: Menu<R, T>) -> Self {
        Self::of(word.into(), label.into(), Lazy::Ready(Arc::new(menu.0)))
    }

    /// The word leads to a menu that is made when somebody looks. If that menu has no answer,
    /// the offer shows as closed, with the menu's first reason.
    pub fn then(
        word: impl Into<Word>,
        label: impl Into<Text>,
        menu: impl Fn(&World<R>) -> Menu<R, T> + Keep,
    ) -> Self {
        Self::of(word.into(), label.into(), deferred(menu))
    }

    pub fn closed(word: impl Into<Word>, label: impl Into<Text>, reason: impl Into<Text>) -> Self {
        Self::to(word, label, Menu::closed(reason))
    }

    /// A unit or model that can act, at the top of a question, and the verbs open to it. The
    /// command is written verb first: `move a.3 C8`. The screen brings up each actor in turn.
    pub fn actor(actor: impl Into<Subject>, verbs: impl Fn(&World<R>) -> Vec<Self> + Keep) -> Self {
        let menu = move |world: &World<R>| Menu::list("choose an action", verbs(world));
        let mut offer = Self::then(actor.into(), "", menu);
        offer.0.is_actor = true;
        offer
    }

    /// Closes the offer if there is a reason to.
    pub fn unless(mut self, reason: Option<impl Into<Text>>) -> Self {
        if let Some(reason) = reason {
            self.0.next = Lazy::Ready(Arc::new(Node::Closed(reason.into())));
        }
        self
    }

    pub fn purpose(mut self, purpose: Purpose) -> Self {
        self.0.purpose = Some(purpose);
        self
    }

    pub fn cost(mut self, cost: impl Into<Text>) -> Self {
        self.0.cost = cost.into();
        self
    }

    /// Whom to point out on the table, where the word does not name them.
    pub fn about(mut self, subject: impl Into<Subject>) -> Self {
        self.0.about = Some(subject.into());
        self
    }

    /// The sensible default: one key accepts it, and computer players take it.
    pub fn preferred(self) -> Self {
        self.preferred_if(true)
    }

    pub fn preferred_if(mut self, is_preferred: bool) -> Self {
        self.0.preferred = is_preferred;
        self
    }

    /// Fine control: the screen tucks it away, and computer players overlook it while anything
    /// else is open. Declining counts as something else.
    pub fn minor(mut self) -> Self {
        self.0.minor = true;
        self
    }

    /// Tells computer players what it is worth beyond its forecast, in points: an attack that
    /// is expected to kill half of a 20-point model is worth 10. Without a merit they use no
    /// ability, and a negative one warns them off.
    pub fn merit(mut self, points: f64) -> Self {
        self.0.merit = points;
        self
    }

    /// For an offer at the top of a question. `always` takes its suggestion, and `never` takes
    /// the offer whose purpose is to decline.
    pub fn habit(mut self, habit: Habit) -> Self {
        self.0.habit = Some(habit);
        self
    }

    fn of(word: Word, label: Text, next: Lazy<Arc<Node>>) -> Self {
        let about = match word {
            Word::Subject(subject) => Some(subject),
            _ => None,
        };
        let choice = Choice {
            word,
            label,
            cost: Text::default(),
            purpose: None,
            about,
            is_actor: false,
            preferred: false,
            minor: false,
            merit: 0.0,
            habit: None,
            next,
        };
        Self(choice, PhantomData)
    }
}

fn deferred<R: Ruleset, T: Keep>(menu: impl Fn(&World<R>) -> Menu<R, T> + Keep) -> Lazy<Arc<Node>> {
    Lazy::new(move |world| Arc::new(menu(cast(world)).0))
}

pub(in crate::engine) fn cast<T: 'static>(erased: &Erased) -> &T {
    let typed = erased.downcast_ref();
    typed.expect("a menu is only given back the types that it was built with")
}
