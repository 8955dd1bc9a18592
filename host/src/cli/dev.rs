//! `multicart dev`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use multicart_engine::store::Home;

use super::{progress::ProgressFlag, setup::SetupFlags};
use crate::{dev::Dev as Screen, system};

/// Play a cartridge while you write it: each save is loaded with the game where it stood
#[derive(Debug, Args)]
#[command(after_help = Screen::KEYS)]
pub struct DevArgs {
    /// The cartridge's folder, or a lone .lua file
    dir: PathBuf,
    #[command(flatten)]
    progress: ProgressFlag,
    #[command(flatten)]
    setup: SetupFlags,
}

impl DevArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let cx = system::context(home);
        let screen = Screen::new(&self.dir, self.progress.added_to(self.setup.choices())?, &cx);
        let screen = screen.map_err(|problem| anyhow!("{}: {problem}", self.dir.display()))?;
        super::show(cx, Box::new(screen))
    }
}
