//! The spellings of points and times.

use super::Order;

/// What may stand between groups of digits, besides a point or a comma.
const SPACERS: [char; 7] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_'];
const POINT_UNITS: [&str; 5] = ["points", "poeng", "pts", "pt", "p"];

/// Why a cell gives no score.
#[derive(Debug, thiserror::Error)]
pub enum NumberError {
    #[error("there is no score")]
    Empty,
    #[error("{0:?} is not a time: write 1:02.35, or 62350 for milliseconds")]
    NotATime(String),
    #[error("the score {0:?} is not a whole number")]
    NotWhole(String),
    #[error("the score {0:?} is too large")]
    TooLarge(String),
    #[error("the score {0:?} could be {1} or {2}: write it in plain digits")]
    Ambiguous(String, i64, i64),
}

/// Whether a cell is meant as a score, be it readable or not.
pub fn looks_like_score(cell: &str) -> bool {
    let (number, unit) = split_unit(signed(cell).1);
    let known_unit = ["", "ms", "s"].iter().chain(&POINT_UNITS).any(|known| unit.eq_ignore_ascii_case(known));
    let spelled = |c: char| c.is_ascii_digit() || SPACERS.contains(&c) || ".,:Ee+".contains(c);
    known_unit && number.starts_with(|c: char| c.is_ascii_digit()) && number.chars().all(spelled)
}

/// How a file writes its numbers, which decides what `15.000` means.
#[derive(Debug, Default)]
pub struct NumberHabits {
    whole_numbers: bool,
    three_decimals: bool,
}

impl NumberHabits {
    pub fn learn(&mut self, cell: &str) {
        match Number::parse(split_unit(signed(cell).1).0) {
            Some(Number { fraction, .. }) if fraction.len() == 3 => self.three_decimals = true,
            Some(number) if !number.could_be_decimals() => self.whole_numbers = true,
            _ => {}
        }
    }

    /// Points, or a time in milliseconds.
    pub fn read(&self, cell: &str, order: Order) -> Result<i64, NumberError> {
        match order {
            _ if cell.is_empty() => Err(NumberError::Empty),
            Order::Points => self.points(cell),
            Order::Time if cell.contains("E+") || cell.contains("e+") => self.points(cell),
            Order::Time => {
                milliseconds(cell).filter(|&time| time >= 0).ok_or_else(|| NumberError::NotATime(cell.into()))
            }
        }
    }

    fn points(&self, cell: &str) -> Result<i64, NumberError> {
        if let Ok(points) = cell.parse() {
            return Ok(points);
        }
        let (sign, unsigned) = signed(cell);
        let (text, unit) = split_unit(unsigned);
        let not_whole = || NumberError::NotWhole(cell.into());
        if !unit.is_empty() && !POINT_UNITS.iter().any(|known| unit.eq_ignore_ascii_case(known)) {
            return Err(not_whole());
        }
        let (text, exponent) = text.split_once(['E', 'e']).unwrap_or((text, ""));
        let number = if exponent.is_empty() { Number::parse(text) } else { Number::decimal(text) };
        let number = number.ok_or_else(not_whole)?;
        let exponent = if exponent.is_empty() { 0 } else { exponent.parse().map_err(|_| not_whole())? };
        if number.fraction.bytes().skip(exponent).any(|digit| digit != b'0') {
            return Err(not_whole());
        }
        let points = sign * number.scaled(exponent).ok_or_else(|| NumberError::TooLarge(cell.into()))?;
        match (number.could_be_decimals(), self.whole_numbers, self.three_decimals) {
            (false, ..) | (true, true, false) => Ok(points),
            (true, false, true) => Ok(points / 1000),
            _ => Err(NumberError::Ambiguous(cell.into(), points / 1000, points)),
        }
    }
}

fn milliseconds(cell: &str) -> Option<i64> {
    let (text, unit) = split_unit(cell);
    if let Some((larger, seconds)) = text.rsplit_once(':') {
        let (hours, minutes) = larger.split_once(':').unwrap_or(("0", larger));
        let [hours, minutes] = [hours, minutes].map(|part| part.parse::<u32>().ok().map(i64::from));
        let seconds = Number::decimal(seconds)?.scaled(3).filter(|&ms| ms < 60_000 && unit.is_empty())?;
        return Some((hours? * 60 + minutes?) * 60_000 + seconds);
    }
    match &*unit.to_lowercase() {
        "s" => Number::decimal(text)?.scaled(3),
        "ms" => Number::parse(text)?.scaled(0),
        "" => {
            // `62.350` is the same either way. `62.35` is seconds, and `62350.00` a spreadsheet's milliseconds.
            let number = Number::parse(text)?;
            let padded = number.whole.len() > 3 && number.fraction.bytes().all(|digit| digit == b'0');
            number.scaled(if number.fraction.is_empty() || padded { 0 } else { 3 })
        }
        _ => None,
    }
}

fn signed(cell: &str) -> (i64, &str) {
    // A spreadsheet marks a number that is kept as text with a leading apostrophe.
    let cell = cell.strip_prefix('\'').unwrap_or(cell);
    match cell.strip_prefix(['-', '−']) {
        Some(rest) => (-1, rest),
        None => (1, cell.strip_prefix('+').unwrap_or(cell)),
    }
}

fn split_unit(cell: &str) -> (&str, &str) {
    let number = cell.trim_end_matches(char::is_alphabetic);
    (number.trim_end(), &cell[number.len()..])
}

/// An unsigned number's digits.
struct Number<'a> {
    /// With any separators between its groups of digits.
    whole: &'a str,
    fraction: &'a str,
}

impl<'a> Number<'a> {
    /// Takes a point or a comma for a thousands separator wherever it can be one.
    fn parse(text: &'a str) -> Option<Self> {
        if is_grouped(text) {
            return Some(Self { whole: text, fraction: "" });
        }
        let mark = text.rfind(['.', ','])?;
        let (whole, fraction) = (&text[..mark], &text[mark + 1..]);
        let fits = is_grouped(whole) && !whole.contains(&text[mark..=mark]) && is_digits(fraction);
        fits.then_some(Self { whole, fraction })
    }

    /// Takes a point or a comma for the decimal mark.
    fn decimal(text: &'a str) -> Option<Self> {
        let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
        (is_digits(whole) && is_digits(fraction)).then_some(Self { whole, fraction })
    }

    /// `1.240` can only be thousands, since scores are whole. `15.000` can be either.
    fn could_be_decimals(&self) -> bool {
        self.fraction.is_empty() && self.whole.split_once(['.', ',']).is_some_and(|(_, rest)| rest == "000")
    }

    /// The number times ten to the `exponent`, rounded down.
    fn scaled(&self, exponent: usize) -> Option<i64> {
        let fraction = self.fraction.bytes().chain(std::iter::repeat(b'0')).take(exponent.min(20));
        let mut digits = self.whole.bytes().filter(u8::is_ascii_digit).chain(fraction);
        digits.try_fold(0_i64, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Digits alone, or in threes (or the twos of `1,23,456`) with one kind of separator.
fn is_grouped(text: &str) -> bool {
    let Some(separator) = text.chars().find(|c| !c.is_ascii_digit()) else { return !text.is_empty() };
    let groups: Vec<_> = text.split(separator).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    (SPACERS.contains(&separator) || matches!(separator, '.' | ','))
        && groups.iter().all(|group| is_digits(group))
        && (first.len() <= 3 && !first.starts_with('0') && last.len() == 3)
        && middle.iter().all(|group| group.len() == 3 || (group.len() == 2 && separator == ','))
}
