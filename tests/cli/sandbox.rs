//! A folder to run the program in, with a home of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sandtable");

/// Two people's short game, at its first move.
pub const NEW_GAME: &str = "new --rules vor --seed 1 --turns 2 --auto-deploy --no-tui";

/// 50 points for the commander, 38 for the sergeant and 20 for each of the rest.
pub const PATROL: &str = r#"(
    rules: "vor",
    name: "Équipe",
    faction: "union",
    units: [
        (models: ["commander"]),
        (name: "Rifles", models: ["sergeant", "8 standard-infantry"]),
    ],
)
"#;
pub const PATROL_POINTS: i64 = 248;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With [`NEW_GAME`] in `game.ron`.
    pub fn with_game() -> Self {
        let sandbox = Self::new();
        sandbox.ok(&format!("{NEW_GAME} --save game.ron"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Any program, set to run here.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(&self.0);
        command.env("SANDTABLE_HOME", self.path("home"));
        command
    }

    /// The words are split at spaces, and then `~` stands for a space.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(words.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    pub fn pipe(&self, words: &str, input: impl Into<Vec<u8>>) -> Outcome {
        let mut command = assert_cmd::Command::from(self.command(words));
        Outcome::of(words, command.write_stdin(input).output().unwrap())
    }

    pub fn call(&self, words: &str) -> Outcome {
        self.pipe(words, "")
    }

    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        self.call(words).ok()
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{words} --json"))).unwrap()
    }

    #[track_caller]
    pub fn ids(&self, list: &str) -> Vec<String> {
        let listed = self.json(&format!("list {list}"));
        items(&listed).iter().map(|it| text(&it["id"])).collect()
    }

    /// Applies a script to `game.ron`.
    pub fn run(&self, script: &str) -> Outcome {
        self.pipe("run game.ron", script)
    }

    #[track_caller]
    pub fn position(&self) -> Value {
        self.json("show game.ron")
    }
}

#[derive(Debug)]
pub struct Outcome {
    command: String,
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Outcome {
    pub fn of(command: &str, output: Output) -> Self {
        Self {
            command: command.to_owned(),
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// It succeeded without a message. Returns its result.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, &*self.err), (Some(0), ""), "{}", self.command);
        self.out
    }

    /// It exited with 1, no result, and a message that holds each of these.
    #[track_caller]
    pub fn refused(self, phrases: &[&str]) {
        assert_eq!((self.status, &*self.out), (Some(1), ""), "{self:?}");
        assert_holds(&self.err, phrases);
    }
}

#[track_caller]
pub fn assert_holds(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}

#[track_caller]
pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

#[track_caller]
pub fn text(string: &Value) -> String {
    string.as_str().unwrap().to_owned()
}
