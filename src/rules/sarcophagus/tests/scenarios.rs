//! On a table of 40", the middle is U21 and the quadrants' centres are K11, AE11, K31 and AE31.

use super::*;
use crate::rules::sarcophagus::scenario::{self, Place};
use crate::rules::sarcophagus::{movement, neutrals};

/// Red attacks, or has the south edge.
fn staged_on(table: Table, id: &str, red: &[&str], blue: &[&str], dice: &[i32]) -> Game {
    let mut game = mustered(table.scenario(id), red, blue);
    game.call(dice, &[], scenario::set_out);
    begin(game)
}

fn staged(id: &str, red: &[&str], blue: &[&str], dice: &[i32]) -> Game {
    staged_on(open_table(), id, red, blue, dice)
}

impl Game {
    #[track_caller]
    fn top(&mut self, turn: u16, dice: &[i32], answers: &[&str]) -> &mut Self {
        self.run(dice, answers, |cx| {
            cx.emit(Event::TurnBegan(turn));
            scenario::top_of_turn(cx)
        });
        self
    }

    /// Plays the bottom of this Table Turn, and on to the next question.
    #[track_caller]
    fn bottom(&mut self, turn: u16, dice: &[i32]) -> &mut Self {
        self.arrange(|cx| {
            cx.emit(Event::TurnBegan(turn));
            cx.state_mut().agenda = [Beat::BottomOfTurn].into();
        });
        self.start(dice)
    }

    fn put(&mut self, id: &str, place: &str) -> &mut Self {
        self.run(&[], &[], |cx| {
            movement::put(cx, model(id), cell(place));
            Ok(())
        });
        self
    }
}

fn with_reserves(id: &str, dice: &[i32]) -> Game {
    let red = with_group(
        with_group(open_table().scenario(id), 1, &["@U22"]),
        1,
        &[""],
    );
    let mut game = with_group(red, 2, &["@A1"]).build();
    game.call(dice, &[], scenario::set_out);
    begin(game)
}

#[test]
fn scenario_recover_wreck() {
    let mut game = with_reserves("recover-wreck", &[3, 3, 1, 12, 1, 12, 1, 12]);
    assert_eq!(game.state.prizes[0].place, Place::Lying(cell("N11")));
    assert!(!game.top(2, &[6], &[]).model("b.1").is_on_table());
    assert_eq!(game.play("interact a.1 rummage", &[11]).score(1), 3 + 2);
    assert!(
        game.top(3, &[], &["deploy b.1 U39"])
            .model("b.1")
            .is_on_table()
    );
    assert_eq!(game.bottom(6, &[]).score(1), 3 + 2 + 2);
}

#[test]
fn scenario_battle_for_the_block() {
    let mut game = staged(
        "battle-for-the-block",
        &["@K11", "@K31"],
        &["@K33"],
        &[1, 1, 1, 1, 1, 1],
    );
    let scores = [1, 2, 3, 4].map(|turn| game.bottom(turn, &[]).score(1));
    assert_eq!((scores, game.score(2)), ([1, 3, 6, 9], 0));
}

#[test]
fn scenario_escalation() {
    let mut game = with_reserves("escalation", &[1, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
    assert!(game.of("d.1").is_by_nature(Nature::ExtremeThreat));
    game.alter("d.1", |it| {
        it.duty.alertness = super::super::fighter::Alertness::Alerted
    });
    game.top(2, &[10, 1, 1, 5, 2], &["deploy b.1 AM38"]);
    assert_eq!(neutrals::groups_at_large(&game).len(), 2);
    assert_eq!(
        [
            game.slay("d.1", "a.1").score(1),
            game.slay("d.2", "a.1").score(1)
        ],
        [5, 6]
    );
}

#[test]
fn scenario_confrontation() {
    let mut game = staged("confrontation", &["@N22"], &["@A1"], &[]);
    assert_eq!(
        game.play("interact a.1 take-greater-cache", &[]).score(1),
        3
    );
    game.arrange(|cx| cx.score(seat(1), crate::force::Points(6), "the test"));
    assert!(game.bottom(1, &[8]).board.outcome().is_none());
    assert_eq!(game.bottom(2, &[9]).winner(), Some(1));
}

#[test]
fn scenario_dead_inside() {
    let mut game = staged_on(
        table_with(&[("Z21", Terrain::Rubble, 0)]),
        "dead-inside",
        &["@U21"],
        &["@A1"],
        &[1, 1, 1, 1, 1, 1],
    );
    game.bottom(1, &[10]);
    assert_eq!(game.asked(), 2);
    assert_eq!(game.play("choose Z21", &[9]).score(1), 3);
    for (turn, place) in [(2, "Y20"), (3, "Y21"), (4, "Y22"), (5, "Z20")] {
        game.bottom(turn, &[10]).play(
            &format!("choose {place}"),
            if turn < 5 { &[9] } else { &[1] },
        );
    }
    assert_eq!(
        neutrals::groups_at_large(&game)
            .iter()
            .map(|&it| game.present_in(it).len())
            .collect::<Vec<_>>(),
        [6]
    );
}

#[test]
fn scenario_smash_and_grab() {
    let mut game = staged("smash-and-grab", &["@C34"], &["@C33", "@A1"], &[]);
    game.afflict("b.1", Status::Downed)
        .play("interact a.1 subdue-b.1", &[7])
        .play("interact a.1 subdue-b.1", &[8]);
    assert!(!game.accepts("move a.1 C38"));
    assert_eq!(
        (
            game.play("move a.1 C37", &[]).score(1),
            game.of("b.1").duty.exit
        ),
        (7, Some(Exit::Captured))
    );
}

#[test]
fn scenario_waylayed_caravan() {
    let cleared = || {
        let mut game = staged("waylayed-caravan", &["@U24"], &["@A1"], &[1, 5]);
        assert!(game.refusal("interact a.1 plant-bomb").contains("too near"));
        game.slay("c.1", "a.1")
            .slay("c.2", "a.1")
            .put("c.3", "AN1")
            .put("c.4", "AN2")
            .put("c.5", "AN3");
        game
    };
    let mut game = cleared();
    game.play("interact a.1 plant-bomb", &[]);
    assert_eq!(
        [
            game.bottom(1, &[]).score(1),
            game.bottom(2, &[]).score(1),
            game.bottom(6, &[]).score(1)
        ],
        [0, 8, 11]
    );
    let mut game = cleared();
    assert_eq!(
        game.put("a.1", "A40")
            .put("b.1", "U24")
            .play("end", &[])
            .play("interact b.1 loot", &[])
            .score(2),
        2
    );
    assert!(
        cleared()
            .slay("c.3", "a.1")
            .play("prep a.1", &[1, 1])
            .log()
            .contains("sounds the alarm")
    );
}

#[test]
fn scenario_assassination() {
    let guarded = || {
        let mut game = staged("assassination", &["@A40"], &["@U21"], &[]);
        game.put("c.1", "U1");
        game
    };
    assert_eq!(guarded().tier_at(cell("O15")), Tier::Fortified);
    assert_eq!(
        guarded().slay("c.1", "a.1").play("prep a.1", &[]).winner(),
        Some(1)
    );
    assert!(guarded().bottom(3, &[]).board.outcome().is_none());
    assert_eq!(guarded().bottom(4, &[]).winner(), Some(2));
}

#[test]
fn scenario_break_through() {
    let mut game = staged("break-through", &["@C5", "@C30", "@E30"], &["@Z5"], &[]);
    assert_eq!(game.play("move a.1 C1", &[]).score(1), 2);
    assert_eq!((game.bottom(6, &[]).score(2), game.winner()), (2, None));
}

#[test]
fn scenario_not_one_inch() {
    let mut game = staged("not-one-inch", &["@U21", "@K11"], &["@L11"], &[]);
    assert_eq!(
        [
            game.bottom(1, &[]).score(1),
            game.bottom(6, &[]).score(1),
            game.score(2)
        ],
        [3, 3, 10]
    );
    let mut game = staged("not-one-inch", &["@U21", "@K11", "@AE11"], &["@A1"], &[]);
    assert_eq!(
        (
            game.bottom(1, &[]).winner(),
            game.state.progress.major_victor
        ),
        (Some(1), Some(seat(1)))
    );
}

#[test]
fn scenario_in_bocca_al_lupo() {
    let mut game = staged(
        "in-bocca-al-lupo",
        &["@A20"],
        &["@C38", "@E38", "@U21"],
        &[],
    );
    assert_eq!(
        game.zones_for(unit("b")),
        [game.board.map().zone().edge(Facing::North, 4)]
    );
    assert!(
        game.play("end", &[])
            .play("move b.1 C40", &[])
            .board
            .outcome()
            .is_none()
    );
    assert_eq!(game.play("move b.2 E40", &[]).winner(), Some(2));
}

#[test]
fn scenario_straw_dogs() {
    let mut game = staged("straw-dogs", &["@J17"], &["@AM2"], &[]);
    assert_eq!(
        game.play("move a.1 J13", &[])
            .play("move a.1 J12", &[])
            .score(1),
        3
    );
    game.top(2, &[11, 3, 2, 2], &[]);
    assert_eq!(
        [
            game.slay("c.1", "b.1").score(2),
            game.slay("c.2", "b.1").score(2)
        ],
        [2, 3]
    );
}

#[test]
fn scenario_sealed_vaults() {
    let mut game = staged("sealed-vaults", &["@K22", "@U22"], &["@A1"], &[]);
    game.top(1, &[], &["choose a.1"])
        .play("interact a.1 open", &[6])
        .play("interact a.1 shut", &[]);
    assert_eq!(game.speed(model("a.1")), inches(3));
    game.play("interact a.2 cut", &[12])
        .play("interact a.2 cut", &[3, 11])
        .play("interact a.2 take-greater-cache", &[]);
    assert_eq!(
        (game.score(1), game.top(2, &[], &[]).present(None).count()),
        (5, 0)
    );
    game.play("interact a.1 open", &[]);
    assert_eq!(game.top(3, &[1, 1], &[]).present(None).count(), 5);
}

#[test]
fn scenario_easy_prey() {
    let mut game = with_reserves("easy-prey", &[2, 2, 1, 2]);
    assert_eq!(
        (
            game.carried_by(model("d.1")).count(),
            game.state.progress.early_group
        ),
        (1, Some(unit("e")))
    );
    assert!(!game.top(2, &[7], &[]).model("b.1").is_on_table());
    assert!(
        game.top(3, &[6], &["deploy b.1 U39"])
            .model("b.1")
            .is_on_table()
    );
    assert_eq!(
        [
            game.slay("d.1", "a.1").score(1),
            game.bottom(6, &[]).score(1)
        ],
        [5, 8]
    );
}

#[test]
fn scenario_the_storm_is_upon_us() {
    let mut game = staged("the-storm-is-upon-us", &["@K22"], &["@K34"], &[]);
    assert_eq!(
        (game.top(1, &[2], &[]).need(), game.speed(model("a.1"))),
        (8, inches(4))
    );
    assert!(
        game.top(1, &[3], &[])
            .refusal("shoot a.1 b.1")
            .contains("the range is 9")
    );
    assert_eq!(
        game.play("interact a.1 repair", &[8])
            .play("interact a.1 repair", &[9])
            .need(),
        6
    );
    assert_eq!(game.bottom(1, &[1]).score(1), 3);
    assert!(game.question().prompt().contains("order"));
}

#[test]
fn scenario_jagged_alliance() {
    let houses = table_with(&[
        ("A38:B39", Terrain::Floor, 0),
        ("G38:H39", Terrain::Floor, 0),
    ]);
    let mut game = staged_on(
        houses,
        "jagged-alliance",
        &["@C40", "@U2"],
        &["@F40"],
        &[1, 1, 1, 5, 1, 1, 5, 1, 1, 5, 1, 1, 5],
    );
    assert!(!game.accepts("shoot a.1 b.1"));
    game.play("move a.1 B39", &[7])
        .play("move a.2 U1", &[])
        .play("end", &[])
        .play("move b.1 G39", &[6, 4]);
    assert!(game.of("b.1").is(Status::Snared) && game.carried_by(model("a.1")).count() == 1);
    assert!(
        game.slay("c.1", "a.1")
            .top(2, &[1], &[])
            .model("c.1")
            .is_on_table()
    );
    assert_eq!(game.bottom(7, &[]).score(1), 2 + 3 + 5);
}

#[test]
fn scenario_arms_race() {
    let mut game = staged("arms-race", &["@AE22", "@AF22"], &["@A1"], &[]);
    game.play("interact a.1 take-weapon-cache", &[])
        .put("a.1", "AE26");
    assert_eq!(
        (
            game.speed(model("a.1")),
            game.put("a.2", "AF26").speed(model("a.1"))
        ),
        (inches(3), inches(6))
    );
    game.arrange(|cx| cx.score(seat(1), crate::force::Points(7), "the test"))
        .put("a.2", "AF26");
    assert_eq!(
        (game.play("move a.1 AE30", &[]).score(1), game.winner()),
        (12, Some(1))
    );
}

#[test]
fn scenario_last_stand() {
    let mut game = staged("last-stand", &["@U22", "@T22"], &["@V20"], &[1, 1, 1, 1, 1]);
    assert!(
        !game
            .play("interact a.1 repair", &[10])
            .accepts("interact a.2 repair")
    );
    game.top(2, &[2, 1, 1], &[])
        .play("interact a.2 repair", &[10, 3]);
    assert_eq!(
        (
            game.score(1),
            game.board.last_turn(),
            neutrals::groups_at_large(&game).len()
        ),
        (5, Some(5), 5)
    );
    assert_eq!(game.slay("b.1", "c.1").play("prep a.1", &[]).winner(), None);
}

#[test]
fn scenario_into_the_breach() {
    let mut game = staged(
        "into-the-breach",
        &["@K12", "@U12", "@AE12", "@L12"],
        &["@A40"],
        &[],
    );
    assert_eq!(
        [unit("c"), unit("d")].map(|it| game.board[it].members.len()),
        [5, 5]
    );
    for dose in ["a.1", "a.1", "a.1", "a.4"] {
        game.play(&format!("interact {dose} poison"), &[]);
    }
    game.play("interact a.2 plant-charge", &[1, 9])
        .play("interact a.3 plant-charge", &[1, 9])
        .put("a.2", "U30")
        .put("a.3", "AE30");
    assert!(game.bottom(1, &[]).board.outcome().is_none());
    assert_eq!(game.bottom(2, &[]).winner(), Some(1));
}

#[test]
fn scenario_run_them_down() {
    let roofs = table_with(&[
        ("A20:L30", Terrain::Roof, 0),
        ("M20:O30", Terrain::Chasm, 0),
    ]);
    let mut game = mustered(
        roofs.scenario("run-them-down"),
        &["sort-sweeper @C22", "@L25"],
        &["brood @AM40"],
    );
    game.arrange(|cx| cx.state_mut().attacker = seat(2));
    let mut game = begin(game);
    game.top(5, &[7], &["choose F25"])
        .play("interact a.1 board", &[]);
    assert_eq!(game.score(1), 2);
    game.top(6, &[6], &["no"]);
    assert!(
        game.present(Some(seat(2))).count() == 3
            && game.refusal("interact a.2 board").contains("on the roof")
    );
    assert_eq!(
        game.play("jump a.2 P25", &[1]).of("a.2").duty.exit,
        Some(Exit::Killed)
    );
}

#[test]
fn scenario_end_of_the_line() {
    let mut game = staged("end-of-the-line", &["@C2"], &["sort-sweeper @C30"], &[]);
    game.alter("a.1", |it| it.body.grit_lost = 3)
        .run(&[7], &[], |cx| super::super::morale::test(cx, model("a.1")));
    assert!(!game.of("a.1").is(Status::Panicked) && !game.bottom(5, &[]).accepts("retreat"));
    assert_eq!(game.bottom(8, &[]).winner(), Some(2));
}

#[test]
fn scenario_in_bocca_al_lupo_is_lost_if_too_few_get_out() {
    let mut game = staged(
        "in-bocca-al-lupo",
        &["@A20"],
        &["@C38", "@E38", "@U21"],
        &[],
    );
    game.play("end", &[]).play("move b.1 C40", &[]);
    assert_eq!(game.slay("b.2", "a.1").slay("b.3", "a.1").winner(), Some(1));
}

#[test]
fn scenario_the_storm_is_upon_us_allows_a_rout() {
    let mut game = staged("the-storm-is-upon-us", &["@K22"], &["@K34"], &[]);
    assert!(game.bottom(1, &[1, 6, 6]).accepts("rout"));
}
