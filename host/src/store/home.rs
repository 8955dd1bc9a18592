//! Where the player's files are.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The player's folders. Naming one does not create it.
#[derive(Debug, Clone)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
    cache: PathBuf,
}

impl Home {
    /// `MULTICART_HOME` if it is set, else the platform's usual folders, else one in the working directory.
    pub fn find() -> Self {
        if let Some(root) = std::env::var_os("MULTICART_HOME").filter(|root| !root.is_empty()) {
            return Self::at(root);
        }
        match ProjectDirs::from("", "", "multicart") {
            Some(dirs) => Self {
                data: dirs.data_dir().into(),
                config: dirs.config_dir().into(),
                cache: dirs.cache_dir().into(),
            },
            None => Self::at(".multicart"),
        }
    }

    /// Everything under one folder.
    pub fn at(root: impl AsRef<Path>) -> Self {
        let root = std::path::absolute(&root).unwrap_or_else(|_| root.as_ref().into());
        Self { cache: root.join("cache"), config: root.clone(), data: root }
    }

    /// The folder that holds all but the settings and the cache.
    pub fn data(&self) -> &Path {
        &self.data
    }

    /// Where people drop cartridges.
    pub fn cartridges(&self) -> PathBuf {
        self.data.join("cartridges")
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

    /// Finished games.
    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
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
