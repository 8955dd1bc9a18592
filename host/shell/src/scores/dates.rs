//! The spellings of dates.

use jiff::{Span, civil::Date};

#[rustfmt::skip]
const MONTHS: [&[&str]; 12] = [
    &["jan"], &["feb"], &["mar"], &["apr"], &["may", "mai"], &["jun"],
    &["jul"], &["aug"], &["sep"], &["oct", "okt"], &["nov"], &["dec", "des"],
];
/// The day before a spreadsheet's day 1, given that it takes 1900 for a leap year.
const SPREADSHEET_EPOCH: Date = Date::constant(1899, 12, 30);

/// Why a cell gives no date.
#[derive(Debug, Clone, thiserror::Error)]
pub enum DateError {
    #[error("{0:?} is not a date: write it as YYYY-MM-DD")]
    Unreadable(String),
    #[error("the date {0:?} could be {1} or {2}: write the one that is meant")]
    Ambiguous(String, Date, Date),
}

/// Whether a cell in a column with no heading is a date. A bare number is not taken for one.
pub fn looks_like_date(cell: &str) -> bool {
    !cell.bytes().all(|byte| byte.is_ascii_digit()) && readings(cell) != [None; 2]
}

/// Whether a file's dates have the day or the month first, which decides what `9/8/2022` means.
#[derive(Debug, Default)]
pub struct DateHabits {
    day_first: bool,
    month_first: bool,
}

impl DateHabits {
    pub fn learn(&mut self, cell: &str) {
        if iso(cell).is_none() {
            let [day_first, month_first] = readings(cell).map(|date| date.is_some());
            self.day_first |= day_first && !month_first;
            self.month_first |= month_first && !day_first;
        }
    }

    /// `None` for a cell that says there is no date.
    pub fn read(&self, cell: &str) -> Result<Option<Date>, DateError> {
        if ["", "-", "?", "n/a", "na", "null", "none"].iter().any(|none| cell.eq_ignore_ascii_case(none)) {
            return Ok(None);
        }
        match readings(cell) {
            [None, None] => Err(DateError::Unreadable(cell.into())),
            [Some(one), Some(other)] if one != other => match (self.day_first, self.month_first) {
                (true, false) => Ok(Some(one)),
                (false, true) => Ok(Some(other)),
                // Only dates with slashes are commonly written with the month first.
                (false, false) if !cell.contains('/') => Ok(Some(one)),
                _ => Err(DateError::Ambiguous(cell.into(), one, other)),
            },
            [one, other] => Ok(one.or(other)),
        }
    }
}

fn iso(cell: &str) -> Option<Date> {
    let [_, _, _, _, b'-', _, _, b'-', _, _] = cell.as_bytes() else { return None };
    Date::new(cell[..4].parse().ok()?, cell[5..7].parse().ok()?, cell[8..].parse().ok()?).ok()
}

/// The date if its day comes before its month, and if it comes after. Where that is plain, both are the same.
fn readings(cell: &str) -> [Option<Date>; 2] {
    if let Some(date) = iso(cell) {
        return [Some(date); 2];
    }
    let cell = without_time(cell).to_lowercase();
    let numbers: Vec<_> = cell.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let named = |word: &str| MONTHS.iter().position(|names| names.iter().any(|name| word.starts_with(name)));
    let month = cell.split(|c: char| !c.is_alphabetic()).find_map(named).map(|index| (index + 1).to_string());
    let plain = match (&numbers[..], &month) {
        (&[year, day], Some(month)) if year.len() == 4 => date(year, month, day),
        (&[day, year], Some(month)) => date(year, month, day),
        _ if cell.contains(char::is_alphabetic) => None,
        (&[year, month, day], _) if year.len() == 4 => date(year, month, day),
        (&[first, second, year], _) => return [date(year, second, first), date(year, first, second)],
        (&[digits], _) if digits.len() == 8 => date(&digits[..4], &digits[4..6], &digits[6..]),
        (&[serial] | &[serial, _], _) if serial.len() == 5 => serial
            .parse::<i32>()
            .ok()
            .and_then(|days| SPREADSHEET_EPOCH.checked_add(Span::new().days(days)).ok()),
        _ => None,
    };
    [plain; 2]
}

fn without_time(cell: &str) -> &str {
    cell.split_once(':').map_or(cell, |(date, _)| {
        date.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['T', ' '])
    })
}

fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (2, year @ 70..) => 1900 + year,
        (2, year) => 2000 + year,
        (4, year) => year,
        _ => return None,
    };
    Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
}
