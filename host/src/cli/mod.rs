//! The command line: one file a command.

mod check;
mod dev;
mod export;
mod history;
mod install;
mod list;
mod manual;
mod new;
mod pack;
mod play;
mod progress;
mod remove;
mod replay;
mod run;
mod scores;
mod setup;

use std::{
    io,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Result, anyhow};
use clap::{Parser, Subcommand};
use multicart_engine::{cartridge::Bundle, store::Home};
use multicart_shell::screens::{Context, Screen};

use crate::{
    catalog::{self, OpenError},
    desktop::{self, Opening},
};

/// A game console for the desktop and the browser. With no command, it opens the shelf.
#[derive(Debug, Parser)]
#[command(name = "multicart", version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// A cartridge to play or install, or a replay to show
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Subcommands>,
}

#[derive(Debug, Subcommand)]
enum Subcommands {
    Play(play::PlayArgs),
    List(list::ListArgs),
    Run(run::RunArgs),
    Scores(scores::ScoresArgs),
    History(history::HistoryArgs),
    Replay(replay::ReplayArgs),
    Install(install::InstallArgs),
    Remove(remove::RemoveArgs),
    New(new::NewArgs),
    Dev(dev::DevArgs),
    Check(check::CheckArgs),
    Pack(pack::PackArgs),
    Export(export::ExportArgs),
    Man(manual::ManArgs),
    Completions(manual::CompletionsArgs),
}

/// A mistake in the call itself, which exits with status 2 where any other failure gives 1.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

impl WrongCall {
    fn of(error: impl std::fmt::Display) -> Self {
        Self(error.to_string())
    }
}

pub fn main() -> ExitCode {
    let Err(error) = dispatch(parse(), &crate::system::find_home()) else { return ExitCode::SUCCESS };
    // The reader closed the pipe, as `head` does. That is no failure.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    warn(format_args!("{error:#}"));
    let wrong_call = error.is::<WrongCall>() || matches!(error.downcast_ref(), Some(OpenError::Unknown(_)));
    ExitCode::from(if wrong_call { 2 } else { 1 })
}

fn parse() -> Cli {
    let cli = Cli::parse();
    let is_bare_word = |file: &Path| file.extension().is_none() && file.components().count() == 1;
    if cli.file.as_deref().is_some_and(|file| is_bare_word(file) && !file.exists()) {
        // It is a mistyped command. Read as one, it gets clap's message and suggestion, and status 2.
        Subcommands::augment_subcommands(clap::Command::new("multicart")).get_matches();
    }
    cli
}

fn dispatch(cli: Cli, home: &Home) -> Result<()> {
    match cli.command {
        None => cli.file.map_or_else(|| play::open_shelf(home), |file| play::open_file(home, &file)),
        Some(Subcommands::Play(play)) => play.run(home),
        Some(Subcommands::List(list)) => list.run(home),
        Some(Subcommands::Run(run)) => run.run(home),
        Some(Subcommands::Scores(scores)) => scores.run(home),
        Some(Subcommands::History(history)) => history.run(home),
        Some(Subcommands::Replay(replay)) => replay.run(home),
        Some(Subcommands::Install(install)) => install.run(home),
        Some(Subcommands::Remove(remove)) => remove.run(home),
        Some(Subcommands::New(new)) => new.run(),
        Some(Subcommands::Dev(dev)) => dev.run(home),
        Some(Subcommands::Check(check)) => check.run(home),
        Some(Subcommands::Pack(pack)) => pack.run(),
        Some(Subcommands::Export(export)) => export.run(home),
        Some(Subcommands::Man(man)) => man.run(),
        Some(Subcommands::Completions(completions)) => completions.run(),
    }
}

/// Reads the GAME to play, and tells an author whose folder of that name is not what they are getting.
fn open_game(home: &Home, game: &str) -> Result<Arc<Bundle>, OpenError> {
    let is_also_here = catalog::is_id(game) && catalog::manifest_in(Path::new(game)).is_some();
    if is_also_here && let Ok(installed) = catalog::installed(home, game) {
        warn(format_args!("this is the installed {game}: write ./{game} for the folder"));
        return Ok(installed);
    }
    catalog::open(home, game)
}

/// Opens the window on one game or replay. A failure that the window showed is the command's failure too.
fn show(cx: Context, screen: Box<dyn Screen>) -> Result<()> {
    show_opening(cx, Opening::Screen(screen))
}

fn show_opening(cx: Context, opening: Opening) -> Result<()> {
    desktop::run(cx, opening)?.map_or(Ok(()), |failure| Err(anyhow!(failure)))
}

/// Writes to standard error, and unlike `eprintln!` does not panic if that is closed.
fn warn(message: impl std::fmt::Display) {
    let _ = io::Write::write_all(&mut io::stderr(), format!("multicart: {message}\n").as_bytes());
}
