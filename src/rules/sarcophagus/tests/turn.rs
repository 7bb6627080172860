use super::*;
use crate::rules::sarcophagus::fighter::Stage;

fn two_groups_each() -> Game {
    let red = with_group(
        with_group(open_table(), 1, &["", ""]),
        1,
        &["watch-captain +decisive +gogogo", ""],
    );
    with_group(with_group(red, 2, &["brood"]), 2, &["brood"]).build()
}

#[test]
fn strike_force_forms_three_groups() {
    let game = mustered(
        open_table(),
        &[
            "8 watch-vigilant",
            "+fury-drone",
            "watch-captain",
            "pillar-chief",
        ],
        &["brood"],
    );
    let groups: Vec<_> = game.board.units_of(seat(1)).collect();
    let count = |counts: &dyn Fn(ModelId) -> bool| -> Vec<usize> {
        groups
            .iter()
            .map(|it| it.members.iter().filter(|&&model| counts(model)).count())
            .collect()
    };
    assert_eq!(count(&|model| game.is_counted(model)), [4, 4, 3]);
    assert_eq!(
        count(&|model| game.state.fighters[model].is_leader()),
        [1, 1, 0]
    );
    assert_eq!(count(&|_| true), [4, 5, 3]);
}

#[test]
fn three_pregame_rolloffs() {
    let mut game = two_groups_each();
    game.start(&[5, 5, 3, 9]);
    assert_eq!(game.asked(), 2);
    game.play("choose south", &[9, 3])
        .play("choose second", &[1, 12])
        .play("choose second", &[]);
    assert_eq!(
        (game.state.attacker, game.asked(), game.state.leads),
        (seat(2), 2, seat(1))
    );
}

#[test]
fn three_pregame_rolloffs_go_to_the_lower_dominance_on_a_tie() {
    let mut table = with_group(with_group(open_table(), 1, &[""]), 2, &["brood"]);
    table.setup.players[0]
        .force
        .extras
        .insert("errand".into(), "(dominance: 4)".into());
    let mut game = table.start(&[5, 8]);
    assert_eq!(game.asked(), 2);
    game.play("choose north", &[6, 8]);
    assert_eq!(game.asked(), 1);
}

#[test]
fn groups_deploy_alternately_within_six() {
    let mut game = two_groups_each();
    game.start(&[9, 3])
        .play("choose south", &[9, 3])
        .play("choose first", &[9, 3])
        .play("choose first", &[]);
    game.play("deploy a.1 B39", &[]);
    assert!(
        game.accepts("deploy a.2 I39")
            && !game.accepts("deploy a.2 J39")
            && !game.accepts("deploy b T39")
    );
    game.play("deploy a.2 I39", &[])
        .play("deploy c T2", &[])
        .play("deploy b.1 B37", &[]);
    assert!(
        game.accepts("deploy b.2 O37")
            && !game.accepts("deploy b.2 P37")
            && !game.accepts("deploy b.2 B36")
    );
}

#[test]
fn table_turn_sequence() {
    let red = with_group(
        with_group(with_group(open_table(), 1, &["@B2"]), 1, &["@D2"]),
        1,
        &["@F2"],
    );
    let mut game = with_group(red, 2, &["@B30"]).build();
    game.arrange(|cx| cx.state_mut().agenda = [Beat::TopOfTurn].into())
        .start(&[]);
    let mut order = Vec::new();
    for command in [
        "activate c",
        "end",
        "activate d",
        "end",
        "activate a",
        "end",
        "end",
    ] {
        order.push(game.asked());
        game.play(command, &[]);
    }
    assert_eq!(order, [1, 1, 2, 2, 1, 1, 1]);
    assert_eq!((game.board.turn(), game.asked()), (2, 1));
}

#[test]
fn groupmates_interleave_ap() {
    let mut game = fight(&["@C2", "@E2"], &["@C30"]);
    game.play("move a.1 C3", &[])
        .play("prep a.2", &[])
        .play("move a.1 C4", &[]);
    assert_eq!((game.of("a.1").ap, game.of("a.2").ap), (1, 2));
    game.play("end", &[]);
    assert_eq!((game.of("a.1").ap, game.of("a.2").ap), (0, 0));
}

#[test]
fn model_activation_triggers_once() {
    let mut game = fight(&["@C2", "@E2"], &["@C30"]);
    game.afflict("a.1", Status::Bleedout)
        .afflict("a.2", Status::Bleedout)
        .prepare("a.1");
    game.play("begin a.1", &[1])
        .play("move a.1 C3", &[])
        .play("end", &[1]);
    assert!(!game.of("a.1").has_prep && !game.wants_die());
    assert_eq!(
        (
            game.of("a.1").vit(),
            game.of("a.2").vit(),
            game.of("a.2").duty.stage
        ),
        (2, 2, Stage::Done)
    );
}

#[test]
fn aura_of_command_lends_grit() {
    let first = with_group(
        open_table(),
        1,
        &[
            "watch-captain @A1",
            "pillar-conscript @A14",
            "pillar-conscript @A15",
        ],
    );
    let both = with_group(first, 1, &["aberrant @B16", "pillar-conscript @B20"]);
    let mut game = begin(with_group(both, 2, &["@Z30"]).build());
    assert!(
        game.passes_grit("a.2", &[7])
            && !game.passes_grit("a.3", &[7])
            && game.passes_grit("b.2", &[6])
    );
    assert!(
        !game
            .alter("a.1", |leader| leader.body.grit_lost = 1)
            .passes_grit("a.2", &[7])
    );
}

#[test]
fn a_group_advances_with_one_command() {
    let mut game = fight(&["@C2", "@E2"], &["@C30"]);
    game.play("advance C8", &[]);
    assert_eq!(
        (game.at("a.1"), game.at("a.2"), game.of("a.2").ap),
        ("C8".into(), "E8".into(), 2)
    );
}
