//! The one way from a player's signals to a tick, for local games, network games and `dev` alike.

use multicart_sdk::{
    Player,
    console::{Queue, Signal, Signals},
};

use super::Stroke;

/// One player's signals that wait for a tick.
#[derive(Debug, Default)]
pub struct Hand {
    queue: Queue,
    /// What the game will take to be held once the queue is empty.
    held: Held,
}

impl Hand {
    /// One that the game already takes to hold these actions.
    pub fn holding(held: Held) -> Self {
        Self { queue: Queue::default(), held }
    }

    pub fn push(&mut self, signal: Signal) {
        self.held = self.held.after(signal);
        self.queue.push(signal);
    }

    /// Queues the release of all that is held.
    pub fn release_all(&mut self) {
        self.held.iter().for_each(|action| self.push(Signal::Release(action)));
    }

    /// As many signals as fit in one tick, in order.
    pub fn take(&mut self) -> Signals {
        self.queue.take()
    }

    /// Whether nothing waits for a tick.
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }
}

/// A [`Hand`] for each player.
#[derive(Debug, Default)]
pub struct Hands([Hand; 2]);

impl Hands {
    pub fn of(&mut self, player: Player) -> &mut Hand {
        &mut self.0[player.index()]
    }

    /// Whether nothing is held or waits for a tick.
    pub fn are_idle(&self) -> bool {
        self.0.iter().all(|hand| hand.is_empty() && hand.held.is_empty())
    }

    /// Takes what fits in these ticks, in order of tick.
    pub fn take(&mut self, ticks: std::ops::Range<u32>) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for tick in ticks {
            if self.0.iter().all(Hand::is_empty) {
                break;
            }
            strokes.extend(Stroke::of_tick(tick, &self.0.each_mut().map(Hand::take)));
        }
        strokes
    }
}

/// A set of actions, by their numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Held(u64);

impl Held {
    #[must_use]
    pub fn after(self, signal: Signal) -> Self {
        match signal {
            Signal::Press(action) => Self(self.0 | 1 << (action % 64)),
            Signal::Release(action) => Self(self.0 & !(1 << (action % 64))),
            Signal::Point(..) => self,
        }
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..64).filter(move |action| self.0 >> action & 1 == 1)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}
