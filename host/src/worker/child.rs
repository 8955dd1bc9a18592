//! The worker's own side: it loads a cartridge and answers requests until the console hangs up.

use std::{
    io::{self, BufReader, Write},
    os::{fd::AsFd, unix::net::UnixStream},
    time::{Duration, Instant},
};

use abi_stable::{nonexhaustive_enum::NonExhaustive, prefix_type::PrefixTypeTrait};
use multicart_sdk::{
    Outcome, Player, Status, View,
    abi::{self, Answer, CartridgeRef, Console, ConsoleRef, File, GameBox, Start},
    console::{Command, Picture, Queue, Signal, Signal_NE},
};
use serde_bytes::ByteBuf;

use super::{
    Fault, confine, library,
    ready::Patient,
    wire::{self, Message, Ran, Reply, Request, Run, Stroke},
};
use crate::limits::{DRAW_COMMANDS, MIB, SNAPSHOT};

/// How often a busy worker tells the watchdog that its calls are still returning.
pub const PROGRESS_EVERY: Duration = Duration::from_millis(50);

/// The whole life of a worker, whose standard input is a socket to the console.
pub fn serve() -> io::Result<()> {
    confine::close_inherited();
    confine::die_with_parent();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut orders = BufReader::with_capacity(1 << 16, Patient(&socket));
    let mut read = || wire::read_frame(&mut orders, usize::MAX);
    let answer = |answer| (&socket).write_all(&wire::frame(&Message::Answer(answer)));

    let names: Vec<String> = postcard::from_bytes(&read()?).map_err(io::Error::other)?;
    let (copy, path) = confine::private_copy(&read()?)?;
    let files = names
        .into_iter()
        .map(|name| Ok(File { name: (&*name.leak()).into(), bytes: (&*read()?.leak()).into() }));
    let files = files.collect::<io::Result<_>>()?;
    let unconfined = confine::confine();
    let cartridge = match library::open(&path) {
        Ok(cartridge) => cartridge,
        Err(reason) => return answer(Err(Fault::Unloadable(reason))),
    };
    drop(copy);
    answer(Ok(vec![Reply::Loaded { unconfined }]))?;

    let console =
        Console { measure: crate::font::measure, most_commands: DRAW_COMMANDS as u32 }.leak_into_prefix();
    let line = Line { socket: &socket, last_word: Instant::now() };
    let mut host = Host {
        cartridge,
        console,
        files,
        setup: Vec::new(),
        game: None,
        over: false,
        bots: [None, None],
        line,
    };
    while let Ok(bytes) = read() {
        let requests: Vec<Request> = postcard::from_bytes(&bytes).map_err(io::Error::other)?;
        host.line.last_word = Instant::now();
        answer(requests.into_iter().map(|request| host.carry_out(request)).collect())?;
    }
    Ok(())
}

struct Line<'a> {
    socket: &'a UnixStream,
    last_word: Instant,
}

impl Line<'_> {
    /// Takes the answer of a call into the cartridge, and keeps the watchdog fed.
    fn returned<T>(&mut self, answer: Answer<T>) -> Result<T, Fault> {
        if self.last_word.elapsed() > PROGRESS_EVERY {
            self.socket.write_all(&wire::frame(&Message::Progress)).map_err(|_| Fault::Interrupted)?;
            self.last_word = Instant::now();
        }
        answer.into_result().map_err(|failure| {
            let message = failure.message.chars().take(8192).collect();
            if failure.panicked { Fault::Panicked(message) } else { Fault::Refused(message) }
        })
    }
}

struct Host<'a> {
    cartridge: CartridgeRef,
    console: ConsoleRef,
    files: Vec<File>,
    setup: Vec<u8>,
    game: Option<GameBox>,
    over: bool,
    /// For each seated bot, what it has pressed that waits for a tick.
    bots: [Option<Queue>; 2],
    line: Line<'a>,
}

impl Host<'_> {
    fn carry_out(&mut self, request: Request) -> Result<Reply, Fault> {
        Ok(match request {
            Request::Files => {
                let files = self.cartridge.files()();
                Reply::Files(
                    files
                        .iter()
                        .map(|file| (file.name.into(), ByteBuf::from(file.bytes.as_slice())))
                        .collect(),
                )
            }
            Request::Start(setup) => {
                self.setup = setup.into_vec();
                self.start(None, false)?
            }
            Request::Restore { snapshot, reload } => self.start(Some(&snapshot), reload)?,
            Request::SeatBot(player, level) => {
                self.call(|game| game.seat_bot(player.into(), level.as_str().into()))?;
                self.bots[player.index()] = Some(Queue::default());
                Reply::Seated
            }
            Request::Run(run) => Reply::Ran(self.run(run)?),
            Request::Think(player) => Reply::Thought(self.think(player)?),
            Request::Draw(view) => Reply::Drawn(self.draw(&view)?),
            Request::Snapshot => match self.call(|game| game.snapshot())? {
                bytes if bytes.len() > SNAPSHOT => {
                    return Err(Fault::Broke(format!(
                        "its snapshot is over the limit of {} MiB",
                        SNAPSHOT / MIB
                    )));
                }
                bytes => Reply::Snapshot(ByteBuf::from(bytes.as_slice())),
            },
            Request::Hash => Reply::Hash(state_hash(&self.status()?, &self.call(|game| game.digest())?)),
            Request::Inspect => Reply::Inspected(self.call(|game| game.inspect())?.into()),
        })
    }

    fn call<T>(&mut self, call: impl FnOnce(&mut GameBox) -> Answer<T>) -> Result<T, Fault> {
        let game = self.game.as_mut().ok_or_else(|| Fault::Broke("no game is running".into()))?;
        self.line.returned(call(game))
    }

    fn start(&mut self, snapshot: Option<&[u8]>, reload: bool) -> Result<Reply, Fault> {
        (self.game, self.bots) = (None, [None, None]);
        self.game = Some(self.line.returned(self.cartridge.start()(Start {
            console: self.console,
            setup: self.setup.as_slice().into(),
            files: self.files.as_slice().into(),
            snapshot: snapshot.map(Into::into).into(),
            reload,
        }))?);
        let status = self.status()?;
        self.over = status.outcome.is_over();
        Ok(Reply::Started(status))
    }

    fn status(&mut self) -> Result<Status, Fault> {
        abi::decode(&self.call(|game| game.status())?)
            .map_err(|_| Fault::Broke("its status needs a newer console".into()))
    }

    fn draw(&mut self, view: &View) -> Result<Picture, Fault> {
        let view = abi::encode(view).map_err(|_| Fault::nonsense())?;
        let drawn = self.call(|game| game.draw(view.as_slice().into()))?;
        let commands = drawn.commands.into_iter();
        let known =
            commands.filter_map(|it| Some(Command { shape: it.shape.into_enum().ok()?, clip: it.clip }));
        Ok(Picture { commands: known.collect(), moving: drawn.moving })
    }

    fn think(&mut self, player: Player) -> Result<Vec<Signal>, Fault> {
        let signals = self.call(|game| game.think(player.into()))?;
        Ok(signals.into_iter().filter_map(|signal| signal.into_enum().ok()).collect())
    }

    fn run(&mut self, run: Run) -> Result<Ran, Fault> {
        let (mut ticks, mut strokes, mut effects) = (0, Vec::new(), Vec::new());
        let mut given = run.strokes.iter().peekable();
        let mut signals: [Vec<Signal_NE>; 2] = Default::default();
        for tick in run.from..run.from.saturating_add(run.ticks) {
            if self.over {
                break;
            }
            signals.iter_mut().for_each(Vec::clear);
            while let Some(stroke) = given.next_if(|stroke| stroke.tick <= tick) {
                signals[stroke.player.index()].push(NonExhaustive::new(stroke.signal));
            }
            for player in Player::BOTH {
                // A tick has room for one player's worth of signals, so a bot waits while its seat is given some.
                if run.bots && signals[player.index()].is_empty() {
                    for signal in self.bot_signals(player)?.iter().flat_map(|signals| signals.iter()) {
                        signals[player.index()].push(NonExhaustive::new(signal));
                        strokes.push(Stroke { tick, player, signal });
                    }
                }
            }
            let ticked =
                self.call(|game| game.update(signals[0].as_slice().into(), signals[1].as_slice().into()))?;
            ticks += 1;
            if run.effects {
                let room = wire::MOST_EFFECTS - effects.len();
                effects.extend(
                    ticked.effects.into_iter().filter_map(|effect| effect.into_enum().ok()).take(room),
                );
            }
            self.over = ticked.over;
        }
        let picture = run.draw.filter(|_| !self.over).map(|view| self.draw(&view)).transpose()?;
        Ok(Ran { ticks, status: self.status()?, strokes, effects, picture })
    }

    fn bot_signals(&mut self, player: Player) -> Result<Option<multicart_sdk::console::Signals>, Fault> {
        let thought = match &self.bots[player.index()] {
            Some(queue) if queue.is_empty() => self.think(player)?,
            _ => Vec::new(),
        };
        Ok(self.bots[player.index()].as_mut().map(|queue| {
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
