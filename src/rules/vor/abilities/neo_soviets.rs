//! Executions, and the chemgrunts' tanks.

use super::Power;
use crate::engine::{Action, Fate, ModelId, Purpose, Step};
use crate::rules::vor::attack::{Blow, Harm};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::damage;
use crate::rules::vor::deed::{Deed, Menu, Offer};
use crate::rules::vor::fitness::{Allowed, refuse_if};
use crate::rules::vor::game::{Blame, Game};
use crate::rules::vor::profile::Ability;
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::state::{Spur, Status};
use crate::table::Length;

const EXECUTION: Power = Power {
    ability: Ability::Execution,
    verb: "execute",
    cost: 0,
};
const EXECUTION_RANGE: Length = Length::inches(6);
const RUPTURE_RADIUS: Length = Length::inches(3);

impl Spur {
    const ALL: [(&'static str, Self); 5] = [
        ("aim", Self::Aim),
        ("cc", Self::Skill),
        ("power", Self::Power),
        ("march", Self::March),
        ("guts", Self::Guts),
    ];

    pub const fn gift(self) -> &'static str {
        match self {
            Self::Aim => "free aiming",
            Self::Skill => "+1 CC",
            Self::Power => "+1 Power in melee",
            Self::March => "3\" of free movement",
            Self::Guts => "Guts Tests passed",
        }
    }
}

fn condemned(battle: &Battle, officer: ModelId) -> Vec<ModelId> {
    let mut near = battle.within(EXECUTION_RANGE, battle.board[officer].base);
    near.retain(|&it| battle.has(it, Ability::Expendable) && !battle.are_enemies(officer, it));
    near
}

fn may_execute(battle: &Battle, officer: ModelId) -> Allowed {
    battle.may_act(officer)?;
    refuse_if(
        battle.is(officer, Status::Invoked(Ability::Execution)),
        Refusal::UsedUp(1),
    )?;
    refuse_if(
        condemned(battle, officer).is_empty(),
        Refusal::NobodyToExecute,
    )
}

pub fn can_execute(battle: &Battle, model: ModelId) -> bool {
    battle.has(model, Ability::Execution)
        && battle.is_on_table(model)
        && may_execute(battle, model).is_ok()
}

/// `execute ACTOR MODEL BONUS`
pub fn execution_offer(battle: &Battle, crew: &[ModelId]) -> Option<Offer> {
    EXECUTION.offer(
        battle,
        crew,
        |it| may_execute(battle, it),
        |battle, officer| {
            let victims = condemned(battle, officer).into_iter().map(|victim| {
                let spurs = Spur::ALL.map(|(word, spur)| {
                    let deed =
                        Deed::action(&[officer], move |cx| execute(cx, officer, victim, spur));
                    Offer::answer(word, spur.gift(), deed)
                });
                Offer::to(
                    victim,
                    battle.profile(victim).name.clone(),
                    Menu::list("choose the lesson", spurs),
                )
            });
            Menu::list("choose whom to execute", victims)
        },
    )
}

fn execute(cx: &mut Game, officer: ModelId, victim: ModelId, spur: Spur) -> Step {
    cx.model_mut(officer)
        .set(Status::Invoked(Ability::Execution));
    let unit = cx.board[victim].unit;
    let spurs = &mut cx.unit_mut(unit).this_turn.spurs;
    if !spurs.contains(&spur) {
        spurs.push(spur);
    }
    let action = Action::new(Purpose::Ability, officer, "executes").at(victim);
    cx.act(action, |cx| {
        damage::casualty(cx, victim, Fate::Killed, Some(officer))
    })
}

pub fn check_tank(cx: &mut Game, grunt: ModelId, by: Blame) -> Step {
    if !cx.has(grunt, Ability::ChemTank) || !matches!(cx.d10(grunt, "chem tank")?, 1 | 10) {
        return Ok(());
    }
    cx.note(grunt, "bursts its tank");
    damage::kill(cx, grunt, by)?;
    let goo = Blow::new(0, 0).critical().causing(Harm::Mutation);
    let splashed = cx.within(RUPTURE_RADIUS, cx.board[grunt].base);
    splashed
        .into_iter()
        .try_for_each(|model| damage::hit(cx, model, goo, by))
}
