//! Two players on two machines, for any two-player cartridge. `docs/network.md` describes the protocol.
//!
//! A [`Link`] finds the other console and agrees on the game. A [`Match`] then plays it over that link, guessing
//! that the other player does nothing and going back when they did.

mod address;
mod cpu;
mod door;
mod exchange;
mod game;
mod guard;
mod link;
mod packed;
mod packet;
mod peer;
mod referee;
pub mod screens;
mod scripted;
mod seal;
mod socket;
mod terms;
#[cfg(test)]
mod tests;
mod visitor;

use std::net::SocketAddr;

pub use address::{AddressError, DEFAULT_PORT, own_addresses, resolve};
pub use game::{Match, Workers};
pub use link::{Link, Role};
pub use scripted::Scripted;
pub use seal::Code;
pub use terms::{Offer, OfferError, Terms};

use multicart_engine::play::Fault;

/// Why a match did not begin, or did not reach its end.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NetError {
    #[error("{0}")]
    Socket(String),
    #[error(transparent)]
    Address(#[from] AddressError),
    #[error(
        "no answer from {0}: check the address, that the other player is hosting, and that UDP gets through"
    )]
    NoAnswer(SocketAddr),
    #[error("wrong code: ask the host for theirs")]
    WrongCode,
    #[error("the host has had too many wrong codes: wait a little and try again")]
    TooManyGuesses,
    #[error("the host is busy: it already has a second player")]
    Busy,
    #[error("the two consoles differ: {0}")]
    Mismatch(String),
    #[error("the other player left the match")]
    Left,
    #[error("the connection was lost: nothing came from the other player for {} seconds", peer::PATIENCE.as_secs())]
    Lost,
    #[error("the other console does not keep to the protocol")]
    Unruly,
    #[error("the two games were out of step by tick {tick} (a desync). {}", desync_cause(*same_build))]
    Desync { tick: u32, same_build: bool },
    #[error("the game stopped: {0}")]
    Fault(#[from] Fault),
}

fn desync_cause(same_build: bool) -> &'static str {
    if same_build {
        "The cartridge does not play the same way twice: `multicart check` may show why"
    } else {
        "The two consoles have different builds of the cartridge: install the same one on both"
    }
}
