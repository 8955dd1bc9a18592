//! Replays depend on these bits, so they can never change.

use multicart_sdk::math;

/// From -40 to 40, more densely near 0, and then the awkward ones.
fn inputs() -> impl Iterator<Item = f64> {
    let spread = (-2000..=2000).map(|step| f64::from(step * i32::abs(step)) / 100_003.0);
    spread.chain([-0.0, 1.0, 1e-40, 1e9, -1e30, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, -f64::NAN])
}

/// For each function: its name, whether it is always close to the standard library's, and a hash of its results.
macro_rules! survey {
    ($float:ty; $($one:ident),+; $($two:ident),+) => {{
        let survey = |name, ours: fn($float, $float) -> $float, theirs: fn($float, $float) -> $float| {
            let pairs = inputs().zip(inputs().skip(1234).chain(inputs()));
            pairs.fold((name, true, 0_u64), |(name, close, hash), (x, y)| {
                let [ours, theirs] = [ours, theirs].map(|function| function(x as $float, y as $float));
                let is_close = ours == theirs
                    || (ours.is_nan() && theirs.is_nan())
                    || (ours - theirs).abs() <= theirs.abs().max(<$float>::MIN_POSITIVE) * 4.0 * <$float>::EPSILON;
                (name, close && is_close, (hash.rotate_left(7) ^ u64::from(ours.to_bits())).wrapping_mul(0x100_0000_01b3))
            })
        };
        [
            $(survey(stringify!($one), |x, _| math::$one(x), |x, _| x.$one()),)+
            $(survey(stringify!($two), math::$two, <$float>::$two),)+
        ]
    }};
}

#[test]
fn every_function_is_right_and_keeps_its_bits() {
    let single = survey!(f32; sin, cos, tan, asin, acos, atan, tanh, exp, exp2, ln, log2, log10, cbrt; atan2, powf, hypot);
    let double = survey!(f64; sin, cos, tan, asin, acos, atan, tanh, exp, exp2, ln, log2, log10, cbrt; atan2, powf, hypot);
    let mut table = String::new();
    for ((name, single_is_close, single), (_, double_is_close, double)) in single.into_iter().zip(double) {
        assert!(single_is_close && double_is_close, "{name}");
        table += &format!("{name} {single:016x} {double:016x}\n");
    }
    assert!(table == BITS, "{table}");
}

#[test]
fn sin_cos_is_both() {
    assert_eq!(math::sin_cos(2.5_f32), (math::sin(2.5), math::cos(2.5)));
}

const BITS: &str = "\
sin d735969d02aa6677 f38f17704100de2c
cos 8993b5fdb9aecc03 9a7158225347cd2d
tan 8455342e701b6e25 e791c21ee55f4263
asin c1f68ca8120092f6 61209d6781afaf72
acos 537fe6c98557194c 454d893736b8de5d
atan ff2bda4118936287 bdb93fdecd6ff351
tanh 0fe52d843477bd55 5c437feca5359fe2
exp 3a72f0b831c9c592 2d71ce4654786d6f
exp2 f8d1b24d43c742c3 6dc1faf762f4d10e
ln 4f616a2d829aed83 ff17a96a0fedbfb7
log2 c9d28539c12d0fcf b3714ba5cd995466
log10 cddea3f7f956a52c 419de697a805fb75
cbrt f00cb34522b61139 e8a672cc50b3fff3
atan2 a47af424ce4a6468 0685c1246e911325
powf 3d831966f948daf4 4e5842088778bd84
hypot 8e6267197e6d64d2 47f1f51384f976f4
";
