//! Where a cartridge runs.

use std::path::PathBuf;

use send_wrapper::SendWrapper;

use crate::{
    cartridge::Bundle,
    store::Home,
    worker::{Cartridge, Fault, Reply, Request, Server, Worker},
};

/// Starts workers: on the desktop, confined child processes.
pub trait Launcher: Send + Sync {
    /// Gives a worker that has loaded this cartridge, and has no game yet.
    fn launch(&self, bundle: &Bundle, log: &Log) -> Result<Box<dyn Worker>, Fault>;
}

/// Where what a cartridge prints should go.
#[derive(Debug, Clone)]
pub enum Log {
    File(PathBuf),
    /// Standard error.
    Terminal,
    Nowhere,
}

impl Log {
    /// The log of the cartridge with this id.
    pub fn of(home: &Home, id: &str) -> Self {
        Self::File(home.logs().join(format!("{id}.log")))
    }
}

/// A worker that is only a function call away. Nothing protects the console from its cartridge.
///
/// A game need not be `Send`, so this panics if it is used on any thread but the one that made it.
pub struct InProcess<C: Cartridge>(SendWrapper<Server<C>>);

impl<C: Cartridge> InProcess<C> {
    pub fn new(cartridge: C) -> Self {
        Self(SendWrapper::new(Server::new(cartridge)))
    }
}

impl<C: Cartridge> Worker for InProcess<C> {
    fn call(&mut self, requests: &[Request]) -> Result<Vec<Reply>, Fault> {
        self.0.answer(requests, &mut || Ok(()))
    }
}
