//! What each downtime activity comes to, once the raids are over.

use super::ask::named;
use super::common::*;
use super::downtime::{Activity, Boon, GlobalEvent, Plan};
use super::roster::{self, MOST_LEADERS};
use super::spoils::{self, Armory};
use super::{advancement, quarters};

const SUCCESSES_FOR_DOMINANCE: i32 = 3;

pub fn carry_out(cx: &mut Cx, seat: Seat, plan: &Plan, event: GlobalEvent) -> Step {
    let party = &plan.party[..];
    match plan.activity {
        _ if party.is_empty() => Ok(()),
        Activity::Raid => Ok(()),
        Activity::Patrol => patrol(cx, seat, party),
        Activity::Tend => tend(cx, seat, party),
        Activity::Scout => {
            cx[seat].has_scouted = true;
            roster::earn(cx, seat, 1, "scouting");
            (0..1 + usize::from(event == GlobalEvent::PartsUnknown))
                .try_for_each(|_| scout(cx, seat, party))
        }
        Activity::Caravan => caravan(cx, seat, party, event),
        Activity::Requisition => requisition(cx, seat, party),
        Activity::Ritual => ritual(cx, party),
    }
}

fn patrol(cx: &mut Cx, seat: Seat, party: &[ModelId]) -> Step {
    let face = cx.d12(seat, "patrol")?;
    if face >= 7 {
        for &model in party {
            if !cx[model].is_leader() {
                cx[model].xp += 1;
            }
        }
    }
    if face >= 11
        && let Some(model) = cx.decide(
            seat,
            "choose who learns something on patrol",
            cx.picks(party.to_vec()),
        )?
    {
        advancement::random_trait(cx, model)?;
    }
    Ok(())
}

/// A d12 each, worth one success from `one` up and two from `two` up.
fn successes(cx: &mut Cx, roll: Roll, dice: usize, [one, two]: [i32; 2]) -> Step<(i32, Vec<i32>)> {
    let faces = cx.rolls(roll, D12, dice)?;
    Ok((
        faces
            .iter()
            .map(|&face| i32::from(face >= one) + i32::from(face >= two))
            .sum(),
        faces,
    ))
}

fn tend(cx: &mut Cx, seat: Seat, party: &[ModelId]) -> Step {
    let (gained, faces) = successes(cx, Roll::plain(seat, "tending"), party.len(), [5, 9])?;
    let mut left = gained - faces.iter().filter(|&&face| face == 1).count() as i32;
    loop {
        let hurts = party
            .iter()
            .flat_map(|&model| Part::ALL.map(|part| (model, part, cx[model].harm(part) as i32)));
        let mut cures: Vec<_> = hurts
            .filter(|&(.., price)| (1..=left).contains(&price))
            .collect();
        cures.sort_by_key(|&(model, _, price)| (-cx.worth(&[model]).0, -price));
        let picks = cures
            .into_iter()
            .map(|cure| named(format!("{} {}", cure.0, cure.1), cure))
            .collect();
        let Some((model, part, price)) = cx.decide(
            seat,
            format!("choose what to heal ({left} successes left)"),
            picks,
        )?
        else {
            return Ok(());
        };
        left -= price;
        cx[model].set_harm(part, Harm::Sound);
        cx.note(model, format!("is healed in the {part}"));
    }
}

fn scout(cx: &mut Cx, seat: Seat, party: &[ModelId]) -> Step {
    let party: Vec<_> = party
        .iter()
        .copied()
        .filter(|&model| cx[model].is_on_the_books())
        .collect();
    let (face, leeway) = (cx.d12(seat, "scouting")?, party.len() as i32 / 2);
    let label = |face| match face {
        1 => "a scout is lost",
        2 => "they are followed",
        3 => "they come back late",
        11 => "useful intelligence",
        12 => "salvage",
        _ => "nothing happens",
    };
    let mut results: Vec<_> = ((face - leeway).max(1)..=(face + leeway).min(12))
        .rev()
        .collect();
    results.dedup_by_key(|face| label(*face));
    let picks = results
        .into_iter()
        .map(|face| Pick(face.into(), label(face).into(), face))
        .collect();
    let result = cx
        .decide(seat, "choose how the scouting goes", picks)?
        .unwrap_or(face);
    cx.note(seat, format!("scouts: {}", label(result)));
    match result {
        1 if !party.is_empty() => {
            let lowest = party.iter().map(|&it| cx[it].profile.level).min();
            let greenest: Vec<_> = party
                .iter()
                .copied()
                .filter(|&it| Some(cx[it].profile.level) == lowest)
                .collect();
            let lost = cx.pick(Roll::plain(seat, "who is lost"), &greenest)?;
            roster::bury(cx, lost, "never comes back from scouting");
        }
        2 => cx[seat].was_followed = true,
        3 => cx[seat].stragglers = party,
        11 => cx[seat].has_intel = true,
        12 => spoils::salvage(cx, seat, party.len(), 1)?,
        _ => {}
    }
    Ok(())
}

#[derive(Clone)]
enum Deal {
    Sell(Owned, Points),
    Buy(Owned, Points),
}

/// A caravan at market.
struct Market {
    event: GlobalEvent,
    /// The WGT that it can still take there, and bring back.
    outward: i32,
    homeward: i32,
    /// What it has been paid in goods, which is spent first and cannot be kept.
    credit: Points,
    has_bought: bool,
}

fn caravan(cx: &mut Cx, seat: Seat, party: &[ModelId], event: GlobalEvent) -> Step {
    if let Some(place) = cx[seat]
        .boons
        .iter()
        .position(|&it| it == Boon::CaravanCache)
    {
        cx[seat].boons.remove(place);
        spoils::greater_salvage(cx, seat)?;
    }
    let capacity = party.iter().map(|&model| cx[model].profile.stats.eqp).sum();
    let mut market = Market {
        event,
        outward: capacity,
        homeward: capacity,
        credit: Points(0),
        has_bought: false,
    };
    while let Some(deal) = cx.ask(seat, |world| market.deals(world, seat))? {
        match deal {
            Deal::Sell(owned, price) => {
                market.outward -= owned.weight(&cx.profiles.lists);
                quarters::take_from(&mut cx[seat].warchest, &owned);
                cx.note(
                    seat,
                    format!(
                        "sells the {} for {price} RP",
                        owned.name(&cx.profiles.lists)
                    ),
                );
                *if event == GlobalEvent::FamiliarFaces {
                    &mut market.credit
                } else {
                    &mut cx[seat].purse
                } += price;
            }
            Deal::Buy(owned, price) => {
                let on_credit = price.min(market.credit);
                (market.credit, market.has_bought) = (market.credit - on_credit, true);
                market.homeward -= owned.weight(&cx.profiles.lists);
                cx[seat].purse = cx[seat].purse - (price - on_credit);
                spoils::stock(cx, seat, owned);
            }
        }
    }
    Ok(())
}

impl Market {
    /// All selling comes before any buying.
    fn deals(&self, world: &World, seat: Seat) -> Menu<Option<Deal>> {
        let (lists, funds) = (&world.profiles.lists, world[seat].purse + self.credit);
        let (asking, quarters_paid) = match self.event {
            GlobalEvent::HardBargains => (2, 2),
            GlobalEvent::FamiliarFaces => (1, 8),
            _ => (1, 4),
        };
        let sale = |owned: &Owned| {
            let price =
                Points(owned.price(lists).0 * quarters_paid / if owned.is_issued { 8 } else { 4 });
            let offer = Offer::answer(
                owned.id.clone(),
                owned.name(lists),
                Some(Deal::Sell(owned.clone(), price)),
            )
            .cost(format!("{price} RP"));
            offer.unless(
                (owned.weight(lists) > self.outward)
                    .then_some("the caravan could not carry it here"),
            )
        };
        let is_unarmed = |&model: &ModelId| {
            world[model].kit.iter().all(|it| it.weight(lists) == 0)
                && world[model].profile.stats.eqp > 0
        };
        let wanted = world
            .members(seat)
            .into_iter()
            .filter(is_unarmed)
            .count()
            .saturating_sub(world[seat].warchest.len());
        let purchase = |owned: Owned| {
            let price = owned.price(lists) * asking;
            let is_apt = wanted > 0
                && price <= Points(15)
                && matches!(owned.item(lists), Some(Item::Weapon(it)) if it.weight == 2);
            let objection = (price > funds)
                .then_some("it costs too much")
                .or((owned.weight(lists) > self.homeward).then_some("the caravan is full"));
            let offer = Offer::answer(
                owned.id.clone(),
                owned.name(lists),
                Some(Deal::Buy(owned, price)),
            )
            .cost(format!("{price} RP"));
            offer
                .merit(if is_apt { 5.0 } else { 0.0 })
                .unless(objection)
        };
        let stock = quarters::distinct(
            world[seat]
                .warchest
                .iter()
                .filter(|owned| owned.price(lists) > Points(0) && !self.has_bought),
        );
        let sell = (!stock.is_empty()).then(|| {
            Offer::to(
                "sell",
                "Sell",
                Menu::list("choose an item", stock.into_iter().map(sale)),
            )
        });
        let buy = Offer::to(
            "buy",
            "Buy",
            Menu::list(
                "choose an item",
                spoils::wares(world, seat, Armory::Own)
                    .into_iter()
                    .map(purchase),
            ),
        );
        let done = Offer::answer("done", "Go home", None)
            .purpose(Purpose::Decline)
            .preferred_if(wanted == 0);
        let prompt = format!("trade, with {funds} RP and room for WGT {}", self.homeward);
        Menu::list(
            prompt,
            sell.into_iter()
                .chain([buy])
                .map(|offer| offer.purpose(Purpose::Decide))
                .chain([done]),
        )
    }
}

#[derive(Clone)]
enum Grant {
    Salvage,
    GreaterSalvage,
    Model(Id),
    Commission(ModelId),
}

fn requisition(cx: &mut Cx, seat: Seat, party: &[ModelId]) -> Step {
    let (mut left, _) = successes(cx, Roll::plain(seat, "requisition"), party.len(), [8, 11])?;
    if cx.dominance(seat) > 0
        && cx.agrees(
            seat,
            format!("burn 1 Dominance to add {SUCCESSES_FOR_DOMINANCE} to {left} successes?"),
            false,
        )?
    {
        roster::earn(cx, seat, -1, "a requisition");
        left += SUCCESSES_FOR_DOMINANCE;
    }
    while let Some((price, grant)) = cx.decide_or_not(
        seat,
        format!("spend successes ({left} left)?"),
        grants(cx, seat, left),
    )? {
        left -= price;
        match grant {
            Grant::Salvage => spoils::salvage(cx, seat, 1, 1)?,
            Grant::GreaterSalvage => spoils::greater_salvage(cx, seat)?,
            Grant::Model(model) => drop(roster::enrol(cx, seat, &model)),
            Grant::Commission(model) => {
                cx[model].profile.class = Class::Leader;
                cx.note(model, "is promoted to Leader");
            }
        }
    }
    Ok(())
}

fn grants(world: &World, seat: Seat, successes: i32) -> Vec<Pick<(i32, Grant)>> {
    let charter = &world.profiles;
    let mut grants = vec![named("greater salvage", (8, Grant::GreaterSalvage))];
    for (price, model) in charter
        .tables
        .allegiance(world.faction(seat))
        .iter()
        .flat_map(|it| &it.requisitions)
    {
        if let Some(entry) = charter
            .lists
            .model(model)
            .ok()
            .filter(|entry| quarters::objection_to(world, seat, entry).is_none())
        {
            grants.push(named(
                entry.name.clone(),
                (*price, Grant::Model(model.clone())),
            ));
        }
    }
    grants.push(named("salvage", (2, Grant::Salvage)));
    if world.leaders(seat).len() < MOST_LEADERS {
        let subordinates = world
            .members(seat)
            .into_iter()
            .filter(|&it| !world[it].is_leader());
        grants.extend(
            subordinates
                .map(|model| named(format!("promote {model}"), (8, Grant::Commission(model)))),
        );
    }
    grants.retain(|Pick(.., (price, _))| *price <= successes);
    grants
}

fn ritual(cx: &mut Cx, party: &[ModelId]) -> Step {
    let faces = party
        .iter()
        .map(|&model| cx.d12(model, "pit ritual"))
        .collect::<Step<Vec<_>>>()?;
    let mut ranked = faces.clone();
    ranked.sort_unstable();
    let (second_lowest, highest) = (ranked[1.min(ranked.len() - 1)], ranked[ranked.len() - 1]);
    for (&model, face) in party.iter().zip(faces) {
        cx[model].xp += 1 + if face == highest && face > second_lowest {
            3
        } else {
            0
        };
        if face > second_lowest {
            continue;
        }
        let parts: Vec<_> = cx
            .rolls(Roll::plain(model, "location"), D12, 2)?
            .into_iter()
            .map(Part::at)
            .collect();
        if parts[0] == parts[1] {
            roster::bury(cx, model, "dies in the pit");
            continue;
        }
        for part in parts {
            let harm = cx[model].harm(part).max(Harm::Injured);
            cx[model].set_harm(part, harm);
        }
        cx.note(model, "is mauled in the pit");
    }
    Ok(())
}
