//! A game as one viewer may know it, and its form in JSON.

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use crate::engine::{Model, Playable, Question, Seat, Subject, View, Viewer};
use crate::force::Points;
use crate::id::Id;
use crate::rules::Campaign;
use crate::save::Saved;

#[derive(Args)]
pub struct ViewFlags {
    /// Shows that seat's secrets, and no other seat's question [default: what every seat may know]
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<Seat>,
    /// Prints one JSON object
    #[arg(long)]
    pub json: bool,
}

impl ViewFlags {
    pub fn viewer(&self, saved: &Saved) -> Result<Viewer> {
        viewer_for(self.seat, saved.whole().setup().players.len())
    }
}

pub fn viewer_for(seat: Option<Seat>, seats: usize) -> Result<Viewer> {
    let Some(seat) = seat else {
        return Ok(Viewer::Public);
    };
    ensure!(
        seat.index() < seats,
        "there is no seat {seat} in a game of {seats}"
    );
    Ok(Viewer::Seat(seat))
}

/// Whoever names no seat is taken to be running the game for all of them.
pub fn may_read(viewer: Viewer, question: &Question) -> bool {
    viewer == Viewer::Public || viewer.knows_secrets_of(question.seat())
}

#[derive(Serialize)]
pub struct PositionJson<'a> {
    rules: &'static str,
    scenario: &'a Id,
    turn: u16,
    phase: &'a str,
    commands: usize,
    over: bool,
    winner: Option<u8>,
    players: Vec<&'a str>,
    scores: Vec<Points>,
    table: TableJson,
    models: Vec<ModelJson<'a>>,
    tokens: Vec<TokenJson<'a>>,
    question: Option<QuestionJson<'a>>,
    #[serde(flatten)]
    campaign: Option<CampaignJson>,
}

#[derive(Serialize)]
struct CampaignJson {
    battles: usize,
    in_battle: bool,
    standings: Vec<Points>,
}

#[derive(Serialize)]
struct TableJson {
    width: i16,
    depth: i16,
    terrain: Vec<String>,
    ground: Vec<String>,
}

#[derive(Serialize)]
struct ModelJson<'a> {
    id: String,
    unit: String,
    seat: Option<u8>,
    model: Option<&'a Id>,
    at: Option<String>,
    facing: Option<&'static str>,
    alive: bool,
    wounds: u16,
    marks: Vec<String>,
}

#[derive(Serialize)]
struct TokenJson<'a> {
    name: &'a str,
    cells: Vec<String>,
}

#[derive(Serialize)]
struct QuestionJson<'a> {
    seat: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<Vec<String>>,
}

impl<'a> PositionJson<'a> {
    pub fn of(saved: &'a Saved, viewer: Viewer) -> Self {
        let (game, outcome) = (saved.game(), saved.outcome());
        let view = game.view(viewer);
        let sides = || view.seats().map(|seat| &view[seat]);
        let tokens = view.tokens().values().map(|token| TokenJson {
            name: &token.name,
            cells: strings(&token.cells),
        });
        Self {
            rules: saved
                .campaign()
                .map_or(game.rulebook(), Campaign::rulebook)
                .id,
            scenario: &game.setup().scenario,
            turn: view.turn(),
            phase: view.phase(),
            commands: game.journal().commands(),
            over: outcome.is_some(),
            winner: outcome.and_then(|it| it.winner).map(Seat::number),
            players: sides().map(|side| &*side.name).collect(),
            scores: sides().map(|side| side.score).collect(),
            table: TableJson {
                width: view.map().width(),
                depth: view.map().depth(),
                terrain: view.map().terrain_rows(),
                ground: view.map().ground_rows(),
            },
            models: view.models().map(|it| ModelJson::of(it, view)).collect(),
            tokens: tokens.collect(),
            question: game.question().map(|it| QuestionJson::of(it, viewer)),
            campaign: saved.campaign().map(CampaignJson::of),
        }
    }
}

impl CampaignJson {
    fn of(campaign: &Campaign) -> Self {
        let view = campaign.interludes().view(Viewer::Public);
        Self {
            battles: campaign.battles_finished(),
            in_battle: campaign.is_at_war(),
            standings: view.seats().map(|seat| view[seat].score).collect(),
        }
    }
}

impl<'a> ModelJson<'a> {
    fn of(model: &'a Model, view: &View) -> Self {
        let subjects = [Subject::from(model.id), model.unit.into()];
        Self {
            id: model.id.to_string(),
            unit: model.unit.to_string(),
            seat: model.seat.map(Seat::number),
            model: model.card.model.as_ref(),
            at: model.at().map(|cell| cell.to_string()),
            facing: model.at().map(|_| model.base.facing.abbreviation()),
            alive: model.is_alive(),
            wounds: model.wounds,
            marks: strings(subjects.into_iter().flat_map(|it| view.marks(it))),
        }
    }
}

impl<'a> QuestionJson<'a> {
    fn of(question: &'a Question, viewer: Viewer) -> Self {
        let readable = may_read(viewer, question).then_some(question);
        Self {
            seat: question.seat().number(),
            prompt: readable.map(Question::prompt),
            answers: readable.map(|question| strings(question.answers())),
        }
    }
}

pub fn strings(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
