use super::drill::{self, Drill};
use super::{game, run, scene};
use crate::engine::trial::{Scene, cell, model};
use crate::engine::{Refused, Seat, Viewer};

#[test]
fn a_hit_kills_and_is_one_line_of_the_log() {
    let mut game = scene().start(&[6, 1]);
    game.play("shoot a.1 b.1", &[4]);
    assert!(!game.model("b.1").is_alive());
    let line = "Cadet (a.1) shoots Cadet (b.1): hit (4 on 4+), b.1 killed\n";
    assert!(game.log().contains(line), "{}", game.log());
}

#[test]
fn one_rule_can_be_called_by_itself() {
    let mut game = scene().build();
    game.call(&[3], &[], |cx| drill::shoot(cx, model("a.1"), model("b.1")));
    assert!(game.model("b.1").is_alive());
}

#[test]
fn tied_seats_roll_off_again() {
    assert_eq!(scene().start(&[3, 3, 2, 5]).asked(), 2);
}

#[test]
fn case_does_not_matter() {
    let game = scene().start(&[6, 1]);
    assert_eq!(game.draft("MOVE A.1 b4").command().as_str(), "move a.1 B4");
}

#[test]
fn a_refusal_teaches() {
    let game = scene().start(&[6, 1]);
    let refusals = [
        (
            "shoot a.1 b.2",
            "cannot shoot a.1 b.2: b.2 is 13.2\" away; a rifle reaches 8\"",
        ),
        (
            "shot a.1 b.1",
            "`shot` is not on offer; did you mean `shoot`?",
        ),
        (
            "shoot b.1 a.1",
            "`shoot b.1` is not on offer; choose from a.1, a.2",
        ),
        ("shoot a.1", "`shoot a.1` is not complete; choose from b.1"),
        (
            "move a.1",
            "`move a.1` is not complete; give a cell, such as C7",
        ),
        ("move a.1 L12", "L12 cannot be picked"),
        (
            "pass now",
            "`now` is not on offer; the command is complete without it",
        ),
    ];
    for (command, refusal) in refusals {
        assert_eq!(game.refusal(command), refusal);
    }
}

#[test]
fn completion_follows_the_written_order() {
    let game = scene().start(&[6, 1]);
    let question = game.question();
    assert_eq!(question.next_words(""), ["pass", "move", "shoot", "watch"]);
    assert_eq!(question.next_words("shoot"), ["a.1", "a.2"]);
    assert_eq!(question.next_words("shoot a.2"), ["b.1"]);
}

#[test]
fn the_suggestion_is_what_gains_most() {
    let game = scene().start(&[6, 1]);
    let suggestion = game.question().blank().suggestion().unwrap();
    assert_eq!(suggestion.command().as_str(), "shoot a.1 b.1");
}

#[test]
fn a_question_with_one_answer_is_not_put() {
    let mut game = Scene::<Drill>::open(12, 12)
        .unit(1, "cadets", &["cadet"], &["B2"])
        .unit(2, "cadets", &["cadet"], &["B8"])
        .start(&[6, 1]);
    game.play("shoot a.1 b.1", &[6]);
    assert_eq!((game.asked(), game.board.turn()), (1, 3));
}

#[test]
fn a_unit_deploys_round_its_cell_inside_its_zone() {
    let mut game = Scene::<Drill>::open(12, 12)
        .unit(1, "cadets", &["3 cadet"], &[])
        .unit(2, "cadets", &["cadet"], &["B12"])
        .start(&[]);
    assert!(!game.accepts("deploy a F5"));
    game.play("deploy a F4", &[]);
    let places = ["a.1", "a.2", "a.3"].map(|id| game.model(id).base.at);
    assert_eq!(places, ["F4", "G4", "E4"].map(cell));
}

#[test]
fn a_reaction_is_asked_of_the_other_seat_in_mid_turn() {
    let mut game = scene().start(&[1, 6]);
    game.play("watch b.1", &[]).play("move a.1 B4", &[]);
    assert_eq!((game.asked(), game.board.turn()), (2, 2));
    game.play("yes", &[6]);
    assert!(!game.model("a.1").is_alive());
}

#[test]
fn an_order_for_the_wrong_seat_is_refused() {
    let (named, asked) = (Seat::SECOND, Seat::FIRST);
    assert_eq!(
        run(&mut game(), &["2: pass"]),
        Err(Refused::OutOfTurn { named, asked })
    );
}

#[test]
fn a_standing_answer_fires_only_within_its_range() {
    let prompt_after = |policy: &str| {
        let mut game = game();
        run(&mut game, &["pass", policy, "watch b.1", "move a.1 B4"]).unwrap();
        game.question().unwrap().prompt().to_owned()
    };
    assert_eq!(prompt_after("standing b watch ask"), "shoot at the mover?");
    assert_eq!(
        prompt_after("standing b watch always 3"),
        "roll a d6: to hit, needing 4+"
    );
    assert_eq!(
        prompt_after("standing b watch always 2"),
        "act with a model"
    );
    assert_eq!(prompt_after("standing all all never"), "act with a model");
}

#[test]
fn the_computer_answers_for_its_seat_until_it_is_taken_back() {
    let mut game = game();
    run(&mut game, &["computer 2 easy", "pass"]).unwrap();
    assert_eq!(game.view(Viewer::Public).turn(), 3);
    run(&mut game, &["computer 2 off", "pass"]).unwrap();
    assert_eq!(game.question().unwrap().seat(), Seat::SECOND);
}
