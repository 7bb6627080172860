//! A step at which the next word is chosen from a list.

use super::row::{Leads, Row};
use crate::engine::{Choice, Draft, Purpose, Subject, Word};
use crate::tui::widgets::List;

/// Ends whatever the question is part of, in every ruleset.
const END_KEY: char = 'e';
const MORE_KEY: char = '.';

pub struct Listing {
    pub draft: Draft,
    /// The actor whose verbs head the list, at the top of a question that has actors.
    pub actor: Option<Draft>,
    pub rows: Vec<Row>,
    pub list: List,
    /// The start of a number that may have more digits.
    typed: String,
}

impl Listing {
    pub fn new(draft: Draft, actor: Option<Draft>) -> Self {
        Self::build(draft, actor, false)
    }

    pub fn chosen(&self) -> Option<&Row> {
        self.rows.get(self.list.selected)
    }

    /// Goes to the next row that is open, or the one before.
    pub fn cycle(&mut self, forward: bool) {
        let mut others = super::round(Some(self.list.selected), forward, self.rows.len());
        let is_open = |row: &Row| row.is_safe() && !matches!(row.leads, Leads::Nowhere(_));
        let open = others.find(|&index| is_open(&self.rows[index]));
        self.list.selected = open.unwrap_or(self.list.selected);
    }

    /// Lists the minor choices too, and goes to the first of them.
    pub fn unfold(&mut self) {
        let known: Vec<Option<Word>> = self.rows.iter().map(|row| row.word.clone()).collect();
        *self = Self::build(self.draft.clone(), self.actor.clone(), true);
        let first_new = self
            .rows
            .iter()
            .position(|row| row.is_safe() && !known.contains(&row.word));
        self.list.selected = first_new.unwrap_or(self.list.selected);
    }

    /// Whether digits spell one of the choices, rather than count the rows.
    pub fn takes_numbers(&self) -> bool {
        self.rows.iter().any(|row| row.number().is_some())
    }

    /// Goes to the number that is being typed. True if no other begins that way.
    pub fn type_digit(&mut self, digit: char) -> bool {
        let spelt = |typed: &str| -> Vec<usize> {
            let begins_so = |row: &Row| {
                row.number()
                    .is_some_and(|it| it.to_string().starts_with(typed))
            };
            (0..self.rows.len())
                .filter(|&index| begins_so(&self.rows[index]))
                .collect()
        };
        // A ten-sided die shows its ten as a nought.
        let ten = if digit == '0' {
            "10".to_owned()
        } else {
            digit.to_string()
        };
        for typed in [format!("{}{digit}", self.typed), digit.to_string(), ten] {
            if let [first, others @ ..] = &spelt(&typed)[..] {
                self.list.selected = *first;
                self.typed = typed;
                return others.is_empty();
            }
        }
        false
    }

    /// The row that is about a model, or else about its unit.
    pub fn row_about(&self, subjects: &[Subject]) -> Option<usize> {
        let about = |&subject| self.rows.iter().position(|row| row.about == Some(subject));
        subjects.iter().find_map(about)
    }

    fn build(draft: Draft, actor: Option<Draft>, with_minor: bool) -> Self {
        let verbs = actor
            .iter()
            .flat_map(|actor| actor.choices().iter().map(move |it| (actor, it)));
        let own = draft
            .choices()
            .iter()
            .filter(|choice| actor.is_none() || !choice.is_actor);
        let choices = verbs.chain(own.map(|choice| (&draft, choice)));
        let (minor, major): (Vec<_>, Vec<_>) = choices.partition(|(_, choice)| choice.minor);
        let mut rows = Vec::from_iter(draft.is_complete().then(|| confirmation(&draft)));
        rows.extend(major.into_iter().map(row));
        if rows
            .iter()
            .any(|row| matches!(row.word, Some(Word::Subject(_))))
            && !draft.words().is_empty()
        {
            rows.sort_by(|a, b| {
                b.appeal()
                    .partial_cmp(&a.appeal())
                    .unwrap_or(std::cmp::Ordering::Equal)
            });
        }
        rows.sort_by_key(|row| row.draft().is_none());
        let best = (0..rows.len()).reduce(|best, next| {
            if rows[next].appeal() > rows[best].appeal() {
                next
            } else {
                best
            }
        });
        let is_all_minor = rows
            .iter()
            .all(|row| row.word.is_none() || row.draft().is_none());
        if with_minor || is_all_minor {
            rows.extend(minor.into_iter().map(row));
        } else if !minor.is_empty() {
            rows.push(Row {
                key: Some(MORE_KEY),
                ..Row::added("More…", Leads::More)
            });
        }
        let is_open = |row: &Row| row.is_safe() && row.draft().is_some();
        let selected = best
            .filter(|&best| is_open(&rows[best]))
            .or_else(|| rows.iter().position(is_open))
            .or_else(|| rows.iter().position(Row::is_safe));
        let mut listing = Self {
            draft,
            actor,
            rows,
            list: List::at(selected.unwrap_or(0)),
            typed: String::new(),
        };
        listing.assign_keys();
        listing
    }

    /// A verb gets its purpose's letter if that is free, and other open rows are numbered.
    fn assign_keys(&mut self) {
        let ends = |row: &Row| {
            row.purpose == Some(Purpose::Decline)
                && row.draft().is_some_and(|it| it.actor().is_none())
        };
        let is_optional = |row: &Row| {
            row.purpose == Some(Purpose::React) || (row.habit.is_some() && self.actor.is_none())
        };
        let is_yes_or_no = self.rows.iter().any(is_optional);
        if let Some(row) = self
            .rows
            .iter_mut()
            .rfind(|row| ends(row))
            .filter(|_| !is_yes_or_no)
        {
            row.key = Some(END_KEY);
        }
        let counts_rows = !self.takes_numbers();
        let mut digits = ('1'..='9').filter(|_| counts_rows);
        for index in 0..self.rows.len() {
            let row = &self.rows[index];
            if row.key.is_none() && row.draft().is_some() {
                let is_free = |letter: &char| self.rows.iter().all(|row| row.key != Some(*letter));
                let is_verb = matches!(row.word, Some(Word::Name(_)));
                let letter = row.letter().filter(|letter| is_verb && is_free(letter));
                self.rows[index].key = letter.or_else(|| digits.next());
            }
        }
    }
}

fn row((draft, choice): (&Draft, &Choice)) -> Row {
    let next = draft.choose(choice);
    // An actor is only listed where all that it can do is be activated.
    let activated = next
        .as_ref()
        .ok()
        .filter(|_| choice.is_actor)
        .and_then(only_verb);
    Row::of(choice, activated.map_or(next, Ok))
}

/// Where an actor's one verb leads, if that is just to begin its activation.
pub(super) fn only_verb(actor: &Draft) -> Option<Draft> {
    match actor.choices() {
        [verb] if verb.purpose == Some(Purpose::Activate) => actor.choose(verb).ok(),
        _ => None,
    }
}

fn confirmation(draft: &Draft) -> Row {
    Row {
        is_preferred: true,
        ..Row::added("Confirm", Leads::to(draft.clone()))
    }
}
