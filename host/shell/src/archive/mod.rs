//! What becomes of a game that has ended: a replay, rows in a score table, and room made for them.

mod filing;
mod outbox;
mod proof;
mod prune;
mod tables;

pub use filing::{Finished, Placing, Receipt};
pub use outbox::Outbox;
pub use proof::proven;
pub use prune::prune_builds;
pub use tables::table_of;
