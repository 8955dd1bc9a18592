//! `multicart history`

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use multicart_engine::store::Home;
use multicart_sdk::{Stat, Unit, format_time};
use multicart_shell::{
    history::{History, PastGame, find_stats},
    scores::Order,
};
use serde_json::{Value, json};

use super::warn;
use crate::{catalog, system};

/// List every finished game, the latest first
#[derive(Debug, Args)]
pub struct HistoryArgs {
    /// An id or a path [default: every game]
    game: Option<String>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

impl HistoryArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let (system, known) = (system::for_command(home), History::ids(home));
        let cartridges: Vec<_> = match self.game {
            None => {
                let catalog = catalog::scan(home);
                known
                    .into_iter()
                    .map(|id| (catalog.find(&id).and_then(|entry| entry.open().ok()), id))
                    .collect()
            }
            Some(game) => match catalog::open(home, &game) {
                Ok(bundle) => vec![(Some(bundle.clone()), bundle.manifest().id.clone())],
                Err(_) if known.contains(&game) => vec![(None, game)],
                Err(error) => return Err(error.into()),
            },
        };
        let manifests =
            cartridges.iter().map(|(bundle, id)| (id.as_str(), bundle.as_ref().map(|it| &**it.manifest())));
        let History { mut games, notices } = History::read(&system, manifests);
        notices.iter().for_each(warn);
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            for (bundle, id) in &cartridges {
                find_stats(&system, bundle.clone(), games.iter_mut().filter(|game| game.id == *id));
            }
            writeln!(out, "{:#}", Value::from_iter(games.iter().map(describe)))?;
        } else {
            write_table(&games, &mut out)?;
        }
        out.flush()?;
        if notices.iter().any(|notice| notice.line.is_none()) {
            bail!("some of the history could not be read");
        }
        Ok(())
    }
}

fn describe(game: &PastGame) -> Value {
    let figure = |stat: &Stat| match stat.unit {
        Unit::Hundredths => json!(stat.value as f64 / 100.0),
        _ => json!(stat.value),
    };
    let stats = game.facts.stats.iter().flatten().map(|stat| (stat.label.to_string(), figure(stat)));
    json!({
        "game": game.id,
        "mode": game.facts.mode,
        "date": game.facts.date,
        "time": game.facts.time.map(|time| time.strftime("%H:%M:%S").to_string()),
        "players": game.facts.players,
        "scores": game.facts.scores,
        "stats": serde_json::Map::from_iter(stats),
        "replay": game.replay.as_ref().map(|replay| replay.to_string_lossy()),
        "ranked": !game.rows.is_empty(),
        "daily": game.facts.daily,
    })
}

fn write_table(games: &[PastGame], out: &mut impl Write) -> io::Result<()> {
    if games.is_empty() {
        return writeln!(out, "No finished games yet.");
    }
    let widest =
        |text: fn(&PastGame) -> &str| games.iter().map(|game| text(game).len()).max().unwrap_or(0).min(64);
    let (ids, modes) = (widest(|game| &game.id), widest(|game| &game.facts.mode));
    for game in games {
        let facts = &game.facts;
        let date = facts.date.map(|date| date.to_string()).unwrap_or_default();
        let time = facts.time.map(|time| time.strftime("%H:%M").to_string()).unwrap_or_default();
        let score =
            |score: i64| if game.order() == Order::Time { format_time(score) } else { score.to_string() };
        let results =
            facts.players.iter().zip(&facts.scores).map(|(name, it)| format!("{name} {}", score(*it)));
        let marks = [
            (facts.daily.is_some(), "  daily"),
            (game.is_best, "  best"),
            (game.rows.is_empty(), "  unranked"),
        ];
        let marks: String = marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark).collect();
        let results = Vec::from_iter(results).join(", ");
        let line = format!("{date:10} {time:5}  {:ids$}  {:modes$}  {results}{marks}", game.id, facts.mode);
        writeln!(out, "{}", line.replace(char::is_control, " "))?;
    }
    Ok(())
}
