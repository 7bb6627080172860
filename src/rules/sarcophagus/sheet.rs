//! What players read of a model: its card, and the marks beside it.

use super::activation;
use super::common::*;
use super::fighter::{Malfunction, Stage};
use super::lists::WeaponKind;
use crate::engine::{Badge, Card, Mark, Role, Tactics};
use crate::force::Points;

pub const UNKNOWN: &str = "Unknown";
/// What the computer players make of a model that has no price, for each VIT.
const WORTH_OF_A_VIT: Points = Points(6);
const WORTH_OF_A_WARD: Points = Points(150);

pub fn card(fighter: &Fighter) -> Card {
    let profile = &fighter.profile;
    let (stats, armor) = (profile.stats, &profile.armor);
    let figures = [
        ("AP", stats.ap.to_string()),
        ("ACC", format!("{}+", stats.acc)),
        ("CQC", format!("{}+", stats.cqc)),
        ("GRIT", format!("{}+", stats.grit)),
        ("MOVE", stats.movement.to_string()),
        ("SV", format!("{}+ {}", fighter.armor_save(), armor.covers)),
        ("AV", fighter.full_armor_value().to_string()),
    ];
    let parts = Part::ALL.map(|part| (part.name(), profile.parts[part].to_string()));
    let arms = fighter
        .slots()
        .filter(|&slot| fighter[slot].weapon.kind != WeaponKind::Unarmed);
    let skills = fighter
        .traits
        .iter()
        .map(|it| it.name())
        .chain(fighter.abilities.iter().map(|it| it.name()));
    let gear = fighter
        .gear
        .iter()
        .map(|packed| packed.gear.name.clone().into());
    let level = (profile.level > 1).then(|| format!("Level {}", profile.level).into());
    Card {
        model: Some(profile.id.clone()),
        name: profile.name.clone().into(),
        role: role(fighter),
        footprint: profile.size.footprint(),
        height: profile.size.height(),
        wounds: fighter.full_vit().max(1) as u16,
        worth: match profile.class {
            Class::Ward => WORTH_OF_A_WARD,
            Class::Bonded | Class::Neutral => WORTH_OF_A_VIT * stats.vit,
            _ => profile.cost,
        },
        stats: figures
            .into_iter()
            .chain(parts)
            .map(|(name, value)| (name.into(), value.into()))
            .collect(),
        weapons: arms
            .map(|slot| {
                (
                    fighter[slot].weapon.name.clone().into(),
                    fighter.mode(slot).to_string().into(),
                )
            })
            .collect(),
        rules: level
            .into_iter()
            .chain(skills.map(Text::from))
            .chain(gear)
            .collect(),
        tactics: tactics(fighter),
    }
}

fn role(fighter: &Fighter) -> Role {
    let is_heavy = |slot: Slot| {
        fighter[slot].printed().has(Tag::Heavy) || fighter[slot].printed().has(Tag::RapidFire)
    };
    match fighter.profile.class {
        _ if fighter.is_by_nature(Nature::Vehicle) => Role::Vehicle,
        Class::Leader => Role::Leader,
        Class::Elite | Class::Ward => Role::Hero,
        _ if fighter.is_by_nature(Nature::BuiltInWeapons)
            || fighter.is_by_nature(Nature::ExtremeThreat) =>
        {
            Role::Beast
        }
        _ if fighter.main_gun().is_some_and(is_heavy) => Role::Gunner,
        Class::Specialist | Class::Bonded => Role::Specialist,
        Class::Chaff | Class::Core | Class::Neutral => Role::Trooper,
    }
}

fn tactics(fighter: &Fighter) -> Tactics {
    let guns = fighter.ready_slots().filter(|&slot| fighter.is_gun(slot));
    let range = guns
        .map(|slot| fighter.mode(slot).range)
        .max()
        .unwrap_or_default();
    let has_blade = fighter
        .ready_slots()
        .any(|slot| fighter[slot].weapon.kind == WeaponKind::Melee);
    let stats = fighter.profile.stats;
    Tactics {
        speed: inches(stats.movement),
        range,
        melee: has_blade && (range <= inches(12) && stats.cqc < stats.acc || range == Length::ZERO),
    }
}

/// All that shows of a model under a counter is its size.
pub fn blank_card(fighter: &Fighter) -> Card {
    let size = fighter.profile.size;
    Card {
        model: None,
        name: UNKNOWN.into(),
        role: Role::Trooper,
        footprint: size.footprint(),
        height: size.height(),
        wounds: 3,
        worth: Points(30),
        stats: Vec::new(),
        weapons: Vec::new(),
        rules: Vec::new(),
        tactics: Tactics {
            speed: inches(6),
            range: inches(18),
            melee: false,
        },
    }
}

/// Shows a model's card anew, to its owner alone if it is disguised.
pub fn refresh(cx: &mut Cx, model: ModelId) {
    let event = Event::Identified(model, Arc::new(card(&cx[model])));
    match cx[model].side.filter(|_| cx[model].duty.is_disguised) {
        Some(seat) => cx.secretly(seat, |cx| cx.emit(event)),
        None => cx.emit(event),
    }
}

pub fn marks(world: &World, subject: Subject, marks: &mut Vec<Mark>) {
    match subject {
        Subject::Model(model) if world.board[model].is_alive() => model_marks(world, model, marks),
        Subject::Unit(group)
            if world.board.members_on_table(group).next().is_some() && world.is_shaken(group) =>
        {
            marks.push(Mark::flag("shaken"))
        }
        Subject::Seat(seat) if world.is_flagging(Some(seat)) => marks.push(Mark::flag("flagging")),
        Subject::Table if world.state.progress.storm > 0 => {
            marks.push(Mark::number("storm", world.state.progress.storm))
        }
        _ => {}
    }
}

fn model_marks(world: &World, model: ModelId, marks: &mut Vec<Mark>) {
    let (fighter, mut own) = (&world[model], Vec::new());
    if activation::is_due(world, model) {
        own.push(Mark::gauge(
            "AP",
            fighter.ap,
            fighter.full_ap().max(fighter.ap),
        ));
    }
    body_marks(fighter, &mut own);
    kit_marks(fighter, &mut own);
    effect_marks(fighter, &mut own);
    if fighter.duty.is_disguised {
        marks.push(Mark::flag("unidentified").badged(Badge::Hidden));
        marks.extend(own.into_iter().map(Mark::in_secret));
    } else {
        marks.append(&mut own);
    }
    if fighter.duty.stage == Stage::Done {
        marks.push(Mark::flag("done").badged(Badge::Done));
    }
    if fighter.has_prep {
        marks.push(Mark::flag("prep").badged(Badge::Holding));
    }
    if world.is_engaged(model) {
        marks.push(Mark::flag("engaged").badged(Badge::Engaged));
    }
    for prize in world.carried_by(model) {
        marks.push(
            Mark::words("carries", world.state.prizes[prize].kind.name()).badged(Badge::Sign('$')),
        );
    }
}

fn body_marks(fighter: &Fighter, marks: &mut Vec<Mark>) {
    for part in Part::ALL
        .into_iter()
        .filter(|&part| fighter.body.damage[part] > 0)
    {
        let (damage, thresholds) = (fighter.body.damage[part], fighter.profile.parts[part]);
        marks.push(Mark::words(
            part.name(),
            match fighter.harm(part) {
                Harm::Sound => format!("{damage} of {}", thresholds.injured_at()),
                Harm::Injured => format!("injured, {damage} of {}", thresholds.destroyed_at()),
                Harm::Destroyed => "destroyed".to_owned(),
            },
        ));
    }
    if fighter.body.armor_lost > 0 {
        marks.push(Mark::gauge(
            "AV",
            fighter.armor_value(),
            fighter.full_armor_value(),
        ));
    }
    if fighter.grit() != fighter.profile.stats.grit {
        marks.push(Mark::words("GRIT", format!("{}+", fighter.grit())));
    }
    for (place, &status) in fighter.body.statuses.iter().enumerate() {
        let name = status.name();
        marks.push(match status {
            _ if fighter.body.statuses[..place].contains(&status) => continue,
            Status::Shock => Mark::number(name, fighter.body.shock_turns).badged(Badge::Shaken),
            Status::Panicked => Mark::flag(name).badged(Badge::Shaken),
            Status::Downed => Mark::flag(name).badged(Badge::Prone),
            Status::Bleedout => Mark::number(name, fighter.stacks(status) as i32),
            Status::Poison(part) => Mark::words(name, format!("{part} {}", fighter.stacks(status))),
            _ => Mark::flag(name),
        });
    }
}

fn kit_marks(fighter: &Fighter, marks: &mut Vec<Mark>) {
    if fighter.slots().any(|slot| fighter.needs_a_hand(slot)) {
        marks.push(Mark::words("holds", fighter.names_of(&fighter.held())));
    }
    for carried in &fighter.weapons {
        let states = [
            ("reload", carried.reloading > 0),
            ("overheated", carried.heat > 0),
            ("alt ammo", carried.mode > 0),
        ];
        let states = states.into_iter().filter(|(_, applies)| *applies);
        marks.extend(states.map(|(label, _)| Mark::words(label, carried.weapon.name.clone())));
    }
    let spent = fighter
        .gear
        .iter()
        .filter(|it| it.gear.does.has_charges() && fighter.charges_left(it) == 0);
    marks.extend(spent.map(|packed| Mark::words("spent", packed.gear.name.clone())));
    for source in [Trait::Contingencies, Trait::ItWontDie, Trait::CunningTyrant]
        .into_iter()
        .filter(|&it| fighter.has_banked(it))
    {
        marks.push(Mark::number(
            source.name(),
            fighter.banked.iter().filter(|&&it| it == source).count() as i32,
        ));
    }
}

fn effect_marks(fighter: &Fighter, marks: &mut Vec<Mark>) {
    match fighter.pace {
        Pace::Still => {}
        Pace::Moved => marks.push(Mark::flag("moved")),
        Pace::Ran | Pace::Sprinted => marks.push(Mark::flag("ran")),
    }
    marks.extend(fighter.shifts().map(|shift| Mark::flag(shift.name)));
    let labels = fighter.effects().filter_map(|effect| {
        Some(match effect {
            Effect::GotDown => "got down",
            Effect::Braced => "braced",
            Effect::Pinned => "Hail of Lead",
            Effect::Winded => "winded",
            Effect::ZeroedIn => "Zero In",
            Effect::CallingAngles => "Call Angles",
            Effect::Concealed => "Who Goes There",
            Effect::Drilled(_) => "Brutal Drilling",
            Effect::Marked(_) => "marked",
            Effect::KillCommand(_) => "Kill Command",
            Effect::Flushed(_) => "Flush Them Out",
            Effect::Grudge(_) => "The Grudge",
            Effect::Maddened => "maddened",
            Effect::Glitching
            | Effect::Malfunction(Malfunction::LockedUp | Malfunction::Reboot) => "malfunction",
            _ => return None,
        })
    });
    marks.extend(labels.map(Mark::flag));
    let duty = &fighter.duty;
    let ties = [
        ("Deceiver", duty.double.is_some()),
        ("Masquerade", duty.masked_with.is_some()),
        ("climbing", duty.climbing.is_some()),
    ];
    marks.extend(
        ties.into_iter()
            .filter(|(_, applies)| *applies)
            .map(|(label, _)| Mark::flag(label)),
    );
}
