//! `sandtable sim`

mod account;
mod totals;

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::output::Output;
use super::saves;
use super::setup::SetupFlags;
use crate::bot;
use crate::dice::Seed;
use crate::engine::{Game, Seat, Setup, Source};
use crate::rules::Request;
use crate::save::contained;
use totals::{Totals, Verdict};

/// A game that is still going after so many commands has stalled.
const MOST_COMMANDS: usize = 200_000;

/// Play the computer against itself many times, to see whether a game is fair
///
/// Seats that --bot does not name play at normal. Each game's seed follows from --seed, so the
/// result is the same on any number of threads.
#[derive(Args)]
pub struct Sim {
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Plays each seed twice, the second time with the two computer players in each other's seats
    #[arg(long)]
    swap: bool,
    /// Saves every game in this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: SetupFlags,
}

impl Sim {
    pub fn execute(self) -> Result<Output> {
        let mut request = self.setup.request()?;
        let seed = *request.seed.get_or_insert_with(Seed::fresh);
        let setup = seat_computers(&mut request)?;
        ensure!(
            !self.swap || setup.players.len() == 2,
            "--swap needs a game of two seats"
        );
        let began = Instant::now();
        let totals = self.play_all(&request, seed, setup.players.len())?;
        let account = account::Account {
            setup: &setup,
            totals: &totals,
            is_swapped: self.swap,
            seconds: began.elapsed().as_secs_f64(),
        };
        Ok(if self.json {
            Output::json(&account.json())
        } else {
            Output::text(account)
        })
    }

    fn play_all(&self, request: &Request, seed: Seed, seats: usize) -> Result<Totals> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} to go")?;
        let progress = ProgressBar::new(self.games.into()).with_style(style);
        let totals = Mutex::new(Totals::new(seats));
        let play = |index| {
            let verdict = self.play_one(request, seed, index)?;
            totals.lock().expect("no game has panicked").add(&verdict);
            progress.inc(1);
            anyhow::Ok(())
        };
        let played = (pool.build()?).install(|| (0..self.games).into_par_iter().try_for_each(play));
        progress.finish_and_clear();
        played.map(|()| totals.into_inner().expect("no game has panicked"))
    }

    fn play_one(&self, request: &Request, first_seed: Seed, index: u32) -> Result<Verdict> {
        let is_swapped = self.swap && index % 2 == 1;
        let seed = first_seed.derive((index - u32::from(is_swapped)).into());
        let mut request = Request {
            seed: Some(seed),
            ..request.clone()
        };
        if is_swapped {
            let levels = request.computers.values().copied().rev();
            request.computers = Seat::all(2).zip(levels).collect();
        }
        let number = index + 1;
        let played = contained(|| self.play_out(&request)).unwrap_or_else(|why| Err(why.into()));
        let game = played.with_context(|| format!("game {number}, seed {seed}"))?;
        if let Some(folder) = &self.keep {
            let digits = self.games.to_string().len();
            let name = format!("{}-{first_seed}-{number:0digits$}.ron", request.rulebook.id);
            saves::store(&folder.join(name), &game, true)?;
        }
        Ok(Verdict::of(&game, is_swapped))
    }

    fn play_out(&self, request: &Request) -> Result<Game> {
        let mut game = request.start()?;
        if self.keep.is_none() {
            game = game.unwatched();
        }
        while let Some(briefing) = game.briefing() {
            if game.journal().commands() > MOST_COMMANDS {
                bail!("it has not ended after {MOST_COMMANDS} commands");
            }
            let level = game.computer(briefing.question().seat());
            let command = bot::answer(level.unwrap_or_default(), &briefing);
            game.answer(&command, Source::Computer)?;
        }
        Ok(game)
    }
}

/// Gives the computer every seat that it has not got.
fn seat_computers(request: &mut Request) -> Result<Setup> {
    for seat in request.resolve()?.seats() {
        request.computers.entry(seat).or_default();
    }
    Ok(request.resolve()?)
}
