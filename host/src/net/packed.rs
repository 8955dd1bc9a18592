//! A tick's input as version 1 of the network protocol has it: GGRS needs a fixed size. Anything new uses the
//! journal's encoding of a signal.

use multicart_sdk::console::{Signal, Signals};
use serde::{Deserialize, Serialize};

const PRESS: u8 = 0x40;
const RELEASE: u8 = 0x80;
const POINT: u8 = 0xc0;
const ACTION: u8 = 0x3f;

/// A byte for each signal, then the place of the one pointer move. Any bytes are a valid tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed(pub [u8; Packed::LENGTH]);

impl Packed {
    pub const LENGTH: usize = Signals::MOST + 4;

    pub fn new(signals: Signals) -> Self {
        let mut bytes = [0; Self::LENGTH];
        for (index, signal) in signals.iter().enumerate() {
            bytes[index] = match signal {
                Signal::Press(action) => PRESS | action & ACTION,
                Signal::Release(action) => RELEASE | action & ACTION,
                Signal::Point(x, y) => {
                    bytes[Signals::MOST..].copy_from_slice([x.to_le_bytes(), y.to_le_bytes()].as_flattened());
                    POINT
                }
            };
        }
        Self(bytes)
    }

    /// Leaves out what a game with so many actions cannot take.
    pub fn signals(self, actions: usize) -> Signals {
        let [codes @ .., x0, x1, y0, y1] = self.0;
        let mut signals = Signals::default();
        for code in codes {
            let (action, known) = (code & ACTION, usize::from(code & ACTION) < actions);
            signals.push(match code & !ACTION {
                PRESS if known => Signal::Press(action),
                RELEASE if known => Signal::Release(action),
                POINT => Signal::Point(i16::from_le_bytes([x0, x1]), i16::from_le_bytes([y0, y1])),
                _ => continue,
            });
        }
        signals
    }
}
