//! What a tick and its picture cost in each game of a folder: `WASM4_GALLERY=FOLDER cargo bench -p multicart-wasm4`.
//!
//! The times are the thread's CPU time, in the runner alone.

use std::{env, fs, hint::black_box, io, path::Path, time::Duration};

use cpu_time::ThreadTime;
use multicart_sdk::{Player, Rng, Setup, TICKS_PER_SECOND, testing::Rig};
use multicart_wasm4::Wasm4Game;

const TICKS: usize = 600;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
const ACTIONS: [&str; 9] =
    ["up", "down", "left", "right", "a", "b", "pointer-right", "pointer-middle", "pointer"];

fn main() -> io::Result<()> {
    let Some(folder) = env::var_os("WASM4_GALLERY") else {
        println!("WASM4_GALLERY names no folder of games, so none is measured.");
        return Ok(());
    };
    let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "wasm"));
    paths.sort();
    println!("{:30} {:>9} {:>9} {:>9}  over a frame", "ms", "mean", "99%", "worst");
    for path in paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let Ok(played) = std::panic::catch_unwind(|| play(&path)) else {
            println!("{name:30} crashed");
            continue;
        };
        let mut times = played?;
        times.sort();
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let [mean, most, worst] = [mean, times[times.len() * 99 / 100 - 1], times[times.len() - 1]]
            .map(|time| time.as_secs_f64() * 1000.0);
        let late = times.iter().filter(|time| **time > FRAME).count();
        println!("{name:30} {mean:9.3} {most:9.3} {worst:9.3}  {late}");
    }
    Ok(())
}

/// The time of each tick with its picture, under seeded random input.
fn play(path: &Path) -> io::Result<Vec<Duration>> {
    let files = [("game.wasm", &*fs::read(path)?.leak())].into_iter().collect();
    let setup = Setup::new("play", &ACTIONS).with_files(files).with_script("game.wasm");
    let mut rig = Rig::<Wasm4Game>::new(setup.with_resolution(160, 160)).map_err(io::Error::other)?;
    let (mut rng, mut held) = (Rng::new(1), [false; ACTIONS.len()]);
    let tick = |_| {
        rig.queue(Player::ONE, |controls| {
            for (action, held) in ACTIONS.iter().zip(&mut held) {
                if rng.chance(1, if *held { 6 } else { 20 }) {
                    *held = !*held;
                    if *held { controls.press(action) } else { controls.release(action) }
                }
            }
            if rng.chance(1, 10) {
                controls.point(rng.below(160) as i32, rng.below(160) as i32);
            }
        });
        let start = ThreadTime::now();
        black_box(rig.wait(1).texts());
        start.elapsed()
    };
    Ok((0..TICKS).map(tick).collect())
}
