//! Never losing a game, and opening a stranger's files safely.

use std::fs::{self, File};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use crate::sandbox::{NEW_GAME, PATROL, Sandbox, assert_holds};

const READERS: [&str; 5] = ["show", "run", "verify", "replay --text", "play"];

/// An edit whose author has also mended the checksum, as the manual describes it.
fn forged(save: &str, from: &str, to: &str) -> String {
    assert_holds(save, &[from]);
    let body = save
        .rsplit_once("checksum:")
        .unwrap()
        .0
        .replacen(from, to, 1);
    let bytes = body.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let sum = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("{body}checksum: \"{sum:016x}\",\n)\n")
}

#[test]
fn killed_200_times_it_leaves_the_old_save_or_the_new() {
    const KILLS: u32 = 200;
    let sandbox = Sandbox::with_game();
    sandbox.write("script.txt", "concede");
    let old = sandbox.read("game.ron");
    let began = Instant::now();
    sandbox.ok("run game.ron script.txt");
    let (whole_run, new) = (began.elapsed(), sandbox.read("game.ron"));
    for kill in 0..KILLS {
        sandbox.write("game.ron", &old);
        let mut command = sandbox.command("run game.ron script.txt");
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        // Saving begins when the previous save is set aside, so the kills are aimed from there.
        fs::remove_file(sandbox.path("game.ron.bak")).ok();
        while !sandbox.path("game.ron.bak").exists() && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(100));
        }
        thread::sleep((whole_run / 4).min(Duration::from_millis(2)) * kill / KILLS);
        child.kill().unwrap();
        child.wait().unwrap();
        let left = sandbox.read("game.ron");
        assert!(left == old || left == new, "kill {kill} left a broken save");
    }
    sandbox.run("auto").ok();
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_is_reported_and_loses_nothing() {
    use crate::sandbox::{BINARY, Outcome};

    let sandbox = Sandbox::with_game();
    let before = sandbox.read("game.ron");
    let line = r#"trap '' XFSZ; ulimit -f 1; echo concede | "$0" run game.ron"#;
    let output = sandbox.program("sh").args(["-c", line, BINARY]).output();
    Outcome::of(line, output.unwrap()).refused(&["game.ron: cannot write"]);
    assert_eq!(sandbox.read("game.ron"), before);
}

#[test]
fn a_game_that_is_open_elsewhere_can_be_read_but_not_played() {
    let sandbox = Sandbox::with_game();
    let lock = File::create(sandbox.path(".game.ron.lock")).unwrap();
    lock.lock().unwrap();
    for words in ["run game.ron", "play game.ron"] {
        sandbox.call(words).refused(&["open in another sandtable"]);
    }
    sandbox.ok("show game.ron");
    drop(lock);
    sandbox.run("auto").ok();
}

#[test]
fn a_damaged_save_is_left_alone_and_the_one_before_is_offered() {
    let sandbox = Sandbox::with_game();
    let first = sandbox.position();
    sandbox.run("auto").ok();
    let cut_off = sandbox.read("game.ron")[..2000].to_owned();
    sandbox.write("game.ron", &cut_off);
    sandbox
        .run("auto")
        .refused(&["game.ron", "damaged", "sandtable recover game.ron"]);
    assert_eq!(sandbox.read("game.ron"), cut_off);
    sandbox.ok("recover game.ron");
    assert_eq!(sandbox.position(), first);
    assert_eq!(sandbox.read("game.ron.damaged"), cut_off);
}

#[test]
fn every_command_refuses_a_bad_save_and_names_the_cause() {
    let sandbox = Sandbox::with_game();
    let good = sandbox.read("game.ron");
    let nested = format!("(format: 1, summary: {}", "[".repeat(100_000));
    for (bad, cause) in [
        (good.replace("format: 1", "format: 99"), "save format 99"),
        (good.replace("Red", "Rod"), "checksum"),
        (good[..good.len() / 2].to_owned(), "damaged"),
        (nested, "damaged"),
        (forged(&good, "Placed(\"a.1\"", "Placed(\"z.9\""), "`z.9`"),
        (
            forged(&good, "Placed(", "Placed(\"a.1\",\"A200\",North),Placed("),
            "off the table",
        ),
        (
            forged(&good, "models:[(1,", "models:[(65535,"),
            "at most 5000 models",
        ),
    ] {
        sandbox.write("bad.ron", &bad);
        for command in READERS {
            sandbox
                .call(&format!("{command} bad.ron"))
                .refused(&["bad.ron", cause]);
        }
        assert_eq!(sandbox.read("bad.ron"), bad);
    }
}

#[test]
fn a_forged_roll_replays_but_does_not_verify() {
    let sandbox = Sandbox::with_game();
    sandbox.run("auto all").ok();
    sandbox.write(
        "game.ron",
        forged(&sandbox.read("game.ron"), "faces:[", "faces:[1,"),
    );
    sandbox
        .call("verify game.ron")
        .refused(&["does not verify", "at command"]);
    sandbox.ok("replay game.ron --text");
    sandbox
        .call("replay game.ron --branch new.ron")
        .refused(&["an earlier command"]);
}

#[test]
fn a_rulesets_profiles_that_are_forged_into_nonsense_are_refused() {
    let sandbox = Sandbox::with_game();
    // The commander is left without a profile.
    let nonsense = forged(
        &sandbox.read("game.ron"),
        "profiles: (models:[",
        "profiles: (models:[[],",
    );
    sandbox.write("game.ron", &nonsense);
    sandbox.run("auto all").refused(&["do not fit together"]);
    assert_eq!(sandbox.read("game.ron"), nonsense);
}

#[test]
fn escape_sequences_in_names_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let name = r"\u{1b}]0;x\u{7}\u{9b}2J";
    sandbox.write(
        "patrol.ron",
        PATROL.replace("Équipe", name).replace("Rifles", name),
    );
    sandbox.ok(&format!(
        "{NEW_GAME} --force patrol.ron --player \u{1b}[2J --save home/saves/g.ron"
    ));
    for words in [
        "show g",
        "show g --json",
        "replay g --text",
        "list games",
        "force show patrol.ron",
        "force check patrol.ron",
    ] {
        let printed = sandbox.ok(words).replace('\n', "");
        assert!(
            printed.contains("2J") && !printed.contains(char::is_control),
            "{words}"
        );
    }
}

#[test]
fn what_is_over_a_limit_is_refused_with_the_limit() {
    let sandbox = Sandbox::new();
    let vast = File::create(sandbox.path("vast.ron")).unwrap();
    vast.set_len(129 << 20).unwrap();
    sandbox
        .call("show vast.ron")
        .refused(&["larger than 128 MiB"]);
    sandbox
        .call("force check vast.ron")
        .refused(&["larger than 8 MiB"]);
    let horde = PATROL.replace("\"sergeant\",", &"\"200 sergeant\",".repeat(6));
    sandbox
        .pipe("force check -", horde)
        .refused(&["at most 1000 models"]);
    sandbox.write(
        "wide.ron",
        format!("(name: \"\", terrain: [{:?}])", ".".repeat(257)),
    );
    for words in ["map check wide.ron", "map generate --size 257"] {
        sandbox.call(words).refused(&["256 cells a side"]);
    }
}
