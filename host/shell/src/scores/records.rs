//! Cutting text into rows of cells, so that a stray quote costs one line and not the rest of the file.

use std::io::{Cursor, SeekFrom};

use csv::StringRecord;

/// A quoted cell may run over this many lines. One that is open for longer was never closed.
const MAX_LINES_IN_A_CELL: usize = 50;

/// One row of a file.
#[derive(Debug, Clone, Default)]
pub struct Record<'a> {
    /// Its first line, counted from 1.
    pub line: usize,
    /// Where `text` starts in the file.
    pub offset: usize,
    /// Without its line end.
    pub text: &'a str,
    /// Whether it has the shape that the original X-Tetris wrote, with a name that is to be taken literally.
    pub literal: bool,
    cells: StringRecord,
}

impl Record<'_> {
    /// A cell without the space around it. Past the last, an empty one.
    pub fn cell(&self, index: usize) -> &str {
        let raw = self.cells.get(index).unwrap_or_default();
        let text = raw.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        // After `; ` the csv crate takes quotes for part of the text.
        let padded = !self.literal && raw.starts_with(' ');
        text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).filter(|_| padded).unwrap_or(text)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|index| self.cell(index))
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }
}

/// The rows of a text, but for blank ones and `# comments`.
pub struct Records<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    separator: u8,
    x_tetris: bool,
    csv: csv::Reader<Cursor<&'a [u8]>>,
    record: Record<'a>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        let csv =
            builder.delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default());
        Self {
            text,
            offset: 0,
            line: 1,
            separator,
            x_tetris: separator == b';',
            csv,
            record: Record::default(),
        }
    }

    /// Says whether the columns are such that a line could be the original X-Tetris's.
    pub fn expect_x_tetris(&mut self, possible: bool) {
        self.x_tetris = possible && self.separator == b';';
    }

    /// The next row, in a buffer that is used again for the one after.
    pub fn advance(&mut self) -> Option<&Record<'a>> {
        while self.offset < self.text.len() {
            let rest = &self.text[self.offset..];
            let line = rest.split('\n').next().unwrap_or_default();
            let x_tetris = if self.x_tetris { x_tetris_cells(line) } else { None };
            let quoted =
                if x_tetris.is_none() && line.contains('"') { self.quoted_length(rest) } else { None };
            let text = quoted.map_or(line, |length| &rest[..length]);

            self.record.cells.clear();
            match (x_tetris, quoted) {
                (Some(cells), _) => self.record.cells.extend(cells),
                (None, Some(_)) => self.unquote(text),
                (None, None) => self.record.cells.extend(line.split(char::from(self.separator))),
            }
            (self.record.line, self.record.offset) = (self.line, self.offset);
            (self.record.text, self.record.literal) = (text, x_tetris.is_some());
            self.line += 1 + text[line.len()..].matches('\n').count();
            self.offset += text.len() + 1;

            let is_comment = line.starts_with("# ") && x_tetris.is_none();
            if !is_comment && self.record.cells().any(|cell| !cell.is_empty()) {
                return Some(&self.record);
            }
        }
        None
    }

    fn unquote(&mut self, text: &'a str) {
        *self.csv.get_mut() = Cursor::new(text.as_bytes());
        let rewound = self.csv.seek_raw(SeekFrom::Start(0), csv::Position::new());
        if rewound.and_then(|()| self.csv.read_record(&mut self.record.cells)).is_err() {
            self.record.cells = StringRecord::from(vec![text]);
        }
    }

    /// The length of the row that starts `text`, if its quotes are as CSV has them.
    fn quoted_length(&self, text: &str) -> Option<usize> {
        enum Within {
            CellStart,
            Plain,
            Quotes,
            AfterQuote,
        }
        let (mut within, mut lines) = (Within::CellStart, 0);
        for (index, byte) in text.bytes().enumerate() {
            within = match (within, byte) {
                (Within::Quotes, b'"') => Within::AfterQuote,
                (Within::Quotes, _) if lines > MAX_LINES_IN_A_CELL => return None,
                (Within::Quotes, _) => {
                    lines += usize::from(byte == b'\n');
                    Within::Quotes
                }
                (_, b'\n') => return Some(index),
                (_, byte) if byte == self.separator => Within::CellStart,
                (Within::CellStart | Within::AfterQuote, b'"') => Within::Quotes,
                (Within::AfterQuote, b' ') => Within::Plain,
                (Within::AfterQuote, _) => return None,
                // A stray quote has been closed by one that opened a cell of a later row.
                (Within::Plain, b'"') if lines > 0 => return None,
                _ => Within::Plain,
            };
        }
        (!matches!(within, Within::Quotes)).then_some(text.len())
    }
}

/// The original X-Tetris wrote `name;points;D-M-YYYY` with no quoting, whatever the name held.
fn x_tetris_cells(line: &str) -> Option<[&str; 3]> {
    let digits = |text: &str, most: usize| {
        (1..=most).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit())
    };
    let (rest, date) = line.rsplit_once(';')?;
    let (day, (month, year)) =
        date.split_once('-').and_then(|(day, rest)| Some((day, rest.split_once('-')?)))?;
    let (name, points) = rest.rsplit_once(';')?;
    // A spreadsheet quotes only a name that needs it.
    let inside = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    let resaved =
        inside.is_some_and(|name| name.contains([';', '"']) && !name.replace("\"\"", "").contains('"'));
    let shaped =
        digits(day, 2) && digits(month, 2) && year.len() == 4 && digits(year, 4) && digits(points, 19);
    (shaped && !resaved).then_some([name, points, date])
}
