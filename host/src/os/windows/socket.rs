//! A UDP socket that answers from the address that it was called on.
//!
//! A socket that listens on every address would otherwise send from whichever one the system prefers. The guest, and any
//! firewall before it, would drop that answer as a stranger's.
#![allow(unsafe_code)]

use std::{
    io::{self, IoSlice},
    net::SocketAddr,
    os::windows::io::AsRawSocket,
    ptr,
    time::Duration,
};

use socket2::{Domain, MsgHdr, SockAddr, Type};
use windows_sys::Win32::Networking::WinSock::{
    CMSGHDR, IN_PKTINFO, IN6_PKTINFO, IP_PKTINFO, IPPROTO_IP, IPPROTO_IPV6, IPV6_PKTINFO, LPFN_WSARECVMSG,
    POLLRDNORM, SIO_GET_EXTENSION_FUNCTION_POINTER, SOCKET, WSABUF, WSAID_WSARECVMSG, WSAIoctl, WSAMSG,
    WSAPOLLFD, WSAPoll, setsockopt,
};

pub struct Socket {
    socket: socket2::Socket,
    receive: LPFN_WSARECVMSG,
    timeout: Duration,
}

/// The two ends of a conversation.
#[derive(Clone, Copy)]
pub struct ReturnPath {
    pub remote: SocketAddr,
    /// With `None` the system chooses.
    own: Option<OwnAddress>,
}

/// The note of where a datagram arrived, which also says where to send one from: a header, an address and an interface.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct OwnAddress {
    header: CMSGHDR,
    data: [u8; size_of::<IN6_PKTINFO>().next_multiple_of(8)],
}

impl ReturnPath {
    pub fn to(remote: SocketAddr) -> Self {
        Self { remote, own: None }
    }
}

impl Socket {
    /// No call on it waits for longer than `timeout`.
    pub fn bind(address: SocketAddr, timeout: Duration) -> io::Result<Self> {
        let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        // A receive that times out can lose a datagram here, so the waiting is done apart.
        socket.set_nonblocking(true)?;
        // Windows has room for 64 KiB unless asked, which a handful of a match's terms would overflow.
        socket.set_recv_buffer_size(1 << 18)?;
        if address.ip().is_unspecified() {
            if address.is_ipv6() {
                socket.set_only_v6(false)?;
                turn_on(&socket, IPPROTO_IPV6, IPV6_PKTINFO)?;
            }
            turn_on(&socket, IPPROTO_IP, IP_PKTINFO)?;
        }
        socket.bind(&address.into())?;
        Ok(Self { receive: receiving_function(&socket)?, socket, timeout })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()?.as_socket().ok_or(io::ErrorKind::Unsupported.into())
    }

    /// The length of the next datagram, and the way back to its sender.
    ///
    /// When something was sent to a closed port, Windows fails one later receive. That is no datagram, and no more.
    pub fn receive(&self, buffer: &mut [u8]) -> Option<(usize, ReturnPath)> {
        let (socket, receive) = (self.socket.as_raw_socket() as SOCKET, self.receive?);
        let mut part = WSABUF { len: buffer.len() as u32, buf: buffer.as_mut_ptr() };
        // A datagram of IPv4 may come to a socket of IPv6 with a note for each.
        let mut notes = [OwnAddress::default(); 2];
        let control = WSABUF { len: size_of_val(&notes) as u32, buf: (&raw mut notes).cast() };
        // SAFETY: each buffer has the length that is given and outlives the calls, and any bytes make a note.
        let (length, sender) = unsafe {
            let mut wanted = WSAPOLLFD { fd: socket, events: POLLRDNORM, revents: 0 };
            WSAPoll(&mut wanted, 1, self.timeout.as_millis() as i32);
            SockAddr::try_init(|name, room| {
                let (name, mut length) = (name.cast(), 0);
                let mut message = WSAMSG {
                    name,
                    namelen: *room,
                    lpBuffers: &mut part,
                    dwBufferCount: 1,
                    Control: control,
                    dwFlags: 0,
                };
                succeeded(receive(socket, &mut message, &mut length, ptr::null_mut(), None))?;
                *room = message.namelen;
                Ok(length as usize)
            })
        }
        .ok()?;
        Some((length, ReturnPath { remote: sender.as_socket()?, own: notes[0].for_answering() }))
    }

    pub fn send(&self, bytes: &[u8], route: ReturnPath) -> io::Result<()> {
        let (parts, to) = ([IoSlice::new(bytes)], SockAddr::from(route.remote));
        let Some(own) = route.own else { return self.socket.send_to(bytes, &to).map(drop) };
        let CMSGHDR { cmsg_len, cmsg_level, cmsg_type } = own.header;
        let note =
            [&cmsg_len.to_ne_bytes()[..], &cmsg_level.to_ne_bytes(), &cmsg_type.to_ne_bytes(), &own.data]
                .concat();
        let message = MsgHdr::new()
            .with_addr(&to)
            .with_buffers(&parts)
            .with_control(&note[..cmsg_len.next_multiple_of(8)]);
        self.socket.sendmsg(&message, 0).map(drop)
    }
}

impl OwnAddress {
    /// The interface is left to the routing table.
    fn for_answering(mut self) -> Option<Self> {
        let size = match (self.header.cmsg_level, self.header.cmsg_type) {
            (IPPROTO_IP, IP_PKTINFO) => size_of::<IN_PKTINFO>(),
            (IPPROTO_IPV6, IPV6_PKTINFO) => size_of::<IN6_PKTINFO>(),
            _ => return None,
        };
        self.header.cmsg_len = size_of::<CMSGHDR>() + size;
        self.data[size - size_of::<u32>()..].fill(0);
        Some(self)
    }
}

fn succeeded(status: i32) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn turn_on(socket: &socket2::Socket, level: i32, option: i32) -> io::Result<()> {
    let on = 1_u32.to_ne_bytes();
    // SAFETY: the socket is open, and the value has the length that is given.
    succeeded(unsafe { setsockopt(socket.as_raw_socket() as SOCKET, level, option, on.as_ptr(), 4) })
}

/// The one function that tells where a datagram arrived is in no library. A socket has to be asked for it.
fn receiving_function(socket: &socket2::Socket) -> io::Result<LPFN_WSARECVMSG> {
    let (name, mut function) = (WSAID_WSARECVMSG, None);
    // SAFETY: the socket is open, both values have the sizes that are given, and that name's function has this type.
    succeeded(unsafe {
        WSAIoctl(
            socket.as_raw_socket() as SOCKET,
            SIO_GET_EXTENSION_FUNCTION_POINTER,
            (&raw const name).cast(),
            size_of_val(&name) as u32,
            (&raw mut function).cast(),
            size_of::<LPFN_WSARECVMSG>() as u32,
            &mut 0,
            ptr::null_mut(),
            None,
        )
    })?;
    Ok(function)
}
