//! The promise that every save ever written still opens.
//!
//! `tests/old-saves/format-N` holds each save beside a `.txt` of what its replay showed when it was
//! written. With `ADD_OLD_SAVES` set, the test first adds those that today's format lacks. It
//! never replaces one.

use std::env;
use std::path::{Path, PathBuf};

use crate::dice::Seed;
use crate::engine::{
    Directive, Game, Level, Playable, Purpose, Queue, Record, Rulebook, Source, Viewer,
};
use crate::id::Id;
use crate::rules::{Campaign, RULEBOOKS, Request};
use crate::save::envelope::FORMAT;
use crate::save::{Savable, Saved, load, load_record, to_text};
use crate::{bot, files};

/// Where a specimen is stopped.
type Moment = fn(&Saved) -> bool;

fn shelf() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/old-saves")
}

fn is_over(saved: &Saved) -> bool {
    saved.summary().result.is_some()
}

/// A seat is asked about an enemy's doings, before they are done.
fn is_reacting(game: &Game) -> bool {
    let last = game
        .journal()
        .moments()
        .last()
        .and_then(|it| it.act.as_ref());
    let (Some(question), Some(last)) = (game.question(), last) else {
        return false;
    };
    let mut offers = question.blank().open_choices();
    last.seat != question.seat()
        && offers.any(
            |(choice, draft)| match draft.suggestion().and_then(|it| it.purpose()) {
                Some(Purpose::React) => true,
                // Returning fire, where both sides shoot at once.
                Some(Purpose::Shoot) => choice.habit.is_some(),
                _ => false,
            },
        )
}

fn is_after_first_battle(saved: &Saved, is_at_war: bool) -> bool {
    let campaign = saved.campaign().unwrap();
    campaign.battles_finished() == 1 && campaign.is_at_war() == is_at_war
}

fn specimens(rulebook: &Rulebook) -> Vec<(&'static str, Moment)> {
    let mut specimens: Vec<(_, Moment)> = vec![
        ("finished", is_over),
        ("reaction", |saved| is_reacting(saved.game())),
    ];
    if rulebook.campaign().is_some() {
        specimens.push(("campaign-between", |it| is_after_first_battle(it, false)));
        specimens.push(("campaign-battle", |it| is_after_first_battle(it, true)));
    }
    specimens
}

/// None if the game of this seed never comes to that.
fn play_until(rulebook: &'static Rulebook, kind: &str, moment: Moment, seed: u64) -> Option<Saved> {
    let short = |request| Request {
        seed: Some(Seed(seed)),
        turns: Some(if kind == "reaction" { 4 } else { 2 }),
        ..request
    };
    let mut saved: Saved = if kind.starts_with("campaign") {
        let mut request = short(Request::new(rulebook));
        request.settings = vec![(Id::new("battles"), Id::new("3"))];
        Campaign::start(&request).unwrap().into()
    } else {
        short(Request::quick_battle(rulebook))
            .start()
            .unwrap()
            .into()
    };
    // Sensible players seldom wait to react, and random ones seldom meet.
    let level = [Level::Normal, Level::Random][seed as usize % 2];
    while !moment(&saved) {
        let command = bot::answer(level, &saved.game().briefing()?);
        saved.game_mut().answer(&command, Source::Person).unwrap();
        while saved.move_on().unwrap() {}
    }
    Some(saved)
}

fn add_missing(folder: &Path) {
    for rulebook in &RULEBOOKS {
        for (kind, moment) in specimens(rulebook) {
            let path = folder.join(format!("{}-{kind}.ron", rulebook.id));
            if !path.exists() {
                let saved = (0..100).find_map(|seed| play_until(rulebook, kind, moment, seed));
                let saved = saved.unwrap_or_else(|| panic!("no game for {}", path.display()));
                files::write_text(&path, &to_text(&saved)).unwrap();
                files::write_text(&path.with_extension("txt"), &replayed(&path)).unwrap();
            }
        }
    }
}

fn replayed(path: &Path) -> String {
    let battles = (1..).map_while(|battle| load_record(path, Some(battle)).ok());
    battles.map(|record| positions(&record)).collect()
}

/// The scores and every model, halfway and at the end. Wording is free to change, so it has none.
fn positions(record: &Record) -> String {
    let last = record.journal.commands();
    let position = |commands| {
        let view = (record.journal).view_after(commands, &record.setup, Viewer::Referee);
        let scores = Vec::from_iter(view.seats().map(|seat| view[seat].score.0));
        let models = view.on_table();
        let models = models.map(|it| format!(" {}:{}:{}", it.id, it.base.at, it.wounds));
        let (turn, models) = (view.turn(), String::from_iter(models));
        format!("command {commands}, turn {turn}, scores {scores:?}{models}\n")
    };
    position(last / 2) + &position(last)
}

fn check(path: &Path) {
    let name = path.display();
    let mut saved = load(path).unwrap().saved;
    let shown = files::read_text(&path.with_extension("txt")).unwrap();
    assert_eq!(replayed(path), shown, "{name} replays otherwise");
    let mut queue = Queue::new(|_, briefing| bot::answer(Level::Random, briefing));
    queue.push(Directive::AutoAll);
    queue.drain(&mut saved).unwrap();
    assert!(is_over(&saved), "{name} does not play to its end");
}

#[test]
fn every_old_save_opens_replays_the_same_and_plays_to_its_end() {
    if env::var_os("ADD_OLD_SAVES").is_some() {
        add_missing(&shelf().join(format!("format-{FORMAT}")));
    }
    for format in 1..=FORMAT {
        let saves = files::ron_files(&shelf().join(format!("format-{format}")));
        assert!(!saves.is_empty(), "format {format} has no specimens");
        saves.iter().for_each(|path| check(path));
    }
}
