//! One game of random input, played in four processes at once and compared after every tick.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use multicart_sdk::View;

use super::{Failure, Reproduction, Rule, contents::Asked, monkey::Monkey, script};
use crate::{
    author::draw_changed_the_game,
    catalog::{Bundle, Kind},
    play::{Fault, Machine, Plan, Snapshot, StateHash, Step, Stepped, Stroke, TICK},
    store::Log,
};

/// A slow frame is timed this many times more, so that a busy machine fails nobody.
const RETIMINGS: usize = 10;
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

    /// A Rust game may have no digest, so its snapshot is compared too: by which bytes it holds and not where, since
    /// a `HashMap` that is only looked things up in is written in any order. A script always has a digest.
    fn agrees(&self, other: &Self, kind: Kind) -> bool {
        let census = |evidence: &Self| {
            let mut counts = [0_usize; 256];
            evidence.snapshot.bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
            counts
        };
        self.hash == other.hash
            && (kind == Kind::Lua || self.snapshot == other.snapshot || census(self) == census(other))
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
    asked: Asked,
}

impl Trial {
    pub fn start(bundle: &Arc<Bundle>, plan: Plan) -> Result<Self, Failure> {
        let start = || {
            let machine =
                Machine::start(&crate::worker::Processes, bundle.clone(), plan.clone(), &Log::Nowhere);
            machine.map_err(|fault| failure(blame(Rule::Running)(fault), &plan, &[], 0))
        };
        Ok(Self {
            plain: start()?,
            twin: start()?,
            restored: start()?,
            drawn: start()?,
            asked: Asked::default(),
        })
    }

    pub fn unconfined(&self) -> Option<&str> {
        self.plain.unconfined()
    }

    /// Plays until the game or the ticks are over. Gives how many it played, and the time of their frames.
    pub fn play(&mut self, most_ticks: u32) -> Result<(u32, Duration), Failure> {
        let plan = self.plain.plan().clone();
        let mut monkey = Monkey::new(self.plain.bundle().manifest(), &plan);
        let (mut history, mut total) = (Vec::new(), Duration::ZERO);
        let (mut last, _) = self.advance(None, &[]).map_err(|breach| failure(breach, &plan, &[], 0))?;
        while self.plain.tick() < most_ticks && !self.plain.is_over() {
            let tick = self.plain.tick();
            let strokes = monkey.strokes(tick);
            history.extend(&strokes);
            let advanced = self.advance(Some(&last), &strokes);
            let (now, time) = advanced.map_err(|breach| failure(breach, &plan, &history, tick + 1))?;
            (last, total) = (now, total + time);
        }
        Ok((self.plain.tick(), total))
    }

    /// Plays the tick after `last` everywhere, or with no `last` looks at the start.
    fn advance(
        &mut self,
        last: Option<&Evidence>,
        strokes: &[Stroke],
    ) -> Result<(Evidence, Duration), Breach> {
        let kind = self.plain.bundle().manifest().kind();
        let step = observed(last.is_some().into(), strokes);
        let now = self.plain.step(step).and_then(Evidence::of).map_err(blame(Rule::Running))?;
        if !self.twin.step(step).and_then(Evidence::of).map_err(blame(Rule::Determinism))?.agrees(&now, kind)
        {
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

        let mut time = self.draw(step, &now)?;
        if last.is_some() {
            time = self.retime(time, from, step)?;
        }
        Ok((now, time))
    }

    fn restore(&mut self, from: &Evidence, step: Step, expected: &Evidence) -> Result<(), Breach> {
        let kind = self.plain.bundle().manifest().kind();
        let steps = self.restored.steps(Some(&from.snapshot), &[observed(0, &[]), step]);
        for (stepped, expected) in steps.map_err(blame(Rule::Snapshots))?.into_iter().zip([from, expected]) {
            if !Evidence::of(stepped).map_err(blame(Rule::Snapshots))?.agrees(expected, kind) {
                return Err((Rule::Snapshots, SNAPSHOT_DIFFERS.into()));
            }
        }
        Ok(())
    }

    /// Gives the time of the tick and its picture.
    fn draw(&mut self, step: Step, expected: &Evidence) -> Result<Duration, Breach> {
        let bundle = self.drawn.bundle().clone();
        let start = Instant::now();
        let stepped =
            self.drawn.step(Step { effects: true, ..unobserved(step) }).map_err(blame(Rule::Drawing))?;
        let picture = self.drawn.draw(&view(self.drawn.tick())).map_err(blame(Rule::Running))?;
        let time = start.elapsed();
        let after = self.drawn.step(observed(0, &[])).and_then(Evidence::of).map_err(blame(Rule::Drawing))?;
        // Neither has been restored, so a script's snapshots can be compared as well.
        if !after.agrees(expected, Kind::Native) {
            let view = view(self.drawn.tick());
            return Err((Rule::Drawing, draw_changed_the_game(&mut self.drawn, &expected.snapshot, &view)));
        }
        let problem =
            self.asked.problem(&bundle, &picture, &stepped.effects, self.drawn.status().music.as_deref());
        problem.map_or(Ok(time), |problem| Err((Rule::Assets, problem)))
    }

    fn retime(&mut self, mut best: Duration, from: &Evidence, step: Step) -> Result<Duration, Breach> {
        for _ in 0..RETIMINGS {
            if best <= TICK {
                return Ok(best);
            }
            self.restored.restore(&from.snapshot).map_err(blame(Rule::Snapshots))?;
            let (start, view) = (Instant::now(), view(self.plain.tick()));
            self.restored
                .step(unobserved(step))
                .and_then(|_| self.restored.draw(&view))
                .map_err(blame(Rule::Snapshots))?;
            best = best.min(start.elapsed());
        }
        let slow =
            || format!("this tick and its picture took {best:.1?} at best, and a frame lasts {TICK:.1?}");
        if best <= TICK { Ok(best) } else { Err((Rule::Speed, slow())) }
    }
}

fn unobserved(step: Step) -> Step {
    Step { hash: false, snapshot: false, ..step }
}

/// Over a few ticks, every way of looking at a game.
fn view(tick: u32) -> View {
    let mut view = View::default();
    view.clock = f64::from(tick) + f64::from(tick % 2) / 2.0;
    (view.color_blind, view.reduced_motion, view.paused) = (tick % 3 == 2, tick % 5 == 4, tick % 7 == 6);
    view.best = (tick % 11 == 10).then_some(tick.into());
    view
}

fn failure((rule, reason): Breach, plan: &Plan, history: &[Stroke], tick: u32) -> Failure {
    let script = script::write(plan, history, tick, rule);
    let reproduction = Reproduction { mode: plan.mode.clone(), seed: plan.seed, bot: None, tick, script };
    Failure { rule, reason, reproduction: Some(reproduction) }
}
