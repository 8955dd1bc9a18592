//! What a frame of a busy Lua game costs in a window under Xvfb, beside the same scene in LÖVE if that is installed.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use crate::{PROGRAM, xvfb::Xvfb};

/// One folder is both the cartridge and LÖVE's game. LÖVE always draws the map a tile at a time.
const FILES: [(&str, &str); 5] = [
    ("map.lua", include_str!("busy/map.lua")),
    ("game.lua", include_str!("busy/game.lua")),
    ("pond.lua", include_str!("busy/pond.lua")),
    ("main.lua", include_str!("busy/main.lua")),
    ("conf.lua", include_str!("love/conf.lua")),
];
/// The side of each of the image's five pictures.
const SIDE: u32 = 20;
const SECONDS: u64 = 6;

pub fn measure() -> Result<()> {
    let (screen, home, pond) = (Xvfb::start()?, tempfile::tempdir()?, tempfile::tempdir()?);
    for (name, text) in FILES {
        fs::write(pond.path().join(name), text)?;
    }
    write_image(&pond.path().join("pond.png"))?;
    fs::write(pond.path().join("pond.tmx"), tiled_map())?;
    for fish in [200, 10_000] {
        fs::write(pond.path().join("fish.lua"), format!("return {fish}"))?;
        let mut love = Command::new("love");
        love.arg(pond.path()).env("HOME", home.path()).env("ALSOFT_DRIVERS", "null");
        let theirs = frames(&screen, &mut love).ok();
        for (script, scene) in [("game.lua", "A scrolling map"), ("map.lua", "The map in one call")] {
            let manifest = format!("id = 'pond'\ntitle = 'Pond'\nscript = '{script}'\n");
            fs::write(pond.path().join("cartridge.toml"), manifest)?;
            let mut console = Command::new(PROGRAM);
            console.arg("play").arg(pond.path()).args(["--seed", "1"]).env("SDL_AUDIODRIVER", "none");
            console.env("MULTICART_HOME", home.path().join(format!("{script}-{fish}")));
            let (rate, cost) = frames(&screen, &mut console)?;
            let beside = theirs.map(|(their_rate, their_cost)| {
                format!(
                    " ({:.2} of LÖVE's {their_cost:.1} ms, at {their_rate:.0} a second)",
                    cost / their_cost
                )
            });
            println!(
                "{scene} and {fish} sprites: {rate:.0} frames a second, {cost:.1} ms of CPU each{}",
                beside.unwrap_or_default()
            );
        }
    }
    Ok(())
}

/// The water as Tiled would save it, with four tiles to spare for the drift.
fn tiled_map() -> String {
    let (columns, rows) = (37, 23);
    let cells = Vec::from_iter(
        (0..columns * rows).map(|cell| (cell % columns * (cell / columns) % 4 + 1).to_string()),
    );
    let (size, tile) =
        (format!("width='{columns}' height='{rows}'"), format!("tilewidth='{SIDE}' tileheight='{SIDE}'"));
    format!(
        "<map version='1.10' orientation='orthogonal' {size} {tile}>
          <tileset firstgid='1' {tile} tilecount='5' columns='5'><image source='pond.png' width='{}' height='{SIDE}'/></tileset>
          <layer name='water' {size}><data encoding='csv'>{}</data></layer>
        </map>",
        5 * SIDE,
        cells.join(",")
    )
}

/// Four opaque tiles of water, and a fish with a soft edge.
fn write_image(path: &Path) -> Result<()> {
    let pixel = |index: u32| {
        let (kind, x, y) = (index / SIDE % 5, index % SIDE, index / (5 * SIDE));
        if kind < 4 {
            return [10, 70 + 12 * kind + (x + 2 * y) % 9 * 3, 130 + x * y % 31, 255]
                .map(|level| level as u8);
        }
        let from_middle = (x as f32 - 9.5).hypot(1.6 * (y as f32 - 9.5));
        [255, 90 + 7 * x as u8, 60, ((10.0 - from_middle) * 160.0) as u8]
    };
    let mut encoder = png::Encoder::new(File::create(path)?, 5 * SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&Vec::from_iter((0..5 * SIDE * SIDE).flat_map(pixel)))?)
}

/// The frames that reach the screen in a second, and the milliseconds of CPU for each.
fn frames(screen: &Xvfb, command: &mut Command) -> Result<(f64, f64)> {
    let (program, _) = screen.launch(command)?;
    sleep(Duration::from_secs(4));
    let (start, used, mut shades) = (Instant::now(), program.cpu_seconds(), Vec::new());
    while start.elapsed().as_secs() < SECONDS {
        // The lamp is at the left end of the first row that a glimpse has.
        shades.push(screen.glimpse()?[0]);
        sleep(Duration::from_millis(3));
    }
    let used = program.cpu_seconds() - used;
    shades.dedup();
    ensure!(shades.len() > 1, "the scene stood still");
    let frames = (shades.len() - 1) as f64;
    Ok((frames / SECONDS as f64, 1000.0 * used / frames))
}
