//! What an 8-tick rollback of Tetris Versus costs, through the worker. It fails if the median is 1 ms or more.

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use multicart::{catalog, worker::Processes};
use multicart_engine::{
    play::{Choices, Machine, Occupant, Plan, Rollback, Step, Stroke},
    system::Log,
};
use multicart_sdk::{Player, console::Signals};

const DEPTH: u32 = 8;
const TICKS: u32 = 3600;
const BUDGET: Duration = Duration::from_millis(1);

fn main() -> anyhow::Result<ExitCode> {
    multicart::worker::use_program(env!("CARGO_BIN_EXE_multicart"));
    let folder = tempfile::tempdir()?;
    let bundle = catalog::open(&multicart::system::home_at(folder.path()), "tetris")?;
    let seats = Player::BOTH.map(|player| (player, Occupant::Bot("hard".into()))).into();
    let choices = Choices { mode: Some("versus".into()), seed: Some(1), seats, ..Choices::default() };
    let plan = Plan::new(bundle.manifest(), &choices, 0)?;

    // Two bots supply a real match.
    let mut machine = Machine::start(&Processes, bundle, plan.clone(), &Log::Nowhere)?;
    machine.seat_bots()?;
    let strokes = machine.step(Step { ticks: TICKS, bots: true, ..Step::default() })?.strokes;
    let ticks = machine.tick();
    machine.restart(plan)?;

    // Each tick is played, and then the last 8 are played again, as if every guess about them had been wrong.
    let inputs: Vec<_> = (0..ticks).map(|tick| Player::ALL.map(|it| signals(&strokes, tick, it))).collect();
    let (mut game, mut times) = (Rollback::new(machine)?, Vec::new());
    for tick in 0..ticks {
        game.play(None, &[inputs[tick as usize]])?;
        let Some(late) = (tick + 1).checked_sub(DEPTH) else { continue };
        let start = Instant::now();
        game.play(Some(game.moment(late).clone()), &inputs[late as usize..=tick as usize])?;
        game.forget(late + 1);
        times.push(start.elapsed());
    }

    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("{} rollbacks of {DEPTH} ticks: median {median:.0?}, 99th percentile {slow:.0?}", times.len());
    Ok(if median < BUDGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn signals(strokes: &[Stroke], tick: u32, player: Player) -> Signals {
    let mut signals = Signals::default();
    for stroke in strokes.iter().filter(|stroke| stroke.tick == tick && stroke.player == player) {
        signals.push(stroke.signal);
    }
    signals
}
