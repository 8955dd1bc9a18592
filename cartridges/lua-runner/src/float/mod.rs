//! Floats that are the same on every system: as Lua has them on x86-64 with the GNU C library, where the first replays
//! were made.

mod read;
mod write;

pub use read::read;
pub use write::write;

const QUIET: u64 = 1 << 51;
/// What x86 gives for `0 / 0`. Arm's has no sign, and WebAssembly's may have either.
const FRESH_NAN: f64 = f64::from_bits(0xfff8 << 48);

/// The NaN that an operation on these gives: the first that is one already, or else a fresh one.
pub fn nan_from(a: f64, b: f64) -> f64 {
    let given = [a, b].into_iter().find(|operand| operand.is_nan());
    given.map_or(FRESH_NAN, |nan| f64::from_bits(nan.to_bits() | QUIET))
}

/// The result of an operation on `a` and `b`, with any NaN made the same everywhere.
pub fn steady(result: f64, a: f64, b: f64) -> f64 {
    if result.is_nan() { nan_from(a, b) } else { result }
}

pub fn pow(base: f64, exponent: f64) -> f64 {
    steady(libm::pow(base, exponent), base, exponent)
}

/// `bits / 2^places`, to the nearest and from a tie to the even. `places` is from 1 to 127.
fn shift_rounding(bits: u64, places: u32) -> u64 {
    let bits = u128::from(bits);
    ((bits + (1 << (places - 1)) - 1 + (bits >> places & 1)) >> places) as u64
}
