//! The totals of a simulation, for people and as JSON.

use std::fmt;

use serde_json::{Value, json};

use super::totals::{Share, Totals};
use crate::engine::{Player, Setup};
use crate::report::{columns, counted};

const BARS: i64 = 12;
const LONGEST_BAR: u64 = 40;

pub struct Account<'a> {
    pub setup: &'a Setup,
    pub totals: &'a Totals,
    pub is_swapped: bool,
    pub seconds: f64,
}

impl Account<'_> {
    pub fn json(&self) -> Value {
        let totals = self.totals;
        let interval = |&wins: &u64| Share(wins, totals.games).interval();
        let margins = totals.histogram(BARS).into_iter();
        let margins = margins.map(|([from, to], n)| json!({"from": from, "to": to, "games": n}));
        let units = totals.units.iter().map(|((seat, id, name), unit)| {
            json!({
                "seat": seat, "id": id, "name": name, "points": unit.mean_worth(),
                "destroyed": unit.mean_destroyed(), "lived": unit.lived().rate(),
            })
        });
        json!({
            "games": totals.games,
            "wins": totals.wins,
            "draws": totals.draws(),
            "intervals": Vec::from_iter(totals.wins.iter().map(interval)),
            "player_wins": totals.player_wins,
            "first_wins": totals.first_wins,
            "margins": Vec::from_iter(margins),
            "units": Vec::from_iter(units),
            "turns": self.mean_turns(),
            "seed": self.setup.seed,
            "decisions": totals.decisions,
            "seconds": self.seconds,
        })
    }

    fn mean_turns(&self) -> f64 {
        self.totals.turns as f64 / self.totals.games as f64
    }

    fn wins(&self) -> String {
        let totals = self.totals;
        let mut rows = vec![["Of all games", "", "", "95% interval"].map(String::from)];
        for (player, &wins) in self.setup.players.iter().zip(&totals.wins) {
            let level = (!self.is_swapped).then(|| format!(", {}", level(player)));
            let (name, force) = (&player.name, &player.force.name);
            let title = format!("{name} ({force}{})", level.unwrap_or_default());
            rows.push(share_row(&title, Share(wins, totals.games)));
        }
        rows.push(share_row("Draws", Share(totals.draws(), totals.games)));
        rows.push(["Of those that were won", "", "", ""].map(String::from));
        let of_decided = |wins| Share(wins, totals.decided());
        rows.push(share_row("First to act", of_decided(totals.first_wins)));
        if self.is_swapped {
            for (player, &wins) in self.setup.players.iter().zip(&totals.player_wins) {
                let title = format!("{}, in either seat", level(player));
                rows.push(share_row(&title, of_decided(wins)));
            }
        }
        columns("", rows)
    }

    fn margins(&self) -> String {
        let bars = self.totals.histogram(BARS);
        let tallest = bars.iter().map(|(_, games)| *games).fold(1, u64::max);
        let row = |([from, to], games): ([i64; 2], u64)| {
            let bar = "#".repeat((games * LONGEST_BAR).div_ceil(tallest) as usize);
            let span = if from == to {
                format!("{from:>+5}")
            } else {
                format!("{from:>+5} to {to:>+5}")
            };
            [span, games.to_string(), bar]
        };
        let (name, rows) = (&self.setup.players[0].name, bars.into_iter().map(row));
        format!("{name}'s lead on points\n{}", columns("  ", rows))
    }

    fn units(&self) -> String {
        let mut rows = vec![["Unit", "", "points", "destroyed", "lived"].map(String::from)];
        for ((seat, id, name), unit) in &self.totals.units {
            rows.push([
                format!("  {}", self.setup.players[seat.index()].name),
                format!("{name} ({id})"),
                format!("{:>6.0}", unit.mean_worth()),
                format!("{:>9.1}", unit.mean_destroyed()),
                format!("{:>4.0}%", 100.0 * unit.lived().rate()),
            ]);
        }
        columns("", rows)
    }
}

impl fmt::Display for Account<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (setup, decisions) = (self.setup, self.totals.decisions);
        let games = counted(self.totals.games as usize, "game");
        let (rules, scenario, seed) = (&setup.rules, &setup.scenario, setup.seed);
        let turns = self.mean_turns();
        writeln!(
            f,
            "{rules}, {scenario}, seed {seed}: {games} of {turns:.1} turns on average\n"
        )?;
        for part in [self.wins(), self.margins(), self.units()] {
            writeln!(f, "{part}")?;
        }
        let (seconds, speed) = (self.seconds, decisions as f64 / self.seconds);
        write!(
            f,
            "{decisions} decisions in {seconds:.2} s, {speed:.0} a second"
        )
    }
}

fn level(player: &Player) -> &'static str {
    player.computer.unwrap_or_default().name()
}

fn share_row(title: &str, share: Share) -> [String; 4] {
    let [least, most] = share.interval().map(|end| 100.0 * end);
    [
        format!("  {title}"),
        share.0.to_string(),
        format!("{:>5.1}%", 100.0 * share.rate()),
        format!("{least:.1} to {most:.1}%"),
    ]
}
