//! Lua's `^`.
//!
//! The interpreter calls the C library's `pow`, whose last bit differs between systems, and so would part a replay or
//! a network match. `build.rs` has the linker bring those calls here.

// SAFETY: no library defines this name, which the linker keeps for wrappers, and the signature is that of `pow`.
#[unsafe(no_mangle)]
extern "C" fn __wrap_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
