//! `multicart replay`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Args;

use super::warn;
use crate::{
    catalog::Catalog,
    play::{self, journal::Journal, script::state_line},
    store::Home,
};

/// Show a replay or a suspended game
#[derive(Debug, Args)]
pub struct Replay {
    file: PathBuf,
    /// Re-run it with no display, and print the final state line
    #[arg(long)]
    verify: bool,
}

impl Replay {
    pub fn run(self, home: &Home) -> Result<()> {
        let name = || self.file.display().to_string();
        let decoded = Journal::read(&self.file).with_context(name)?;
        if decoded.torn > 0 {
            warn(format_args!(
                "{}: it is cut short or damaged at byte {}, and ends there",
                name(),
                decoded.sound
            ));
        }
        let installed = Catalog::scan(home).open(&decoded.journal.header.game).ok();
        let mut machine = play::verify(home, installed, decoded.journal, &mut |_| true).with_context(name)?;
        Ok(writeln!(io::stdout(), "{}", state_line(&mut machine).with_context(name)?)?)
    }
}
