//! One line of the list that a player chooses from.

use crate::engine::{Choice, Draft, Habit, Purpose, Refusal, Subject, Word};
use crate::id::Text;

#[derive(Clone)]
pub struct Row {
    /// The key that chooses it.
    pub key: Option<char>,
    pub label: Text,
    pub cost: Text,
    /// None on a row that the screen added.
    pub word: Option<Word>,
    pub about: Option<Subject>,
    pub purpose: Option<Purpose>,
    pub habit: Option<Habit>,
    pub is_preferred: bool,
    pub leads: Leads,
}

#[derive(Clone)]
pub enum Leads {
    To {
        draft: Draft,
        /// The likeliest way to finish the draft, which is what the row previews.
        likely: Option<Draft>,
    },
    /// With the reason.
    Nowhere(String),
    /// To the minor choices.
    More,
}

impl Row {
    pub fn of(choice: &Choice, next: Result<Draft, Refusal>) -> Self {
        let leads = match next {
            Ok(draft) => Leads::to(draft),
            Err(Refusal::Closed { reason, .. }) => Leads::Nowhere(reason.into_owned()),
            Err(other) => Leads::Nowhere(other.to_string()),
        };
        Self {
            cost: choice.cost.clone(),
            word: Some(choice.word.clone()),
            about: choice.about,
            purpose: choice.purpose,
            habit: choice.habit.clone(),
            is_preferred: choice.preferred,
            ..Self::added(choice.label.clone(), leads)
        }
    }

    pub fn added(label: impl Into<Text>, leads: Leads) -> Self {
        Self {
            key: None,
            label: label.into(),
            cost: Text::default(),
            word: None,
            about: None,
            purpose: None,
            habit: None,
            is_preferred: false,
            leads,
        }
    }

    pub fn draft(&self) -> Option<&Draft> {
        match &self.leads {
            Leads::To { draft, .. } => Some(draft),
            Leads::Nowhere(_) | Leads::More => None,
        }
    }

    pub fn likely(&self) -> Option<&Draft> {
        match &self.leads {
            Leads::To { likely, .. } => likely.as_ref(),
            Leads::Nowhere(_) | Leads::More => None,
        }
    }

    /// Whether the cursor may be brought to it: only the player puts it on a retreat.
    pub(super) fn is_safe(&self) -> bool {
        self.purpose != Some(Purpose::Retreat)
    }

    pub fn number(&self) -> Option<i32> {
        match self.word {
            Some(Word::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// The letter that stands for its purpose in every ruleset.
    pub(super) fn letter(&self) -> Option<char> {
        match self.word.as_ref()?.to_string().as_str() {
            "yes" => return Some('y'),
            "no" => return Some('n'),
            _ => {}
        }
        Some(match self.purpose? {
            Purpose::Activate => 'a',
            Purpose::Deploy => 'd',
            Purpose::Move => 'm',
            Purpose::Shoot => 's',
            Purpose::Charge => 'c',
            Purpose::Fight => 'f',
            Purpose::Hold => 'w',
            Purpose::React => 'y',
            Purpose::Decline => 'n',
            _ => return None,
        })
    }

    /// Greater is likelier to be wanted.
    pub(super) fn appeal(&self) -> (bool, bool, bool, f64) {
        let worth = self.likely().map_or(0.0, Draft::worth);
        // Of things that are worth nothing, only fine control and idle abilities come after doing
        // nothing.
        let worth = match self.purpose {
            Some(Purpose::Decline) => worth - f64::EPSILON,
            Some(Purpose::Ability | Purpose::Adjust) => worth - 2.0 * f64::EPSILON,
            _ => worth,
        };
        (
            self.draft().is_some(),
            self.is_safe(),
            self.is_preferred,
            worth,
        )
    }
}

impl Leads {
    pub fn to(draft: Draft) -> Self {
        let draft = past_forced_words(draft);
        // Nobody can guess at a destination that the rules do not suggest.
        let is_blind =
            !draft.is_complete() && draft.spots().is_some_and(|it| it.suggested().is_none());
        let likely = if is_blind { None } else { draft.suggestion() };
        Self::To { draft, likely }
    }
}

/// Adds words for as long as there is no choice, but leaves the last to be seen and confirmed.
pub(super) fn past_forced_words(draft: Draft) -> Draft {
    let only = {
        let mut open = draft.open_choices().map(|(_, next)| next);
        (!draft.is_complete())
            .then(|| open.next().filter(|_| open.next().is_none()))
            .flatten()
    };
    match only {
        Some(next) if !next.is_complete() => past_forced_words(next),
        _ => draft,
    }
}
