//! Writing a float, as `printf` does.

use super::shift_rounding;

/// `format` is one conversion that Lua has checked, such as `%-8.2f`. Its letter is one of `aAeEfgG`.
pub fn write(format: &[u8], number: f64) -> String {
    let [_, options @ .., letter] = format else { return String::new() };
    let (flags, sizes) = options.split_at(options.iter().take_while(|byte| b"-+ #0".contains(byte)).count());
    let value = |digits: &[u8]| digits.iter().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'));
    let mut sizes = sizes.split(|byte| *byte == b'.').map(value);
    let (width, precision) = (sizes.next().unwrap_or(0), sizes.next());
    let has = |flag| flags.contains(&flag);

    let (size, places) = (number.abs(), precision.unwrap_or(6));
    let (base, (mut digits, exponent)) = match letter.to_ascii_lowercase() {
        _ if number.is_nan() => ("", ("nan".into(), String::new())),
        _ if number.is_infinite() => ("", ("inf".into(), String::new())),
        b'a' => ("0x", hexadecimal(size, precision)),
        b'e' => ("", with_exponent(scientific(size, places))),
        b'f' => ("", (format!("{size:.places$}"), String::new())),
        _ => ("", general(size, places.max(1), has(b'#'))),
    };
    if has(b'#') && number.is_finite() && !digits.contains('.') {
        digits.push('.');
    }
    let sign = [(number.is_sign_negative(), "-"), (has(b'+'), "+"), (has(b' '), " ")];
    let sign = sign.into_iter().find_map(|(wanted, sign)| wanted.then_some(sign)).unwrap_or("");
    let gap = width.saturating_sub(sign.len() + base.len() + digits.len() + exponent.len());
    let mut text = if has(b'-') {
        [sign, base, &digits, &exponent, &" ".repeat(gap)].concat()
    } else if has(b'0') && number.is_finite() {
        [sign, base, &"0".repeat(gap), &digits, &exponent].concat()
    } else {
        [&" ".repeat(gap), sign, base, &digits, &exponent].concat()
    };
    if letter.is_ascii_uppercase() {
        text.make_ascii_uppercase();
    }
    text
}

/// The digits, with one before the point, and the power of ten.
fn scientific(size: f64, places: usize) -> (String, i32) {
    let mut digits = format!("{size:.places$e}");
    let end = digits.find('e').unwrap_or(0);
    let power = digits[end + 1..].parse().unwrap_or(0);
    digits.truncate(end);
    (digits, power)
}

fn with_exponent((digits, power): (String, i32)) -> (String, String) {
    (digits, format!("e{power:+03}"))
}

/// `%g`: this many significant digits, with an exponent only if they are far from the point.
fn general(size: f64, count: usize, keep_zeros: bool) -> (String, String) {
    let (digits, power) = scientific(size, count - 1);
    let (mut digits, exponent) = if (-4..count as i32).contains(&power) {
        (format!("{size:.*}", (count as i32 - 1 - power) as usize), String::new())
    } else {
        with_exponent((digits, power))
    };
    // The GNU library also drops the zeros where rounding has brought in the exponent: `%#g` of 999999.5 is `1.e+06`.
    if !keep_zeros
        || (power == count as i32 && 10u64.checked_pow(count as u32).is_some_and(|end| size < end as f64))
    {
        trim_zeros(&mut digits);
    }
    (digits, exponent)
}

fn trim_zeros(digits: &mut String) {
    if digits.contains('.') {
        digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
    }
}

/// `%a`. The first digit is 0 for a subnormal number, and rounding may raise it without moving the point.
fn hexadecimal(size: f64, precision: Option<usize>) -> (String, String) {
    const PLACES: usize = 13;
    let (stored, fraction) = ((size.to_bits() >> 52) as i32, size.to_bits() & ((1 << 52) - 1));
    let power = if size == 0.0 { 0 } else { stored.max(1) - 1023 };
    let mut bits = u64::from(stored > 0) << 52 | fraction;
    let places = precision.map_or(PLACES, |places| places.min(PLACES));
    if places < PLACES {
        bits = shift_rounding(bits, 4 * (PLACES - places) as u32);
    }
    let mut digits = format!("{bits:00$x}", places + 1);
    if places > 0 {
        digits.insert(1, '.');
    }
    match precision {
        Some(wanted) => digits += &"0".repeat(wanted - places),
        None => trim_zeros(&mut digits),
    }
    (digits, format!("p{power:+}"))
}
