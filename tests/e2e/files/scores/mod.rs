mod keeping;
mod reading;

use std::{collections::BTreeMap, fs};

use multicart_engine::store::Home;
use multicart_sdk::Player;
use multicart_shell::{Notice, scores::*};
use tempfile::TempDir;

/// A player's folder with a game that has a mode for points, with a ranked size, and one for time.
struct Console {
    folder: TempDir,
    home: Home,
    file: ScoreFile,
}

fn classic(size: i64) -> Table {
    Table { mode: "classic".into(), options: [("size".into(), size.into())].into(), order: Order::Points }
}

fn sprint() -> Table {
    Table { mode: "sprint".into(), options: BTreeMap::new(), order: Order::Time }
}

fn game() -> ScoredGame {
    ScoredGame { id: "demo".into(), modes: vec![classic(4), sprint()] }
}

fn row(name: &str, score: i64) -> Row {
    Row { name: name.into(), score, date: "2026-03-04".parse().ok(), replay: None, seat: Player::ONE }
}

impl Console {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let home = multicart::system::home_at(folder.path());
        Self { file: ScoreFile::new(&home, game()), home, folder }
    }

    fn with(text: impl AsRef<[u8]>) -> Self {
        let console = Self::new();
        fs::create_dir_all(console.home.scores()).unwrap();
        fs::write(console.file.path(), text).unwrap();
        console
    }

    fn text(&self) -> String {
        fs::read_to_string(self.file.path()).unwrap()
    }

    fn import(&self, text: impl AsRef<[u8]>, table: &Table) -> Result<Imported, Notice> {
        let source = self.folder.path().join("theirs.csv");
        fs::write(&source, text).unwrap();
        self.file.import(&source, table)
    }

    /// `name score`, best first.
    fn ranking(&self, table: &Table) -> Vec<String> {
        self.file
            .read()
            .unwrap()
            .rows(table)
            .iter()
            .map(|row| format!("{} {}", row.name, row.score))
            .collect()
    }
}

fn lines(notices: &[Notice]) -> Vec<usize> {
    notices.iter().filter_map(|notice| notice.line).collect()
}
