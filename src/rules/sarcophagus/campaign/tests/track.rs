use super::super::track::Limit;
use super::*;
use crate::conformance::play_out_campaign;
use crate::dice::Seed;
use crate::engine::Level;
use crate::rules::{self, Request};

/// Blue has 2 more Dominance.
fn trailing(scene: Scene<Campaign>) -> Game {
    let mut game = founded(scene);
    game.arrange(|cx| cx[BLUE].earned = 2);
    game
}

#[test]
fn campaign_track() {
    let limit = |turn, word| {
        let mut game = trailing(scene(&[], &[]).set("points", "400"));
        game.go_to(turn, Stage::Planning, &[])
            .play("choose skirmish", &[])
            .play("choose escalation", &[])
            .play(word, &[]);
        game.state.limit
    };
    assert_eq!(
        [
            limit(1, "choose points"),
            limit(2, "choose models"),
            limit(3, "choose points")
        ],
        [
            Limit::Points(Points(264)),
            Limit::Models(11),
            Limit::Points(Points(400))
        ]
    );
    let mut game = trailing(scene(&["sort-hellion", "6 watch-vigilant"], &[]));
    game.go_to(0, Stage::Planning, &[])
        .play("choose special", &[])
        .play("choose arms-race", &[])
        .play("choose points", &[])
        .play("choose models", &[1]);
    game.play("accept", &[]);
    assert_eq!(
        (game.state.limit, game.band(RED).fielded.len()),
        (Limit::Models(7), 6)
    );
}

#[test]
fn campaign_scenario_choice() {
    let mut game = trailing(scene(&[], &[]).set("selection", "dice"));
    assert_eq!(game.go_to(1, Stage::Planning, &[]).asked(), 1);
    assert_eq!(game.play("choose special", &[2, 6]).asked(), 2);
    assert!(
        game.accepts("choose easy-prey")
            && game.accepts("choose last-stand")
            && !game.accepts("choose arms-race")
    );
    let mut game = trailing(scene(&[], &[]).set("selection", "old-school"));
    game.go_to(1, Stage::Planning, &[5, 18, 19]);
    assert!(game.accepts("choose assassination") && game.accepts("choose last-stand"));
    assert_eq!(
        game.play("choose any-with-9-models", &[])
            .play("choose straw-dogs", &[])
            .state
            .limit,
        Limit::Models(9)
    );
}

#[test]
fn campaign_finale() {
    let after_the_first = |winner| {
        let mut game = trailing(scene(&[], &[]));
        assert!(
            !game
                .go_to(4, Stage::Planning, &[])
                .accepts("choose into-the-breach")
        );
        game.play("choose run-them-down", &[])
            .go_to(5, Stage::Sortie, &[])
            .report(
                &Report {
                    winner,
                    ..Report::default()
                },
                &[],
            );
        game
    };
    assert_eq!(
        after_the_first(Some(BLUE)).board.outcome().unwrap().winner,
        Some(BLUE)
    );
    let mut game = after_the_first(None);
    assert!(
        game.go_to(5, Stage::Planning, &[])
            .accepts("choose into-the-breach")
    );
    game.play("choose easy-prey", &[])
        .go_to(6, Stage::Sortie, &[])
        .report(
            &Report {
                winner: Some(BLUE),
                ..Report::default()
            },
            &[],
        );
    assert_eq!(game.board.outcome().unwrap().winner, Some(BLUE));
}

#[test]
fn campaign_emergency_reinforcements() {
    let mut game = trailing(scene(&[], &["3 brood"]));
    game.arrange(|cx| {
        (cx[RED].fielded, cx[BLUE].fielded, cx[RED].warchest) = (
            cx.members(RED),
            cx.members(BLUE),
            vec![owned("guardian-br")],
        )
    });
    game.call(
        &[],
        &[
            "choose watch-vigilant",
            "choose guardian-br",
            "choose pillar-conscript",
        ],
        super::super::finale::reinforce,
    );
    assert_eq!(
        (game.band(RED).fielded.len(), game.kit("c.1")[0]),
        (5, "guardian-br")
    );
    game.call(&[], &["no", "yes", "no", "no"], |cx| {
        super::super::finale::settle_up(cx, RED)
    });
    assert!(game.members(RED) == ids(&["a.1", "d.1"]) && game.chest(RED) == ["guardian-br"]);
}

#[test]
fn campaign_recruiting_and_succession() {
    let mut game = usual_camp();
    game.arrange(|cx| cx[RED].purse = Points(240))
        .go_to(1, Stage::Quarters(RED), &[]);
    assert_eq!(
        game.play("hire sort-sweeper", &[])
            .play("hire watch-vigilant", &[])
            .band(RED)
            .purse,
        Points(150)
    );
    game.arrange(|cx| super::super::roster::bury(cx, model("a.1"), "dies"))
        .arrange(super::super::roster::take_stock);
    assert!(game.marks("c.1").contains(&"stands in".into()));
    assert!(
        !game
            .go_to(1, Stage::Orders(RED), &[])
            .accepts("choose requisition")
            && game.question().prompt().contains("1 left")
    );
    assert!(
        game.go_to(1, Stage::Quarters(RED), &[])
            .refusal("done")
            .contains("Leader")
    );
    game.play("hire pillar-chief", &[1, 2])
        .play("choose quickdraw", &[1, 1, 1]);
    assert_eq!(game.band(RED).primary, Some(model("e.1")));
}

#[test]
fn campaign_warchest() {
    let mut game = usual_camp();
    game.arrange(|cx| {
        cx[RED].warchest = ["guardian-br", "medkit", "sort-shell-armor"]
            .map(owned)
            .into()
    })
    .go_to(1, Stage::Quarters(RED), &[]);
    game.play("issue a.2 guardian-br", &[])
        .play("issue a.2 sort-shell-armor", &[])
        .play("issue a.2 medkit", &[]);
    assert!(
        game.chest(RED) == ["infantry-rifle", "flak-suit"] && !game.accepts("stow a.2 guardian-br")
    );
    assert_eq!(
        game.play("stow a.2 medkit", &[]).model("a.2").card.worth,
        Points(20 + 25 + 20)
    );
}

#[test]
fn campaign_mutations() {
    let mut game = camp(&[], &["feral"]);
    game.arrange(|cx| cx[BLUE].warchest = vec![owned("revolting-serum"); 6])
        .go_to(1, Stage::Quarters(BLUE), &[]);
    game.play("mutate b.2", &[1, 3])
        .play("mutate b.2", &[2, 3])
        .play("no", &[])
        .play("choose flaying-claw", &[])
        .play("mutate b.2", &[4, 1]);
    assert_eq!(
        game.kit("b.2")[..3],
        ["hammer-fist", "hammer-fist", "sonic-roar"]
    );
    game.play("mutate b.2", &[5, 1]);
    let feral = game.of("b.2").fighter(&game.profiles.lists);
    assert_eq!(
        (
            feral.armor_save(),
            feral.armor_value(),
            feral.twin_of(feral.slots().next().unwrap()).is_some()
        ),
        (7, 2, true)
    );
    game.play("mutate b.2", &[6, 1])
        .play("choose restart", &[3, 1])
        .play("choose melee", &[1, 2])
        .play("choose infamous", &[]);
    assert!(
        game.of("b.2").has(Trait::Infamous)
            && game
                .play("mutate b.2", &[5, 5])
                .kit("b.2")
                .contains(&"flaying-claw")
    );
}

#[test]
fn campaign_dominance() {
    let mut game = camp(
        &[
            "watch-vigilant +level-2",
            "watch-vigilant +level-3",
            "watch-vigilant +level-4",
            "watch-vigilant +level-5",
        ],
        &[],
    );
    assert_eq!(game.board[RED].score, Points(1 + 1 + 1 + 2));
    game.fought(
        "escalation",
        &Report {
            winner: Some(BLUE),
            ..Report::default()
        },
        &[],
    );
    assert_eq!(game.board[BLUE].score, Points(2));
}

#[test]
fn every_item_and_scenario_that_the_tables_name_exists() {
    let game = usual_camp();
    let (tables, scenarios) = (
        &game.profiles.tables,
        &rules::find(&Id::new("sarcophagus"))
            .unwrap()
            .catalogue()
            .scenarios,
    );
    let items = tables
        .relics
        .iter()
        .chain(&tables.arms)
        .chain(&tables.heads)
        .chain([&tables.basic_arm, &tables.basic_head]);
    assert!(
        items
            .into_iter()
            .all(|id| game.profiles.lists.item(id).is_some())
    );
    let named: Vec<_> = tables
        .all_missions()
        .map(|it| &it.0)
        .chain(tables.factions.iter().map(|it| &it.finale))
        .chain([&tables.last_resort])
        .collect();
    assert!(
        named.len() == 21
            && scenarios
                .iter()
                .all(|scenario| named.contains(&&scenario.id))
    );
}

#[test]
fn a_campaign_with_every_option_plays_to_its_end() {
    let mut request = Request::new(rules::find(&Id::new("sarcophagus")).unwrap());
    let settings = [
        ("battles", "3"),
        ("accolades", "with-traits"),
        ("selection", "old-school"),
        ("points", "700"),
    ];
    request.settings = settings
        .map(|(key, value)| (Id::new(key), Id::new(value)))
        .into();
    (request.seed, request.turns) = (Some(Seed(1)), Some(1));
    assert!(play_out_campaign(&request, Level::Random).battles_finished() >= 3);
}
