//! Seeded checks of what holds in any game.

use std::collections::BTreeSet;

use super::*;
use crate::bot;
use crate::conformance::play_out;
use crate::dice::Seed;
use crate::engine::{DiceMode, Event, Level, Source, Viewer};
use crate::rules::urban_war::attack::ShotKind;
use crate::rules::urban_war::shooting::{self, Aim};
use crate::rules::{ForceChoice, Request, find};

const SHOTS: u32 = 2000;

fn request(seed: u64) -> Request {
    Request {
        seed: Some(Seed(seed)),
        ..Request::new(find(&Id::new("urban-war")).unwrap())
    }
}

#[test]
fn shots_on_the_table_agree_with_their_previews_and_the_odds() {
    let pairs = [
        ("sniper +cal-2", "dragonfly"),
        (ACHILLES, "myrmillo"),
        ("myrmillo", POINTMAN),
        ("secutor", ARTEMIS),
    ];
    for (shooter, target) in pairs {
        let mut table = table()
            .with(Terrain::Rubble, "A9:D11")
            .red(shooter, "B2", Lock);
        table.scene.setup.dice = DiceMode::Auto;
        let mut game = table.blue(target, "B9 n", Done).begin();
        let expected = 1.0 - odds(shooter, target, 6, &["aimed", "substantial-area"]).wounds[0];
        let shown = game
            .draft("shoot a.1 b.1")
            .preview()
            .unwrap()
            .forecast
            .unwrap()
            .kills;
        assert!(
            (shown - expected).abs() < 1e-9,
            "{shooter}: {shown}, not {expected}"
        );

        let (victim, base) = (model("b.1"), game.model("b.1").base);
        let aim = Aim::with_each_gun(&game, model("a.1"), victim, ShotKind::Aimed)
            .next()
            .unwrap();
        let kills = game.call(&[], &[], |cx| {
            let mut kills = 0;
            for _ in 0..SHOTS {
                shooting::fire(cx, aim)?;
                if !cx.stands(victim) {
                    kills += 1;
                    cx.emit(Event::Placed(victim, base.at, base.facing));
                    cx.emit(Event::Healed(victim, 1));
                }
            }
            Ok(kills)
        });
        let rate = f64::from(kills) / f64::from(SHOTS);
        assert!(
            (rate - expected).abs() < 0.04,
            "{shooter}: {rate}, not {expected}"
        );
    }
}

#[test]
fn two_to_four_seats_fight_it_out() {
    for seats in 2..=4 {
        let mut request = request(seats as u64);
        request.names = vec![String::new(); seats];
        let game = play_out(&request, Level::Easy);
        let view = game.view(Viewer::Public);
        assert!(view.models().any(|model| !model.is_alive()));
    }
}

#[test]
fn the_glossary_explains_every_verb_mark_and_rule_of_a_game() {
    let mut request = request(11);
    let forces = [
        "triad-gang",
        "junker-troupe",
        "syntha-cell",
        "viridian-patrol",
    ];
    request.forces = forces.map(|it| ForceChoice::Stock(Id::new(it))).into();
    let mut game = request.start().unwrap();
    let mut terms = BTreeSet::new();
    while let Some(briefing) = game.briefing() {
        terms.extend(briefing.question().next_words(""));
        for model in briefing.view().models() {
            terms.extend(
                briefing
                    .view()
                    .marks(model.id)
                    .map(|mark| mark.label.to_string()),
            );
            terms.extend(model.card.rules.iter().map(ToString::to_string));
        }
        let command = bot::answer(Level::Easy, &briefing);
        game.answer(&command, Source::Computer).unwrap();
    }
    terms.retain(|term| request.rulebook.explain(term).is_none());
    assert_eq!(terms, BTreeSet::new());
}
