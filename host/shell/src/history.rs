//! Every finished game. The logbook has those since 1.1, and earlier ones are known by their replays and their scores.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use multicart_engine::{
    cartridge::{Bundle, Manifest, Rank},
    play::{journal::Journal, verify},
    store::{Home, saves},
    system::System,
};

use crate::{
    Notice,
    logbook::{Logbook, Logged},
    scores::{Order, Row, ScoreFile, ScoredGame, Table, is_file_name},
};

/// One finished game.
#[derive(Debug, Clone, PartialEq)]
pub struct PastGame {
    /// The cartridge's id.
    pub id: String,
    pub facts: Logged,
    /// Its replay, if that is still there.
    pub replay: Option<PathBuf>,
    /// What it has in the score tables.
    pub rows: Vec<(Table, Row)>,
    /// Whether one of those is the first to reach its table's best score.
    pub is_best: bool,
}

impl PastGame {
    /// What its scores are.
    pub fn order(&self) -> Order {
        if self.facts.rank == Rank::Time { Order::Time } else { Order::Points }
    }

    pub fn rows_in(&self, table: &Table) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |(other, _)| other == table).map(|(_, row)| row)
    }

    /// Whether [`find_stats`] has anything to find.
    pub fn lacks_stats(&self) -> bool {
        self.facts.stats.is_none() && self.replay.is_some()
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct History {
    /// The latest first. Those with no date come last.
    pub games: Vec<PastGame>,
    /// What could not be read.
    pub notices: Vec<Notice>,
}

impl History {
    /// The ids of the cartridges that may have a history, installed or not.
    pub fn ids(home: &Home) -> BTreeSet<String> {
        let folders = [home.history(), home.replays()].map(|it| home.storage().list(&it).unwrap_or_default());
        let ids = folders.iter().flatten().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        ids.filter(|id| is_file_name(id)).chain(ScoreFile::ids(home)).collect()
    }

    /// Reads the games of these cartridges, each with its manifest if it is installed. It runs no game, but it may read
    /// many files, so a screen calls it in the background.
    pub fn read<'a>(
        system: &System,
        cartridges: impl Iterator<Item = (&'a str, Option<&'a Manifest>)>,
    ) -> Self {
        let mut history = Self::default();
        cartridges.for_each(|(id, manifest)| history.add(system, id, manifest));
        // A replay's name starts with the time at which its game began.
        let when = |game: &PastGame| (game.facts.date, game.facts.time);
        history
            .games
            .sort_by(|one, other| (when(one), &one.facts.replay).cmp(&(when(other), &other.facts.replay)));
        history.mark_bests();
        history.games.reverse();
        history
    }

    /// For games that are in order from the oldest.
    fn mark_bests(&mut self) {
        let mut bests = HashMap::new();
        for (place, game) in self.games.iter().enumerate() {
            for (table, row) in &game.rows {
                let best = bests.entry((&game.id, table)).or_insert((row.score, place));
                if table.order.compare(row.score, best.0).is_lt() {
                    *best = (row.score, place);
                }
            }
        }
        let places: Vec<_> = bests.into_values().map(|(_, place)| place).collect();
        places.into_iter().for_each(|place| self.games[place].is_best = true);
    }

    fn add(&mut self, system: &System, id: &str, manifest: Option<&Manifest>) {
        let (mut logged, notices) = Logbook::new(&system.home, id).read();
        self.notices.extend(notices);
        let sheet = score_file(&system.home, id, manifest).read_unranked().unwrap_or_else(|notice| {
            self.notices.push(notice);
            Default::default()
        });
        self.notices.extend(sheet.notices.iter().cloned());

        let past = |facts, replay, rows| PastGame { id: id.into(), facts, replay, rows, is_best: false };
        let mut rows_of = BTreeMap::<&str, Vec<(Table, Row)>>::new();
        for (table, row) in sheet.tables().flat_map(|(table, rows)| rows.iter().map(move |row| (table, row)))
        {
            match row.replay.as_deref().map(|name| rows_of.entry(name).or_default()) {
                Some(rows) if rows.iter().all(|(_, other)| other.seat != row.seat) => {
                    rows.push((table.clone(), row.clone()));
                }
                // It was imported, or is a copy of another row.
                _ => {
                    let rows = vec![(table.clone(), row.clone())];
                    self.games.push(past(facts_in(&rows), None, rows));
                }
            }
        }
        let mut replays = BTreeMap::new();
        for path in saves::replays_of(&system.home, id) {
            let Some(name) = path.file_name().and_then(|name| name.to_str()).map(String::from) else {
                continue;
            };
            if !logged.contains_key(&name)
                && let Some(facts) =
                    facts_of_replay(system, &path, manifest, rows_of.get(&*name).map_or(&[], |it| it))
            {
                logged.insert(name.clone(), facts);
            }
            replays.insert(name, path);
        }
        for (name, mut facts) in logged {
            let rows = rows_of.remove(&*name).unwrap_or_default();
            take_names(&mut facts, &rows);
            self.games.push(past(facts, replays.remove(&name), rows));
        }
        for (name, mut rows) in rows_of {
            rows.sort_by_key(|(_, row)| row.seat);
            // The replay, if there is one, is of no finished game that can be read. There are no statistics to find.
            let facts = Logged { replay: name.into(), stats: Some(Vec::new()), ..facts_in(&rows) };
            self.games.push(past(facts, replays.remove(name), rows));
        }
    }
}

/// The scores of a cartridge, with its manifest if it is installed.
pub fn score_file(home: &Home, id: &str, manifest: Option<&Manifest>) -> ScoreFile {
    ScoreFile::new(home, manifest.map_or_else(|| ScoredGame::unknown(id), ScoredGame::from))
}

/// All that a game's rows say of it. There is at least one.
fn facts_in(rows: &[(Table, Row)]) -> Logged {
    let (table, first) = &rows[0];
    Logged {
        date: first.date,
        mode: table.mode.clone(),
        rank: if table.order == Order::Time { Rank::Time } else { Rank::Score },
        daily: table.daily(),
        players: rows.iter().map(|(_, row)| row.name.clone()).collect(),
        scores: rows.iter().map(|(_, row)| row.score).collect(),
        ..Logged::default()
    }
}

/// A name in a score table wins, since people correct them there.
fn take_names(facts: &mut Logged, rows: &[(Table, Row)]) {
    for (_, row) in rows {
        facts.players.get_mut(row.seat.index()).into_iter().for_each(|name| name.clone_from(&row.name));
    }
}

/// All that a replay and its rows say, if it is of a finished game.
fn facts_of_replay(
    system: &System,
    path: &Path,
    manifest: Option<&Manifest>,
    rows: &[(Table, Row)],
) -> Option<Logged> {
    let mut facts = Logged::of(&Journal::read(&system.home, path).ok()?.journal, path, manifest, &[])?;
    take_names(&mut facts, rows);
    let written = system.home.storage().info(path).and_then(|info| info.modified);
    let written = written.map(|time| time.to_zoned(system.now().time_zone().clone()));
    // Copying a file changes its time, so a row's date is the surer.
    facts.date = rows.iter().find_map(|(_, row)| row.date).or(written.as_ref().map(|it| it.date()));
    facts.time = written.filter(|it| Some(it.date()) == facts.date).map(|it| it.time());
    Some(facts)
}

/// Runs the replays of those of one cartridge's games that lack their statistics, and keeps what it finds.
pub fn find_stats<'a>(
    system: &System,
    installed: Option<Arc<Bundle>>,
    games: impl Iterator<Item = &'a mut PastGame>,
) {
    let (mut found, mut logbook) = (Vec::new(), None);
    for game in games.filter(|game| game.lacks_stats()) {
        let Some(Ok(decoded)) = game.replay.as_ref().map(|path| Journal::read(&system.home, path)) else {
            continue;
        };
        if let Ok(machine) = verify(system, installed.clone(), decoded.journal, &mut |_| true) {
            game.facts.stats = Some(machine.status().stats.clone());
            found.push(game.facts.clone());
            logbook.get_or_insert_with(|| Logbook::new(&system.home, &game.id));
        }
    }
    // If they cannot be kept, they are only found again next time.
    let _ = logbook.map(|logbook| logbook.update(&found));
}

/// Deletes these rows. Their games and replays go too, but for those that another row still names.
pub fn delete_rows(file: &ScoreFile, rows: &[(Table, Row)]) -> Result<(), Notice> {
    let left = file.remove(rows)?;
    let mut doomed: HashSet<_> = rows.iter().filter_map(|(_, row)| row.replay.as_deref()).collect();
    left.replays().for_each(|name| _ = doomed.remove(name));
    file.logbook().delete(&doomed)
}

/// Deletes a game that has no rows, with its replay.
pub fn delete_game(file: &ScoreFile, game: &PastGame) -> Result<(), Notice> {
    file.logbook().delete(&HashSet::from([game.facts.replay.as_str()]))
}
