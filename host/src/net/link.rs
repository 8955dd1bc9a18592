//! The connection to the other consoles. A thread of its own serves the socket, so a slow game does not seem a lost
//! one, and a host passes letters on without waiting for its next frame.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use multicart_sdk::Player;

use super::{
    Code, NetError, Offer, Roster, Terms,
    board::Report,
    desk::{Desk, Side},
    guest::GuestSide,
    host::HostSide,
    packet::{LONGEST, Letter, Packet},
};
use crate::os::socket::Socket;

const PULSE_EVERY: Duration = Duration::from_millis(100);
/// How long the thread sleeps on a quiet socket.
const NAP: Duration = Duration::from_millis(25);

/// Which side this console is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Host,
    Guest,
}

impl Role {
    /// The host's seat, or the first that a guest can get.
    pub fn first_seat(self) -> Player {
        if self == Self::Host { Player::ONE } else { Player::TWO }
    }
}

/// Dropping it says goodbye and closes the socket.
pub struct Link {
    shared: Arc<Shared>,
    role: Role,
    address: SocketAddr,
    thread: Option<JoinHandle<()>>,
}

struct Shared {
    socket: Socket,
    state: Mutex<LinkState>,
    changed: Condvar,
}

struct LinkState {
    side: Box<dyn Side>,
    desk: Desk,
    /// Whether anything has come since the last `wait`.
    stirred: bool,
    closed: bool,
}

impl Link {
    /// With a host's offer it listens on the address, and with a guest's it joins the host there.
    pub fn open(address: SocketAddr, code: Code, offer: Offer) -> Result<Self, NetError> {
        let (role, mut desk) = (offer.role, Desk::default());
        let (verb, local, side): (_, _, Box<dyn Side>) = match role {
            Role::Host => ("listen on", address, Box::new(HostSide::new(code, offer, &mut desk))),
            Role::Guest => {
                ("join", way_to(address), Box::new(GuestSide::new(address, code, offer, Instant::now())))
            }
        };
        let open = || {
            let socket = Socket::bind(local, NAP)?;
            let address = if role == Role::Host { socket.address()? } else { address };
            let state = Mutex::new(LinkState { side, desk, stirred: false, closed: false });
            let shared = Arc::new(Shared { socket, state, changed: Condvar::new() });
            let tended = shared.clone();
            let thread = thread::Builder::new().name("link".into()).spawn(move || tended.tend())?;
            io::Result::Ok(Self { shared, role, address, thread: Some(thread) })
        };
        open().map_err(|error| NetError::Socket(format!("cannot {verb} {address}: {error}")))
    }

    pub fn role(&self) -> Role {
        self.role
    }

    /// The host's, with the port that the system chose if it was asked to.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Who has gathered. A guest has none until it is let in.
    pub fn roster(&self) -> Option<Roster> {
        self.desk(|desk| desk.roster.clone())
    }

    /// For a host with [enough](Roster::is_enough) players: begins without waiting for more.
    pub fn begin(&self) {
        self.shared.act(|side, desk| side.begin(desk));
    }

    /// `None` until the match begins.
    pub fn terms(&self) -> Result<Option<Terms>, NetError> {
        self.desk(|desk| match &desk.failed {
            Some(why) if desk.terms.is_none() => Err(why.clone()),
            _ => Ok(desk.terms.clone()),
        })
    }

    /// Who was turned away, and why.
    pub fn take_notices(&self) -> Vec<String> {
        self.desk(|desk| std::mem::take(&mut desk.notices))
    }

    /// Sleeps until something has come from another console, or for this long.
    pub fn wait(&self, most: Duration) {
        let waited = self.shared.changed.wait_timeout_while(self.shared.lock(), most, |state| !state.stirred);
        waited.unwrap_or_else(PoisonError::into_inner).0.stirred = false;
    }

    pub(super) fn desk<T>(&self, look: impl FnOnce(&mut Desk) -> T) -> T {
        look(&mut self.shared.lock().desk)
    }

    /// Sends these letters, and changes the report in each pulse.
    pub(super) fn send(&self, letters: impl Iterator<Item = Letter>, report: Report) {
        self.shared.act(|side, desk| {
            letters.for_each(|letter| side.post(letter, desk));
            side.report(report, desk);
        });
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.act(|side, desk| side.leave(desk));
        // The port is free again once the thread has let go of the socket.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Where a guest's socket is bound. For a host on this machine, that is loopback only.
fn way_to(host: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (ip, 0).into()
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, LinkState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the side act, and sends what it says. A packet that cannot be sent counts as lost: the protocol repeats
    /// whatever matters.
    fn act(&self, act: impl FnOnce(&mut dyn Side, &mut Desk)) {
        let LinkState { side, desk, stirred, .. } = &mut *self.lock();
        let board = desk.board;
        act(side.as_mut(), desk);
        // A host's own report may be the one that moves the match on.
        *stirred |= (board.leg, board.agreed) != (desk.board.leg, desk.board.agreed);
        for (packet, route) in desk.outbox.drain(..) {
            let _ = self.socket.send(&packet.to_bytes(), route);
        }
    }

    fn tend(&self) {
        let (mut buffer, mut due) = (vec![0; LONGEST + 1], Instant::now());
        while !self.lock().closed {
            if Instant::now() >= due {
                due = Instant::now() + PULSE_EVERY;
                self.act(|side, desk| side.pulse(Instant::now(), desk));
            }
            if let Some((length, route)) = self.socket.receive(&mut buffer)
                && let Some(packet) = Packet::parse(&buffer[..length])
            {
                self.act(|side, desk| side.hear(&packet, route, Instant::now(), desk));
                self.lock().stirred = true;
                self.changed.notify_all();
            }
        }
    }
}
