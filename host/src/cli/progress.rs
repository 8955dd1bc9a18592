//! `--progress FILE`, for `run` and `dev`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use multicart_engine::{play::Choices, store::progress, text::decode};

use crate::system::disk;

#[derive(Debug, Clone, Args)]
pub struct ProgressFlag {
    /// Start from the progress in this JSON file, which is never written
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
}

impl ProgressFlag {
    pub fn added_to(&self, choices: Choices) -> Result<Choices> {
        let Some(path) = &self.progress else { return Ok(choices) };
        let bytes = disk::read_limited(path, progress::LONGEST_FILE)
            .with_context(|| format!("{} cannot be read", path.display()))?;
        let json =
            progress::parse(&decode(&bytes)).with_context(|| format!("{} is no progress", path.display()))?;
        Ok(Choices { progress: (!json.is_null()).then(|| json.to_string()), ..choices })
    }
}
