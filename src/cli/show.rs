//! `sandtable show`

use std::collections::HashMap;

use anyhow::Result;
use clap::Args;

use super::output::Output;
use super::position::{PositionJson, ViewFlags, may_read, strings};
use super::saves::SavePath;
use crate::engine::{
    Draft, Game, Model, Playable, Presence, Question, Seat, Subject, Token, Unit, View, Viewer,
    Word, name_of, verdict,
};
use crate::report::{Plan, columns, counted};
use crate::rules::Campaign;
use crate::save::Saved;

/// Print the table, the rosters, the open question and its legal answers
///
/// Where answers differ only in their cells, the text gives one and counts the rest; --json lists
/// them all.
#[derive(Args)]
pub struct Show {
    /// The save's path, or its name in the data folder
    save: SavePath,
    #[command(flatten)]
    view: ViewFlags,
}

impl Show {
    pub fn execute(self) -> Result<Output> {
        let mut saved = self.save.load()?;
        while saved.move_on()? {}
        let viewer = self.view.viewer(&saved)?;
        Ok(if self.view.json {
            Output::json(&PositionJson::of(&saved, viewer))
        } else {
            Output::text(page(&saved, viewer))
        })
    }
}

fn page(saved: &Saved, viewer: Viewer) -> String {
    let game = saved.game();
    let view = game.view(viewer);
    let mut parts = Vec::from_iter(saved.campaign().map(standings));
    if saved.campaign().is_none_or(Campaign::is_at_war) {
        parts.extend([heading(game, view), table(view)]);
    }
    let sides = view.seats().map(Some).chain([None]);
    parts.extend(sides.filter_map(|seat| roster(view, seat)));
    let question = game.question().filter(|it| may_read(viewer, it));
    parts.push(standing_line(game, viewer) + "\n" + &question.map(answers).unwrap_or_default());
    parts.join("\n")
}

/// Who is asked what, or how the game ended.
pub fn standing_line(game: &Game, viewer: Viewer) -> String {
    let view = game.view(viewer);
    let Some(question) = game.question() else {
        let result = view.outcome().map(|outcome| verdict(view, outcome));
        return format!("The game is over: {}", result.unwrap_or_default());
    };
    let asked = format!("{} (seat {})", view[question.seat()].name, question.seat());
    if may_read(viewer, question) {
        format!("{asked} is asked: {}", question.prompt())
    } else {
        format!("{asked} is being asked")
    }
}

fn standings(campaign: &Campaign) -> String {
    let view = campaign.interludes().view(Viewer::Public);
    let standing = |seat: Seat| format!("{} {}", view[seat].name, view[seat].score);
    format!(
        "{} campaign, {} fought: {}\n",
        campaign.rulebook().name,
        counted(campaign.battles_finished(), "battle"),
        strings(view.seats().map(standing)).join(", ")
    )
}

fn heading(game: &Game, view: &View) -> String {
    let turn = match (view.turn(), view.last_turn()) {
        (0, _) => "Deployment".to_owned(),
        (turn, Some(last)) => format!("Turn {turn} of {last}"),
        (turn, None) => format!("Turn {turn}"),
    };
    let mut facts = strings([game.rulebook().name, view.map().name(), &turn, view.phase()]);
    facts.retain(|fact| !fact.is_empty());
    facts.extend(strings(view.marks(Subject::Table)));
    let announced = view.announcements().iter();
    let goals = announced.map(|(title, meaning)| format!("{title}: {meaning}\n"));
    format!("{}\n{}", facts.join(", "), String::from_iter(goals))
}

fn table(view: &View) -> String {
    let plan = Plan::of(view);
    let key = |token: &Token| {
        let at = token.cells.first().map(|cell| format!(" at {cell}"));
        format!(
            "{0}{0} {1}{2}\n",
            token.glyph,
            token.name,
            at.unwrap_or_default()
        )
    };
    let tokens: String = view.tokens().values().map(key).collect();
    format!("{plan}{}\n{tokens}", plan.legend())
}

/// None if nobody is on that side.
fn roster(view: &View, seat: Option<Seat>) -> Option<String> {
    let units = view.units().iter();
    let units = units.filter(|unit| unit.seat == seat && !unit.members.is_empty());
    let units: String = units.map(|unit| unit_lines(view, unit)).collect();
    match seat {
        Some(seat) => {
            let (side, marks) = (&view[seat], marks(view, seat));
            let title = format!("{} (seat {seat}), score {}  {marks}", side.name, side.score);
            Some(format!("{}\n{units}", title.trim_end()))
        }
        None => (!units.is_empty()).then(|| format!("Neutral\n{units}")),
    }
}

fn unit_lines(view: &View, unit: &Unit) -> String {
    let title = columns("  ", [[name_of(view, unit.id), marks(view, unit.id)]]);
    title + &columns("    ", view.members(unit.id).map(|it| model_row(view, it)))
}

fn model_row(view: &View, model: &Model) -> Vec<String> {
    let mut row = vec![model.id.to_string(), model.card.name.to_string()];
    row.push(match model.presence {
        Presence::OnTable => format!("{} {}", model.base.at, model.base.facing.abbreviation()),
        Presence::Reserve => "off the table".to_owned(),
        Presence::Removed => "gone".to_owned(),
    });
    if model.is_alive() {
        row.push(format!("wounds {}/{}", model.wounds, model.card.wounds));
        row.push(marks(view, model.id));
    }
    row
}

fn marks(view: &View, subject: impl Into<Subject>) -> String {
    strings(view.marks(subject)).join(", ")
}

fn answers(question: &Question) -> String {
    let mut kinds: Vec<(Draft, usize)> = Vec::new();
    let mut places = HashMap::new();
    for draft in question.blank().completions() {
        let words = draft.words().iter();
        let shape = strings(words.filter(|word| !matches!(word, Word::Cell(_))));
        let place = *places.entry(shape).or_insert(kinds.len());
        match kinds.get_mut(place) {
            Some((_, others)) => *others += 1,
            None => kinds.push((draft, 0)),
        }
    }
    let row = |(draft, others): &(Draft, usize)| {
        let remark = match others {
            0 => draft.preview().and_then(|it| it.lines.first()).cloned(),
            others => Some(format!("or {}", counted(*others, "other cell"))),
        };
        [draft.command().to_string(), remark.unwrap_or_default()]
    };
    columns("  ", kinds.iter().map(row))
}
