//! Holds the desktop's screensaver off, and lets it go again.
#![allow(unsafe_code)]

use std::{
    ffi::{c_int, c_void},
    ptr,
    sync::LazyLock,
};

use libloading::Library;
use sdl2::{sys, video::Window};

/// `SDL_SysWMinfo`, with the fields that it has on X11.
#[repr(C)]
struct WindowInfo {
    version: [u8; 3],
    system: c_int,
    display: *mut c_void,
    rest: [u8; 56],
}

const X11: c_int = 2;

pub fn hold_off(window: &Window, on: bool) {
    let video = window.subsystem();
    match (video.is_screen_saver_enabled(), on) {
        (true, true) => video.disable_screen_saver(),
        (false, false) => {
            video.enable_screen_saver();
            resume_on_x11(window);
        }
        _ => {}
    }
}

/// Where no screensaver answers on D-Bus, SDL suspends the X server's own, and then never resumes it. To resume one
/// that is not suspended does nothing.
fn resume_on_x11(window: &Window) -> Option<()> {
    // SAFETY: this is X's own library, which SDL loads too. It stays loaded, since the display keeps pointers into it.
    static XSS: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libXss.so.1") }.ok());
    let mut info = WindowInfo { version: [2, 0, 18], system: 0, display: ptr::null_mut(), rest: [0; 56] };
    // SAFETY: `info` has the layout that SDL fills in, and the window keeps its display open. The function has this
    // signature, and is called on the thread that uses the display.
    unsafe {
        let known = sys::SDL_GetWindowWMInfo(window.raw(), (&raw mut info).cast()) == sys::SDL_bool::SDL_TRUE;
        if known && info.system == X11 {
            let suspend =
                XSS.as_ref()?.get::<unsafe extern "C" fn(*mut c_void, c_int)>(b"XScreenSaverSuspend");
            suspend.ok()?(info.display, 0);
        }
    }
    Some(())
}
