//! The game that `dev` plays. It goes on from the same state in each new build, and after any error.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use multicart_engine::{
    cartridge::{Bundle, Kind},
    play::{Choices, Fault, Hands, Machine, Plan, Snapshot, Step},
    system::{Log, System},
};
use multicart_sdk::{
    Player, View,
    console::{Effect, Picture, Signal},
};
use multicart_shell::catalog::Cause;

use super::draw_changed_the_game;
use crate::worker::Processes;

/// How long the latest tick and the latest picture took, with the trip to the worker.
#[derive(Debug, Clone, Copy, Default)]
pub struct FrameTime {
    pub update: Duration,
    pub draw: Duration,
}

/// It writes no journal, progress or score, so nothing played here is ranked.
pub struct Workbench {
    choices: Choices,
    /// The same from build to build, so that what differs at the start is only what was edited.
    seed: u64,
    /// The latest build, whether or not it runs.
    bundle: Option<Arc<Bundle>>,
    machine: Option<Machine>,
    /// The game after its last good tick.
    kept: Option<Snapshot>,
    /// A script's game before its first tick, in the build that made `kept`. Its later snapshots hold only what has
    /// changed since, so the next build must be shown this one first.
    start: Option<Snapshot>,
    picture: Picture,
    hands: Hands,
    time: FrameTime,
    problem: Option<String>,
}

impl Workbench {
    pub fn new(choices: Choices) -> Self {
        Self {
            seed: choices.seed.unwrap_or_else(fresh_seed),
            choices,
            bundle: None,
            machine: None,
            kept: None,
            start: None,
            picture: Picture::default(),
            hands: Hands::default(),
            time: FrameTime::default(),
            problem: None,
        }
    }

    /// Carries the game over to a new build, or stops it to show why there is none.
    pub fn load(&mut self, build: Result<Arc<Bundle>, Cause>) {
        self.bundle = build.as_ref().ok().cloned();
        self.hands = Hands::default();
        self.problem = None;
        match build.and_then(|bundle| self.carry_over(bundle)) {
            Ok(machine) => self.machine = Some(machine),
            Err(problem) => self.problem = Some(problem.to_string()),
        }
    }

    /// Starts a new game from the progress of this one, now or as soon as there is a build.
    pub fn restart(&mut self) {
        if let Some(Ok(progress)) = self.machine.as_mut().map(Machine::progress) {
            self.choices.progress = progress.map(|json| json.to_string());
        }
        self.kept = None;
        self.seed = self.choices.seed.unwrap_or_else(fresh_seed);
        if let Some(bundle) = self.bundle.clone() {
            self.load(Ok(bundle));
        }
    }

    fn carry_over(&mut self, bundle: Arc<Bundle>) -> Result<Machine, Cause> {
        let plan = Plan::new(
            bundle.manifest(),
            &Choices { seed: Some(self.seed), ..self.choices.clone() },
            self.seed,
        )?;
        let kind = bundle.manifest().kind();
        let advice = match kind {
            Kind::Native | Kind::Wasm => {
                "\nGive a new field #[serde(default)] to keep the game, or restart it."
            }
            Kind::Lua | Kind::Wasm4 => "",
        };
        let mut machine = Machine::start(&Processes, bundle, plan, &Log::Terminal)?;
        let start = (kind == Kind::Lua).then(|| machine.snapshot()).transpose()?;
        if let Some(kept) = &self.kept {
            let mut snapshots = self.start.iter().chain([kept]);
            snapshots.try_for_each(|it| machine.reload(it)).map_err(|fault| format!("{fault}{advice}"))?;
        }
        let kept = machine.seat_bots().and_then(|()| machine.snapshot());
        (self.kept, self.start) = (Some(kept?), start);
        Ok(machine)
    }

    pub fn push(&mut self, player: Player, signal: Signal) {
        self.hands.of(player).push(signal);
    }

    /// Plays one tick, unless there is a problem.
    pub fn tick(&mut self) -> Vec<Effect> {
        let Some(tick) = self.running().map(Machine::tick) else { return Vec::new() };
        let strokes = self.hands.take(tick..tick + 1);
        let step = Step { ticks: 1, strokes: &strokes, bots: true, effects: true, ..Step::default() };
        let Some((stepped, time, snapshot)) = self.attempt(|machine| machine.step(step)) else {
            return Vec::new();
        };
        (self.kept, self.time.update) = (Some(snapshot), time);
        stepped.effects
    }

    /// The game's picture, or the last good one.
    pub fn draw(&mut self, view: &View) -> &Picture {
        match self.attempt(|machine| machine.draw(view)) {
            Some((picture, time, snapshot)) if Some(&snapshot) == self.kept.as_ref() => {
                (self.picture, self.time.draw) = (picture, time);
            }
            Some(_) => {
                let undrawn = self.machine.as_mut().zip(self.kept.as_ref());
                self.problem = undrawn.map(|(machine, kept)| draw_changed_the_game(machine, kept, view));
            }
            None => {}
        }
        &self.picture
    }

    /// Makes a timed call and then takes a snapshot. A fault in either becomes the problem.
    fn attempt<T>(
        &mut self,
        call: impl FnOnce(&mut Machine) -> Result<T, Fault>,
    ) -> Option<(T, Duration, Snapshot)> {
        let machine = self.machine.as_mut().filter(|_| self.problem.is_none())?;
        let start = Instant::now();
        let result = call(machine).and_then(|value| Ok((value, start.elapsed(), machine.snapshot()?)));
        result.map_err(|fault| self.problem = Some(fault.to_string())).ok()
    }

    /// The game, while there is no problem.
    pub fn running(&self) -> Option<&Machine> {
        self.machine.as_ref().filter(|_| self.problem.is_none())
    }

    /// Why the game stands still until the next save.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    pub fn time(&self) -> FrameTime {
        self.time
    }

    pub fn snapshot_bytes(&self) -> usize {
        self.kept.as_ref().map_or(0, |kept| kept.bytes.len())
    }
}

fn fresh_seed() -> u64 {
    System::seed_from(rand::random())
}
