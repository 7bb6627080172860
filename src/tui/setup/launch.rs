//! From a request to a battle on the screen.

use crate::bot;
use crate::dice::Seed;
use crate::engine::{BadSetup, Directive, Game, Player, Queue, Record, Rulebook, Setup};
use crate::save::SaveFile;
use crate::tui::battle;
use crate::tui::screen::{AnyScreen, Context};
use crate::tui::settings::give_usual_answers;

/// Opens a game in a new save of its own.
pub fn play(game: Game, cx: &mut Context) -> AnyScreen {
    let file = SaveFile::fresh(&cx.home.saves(), &game);
    battle::start(file, game, None, cx)
}

/// As [`play`], with the standing answer that the settings give a new game.
pub fn begin(mut game: Game, cx: &mut Context) -> AnyScreen {
    give_usual_answers(&mut game, &cx.home);
    play(game, cx)
}

/// With every unit where the computer would put it.
pub fn deployed(mut game: Game) -> Result<Game, BadSetup> {
    let deployment = Queue::new(bot::answer).obey(&mut game, &Directive::AutoDeploy.into());
    deployment.map(|()| game).map_err(BadSetup::new)
}

/// The same battle with fresh dice, and each player leading the next one's force.
pub fn rematch(rulebook: &'static Rulebook, record: &Record) -> Result<Game, BadSetup> {
    let mut players = record.setup.players.clone();
    for (player, computer) in players.iter_mut().zip(&record.computers) {
        player.computer = *computer;
    }
    let setup = Setup {
        seed: Seed::fresh(),
        players: swapped(&players),
        placements: rulebook.starts(&record.setup.scenario),
        ..Setup::clone(&record.setup)
    };
    Game::start(rulebook, setup)
}

/// The players change seats, so that an attacker now defends; a name that is only a seat's colour
/// stays with the seat. If that would change nothing, the forces change seats instead.
fn swapped(players: &[Player]) -> Vec<Player> {
    let next = || players.iter().cycle().skip(1);
    let seats = players.iter().zip(next()).zip(Setup::COLOURS);
    let reseated = seats.map(|((sitter, mover), colour)| {
        let is_colour = Setup::COLOURS.contains(&mover.name.as_str());
        Player {
            name: if is_colour { colour } else { &mover.name }.to_owned(),
            computer: mover.computer,
            force: sitter.force.clone(),
        }
    });
    let reseated: Vec<_> = reseated.collect();
    if reseated != players {
        return reseated;
    }
    let rearmed = |(player, next): (&Player, &Player)| Player {
        force: next.force.clone(),
        ..player.clone()
    };
    players.iter().zip(next()).map(rearmed).collect()
}
