//! Whatever bytes these are given, they must return. `fuzz/` feeds them under `cargo fuzz`, and
//! the tests here with seeded mutations of good files.

use std::sync::LazyLock;

use crate::dice::Seed;
use crate::engine::{Game, Level, Order, Placement, Playable, Queue, Source, Viewer};
use crate::force::Force;
use crate::report::{Plan, battle_report, roster_sheet};
use crate::rules::{self, RULEBOOKS, Request};
use crate::save::{self, Fault, Saved};
use crate::table::Map;
use crate::{bot, files};

/// A deployed game of each ruleset.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let deployed = |rulebook| {
        let mut request = Request::quick_battle(rulebook);
        (request.seed, request.turns) = (Some(Seed(1)), Some(1));
        let mut game = request.start().expect("a quick battle starts");
        obey(&mut game, "auto deploy");
        game
    };
    RULEBOOKS.iter().map(deployed).collect()
});

pub fn force(bytes: &[u8]) {
    let Ok(force) = files::from_ron::<Force>(&files::decode(bytes)) else {
        return;
    };
    assert_eq!(files::from_ron(&force.to_string()).as_ref(), Ok(&force));
    if let Ok(rulebook) = rules::find(&force.rules) {
        let bill = rulebook.check_force(&force);
        let units = rules::parade(rulebook, &force).unwrap_or_default();
        roster_sheet(rulebook, &force, &bill, &units);
    }
}

pub fn map(bytes: &[u8]) {
    if let Ok(map) = files::from_ron::<Map>(&files::decode(bytes)) {
        assert_eq!(files::from_ron(&map.to_file()).as_ref(), Ok(&map));
        map.playable().ok();
        Plan::bare(&map).to_string();
    }
}

/// Replays it, verifies it and plays on. The checksum is mended first, as a stranger could mend it.
pub fn save(bytes: &[u8]) {
    let text = save::resealed(&files::decode(bytes));
    if let Ok(record) = save::record_from_text(&text, None) {
        battle_report("", &record.setup, &record.journal, Viewer::Referee);
    }
    match save::from_text(&text) {
        Ok(loaded) => play_on(loaded.saved),
        Err(Fault::Breakdown(breakdown)) => panic!("{breakdown}"),
        Err(_) => {}
    }
}

fn play_on(mut saved: Saved) {
    const COMMANDS: usize = 40;
    saved.game().verify().ok();
    for &level in [Level::Easy, Level::Random, Level::Normal]
        .iter()
        .cycle()
        .take(COMMANDS)
    {
        if saved.move_on().is_err() {
            return;
        }
        let Some(briefing) = saved.game().briefing() else {
            return;
        };
        let command = bot::answer(level, &briefing);
        saved.game_mut().answer(&command, Source::Computer).ok();
    }
}

/// Each line is tried as a command in every ruleset, and as a line of a deployment file.
pub fn script(bytes: &[u8]) {
    GAMES.iter().for_each(|game| script_in(game, bytes));
}

fn script_in(game: &Game, bytes: &[u8]) {
    let (text, mut game) = (files::decode(bytes), game.clone());
    for (_, line) in files::meaningful_lines(&text) {
        line.parse::<Placement>().ok();
        obey(&mut game, line);
    }
}

fn obey(game: &mut Game, line: &str) {
    let queue = Queue::new(|_, briefing| bot::answer(Level::Random, briefing));
    if let Ok(order) = line.parse::<Order>() {
        let before = game.journal().commands();
        let is_refused = queue.obey(game, &order).is_err();
        assert!(!is_refused || game.journal().commands() == before);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    const SPLINTERS: [&str; 16] = [
        "0",
        "-1",
        "255",
        "32767",
        "65535",
        "2147483647",
        "99999999999999999999",
        "zz.99",
        "ZZ999",
        "\"",
        "(",
        "[[[[",
        "\u{1b}[2J",
        "é",
        "\n",
        " ",
    ];

    /// Cuts, doubles, swaps or replaces one word.
    fn mutated(text: &str, dice: &mut Dice) -> String {
        let is_divider = |c: char| !c.is_alphanumeric() && c != '.';
        let words: Vec<_> = text.split(is_divider).filter(|it| !it.is_empty()).collect();
        let mut pieces: Vec<_> = text.split_inclusive(is_divider).collect();
        let has_word = |&index: &usize| !pieces[index].starts_with(is_divider);
        let places: Vec<_> = (0..pieces.len()).filter(has_word).collect();
        let place = *dice.pick(&places).unwrap();
        let divider = pieces[place].trim_start_matches(|c| !is_divider(c));
        match dice.below(8) {
            0 => pieces.truncate(place),
            1 => pieces.insert(place, pieces[place]),
            2 | 3 => drop(pieces.splice(place..=place, [*dice.pick(&words).unwrap(), divider])),
            _ => drop(pieces.splice(place..=place, [*dice.pick(&SPLINTERS).unwrap(), divider])),
        }
        pieces.concat()
    }

    fn feed(target: impl Fn(&[u8]), good: &str, rounds: u64) {
        for seed in 0..rounds {
            let text = mutated(good, &mut Dice::seeded(Seed(seed)));
            if let Err(breakdown) = save::contained(|| target(text.as_bytes())) {
                panic!("seed {seed}: {breakdown}");
            }
        }
    }

    /// A few commands into the first turn, with the commands that led there.
    fn under_way(game: &Game) -> (Game, String) {
        let (mut game, mut lines) = (game.clone(), String::new());
        for _ in 0..12 {
            if let Some(briefing) = game.briefing() {
                let command = bot::answer(Level::Easy, &briefing).to_string();
                obey(&mut game, &command);
                lines.extend([&command, "\n"]);
            }
        }
        (game, lines)
    }

    #[test]
    fn no_mutated_force_panics() {
        for (_, stock) in RULEBOOKS.iter().flat_map(|it| it.stock_forces()) {
            feed(force, &stock.to_string(), 20);
        }
    }

    #[test]
    fn no_mutated_map_panics() {
        let rows = format!("{:?}", ["..T.#o_,=...", ".....~.x...."].repeat(6));
        let zones = r#"zones: [(first: "A1", last: "L3"), (first: "A10", last: "L12")]"#;
        let good = format!(r#"(name: "Yard", {zones}, objectives: ["F7"], terrain: {rows})"#);
        assert!(files::from_ron::<Map>(&good).is_ok());
        feed(map, &good, 400);
    }

    #[test]
    fn no_mutated_script_panics() {
        let directives = "referee move a.1 C7\nagree\nstanding a all always 6\n1: undo\ntake-back";
        for game in GAMES.iter() {
            let good = under_way(game).1 + directives;
            feed(|bytes| script_in(game, bytes), &good, 30);
        }
        feed(script, directives, 30);
    }

    #[test]
    fn no_mutated_save_panics_in_a_replay_or_on_loading() {
        for game in GAMES.iter() {
            feed(save, &save::to_text(&under_way(game).0), 40);
        }
    }
}
