use super::*;
use crate::engine::Playable;
use crate::engine::tests::drill::DRILL;
use crate::save;
use crate::tui::replay::tests::skirmish;
use crate::tui::testing::Harness;

fn debrief() -> Harness {
    Harness::new(Debrief::new(&DRILL, skirmish().record()))
}

fn has_row(screen: &Harness, words: &str) -> bool {
    let squeezed = |row: &str| Vec::from_iter(row.split_whitespace()).join(" ");
    screen
        .text()
        .lines()
        .any(|row| squeezed(row).contains(words))
}

#[test]
fn it_shows_the_winner_the_scores_the_units_and_the_luck() {
    let mut screen = debrief();
    screen.assert_shows("Red wins").assert_shows("█");
    assert!(has_row(&screen, "2/2 1 10"), "{}", screen.text());
    assert!(
        has_row(&screen, "hits 1/1 +0.5 0/1 -0.5"),
        "{}",
        screen.text()
    );
    screen.assert_draws_at_every_size();
}

#[test]
fn it_offers_the_replay() {
    debrief()
        .press("r")
        .assert_shows("Paused")
        .press("Esc")
        .assert_shows("Score by turn");
}

#[test]
fn a_rematch_is_a_new_save_with_the_sides_swapped() {
    let mut record = skirmish().record();
    std::sync::Arc::make_mut(&mut record.setup).players[0]
        .force
        .name = "First".to_owned();
    let mut screen = Harness::new(Debrief::new(&DRILL, record));
    screen.press("m").wait_for(" saved");
    let saved = save::load(&screen.stack.cx.home.saves().join("drill-1.ron"))
        .unwrap()
        .saved;
    let blue = &saved.game().setup().players[1];
    assert_eq!(
        (blue.name.as_str(), blue.force.name.as_str()),
        ("Blue", "First")
    );
}
