//! A game that is being played: input goes in, ticks run, and the journal follows.

use std::{path::Path, sync::Arc};

use multicart_sdk::{
    Player, Status, TICKS_PER_SECOND, View,
    console::{Effect, Picture, Signal},
};

use super::{
    ClosedGame, Fault, Hand, Hands, Machine, Occupant, Plan, PlayError, Recorder, Step,
    journal::{CHECKPOINT_EVERY, Checkpoint, Header, Journal},
    keyframes::Spread,
    resume,
    timeline::{KEYFRAME_EVERY, Timeline},
};
use crate::{
    cartridge::{Bundle, Pace},
    store::Unsaved,
    system::System,
    worker::MOST_EFFECTS,
};

/// How often snapshots are written beside a saved game, in ticks.
const SNAPSHOTS_EVERY: u32 = 4 * CHECKPOINT_EVERY;
/// In a game of turns, the ticks after an input that a rewind shows and does not skip.
const AFTERMATH: u32 = TICKS_PER_SECOND / 4;

pub struct Session {
    timeline: Timeline,
    /// `None` for a game that is not kept.
    recorder: Option<Recorder>,
    hands: Hands,
    /// Ranked games that a rewind has left behind, until they are taken.
    rewound: Vec<ClosedGame>,
}

impl Session {
    /// Starts a game that is saved from its first tick or [`save`](Self::save), so one that never gets going
    /// leaves nothing behind.
    pub fn start(system: &System, bundle: Arc<Bundle>, plan: Plan) -> Result<Self, Fault> {
        let recorder = Recorder::new(system, &bundle);
        Ok(Self { recorder: Some(recorder), ..Self::unrecorded(system.start(bundle, plan)?)? })
    }

    /// Plays a game that has just started, and writes nothing.
    pub fn unrecorded(machine: Machine) -> Result<Self, Fault> {
        let journal = Journal::new(Header::new(machine.bundle(), machine.plan().clone()));
        Self::on(Timeline::new(machine, journal, Spread::Recent), None)
    }

    /// Plays on from the end of a journal, where the machine stands.
    pub(super) fn on(timeline: Timeline, recorder: Option<Recorder>) -> Result<Self, Fault> {
        let mut session = Self { timeline, recorder, hands: Hands::default(), rewound: Vec::new() };
        session.take_seats()?;
        Ok(session)
    }

    /// Starts an unrecorded game anew with another plan, in the same worker.
    pub(super) fn restart(&mut self, plan: Plan) -> Result<(), Fault> {
        self.timeline.machine.restart(plan.clone())?;
        self.timeline.journal = Journal::new(Header::new(self.bundle(), plan));
        self.timeline.keyframes.cut(0);
        self.take_seats()
    }

    /// Makes the bots anew and releases what people held at this tick, since they are not holding it now. What a
    /// script held stays held.
    fn take_seats(&mut self) -> Result<(), Fault> {
        self.timeline.machine.seat_bots()?;
        for player in self.plan().players() {
            let mut hand = Hand::holding(self.timeline.journal.held(self.ticks(), player));
            if self.plan().seats[player.index()] != Occupant::Script {
                hand.release_all();
            }
            *self.hands.of(player) = hand;
        }
        self.keep_progress()?;
        self.checkpoint()
    }

    /// Queues a signal for the next tick that has room. A bot's seat takes none.
    pub fn push(&mut self, player: Player, signal: Signal) {
        if self.plan().seats.get(player.index()).is_some_and(|seat| !matches!(seat, Occupant::Bot(_))) {
            self.hands.of(player).push(signal);
        }
    }

    /// Queues the release of all that people hold, as a pause implies.
    pub fn release_all(&mut self) {
        self.plan().players().for_each(|player| self.hands.of(player).release_all());
    }

    /// Whether nothing is held or queued.
    pub fn is_untouched(&self) -> bool {
        self.hands.are_idle()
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
        let from = self.ticks();
        let mut strokes = self.hands.take(from..to);
        let Timeline { machine, journal, keyframes } = &mut self.timeline;
        let (hash, snapshot) = (to.is_multiple_of(CHECKPOINT_EVERY), keyframes.wants(to, KEYFRAME_EVERY));
        // A long run gives only its first effects.
        let audible = effects.len() < MOST_EFFECTS;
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
        self.keep_progress()?;
        self.write(Recorder::write);
        if tick.is_multiple_of(SNAPSHOTS_EVERY) {
            self.write_snapshots();
        }
        Ok(stepped.picture)
    }

    /// Notes the state hash now, so that the journal reaches exactly this tick.
    pub fn checkpoint(&mut self) -> Result<(), Fault> {
        self.timeline.journal.close_at(&mut self.timeline.machine).map(drop)
    }

    fn keep_progress(&mut self) -> Result<(), Fault> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.keep_progress(&mut self.timeline.machine))
    }

    fn write(&mut self, write: impl FnOnce(&mut Recorder, &Journal)) {
        if let Some(recorder) = &mut self.recorder {
            write(recorder, &self.timeline.journal);
        }
    }

    fn write_snapshots(&self) {
        if let Some(recorder) = &self.recorder {
            recorder.write_snapshots(|| resume::snapshots_file(&self.timeline));
        }
    }

    /// Makes sure that a game which is not over has its file, and tries again any write that failed.
    pub fn save(&mut self) {
        if !self.is_over() {
            self.write(Recorder::flush);
        }
    }

    /// The writes that have failed, and have not been made since.
    pub fn unsaved(&self) -> impl Iterator<Item = &Unsaved> {
        self.recorder.iter().flat_map(Recorder::unsaved)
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

    /// Ends the game at this tick, with the scores as they stand.
    pub fn conclude(&mut self) -> Result<(), Fault> {
        self.end_rewind()?;
        self.checkpoint()?;
        self.timeline.journal.end(self.timeline.machine.status());
        self.write(Recorder::flush);
        Ok(())
    }

    /// Hands over the saved game, to be filed if it is over or else to finish its writes. `None` for a game that
    /// nothing was ever to be written of, or that has been handed over before.
    pub fn close(&mut self) -> Option<ClosedGame> {
        let recorder = self.recorder.as_mut().filter(|recorder| recorder.has_begun())?;
        let (machine, journal) = (&self.timeline.machine, &self.timeline.journal);
        let mut game = recorder.close(machine.bundle(), journal);
        game.stats = (machine.tick() == journal.ticks()).then(|| machine.status().stats.clone());
        Some(game)
    }

    /// Gives up a game that is not over, and hands it over to be kept as a replay.
    pub fn abandon(&mut self) -> Option<ClosedGame> {
        // Without this hash the replay only ends a little earlier.
        let _ = self.end_rewind().and_then(|()| self.checkpoint());
        self.close()
    }

    /// The ranked games that rewinds have left behind, to be kept as replays.
    pub fn take_rewound(&mut self) -> Vec<ClosedGame> {
        std::mem::take(&mut self.rewound)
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
            let last_press =
                earlier.find(|stroke| matches!(stroke.signal, Signal::Press(_) | Signal::Type(_)));
            goal = goal.min(last_press.map_or(0, |stroke| stroke.tick + AFTERMATH));
        }
        self.rewind(self.ticks() - goal)
    }

    pub fn is_rewinding(&self) -> bool {
        self.ticks() < self.timeline.journal.ticks()
    }

    /// Ends a rewind, so that play goes on from this tick. The game is practice from here on, and a ranked one
    /// [stays behind](Self::take_rewound). Signals pushed during the rewind are dropped.
    pub fn end_rewind(&mut self) -> Result<(), Fault> {
        if !self.is_rewinding() {
            return Ok(());
        }
        if self.plan().ranked {
            let ranked = self.close();
            self.rewound.extend(ranked);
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

    /// Only for reading. Ticking or restoring it would not be journalled.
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
        self.timeline.machine.is_over() || (self.timeline.journal.ending.is_some() && !self.is_rewinding())
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u32 {
        self.timeline.machine.tick()
    }

    pub fn journal(&self) -> &Journal {
        &self.timeline.journal
    }

    /// Whether there is a saved game, or one that is waiting to be written.
    pub fn is_recording(&self) -> bool {
        self.recorder.as_ref().is_some_and(Recorder::has_begun)
    }

    /// The saved game's file, while there is one.
    pub fn path(&self) -> Option<&Path> {
        self.recorder.as_ref()?.path()
    }

    /// What the player should be told about saving and about the cartridge, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        let mut notices = self.recorder.as_mut().map(Recorder::take_notices).unwrap_or_default();
        let bundle = self.bundle().clone();
        let title = &bundle.manifest().title;
        notices.extend(self.timeline.machine.take_caps().iter().map(|cap| format!("{title}: {cap}")));
        notices
    }
}
