//! An empty folder and a shell with `multicart` on its path, as a new author has them.

use std::{env, fs, ops::Deref, path::Path, process::Command};

use crate::support::{Answer, Console, PROGRAM};

pub struct Desk(Console);

impl Deref for Desk {
    type Target = Console;

    fn deref(&self) -> &Console {
        &self.0
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(Console::new())
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the one place where `old` stands.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert_eq!(text.matches(old).count(), 1, "{old:?} in {name}");
        self.write(name, text.replace(old, new));
    }

    pub fn shell(&self, line: &str) -> Command {
        let path =
            format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-ec", line]).current_dir(self.path(""));
        shell.env("PATH", path).env("MULTICART_HOME", self.path("home"));
        // New games share one quick build of the SDK's dependencies, from the sources that built the console.
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new-games");
        shell.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
        shell.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("CARGO_NET_OFFLINE", "true");
        shell
    }

    pub fn attempt(&self, line: &str) -> Answer {
        Answer::of(self.shell(line), "")
    }

    /// Runs a command line that must work, and gives what it printed.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.attempt(line).success()
    }

    pub fn installed(&self) -> Vec<String> {
        self.list().iter().map(|game| game["id"].as_str().unwrap().to_owned()).collect()
    }
}
