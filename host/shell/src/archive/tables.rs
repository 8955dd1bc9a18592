//! Which score table a game belongs in, and what it earns there.

use multicart_engine::{
    cartridge::{Manifest, Mode, Rank},
    play::{Occupant, Plan, daily, journal::Journal},
};
use multicart_sdk::{Outcome, Player};

use crate::scores::{self, Order, Table};

impl From<&Manifest> for scores::ScoredGame {
    fn from(manifest: &Manifest) -> Self {
        let modes = manifest.modes.iter().filter_map(|mode| default_table(manifest, mode));
        Self { id: manifest.id.clone(), modes: modes.collect() }
    }
}

fn default_table(manifest: &Manifest, mode: &Mode) -> Option<Table> {
    let order = match mode.rank {
        Rank::Score => Order::Points,
        Rank::Time => Order::Time,
        Rank::None => return None,
    };
    let ranked = manifest.options_in(&mode.id).filter(|option| option.ranked);
    Some(Table {
        mode: mode.id.clone(),
        options: ranked.map(|it| (it.id.clone(), it.default_value())).collect(),
        order,
    })
}

/// The table that a player's score belongs in, if the mode has tables. See [`Plan::ranked`] too.
pub fn table_of(plan: &Plan, manifest: &Manifest, player: Player) -> Option<Table> {
    let mut table = default_table(manifest, manifest.mode(Some(&plan.mode)).ok()?)?;
    let chosen = plan.options.get(player.index())?;
    for (id, value) in &mut table.options {
        chosen.get(id).inspect(|chosen| value.clone_from(chosen));
    }
    plan.daily.inspect(|date| table.set_daily(*date));
    Some(table)
}

/// The table and score that a journal's ending earns a player, if any.
pub(super) fn earned(journal: &Journal, manifest: &Manifest, player: Player) -> Option<(Table, i64)> {
    let (plan, ending) = (&journal.header.plan, journal.ending.as_ref()?);
    let has_its_seed = plan.daily.is_none_or(|date| plan.seed == daily::seed(&manifest.id, &plan.mode, date));
    let table = table_of(plan, manifest, player)
        .filter(|_| plan.ranked && plan.position.is_none() && has_its_seed)?;
    let reached_the_goal = [Outcome::Completed, Outcome::Winner(player)].contains(&ending.outcome);
    let counts =
        plan.seats[player.index()] == Occupant::Person && (table.order == Order::Points || reached_the_goal);
    Some((table, *ending.scores.get(player.index()).filter(|_| counts)?))
}
