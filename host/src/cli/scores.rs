//! `multicart scores`, with `import` and `clear`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use multicart_engine::{
    cartridge::{Bundle, Manifest, Rank},
    play::{Choices, Plan},
    store::Home,
};
use multicart_sdk::{Player, format_time};
use multicart_shell::{
    archive::{proven, table_of},
    scores::{Order, Row, ScoreFile, ScoredGame, TOP, Table},
};
use serde_json::json;

use super::{WrongCall, setup, warn};
use crate::{catalog, system};

/// Show high scores, bring them in from a file, or delete them
#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct ScoresArgs {
    #[command(subcommand)]
    command: Option<ScoresAction>,
    /// An id or a path [default: every table of every game]
    game: Option<String>,
    #[command(flatten)]
    table: TableChoice,
    /// Show every row, not just the top ten
    #[arg(long)]
    all: bool,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum ScoresAction {
    /// Bring in the scores of a CSV file, from MiniGames, the original X-Tetris or a spreadsheet
    Import {
        /// An id or a path
        game: String,
        /// Doing it again with the same file adds nothing
        file: PathBuf,
        #[command(flatten)]
        table: TableChoice,
    },
    /// Delete scores and their replays
    Clear {
        /// An id or a path [default: every game]
        game: Option<String>,
        /// Really do it. There is no way back
        #[arg(long)]
        yes: bool,
    },
}

#[derive(Debug, Args)]
struct TableChoice {
    /// The table's mode [default: the game's first that keeps scores]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// The value of a ranked option [default: the game's own]
    #[arg(long = "option", value_name = "K=V", value_parser = setup::option)]
    options: Vec<(Option<Player>, String, String)>,
    /// The table of this day's challenge, such as 2026-12-25
    #[arg(long, value_name = "DATE")]
    daily: Option<jiff::civil::Date>,
}

impl TableChoice {
    /// `None` if the mode keeps no scores.
    fn in_game(&self, manifest: &Manifest) -> Result<Option<Table>, WrongCall> {
        let first_ranked =
            || manifest.modes.iter().find(|mode| mode.rank != Rank::None).map(|mode| mode.id.clone());
        let choices = Choices {
            mode: self.mode.clone().or_else(first_ranked),
            options: self.options.clone(),
            daily: self.daily,
            ..Choices::default()
        };
        Ok(table_of(&Plan::new(manifest, &choices, 0).map_err(WrongCall::of)?, manifest, Player::ONE))
    }

    fn admits(&self, table: &Table) -> bool {
        let agrees = |(_, id, text): &(_, String, String)| {
            table.options.get(id).is_some_and(|it| it.to_string() == *text)
        };
        self.mode.as_ref().is_none_or(|mode| *mode == table.mode)
            && self.options.iter().all(agrees)
            && self.daily.is_none_or(|day| table.daily() == Some(day))
    }

    fn unranked(&self, manifest: &Manifest) -> String {
        let mode = self.mode.as_ref().map(|mode| format!(" in mode {mode}")).unwrap_or_default();
        format!("{} keeps no scores{mode}", manifest.id)
    }
}

/// A game that has scores, whether or not its cartridge is still installed.
struct ScoreOwner {
    id: String,
    bundle: Option<Arc<Bundle>>,
}

impl ScoreOwner {
    fn find(home: &Home, game: &str) -> Result<Self> {
        match catalog::open(home, game) {
            Ok(bundle) => Ok(Self { id: bundle.manifest().id.clone(), bundle: Some(bundle) }),
            Err(_) if ScoreFile::ids(home).iter().any(|id| id == game) => {
                Ok(Self { id: game.into(), bundle: None })
            }
            Err(error) => Err(error.into()),
        }
    }

    fn all(home: &Home) -> Vec<Self> {
        let catalog = catalog::scan(home);
        ScoreFile::ids(home)
            .into_iter()
            .map(|id| Self { bundle: catalog.find(&id).and_then(|entry| entry.open().ok()), id })
            .collect()
    }

    fn file(&self, home: &Home) -> ScoreFile {
        match &self.bundle {
            Some(bundle) => ScoreFile::new(home, &**bundle.manifest()),
            None => ScoreFile::new(home, ScoredGame::unknown(&self.id)),
        }
    }
}

/// A table as it is printed.
struct Listing {
    game: String,
    table: Table,
    file: ScoreFile,
    /// Each with whether its replay proves it.
    rows: Vec<(Row, bool)>,
}

impl ScoresArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        match &self.command {
            None => self.show(home),
            Some(ScoresAction::Import { game, file, table }) => import(home, game, file, table),
            Some(ScoresAction::Clear { game, yes: true }) => clear(home, game.as_deref()),
            Some(ScoresAction::Clear { game, yes: false }) => {
                let whose = game.as_deref().unwrap_or("every game");
                bail!(WrongCall(format!(
                    "this deletes the scores of {whose} and their replays for good: add --yes"
                )))
            }
        }
    }

    fn show(&self, home: &Home) -> Result<()> {
        let (mut listings, mut unreadable) = (Vec::new(), 0);
        if let Some(game) = &self.game {
            listings = self.listings(home, &ScoreOwner::find(home, game)?)?;
        } else {
            for source in ScoreOwner::all(home) {
                match self.listings(home, &source) {
                    Ok(found) => listings.extend(found),
                    Err(error) => {
                        warn(error);
                        unreadable += 1;
                    }
                }
            }
        }
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            writeln!(out, "{:#}", serde_json::Value::from_iter(listings.iter().flat_map(Listing::json)))?;
        } else if listings.is_empty() {
            writeln!(out, "No scores yet.")?;
        } else {
            writeln!(out, "{}", listings.iter().map(Listing::text).collect::<Vec<_>>().join("\n\n"))?;
        }
        out.flush()?;
        if unreadable > 0 {
            bail!("{} could not be read", count(unreadable, "score file"));
        }
        Ok(())
    }

    fn listings(&self, home: &Home, source: &ScoreOwner) -> Result<Vec<Listing>> {
        let only = match &source.bundle {
            Some(bundle) if self.game.is_some() => {
                let Some(table) = self.table.in_game(bundle.manifest())? else {
                    warn(self.table.unranked(bundle.manifest()));
                    return Ok(Vec::new());
                };
                Some(table)
            }
            Some(_) => None,
            None => {
                warn(format_args!(
                    "{} is not installed, so its scores are shown as points, unverified",
                    source.id
                ));
                None
            }
        };
        let file = source.file(home);
        let sheet = file.read()?;
        sheet.notices.iter().for_each(warn);
        let wanted =
            |table: &Table| only.as_ref().map_or_else(|| self.table.admits(table), |only| only == table);
        let listing = |(table, rows): (&Table, &[Row])| {
            let rows = if self.all { rows } else { &rows[..rows.len().min(TOP)] };
            let proofs = source
                .bundle
                .as_ref()
                .map(|bundle| proven(&system::for_command(home), bundle, table, rows))
                .unwrap_or_default();
            let rows = rows.iter().cloned().zip(proofs.into_iter().chain(std::iter::repeat(false))).collect();
            Listing { game: source.id.clone(), table: table.clone(), file: file.clone(), rows }
        };
        Ok(sheet.tables().filter(|(table, _)| wanted(table)).map(listing).collect())
    }
}

impl Listing {
    fn json(&self) -> impl Iterator<Item = serde_json::Value> {
        self.rows.iter().map(|(row, verified)| {
            let replay = self.file.replay_of(row).filter(|replay| replay.is_file());
            json!({
                "game": self.game,
                "name": row.name,
                "score": row.score,
                "mode": self.table.mode,
                "options": self.table.options,
                "date": row.date,
                "replay": replay.map(|replay| replay.to_string_lossy().into_owned()),
                "verified": verified,
            })
        })
    }

    fn text(&self) -> String {
        let score = |row: &Row| {
            if self.table.order == Order::Time { format_time(row.score) } else { row.score.to_string() }
        };
        let widest =
            |width: &dyn Fn(&Row) -> usize| self.rows.iter().map(|(row, _)| width(row)).max().unwrap_or(0);
        let (names, scores) =
            (widest(&|row| row.name.chars().count()).min(40), widest(&|row| score(row).len()));
        let ranks = self.rows.len().to_string().len() + 1;
        let options = self.table.options.iter().map(|(id, value)| format!(", {id}={value}"));
        let mut text = format!("{}, {}{}", self.game, self.table.mode, options.collect::<String>());
        for ((row, verified), rank) in self.rows.iter().zip(1..) {
            let date = row.date.map(|date| date.to_string()).unwrap_or_default();
            let mark = if *verified { "verified" } else { "" };
            text +=
                format!("\n{rank:>ranks$}  {:names$}  {:>scores$}  {date:10}  {mark}", row.name, score(row))
                    .trim_end();
        }
        text
    }
}

fn import(home: &Home, game: &str, source: &Path, choice: &TableChoice) -> Result<()> {
    let bundle = catalog::open(home, game)?;
    let manifest = &**bundle.manifest();
    let table = choice.in_game(manifest)?.ok_or_else(|| WrongCall(choice.unranked(manifest)))?;
    let imported = ScoreFile::new(home, manifest).import(source, &table)?;
    imported.notices.iter().for_each(warn);
    let known =
        if imported.known > 0 { format!(" ({} there already)", imported.known) } else { String::new() };
    writeln!(io::stdout(), "Added {} to {}{known}.", count(imported.added, "score"), manifest.id)?;
    if !imported.notices.is_empty() {
        bail!("not every line was imported: mend the file and import it again, which adds no score twice");
    }
    Ok(())
}

fn clear(home: &Home, game: Option<&str>) -> Result<()> {
    let (deleted, notices) = match game {
        Some(game) => (ScoreOwner::find(home, game)?.file(home).clear()?, Vec::new()),
        None => ScoreFile::clear_all(home),
    };
    notices.iter().for_each(warn);
    writeln!(io::stdout(), "Deleted {}.", count(deleted, "score"))?;
    if !notices.is_empty() {
        bail!("the scores of {} remain", count(notices.len(), "game"));
    }
    Ok(())
}

fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
