//! The console's end of a worker: calls with a watchdog.

use std::{
    cell::RefCell,
    io::{self, BufReader, ErrorKind, Read, Write},
    os::unix::net::UnixStream,
    process::Child,
    thread::{self, JoinHandle},
    time::Duration,
};

use multicart_engine::{
    cartridge::Bundle,
    limits::{CALL_TIME, MIB, PACKAGE},
    system::{Launcher, Log},
    worker::{Fault, Reply, Request, Worker},
};

use super::{
    child::HEARTBEAT,
    death,
    spawn::{Spawned, spawn},
    wire::{self, Message},
};
use crate::system::log::LogWriter;

/// How long a read or write blocks before the window is served.
const SLICE: Duration = Duration::from_millis(20);

thread_local! {
    static WHILE_WAITING: RefCell<Option<Box<dyn FnMut() -> bool>>> = const { RefCell::new(None) };
}

/// Sets what this thread does, many times a second, while a worker is slow to answer: the window's thread serves
/// its events. If the hook returns true the wait ends with [`Fault::Interrupted`].
pub fn while_waiting(give_up: impl FnMut() -> bool + 'static) {
    WHILE_WAITING.set(Some(Box::new(give_up)));
}

/// Runs each cartridge in a confined child process.
pub struct Processes;

impl Launcher for Processes {
    fn launch(&self, bundle: &Bundle, log: &Log) -> Result<Box<dyn Worker>, Fault> {
        let (code, files) = bundle.code_and_files();
        Ok(Box::new(ChildWorker::start(code, &files, LogWriter(log.clone()))?))
    }
}

/// A process that has loaded one cartridge. Dropping it ends the process.
pub struct ChildWorker {
    child: Child,
    socket: BufReader<Watched>,
    listener: Option<JoinHandle<String>>,
    /// Why the process is gone.
    death: Option<Fault>,
    unconfined: Option<String>,
}

impl ChildWorker {
    /// Starts a worker on a library and the files that it may read. What it prints goes to `log`.
    pub fn start(
        library: &[u8],
        files: &[(&str, &[u8])],
        log: impl Write + Send + 'static,
    ) -> Result<Self, Fault> {
        super::library::look_over(library).map_err(|reason| Fault::Unloadable(reason.to_string()))?;
        let no_worker = |error: io::Error| Fault::NoWorker(error.to_string());
        let Spawned { child, socket, listener } = spawn(Box::new(log)).map_err(no_worker)?;
        let timeout = socket.set_write_timeout(Some(SLICE));
        let socket = BufReader::with_capacity(1 << 16, Watched { socket, waited: Duration::ZERO });
        let mut worker = Self { child, socket, listener: Some(listener), death: None, unconfined: None };
        timeout.map_err(no_worker)?;

        let names: Vec<_> = files.iter().map(|(name, _)| name).collect();
        worker.send(&wire::frame(&names))?;
        for bytes in [library].into_iter().chain(files.iter().map(|(_, bytes)| *bytes)) {
            worker.send(&wire::length_prefix(bytes.len()))?;
            worker.send(bytes)?;
        }
        match worker.receive(0, wire::LONGEST_REPLY)? {
            Message::Loaded(loaded) => worker.unconfined = loaded?,
            _ => return Err(Fault::nonsense()),
        }
        Ok(worker)
    }

    /// The manifest and assets that the library embeds.
    pub fn embedded_files(&mut self) -> Result<Vec<(String, Vec<u8>)>, Fault> {
        match self.call(&[Request::Files])?.pop() {
            Some(Reply::Files(files)) => {
                Ok(files.into_iter().map(|(name, bytes)| (name, bytes.into_vec())).collect())
            }
            _ => Err(Fault::nonsense()),
        }
    }

    fn send(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        if let Some(death) = &self.death {
            return Err(death.clone());
        }
        self.socket.get_mut().waited = Duration::ZERO;
        self.socket.get_mut().write_all(bytes).map_err(|error| self.explain(&error))
    }

    /// A worker may say that it is still busy once for each call into the cartridge, so even one that lies is given up on in the end.
    fn receive(&mut self, calls: u64, longest: usize) -> Result<Message, Fault> {
        for _ in 0..=calls {
            self.socket.get_mut().waited = Duration::ZERO;
            let bytes = wire::read_frame(&mut self.socket, longest).map_err(|error| self.explain(&error))?;
            match wire::parse_message(&bytes).map_err(|fault| self.end(fault))? {
                Message::StillBusy if gives_up() => return Err(self.end(Fault::Interrupted)),
                Message::StillBusy => {}
                message => return Ok(message),
            }
        }
        Err(self.end(Fault::nonsense()))
    }

    fn explain(&mut self, error: &io::Error) -> Fault {
        let fault = match error.kind() {
            ErrorKind::TimedOut => Fault::Hung,
            ErrorKind::ConnectionAborted => Fault::Interrupted,
            ErrorKind::FileTooLarge => {
                Fault::Broke(format!("it sent more than {} MiB at once", wire::LONGEST_REPLY / MIB))
            }
            _ => {
                // The socket closes just before a process is dead. One that only closed the socket is killed.
                for _ in 0..50 {
                    if !matches!(self.child.try_wait(), Ok(None)) {
                        break;
                    }
                    thread::sleep(SLICE / 2);
                }
                if matches!(self.child.try_wait(), Ok(None)) {
                    return self.end(Fault::Broke("it closed its connection to the console".into()));
                }
                let status = self.child.wait().ok();
                let last_words = self.listener.take().and_then(|listener| listener.join().ok());
                death::cause(status, &last_words.unwrap_or_default())
            }
        };
        self.end(fault)
    }

    fn end(&mut self, fault: Fault) -> Fault {
        let _ = self.child.kill();
        self.death.get_or_insert(fault).clone()
    }
}

impl Worker for ChildWorker {
    fn call(&mut self, requests: &[Request]) -> Result<Vec<Reply>, Fault> {
        let calls = requests.iter().map(|request| match request {
            Request::Run(run) => u64::from(run.ticks) * 3 + 2,
            _ => 2,
        });
        let longest = if matches!(requests, [Request::Files]) { PACKAGE + MIB } else { wire::LONGEST_REPLY };
        self.send(&wire::frame(&requests))?;
        match self.receive(calls.sum(), longest)? {
            Message::Answer(Ok(replies)) if replies.len() == requests.len() => Ok(replies),
            Message::Answer(Err(fault)) => Err(fault),
            _ => Err(self.end(Fault::nonsense())),
        }
    }

    fn unconfined(&self) -> Option<&str> {
        self.unconfined.as_deref()
    }
}

impl Drop for ChildWorker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        // So that all it printed is in the log before the console exits.
        if let Some(listener) = self.listener.take() {
            let _ = listener.join();
        }
    }
}

fn gives_up() -> bool {
    WHILE_WAITING.with_borrow_mut(|hook| hook.as_mut().is_some_and(|give_up| give_up()))
}

/// The socket, with the watchdog in each read and write.
struct Watched {
    socket: UnixStream,
    waited: Duration,
}

impl Watched {
    fn patiently(
        &mut self,
        mut transfer: impl FnMut(&mut UnixStream) -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            let start = std::time::Instant::now();
            let result = transfer(&mut self.socket);
            // A wait that overran means that this process was stopped too, as when the machine sleeps. That is not counted.
            self.waited += start.elapsed().min(SLICE * 4);
            if self.waited > CALL_TIME + HEARTBEAT {
                return Err(ErrorKind::TimedOut.into());
            }
            match result {
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) =>
                {
                    if gives_up() {
                        return Err(ErrorKind::ConnectionAborted.into());
                    }
                }
                result => return result,
            }
        }
    }
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.patiently(|socket| super::ready::read(socket, buffer, Some(SLICE)))
    }
}

impl Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.patiently(|socket| socket.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
