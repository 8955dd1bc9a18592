//! Taking rows out of a file's text. All else in it stays as it is.

use std::collections::HashMap;

use super::{Row, Sheet, Table, reader::Reading};

/// The text without these rows, and the rows that it should then have. Of two equal rows, one goes for each that is
/// named.
pub fn without(text: &str, reading: Reading, doomed: &[(Table, Row)]) -> (String, Sheet) {
    let mut counts = HashMap::<_, usize>::new();
    for (table, row) in doomed {
        *counts.entry((table.clone(), row.clone())).or_default() += 1;
    }
    let (mut sheet, mut cuts) = (reading.sheet, Vec::new());
    sheet.tables.retain(|table, rows| {
        let mut spans = reading.spans[table].iter();
        rows.retain(|row| match (spans.next(), counts.get_mut(&(table.clone(), row.clone()))) {
            (Some(span), Some(count @ 1..)) => {
                *count -= 1;
                cuts.push(span.start..text.len().min(span.end + 1));
                false
            }
            _ => true,
        });
        !rows.is_empty()
    });
    cuts.sort_by_key(|cut| cut.start);
    let (mut kept, mut from) = (String::new(), 0);
    for cut in cuts {
        kept += &text[from..cut.start];
        from = cut.end;
    }
    (kept + &text[from..], sheet)
}
