//! What a Revolting Serum does to a Feral.

use super::advancement;
use super::ask::named;
use super::common::*;
use crate::rules::sarcophagus::fighter::Profile;
use crate::rules::sarcophagus::lists::Tag;

/// The mutations of the body, in the order of the d6. Each replaces the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Growth {
    Hardened,
    Metabolism,
    Senses,
    Quills,
    ThirdArm,
    SecondHead,
}

impl Growth {
    const ALL: [Self; 6] = [
        Self::Hardened,
        Self::Metabolism,
        Self::Senses,
        Self::Quills,
        Self::ThirdArm,
        Self::SecondHead,
    ];

    const fn name(self) -> &'static str {
        match self {
            Self::Hardened => "Hardened Growths",
            Self::Metabolism => "a Freakish Metabolism",
            Self::Senses => "Heightened Senses",
            Self::Quills => "Ripper Quills",
            Self::ThirdArm => "another arm",
            Self::SecondHead => "another head",
        }
    }

    pub fn weapon(self) -> Option<Id> {
        (self == Self::Quills).then_some(Id::literal("ripper-quills"))
    }

    pub fn reshape(self, profile: &mut Profile, traits: &mut Vec<Trait>) {
        match self {
            Self::Hardened => {
                (profile.armor.save, profile.armor.value) =
                    (profile.armor.save - 2, profile.armor.value + 1)
            }
            Self::Metabolism => {
                profile.stats.movement += 2;
                traits.push(Trait::FreakishMetabolism);
            }
            Self::Senses => traits.push(Trait::HeightenedSenses),
            Self::Quills | Self::ThirdArm | Self::SecondHead => {}
        }
    }
}

#[derive(Clone, PartialEq)]
enum Mutation {
    Arm(Id),
    Head(Id),
    Body(Growth),
}

/// `vector` is the d6 that says which part it is.
fn roll_on(cx: &mut Cx, feral: ModelId, vector: i32) -> Step<Mutation> {
    let (charter, roll) = (Arc::clone(&cx.profiles), Roll::plain(feral, "mutation"));
    Ok(match vector {
        1..=2 => Mutation::Arm(cx.pick(roll, &charter.tables.arms)?),
        3..=4 => Mutation::Head(cx.pick(roll, &charter.tables.heads)?),
        _ => Mutation::Body(cx.pick(roll, &Growth::ALL)?),
    })
}

fn is_owned(veteran: &Veteran, mutation: &Mutation) -> bool {
    match mutation {
        Mutation::Arm(id) | Mutation::Head(id) => veteran.kit.iter().any(|owned| owned.id == *id),
        Mutation::Body(growth) => veteran.growth == Some(*growth),
    }
}

pub fn mutate(cx: &mut Cx, feral: ModelId) -> Step {
    let seat = cx.seat_of(feral);
    let vector = cx.roll(Roll::plain(feral, "which part"), Die::D6)?;
    let mut mutation = roll_on(cx, feral, vector)?;
    if is_owned(&cx[feral], &mutation) {
        let picks = vec![named("restart", true), named("same part", false)];
        match cx.decide_or_not(
            seat,
            format!("{feral} has that mutation already: roll again?"),
            picks,
        )? {
            Some(true) => {
                let vector = cx.roll(Roll::plain(feral, "which part"), Die::D6)?;
                mutation = roll_on(cx, feral, vector)?;
                if is_owned(&cx[feral], &mutation) {
                    return advancement::new_tricks(cx, feral);
                }
            }
            Some(false) => mutation = roll_on(cx, feral, vector)?,
            None => {}
        }
    }
    part_the_claws(cx, feral);
    let charter = Arc::clone(&cx.profiles);
    let tables = &charter.tables;
    let (arms, heads) = (
        [&tables.arms[..], std::slice::from_ref(&tables.basic_arm)].concat(),
        [&tables.heads[..], std::slice::from_ref(&tables.basic_head)].concat(),
    );
    match mutation {
        Mutation::Arm(id) => replace(cx, feral, &arms, id)?,
        Mutation::Head(id) => replace(cx, feral, &heads, id)?,
        Mutation::Body(growth) => {
            let limb = |growth| match growth {
                Some(Growth::ThirdArm) => Some(&arms),
                Some(Growth::SecondHead) => Some(&heads),
                _ => None,
            };
            let veteran = &mut cx[feral];
            let withered = limb(veteran.growth).and_then(|kinds| {
                veteran
                    .kit
                    .iter()
                    .rposition(|owned| kinds.contains(&owned.id))
            });
            withered.map(|place| veteran.kit.remove(place));
            veteran.kit.extend(
                limb(Some(growth))
                    .and_then(|kinds| kinds.last().cloned())
                    .map(Owned::new),
            );
            veteran.growth = Some(growth);
            cx.note(feral, format!("grows {}", growth.name()));
        }
    }
    Ok(())
}

/// Its starting pair of claws becomes two arms, each of which can change.
fn part_the_claws(cx: &mut Cx, feral: ModelId) {
    let is_pair = |owned: &Owned| matches!(owned.item(&cx.profiles.lists), Some(Item::Weapon(it)) if it.modes[0].has(Tag::Twinned));
    if let Some(place) = cx[feral].kit.iter().position(is_pair) {
        let claw = Owned::new(cx.profiles.tables.basic_arm.clone());
        cx[feral].kit.splice(place..=place, [claw.clone(), claw]);
    }
}

/// The last of `kinds` is the basic one, which is the first to go.
fn replace(cx: &mut Cx, feral: ModelId, kinds: &[Id], new: Id) -> Step {
    let mut slots: Vec<_> = cx[feral]
        .kit
        .iter()
        .enumerate()
        .filter(|(_, owned)| kinds.contains(&owned.id))
        .collect();
    slots.sort_by_key(|(_, owned)| Some(&owned.id) != kinds.last());
    let picks = slots
        .into_iter()
        .map(|(place, owned)| named(owned.name(&cx.profiles.lists), place))
        .collect();
    let (new, seat) = (Owned::new(new), cx.seat_of(feral));
    let name = new.name(&cx.profiles.lists);
    if let Some(place) = cx.decide(seat, format!("choose what the {name} replaces"), picks)? {
        cx[feral].kit[place] = new;
        cx.note(feral, format!("grows {name}"));
    }
    Ok(())
}
