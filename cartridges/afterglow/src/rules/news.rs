//! What the rules tell the picture and the sound.

use multicart_sdk::Player;
use serde::{Deserialize, Serialize};

use super::{Breed, Gift, Gun};
use crate::vector::Vector;

/// Something that happened in a tick, and where.
pub type News = (Happening, Vector);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    Fired(Player, Gun),
    Dashed(Player),
    Bombed(Player),
    Took(Player, Gift),
    Multiplied(Player, u32),
    /// A ship was hit, and flies on.
    Dented(Player),
    Wrecked(Player),
    Returned(Player),
    /// A shot ended on a wall or a pillar.
    Missed(Option<Player>),
    /// A warden's shield stopped a shot.
    Parried,
    Wounded(Breed),
    Killed {
        breed: Breed,
        by: Player,
        points: i64,
    },
    FoeFired,
    Charged,
    Arriving,
    WaveCleared,
}
