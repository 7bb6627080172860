//! Damage tables.

use crate::engine::{self, Fate, ModelId, Step, UnitId};
use crate::rules::void::dice::d10;
use crate::rules::void::profile::Damage;
use crate::rules::void::{Cx, casualties, shooting};
use crate::rules::void_system::{Roll, TemplateShape};

/// The lowest roll that does anything.
const FIRST_RESULT: i32 = 6;

/// One roll for each vehicle that has been wounded since the last time.
pub fn roll_damage_tables(cx: &mut Cx) -> Step {
    // An explosion may wound a vehicle that has had its roll.
    while let Some((unit, by)) = cx
        .unit_ids()
        .find_map(|it| Some((it, cx.state[it].struck_by?)))
    {
        roll_table(cx, unit, by)?;
        cx.state_mut()[unit].struck_by = None;
    }
    Ok(())
}

fn roll_table(cx: &mut Cx, unit: UnitId, by: ModelId) -> Step {
    let vehicle = cx.models(unit).next();
    let table =
        vehicle.and_then(|it| Some((it, cx.profile(it).vehicle.as_ref()?.damage_table.clone())));
    let Some((vehicle, table)) = table.filter(|(_, table)| !table.is_empty()) else {
        return Ok(());
    };
    let row = usize::try_from(d10(cx, unit, "damage table")? - FIRST_RESULT);
    match row.ok().and_then(|row| table.get(row)) {
        Some(&result) => suffer(cx, vehicle, result, by),
        None => {
            cx.note(unit, "takes no further damage");
            Ok(())
        }
    }
}

/// What a result does, unless its name says it all.
fn effect(result: Damage, is_second: bool) -> Option<&'static str> {
    Some(match (result, is_second) {
        (Damage::Passenger, _) | (Damage::Gun, false) => return None,
        (Damage::Pilot, _) | (Damage::Drive { .. } | Damage::Crew, true) => "destroyed",
        (Damage::Gun | Damage::Feed | Damage::Rail, true) => "gun ruined",
        (Damage::Legs, true) => "immobilised",
        (Damage::Legs, false) => "turning fails on 1-5",
        (Damage::Drive { .. }, false) => "stalls on 1-5",
        (Damage::Feed, false) => "firing fails on 1-5",
        (Damage::Rail, false) => "-1 to hit, a die fewer",
        (Damage::Crew, false) => "may move or fire, not both",
        (Damage::Limb, _) => "one attack fewer",
        (Damage::Vitals, _) => "one more wound",
    })
}

fn suffer(cx: &mut Cx, vehicle: ModelId, result: Damage, by: ModelId) -> Step {
    let unit = cx.board[vehicle].unit;
    let passengers = cx.passengers(unit).map(|it| it.id);
    let passengers: Vec<_> = passengers.filter(|&it| !cx.is_gun(it)).collect();
    if result == Damage::Passenger && passengers.is_empty() {
        return suffer(cx, vehicle, Damage::Gun, by);
    }
    let is_second = cx.state[unit].times(result) > 0;
    let effect = effect(result, is_second)
        .map(|it| format!(" ({it})"))
        .unwrap_or_default();
    cx.note(unit, format!("is damaged: {}{effect}", result.name()));
    match result {
        Damage::Vitals => casualties::wound(cx, vehicle, 1, by, false),
        Damage::Passenger => {
            let victim = cx.pick(engine::Roll::plain(unit, "which passenger"), &passengers)?;
            casualties::remove(cx, victim, Fate::Killed, Some(by))
        }
        Damage::Drive { blast } if is_second => explode(cx, vehicle, blast, by),
        Damage::Crew if is_second => casualties::remove(cx, vehicle, Fate::Killed, Some(by)),
        Damage::Pilot => casualties::remove(cx, vehicle, Fate::Killed, Some(by)),
        Damage::Gun if !is_second => {
            cx.state_mut()[unit].damage.push(result);
            let jams = d10(cx, unit, "gun damage")? < FIRST_RESULT;
            suffer(
                cx,
                vehicle,
                if jams { Damage::Feed } else { Damage::Rail },
                by,
            )
        }
        _ => {
            cx.state_mut()[unit].damage.push(result);
            Ok(())
        }
    }
}

fn explode(cx: &mut Cx, vehicle: ModelId, blast: Option<i32>, by: ModelId) -> Step {
    let (unit, centre) = (cx.board[vehicle].unit, cx.board[vehicle].base);
    let aboard: Vec<_> = cx
        .passengers(unit)
        .map(|it| it.id)
        .filter(|&it| !cx.is_gun(it))
        .collect();
    for model in aboard.into_iter().chain([vehicle]) {
        casualties::remove(cx, model, Fate::Killed, Some(by))?;
    }
    let Some(dam) = blast else {
        return Ok(());
    };
    cx.note(unit, "explodes");
    let template = TemplateShape::LargeCircle.laid(centre, centre);
    shooting::show(cx, &template);
    for victim in cx.touched_by(&template) {
        let (profile, base) = (cx.profile(victim), cx.board[victim].base);
        let protection = cx.protection(victim, centre, cx.is_in_cover_area(base));
        let mut harm = protection.against(Roll::opposed(dam, profile.stats.toughness), 0, profile);
        harm.cover = protection.cover_save(true);
        let wounds = casualties::roll_harm(cx, vehicle, victim, &harm, 1)?;
        if wounds > 0 {
            casualties::wound(cx, victim, wounds, by, false)?;
        }
    }
    Ok(())
}
