//! Saves of random games, edited so that they still parse, with their checksums mended.
//!
//! Each must be refused or played. `SOAK_GAMES` sets how many games of each ruleset are forged.

use std::ops::Range;

use super::soak::{any_game, for_each_seed};
use crate::dice::{Dice, Seed};
use crate::engine::{Level, Playable, Rulebook, Source};
use crate::rules::{Campaign, RULEBOOKS, Request};
use crate::save::{self, Saved};
use crate::{bot, fuzzing};

const USUAL_GAMES: u64 = 2;
const FORGERIES_OF_EACH: u64 = 12;

const NUMBERS: [&str; 10] = [
    "0",
    "-1",
    "1",
    "3",
    "99",
    "255",
    "-9999",
    "9999",
    "65535",
    "2000000000",
];

/// A game, or now and then a campaign, stopped at a random point.
fn specimen(rulebook: &'static Rulebook, seed: Seed, dice: &mut Dice) -> String {
    let (mut saved, longest): (Saved, _) = if rulebook.campaign().is_some() && seed.0 % 4 == 1 {
        let mut request = Request::quick_battle(rulebook);
        (request.seed, request.turns, request.scenario) = (Some(seed), Some(1), None);
        (Campaign::start(&request).unwrap().into(), 300)
    } else {
        (any_game(rulebook, seed).into(), 120)
    };
    for _ in 0..dice.below(longest) {
        saved.move_on().unwrap();
        if let Some(briefing) = saved.game().briefing() {
            let command = bot::answer(Level::Easy, &briefing);
            saved.game_mut().answer(&command, Source::Computer).unwrap();
        }
    }
    save::to_text(&saved)
}

fn forged(text: &str, dice: &mut Dice) -> (String, String) {
    let part = dice.pick(&[
        "profiles:",
        "checkpoint:",
        "checkpoint:",
        "opening:",
        "(",
        "",
    ]);
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let is_of_the_part = |&index: &usize| {
        lines[index].trim_start().starts_with(part.unwrap()) && !words(&lines[index]).is_empty()
    };
    let places: Vec<_> = (0..lines.len()).filter(is_of_the_part).collect();
    let line = &mut lines[*dice.pick(&places).unwrap()];
    let (span, replacement) = match dice.pick(&list_items(line)) {
        Some(item) if dice.below(4) == 0 => (
            item.clone(),
            line[item.clone()].repeat(dice.below(2) as usize * 2),
        ),
        _ => another_word(line, dice),
    };
    let context: String = line[..span.start].chars().rev().take(60).collect();
    let context: String = context.chars().rev().collect();
    let account = format!(
        "{context}«{:.60}» became «{replacement:.60}»",
        &line[span.clone()]
    );
    line.replace_range(span, &replacement);
    (lines.join("\n"), account)
}

/// A value, and another that is likely to be of the same type.
fn another_word(line: &str, dice: &mut Dice) -> (Range<usize>, String) {
    let words = words(line);
    let span = dice.pick(&words).unwrap().clone();
    let word = &line[span.clone()];
    let sort = |word: &str| {
        let first = word.chars().next();
        (
            first.map(char::is_uppercase),
            word.contains('.'),
            word.len() <= 2,
            word.parse::<bool>().is_ok(),
        )
    };
    let alike = words
        .iter()
        .map(|it| &line[it.clone()])
        .filter(|it| sort(it) == sort(word));
    let replacement = match word.parse::<f64>() {
        Ok(_) => *dice.pick(&NUMBERS).unwrap(),
        Err(_) if word.contains('.') && dice.below(4) == 0 => "z.99",
        Err(_) => *dice.pick(&alike.collect::<Vec<_>>()).unwrap(),
    };
    (span, replacement.to_owned())
}

/// All but the names of fields.
fn words(line: &str) -> Vec<Range<usize>> {
    let is_divider = |c: char| !c.is_alphanumeric() && !"._-".contains(c);
    let (mut words, mut start) = (Vec::new(), 0);
    for (end, divider) in line.match_indices(is_divider) {
        if start < end && divider != ":" {
            words.push(start..end);
        }
        start = end + divider.len();
    }
    words
}

/// Each with the comma after it, or the whole of a list's contents.
fn list_items(line: &str) -> Vec<Range<usize>> {
    let (mut items, mut open) = (Vec::new(), Vec::new());
    for (at, mark) in line.match_indices(['(', '[', ')', ']', ',']) {
        match (mark, open.last_mut()) {
            ("(" | "[", _) => open.push((mark, at + 1, at + 1)),
            (",", Some(("[", _, item))) => items.push(std::mem::replace(item, at + 1)..at + 1),
            ("]", Some(&mut (_, first, _))) => {
                items.extend((first < at).then_some(first..at));
                open.pop();
            }
            (")", _) => drop(open.pop()),
            _ => {}
        }
    }
    items
}

#[test]
fn no_forged_save_breaks_the_rules() {
    for_each_seed(USUAL_GAMES, |rulebook, seed| {
        let dice = &mut Dice::seeded(seed);
        let text = specimen(rulebook, seed, dice);
        let fault = |_| {
            let (forgery, account) = forged(&text, dice);
            let breakdown = save::contained(|| fuzzing::save(forgery.as_bytes())).err()?;
            Some(format!("\n{account}: {breakdown}"))
        };
        let faults: String = (0..FORGERIES_OF_EACH).filter_map(fault).collect();
        assert!(faults.is_empty(), "{faults}");
    });
}

#[test]
fn forgeries_get_past_the_checksum_and_some_are_then_refused() {
    let dice = &mut Dice::seeded(Seed(0));
    let text = specimen(&RULEBOOKS[0], Seed(0), dice);
    let load = |_| save::from_text(&save::resealed(&forged(&text, dice).0)).is_ok();
    let loaded = (0..40).map(load).filter(|&is_loaded| is_loaded).count();
    assert!((8..40).contains(&loaded), "{loaded}");
}
