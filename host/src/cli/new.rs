//! `multicart new`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow};
use clap::Args;

use crate::{
    author::{Language, scaffold},
    os::desktop::shell_word,
};

/// Start a cartridge: a small game to make your own
#[derive(Debug, Args)]
pub struct NewArgs {
    /// A new folder, whose name becomes the game's
    dir: PathBuf,
    /// The language to write it in
    #[arg(long, default_value = "lua")]
    lang: Language,
}

impl NewArgs {
    pub fn run(self) -> Result<()> {
        let dir = self.dir.display().to_string();
        let id = scaffold(&self.dir, self.lang).map_err(|problem| anyhow!("{dir}: {problem}"))?;
        let code = match self.lang {
            Language::Lua => "main.lua",
            Language::Rust => "src/lib.rs",
        };
        let steps = [
            ("dev .".to_owned(), format!("play it while you edit {code}")),
            ("check .".to_owned(), "test it".to_owned()),
            (format!("pack . --out {id}.cart"), "make one file to share".to_owned()),
            ("export . --out site".to_owned(), "make a web site that plays it".to_owned()),
        ];
        let width = steps.iter().map(|(command, _)| command.chars().count()).max().unwrap_or_default();
        let mut out = io::stdout().lock();
        writeln!(out, "Made {id}. Next:\n\n  cd {}", shell_word(&dir))?;
        for (command, purpose) in steps {
            writeln!(out, "  multicart {command:width$}  # {purpose}")?;
        }
        Ok(())
    }
}
