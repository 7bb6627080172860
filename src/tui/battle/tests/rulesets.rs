//! What holds for the battle screen whichever rules are played.

use ratatui::layout::Position;

use super::*;
use crate::dice::Dice;
use crate::rules::RULEBOOKS;
use crate::tui::screen::{Input, Mouse};

fn quick_battles() -> impl Iterator<Item = Game> {
    RULEBOOKS.iter().map(|rulebook| {
        let request = Request {
            seed: Some(Seed(7)),
            ..Request::quick_battle(rulebook)
        };
        deployed(&request)
    })
}

#[test]
fn enter_alone_plays_through_a_turn_and_every_step_draws_at_every_size() {
    for game in quick_battles() {
        let mut table = Sitting::at(&game);
        let has_played_a_turn = (0..600).any(|key| {
            if key % 40 == 5 {
                table.assert_draws_at_every_size();
            }
            table.press("Enter").text().contains("· Turn 2")
        });
        assert!(has_played_a_turn, "{}", table.text());
    }
}

#[test]
fn keys_and_clicks_at_random_leave_a_sound_game() {
    const KEYS: &str = "Enter Enter Enter Enter Enter Enter Enter Enter Enter Enter Esc M Tab Tab Shift-Tab Space Esc Up Down Left Right H J K L \
        m s c f w e y n A N D . 1 2 3 x v z # u i r b g ?";
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let mice = [
        Mouse::Click,
        Mouse::Click,
        Mouse::RightClick,
        Mouse::Drag,
        Mouse::WheelDown,
    ];
    for game in quick_battles() {
        let mut table = Sitting::at(&game);
        let mut dice = Dice::seeded(Seed(1));
        let mut below = |limit: usize| dice.below(limit as u32) as usize;
        for step in 0..130 {
            if below(6) == 0 {
                let at = Position::new(below(80) as u16, below(23) as u16);
                table.input(Input::Mouse(mice[below(mice.len())], at));
            } else {
                table.press(keys[below(keys.len())]);
            }
            // The game's menu leads away from the battle.
            if table.text().contains("Back to the battle") {
                table.press("Esc");
            }
            // Left to chance, it would spend all its time looking round.
            if step % 10 == 0 && table.text().contains("Looking round") {
                table.press("Esc");
            }
        }
        let Sitting {
            screen,
            path,
            folder: _folder,
        } = table;
        drop(screen);
        let played = loaded(&path);
        assert!(played.journal() != game.journal(), "{}", game.rulebook().id);
        played.verify().unwrap();
    }
}

#[test]
fn help_explains_the_choice_at_hand_and_the_model_under_the_cursor() {
    for game in quick_battles() {
        let entries = game.rulebook().glossary();
        let explains = |table: &mut Sitting| {
            let text = table.press("?").text();
            table.press("Esc");
            entries
                .iter()
                .any(|entry| text.contains(&format!("│ {}: ", entry.term)))
        };
        let mut table = Sitting::at(&game);
        for _ in 0..200 {
            if table.text().contains("Tab advance") {
                break;
            }
            table.press("Enter");
        }
        assert!(explains(&mut table), "{}", table.text());
        table.press("x Tab");
        assert!(explains(&mut table), "{}", table.text());
    }
}
