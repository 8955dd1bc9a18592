//! A game that is being played: input goes in, ticks run, and the journal follows.

use std::{path::Path, sync::Arc};

use multicart_sdk::{
    Player, Status, TICKS_PER_SECOND, View,
    console::{Effect, Picture, Queue, Signal},
};

use super::{
    Fault, Machine, Plan, PlayError, Recorder, Seat, Step, Stroke,
    archive::Finished,
    journal::{CHECKPOINT_EVERY, Checkpoint, Ending, Header, Held, Journal},
    keyframes::Spread,
    resume,
    timeline::{KEYFRAME_EVERY, Timeline},
};
use crate::{
    catalog::{Bundle, Pace},
    limits::GAME_TICKS,
    store::{Home, Log},
};

/// How often snapshots are written beside a saved game, in ticks.
const SNAPSHOTS_EVERY: u32 = 4 * CHECKPOINT_EVERY;
/// In a game of turns, the ticks after an input that a rewind shows and does not skip.
const AFTERMATH: u32 = TICKS_PER_SECOND / 4;

pub struct Session {
    timeline: Timeline,
    /// `None` for a game that is not kept.
    recorder: Option<Recorder>,
    queues: [Queue; 2],
    /// What the game will take to be held once the queues have run dry.
    held: [Held; 2],
}

impl Session {
    /// Starts a game that is saved from its first tick or [`save`](Self::save), so one that never gets going
    /// leaves nothing behind.
    pub fn start(home: &Home, bundle: Arc<Bundle>, plan: Plan) -> Result<Self, Fault> {
        let (recorder, log) = (Recorder::new(home, &bundle), Log::of(home, &bundle.manifest().id));
        Ok(Self { recorder: Some(recorder), ..Self::unsaved(bundle, plan, log)? })
    }

    /// Starts a game that leaves nothing on disk.
    pub fn unsaved(bundle: Arc<Bundle>, plan: Plan, log: Log) -> Result<Self, Fault> {
        let journal = Journal::new(Header::new(&bundle, plan.clone()));
        Self::on(Timeline::new(Machine::start(bundle, plan, log)?, journal, Spread::Recent), None)
    }

    /// Plays on from the end of a journal, where the machine stands.
    pub(super) fn on(timeline: Timeline, recorder: Option<Recorder>) -> Result<Self, Fault> {
        let mut session = Self { timeline, recorder, queues: Default::default(), held: Default::default() };
        session.take_seats()?;
        Ok(session)
    }

    /// Starts an unsaved game anew with another plan, in the same worker.
    pub(super) fn restart(&mut self, plan: Plan) -> Result<(), Fault> {
        self.timeline.machine.restart(plan.clone())?;
        self.timeline.journal = Journal::new(Header::new(self.bundle(), plan));
        self.timeline.keyframes.cut(0);
        self.take_seats()
    }

    /// Nobody's hands are where they were at this tick, so all is released, but for what a script holds.
    fn take_seats(&mut self) -> Result<(), Fault> {
        self.timeline.machine.seat_bots()?;
        self.queues = Default::default();
        for player in self.plan().players() {
            self.held[player.index()] = self.timeline.journal.held(self.ticks(), player);
            if self.plan().seats[player.index()] != Seat::Script {
                self.release(player);
            }
        }
        self.checkpoint()
    }

    /// Queues a signal for the next tick that has room. A bot's seat takes none.
    pub fn push(&mut self, player: Player, signal: Signal) {
        if self.plan().seats.get(player.index()).is_some_and(|seat| !matches!(seat, Seat::Bot(_))) {
            self.queue(player, signal);
        }
    }

    fn queue(&mut self, player: Player, signal: Signal) {
        self.held[player.index()] = self.held[player.index()].after(signal);
        self.queues[player.index()].push(signal);
    }

    /// Queues the release of all that people hold, as a pause implies.
    pub fn release_all(&mut self) {
        self.plan().players().for_each(|player| self.release(player));
    }

    fn release(&mut self, player: Player) {
        self.held[player.index()].iter().for_each(|action| self.queue(player, Signal::Release(action)));
    }

    /// Whether nothing is held or queued.
    pub fn is_untouched(&self) -> bool {
        self.held.iter().all(|held| held.is_empty()) && self.queues.iter().all(Queue::is_empty)
    }

    /// Plays this many ticks, or until the game is over. They are in the saved game when it returns.
    pub fn tick(&mut self, ticks: u32) -> Result<Vec<Effect>, Fault> {
        self.run(ticks, None).map(|(effects, _)| effects)
    }

    /// Does [`tick`](Self::tick) and then [`draw`](Self::draw), in one round trip to the worker.
    pub fn frame(&mut self, ticks: u32, view: &View) -> Result<(Vec<Effect>, Picture), Fault> {
        // With no tick to play, a rewind may go on.
        let (effects, picture) = if ticks > 0 { self.run(ticks, Some(view))? } else { Default::default() };
        Ok((effects, picture.map_or_else(|| self.draw(view), Ok)?))
    }

    fn run(&mut self, ticks: u32, view: Option<&View>) -> Result<(Vec<Effect>, Option<Picture>), Fault> {
        self.end_rewind()?;
        let (goal, mut effects, mut picture) = (self.ticks().saturating_add(ticks), Vec::new(), None);
        while self.ticks() < goal && !self.is_over() {
            if self.ticks() >= GAME_TICKS {
                return Err(Fault::Broke("the game has reached the limit of 24 hours".into()));
            }
            let to = goal.min((self.ticks() / CHECKPOINT_EVERY + 1) * CHECKPOINT_EVERY);
            picture = self.advance(to, view.filter(|_| to == goal), &mut effects)?;
        }
        Ok((effects, picture))
    }

    fn advance(
        &mut self,
        to: u32,
        draw: Option<&View>,
        effects: &mut Vec<Effect>,
    ) -> Result<Option<Picture>, Fault> {
        let (from, mut strokes) = (self.ticks(), Vec::new());
        for tick in from..to {
            if self.queues.iter().all(Queue::is_empty) {
                break;
            }
            for (player, queue) in Player::BOTH.into_iter().zip(&mut self.queues) {
                strokes.extend(queue.take().iter().map(|signal| Stroke { tick, player, signal }));
            }
        }
        let Timeline { machine, journal, keyframes } = &mut self.timeline;
        let (hash, snapshot) = (to.is_multiple_of(CHECKPOINT_EVERY), keyframes.wants(to, KEYFRAME_EVERY));
        // Nobody can hear a long run.
        let audible = effects.len() < crate::worker::MOST_EFFECTS;
        let stepped = machine.step(Step {
            ticks: to - from,
            strokes: &strokes,
            bots: true,
            effects: audible,
            hash,
            snapshot,
            draw,
        })?;

        let tick = machine.tick();
        strokes.extend(stepped.strokes);
        strokes.retain(|stroke| stroke.tick < tick);
        strokes.sort_by_key(|stroke| stroke.tick);
        journal.strokes.extend(strokes);
        stepped.hash.into_iter().for_each(|hash| journal.note(Checkpoint { tick, hash }));
        stepped.snapshot.into_iter().for_each(|snapshot| keyframes.add(snapshot));
        effects.extend(stepped.effects);
        if self.is_over() {
            self.checkpoint()?;
        }
        self.write(Recorder::write);
        if tick.is_multiple_of(SNAPSHOTS_EVERY) {
            self.write_snapshots();
        }
        Ok(stepped.picture)
    }

    /// Notes the state hash now, so that the journal reaches exactly this tick.
    pub fn checkpoint(&mut self) -> Result<(), Fault> {
        let Timeline { machine, journal, .. } = &mut self.timeline;
        journal.note(Checkpoint { tick: machine.tick(), hash: machine.hash()? });
        let Status { scores, outcome, .. } = machine.status();
        journal.ending = outcome.is_over().then(|| Ending { scores: scores.clone(), outcome: *outcome });
        Ok(())
    }

    fn write(&mut self, write: impl FnOnce(&mut Recorder, &Journal)) {
        if let Some(recorder) = &mut self.recorder {
            write(recorder, &self.timeline.journal);
        }
    }

    fn write_snapshots(&self) {
        if let Some(path) = self.path() {
            resume::write_snapshots(path, &self.timeline);
        }
    }

    /// Makes sure that a game which is not over has its file.
    pub fn save(&mut self) {
        if !self.is_over() {
            self.write(Recorder::flush);
        }
    }

    /// Saves the game at exactly this tick, with all released: for a pause, and before leaving. Play can go on.
    pub fn suspend(&mut self) -> Result<(), Fault> {
        self.end_rewind()?;
        self.release_all();
        if self.is_over() {
            return Ok(());
        }
        self.checkpoint()?;
        self.write(Recorder::flush);
        if self.timeline.keyframes.wants(self.ticks(), 1) {
            self.timeline.keyframes.add(self.timeline.machine.snapshot()?);
        }
        self.write_snapshots();
        Ok(())
    }

    /// Files a game that is over: its replay and, if it ranks, its scores under these names. Call it once, at once.
    pub fn finish(&mut self, names: &[String]) -> Finished {
        self.recorder
            .as_mut()
            .map(|recorder| recorder.finish(&self.timeline.journal, names))
            .unwrap_or_default()
    }

    /// Gives up a game that is not over. It is kept as a replay.
    pub fn abandon(&mut self) {
        // Without this hash the replay only ends a little earlier.
        let _ = self.end_rewind().and_then(|()| self.checkpoint());
        self.retire();
    }

    fn retire(&mut self) {
        if self.path().is_some() {
            self.finish(&[]);
        }
    }

    /// Goes back this many ticks, or to the start. Nothing is forgotten until the next [`tick`](Self::tick),
    /// [`suspend`](Self::suspend) or [`end_rewind`](Self::end_rewind).
    pub fn rewind(&mut self, ticks: u32) -> Result<(), PlayError> {
        if !self.is_rewinding() {
            self.checkpoint()?;
        }
        self.timeline.seek(self.ticks().saturating_sub(ticks), &mut |_| true)
    }

    /// One frame of a held rewind: like [`rewind`](Self::rewind), but in a game of turns it skips the waiting.
    pub fn rewind_frame(&mut self, ticks: u32) -> Result<(), PlayError> {
        let mut goal = self.ticks().saturating_sub(ticks);
        if self.bundle().manifest().pace == Pace::Turns {
            let mut earlier = self.timeline.journal.strokes_in(0..goal).iter().rev();
            let last_press = earlier.find(|stroke| matches!(stroke.signal, Signal::Press(_)));
            goal = goal.min(last_press.map_or(0, |stroke| stroke.tick + AFTERMATH));
        }
        self.rewind(self.ticks() - goal)
    }

    pub fn is_rewinding(&self) -> bool {
        self.ticks() < self.timeline.journal.ticks()
    }

    /// Makes the tick that a rewind has reached the present. The game is practice from here on, and a ranked one
    /// stays behind as a replay. Signals pushed during the rewind are dropped.
    pub fn end_rewind(&mut self) -> Result<(), Fault> {
        if !self.is_rewinding() {
            return Ok(());
        }
        if self.plan().ranked {
            self.retire();
        }
        let plan = Plan { ranked: false, ..self.plan().clone() };
        self.timeline.branch(plan);
        self.take_seats()?;
        self.write(Recorder::rewrite);
        Ok(())
    }

    /// See [`Machine::draw`].
    pub fn draw(&mut self, view: &View) -> Result<Picture, Fault> {
        self.timeline.machine.draw(view)
    }

    /// For looking: to tick or restore it would leave the journal behind.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.timeline.machine
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        self.timeline.machine.bundle()
    }

    pub fn plan(&self) -> &Plan {
        &self.timeline.journal.header.plan
    }

    pub fn status(&self) -> &Status {
        self.timeline.machine.status()
    }

    pub fn is_over(&self) -> bool {
        self.timeline.machine.is_over()
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u32 {
        self.timeline.machine.tick()
    }

    pub fn journal(&self) -> &Journal {
        &self.timeline.journal
    }

    /// The saved game's file, while there is one.
    pub fn path(&self) -> Option<&Path> {
        self.recorder.as_ref()?.path()
    }

    /// What the player should be told about saving, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.recorder.as_mut().map(Recorder::take_notices).unwrap_or_default()
    }
}
