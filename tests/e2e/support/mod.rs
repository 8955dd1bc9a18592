//! What the end-to-end tests share: a console with a folder of its own, and fixture cartridges.

pub mod chance;
pub mod process;

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Arc, OnceLock},
    thread,
    time::{Duration, Instant},
};

use multicart_engine::{cartridge::Bundle, play::Session, store::Home, system::System};
use multicart_shell::archive::{self, Finished, Outbox};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_multicart");

/// A path in the checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

/// A console whose player has a fresh, temporary folder.
pub struct Console {
    folder: TempDir,
    /// The program, and any arguments that come before all others.
    start: Vec<String>,
}

impl Console {
    pub fn new() -> Self {
        Self::started_by(&[PROGRAM])
    }

    /// One whose commands are run by another program than this build's.
    pub fn started_by(words: &[&str]) -> Self {
        multicart::worker::use_program(PROGRAM);
        Self { folder: tempfile::tempdir().unwrap(), start: words.iter().map(|&word| word.into()).collect() }
    }

    /// A path in the working directory. The player's folder is `home`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// For tests that call the host's library.
    pub fn home(&self) -> Home {
        multicart::system::home_at(self.path("home"))
    }

    pub fn system(&self) -> System {
        multicart::system::for_command(&self.home())
    }

    pub fn outbox(&self) -> Outbox {
        multicart::system::context(&self.home()).outbox
    }

    /// Files a game as the console does when it ends, with Kim as player 1.
    pub fn finish(&self, session: &mut Session) -> Finished {
        self.outbox().file(session.close(), session.bundle().manifest(), &["Kim".into()]).get()
    }

    pub fn prune_builds(&self) {
        archive::prune_builds(&self.home(), &multicart::system::Installed(self.home()));
    }

    /// Writes a file under the working directory, with any folders that it needs.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Drops a fixture's library into the cartridge folder.
    pub fn add_fixture(&self, name: &str) -> PathBuf {
        self.write(&format!("home/cartridges/{}", library(name)), fs::read(fixture(name)).unwrap())
    }

    pub fn bundle(&self, game: &str) -> Arc<Bundle> {
        multicart::catalog::open(&self.home(), game).unwrap()
    }

    /// The binary with these arguments, split at spaces, and no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.start[0]);
        command.args(&self.start[1..]).args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.env("MULTICART_HOME", self.path("home")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env_remove("RUST_BACKTRACE");
        command
    }

    /// Runs the binary to its end with this on standard input.
    pub fn call(&self, arguments: &str, input: &str) -> Answer {
        Answer::of(self.command(arguments), input)
    }

    /// Plays a script, with `;` for a line break, and gives its state lines.
    pub fn play(&self, arguments: &str, script: &str) -> Vec<Value> {
        self.call(&format!("run {arguments}"), &script.replace(';', "\n")).states()
    }

    /// What `list --json` says.
    pub fn list(&self) -> Vec<Value> {
        serde_json::from_str(&self.call("list --json", "").success()).unwrap()
    }

    /// The first entry of `list --json` with this id.
    pub fn listed(&self, id: &str) -> Value {
        self.list().into_iter().find(|game| game["id"] == id).unwrap_or_else(|| panic!("{id} is not listed"))
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Answer {
    pub fn of(mut command: Command, input: &str) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The program may stop reading at a bad line.
            scope.spawn(move || drop(stdin.write_all(input.as_bytes())));
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    /// Standard output, of a call that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    /// Each line of standard output as JSON.
    #[track_caller]
    pub fn states(self) -> Vec<Value> {
        self.success().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks the exit status, and that standard error has these words.
    #[track_caller]
    pub fn fails(self, status: i32, words: &str) -> Self {
        assert!(
            self.status == Some(status) && self.err.contains(words),
            "wanted {status} and {words:?}: {self:?}"
        );
        self
    }
}

/// Waits until there is a value. The deadline is only there to end a test that has failed.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = look() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// What this system calls a library.
pub fn library(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

/// The same library, marked as one for another processor.
pub fn for_another_processor(library: &[u8]) -> Vec<u8> {
    let mut changed = library.to_vec();
    // Where Windows and Linux keep the lower byte of the processor's number.
    let at = if cfg!(windows) {
        usize::from(u16::from_le_bytes([library[0x3c], library[0x3d]])) + 4
    } else {
        0x12
    };
    changed[at] = if library[at] == 183 { 62 } else { 183 };
    changed
}

/// The library of a cartridge in `tests/fixtures`, or of the SDK's example. `MULTICART_FIXTURES` names a folder that
/// has them built.
pub fn fixture(name: &str) -> PathBuf {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    let folder = FOLDER.get_or_init(|| {
        if let Some(built) = std::env::var_os("MULTICART_FIXTURES") {
            return built.into();
        }
        // With the bundled games' folder and their runner's features, no dependency is built again.
        let (folder, release) = (Path::new(PROGRAM).with_file_name("cartridges"), !cfg!(debug_assertions));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--locked", "--lib"]).args(release.then_some("--release"));
        cargo.args(
            ["multicart-lua", "multicart-wasm4", "faulty", "frozen", "novel", "unfair", "hello"]
                .map(|package| format!("--package={package}")),
        );
        cargo
            .current_dir(checkout(""))
            .env("CARGO_TARGET_DIR", &folder)
            .env("CARGO_BUILD_BUILD_DIR", &folder);
        Answer::of(cargo, "").success();
        folder.join(if release { "release" } else { "debug" })
    });
    folder.join(library(name))
}
