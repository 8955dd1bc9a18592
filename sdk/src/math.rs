//! Maths that gives the same bits on every machine.
//!
//! The standard library's `sin`, `exp`, `powf` and their kin come from the system, and differ in the last bit between
//! systems and in WebAssembly. Rules that use them break replays and network play, so use these in rules. Arithmetic,
//! `sqrt`, `abs`, `floor` and `round` already agree everywhere, and `draw` may use anything.
//!
//! Each function takes an `f32` or an `f64`. Angles are in radians.
//!
//! ```
//! use multicart_sdk::math;
//!
//! let (y, x) = math::sin_cos(0.5_f32);
//! assert!((math::atan2(y, x) - 0.5).abs() < 1e-6);
//! ```

/// `f32` or `f64`.
pub trait Float: Copy + sealed::Sealed {}

impl Float for f32 {}
impl Float for f64 {}

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $single:ident, $double:ident;)+) => {
        mod sealed {
            pub trait Sealed: Sized {
                $(fn $name($($argument: Self),+) -> Self;)+
            }

            // Processors disagree on the bits of a NaN, so every NaN is given as the same one.
            impl Sealed for f32 {
                $(fn $name($($argument: Self),+) -> Self {
                    let result = libm::$single($($argument),+);
                    if result.is_nan() { Self::from_bits(0x7fc0 << 16) } else { result }
                })+
            }

            impl Sealed for f64 {
                $(fn $name($($argument: Self),+) -> Self {
                    let result = libm::$double($($argument),+);
                    if result.is_nan() { Self::from_bits(0x7ff8 << 48) } else { result }
                })+
            }
        }

        $($(#[$doc])*
        pub fn $name<F: Float>($($argument: F),+) -> F {
            F::$name($($argument),+)
        })+
    };
}

functions! {
    /// The sine.
    sin(angle) = sinf, sin;
    /// The cosine.
    cos(angle) = cosf, cos;
    /// The tangent.
    tan(angle) = tanf, tan;
    /// The angle with this sine, from -π/2 to π/2.
    asin(x) = asinf, asin;
    /// The angle with this cosine, from 0 to π.
    acos(x) = acosf, acos;
    /// The angle with this tangent, from -π/2 to π/2.
    atan(x) = atanf, atan;
    /// The angle of the direction (x, y), from -π to π. On the canvas it grows clockwise.
    atan2(y, x) = atan2f, atan2;
    /// The hyperbolic tangent, which squeezes any number into -1 to 1.
    tanh(x) = tanhf, tanh;
    /// e to this power.
    exp(x) = expf, exp;
    /// 2 to this power.
    exp2(x) = exp2f, exp2;
    /// The natural logarithm.
    ln(x) = logf, log;
    /// The logarithm to base 2.
    log2(x) = log2f, log2;
    /// The logarithm to base 10.
    log10(x) = log10f, log10;
    /// A number to a power. Use it in place of `powi` too, which also differs between machines.
    powf(base, power) = powf, pow;
    /// The cube root.
    cbrt(x) = cbrtf, cbrt;
    /// The length of (x, y).
    hypot(x, y) = hypotf, hypot;
}

/// The sine and the cosine.
pub fn sin_cos<F: Float>(angle: F) -> (F, F) {
    (sin(angle), cos(angle))
}
