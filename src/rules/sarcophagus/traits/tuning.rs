//! The traits and concoctions that change a weapon's profile or an attack's numbers.

use std::borrow::Cow;

use crate::dice::Die;
use crate::rules::sarcophagus::attack::{Aim, Attack, Cause, Exchange, Luck};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Concoction;
use crate::rules::sarcophagus::lists::{Mode, WeaponKind};

pub fn reshape(fighter: &Fighter, slot: Slot, mode: &mut Cow<Mode>) {
    let kind = fighter[slot].weapon.kind;
    if fighter.has(Trait::Tinker) {
        mode.to_mut()
            .tags
            .retain(|tag| !matches!(tag, Tag::Reload(_) | Tag::Overheat(_) | Tag::Heavy));
    }
    if fighter.has(Trait::Contender) && kind == WeaponKind::Unarmed {
        let (fists, size) = (mode.to_mut(), fighter.profile.size.steps());
        (fists.rof, fists.damage, fists.negation) = (fists.rof + 1, Amount::d(3) + size, 1 + size);
        fists.tags.push(Tag::Wicked(1));
    }
    if fighter.has_drunk(Concoction::Filthtoxin) && !mode.has(Tag::Poison) {
        mode.to_mut().tags.push(Tag::Poison);
    }
    if fighter.has(Trait::BondedInMisery)
        && kind == WeaponKind::Melee
        && fighter.harm(Part::Torso) == Harm::Destroyed
    {
        mode.to_mut().tags.push(Tag::Frenzy(Amount::d(4)));
    }
}

/// Whether moving costs its shots 2 for the weapon's weight.
pub fn is_cumbersome(fighter: &Fighter, slot: Slot) -> bool {
    fighter[slot].weapon.weight >= 3 && !fighter.has(Trait::Tinker)
}

pub fn tune(exchange: Exchange, attack: &mut Attack) {
    for &source in exchange
        .attacker
        .traits
        .iter()
        .filter(|&&it| exchange.attacker.has(it))
    {
        any_attack(source, exchange, attack);
        if exchange.is_shot() {
            shot(source, exchange, attack)
        } else {
            close_combat(source, exchange, attack)
        }
    }
    for &source in exchange
        .target
        .traits
        .iter()
        .filter(|&&it| exchange.target.has(it))
    {
        defence(source, exchange, attack);
    }
    circumstances(exchange, attack);
}

fn any_attack(source: Trait, exchange: Exchange, attack: &mut Attack) {
    let Exchange {
        attacker,
        slot,
        situation,
        ..
    } = exchange;
    let (is_gun, to_hit) = (!exchange.is_melee(), &mut attack.to_hit);
    match source {
        Trait::NamedWeapon if is_gun => {
            let is_another = |effect| matches!(effect, Effect::NamedWeapon(named) if named != slot);
            if !attacker.effects().any(is_another) {
                attack.blow.favour(Luck::RerollLow);
            }
        }
        Trait::Tinker => to_hit.waive(Cause::Weapon),
        Trait::Bulletstorm => to_hit.add_if(
            exchange.is_beyond_rof(&attack.mode),
            -1,
            "Bulletstorm",
            Cause::Attacker,
        ),
        Trait::Equilibrium if is_gun => to_hit.waive(Cause::Pair),
        Trait::MagDump if is_gun => attack.doubles_from = Some(10),
        Trait::Decisive => to_hit.waive(Cause::Haste),
        Trait::TonightYou if situation.is_at_quarry => {
            to_hit.reroll_misses();
            attack.blow.negation += 1;
        }
        _ => {}
    }
}

fn shot(source: Trait, exchange: Exchange, attack: &mut Attack) {
    let Exchange {
        attacker,
        target,
        situation,
        slot,
    } = exchange;
    let (is_still, to_hit) = (exchange.is_stationary(), &mut attack.to_hit);
    match source {
        Trait::Crackshot if is_still => to_hit.reroll_misses(),
        Trait::AngelEyes if is_still => attack.defense.rerolls_passed_saves = true,
        Trait::Outriggers => to_hit.add_if(is_still, 2, "Outriggers", Cause::Attacker),
        Trait::CalledShot if attacker.has_unspent(source) && attack.aim == Aim::Margin => {
            attack.aim = Aim::TwiceMargin
        }
        Trait::SprayAndPray if !attacker.is_under(Effect::SprayAndPray) => {
            let uses = attacker[slot].uses + attack.volleys[0].uses;
            let is_emptied =
                situation.manner.is_counted() && attack.mode.rof > 1 && uses >= attack.mode.rof;
            to_hit.add_if(is_emptied, 2, "Spray and Pray", Cause::Attacker);
        }
        Trait::Snapfire => to_hit.waive(Cause::Pace),
        Trait::Diehard => to_hit.waive(Cause::Injury),
        Trait::ISeeYou => to_hit.add_if(
            situation.is_out_of_range,
            -2,
            "out of range",
            Cause::Attacker,
        ),
        Trait::Hustler => to_hit.add_if(
            situation.is_unseen && !attack.mode.has(Tag::Launcher),
            -2,
            "Hustler",
            Cause::Target,
        ),
        Trait::BigGameHunter => {
            for part in Part::ALL {
                if !attack.defense.is_armored(part) || target.harm(part) > Harm::Sound {
                    attack.blow.favour_on(part, Luck::BestOfTwo);
                }
            }
        }
        Trait::FireControl => to_hit.drops_worst_penalty = true,
        Trait::ShootingSpree => {
            to_hit.add_if(situation.is_follow_up, 1, "Shooting Spree", Cause::Attacker)
        }
        _ => {}
    }
}

fn close_combat(source: Trait, exchange: Exchange, attack: &mut Attack) {
    let Exchange {
        attacker,
        target,
        situation,
        slot,
    } = exchange;
    let (to_hit, blow) = (&mut attack.to_hit, &mut attack.blow);
    let (is_melee, charge) = (exchange.is_melee(), attacker.charge());
    match source {
        Trait::BigBoss => to_hit.add_if(
            !is_melee && !attack.mode.has(Tag::Cqc),
            -1,
            "Big Boss",
            Cause::Attacker,
        ),
        Trait::Ambidextrous if is_melee && situation.uses_pair => to_hit.reroll_misses(),
        Trait::Onslaught if is_melee && situation.uses_pair => {
            to_hit.waive(Cause::Pair);
            to_hit.add(1, "Onslaught", Cause::Pair);
        }
        Trait::SavageBlows if exchange.kind() == WeaponKind::Unarmed => blow.extra = Some(Die(2)),
        Trait::SavageBlows if is_melee && attacker[slot].weapon.weight >= 2 => {
            blow.favour(Luck::BestOfTwo)
        }
        Trait::FlowState => to_hit.add_if(
            situation.own_foes >= 2,
            situation.own_foes,
            "Flow State",
            Cause::Attacker,
        ),
        Trait::FightDirty if situation.is_flanking => {
            to_hit.add(2, "Fight Dirty", Cause::Attacker);
            to_hit.reroll_misses();
        }
        Trait::TheHunger => to_hit.add_if(
            is_melee && target.is(Status::Bleedout),
            2,
            "The Hunger",
            Cause::Target,
        ),
        Trait::YoureNext if is_melee && !situation.is_unseen => blow.negation += 1,
        Trait::MeltyBlood if attacker.is_injured() => {
            blow.negation += 1;
            if !blow.mode.has(Tag::Poison) {
                blow.mode.tags.push(Tag::Poison);
            }
        }
        Trait::Splashdown if is_melee && attacker.has_unspent(source) => {
            if let Some(pace) = charge.filter(|&pace| pace > Pace::Still) {
                blow.negation += 1 + pace.runs();
                blow.bonus += pace.runs();
            }
        }
        Trait::WildCharge => {
            let runs = charge.map_or(0, Pace::runs);
            to_hit.add(runs, "Wild Charge", Cause::Attacker);
            blow.negation += runs;
        }
        _ => {}
    }
}

fn defence(source: Trait, exchange: Exchange, attack: &mut Attack) {
    let Exchange {
        target, situation, ..
    } = exchange;
    let (to_hit, blow) = (&mut attack.to_hit, &mut attack.blow);
    match (source, exchange.is_shot()) {
        (Trait::LikeWater, _) => {
            to_hit.add(-(target.moves - 1).max(0), "Like Water", Cause::Target)
        }
        (Trait::Diehard, true) if blow.negation > 0 => blow.negation -= 1,
        (Trait::Skulker, true) => to_hit.rerolls_hits |= situation.is_far,
        (Trait::Juggernaut, false) => blow.favour(Luck::RerollHigh),
        (Trait::Hypnagogic, false) => blow.bonus -= 1,
        (Trait::FlowState, false) => to_hit.add_if(
            situation.targets_foes >= 2,
            -situation.targets_foes,
            "Flow State",
            Cause::Target,
        ),
        _ => {}
    }
}

/// What other models' traits, and the attacker's passing state, add.
fn circumstances(exchange: Exchange, attack: &mut Attack) {
    let Exchange {
        attacker,
        target,
        situation,
        ..
    } = exchange;
    let (to_hit, blow) = (&mut attack.to_hit, &mut attack.blow);
    if situation.is_led_from_the_front {
        to_hit.rerolls_misses_up_to = to_hit.rerolls_misses_up_to.max(2);
    }
    if attacker.is_under(Effect::ZeroedIn) {
        to_hit.waive_all();
    }
    if target.is(Status::Shock) {
        blow.favour(Luck::RerollLow);
    }
    to_hit.add_if(
        situation.is_flanked_dirtily,
        -2,
        "Fight Dirty",
        Cause::Attacker,
    );
    if !exchange.is_melee() {
        return;
    }
    if attacker.has_drunk(Concoction::BerserkPowder) {
        to_hit.reroll_misses();
    }
    to_hit.rerolls_hits |= attacker.has_drawback_of(Concoction::BloodchillExtract);
    let freed = attacker.effects().map(|effect| {
        if let Effect::HesMine(allies) = effect {
            allies
        } else {
            0
        }
    });
    blow.bonus += freed.sum::<i32>() + situation.traded_negation;
    blow.negation =
        blow.negation * (1 + i32::from(situation.has_sucker_punch)) - situation.traded_negation;
}
