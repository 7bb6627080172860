//! The command line: flags in, text and an exit status out. One file a subcommand.

mod campaign;
mod force;
mod force_file;
mod list;
mod manual;
mod map;
mod new;
mod odds;
mod output;
mod play;
mod position;
mod replay;
mod run;
mod saves;
mod setup;
mod show;
mod sim;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::files::{Home, assets};
use crate::save::contained;
use crate::tui;
use output::Output;

/// Tabletop miniatures wargames for two people at one terminal
///
/// With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "sandtable", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const AFTER_HELP: &str = "\
Exit status: 0 done; 1 refused (an illegal command or force, an unreadable file, a failed \
verification); 2 wrong usage.

Games, forces, maps and settings that are given no path live in the platform's data folder, or \
in the folder that SANDTABLE_HOME names.";

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Play(play::Play),
    Replay(replay::Replay),
    Show(show::Show),
    Run(run::Run),
    Verify(verify::Verify),
    Recover(play::Recover),
    List(list::List),
    #[command(subcommand)]
    Force(force::ForceCommand),
    #[command(subcommand)]
    Map(map::MapCommand),
    Odds(odds::Odds),
    Sim(sim::Sim),
    #[command(subcommand)]
    Campaign(campaign::CampaignCommand),
    Completions(manual::Completions),
    /// Print the manual page
    Man,
}

/// The `sandtable` program: it obeys this process's arguments.
pub fn run_command_line() -> ExitCode {
    assets::add_home(Home::find());
    let result = execute(Cli::parse().command);
    for fault in assets::take_faults() {
        output::say(format_args!("left out {fault}"));
    }
    output::finish(result)
}

/// Commands that run rules on a stranger's data are contained. Those that open the screen see to
/// that themselves, so that the game is saved first.
fn execute(command: Option<Command>) -> anyhow::Result<Output> {
    match command {
        None => tui::menu().map(Output::text),
        Some(Command::New(command)) => command.execute(),
        Some(Command::Play(command)) => command.execute(),
        Some(Command::Replay(command)) => command.execute(),
        Some(Command::Campaign(command)) => command.execute(),
        Some(Command::Show(command)) => contained(|| command.execute())?,
        Some(Command::Run(command)) => contained(|| command.execute())?,
        Some(Command::Verify(command)) => contained(|| command.execute())?,
        Some(Command::Recover(command)) => command.execute(),
        Some(Command::List(command)) => contained(|| command.execute())?,
        Some(Command::Force(command)) => contained(|| command.execute())?,
        Some(Command::Map(command)) => command.execute(),
        Some(Command::Odds(command)) => contained(|| command.execute())?,
        Some(Command::Sim(command)) => contained(|| command.execute())?,
        Some(Command::Completions(command)) => command.execute(Cli::command()),
        Some(Command::Man) => manual::man_page(Cli::command()),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_flags_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
