//! One round's GGRS session: input goes in, and out comes what each player is known or guessed to do at each tick.

use std::{cell::RefCell, rc::Rc, time::Duration};

use ggrs::{GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState};
use multicart_sdk::{Player, console::Signals};
use multicart_shell::settings::INPUT_DELAYS;

use super::{
    NetError,
    guard::{Body, Guard, MirroredMessage, WINDOW},
    packed::Packed,
    packet::{decode, encode},
};

struct Rules;

impl ggrs::Config for Rules {
    type Input = Packed;
    /// Signals are events, so the best guess is that there are none.
    type InputPredictor = ggrs::PredictDefault;
    /// Snapshots are slow to take, so [`Rollback`](multicart_engine::play::Rollback) keeps fewer than GGRS asks for.
    type State = ();
    type Address = ();
}

/// Stands in for a socket.
#[derive(Clone, Default)]
struct Post {
    inbox: Rc<RefCell<Vec<ggrs::Message>>>,
    outbox: Rc<RefCell<Vec<Vec<u8>>>>,
}

impl NonBlockingSocket<()> for Post {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        self.outbox.borrow_mut().push(encode(message));
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        self.inbox.take().into_iter().map(|message| ((), message)).collect()
    }
}

/// What a player does at a tick. It replaces any earlier guess about that tick.
pub type Turn = (u32, Player, Signals);

pub struct Exchange {
    session: P2PSession<Rules>,
    post: Post,
    guard: Guard,
    own: Player,
    actions: usize,
    delay: u32,
    confirmed: u32,
    /// The latest input and the latest acknowledgement that were sent.
    latest: [Option<Vec<u8>>; 2],
}

impl Exchange {
    pub fn new(own: Player, actions: usize, delay: u8) -> Self {
        let (post, delay) = (Post::default(), delay.min(*INPUT_DELAYS.end()));
        let session = SessionBuilder::<Rules>::new()
            .with_max_prediction_window(WINDOW as usize)
            .with_input_delay(delay.into())
            // The link knows when a peer is lost. GGRS would play on without it.
            .with_disconnect_timeout(Duration::from_secs(u32::MAX.into()))
            .add_player(PlayerType::Local, own.index())
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), own.other().index()))
            .and_then(|builder| builder.start_p2p_session(post.clone()))
            .expect("both seats are taken, once each");
        let (guard, delay) = (Guard::new(), delay.into());
        Self { session, post, guard, own, actions, delay, confirmed: 0, latest: [None, None] }
    }

    /// Takes in what has come. After an error it must not be used again.
    pub fn receive(&mut self, messages: impl IntoIterator<Item = Vec<u8>>) -> Result<(), NetError> {
        let frame = self.session.current_frame();
        self.post
            .inbox
            .borrow_mut()
            .extend(messages.into_iter().filter_map(|it| self.guard.admit(&it, frame)));
        self.session.poll_remote_clients();
        // GGRS gives up on a peer that plays on and acknowledges nothing.
        let dropped = self.session.events().any(|event| matches!(event, GgrsEvent::Disconnected { .. }));
        if dropped { Err(NetError::Unruly) } else { Ok(()) }
    }

    /// Whether another tick may be played, with no more than `lead` of them resting on a guess.
    pub fn is_ready(&self, lead: u32) -> bool {
        self.session.current_state() == SessionState::Running
            && self.tick() < self.heard() + lead
            && self.session.current_frame() - self.session.confirmed_frame() < WINDOW
    }

    /// Sends input for the tick [`lands_at`](Self::lands_at), and goes on by one. It must be ready.
    pub fn advance(&mut self, signals: Signals) -> Result<Vec<Turn>, NetError> {
        let (mut tick, mut turns) = (self.tick(), Vec::new());
        let added = self.session.add_local_input(self.own.index(), Packed::new(signals));
        for request in added.and_then(|()| self.session.advance_frame()).map_err(|_| NetError::Unruly)? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => tick = frame as u32,
                GgrsRequest::AdvanceFrame { inputs } => {
                    let players = Player::BOTH.into_iter().zip(inputs);
                    turns.extend(
                        players.map(|(player, (input, _))| (tick, player, input.signals(self.actions))),
                    );
                    tick += 1;
                }
            }
        }
        self.receive([]).map(|()| turns)
    }

    /// The other player's input for the played ticks that were not yet confirmed. GGRS corrects a guess only as it
    /// advances, and a side that stands still, at the end of a game or of a script's line, needs the truth too.
    pub fn confirm(&mut self) -> Vec<Turn> {
        let (from, to) = (self.confirmed, self.heard().min(self.tick()));
        self.confirmed = to;
        let inputs = (from..).zip(self.guard.heard.drain(..(to - from) as usize));
        inputs.map(|(tick, input)| (tick, self.own.other(), input.signals(self.actions))).collect()
    }

    /// What to send. GGRS repeats itself only five times a second, so `again` repeats what matters sooner.
    pub fn outgoing(&mut self, again: bool) -> Vec<Vec<u8>> {
        let mut messages = self.post.outbox.take();
        for message in &messages {
            match decode::<MirroredMessage>(message).map(|message| message.body) {
                Some(Body::Input { .. }) => self.latest[0] = Some(message.clone()),
                Some(Body::InputAck(_)) => self.latest[1] = Some(message.clone()),
                _ => {}
            }
        }
        messages.extend(self.latest.iter().flatten().filter(|_| again).cloned());
        messages
    }

    /// How many ticks have been played, some of them on a guess.
    pub fn tick(&self) -> u32 {
        self.session.current_frame() as u32
    }

    pub fn lands_at(&self) -> u32 {
        self.tick() + self.delay
    }

    /// How many ticks have been [confirmed](Self::confirm).
    pub fn confirmed(&self) -> u32 {
        self.confirmed
    }

    /// For how many ticks the other player's input is known.
    pub fn heard(&self) -> u32 {
        self.confirmed + self.guard.heard.len() as u32
    }

    /// Whether this console's clock has run ahead of the other's.
    pub fn is_ahead(&self) -> bool {
        self.session.frames_ahead() > 1
    }
}
