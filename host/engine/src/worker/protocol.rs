//! What the console asks of a worker, and what it gets back. Both ends are the same program, so this has no version.

use multicart_sdk::{
    Player, Status, View,
    console::{Effect, Picture, Signal, Signals},
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// More effects than this in one run of ticks would only be noise, and are dropped.
pub const MOST_EFFECTS: usize = 64;

/// One thing that a player did, and how many ticks had been played by then.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke {
    pub tick: u32,
    pub player: Player,
    pub signal: Signal,
}

impl Stroke {
    /// All that the players do in a tick.
    pub fn of_tick(tick: u32, signals: &[Signals]) -> impl Iterator<Item = Self> {
        Player::ALL
            .into_iter()
            .zip(signals)
            .flat_map(move |(player, signals)| Self::all(tick, player, signals))
    }

    /// All that a player does in a tick.
    pub fn all(tick: u32, player: Player, signals: &Signals) -> impl Iterator<Item = Self> {
        signals.iter().map(move |signal| Self { tick, player, signal })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// The files that the export macro embedded.
    Files,
    /// Starts anew from an encoded `Setup`, with no bots.
    Start(ByteBuf),
    /// Goes to a snapshot, with no bots. With `reload`, it is an earlier build's.
    Restore {
        snapshot: ByteBuf,
        reload: bool,
    },
    SeatBot(Player, String),
    Run(Run),
    /// What a seated bot would press now, for the caller to deliver.
    Think(Player),
    Draw(View),
    Snapshot,
    Hash,
    Inspect,
    /// The progress that the game has set.
    Progress,
}

/// Plays ticks until they or the game are over. Seated bots play too, if asked to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    /// The number of the first tick.
    pub from: u32,
    pub ticks: u32,
    /// In order of tick.
    pub strokes: Vec<Stroke>,
    pub bots: bool,
    pub effects: bool,
    /// Draws afterwards, unless the game is over: a fault in drawing the end must not cost the result.
    pub draw: Option<View>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Ran {
    pub ticks: u32,
    pub status: Status,
    /// What the bots did, in order of tick.
    pub strokes: Vec<Stroke>,
    pub effects: Vec<Effect>,
    /// One tick alone had more than [`MOST_EFFECTS`].
    pub too_many_effects: bool,
    pub picture: Option<Picture>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Files(Vec<(String, ByteBuf)>),
    Started(Status),
    Seated,
    Ran(Ran),
    Thought(Vec<Signal>),
    Drawn(Picture),
    Snapshot(ByteBuf),
    Hash(u64),
    Inspected(String),
    Progress(Option<String>),
}

impl Reply {
    /// What it has drawn, if anything.
    pub fn picture(&self) -> Option<&Picture> {
        match self {
            Self::Drawn(picture) => Some(picture),
            Self::Ran(ran) => ran.picture.as_ref(),
            _ => None,
        }
    }
}
