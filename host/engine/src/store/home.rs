//! Where the player's files are.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::system::Storage;

/// The player's folders, and the storage that they are in. Naming a folder does not create it.
#[derive(Clone)]
pub struct Home {
    storage: Arc<dyn Storage>,
    data: PathBuf,
    config: PathBuf,
    cache: PathBuf,
}

impl Home {
    /// With the settings and the cache in folders of their own.
    pub fn new(storage: Arc<dyn Storage>, data: PathBuf, config: PathBuf, cache: PathBuf) -> Self {
        Self { storage, data, config, cache }
    }

    /// Everything under one folder.
    pub fn at(storage: Arc<dyn Storage>, root: &Path) -> Self {
        Self::new(storage, root.into(), root.into(), root.join("cache"))
    }

    /// The same folders, reached in another way.
    #[must_use]
    pub fn through(&self, storage: Arc<dyn Storage>) -> Self {
        Self { storage, ..self.clone() }
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    /// The folder that holds the settings.
    pub fn config(&self) -> &Path {
        &self.config
    }

    /// The folder that holds all but the settings and the cache.
    pub fn data(&self) -> &Path {
        &self.data
    }

    /// Where people drop cartridges.
    pub fn cartridges(&self) -> PathBuf {
        self.data.join("cartridges")
    }

    /// Where the files of removed cartridges go.
    pub fn removed(&self) -> PathBuf {
        self.data.join("removed")
    }

    /// The settings file.
    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// The score files, one for each game.
    pub fn scores(&self) -> PathBuf {
        self.data.join("scores")
    }

    /// Games in progress.
    pub fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    /// What cartridges keep between games.
    pub fn progress(&self) -> PathBuf {
        self.data.join("progress")
    }

    /// Finished games.
    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// What is known of each finished game.
    pub fn history(&self) -> PathBuf {
        self.data.join("history")
    }

    /// Copies of the cartridges that saved games and replays were made with.
    pub fn builds(&self) -> PathBuf {
        self.data.join("builds")
    }

    /// Screenshots and GIFs.
    pub fn captures(&self) -> PathBuf {
        self.data.join("captures")
    }

    /// What cartridges print.
    pub fn logs(&self) -> PathBuf {
        self.data.join("logs")
    }

    /// Whatever can be made again.
    pub fn cache(&self) -> &Path {
        &self.cache
    }
}
