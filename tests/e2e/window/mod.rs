//! The real binary in a window, under an X server of its own, with real keys and virtual pads.

mod desktop;
mod losing_nothing;
mod on_a_desktop;
mod playing;
#[path = "../../../host/src/platform/tests/xvfb.rs"]
mod xvfb;
