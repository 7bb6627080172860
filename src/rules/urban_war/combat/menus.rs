//! Choosing an opponent and a weapon.

use super::round::Fighter;
use super::{Attack, Onset, break_off_check};
use crate::engine::{Ask, Habit, Keep, ModelId, Preview, Purpose, Step, name_of};
use crate::rules::urban_war::attack::Footing;
use crate::rules::urban_war::checks::command_chance;
use crate::rules::urban_war::display::percent;
use crate::rules::urban_war::movement::Stride;
use crate::rules::urban_war::reaction::after_check;
use crate::rules::urban_war::shooting::with_another;
use crate::rules::urban_war::sight::Post;
use crate::rules::urban_war::{Cx, Menu, Offer, World};

/// `OPPONENT [with WEAPON]`: any enemy in contact, unless only one may be fought.
pub fn attacks<T: Keep>(
    world: &World,
    by: ModelId,
    only: Option<ModelId>,
    wrap: fn(Attack) -> T,
) -> Menu<T> {
    let answer = move |attack: Attack| {
        Menu::answer(wrap(attack)).preview(move |world, _| preview(world, attack, world.post(by)))
    };
    let offer = |target| {
        let attack = Attack::new(world, by, target, Onset::Standing);
        let menu = answer(attack).or_more(move |world| {
            let (profile, armed) = (world.profile(by), |weapon| {
                answer(Attack { weapon, ..attack })
            });
            Menu::list(
                "confirm, or change weapon",
                with_another(profile, profile.close_combat_weapons(), armed),
            )
        });
        Offer::to(target, world.profile(target).name.clone(), menu)
    };
    let opponents = world.opponents(world.post(by));
    let allowed = opponents.filter(|&it| only.is_none_or(|only| only == it));
    Menu::list("choose an opponent", allowed.map(offer))
}

/// The attacker's blows from a place, and what may come back.
pub fn preview(world: &World, attack: Attack, from: Post) -> Preview {
    let Attack {
        by, target, onset, ..
    } = attack;
    let mut preview = attack.attacker(world).preview(world, from, target);
    if matches!(
        onset,
        Onset::Charge {
            into_cover: true,
            ..
        }
    ) {
        preview
            .lines
            .push(format!("{target} defends cover: no charge bonus"));
    }
    preview.lines.push(if world.status(target).fought_back {
        format!("{target} cannot fight back")
    } else {
        let defender = Fighter::best(world, target, onset.footings().1, by);
        let blows = defender.blows(world, world.post(target), by);
        let harm = blows
            .prospect(world.board[by].wounds.into())
            .wounds
            .at_least(1);
        format!(
            "{target} answers at {:+}, wounding {}",
            blows.first_strike().total(),
            percent(harm)
        )
    });
    preview
}

/// `OPPONENT`: the one that may strike as the model leaves, and that it fights if it cannot.
pub fn escapes<T: Keep>(world: &World, model: ModelId, wrap: impl Fn(ModelId) -> T) -> Menu<T> {
    if !Stride::of(model, world.profile(model).stats.pace()).leads_anywhere(world) {
        return Menu::closed("it has nowhere to go");
    }
    let offer = |opponent| {
        let menu = Menu::answer(wrap(opponent)).preview(move |world, _| {
            let risk = if world.status(opponent).fought_back {
                "cannot strike it"
            } else {
                "strikes as it goes"
            };
            let check = break_off_check(world, model);
            after_check(
                Preview::saying(format!("{opponent} {risk}")),
                &check,
                command_chance(world, model, &check),
            )
        });
        Offer::to(opponent, world.profile(opponent).name.clone(), menu)
    };
    Menu::list(
        "choose whom to break from",
        world.opponents(world.post(model)).map(offer),
    )
}

/// It answers itself for a model with one weapon.
pub fn choose_weapon(
    cx: &mut Cx,
    model: ModelId,
    footing: Footing,
    enemy: ModelId,
) -> Step<Fighter> {
    cx.ask(Ask::new(cx.seat_of(model)).about(model), |world| {
        let (profile, best) = (
            world.profile(model),
            Fighter::best(world, model, footing, enemy),
        );
        let offer = |weapon| {
            let menu = Menu::answer(Fighter { weapon, ..best });
            let menu = menu
                .preview(move |world, fighter| fighter.preview(world, world.post(model), enemy));
            Offer::to(
                profile[weapon].id.clone(),
                profile[weapon].name.clone(),
                menu,
            )
            .preferred_if(weapon == best.weapon)
        };
        let prompt = format!(
            "choose {model}'s weapon against {}",
            name_of(&world.board, enemy)
        );
        let weapons = Menu::list(prompt.clone(), profile.close_combat_weapons().map(offer));
        let wield = Offer::to("wield", "Wield", weapons).purpose(Purpose::Decide);
        Menu::list(
            prompt,
            [wield.habit(Habit::new("wield", world.board[model].unit))],
        )
    })
}
