//! `multicart check`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use multicart_engine::{cartridge::Bundle, limits::GAME_TICKS, store::Home};

use crate::{
    author::{
        self,
        check::{Effort, FailedCheck, Finding, Reproduction, check},
    },
    catalog::{self, OpenError},
    os::desktop::shell_word,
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
        author::build(path, author::Builds::Both)
            .map(Arc::new)
            .map_err(|problem| OpenError::Broken { game: self.game.clone(), problem: problem.into() })
    }

    fn tell(&self, finding: Finding, home: &Home, id: &str) -> Result<()> {
        let mut out = io::stdout().lock();
        match finding {
            Finding::Passed(what) => writeln!(out, "ok    {what}")?,
            Finding::Note(note) => writeln!(out, "note  {note}")?,
            Finding::Failed(FailedCheck { rule, reason, reproduction: None }) => {
                writeln!(out, "FAIL  {rule}: {reason}")?
            }
            Finding::Failed(FailedCheck { rule, reason, reproduction: Some(way) }) => {
                let reason = reason.replace('\n', "\n      ");
                writeln!(out, "FAIL  {rule}, in mode {} at tick {}: {reason}", way.plan.mode, way.tick)?;
                let command = self
                    .command(&way, home, id)
                    .context("the script that reproduces it cannot be written")?;
                writeln!(out, "      Reproduce it with: {command}")?;
            }
        }
        Ok(())
    }

    /// Leaves the files that the command needs.
    fn command(
        &self,
        Reproduction { plan, script, .. }: &Reproduction,
        home: &Home,
        id: &str,
    ) -> io::Result<String> {
        let is_folder = catalog::is_id(&self.game) && catalog::manifest_in(Path::new(&self.game)).is_some();
        let game = shell_word(&format!("{}{}", if is_folder { "./" } else { "" }, self.game));
        let mut flags = format!("--mode {} --seed {}", plan.mode, plan.seed);
        let mut stem = format!("check-{id}-{}", plan.mode);
        if let players @ 2.. = plan.seats.len() {
            flags += &format!(" --players {players}");
            stem += &format!("-{players}");
        }
        flags.extend(plan.bots().map(|(player, level)| format!(" --bot {}={level}", player.number())));
        if let Some(progress) = &plan.progress {
            flags += &format!(" --progress {}", leave(home, &format!("{stem}.json"), progress)?);
        }
        Ok(format!(
            "multicart run {game} {flags} --script {}",
            leave(home, &format!("{stem}.script"), script)?
        ))
    }
}

/// Writes a file among the logs, and gives its path as a word for a shell.
fn leave(home: &Home, name: &str, text: &str) -> io::Result<String> {
    let write = |folder: PathBuf| {
        let path = folder.join(name);
        disk::replace(&path, text.as_bytes()).map(|()| shell_word(&path.to_string_lossy()))
    };
    write(home.logs()).or_else(|_| write(tempfile::tempdir()?.keep()))
}
