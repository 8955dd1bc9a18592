//! The capture keys, which work on every screen.

use std::{collections::VecDeque, io, path::PathBuf};

use multicart_media::{
    audio::Cue,
    capture::{GIF_SIZE, Recent},
    input::Event,
    render::{Load, Offscreen},
};
use multicart_sdk::{HEIGHT, WIDTH, console::Picture};

use super::Context;
use crate::tasks::Task;

const SCREENSHOT_KEY: &str = "F12";
const GIF_KEY: &str = "F9";
const MOST_WAITING: usize = 8;

/// A capture that has been encoded.
struct Shot {
    what: &'static str,
    /// The date and time at which it was taken.
    name: String,
    extension: &'static str,
    bytes: io::Result<Vec<u8>>,
}

type Encoding = Box<dyn FnOnce() -> Shot + Send>;

/// Keeps the last ten seconds, and saves them or the last frame in the background.
#[derive(Default)]
pub struct Camera {
    recent: Recent,
    /// Captures are saved one at a time, so that a mashed key cannot starve the game.
    saving: Option<Task<Shot>>,
    waiting: VecDeque<Encoding>,
}

impl Shot {
    /// A number follows its name if that is taken.
    fn save(self, cx: &mut Context) {
        let (Self { what, name, extension, bytes }, home) = (self, &cx.system.home);
        let numbers = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
        let mut paths = numbers.map(|number| home.captures().join(format!("{name}{number}.{extension}")));
        let is_free = |path: &PathBuf| home.storage().info(path).is_none() && !cx.outbox.will_write(path);
        let path = paths.find(is_free).unwrap_or_default();
        match bytes {
            Ok(bytes) => cx.outbox.write(what, path.clone(), bytes),
            Err(error) => return cx.warn(format!("The {what} could not be made: {error}")),
        }
        if cx.is_in_page {
            cx.tell(format!("The {what} is in your downloads."));
        } else if !cx.outbox.will_write(&path) {
            cx.tell(format!("Saved as {}", path.display()));
        }
    }
}

impl Camera {
    fn take<W>(&mut self, what: &'static str, extension: &'static str, cx: &mut Context, encode: W)
    where
        W: FnOnce(Load<'_>) -> io::Result<Vec<u8>> + Send + 'static,
    {
        if self.waiting.len() >= MOST_WAITING {
            return cx.warn("Earlier captures are still being saved. Try again in a moment.");
        }
        let (assets, name) = (cx.assets.clone(), cx.system.now().strftime("%Y-%m-%d-%H%M%S").to_string());
        self.waiting.push_back(Box::new(move || Shot {
            what,
            name,
            extension,
            bytes: encode(&|file| assets.load(file)),
        }));
        cx.cue(Cue::Shutter);
    }

    /// Says whether the event was a capture key, which no screen should then see.
    pub fn event(&mut self, event: &Event, cx: &mut Context) -> bool {
        match event {
            Event::Key { key: SCREENSHOT_KEY, pressed: true } => {
                let picture = self.recent.latest().clone();
                self.take("screenshot", "png", cx, move |load| {
                    Ok(Offscreen::new(WIDTH as u32, HEIGHT as u32).draw(&picture, load).to_png())
                });
            }
            Event::Key { key: GIF_KEY, pressed: true } => {
                let (recent, now) = (self.recent.clone(), cx.now());
                cx.tell("Saving the last ten seconds…");
                self.take("GIF", "gif", cx, move |load| {
                    let mut gif = Vec::new();
                    recent.write_gif(&mut gif, GIF_SIZE, load, now).map(|()| gif)
                });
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
            Some(Some(capture)) => capture.save(cx),
            None => {}
        }
        self.saving = self.waiting.pop_front().map(|job| cx.spawn(job));
    }

    /// Saves what is under way, so that a player who leaves right after a capture still gets it.
    pub fn finish(&mut self, cx: &mut Context) {
        let under_way = self.saving.take().and_then(Task::finish);
        under_way
            .into_iter()
            .chain(self.waiting.drain(..).map(|job| job()))
            .for_each(|capture| capture.save(cx));
    }
}
