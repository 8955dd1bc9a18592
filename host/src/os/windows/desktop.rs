//! The terminal that the console is started from, and the desktop that it runs on.
#![allow(unsafe_code)]

use std::{
    fmt::Display,
    os::windows::io::{AsRawHandle, OwnedHandle},
    path::PathBuf,
    ptr,
    sync::LazyLock,
    time::Duration,
};

use windows_sys::Win32::{
    System::{
        Console::{
            FreeConsole, GetConsoleMode, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE,
            STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
        },
        Memory::VirtualUnlock,
        Threading::SetEvent,
    },
    UI::WindowsAndMessaging::{
        MB_ICONERROR, MWMO_INPUTAVAILABLE, MessageBoxW, MsgWaitForMultipleObjectsEx, QS_ALLINPUT,
    },
};

use super::handle::{event, wide};

/// The file that takes anything and keeps nothing.
pub const NOWHERE: &str = "NUL";

static WOKEN: LazyLock<Option<OwnedHandle>> = LazyLock::new(|| event(false).ok());

/// Quotes a word, if need be, for a command that someone will paste into PowerShell or the command prompt.
pub fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || r"-_./\:".contains(c));
    if is_plain { word.to_owned() } else { format!("\"{word}\"") }
}

/// Closes the terminal if Windows opened it for this program alone, as it does on a double click.
///
/// The program is marked as one for the terminal, since a shell would not wait for any other or see its status. Its
/// manifest asks for no terminal of its own, which only newer versions of Windows heed.
pub fn close_own_terminal() {
    let mut processes = [0; 2];
    // SAFETY: the list has room for two. No handle of the terminal's is left for Rust to write to once it is closed.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                if GetConsoleMode(GetStdHandle(stream), &mut 0) != 0 {
                    SetStdHandle(stream, ptr::null_mut());
                }
            }
            FreeConsole();
        }
    }
}

/// Shows a failure to a player who has no terminal.
pub fn alert(failure: &impl Display) {
    if std::io::stderr().as_raw_handle().is_null() {
        let (text, title) = (wide(&failure.to_string()), wide("Multicart"));
        // SAFETY: both texts end in NUL.
        unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}

/// A path as SDL reports it.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// Does the waiting for the window's events that SDL would do badly, and gives the time that is left for SDL to wait.
///
/// SDL 2.26 waits on a timer that ticks every 16 ms, which would miss every other frame.
pub fn wait_for_events(timeout: Duration) -> Duration {
    let Some(woken) = WOKEN.as_ref().filter(|_| !timeout.is_zero()) else { return timeout };
    let millis = timeout.as_micros().div_ceil(1000).try_into().unwrap_or(u32::MAX);
    // SAFETY: it is lent one handle, which is open.
    unsafe {
        MsgWaitForMultipleObjectsEx(1, &woken.as_raw_handle(), millis, QS_ALLINPUT, MWMO_INPUTAVAILABLE)
    };
    Duration::ZERO
}

/// Ends a [`wait_for_events`], or the next one if none is under way.
pub fn stop_waiting() {
    if let Some(woken) = &*WOKEN {
        // SAFETY: the event is open.
        unsafe { SetEvent(woken.as_raw_handle()) };
    }
}

/// Takes whole pages out of the resident memory. The system maps them again should they be read.
///
/// # Safety
///
/// They must hold only constants of the program's file.
pub unsafe fn page_out(pages: &[u8]) {
    // SAFETY: for pages that are not locked this is all that the call does.
    unsafe { VirtualUnlock(pages.as_ptr().cast(), pages.len()) };
}
