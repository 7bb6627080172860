//! The traits that act as an activation begins or ends, or that are free actions in it.

use crate::rules::sarcophagus::actions::{self, Deed, Order, among};
use crate::rules::sarcophagus::activation;
use crate::rules::sarcophagus::checks::{Grit, tests_grit};
use crate::rules::sarcophagus::combat::{self, Strike};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Stage;
use crate::rules::sarcophagus::movement::{self, Stride};

pub fn joins_any_group(fighter: &Fighter) -> bool {
    fighter.has(Trait::WildCard) || (fighter.has(Trait::Cranked) && fighter.is_injured())
}

fn dreaded_foe(world: &World, model: ModelId) -> Option<ModelId> {
    world
        .engaging(model)
        .find(|&foe| world[foe].has(Trait::Infamous))
}

/// Whether [`on_waking`] would change what the model can do.
pub fn acts_on_waking(world: &World, model: ModelId) -> bool {
    let fighter = &world[model];
    (fighter.has_prep && (fighter.has(Trait::ZeroIn) || fighter.has(Trait::FlashStep)))
        || (fighter.has(Trait::SecondWind) && fighter.body.vit_lost > 0)
        || fighter
            .effects()
            .any(|effect| matches!(effect, Effect::SecondWind(_) | Effect::Muted(_)))
        || dreaded_foe(world, model).is_some()
}

pub fn on_waking(cx: &mut Cx, model: ModelId, had_prep: bool) -> Step {
    let missing = cx[model].body.vit_lost;
    if cx[model].has(Trait::SecondWind)
        && missing > 0
        && Check::of(model, "Second Wind", 7).passes(cx)?
    {
        cx[model].undergo(Effect::SecondWind(missing), Until::ActivationBegins);
    }
    if had_prep && cx[model].has(Trait::ZeroIn) {
        cx[model].undergo(Effect::ZeroedIn, Until::ActivationEnds);
    }
    if had_prep && cx[model].has(Trait::FlashStep) {
        flash_step(cx, model)?;
    }
    if cx[model].has(Trait::Undying) {
        let statuses = &mut cx[model].body.statuses;
        let stack = statuses
            .iter()
            .position(|it| matches!(it, Status::Bleedout | Status::Poison(_)));
        stack.map(|place| statuses.remove(place));
    }
    if cx[model].has(Trait::MindlessVessel) {
        reanimate(cx, model)?;
    }
    if cx.is_standing(model)
        && dreaded_foe(cx, model).is_some()
        && !tests_grit(cx, model, "Infamous")?
    {
        movement::step_clear(cx, model, 1);
    }
    Ok(())
}

fn flash_step(cx: &mut Cx, model: ModelId) -> Step {
    if !cx.is_engaged(model)
        && movement::offer(
            cx,
            Stride::free(model, cx.speed(model)),
            "flash-step",
            |_, _| true,
        )?
    {
        return Ok(());
    }
    let allies = cx.picks_of(
        cx.allies(model)
            .filter(|&ally| !cx[ally].has_prep && cx[ally].is_upright()),
    );
    if let Some(ally) = cx.choose_or_not(
        model,
        "flash-step",
        "hand the prep token to an ally?",
        allies,
    )? {
        cx[ally].has_prep = true;
    }
    Ok(())
}

fn reanimate(cx: &mut Cx, model: ModelId) -> Step {
    if let Some(status) = cx[model]
        .ailments()
        .into_iter()
        .find(|&it| it != Status::Downed)
    {
        actions::stabilize(cx, Grit::of(model, "stabilize"), model, status)?;
    }
    if !cx[model].is_upright() && !cx[model].is(Status::Shock) && !cx[model].is(Status::Bound) {
        cx[model].shed(Status::Downed);
        cx.note(model, "rises");
    }
    Ok(())
}

pub fn on_finishing(cx: &mut Cx, model: ModelId) {
    let fighter = &mut cx[model];
    let is_poised = fighter.has(Trait::KeikakuDoori) && fighter.moves == 0;
    if fighter.is_upright() && (is_poised || fighter.is_under(Effect::Beguiling)) {
        fighter.has_prep = true;
    }
}

pub fn at_bottom_of_turn(cx: &mut Cx) -> Step {
    let is_bleeding =
        |&it: &ModelId| cx[it].has(Trait::BalefulMatriarch) && cx[it].is(Status::Bleedout);
    let mut blow = Blow::hazard(Amount::d(4), 1);
    blow.mode.tags.push(Tag::Virus);
    for matriarch in cx.everyone().filter(is_bleeding).collect::<Vec<_>>() {
        for foe in cx.engaging(matriarch).collect::<Vec<_>>() {
            cx.note(foe, format!("is splashed by the blood of {matriarch}"));
            combat::hazard(cx, Some(matriarch), foe, &blow, 1)?;
        }
    }
    Ok(())
}

/// Whether it has something to do even with no AP.
pub fn has_free_action(fighter: &Fighter) -> bool {
    fighter.is_upright()
        && fighter
            .effects()
            .any(|effect| matches!(effect, Effect::Bolthole(_) | Effect::FreeBlow))
}

pub fn free_actions(world: &World, model: ModelId) -> Vec<Order> {
    let (fighter, mut offers) = (&world[model], Vec::new());
    if !fighter.is_upright() {
        return offers;
    }
    for effect in fighter.effects() {
        match effect {
            Effect::Bolthole(cell) => offers.push(bolt(model, cell)),
            Effect::FreeBlow => offers.push(
                Offer::then("rush", "Free blow", move |world| free_blow(world, model))
                    .purpose(Purpose::Fight)
                    .merit(1.0),
            ),
            _ => {}
        }
    }
    if fighter.has_unspent(Trait::PartnersInCrime) && fighter.ap > 0 {
        offers.push(
            Offer::then("lend", "Give a groupmate 1 AP", move |world| {
                lend(world, model)
            })
            .purpose(Purpose::Ability)
            .cost("1 AP"),
        );
    }
    if fighter.has_unspent(Trait::Decisive)
        && world.present(fighter.side).any(|it| world[it].has_prep)
    {
        offers.push(
            Offer::then("relay", "Move a prep token", move |world| {
                relay(world, model)
            })
            .purpose(Purpose::Ability)
            .minor(),
        );
    }
    offers
}

fn bolt(model: ModelId, cell: Cell) -> Order {
    let deed = Deed::quiet(model, 0, move |cx| {
        cx[model].lift(Effect::Bolthole(cell));
        movement::put(cx, model, cell);
        Ok(())
    });
    deed.offer("vanish", format!("Step to {cell}"))
        .purpose(Purpose::Ability)
        .cost("free")
}

fn free_blow(world: &World, model: ModelId) -> actions::Orders {
    combat::targets(
        world,
        model,
        Manner::Free,
        Fighter::is_blade,
        |_, strike: Strike| {
            let blow = move |cx: &mut Cx| {
                cx[strike.attacker].lift(Effect::FreeBlow);
                combat::attack(cx, strike).map(drop)
            };
            Deed::new(strike.attacker, 0, blow).at(strike.target)
        },
    )
}

fn lend(world: &World, model: ModelId) -> actions::Orders {
    let mates = world.present_in(world.board[model].unit).into_iter();
    let is_able = |&mate: &ModelId| {
        mate != model && world[mate].duty.stage != Stage::Done && !world[mate].is(Status::Shock)
    };
    among(world, "choose a groupmate", mates.filter(is_able), |mate| {
        Deed::quiet(model, 1, move |cx| {
            cx[model].spend_trait(Trait::PartnersInCrime, Until::TurnEnds);
            activation::wake(cx, mate)?;
            cx[mate].ap += 1;
            Ok(())
        })
    })
}

/// `FROM TO`
fn relay(world: &World, model: ModelId) -> actions::Orders {
    let own = || {
        world
            .present(world[model].side)
            .filter(|&it| world[it].is_upright())
    };
    let offer = |from: ModelId| {
        let menu = among(
            world,
            "choose who takes it",
            own().filter(|&it| !world[it].has_prep),
            |to| {
                Deed::quiet(model, 0, move |cx| {
                    cx[model].spend_trait(Trait::Decisive, Until::ActivationEnds);
                    (cx[from].has_prep, cx[to].has_prep) = (false, true);
                    Ok(())
                })
            },
        );
        Offer::to(from, world.label_of(from), menu)
    };
    Menu::list(
        "choose whose token",
        own()
            .filter(|&it| it != model && world[it].has_prep)
            .map(offer),
    )
}
