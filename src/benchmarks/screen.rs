//! The battle screen at 120 x 40, from a key press to the bytes that a terminal would be sent.

use std::cmp::Reverse;
use std::{io, iter};

use divan::Bencher;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use tempfile::TempDir;

use super::{default_game, play_one, rulesets, start};
use crate::engine::{Game, Level, Viewer};
use crate::files::Home;
use crate::save::SaveFile;
use crate::tui::battle;
use crate::tui::keys::Key;
use crate::tui::preferences::{Pace, Preferences};
use crate::tui::screen::{Context, Input, Waker};
use crate::tui::stack::Stack;
use crate::tui::theme::{Glyphs, Palette};

/// The default game that has the most models, as its first turn begins.
fn largest_game() -> Game {
    let games = rulesets().map(|rules| start(&default_game(rules, 7)));
    let largest = games.max_by_key(|game| game.view(Viewer::Referee).models().count());
    let mut game = largest.expect("there is a ruleset");
    while game.view(Viewer::Referee).turn() == 0 {
        play_one(&mut game, Level::Normal);
    }
    game
}

/// How many of the asked seat's units are listed before its largest.
fn units_before_the_largest(game: &Game) -> usize {
    let seat = game.question().expect("the game has just begun").seat();
    let units = game.view(Viewer::Referee).units_of(seat).enumerate();
    let largest = units.min_by_key(|(_, unit)| Reverse(unit.members.len()));
    largest.map_or(0, |(index, _)| index)
}

/// While the move of the largest unit is being aimed.
#[divan::bench(sample_count = 1000, sample_size = 1)]
fn cursor_key_in_the_largest_game(bencher: Bencher) {
    let home = TempDir::new().expect("there is a folder for temporary files");
    let path = home.path().join("game.ron");
    let game = largest_game();
    SaveFile::create(&path, &game).expect("the folder is writable");
    let preferences = Preferences {
        palette: Some(Palette::Dark),
        glyphs: Some(Glyphs::Rich),
        pace: Pace::Instant,
        mouse: false,
    };
    let mut cx = Context::new(preferences, Home::at(home.path()), Waker::new(|| ()));
    let screen = battle::open(&path, &mut cx).expect("it was just written");
    let mut stack = Stack::new(screen, cx);
    let viewport = Viewport::Fixed(Rect::new(0, 0, 120, 40));
    let backend = CrosstermBackend::new(io::sink());
    let mut terminal = Terminal::with_options(backend, TerminalOptions { viewport })
        .expect("a sink takes anything");
    terminal
        .draw(|frame| stack.draw(frame))
        .expect("a sink takes anything");
    let mut press = |name: &str| {
        stack.input(Input::Key(name.parse::<Key>().expect("it is a key").into()));
        terminal
            .draw(|frame| stack.draw(frame))
            .expect("a sink takes anything");
    };
    let choosing = iter::repeat_n("Tab", units_before_the_largest(&game));
    choosing.chain(["m", "Right"]).for_each(&mut press);
    let sides = ["Up", "Right", "Down", "Left"].map(|key| [key; 5]);
    let mut keys = sides.into_iter().flatten().cycle();
    bencher.bench_local(|| keys.next().map(&mut press));
}
