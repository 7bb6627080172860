use super::*;
use crate::engine::{Policy, Standing, StandingAnswer};

fn facing(red: &str, blue: &str, place: &str, pose: Pose) -> Game {
    table().red(red, "B2", Snap).blue(blue, place, pose).begin()
}

#[test]
fn watcher_may_disrupt_the_active_enemy() {
    let moving = |watcher| {
        let mut game = facing(RETAINER, watcher, "B18", Watch);
        game.play("move a.1 B6", &[])
            .asks(2, "disrupt Retainer (a.1)? It moves to B6");
        game
    };
    moving(RETAINER)
        .play("disrupt b.1 at B2", &[])
        .wants("disruption", 7);
    moving(VETERAN)
        .play("disrupt b.1 at B5", &[])
        .wants("disruption", 5);

    let mut killed = moving(RETAINER);
    killed.play("disrupt b.1", &[6]).wants("to hit", 6);
    assert!(killed.is_at("a.1", "B5"));
    assert!(!killed.dictate(&[6, 5]).lives("a.1"));

    for (answer, end) in [("go-on", "B6"), ("stop", "B5")] {
        let mut missed = moving(RETAINER);
        assert!(
            missed
                .play("disrupt b.1", &[6, 5])
                .asks(1, "go on")
                .play(answer, &[])
                .is_at("a.1", end)
        );
    }
}

#[test]
fn a_watcher_may_fire_before_or_after_a_shot_unless_it_waives_both() {
    let shooting = || {
        let mut game = facing(RETAINER, RETAINER, "B18", Watch);
        game.play("shoot a.1 b.1", &[]).asks(2, "aims at b.1");
        game
    };
    shooting()
        .play("pass", &[1])
        .asks(2, "has finished")
        .play("disrupt b.1", &[])
        .wants("disruption", 7);
    shooting().play("ignore", &[1]).asks(2, "activate");
}

#[test]
fn a_watcher_fires_only_where_it_sees_the_mover() {
    let red = table()
        .with(Terrain::Wall, "A4:Z4")
        .with(Terrain::Open, "D4")
        .red(RETAINER, "B2", Snap);
    let mut game = red.blue(RETAINER, "D20", Watch).begin();
    game.play("move a.1 F2", &[]);
    assert!(game.accepts("disrupt b.1 at D2"));
    assert!(!game.accepts("disrupt b.1 at B2") && !game.accepts("disrupt b.1 at F2"));
}

#[test]
fn reaction_shot_is_for_a_fresh_snap_fire_target() {
    let shot_at = |place, pose| {
        let mut game = facing(RETAINER, RETAINER, place, pose);
        game.play("shoot a.1 b.1", &[]);
        game
    };
    shot_at("B13", Snap)
        .asks(2, "reaction shot")
        .play("react", &[])
        .wants("reaction", 6);
    shot_at("B20", Snap).play("react", &[]).wants("reaction", 7);
    shot_at("B13", Lock).wants("to hit", 7);
    shot_at("B13", Done).wants("to hit", 7);
}

#[test]
fn reaction_duel_is_d10_plus_calibre() {
    let survivors = |dice: &[i32]| {
        let red = table().red(RETAINER, "B2", Snap).red(RETAINER, "AZ2", Done);
        let mut game = red.blue(VETERAN, "B13", Snap).begin();
        game.play("shoot a.1 c.1", &[])
            .play("react", &[6])
            .dictate(dice)
            .asks(2, "activate");
        (game.lives("a.1"), game.lives("c.1"))
    };
    assert_eq!(survivors(&[7, 5, 7, 5]), (true, false));
    assert_eq!(survivors(&[5, 5, 7, 5]), (false, true));
    assert_eq!(survivors(&[6, 5, 7, 5, 7, 5]), (false, false));
    assert_eq!(survivors(&[5, 5, 1, 7, 5]), (true, false));
}

#[test]
fn trying_a_reaction_spends_the_model() {
    let mut watcher = facing(RETAINER, RETAINER, "B18", Watch);
    assert!(
        watcher
            .play("shoot a.1 b.1", &[])
            .play("disrupt b.1", &[1, 1])
            .is("b.1", "activated")
    );
    let answered = |answer, dice: &[i32]| {
        let mut game = facing(RETAINER, RETAINER, "B13", Snap);
        game.play("shoot a.1 b.1", &[])
            .play(answer, dice)
            .accepts("wait b.1")
    };
    assert!(!answered("react", &[1, 1]));
    assert!(answered("pass", &[1]));
}

#[test]
fn reactions_and_spread_hits_draw_no_reaction() {
    // Red's watcher may not disrupt Blue's, nor may Red's fresh model shoot back at it.
    let red = table().red(RETAINER, "B2", Snap).red(RETAINER, "H2", Watch);
    let mut game = red.blue(RETAINER, "B18", Watch).begin();
    game.play("move a.1 B6", &[])
        .play("disrupt c.1", &[6])
        .wants("to hit", 6);

    let red = table()
        .red(GRAPE_GUNNER, "B2", Snap)
        .blue(RETAINER, "B13", Done);
    let mut game = red.blue(RETAINER, "D13", Snap).begin();
    game.play("shoot a.1 b.1", &[7, 7, 5]).wants("damage", 5);
}

#[test]
fn rival_watchers_roll_off() {
    let two = table()
        .red(RETAINER, "B2", Snap)
        .blue(RETAINER, "B18", Watch);
    let mut game = two.seat(3, RETAINER, "T2", Watch).begin();
    game.play("move a.1 B6", &[])
        .asks(2, "disrupt")
        .play("disrupt b.1", &[]);
    game.asks(3, "disrupt")
        .play("disrupt c.1", &[4, 9])
        .wants("disruption", 7)
        .dictate(&[1]);
    game.play("go-on", &[]).asks(3, "activate");
    assert!(game.is("b.1", "over-watch") && game.is("c.1", "activated"));
}

#[test]
fn evade_moves_mv_before_damage() {
    let shelled = |target, pose| {
        let mut game = table()
            .red("grenadier", "B2", Snap)
            .blue(target, "B13", pose)
            .begin();
        game.play("shoot a.1 b.1", &[]);
        if game.accepts("pass") {
            game.play("pass", &[]);
        }
        game.dictate(&[7]);
        game
    };
    shelled(VETERAN, Watch).play("evade", &[]).wants("evade", 5);
    shelled(VETERAN, Lock)
        .play("evade", &[])
        .wants("evade", 8)
        .dictate(&[7])
        .wants("damage", 6);
    shelled(VETERAN, Done).wants("damage", 6);
    shelled(VETERAN, Snap)
        .play("evade", &[6])
        .play("move b.1 B14", &[])
        .wants("damage", 6);

    let mut clear = shelled(VETERAN, Snap);
    assert!(!clear.play("evade", &[6]).accepts("move b.1 B18"));
    assert!(
        clear
            .play("move b.1 B17", &[])
            .asks(2, "activate")
            .is("b.1", "activated")
    );
}

#[test]
fn standing_answers_take_or_refuse_a_disruption_by_range() {
    let mut game = facing(RETAINER, RETAINER, "B18", Watch);
    let question = game.play("move a.1 B6", &[]).question();
    let answer = |policy| {
        let mut standing = Standing::default();
        standing.set(StandingAnswer {
            seat: question.seat(),
            unit: None,
            topic: None,
            policy,
        });
        standing.answer(question).map(|command| command.to_string())
    };
    assert_eq!(answer(Policy::Ask), None);
    assert_eq!(
        answer(Policy::Within(Length::inches(12))).unwrap(),
        "disrupt b.1"
    );
    assert_eq!(answer(Policy::Within(Length::inches(6))).unwrap(), "pass");
}

#[test]
fn declining_a_follow_on_does_not_slip_past_a_watcher() {
    facing(VETERAN, RETAINER, "B18", Watch)
        .play("shoot a.1 b.1", &[])
        .play("pass", &[1, 6])
        .play("wait a.1", &[])
        .asks(2, "has finished");
}

#[test]
fn a_seat_that_passed_may_still_fire_when_its_rival_fails() {
    let two = table()
        .red(RETAINER, "B2", Snap)
        .blue(RETAINER, "B18", Watch);
    two.seat(3, RETAINER, "T2", Watch)
        .begin()
        .play("move a.1 B6", &[])
        .play("pass", &[])
        .play("disrupt c.1 at B3", &[1])
        .play("go-on", &[])
        .asks(2, "disrupt");
}

#[test]
fn a_leap_can_be_disrupted_in_the_air_but_not_cut_short() {
    let leaping = |command, moment| {
        let red = table().red("dragonfly", "B2", Snap);
        let mut game = red
            .blue(RETAINER, "B13", Done)
            .blue(RETAINER, "P7", Watch)
            .begin();
        game.play(command, &[5])
            .play(&format!("disrupt c.1 at {moment}"), &[1]);
        game
    };
    assert!(leaping("leap a.1 B10", "B7").is_at("a.1", "B10"));
    assert!(leaping("pounce a.1 b.1 at B12", "B7").is_at("a.1", "B12"));
    leaping("leap a.1 B10", "B2").asks(1, "go on");
}

#[test]
fn the_odds_of_a_disruption_allow_for_the_mover_turning_its_shield() {
    let red = table().red("secutor", "B2 s", Snap);
    let mut game = red.blue(RETAINER, "B18", Watch).begin();
    game.play("move a.1 B6 face n", &[]);
    for (moment, damage) in [("B2", "damage 6+"), ("B4", "damage 5+")] {
        let draft = game.draft(&format!("disrupt b.1 at {moment}"));
        assert!(draft.preview().unwrap().lines.iter().any(|it| it == damage));
    }
    game.play("disrupt b.1 at B4", &[7, 6]).wants("damage", 5);
}

#[test]
fn evading_is_no_way_out_of_close_combat() {
    let red = table()
        .red("grenadier", "B2", Snap)
        .red(RETAINER, "D14", Done);
    let mut game = red
        .blue(RETAINER, "B13", Done)
        .blue(RETAINER, "C14", Lock)
        .begin();
    game.play("shoot a.1 c.1", &[7, 1]).wants("damage", 6);
    assert!(game.dictate(&[6]).lives("c.1") && !game.lives("d.1"));
}
