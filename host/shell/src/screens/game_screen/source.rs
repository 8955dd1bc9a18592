//! What the game screen needs of a running game.

use multicart_sdk::{
    Player, Status, View,
    console::{Effect, Picture, Signal},
};

/// A running game, wherever its ticks are played.
pub trait TickSource {
    type Error;

    /// Queues a signal for the next tick.
    fn push(&mut self, player: Player, signal: Signal);

    /// Plays up to this many ticks, which may be none, and draws the game.
    fn frame(&mut self, ticks: u32, view: FrameView) -> Result<Played, Self::Error>;

    /// How the game stands, which says whose turn it is and whether it takes text.
    fn status(&self) -> Option<&Status> {
        None
    }

    /// How many ticks it plays at a time.
    fn stride(&self) -> u32 {
        1
    }

    /// Whether it is a game of turns with no input waiting, so that ticks may be put off and run in batches.
    fn may_doze(&self) -> bool {
        false
    }
}

/// The view to draw a frame with. Its clock is set once the game knows which tick it has reached.
pub struct FrameView<'a> {
    pub(super) view: &'a mut View,
    /// How far the picture is past the last tick, in ticks.
    pub(super) ahead: f64,
}

impl<'a> FrameView<'a> {
    pub fn at(self, tick: u32) -> &'a View {
        self.view.clock = f64::from(tick) + self.ahead;
        self.view
    }
}

/// What came of [`TickSource::frame`].
#[derive(Default)]
pub struct Played {
    /// Whether ticks were due and the game could play none of them.
    pub stalled: bool,
    pub effects: Vec<Effect>,
    /// `None` leaves the last picture up.
    pub picture: Option<Picture>,
}
