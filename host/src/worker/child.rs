//! The life of a worker's process: it loads a cartridge and answers requests until the console hangs up.

use std::{
    cell::LazyCell,
    io::{self, BufReader, Read},
    time::{Duration, Instant},
};

use multicart_engine::{
    limits::WORKER_MEMORY,
    worker::{Cartridge, Fault, Reply, Request, Server},
};
use multicart_media::font;
use multicart_sdk::{Files, abi::File};

use super::{
    library, module,
    native::Native,
    wire::{self, Contents, Message},
};
use crate::os::{confine, line::WorkersEnd};

/// How often a busy worker tells the watchdog that its calls are still returning.
pub const HEARTBEAT: Duration = Duration::from_millis(50);

/// The most memory that a worker's process may have.
pub fn memory_limit(is_module: bool) -> usize {
    if is_module { module::ADDRESS_SPACE } else { WORKER_MEMORY }
}

/// Runs a worker, whose standard input is its line to the console.
pub fn serve() -> io::Result<()> {
    confine::begin();
    let line = WorkersEnd::from_stdin()?;
    let mut orders = BufReader::with_capacity(1 << 16, &line);
    let mut read = || wire::read_frame(&mut orders, usize::MAX);

    let Contents { is_module, names } = postcard::from_bytes(&read()?).map_err(io::Error::other)?;
    let code = read()?;
    let mut files = || -> io::Result<Vec<(&'static str, &'static [u8])>> {
        names.iter().map(|name| Ok((&*name.clone().leak(), &*read()?.leak()))).collect()
    };
    if is_module {
        let (files, unconfined) = (files()?, confine::confine(memory_limit(true)));
        let module = module::load(&code, files.iter().copied().collect());
        drop(code);
        return answer(module, files, unconfined, orders, &line);
    }
    let copy = confine::private_copy(&code);
    drop(code);
    let files = files()?;
    let lent = files.iter().map(|&(name, bytes)| File { name: name.into(), bytes: bytes.into() }).collect();
    let unconfined = confine::confine(memory_limit(false));
    let library = match copy {
        Ok((_held, path)) => library::open(&path).map_err(|reason| Fault::Unloadable(reason.to_string())),
        Err(error) => Err(Fault::NoWorker(format!("its library cannot be copied: {error}"))),
    };
    answer(library.map(|library| Native::new(library, lent)), files, unconfined, orders, &line)
}

/// Says whether the cartridge loaded, and then carries out requests on it.
fn answer(
    cartridge: Result<impl Cartridge, Fault>,
    files: Vec<(&'static str, &'static [u8])>,
    unconfined: Option<String>,
    mut orders: impl Read,
    line: &WorkersEnd,
) -> io::Result<()> {
    let say = |message| line.send(&wire::frame(&message));
    let mut server = match cartridge {
        Ok(cartridge) => Server::new(cartridge),
        Err(fault) => return say(Message::Loaded(Err(fault))),
    };
    say(Message::Loaded(Ok(unconfined)))?;

    let files = LazyCell::new(|| Files::from_iter(files));
    while let Ok(bytes) = wire::read_frame(&mut orders, usize::MAX) {
        let requests: Vec<Request> = postcard::from_bytes(&bytes).map_err(io::Error::other)?;
        let mut last_word = Instant::now();
        let mut beat = || {
            if last_word.elapsed() > HEARTBEAT {
                say(Message::StillBusy).map_err(|_| Fault::Interrupted)?;
                last_word = Instant::now();
            }
            Ok(())
        };
        let replies = server.answer(&requests, &mut beat);
        say(Message::Answer(replies.and_then(|replies| rehearse_fonts(replies, |name| files.get(name)))))?;
    }
    Ok(())
}

/// Lets a font that would exhaust the console stop its game here.
fn rehearse_fonts(
    replies: Vec<Reply>,
    file: impl Fn(&str) -> Option<&'static [u8]>,
) -> Result<Vec<Reply>, Fault> {
    for picture in replies.iter().filter_map(Reply::picture) {
        font::rehearse(picture, &file).map_err(|error| Fault::Broke(error.to_string()))?;
    }
    Ok(replies)
}
