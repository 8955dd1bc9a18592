//! Telling the rows of a score table that were really played from those that were typed in.

use std::{collections::HashSet, sync::Arc};

use multicart_engine::{
    cartridge::Bundle,
    play::{
        journal::{Journal, format::seal},
        verify,
    },
    system::System,
};

use super::tables::earned;
use crate::scores::{Row, ScoreFile, Table};

/// For each row of a table, whether its replay re-runs to its score. A game proves one row, however often that is
/// copied. It takes milliseconds a row, so a screen calls it in the background.
pub fn proven(system: &System, bundle: &Arc<Bundle>, table: &Table, rows: &[Row]) -> Vec<bool> {
    let (manifest, mut counted) = (bundle.manifest(), HashSet::new());
    let file = ScoreFile::new(&system.home, &**manifest);
    let mut prove = |row: &Row| {
        let journal = Journal::read(&system.home, &file.replay_of(row)?).ok()?.journal;
        let (earned_table, score) = earned(&journal, manifest, row.seat)?;
        // All tries at a daily challenge have one seed, so the inputs tell them apart.
        let inputs = journal.header.plan.daily.map(|_| crc32fast::hash(&seal(&journal)));
        let game = (journal.header.plan.seed, inputs, journal.ticks(), row.seat);
        let fits = journal.header.game == manifest.id && earned_table == *table && score == row.score;
        (fits && !counted.contains(&game)).then_some(())?;
        verify(system, Some(bundle.clone()), journal, &mut |_| true).ok()?;
        Some(counted.insert(game))
    };
    rows.iter().map(|row| prove(row).is_some()).collect()
}
