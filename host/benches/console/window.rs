//! What the real program costs in a window under Xvfb, beside LÖVE if that is installed.

use std::{
    fs,
    path::Path,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use multicart::catalog;
use multicart_sdk::Rng;

use crate::{PROGRAM, millis, sample, xvfb::Xvfb};

const TETRIS: &str = "play tetris --seed 1";
const KEYS: [&str; 8] = ["Up", "Left", "Left", "space", "Up", "Right", "Right", "space"];
const SWITCH: &str = "local on = false
function update(input) on = input.held('a') end
function draw(canvas)
  canvas.rect(0, 0, 100, 720, '#ff0000')
  canvas.rect(600, 340, 40, 40, on and '#ffffff' or '#0000ff')
end";

pub fn measure() -> Result<()> {
    let (screen, folder) = (Xvfb::start()?, tempfile::tempdir()?);
    let console = |home: &str, arguments: &str| {
        let mut command = Command::new(PROGRAM);
        command.args(arguments.split_whitespace()).env("MULTICART_HOME", folder.path().join(home));
        command.env("SDL_AUDIODRIVER", "none");
        command
    };

    let mut love = Command::new("love");
    love.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/console/love"));
    let theirs = playing(&screen, love.env("HOME", folder.path()).env("ALSOFT_DRIVERS", "null")).ok();
    let report = |name: &str, figures: [f64; 3]| {
        let [start, cpu, memory] = figures;
        let ratios = theirs.map(|it| {
            format!(" ({:.2}, {:.2}, {:.2} of LÖVE's)", start / it[0], cpu / it[1], memory / it[2])
        });
        println!(
            "{name}: first frame {start:.0} ms, {cpu:.1}% of a core, {memory:.1} MiB{}",
            ratios.unwrap_or_default()
        );
    };
    theirs.inspect(|figures| report("LÖVE", *figures));
    report("Tetris", playing(&screen, &mut console("plain", TETRIS))?);
    report("Tetris with music", playing(&screen, console("plain", TETRIS).env("SDL_AUDIODRIVER", "dummy"))?);
    write(&folder.path().join("gpu/settings.toml"), "[display]\nrenderer = \"gpu\"\n")?;
    report("Tetris through OpenGL", playing(&screen, &mut console("gpu", TETRIS))?);

    for (name, arguments) in [("shelf", ""), ("2048 board", "play 2048 --seed 1")] {
        let (cpu, _) = load(&screen, &mut console("still", arguments), 14, &[])?;
        println!("A still {name}: {cpu:.2}% of a core");
    }

    write(&folder.path().join("keys/cartridges/switch.lua"), SWITCH)?;
    let (median, longest) = key_to_pixels(&screen, &mut console("keys", "play switch"))?;
    println!("Key press to pixels: {median:.1} ms, at most {longest:.1} ms (a tick is 16.7 ms)");

    let bundled = catalog::bundled(&multicart::system::home_at(folder.path().join("few"))).entries().len();
    for number in bundled..1000 {
        write(&folder.path().join(format!("many/cartridges/game-{number}.lua")), SWITCH)?;
    }
    let (few, many) =
        (first_frame(&screen, &mut console("few", ""))?, first_frame(&screen, &mut console("many", ""))?);
    let home = multicart::system::home_at(folder.path().join("many"));
    let scan = || {
        ensure!(catalog::scan(&home).entries().len() == 1000, "a cartridge is missing");
        Ok(())
    };
    let (scanning, _) = sample(9, || millis(scan))?;
    println!(
        "The shelf: {few:.0} ms with {bundled} cartridges, {many:.0} ms with 1,000 ({:.2} times); listing those takes {scanning:.1} ms",
        many / few
    );
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, text)?)
}

fn first_frame(screen: &Xvfb, command: &mut Command) -> Result<f64> {
    screen.launch(command)?;
    Ok(sample(9, || Ok(screen.launch(command)?.1))?.0)
}

/// Milliseconds to the first frame, percent of a core, and MiB.
fn playing(screen: &Xvfb, command: &mut Command) -> Result<[f64; 3]> {
    let (start, (cpu, memory)) = (first_frame(screen, command)?, load(screen, command, 3, &KEYS)?);
    Ok([start, cpu, memory])
}

/// Percent of a core and MiB over six seconds, after some to settle, with four of the keys pressed a second.
fn load(screen: &Xvfb, command: &mut Command, settle: u64, keys: &[&str]) -> Result<(f64, f64)> {
    let (program, _) = screen.launch(command)?;
    sleep(Duration::from_secs(settle));
    let (start, used) = (Instant::now(), program.cpu_seconds());
    for step in 0..24 {
        keys.get(step % KEYS.len()).map(|key| screen.send(&format!("key {key}"))).transpose()?;
        sleep(Duration::from_millis(250));
    }
    Ok((100.0 * (program.cpu_seconds() - used) / start.elapsed().as_secs_f64(), program.resident_mib()))
}

fn key_to_pixels(screen: &Xvfb, command: &mut Command) -> Result<(f64, f64)> {
    let (_program, mut rng) = (screen.launch(command)?, Rng::new(1));
    let mut lines = ["keydown --delay 0 space", "keyup --delay 0 space"].into_iter().cycle();
    sleep(Duration::from_secs(1));
    sample(61, || {
        // At any moment of a tick.
        sleep(Duration::from_micros(rng.range(50_000..=90_000) as u64));
        let before = screen.glimpse()?;
        millis(|| {
            screen.send(lines.next().unwrap_or_default()).and_then(|()| screen.wait_for(|now| now != before))
        })
    })
}
