//! What a score file of 100,000 rows costs the menu, and what it costs to read and to add to.
//!
//! `cargo bench -p multicart --bench scores`

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use multicart::system::Threads;
use multicart_sdk::{Player, Rng};
use multicart_shell::{
    scores::{Order, Row, ScoreFile, ScoredGame, Table, TopTens},
    tasks::Tasks,
};

/// The quickest of several runs, which is the least disturbed by other work on the machine.
fn quickest(mut run: impl FnMut() -> Duration) -> f64 {
    (0..9).map(|_| run()).min().unwrap_or_default().as_secs_f64() * 1000.0
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

fn main() -> anyhow::Result<()> {
    let table =
        Table { mode: "classic".into(), options: [("size".into(), 4.into())].into(), order: Order::Points };
    let game = ScoredGame { id: "demo".into(), modes: vec![table.clone()] };
    println!("{:>8} {:>12} {:>12} {:>10} {:>10}   (ms)", "rows", "menu, first", "menu, later", "read", "add");
    for rows in [10, 100_000] {
        let folder = tempfile::tempdir()?;
        let (home, mut rng) = (multicart::system::home_at(folder.path()), Rng::new(1));
        let file = ScoreFile::new(&home, game.clone());
        let row = Row {
            name: "Ada".into(),
            score: 1,
            date: Some("2026-12-25".parse()?),
            replay: None,
            seat: Player::ONE,
        };
        file.add(&table, &row)?;
        let line =
            |n| format!("Player {n};{};classic;size=4;2026-12-25;{n}.replay;1;\n", rng.below(1_000_000));
        fs::write(file.path(), fs::read_to_string(file.path())? + &(1..rows).map(line).collect::<String>())?;

        let mut top = TopTens::new(&home, &Tasks::new(Threads));
        let first = quickest(|| {
            top = TopTens::new(&home, &Tasks::new(Threads));
            let time = timed(|| top.get(game.clone()).best(&table));
            while top.is_loading() {
                thread::sleep(Duration::from_millis(5));
                top.refresh();
            }
            time
        });
        let later = quickest(|| timed(|| top.get(game.clone()).best(&table)));
        let read = quickest(|| timed(|| file.read().expect("the file is sound")));
        let add = quickest(|| timed(|| file.add(&table, &row).expect("the folder is writable")));
        println!("{rows:>8} {first:>12.3} {later:>12.3} {read:>10.2} {add:>10.2}");
    }
    Ok(())
}
