//! Starting a worker's process, and keeping what it prints.

use std::{
    env,
    io::{self, PipeReader, Read, Write},
    os::{
        fd::OwnedFd,
        unix::{net::UnixStream, process::CommandExt},
    },
    path::PathBuf,
    process::{Child, Command},
    sync::{OnceLock, mpsc},
    thread::{self, JoinHandle},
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
    pub socket: UnixStream,
    /// Ends with the process, and gives the last of its output.
    pub listener: JoinHandle<String>,
}

pub fn spawn(log: Box<dyn Write + Send>) -> io::Result<Spawned> {
    let (socket, theirs) = UnixStream::pair()?;
    let (output, printed) = io::pipe()?;
    let mut command = Command::new(PROGRAM.get().cloned().map_or_else(super::confine::own_program, Ok)?);
    command.arg0("multicart").arg(ARGUMENT).env_clear();
    command.envs(
        ["RUST_BACKTRACE", "LD_LIBRARY_PATH"].iter().filter_map(|name| Some((name, env::var_os(name)?))),
    );
    // Each further arena would reserve 64 MiB of the worker's limited address space.
    command.env("MALLOC_ARENA_MAX", "1");
    // Ctrl-C in the terminal is for the console, which may want to save first.
    command.process_group(0);
    command.stdin(OwnedFd::from(theirs)).stdout(printed.try_clone()?).stderr(printed);
    let listener = thread::Builder::new().name("worker-log".into()).spawn(|| listen(output, log))?;
    Ok(Spawned { child: spawn_from_lasting_thread(command)?, socket, listener })
}

/// Linux kills a worker when the *thread* that started it ends, so one thread that never ends starts them all.
fn spawn_from_lasting_thread(command: Command) -> io::Result<Child> {
    type Order = (Command, mpsc::Sender<io::Result<Child>>);
    static ORDERS: OnceLock<mpsc::Sender<Order>> = OnceLock::new();
    let orders = ORDERS.get_or_init(|| {
        let (sender, orders) = mpsc::channel::<Order>();
        // If this thread cannot start, the closed channel reports it below.
        let _ = thread::Builder::new().name("spawner".into()).spawn(|| {
            for (mut command, reply) in orders {
                let _ = reply.send(command.spawn());
            }
        });
        sender
    });
    let (reply, child) = mpsc::channel();
    let _ = orders.send((command, reply));
    child.recv().map_err(io::Error::other)?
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
