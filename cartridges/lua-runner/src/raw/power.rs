//! Lua's `^`.
//!
//! The last bit of the C library's `pow` differs between systems, and would part a replay or a network match.

// SAFETY: no library defines this name. `c/lua.c` declares it with this signature.
#[unsafe(no_mangle)]
extern "C" fn multicart_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
