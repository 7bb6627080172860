//! The Battle Terrain Table: worlds that fight back.

mod environment;
mod skies;
mod table;
mod tolls;
mod upheavals;
mod vents;
mod wanderers;
mod weather;

pub use environment::{Environment, Weather};
pub use table::{Effect, TableRow};
pub use tolls::{freezes, take_toll};
pub use vents::tread_on;
pub use wanderers::infect;

use super::game::Game;
use super::markers::{self, MarkerKind};
use super::morale;
use super::settings::TerrainRoll;
use crate::dice::Die;
use crate::engine::{Action, Event, Purpose, Roll, Step, Subject};

const D100: Die = Die(100);

/// Before anything is set up.
pub fn roll(cx: &mut Game) -> Step {
    let face = match cx.profiles.settings.battle_terrain {
        TerrainRoll::Off => return Ok(()),
        TerrainRoll::Fixed(face) => face,
        TerrainRoll::Rolled => d100(cx)?,
    };
    row_at(cx, face).map_or(Ok(()), |row| bring_about(cx, &row))
}

fn d100(cx: &mut Game) -> Step<i32> {
    cx.roll(Roll::plain(Subject::Table, "battle terrain"), D100)
}

fn row_at(cx: &Game, face: i32) -> Option<TableRow> {
    let mut rows = cx.profiles.battle_terrain.iter();
    rows.find(|row| (row.rolls.0..=row.rolls.1).contains(&face))
        .cloned()
}

fn bring_about(cx: &mut Game, row: &TableRow) -> Step {
    cx.emit(Event::Announced(
        row.name.clone().into(),
        row.about.clone().into(),
    ));
    let Some(effect) = row.effect else {
        return Ok(());
    };
    cx.state_mut().environment.effects.push(effect);
    let wanderer = match effect {
        Effect::MawTendril => return maw_tendril(cx),
        Effect::AcidRain => return weather::acid_rain(cx),
        Effect::CosmicDetonation => return skies::cosmic_detonation(cx),
        Effect::ArmageddonSentry => MarkerKind::Sentry,
        Effect::ViralCloud => MarkerKind::ViralCloud,
        Effect::RagingCyclone => MarkerKind::Cyclone,
        _ => return Ok(()),
    };
    markers::add(cx, wanderer, cx.board.map().zone().centre());
    Ok(())
}

/// Results that have come up already are rolled again.
fn maw_tendril(cx: &mut Game) -> Step {
    let count = match cx.d10(Subject::Table, "Maw tendril")? {
        ..=6 => 2,
        10 if cx.profiles.in_campaign => return skies::destroy_the_world(cx),
        _ => 3,
    };
    let mut names = Vec::new();
    while names.len() < count {
        let face = d100(cx)?;
        let Some(row) = row_at(cx, face) else {
            return Ok(());
        };
        if row.effect != Some(Effect::MawTendril) && !names.contains(&row.name) {
            bring_about(cx, &row)?;
            names.push(row.name);
        }
    }
    Ok(())
}

/// Those that the seats take turns to place.
pub fn markers_to_place(cx: &mut Game) -> Step<Vec<MarkerKind>> {
    let mut markers = Vec::new();
    for effect in cx.state.environment.effects.clone() {
        match effect {
            Effect::ShatterstarBushes => markers.extend([MarkerKind::Shatterstar; 6]),
            Effect::PlasmaVents => markers.extend([MarkerKind::PlasmaVent; 10]),
            Effect::SteamVents => {
                markers.extend((1..=cx.d10(Subject::Table, "vents")?).map(MarkerKind::SteamVent))
            }
            Effect::CrumblyGround => {
                markers.extend(
                    (0..cx.d10(Subject::Table, "weak spots")?).map(|_| MarkerKind::CrumblyGround),
                );
            }
            _ => {}
        }
    }
    Ok(markers)
}

type Rule = fn(&mut Game) -> Step;

/// Before the initiative is rolled.
pub fn start_of_turn(cx: &mut Game) -> Step {
    cx.state_mut()
        .environment
        .weather
        .retain(|it| it.lasts_the_game());
    run_effects(cx, |effect, turn| {
        Some(match (effect, turn) {
            (Effect::InterveningEntity, 1) => skies::intervening_entity,
            (Effect::TectonicFracture, 1) => upheavals::tectonic_fracture,
            (Effect::CosmicDeluge, 1) => skies::cosmic_deluge,
            (Effect::UnknownAdversaries, 2) => skies::unknown_adversaries,
            (Effect::CosmicStorm, 2) => skies::cosmic_storm,
            (Effect::CosmicStorm, 3..) => skies::restart_engines,
            (Effect::Induction, 2) => skies::induction,
            (Effect::TemporaryDarkness, 2..) => weather::temporary_darkness,
            (Effect::PhasingTerrain, _) => upheavals::phasing_terrain,
            (Effect::CrystalFields, _) => upheavals::crystal_fields,
            (Effect::Earthquake, _) => upheavals::earthquake,
            (Effect::Rainstorm, _) => weather::rainstorm,
            (Effect::Snowstorm, _) => weather::snowstorm,
            (Effect::DenseFog, _) => weather::dense_fog,
            (Effect::LightningStorms, _) => weather::lightning,
            (Effect::StellarWinds, _) => weather::stellar_winds,
            (Effect::CloseToTheVeil, _) => weather::veil_gathers,
            (Effect::PlasmaVents, _) => vents::plasma_vents,
            (Effect::SteamVents, _) => vents::steam_vents,
            (Effect::ArmageddonSentry, _) => wanderers::sentry,
            (Effect::ViralCloud, _) => wanderers::viral_clouds,
            (Effect::RagingCyclone, _) => wanderers::cyclone,
            _ => return None,
        })
    })
}

pub fn end_of_turn(cx: &mut Game) -> Step {
    run_effects(cx, |effect, turn| {
        Some(match (effect, turn) {
            (Effect::AsteroidField, 1) => skies::asteroid_field,
            (Effect::ShatterstarBushes, _) => vents::shatterstar_bushes,
            (Effect::CloseToTheVeil, _) => weather::veil_corrodes,
            _ => return None,
        })
    })
}

fn run_effects(cx: &mut Game, rule_for: fn(Effect, u16) -> Option<Rule>) -> Step {
    for effect in cx.state.environment.effects.clone() {
        if let Some(rule) = rule_for(effect, cx.board.turn()) {
            rule(cx)?;
            morale::settle(cx)?;
        }
    }
    Ok(())
}

/// Gathers a great many rolls into one line of the log, which begins "The table".
fn as_one_line(cx: &mut Game, what: &'static str, rule: impl FnOnce(&mut Game) -> Step) -> Step {
    cx.act(Action::new(Purpose::Ability, Subject::Table, what), rule)
}

/// For an effect that has blown over.
fn end(cx: &mut Game, effect: Effect, news: &'static str) {
    cx.state_mut()
        .environment
        .effects
        .retain(|it| *it != effect);
    cx.tell(news);
}
