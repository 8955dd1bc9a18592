//! Input on its way to a cartridge.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// An [`Event`](crate::Event) whose action is an index into the setup's actions.
#[repr(u8)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
#[cfg_attr(not(target_family = "wasm"), sabi(kind(WithNonExhaustive(size = [u64; 2], assert_nonexhaustive = Signal))))]
pub enum Signal {
    Press(u8),
    Release(u8),
    Point(i16, i16),
}

impl Signal {
    /// A pointer move, to the nearest place that a signal can hold.
    pub fn point(x: i32, y: i32) -> Self {
        let fit = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self::Point(fit(x), fit(y))
    }
}

/// What one player does in one tick: up to 8 signals.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signals([Option<Signal>; Signals::MOST]);

impl Signals {
    pub const MOST: usize = 8;

    pub fn iter(&self) -> impl Iterator<Item = Signal> + '_ {
        self.0.iter().map_while(|signal| *signal)
    }

    pub fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }

    /// Adds a signal, unless the tick is full or this would be its second pointer move.
    pub fn push(&mut self, signal: Signal) -> bool {
        let is_move = |signal: Signal| matches!(signal, Signal::Point(..));
        if is_move(signal) && self.iter().any(is_move) {
            return false;
        }
        self.0.iter_mut().find(|slot| slot.is_none()).map(|slot| *slot = Some(signal)).is_some()
    }
}

/// One player's signals that wait for a tick.
#[derive(Debug, Clone, Default)]
pub struct Queue(VecDeque<Signal>);

impl Queue {
    /// A pointer move replaces one that is directly before it, so a fast mouse builds up no delay.
    pub fn push(&mut self, signal: Signal) {
        match (self.0.back_mut(), signal) {
            (Some(last @ Signal::Point(..)), Signal::Point(..)) => *last = signal,
            _ => self.0.push_back(signal),
        }
    }

    /// As many as fit in one tick, in order.
    pub fn take(&mut self) -> Signals {
        let mut signals = Signals::default();
        while self.0.front().is_some_and(|signal| signals.push(*signal)) {
            self.0.pop_front();
        }
        signals
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Extend<Signal> for Queue {
    fn extend<I: IntoIterator<Item = Signal>>(&mut self, signals: I) {
        signals.into_iter().for_each(|signal| self.push(signal));
    }
}
