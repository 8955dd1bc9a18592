//! Adding rows to a file's text. What is there stays as it is, in whatever dialect it was last saved.

use std::borrow::Cow;

use super::{
    Row, Table,
    columns::{Column, Columns, VERSION, VERSION_HEADING},
    reader::Reading,
};

/// The text with these rows at its end, and with whichever of the console's columns its header lacked.
pub fn append<'a>(text: &str, reading: &Reading, rows: impl Iterator<Item = (&'a Table, &'a Row)>) -> String {
    let separator = reading.layout.separator;
    let mut text = text.to_owned();
    if let Some(start) = reading.torn {
        // The last line was cut short. Make it a comment, or it would read as a whole row once another follows.
        text.insert_str(start, "# ");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let (columns, width) = complete_header(&mut text, reading);
    for (table, row) in rows {
        text += &row_line(table, row, (&columns, width), separator);
    }
    marked(text)
}

/// The text with another name in a row that [`append`] wrote, if that is still there as it was written.
pub fn rename(text: &str, reading: &Reading, table: &Table, row: &Row, name: &str) -> Option<String> {
    let mut text = text.to_owned();
    let (columns, width) = complete_header(&mut text, reading);
    let [old, new] = [row, &Row { name: name.into(), ..row.clone() }]
        .map(|row| row_line(table, row, (&columns, width), reading.layout.separator));
    let start = text.rfind(&format!("\n{old}"))? + 1;
    text.replace_range(start..start + old.len(), &new);
    Some(marked(text))
}

/// Without the mark, Excel reads æøå in the system's old code page.
pub fn marked(text: String) -> String {
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn row_line(table: &Table, row: &Row, (columns, width): (&Columns, usize), separator: u8) -> String {
    let mut cells = vec![Cow::from(""); width];
    for column in Column::ALL {
        if let Some(place) = columns.place(column) {
            cells[place] = cell(column, table, row);
        }
    }
    line(&cells, separator)
}

fn cell<'a>(column: Column, table: &'a Table, row: &'a Row) -> Cow<'a, str> {
    match column {
        Column::Name => guard(&row.name),
        Column::Score => row.score.to_string().into(),
        Column::Mode => guard(&table.mode),
        Column::Options => guard(&table.options_cell()).into_owned().into(),
        Column::Date => row.date.map(|date| date.to_string()).unwrap_or_default().into(),
        Column::Replay => row.replay.as_deref().map(guard).unwrap_or_default(),
        Column::Seat => row.seat.number().to_string().into(),
    }
}

/// Returns the columns, and how many cells a row now has.
fn complete_header(text: &mut String, reading: &Reading) -> (Columns, usize) {
    let mut columns = reading.layout.columns.clone();
    let named = reading.header.as_ref().map_or(0, |header| header.width);
    let last_known = Column::ALL.iter().filter_map(|&column| columns.place(column)).max().unwrap_or(0);
    let missing: Vec<_> = Column::ALL.into_iter().filter(|&column| columns.place(column).is_none()).collect();
    if missing.is_empty() && columns.version.is_some() {
        return (columns, named.max(last_known + 1));
    }
    let mut headings = vec![String::new(); named.max(reading.width).max(last_known + 1)];
    for column in missing {
        columns.set(column, headings.len());
        headings.push(String::new());
    }
    for column in Column::ALL {
        if let Some(place) = columns.place(column) {
            headings[place] = column.headings()[0].into();
        }
    }
    if columns.version.is_none() {
        headings.push(format!("{VERSION_HEADING} {VERSION}"));
    }
    let separator = char::from(reading.layout.separator);
    let added = headings[named..].join(&separator.to_string());
    match &reading.header {
        Some(header) => text.insert_str(header.span.end, &format!("{separator}{added}")),
        None => text.insert_str(reading.first_row, &format!("{added}\n")),
    }
    (columns, headings.len())
}

fn line(cells: &[Cow<str>], separator: u8) -> String {
    // A spreadsheet that expects another separator would split `a,=1+1` and run the second half.
    let splittable = cells.iter().any(|cell| cell.contains([',', ';', '\t']));
    let style = if splittable { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut builder = csv::WriterBuilder::new();
    let mut csv =
        builder.delimiter(separator).quote_style(style).buffer_capacity(256).from_writer(Vec::new());
    csv.write_record(cells.iter().map(|cell| cell.as_bytes())).expect("a Vec takes any row");
    String::from_utf8_lossy(&csv.into_inner().expect("a Vec takes any row")).into_owned()
}

/// Puts an apostrophe before what a spreadsheet would run as a formula or turn into a number, or what would be
/// read back as a comment.
fn guard(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard`].
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let numeric = text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || "-/.,:% eE".contains(c));
    numeric || text.starts_with(['=', '+', '-', '@', '#'])
}
