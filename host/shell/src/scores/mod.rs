//! High scores: one CSV file a game, which people also open in spreadsheets.
//!
//! [`ScoreFile`] reads, adds, imports and clears. [`TopTens`] is for screens, which must never wait.

mod columns;
mod dates;
mod file;
mod numbers;
mod reader;
mod records;
mod removal;
mod table;
mod top_tens;
mod writer;

use std::collections::BTreeMap;

pub use file::{Imported, NOT_SAVED, ScoreFile};
use jiff::civil::Date;
use multicart_sdk::Player;
pub(crate) use reader::is_file_name;
pub use table::{Order, ScoredGame, Table};
pub use top_tens::TopTens;

use super::Notice;

/// How many rows a table shows.
pub const TOP: usize = 10;

/// One person's result in one game.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Row {
    pub name: String,
    /// Points, or milliseconds in a table ranked by time.
    pub score: i64,
    pub date: Option<Date>,
    /// A file name in the game's folder of replays.
    pub replay: Option<String>,
    /// Which of the replay's players this was.
    pub seat: Player,
}

impl Row {
    fn is_same_game(&self, other: &Self) -> bool {
        self.replay.is_some() && (&self.replay, self.seat) == (&other.replay, other.seat)
    }
}

/// All of one game's scores, ranked.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sheet {
    tables: BTreeMap<Table, Vec<Row>>,
    /// What could not be read.
    pub notices: Vec<Notice>,
}

impl Sheet {
    /// A table's rows, best first. Of equal scores, the one that was there first ranks higher.
    pub fn rows(&self, table: &Table) -> &[Row] {
        self.tables.get(table).map_or(&[], Vec::as_slice)
    }

    /// A table's best ten.
    pub fn top(&self, table: &Table) -> &[Row] {
        let rows = self.rows(table);
        &rows[..rows.len().min(TOP)]
    }

    /// A table's best score.
    pub fn best(&self, table: &Table) -> Option<i64> {
        self.rows(table).first().map(|row| row.score)
    }

    /// The best score in a table under one name.
    pub fn best_of(&self, table: &Table, name: &str) -> Option<i64> {
        self.rows(table).iter().find(|row| row.name == name).map(|row| row.score)
    }

    /// Where a row stands in a table, counting from 1.
    pub fn rank(&self, table: &Table, row: &Row) -> Option<usize> {
        self.rows(table)
            .iter()
            .rposition(|other| other == row || other.is_same_game(row))
            .map(|index| index + 1)
    }

    /// The tables that have rows.
    pub fn tables(&self) -> impl Iterator<Item = (&Table, &[Row])> {
        self.tables.iter().map(|(table, rows)| (table, rows.as_slice()))
    }

    /// The file names of the replays that the rows name.
    pub fn replays(&self) -> impl Iterator<Item = &str> {
        self.tables.values().flatten().filter_map(|row| row.replay.as_deref())
    }

    fn ranked(mut self) -> Self {
        for (table, rows) in &mut self.tables {
            rows.sort_by(|one, other| table.order.compare(one.score, other.score));
        }
        self
    }
}
