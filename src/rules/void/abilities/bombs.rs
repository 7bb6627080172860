//! Suicide bombers.

use std::sync::Arc;

use crate::engine::{Action, Ask, Fate, Habit, ModelId, Preview, Purpose, RollKind, Step, UnitId};
use crate::rules::void::armoury::Trait;
use crate::rules::void::attack::{Attack, Protection};
use crate::rules::void::casualties::{self, Hit};
use crate::rules::void::dice::throw;
use crate::rules::void::forecast::{Prospect, headline};
use crate::rules::void::orders::Deed;
use crate::rules::void::state::Activation;
use crate::rules::void::{Battle, Cx, Menu, Offer, morale, shooting, vehicles};
use crate::table::Template;

impl Battle {
    /// None if the model carries no pack.
    fn blast_of(&self, bomber: ModelId) -> Option<Template> {
        let (pack, base) = (
            self.profile(bomber).weapon_with(Trait::Suicidal)?,
            self.board[bomber].base,
        );
        Some(pack.template?.laid(base, base))
    }

    /// The bombers whose blast would touch an enemy.
    fn bombers_in_reach(&self, unit: UnitId) -> Vec<ModelId> {
        let catches_enemy =
            |blast: Template| self.enemy_troops(unit).any(|it| blast.touches(it.base));
        self.models(unit)
            .filter(|&it| self.blast_of(it).is_some_and(catches_enemy))
            .collect()
    }

    fn protection_from_bomb(&self, victim: ModelId, bomber: ModelId) -> Protection {
        let in_cover = self.is_in_cover_area(self.board[victim].base);
        self.protection(victim, self.board[bomber].base, in_cover)
    }
}

pub fn detonation(battle: &Battle, activation: &Activation) -> Option<Offer> {
    let unit = activation.unit;
    battle
        .models(unit)
        .find(|&it| battle.profile(it).weapon_with(Trait::Suicidal).is_some())?;
    let mut bombers = battle.bombers_in_reach(unit);
    bombers.retain(|bomber| !activation.failed.contains(bomber));
    Some(offer(battle, unit, &bombers).purpose(Purpose::Ability))
}

fn offer(battle: &Battle, unit: UnitId, bombers: &[ModelId]) -> Offer {
    let order = |bombers: &[ModelId]| Deed::Detonate(bombers.to_vec()).by(unit).menu();
    let one = |&bomber: &ModelId| {
        Offer::to(
            bomber,
            battle.profile(bomber).name.clone(),
            order(&[bomber]),
        )
    };
    let all = Offer::to("all", "All who are near an enemy", order(bombers));
    let menu = Menu::list(
        "choose who detonates",
        [all].into_iter().chain(bombers.iter().map(one)),
    );
    let nobody = bombers
        .is_empty()
        .then_some("no pack that may be tried would catch an enemy");
    Offer::to("detonate", "Detonate", menu).unless(nobody)
}

pub fn preview_bombs(battle: &Battle, bombers: &[ModelId]) -> Preview {
    let mut prospect = Prospect::new(battle, battle.board[bombers[0]].unit);
    let (mut area, mut sacrifice) = (Vec::new(), 0.0);
    for &bomber in bombers {
        let (Some(attack), Some(blast)) = (
            Attack::detonation(battle.profile(bomber)),
            battle.blast_of(bomber),
        ) else {
            continue;
        };
        for victim in battle
            .touched_by(&blast)
            .into_iter()
            .filter(|it| !bombers.contains(it))
        {
            prospect.add(
                &attack,
                victim,
                battle.protection_from_bomb(victim, bomber),
                1,
            );
        }
        area.extend(battle.cells_under(&blast));
        sacrifice += attack.hit_chance() * battle.worth(bomber);
    }
    let mut forecast = prospect.forecast(1.0);
    forecast.gain -= sacrifice;
    Preview {
        area,
        forecast: Some(forecast),
        ..Preview::saying(headline(forecast))
    }
}

/// The packs that go off do so together. Returns the bombers whose packs did not.
pub fn detonate(cx: &mut Cx, bombers: &[ModelId]) -> Step<Vec<ModelId>> {
    let (terms, unit) = (Arc::clone(&cx.profiles), cx.board[bombers[0]].unit);
    let is_engaged = cx.is_engaged(unit);
    cx.act(Action::new(Purpose::Ability, unit, "detonates"), |cx| {
        let (mut live, mut duds) = (Vec::new(), Vec::new());
        for &by in bombers {
            let attack = Attack::detonation(terms.profile(by)).expect("a bomber has a pack");
            let roll = attack.to_hit.as_ref().expect("a pack is rolled for");
            match throw(cx, RollKind::Other, by, "to detonate", roll, 1)?[0].passed {
                true => live.extend(cx.blast_of(by).map(|blast| (by, attack, blast))),
                false => duds.push(by),
            }
        }
        for &(by, ..) in &live {
            casualties::remove(cx, by, Fate::Killed, Some(by))?;
        }
        if !live.is_empty() && !is_engaged {
            morale::note_losses(cx, unit, true);
        }
        for (by, attack, blast) in live {
            shooting::show(cx, &blast);
            for victim in cx.touched_by(&blast) {
                let protection = cx.protection_from_bomb(victim, by);
                casualties::resolve(
                    cx,
                    &attack,
                    Hit {
                        by,
                        victim,
                        face: None,
                        protection,
                    },
                )?;
            }
        }
        Ok(duds)
    })
}

/// For a unit that has just been charged.
pub fn offer_to_detonate(cx: &mut Cx, unit: UnitId) -> Step {
    let bombers = cx.bombers_in_reach(unit);
    if bombers.is_empty() || !cx.state[unit].can_react() {
        return Ok(());
    }
    let order = cx.ask(Ask::new(cx.seat_of(unit)).about(unit), |battle| {
        let detonate = offer(battle, unit, &bombers).purpose(Purpose::React);
        let detonate = detonate
            .cost("check, its activation")
            .habit(Habit::new("detonate", unit));
        let stand =
            Offer::answer("stand", "Stand fast", Deed::End.by(unit)).purpose(Purpose::Decline);
        Menu::list(
            format!("{unit} is charged: does it detonate?"),
            [detonate, stand],
        )
    })?;
    if let Deed::Detonate(bombers) = order.deed
        && morale::react(cx, unit, "to react")?
    {
        detonate(cx, &bombers)?;
        vehicles::roll_damage_tables(cx)?;
    }
    Ok(())
}
