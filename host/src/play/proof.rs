//! Telling the rows of a score table that were really played from those that were typed in.

use std::{collections::HashSet, sync::Arc};

use super::{archive::earned, journal::Journal, verify};
use crate::{
    catalog::Bundle,
    store::{
        Home,
        scores::{Row, ScoreFile, Table},
    },
};

/// For each row of a table, whether its replay re-runs to its score. A game proves one row, however often that is
/// copied. It takes milliseconds a row, so a screen calls it from another thread.
pub fn proven(home: &Home, bundle: &Arc<Bundle>, table: &Table, rows: &[Row]) -> Vec<bool> {
    let (manifest, mut counted) = (bundle.manifest(), HashSet::new());
    let file = ScoreFile::new(home, &**manifest);
    let mut prove = |row: &Row| {
        let journal = Journal::read(&file.replay_of(row)?).ok()?.journal;
        let (earned_table, score) = earned(&journal, manifest, row.seat)?;
        let game = (journal.header.plan.seed, journal.ticks(), row.seat);
        let fits = journal.header.game == manifest.id && earned_table == *table && score == row.score;
        (fits && !counted.contains(&game)).then_some(())?;
        verify(home, Some(bundle.clone()), journal, &mut |_| true).ok()?;
        Some(counted.insert(game))
    };
    rows.iter().map(|row| prove(row).is_some()).collect()
}
