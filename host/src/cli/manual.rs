//! `multicart man` and `multicart completions`: the command line, described for other programs.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;

const FILES: &str = r".SH ENVIRONMENT
.TP
MULTICART_HOME
One folder for all of the player's files, in place of those below.
.SH FILES
.TP
~/.local/share/multicart
Cartridges (drop them into cartridges/), scores, saved games, replays, captures and logs.
.TP
~/.config/multicart/settings.toml
The settings, which may be edited.
.SH EXIT STATUS
0 when done, 1 on a failure, 2 on a wrong call.
";

/// Print the man page
#[derive(Debug, Args)]
pub struct ManArgs {}

impl ManArgs {
    /// One page, with a section for each command.
    pub fn run(self) -> Result<()> {
        let (mut console, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
        console.build();
        let top = clap_mangen::Man::new(console.clone()).section("6");
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        top.render_description_section(&mut page)?;
        top.render_options_section(&mut page)?;
        for command in console
            .get_subcommands()
            .flat_map(|command| [command].into_iter().chain(command.get_subcommands()))
        {
            let (man, mut section) = (clap_mangen::Man::new(command.clone()), Vec::new());
            man.render_synopsis_section(&mut section)?;
            man.render_description_section(&mut section)?;
            man.render_options_section(&mut section)?;
            writeln!(page, ".SH {}", command.get_bin_name().unwrap_or_default().to_uppercase())?;
            for line in String::from_utf8_lossy(&section).lines() {
                writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
            }
        }
        Ok(io::stdout().write_all(&[&page, FILES.as_bytes()].concat())?)
    }
}

/// Print completions for a shell
#[derive(Debug, Args)]
pub struct CompletionsArgs {
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Result<()> {
        // Through a buffer, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "multicart", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
