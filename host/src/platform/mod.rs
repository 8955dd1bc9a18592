//! The only code that names sdl2: window, renderer, devices and the audio device.

mod event;
mod keys;
mod speaker;

pub use event::{Button, Event, PadId, PadKind, PointerButton};
pub use keys::{is_key_name, key_name};
pub use speaker::Speaker;
