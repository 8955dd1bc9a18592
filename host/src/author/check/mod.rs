//! Tests a cartridge against the contract that saving, replays, rewind and network play rely on.

mod builds;
mod contents;
mod controls;
mod likeness;
mod monkey;
mod novelty;
mod pace;
mod script;
mod trial;

use std::{fmt, sync::Arc};

pub use builds::compare_builds;
use multicart_engine::{
    cartridge::{Bundle, PlayerCount},
    play::{Choices, Fault, Machine, Occupant, Plan, Step},
    system::Log,
};
use multicart_sdk::Player;
use pace::Times;
use trial::Trial;

use crate::worker::Processes;

/// How long each bot is tried in each mode.
const BOT_TICKS: u32 = 60;
/// How long a game is tried that starts from the progress of the last.
const PROGRESS_TICKS: u32 = 300;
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
    /// The library and the module agree.
    Builds,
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
    Failed(FailedCheck),
}

#[derive(Debug)]
pub struct FailedCheck {
    pub rule: Rule,
    pub reason: String,
    pub reproduction: Option<Box<Reproduction>>,
}

/// How to get to a failure with `multicart run`.
#[derive(Debug)]
pub struct Reproduction {
    pub plan: Plan,
    /// The first bad tick, counted as a state line does: 0 is the start.
    pub tick: u32,
    pub script: String,
}

/// Runs every check, and reports each finding as it is made.
pub fn check(bundle: &Arc<Bundle>, effort: Effort, report: &mut dyn FnMut(Finding)) {
    contents::check(bundle, report);
    controls::notes(bundle.manifest()).into_iter().for_each(|note| report(Finding::Note(note)));
    let mut confinement_told = false;
    for (label, choices) in setups(bundle) {
        let mut unconfined = None;
        let played = play(bundle, &choices, effort, &mut unconfined);
        if let Some(missing) = unconfined.filter(|_| !std::mem::replace(&mut confinement_told, true)) {
            report(Finding::Note(format!("this system does not fully confine a game: {missing}")));
        }
        let bots =
            || bundle.manifest().bots.iter().try_for_each(|level| try_bot(bundle, &choices, level, effort));
        let passed = played.and_then(|summary| bots().map(|()| format!("{label}: {summary}")));
        report(passed.map_or_else(Finding::Failed, Finding::Passed));
    }
    compare_builds(bundle, effort, report);
}

/// Each mode with its fewest players, and again with its most. Each has a label for the report.
fn setups(bundle: &Bundle) -> Vec<(String, Choices)> {
    let mut setups = Vec::new();
    for mode in &bundle.manifest().modes {
        let PlayerCount { least, most } = mode.players;
        let choices = Choices { mode: Some(mode.id.clone()), ..Choices::default() };
        setups.push((format!("mode {}", mode.id), choices.clone()));
        if most > least {
            let label = format!("mode {} with {most} players", mode.id);
            setups.push((label, Choices { players: Some(most), ..choices }));
        }
    }
    setups
}

fn plan(bundle: &Bundle, choices: &Choices, seed: u64, seat: Occupant) -> Result<Plan, FailedCheck> {
    let choices = Choices { seed: Some(seed), seats: vec![(Player::ONE, seat)], ..choices.clone() };
    Plan::new(bundle.manifest(), &choices, seed).map_err(|error| FailedCheck {
        rule: Rule::Manifest,
        reason: error.to_string(),
        reproduction: None,
    })
}

/// Plays games one after another, each from the progress that the last one left.
fn play(
    bundle: &Arc<Bundle>,
    choices: &Choices,
    effort: Effort,
    unconfined: &mut Option<String>,
) -> Result<String, FailedCheck> {
    let (mut choices, mut times) = (choices.clone(), Times::default());
    let (mut played, mut goal, mut games) = (0, effort.ticks, 0);
    while played < goal {
        let plan = plan(bundle, &choices, effort.seed.wrapping_add(games), Occupant::Script)?;
        let (mode, mut trial) = (plan.mode.clone(), Trial::start(bundle, plan)?);
        *unconfined = trial.unconfined().map(str::to_owned);
        let ticks = trial.play(goal - played, &mut times)?;
        if ticks == 0 {
            let reason = format!("mode {mode} is over before its first tick");
            return Err(FailedCheck { rule: Rule::Running, reason, reproduction: None });
        }
        (played, games) = (played + ticks, games + 1);
        let began_with = std::mem::replace(&mut choices.progress, trial.progress()?);
        if played == effort.ticks && choices.progress != began_with {
            goal += PROGRESS_TICKS.min(effort.ticks);
        }
    }
    let plural = if games == 1 { "" } else { "s" };
    Ok(format!("{played} ticks in {games} game{plural}, {times}"))
}

fn try_bot(bundle: &Arc<Bundle>, choices: &Choices, level: &str, effort: Effort) -> Result<(), FailedCheck> {
    let plan = plan(bundle, choices, effort.seed, Occupant::Bot(level.into()))?;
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
        let reproduction = Some(Reproduction { plan, tick, script: format!("wait {tick}\n") }.into());
        Err(FailedCheck {
            rule: Rule::Bots,
            reason: format!("with the bot {level}: {problem}"),
            reproduction,
        })
    })
}
