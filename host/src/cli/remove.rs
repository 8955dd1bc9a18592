//! `multicart remove`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use multicart_engine::store::Home;

use crate::catalog::{self, OpenError};

/// Take a cartridge off the shelf. Its scores, saved games and replays stay
#[derive(Debug, Args)]
pub struct RemoveArgs {
    /// As `multicart list` shows it
    id: String,
}

impl RemoveArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let id = &self.id;
        let was_bundled =
            catalog::scan(home).find(id).ok_or_else(|| OpenError::Unknown(id.clone()))?.path().is_none();
        catalog::remove(home, id)?;
        let what_now = match (was_bundled, catalog::bundled(home).find(id)) {
            (true, _) => format!(" `multicart install {id}` brings it back."),
            (false, Some(_)) => " The bundled game that it replaced is back.".to_owned(),
            (false, None) => String::new(),
        };
        Ok(writeln!(io::stdout(), "Removed {id}, and kept its scores.{what_now}")?)
    }
}
