//! A preview warns of what the battlefield may do, and the computer heeds it.

use super::battle_terrain::under;
use super::*;

fn warnings(game: &Game, command: &str) -> Vec<String> {
    let draft = game.draft(command);
    draft.preview().unwrap().lines[1..].to_vec()
}

#[test]
fn a_move_that_takes_the_last_point_in_scorching_air_risks_a_body_test() {
    let game = under("scorching-air", &[RIFLEMAN], &[BYSTANDER]).begin_after(&[]);
    assert_eq!(game.draft("move a K14").risk(), 0.0);
    assert_eq!(
        warnings(&game, "move a K15"),
        ["a.1 may collapse in the heat"]
    );
    let price = f64::from(game.model("a.1").card.worth.0);
    // BOD 4 fails on six faces of ten.
    assert!((game.draft("move a K15").risk() - 0.6 * price).abs() < 1e-9);
}

#[test]
fn a_move_through_a_viral_cloud_is_warned_of() {
    let game = under("viral-cloud", &["vanguard @ X19"], &[BYSTANDER]).begin_after(&[2]);
    assert!(warnings(&game, "move a X17").is_empty());
    assert_eq!(
        warnings(&game, "move a X29"),
        ["a.1 would cross the viral cloud"]
    );
}
