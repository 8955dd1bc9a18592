//! Tests a cartridge against the contract that saving, replays, rewind and play across two machines rely on.

mod contents;
mod controls;
mod likeness;
mod monkey;
mod pace;
mod script;
mod trial;

use std::{fmt, sync::Arc};

use multicart_engine::{
    cartridge::{Bundle, Mode},
    play::{Choices, Fault, Machine, Occupant, Plan, Step},
    system::Log,
};
use multicart_sdk::Player;
use pace::Times;
use trial::Trial;

use crate::worker::Processes;

/// How long each bot is tried in each mode.
const BOT_TICKS: u32 = 60;
const BOT_CHANGED_THE_GAME: &str = "it changed the game. A replay holds only what the bot pressed, and would go wrong: \
    keep what it remembers inside `bot`, in local variables";

/// How much to play.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    /// In each mode. When a game ends sooner, another starts with the next seed.
    pub ticks: u32,
    pub seed: u64,
}

/// A part of the contract.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Manifest,
    Assets,
    /// No call panics, fails or hangs.
    Running,
    /// Two processes agree.
    Determinism,
    /// A game goes on from a snapshot as it would have without.
    Snapshots,
    /// Drawing changes nothing.
    Drawing,
    /// A tick, its picture and any snapshot fit in a frame.
    Speed,
    Bots,
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug)]
pub enum Finding {
    Passed(String),
    /// Worth knowing, but no failure.
    Note(String),
    Failed(Failure),
}

#[derive(Debug)]
pub struct Failure {
    pub rule: Rule,
    pub reason: String,
    pub reproduction: Option<Reproduction>,
}

/// How to get to a failure with `multicart run`.
#[derive(Debug)]
pub struct Reproduction {
    pub mode: String,
    pub seed: u64,
    pub bot: Option<String>,
    /// The first bad tick, counted as a state line does: 0 is the start.
    pub tick: u32,
    pub script: String,
}

/// Runs every check, and reports each finding as it is made.
pub fn check(bundle: &Arc<Bundle>, effort: Effort, report: &mut dyn FnMut(Finding)) {
    contents::check(bundle, report);
    controls::notes(bundle.manifest()).into_iter().for_each(|note| report(Finding::Note(note)));
    let mut confinement_told = false;
    for mode in &bundle.manifest().modes {
        let mut unconfined = None;
        let played = play(bundle, mode, effort, &mut unconfined);
        if let Some(missing) = unconfined.filter(|_| !std::mem::replace(&mut confinement_told, true)) {
            report(Finding::Note(format!(
                "this kernel cannot confine workers, so games run without: {missing}"
            )));
        }
        let bots =
            || bundle.manifest().bots.iter().try_for_each(|level| try_bot(bundle, mode, level, effort));
        report(
            played.and_then(|summary| bots().map(|()| summary)).map_or_else(Finding::Failed, Finding::Passed),
        );
    }
}

fn plan(bundle: &Bundle, mode: &Mode, seed: u64, seat: Occupant) -> Result<Plan, Failure> {
    let choices = Choices {
        mode: Some(mode.id.clone()),
        seed: Some(seed),
        seats: vec![(Player::ONE, seat)],
        ..Choices::default()
    };
    Plan::new(bundle.manifest(), &choices, seed).map_err(|error| Failure {
        rule: Rule::Manifest,
        reason: error.to_string(),
        reproduction: None,
    })
}

fn play(
    bundle: &Arc<Bundle>,
    mode: &Mode,
    effort: Effort,
    unconfined: &mut Option<String>,
) -> Result<String, Failure> {
    let (mut left, mut games, mut times) = (effort.ticks, 0, Times::default());
    while left > 0 {
        let mut trial =
            Trial::start(bundle, plan(bundle, mode, effort.seed.wrapping_add(games), Occupant::Script)?)?;
        *unconfined = trial.unconfined().map(str::to_owned);
        let ticks = trial.play(left, &mut times)?;
        if ticks == 0 {
            let reason = format!("mode {} is over before its first tick", mode.id);
            return Err(Failure { rule: Rule::Running, reason, reproduction: None });
        }
        (left, games) = (left - ticks, games + 1);
    }
    let plural = if games == 1 { "" } else { "s" };
    Ok(format!("mode {}: {} ticks in {games} game{plural}, {times}", mode.id, effort.ticks))
}

fn try_bot(bundle: &Arc<Bundle>, mode: &Mode, level: &str, effort: Effort) -> Result<(), Failure> {
    let plan = plan(bundle, mode, effort.seed, Occupant::Bot(level.into()))?;
    let mut tick = 0;
    let mut run = || -> Result<Option<String>, Fault> {
        let start = || Machine::start(&Processes, bundle.clone(), plan.clone(), &Log::Nowhere);
        let (mut machine, mut replay) = (start()?, start()?);
        machine.seat_bots()?;
        while tick < BOT_TICKS.min(effort.ticks) {
            tick += 1;
            let step = Step { ticks: 1, hash: true, ..Step::default() };
            let played = machine.step(Step { bots: true, ..step })?;
            if replay.step(Step { strokes: &played.strokes, ..step })?.hash != played.hash {
                return Ok(Some(BOT_CHANGED_THE_GAME.into()));
            }
        }
        Ok(None)
    };
    let problem = run().unwrap_or_else(|fault| Some(fault.to_string()));
    problem.map_or(Ok(()), |problem| {
        let (mode, bot, script) = (mode.id.clone(), Some(level.to_owned()), format!("wait {tick}\n"));
        let reproduction = Some(Reproduction { mode, seed: effort.seed, bot, tick, script });
        Err(Failure { rule: Rule::Bots, reason: format!("with the bot {level}: {problem}"), reproduction })
    })
}
