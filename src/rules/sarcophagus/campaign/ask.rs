//! The questions that are put between sorties.

use super::common::*;
use crate::engine::Keep;

/// A pick whose word is made from its label.
pub fn named<T>(label: impl Into<Text>, value: T) -> Pick<T> {
    let label = label.into();
    Pick(Id::new(&label.replace(',', "")).into(), label, value)
}

impl World {
    pub(super) fn picks(&self, models: impl IntoIterator<Item = ModelId>) -> Vec<Pick<ModelId>> {
        models
            .into_iter()
            .map(|model| Pick(model.into(), self.board[model].card.name.clone(), model))
            .collect()
    }
}

fn listed<T: Keep>(prompt: &Text, picks: Vec<Pick<T>>) -> Menu<Option<T>> {
    let mut offers: Vec<Offer<Option<T>>> = Vec::new();
    let mut words = Vec::new();
    for Pick(word, label, value) in picks {
        if !words.contains(&word) {
            words.push(word.clone());
            offers.push(Offer::answer(word, label, Some(value)).preferred_if(offers.is_empty()));
        }
    }
    Menu::list(prompt.clone(), offers)
}

impl Cx {
    /// `choose WORD`, the first by default. None if there is nothing to choose from.
    pub(super) fn decide<T: Keep + Clone>(
        &mut self,
        seat: Seat,
        prompt: impl Into<Text>,
        picks: Vec<Pick<T>>,
    ) -> Step<Option<T>> {
        self.offer_picks(seat, prompt, picks, "Choose", None)
    }

    /// `choose WORD` or `no`.
    pub(super) fn decide_or_not<T: Keep + Clone>(
        &mut self,
        seat: Seat,
        prompt: impl Into<Text>,
        picks: Vec<Pick<T>>,
    ) -> Step<Option<T>> {
        self.offer_picks(seat, prompt, picks, "Choose", Some("No"))
    }

    pub(super) fn agrees(
        &mut self,
        seat: Seat,
        prompt: impl Into<Text>,
        default: bool,
    ) -> Step<bool> {
        self.confirm(seat, prompt, None, default)
    }

    /// Some of the models, one by one or as suggested. `fits` says whether a party is within its limit.
    pub(super) fn party(
        &mut self,
        seat: Seat,
        call: &Call,
        fits: impl Fn(&World, &[ModelId]) -> bool,
    ) -> Step<Vec<ModelId>> {
        let mut party = Vec::new();
        loop {
            let with = |party: &[ModelId], model| [party, &[model]].concat();
            let open: Vec<_> = call
                .among
                .iter()
                .copied()
                .filter(|it| {
                    !party.contains(it) && (party.is_empty() || fits(self, &with(&party, *it)))
                })
                .collect();
            let mut filled = party.clone();
            for &model in &open {
                if filled.len() < call.suggested.max(call.least)
                    && (filled.len() < call.least || fits(self, &with(&filled, model)))
                {
                    filled.push(model);
                }
            }
            let (next, is_whole) = self.ask(seat, |world| {
                let names = |models: &[ModelId]| {
                    models
                        .iter()
                        .map(ModelId::to_string)
                        .collect::<Vec<_>>()
                        .join(" ")
                };
                let add = |Pick(word, label, model)| {
                    Offer::answer(word, label, (with(&party, model), false))
                };
                let mut offers = vec![
                    Offer::to(
                        "add",
                        "Add a model",
                        Menu::list("choose a model", world.picks(open).into_iter().map(add)),
                    )
                    .purpose(Purpose::Decide),
                ];
                let is_short = party.len() < call.least.min(call.among.len());
                if filled != party {
                    offers.insert(
                        0,
                        Offer::answer(
                            "accept",
                            format!("Send {}", names(&filled)),
                            (filled.clone(), true),
                        )
                        .purpose(Purpose::Decide)
                        .preferred(),
                    );
                }
                let done = Offer::answer("done", "Send no more", (party.clone(), true))
                    .purpose(Purpose::Decline)
                    .preferred_if(filled == party);
                offers.push(
                    done.unless(is_short.then(|| format!("it takes at least {}", call.least))),
                );
                Menu::list(
                    if party.is_empty() {
                        call.prompt.clone()
                    } else {
                        format!("{} (so far {})", call.prompt, names(&party))
                    },
                    offers,
                )
            })?;
            party = next;
            if is_whole {
                return Ok(party);
            }
        }
    }

    /// With the labels of `choose` and, if it may be declined, of `no`.
    pub(super) fn offer_picks<T: Keep + Clone>(
        &mut self,
        seat: Seat,
        prompt: impl Into<Text>,
        picks: Vec<Pick<T>>,
        choosing: &'static str,
        declining: Option<&'static str>,
    ) -> Step<Option<T>> {
        if picks.is_empty() {
            return Ok(None);
        }
        let prompt: Text = prompt.into();
        self.ask(seat, |_| {
            let choose = Offer::to("choose", choosing, listed(&prompt, picks))
                .purpose(Purpose::Decide)
                .preferred();
            let no =
                declining.map(|label| Offer::answer("no", label, None).purpose(Purpose::Decline));
            Menu::list(prompt, [choose].into_iter().chain(no))
        })
    }

    pub(super) fn d12(&mut self, by: impl Into<Subject>, label: &'static str) -> Step<i32> {
        self.roll(Roll::plain(by, label), D12)
    }
}

/// A call for volunteers.
pub struct Call {
    pub prompt: String,
    /// The fittest first.
    pub among: Vec<ModelId>,
    pub least: usize,
    /// How many the default sends.
    pub suggested: usize,
}
