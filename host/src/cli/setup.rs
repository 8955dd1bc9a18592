//! The flags that set a game up, for `play` and `run`.

use std::net::SocketAddr;

use clap::Args;
use multicart_engine::{
    play::{Choices, Occupant},
    script::{ScriptError, player},
};
use multicart_sdk::Player;

use super::{WrongCall, warn};
use crate::net::{self, Code, Link, Role};

#[derive(Debug, Clone, Default, PartialEq, Args)]
#[command(next_help_heading = "Setup")]
pub struct SetupFlags {
    /// The mode to play [default: the game's first]
    #[arg(long, value_name = "M")]
    pub mode: Option<String>,
    /// How many play, which in a hosted match is how many the host waits for [default: the fewest that the mode takes]
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    /// Where all chance comes from. A game with a chosen seed is practice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set one of the game's options, for one player or all
    #[arg(long = "option", value_name = "[PLAYER:]KEY=VALUE", value_parser = option)]
    pub options: Vec<(Option<Player>, String, String)>,
    /// Let the CPU play a seat
    #[arg(long = "bot", value_name = "PLAYER=LEVEL", value_parser = bot)]
    pub bots: Vec<(Player, Occupant)>,
}

impl SetupFlags {
    pub fn choices(&self) -> Choices {
        Choices {
            mode: self.mode.clone(),
            players: self.players,
            seed: self.seed,
            daily: None,
            options: self.options.clone(),
            seats: self.bots.clone(),
            progress: None,
        }
    }
}

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Network")]
pub struct NetworkFlags {
    /// Host a match on this UDP address, as player 1. 0.0.0.0 is every address, and port 0 any free port
    #[arg(long, value_name = "ADDRESS:PORT", group = "side", requires = "code")]
    listen: Option<String>,
    /// Join the match hosted there, in the next free seat
    #[arg(long, value_name = "ADDRESS:PORT", group = "side", requires = "code")]
    join: Option<String>,
    /// A word or number that the host and each guest give
    #[arg(long, requires = "side")]
    code: Option<Code>,
}

impl NetworkFlags {
    /// `None` for a game on one machine.
    pub(super) fn meeting(&self) -> Result<Option<(Role, SocketAddr, Code)>, WrongCall> {
        let side = self
            .listen
            .as_ref()
            .map(|it| (Role::Host, it))
            .or(self.join.as_ref().map(|it| (Role::Guest, it)));
        let Some(((role, address), code)) = side.zip(self.code.clone()) else { return Ok(None) };
        Ok(Some((role, net::resolve(address).map_err(WrongCall::of)?, code)))
    }
}

/// Says where a host listens, since the system may have chosen the port.
pub fn announce(link: &Link) {
    if link.role() == Role::Host {
        warn(format_args!("listening on {}", link.address()));
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FlagError {
    #[error(transparent)]
    Word(#[from] ScriptError),
    #[error("write it as {0}")]
    Shape(&'static str),
}

pub fn option(text: &str) -> Result<(Option<Player>, String, String), FlagError> {
    let (key, value) = text.split_once('=').ok_or(FlagError::Shape("KEY=VALUE"))?;
    let (whose, key) = key.split_once(':').map_or((None, key), |(whose, key)| (Some(whose), key));
    Ok((whose.map(player).transpose()?, key.into(), value.into()))
}

fn bot(text: &str) -> Result<(Player, Occupant), FlagError> {
    let (whose, level) = text.split_once('=').ok_or(FlagError::Shape("PLAYER=LEVEL, such as 2=expert"))?;
    Ok((player(whose)?, Occupant::Bot(level.into())))
}
