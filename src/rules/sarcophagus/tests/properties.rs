use super::*;
use crate::conformance::play_out;
use crate::dice::{Dice, Seed};
use crate::engine::{DiceMode, Level, Ruleset};
use crate::force::{ForceUnit, ModelSpec};
use crate::rules::sarcophagus::lists::{ABILITIES, Lists, TRAITS};
use crate::rules::sarcophagus::{combat, warband};
use crate::rules::{self, ForceChoice, Request};

/// Nine models of a faction, with far more traits, abilities and kit than their level allows.
fn motley(
    lists: &Lists,
    faction: usize,
    traits: &mut impl Iterator<Item = Id>,
    dice: &mut Dice,
) -> ForceChoice {
    let (id, list) = &lists.factions[faction];
    let wares: Vec<_> = lists
        .wares()
        .filter(|(_, sale)| sale.to.contains(id))
        .map(|(item, _)| item.id().clone())
        .collect();
    let model = |place: usize| {
        let entry = &list.models[if place == 0 {
            dice.below(3)
        } else {
            3 + dice.below(9)
        } as usize];
        let mut options: Vec<_> = traits.take(6).collect();
        options.extend((0..2).map(|_| dice.pick(&wares).unwrap().clone()));
        options.extend((0..2).map(|_| dice.pick(&ABILITIES).unwrap().rule.id()));
        ModelSpec {
            options,
            ..warband::plain(&entry.id)
        }
    };
    let units = vec![ForceUnit {
        models: (0..9).map(model).collect(),
        ..ForceUnit::default()
    }];
    ForceChoice::Vouched(crate::force::Force {
        rules: Id::new(Sarcophagus::ID),
        name: "Motley".into(),
        faction: id.clone(),
        units,
        extras: Default::default(),
    })
}

#[test]
fn warbands_with_random_traits_and_gear_conform() {
    let (lists, rulebook) = (
        Lists::load(),
        rules::find(&Id::new(Sarcophagus::ID)).unwrap(),
    );
    for seed in 0..6 {
        let mut dice = Dice::seeded(Seed(seed));
        let mut traits: Vec<_> = TRAITS.earned().map(|entry| entry.rule.id()).collect();
        dice.shuffle(&mut traits);
        let mut traits = traits.into_iter().cycle();
        let mut request = Request::new(rulebook);
        request.forces = [0, 1]
            .map(|faction| motley(&lists, faction, &mut traits, &mut dice))
            .into();
        request.scenario = Some(
            dice.pick(&rulebook.catalogue().scenarios)
                .unwrap()
                .id
                .clone(),
        );
        let small = crate::table::Landscape {
            width: 24,
            depth: 24,
            theme: Default::default(),
            density: Default::default(),
        };
        request.map = Some(rules::MapSource::Stock(
            crate::engine::MapChoice::Generated(small),
        ));
        (request.seed, request.turns) = (Some(Seed(seed)), Some(4));
        play_out(
            &request,
            if seed % 2 == 0 {
                Level::Random
            } else {
                Level::Easy
            },
        );
    }
}

#[test]
fn attacks_on_the_table_agree_with_their_odds() {
    const TRIES: i32 = 3000;
    let pairs = [
        ("+guardian-br", "brood"),
        ("+outrider-smg", "+sentinel-suit"),
        ("+peacekeeper-magnum +big-game-hunter", "alpha"),
        ("+flamespitter", ""),
    ];
    for (red, blue) in pairs {
        let mut table = with_group(
            with_group(
                table_with(&[("C7", Terrain::Hedge, 0)]),
                1,
                &[&format!("{red} @C2")],
            ),
            2,
            &[&format!("{blue} @C8")],
        );
        table.setup.dice = DiceMode::Auto;
        let mut game = table.build();
        let strike = Strike::variants(&game, model("a.1"), model("b.1"), Manner::Action, |_, _| {
            true
        })[0];
        let expected = game.attack().wounds().mean();
        let total = game.call(&[], &[], |cx| {
            let (fresh, mut total) = (cx.state.clone(), 0);
            for _ in 0..TRIES {
                total += combat::attack(cx, strike)?
                    .wounds
                    .iter()
                    .map(|wound| wound.damage)
                    .sum::<i32>();
                cx.state_mut().clone_from(&fresh);
                cx.emit(Event::Placed(model("b.1"), cell("C8"), Facing::North));
                cx.emit(Event::TerrainChanged(vec![(
                    cell("C7"),
                    Terrain::Hedge.into(),
                )]));
            }
            Ok(total)
        });
        let mean = f64::from(total) / f64::from(TRIES);
        assert!(
            (mean - expected).abs() < 0.08,
            "{red} at {blue}: {mean}, not {expected}"
        );
    }
}

#[test]
fn the_glossary_explains_every_trait_ability_and_tag() {
    let (lists, rulebook) = (
        Lists::load(),
        rules::find(&Id::new(Sarcophagus::ID)).unwrap(),
    );
    let skills = TRAITS
        .all()
        .map(|entry| entry.name.clone())
        .chain(ABILITIES.iter().map(|entry| entry.name.clone()));
    let gear = lists.wares().filter_map(|(item, _)| {
        if let super::super::lists::Item::Gear(gear) = item {
            Some(gear.name.clone())
        } else {
            None
        }
    });
    let unexplained: Vec<_> = skills
        .chain(gear)
        .filter(|term| rulebook.explain(term).is_none())
        .collect();
    assert_eq!(unexplained, Vec::<String>::new());
}
