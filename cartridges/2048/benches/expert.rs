//! Plays whole games with the `expert` bot, and prints how far it got and the CPU time that it took.
//!
//! `cargo bench -p twenty48 [-- GAMES [SIZE [MOST_MOVES]]]`

use std::time::Duration;

use cpu_time::ThreadTime;
use multicart_sdk::{Player, Result, Setup, testing::Rig};
use twenty48::Twenty48;

fn main() -> Result<()> {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u32>().ok());
    let [games, size, most_moves] = [20, 4, 30_000].map(|default| numbers.next().unwrap_or(default));
    let (mut highest_tiles, mut all_moves, mut ticks) = (Vec::new(), 0, Vec::new());
    for seed in 1..=games {
        let setup = Setup::new("classic", &["up", "down", "left", "right"]);
        let mut rig =
            Rig::<Twenty48>::new(setup.with_seed(seed.into()).with_option("size", i64::from(size)))?;
        rig.seat_bot(Player::ONE, "expert")?;
        let (first_tick, mut moves) = (ticks.len(), 0);
        while !rig.status().outcome.is_over() && moves < most_moves {
            let start = ThreadTime::now();
            rig.wait(1);
            ticks.push(start.elapsed());
            moves += u32::from(!rig.sounds().is_empty());
        }
        let board = &rig.inspect()["board"];
        let cells = (0..size as usize).flat_map(|y| (0..size as usize).map(move |x| &board[y][x]));
        let highest = cells.filter_map(|tile| tile.as_u64()).max().unwrap_or(0);
        let (score, mean) = (rig.status().scores[0], ticks[first_tick..].iter().sum::<Duration>() / moves);
        println!("seed {seed:2}: tile {highest:5}, score {score:6}, {moves:5} moves, {mean:.2?} a move");
        highest_tiles.push(highest);
        all_moves += moves;
    }
    for tile in [2048, 4096, 8192, 16384, 32768] {
        let reached = highest_tiles.iter().filter(|&&highest| highest >= tile).count();
        println!("{tile:5} in {reached} of {games} games");
    }
    ticks.sort();
    println!("CPU a move: {:.2?}", ticks.iter().sum::<Duration>() / all_moves.max(1));
    if let Some(slowest) = ticks.last() {
        println!("CPU a tick: 99.9% within {:.2?}, at most {slowest:.2?}", ticks[ticks.len() * 999 / 1000]);
    }
    Ok(())
}
