//! The capture keys, which work on every screen.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread::{self, JoinHandle},
};

use multicart_sdk::{HEIGHT, WIDTH, console::Picture};

use super::{Context, Observer};
use crate::{
    audio::Cue,
    capture::{GIF_SIZE, Recent},
    platform::{Event, Load, Offscreen},
    store::disk,
};

const SCREENSHOT_KEY: &str = "F12";
const GIF_KEY: &str = "F9";
const MOST_WAITING: usize = 8;

type Job = Box<dyn FnOnce() + Send>;

/// Keeps the last ten seconds, and saves them or the last frame from another thread.
#[derive(Default)]
pub struct Camera {
    recent: Recent,
    darkroom: Option<Darkroom>,
}

/// One thread that takes the captures in turn, so that a mashed key cannot starve the game.
struct Darkroom {
    jobs: mpsc::SyncSender<Job>,
    thread: JoinHandle<()>,
    report: mpsc::Sender<io::Result<PathBuf>>,
    reports: mpsc::Receiver<io::Result<PathBuf>>,
}

impl Darkroom {
    fn open() -> Self {
        let ((jobs, queue), (report, reports)) = (mpsc::sync_channel::<Job>(MOST_WAITING), mpsc::channel());
        Self { jobs, thread: thread::spawn(|| queue.into_iter().for_each(|job| job())), report, reports }
    }
}

impl Camera {
    fn save<W>(&mut self, extension: &'static str, cx: &mut Context, write: W)
    where
        W: FnOnce(&mut dyn Write, Load<'_>) -> io::Result<()> + Send + 'static,
    {
        let darkroom = self.darkroom.get_or_insert_with(Darkroom::open);
        let (folder, assets) = (cx.home.captures(), cx.assets.clone());
        let (report, alarm, taken) = (darkroom.report.clone(), cx.alarm.clone(), jiff::Timestamp::now());
        let job = move || {
            let path = free_name(&folder, taken, extension);
            let load = |name: &str| assets.load(name);
            let written = disk::replace_with(&path, |file| write(&mut BufWriter::new(file), &load));
            if report.send(written.map(|()| path)).is_ok() {
                alarm.ring();
            }
        };
        match darkroom.jobs.try_send(Box::new(job)) {
            Ok(()) => cx.cue(Cue::Shutter),
            Err(_) => cx.warn("Earlier captures are still being saved. Try again in a moment."),
        }
    }
}

/// The date and time, and a number after them if that name is taken.
fn free_name(folder: &Path, taken: jiff::Timestamp, extension: &str) -> PathBuf {
    let stem = taken.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d-%H%M%S").to_string();
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

impl Observer for Camera {
    fn event(&mut self, event: &Event, cx: &mut Context) -> bool {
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

    fn drawn(&mut self, picture: &Picture, cx: &mut Context) {
        self.recent.add(picture, cx.now());
    }

    fn update(&mut self, cx: &mut Context) {
        for report in self.darkroom.iter().flat_map(|darkroom| darkroom.reports.try_iter()) {
            match report {
                Ok(path) => cx.tell(format!("Saved as {}", path.display())),
                Err(error) => {
                    cx.warn(format!(
                        "The capture could not be saved in {}: {error}",
                        cx.home.captures().display()
                    ));
                }
            }
        }
    }
}

/// A player who leaves right after a capture still gets it.
impl Drop for Camera {
    fn drop(&mut self) {
        if let Some(Darkroom { jobs, thread, .. }) = self.darkroom.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
