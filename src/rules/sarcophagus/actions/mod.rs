//! What a model may spend its AP on, and what comes between declaring an action and taking it.

mod aid;
mod arms;
mod moves;

use super::checks::tests_grit;
use super::combat::{self, Strike};
use super::common::*;
use super::fighter::{Concoction, Stage};
use super::movement::{self, Moves, Stride, Travel};
use super::{abilities, activation, concoctions, gear, injury, prep, scenario, secrets, traits};
use crate::engine::Word;

pub use aid::{stabilize, stabilizing};
pub use arms::{reloading, swapping, unready_gun};
pub use moves::advancing;

/// The AP that Brainscratch gives, which are the last to be spent.
const BORROWED_AP: i32 = 2;

/// A menu of actions, in which `None` declines.
pub type Orders = Menu<Option<Deed>>;
pub type Order = Offer<Option<Deed>>;

type Rule = Arc<dyn Fn(&mut Cx) -> Step + Send + Sync>;

/// An action that has been declared.
#[derive(Clone)]
pub struct Deed {
    pub model: ModelId,
    pub ap: i32,
    pub target: Option<ModelId>,
    act: Act,
}

#[derive(Clone)]
enum Act {
    Move(Travel),
    Attack(Strike),
    /// The enemy may answer it, and it shows who the model is.
    Open(Rule),
    Quiet(Rule),
}

impl Deed {
    pub fn new(
        model: ModelId,
        ap: i32,
        rule: impl Fn(&mut Cx) -> Step + Send + Sync + 'static,
    ) -> Self {
        Self {
            model,
            ap,
            target: None,
            act: Act::Open(Arc::new(rule)),
        }
    }

    /// Something that nobody can answer, and that gives no secret away.
    pub fn quiet(
        model: ModelId,
        ap: i32,
        rule: impl Fn(&mut Cx) -> Step + Send + Sync + 'static,
    ) -> Self {
        Self {
            model,
            ap,
            target: None,
            act: Act::Quiet(Arc::new(rule)),
        }
    }

    pub fn moving(travel: Travel) -> Self {
        Self {
            model: travel.stride.model,
            ap: 1,
            target: None,
            act: Act::Move(travel),
        }
    }

    pub fn attacking(world: &World, strike: Strike) -> Self {
        Self {
            model: strike.attacker,
            ap: strike.ap(world),
            target: Some(strike.target),
            act: Act::Attack(strike),
        }
    }

    pub fn at(self, target: ModelId) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }

    pub fn offer(self, word: impl Into<Word>, label: impl Into<Text>) -> Order {
        Offer::answer(word, label, Some(self))
    }

    /// Where a move would end.
    pub fn destination(&self) -> Option<Cell> {
        match &self.act {
            Act::Move(travel) => Some(travel.end()),
            _ => None,
        }
    }

    /// Does it, for nothing and unanswered.
    pub fn run(&self, cx: &mut Cx) -> Step {
        match &self.act {
            Act::Move(travel) => movement::travel(cx, travel),
            Act::Attack(strike) => combat::attack(cx, *strike).map(drop),
            Act::Quiet(rule) => rule(cx),
            Act::Open(rule) => {
                secrets::unveil(cx, self.model);
                rule(cx)
            }
        }
    }

    /// The same action after the enemy has answered it, if it can still be taken.
    fn renewed(&self, world: &World, before: &World) -> Option<Self> {
        let is_as_it_was = |model: ModelId| {
            let state = |world: &World| {
                (
                    world.board[model].at(),
                    world[model].is_upright(),
                    world[model].is(Status::Panicked),
                    world.is_engaged(model),
                )
            };
            state(world) == state(before)
        };
        let model = self.model;
        let is_possible = match &self.act {
            _ if !world.is_present(model)
                || world[model].is(Status::Shock)
                || world[model].ap < self.ap =>
            {
                false
            }
            Act::Attack(strike) => {
                !world[model].is(Status::Panicked) && strike.objection(world).is_none()
            }
            Act::Move(travel) if is_as_it_was(model) => {
                return Moves::new(world, Stride::next(world, model))
                    .to(travel.end())
                    .map(Self::moving);
            }
            _ => is_as_it_was(model) && self.target.is_none_or(is_as_it_was),
        };
        is_possible.then(|| self.clone())
    }
}

/// Activates the model if need be, lets the enemy answer, pays, and acts.
pub fn perform(cx: &mut Cx, declared: &Deed) -> Step {
    let model = declared.model;
    secrets::step_forward(cx, model)?;
    activation::wake(cx, model)?;
    let mut deed = declared.clone();
    if !matches!(deed.act, Act::Quiet(_)) && prep::is_held_against(cx, model) {
        let before = World::clone(cx);
        if prep::answer(cx, declared)? {
            let Some(renewed) = declared.renewed(cx, &before) else {
                cx.note(model, "cannot do what it meant to");
                return Ok(());
            };
            deed = renewed;
        }
    }
    if !withstands_brainscratch(cx, model, deed.ap)? {
        return Ok(());
    }
    if deed.ap > 0 && !cx[model].has_used(Once::Action) {
        cx[model].undergo(Effect::Used(Once::Action), Until::ActivationEnds);
    }
    // Frenzy reckons what it burns from the AP in hand, so an attack is paid for afterwards.
    let (first, afterwards) = if matches!(deed.act, Act::Attack(_)) {
        (0, deed.ap)
    } else {
        (deed.ap, 0)
    };
    cx[model].ap = (cx[model].ap - first).max(0);
    deed.run(cx)?;
    cx[model].ap = (cx[model].ap - afterwards).max(0);
    Ok(())
}

fn withstands_brainscratch(cx: &mut Cx, model: ModelId, ap: i32) -> Step<bool> {
    let left = cx[model].ap - ap;
    let borrowed = (BORROWED_AP - left).min(ap);
    for _ in 0..borrowed * i32::from(cx[model].has_drawback_of(Concoction::Brainscratch)) {
        if !tests_grit(cx, model, "Brainscratch")? {
            cx[model].ap = left.max(0);
            return injury::knock_down(cx, model).map(|()| false);
        }
    }
    Ok(true)
}

pub fn can_act(world: &World, model: ModelId) -> bool {
    let fighter = &world[model];
    if fighter.is(Status::Shock) || fighter.is_by_nature(Nature::Vehicle) {
        return false;
    }
    if !activation::is_due(world, model) {
        return fighter.duty.stage == Stage::Waiting && traits::joins_any_group(fighter);
    }
    fighter.ap > 0
        || traits::has_free_action(fighter)
        || !arms::free_offers(world, model).is_empty()
}

/// The verbs open to one model.
pub fn offers(world: &World, model: ModelId) -> Vec<Order> {
    let fighter = &world[model];
    let is_waiting = fighter.duty.stage == Stage::Waiting;
    if is_waiting && (activation::is_eventful(world, model) || !activation::is_due(world, model)) {
        let begin = Deed::quiet(model, 0, |_| Ok(())).offer("begin", "Begin its activation");
        return vec![begin.purpose(Purpose::Activate).merit(1.0)];
    }
    let mut offers = traits::free_actions(world, model);
    if fighter.ap == 0 {
        offers.extend(arms::free_offers(world, model));
        return offers;
    }
    if fighter.is(Status::Panicked) {
        return vec![aid::rallying(model)];
    }
    if fighter.duty.climbing.is_some() {
        return moves::climbing(world, model).into_iter().collect();
    }
    if fighter.is_upright() {
        offers.extend(moves::offers(world, model));
        offers.extend(arms::offers(world, model));
        offers.push(prep::buying(world, model));
        offers.extend(scenario::interacting(world, model));
        offers.extend(gear::using(world, model, Manner::Action));
        offers.extend(abilities::using(world, model));
        offers.extend(concoctions::drinking(world, model));
    } else {
        offers.push(moves::standing(world, model));
    }
    offers.extend(aid::offers(world, model));
    offers
}

/// Shows what an offer costs, and closes it if the model cannot pay.
pub fn costing(world: &World, model: ModelId, ap: i32, offer: Order) -> Order {
    let has = world[model].ap;
    let cost = if ap == 0 {
        "free".into()
    } else {
        format!("{ap} AP")
    };
    offer
        .cost(cost)
        .unless((has < ap).then(|| format!("needs {ap} AP, has {has}")))
}

/// A menu of models, each with what is done to it.
pub fn among(
    world: &World,
    prompt: impl Into<Text>,
    models: impl IntoIterator<Item = ModelId>,
    deed: impl Fn(ModelId) -> Deed,
) -> Orders {
    let offer = |model| deed(model).at(model).offer(model, world.label_of(model));
    let offers: Vec<_> = models.into_iter().map(offer).collect();
    if offers.is_empty() {
        Menu::closed("nobody suitable is in range")
    } else {
        Menu::list(prompt, offers)
    }
}

/// A menu of cells, each with what is done there.
pub fn somewhere(
    prompt: &'static str,
    cells: impl Fn(&World) -> Vec<Cell> + Send + Sync + 'static,
    deed: impl Fn(Cell) -> Deed + Send + Sync + 'static,
) -> Orders {
    Menu::cells(
        prompt,
        move |world| (Spots::new(cells(world)), ()),
        move |_, _, cell| Menu::answer(Some(deed(cell))),
    )
}
