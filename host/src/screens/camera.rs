//! The capture keys, which work on every screen.

use std::{
    collections::VecDeque,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use jiff::Zoned;
use multicart_sdk::{HEIGHT, WIDTH, console::Picture};

use super::{Context, Task};
use crate::{
    audio::Cue,
    capture::{GIF_SIZE, Recent},
    platform::{Event, Load, Offscreen},
    store::disk,
};

const SCREENSHOT_KEY: &str = "F12";
const GIF_KEY: &str = "F9";
const MOST_WAITING: usize = 8;

type Job = Box<dyn FnOnce() -> io::Result<PathBuf> + Send>;

/// Keeps the last ten seconds, and saves them or the last frame in the background.
#[derive(Default)]
pub struct Camera {
    recent: Recent,
    /// Captures are saved one at a time, so that a mashed key cannot starve the game.
    saving: Option<Task<io::Result<PathBuf>>>,
    waiting: VecDeque<Job>,
}

/// The date and time, and a number after them if that name is taken.
fn free_name(folder: &Path, taken: &Zoned, extension: &str) -> PathBuf {
    let stem = taken.strftime("%Y-%m-%d-%H%M%S").to_string();
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

impl Camera {
    fn save<W>(&mut self, extension: &'static str, cx: &mut Context, write: W)
    where
        W: FnOnce(&mut dyn Write, Load<'_>) -> io::Result<()> + Send + 'static,
    {
        if self.waiting.len() >= MOST_WAITING {
            return cx.warn("Earlier captures are still being saved. Try again in a moment.");
        }
        let (folder, assets, taken) = (cx.home.captures(), cx.assets.clone(), (cx.calendar)());
        self.waiting.push_back(Box::new(move || {
            let path = free_name(&folder, &taken, extension);
            let load = |name: &str| assets.load(name);
            disk::replace_with(&path, |file| write(&mut BufWriter::new(file), &load)).map(|()| path)
        }));
        cx.cue(Cue::Shutter);
    }

    /// Says whether the event was a capture key, which no screen should then see.
    pub fn event(&mut self, event: &Event, cx: &mut Context) -> bool {
        match event {
            Event::Key { key: SCREENSHOT_KEY, pressed: true } => {
                let picture = self.recent.latest().clone();
                self.save("png", cx, move |file, load| {
                    file.write_all(
                        &Offscreen::new(WIDTH as u32, HEIGHT as u32).draw(&picture, load).to_png(),
                    )?;
                    file.flush()
                });
            }
            Event::Key { key: GIF_KEY, pressed: true } => {
                let (recent, now) = (self.recent.clone(), cx.now());
                cx.tell("Saving the last ten seconds…");
                self.save("gif", cx, move |file, load| recent.write_gif(file, GIF_SIZE, load, now));
            }
            _ => return false,
        }
        true
    }

    pub fn drawn(&mut self, picture: &Picture, cx: &mut Context) {
        self.recent.add(picture, cx.now());
    }

    pub fn update(&mut self, cx: &mut Context) {
        match self.saving.as_ref().map(Task::take) {
            Some(None) => return,
            Some(Some(Ok(path))) => cx.tell(format!("Saved as {}", path.display())),
            Some(Some(Err(error))) => {
                cx.warn(format!(
                    "The capture could not be saved in {}: {error}",
                    cx.home.captures().display()
                ));
            }
            None => {}
        }
        self.saving = self.waiting.pop_front().map(|job| cx.spawn(job));
    }
}

/// A player who leaves right after a capture still gets it.
impl Drop for Camera {
    fn drop(&mut self) {
        self.saving.take().into_iter().for_each(Task::finish);
        self.waiting.drain(..).for_each(|job| drop(job()));
    }
}
