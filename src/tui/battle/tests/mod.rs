//! The battle screen, driven by keys and clicks.

mod answering;
mod company;
mod retreating;
mod rulesets;
mod saving;
mod seats;
mod secrecy;

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::bot;
use crate::dice::Seed;
use crate::engine::tests::drill::{DRILL, Drill};
use crate::engine::trial::Scene;
use crate::engine::{Command, Deed, DiceMode, Directive, Game, Playable, Queue, Setup, Source};
use crate::id::Id;
use crate::rules::{self, Request};
use crate::save::{self, SaveFile};
use crate::tui::testing::Harness;

/// A game on screen, with its file.
struct Sitting {
    screen: Harness,
    path: PathBuf,
    folder: TempDir,
}

impl Sitting {
    fn at(game: &Game) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("game.ron");
        SaveFile::create(&path, game).unwrap();
        let screen = Harness::open(|cx| super::open(&path, cx));
        Self {
            screen,
            path,
            folder,
        }
    }

    fn saved(&mut self) -> Game {
        self.wait_for(" saved");
        loaded(&self.path)
    }

    /// The last command that reached the file.
    fn last_command(&mut self) -> String {
        let game = self.saved();
        match &game
            .journal()
            .moments()
            .last()
            .unwrap()
            .act
            .as_ref()
            .map(|act| &act.deed)
        {
            Some(Deed::Answer(command)) => command.to_string(),
            other => format!("{other:?}"),
        }
    }
}

impl Deref for Sitting {
    type Target = Harness;

    fn deref(&self) -> &Harness {
        &self.screen
    }
}

impl DerefMut for Sitting {
    fn deref_mut(&mut self) -> &mut Harness {
        &mut self.screen
    }
}

/// Red's `a.1` and `a.2` face Blue's `b.1`, which is in range, and `b.2`, which is not.
fn facing_off() -> Setup {
    let scene = Scene::<Drill>::open(24, 16).unit(1, "cadets", &["2 cadet"], &["E3", "G3"]);
    scene.unit(2, "cadets", &["2 cadet"], &["E9", "W15"]).setup
}

/// With manual dice, so that a test types them in. Red has won the roll-off.
fn drill() -> Game {
    let mut game = Game::start(&DRILL, facing_off()).unwrap();
    play(&mut game, &["roll 6", "roll 1"]);
    game
}

/// Nobody is on the table yet.
fn undeployed() -> Game {
    let scene = Scene::<Drill>::open(24, 16).unit(1, "cadets", &["2 cadet"], &[]);
    let setup = scene
        .unit(1, "cadets", &["3 cadet"], &[])
        .unit(2, "cadets", &["cadet"], &[])
        .setup;
    Game::start(
        &DRILL,
        Setup {
            dice: DiceMode::Auto,
            ..setup
        },
    )
    .unwrap()
}

fn request(rules: &str) -> Request {
    let rulebook = rules::find(&Id::new(rules)).unwrap();
    Request {
        seed: Some(Seed(1)),
        ..Request::new(rulebook)
    }
}

fn deployed(request: &Request) -> Game {
    let mut game = request.start().unwrap();
    let deployment = Directive::AutoDeploy.into();
    Queue::new(bot::answer)
        .obey(&mut game, &deployment)
        .unwrap();
    game
}

fn loaded(path: &Path) -> Game {
    save::load(path).unwrap().saved.game().clone()
}

fn play(game: &mut Game, commands: &[&str]) {
    for command in commands {
        game.answer(&Command::new(*command), Source::Person)
            .unwrap();
    }
}
