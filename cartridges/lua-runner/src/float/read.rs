//! Reading a float, as `strtod` does.

use super::shift_rounding;

/// A decimal or hexadecimal numeral, with any white space around it. Lua itself refuses `inf` and `nan`.
pub fn read(text: &[u8]) -> Option<f64> {
    let text = str::from_utf8(text).ok()?.trim_matches(|letter| matches!(letter, ' ' | '\t'..='\r'));
    let (negative, rest) = split_sign(text);
    match rest.strip_prefix("0x").or_else(|| rest.strip_prefix("0X")) {
        Some(digits) => hexadecimal(digits).map(|size| if negative { -size } else { size }),
        None => text.parse().ok(),
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn hexadecimal(text: &str) -> Option<f64> {
    let (digits, power) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let (mut bits, mut power) = (0u64, exponent(power)? - 4 * fraction.len() as i64);
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if bits >> 60 == 0 {
            bits = bits << 4 | digit;
        } else {
            // A digit this far down can only break a tie.
            bits |= u64::from(digit != 0);
            power += 4;
        }
    }
    Some(nearest(bits, power))
}

/// One that is absurdly large is cut to a size that no count of digits can make up for.
fn exponent(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let add = |size: i64, digit: char| Some((10 * size + i64::from(digit.to_digit(10)?)).min(1 << 40));
    let size = digits.chars().try_fold(0, add).filter(|_| !digits.is_empty())?;
    Some(if negative { -size } else { size })
}

/// The float nearest to `bits * 2^power`.
fn nearest(bits: u64, power: i64) -> f64 {
    let Some(highest) = bits.checked_ilog2() else { return 0.0 };
    // The stored exponent less one, since adding the mantissa's leading bit makes that up.
    let stored = power + i64::from(highest) + 1022;
    let mantissa = shift_rounding(bits << (63 - highest), 11 + (-stored).clamp(0, 64) as u32);
    if stored > 2045 { f64::INFINITY } else { f64::from_bits(((stored.max(0) as u64) << 52) + mantissa) }
}
