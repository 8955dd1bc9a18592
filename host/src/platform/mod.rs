//! The only code that names sdl2: window, renderer, devices and the audio device.

mod event;
mod keys;
pub mod render;
mod speaker;

pub use event::{Button, Event, PadId, PadKind, PointerButton};
pub use keys::{is_key_name, key_name};
pub use render::{DrawProblem, Image, Load, Offscreen, check_image};
pub use speaker::Speaker;
