//! Turning the answers of Windows into Rust's errors and owned handles.
#![allow(unsafe_code)]

use std::{
    io,
    os::windows::io::{FromRawHandle, OwnedHandle},
    ptr,
};

use windows_sys::{
    Win32::{
        Foundation::{HANDLE, INVALID_HANDLE_VALUE},
        System::Threading::CreateEventW,
    },
    core::BOOL,
};

pub fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
///
/// It must be what a call that makes a handle has just returned.
pub unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// An event that `stays_set` is not cleared by the wait that it ends.
pub fn event(stays_set: bool) -> io::Result<OwnedHandle> {
    // SAFETY: it is lent nothing, and the handle is new.
    unsafe { owned(CreateEventW(ptr::null(), stays_set.into(), 0, ptr::null())) }
}

/// Text in UTF-16 that ends in NUL.
pub fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}
