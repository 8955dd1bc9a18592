//! One game in a worker, as it is now. It keeps no history, and checks all that the worker says.

use std::{fmt, sync::Arc};

use multicart_sdk::{
    Json, Outcome, Player, Status, View,
    console::{Effect, MOST_LOOPS, Picture, RString, Shape, Signal, is_sound_file},
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Plan;
use crate::{
    cartridge::Bundle,
    limits::{DRAW_COMMANDS, GAME_TICKS, SNAPSHOT},
    store::progress,
    system::{Launcher, Log},
    worker::{Fault, MOST_EFFECTS, Reply, Request, Run, Stroke, Worker},
};

const MOST_STATS: usize = 12;

/// A limit past which a game plays on, and the rest is left out. It reads well after the game's title and a colon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Cap {
    #[error("it gives more than the limit of {MOST_STATS} statistics, so the rest are left out")]
    Statistics,
    #[error(
        "it asks for more than the limit of {MOST_EFFECTS} sounds and rumbles in a tick, so the rest are left out"
    )]
    Effects,
    #[error("it has more than the limit of {MOST_LOOPS} looping sounds, so the rest are left out")]
    Loops,
    #[error("its places are not one for each player, from 1 to their number, so they are left out")]
    Places,
}

/// Covers the scores, the outcome and the game's digest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// A game at one tick, as its build wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: u32,
    pub bytes: ByteBuf,
}

/// Ticks to play, and what to bring back from the same round trip.
#[derive(Debug, Clone, Copy, Default)]
pub struct Step<'a> {
    pub ticks: u32,
    /// In order, and all within those ticks.
    pub strokes: &'a [Stroke],
    /// Whether seated bots play.
    pub bots: bool,
    pub effects: bool,
    pub hash: bool,
    pub snapshot: bool,
    /// A game that is over by then is not drawn.
    pub draw: Option<&'a View>,
}

/// What came of a [`Step`].
#[derive(Debug, Default)]
pub struct Stepped {
    /// What the bots did.
    pub strokes: Vec<Stroke>,
    pub effects: Vec<Effect>,
    pub hash: Option<StateHash>,
    pub snapshot: Option<Snapshot>,
    pub picture: Option<Picture>,
}

pub struct Machine {
    bundle: Arc<Bundle>,
    plan: Plan,
    worker: Box<dyn Worker>,
    tick: u32,
    status: Status,
    /// Those that the cartridge has met, and how many of them have been taken.
    caps: Vec<Cap>,
    caps_told: usize,
}

/// Takes the one reply that a request must have.
macro_rules! expect {
    ($reply:expr, $kind:ident) => {
        match $reply {
            Some(Reply::$kind(value)) => value,
            _ => return Err(Fault::nonsense()),
        }
    };
}

impl Machine {
    /// Starts a worker, and a game in it at tick 0 with no bot seated.
    pub fn start(launcher: &dyn Launcher, bundle: Arc<Bundle>, plan: Plan, log: &Log) -> Result<Self, Fault> {
        let (worker, status) = (launcher.launch(&bundle, log)?, Status::default());
        let mut machine =
            Self { bundle, plan: plan.clone(), worker, tick: 0, status, caps: Vec::new(), caps_told: 0 };
        machine.restart(plan)?;
        Ok(machine)
    }

    /// Starts another game in the same worker.
    pub fn restart(&mut self, plan: Plan) -> Result<(), Fault> {
        let setup =
            rmp_serde::to_vec_named(&plan.setup(self.bundle.manifest())).map_err(|_| Fault::nonsense())?;
        self.plan = plan;
        self.begin(Request::Start(setup.into()), 0)
    }

    /// Goes to a snapshot that this build made. Bots must be seated again.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Fault> {
        self.begin(Request::Restore { snapshot: snapshot.bytes.clone(), reload: false }, snapshot.tick)
    }

    /// Goes to a snapshot that an earlier build made. The next tick releases all that was held, and bots must be seated again.
    pub fn reload(&mut self, snapshot: &Snapshot) -> Result<(), Fault> {
        self.begin(Request::Restore { snapshot: snapshot.bytes.clone(), reload: true }, snapshot.tick)
    }

    fn begin(&mut self, request: Request, tick: u32) -> Result<(), Fault> {
        let status = expect!(self.ask(request)?, Started);
        self.take_status(status, tick);
        Ok(())
    }

    /// Makes the plan's bots anew.
    pub fn seat_bots(&mut self) -> Result<(), Fault> {
        let requests: Vec<_> =
            self.plan.bots().map(|(player, level)| Request::SeatBot(player, level.into())).collect();
        if requests.is_empty() { Ok(()) } else { self.worker.call(&requests).map(drop) }
    }

    /// Asks a seated bot what it would press now, for a caller that delivers its input itself.
    pub fn think(&mut self, player: Player) -> Result<Vec<Signal>, Fault> {
        Ok(expect!(self.ask(Request::Think(player))?, Thought))
    }

    /// Plays ticks, or as many as there are before the game is over.
    pub fn step(&mut self, step: Step) -> Result<Stepped, Fault> {
        self.steps(None, &[step])?.pop().ok_or_else(Fault::nonsense)
    }

    /// In one round trip: goes to a snapshot if given, as [`restore`](Self::restore) does, and plays several steps.
    pub fn steps(&mut self, from: Option<&Snapshot>, steps: &[Step]) -> Result<Vec<Stepped>, Fault> {
        let mut requests =
            Vec::from_iter(from.map(|it| Request::Restore { snapshot: it.bytes.clone(), reload: false }));
        let mut tick = from.map_or(self.tick, |snapshot| snapshot.tick);
        for &Step { ticks, strokes, bots, effects, hash, snapshot, draw } in steps {
            let (ticks, strokes, draw) =
                (ticks.min(GAME_TICKS.saturating_sub(tick)), strokes.to_vec(), draw.cloned());
            requests.push(Request::Run(Run { from: tick, ticks, strokes, bots, effects, draw }));
            requests.extend(
                hash.then_some(Request::Hash).into_iter().chain(snapshot.then_some(Request::Snapshot)),
            );
            tick = tick.saturating_add(ticks);
        }
        let mut replies = self.worker.call(&requests)?.into_iter();
        if let Some(snapshot) = from {
            self.take_status(expect!(replies.next(), Started), snapshot.tick);
        }
        steps.iter().map(|step| self.take_step(step, &mut replies)).collect()
    }

    fn take_step(
        &mut self,
        step: &Step,
        replies: &mut impl Iterator<Item = Reply>,
    ) -> Result<Stepped, Fault> {
        let mut ran = expect!(replies.next(), Ran);
        let played = self.tick..self.tick.saturating_add(ran.ticks);
        let by_a_bot = |stroke: &Stroke| {
            self.plan.knows(stroke.signal)
                && played.contains(&stroke.tick)
                && self.plan.bots().any(|(player, _)| player == stroke.player)
        };
        let stopped_early =
            ran.ticks < step.ticks && played.end < GAME_TICKS && !ran.status.outcome.is_over();
        if ran.ticks > step.ticks || stopped_early || !ran.strokes.iter().all(by_a_bot) {
            return Err(Fault::nonsense());
        }
        self.take_status(ran.status, played.end);
        self.meet(Cap::Effects, ran.too_many_effects);
        ran.effects.truncate(MOST_EFFECTS);
        for sound in ran.effects.iter_mut().filter_map(Effect::sound_mut) {
            if is_sound_file(&sound.name) {
                sound.name = self.bundle.qualify(&sound.name).into();
            }
        }
        let hash = if step.hash { Some(StateHash(expect!(replies.next(), Hash))) } else { None };
        let snapshot = if step.snapshot { Some(self.take_snapshot(replies.next())?) } else { None };
        let picture = ran.picture.map(|picture| self.take_picture(picture)).transpose()?;
        Ok(Stepped { strokes: ran.strokes, effects: ran.effects, hash, snapshot, picture })
    }

    fn take_status(&mut self, mut status: Status, tick: u32) {
        status.scores.resize(self.plan.seats.len(), 0);
        self.meet(Cap::Statistics, status.stats.len() > MOST_STATS);
        status.stats.truncate(MOST_STATS);
        if tick >= GAME_TICKS && !status.outcome.is_over() {
            // Time is up. No goal was reached and nobody has won, but points count as they do after any loss.
            status.outcome = if status.scores.len() == 1 { Outcome::Failed } else { Outcome::Draw };
        }
        if matches!(status.outcome, Outcome::Winner(player) if player.index() >= status.scores.len()) {
            status.outcome = Outcome::Failed;
        }
        let players = status.scores.len();
        status.turn.take_if(|player| player.index() >= players);
        let is_place = |place: &u8| (1..=players).contains(&usize::from(*place));
        if status.places.len() != players || !status.places.iter().all(is_place) {
            self.meet(Cap::Places, !status.places.is_empty());
            status.places.clear();
        }
        if let Some(music) = status.music.as_mut().filter(|music| is_sound_file(music)) {
            *music = self.bundle.qualify(music).into();
        }
        self.meet(Cap::Loops, status.loops.len() > MOST_LOOPS);
        status.loops = status.loops.into_iter().take(MOST_LOOPS).collect();
        for looping in status.loops.values_mut().filter(|it| is_sound_file(&it.sound)) {
            looping.sound = self.bundle.qualify(&looping.sound);
        }
        (self.status, self.tick) = (status, tick);
    }

    fn meet(&mut self, cap: Cap, is_met: bool) {
        if is_met && !self.caps.contains(&cap) {
            self.caps.push(cap);
        }
    }

    /// The caps that the cartridge has met, each once.
    pub fn take_caps(&mut self) -> &[Cap] {
        &self.caps[std::mem::replace(&mut self.caps_told, self.caps.len())..]
    }

    fn take_snapshot(&self, reply: Option<Reply>) -> Result<Snapshot, Fault> {
        let bytes = expect!(reply, Snapshot);
        if bytes.len() > SNAPSHOT { Err(Fault::nonsense()) } else { Ok(Snapshot { tick: self.tick, bytes }) }
    }

    /// The game's picture, for the whole canvas. Its images and fonts have [qualified](Bundle::qualify) names, as sound and music files do.
    pub fn draw(&mut self, view: &View) -> Result<Picture, Fault> {
        let picture = expect!(self.ask(Request::Draw(view.clone()))?, Drawn);
        self.take_picture(picture)
    }

    fn take_picture(&self, mut picture: Picture) -> Result<Picture, Fault> {
        if picture.commands.len() > DRAW_COMMANDS {
            return Err(Fault::nonsense());
        }
        let prefix = self.bundle.qualify("");
        let qualify = |file: &mut RString| file.insert_str(0, &prefix);
        picture.commands.retain(|command| !matches!(command.shape, Shape::Screen(_)));
        for command in &mut picture.commands {
            match &mut command.shape {
                Shape::Sprite(sprite) => qualify(&mut sprite.file),
                Shape::Tiles(tiles) => tiles.looks.iter_mut().for_each(|look| qualify(&mut look.file)),
                Shape::Lettering(lettering) => qualify(&mut lettering.font.file),
                _ => {}
            }
        }
        if let Some(resolution) = self.bundle.manifest().resolution {
            picture.inset(resolution);
        }
        Ok(picture)
    }

    pub fn snapshot(&mut self) -> Result<Snapshot, Fault> {
        let reply = self.ask(Request::Snapshot)?;
        self.take_snapshot(reply)
    }

    pub fn hash(&mut self) -> Result<StateHash, Fault> {
        Ok(StateHash(expect!(self.ask(Request::Hash)?, Hash)))
    }

    /// The game's own view of itself.
    pub fn inspect(&mut self) -> Result<Json, Fault> {
        let text = expect!(self.ask(Request::Inspect)?, Inspected);
        serde_json::from_str(&text)
            .map_err(|error| Fault::Broke(format!("what it gave for inspect is unusable: {error}")))
    }

    /// The progress that a next game would start with: what this one has set, or else what it began with.
    pub fn progress(&mut self) -> Result<Option<Json>, Fault> {
        let set = match self.status.progress_changes {
            0 => None,
            _ => expect!(self.ask(Request::Progress)?, Progress),
        };
        let parsed =
            set.as_ref().or(self.plan.progress.as_ref()).map(|text| progress::parse(text)).transpose();
        let progress = parsed.map_err(|error| Fault::Broke(format!("its progress is unusable: {error}")))?;
        Ok(progress.filter(|json| !json.is_null()))
    }

    fn ask(&mut self, request: Request) -> Result<Option<Reply>, Fault> {
        Ok(self.worker.call(&[request])?.pop())
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        &self.bundle
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// It has a score for each player.
    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn is_over(&self) -> bool {
        self.status.outcome.is_over()
    }

    /// The protections that this system could not give the worker, if any.
    pub fn unconfined(&self) -> Option<&str> {
        self.worker.unconfined()
    }

    /// Changes who sits where. The cartridge never learns of that, so the game goes on as it is.
    pub(super) fn reseat(&mut self, plan: Plan) {
        self.plan = plan;
    }
}
