//! The small questions inside an action. Neutrals take the default of each.

use super::common::*;
use crate::engine::{Ask, Habit, Keep, Word};

/// One answer to a question, with the word and the label that offer it.
pub struct Pick<T>(pub Word, pub Text, pub T);

impl World {
    pub fn picks_of(&self, models: impl IntoIterator<Item = ModelId>) -> Vec<Pick<ModelId>> {
        models
            .into_iter()
            .map(|it| Pick(it.into(), self.label_of(it), it))
            .collect()
    }

    /// Whom to ask about a model: in secret, if the other side may not know what it is.
    pub fn ask_about(&self, model: ModelId) -> Option<Ask> {
        let ask = Ask::new(self[model].side?).about(model);
        Some(if self[model].duty.is_disguised {
            ask.in_secret()
        } else {
            ask
        })
    }
}

impl Cx {
    /// Yes or no, with a standing answer under `topic`.
    pub fn may(
        &mut self,
        model: ModelId,
        topic: &'static str,
        prompt: impl Into<Text>,
        default: bool,
    ) -> Step<bool> {
        let Some(ask) = self.ask_about(model) else {
            return Ok(default);
        };
        let habit = Habit::new(topic, self.board[model].unit);
        self.confirm(ask, format!("{model}: {}", prompt.into()), habit, default)
    }

    /// As [`Self::may`], for what players want nearly always: it is yes unless they ask to be asked.
    pub fn routinely(
        &mut self,
        model: ModelId,
        topic: &'static str,
        prompt: &'static str,
    ) -> Step<bool> {
        if self.profiles.options.asks_everything {
            self.may(model, topic, prompt, true)
        } else {
            Ok(true)
        }
    }

    /// `choose WORD`, the first by default. None if there is nothing to choose from.
    pub fn choose<T: Keep + Clone>(
        &mut self,
        model: ModelId,
        prompt: impl Into<Text>,
        picks: Vec<Pick<T>>,
    ) -> Step<Option<T>> {
        self.picks_for(model, prompt.into(), picks, None)
    }

    /// `choose WORD` or `no`, with a standing answer under `topic`.
    pub fn choose_or_not<T: Keep + Clone>(
        &mut self,
        model: ModelId,
        topic: &'static str,
        prompt: impl Into<Text>,
        picks: Vec<Pick<T>>,
    ) -> Step<Option<T>> {
        let habit = Habit::new(topic, self.board[model].unit);
        self.picks_for(model, prompt.into(), picks, Some(habit))
    }

    fn picks_for<T: Keep + Clone>(
        &mut self,
        model: ModelId,
        prompt: Text,
        picks: Vec<Pick<T>>,
        habit: Option<Habit>,
    ) -> Step<Option<T>> {
        match self.ask_about(model) {
            Some(ask) => self.put_picks(ask, format!("{model}: {prompt}").into(), picks, habit),
            None => Ok(picks.into_iter().next().map(|Pick(_, _, first)| first)),
        }
    }

    /// With a habit, the answer may be `no`.
    pub fn put_picks<T: Keep + Clone>(
        &mut self,
        ask: Ask,
        prompt: Text,
        picks: Vec<Pick<T>>,
        habit: Option<Habit>,
    ) -> Step<Option<T>> {
        if picks.is_empty() {
            return Ok(None);
        }
        let offer = |(place, Pick(word, label, value))| {
            Offer::answer(word, label, Some(value)).preferred_if(place == 0)
        };
        self.ask(ask, |world| {
            let picks = Menu::list(prompt.clone(), picks.into_iter().enumerate().map(offer));
            choosing(world, prompt, picks, habit, true)
        })
    }

    /// `choose CELL`, the first by default, or `no`, with a standing answer under `topic`.
    pub fn choose_cell(
        &mut self,
        model: ModelId,
        topic: &'static str,
        prompt: impl Into<Text>,
        cells: Vec<Cell>,
    ) -> Step<Option<Cell>> {
        let habit = Habit::new(topic, self.board[model].unit);
        match self.ask_about(model) {
            Some(ask) => self.put_cells(
                ask,
                format!("{model}: {}", prompt.into()).into(),
                cells,
                Some(habit),
            ),
            None => Ok(cells.first().copied()),
        }
    }

    /// With a habit, the answer may be `no`.
    pub fn put_cells(
        &mut self,
        ask: Ask,
        prompt: Text,
        cells: Vec<Cell>,
        habit: Option<Habit>,
    ) -> Step<Option<Cell>> {
        self.offer_cells(ask, prompt, cells, habit, true)
    }

    /// As [`Self::put_cells`], except that `no` is the default where it is allowed.
    pub fn put_cells_or_stay(
        &mut self,
        seat: Seat,
        prompt: &'static str,
        cells: Vec<Cell>,
        habit: Option<Habit>,
    ) -> Step<Option<Cell>> {
        self.offer_cells(seat.into(), prompt.into(), cells, habit, false)
    }

    fn offer_cells(
        &mut self,
        ask: Ask,
        prompt: Text,
        cells: Vec<Cell>,
        habit: Option<Habit>,
        is_usual: bool,
    ) -> Step<Option<Cell>> {
        let Some(&first) = cells.first() else {
            return Ok(None);
        };
        self.ask(ask, |world| {
            let survey = move |_: &World| (Spots::new(cells.iter().copied()).suggesting(first), ());
            let cells = Menu::cells(prompt.clone(), survey, |_, _, cell| {
                Menu::answer(Some(cell))
            });
            choosing(world, prompt, cells, habit, is_usual)
        })
    }
}

fn choosing<T: Keep>(
    world: &World,
    prompt: Text,
    options: Menu<Option<T>>,
    habit: Option<Habit>,
    is_usual: bool,
) -> Menu<Option<T>> {
    let purpose = if world.board.turn() == 0 {
        Purpose::Deploy
    } else {
        Purpose::Decide
    };
    let choose = Offer::to("choose", "Choose", options).purpose(purpose);
    let no = Offer::answer("no", "No", None).purpose(Purpose::Decline);
    match habit {
        Some(habit) => Menu::list(
            prompt,
            [
                choose.habit(habit).preferred_if(is_usual),
                no.preferred_if(!is_usual),
            ],
        ),
        None => Menu::list(prompt, [choose.preferred()]),
    }
}
