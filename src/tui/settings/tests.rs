use std::fs;

use super::*;
use crate::tui::testing::Harness;

#[test]
fn changes_hold_at_once_and_are_there_next_time() {
    let mut screen = Harness::open(open);
    screen
        .press("Right Down Down Left Down Down Right")
        .assert_shows("always react");
    assert_eq!(screen.stack.cx.preferences().palette, Some(Palette::Light));
    let kept = Settings::load(&screen.stack.cx.home).unwrap();
    assert_eq!(kept.screen, screen.stack.cx.preferences());
    assert_eq!(
        (kept.screen.pace, kept.reactions),
        (Pace::Fast, Policy::Always)
    );
    screen.assert_draws_at_every_size();
}

#[test]
fn a_key_can_stand_for_another() {
    let mut screen = Harness::open(open);
    screen
        .press("End Up Enter")
        .type_text("Esc x")
        .press("Enter");
    screen.assert_shows("Esc keeps its own meaning");
    screen.press("Ctrl-U").type_text("; home").press("Enter");
    screen
        .assert_shows("acts as Home")
        .press(";")
        .assert_shows("▸Theme");
    let kept = Settings::load(&screen.stack.cx.home).unwrap();
    assert_eq!(kept.keys, [(';'.into(), Key::HOME)]);
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    let cx = &mut Harness::open(open);
    let cx = &mut cx.stack.cx;
    fs::write(cx.home.settings(), "(reaction: Never)").unwrap();
    let refusal = open(cx).err().unwrap().to_string();
    assert!(
        refusal.contains("settings.ron") && refusal.contains("reactions"),
        "{refusal}"
    );
}

#[test]
fn the_manual_s_example_is_a_settings_file() {
    let manual = include_str!("../../../docs/your-own.md");
    let example = manual
        .split("```ron")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let settings: Settings = crate::files::from_ron(example).unwrap();
    assert_eq!(settings.screen.glyphs, Some(Glyphs::Rich));
    assert_eq!(settings.keys[1], (Key::control('n'), Key::TAB));
}
