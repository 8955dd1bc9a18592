//! What stands on the shelf, and in which order: by folder, by favour, by recency or by a search.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use multicart_engine::store::Home;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    catalog::{Catalog, Entry},
    screens::Context,
    shelf_file::{ShelfOrder, ShelfState},
};

/// How many of a folder's games show on it.
const SAMPLES: usize = 4;

/// Which games are shown while nothing is searched for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ShelfView {
    /// By its path in the cartridge folder, which is empty for the top.
    Folder(PathBuf),
    Favourites,
    Recent,
    /// The ids of those that were just dropped on the window.
    Added(Vec<String>),
}

impl Default for ShelfView {
    fn default() -> Self {
        Self::Folder(PathBuf::new())
    }
}

#[derive(Debug, Clone)]
pub enum ShelfItem {
    /// With how many games lie in it at any depth, and the first few.
    Folder {
        path: PathBuf,
        count: usize,
        samples: Vec<Entry>,
    },
    Game(Entry),
    AddGames,
}

impl ShelfItem {
    pub fn title(&self) -> String {
        match self {
            Self::Folder { path, .. } => path.file_name().unwrap_or_default().display().to_string(),
            Self::Game(entry) => entry.title(),
            Self::AddGames => "Add games".into(),
        }
    }

    pub fn entry(&self) -> Option<&Entry> {
        if let Self::Game(entry) = self { Some(entry) } else { None }
    }

    /// The letter that a game is filed under, or `#`.
    pub fn initial(&self) -> Option<char> {
        let first = fold(&self.entry()?.title()).chars().find(|letter| letter.is_alphanumeric());
        first.filter(|letter| letter.is_alphabetic()).map_or(Some('#'), |letter| letter.to_uppercase().next())
    }

    /// Where it is among these, though its files may have changed.
    pub fn place_in(&self, items: &[Self]) -> Option<usize> {
        let is_same = |other: &Self, by_path: bool| match (self, other) {
            (Self::Folder { path, .. }, Self::Folder { path: other, .. }) => path == other,
            (Self::Game(one), Self::Game(other)) => {
                one.id == other.id && (!by_path || one.path() == other.path())
            }
            (Self::AddGames, Self::AddGames) => true,
            _ => false,
        };
        [true, false].into_iter().find_map(|by_path| items.iter().position(|other| is_same(other, by_path)))
    }
}

/// What is worked out of an entry once, so that a search or a sorting only compares.
struct Filed {
    entry: Entry,
    folder: PathBuf,
    /// These three are folded, and the first two have only letters and digits.
    title: String,
    id: String,
    about: String,
}

/// A catalog, made ready for listing.
#[derive(Default)]
pub struct Finder {
    catalog: Arc<Catalog>,
    games: Vec<Filed>,
    may_add_games: bool,
}

impl Finder {
    pub fn new(cx: &Context) -> Self {
        let (catalog, top) = (cx.catalog(), cx.system.home.cartridges());
        let file = |entry: &Entry| {
            let folder = entry.path().and_then(|path| path.parent()?.strip_prefix(&top).ok());
            let folder = folder.map(Path::to_owned).unwrap_or_default();
            let description = entry.manifest.as_ref().map_or("", |manifest| &manifest.description);
            let about = fold(&folder.to_string_lossy()) + " " + &fold(description);
            Filed { entry: entry.clone(), folder, title: bare(&entry.title()), id: bare(&entry.id), about }
        };
        Self {
            catalog: catalog.clone(),
            games: catalog.entries().iter().map(file).collect(),
            may_add_games: !cx.is_in_page,
        }
    }

    pub fn is_of(&self, catalog: &Arc<Catalog>) -> bool {
        Arc::ptr_eq(&self.catalog, catalog)
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The folder in which the game with this id stands.
    pub fn folder_of(&self, id: &str) -> Option<&Path> {
        self.games.iter().find(|game| game.entry.id == id).map(|game| game.folder.as_path())
    }

    pub fn view(&self, view: &ShelfView, state: &ShelfState, home: &Home) -> Vec<ShelfItem> {
        let mut games = self.sorted(state, home);
        match view {
            ShelfView::Folder(folder) => return in_folder(&games, folder, self.may_add_games),
            ShelfView::Favourites => games.retain(|game| state.favourites.contains(&game.entry.id)),
            ShelfView::Added(ids) => {
                let ids: HashSet<_> = ids.iter().collect();
                games.retain(|game| ids.contains(&game.entry.id));
            }
            ShelfView::Recent => {
                let find = |id: &String| self.games.iter().find(|game| game.entry.id == *id);
                games = state.recent.iter().filter_map(find).collect();
            }
        }
        games.into_iter().map(item).collect()
    }

    /// The games of every folder that have all of these words, the likeliest first.
    pub fn search(&self, text: &str) -> Vec<ShelfItem> {
        let (whole, words) = (bare(text), Vec::from_iter(text.split_whitespace().map(bare)));
        let distance = |game: &Filed| {
            let is_named = |word: &String| game.title.contains(word) || game.id.contains(word);
            let tests = [
                game.title == whole,
                game.title.starts_with(&whole),
                words.iter().all(is_named),
                words.iter().all(|word| is_named(word) || game.about.contains(word)),
            ];
            tests.iter().position(|passed| *passed)
        };
        let mut found: Vec<_> = self.games.iter().filter_map(|game| Some((distance(game)?, game))).collect();
        found.sort_by_key(|(distance, _)| *distance);
        found.into_iter().map(|(_, game)| item(game)).collect()
    }

    fn sorted(&self, state: &ShelfState, home: &Home) -> Vec<&Filed> {
        let mut games: Vec<_> = self.games.iter().collect();
        match state.sort {
            ShelfOrder::Standard => {}
            ShelfOrder::Title => games.sort_by(|one, other| one.title.cmp(&other.title)),
            ShelfOrder::MostPlayed => games.sort_by_key(|game| Reverse(state.plays.get(&game.entry.id))),
            ShelfOrder::Newest => games.sort_by_cached_key(|game| {
                Reverse(game.entry.path().and_then(|path| home.storage().info(path)?.modified))
            }),
        }
        games
    }
}

fn item(game: &Filed) -> ShelfItem {
    ShelfItem::Game(game.entry.clone())
}

/// Its folders, its games, and at the top the way to add more.
fn in_folder(games: &[&Filed], folder: &Path, may_add_games: bool) -> Vec<ShelfItem> {
    let (mut inner, mut here) = (BTreeMap::<_, Vec<&Entry>>::new(), Vec::new());
    for game in games {
        match game.folder.strip_prefix(folder).map(|rest| rest.iter().next()) {
            Ok(Some(name)) => {
                inner.entry((fold(&name.to_string_lossy()), name)).or_default().push(&game.entry)
            }
            Ok(None) => here.push(item(game)),
            Err(_) => {}
        }
    }
    let folders = inner.into_iter().map(|((_, name), games)| ShelfItem::Folder {
        path: folder.join(name),
        count: games.len(),
        samples: games.into_iter().take(SAMPLES).cloned().collect(),
    });
    folders
        .chain(here)
        .chain((may_add_games && folder.as_os_str().is_empty()).then_some(ShelfItem::AddGames))
        .collect()
}

/// The start of a text, in small letters and without accents.
fn fold(text: &str) -> String {
    text.chars()
        .take(200)
        .nfd()
        .filter(|letter| !is_combining_mark(*letter))
        .flat_map(char::to_lowercase)
        .collect()
}

/// Folded, and with only its letters and digits, so that "xtetris" finds X-Tetris.
fn bare(text: &str) -> String {
    fold(text).replace(|letter: char| !letter.is_alphanumeric(), "")
}
