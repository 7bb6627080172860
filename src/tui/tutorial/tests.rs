use super::*;
use crate::tui::menu;
use crate::tui::testing::Harness;
use crate::tui::widgets::text;

#[test]
fn every_lesson_fits_its_three_rows() {
    for lesson in &COURSE.lessons {
        let words = Vec::from_iter(lesson.words.split_whitespace()).join(" ");
        assert!(
            text::wrap(words.replace(['[', ']'], ""), 78).len() <= 3,
            "{}",
            lesson.title
        );
    }
}

/// The keys that each lesson names, by its title.
const KEYS: [(&str, &str); 7] = [
    ("· Your side", "Enter"),
    ("· Moving into cover", "m Right Right Right Enter"),
    ("· Shooting", "s Enter"),
    ("· Finishing an activation", "b Esc z e"),
    ("· Holding", "? Esc w"),
    ("· Reacting", "y"),
    ("· Saving", "q c Enter"),
];

#[test]
fn the_battle_is_played_through_by_the_keys_that_its_lessons_name() {
    let mut screen = Harness::open(menu::open);
    screen.press("l").assert_draws_at_every_size();
    for (lesson, keys) in KEYS {
        screen.wait_for(lesson).press(keys).assert_hides(lesson);
    }
    screen
        .assert_shows("Finish the fight")
        .type_text(":auto all")
        .press("Enter");
    screen
        .wait_for("That was a whole battle")
        .press("Enter")
        .assert_shows("Score by turn");
}
