//! Plays whole games with each level of the CPU, and prints how far it got and whom it beat.
//!
//! `cargo bench -p afterglow [-- GAMES]`

use afterglow::Afterglow;
use multicart_sdk::{Outcome, Player, Result, Setup, TICKS_PER_SECOND, testing::Rig};

const HOUR: u32 = 3600 * TICKS_PER_SECOND;

fn play(mode: &str, levels: &[&str], seed: u64) -> Result<Rig<Afterglow>> {
    let setup = Setup::new(mode, &["dash", "bomb"]).with_axes(&["move", "aim"]).with_players(levels.len());
    let mut rig = Rig::new(setup.with_seed(seed).with_option("goal", 8))?;
    Player::ALL.into_iter().zip(levels).try_for_each(|(player, level)| rig.seat_bot(player, level))?;
    rig.wait(HOUR);
    Ok(rig)
}

fn main() -> Result<()> {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(20).max(1);
    let all =
        |mode, levels: &[&str]| (1..=games).map(|seed| play(mode, levels, seed)).collect::<Result<Vec<_>>>();
    let spread = |mut figures: Vec<u64>| {
        figures.sort_unstable();
        format!("{} ({} to {})", figures[figures.len() / 2], figures[0], figures[figures.len() - 1])
    };
    let seconds = |rigs: &[Rig<Afterglow>]| {
        spread(rigs.iter().map(|it| (it.tick() / TICKS_PER_SECOND).into()).collect())
    };
    for level in ["easy", "normal", "hard"] {
        let rigs = all("survival", &[level])?;
        let waves = spread(rigs.iter().filter_map(|rig| rig.inspect()["wave"].as_u64()).collect());
        println!("{level} alone: wave {waves}, seconds {}", seconds(&rigs));
    }
    for levels in [["normal", "easy"], ["hard", "normal"]] {
        let rigs = all("versus", &levels)?;
        let wins = rigs.iter().filter(|rig| rig.status().outcome == Outcome::Winner(Player::ONE)).count();
        println!("{} beats {} in {wins} of {games}, seconds {}", levels[0], levels[1], seconds(&rigs));
    }
    Ok(())
}
