//! Starting a worker's process, and keeping what it prints.

use std::{
    env,
    io::{self, PipeReader, Read, Write},
    path::PathBuf,
    process::{Child, Command},
    sync::OnceLock,
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::os::{
    line::Line,
    process::{self, Leash},
};

/// The one argument that makes the console's program a worker.
pub const ARGUMENT: &str = "--worker";

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Names the console's program, for tests and benchmarks that are not that program themselves.
pub fn use_program(path: impl Into<PathBuf>) {
    PROGRAM.get_or_init(|| path.into());
}

pub struct Spawned {
    pub child: Child,
    pub leash: Leash,
    pub line: Line,
    /// Ends with the process, and gives the last of its output.
    pub listener: JoinHandle<String>,
}

/// `memory` is the most that it may use, and `slice` is for its [`Line`].
pub fn spawn(log: Box<dyn Write + Send>, memory: usize, slice: Duration) -> io::Result<Spawned> {
    let (line, theirs) = Line::open(slice)?;
    let (output, printed) = io::pipe()?;
    let mut command = Command::new(PROGRAM.get().cloned().map_or_else(process::own_program, Ok)?);
    let inherited = ["RUST_BACKTRACE"].iter().chain(process::INHERITED);
    command.arg(ARGUMENT).env_clear().envs(inherited.filter_map(|name| Some((name, env::var_os(name)?))));
    command.stdin(theirs).stdout(printed.try_clone()?).stderr(printed);
    let listener = thread::Builder::new().name("worker-log".into()).spawn(|| listen(output, log))?;
    let (child, leash) = process::start_worker(command, memory)?;
    Ok(Spawned { child, leash, line, listener })
}

fn listen(mut output: PipeReader, mut log: Box<dyn Write + Send>) -> String {
    const KEPT: usize = 4096;
    let (mut buffer, mut tail) = ([0; KEPT], Vec::new());
    while let Ok(count @ 1..) = output.read(&mut buffer) {
        // A log that cannot be written must not stop the game.
        let _ = log.write_all(&buffer[..count]);
        tail.extend(&buffer[..count]);
        tail.drain(..tail.len().saturating_sub(KEPT));
    }
    String::from_utf8_lossy(&tail).into_owned()
}
