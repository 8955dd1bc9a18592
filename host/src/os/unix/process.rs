//! Starting a worker's process.

use std::{
    io,
    os::unix::process::CommandExt,
    path::PathBuf,
    process::{Child, Command},
    sync::{OnceLock, mpsc},
    thread,
    time::Duration,
};

/// The variables of the console's environment that a worker needs.
pub const INHERITED: &[&str] = &["LD_LIBRARY_PATH"];
/// How much longer than a call the start of a worker may take.
pub const EXTRA_TIME_TO_START: Duration = Duration::ZERO;

/// This very program. On Linux that holds even if an upgrade has since replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

/// Here a worker limits itself, and needs nothing from outside.
pub struct Leash;

pub fn start_worker(mut command: Command, _memory: usize) -> io::Result<(Child, Leash)> {
    command.arg0("multicart");
    // Each further arena would reserve 64 MiB of the worker's limited address space.
    command.env("MALLOC_ARENA_MAX", "1");
    // Ctrl-C in the terminal is for the console, which may want to save first.
    command.process_group(0);
    Ok((spawn_from_lasting_thread(command)?, Leash))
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
