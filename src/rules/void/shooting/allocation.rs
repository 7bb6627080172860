//! Sharing out hits, which the target's owner does within the rules.

use super::shot::Shot;
use crate::engine::{Ask, Habit, ModelId, Preview, Purpose, Step};
use crate::rules::void::sight::Outlook;
use crate::rules::void::{Battle, Cx, Menu, Offer};
use crate::rules::void_system::Band;
use crate::table::cut_off_from_leader;

/// A hit that has no victim yet.
pub struct Scored<'a> {
    pub shot: &'a Shot,
    pub face: i32,
}

#[derive(Debug, Clone, Copy)]
pub struct Victim {
    pub model: ModelId,
    pub in_cover: bool,
}

/// Who may take the next hit after those already taken, the most expendable first.
pub fn candidates(
    battle: &Battle,
    outlook: &Outlook,
    shot: &Shot,
    taken: &[Victim],
) -> Vec<Victim> {
    let is_enemy = |model: ModelId| battle.board[model].unit == shot.target.unit;
    let is_owners_turn = taken.len() % 2 == 1;
    let hits_on = |model| taken.iter().filter(|it| it.model == model).count();
    let nearness = |&model: &ModelId| (hits_on(model), Band::of(battle.board.gap(shot.by, model)));

    let mut models = shot.victims.clone();
    models.retain(|&model| is_enemy(model) || !is_owners_turn);
    let first = models.iter().map(nearness).min();
    models.retain(|model| Some(nearness(model)) == first);

    let victim = |model| Victim {
        model,
        in_cover: outlook.is_in_cover(shot.by, model),
    };
    let mut victims: Vec<_> = models.into_iter().map(victim).collect();
    if victims.iter().any(|it| !it.in_cover) {
        victims.retain(|it| !it.in_cover);
    }
    victims.sort_by_cached_key(|&Victim { model, .. }| {
        (
            is_enemy(model),
            battle.profile(model).cost,
            battle.is_a_link(model, taken),
        )
    });
    victims
}

/// Who would take the first hit on the target itself.
pub fn likeliest(battle: &Battle, outlook: &Outlook, shot: &Shot) -> Victim {
    candidates(battle, outlook, shot, &[])[0]
}

impl Battle {
    /// Whether losing this model, as well as those hit already, would break its unit's chain.
    fn is_a_link(&self, model: ModelId, taken: &[Victim]) -> bool {
        let unit = self.board[model].unit;
        let is_spared = |it: &ModelId| *it != model && taken.iter().all(|hit| hit.model != *it);
        let rest: Vec<_> = self
            .models(unit)
            .filter(is_spared)
            .map(|it| self.board[it].base)
            .collect();
        !cut_off_from_leader(&rest, self.marching_link(unit)).is_empty()
    }
}

/// A victim for each hit. The owner accepts the default for all that are left, or names the next.
pub fn allot(cx: &mut Cx, hits: &[Scored]) -> Step<Vec<Victim>> {
    let mut taken = Vec::new();
    while let Some(Scored { shot, .. }) = hits.get(taken.len()) {
        let unit = shot.target.unit;
        let next: Vec<Victim> = cx.ask(Ask::new(cx.seat_of(unit)).about(unit), |battle| {
            question(battle, hits, &taken)
        })?;
        taken.extend(next);
    }
    Ok(taken)
}

fn question(battle: &Battle, hits: &[Scored], taken: &[Victim]) -> Menu<Vec<Victim>> {
    let (left, shot) = (&hits[taken.len()..], hits[taken.len()].shot);
    let outlook = Outlook::of(battle, battle.board[shot.by].unit);
    let next = candidates(battle, &outlook, shot, taken);
    let weapon = &shot.weapon(&battle.profiles).name;
    let prompt = format!(
        "allot the hits on {}: {} to go",
        shot.target.unit,
        left.len()
    );
    if let [only] = next[..] {
        return Menu::list(prompt, [Offer::answer("allot", "Allot", vec![only])]);
    }

    let mut all = taken.to_vec();
    let mut preview = Preview::default();
    for Scored { shot, .. } in left {
        let victim = candidates(battle, &outlook, shot, &all)[0];
        let weapon = &shot.weapon(&battle.profiles).name;
        preview
            .lines
            .push(format!("{weapon} hit on {}", victim.model));
        preview.shots.push((shot.by, victim.model));
        all.push(victim);
    }
    let victims: Vec<_> = preview
        .shots
        .iter()
        .map(|(_, victim)| victim.to_string())
        .collect();
    preview.lines.insert(0, format!("on {}", victims.join(" ")));
    let default = Menu::answer(all.split_off(taken.len())).preview(move |_, _| preview.clone());
    let default = Offer::to("allot", "Cheapest first", default).preferred();
    let default = default.habit(Habit::new("allot-hits", shot.target.unit));

    let named = next
        .into_iter()
        .map(|it| Offer::answer(it.model, battle.profile(it.model).name.clone(), vec![it]));
    let by_hand = Offer::to(
        "hit",
        "Choose who is hit",
        Menu::list(format!("choose who takes the {weapon}"), named),
    );
    Menu::list(
        prompt,
        [default, by_hand.minor()].map(|it| it.purpose(Purpose::Decide)),
    )
}
