//! What a cartridge keeps between one player's games. `docs/formats.md` describes the file.

use std::{
    io::{
        self,
        ErrorKind::{NotADirectory, NotFound},
    },
    path::PathBuf,
};

use multicart_sdk::{Json, console::MOST_PROGRESS};
use serde::{Deserialize, Serialize};

use super::Home;
use crate::{
    cartridge::is_id,
    limits::MIB,
    system::{Durability, System},
    text::decode,
};

const FORMAT: u32 = 1;
/// A file may have been laid out by an editor, and so be longer than its progress.
pub const LONGEST_FILE: usize = 16 * MIB;

/// Why text is no progress.
#[derive(Debug, thiserror::Error)]
pub enum NotProgress {
    #[error("it is not JSON: {0}")]
    Syntax(serde_json::Error),
    #[error("it is over the limit of {} MiB", MOST_PROGRESS / MIB)]
    TooLarge,
}

#[derive(Debug, thiserror::Error)]
pub enum ProgressError {
    #[error("the progress in {} cannot be read: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("the progress in {} is damaged ({cause}): mend the file, or reset the progress on the game's page", path.display())]
    Damaged { path: PathBuf, cause: NotProgress },
    #[error("the progress in {} is from a newer console: upgrade Multicart to go on with it", path.display())]
    Newer { path: PathBuf },
    #[error(transparent)]
    Unwritable(io::Error),
}

/// Which write a file holds: the game that made it, and how often that game had changed its progress by then.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Writing {
    mark: u64,
    changes: u32,
}

/// One game's right to write a player's progress. It lasts until another game writes, or the player resets it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    /// The player's id.
    pub player: String,
    /// Tells this game from all others.
    mark: u64,
    /// What the file held when this game began.
    began_at: Writing,
}

#[derive(Default, Serialize, Deserialize)]
struct ProgressFile {
    format: u32,
    #[serde(default)]
    written: Writing,
    #[serde(default)]
    progress: Json,
}

/// Reads progress from its JSON text.
pub fn parse(text: &str) -> Result<Json, NotProgress> {
    within_limit(serde_json::from_str(text).map_err(NotProgress::Syntax)?)
}

fn within_limit(progress: Json) -> Result<Json, NotProgress> {
    if progress.to_string().len() > MOST_PROGRESS { Err(NotProgress::TooLarge) } else { Ok(progress) }
}

fn path_of(home: &Home, game: &str, player: &str) -> PathBuf {
    home.progress().join(game).join(format!("{player}.json"))
}

fn load(home: &Home, game: &str, player: &str) -> Result<ProgressFile, ProgressError> {
    let path = path_of(home, game, player);
    let bytes = match home.storage().read(&path, LONGEST_FILE) {
        Ok(bytes) => bytes,
        Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => return Ok(ProgressFile::default()),
        Err(cause) => return Err(ProgressError::Unreadable { path, cause }),
    };
    let file = serde_json::from_str::<ProgressFile>(&decode(&bytes)).map_err(NotProgress::Syntax);
    match file.and_then(|file| Ok(ProgressFile { progress: within_limit(file.progress)?, ..file })) {
        Ok(file) if file.format > FORMAT => Err(ProgressError::Newer { path }),
        file => file.map_err(|cause| ProgressError::Damaged { path, cause }),
    }
}

fn store(home: &Home, game: &str, player: &str, written: Writing, progress: Json) -> io::Result<()> {
    let bytes = serde_json::to_vec(&ProgressFile { format: FORMAT, written, progress })?;
    home.storage().replace(&path_of(home, game, player), &bytes, Durability::Soon)
}

/// What a player's games have kept, if anything.
pub fn read(home: &Home, game: &str, player: &str) -> Result<Option<Json>, ProgressError> {
    Ok(Some(load(home, game, player)?.progress).filter(|json| !json.is_null()))
}

/// Forgets a player's progress. No waiting game can bring it back.
pub fn reset(system: &System, game: &str, player: &str) -> io::Result<()> {
    store(&system.home, game, player, Writing { mark: system.fresh_seed(), changes: 0 }, Json::Null)
}

/// The progress for a new game to start with, and its right to write more.
pub fn claim(system: &System, game: &str, player: &str) -> Result<(Option<Json>, Claim), ProgressError> {
    let ProgressFile { written, progress, .. } = load(&system.home, game, player)?;
    let claim = Claim { player: player.into(), mark: system.fresh_seed(), began_at: written };
    Ok((Some(progress).filter(|json| !json.is_null()), claim))
}

/// How a game's progress stands to the stored one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    /// The game may write. The file holds what it had after this many changes.
    Ours(u32),
    /// Another game has written since this one began, or the player has reset the progress.
    Overtaken,
}

impl Claim {
    /// The player's id becomes a file's name.
    pub fn is_sound(&self) -> bool {
        is_id(&self.player)
    }

    pub fn precedence(&self, home: &Home, game: &str) -> Result<Precedence, ProgressError> {
        Ok(match load(home, game, &self.player)?.written {
            written if written == self.began_at => Precedence::Ours(0),
            written if written.mark == self.mark => Precedence::Ours(written.changes),
            _ => Precedence::Overtaken,
        })
    }

    /// For a game whose [`precedence`](Self::precedence) allows it.
    pub fn write(&self, home: &Home, game: &str, changes: u32, progress: Json) -> Result<(), ProgressError> {
        store(home, game, &self.player, Writing { mark: self.mark, changes }, progress)
            .map_err(ProgressError::Unwritable)
    }
}
