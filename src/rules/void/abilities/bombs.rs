//! Suicide bombers.

use std::sync::Arc;

use crate::engine::{Action, Ask, Fate, Habit, ModelId, Preview, Purpose, RollKind, Step, UnitId};
use crate::rules::void::armoury::Trait;
use crate::rules::void::attack::{Attack, Protection};
use crate::rules::void::casualties::{self, Hit};
use crate::rules::void::dice::throw;
use crate::rules::void::forecast::{Prospect, headline};
use crate::rules::void::orders::Deed;
use crate::rules::void::state::{Activation, Phase};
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

    fn bombers(&self, unit: UnitId) -> Vec<ModelId> {
        let has_pack = |&it: &ModelId| self.profile(it).weapon_with(Trait::Suicidal).is_some();
        self.models(unit).filter(has_pack).collect()
    }

    fn would_catch_an_enemy(&self, bomber: ModelId) -> bool {
        let mut enemies = self.enemy_troops(self.board[bomber].unit);
        self.blast_of(bomber)
            .is_some_and(|blast| enemies.any(|it| blast.touches(it.base)))
    }

    fn protection_from_bomb(&self, victim: ModelId, bomber: ModelId) -> Protection {
        let in_cover = self.is_in_cover_area(self.board[victim].base);
        self.protection(victim, self.board[bomber].base, in_cover)
    }
}

pub fn detonation(battle: &Battle, activation: &Activation) -> Option<Offer> {
    let unit = activation.unit;
    let mut bombers = battle.bombers(unit);
    if bombers.is_empty() {
        return None;
    }
    // A pack that could harm no enemy does not keep a finished activation open.
    let is_over = activation.next == Phase::Over;
    bombers.retain(|&it| {
        !activation.failed.contains(&it) && (!is_over || battle.would_catch_an_enemy(it))
    });
    Some(offer(battle, unit, &bombers).purpose(Purpose::Ability))
}

/// Any one may be named, wherever he stands; `all` spares those who would harm no enemy.
fn offer(battle: &Battle, unit: UnitId, bombers: &[ModelId]) -> Offer {
    let order = |bombers: Vec<ModelId>| Deed::Detonate(bombers).by(unit).menu();
    let one = |&bomber: &ModelId| {
        let name = battle.profile(bomber).name.clone();
        Offer::to(bomber, name, order(vec![bomber]))
    };
    let mut near = bombers.to_vec();
    near.retain(|&bomber| battle.would_catch_an_enemy(bomber));
    let label = "All who are near an enemy";
    let all = if near.is_empty() {
        Offer::closed("all", label, "no pack would catch an enemy")
    } else {
        Offer::to("all", label, order(near))
    };
    let menu = Menu::list(
        "choose who detonates",
        [all].into_iter().chain(bombers.iter().map(one)),
    );
    let nobody = bombers
        .is_empty()
        .then_some("no pack can be tried just now");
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
    let bombers = cx.bombers(unit);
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
