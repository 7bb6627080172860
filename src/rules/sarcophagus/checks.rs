//! Rolling a d12 against a number, with every reroll that the rules allow. No die is rerolled twice.

use super::common::*;
use super::fighter::Concoction;
use super::{injury, traits};
use crate::dice::{Tally, Test};
use crate::engine::Throw;

#[derive(Debug, Clone)]
pub struct Check {
    by: ModelId,
    roll: Roll,
    test: Test,
    against: Option<ModelId>,
    /// A failure that shows this face or less is rolled again.
    retries_up_to: i32,
    must_repeat: bool,
}

impl Check {
    pub fn new(kind: RollKind, by: ModelId, label: &'static str, test: Test) -> Self {
        Self {
            by,
            roll: Roll::new(kind, by, label),
            test,
            against: None,
            retries_up_to: 0,
            must_repeat: false,
        }
    }

    /// A plain d12 that must reach `need`.
    pub fn of(by: ModelId, label: &'static str, need: i32) -> Self {
        Self::new(RollKind::Other, by, label, Test::at_least(D12, need))
    }

    pub fn because(self, why: impl ToString) -> Self {
        let roll = self.roll.because(why);
        Self { roll, ..self }
    }

    pub fn against(self, against: Option<ModelId>) -> Self {
        Self { against, ..self }
    }

    pub fn retrying_up_to(self, retries_up_to: i32) -> Self {
        Self {
            retries_up_to,
            ..self
        }
    }

    pub fn retrying_if(self, may_retry: bool) -> Self {
        self.retrying_up_to(if may_retry { D12.sides() } else { 0 })
    }

    /// A success must be rolled again.
    pub fn repeating_if(self, must_repeat: bool) -> Self {
        Self {
            must_repeat,
            ..self
        }
    }

    pub fn passes(&self, cx: &mut Cx) -> Step<bool> {
        Ok(self.throw(cx, |_| Ok(false))?.0.passed)
    }

    /// The die that stands, and whether it is the second. `last_resort` may buy a failure a reroll.
    pub fn throw(
        &self,
        cx: &mut Cx,
        last_resort: impl FnOnce(&mut Cx) -> Step<bool>,
    ) -> Step<(Throw, bool)> {
        let first = cx.test(self.roll.clone(), self.test)?;
        let label = &self.roll.label;
        let is_rerolled = if first.passed {
            self.must_repeat || traits::force_reroll(cx, self.by, self.against, label)?
        } else {
            first.face <= self.retries_up_to
                || last_resort(cx)?
                || traits::buy_reroll(cx, self.by, label)?
        };
        if !is_rerolled {
            return Ok((first, false));
        }
        let mut again = self.roll.clone();
        again.label = format!("{label}, rerolled").into();
        Ok((cx.test(again, self.test)?, true))
    }
}

/// A test of one model's GRIT, or of a better one that it may borrow.
#[derive(Debug, Clone, Copy)]
pub struct Grit {
    pub model: ModelId,
    pub label: &'static str,
    pub modifier: (i32, &'static str),
    /// Somebody else whose GRIT will do.
    pub patient: Option<ModelId>,
    pub is_undamaged: bool,
    pub may_retry: bool,
    /// It must be passed twice over, as on the worse of two dice.
    pub is_doubled: bool,
}

impl Grit {
    pub fn of(model: ModelId, label: &'static str) -> Self {
        Self {
            model,
            label,
            modifier: (0, ""),
            patient: None,
            is_undamaged: false,
            may_retry: false,
            is_doubled: false,
        }
    }

    pub fn passes(self, cx: &mut Cx) -> Step<bool> {
        let model = self.model;
        if let Some(reason) = traits::passes_grit_unrolled(cx, model) {
            cx.note(model, format!("needs no GRIT test: {}", reason.name()));
            return Ok(true);
        }
        if self.is_bought_with_devilroot(cx)? {
            return Ok(true);
        }
        let tally = self.tally(cx);
        let test = Test::at_least(D12, tally.base() - tally.modifier()).with_naturals();
        let may_retry = self.may_retry
            || cx[model].has(Trait::Champion)
            || cx.is_inspired(model, Trait::BrassIsWatching);
        let check = Check::new(RollKind::Nerve, model, self.label, test).because(tally);
        let check = check.retrying_if(may_retry);
        let passed = check.passes(cx)? && (!self.is_doubled || check.passes(cx)?);
        cx[model].record.keep_up(Feat::TheJudge, passed);
        Ok(passed || traits::on_failed_grit(cx, model)?)
    }

    fn tally(self, world: &World) -> Tally {
        let grit_of = |model: ModelId| match &world[model] {
            fighter if self.is_undamaged => fighter.profile.stats.grit,
            fighter => fighter.grit(),
        };
        let own = grit_of(self.model);
        let champions = world.allies(self.model).filter(|&ally| {
            world[ally].has(Trait::Champion) && world.is_within(ally, self.model, 12)
        });
        let lenders = champions.map(|ally| (world[ally].profile.stats.grit, "Champion"));
        let lenders = lenders.chain(
            world
                .commander_of(self.model)
                .map(|it| (grit_of(it), "aura")),
        );
        let lenders = lenders.chain(self.patient.map(|it| (grit_of(it), "patient")));
        let mut tally = Tally::new("GRIT", own);
        if let Some((lent, source)) = lenders.min() {
            tally.add((own - lent).max(0), source);
        }
        tally.add(self.modifier.0, self.modifier.1);
        tally
    }

    fn is_bought_with_devilroot(self, cx: &mut Cx) -> Step<bool> {
        let model = self.model;
        if !cx[model].has_drunk(Concoction::DevilrootPaste) {
            return Ok(false);
        }
        if !cx[model].has_drawback_of(Concoction::DevilrootPaste) {
            cx.note(model, "needs no GRIT test: Devilroot Paste");
            return Ok(true);
        }
        let prompt = format!("pass the test for {} at the cost of 1 damage?", self.label);
        let is_taken = cx.may(model, "devilroot-paste", prompt, !cx[model].is_injured())?;
        if is_taken {
            injury::hurt_at_random(cx, model, Amount::flat(1))?;
        }
        Ok(is_taken)
    }
}

/// Whether the model passes a plain GRIT test.
pub fn tests_grit(cx: &mut Cx, model: ModelId, label: &'static str) -> Step<bool> {
    Grit::of(model, label).passes(cx)
}

impl Cx {
    pub fn roll_amount(
        &mut self,
        by: impl Into<Subject>,
        label: &'static str,
        amount: Amount,
    ) -> Step<i32> {
        let face = match amount.die {
            Some(die) => self.roll(Roll::plain(by, label), die)?,
            None => 0,
        };
        Ok(amount.with_face(face))
    }

    pub fn roll_d(&mut self, sides: u16, by: impl Into<Subject>, label: &'static str) -> Step<i32> {
        self.roll_amount(by, label, Amount::d(sides))
    }

    /// A d12 that nobody may reroll.
    pub fn rolls_at_least(
        &mut self,
        need: i32,
        by: impl Into<Subject>,
        label: &'static str,
    ) -> Step<bool> {
        Ok(self
            .test(Roll::plain(by, label), Test::at_least(D12, need))?
            .passed)
    }
}
