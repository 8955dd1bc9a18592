//! One leg's session of GGRS. It exchanges the input, says when to save, load and play the game, and compares hashes.
//!
//! GGRS corrects a guess only as it advances, which commits the next frame's input. A script that stops to look at the
//! game needs the truth before it gives its next line. So each tick is two frames: the one with its input, and a spare
//! that is always empty and can be played whenever a correction is wanted.

use std::{cell::RefCell, rc::Rc, time::Duration};

use ggrs::{
    DesyncDetection, Frame, GgrsEvent, GgrsRequest, InputStatus, Message, NonBlockingSocket, P2PSession,
    PlayerType, SessionBuilder, SessionState,
};
use multicart_engine::play::{Moment, Rollback};
use multicart_sdk::{
    Player, TICKS_PER_SECOND,
    console::{Effect, Signals},
};
use multicart_shell::settings::INPUT_DELAYS;

use super::{
    NetError,
    board::Leg,
    guard::{admit, contained},
    packed::Packed,
    packet::{Letter, encode},
};

const FRAMES_A_TICK: u32 = 2;
/// The most ticks that can rest on a guess. Twice this and two input delays must fit GGRS's queue of 128 frames.
pub const MOST_LEAD: u32 = 21;

struct Rules;

impl ggrs::Config for Rules {
    type Input = Packed;
    /// Signals are events, so the best guess is that there are none.
    type InputPredictor = ggrs::PredictDefault;
    type State = Moment;
    /// A console goes by its seat.
    type Address = Player;
}

/// Messages, each with the other console, that both GGRS and the exchange can reach.
type Tray<T> = Rc<RefCell<Vec<(Player, T)>>>;

/// Stands in for a socket.
#[derive(Clone, Default)]
struct Post {
    inbox: Tray<Message>,
    outbox: Tray<Vec<u8>>,
}

impl NonBlockingSocket<Player> for Post {
    fn send_to(&mut self, message: &Message, to: &Player) {
        self.outbox.borrow_mut().push((*to, encode(message)));
    }

    fn receive_all_messages(&mut self) -> Vec<(Player, Message)> {
        self.inbox.take()
    }
}

/// What the game did at the bidding of GGRS.
#[derive(Default)]
pub struct Aftermath {
    pub effects: Vec<Effect>,
    /// The first tick that was played again.
    pub wrong_from: Option<u32>,
    /// A tick at which another console had a different hash.
    pub desync: Option<u32>,
}

pub struct Exchange {
    pub leg: Leg,
    /// `None` once a peer has upset it.
    session: Option<P2PSession<Rules>>,
    post: Post,
    delay: u32,
    /// How many frames have been played.
    frames: u32,
    heard: u32,
    confirmed: u32,
    aftermath: Aftermath,
}

impl Exchange {
    /// The game must stand at the start of the leg. Input given here takes effect `delay` ticks late.
    pub fn new(leg: Leg, players: usize, own: Player, delay: u8) -> Result<Self, NetError> {
        let (post, delay) = (Post::default(), u32::from(delay.min(*INPUT_DELAYS.end())));
        let second = TICKS_PER_SECOND * FRAMES_A_TICK;
        let start = || {
            let mut builder = SessionBuilder::<Rules>::new()
                .with_max_prediction_window(((MOST_LEAD + 1) * FRAMES_A_TICK) as usize)
                .with_input_delay((delay * FRAMES_A_TICK) as usize)
                .with_desync_detection_mode(DesyncDetection::On { interval: second })
                // The host decides who is lost, and begins a new leg.
                .with_disconnect_timeout(Duration::from_secs(u32::MAX.into()))
                .with_fps(second as usize)?
                .with_num_players(players)?;
            for player in Player::ALL.into_iter().take(players) {
                let console = leg.console_of(player);
                let kind = if console == own { PlayerType::Local } else { PlayerType::Remote(console) };
                builder = builder.add_player(kind, player.index())?;
            }
            builder.start_p2p_session(post.clone())
        };
        let session = Some(start().map_err(|_| NetError::Unruly)?);
        let (heard, confirmed, aftermath) = (leg.start, leg.start, Aftermath::default());
        Ok(Self { leg, session, post, delay, frames: 0, heard, confirmed, aftermath })
    }

    /// Lets GGRS work, and takes note of what it has to say.
    fn call<T>(&mut self, call: impl FnOnce(&mut P2PSession<Rules>) -> Option<T>) -> Result<T, NetError> {
        let mut session = self.session.take().ok_or(NetError::Unruly)?;
        let answer = contained(|| call(&mut session))?.ok_or(NetError::Unruly)?;
        for event in session.events() {
            match event {
                GgrsEvent::Disconnected { .. } => return Err(NetError::Unruly),
                GgrsEvent::DesyncDetected { frame, .. } => {
                    self.aftermath.desync.get_or_insert(self.tick_at(frame));
                }
                _ => {}
            }
        }
        self.heard = self.tick_at(session.confirmed_frame().saturating_add(1));
        self.session = Some(session);
        Ok(answer)
    }

    /// How many ticks have been played when this frame is next.
    fn tick_at(&self, frame: Frame) -> u32 {
        self.leg.start + u32::try_from(frame).unwrap_or(0).div_ceil(FRAMES_A_TICK)
    }

    /// Takes in what has come.
    pub fn receive(&mut self, letters: impl IntoIterator<Item = Letter>) -> Result<(), NetError> {
        let inbox = self.post.inbox.clone();
        self.call(|session| {
            let messages = letters.into_iter().filter_map(|it| Some((it.other, admit(&it.message)?)));
            inbox.borrow_mut().extend(messages);
            session.poll_remote_clients();
            Some(())
        })
    }

    pub fn outgoing(&mut self) -> impl Iterator<Item = Letter> + use<> {
        let leg = self.leg.number;
        self.post.outbox.take().into_iter().map(move |(other, bytes)| Letter {
            leg,
            other,
            message: bytes.into(),
        })
    }

    /// Whether every console has answered.
    pub fn is_running(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.current_state() == SessionState::Running)
    }

    /// Whether another tick may be played, with no more than `lead` of them resting on a guess.
    pub fn is_ready(&self, lead: u32) -> bool {
        self.is_running() && self.tick() < self.heard + lead.min(MOST_LEAD)
    }

    /// Plays a tick, and sends this console's input for the tick [`lands_at`](Self::lands_at). It must be ready.
    pub fn advance(&mut self, input: [Signals; Player::MOST], game: &mut Rollback) -> Result<(), NetError> {
        self.correct(game)?;
        self.frame(input, game)
    }

    /// Corrects the game if nothing that was played need rest on a guess any more.
    pub fn settle(&mut self, game: &mut Rollback) -> Result<(), NetError> {
        if self.confirmed < self.tick() && self.heard >= self.tick() { self.correct(game) } else { Ok(()) }
    }

    /// Corrects the game by all that has been heard. This uses the last tick's spare frame, so it works once a tick.
    pub fn correct(&mut self, game: &mut Rollback) -> Result<(), NetError> {
        if self.frames.is_multiple_of(FRAMES_A_TICK) {
            return Ok(());
        }
        let sent = self.post.outbox.borrow().len();
        self.frame(Default::default(), game)?;
        // Nobody waits for a spare frame, and the next tick's messages carry it too.
        self.post.outbox.borrow_mut().truncate(sent);
        Ok(())
    }

    fn frame(&mut self, input: [Signals; Player::MOST], game: &mut Rollback) -> Result<(), NetError> {
        let requests = self.call(|session| {
            for handle in session.local_player_handles() {
                session.add_local_input(handle, Packed::new(input[handle])).ok()?;
            }
            session.advance_frame().ok()
        })?;
        let carried_out = self.carry_out(requests, game);
        self.session.take_if(|_| carried_out.is_err());
        carried_out
    }

    /// The requests are gathered, so that they take one round trip to the worker.
    fn carry_out(&mut self, requests: Vec<GgrsRequest<Rules>>, game: &mut Rollback) -> Result<(), NetError> {
        let (mut next, mut from, mut ticks, mut cells) = (self.frames, None, Vec::new(), Vec::new());
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cells.push((cell, frame)),
                GgrsRequest::LoadGameState { cell, frame } if self.tick_at(frame) >= self.confirmed => {
                    (next, from) = (frame.unsigned_abs(), cell.load());
                }
                GgrsRequest::AdvanceFrame { inputs }
                    if inputs.iter().all(|(_, status)| *status != InputStatus::Disconnected) =>
                {
                    if next.is_multiple_of(FRAMES_A_TICK) {
                        let signals = |index| {
                            inputs.get(index).map(|it: &(Packed, _)| it.0.signals(game.machine.plan()))
                        };
                        ticks.push(std::array::from_fn(|index| signals(index).unwrap_or_default()));
                    }
                    next += 1;
                }
                _ => return Err(NetError::Unruly),
            }
        }
        if next != self.frames + 1 {
            return Err(NetError::Unruly);
        }
        let Aftermath { effects, wrong_from, .. } = &mut self.aftermath;
        *wrong_from = wrong_from.iter().copied().chain(from.as_ref().map(Moment::tick)).min();
        effects.extend(game.play(from, &ticks)?);
        for (cell, frame) in cells {
            let moment = game.moment(self.tick_at(frame));
            cell.save(frame, Some(moment.clone()), Some(moment.keyframe().hash.0.into()));
        }
        self.frames = next;
        self.confirmed = self.heard();
        Ok(())
    }

    pub fn take_aftermath(&mut self) -> Aftermath {
        std::mem::take(&mut self.aftermath)
    }

    /// How many ticks have been played, some of them on a guess.
    pub fn tick(&self) -> u32 {
        self.leg.start + self.frames.div_ceil(FRAMES_A_TICK)
    }

    pub fn lands_at(&self) -> u32 {
        self.tick() + self.delay
    }

    /// For how many of the played ticks everyone's input has come.
    pub fn heard(&self) -> u32 {
        self.heard.min(self.tick())
    }

    /// How many ticks have been played with everyone's input.
    pub fn confirmed(&self) -> u32 {
        self.confirmed
    }

    /// Whether this console's clock has run ahead of another's.
    pub fn is_ahead(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.frames_ahead() >= 2 * FRAMES_A_TICK as i32)
    }
}
