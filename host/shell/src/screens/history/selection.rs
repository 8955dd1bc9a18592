//! The finished games, narrowed down to one cartridge's or one table's, with one of them chosen.

use std::collections::BTreeSet;

use crate::{history::PastGame, scores::Table};

#[derive(Default)]
pub struct Selection {
    /// The latest first.
    pub games: Vec<PastGame>,
    pub id: Option<String>,
    pub table: Option<Table>,
    /// What those two can be. Only a chosen cartridge has tables.
    pub ids: Vec<String>,
    pub tables: Vec<Table>,
    /// The places in `games` of those that are listed.
    pub listed: Vec<usize>,
    /// A place in `listed`.
    pub at: usize,
}

impl Selection {
    /// Lists the games anew. A choice of cartridge or table that has no game left is dropped.
    pub fn narrow(&mut self) {
        self.ids = BTreeSet::from_iter(self.games.iter().map(|game| &game.id)).into_iter().cloned().collect();
        self.id.take_if(|id| !self.ids.contains(id));
        let own = self.games.iter().filter(|game| Some(&game.id) == self.id.as_ref());
        let tables = BTreeSet::from_iter(own.flat_map(|game| game.rows.iter().map(|(table, _)| table)));
        self.tables = tables.into_iter().cloned().collect();
        // The usual tables come first, and then the daily ones from the latest.
        self.tables.sort_by_cached_key(|table| table.daily().map(std::cmp::Reverse));
        self.table.take_if(|table| !self.tables.contains(table));
        let is_listed = |game: &PastGame| {
            self.id.as_ref().is_none_or(|id| *id == game.id)
                && self.table.as_ref().is_none_or(|table| game.rows_in(table).next().is_some())
        };
        self.listed = (0..self.games.len()).filter(|place| is_listed(&self.games[*place])).collect();
        self.choose(self.at);
    }

    pub fn choose(&mut self, at: usize) {
        self.at = at.min(self.listed.len().saturating_sub(1));
    }

    /// Chooses the game at this place in `games`, if it is listed.
    pub fn turn_to(&mut self, place: usize) {
        self.at = self.listed.binary_search(&place).unwrap_or(self.at);
    }

    /// The chosen game's place in `games`.
    pub fn place(&self) -> Option<usize> {
        self.listed.get(self.at).copied()
    }

    pub fn chosen(&self) -> Option<&PastGame> {
        Some(&self.games[self.place()?])
    }

    /// The table that the chosen game is in, if any.
    pub fn chosen_table(&self) -> Option<&Table> {
        self.table.as_ref().or(self.chosen()?.rows.first().map(|(table, _)| table))
    }
}
