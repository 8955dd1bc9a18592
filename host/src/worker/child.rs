//! The life of a worker's process: it loads a cartridge and answers requests until the console hangs up.

use std::{
    io::{self, BufReader, Write},
    os::{fd::AsFd, unix::net::UnixStream},
    time::{Duration, Instant},
};

use multicart_engine::worker::{Fault, Request, Server};
use multicart_sdk::abi::File;

use super::{
    confine, library,
    native::Native,
    ready::Patient,
    wire::{self, Message},
};

/// How often a busy worker tells the watchdog that its calls are still returning.
pub const HEARTBEAT: Duration = Duration::from_millis(50);

/// Runs a worker, whose standard input is a socket to the console.
pub fn serve() -> io::Result<()> {
    confine::close_inherited();
    confine::die_with_parent();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut orders = BufReader::with_capacity(1 << 16, Patient(&socket));
    let mut read = || wire::read_frame(&mut orders, usize::MAX);
    let say = |message| (&socket).write_all(&wire::frame(&message));

    let names: Vec<String> = postcard::from_bytes(&read()?).map_err(io::Error::other)?;
    let (copy, path) = confine::private_copy(&read()?)?;
    let files = names
        .into_iter()
        .map(|name| Ok(File { name: (&*name.leak()).into(), bytes: (&*read()?.leak()).into() }));
    let files = files.collect::<io::Result<_>>()?;
    let unconfined = confine::confine();
    let mut server = match library::open(&path) {
        Ok(cartridge) => Server::new(Native::new(cartridge, files)),
        Err(reason) => return say(Message::Loaded(Err(Fault::Unloadable(reason.to_string())))),
    };
    drop(copy);
    say(Message::Loaded(Ok(unconfined)))?;

    while let Ok(bytes) = read() {
        let requests: Vec<Request> = postcard::from_bytes(&bytes).map_err(io::Error::other)?;
        let mut last_word = Instant::now();
        let mut beat = || {
            if last_word.elapsed() > HEARTBEAT {
                say(Message::StillBusy).map_err(|_| Fault::Interrupted)?;
                last_word = Instant::now();
            }
            Ok(())
        };
        say(Message::Answer(server.answer(&requests, &mut beat)))?;
    }
    Ok(())
}
