//! One game of random input, played in five processes at once and compared after every tick.

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Bundle, Kind},
    play::{Fault, Machine, Plan, Snapshot, StateHash, Step, Stepped, Stroke},
    system::Log,
};
use multicart_sdk::View;

use super::{
    FailedCheck, Reproduction, Rule,
    contents::Asked,
    likeness::{self, Sets},
    monkey::Monkey,
    novelty,
    pace::{Stopwatch, Times},
    script,
};
use crate::{author::draw_changed_the_game, worker::Processes};

/// How often a tick is played twice from one snapshot, which shows up state that is kept outside the game.
const ROLL_BACK_EVERY: u32 = 16;

const DISAGREE: &str = "two processes with the same input disagree. The rules must not use the clock, addresses, \
    the order of a HashMap, or chance from anywhere but the setup's generator";
const SNAPSHOT_DIFFERS: &str = "a game restored from a snapshot differs from one that was left alone. Keep all that \
    the rules use in the game's own state: not in a static, nor in a skipped field that `restored` does not rebuild";
const INSPECT_CHANGED_THE_GAME: &str = "inspect changed the game. A replay never calls it, and would go wrong: keep \
    what it works out in local variables";

/// A rule that was broken, and how.
type Breach = (Rule, String);

fn blame(rule: Rule) -> impl Fn(Fault) -> Breach {
    move |fault| (rule, fault.to_string())
}

/// A game after a tick.
struct Evidence {
    hash: StateHash,
    snapshot: Snapshot,
}

impl Evidence {
    fn of(stepped: Stepped) -> Result<Self, Fault> {
        let (hash, snapshot) = stepped.hash.zip(stepped.snapshot).ok_or_else(Fault::nonsense)?;
        Ok(Self { hash, snapshot })
    }
}

fn observed(ticks: u32, strokes: &[Stroke]) -> Step<'_> {
    Step { ticks, strokes, hash: true, snapshot: true, ..Step::default() }
}

pub struct Trial {
    /// Only plays.
    plain: Machine,
    /// Only plays, too.
    twin: Machine,
    /// Starts each tick from a snapshot of `plain`.
    restored: Machine,
    /// Is drawn after each tick.
    drawn: Machine,
    /// Is timed.
    pace: Stopwatch,
    sets: Sets,
    asked: Asked,
}

impl Trial {
    pub fn start(bundle: &Arc<Bundle>, plan: Plan) -> Result<Self, FailedCheck> {
        let start = || {
            let machine = Machine::start(&Processes, bundle.clone(), plan.clone(), &Log::Nowhere);
            machine.map_err(|fault| failure(blame(Rule::Running)(fault), &plan, &[], 0))
        };
        Ok(Self {
            plain: start()?,
            twin: start()?,
            restored: start()?,
            drawn: start()?,
            pace: Stopwatch::new(start()?),
            sets: Sets::default(),
            asked: Asked::default(),
        })
    }

    pub fn unconfined(&self) -> Option<&str> {
        self.plain.unconfined()
    }

    /// Plays until the game or the ticks are over. Gives how many it played, and adds their frames to `times`.
    pub fn play(&mut self, most_ticks: u32, times: &mut Times) -> Result<u32, FailedCheck> {
        let plan = self.plain.plan().clone();
        let (mut monkey, mut history) = (Monkey::new(self.plain.bundle().manifest(), &plan), Vec::new());
        let mut last = self.advance(None, &[]).map_err(|breach| failure(breach, &plan, &[], 0))?;
        while self.plain.tick() < most_ticks && !self.plain.is_over() {
            let tick = self.plain.tick();
            let strokes = monkey.strokes(tick, self.plain.status().typing);
            history.extend(&strokes);
            let advanced =
                self.advance(Some(&last), &strokes).and_then(|now| self.time(&strokes, times).map(|()| now));
            last = advanced.map_err(|breach| failure(breach, &plan, &history, tick + 1))?;
        }
        Ok(self.plain.tick())
    }

    /// The progress that the game leaves for the next, as JSON.
    pub fn progress(&mut self) -> Result<Option<String>, FailedCheck> {
        let progress = self.plain.progress().map(|kept| kept.map(|json| json.to_string()));
        progress.map_err(|fault| FailedCheck {
            rule: Rule::Running,
            reason: fault.to_string(),
            reproduction: None,
        })
    }

    /// Plays the tick after `last` everywhere, or with no `last` looks at the start.
    fn advance(&mut self, last: Option<&Evidence>, strokes: &[Stroke]) -> Result<Evidence, Breach> {
        let step = observed(last.is_some().into(), strokes);
        let now = self.plain.step(step).and_then(Evidence::of).map_err(blame(Rule::Running))?;
        let twin = self.twin.step(step).and_then(Evidence::of).map_err(blame(Rule::Determinism))?;
        if !self.agree(&twin, &now)? {
            return Err((Rule::Determinism, DISAGREE.into()));
        }
        let inspected = self.twin.inspect().and_then(|_| self.twin.hash());
        if inspected.map_err(blame(Rule::Running))? != now.hash {
            return Err((Rule::Running, INSPECT_CHANGED_THE_GAME.into()));
        }

        let from = last.unwrap_or(&now);
        for _ in 0..=u32::from(now.snapshot.tick % ROLL_BACK_EVERY == 1) {
            self.restore(from, step, &now)?;
        }
        if self.plain.is_over() {
            self.restore(&now, observed(0, &[]), &now)?;
        }
        self.draw(step, &now)?;
        Ok(now)
    }

    /// A script always has a digest. A Rust game may have none, so its snapshots are compared too.
    fn compares_snapshots(&self) -> bool {
        self.plain.bundle().manifest().kind() != Kind::Lua
    }

    /// Compares two games that were never restored.
    fn agree(&mut self, one: &Evidence, other: &Evidence) -> Result<bool, Breach> {
        if one.hash != other.hash || !self.compares_snapshots() {
            return Ok(one.hash == other.hash);
        }
        let rewrite =
            |snapshot: &Snapshot| self.restored.restore(snapshot).and_then(|()| self.restored.snapshot());
        self.sets.explain(&one.snapshot, &other.snapshot, rewrite).map_err(blame(Rule::Snapshots))
    }

    fn restore(&mut self, from: &Evidence, step: Step, expected: &Evidence) -> Result<(), Breach> {
        let steps = self.restored.steps(Some(&from.snapshot), &[observed(0, &[]), step]);
        for (stepped, expected) in steps.map_err(blame(Rule::Snapshots))?.into_iter().zip([from, expected]) {
            let Evidence { hash, snapshot } = Evidence::of(stepped).map_err(blame(Rule::Snapshots))?;
            let alike = || likeness::same_in_any_order(&snapshot, &expected.snapshot);
            if hash != expected.hash || (self.compares_snapshots() && !alike()) {
                return Err((Rule::Snapshots, SNAPSHOT_DIFFERS.into()));
            }
        }
        Ok(())
    }

    fn draw(&mut self, step: Step, expected: &Evidence) -> Result<(), Breach> {
        let stepped =
            self.drawn.step(Step { effects: true, hash: false, ..step }).map_err(blame(Rule::Drawing))?;
        let view = view(self.drawn.tick());
        let picture = self.drawn.draw(&view).map_err(blame(Rule::Running))?;
        let after = self.drawn.step(observed(0, &[])).and_then(Evidence::of).map_err(blame(Rule::Drawing))?;
        if stepped.snapshot.as_ref() != Some(&after.snapshot) || !self.agree(&after, expected)? {
            return Err((Rule::Drawing, draw_changed_the_game(&mut self.drawn, &expected.snapshot, &view)));
        }
        let (manifest, status) = (self.drawn.bundle().manifest(), self.drawn.status());
        if let Some(problem) = novelty::play_problem(manifest, status, &picture, &stepped.effects) {
            return Err((Rule::Manifest, problem));
        }
        let problem = self.asked.problem(self.drawn.bundle(), &picture, &stepped.effects, status);
        problem.map_or(Ok(()), |problem| Err((Rule::Assets, problem)))
    }

    fn time(&mut self, strokes: &[Stroke], times: &mut Times) -> Result<(), Breach> {
        let frame = self.pace.frame(strokes, &view(self.plain.tick())).map_err(blame(Rule::Running))?;
        times.add(frame);
        frame.overrun().map_or(Ok(()), |reason| Err((Rule::Speed, reason)))
    }
}

/// Over a few ticks, every way of looking at a game.
pub fn view(tick: u32) -> View {
    let mut view = View::default();
    view.clock = f64::from(tick) + f64::from(tick % 2) / 2.0;
    (view.color_blind, view.reduced_motion, view.paused) = (tick % 3 == 2, tick % 5 == 4, tick % 7 == 6);
    view.best = (tick % 11 == 10).then_some(tick.into());
    view
}

pub fn failure((rule, reason): Breach, plan: &Plan, history: &[Stroke], tick: u32) -> FailedCheck {
    let script = script::write(plan, history, tick, rule);
    let reproduction = Reproduction { plan: plan.clone(), tick, script };
    FailedCheck { rule, reason, reproduction: Some(reproduction.into()) }
}
