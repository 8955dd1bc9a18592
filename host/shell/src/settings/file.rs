//! Keeping the settings in step with a file that people and other consoles change too.

use std::{io, mem, path::PathBuf};

use multicart_engine::{
    limits,
    store::{Home, Unsaved},
    system::{Durability, FileInfo},
    text,
};

use super::{
    Settings,
    document::{self, Edits, Parsed},
};
use crate::Notice;

/// What a new file starts as: the defaults, spelled out for people to edit.
pub const NEW_FILE: &str = include_str!("new.toml");

/// The settings in force: the file's, under whatever changes could not be saved yet. Nothing here fails; what goes
/// wrong is in [`SettingsFile::take_notices`].
pub struct SettingsFile {
    home: Home,
    path: PathBuf,
    info: Option<FileInfo>,
    unsaved: Edits,
    settings: Settings,
    /// What is wrong with the file now, so that each fault is told once.
    faults: Vec<Notice>,
    /// Why the last save failed, so that this too is told once.
    failure: Option<Unsaved>,
    notices: Vec<Notice>,
}

impl SettingsFile {
    /// Reads the file, if there is one. Nothing is written until something changes.
    pub fn open(home: &Home) -> Self {
        let mut file = Self {
            path: home.settings(),
            home: home.clone(),
            info: None,
            unsaved: Edits::new(),
            settings: Settings::default(),
            faults: Vec::new(),
            failure: None,
            notices: Vec::new(),
        };
        file.load();
        file
    }

    /// The settings in force.
    pub fn get(&self) -> &Settings {
        &self.settings
    }

    /// Applies a change at once, and saves just the keys that it altered. Returns whether all is saved.
    pub fn change(&mut self, change: impl FnOnce(&mut Settings)) -> bool {
        self.preview(change);
        self.save()
    }

    /// Applies a change without waiting for the disk, as while a slider is dragged. The next save includes it.
    pub fn preview(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        self.unsaved.extend(document::difference(&old, &self.settings));
    }

    /// Writes the unsaved changes into the file as it is now. Returns whether all is saved.
    pub fn save(&mut self) -> bool {
        if !self.unsaved.is_empty() {
            let error = self.write().err();
            let failure = error.as_ref().map(|error| Unsaved::new("settings", error));
            // Another console seldom keeps the lock for more than a moment, so that is no news.
            if let Some(error) =
                error.filter(|it| failure != self.failure && it.kind() != io::ErrorKind::WouldBlock)
            {
                self.notices.push(Notice::new(&self.path, format!("settings are not saved: {error}")));
            }
            self.failure = failure;
        }
        self.unsaved.is_empty()
    }

    /// Why the last [`save`](Self::save) failed, if trying again may help.
    pub fn unsaved(&self) -> Option<&Unsaved> {
        self.failure.as_ref()
    }

    /// Follows the file if it has changed, at almost no cost if not. Returns whether the settings did.
    pub fn refresh(&mut self) -> bool {
        if self.home.storage().info(&self.path) == self.info {
            return false;
        }
        let old = self.settings.clone();
        self.load();
        self.settings != old
    }

    /// What the player has not been told yet.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.notices)
    }

    fn write(&mut self) -> io::Result<()> {
        let _lock = self.home.storage().lock(self.home.config())?;
        let Some((mut document, line_end)) = self.load() else { return Ok(()) };
        document::edit(&mut document, &self.unsaved);
        let text = document.to_string().replace('\n', line_end);
        if text.len() > limits::TOML_FILE {
            return Err(io::Error::other("the file would be over the limit of 1 MiB"));
        }
        self.home.storage().replace(&self.path, text.as_bytes(), Durability::Now)?;
        self.unsaved.clear();
        self.load();
        Ok(())
    }

    /// Reads the file. Unless it must be left alone, gives it back for editing, with the line end that it uses.
    fn load(&mut self) -> Option<(toml_edit::DocumentMut, &'static str)> {
        self.info = self.home.storage().info(&self.path);
        let bytes = self.home.storage().read_or_empty(&self.path, limits::TOML_FILE);
        let reading = match bytes.as_deref().map(text::decode) {
            Ok(text) => document::read(&self.path, if text.trim().is_empty() { NEW_FILE } else { &text }),
            Err(error) => {
                let message = format!("cannot be read, so changes are not saved: {error}");
                Parsed { notices: vec![Notice::new(&self.path, message)], ..Parsed::default() }
            }
        };
        self.notices.extend(reading.notices.iter().filter(|notice| !self.faults.contains(notice)).cloned());
        self.faults = reading.notices;

        let kept = reading.values.iter().filter(|(key, _)| !self.unsaved.contains_key(*key));
        let changed = self.unsaved.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        if let Ok(settings) = document::assemble(kept.chain(changed)) {
            self.settings = settings;
        }
        Some((reading.editable?, if bytes.ok()?.contains(&b'\r') { "\r\n" } else { "\n" }))
    }
}
