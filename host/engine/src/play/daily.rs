//! The daily challenge: one seed a day for each ranked mode that one can play alone.

use jiff::civil::Date;

use crate::{
    cartridge::{Mode, Rank},
    system::System,
};

pub fn is_offered_in(mode: &Mode) -> bool {
    mode.rank != Rank::None && mode.players.allows(1)
}

/// Every console, of every version, must come to the same number.
pub fn seed(game: &str, mode: &str, date: Date) -> u64 {
    let hash = blake3::hash(format!("daily {game} {mode} {date}").as_bytes());
    System::seed_from(u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index])))
}
