//! Deployment, the turn, squads and holding.

use super::*;
use crate::engine::Subject;
use crate::engine::trial::unit;

const WATCHER: &str = "rad-trooper +assault-rifle @ K20";
const PAIR: &str = "2 standard-infantry @ K5, L5";

fn active(game: &Game) -> String {
    game.board.active().to_string()
}

#[test]
fn deployment_rolls_and_alternation() {
    let mut game = table(&["bull", "momma"], &["bull", "momma"]).start(&[3, 8]);
    assert_eq!(game.asked(), 2);
    game.play("zone s", &[9, 2]);
    assert_eq!(
        game.board[seat(1)].zones[0],
        Zone::spanning(cell("A1"), cell("AV12"))
    );
    assert_eq!(
        game.board[seat(2)].zones[0],
        Zone::spanning(cell("A37"), cell("AV48"))
    );
    assert_eq!(game.asked(), 1);
    game.play("first 2", &[]);
    assert!(!game.accepts("deploy c K36"));
    for (number, command) in [
        (2, "deploy c K37"),
        (1, "deploy b K5"),
        (2, "deploy d P37"),
        (1, "deploy a P5"),
    ] {
        assert_eq!(game.asked(), number);
        game.play(command, &[]);
    }
    assert_eq!(
        (game.board.turn(), game.rolling().as_str()),
        (1, "initiative")
    );
}

#[test]
fn confrontation_lasts_six_to_eight_turns() {
    for (roll, turns) in [(3, 6), (4, 7), (7, 7), (8, 8)] {
        let game = table(&[RIFLEMAN], &[BYSTANDER]).open_ended().start(&[roll]);
        assert_eq!(game.board.last_turn(), Some(turns));
    }
}

#[test]
fn glory_points_decide_the_winner() {
    let mut game = table(&[RIFLEMAN], &["pup @ K10", BYSTANDER])
        .turns(1)
        .begin();
    game.play(RIFLE_SHOT, &[2, 1]).end_turn();
    assert_eq!(
        (game.glory(1), game.glory(2), game.winner()),
        (8, 0, Some(1))
    );

    let mut bloodless = table(&[RIFLEMAN], &[BYSTANDER]).turns(1).begin();
    assert_eq!(bloodless.end_turn().winner(), None);
}

#[test]
fn initiative_winner_picks_first_unit() {
    let mut game = table(&[RIFLEMAN, "bull @ A1"], &[BYSTANDER]).start(&[4, 4, 2, 7]);
    assert_eq!(game.asked(), 2);
    game.play("force b", &[]);
    assert_eq!((game.asked(), active(&game).as_str()), (1, "b"));
    assert_eq!(active(game.play("end", &[])), "c");
}

#[test]
fn units_alternate_once_per_turn() {
    let mut game = acting(&[RIFLEMAN, "bull @ A1", "momma @ A9"], &[BYSTANDER]);
    assert_eq!(active(game.play("end", &[])), "d");
    game.play("end", &[]);
    assert!(!game.accepts("activate a"));
    game.play("activate c", &[]).play("end", &[]);
    assert_eq!((active(&game).as_str(), game.board.turn()), ("b", 1));
    assert_eq!(game.play("end", &[]).board.turn(), 2);
}

#[test]
fn squad_models_act_one_at_a_time() {
    for (squads, may_resume) in [("mixed", true), ("one-by-one", false)] {
        let mut game = table(&[PAIR], &[BYSTANDER]).set("squads", squads).begin();
        assert_eq!(game.accepts("move a K8"), may_resume);
        game.play("move a.1 K6", &[])
            .play("move a.1 K7", &[])
            .play("move a.2 L6", &[]);
        assert_eq!(game.accepts("move a.1 K8"), may_resume);
        assert_eq!(game.play("end", &[]).mp("a.2"), 0);
    }
}

#[test]
fn actions_need_their_full_mp() {
    let mut game = acting(&[RIFLEMAN], &["bull @ K30"]);
    game.play("move a K13", &[]);
    assert!(game.refusal(RIFLE_SHOT).contains("needs 3 MP, has 2"));
    assert_eq!(game.end_turn().red_again().mp("a.1"), 10);
}

#[test]
fn uses_per_turn_cap_weapons() {
    let mut game = acting(&[RIFLEMAN], &["pup @ K16"]);
    game.play(RIFLE_SHOT, &[9]).play(RIFLE_SHOT, &[9]);
    assert_eq!(game.mp("a.1"), 4);
    assert!(game.refusal(RIFLE_SHOT).contains("has had its 2"));

    let mut game = acting(&["divakk-warrior +stinger-tip @ K5"], &["pup @ K16"]);
    for _ in 0..4 {
        game.play("fire a.1 stinger-tip b.1", &[9]);
    }
    assert_eq!(game.asked(), 2);
}

#[test]
fn hold_needs_eight_mp_and_all_of_it() {
    let mut game = acting(&[RIFLEMAN], &[BYSTANDER]);
    game.play("move a K6", &[]);
    assert!(!game.accepts("hold a"));
    game.end_turn().red_again().play("hold a", &[]);
    assert_eq!(
        (game.asked(), game.shows("a.1", Status::Holding)),
        (2, true)
    );
    assert!(game.play("end", &[]).red_again().accepts("hold a"));

    let mut burdened = acting(&["cyclops @ K5"], &[BYSTANDER]);
    assert!(burdened.accepts("hold a"));
    assert!(
        burdened
            .give("a.1", Status::Carrying)
            .refusal("hold a")
            .contains("has 6")
    );
}

#[test]
fn holder_intervenes_with_five_mp() {
    let mut game = table(&[RIFLEMAN], &[WATCHER]).begin_watched();
    assert_eq!(game.mp("b.1"), 5);
    game.play("move a K12", &[]).play("intervene b at K10", &[]);
    assert_eq!(game.place("a.1"), "K10");
    // RC 4, +1 at short range, -1 for holding.
    game.roll("to hit 4-", 9).play("yes", &[]);
    assert_eq!((game.place("a.1").as_str(), game.mp("a.1")), ("K12", 3));
    assert!(!game.shows("b.1", Status::Holding));
}

#[test]
fn a_mover_that_is_shot_at_may_stop_there() {
    let mut game = table(&[RIFLEMAN], &[WATCHER]).begin_watched();
    game.play("move a K12", &[])
        .play("intervene b at K10", &[9])
        .play("no", &[]);
    assert_eq!((game.place("a.1").as_str(), game.mp("a.1")), ("K10", 5));
}

#[test]
fn a_model_that_has_intervened_may_hold_again_when_its_turn_comes() {
    let mut game = table(&[RIFLEMAN], &[WATCHER]).begin_watched();
    game.play("end", &[]).red_again().play("move a K6", &[]);
    game.play("intervene b at K6", &[9]).play("end", &[]);
    assert!(game.accepts("hold b"));
}

#[test]
fn holder_receives_a_charge() {
    let mut game = table(&[RIFLEMAN], &["momma @ K9"]).begin_watched();
    game.play("move a K8", &[]).play("receive b", &[]);
    // CC 5, +1 for the higher CC, +1 for receiving; POW 4 + 1 against BOD 4.
    game.roll("to hit 7-", 2)
        .roll("armor 2-", 9)
        .roll("damage 6-", 9);
    assert!(!game.shows("b.1", Status::Holding));
    assert_eq!(game.asked(), 1);

    let mut game = table(&[RIFLEMAN], &["momma @ K9"]).begin_watched();
    game.play("move a K8", &[]).play("pass", &[]);
    assert!(game.shows("b.1", Status::Holding));
    assert!(
        !game
            .play("strike a.1 unarmed b.1", &[9])
            .shows("b.1", Status::Holding)
    );
}

#[test]
fn group_activation_shares_move_mp() {
    let mut game = table(&[PAIR], &[BYSTANDER]).set("squads", "group").begin();
    game.play("pace 4", &[]);
    assert_eq!((game.mp("a.1"), game.mp("a.2")), (6, 6));
    assert!(game.accepts("move a.1 K9") && !game.accepts("move a.1 K10"));
    assert_eq!(game.play("move a.1 K7", &[]).mp("a.1"), 6);
}

#[test]
fn group_intervenes_together() {
    let watchers = "2 rad-trooper +assault-rifle @ K20, L20";
    let mut game = table(&[RIFLEMAN], &[watchers])
        .set("squads", "group")
        .start(&[1, 10]);
    game.play("activate b", &[])
        .play("pace 0", &[])
        .play("hold b", &[])
        .play("move a K6", &[]);
    assert!(!game.accepts("intervene b.1"));
    game.play("intervene b at K6", &[9, 9]);
    assert!(!game.shows("b.1", Status::Holding) && !game.shows("b.2", Status::Holding));

    let mut singly = table(&[RIFLEMAN], &[watchers]).begin_watched();
    assert!(singly.play("move a K6", &[]).accepts("intervene b.1"));
}

#[test]
fn players_alternate_placing_terrain() {
    let scene = table(&["bull"], &["bull"])
        .set("terrain", "players")
        .with(Terrain::Hedge, "A1:M1");
    let scene = ["A5", "A9", "A13", "A17"]
        .into_iter()
        .fold(scene, |it, at| it.with(Terrain::Rock, at));
    let mut game = scene.start(&[2, 7]);
    assert_eq!((game.asked(), game.terrain("A5")), (2, Terrain::Open));
    game.play("place 1 T20", &[]).play("place 1 C30", &[]);
    assert_eq!(
        (game.terrain("N20"), game.terrain("C30")),
        (Terrain::Hedge, Terrain::Rock)
    );
    // The hedge is 13" long, so Blue misses a go.
    assert_eq!(game.asked(), 1);
    game.play("pass", &[])
        .play("place 1 F30", &[])
        .play("pass", &[]);
    assert_eq!(game.rolling(), "choice of zone");
}

#[test]
fn zones_chosen_in_roll_order() {
    let mut game = table_of(&[&["bull"], &["bull"], &["bull"]]).start(&[5, 2, 9]);
    assert_eq!(game.asked(), 3);
    game.play("zone ne", &[]);
    assert_eq!(game.asked(), 1);
    game.play("zone nw", &[9, 1, 1]).play("first 1", &[]);
    for (number, command) in [(1, "deploy a C3"), (3, "deploy c AR3"), (2, "deploy b X44")] {
        assert_eq!(game.asked(), number);
        game.play(command, &[]);
    }
}

#[test]
fn a_seat_that_is_on_the_table_keeps_its_ground() {
    let game = table_of(&[&["bull"], &["bull @ X46"]]).start(&[9, 2, 9, 2]);
    assert!(game.board[seat(2)].zones[0].contains(cell("X46")));
}

fn three_corners() -> Scene<Vor> {
    table_of(&[&[RIFLEMAN], &["pup @ AT2"], &["pup @ X46"]])
}

#[test]
fn initiative_winner_may_force_any_seat() {
    let mut game = three_corners().start(&[9, 2, 3]);
    game.play("force c", &[]);
    assert_eq!(game.board.active(), Subject::Unit(unit("c")));
    assert_eq!(active(game.play("end", &[])), "a");
    assert_eq!(active(game.play("end", &[])), "b");
}

#[test]
fn glory_goes_to_the_killer() {
    let mut game = table_of(&[&[RIFLEMAN], &["pup @ K10"], &["pup @ X46"]])
        .turns(1)
        .start(&[9, 2, 3]);
    game.play("activate a", &[])
        .play(RIFLE_SHOT, &[2, 1])
        .end_turn();
    assert_eq!([1, 2, 3].map(|seat| game.glory(seat)), [8, 0, 0]);
    assert_eq!(game.winner(), Some(1));
}

#[test]
fn a_holder_may_fire_at_a_model_that_has_jumped_or_leapt() {
    for (mover, command) in [
        (RIFLEMAN, "jump a.1 K7"),
        ("bull +mighty-leap @ K1", "leap a toward K10"),
    ] {
        let mut game = table(&[mover], &[WATCHER]).begin_watched();
        assert!(game.play(command, &[6]).accepts("intervene b"), "{command}");
    }
}
