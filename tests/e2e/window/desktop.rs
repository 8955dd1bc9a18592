//! A screen, a keyboard and a pad for one test, and the console's window on them.

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
};

use multicart_engine::{play::journal::Journal, store::saves};
use multicart_sdk::{Color, console::Signal};

use super::xvfb::{self, Xvfb};
use crate::support::{Answer, Console, eventually};

pub const BEACON: &str = include_str!("beacon.lua");
pub const BEACON_ACCENT: Color = Color::hex(0x12fe9a);
/// The keys of the actions `a` and `b`, which mean nothing in a menu.
pub const A: &str = "z";
pub const B: &str = "x";

/// With no window manager, the window fills it.
const SCREEN: (usize, usize) = (1280, 720);

pub struct Desktop {
    manager: Option<Child>,
    server: Xvfb,
    size: (usize, usize),
    pub console: Console,
}

impl Desktop {
    pub fn new() -> Self {
        Self::of_size(SCREEN)
    }

    pub fn of_size(size: (usize, usize)) -> Self {
        Self::with(Console::new(), size)
    }

    pub fn for_console(console: Console) -> Self {
        Self::with(console, SCREEN)
    }

    fn with(console: Console, size: (usize, usize)) -> Self {
        Self { manager: None, server: Xvfb::start(&console.path(""), size), size, console }
    }

    /// With a window manager, which gives the window a frame and lets it fill the screen.
    pub fn managed(mut self) -> Self {
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "touch managed"]).current_dir(self.console.path(""));
        openbox
            .env("DISPLAY", &self.server.display)
            .env("HOME", self.console.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        self.manager = Some(openbox.spawn().expect("this test needs Openbox"));
        eventually("the window manager", || self.console.path("managed").exists().then_some(()));
        self
    }

    pub fn with_beacon() -> Self {
        let desktop = Self::new();
        desktop.console.write("home/cartridges/beacon.lua", BEACON);
        desktop
    }

    /// Starts the binary, with a pad plugged in and its sound going to the file `sound`.
    pub fn start(&self, arguments: &str) -> Window<'_> {
        let pads = self.console.write("pads", "attach\n");
        let mut command = self.console.command(arguments);
        let driver = if command.get_program() == "wine" { "windows" } else { "x11" };
        command.envs([
            ("DISPLAY", &*self.server.display),
            ("SDL_VIDEODRIVER", driver),
            ("SDL_AUDIODRIVER", "disk"),
        ]);
        command.envs([("MULTICART_VIRTUAL_PADS", pads), ("SDL_DISKAUDIOFILE", self.console.path("sound"))]);
        // A test can put its own programs in `bin`.
        command.env(
            "PATH",
            format!("{}:{}", self.console.path("bin").display(), std::env::var("PATH").unwrap()),
        );
        command.stderr(File::create(self.console.path("errors")).unwrap());
        Window { desktop: self, process: command.spawn().unwrap() }
    }

    /// Starts the binary, and waits until its window has the keyboard.
    pub fn open(&self, arguments: &str) -> Window<'_> {
        let window = self.start(arguments);
        self.search("xdotool search --sync --onlyvisible --name ^Multicart$ windowfocus --sync");
        window
    }

    fn xdotool(&self, arguments: &str) {
        self.run(&format!("xdotool {arguments}"));
    }

    /// Runs a command on this desktop, split at spaces, and gives what it prints.
    pub fn run(&self, words: &str) -> String {
        self.attempt(words).success()
    }

    /// Runs a command that looks through all windows. It fails if one closes meanwhile, and is then run again.
    fn search(&self, words: &str) -> String {
        eventually(words, || Some(self.attempt(words)).filter(|answer| answer.status == Some(0))).out
    }

    fn attempt(&self, words: &str) -> Answer {
        let mut command = Command::new("timeout");
        command.arg("60").args(words.split_whitespace()).env("DISPLAY", &self.server.display);
        Answer::of(command, "")
    }

    /// Where a game stands on the shelf, from 0.
    pub fn place_of(&self, id: &str) -> usize {
        self.console.list().iter().position(|game| game["id"] == id).unwrap()
    }

    /// Whether a saved game or a replay of this game holds a press of this action. A stick that leans left counts as
    /// `left`.
    pub fn has_recorded(&self, game: &str, action: &str) -> bool {
        let holds = |Journal { header, strokes, .. }: Journal| {
            let number = header.plan.actions.iter().position(|known| known == action);
            let press = number.map(|number| Signal::Press(number as u8));
            let is_it = |signal| {
                Some(signal) == press || (action == "left" && matches!(signal, Signal::Axis(_, ..0, _)))
            };
            header.game == game && strokes.iter().any(|stroke| is_it(stroke.signal))
        };
        let mut journals = saves::all_journals(&self.console.home()).unwrap_or_default().into_iter();
        journals.any(|path: PathBuf| {
            Journal::read(&self.console.home(), &path).is_ok_and(|decoded| holds(decoded.journal))
        })
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if let Some(manager) = &mut self.manager {
            let _ = manager.kill().and_then(|()| manager.wait());
        }
    }
}

/// A running console. Dropping this kills it.
pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Child,
}

impl Window<'_> {
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Its left, top, width and height, without its frame.
    pub fn place(&self) -> [i32; 4] {
        let info = self.desktop.search("xwininfo -name Multicart");
        ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"].map(|label| {
            info.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap().trim().parse().unwrap()
        })
    }

    pub fn resize(&self, (width, height): (i32, i32)) {
        self.desktop.search(&format!("xdotool search --name ^Multicart$ windowsize {width} {height}"));
    }

    #[track_caller]
    pub fn wait_for_size(&self, (width, height): (i32, i32)) {
        eventually(&format!("a size of {width}x{height}"), || {
            (self.place()[2..] == [width, height]).then_some(())
        });
    }

    /// Taps keys, by their X names.
    pub fn keys(&self, names: &str) {
        self.desktop.xdotool(&format!("key {names}"));
    }

    /// Taps the pad's buttons.
    pub fn buttons(&self, names: &str) {
        names.split_whitespace().for_each(|name| self.device(&format!("press {name}\nrelease {name}")));
    }

    /// Gives a line to the virtual devices.
    pub fn device(&self, line: &str) {
        let mut file = File::options().append(true).open(self.desktop.console.path("pads")).unwrap();
        file.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Halts the process where it is, and lets the server show all that it has sent.
    pub fn freeze(&self) {
        xvfb::signal("STOP", self.id());
        self.desktop.xdotool("getmouselocation");
    }

    /// Asks it to end, as a desktop does, and checks that all went well.
    pub fn close(self) {
        self.end().success();
    }

    /// Asks it to end, and gives its status and what it said on standard error.
    pub fn end(self) -> Answer {
        xvfb::signal("TERM", self.id());
        self.wait_for_end()
    }

    pub fn wait_for_end(mut self) -> Answer {
        let status = eventually("the console to end", || self.process.try_wait().unwrap()).code();
        let err = fs::read_to_string(self.desktop.console.path("errors")).unwrap();
        Answer { status, out: String::new(), err }
    }

    fn screen(&self) -> Vec<u8> {
        xvfb::screen(&self.desktop.console.path(""), self.desktop.size)
    }

    /// A pixel near the middle.
    fn middle(&self) -> [u8; 3] {
        let (width, height) = self.desktop.size;
        let (screen, at) = (self.screen(), (height / 2 * width + width / 3) * 4);
        [screen[at + 2], screen[at + 1], screen[at]]
    }

    /// Whether the screen is nothing but black and white, as X's own screensaver makes it.
    pub fn is_covered(&self) -> bool {
        let screen = self.screen();
        screen
            .as_chunks::<4>()
            .0
            .iter()
            .step_by(97)
            .all(|pixel| matches!(pixel, [0, 0, 0, _] | [255, 255, 255, _]))
    }

    /// The score that the beacon shows, if it is in view.
    pub fn beacon(&self) -> Option<u16> {
        beacon_score(self.middle())
    }

    #[track_caller]
    pub fn wait_for_beacon(&self, score: u16) {
        eventually(&format!("the beacon to show {score}"), || self.beacon().filter(|shown| *shown == score));
    }

    /// Whether something on the screen has exactly this colour.
    pub fn shows(&self, Color { r, g, b, .. }: Color) -> bool {
        let screen = self.screen();
        // Every fourth row is enough, and much quicker in a build that is not optimised.
        let pixels = screen.as_chunks::<4>().0.chunks(self.desktop.size.0).step_by(4).flatten();
        pixels
            .filter(|pixel| matches!(**pixel, [blue, green, red, _] if red == r && green == g && blue == b))
            .count()
            > 20
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, color: Color) {
        eventually(what, || self.shows(color).then_some(()));
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            let errors = fs::read_to_string(self.desktop.console.path("errors"));
            eprintln!("The console's status is {:?}, and it said {errors:?}", self.process.try_wait());
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The score that a colour of the beacon's stands for.
pub fn beacon_score([red, green, blue]: [u8; 3]) -> Option<u16> {
    (red == 0xc8).then_some(u16::from_be_bytes([green, blue]))
}
