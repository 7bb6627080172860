//! Hits landing on one model: location, damage, save, soak and wear.

use super::tags;
use crate::rules::sarcophagus::attack::{Cover, Defense, Luck};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::injury::{self, Source, Toll, Wound};
use crate::rules::sarcophagus::lists::Quirk;
use crate::rules::sarcophagus::state::Shifting;
use crate::rules::sarcophagus::{ground, secrets, traits};

/// How far an Aegis lends its shielding.
const AEGIS_RANGE: i32 = 3;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Hit {
    /// How far its location may be shifted.
    pub shift: i32,
    /// The weapon whose rerolls it may spend.
    pub slot: Option<Slot>,
    /// It takes the lower of two damage dice.
    pub is_feeble: bool,
    /// Where it lands, if that is not rolled.
    pub part: Option<Part>,
}

/// The hits of one action on one model.
pub(super) struct Hits<'a> {
    pub by: Option<ModelId>,
    pub victim: ModelId,
    pub blow: &'a Blow,
    pub defense: &'a Defense,
    pub preference: [Part; 4],
    pub is_close: bool,
    pub each: Vec<Hit>,
}

/// What got through, and the AV that it cost.
struct Landing {
    wounds: Vec<Wound>,
    value_lost: i32,
}

/// Hits that come with no roll to hit, and against which there is no cover.
pub fn hazard(
    cx: &mut Cx,
    by: Option<ModelId>,
    victim: ModelId,
    blow: &Blow,
    count: usize,
) -> Step<Toll> {
    unaimed(
        cx,
        by,
        victim,
        blow,
        Cover::default(),
        vec![Hit::default(); count],
        false,
    )
}

pub fn hazard_on(cx: &mut Cx, by: ModelId, victim: ModelId, blow: &Blow, part: Part) -> Step<Toll> {
    unaimed(
        cx,
        Some(by),
        victim,
        blow,
        Cover::default(),
        vec![Hit {
            part: Some(part),
            ..Hit::default()
        }],
        false,
    )
}

pub(super) fn unaimed(
    cx: &mut Cx,
    by: Option<ModelId>,
    victim: ModelId,
    blow: &Blow,
    cover: Cover,
    each: Vec<Hit>,
    is_close: bool,
) -> Step<Toll> {
    if each.is_empty() || !cx.is_present(victim) || !secrets::is_really_there(cx, victim)? {
        return Ok(Toll::default());
    }
    let defense = &Defense::new(&cx[victim], cover, is_close);
    let hits = Hits {
        by,
        victim,
        blow,
        defense,
        preference: Part::ALL,
        is_close,
        each,
    };
    Ok(hits.deal(cx)?.1)
}

impl Hits<'_> {
    pub fn deal(&self, cx: &mut Cx) -> Step<(Vec<Wound>, Toll)> {
        if self.each.is_empty() {
            return Ok(Default::default());
        }
        let Landing {
            mut wounds,
            value_lost,
        } = self.land(cx)?;
        let has_lost_cover = self.wear(cx, value_lost);
        let victim = traits::evade(cx, self.victim, self.by, &mut wounds)?;
        let source = Source {
            by: self.by,
            is_fearsome: self.blow.mode.has(Tag::Fearsome),
        };
        let toll = injury::inflict(cx, victim, &wounds, source)?;
        tags::apply(cx, self.by, victim, &self.blow.mode, &wounds, &toll)?;
        if has_lost_cover {
            traits::on_losing_cover(cx, self.victim)?;
        }
        Ok((
            wounds,
            if victim == self.victim {
                toll
            } else {
                Toll::default()
            },
        ))
    }

    /// What would have got through comes off the victim's stats instead, and nothing wears.
    pub fn unsettle(&self, cx: &mut Cx, effect: fn(i32) -> Effect, until: Until) -> Step {
        let through: i32 = self.land(cx)?.wounds.iter().map(|wound| wound.damage).sum();
        if through > 0 {
            cx[self.victim].undergo(effect(through), until);
            cx.note(self.victim, format!("is unsettled by {through}"));
        }
        Ok(())
    }

    fn land(&self, cx: &mut Cx) -> Step<Landing> {
        let (blow, defense) = (self.blow, self.defense);
        let (mut wounds, mut saved, mut failed_saves) = (Vec::new(), 0, 0);
        for &hit in &self.each {
            let part = self.locate(cx, hit)?;
            let mut damage = self.roll_damage(cx, hit, part)?;
            if defense.is_armored(part) && self.saves(cx)? {
                saved += std::mem::take(&mut damage);
            } else if defense.is_armored(part) {
                failed_saves += 1;
            }
            wounds.push(Wound { part, damage });
        }
        let (mut soak, mut unsaved, mut through) = (defense.soak(blow, failed_saves), 0, 0);
        for wound in wounds
            .iter_mut()
            .filter(|wound| defense.is_armored(wound.part))
        {
            let soaked = wound.damage.min(soak);
            unsaved += wound.damage;
            (soak, wound.damage) = (soak - soaked, wound.damage - soaked);
            through += wound.damage;
        }
        let (from_cover, from_armor) = defense.shredded(blow, failed_saves);
        let dented = i32::from(saved > defense.value_against(blow, failed_saves));
        let lost = from_cover + from_armor + dented + if unsaved > 0 { through.max(1) } else { 0 };
        let value_lost = lost + i32::from(lost > 0 && blow.mode.has(Tag::Crushing));
        Ok(Landing { wounds, value_lost })
    }

    fn roller(&self) -> ModelId {
        self.by.unwrap_or(self.victim)
    }

    fn locate(&self, cx: &mut Cx, hit: Hit) -> Step<Part> {
        if let Some(part) = hit.part {
            return Ok(part);
        }
        let rank = |face: i32| {
            self.preference
                .iter()
                .position(|part| part.is_within(hit.shift, face))
        };
        let mut face = cx.roll_d(12, self.roller(), "location")?;
        if rank(face) > Some(0) && self.spends_precise(cx, hit, Part::at(face))? {
            face = cx.roll_d(12, self.roller(), "location, rerolled")?;
        }
        if cx[self.victim].has(Trait::Hypnagogic) {
            let other = cx.roll_d(12, self.victim, "second location")?;
            face = std::cmp::max_by_key(other, face, |&face| rank(face));
        }
        let within: Vec<_> = self
            .preference
            .into_iter()
            .filter(|part| part.is_within(hit.shift, face))
            .collect();
        if within.len() == 1 || cx.profiles.options.shifting != Shifting::Ask {
            return Ok(within[0]);
        }
        let prompt = format!(
            "shift the hit on the {} of {}?",
            Part::at(face),
            self.victim
        );
        let chosen = cx.choose_or_not(
            self.roller(),
            "shift",
            prompt,
            injury::picks_of_parts(within),
        )?;
        Ok(chosen.unwrap_or(Part::at(face)))
    }

    /// A location is worth rerolling when it is armored and another part is bare.
    fn spends_precise(&self, cx: &mut Cx, hit: Hit, rolled: Part) -> Step<bool> {
        let (Some(by), Some(slot)) = (self.by, hit.slot) else {
            return Ok(false);
        };
        let is_poor =
            self.defense.is_armored(rolled) && !self.defense.is_armored(self.preference[0]);
        let spends = cx[by][slot].precise_rerolls < self.blow.mode.rating(Tag::Precise)
            && if cx.profiles.options.asks_everything {
                cx.may(
                    by,
                    "precise",
                    format!("reroll the hit on the {rolled}?"),
                    is_poor,
                )?
            } else {
                is_poor
            };
        cx[by][slot].precise_rerolls += i32::from(spends);
        Ok(spends)
    }

    fn roll_damage(&self, cx: &mut Cx, hit: Hit, part: Part) -> Step<i32> {
        let (blow, roll) = (
            self.blow,
            Roll::new(RollKind::Damage, self.roller(), "damage"),
        );
        let mut face = 0;
        if let Some(die) = blow.damage.die {
            face = cx.roll(roll.clone(), die)?;
            let luck = match blow.luck[part] {
                _ if hit.is_feeble => Luck::WorstOfTwo,
                Luck::Plain if Luck::is_low(die, face) && self.spends_deadly(cx, hit)? => {
                    Luck::RerollLow
                }
                luck => luck,
            };
            if luck.throws_again(die, face) {
                face = luck.keeps(face, cx.roll(roll.clone(), die)?);
            }
        }
        let extra = blow.extra.map(|die| cx.roll(roll, die)).transpose()?;
        Ok(blow.damage_on(part, face, extra.unwrap_or(0), self.defense))
    }

    fn spends_deadly(&self, cx: &mut Cx, hit: Hit) -> Step<bool> {
        let (Some(by), Some(slot)) = (self.by, hit.slot) else {
            return Ok(false);
        };
        let spends = cx[by][slot].deadly_rerolls < self.blow.mode.rating(Tag::Deadly)
            && cx.routinely(by, "deadly", "reroll the low damage?")?;
        cx[by][slot].deadly_rerolls += i32::from(spends);
        Ok(spends)
    }

    fn saves(&self, cx: &mut Cx) -> Step<bool> {
        let (victim, defense) = (self.victim, self.defense);
        let check = Check::new(RollKind::Save, victim, "save", defense.save(self.blow))
            .because(defense.save_tally(self.blow))
            .against(self.by)
            .retrying_if(defense.rerolls_failed_saves)
            .repeating_if(defense.rerolls_passed_saves);
        let (throw, _) = check.throw(cx, |cx| Ok(traits::adapts(cx, victim)))?;
        cx[victim].record.keep_up(Feat::Bastard, throw.passed);
        Ok(throw.passed)
    }

    /// Takes AV from cover and then from armor, and says whether the cover is destroyed.
    fn wear(&self, cx: &mut Cx, lost: i32) -> bool {
        let (victim, cover) = (self.victim, self.defense.cover);
        let from_cover = lost.min(cover.value());
        let shielded = (lost - from_cover).min(self.defense.shielding);
        let mut from_armor = (lost - from_cover - shielded).min(cx[victim].armor_value());
        for ally in cx.allies_within(victim, AEGIS_RANGE) {
            if cx[ally].profile.armor.quirk == Some(Quirk::Aegis) {
                let lent = from_armor.min(cx[ally].shielding());
                cx[ally].body.shielding_spent += lent;
                from_armor -= lent;
            }
        }
        cx[victim].body.shielding_spent += shielded;
        cx[victim].body.armor_lost += from_armor;
        if from_armor > 0 && cx[victim].armor_value() == 0 {
            cx.note(victim, "has its armor broken");
            traits::on_breaking_armor(cx, victim, self.by.filter(|_| self.is_close));
        }
        let from_cell = from_cover.min(cover.cell_value);
        cover
            .cell
            .is_some_and(|cell| from_cell > 0 && ground::wear_cover(cx, cell, from_cell))
    }
}
