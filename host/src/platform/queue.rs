//! Takes events off SDL's queue, and decodes those that the console uses.
//!
//! The sdl2 crate's decoder panics on values that are newer than it is, such as a Steam Deck's trackpad, and on text
//! that is cut inside a character. This one reads numbers as numbers, and skips whatever it does not know.
#![allow(unsafe_code)]

use std::{
    ffi::{CStr, c_char, c_int},
    mem,
    path::PathBuf,
    time::Duration,
};

use multicart_media::input::{PadId, PointerButton, RawChange, key_name};
use sdl2::{
    EventPump,
    sys::{self, SDL_Event, SDL_EventType::*, SDL_Keymod::KMOD_ALT, SDL_WindowEventID::*},
};

use crate::os::desktop::{path_from_bytes, wait_for_events};

// The crate declares this with a Rust enum, which a newer SDL's keys would not fit.
unsafe extern "C" {
    fn SDL_GetScancodeName(scancode: c_int) -> *const c_char;
}

/// An event as SDL reports it. Places are in the window's own units.
#[derive(Debug, Clone, PartialEq)]
pub enum RawEvent {
    Key {
        key: &'static str,
        pressed: bool,
        with_alt: bool,
    },
    Text(String),
    PointerMoved(i32, i32),
    PointerButton {
        button: PointerButton,
        pressed: bool,
        x: i32,
        y: i32,
    },
    Wheel(i32),
    FileDropped(PathBuf),
    Window(WindowReport),
    Pad(PadReport),
    /// A device that plays sound was plugged in.
    SpeakerAdded,
    SpeakerRemoved,
    Woken,
    Quit,
    /// Of no use to the console.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WindowReport {
    FocusLost,
    FocusGained,
    Minimized,
    Shown,
    /// It was uncovered, resized or moved to another display.
    Exposed,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PadReport {
    Plugged,
    Unplugged(PadId),
    /// By SDL's numbers for the buttons and axes of a mapped pad.
    Button {
        pad: PadId,
        button: u8,
        pressed: bool,
    },
    Axis {
        pad: PadId,
        axis: u8,
        value: i16,
    },
    /// By the pad's own numbers.
    Raw(PadId, RawChange),
}

/// The next event, after waiting for one at most this long. The pump shows that this is the window's thread.
pub fn next(_: &mut EventPump, timeout: Duration) -> Option<RawEvent> {
    let millis = wait_for_events(timeout).as_micros().div_ceil(1000).try_into().unwrap_or(c_int::MAX);
    // SAFETY: zeros are a valid event, SDL's events are running, and the event is decoded once, as SDL wrote it.
    unsafe {
        let mut event = mem::zeroed();
        (sys::SDL_WaitEventTimeout(&mut event, millis) == 1).then(|| decode(&event))
    }
}

/// # Safety
///
/// Every byte of the event must be initialised. A drop event's name must be null or from `SDL_malloc`, and is freed.
unsafe fn decode(event: &SDL_Event) -> RawEvent {
    // SAFETY: each field that is read is an integer, for which any bytes will do, or the name that the caller vouches for.
    unsafe {
        let is = |kind: sys::SDL_EventType| event.type_ == kind as u32;
        // Every event of a pad has its id in the same place.
        let pad = PadId(event.jdevice.which as u32);
        if is(SDL_KEYUP) || (is(SDL_KEYDOWN) && event.key.repeat == 0) {
            let scancode = (&raw const event.key.keysym.scancode).cast::<c_int>().read();
            let with_alt = event.key.keysym.mod_ & KMOD_ALT as u16 != 0;
            key(scancode).map_or(RawEvent::Other, |key| RawEvent::Key {
                key,
                pressed: is(SDL_KEYDOWN),
                with_alt,
            })
        } else if is(SDL_TEXTINPUT) {
            text(&event.text.text)
        } else if is(SDL_MOUSEMOTION) && (event.motion.xrel, event.motion.yrel) != (0, 0) {
            // A window that opens under a resting pointer gets a motion of nothing, which must not move a menu's focus.
            RawEvent::PointerMoved(event.motion.x, event.motion.y)
        } else if is(SDL_MOUSEBUTTONDOWN) || is(SDL_MOUSEBUTTONUP) {
            click(event.button, is(SDL_MOUSEBUTTONDOWN))
        } else if is(SDL_MOUSEWHEEL) && event.wheel.y != 0 {
            RawEvent::Wheel(event.wheel.y)
        } else if (is(SDL_DROPFILE) || is(SDL_DROPTEXT)) && !event.drop.file.is_null() {
            let path = path_from_bytes(CStr::from_ptr(event.drop.file).to_bytes());
            sys::SDL_free(event.drop.file.cast());
            if is(SDL_DROPFILE) { RawEvent::FileDropped(path) } else { RawEvent::Other }
        } else if is(SDL_WINDOWEVENT) {
            window(event.window.event).map_or(RawEvent::Other, RawEvent::Window)
        } else if is(SDL_JOYDEVICEADDED) {
            RawEvent::Pad(PadReport::Plugged)
        } else if is(SDL_JOYDEVICEREMOVED) {
            RawEvent::Pad(PadReport::Unplugged(pad))
        } else if is(SDL_CONTROLLERBUTTONDOWN) || is(SDL_CONTROLLERBUTTONUP) {
            let pressed = is(SDL_CONTROLLERBUTTONDOWN);
            RawEvent::Pad(PadReport::Button { pad, button: event.cbutton.button, pressed })
        } else if is(SDL_CONTROLLERAXISMOTION) {
            RawEvent::Pad(PadReport::Axis { pad, axis: event.caxis.axis, value: event.caxis.value })
        } else if is(SDL_JOYBUTTONDOWN) || is(SDL_JOYBUTTONUP) {
            let change = RawChange::Button { index: event.jbutton.button, pressed: is(SDL_JOYBUTTONDOWN) };
            RawEvent::Pad(PadReport::Raw(pad, change))
        } else if is(SDL_JOYAXISMOTION) {
            RawEvent::Pad(PadReport::Raw(
                pad,
                RawChange::Axis { index: event.jaxis.axis, value: event.jaxis.value },
            ))
        } else if is(SDL_JOYHATMOTION) {
            RawEvent::Pad(PadReport::Raw(
                pad,
                RawChange::Hat { index: event.jhat.hat, directions: event.jhat.value },
            ))
        } else if is(SDL_AUDIODEVICEADDED) && event.adevice.iscapture == 0 {
            RawEvent::SpeakerAdded
        } else if is(SDL_AUDIODEVICEREMOVED) && event.adevice.iscapture == 0 {
            RawEvent::SpeakerRemoved
        } else if is(SDL_RENDER_TARGETS_RESET) {
            // Direct3D has lost the picture, as it does when the screen is locked.
            RawEvent::Window(WindowReport::Exposed)
        } else if is(SDL_USEREVENT) {
            RawEvent::Woken
        } else if is(SDL_QUIT) {
            RawEvent::Quit
        } else {
            RawEvent::Other
        }
    }
}

fn key(scancode: c_int) -> Option<&'static str> {
    // SAFETY: SDL checks the number, and gives null or a string that outlives this call.
    let name = unsafe { SDL_GetScancodeName(scancode).as_ref().map(|name| CStr::from_ptr(name))? };
    key_name(name.to_str().ok()?)
}

/// Leaves out a character that SDL cut short.
fn text(buffer: &[c_char]) -> RawEvent {
    let bytes: Vec<_> =
        buffer.iter().map(|byte| byte.to_ne_bytes()[0]).take_while(|&byte| byte != 0).collect();
    let text: String = bytes.utf8_chunks().map(|chunk| chunk.valid()).collect();
    if text.is_empty() { RawEvent::Other } else { RawEvent::Text(text) }
}

fn click(event: sys::SDL_MouseButtonEvent, pressed: bool) -> RawEvent {
    let button = match event.button.into() {
        sys::SDL_BUTTON_LEFT => PointerButton::Left,
        sys::SDL_BUTTON_MIDDLE => PointerButton::Middle,
        sys::SDL_BUTTON_RIGHT => PointerButton::Right,
        _ => return RawEvent::Other,
    };
    RawEvent::PointerButton { button, pressed, x: event.x, y: event.y }
}

fn window(id: u8) -> Option<WindowReport> {
    let known = [
        (SDL_WINDOWEVENT_FOCUS_LOST, WindowReport::FocusLost),
        (SDL_WINDOWEVENT_FOCUS_GAINED, WindowReport::FocusGained),
        (SDL_WINDOWEVENT_MINIMIZED, WindowReport::Minimized),
        (SDL_WINDOWEVENT_RESTORED, WindowReport::Shown),
        (SDL_WINDOWEVENT_MAXIMIZED, WindowReport::Shown),
        (SDL_WINDOWEVENT_SHOWN, WindowReport::Shown),
        (SDL_WINDOWEVENT_EXPOSED, WindowReport::Exposed),
        (SDL_WINDOWEVENT_SIZE_CHANGED, WindowReport::Exposed),
        (SDL_WINDOWEVENT_DISPLAY_CHANGED, WindowReport::Exposed),
    ];
    known.into_iter().find_map(|(known, report)| (known as u8 == id).then_some(report))
}

/// An event of a type whose data, after the type and the time, starts with these bytes.
#[cfg(test)]
fn made_up(kind: u32, data: &[u8]) -> SDL_Event {
    let mut padding = [0; size_of::<SDL_Event>()];
    padding[..4].copy_from_slice(&kind.to_ne_bytes());
    padding[8..][..data.len()].copy_from_slice(data);
    SDL_Event { padding }
}

/// Queues an event of a type that holds no pointer, and says whether SDL took it.
#[cfg(all(test, target_os = "linux"))]
pub fn push_made_up(kind: sys::SDL_EventType, data: &[u8]) -> bool {
    // SAFETY: SDL copies the event.
    unsafe { sys::SDL_PushEvent(&mut made_up(kind as u32, data)) == 1 }
}

#[cfg(test)]
mod tests {
    use multicart_sdk::Rng;

    use super::*;

    fn decoded(kind: u32, data: &[u8]) -> RawEvent {
        let has_name = [SDL_DROPFILE as u32, SDL_DROPTEXT as u32].contains(&kind);
        // SAFETY: every byte is set, and a drop event's name is null.
        unsafe { decode(&made_up(kind, if has_name { &[] } else { data })) }
    }

    #[test]
    fn any_bytes_in_any_type_of_event_are_decoded_or_skipped() {
        let (mut rng, mut used) = (Rng::new(1), 0);
        for kind in (0..0x2100).chain([0x7f00, 0x8000, 0xffff, u32::MAX]) {
            for most in [1, 2, 32, 256, 256] {
                let data: Vec<_> = (0..48).map(|_| rng.below(most) as u8).collect();
                used += usize::from(decoded(kind, &data) != RawEvent::Other);
            }
        }
        assert!((60..120).contains(&used), "{used}");
    }

    #[test]
    #[cfg(unix)]
    fn a_dropped_file_keeps_a_name_that_is_not_unicode() {
        use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
        let mut event = made_up(SDL_DROPFILE as u32, &[]);
        // SAFETY: every byte is set, and the name is SDL's own copy.
        let report = unsafe {
            event.drop.file = sys::SDL_strdup(c"/caf\xe9.cart".as_ptr());
            decode(&event)
        };
        assert_eq!(report, RawEvent::FileDropped(OsStr::from_bytes(b"/caf\xe9.cart").into()));
    }

    #[test]
    fn text_that_is_cut_inside_a_character_keeps_the_whole_ones() {
        let data = [&[0; 4], &"あいうえおかきくけこさ".as_bytes()[..31]].concat();
        assert_eq!(decoded(SDL_TEXTINPUT as u32, &data), RawEvent::Text("あいうえおかきくけこ".into()));
        assert_eq!(decoded(SDL_TEXTEDITING as u32, &data), RawEvent::Other);
    }
}
