//! Multicart's engine: cartridges, and all that can be done with a game that is a deterministic state machine.
//!
//! It touches no file, process, thread, socket or clock, and knows nothing of screens.

pub mod cartridge;
pub mod limits;
pub mod script;
pub mod text;
pub mod worker;
