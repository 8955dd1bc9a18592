//! A player in front of a console whose disk and workers can be made to fail.

use std::{
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use jiff::{Timestamp, tz::TimeZone};
use multicart_engine::{
    cartridge::Bundle,
    store::{
        Home,
        saves::{replays_of, saves_of},
    },
    system::{Durability, InProcess, Launcher, Log, Memory, Storage, System},
    worker::{Fault, Linked, Reply, Request, Worker},
};
use multicart_media::{font, input::Event};
use multicart_sdk::console::{Picture, Shape};
use multicart_shell::{
    scores::{ScoreFile, ScoredGame},
    screens::{Console, Context},
    tasks::{AtOnce, Tasks},
};

use crate::{
    counter::{COUNTER, Counter, OneGame},
    party::Party,
};

/// Links the game in, unless a fault is waiting for the next worker.
#[derive(Default)]
pub struct Workers(Mutex<Vec<Fault>>);

impl Workers {
    pub fn fail(&self, times: usize, fault: Fault) {
        *self.0.lock().unwrap() = vec![fault; times];
    }
}

struct Dying(Fault);

impl Worker for Dying {
    fn call(&mut self, _: &[Request]) -> Result<Vec<Reply>, Fault> {
        Err(self.0.clone())
    }
}

impl Launcher for Workers {
    fn launch(&self, bundle: &Bundle, _: &Log) -> Result<Box<dyn Worker>, Fault> {
        Ok(match self.0.lock().unwrap().pop() {
            Some(fault) => Box::new(Dying(fault)),
            None if bundle.manifest().id == "party" => {
                Box::new(InProcess::new(Linked::<Party>::new(font::measure)))
            }
            None => Box::new(InProcess::new(Linked::<Counter>::new(font::measure))),
        })
    }
}

pub struct Room {
    pub disk: Memory,
    pub workers: Arc<Workers>,
    pub system: System,
    pub console: Console,
    library: OneGame,
    pub now: Duration,
    pub picture: Picture,
}

fn console(system: &System, library: &OneGame) -> Console {
    Console::new(Context::new(system.clone(), Arc::new(library.clone()), Tasks::new(AtOnce)), None)
}

impl Room {
    /// On the shelf.
    pub fn new() -> Self {
        Self::with(COUNTER.into(), "")
    }

    /// On a shelf whose game has this manifest, with this in the settings' file.
    pub fn with(manifest: String, settings: &str) -> Self {
        static DRAWS: AtomicU64 = AtomicU64::new(0);
        let (disk, workers) = (Memory::default(), Arc::new(Workers::default()));
        let system = System {
            home: Home::at(Arc::new(disk.clone()), Path::new("/home")),
            launcher: workers.clone(),
            clock: || Timestamp::UNIX_EPOCH.to_zoned(TimeZone::UTC),
            random: || DRAWS.fetch_add(1, Relaxed) << 40,
        };
        let (now, picture) = Default::default();
        if !settings.is_empty() {
            disk.replace(&system.home.settings(), settings.as_bytes(), Durability::None).unwrap();
        }
        let library = OneGame(manifest);
        let mut room =
            Self { disk, workers, console: console(&system, &library), system, library, now, picture };
        room.wait(100);
        room
    }

    /// In a new game, with this many points.
    pub fn playing(points: usize) -> Self {
        let mut room = Self::new();
        room.tap("P");
        room.count(points);
        room
    }

    pub fn home(&self) -> &Home {
        &self.system.home
    }

    /// Closes the console as its window would, and opens another.
    pub fn reopen(&mut self) {
        self.console.handle(&Event::Quit, self.now);
        self.kill();
    }

    /// Ends the console with no warning, and opens another.
    pub fn kill(&mut self) {
        self.console = console(&self.system, &self.library);
        self.wait(100);
    }

    /// Lets time pass, waking the console only when it asks or when work that it started is done.
    pub fn wait(&mut self, millis: u64) {
        let end = self.now + Duration::from_millis(millis);
        self.advance();
        self.advance();
        while let Some(due) = self.console.due().filter(|due| *due <= end && !self.console.is_closed()) {
            self.now = self.now.max(due);
            self.advance();
        }
        self.now = end;
    }

    fn advance(&mut self) {
        if let Some(picture) = self.console.advance(self.now) {
            self.picture = picture;
        }
    }

    pub fn write(&self, name: &str, text: &str) {
        self.disk.replace(&self.home().data().join(name), text.as_bytes(), Durability::None).unwrap();
    }

    /// Gives the console an event, and a twentieth of a second.
    pub fn send(&mut self, event: Event) {
        self.console.handle(&event, self.now);
        self.wait(50);
    }

    pub fn hold(&mut self, key: &'static str, millis: u64) {
        for (pressed, millis) in [(true, millis), (false, 50)] {
            self.console.handle(&Event::Key { key, pressed }, self.now);
            self.wait(millis);
        }
    }

    pub fn tap(&mut self, key: &'static str) {
        self.hold(key, 50);
    }

    /// Scores points, one in each tenth of a second.
    pub fn count(&mut self, points: usize) {
        (0..points).for_each(|_| self.tap("Space"));
    }

    pub fn words(&self) -> String {
        let texts = self.picture.commands.iter().filter_map(|command| match &command.shape {
            Shape::Text(text) => Some(text.text.as_str()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.words().contains(words), "no {words:?} in {:?}", self.words());
    }

    #[track_caller]
    pub fn expect_no(&self, words: &str) {
        assert!(!self.words().contains(words), "{words:?} in {:?}", self.words());
    }

    /// The scores in the counter's file.
    pub fn scores(&self) -> Vec<i64> {
        let sheet = ScoreFile::new(self.home(), ScoredGame::unknown("counter")).read().unwrap();
        sheet.tables().flat_map(|(_, rows)| rows).map(|row| row.score).collect()
    }

    /// How many saved games and replays there are.
    pub fn journals(&self) -> (usize, usize) {
        (saves_of(self.home(), "counter").len(), replays_of(self.home(), "counter").len())
    }
}
