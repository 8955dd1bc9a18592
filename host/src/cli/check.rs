//! `multicart check`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use multicart_engine::{cartridge::Bundle, limits::GAME_TICKS, store::Home};

use super::shell_word;
use crate::{
    author::{
        self,
        check::{Effort, Failure, Finding, Reproduction, check},
    },
    catalog::{self, OpenError},
    system::disk,
};

/// Test a cartridge: its files, and that it plays, saves and draws as the console needs
#[derive(Debug, Args)]
pub struct CheckArgs {
    /// An id, or the path of a cartridge. A Rust crate is built first
    game: String,
    /// Ticks of random input in each mode
    #[arg(long, value_name = "N", default_value_t = 1800, value_parser = value_parser!(u32).range(1..=i64::from(GAME_TICKS)))]
    ticks: u32,
    /// The seed of the first game and its input
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl CheckArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let bundle = self.open(home)?;
        let id = &bundle.manifest().id;
        let (mut failures, mut told) = (0, Ok(()));
        check(&bundle, Effort { ticks: self.ticks, seed: self.seed }, &mut |finding| {
            failures += usize::from(matches!(finding, Finding::Failed(_)));
            if told.is_ok() {
                told = self.tell(finding, home, id);
            }
        });
        match failures {
            0 => told.and_then(|()| Ok(writeln!(io::stdout(), "{id} passed every check")?)),
            1 => bail!("{id} failed a check"),
            _ => bail!("{id} failed {failures} checks"),
        }
    }

    /// An author's folder comes before an installed game of its name, which is likely an older copy of it.
    fn open(&self, home: &Home) -> Result<Arc<Bundle>, OpenError> {
        let path = Path::new(&self.game);
        if catalog::manifest_in(path).is_none() {
            return catalog::open(home, &self.game);
        }
        author::build(path)
            .map(Arc::new)
            .map_err(|problem| OpenError::Broken { game: self.game.clone(), problem: problem.into() })
    }

    fn tell(&self, finding: Finding, home: &Home, id: &str) -> Result<()> {
        let mut out = io::stdout().lock();
        match finding {
            Finding::Passed(what) => writeln!(out, "ok    {what}")?,
            Finding::Note(note) => writeln!(out, "note  {note}")?,
            Finding::Failed(Failure { rule, reason, reproduction: None }) => {
                writeln!(out, "FAIL  {rule}: {reason}")?
            }
            Finding::Failed(Failure { rule, reason, reproduction: Some(way) }) => {
                let reason = reason.replace('\n', "\n      ");
                writeln!(out, "FAIL  {rule}, in mode {} at tick {}: {reason}", way.mode, way.tick)?;
                let script = leave_script(home, id, &way)
                    .context("the script that reproduces it cannot be written")?;
                writeln!(out, "      Reproduce it with: {}", self.command(&way, &script))?;
            }
        }
        Ok(())
    }

    fn command(&self, Reproduction { mode, seed, bot, .. }: &Reproduction, script: &Path) -> String {
        let is_folder = catalog::is_id(&self.game) && catalog::manifest_in(Path::new(&self.game)).is_some();
        let game = shell_word(&format!("{}{}", if is_folder { "./" } else { "" }, self.game));
        let bot = bot.as_ref().map(|level| format!(" --bot 1={level}")).unwrap_or_default();
        let script = shell_word(&script.to_string_lossy());
        format!("multicart run {game} --mode {mode} --seed {seed}{bot} --script {script}")
    }
}

fn leave_script(home: &Home, id: &str, way: &Reproduction) -> io::Result<PathBuf> {
    let name = format!("check-{id}-{}.script", way.mode);
    let write = |folder: PathBuf| {
        let path = folder.join(&name);
        disk::replace(&path, way.script.as_bytes()).map(|()| path)
    };
    write(home.logs()).or_else(|_| write(tempfile::tempdir()?.keep()))
}
