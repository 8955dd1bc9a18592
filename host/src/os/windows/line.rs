//! The connection between the console and a worker: a two-way pipe, which is the worker's standard input.
#![allow(unsafe_code)]

use std::{
    fs::File,
    io::{self, Read, Write},
    os::windows::io::{AsHandle, AsRawHandle, OwnedHandle},
    process::Stdio,
    ptr,
    time::Duration,
};

use windows_sys::{
    Win32::{
        Foundation::{ERROR_IO_PENDING, HANDLE, WAIT_TIMEOUT},
        Storage::FileSystem::{
            FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile, WriteFile,
        },
        System::{
            IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED},
            Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS},
            Threading::WaitForSingleObject,
        },
    },
    core::BOOL,
};

use super::handle::{checked, event, owned, wide};
use crate::os::KeepWaiting;

const BUFFER: u32 = 1 << 16;
/// Windows copies a write that has to wait, so a long one goes in pieces.
const LONGEST_TRANSFER: usize = 1 << 20;

/// The console's end.
pub struct Line {
    pipe: OwnedHandle,
    done: OwnedHandle,
    slice: Duration,
}

impl Line {
    /// Also gives the worker's end. A read or write asks whether to keep waiting once in each `slice`.
    ///
    /// Only a pipe with a name can be waited on with a timeout. It takes one client, so if another program got there
    /// first this would fail.
    pub fn open(slice: Duration) -> io::Result<(Self, Stdio)> {
        let name = format!(r"\\.\pipe\multicart-{:032x}", rand::random::<u128>());
        let (path, access) =
            (wide(&name), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE);
        // SAFETY: the name ends in NUL, and the handle is new.
        let pipe = unsafe {
            owned(CreateNamedPipeW(
                path.as_ptr(),
                access,
                PIPE_REJECT_REMOTE_CLIENTS,
                1,
                BUFFER,
                BUFFER,
                0,
                ptr::null(),
            ))?
        };
        let theirs = File::options().read(true).write(true).open(name)?;
        Ok((Self { pipe, done: event(true)?, slice }, theirs.into()))
    }

    pub fn read(&mut self, buffer: &mut [u8], keep_waiting: KeepWaiting) -> io::Result<usize> {
        let (start, length) = (buffer.as_mut_ptr(), buffer.len().min(LONGEST_TRANSFER) as u32);
        // SAFETY: the buffer is that long, and `transfer` is done with it when it returns.
        self.transfer(
            |pipe, state| unsafe { ReadFile(pipe, start, length, ptr::null_mut(), state) },
            keep_waiting,
        )
    }

    pub fn write(&mut self, bytes: &[u8], keep_waiting: KeepWaiting) -> io::Result<usize> {
        let (start, length) = (bytes.as_ptr(), bytes.len().min(LONGEST_TRANSFER) as u32);
        // SAFETY: as in `read`.
        self.transfer(
            |pipe, state| unsafe { WriteFile(pipe, start, length, ptr::null_mut(), state) },
            keep_waiting,
        )
    }

    /// A transfer that is given up may have moved some bytes, so the line is of no use afterwards.
    fn transfer(
        &mut self,
        begin: impl FnOnce(HANDLE, *mut OVERLAPPED) -> BOOL,
        keep_waiting: KeepWaiting,
    ) -> io::Result<usize> {
        let (pipe, done) = (self.pipe.as_raw_handle(), self.done.as_raw_handle());
        let mut state = OVERLAPPED { hEvent: done, ..OVERLAPPED::default() };
        let state = &raw mut state;
        if let Err(error) = checked(begin(pipe, state)) {
            if error.raw_os_error() != Some(ERROR_IO_PENDING as i32) {
                return Err(error);
            }
            let pending = Pending { pipe, state };
            // SAFETY: the event is open.
            while unsafe { WaitForSingleObject(done, self.slice.as_millis() as u32) } == WAIT_TIMEOUT {
                keep_waiting()?;
            }
            return pending.finish();
        }
        Pending { pipe, state }.finish()
    }
}

/// A transfer that has begun. It is ended when dropped, so that Windows keeps no pointer to its buffer or its state.
struct Pending {
    pipe: HANDLE,
    state: *mut OVERLAPPED,
}

impl Pending {
    fn finish(self) -> io::Result<usize> {
        std::mem::ManuallyDrop::new(self).wait()
    }

    fn wait(&self) -> io::Result<usize> {
        let mut count = 0;
        // SAFETY: `Line::transfer` keeps the pipe and the state for longer than this value.
        checked(unsafe { GetOverlappedResult(self.pipe, self.state, &mut count, 1) }).map(|()| count as usize)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        // SAFETY: as in `wait`.
        unsafe { CancelIoEx(self.pipe, self.state) };
        let _ = self.wait();
    }
}

/// The worker's end, which waits for as long as it takes.
pub struct WorkersEnd(File);

impl WorkersEnd {
    pub fn from_stdin() -> io::Result<Self> {
        Ok(Self(io::stdin().as_handle().try_clone_to_owned()?.into()))
    }

    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        bytes.chunks(LONGEST_TRANSFER).try_for_each(|piece| (&self.0).write_all(piece))
    }
}

impl Read for &WorkersEnd {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.0).read(buffer)
    }
}
