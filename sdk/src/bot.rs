//! Players that are programs.

use crate::{Player, Setup, console::Signal, fail};

/// A player that is a program. It presses the same actions as a person, so a better bot never breaks a replay.
///
/// Its memory is not part of the game, and it is made anew after a resume or rewind, with nothing held. It should
/// use only what a person could see.
pub trait Bot<G> {
    /// Looks at the game before a tick, and presses something or nothing.
    ///
    /// It is not called while earlier presses still wait for their tick. Spread a long search over many calls, a
    /// fixed amount of work in each and a few milliseconds at most: a clock would make the same seed play differently.
    fn think(&mut self, game: &G, controls: &mut Controls);
}

/// Where a bot sits and how well it should play.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// The player that it is.
    pub player: Player,
    /// One of the manifest's `bots`.
    pub level: String,
    /// For the bot's own [`Rng`](crate::Rng). It follows from the game's seed but tells nothing about it.
    pub seed: u64,
}

/// A bot's keyboard. A tick takes 8 events, and the rest wait for the next.
#[derive(Debug)]
pub struct Controls<'a> {
    pub(crate) setup: &'a Setup,
    pub(crate) signals: Vec<Signal>,
}

impl Controls<'_> {
    /// Puts an action down.
    pub fn press(&mut self, action: &str) {
        self.signals.push(Signal::Press(self.index(action)));
    }

    /// Lets an action go.
    pub fn release(&mut self, action: &str) {
        self.signals.push(Signal::Release(self.index(action)));
    }

    /// Presses and releases.
    pub fn tap(&mut self, action: &str) {
        self.press(action);
        self.release(action);
    }

    /// Moves the pointer.
    pub fn point(&mut self, x: i32, y: i32) {
        self.signals.push(Signal::point(x, y));
    }

    /// Moves a stick, where it stays. Each of `x` and `y` is from -1 to 1, with y down.
    pub fn axis(&mut self, id: &str, x: f32, y: f32) {
        match self.setup.axes().iter().position(|axis| axis == id) {
            Some(index) => self.signals.push(Signal::axis(index as u8, x, y)),
            None if self.setup.has_axis(id) => {}
            None => fail(format_args!("the bot used {id:?}, which is not an axis in the manifest")),
        }
    }

    /// Types text, in which `\u{8}` is Backspace and `\n` is Enter.
    pub fn type_text(&mut self, text: &str) {
        self.signals.extend(text.chars().map(Signal::typed).filter(|signal| signal.character().is_some()));
    }

    fn index(&self, action: &str) -> u8 {
        match self.setup.actions().iter().position(|name| name == action) {
            Some(index) => index as u8,
            None => fail(format_args!("the bot used {action:?}, which is not an action in the manifest")),
        }
    }
}
