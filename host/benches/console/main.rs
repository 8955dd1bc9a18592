//! The figures of `docs/performance.md`. Give `window`, `busy`, `shelf` or `engine` to measure only those.

mod busy;
mod engine;
mod shelf;
mod window;
mod xvfb;

use std::time::Instant;

const PROGRAM: &str = env!("CARGO_BIN_EXE_multicart");

fn main() -> anyhow::Result<()> {
    multicart::worker::use_program(PROGRAM);
    let parts: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|it| it == part);
    if wanted("engine") {
        engine::measure()?;
    }
    if wanted("window") {
        window::measure()?;
    }
    if wanted("shelf") {
        shelf::measure()?;
    }
    if wanted("busy") {
        busy::measure()?;
    }
    Ok(())
}

fn millis(work: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64() * 1000.0)
}

/// The median and the largest of some measurements.
fn sample(times: usize, mut measure: impl FnMut() -> anyhow::Result<f64>) -> anyhow::Result<(f64, f64)> {
    let mut all = (0..times).map(|_| measure()).collect::<anyhow::Result<Vec<_>>>()?;
    all.sort_by(f64::total_cmp);
    Ok((all[times / 2], all[times - 1]))
}
