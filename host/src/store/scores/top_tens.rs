//! The best rows of every game, kept at hand for the screens.

use std::{
    collections::HashMap,
    fs, mem,
    thread::{self, JoinHandle},
};

use super::{Game, ScoreFile, Sheet, TOP};
use crate::store::{Home, Notice, sharing::Stamp};

/// A file longer than this, some 2,000 rows, is read on a thread so that it costs no frame.
const READ_AT_ONCE: u64 = 128 * 1024;

/// Top tens that follow their files. Only the ten best rows of each table are kept.
pub struct TopTens {
    home: Home,
    games: HashMap<String, Cached>,
    notices: Vec<Notice>,
}

struct Cached {
    game: Game,
    file: ScoreFile,
    stamp: Option<Stamp>,
    sheet: Sheet,
    loading: Option<JoinHandle<Sheet>>,
}

impl TopTens {
    pub fn new(home: &Home) -> Self {
        Self { home: home.clone(), games: HashMap::new(), notices: Vec::new() }
    }

    /// A game's top tens, for one `stat` if its file is unchanged. While a large file is being read, they are
    /// what they were before; [`TopTens::refresh`] says when that is over.
    pub fn get(&mut self, game: impl Into<Game>) -> &Sheet {
        let game = game.into();
        if self.games.get(&game.id).is_some_and(|cached| cached.game != game) {
            self.games.remove(&game.id);
        }
        let cached = self.games.entry(game.id.clone()).or_insert_with(|| {
            let file = ScoreFile::new(&self.home, game.clone());
            Cached { game, file, stamp: None, sheet: Sheet::default(), loading: None }
        });
        cached.follow(&mut self.notices);
        &cached.sheet
    }

    /// Follows the file of every game asked for so far. Returns whether any top ten changed.
    pub fn refresh(&mut self) -> bool {
        self.games.values_mut().fold(false, |changed, cached| changed | cached.follow(&mut self.notices))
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
    fn follow(&mut self, notices: &mut Vec<Notice>) -> bool {
        let mut fresh =
            self.loading.take_if(|thread| thread.is_finished()).and_then(|thread| thread.join().ok());
        let stamp = Stamp::of(self.file.path());
        if self.loading.is_none() && stamp != self.stamp {
            self.stamp = stamp;
            if fs::metadata(self.file.path()).is_ok_and(|file| file.len() > READ_AT_ONCE) {
                let file = self.file.clone();
                self.loading = thread::Builder::new().spawn(move || top_tens(&file)).ok();
            }
            if self.loading.is_none() {
                fresh = Some(top_tens(&self.file));
            }
        }
        let Some(fresh) = fresh.filter(|fresh| *fresh != self.sheet) else { return false };
        notices.extend(fresh.notices.iter().find(|notice| !self.sheet.notices.contains(notice)).cloned());
        self.sheet = fresh;
        true
    }
}

fn top_tens(file: &ScoreFile) -> Sheet {
    let mut sheet = file.read().unwrap_or_else(|notice| Sheet { notices: vec![notice], ..Sheet::default() });
    for rows in sheet.tables.values_mut() {
        rows.truncate(TOP);
        rows.shrink_to_fit();
    }
    sheet
}
