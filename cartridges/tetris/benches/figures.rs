//! Prints how well the bots play and what the game costs. Name sections to run only those:
//! `cargo bench -p tetris -- sprint zen pace ladder cost`.

#[path = "../tests/game/support.rs"]
mod support;

use std::{hint::black_box, time::Duration};

use cpu_time::ThreadTime;
use multicart_sdk::{Outcome, Player, TICKS_PER_SECOND, format_time};
use support::{ACTIONS, Game, LEVELS, board, setup, stat, with_bots};

const SEEDS: u64 = 100;
const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn main() {
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let sections: [(&str, fn()); 5] =
        [("sprint", sprint), ("zen", zen), ("pace", pace), ("ladder", ladder), ("cost", cost)];
    for (name, section) in sections {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            section();
        }
    }
}

fn sprint() {
    let time = |seed| {
        let status = with_bots(setup("sprint").with_seed(seed), &["expert"]).wait(10 * MINUTE).status();
        (status.outcome == Outcome::Completed).then(|| status.scores[0])
    };
    let times: Vec<_> = (0..SEEDS).filter_map(time).collect();
    let mean = format_time(times.iter().sum::<i64>() / times.len().max(1) as i64);
    println!("expert finishes Sprint on {} of {SEEDS} seeds, in {mean} on average", times.len());
}

fn zen() {
    let mut game = with_bots(setup("zen"), &["expert"]);
    let mut highest = 0;
    while game.inspect()["lines"].as_i64() < Some(1000) {
        highest = highest.max(board(&game.wait(1).inspect()).len());
    }
    println!("expert clears 1,000 rows of Zen with a stack of at most {highest} rows");
}

fn pace() {
    for level in LEVELS {
        let games = (0..5).map(|seed| {
            let mut game = with_bots(setup("ultra").with_seed(seed), &[level]);
            game.wait(3 * MINUTE);
            (stat(&game, "Pieces a second"), game.status().scores[0])
        });
        let (speed, points) = games.fold((0, 0), |sum, game| (sum.0 + game.0, sum.1 + game.1));
        println!(
            "{level} plays Ultra at {:.2} pieces a second for {} points",
            speed as f64 / 500.0,
            points / 5
        );
    }
}

fn ladder() {
    for pair in LEVELS.windows(2) {
        let (weaker, stronger) = (pair[0], pair[1]);
        let wins = (0..SEEDS).filter(|seed| {
            let seat = Player::BOTH[*seed as usize % 2];
            let levels = if seat == Player::ONE { [stronger, weaker] } else { [weaker, stronger] };
            let mut game = with_bots(setup("versus").with_seed(*seed), &levels);
            game.wait(20 * MINUTE).status().outcome == Outcome::Winner(seat)
        });
        println!("{stronger} beats {weaker} in {} of {SEEDS} games", wins.count());
    }
}

fn cost() {
    // Six taps and a piece a second, as from a fair player. The rig asks for the status before every tick.
    let mut game = Game::new(setup("zen")).unwrap();
    let second = time(20_000, |second| {
        for key in 0..5 {
            game.tap(ACTIONS[[0, 1, 4, 5][(second * 7 + key * second / 3) as usize % 4]]).wait(9);
        }
        game.tap("hard-drop").wait(9);
    });
    let speed = 1.0 / second.as_secs_f64();
    println!("a tick and its status take {:.0?}: {speed:.0} times real time", second / TICKS_PER_SECOND);

    let mut game = with_bots(setup("versus"), &["normal", "normal"]);
    game.wait(MINUTE / 2);
    let rollback = time(5_000, |_| _ = black_box(game.resumed().unwrap().wait(8).digest()));
    println!("a snapshot of Versus, a restore, 8 ticks and a digest take {rollback:.1?}");

    // The same game twice, keeping each tick's better time, leaves out the machine's own hiccups.
    let mut games = [(); 2].map(|()| with_bots(setup("marathon"), &["expert"]));
    let tick = |_| games.iter_mut().map(|game| time(1, |_| _ = game.wait(1))).min();
    let ticks: Vec<_> = (0..MINUTE).filter_map(tick).collect();
    let (mean, slowest) = (ticks.iter().sum::<Duration>() / MINUTE, ticks.iter().max().unwrap());
    println!("a tick of expert's thinking takes {mean:.0?} on average, and at most {slowest:.1?}");
}

/// The mean CPU time of a piece of work.
fn time(repeats: u32, work: impl FnMut(u32)) -> Duration {
    let start = ThreadTime::now();
    (0..repeats).for_each(work);
    start.elapsed() / repeats
}
