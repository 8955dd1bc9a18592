//! A player in front of a console that has no hardware.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use multicart::{net::screens::MATCH_SCREENS, worker};
use multicart_engine::store::Home;
use multicart_media::{
    input::{Button, Event, PadId, PadKind, PointerButton},
    render::Offscreen,
};
use multicart_sdk::console::{Picture, Shape, Text};
use multicart_shell::screens::{Console, HardwareRequest};
use tempfile::TempDir;

pub const PROBE: &str = include_str!("probe.lua");
/// In milliseconds. A screen takes no click until it has been open this long.
pub const DOUBLE_CLICK: u64 = 400;
pub const PAD: PadId = PadId(7);

pub struct Sofa {
    pub console: Console,
    pub home: Home,
    pub now: Duration,
    pub picture: Picture,
    pub requests: Vec<HardwareRequest>,
    /// How often the console has woken, and drawn.
    pub wakes: u32,
    pub frames: u32,
    _folder: TempDir,
}

impl Sofa {
    /// On the shelf, with these files in the player's folder.
    pub fn with(files: &[(&str, &str)]) -> Self {
        worker::use_program(env!("CARGO_BIN_EXE_multicart"));
        let folder = TempDir::new().unwrap();
        let home = multicart::system::home_at(folder.path());
        let console = Console::new(multicart::system::context(&home), None);
        let (now, picture, requests) = Default::default();
        let mut sofa = Self { console, home, now, picture, requests, wakes: 0, frames: 0, _folder: folder };
        files.iter().for_each(|(name, text)| sofa.write(name, text));
        sofa.restart();
        sofa
    }

    /// In a new game of the probe, with more lines in its manifest.
    pub fn in_probe(manifest: &str) -> Self {
        let mut sofa =
            Self::with(&[("cartridges/probe.lua", &PROBE.replace("]=]", &format!("{manifest}\n]=]")))]);
        sofa.choose("probe");
        sofa.tap("P");
        sofa.wait_for("ticks 0");
        sofa
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.home.data().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Closes the console as its window would, and opens another.
    pub fn restart(&mut self) {
        self.console.handle(&Event::Quit, self.now);
        self.console = Console::new(multicart::system::context(&self.home), None);
        self.console.offer_matches(MATCH_SCREENS);
        self.advance();
    }

    pub fn advance(&mut self) {
        self.wakes += 1;
        if let Some(picture) = self.console.advance(self.now) {
            (self.picture, self.frames) = (picture, self.frames + 1);
        }
        self.requests.extend(self.console.take_requests());
    }

    /// Lets time pass, waking the console only when it asks.
    pub fn run(&mut self, millis: u64) {
        let end = self.now + Duration::from_millis(millis);
        while let Some(due) = self.console.due().filter(|due| *due <= end) {
            self.now = self.now.max(due);
            self.advance();
        }
        self.now = end;
    }

    /// Waits for other threads, with the console's clock stopped.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !done(self) {
            assert!(Instant::now() < deadline, "no {what} in {:#?}", self.words());
            thread::sleep(Duration::from_millis(2));
            self.advance();
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.wait_until(words, |sofa| sofa.shows(words));
    }

    pub fn send(&mut self, event: Event) {
        self.console.handle(&event, self.now);
        self.advance();
    }

    pub fn key(&mut self, key: &'static str, pressed: bool) {
        self.send(Event::Key { key, pressed });
    }

    pub fn tap(&mut self, key: &'static str) {
        [true, false].into_iter().for_each(|pressed| self.key(key, pressed));
    }

    pub fn taps(&mut self, keys: &[&'static str]) {
        keys.iter().for_each(|key| self.tap(key));
    }

    pub fn plug_in(&mut self, kind: PadKind) {
        self.send(Event::PadAdded { pad: PAD, kind, name: "A pad".into() });
    }

    pub fn push(&mut self, button: Button) {
        [true, false]
            .into_iter()
            .for_each(|pressed| self.send(Event::PadButton { pad: PAD, button, pressed }));
    }

    /// Looks at the screen for as long as a double click takes, and then clicks on these words.
    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.run(DOUBLE_CLICK);
        self.click_at_once(words);
    }

    /// Goes down a menu until these words show, and clicks on them.
    #[track_caller]
    pub fn click_further_down(&mut self, words: &str) {
        for _ in 0..40 {
            if !self.texts().any(|text| text.text == words && text.at.x < 600.0) {
                self.send(Event::Wheel(-1));
                self.run(200);
            }
        }
        self.click(words);
    }

    /// Clicks on the last place where exactly these words stand.
    #[track_caller]
    pub fn click_at_once(&mut self, words: &str) {
        let text = self.texts().filter(|text| text.text == words).last();
        let at = text.unwrap_or_else(|| panic!("no {words:?} in {:#?}", self.words())).at;
        self.send(Event::PointerMoved { x: at.x, y: at.y });
        for pressed in [true, false] {
            self.send(Event::PointerButton { button: PointerButton::Left, pressed, x: at.x, y: at.y });
        }
    }

    /// Searches the shelf for a cartridge once it is there, and leaves the search with that one chosen.
    pub fn choose(&mut self, id: &str) {
        self.wait_until(id, |sofa| sofa.console.cx.catalog().find(id).is_some());
        let title = self.console.cx.catalog().find(id).unwrap().title();
        self.tap("/");
        self.send(Event::Text(title));
        self.tap("Escape");
        self.run(200);
    }

    /// The title of what is chosen on the shelf.
    pub fn chosen(&self) -> &str {
        let title = self.texts().find(|text| text.at.x == 912.0 && text.at.y > 152.0 && text.size > 20.0);
        title.map_or("", |text| text.text.as_str())
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.picture.commands.iter().filter_map(|command| match &command.shape {
            Shape::Text(text) => Some(text),
            _ => None,
        })
    }

    pub fn words(&self) -> Vec<&str> {
        self.texts().map(|text| text.text.as_str()).collect()
    }

    /// Whether these words are on the screen, even if broken over lines.
    pub fn shows(&self, words: &str) -> bool {
        self.words().join(" ").contains(words)
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.shows(words), "no {words:?} in {:#?}", self.words());
    }

    /// The number after a word, as the probe shows it.
    #[track_caller]
    pub fn count(&self, word: &str) -> u32 {
        let number = self
            .words()
            .into_iter()
            .find_map(|text| text.strip_prefix(word)?.split_whitespace().next()?.parse().ok());
        number.unwrap_or_else(|| panic!("no {word} in {:#?}", self.words()))
    }

    /// Writes the screen to `target/tmp/screens/NAME.png`, for people to look at.
    pub fn photograph(&self, name: &str) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
        let mut screen = Offscreen::new(1280, 720);
        let png = screen.draw(&self.picture, &|name| self.console.cx.assets.load(name)).to_png();
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(name).with_extension("png"), png).unwrap();
        assert!(screen.take_problems().is_empty(), "{name} has something that cannot be drawn");
    }
}
