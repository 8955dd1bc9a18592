//! The one way from a player's signals to a tick, for local games, network games and `dev` alike.

use multicart_sdk::{
    Player,
    console::{MOST_AXES, Queue, Signal, Signals},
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

    /// Queues the release of all that is held, and the return of each stick to its centre.
    pub fn release_all(&mut self) {
        self.held.iter().for_each(|action| self.push(Signal::Release(action)));
        self.held.tilted().for_each(|axis| self.push(Signal::Axis(axis, 0, 0)));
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
pub struct Hands([Hand; Player::MOST]);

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

/// The actions that are down and the sticks that are off their centres, by their numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Held {
    actions: u64,
    axes: [bool; MOST_AXES],
}

impl Held {
    #[must_use]
    pub fn after(mut self, signal: Signal) -> Self {
        match signal {
            Signal::Press(action) => self.actions |= 1 << (action % 64),
            Signal::Release(action) => self.actions &= !(1 << (action % 64)),
            Signal::Axis(axis, x, y) => self.axes[usize::from(axis) % MOST_AXES] = (x, y) != (0, 0),
            Signal::Point(..) | Signal::Type(_) => {}
        }
        self
    }

    /// The actions.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..64).filter(move |action| self.actions >> action & 1 == 1)
    }

    fn tilted(self) -> impl Iterator<Item = u8> {
        (0..).zip(self.axes).filter_map(|(axis, tilted)| tilted.then_some(axis))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}
