//! `sandtable run`

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;
use textwrap::WordSplitter;

use super::output::Output;
use super::position::{PositionJson, ViewFlags};
use super::saves::SavePath;
use super::show::standing_line;
use crate::engine::{Entry, Game, Log, Order, Playable, Queue, Rulebook, Viewer};
use crate::rules::RULEBOOKS;
use crate::save::{Savable, Saved};
use crate::{bot, files};

/// Apply text commands to a saved game, one a line
///
/// It is all or nothing: a bad line is named with its reason, no roll is printed, and the save is
/// left as it was. Blank lines and # comments are skipped. Seats given to --bot answer by
/// themselves.
#[derive(Args)]
#[command(after_help = verbs())]
pub struct Run {
    /// The save's path, or its name in the data folder
    save: SavePath,
    /// The file of commands [default: standard input]
    script: Option<PathBuf>,
    #[command(flatten)]
    view: ViewFlags,
}

const SHARED_VERBS: &str = "\
Commands in every game:
  VERB WORD...            An answer to the open question, such as `move a.3 C8` or `end`.
                          `sandtable show SAVE` lists those that are legal now.
  yes, no                 The answers to a plain question
  roll N                  The face of a die, in a game set up with --dice manual
  auto                    The computer answers the open question
  auto deploy             It answers every question until turn 1 begins
  auto all                It answers every question, to the end
  undo                    Takes back a person's last answer, if no die or secret followed it
  take-back               The same whatever followed, by agreement; the log records it
  concede                 The seat that is being asked gives up
  computer SEAT LEVEL     Hands a seat to the computer (random, easy, normal, hard) or back (off)
  standing UNIT TOPIC HOW Answers a kind of question for good. UNIT and TOPIC may be `all`;
                          HOW is ask, never, always, or always INCHES
  referee CHANGE          Changes a model by hand, if every other seat answers `agree`:
                          move MODEL CELL, wounds MODEL COUNT, mark MODEL MARKER,
                          unmark MODEL MARKER, remove MODEL, restore MODEL CELL
  SEAT: COMMAND           Refused unless that seat is being asked";

fn verbs() -> String {
    const WIDTH: usize = 100;
    const INDENT: usize = 26;
    let line = |rulebook: &Rulebook| {
        let between_battles = rulebook.campaign().map(|it| it.verbs).unwrap_or_default();
        let verbs = BTreeSet::from_iter(rulebook.verbs.iter().chain(between_battles).copied());
        let [first, rest] = [rulebook.id, ""].map(|id| format!("  {id:0$}", INDENT - 2));
        let layout = textwrap::Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
        let layout = layout.initial_indent(&first).subsequent_indent(&rest);
        textwrap::fill(&Vec::from_iter(verbs).join(" "), layout) + "\n"
    };
    let lines = String::from_iter(RULEBOOKS.iter().map(line));
    format!("{SHARED_VERBS}\n\nEach ruleset's own verbs:\n{lines}")
}

#[derive(Serialize)]
struct RunJson<'a> {
    #[serde(flatten)]
    position: PositionJson<'a>,
    log: Vec<&'a str>,
}

impl Run {
    pub fn execute(self) -> Result<Output> {
        let (mut file, before) = self.save.open()?;
        let viewer = self.view.viewer(&before)?;
        let mut game = before.clone();
        obey(&mut game, &self.read_script()?)?;
        if game.content() != before.content() {
            file.write(&game)?;
        }
        let news = news(&before, &game, viewer);
        Ok(if self.view.json {
            Output::json(&RunJson {
                position: PositionJson::of(&game, viewer),
                log: news.iter().map(|entry| entry.text.as_str()).collect(),
            })
        } else {
            Output::text(
                String::from_iter(news.iter().map(lines)) + &standing_line(game.game(), viewer),
            )
        })
    }

    fn read_script(&self) -> Result<String> {
        match self
            .script
            .as_deref()
            .filter(|path| path.as_os_str() != "-")
        {
            Some(path) => Ok(files::read_text(path)?),
            None => files::read_stream(io::stdin()).context("standard input"),
        }
    }
}

fn obey(game: &mut Saved, script: &str) -> Result<()> {
    let mut queue = Queue::new(bot::answer);
    queue.drain(game)?;
    for (number, line) in files::meaningful_lines(script) {
        let mut obey_line = || {
            queue.push(line.parse::<Order>()?);
            anyhow::Ok(queue.drain(game)?)
        };
        obey_line().with_context(|| format!("line {number}"))?;
    }
    Ok(())
}

/// An action that was under way has grown since, so it is told again from its start.
fn news(before: &Saved, after: &Saved, viewer: Viewer) -> Vec<Entry> {
    let reader = player(after.game(), viewer);
    let [old, mut new] = [before, after].map(|saved| story(saved, viewer, reader));
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new);
    new.split_off(same.count())
}

/// The whole log. A campaign's has each battle where it was fought. Its games may seat the
/// players in different orders, so secrets are told only where the seat is the `reader`'s.
fn story(saved: &Saved, viewer: Viewer, reader: Option<&str>) -> Vec<Entry> {
    let log = |game: &Game| {
        let is_same_player = player(game, viewer) == reader;
        let viewer = if is_same_player {
            viewer
        } else {
            Viewer::Public
        };
        Log::of(game.setup(), viewer, game.journal())
            .entries()
            .to_vec()
    };
    let mut entries = log(saved.whole());
    let Some(campaign) = saved.campaign() else {
        return entries;
    };
    let reports = campaign.reports().chain([usize::MAX]);
    let mut story = Vec::new();
    for (battle, reported_at) in campaign.battles().iter().zip(reports) {
        let earlier = entries.partition_point(|entry| entry.moment < reported_at);
        story.extend(entries.drain(..earlier).chain(log(battle)));
    }
    story.extend(entries);
    story
}

fn player(game: &Game, viewer: Viewer) -> Option<&str> {
    match viewer {
        Viewer::Seat(seat) => Some(&game.setup().players.get(seat.index())?.name),
        Viewer::Public | Viewer::Referee => None,
    }
}

fn lines(entry: &Entry) -> String {
    let details = entry.details.iter().map(|line| format!("    {line}\n"));
    format!("{}\n{}", entry.text, String::from_iter(details))
}
