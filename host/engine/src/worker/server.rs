//! The worker's own side: it carries out the console's requests on a cartridge, and runs the ticks and the bots.

use multicart_sdk::{
    Outcome, Player, Status,
    console::{Queue, Signal, Signals},
};
use serde_bytes::ByteBuf;

use super::{Cartridge, Fault, MOST_EFFECTS, Ran, Reply, Request, Run, Running, Start, Stroke};
use crate::limits::{MIB, SNAPSHOT};

/// Called after each call into the cartridge, so that a watchdog can tell many calls from one that hangs.
pub type Heartbeat<'a> = &'a mut dyn FnMut() -> Result<(), Fault>;

pub struct Server<C: Cartridge> {
    cartridge: C,
    setup: Vec<u8>,
    game: Option<C::Game>,
    over: bool,
    /// For each seated bot, what it has pressed that waits for a tick.
    bots: [Option<Queue>; Player::MOST],
}

impl<C: Cartridge> Server<C> {
    pub fn new(cartridge: C) -> Self {
        Self { cartridge, setup: Vec::new(), game: None, over: false, bots: Default::default() }
    }

    /// Gives a reply to each request, or the first fault.
    pub fn answer(&mut self, requests: &[Request], beat: Heartbeat) -> Result<Vec<Reply>, Fault> {
        requests.iter().map(|request| self.carry_out(request, beat)).collect()
    }

    fn carry_out(&mut self, request: &Request, beat: Heartbeat) -> Result<Reply, Fault> {
        Ok(match request {
            Request::Files => {
                let files = self.cartridge.embedded_files()?.into_iter();
                Reply::Files(files.map(|(name, bytes)| (name, bytes.into())).collect())
            }
            Request::Start(setup) => {
                self.setup = setup.to_vec();
                self.start(None, false, beat)?
            }
            Request::Restore { snapshot, reload } => self.start(Some(snapshot), *reload, beat)?,
            Request::SeatBot(player, level) => {
                self.call(beat, |game| game.seat_bot(*player, level))?;
                self.bots[player.index()] = Some(Queue::default());
                Reply::Seated
            }
            Request::Run(run) => Reply::Ran(self.run(run, beat)?),
            Request::Think(player) => Reply::Thought(self.call(beat, |game| game.think(*player))?),
            Request::Draw(view) => Reply::Drawn(self.call(beat, |game| game.draw(view))?),
            Request::Snapshot => match self.call(beat, |game| game.snapshot())? {
                bytes if bytes.len() > SNAPSHOT => {
                    return Err(Fault::Broke(format!(
                        "its snapshot is over the limit of {} MiB",
                        SNAPSHOT / MIB
                    )));
                }
                bytes => Reply::Snapshot(ByteBuf::from(bytes)),
            },
            Request::Hash => {
                let status = self.call(beat, |game| game.status())?;
                Reply::Hash(state_hash(&status, &self.call(beat, |game| game.digest())?))
            }
            Request::Inspect => Reply::Inspected(self.call(beat, |game| game.inspect())?),
            Request::Progress => Reply::Progress(self.call(beat, |game| game.progress())?),
        })
    }

    fn call<T>(
        &mut self,
        beat: Heartbeat,
        call: impl FnOnce(&mut C::Game) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let game = self.game.as_mut().ok_or_else(|| Fault::Broke("no game is running".into()))?;
        let answer = call(game)?;
        beat().map(|()| answer)
    }

    fn start(&mut self, snapshot: Option<&[u8]>, reload: bool, beat: Heartbeat) -> Result<Reply, Fault> {
        (self.game, self.bots) = Default::default();
        self.game = Some(self.cartridge.start(Start { setup: &self.setup, snapshot, reload })?);
        beat()?;
        let status = self.call(beat, |game| game.status())?;
        self.over = status.outcome.is_over();
        Ok(Reply::Started(status))
    }

    fn run(&mut self, run: &Run, beat: Heartbeat) -> Result<Ran, Fault> {
        let (mut ticks, mut strokes, mut effects) = (0, Vec::new(), Vec::new());
        let mut too_many_effects = false;
        let mut given = run.strokes.iter().peekable();
        let mut signals: [Vec<Signal>; Player::MOST] = Default::default();
        for tick in run.from..run.from.saturating_add(run.ticks) {
            if self.over {
                break;
            }
            signals.iter_mut().for_each(Vec::clear);
            while let Some(stroke) = given.next_if(|stroke| stroke.tick <= tick) {
                signals[stroke.player.index()].push(stroke.signal);
            }
            for player in Player::ALL {
                // A tick has room for one player's worth of signals, so a bot waits while its seat is given some.
                if run.bots && self.bots[player.index()].is_some() && signals[player.index()].is_empty() {
                    let pressed = self.bot_signals(player, beat)?;
                    signals[player.index()].extend(pressed.iter());
                    strokes.extend(Stroke::all(tick, player, &pressed));
                }
            }
            let ticked = self.call(beat, |game| game.update(&signals))?;
            ticks += 1;
            too_many_effects |= ticked.effects.len() > MOST_EFFECTS;
            if run.effects {
                let room = MOST_EFFECTS - effects.len();
                effects.extend(ticked.effects.into_iter().take(room));
            }
            self.over = ticked.over;
        }
        let view = run.draw.as_ref().filter(|_| !self.over);
        let picture = view.map(|view| self.call(beat, |game| game.draw(view))).transpose()?;
        Ok(Ran {
            ticks,
            status: self.call(beat, |game| game.status())?,
            strokes,
            effects,
            too_many_effects,
            picture,
        })
    }

    /// What a seat's bot does in this tick. It thinks again once all that it last pressed has been played.
    fn bot_signals(&mut self, player: Player, beat: Heartbeat) -> Result<Signals, Fault> {
        let thought = match &self.bots[player.index()] {
            Some(queue) if queue.is_empty() => self.call(beat, |game| game.think(player))?,
            _ => Vec::new(),
        };
        Ok(self.bots[player.index()].as_mut().map_or_else(Signals::default, |queue| {
            queue.extend(thought);
            queue.take()
        }))
    }
}

/// Replays store this, so it can never change. Music and statistics are left out: rewording a label breaks nothing.
fn state_hash(status: &Status, digest: &[u8]) -> u64 {
    let outcome = match status.outcome {
        Outcome::Playing => 0,
        Outcome::Completed => 1,
        Outcome::Failed => 2,
        Outcome::Winner(player) => 3 + player.number() as u8,
        _ => 3,
    };
    let mut hasher = blake3::Hasher::new();
    hasher.update(&[outcome, status.scores.len() as u8]);
    for score in &status.scores {
        hasher.update(&score.to_le_bytes());
    }
    let mut first = [0; 8];
    hasher.update(digest).finalize_xof().fill(&mut first);
    u64::from_be_bytes(first)
}
