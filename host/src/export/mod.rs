//! A static web site that is the console, with some games in it. `host/web` is the player that it carries.

mod memory;
mod player;
mod site;
mod write;

use std::{io, path::PathBuf};

pub use player::WebPlayer;
pub use site::Site;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "the web player is not installed: use one of Multicart's packages, or run `scripts/web \"{}\"` in its source",
        .0.display()
    )]
    NoPlayer(PathBuf),
    #[error("the web player in {} is not that of this Multicart: run `scripts/web \"{}\"` in its source", .0.display(), .0.display())]
    OtherPlayer(PathBuf),
    #[error("{} cannot be read: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} cannot be written: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{} is not from an earlier export, and would be replaced: choose another folder", .0.display())]
    Occupied(PathBuf),
    #[error("two of the games have the id {0}")]
    SameId(String),
    #[error("{game}: it cannot be packed: {cause}")]
    Unpackable { game: String, cause: Box<dyn std::error::Error + Send + Sync> },
}
