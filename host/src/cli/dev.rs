//! `multicart dev`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;

use super::setup::Setup;
use crate::{
    screens::{Context, Dev as Screen},
    store::Home,
};

/// Play a cartridge while you write it: each save is loaded with the game where it stood
#[derive(Debug, Args)]
#[command(after_help = Screen::KEYS)]
pub struct Dev {
    /// The cartridge's folder, or a lone .lua file
    dir: PathBuf,
    #[command(flatten)]
    setup: Setup,
}

impl Dev {
    pub fn run(self, home: &Home) -> Result<()> {
        let cx = Context::new(home.clone());
        let screen = Screen::new(&self.dir, self.setup.choices(), &cx);
        let screen = screen.map_err(|problem| anyhow!("{}: {problem}", self.dir.display()))?;
        super::show(cx, Box::new(screen))
    }
}
