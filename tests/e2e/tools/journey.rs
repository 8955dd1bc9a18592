//! From nothing to an installed game, in each language: `new`, `dev` with edits, `check`, `pack`, `install`, `play`.

use std::{
    fs,
    process::Child,
    thread,
    time::{Duration, Instant},
};

use super::desk::Desk;

/// The first build of the SDK is slow on a busy machine.
const PATIENCE: Duration = Duration::from_secs(900);

/// A console with a window that nobody sees. Dropping it ends it.
struct Running(Child);

impl Running {
    fn start(desk: &Desk, line: &str) -> Self {
        let mut command = desk.shell(&format!("exec {line}"));
        Self(command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy").spawn().unwrap())
    }

    /// Waits for a whole line with these words in a file, and gives what follows them on the first such line.
    #[track_caller]
    fn wait_for(&mut self, desk: &Desk, file: &str, words: &str) -> String {
        let start = Instant::now();
        loop {
            let text = fs::read_to_string(desk.path(file)).unwrap_or_default();
            if let Some((rest, _)) = text.split_once(words).and_then(|(_, after)| after.split_once('\n')) {
                return rest.to_owned();
            }
            assert!(
                self.0.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE,
                "no {words:?} in:\n{text}"
            );
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Edits to a new game. The first makes it print `before`, then whether a star has been caught. The second adds
/// to its state, and prints `after` in the same way, then the new value.
struct Edits<'a> {
    language: &'a str,
    file: &'a str,
    first: (&'a str, &'a str),
    second: &'a [(&'a str, &'a str)],
    error: &'a str,
}

fn journey(Edits { language, file, first, second, error }: Edits) -> Desk {
    let (desk, id) = (Desk::new(), format!("my-{language}"));
    let (file, package) = (format!("{id}/{file}"), format!("{id}.cart"));
    desk.run(&format!("multicart new {id} --lang {language}"));

    let mut dev = Running::start(&desk, &format!("multicart dev {id} 2>terminal"));
    dev.wait_for(&desk, "terminal", "Playing");
    desk.edit(&file, first.0, first.1);
    dev.wait_for(&desk, "terminal", "before true");
    let sound = desk.read(&file);
    desk.write(&file, format!("{sound}\noops oops"));
    dev.wait_for(&desk, "terminal", error);
    desk.write(&file, second.iter().fold(sound, |text, (old, new)| text.replacen(old, new, 1)));
    assert_eq!(dev.wait_for(&desk, "terminal", "after "), "true 0", "the game goes on, with its new part");
    drop(dev);
    assert!(!desk.path("home/scores").exists() && !desk.path("home/saves").exists());

    desk.run(&format!("multicart check {id} --ticks 200"));
    let states = desk.attempt(&format!("cd {id}; multicart run . --script test.script")).states();
    assert_eq!((&states[0]["scores"][0], &states[1]["over"]), (&1.into(), &true.into()));
    desk.run(&format!("multicart pack {id} --out {package}; mv {id} elsewhere; multicart install {package}"));
    fs::remove_dir_all(desk.path("home/logs")).ok();
    let mut play = Running::start(&desk, &format!("multicart play {id}"));
    play.wait_for(&desk, &format!("home/logs/{id}.log"), "after true");
    desk
}

#[test]
fn a_lua_game_goes_from_new_to_played() {
    let desk = journey(Edits {
        language: "lua",
        file: "main.lua",
        first: ("  canvas.clear(", "  print('before ' .. tostring(caught > 0))\n  canvas.clear("),
        second: &[
            ("local basket", "local bonus = 0\nlocal basket"),
            ("'before ", "'after "),
            ("> 0))", "> 0) .. ' ' .. bonus)"),
        ],
        error: "oops oops",
    });
    assert!(desk.read("elsewhere/types/multicart.lua").starts_with("---@meta"));
}

#[test]
fn a_rust_game_goes_from_new_to_played_with_the_versions_that_the_console_has() {
    let desk = journey(Edits {
        language: "rust",
        file: "src/lib.rs",
        first: ("canvas.clear(", "println!(\"before {}\", self.caught > 0);\ncanvas.clear("),
        second: &[
            ("lives: u8,", "lives: u8, #[serde(default)] bonus: u8,"),
            ("lives: 3,", "lives: 3, bonus: 0,"),
            ("\"before {}\", self.caught > 0", "\"after {} {}\", self.caught > 0, self.bonus"),
        ],
        error: "it does not compile",
    });
    let lock = desk.read("elsewhere/Cargo.lock");
    let checksums: Vec<_> = lock.lines().filter(|line| line.starts_with("checksum")).collect();
    assert!(
        checksums.len() > 10 && checksums.iter().all(|sum| include_str!("../../../Cargo.lock").contains(sum))
    );
}
