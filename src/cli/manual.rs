//! `sandtable completions` and `sandtable man`

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::output::Output;

/// Print a script with which a shell completes sandtable's commands and flags
#[derive(Args)]
pub struct Completions {
    /// The shell that is to read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn execute(self, mut program: Command) -> Result<Output> {
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        Ok(Output::text(String::from_utf8(script)?))
    }
}

/// One page for the program and all its commands, so that there is one file to install.
pub fn man_page(program: Command) -> Result<Output> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    let mut page = String::from_utf8(page)?;
    page += ".SH COMMANDS\n";
    program
        .get_subcommands()
        .for_each(|it| describe(it, &mut page));
    page += ".SH NOTES\n";
    page += &verbatim(&program.get_after_help().unwrap_or_default().to_string());
    Ok(Output::text(page))
}

fn describe(command: &Command, page: &mut String) {
    if command.has_subcommands() {
        return command.get_subcommands().for_each(|it| describe(it, page));
    }
    const WIDTH: usize = 72;
    let help = command.clone().term_width(WIDTH).render_long_help();
    let name = command.get_bin_name().unwrap_or(command.get_name());
    page.extend([
        ".SS ",
        name,
        "\n.nf\n",
        &verbatim(&help.to_string()),
        ".fi\n",
    ]);
}

/// Text in which roff finds no request and no escape.
fn verbatim(text: &str) -> String {
    let line = |line: &str| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-"));
    text.lines().map(line).collect()
}
