//! The functions of `c/numbers.h`, which Lua calls in place of the C library's.
//!
//! No library defines their names, and that header declares each with the signature that it has here.

use std::ffi::{CStr, c_char, c_int};

use crate::float;

#[unsafe(no_mangle)]
extern "C" fn multicart_nan(a: f64, b: f64) -> f64 {
    float::nan_from(a, b)
}

#[unsafe(no_mangle)]
extern "C" fn multicart_pow(base: f64, exponent: f64) -> f64 {
    float::pow(base, exponent)
}

#[unsafe(no_mangle)]
extern "C" fn multicart_fmod(a: f64, b: f64) -> f64 {
    float::steady(libm::fmod(a, b), a, b)
}

#[unsafe(no_mangle)]
extern "C" fn multicart_frexp(a: f64, exponent: &mut c_int) -> f64 {
    let fraction;
    (fraction, *exponent) = libm::frexp(a);
    fraction
}

#[unsafe(no_mangle)]
extern "C" fn multicart_ldexp(a: f64, exponent: c_int) -> f64 {
    libm::ldexp(a, exponent)
}

/// As `snprintf`, but it gives the length that it wrote.
#[unsafe(no_mangle)]
unsafe extern "C" fn multicart_write_float(to: *mut u8, room: usize, format: *const c_char, a: f64) -> c_int {
    // SAFETY: Lua passes a C string, and a buffer with this much room, which is never none.
    unsafe {
        let text = float::write(CStr::from_ptr(format).to_bytes(), a);
        let length = text.len().min(room - 1);
        to.copy_from_nonoverlapping(text.as_ptr(), length);
        to.add(length).write(0);
        length as c_int
    }
}

/// As `strtod`, but it takes all of the text or none.
#[unsafe(no_mangle)]
unsafe extern "C" fn multicart_read_float(text: *const c_char, end: *mut *const c_char) -> f64 {
    // SAFETY: Lua passes a C string, and a place for a pointer into it.
    unsafe {
        let bytes = CStr::from_ptr(text).to_bytes();
        let number = float::read(bytes);
        end.write(text.add(number.map_or(0, |_| bytes.len())));
        number.unwrap_or(0.0)
    }
}
