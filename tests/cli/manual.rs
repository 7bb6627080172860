//! Every command that the README and `docs/` show is run, a page at a time in an empty folder.
//!
//! A `ron` block whose first line is a comment such as `// patrol.ron` is first saved as that file.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::sandbox::{BINARY, Outcome, Sandbox, assert_holds};

const ALTERNATE_SCREEN: &[u8] = b"\x1b[?1049h";
const CONTROL_C: &[u8] = b"\x03";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|it| files_under(&it.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = ["README.md", "docs"].map(|it| files_under(&root().join(it)));
    let paths = paths.into_iter().flatten();
    let pages =
        paths.filter(|path| path.is_file() && path.extension().is_some_and(|it| it == "md"));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The language and the content of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced.filter_map(|block| block.split_once('\n'))
}

/// Each with its continued lines and its here-document. Those that fetch or build are left out.
fn commands(block: &str) -> Vec<String> {
    let mut commands: Vec<String> = Vec::new();
    for line in block.lines() {
        let is_open =
            |it: &&mut String| it.ends_with('\\') || (it.contains("<<") && !it.ends_with("\nEOF"));
        match commands.last_mut().filter(is_open) {
            Some(command) => command.extend(["\n", line]),
            None => commands.push(line.trim_start_matches("$ ").to_owned()),
        }
    }
    let installed = |command: String| {
        let command = command.replace("cargo run --release -- ", "sandtable ");
        command.replace("cargo run --release", "sandtable")
    };
    let commands = commands.into_iter().map(installed);
    let is_for_the_source = |it: &String| {
        it.split_whitespace()
            .any(|word| ["cargo", "git", "cd"].contains(&word))
    };
    commands.filter(|it| !is_for_the_source(it)).collect()
}

/// A simulation is cut down to two short games.
fn shortened(command: &str) -> String {
    let Some((before, after)) = command.split_once("--games ") else {
        return command.to_owned();
    };
    let turns = if command.contains("--turns") {
        ""
    } else {
        " --turns 1"
    };
    let rest = after.trim_start_matches(|it: char| it.is_ascii_digit());
    format!("{before}--games 2{turns}{rest}")
}

fn surroundings(sandbox: &Sandbox) -> [(&'static str, String); 4] {
    let folder = Path::new(BINARY).parent().unwrap().display();
    [
        ("PATH", format!("{folder}:{}", env::var("PATH").unwrap())),
        ("HOME", sandbox.path("user").display().to_string()),
        ("SANDTABLE_HOME", sandbox.path("home").display().to_string()),
        ("TERM", "xterm-256color".to_owned()),
    ]
}

fn run(sandbox: &Sandbox, command: &str) {
    let mut shell = sandbox.program("sh");
    let output = shell
        .args(["-ec", command])
        .envs(surroundings(sandbox))
        .output();
    let outcome = Outcome::of(command, output.unwrap());
    if outcome.err.contains("needs a terminal") {
        open_and_leave(sandbox, command);
    } else {
        outcome.ok();
    }
}

fn open_and_leave(sandbox: &Sandbox, command: &str) {
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut shell = CommandBuilder::new("sh");
    shell.args(["-c", command]);
    shell.cwd(sandbox.path(""));
    surroundings(sandbox)
        .iter()
        .for_each(|(name, value)| shell.env(name, value));
    let mut child = terminal.slave.spawn_command(shell).unwrap();
    drop(terminal.slave);
    let mut keyboard = terminal.master.take_writer().unwrap();
    let mut screen = terminal.master.try_clone_reader().unwrap();
    let (mut shown, mut byte) = (Vec::new(), [0]);
    while screen.read_exact(&mut byte).is_ok() {
        shown.extend(byte);
        if shown.ends_with(ALTERNATE_SCREEN) {
            keyboard.write_all(CONTROL_C).unwrap();
        }
    }
    let shown = String::from_utf8_lossy(&shown);
    assert!(child.wait().unwrap().success(), "{command}: {shown:?}");
}

#[test]
fn every_command_in_a_block_runs() {
    for (path, page) in pages() {
        println!("{}", path.display());
        let sandbox = Sandbox::new();
        for sample in files_under(&root().join("saves")) {
            let name = sample.strip_prefix(root()).unwrap().to_str().unwrap();
            sandbox.write(name, fs::read(&sample).unwrap());
        }
        for (language, block) in blocks(&page) {
            let name = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("// "));
            match (language, name.filter(|name| name.ends_with(".ron"))) {
                ("ron", Some(name)) => {
                    sandbox.write(&name.replace("$SANDTABLE_HOME", "home"), block)
                }
                ("sh" | "console", _) => {
                    commands(block)
                        .iter()
                        .for_each(|it| run(&sandbox, &shortened(it)));
                }
                _ => assert!(!block.starts_with("sandtable "), "{block}"),
            }
        }
    }
}

#[test]
fn every_line_shown_at_the_colon_is_obeyed() {
    let sandbox = Sandbox::new();
    sandbox.ok("new --rules vor --seed 7 --auto-deploy --save game.ron --no-tui");
    let mut obeyed = 0;
    for (_, page) in pages() {
        let lines = blocks(&page).flat_map(|(_, block)| block.lines());
        for line in lines.filter_map(|line| line.strip_prefix(':')) {
            sandbox.pipe("run game.ron", format!("{line}\nagree")).ok();
            obeyed += 1;
        }
    }
    assert!(obeyed > 0);
}

/// These have placeholders, so they cannot be run.
#[test]
fn every_command_in_a_sentence_has_the_flags_that_it_names() {
    let sandbox = Sandbox::new();
    for (_, page) in pages() {
        let prose = String::from_iter(page.split("\n```").step_by(2));
        let spans = prose.split('`').skip(1).step_by(2);
        for span in spans.filter_map(|span| span.strip_prefix("sandtable ")) {
            let words = span.split([' ', '\n', '[', ']', '\\', '|', '=']);
            let is_group = ["force ", "map ", "campaign "]
                .iter()
                .any(|it| span.starts_with(it));
            let command = Vec::from_iter(words.clone().take(1 + usize::from(is_group))).join(" ");
            let flags = Vec::from_iter(words.filter(|word| word.starts_with("--")));
            let command = if command.starts_with(char::is_lowercase) {
                &command
            } else {
                ""
            };
            assert_holds(&sandbox.ok(&format!("{command} --help")), &flags);
        }
    }
}
