//! A private X server for one test, and the means to act on it and watch it.

use std::{
    env,
    fs::File,
    io::Write,
    path::PathBuf,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use multicart_media::{
    input::Event,
    render::{Image, Offscreen},
};
use multicart_sdk::console::Picture;

use super::{
    sample,
    xvfb::{self, Xvfb},
};
use crate::platform::{Platform, RendererChoice};

const FOLDER: &str = "MULTICART_TEST_DESK";
const SCREEN: (usize, usize) = (1400, 800);
const PATIENCE: Duration = Duration::from_secs(60);

/// Runs the calling test again in a process of its own, since SDL belongs to one thread for good.
pub fn alone(variables: &[(&str, &str)], test: impl FnOnce()) {
    if env::var_os(FOLDER).is_some() {
        return test();
    }
    let folder = tempfile::tempdir().unwrap();
    let server = Xvfb::start(folder.path(), SCREEN);
    File::create(folder.path().join("pads")).unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .current_dir(&folder)
        .env_clear()
        .envs(env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH"))
        .envs([(FOLDER, folder.path()), ("HOME", folder.path()), ("XDG_RUNTIME_DIR", folder.path())])
        .envs([("DISPLAY", &*server.display), ("LC_ALL", "C.UTF-8"), ("SDL_AUDIODRIVER", "dummy")])
        .env("MULTICART_VIRTUAL_PADS", folder.path().join("pads"))
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains(" 1 passed"), "{said}");
}

/// Whether the library is SDL 3 behind SDL 2's interface, whose patch numbers start at 50.
pub fn is_sdl2_compat() -> bool {
    sdl2::version::version().patch >= 50
}

pub fn run(command: &str) {
    assert!(Command::new("sh").args(["-c", command]).status().unwrap().success(), "{command}");
}

fn file(name: &str) -> PathBuf {
    PathBuf::from(env::var_os(FOLDER).unwrap()).join(name)
}

/// Does something to the console's window with xdotool.
pub fn to_window(action: &str) {
    run(&format!("xdotool search --name '^Multicart$' {action}"));
}

pub fn pads(lines: &str) {
    writeln!(File::options().append(true).open(file("pads")).unwrap(), "{lines}").unwrap();
}

/// A window in the screen's corner, with the keyboard's focus and its first frame shown.
pub fn open(renderer: RendererChoice) -> Platform {
    let mut platform = Platform::open(renderer, false, None).unwrap();
    platform.present(&Picture::default(), &sample::load).unwrap();
    to_window("windowmove %1 0 0 windowfocus %1");
    until(&mut platform, |event| *event == Event::FocusGained);
    platform
}

/// The events before the one that is waited for.
pub fn until(platform: &mut Platform, last: impl Fn(&Event) -> bool) -> Vec<Event> {
    let (start, mut events) = (Instant::now(), Vec::new());
    loop {
        events.extend(platform.wait(Some(Duration::from_secs(1))));
        if let Some(index) = events.iter().position(&last) {
            events.truncate(index);
            return events;
        }
        assert!(start.elapsed() < PATIENCE, "only {events:?}");
    }
}

/// Serves the window until the screen shows what a picture looks like offscreen. A share of the pixels, `tolerance`,
/// may be more than 8 levels off, and a hundredth of those more than 64.
pub fn shows(platform: &mut Platform, picture: &Picture, (width, height): (u32, u32), tolerance: f64) {
    let (start, expected) =
        (Instant::now(), Offscreen::new(width, height).draw(picture, &sample::load).clone());
    loop {
        platform.present(picture, &sample::load).unwrap();
        let errors = errors(&expected);
        let [at_all, a_little, much] =
            [0, 8, 64].map(|levels| errors.iter().filter(|&&error| error > levels).count());
        let allowed = (errors.len() as f64 * tolerance) as usize;
        if at_all == 0 || (tolerance > 0.0 && a_little <= allowed && much <= allowed / 100) {
            return;
        }
        assert!(
            start.elapsed() < PATIENCE,
            "of {width}x{height}, {at_all} differ, {a_little} a little and {much} much"
        );
        platform.wait(Some(Duration::from_millis(50)));
    }
}

/// How far each pixel of the screen's corner is from an image's.
fn errors(image: &Image) -> Vec<u8> {
    let dump = xvfb::screen(&file(""), SCREEN);
    let screen = dump.as_chunks::<4>().0.chunks(SCREEN.0);
    let rows = image.rgb().as_chunks::<3>().0.chunks(image.width() as usize).zip(screen);
    let pairs = rows.flat_map(|(ours, theirs)| ours.iter().zip(theirs));
    pairs
        .map(|(rgb, bgr)| rgb[0].abs_diff(bgr[2]).max(rgb[1].abs_diff(bgr[1])).max(rgb[2].abs_diff(bgr[0])))
        .collect()
}
