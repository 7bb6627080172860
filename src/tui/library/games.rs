//! Saved games, and the samples.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Entry, Shelf, Wording};
use crate::engine::{Entry as LogEntry, EntryKind, Log, Record, Rulebook, View, Viewer};
use crate::files::Home;
use crate::report::counted;
use crate::rules::{self, Campaign};
use crate::save::{self, Listed, Sample, Summary};
use crate::tui::campaign::{Records, Tab};
use crate::tui::preview::short_name;
use crate::tui::replay::Replay;
use crate::tui::screen::{AnyScreen, Context, Transition};
use crate::tui::setup::NewGame;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, text};
use crate::tui::{battle, board, preview};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Games {
    /// Those that are not over.
    ToContinue,
    /// All of them, and then the samples.
    ToReplay,
}

pub enum Item {
    Saved(PathBuf, Summary),
    Sample(Sample),
}

pub struct Opened {
    rulebook: &'static Rulebook,
    campaign: Option<Campaign>,
    /// Of a campaign, its latest battle, or before any what has led up to that.
    record: Record,
    view: View,
    /// The last lines of its log.
    recap: Vec<LogEntry>,
}

impl Shelf for Games {
    type Item = Item;
    type Whole = Opened;

    fn wording(&self) -> Wording {
        let (title, verb) = match self {
            Self::ToContinue => ("Continue", "play"),
            Self::ToReplay => ("Replay", "watch"),
        };
        Wording {
            title,
            thing: "game",
            verb,
        }
    }

    fn entries(&self, home: &Home) -> Vec<Entry<Item>> {
        let saves = save::list(&home.saves()).into_iter();
        match self {
            Self::ToContinue => {
                let is_over =
                    |game: &Listed| game.summary.as_ref().is_ok_and(|it| it.result.is_some());
                saves.filter(|game| !is_over(game)).map(saved).collect()
            }
            Self::ToReplay => saves
                .map(saved)
                .chain(save::samples().into_iter().map(sample))
                .collect(),
        }
    }

    fn describe(item: &Item, theme: &Theme) -> Vec<Line<'static>> {
        let (Item::Saved(_, summary) | Item::Sample(Sample { summary, .. })) = item;
        let rules = rules::find(&summary.rules).map_or(summary.rules.as_str(), |it| short_name(it));
        let stage = match (summary.battles, &summary.result, summary.turn) {
            (Some(_), ..) => "campaign".to_owned(),
            (None, Some(_), _) => "over".to_owned(),
            (None, None, 0) => "deployment".to_owned(),
            (None, None, turn) => format!("turn {turn}"),
        };
        let sides = summary
            .players
            .iter()
            .enumerate()
            .map(|(index, (name, score))| {
                let name = Span::styled(name.clone(), theme.seat(Some(index)).name.not_bold());
                text::concat([text::fit(name, 10), format!(" {score}  ").into()])
            });
        vec![
            Line::styled(format!("{rules} · {stage}"), theme.dim),
            text::concat(sides),
        ]
    }

    fn read(item: &Item) -> anyhow::Result<Opened> {
        const RECAP: usize = 8;
        let campaign = match item {
            Item::Saved(
                path,
                Summary {
                    battles: Some(_), ..
                },
            ) => save::load(path)?.saved.campaign().cloned(),
            Item::Saved(..) | Item::Sample(_) => None,
        };
        let record = match (item, &campaign) {
            (_, Some(campaign)) => campaign
                .battles()
                .last()
                .unwrap_or(campaign.interludes())
                .record(),
            (Item::Saved(path, _), None) => save::load_record(path, None)?,
            (Item::Sample(sample), None) => sample.record(),
        };
        let log = Log::of(&record.setup, Viewer::Public, &record.journal);
        let deeds = log
            .entries()
            .iter()
            .filter(|it| !matches!(it.kind, EntryKind::Phase));
        let mut recap: Vec<_> = deeds.rev().take(RECAP).cloned().collect();
        recap.reverse();
        Ok(Opened {
            rulebook: rules::find(&record.setup.rules)?,
            view: record.journal.view(&record.setup, Viewer::Public),
            campaign,
            record,
            recap,
        })
    }

    fn draw(opened: &Opened, area: Rect, canvas: &mut Canvas) {
        let Opened {
            rulebook,
            record,
            view,
            recap,
            ..
        } = opened;
        let (scenario, _) = view.scenario();
        let inside = canvas.panel(area, scenario);
        let rows = (inside.height / 6).min(recap.len() as u16);
        let mut words = preview::sides(&record.setup, rulebook, canvas.theme);
        words.extend((0..rows).map(|_| Line::default()));
        let table = preview::above(words, inside, canvas);
        preview::draw_view(view, table, canvas);
        let foot = Rect::new(inside.x + 1, inside.bottom() - rows, inside.width - 2, rows);
        board::draw_log_tail(recap, foot, canvas);
    }

    fn open(
        &self,
        opened: &Opened,
        path: Option<&Path>,
        cx: &mut Context,
    ) -> anyhow::Result<Transition> {
        Ok(match (self, path, &opened.campaign) {
            (Self::ToContinue, Some(path), _) => Transition::Replace(battle::open(path, cx)?),
            (.., Some(campaign)) => {
                Transition::push(Records::new(campaign.clone(), Viewer::Public, Tab::Battles))
            }
            _ => Transition::push(Replay::new(opened.rulebook, opened.record.clone())),
        })
    }

    fn create(&self, cx: &mut Context) -> Transition {
        Transition::replace(NewGame::new(&cx.home))
    }

    /// It offers the save before, if that is sound.
    fn salvage(path: &Path, cx: &mut Context) -> Option<AnyScreen> {
        battle::open(path, cx).ok()
    }

    fn rename(path: &Path, name: &str) -> anyhow::Result<()> {
        Ok(save::rename(path, name).map(drop)?)
    }

    fn delete(path: &Path) -> anyhow::Result<()> {
        Ok(save::delete(path)?)
    }
}

fn saved(game: Listed) -> Entry<Item> {
    let age = SystemTime::now()
        .duration_since(game.modified)
        .unwrap_or_default();
    let item = game
        .summary
        .map(|summary| Item::Saved(game.path.clone(), summary));
    Entry {
        name: game.name,
        path: Some(game.path),
        note: ago(age.as_secs()),
        item: item.map_err(|error| error.to_string()),
    }
}

fn sample(sample: Sample) -> Entry<Item> {
    Entry {
        name: sample.name.clone(),
        path: None,
        note: "sample".to_owned(),
        item: Ok(Item::Sample(sample)),
    }
}

fn ago(seconds: u64) -> String {
    const DAY: u64 = 24 * 3600;
    const UNITS: [(u64, &str); 5] = [
        (365 * DAY, "year"),
        (30 * DAY, "month"),
        (DAY, "day"),
        (3600, "hour"),
        (60, "minute"),
    ];
    match UNITS.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => format!("{} ago", counted((seconds / length) as usize, unit)),
        None => "just now".to_owned(),
    }
}
