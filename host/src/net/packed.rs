//! A tick's input for GGRS, which needs every player's to have the same size.

use multicart_engine::play::{
    Plan,
    journal::format::{put_signal, take_signal},
};
use multicart_sdk::console::Signals;
use serde::{Deserialize, Serialize};

/// The longest signal is a pointer move.
const SLOT: usize = 5;

/// Each signal in the journal's encoding, in a slot of its own. GGRS sends the zeros between them almost for nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed {
    count: u8,
    slots: [[u8; SLOT]; Signals::MOST],
}

impl Packed {
    pub fn new(signals: Signals) -> Self {
        let (mut packed, mut bytes) = (Self::default(), Vec::new());
        for (slot, signal) in packed.slots.iter_mut().zip(signals.iter()) {
            bytes.clear();
            put_signal(signal, &mut bytes);
            slot[..bytes.len()].copy_from_slice(&bytes);
            packed.count += 1;
        }
        packed
    }

    /// Any bytes are a valid tick, since this leaves out what means nothing in the game.
    pub fn signals(self, plan: &Plan) -> Signals {
        let mut signals = Signals::default();
        let taken = self.slots.iter().take(self.count.into()).filter_map(|slot| take_signal(&mut &slot[..]));
        for signal in taken.filter(|signal| plan.knows(*signal)) {
            signals.push(signal);
        }
        signals
    }
}
