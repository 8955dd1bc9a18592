//! `multicart remove`

use std::io::{self, Write};

use anyhow::{Error, Result};
use clap::Args;

use crate::{
    catalog::{self, Catalog, OpenError},
    store::Home,
};

/// Take a cartridge off the shelf. Its scores, saved games and replays stay
#[derive(Debug, Args)]
pub struct Remove {
    /// As `multicart list` shows it
    id: String,
}

impl Remove {
    pub fn run(self, home: &Home) -> Result<()> {
        let id = &self.id;
        let was_bundled =
            Catalog::scan(home).find(id).ok_or_else(|| OpenError::Unknown(id.clone()))?.path().is_none();
        catalog::remove(home, id).map_err(Error::msg)?;
        let what_now = match (was_bundled, Catalog::bundled(home).find(id)) {
            (true, _) => format!(" `multicart install {id}` brings it back."),
            (false, Some(_)) => " The bundled game that it replaced is back.".to_owned(),
            (false, None) => String::new(),
        };
        Ok(writeln!(io::stdout(), "Removed {id}, and kept its scores.{what_now}")?)
    }
}
