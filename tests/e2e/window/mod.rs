//! The real binary in a window, under an X server of its own, with real keys and virtual pads.

pub mod desktop;
mod losing_nothing;
mod on_a_desktop;
mod party;
mod playing;
mod sound;
#[path = "../../../host/src/platform/tests/xvfb.rs"]
mod xvfb;
