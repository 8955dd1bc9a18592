//! The best rows of every game, kept at hand for the screens.

use std::{
    collections::{HashMap, HashSet},
    mem,
};

use multicart_engine::{store::Home, system::FileInfo};

use super::{ScoreFile, ScoredGame, Sheet, TOP};
use crate::{
    Notice,
    tasks::{Task, Tasks},
};

/// A file longer than this, some 2,000 rows, is read in the background so that it costs no frame.
const READ_AT_ONCE: u64 = 128 * 1024;

/// Top tens that follow their files. Only the ten best rows of each table are kept.
pub struct TopTens {
    home: Home,
    tasks: Tasks,
    games: HashMap<String, Cached>,
    notices: Vec<Notice>,
}

/// How many names of a table have their own best kept at hand.
const MOST_OWN_BESTS: usize = 256;

struct Cached {
    game: ScoredGame,
    file: ScoreFile,
    info: Option<FileInfo>,
    sheet: Sheet,
    loading: Option<Task<Sheet>>,
}

impl TopTens {
    pub fn new(home: &Home, tasks: &Tasks) -> Self {
        Self { home: home.clone(), tasks: tasks.clone(), games: HashMap::new(), notices: Vec::new() }
    }

    /// A game's top tens, at almost no cost if its file is unchanged. While a large file is being read, they are
    /// what they were before; [`TopTens::refresh`] says when that is over.
    pub fn get(&mut self, game: impl Into<ScoredGame>) -> &Sheet {
        let game = game.into();
        if self.games.get(&game.id).is_some_and(|cached| cached.game != game) {
            self.games.remove(&game.id);
        }
        let cached = self.games.entry(game.id.clone()).or_insert_with(|| {
            let file = ScoreFile::new(&self.home, game.clone());
            Cached { game, file, info: None, sheet: Sheet::default(), loading: None }
        });
        cached.follow(&self.tasks, &mut self.notices);
        &cached.sheet
    }

    /// Follows the file of every game asked for so far. Returns whether any top ten changed.
    pub fn refresh(&mut self) -> bool {
        self.games
            .values_mut()
            .fold(false, |changed, cached| changed | cached.follow(&self.tasks, &mut self.notices))
    }

    /// Whether a large file is still being read.
    pub fn is_loading(&self) -> bool {
        self.games.values().any(|cached| cached.loading.is_some())
    }

    /// What the player has not been told yet: the first new fault of each file that was read.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.notices)
    }
}

impl Cached {
    fn follow(&mut self, tasks: &Tasks, notices: &mut Vec<Notice>) -> bool {
        let mut fresh = self.loading.as_ref().and_then(Task::take);
        self.loading.take_if(|_| fresh.is_some());
        let info = self.file.info();
        if self.loading.is_none() && info != self.info {
            self.info = info;
            if info.is_some_and(|info| info.length > READ_AT_ONCE) {
                let file = self.file.clone();
                self.loading = Some(tasks.spawn(move || top_tens(&file)));
            } else {
                fresh = Some(top_tens(&self.file));
            }
        }
        let Some(fresh) = fresh.filter(|fresh| *fresh != self.sheet) else { return false };
        notices.extend(fresh.notices.iter().find(|notice| !self.sheet.notices.contains(notice)).cloned());
        self.sheet = fresh;
        true
    }
}

/// Each table keeps its top ten, and below that the best row of each name.
fn top_tens(file: &ScoreFile) -> Sheet {
    let mut sheet = file.read().unwrap_or_else(|notice| Sheet { notices: vec![notice], ..Sheet::default() });
    for rows in sheet.tables.values_mut() {
        let (mut names, mut place) = (HashSet::new(), 0);
        rows.retain(|row| {
            place += 1;
            (names.len() < MOST_OWN_BESTS && names.insert(row.name.clone())) || place <= TOP
        });
        rows.shrink_to_fit();
    }
    sheet
}
