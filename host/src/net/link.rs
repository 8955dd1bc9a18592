//! The connection to the other console. A thread of its own serves the socket, so a slow game does not seem a lost one.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use multicart_sdk::Player;

use super::{
    Code, NetError, Offer, Terms,
    door::{Door, Verdict},
    packet::{LONGEST, Packet, Report, Word},
    peer::{PATIENCE, Peer},
    socket::{ReturnPath, Socket},
    visitor::Visitor,
};

const PULSE_EVERY: Duration = Duration::from_millis(100);
/// How long the thread sleeps on a quiet socket.
const NAP: Duration = Duration::from_millis(25);
/// How long a guest keeps asking.
const KNOCKING: Duration = Duration::from_secs(9);
/// A goodbye gets no answer, so it is sent this many times in case some are lost.
const GOODBYES: usize = 6;
const MOST_NOTICES: usize = 8;

/// Which side this console is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Host,
    Guest,
}

impl Role {
    pub fn player(self) -> Player {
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

#[derive(Default)]
struct LinkState {
    peer: Option<Peer>,
    /// The way to the peer, as it was when the peer was admitted.
    route: Option<ReturnPath>,
    /// Why a guest did not get in.
    failed: Option<NetError>,
    notices: Vec<String>,
    /// Whether anything has come since the last `wait`.
    news: bool,
    closed: bool,
}

enum Handshake {
    Host(Door),
    Guest { visitor: Visitor, host: SocketAddr, since: Instant },
}

impl Link {
    /// With player 1's offer it listens on the address, and with player 2's it joins the host there.
    pub fn open(address: SocketAddr, code: Code, offer: Offer) -> Result<Self, NetError> {
        let role = if offer.own == Player::ONE { Role::Host } else { Role::Guest };
        let (verb, local, handshake) = if role == Role::Host {
            ("listen on", address, Handshake::Host(Door::new(code, offer)))
        } else {
            let visitor = Visitor::new(code, offer);
            ("join", way_to(address), Handshake::Guest { visitor, host: address, since: Instant::now() })
        };
        let open = || {
            let socket = Socket::bind(local, NAP)?;
            let address = if role == Role::Host { socket.address()? } else { address };
            let shared = Arc::new(Shared { socket, state: Mutex::default(), changed: Condvar::new() });
            let tended = shared.clone();
            let thread = thread::Builder::new().name("link".into()).spawn(move || tended.tend(handshake))?;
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

    /// `None` until the two consoles agree. A host never fails: it waits for someone else.
    pub fn terms(&self) -> Result<Option<Terms>, NetError> {
        let state = self.shared.lock();
        state.failed.clone().map_or(Ok(state.peer.as_ref().map(|peer| peer.terms.clone())), Err)
    }

    /// Who was turned away, and why.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.lock().notices)
    }

    /// Sleeps until something has come from the other console, or for this long.
    pub fn wait(&self, most: Duration) {
        let waited = self.shared.changed.wait_timeout_while(self.shared.lock(), most, |state| !state.news);
        waited.unwrap_or_else(PoisonError::into_inner).0.news = false;
    }

    pub(super) fn peer<T>(&self, look: impl FnOnce(&mut Peer) -> T) -> Option<T> {
        self.shared.lock().peer.as_mut().map(look)
    }

    pub(super) fn send(&self, word: &Word) {
        self.shared.tell_peer(&mut self.shared.lock(), |peer| Some(peer.say(word)));
    }

    /// Changes the report in each pulse. A change that the other side may be waiting for is sent at once.
    pub(super) fn report(&self, report: Report) {
        self.shared.tell_peer(&mut self.shared.lock(), |peer| {
            let before = std::mem::replace(&mut peer.ours, report);
            (report != Report { check: report.check, ..before }).then(|| peer.pulse(Instant::now()))
        });
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        if let Some(report) = self.peer(|peer| peer.ours) {
            (0..GOODBYES).for_each(|_| self.send(&Word::Bye(report)));
        }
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

    /// A packet that cannot be sent counts as lost: the protocol repeats whatever matters.
    fn send(&self, packet: &Packet, route: ReturnPath) {
        let _ = self.socket.send(&packet.to_bytes(), route);
    }

    /// Sends the packet that `say` gives, if there is a peer.
    fn tell_peer(&self, state: &mut LinkState, say: impl FnOnce(&mut Peer) -> Option<Packet>) {
        if let Some((packet, route)) = state.peer.as_mut().and_then(say).zip(state.route) {
            self.send(&packet, route);
        }
    }

    fn tend(&self, mut handshake: Handshake) {
        let (mut buffer, mut due) = ([0; LONGEST + 1], Instant::now());
        let mut received = None;
        loop {
            let (mut state, now) = (self.lock(), Instant::now());
            if state.closed {
                return;
            }
            if let Some((packet, route)) = received.take() {
                self.receive(&mut state, &mut handshake, &packet, route, now);
            }
            if now >= due {
                due = now + PULSE_EVERY;
                self.pulse(&mut state, &handshake, now);
            }
            if state.news {
                self.changed.notify_all();
            }
            drop(state);
            if let Some((length, route)) = self.socket.receive(&mut buffer) {
                received = Packet::parse(&buffer[..length]).map(|packet| (packet, route));
            }
        }
    }

    fn receive(
        &self,
        state: &mut LinkState,
        handshake: &mut Handshake,
        packet: &Packet,
        route: ReturnPath,
        now: Instant,
    ) {
        let from = route.remote;
        let asking = state.peer.is_none() && state.failed.is_none();
        let (answer, verdict) = match (packet, &mut state.peer, &mut *handshake) {
            (Packet::Talk(sealed), Some(peer), _) if peer.address == from && peer.gone.is_none() => {
                state.news = true;
                (peer.hear(sealed, now), None)
            }
            (_, _, Handshake::Host(door)) => door.answer(packet, from, now),
            (_, _, Handshake::Guest { visitor, host, .. }) if asking && *host == from => {
                visitor.answer(packet)
            }
            _ => return,
        };
        answer.iter().for_each(|answer| self.send(answer, route));
        let Some(verdict) = verdict else { return };
        state.news = true;
        match (verdict, handshake) {
            (Verdict::Admitted(admitted), _) => {
                let peer = state.peer.insert(Peer::new(from, admitted.0, admitted.1, now));
                self.send(&peer.pulse(now), route);
                state.route = Some(route);
            }
            (Verdict::Failed(why), Handshake::Guest { .. }) => state.failed = Some(why),
            (Verdict::Failed(_), _) if state.notices.len() == MOST_NOTICES => {}
            (Verdict::Failed(NetError::WrongCode), _) => {
                state.notices.push(format!("{} tried to join with a wrong code", from.ip()))
            }
            (Verdict::Failed(why), _) => {
                state.notices.push(format!("{} could not join, as {why}", from.ip()))
            }
        }
    }

    fn pulse(&self, state: &mut LinkState, handshake: &Handshake, now: Instant) {
        match (&mut state.peer, handshake) {
            (Some(peer), _) if peer.gone.is_some() => {}
            (Some(peer), _) if peer.silence(now) > PATIENCE => peer.gone = Some(NetError::Lost),
            (Some(_), _) => self.tell_peer(state, |peer| Some(peer.pulse(now))),
            (None, Handshake::Guest { visitor, host, since }) if state.failed.is_none() => {
                if now - *since < KNOCKING {
                    self.send(&visitor.request, ReturnPath::to(*host));
                } else {
                    state.failed = Some(if visitor.put_off {
                        NetError::TooManyGuesses
                    } else {
                        NetError::NoAnswer(*host)
                    });
                }
            }
            (None, _) => {}
        }
    }
}
