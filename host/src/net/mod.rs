//! Two to four players on as many machines, for any cartridge. `docs/network.md` describes the protocol.
//!
//! A [`Link`] gathers the consoles and agrees on the game. All traffic goes through the host. A [`Match`] then plays
//! the game over that link, guessing that the other players do nothing and going back when they did.

mod address;
mod board;
mod cipher;
mod cpu;
mod crew;
mod desk;
mod door;
mod exchange;
mod game;
mod guard;
mod guest;
mod host;
mod link;
mod offer;
mod packed;
mod packet;
mod parcel;
mod peer;
mod round;
pub mod screens;
mod scripted;
mod terms;
#[cfg(test)]
mod tests;
mod visitor;

use std::net::SocketAddr;

pub use address::{AddressError, DEFAULT_PORT, own_addresses, resolve};
pub use cipher::Code;
pub use game::{Match, RematchWishes, Workers};
pub use link::{Link, Role};
use multicart_engine::play::Fault;
pub use offer::{Offer, OfferError};
pub use scripted::Scripted;
pub use terms::{Roster, Terms};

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
    #[error(
        "{} wrong codes were tried, so someone may be guessing: host again with a new code",
        door::MOST_WRONG_CODES
    )]
    GuessedAt,
    #[error("the host is busy: it already has all its players")]
    Busy,
    #[error("the host has Multicart 1.0, which is too old to play with this one: ask them to upgrade")]
    HostTooOld,
    #[error("this Multicart is too old to play with the host's: upgrade it")]
    HostTooNew,
    #[error("the two consoles differ: {0}")]
    Mismatch(String),
    /// It says who.
    #[error("{0} left the match")]
    Left(String),
    #[error("the connection was lost: nothing came from the other console for {} seconds", peer::PATIENCE.as_secs())]
    Lost,
    #[error("another console does not keep to the protocol")]
    Unruly,
    #[error("the games were out of step by tick {tick} (a desync). {}", desync_cause(*same_build))]
    Desync { tick: u32, same_build: bool },
    #[error("the game stopped: {0}")]
    Fault(#[from] Fault),
}

fn desync_cause(same_build: bool) -> &'static str {
    if same_build {
        "The cartridge does not play the same way twice: `multicart check` may show why"
    } else {
        "The consoles have different builds of the cartridge: install the same one on each"
    }
}
