//! A UDP socket that answers from the address that it was called on.
//!
//! A socket that listens on every address would otherwise send from whichever one the system prefers. The guest, and any
//! firewall before it, would drop that answer as a stranger's.

use std::{
    io::{self, IoSlice, IoSliceMut},
    net::{SocketAddr, UdpSocket},
    os::fd::AsRawFd,
    time::Duration,
};

use nix::{
    libc::{in_pktinfo, in6_pktinfo},
    sys::socket::{
        ControlMessage, ControlMessageOwned, MsgFlags, SockaddrStorage, recvmsg, sendmsg, setsockopt, sockopt,
    },
};

pub struct Socket(UdpSocket);

/// The two ends of a conversation.
#[derive(Clone, Copy)]
pub struct ReturnPath {
    pub remote: SocketAddr,
    /// With `None` the system chooses.
    own: Option<OwnAddress>,
}

#[derive(Clone, Copy)]
enum OwnAddress {
    V4(in_pktinfo),
    V6(in6_pktinfo),
}

impl ReturnPath {
    pub fn to(remote: SocketAddr) -> Self {
        Self { remote, own: None }
    }
}

impl Socket {
    /// No call on it waits for longer than `timeout`.
    pub fn bind(address: SocketAddr, timeout: Duration) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_read_timeout(Some(timeout))?;
        socket.set_write_timeout(Some(timeout))?;
        match address {
            _ if !address.ip().is_unspecified() => {}
            SocketAddr::V4(_) => setsockopt(&socket, sockopt::Ipv4PacketInfo, &true)?,
            SocketAddr::V6(_) => setsockopt(&socket, sockopt::Ipv6RecvPacketInfo, &true)?,
        }
        Ok(Self(socket))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// The length of the next datagram, and the way back to its sender.
    pub fn receive(&self, buffer: &mut [u8]) -> Option<(usize, ReturnPath)> {
        let (mut parts, mut control) = ([IoSliceMut::new(buffer)], nix::cmsg_space!(in_pktinfo, in6_pktinfo));
        let message =
            recvmsg::<SockaddrStorage>(self.0.as_raw_fd(), &mut parts, Some(&mut control), MsgFlags::empty())
                .ok()?;
        let sender = message.address?;
        let v4 = sender.as_sockaddr_in().map(|&address| address.into());
        let remote = v4.or_else(|| sender.as_sockaddr_in6().map(|&address| address.into()))?;
        // The interface is left to the routing table.
        let own = message.cmsgs().ok()?.find_map(|control| match control {
            ControlMessageOwned::Ipv4PacketInfo(info) => {
                Some(OwnAddress::V4(in_pktinfo { ipi_ifindex: 0, ..info }))
            }
            ControlMessageOwned::Ipv6PacketInfo(info) => {
                Some(OwnAddress::V6(in6_pktinfo { ipi6_ifindex: 0, ..info }))
            }
            _ => None,
        });
        Some((message.bytes, ReturnPath { remote, own }))
    }

    pub fn send(&self, bytes: &[u8], route: ReturnPath) -> io::Result<()> {
        let control = route.own.as_ref().map(|own| match own {
            OwnAddress::V4(info) => ControlMessage::Ipv4PacketInfo(info),
            OwnAddress::V6(info) => ControlMessage::Ipv6PacketInfo(info),
        });
        let (parts, to) = ([IoSlice::new(bytes)], SockaddrStorage::from(route.remote));
        sendmsg(self.0.as_raw_fd(), &parts, control.as_slice(), MsgFlags::empty(), Some(&to))?;
        Ok(())
    }
}
