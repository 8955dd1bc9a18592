//! `multicart install`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use multicart_engine::store::Home;

use crate::{author, catalog};

/// Add a cartridge to the shelf, in place of any with its id
#[derive(Debug, Args)]
pub struct InstallArgs {
    /// A .cart, folder, library, .wasm or .lua file, or the id of a bundled game that was removed
    path: PathBuf,
}

impl InstallArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let name = self.path.to_string_lossy();
        let is_cartridge_here = catalog::manifest_in(&self.path).is_some();
        if !is_cartridge_here && catalog::restore_bundled(home, &name).context("it cannot be put back")? {
            return Ok(writeln!(io::stdout(), "{name} is on the shelf")?);
        }
        let manifest = author::install(home, &self.path).map_err(|problem| anyhow!("{name}: {problem}"))?;
        let (title, version, id) = (&manifest.title, &manifest.version, &manifest.id);
        Ok(writeln!(io::stdout(), "Installed {title} {version}. Play it with: multicart play {id}")?)
    }
}
