//! Multicart's engine: cartridges, and all that can be done with a game that is a deterministic state machine.
//!
//! It touches no file, process, thread, socket or clock, and knows nothing of screens. All that it needs from
//! outside is in a [`System`](system::System).

#![forbid(unsafe_code)]

pub mod cartridge;
pub mod clash;
pub mod limits;
pub mod play;
pub mod script;
pub mod store;
pub mod system;
pub mod text;
pub mod worker;
