//! The command line: flags in, text and an exit status out. One file a subcommand.

mod campaign;
mod force;
mod list;
mod new;
mod odds;
mod output;
mod play;
mod position;
mod run;
mod saves;
mod setup;
mod show;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    Show(show::Show),
    Run(run::Run),
    Verify(verify::Verify),
    Recover(play::Recover),
    List(list::List),
    #[command(subcommand)]
    Force(force::ForceCommand),
    Odds(odds::Odds),
    #[command(subcommand)]
    Campaign(campaign::CampaignCommand),
}

pub fn main() -> ExitCode {
    output::finish(execute(Cli::parse().command))
}

fn execute(command: Option<Command>) -> anyhow::Result<Output> {
    match command {
        None => tui::menu().map(Output::farewell),
        Some(Command::New(command)) => command.execute(),
        Some(Command::Play(command)) => command.execute(),
        Some(Command::Show(command)) => command.execute(),
        Some(Command::Run(command)) => command.execute(),
        Some(Command::Verify(command)) => command.execute(),
        Some(Command::Recover(command)) => command.execute(),
        Some(Command::List(command)) => command.execute(),
        Some(Command::Force(command)) => command.execute(),
        Some(Command::Odds(command)) => command.execute(),
        Some(Command::Campaign(command)) => command.execute(),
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
