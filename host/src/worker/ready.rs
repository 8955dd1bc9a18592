//! Sleeping until a socket has something to read.
#![allow(unsafe_code)]

use std::{
    io,
    os::{fd::AsRawFd, unix::net::UnixStream},
    time::Duration,
};

/// Reads once there is something, and fails with `TimedOut` if that takes longer than `patience`.
///
/// A plain blocking read also wakes each time the other side takes what this one wrote, which doubles the
/// wake-ups, and they are most of what a round trip costs.
pub fn read(mut socket: &UnixStream, buffer: &mut [u8], patience: Option<Duration>) -> io::Result<usize> {
    let mut wanted = libc::pollfd { fd: socket.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    let millis = patience.map_or(-1, |patience| patience.as_millis() as libc::c_int);
    // SAFETY: the call is lent exactly one `pollfd`.
    match unsafe { libc::poll(&mut wanted, 1, millis) } {
        0 => Err(io::ErrorKind::TimedOut.into()),
        ..0 => Err(io::Error::last_os_error()),
        _ => io::Read::read(&mut socket, buffer),
    }
}

/// A socket that is read with no timeout.
pub struct Patient<'a>(pub &'a UnixStream);

impl io::Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        read(self.0, buffer, None)
    }
}
