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
        request.start().unwrap()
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
    const KEYS: &str = "Enter Enter Enter Enter Enter Tab Tab Shift-Tab Space Esc Up Down Left Right H J K L \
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
        for _ in 0..500 {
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
        }
        let Sitting {
            screen,
            path,
            folder: _folder,
        } = table;
        drop(screen);
        let game = loaded(&path);
        assert!(game.journal().commands() > 0);
        game.verify().unwrap();
    }
}
