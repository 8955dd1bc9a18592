//! Working out a file's separator, and which column holds what.

use super::{
    dates,
    numbers::looks_like_score,
    records::{Record, Records},
};

/// The format that this console writes.
pub const VERSION: u32 = 1;
/// The version follows this in the header's last cell, where a spreadsheet neither drops nor reformats it.
pub const VERSION_HEADING: &str = "multicart format";

/// In order of preference.
const SEPARATORS: [u8; 4] = *b";\t,|";
/// How many rows it takes to tell a file's shape.
const SAMPLE: usize = 100;

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Name,
    Score,
    Mode,
    Options,
    Date,
    Replay,
    Seat,
}

impl Column {
    /// In the order of a new file.
    pub const ALL: [Self; 7] =
        [Self::Name, Self::Score, Self::Mode, Self::Options, Self::Date, Self::Replay, Self::Seat];

    /// The headings that mean this column, the most certain first. The first is the one that is written.
    #[rustfmt::skip]
    pub fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["name", "playername", "player", "names", "nickname", "username", "user", "navn", "spiller", "nome"],
            Self::Score => &[
                "score", "points", "highscore", "scores", "bestscore", "pts", "poeng", "poengsum", "punti", "punteggio",
                "time", "besttime", "tid", "result",
            ],
            Self::Mode => &["mode", "gamemode"],
            Self::Options => &["options"],
            Self::Date => &["date", "dateplayed", "played", "day", "when", "datetime", "timestamp", "dato", "data"],
            Self::Replay => &["replay"],
            Self::Seat => &["seat"],
        }
    }
}

/// Where each column is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Columns {
    places: [Option<usize>; Column::ALL.len()],
    /// The format's version, in a file that a console wrote.
    pub version: Option<u32>,
    /// Set if the columns cannot be trusted, with the reason.
    pub doubt: Option<String>,
}

impl Columns {
    pub fn place(&self, column: Column) -> Option<usize> {
        self.places[column as usize]
    }

    pub fn set(&mut self, column: Column, place: usize) {
        self.places[column as usize] = Some(place);
    }

    /// Empty if there is no such column.
    pub fn cell<'r>(&self, column: Column, record: &'r Record) -> &'r str {
        self.place(column).map_or("", |place| record.cell(place))
    }

    /// Whether they are those of the original X-Tetris.
    pub fn suit_x_tetris(&self) -> bool {
        [Column::Name, Column::Score, Column::Date].map(|column| self.place(column))
            == [Some(0), Some(1), Some(2)]
    }

    /// The columns that a header names, if this row is one.
    pub fn from_header(record: &Record) -> Option<Self> {
        let headings: Vec<_> = record.cells().map(bare).collect();
        let version =
            headings.iter().find_map(|heading| heading.strip_prefix(&bare(VERSION_HEADING))?.parse().ok());
        let mut columns = Self { version, ..Self::default() };
        for column in Column::ALL {
            let Some(word) =
                column.headings().iter().find(|word| headings.iter().any(|heading| heading == *word))
            else {
                continue;
            };
            let mut places = (0..headings.len()).filter(|&place| headings[place] == *word);
            columns.places[column as usize] = places.next();
            if places.next().is_some() && version.is_none() {
                columns.doubt =
                    Some(format!("two columns are headed {word:?}: rename the one that is not meant"));
            }
        }
        if version.is_none() {
            return columns.place(Column::Score).is_some().then_some(columns);
        }
        let known = columns.places.iter().flatten().count() + 1;
        let has_unknown = headings.iter().filter(|heading| !heading.is_empty()).count() > known;
        for column in [Column::Name, Column::Score] {
            let is_taken = columns.places.contains(&Some(column as usize));
            let is_left_out = column == Column::Name && is_taken && !has_unknown;
            if columns.place(column).is_none() && !is_left_out {
                // In the console's own header, a misspelt heading is known by its place.
                if is_taken {
                    columns.doubt = Some(format!("the header has no {:?} column", column.headings()[0]));
                }
                columns.set(column, column as usize);
            }
        }
        Some(columns)
    }

    /// Whether the row that gave these columns can only be a header. One that names no names may be a title.
    pub fn is_sure(&self) -> bool {
        self.version.is_some() || self.place(Column::Name).is_some()
    }

    /// Whether the rows bear out a header that has no heading for names: its scores are there, and no names are.
    fn suit_nameless(&self, rows: &[Record]) -> bool {
        let unheaded =
            Self::from_contents(rows).place(Column::Name).filter(|&it| !self.places.contains(&Some(it)));
        let scored: Vec<_> =
            rows.iter().filter(|row| looks_like_score(self.cell(Column::Score, row))).collect();
        let is_name = |cell: &str| !cell.is_empty() && !looks_like_score(cell);
        let has_names = unheaded.is_some_and(|place| scored.iter().any(|row| is_name(row.cell(place))));
        !has_names && (!scored.is_empty() || rows.len() == 1)
    }

    /// The columns of a file with no header, judged by what its rows hold.
    fn from_contents(rows: &[Record]) -> Self {
        let rows: Vec<_> = rows.iter().filter(|row| row.cells().any(looks_like_score)).collect();
        let mostly = |place: usize, test: fn(&str) -> bool| {
            let filled = || rows.iter().map(|row| row.cell(place)).filter(|cell| !cell.is_empty());
            2 * filled().filter(|cell| test(cell)).count() > filled().count()
        };
        let margin = |row: &&Record| row.cells().take_while(|cell| cell.is_empty()).count();
        let first = rows.iter().filter(|row| row.filled() > 1).map(margin).min().unwrap_or(0);
        // Before a score and a date, an empty column is that of the names.
        let nameless = mostly(first, looks_like_score) && mostly(first + 1, dates::looks_like_date);
        let mut columns = Self::default();
        let only_scores = !rows.is_empty() && rows.iter().all(|row| row.width() == 1);
        if only_scores || (nameless && first == 0) {
            columns.set(Column::Score, 0);
            columns.places[Column::Date as usize] = nameless.then_some(1);
            return columns;
        }
        let first = first - usize::from(nameless);
        let numeric = [0, 1, 2].map(|step| mostly(first + step, looks_like_score));
        let swapped = numeric[0] && !numeric[1];

        columns.set(Column::Name, first + usize::from(swapped));
        columns.set(Column::Score, first + usize::from(!swapped));
        if swapped && numeric[2] {
            columns.doubt =
                Some("two columns could be the score: add a header, such as rank;name;score".into());
        } else if mostly(first + 2, dates::looks_like_date) {
            columns.set(Column::Date, first + 2);
        } else if !swapped
            && !rows.is_empty()
            && rows.iter().any(|row| row.width() > first + Column::ALL.len())
        {
            // These are rows that the console wrote, in a file whose header has been removed.
            if mostly(first + Column::Seat as usize, |seat| matches!(seat, "1" | "2" | "3" | "4")) {
                Column::ALL.into_iter().for_each(|column| columns.set(column, first + column as usize));
            }
        }
        columns
    }
}

/// A heading without its case, punctuation or `(unit)`.
fn bare(heading: &str) -> String {
    let heading = heading.split(['(', '[']).next().unwrap_or_default();
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// How a file is laid out.
#[derive(Debug, Clone)]
pub struct Layout {
    pub separator: u8,
    pub columns: Columns,
    /// The line of the first header.
    pub header: Option<usize>,
}

impl Layout {
    pub fn of(text: &str) -> Self {
        let fits = SEPARATORS.map(|separator| Self::with(text, separator));
        let best = fits.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.expect("there are separators").0
    }

    /// The layout if this is the separator, and how well that fits.
    fn with(text: &str, separator: u8) -> (Self, (bool, usize)) {
        let mut records = Records::new(text, separator);
        let mut rows: Vec<_> = std::iter::from_fn(|| records.advance().cloned()).take(SAMPLE).collect();
        // Sorting in a spreadsheet can take the header anywhere.
        if let Some(row) = versioned_line(text, separator) {
            rows.push(row);
        }
        let headers = || rows.iter().filter_map(|row| Some((row.line, Columns::from_header(row)?)));
        // A title such as "High scores" may stand above a header with no names, so the later of the two is taken.
        let nameless = || {
            let (_, last) = headers().rfind(|(_, columns)| columns.suit_nameless(&rows))?;
            // Files that were joined repeat their header.
            headers().find(|(_, earlier)| *earlier == last)
        };
        let header = headers().find(|(_, columns)| columns.is_sure()).or_else(nameless);
        let (header, columns) = match header {
            Some((line, columns)) => (Some(line), columns),
            None => (None, Columns::from_contents(&rows)),
        };
        let fitting = |row: &&Record| row.width() > 1 && looks_like_score(columns.cell(Column::Score, row));
        let is_header = |row: &&Record| Some(row.line) == header;
        // Any line of one word could be a header, whatever the separator.
        let is_split = rows.iter().find(is_header).is_some_and(|row| row.width() > 1);
        let fit = (is_split, rows.iter().filter(fitting).count());
        (Self { separator, columns, header }, fit)
    }
}

fn versioned_line(text: &str, separator: u8) -> Option<Record<'_>> {
    let start = text[..text.find(VERSION_HEADING)?].rfind('\n').map_or(0, |end| end + 1);
    let mut record = Records::new(&text[start..], separator).advance()?.clone();
    record.line = multicart_engine::text::line_at(text, start);
    Some(record)
}
