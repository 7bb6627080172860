use super::super::aftermath::after_action;
use super::super::downtime::{Activity, Boon};
use super::super::report::Haul;
use super::super::{accolades, advancement, roster, spoils};
use super::*;

/// `a.2`, with its legs destroyed and its arms injured, after its roll.
fn after(lot: Lot, dice: &[i32]) -> Game {
    let mut game = usual_camp();
    game.call(dice, &[], |cx| {
        cx[model("a.2")].set_harm(Part::Legs, Harm::Destroyed);
        cx[model("a.2")].set_harm(Part::Arms, Harm::Injured);
        after_action(cx, RED, vec![(model("a.2"), lot)])
    });
    game
}

#[test]
fn campaign_left_behind() {
    let result = |dice: &[i32]| {
        let game = after(Lot::LeftBehind, dice);
        let veteran = game.of("a.2");
        (
            veteran.standing,
            game.kit("a.2").len(),
            veteran.injuries(),
            veteran.profile.stats.movement,
            veteran.xp,
        )
    };
    assert_eq!(result(&[1]).0, Standing::Dead);
    assert_eq!(result(&[3, 2]), (Standing::Resting, 1, 1, 4, 0));
    assert_eq!(result(&[5]), (Standing::Resting, 1, 3, 6, 0));
    assert_eq!(result(&[7]), (Standing::Serving, 1, 3, 6, 0));
    assert_eq!(result(&[9, 7, 6, 7]), (Standing::Serving, 3, 3, 6, 0));
    assert_eq!(result(&[10]), (Standing::Serving, 4, 0, 6, 1));
}

#[test]
fn campaign_still_standing() {
    let result = |dice: &[i32]| {
        let game = after(Lot::StillStanding, dice);
        (
            game.of("a.2").injuries(),
            game.of("a.2").xp,
            game.band(RED).purse.0 - usual_camp().band(RED).purse.0,
        )
    };
    assert_eq!(
        [
            result(&[3]),
            result(&[6]),
            result(&[8]),
            result(&[10]),
            result(&[11, 1])
        ],
        [(3, 0, 0), (1, 0, 0), (0, 0, 0), (0, 1, 0), (0, 0, 15)]
    );
    let mut game = camp(&["watch-vigilant +emergency-evac-beacon"], &[]);
    game.call(&[10], &["choose a.1"], |cx| {
        after_action(cx, RED, vec![(model("a.1"), Lot::Killed)])
    });
    assert!(
        game.of("a.1").is_on_the_books() && !game.kit("a.2").contains(&"emergency-evac-beacon")
    );
}

#[test]
fn trait_valorous_and_undying_improve_the_after_action_roll() {
    let mut game = camp(
        &["watch-vigilant +valorous", "watch-vigilant +undying"],
        &[],
    );
    let lots = vec![
        (model("a.1"), Lot::LeftBehind),
        (model("a.2"), Lot::StillStanding),
        (model("a.3"), Lot::LeftBehind),
    ];
    game.call(&[1, 1, 1], &["choose a.1"], |cx| {
        after_action(cx, RED, lots.clone())
    });
    assert_eq!(game.members(RED).len(), 3);
}

#[test]
fn trait_shallow_grave() {
    let mut game = usual_camp();
    game.arrange(|cx| roster::bury(cx, model("a.3"), "dies"));
    game.call(&[], &[], |cx| {
        advancement::choose_trait(cx, model("a.2"), vec![Trait::ShallowGrave])
    });
    assert!(game.model("a.3").is_alive());
    game.call(&[1, 10, 1], &["yes"], |cx| {
        after_action(
            cx,
            RED,
            ids(&["a.3", "a.4"])
                .into_iter()
                .map(|it| (it, Lot::LeftBehind))
                .collect(),
        )
    });
    assert_eq!(game.members(RED), ids(&["a.1", "a.2", "a.3"]));
}

#[test]
fn campaign_xp_and_levels() {
    let mut game = camp(&["watch-vigilant"], &["runt", "pit-boss"]);
    let showings = [(1, 1, 1), (3, 1, 0), (4, 1, 0)].map(|(serial, kills, merits)| Showing {
        kills,
        merits,
        ..showing(serial, Lot::StillStanding)
    });
    game.fought(
        "escalation",
        &Report {
            showings: showings.into(),
            ..Report::default()
        },
        &[7, 7, 7, 3, 4],
    )
    .play("choose 3", &[]);
    let progress = |id| (game.of(id).profile.level, game.of(id).xp);
    assert_eq!(
        ["a.2", "b.2", "b.3"].map(progress),
        [(1, 3), (2, 0), (1, 2)]
    );
}

#[test]
fn campaign_level_up_roll() {
    let raised = |level, dice: &[i32], answers: &[&str]| {
        let mut game = camp(&[&format!("watch-vigilant +level-{level}")], &[]);
        game.call(dice, answers, |cx| advancement::level_up(cx, model("a.2")));
        game
    };
    let stats = |face| {
        let stats = raised(1, &[face, 12], &[&format!("choose {face}")])
            .of("a.2")
            .profile
            .stats;
        [
            stats.movement,
            stats.eqp,
            stats.grit,
            stats.vit,
            stats.cqc,
            stats.acc,
            stats.ap,
        ]
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6].map(|place| stats(3 + place as i32)[place]),
        [8, 5, 6, 4, 6, 6, 4]
    );
    let legs = |face| {
        raised(1, &[face, 12], &[&format!("choose {face}"), "choose legs"])
            .of("a.2")
            .profile
            .parts[Part::Legs]
            .to_string()
    };
    assert_eq!([legs(1), legs(2)], ["4/3", "3/4"]);
    assert!(
        raised(1, &[12, 3], &["choose 12", "choose parkour"])
            .of("a.2")
            .has(Trait::Parkour)
    );
    assert!(
        raised(
            1,
            &[10, 3, 4, 4],
            &["choose 10", "choose shooting", "choose hustler"]
        )
        .of("a.2")
        .has(Trait::Hustler)
    );
    let game = raised(
        2,
        &[9, 9, 9, 6, 3, 4, 1, 2, 3],
        &[
            "choose guardian-br",
            "choose 6",
            "choose ability",
            "choose kill-command",
        ],
    );
    let veteran = game.of("a.2");
    assert_eq!(
        (
            veteran.profile.stats.ap,
            veteran.profile.stats.vit,
            veteran.abilities.len(),
            game.chest(RED)
        ),
        (4, 4, 1, vec!["guardian-br"])
    );
}

#[test]
fn campaign_salvage() {
    let mut game = camp(&[], &[]);
    let purse = game.band(RED).purse;
    game.call(&[12, 1, 19], &["choose 12", "choose 19"], |cx| {
        spoils::greater_salvage(cx, RED)
    });
    game.call(&[13, 2], &["choose 13", "choose sowblood", "no"], |cx| {
        spoils::salvage(cx, RED, 2, 1)
    });
    assert_eq!(
        (game.band(RED).purse - purse, game.chest(RED)),
        (Points(70), vec!["olympian-rail-rifle", "sowblood"])
    );
    let mut game = camp(&[], &["aberrant +skulker +gogogo"]);
    game.call(&[17, 18], &[], roster::founding);
    assert_eq!(
        game.chest(BLUE),
        ["olympian-aegis", "olympian-plasma-blade"]
    );
}

#[test]
fn campaign_scenario_rewards() {
    let won = Report {
        winner: Some(RED),
        attacker: Some(RED),
        ..Report::default()
    };
    let after = |scenario, report: &Report, dice: &[i32], answers: &[&str]| {
        let mut game = usual_camp();
        game.fought(scenario, report, dice);
        answers.iter().for_each(|answer| _ = game.play(answer, &[]));
        game
    };
    let boons = |scenario, answers: &[&str]| {
        let game = after(scenario, &won, &[], answers);
        (game.band(RED).boons.clone(), game.band(BLUE).boons.clone())
    };
    assert_eq!(boons("battle-for-the-block", &[]).0, [Boon::SafeCaravan; 2]);
    assert_eq!(boons("confrontation", &[]).0, [Boon::ChoiceOfEvents]);
    assert_eq!(boons("straw-dogs", &[]).0, [Boon::CaravanCache]);
    assert_eq!(
        boons("dead-inside", &["choose tail-scouts-and-raids"]).1,
        [Activity::Scout, Activity::Raid].map(Boon::Tailed)
    );
    assert_eq!(
        boons("assassination", &["choose limit-the-enemy"]).1,
        [Boon::OneActivity]
    );
    assert_eq!(
        boons("break-through", &["choose stronger-raid"]).0,
        [Boon::Stronger(Activity::Raid)]
    );
    assert_eq!(
        after("waylayed-caravan", &won, &[1, 1, 1], &[]).dominance(RED),
        3
    );
    assert_eq!(
        after(
            "jagged-alliance",
            &won,
            &[],
            &[
                "choose a.2",
                "choose a.2",
                "choose a.2",
                "choose a.3",
                "choose a.3"
            ]
        )
        .of("a.2")
        .xp,
        3
    );
    let game = after("last-stand", &won, &[], &[]);
    assert_eq!([game.dominance(RED), game.dominance(BLUE)], [3, 2]);
    let game = after(
        "not-one-inch",
        &Report {
            major_victor: Some(RED),
            ..won.clone()
        },
        &[],
        &[],
    );
    assert!(
        game.dominance(RED) == 3
            && game
                .band(BLUE)
                .boons
                .contains(&Boon::Barred(Activity::Ritual))
    );
    let game = after(
        "arms-race",
        &Report {
            hauls: vec![(RED, Haul::WeaponCache)],
            ..won.clone()
        },
        &[],
        &["choose sowblood", "no"],
    );
    assert_eq!(game.chest(RED), ["sowblood"]);
    let with = |lot| Report {
        showings: vec![showing(1, lot)],
        ..won.clone()
    };
    assert!(
        after(
            "in-bocca-al-lupo",
            &with(Lot::StillStanding),
            &[7],
            &["choose a.2"]
        )
        .question()
        .prompt()
        .contains("level up")
    );
    assert_eq!(
        after("smash-and-grab", &with(Lot::Captured), &[], &["yes", "no"])
            .dictate(&[1])
            .of("a.2")
            .standing,
        Standing::Prisoner
    );
}

#[test]
fn campaign_accolades() {
    let mut game = founded(scene(&["2 watch-vigilant"], &["brood"]).set("accolades", "on"));
    game.arrange(|cx| cx[RED].earned = 1);
    let doing = |serial, feats: &[Feat]| Showing {
        feats: feats.into(),
        ..showing(serial, Lot::StillStanding)
    };
    let showings = vec![
        doing(1, &[Feat::Vulture]),
        doing(2, &[Feat::Hoarder, Feat::Hoarder, Feat::TheCollector]),
        doing(4, &[Feat::Vulture]),
    ];
    game.fought(
        "escalation",
        &Report {
            showings,
            ..Report::default()
        },
        &[7, 7, 7, 3, 4],
    )
    .play("choose 3", &[]);
    assert_eq!(
        ["a.2", "a.3", "b.2"].map(|it| game.of(it).accolade),
        [None, None, Some(Feat::Vulture)]
    );
    assert_eq!(
        (game.dominance(BLUE), &game.of("a.3").feats[..]),
        (2, &[Feat::Hoarder; 2][..])
    );
    let showings = vec![
        doing(1, &[]),
        doing(2, &[Feat::Hoarder]),
        Showing {
            slayer: Some(1),
            ..showing(4, Lot::Killed)
        },
    ];
    game.fought(
        "escalation",
        &Report {
            showings,
            ..Report::default()
        },
        &[7, 7],
    )
    .play("yes", &[]);
    assert_eq!(
        ["a.2", "a.3"].map(|it| game.of(it).accolade),
        [Some(Feat::Vulture), Some(Feat::Hoarder)]
    );
}

#[test]
fn survivalist_counts_each_return_from_being_left_behind() {
    let steps = |lot, face| after(lot, &[face]).of("a.2").feats.clone();
    assert_eq!(steps(Lot::LeftBehind, 7), [Feat::Survivalist]);
    assert_eq!(steps(Lot::LeftBehind, 1), []);
    assert_eq!(steps(Lot::StillStanding, 6), []);
}

#[test]
fn nemesis_injures_the_same_enemy_in_consecutive_sorties() {
    let title_after = |victims: &[usize]| {
        let mut game = founded(scene(&["2 watch-vigilant"], &["2 brood"]).set("accolades", "on"));
        for &victim in victims {
            let showing = Showing {
                injured: vec![victim],
                ..showing(1, Lot::StillStanding)
            };
            let showings = [(model("a.2"), showing)];
            game.call(&[], &[], |cx| accolades::award(cx, &showings));
        }
        game.of("a.2").accolade
    };
    assert_eq!(title_after(&[4, 4]), Some(Feat::Nemesis));
    assert_eq!(title_after(&[4, 5, 4]), None);
}
