//! The files in `history/ID/`: one line for each finished game, which outlasts the game's replay.
//!
//! There is a file for each month, so that adding a game costs no more after years of play.

use std::{
    collections::{BTreeMap, HashSet},
    io,
    path::{Path, PathBuf},
};

use jiff::civil::{Date, Time};
use multicart_engine::{
    cartridge::{Manifest, Rank, title_from},
    limits::HISTORY_FILE,
    play::{Occupant, journal::Journal},
    store::Home,
    system::{Durability, Lock, too_large},
    text,
};
use multicart_sdk::{Outcome, Player, Stat};
use serde::{Deserialize, Serialize};

use crate::{Notice, scores::is_file_name};

const VERSION: u32 = 1;
const EXTENSION: &str = "jsonl";

/// The first line of a file.
#[derive(Serialize, Deserialize)]
struct VersionLine {
    multicart_history: u32,
}

/// What is known of one finished game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    /// The file name of its replay, which identifies the game even after that file has gone.
    pub replay: String,
    /// When it ended, where the player was.
    pub date: Option<Date>,
    pub time: Option<Time>,
    pub mode: String,
    /// What the mode's scores are.
    #[serde(default)]
    pub rank: Rank,
    /// The day whose challenge it was.
    pub daily: Option<Date>,
    pub players: Vec<String>,
    pub scores: Vec<i64>,
    pub outcome: Option<Outcome>,
    /// `None` until they are known. Running the replay gives them.
    pub stats: Option<Vec<Stat>>,
}

impl Logged {
    /// All that a journal says, if its game has ended. A person with no name in `names` is called by their seat.
    pub fn of(
        journal: &Journal,
        replay: &Path,
        manifest: Option<&Manifest>,
        names: &[String],
    ) -> Option<Self> {
        let (plan, ending) = (&journal.header.plan, journal.ending.as_ref()?);
        let name = |(player, seat): (Player, &Occupant)| match (seat, names.get(player.index())) {
            (Occupant::Bot(level), _) => format!("{} CPU", title_from(level)),
            (_, Some(name)) => name.clone(),
            (Occupant::Remote, None) => "Opponent".into(),
            (_, None) => format!("Player {}", player.number()),
        };
        let mode = manifest.and_then(|manifest| manifest.mode(Some(&plan.mode)).ok());
        Some(Self {
            replay: replay.file_name()?.to_str()?.into(),
            mode: plan.mode.clone(),
            rank: mode.map(|mode| mode.rank).unwrap_or_default(),
            daily: plan.daily,
            players: plan.players().zip(&plan.seats).map(name).collect(),
            scores: ending.scores.clone(),
            outcome: Some(ending.outcome),
            ..Self::default()
        })
    }

    /// Gives its first players these names.
    pub fn rename(&mut self, names: &[String]) {
        self.players.iter_mut().zip(names).for_each(|(old, new)| old.clone_from(new));
    }

    fn line(&self) -> String {
        serde_json::to_string(self).expect("it has no map, and so no key that JSON refuses")
    }
}

/// One cartridge's finished games. Every change takes its turn with other consoles, and leaves a file wholly old or
/// wholly new. Lines that cannot be read stay as they are.
#[derive(Clone)]
pub struct Logbook {
    home: Home,
    id: String,
}

impl Logbook {
    /// This reads and writes nothing.
    pub fn new(home: &Home, id: &str) -> Self {
        Self { home: home.clone(), id: id.into() }
    }

    /// Every game by the name of its replay, and what could not be read.
    pub fn read(&self) -> (BTreeMap<String, Logged>, Vec<Notice>) {
        let (mut games, mut notices) = (BTreeMap::<String, Logged>::new(), Vec::new());
        for path in self.files() {
            let lines =
                self.lines(&path).map_err(|error| Notice::new(&path, format!("cannot be read: {error}")));
            let mut first_fault = lines.as_ref().err().cloned();
            for (line, number) in lines.iter().flatten().zip(1..) {
                match serde_json::from_str::<Logged>(line) {
                    // A game that was filed again after a kill can be in two months, with its statistics in one.
                    Ok(game) if games.get(&game.replay).is_some_and(|known| known.stats.is_some()) => {}
                    Ok(game) => drop(games.insert(game.replay.clone(), game)),
                    Err(_) if line.trim().is_empty() || version_in(line).is_some() => {}
                    Err(_) => {
                        _ = first_fault.get_or_insert(Notice::at(&path, number, "this game cannot be read"))
                    }
                }
            }
            notices.extend(first_fault);
        }
        (games, notices)
    }

    /// Adds a game, unless it is there. If its month's file is full or from a newer console, the game is left out, and
    /// its replay stands for it.
    pub fn add(&self, game: &Logged) -> io::Result<()> {
        let _lock = self.lock()?;
        match self.write([game].into_iter(), false) {
            Err(error)
                if matches!(error.kind(), io::ErrorKind::FileTooLarge | io::ErrorKind::InvalidData) =>
            {
                Ok(())
            }
            written => written,
        }
    }

    /// Writes games in place of what is there of them. Those whose replays have been deleted are left out.
    pub fn update(&self, games: &[Logged]) -> io::Result<()> {
        let _lock = self.lock()?;
        let has_replay = |game: &&Logged| self.home.storage().info(&self.replay_path(&game.replay)).is_some();
        self.write(games.iter().filter(has_replay), true)
    }

    /// Puts the names of a game right, if it is there.
    pub fn rename(&self, replay: &str, names: &[String]) -> io::Result<()> {
        let Some(mut game) = self.read().0.remove(replay) else { return Ok(()) };
        game.rename(names);
        self.update(&[game])
    }

    /// Deletes these games and their replays.
    pub fn delete(&self, replays: &HashSet<&str>) -> Result<(), Notice> {
        if replays.is_empty() {
            return Ok(());
        }
        let undeletable = |path: &Path, error| Notice::new(path, format!("cannot be deleted: {error}"));
        let _lock = self.lock().map_err(|error| undeletable(&self.folder(), error))?;
        // A name that someone has edited must not reach outside the folder.
        for path in replays.iter().filter(|name| is_file_name(name)).map(|name| self.replay_path(name)) {
            match self.home.storage().remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(undeletable(&path, error));
                }
                _ => {}
            }
        }
        let is_doomed = |line: &str| {
            serde_json::from_str::<Logged>(line).is_ok_and(|game| replays.contains(&*game.replay))
        };
        for path in self.files() {
            self.edit(&path, |lines| lines.retain(|line| !is_doomed(line)))
                .map_err(|error| Notice::new(&path, format!("cannot be changed: {error}")))?;
        }
        Ok(())
    }

    fn replay_path(&self, name: &str) -> PathBuf {
        self.home.replays().join(&self.id).join(name)
    }

    fn folder(&self) -> PathBuf {
        self.home.history().join(&self.id)
    }

    fn lock(&self) -> io::Result<Lock> {
        self.home.storage().lock(&self.home.history())
    }

    /// The oldest first.
    fn files(&self) -> Vec<PathBuf> {
        let mut files = self.home.storage().list(&self.folder()).unwrap_or_default();
        files.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        files.sort();
        files
    }

    fn lines(&self, path: &Path) -> io::Result<Vec<String>> {
        let text = text::decode(&self.home.storage().read_or_empty(path, HISTORY_FILE)?);
        match text.lines().find(|line| !line.trim().is_empty()).and_then(version_in) {
            Some(version) if version > VERSION => Err(io::Error::new(
                io::ErrorKind::InvalidData,
                format!("format {version} is from a newer Multicart"),
            )),
            _ => Ok(text.lines().map(String::from).collect()),
        }
    }

    /// The caller holds the lock.
    fn write<'a>(&self, games: impl Iterator<Item = &'a Logged>, overwrite: bool) -> io::Result<()> {
        let mut months = BTreeMap::<String, Vec<&Logged>>::new();
        for game in games {
            let month = game.date.map_or_else(|| "undated".into(), |date| date.strftime("%Y-%m").to_string());
            months.entry(month).or_default().push(game);
        }
        months.into_iter().try_for_each(|(month, games)| {
            self.edit(&self.folder().join(format!("{month}.{EXTENSION}")), |lines| {
                for game in games {
                    // Looking for the name as text first saves parsing the other lines.
                    let quoted = serde_json::Value::from(&*game.replay).to_string();
                    let is_same = |line: &str| {
                        line.contains(&quoted)
                            && serde_json::from_str::<Logged>(line).is_ok_and(|it| it.replay == game.replay)
                    };
                    match lines.iter_mut().find(|line| is_same(line)) {
                        Some(line) if overwrite => *line = game.line(),
                        Some(_) => {}
                        None => lines.push(game.line()),
                    }
                }
            })
        })
    }

    /// Writes the file only if its lines change. The caller holds the lock.
    fn edit(&self, path: &Path, change: impl FnOnce(&mut Vec<String>)) -> io::Result<()> {
        let old = self.lines(path)?;
        let mut lines = old.clone();
        change(&mut lines);
        if lines == old {
            return Ok(());
        }
        if old.is_empty() {
            lines.insert(0, serde_json::to_string(&VersionLine { multicart_history: VERSION })?);
        }
        let text = lines.join("\n") + "\n";
        if text.len() > HISTORY_FILE {
            return Err(too_large(HISTORY_FILE));
        }
        self.home.storage().replace(path, text.as_bytes(), Durability::Now)
    }
}

fn version_in(line: &str) -> Option<u32> {
    serde_json::from_str::<VersionLine>(line).ok().map(|line| line.multicart_history)
}
