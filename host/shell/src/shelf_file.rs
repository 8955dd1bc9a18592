//! `shelf.toml`: the favourites, what was played when and how often, and the order of the shelf.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    io, mem,
    path::PathBuf,
};

use multicart_engine::{
    limits::TOML_FILE,
    store::{Home, Unsaved, saves},
    system::{Durability, FileInfo, too_large},
    text,
};
use serde::{Deserialize, Serialize};

use crate::Notice;

const VERSION: u32 = 1;
/// How many games count as recently played.
const RECENT: usize = 30;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ShelfOrder {
    /// The bundled games, and then the others by title.
    #[default]
    Standard,
    Title,
    MostPlayed,
    Newest,
}

/// What the shelf remembers. Games are named by id, and need not be installed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShelfState {
    version: u32,
    pub sort: ShelfOrder,
    pub favourites: BTreeSet<String>,
    /// The last played first.
    pub recent: Vec<String>,
    /// How often each game has been started or continued.
    pub plays: BTreeMap<String, u32>,
}

impl Default for ShelfState {
    fn default() -> Self {
        let (sort, favourites, recent, plays) = Default::default();
        Self { version: VERSION, sort, favourites, recent, plays }
    }
}

#[derive(Debug, Clone)]
enum ShelfEdit {
    Played(String),
    Favourite(String, bool),
    Sort(ShelfOrder),
}

impl ShelfEdit {
    fn apply(&self, state: &mut ShelfState) {
        match self {
            Self::Played(id) => {
                state.recent.retain(|other| other != id);
                state.recent.insert(0, id.clone());
                state.recent.truncate(RECENT);
                let plays = state.plays.entry(id.clone()).or_default();
                *plays = plays.saturating_add(1);
            }
            Self::Favourite(id, true) => drop(state.favourites.insert(id.clone())),
            Self::Favourite(id, false) => drop(state.favourites.remove(id)),
            Self::Sort(order) => state.sort = *order,
        }
    }
}

/// The file's state, under whatever edits are not saved yet. Each edit is made to the file as it is at that moment, so
/// another console's edits survive.
pub struct ShelfFile {
    home: Home,
    info: Option<FileInfo>,
    state: ShelfState,
    edits: Vec<ShelfEdit>,
    /// There is an edit that no save has tried yet.
    is_due: bool,
    failure: Option<Unsaved>,
    /// Why the file cannot be read, and whether the player has yet to be told.
    fault: Option<(Notice, bool)>,
    revision: u64,
}

impl ShelfFile {
    /// Reads the file, if there is one. Nothing is written until something changes.
    pub fn open(home: &Home) -> Self {
        let (info, state, edits, is_due, failure, fault, revision) = Default::default();
        let mut file = Self { home: home.clone(), info, state, edits, is_due, failure, fault, revision };
        file.load();
        file
    }

    pub fn get(&self) -> &ShelfState {
        &self.state
    }

    /// A number that changes whenever [`get`](Self::get) does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn note_played(&mut self, id: &str) {
        self.edit(ShelfEdit::Played(id.into()));
    }

    pub fn set_favourite(&mut self, id: &str, is_favourite: bool) {
        self.edit(ShelfEdit::Favourite(id.into(), is_favourite));
    }

    pub fn set_order(&mut self, order: ShelfOrder) {
        self.edit(ShelfEdit::Sort(order));
    }

    /// Whether there is an edit that no [`save`](Self::save) has tried yet.
    pub fn is_due(&self) -> bool {
        self.is_due
    }

    pub fn save(&mut self) {
        self.is_due = false;
        if !self.edits.is_empty() {
            // What was played last is not worth a warning. It is written with the next edit, or as the console closes.
            let is_players_own = self.edits.iter().any(|edit| !matches!(edit, ShelfEdit::Played(_)));
            let error = self.write(if is_players_own { Durability::Now } else { Durability::Soon }).err();
            self.failure = error.filter(|_| is_players_own).map(|error| Unsaved::new("shelf", &error));
        }
    }

    /// Why the last [`save`](Self::save) failed, if trying again may help.
    pub fn unsaved(&self) -> Option<&Unsaved> {
        self.failure.as_ref()
    }

    /// Follows the file if it has changed, at almost no cost if not.
    pub fn refresh(&mut self) {
        if self.home.storage().info(&self.path()) != self.info {
            self.load();
        }
    }

    /// What is wrong with the file, once.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.fault.as_mut().and_then(|(notice, is_news)| mem::take(is_news).then(|| notice.clone()))
    }

    fn path(&self) -> PathBuf {
        self.home.config().join("shelf.toml")
    }

    fn edit(&mut self, edit: ShelfEdit) {
        edit.apply(&mut self.state);
        self.edits.push(edit);
        (self.is_due, self.revision) = (true, self.revision + 1);
    }

    fn write(&mut self, durability: Durability) -> io::Result<()> {
        let _lock = self.home.storage().lock(self.home.config())?;
        self.load();
        if self.fault.is_none() {
            let text = toml::to_string(&self.state).map_err(io::Error::other)?;
            if text.len() > TOML_FILE {
                return Err(too_large(TOML_FILE));
            }
            self.home.storage().replace(&self.path(), text.as_bytes(), durability)?;
            self.info = self.home.storage().info(&self.path());
            self.edits.clear();
        }
        Ok(())
    }

    fn load(&mut self) {
        self.info = self.home.storage().info(&self.path());
        let read = if self.info.is_some() { self.read() } else { Ok(self.first_state()) };
        let told = self.fault.take().filter(|(_, is_news)| !is_news).map(|(notice, _)| notice);
        self.fault = read.as_ref().err().map(|notice| (notice.clone(), told.as_ref() != Some(notice)));
        let mut state = read.unwrap_or_default();
        self.edits.iter().for_each(|edit| edit.apply(&mut state));
        if state != self.state {
            (self.state, self.revision) = (state, self.revision + 1);
        }
    }

    fn read(&self) -> Result<ShelfState, Notice> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = self.path();
        let fault = |line, cause: &dyn std::fmt::Display| Notice {
            line,
            ..Notice::new(&path, format!("{cause}. The file is left as it is, so favourites are not saved"))
        };
        let text =
            text::decode(&self.home.storage().read(&path, TOML_FILE).map_err(|error| fault(None, &error))?);
        match toml::from_str(&text) {
            Ok(Versioned { version }) if version > VERSION => {
                Err(fault(None, &format_args!("format {version} is from a newer Multicart")))
            }
            _ => toml::from_str(&text).map_err(|error| {
                fault(error.span().map(|span| text::line_at(&text, span.start)), &error.message())
            }),
        }
    }

    /// Before there is a file, the folders of saved games tell what was played last.
    fn first_state(&self) -> ShelfState {
        let mut recent = saves::games_with_saves(&self.home);
        let changed = |id: &String| self.home.storage().info(&self.home.saves().join(id))?.modified;
        recent.sort_by_cached_key(|id| Reverse(changed(id)));
        recent.truncate(RECENT);
        ShelfState { recent, ..ShelfState::default() }
    }
}
