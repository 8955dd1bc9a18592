//! Watching and proving a recorded game. It is re-run from its inputs alone, whoever made the file.

use std::sync::Arc;

use multicart_sdk::{
    Player, Status, View,
    console::{Effect, Picture},
};

use super::{
    Fault, Machine, Occupant, OnProgress, Plan, PlayError, Recorder, Session, builds::run_on_a_build,
    journal::Journal, keyframes::Spread, timeline::Timeline,
};
use crate::{
    cartridge::{Bundle, title_from},
    system::System,
};

/// Re-runs a journal against its hashes, and gives the game at its end. `installed` is its cartridge as it is now.
pub fn verify(
    system: &System,
    installed: Option<Arc<Bundle>>,
    journal: Journal,
    progress: OnProgress,
) -> Result<Machine, PlayError> {
    run_on_a_build(system, installed, journal, Spread::None, progress).map(|timeline| timeline.machine)
}

pub struct Replay {
    timeline: Timeline,
}

impl Replay {
    /// Runs the whole journal once, which proves it and makes seeking quick, and goes back to its start.
    pub fn open(
        system: &System,
        installed: Option<Arc<Bundle>>,
        journal: Journal,
        progress: OnProgress,
    ) -> Result<Self, PlayError> {
        let mut replay =
            Self { timeline: run_on_a_build(system, installed, journal, Spread::Even, progress)? };
        replay.seek(0)?;
        Ok(replay)
    }

    /// Goes to a tick, or to the end, with no sounds.
    pub fn seek(&mut self, tick: u32) -> Result<(), PlayError> {
        self.timeline.seek(tick.min(self.length()), &mut |_| true)
    }

    /// Plays this many ticks, or to the end.
    pub fn advance(&mut self, ticks: u32) -> Result<Vec<Effect>, PlayError> {
        self.timeline.forward(self.ticks().saturating_add(ticks).min(self.length()), true, &mut |_| true)
    }

    /// The ids of the actions that a player holds now, or has pressed within the last `linger` ticks.
    pub fn pressed(&self, player: Player, linger: u32) -> Vec<&str> {
        let (journal, now) = (&self.timeline.journal, self.ticks());
        let recent = journal
            .strokes_in(now.saturating_sub(linger)..now)
            .iter()
            .filter(|stroke| stroke.player == player);
        let presses = recent
            .map(|stroke| stroke.signal)
            .filter(|signal| matches!(signal, multicart_sdk::console::Signal::Press(_)));
        let held = presses.fold(journal.held(now, player), |held, press| held.after(press));
        held.iter()
            .filter_map(|action| self.plan().actions.get(usize::from(action)))
            .map(String::as_str)
            .collect()
    }

    /// Takes over from this tick, as a new saved game that is practice.
    pub fn play_on(self, system: &System) -> Result<Session, Fault> {
        let Self { mut timeline } = self;
        timeline.keyframes.spread = Spread::Recent;
        timeline.branch(timeline.journal.header.plan.as_practice());
        let mut recorder = Recorder::new(system, timeline.machine.bundle());
        recorder.write(&timeline.journal);
        Session::on(timeline, Some(recorder))
    }

    /// See [`Machine::draw`].
    pub fn draw(&mut self, view: &View) -> Result<Picture, Fault> {
        self.timeline.machine.draw(view)
    }

    /// Only for reading.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.timeline.machine
    }

    pub fn journal(&self) -> &Journal {
        &self.timeline.journal
    }

    /// The build that it runs on.
    pub fn bundle(&self) -> &Arc<Bundle> {
        self.timeline.machine.bundle()
    }

    pub fn plan(&self) -> &Plan {
        &self.timeline.journal.header.plan
    }

    /// What to call each player. A replay holds nobody's name.
    pub fn names(&self) -> Vec<String> {
        let name = |(player, seat): (Player, &Occupant)| match seat {
            Occupant::Bot(level) => format!("{} CPU", title_from(level)),
            _ => format!("Player {}", player.number()),
        };
        self.plan().players().zip(&self.plan().seats).map(name).collect()
    }

    pub fn status(&self) -> &Status {
        self.timeline.machine.status()
    }

    /// How many ticks have been shown.
    pub fn ticks(&self) -> u32 {
        self.timeline.machine.tick()
    }

    /// How many ticks there are.
    pub fn length(&self) -> u32 {
        self.timeline.journal.ticks()
    }
}
