//! A loaded cartridge and a game in it, in plain Rust: the twins of the SDK's ABI, for every kind of cartridge.

use multicart_sdk::{
    Player, Status, View,
    console::{Effect, Picture, Signal},
};

use super::Fault;

/// A cartridge's code, loaded with the files that it may read.
pub trait Cartridge {
    type Game: Running;

    /// The manifest and assets that the code embeds, by name.
    fn embedded_files(&self) -> Result<Vec<(String, Vec<u8>)>, Fault>;

    /// Starts a game, or restores one.
    fn start(&self, start: Start<'_>) -> Result<Self::Game, Fault>;
}

#[derive(Debug, Clone, Copy)]
pub struct Start<'a> {
    /// A `Setup` as MessagePack, with named fields.
    pub setup: &'a [u8],
    pub snapshot: Option<&'a [u8]>,
    /// The snapshot is from an earlier build.
    pub reload: bool,
}

/// What came of one tick.
#[derive(Debug)]
pub struct Ticked {
    pub effects: Vec<Effect>,
    pub over: bool,
}

/// A game in progress. A panic or a refusal in it comes back as a [`Fault`].
pub trait Running {
    /// Plays one tick, with each player's signals.
    fn update(&mut self, signals: &[Vec<Signal>; Player::MOST]) -> Result<Ticked, Fault>;
    fn status(&self) -> Result<Status, Fault>;
    fn draw(&self, view: &View) -> Result<Picture, Fault>;
    fn snapshot(&self) -> Result<Vec<u8>, Fault>;
    fn digest(&self) -> Result<Vec<u8>, Fault>;
    /// JSON text.
    fn inspect(&self) -> Result<String, Fault>;
    /// The progress that this game has set, as JSON text.
    fn progress(&self) -> Result<Option<String>, Fault>;
    fn seat_bot(&mut self, player: Player, level: &str) -> Result<(), Fault>;
    /// What a seated bot presses now.
    fn think(&mut self, player: Player) -> Result<Vec<Signal>, Fault>;
}
