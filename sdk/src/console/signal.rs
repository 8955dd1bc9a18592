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
    /// An index into the setup's axes, and where that stick now stands, in [`AXIS_STEPS`].
    Axis(u8, i8, i8),
    /// A character's number, low byte first. A `u32` would change the enum's alignment, which is part of the ABI.
    Type([u8; 3]),
}

/// The steps from a stick's centre to its edge. A power of two makes each step exact as a float.
pub const AXIS_STEPS: i8 = 64;
/// The most axes that a manifest may have.
pub const MOST_AXES: usize = 8;
/// What the Backspace key types.
pub const BACKSPACE: char = '\u{8}';
/// What the Enter key types.
pub const ENTER: char = '\n';

impl Signal {
    /// A stick's move, to the nearest step from -1 to 1.
    pub fn axis(index: u8, x: f32, y: f32) -> Self {
        let steps = |value: f32| (value.clamp(-1.0, 1.0) * f32::from(AXIS_STEPS)).round() as i8;
        Self::Axis(index, steps(x), steps(y))
    }

    pub fn typed(character: char) -> Self {
        let [low, middle, high, _] = u32::from(character).to_le_bytes();
        Self::Type([low, middle, high])
    }

    /// What it types. The only control characters that can be typed are [`BACKSPACE`] and [`ENTER`].
    pub fn character(self) -> Option<char> {
        let Self::Type([low, middle, high]) = self else { return None };
        char::from_u32(u32::from_le_bytes([low, middle, high, 0]))
            .filter(|character| !character.is_control() || [BACKSPACE, ENTER].contains(character))
    }

    fn is_move(self) -> bool {
        matches!(self, Self::Point(..) | Self::Axis(..))
    }

    /// Whether both move the pointer, or both the same stick.
    fn moves_the_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Axis(one, ..), Self::Axis(two, ..)) => one == two,
            pair => matches!(pair, (Self::Point(..), Self::Point(..))),
        }
    }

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
        let is_point = |signal: Signal| matches!(signal, Signal::Point(..));
        if is_point(signal) && self.iter().any(is_point) {
            return false;
        }
        self.0.iter_mut().find(|slot| slot.is_none()).map(|slot| *slot = Some(signal)).is_some()
    }
}

/// One player's signals that wait for a tick.
#[derive(Debug, Clone, Default)]
pub struct Queue(VecDeque<Signal>);

impl Queue {
    /// A move of the pointer or a stick replaces its last one if only moves have come since, so that no delay builds up.
    pub fn push(&mut self, signal: Signal) {
        let mut moves = self.0.iter_mut().rev().take_while(|waiting| waiting.is_move());
        match moves.find(|waiting| waiting.moves_the_same(signal)) {
            Some(waiting) => *waiting = signal,
            None => self.0.push_back(signal),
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
