//! The connection between the console and a worker: a socket, which is the worker's standard input.
#![allow(unsafe_code)]

use std::{
    io::{self, ErrorKind, Read, Write},
    os::{
        fd::{AsFd, AsRawFd, OwnedFd},
        unix::net::UnixStream,
    },
    process::Stdio,
    time::Duration,
};

use crate::os::KeepWaiting;

/// The console's end.
pub struct Line {
    socket: UnixStream,
    slice: Duration,
}

impl Line {
    /// Also gives the worker's end. A read or write asks whether to keep waiting once in each `slice`.
    pub fn open(slice: Duration) -> io::Result<(Self, Stdio)> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_write_timeout(Some(slice))?;
        Ok((Self { socket, slice }, OwnedFd::from(theirs).into()))
    }

    pub fn read(&mut self, buffer: &mut [u8], keep_waiting: KeepWaiting) -> io::Result<usize> {
        repeat(|| read_when_ready(&self.socket, buffer, Some(self.slice)), keep_waiting)
    }

    pub fn write(&mut self, bytes: &[u8], keep_waiting: KeepWaiting) -> io::Result<usize> {
        repeat(|| self.socket.write(bytes), keep_waiting)
    }
}

fn repeat(mut transfer: impl FnMut() -> io::Result<usize>, keep_waiting: KeepWaiting) -> io::Result<usize> {
    loop {
        match transfer() {
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) =>
            {
                keep_waiting()?
            }
            result => return result,
        }
    }
}

/// The worker's end, which waits for as long as it takes.
pub struct WorkersEnd(UnixStream);

impl WorkersEnd {
    pub fn from_stdin() -> io::Result<Self> {
        Ok(Self(io::stdin().as_fd().try_clone_to_owned()?.into()))
    }

    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        (&self.0).write_all(bytes)
    }
}

impl Read for &WorkersEnd {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        read_when_ready(&self.0, buffer, None)
    }
}

/// Reads once there is something, and fails with `TimedOut` if that takes longer than `patience`.
///
/// A plain blocking read also wakes each time the other side takes what this one wrote, which doubles the
/// wake-ups, and they are most of what a round trip costs.
fn read_when_ready(
    mut socket: &UnixStream,
    buffer: &mut [u8],
    patience: Option<Duration>,
) -> io::Result<usize> {
    let mut wanted = libc::pollfd { fd: socket.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    let millis = patience.map_or(-1, |patience| patience.as_millis() as libc::c_int);
    // SAFETY: the call is lent exactly one `pollfd`.
    match unsafe { libc::poll(&mut wanted, 1, millis) } {
        0 => Err(ErrorKind::TimedOut.into()),
        ..0 => Err(io::Error::last_os_error()),
        _ => socket.read(buffer),
    }
}
