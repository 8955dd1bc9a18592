//! The one reader of score files, the console's own and anyone else's.

use std::{collections::HashMap, ops::Range, path::Path};

use multicart_sdk::Player;

use super::{
    Row, ScoredGame, Sheet, Table,
    columns::{Column, Columns, Layout, VERSION},
    dates,
    numbers::{self, looks_like_score},
    records::{Record, Records},
    table::TableError,
    writer,
};
use crate::{Notice, names};

/// Past this many, bad lines are only counted.
const MAX_NOTICES: usize = 20;

/// Why a line gives no row.
#[derive(Debug, thiserror::Error)]
enum RowError {
    #[error("it stands above the header: move it below if it is a score, or else delete it")]
    AboveHeader,
    #[error("the line is cut short")]
    CutShort,
    #[error("the comma in the score could be a thousands separator or start a new column: remove it")]
    SplitNumber,
    #[error("the name holds a control character")]
    ControlInName,
    #[error(transparent)]
    Number(#[from] numbers::NumberError),
    #[error(transparent)]
    Date(#[from] dates::DateError),
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Why a file is read.
#[derive(Debug, Clone, Copy)]
pub enum Purpose<'a> {
    /// It is the console's own. A row ranks even if its date cannot be read.
    Ranking,
    /// Its rows are to be copied, by default to this table. A row that is in any doubt is left out.
    Import(&'a Table),
}

/// What a file holds, with its rows in the file's order, and what it takes to add to it.
pub struct Reading {
    pub sheet: Sheet,
    /// Where each table's rows are in the text, without their line ends.
    pub spans: HashMap<Table, Vec<Range<usize>>>,
    /// As it is at the end of the file.
    pub layout: Layout,
    /// The last one.
    pub header: Option<HeaderRow>,
    /// The most cells in any row.
    pub width: usize,
    /// Where the first row with a score starts, which is where a missing header belongs.
    pub first_row: usize,
    /// Where the last line starts, if it was cut short.
    pub torn: Option<usize>,
}

/// Fails only if no row can be trusted: the file is from a newer console, or its columns are in doubt.
pub fn read(path: &Path, text: &str, game: &ScoredGame, purpose: Purpose) -> Result<Reading, Notice> {
    let layout = Layout::of(text);
    let mut rows = RowReader {
        game,
        purpose,
        numbers: numbers::NumberHabits::default(),
        dates: dates::DateHabits::default(),
        places: HashMap::new(),
        known: HashMap::new(),
        tables: Vec::new(),
        spans: Vec::new(),
        sum: 0,
        count: 0,
        has_names: false,
    };
    let (mut width, mut narrowest, mut first_row) = (0, usize::MAX, None);
    let (columns, header) = walk(path, text, &layout, |columns, record| {
        let score = columns.cell(Column::Score, record);
        rows.numbers.learn(score);
        rows.dates.learn(columns.cell(Column::Date, record));
        width = width.max(record.width());
        if looks_like_score(score) {
            narrowest = narrowest.min(record.width());
            first_row.get_or_insert(record.offset);
        }
    })?;
    let usual_width = header.as_ref().map_or(narrowest, |header| header.width);

    let (mut notices, mut faults, mut torn) = (Vec::new(), 0, None);
    walk(path, text, &layout, |columns, record| {
        let scored = looks_like_score(columns.cell(Column::Score, record));
        let above_header = layout.header.is_some_and(|header| record.line < header);
        let at_end = record.offset + record.text.len() == text.len();
        let outcome = if !scored
            && (above_header || is_rule(record) || (rows.count == 0 && is_title(record, &layout)))
        {
            Ok(())
        } else if above_header && columns.version.is_none() {
            Err(RowError::AboveHeader)
        } else if at_end && columns.version.is_some() && Some(record.width()) <= columns.place(Column::Date) {
            torn = Some(record.offset);
            Err(RowError::CutShort)
        } else if layout.separator == b',' && record.width() > usual_width && is_split_number(columns, record)
        {
            Err(RowError::SplitNumber)
        } else {
            rows.take(columns, record)
        };
        if let Err(cause) = outcome {
            faults += 1;
            if faults <= MAX_NOTICES {
                notices.push(Notice::at(path, record.line, cause.to_string()));
            }
        }
    })?;
    if faults > MAX_NOTICES {
        notices.push(Notice::new(path, format!("{} more lines cannot be read", faults - MAX_NOTICES)));
    }
    let spans = rows.tables.iter().map(|(table, _)| table.clone()).zip(rows.spans).collect();
    let tables = rows.tables.into_iter().filter(|(_, rows)| !rows.is_empty()).collect();
    Ok(Reading {
        sheet: Sheet { tables, notices },
        spans,
        layout: Layout { columns, ..layout },
        header,
        width,
        first_row: first_row.unwrap_or(0),
        torn,
    })
}

/// Where a header is in the text, and how many cells it has.
pub struct HeaderRow {
    pub span: Range<usize>,
    pub width: usize,
}

/// Visits each row that is no header, with the columns in force there: files that were joined have several headers.
fn walk(
    path: &Path,
    text: &str,
    layout: &Layout,
    mut visit: impl FnMut(&Columns, &Record),
) -> Result<(Columns, Option<HeaderRow>), Notice> {
    let trust = |columns: &Columns, line: usize| match (columns.version, &columns.doubt) {
        (Some(version), _) if version > VERSION => {
            let message = format!("format {version} is from a newer Multicart, so the file is left as it is");
            Err(Notice::at(path, line, message))
        }
        (_, Some(doubt)) => Err(Notice::at(path, line, doubt)),
        _ => Ok(()),
    };
    let (mut columns, mut header) = (layout.columns.clone(), None);
    trust(&columns, layout.header.unwrap_or(1))?;
    let mut records = Records::new(text, layout.separator);
    records.expect_x_tetris(columns.suit_x_tetris());
    while let Some(record) = records.advance() {
        let score = columns.cell(Column::Score, record);
        let unscored = !score.starts_with(|c: char| c.is_ascii_digit());
        let header_here = unscored.then(|| Columns::from_header(record)).flatten();
        match header_here.filter(|named| named.is_sure() || *named == layout.columns) {
            Some(named) => {
                trust(&named, record.line)?;
                columns = named;
                header = Some(HeaderRow {
                    span: record.offset..record.offset + record.text.len(),
                    width: record.width(),
                });
                records.expect_x_tetris(columns.suit_x_tetris());
            }
            None => visit(&columns, record),
        }
    }
    Ok((columns, header))
}

/// Whether a row with no score, before the first that has one, is a title.
fn is_title(record: &Record, layout: &Layout) -> bool {
    let alone = layout.header.is_none() && record.filled() == 1 && !record.text.contains('\0');
    alone || record.text.starts_with("sep=")
}

/// A line of dashes or the like.
fn is_rule(record: &Record) -> bool {
    record.text.chars().all(|c| c.is_ascii_punctuation() || c.is_whitespace())
}

/// Whether the row is like `Ada,27,300`.
fn is_split_number(columns: &Columns, record: &Record) -> bool {
    let next = columns.place(Column::Score).map_or("", |place| record.cell(place + 1));
    columns.cell(Column::Score, record).len() <= 3 && next.len() == 3 && next.parse::<u16>().is_ok()
}

/// Turns records into rows, and sorts them into tables.
struct RowReader<'a> {
    game: &'a ScoredGame,
    purpose: Purpose<'a>,
    numbers: numbers::NumberHabits,
    dates: dates::DateHabits,
    /// Indices into `tables` by mode cell and options cell, which repeat from row to row.
    places: HashMap<String, HashMap<String, usize>>,
    known: HashMap<Table, usize>,
    tables: Vec<(Table, Vec<Row>)>,
    spans: Vec<Vec<Range<usize>>>,
    sum: i64,
    count: usize,
    /// Until a row has a name, one with none is no total, even if it equals the sum so far.
    has_names: bool,
}

impl RowReader<'_> {
    fn take(&mut self, columns: &Columns, record: &Record) -> Result<(), RowError> {
        let cell = |column| columns.cell(column, record);
        let place = self.place(cell(Column::Mode), cell(Column::Options))?;
        let (table, rows) = &mut self.tables[place];
        // Rows of an unknown mode are kept, since the mode may come back, and are reported once.
        let stray = if rows.is_empty() { self.game.check_mode(table) } else { Ok(()) };
        let score = self.numbers.read(cell(Column::Score), table.order)?;
        let name = if record.literal { cell(Column::Name) } else { writer::unguard(cell(Column::Name)) };
        let name = tidy(name)?;
        let is_total =
            ["", "total", "sum"].iter().any(|word| name.trim_end_matches(':').eq_ignore_ascii_case(word));
        self.has_names |= !name.is_empty();
        if is_total && self.has_names && self.count > 1 && score == self.sum && cell(Column::Date).is_empty()
        {
            return Ok(());
        }
        let date = self.dates.read(cell(Column::Date));
        if date.is_ok() || matches!(self.purpose, Purpose::Ranking) {
            let replay = Some(writer::unguard(cell(Column::Replay))).filter(|name| is_file_name(name));
            rows.push(Row {
                name: if name.is_empty() { names::UNNAMED.into() } else { name },
                score,
                date: date.clone().unwrap_or_default(),
                replay: replay.map(Into::into),
                seat: cell(Column::Seat)
                    .get(..1)
                    .and_then(|digit| Player::from_number(digit.parse().ok()?))
                    .unwrap_or(Player::ONE),
            });
            self.spans[place].push(record.offset..record.offset + record.text.len());
            (self.sum, self.count) = (self.sum.wrapping_add(score), self.count + 1);
        }
        date?;
        Ok(stray?)
    }

    fn place(&mut self, mode: &str, options: &str) -> Result<usize, RowError> {
        if let Some(&place) = self.places.get(mode).and_then(|places| places.get(options)) {
            return Ok(place);
        }
        let (mode_id, pairs) = (writer::unguard(mode), writer::unguard(options));
        let table = match self.purpose {
            Purpose::Ranking => self.game.table(mode_id, pairs, None)?,
            Purpose::Import(fallback) => {
                let table = self.game.table(mode_id, pairs, Some(fallback))?;
                self.game.check_mode(&table)?;
                table
            }
        };
        let place = *self.known.entry(table.clone()).or_insert_with(|| {
            self.tables.push((table, Vec::new()));
            self.spans.push(Vec::new());
            self.tables.len() - 1
        });
        self.places.entry(mode.into()).or_default().insert(options.into(), place);
        Ok(place)
    }
}

/// The name as it looks in a spreadsheet, so that the same one is not kept in two spellings.
fn tidy(name: &str) -> Result<String, RowError> {
    if name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Ok(name.into());
    }
    let name = names::compose(&name.replace(char::is_whitespace, " "));
    if name.contains(char::is_control) { Err(RowError::ControlInName) } else { Ok(name) }
}

/// Clearing deletes the replays that rows name, so a row must not be able to point outside their folder.
pub fn is_file_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':', '\0'])
}
