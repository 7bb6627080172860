use super::*;

fn one_turn_of(scenario: &str, units: &[Troops]) -> Game {
    begin(scene(field(&[]), units).scenario(scenario).turns(1))
}

/// Lets every unit do nothing, and gives the winner's number.
fn stand_idle(game: &mut Game) -> Option<u8> {
    while game.board.outcome().is_none() {
        let answers = game.question().answers();
        let skip = answers
            .iter()
            .find(|answer| answer.as_str().starts_with("skip"));
        game.play(skip.unwrap().as_str(), &[]);
    }
    winner(game)
}

fn winner(game: &Game) -> Option<u8> {
    game.board
        .outcome()
        .unwrap()
        .winner
        .map(|seat| seat.number())
}

fn scores(game: &Game) -> [i32; 2] {
    [1, 2].map(|number| game.board[seat(number)].score.0)
}

fn after_one_kill(scenario: &str) -> Game {
    let units = [
        red("marine", "J5"),
        blue("marine-sergeant", "J16"),
        blue("korvus", "T50"),
    ];
    let mut game = one_turn_of(scenario, &units);
    stand_idle(game.play("shoot a b", &[9, 9]));
    game
}

#[test]
fn wipe_out_or_surrender_ends_the_game() {
    let mut game = firefight("marine", "marine");
    assert_eq!(winner(game.play("shoot a b", &[9, 9])), Some(1));
    assert_eq!(game.board.turn(), 1);
    assert_eq!(
        stand_idle(&mut one_turn_of(
            "most-damage",
            &[red("marine", "J5"), BYSTANDER]
        )),
        None
    );
}

#[test]
fn most_survivors_scores_models_in_play() {
    assert_eq!(scores(&after_one_kill("most-survivors")), [17, 104]);
}

#[test]
fn most_damage_scores_kills_plus_half_survivors() {
    assert_eq!(scores(&after_one_kill("most-damage")), [19 + 8, 52]);
}

#[test]
fn objectives_score_their_values() {
    // The markers are at G30, M30 and S30; Red and Blue contest the last.
    let units = [
        red("marine", "M27"),
        red("marine", "S27"),
        blue("marine", "G33"),
        blue("marine", "S33"),
    ];
    let mut game = one_turn_of("objectives", &units);
    assert_eq!(stand_idle(&mut game), Some(1));
    assert_eq!(scores(&game), [3, 1]);
}

#[test]
fn hold_the_pass_defender_must_last() {
    let outcome = |runner| {
        let units = [
            red("marine", "A1"),
            blue("marine", runner),
            blue("2 marine", "J50, K50"),
        ];
        stand_idle(&mut one_turn_of("hold-the-pass", &units))
    };
    assert_eq!(["T12", "T13"].map(outcome), [Some(2), Some(1)]);
}

#[test]
fn take_the_position_goes_to_its_holder() {
    let outcome = |defender| {
        stand_idle(&mut one_turn_of(
            "take-the-position",
            &[red("marine", defender), blue("marine", "M33")],
        ))
    };
    assert_eq!(["M26", "M25"].map(outcome), [Some(1), Some(2)]);
}

#[test]
fn seek_and_destroy_hunts_a_named_unit() {
    let units = [
        red("marine", "J5"),
        blue("marine", "J16"),
        blue("korvus", "T50"),
    ];
    let mut game = scene(field(&[]), &units)
        .scenario("seek-and-destroy")
        .start(&[]);
    next_turn(game.play("name b", &[]));
    assert_eq!(winner(game.play("shoot a b", &[9, 9])), Some(1));
}
