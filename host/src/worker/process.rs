//! The console's end of a worker: calls with a watchdog.

use std::{
    cell::RefCell,
    io::{self, BufReader, ErrorKind, Read, Write},
    mem,
    process::Child,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use multicart_engine::{
    cartridge::{Bundle, Kind},
    limits::{CALL_TIME, LONGEST_REPLY, MIB, PACKAGE},
    system::{Launcher, Log},
    worker::{Fault, Reply, Request, Worker},
};

use super::{
    child::{HEARTBEAT, memory_limit},
    spawn::{Spawned, spawn},
    wire::{self, Contents, Message},
};
use crate::{
    os::{
        KeepWaiting, death,
        line::Line,
        process::{EXTRA_TIME_TO_START, Leash},
    },
    system::log::LogWriter,
};

/// How long a read or write blocks before the window is served.
const SLICE: Duration = Duration::from_millis(20);
/// How long a worker may be silent.
const PATIENCE: Duration = CALL_TIME.saturating_add(HEARTBEAT);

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
        let worker = ChildWorker::start_best(bundle, &files, log)?;
        crate::system::embedded::release(code);
        Ok(Box::new(worker))
    }
}

/// What a worker loads. The caller says which, so that nothing that is called a module runs as machine code.
#[derive(Clone, Copy)]
pub enum Executable<'a> {
    Library(&'a [u8]),
    Module(&'a [u8]),
}

/// A process that has loaded one cartridge. Dropping it ends the process.
pub struct ChildWorker {
    child: Child,
    _leash: Leash,
    line: BufReader<Watched>,
    listener: Option<JoinHandle<String>>,
    /// Why the process is gone.
    death: Option<Fault>,
    unconfined: Option<String>,
    is_module: bool,
}

impl ChildWorker {
    /// Starts a worker on a cartridge's library if that loads on this machine, and otherwise on its module.
    pub fn start_best(bundle: &Bundle, files: &[(&str, &[u8])], log: &Log) -> Result<Self, Fault> {
        let start = |code| Self::start(code, files, LogWriter(log.clone()));
        let library = || start(Executable::Library(bundle.code_and_files().0));
        match bundle.module().map(Executable::Module) {
            None => library(),
            Some(module) if bundle.manifest().kind() == Kind::Wasm => start(module),
            Some(module) => library().or_else(|fault| match fault {
                Fault::Unloadable(_) => start(module).map_err(|_| fault),
                _ => Err(fault),
            }),
        }
    }

    /// Starts a worker on some code and the files that it may read. What it prints goes to `log`.
    pub fn start(
        code: Executable,
        files: &[(&str, &[u8])],
        log: impl Write + Send + 'static,
    ) -> Result<Self, Fault> {
        let (is_module, code) = match code {
            Executable::Module(module) => (true, module),
            Executable::Library(library) => {
                super::library::look_over(library).map_err(|reason| Fault::Unloadable(reason.to_string()))?;
                (false, library)
            }
        };
        let Spawned { child, leash, line, listener } = spawn(Box::new(log), memory_limit(is_module), SLICE)
            .map_err(|error| Fault::NoWorker(error.to_string()))?;
        let watched = Watched { line, waited: Duration::ZERO, patience: PATIENCE + EXTRA_TIME_TO_START };
        let (line, listener) = (BufReader::with_capacity(1 << 16, watched), Some(listener));
        let mut worker =
            Self { child, _leash: leash, line, listener, death: None, unconfined: None, is_module };

        let names = files.iter().map(|(name, _)| name.to_string()).collect();
        worker.send(&wire::frame(&Contents { is_module, names }))?;
        for bytes in [code].into_iter().chain(files.iter().map(|(_, bytes)| *bytes)) {
            worker.send(&wire::length_prefix(bytes.len()))?;
            worker.send(bytes)?;
        }
        match worker.receive(0, LONGEST_REPLY)? {
            Message::Loaded(loaded) => worker.unconfined = loaded?,
            _ => return Err(Fault::nonsense()),
        }
        worker.line.get_mut().patience = PATIENCE;
        Ok(worker)
    }

    pub fn is_module(&self) -> bool {
        self.is_module
    }

    /// The manifest and assets that the code embeds.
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
        self.line.get_mut().waited = Duration::ZERO;
        self.line.get_mut().write_all(bytes).map_err(|error| self.explain(&error))
    }

    /// A worker may say that it is still busy once for each call into the cartridge, so even one that lies is given up on in the end.
    fn receive(&mut self, calls: u64, longest: usize) -> Result<Message, Fault> {
        for _ in 0..=calls {
            self.line.get_mut().waited = Duration::ZERO;
            let bytes = wire::read_frame(&mut self.line, longest).map_err(|error| self.explain(&error))?;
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
                Fault::Broke(format!("it sent more than {} MiB at once", LONGEST_REPLY / MIB))
            }
            _ => {
                // The line closes just before a process is dead. One that only closed the line is killed.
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
        let longest = if matches!(requests, [Request::Files]) { PACKAGE + MIB } else { LONGEST_REPLY };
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

/// The line, with the watchdog in each read and write.
struct Watched {
    line: Line,
    waited: Duration,
    patience: Duration,
}

impl Watched {
    fn patiently(
        &mut self,
        transfer: impl FnOnce(&mut Line, KeepWaiting) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let (Self { line, waited, patience }, mut since) = (self, Instant::now());
        let mut count_time = || {
            let before = mem::replace(&mut since, Instant::now());
            // A wait that overran means that this process was stopped too, as when the machine sleeps. That is not counted.
            *waited += (since - before).min(SLICE * 4);
            if waited > patience { Err(ErrorKind::TimedOut.into()) } else { io::Result::Ok(()) }
        };
        let count = transfer(line, &mut || {
            count_time()?;
            if gives_up() { Err(ErrorKind::ConnectionAborted.into()) } else { Ok(()) }
        })?;
        count_time().map(|()| count)
    }
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.patiently(|line, keep_waiting| line.read(buffer, keep_waiting))
    }
}

impl Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.patiently(|line, keep_waiting| line.write(bytes, keep_waiting))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
