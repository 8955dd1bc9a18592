//! One game's score file.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
};

use multicart_engine::{
    limits::{MIB, SCORE_FILE},
    store::Home,
    system::{Durability, FileInfo, Lock},
    text,
};
use multicart_sdk::Player;

use super::{
    Row, ScoredGame, Sheet, Table,
    reader::{self, Purpose, Reading},
    removal, writer,
};
use crate::{Notice, logbook::Logbook};

/// How the notice of a failed write starts. Its cause follows.
pub const NOT_SAVED: &str = "the score is not saved: ";

/// A game's scores. Every change takes its turn with other consoles, and leaves the file wholly old or wholly new.
#[derive(Clone)]
pub struct ScoreFile {
    home: Home,
    path: PathBuf,
    replays: PathBuf,
    game: ScoredGame,
}

/// What came of an import.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Imported {
    pub added: usize,
    /// How many scores were there before.
    pub known: usize,
    /// The lines that were left out.
    pub notices: Vec<Notice>,
}

impl ScoreFile {
    /// This reads and writes nothing.
    pub fn new(home: &Home, game: impl Into<ScoredGame>) -> Self {
        let game = game.into();
        Self {
            home: home.clone(),
            path: home.scores().join(format!("{}.csv", game.id)),
            replays: home.replays().join(&game.id),
            game,
        }
    }

    /// The ids of the games that have a score file, installed or not, in order.
    pub fn ids(home: &Home) -> Vec<String> {
        let files = home.storage().list(&home.scores()).unwrap_or_default();
        let ids = files
            .iter()
            .filter_map(|path| path.file_name()?.to_str()?.strip_suffix(".csv").map(String::from));
        let mut ids: Vec<_> = ids.filter(|id| reader::is_file_name(id)).collect();
        ids.sort();
        ids
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where a row's replay should be.
    pub fn replay_of(&self, row: &Row) -> Option<PathBuf> {
        Some(self.replays.join(row.replay.as_ref()?))
    }

    /// Every score. Fails if the file as a whole cannot be read; a bad row is only a notice in the sheet.
    pub fn read(&self) -> Result<Sheet, Notice> {
        Ok(self.read_unranked()?.ranked())
    }

    /// Like [`read`](Self::read), with each table's rows in the order of the file.
    pub fn read_unranked(&self) -> Result<Sheet, Notice> {
        Ok(reader::read(&self.path, &self.text()?, &self.game, Purpose::Ranking)?.sheet)
    }

    /// The finished games of the same cartridge.
    pub fn logbook(&self) -> Logbook {
        Logbook::new(&self.home, &self.game.id)
    }

    /// Saves a score, and returns its rank, from 1. Adding the same seat of the same replay again adds nothing.
    pub fn add(&self, table: &Table, row: &Row) -> Result<usize, Notice> {
        let mut rank = 1;
        self.append(|sheet| {
            let rows = sheet.rows(table);
            let place = rows.iter().position(|other| other.is_same_game(row)).unwrap_or(rows.len());
            let order = |other: &Row| table.order.compare(other.score, row.score);
            rank += rows[..place].iter().filter(|other| order(other).is_le()).count();
            rank += rows[place..].iter().filter(|other| order(other).is_lt()).count();
            let saved = sheet.tables.values().flatten().any(|other| other.is_same_game(row));
            if saved { Vec::new() } else { vec![(table, row.clone())] }
        })?;
        Ok(rank)
    }

    /// Puts a score that was just added under another name. A row that has been edited since is left as it is.
    pub fn rename(&self, table: &Table, row: &Row, name: &str) -> Result<(), Notice> {
        let unsaved = |error| Notice::new(&self.path, format!("{NOT_SAVED}{error}"));
        let _lock = self.lock().map_err(unsaved)?;
        let text = self.text()?;
        let reading = reader::read(&self.path, &text, &self.game, Purpose::Ranking)?;
        let Some(text) = writer::rename(&text, &reading, table, row, name) else { return Ok(()) };
        self.home.storage().replace(&self.path, text.as_bytes(), Durability::Now).map_err(unsaved)
    }

    /// Copies in the scores of another file that are not here yet. Rows that name no mode go to `table`.
    pub fn import(&self, source: &Path, table: &Table) -> Result<Imported, Notice> {
        let bytes =
            self.home.storage().read(source, SCORE_FILE).map_err(|error| unreadable(source, &error))?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Notice::new(
                source,
                "this is a spreadsheet's own format: save it as CSV, and import that",
            ));
        }
        let text = text::decode(&bytes);
        let Reading { sheet: theirs, header, .. } =
            reader::read(source, &text, &self.game, Purpose::Import(table))?;
        if theirs == Sheet::default() && header.is_none() && !text.trim().is_empty() {
            return Err(Notice::new(
                source,
                "there are no scores in it: each line should be like name;score",
            ));
        }
        let added = self.append(|ours| {
            let mut new = Vec::new();
            for (table, rows) in theirs.tables() {
                // Rows are matched one to one. So two equal scores are both imported, and a second import adds neither.
                let mut unmatched = HashMap::<_, usize>::new();
                for row in ours.rows(table) {
                    *unmatched.entry((&row.name, row.score, row.date)).or_default() += 1;
                }
                for row in rows {
                    match unmatched.get_mut(&(&row.name, row.score, row.date)) {
                        Some(count @ 1..) => *count -= 1,
                        _ => new.push((table, Row { replay: None, seat: Player::ONE, ..row.clone() })),
                    }
                }
            }
            new
        })?;
        let read: usize = theirs.tables().map(|(_, rows)| rows.len()).sum();
        Ok(Imported { added, known: read - added, notices: theirs.notices })
    }

    /// Deletes these rows, and gives those that are left.
    pub fn remove(&self, rows: &[(Table, Row)]) -> Result<Sheet, Notice> {
        let refusal =
            |cause: &dyn std::fmt::Display| Notice::new(&self.path, format!("nothing is deleted: {cause}"));
        let read = |text: &str| reader::read(&self.path, text, &self.game, Purpose::Ranking);
        let _lock = self.lock().map_err(|error| refusal(&error))?;
        let text = self.text()?;
        let (text, left) = removal::without(&text, read(&text)?, rows);
        // One row can settle how the dates of others are read, or add up to a total.
        if read(&text)?.sheet.tables != left.tables {
            return Err(refusal(&"that would change how other rows are read, so edit the file by hand"));
        }
        let text = writer::marked(text);
        self.home
            .storage()
            .replace(&self.path, text.as_bytes(), Durability::Now)
            .map_err(|error| refusal(&error))?;
        Ok(left)
    }

    /// Deletes the scores and their replays, and returns how many scores there were.
    pub fn clear(&self) -> Result<usize, Notice> {
        if self.info().is_none() {
            return Ok(0);
        }
        let undeletable = |path: &Path, error| Notice::new(path, format!("cannot be deleted: {error}"));
        let _lock = self.lock().map_err(|error| undeletable(&self.path, error))?;
        let sheet = self.read()?;
        // The file goes last, so that trying again after a failure still finds the rest.
        self.logbook().delete(&sheet.replays().collect())?;
        self.home.storage().remove_file(&self.path).map_err(|error| undeletable(&self.path, error))?;
        Ok(sheet.tables().map(|(_, rows)| rows.len()).sum())
    }

    /// Does [`ScoreFile::clear`] for every game, installed or not. Also returns what could not be deleted.
    pub fn clear_all(home: &Home) -> (usize, Vec<Notice>) {
        let (mut deleted, mut notices) = (0, Vec::new());
        for id in Self::ids(home) {
            match Self::new(home, ScoredGame::unknown(&id)).clear() {
                Ok(count) => deleted += count,
                Err(notice) => notices.push(notice),
            }
        }
        (deleted, notices)
    }

    /// `None` while there is no file.
    pub(super) fn info(&self) -> Option<FileInfo> {
        self.home.storage().info(&self.path)
    }

    fn lock(&self) -> io::Result<Lock> {
        self.home.storage().lock(&self.home.scores())
    }

    fn text(&self) -> Result<String, Notice> {
        let bytes = self
            .home
            .storage()
            .read_or_empty(&self.path, SCORE_FILE)
            .map_err(|error| unreadable(&self.path, &error))?;
        Ok(text::decode(&bytes))
    }

    /// Adds the rows that `choose` picks on seeing the file as it is now, unranked. Returns how many.
    fn append<'a>(&self, choose: impl FnOnce(&Sheet) -> Vec<(&'a Table, Row)>) -> Result<usize, Notice> {
        let unsaved = |error| Notice::new(&self.path, format!("{NOT_SAVED}{error}"));
        let _lock = self.lock().map_err(unsaved)?;
        let text = self.text()?;
        let reading = reader::read(&self.path, &text, &self.game, Purpose::Ranking)?;
        let rows = choose(&reading.sheet);
        if !rows.is_empty() {
            let text = writer::append(&text, &reading, rows.iter().map(|(table, row)| (*table, row)));
            if text.len() > SCORE_FILE {
                let limit = format!("the file would be over the limit of {} MiB", SCORE_FILE / MIB);
                return Err(unsaved(io::Error::other(limit)));
            }
            self.home.storage().replace(&self.path, text.as_bytes(), Durability::Now).map_err(unsaved)?;
        }
        Ok(rows.len())
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Notice {
    Notice::new(path, format!("cannot be read: {error}"))
}
