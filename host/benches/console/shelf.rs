//! The CPU time of a press on the shelf, from its event to the pixels, with 50 games and with 1,000.

use std::{fs, thread::sleep, time::Duration};

use anyhow::{Context, Result, ensure};
use multicart::{catalog, system};
use multicart_media::{input::Event, render::Offscreen};
use multicart_shell::screens::Console;

const PRESSES: usize = 120;
const WORDS: [&str; 8] = ["amber", "comet", "ember", "glide", "maple", "orbit", "river", "tower"];

pub fn measure() -> Result<()> {
    let (few, many) = (presses(50)?, presses(1000)?);
    for (name, (few, many)) in
        ["Moving", "Turning a page", "A letter of a search"].iter().zip(few.iter().zip(many))
    {
        println!(
            "{name} on the shelf: {few:.2} ms with 50 games, {many:.2} ms with 1,000 ({:.2} times)",
            many / few
        );
    }
    Ok(())
}

fn presses(games: usize) -> Result<[f64; 3]> {
    let folder = tempfile::tempdir()?;
    let home = system::home_at(folder.path());
    fs::create_dir_all(home.cartridges())?;
    fs::write(home.settings(), "[display]\nreduced_motion = true\n")?;
    for number in catalog::bundled(&home).entries().len()..games {
        fs::write(home.cartridges().join(format!("{}-{number}.lua", WORDS[number % WORDS.len()])), "")?;
    }
    ensure!(catalog::scan(&home).entries().len() == games, "a cartridge is missing");
    let (mut console, mut screen) = (Console::new(system::context(&home), None), Offscreen::new(1280, 720));
    while console.cx.catalog().entries().len() < games {
        console.advance(Duration::ZERO);
        sleep(Duration::from_millis(10));
    }
    let mut cost = |events: &[Event]| {
        let start = cpu_millis()?;
        for event in events.iter().cycle().take(PRESSES) {
            console.handle(event, Duration::ZERO);
            let picture = console.advance(Duration::ZERO).context("the press showed nothing")?;
            screen.draw(&picture, &|name| console.cx.assets.load(name));
        }
        anyhow::Ok((cpu_millis()? - start) / PRESSES as f64)
    };
    let key = |key| Event::Key { key, pressed: true };
    let moving = cost(&[key("Right"), key("Left")])?;
    let paging = cost(&[key("PageDown"), key("PageDown"), key("PageUp"), key("PageUp")])?;
    cost(&[key("Home"), key("/")])?;
    // Most titles have these letters, so the grid stays full.
    let searching =
        cost(&[Event::Text("e".into()), key("Backspace"), Event::Text("r".into()), key("Backspace")])?;
    Ok([moving, paging, searching])
}

/// How long this thread has run.
fn cpu_millis() -> Result<f64> {
    let figures = fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(figures.split_whitespace().next().context("it has figures")?.parse::<f64>()? / 1e6)
}
