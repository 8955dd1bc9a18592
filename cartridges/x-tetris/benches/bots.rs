//! Plays the `expert` CPU alone and against `classic`, and prints the results and the CPU time that they took.
//!
//! `cargo bench -p x-tetris [-- SOLO_GAMES [VERSUS_GAMES]]`

use std::time::Duration;

use cpu_time::ThreadTime;
use multicart_sdk::{Json, Outcome, Player, Result, Rng, Setup, json, testing::Rig};
use x_tetris::XTetris;

const ACTIONS: [&str; 6] = ["left", "right", "rotate", "next-piece", "previous-piece", "drop"];

/// The CPU time of each tick, and the length of each turn in ticks.
#[derive(Default)]
struct Costs {
    ticks: Vec<Duration>,
    turns: Vec<u32>,
}

impl Costs {
    fn play(&mut self, setup: Setup, levels: &[&str]) -> Result<Rig<XTetris>> {
        let mut rig = Rig::<XTetris>::new(setup)?;
        for (player, level) in Player::BOTH.into_iter().zip(levels) {
            rig.seat_bot(player, level)?;
        }
        let mut turn_began = 0;
        while !rig.status().outcome.is_over() {
            let start = ThreadTime::now();
            rig.wait(1);
            self.ticks.push(start.elapsed());
            if rig.sounds().iter().any(|sound| sound == "drop.tune") {
                self.turns.push(rig.tick() - turn_began);
                turn_began = rig.tick();
            }
        }
        Ok(rig)
    }

    fn print(mut self) {
        self.ticks.sort();
        let (Some(slowest), Some(longest)) = (self.ticks.last(), self.turns.iter().max()) else { return };
        let nearly_all = self.ticks[self.ticks.len() * 999 / 1000];
        let mean = self.turns.iter().sum::<u32>() as usize / self.turns.len();
        println!("  CPU a tick: 99.9% within {nearly_all:.2?}, at most {slowest:.2?}");
        println!("  ticks a turn: {mean} on average, at most {longest}");
    }
}

/// Up to eight rows of rubble, each with at least one block and one gap.
fn rubble(seed: u64) -> Json {
    let mut rng = Rng::new(seed);
    let rows = (0..rng.range(1..=8)).map(|_| {
        let blocks = rng.range(3..=9);
        let mut row: Vec<char> = (0..10).map(|x| if x < blocks { '#' } else { '.' }).collect();
        rng.shuffle(&mut row);
        String::from_iter(row)
    });
    rows.collect()
}

fn main() -> Result<()> {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let [solo_games, versus_games] = [20, 100].map(|default| numbers.next().unwrap_or(default));

    let (mut costs, mut scores) = (Costs::default(), Vec::new());
    for seed in 0..solo_games {
        scores
            .push(costs.play(Setup::new("solo", &ACTIONS).with_seed(seed), &["expert"])?.status().scores[0]);
    }
    let perfect = scores.iter().filter(|&&score| score == 168).count();
    println!("expert alone: 168 points in {perfect} of {solo_games} games {scores:?}");
    costs.print();

    for (seat, levels) in Player::BOTH.into_iter().zip([["expert", "classic"], ["classic", "expert"]]) {
        let (mut costs, mut wins, mut points) = (Costs::default(), 0, [0, 0]);
        for seed in 0..versus_games {
            let boards = json!({ "boards": [rubble(2 * seed), rubble(2 * seed + 1)] });
            let setup = Setup::new("versus", &ACTIONS).with_players(2).with_seed(seed).with_position(boards);
            let status = costs.play(setup, &levels)?.status();
            if status.outcome == Outcome::Winner(seat) {
                wins += 1;
            } else {
                println!("seed {seed} is not won: {:?} after {} pieces", status.scores, status.stats[0]);
            }
            points =
                [points[0] + status.scores[seat.index()], points[1] + status.scores[seat.other().index()]];
        }
        let ([ours, theirs], seat) = (points, seat.number());
        println!(
            "expert as player {seat} beats classic in {wins} of {versus_games} games, {ours} points to {theirs}"
        );
        costs.print();
    }
    Ok(())
}
