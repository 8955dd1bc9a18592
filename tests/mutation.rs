//! Seeded damage to sample input, for the host's unit tests and the end-to-end tests alike.

use std::time::{Duration, Instant};

use multicart_sdk::Rng;

#[rustfmt::skip]
const ODDITIES: [&[u8]; 37] = [
    b"\0", b"\xff", b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\x80\x7f", b"\0\0\xc0\x7f", b"\xef\xbb\xbf", "å".as_bytes(),
    b";", b",", b"\t", b"\"", b"'", b"\n", b"\r", b"# ", b"=", b".", b":", b"-", b"/", b"../", b"[", b"[[", b"]", b"{",
    b"null", b"E9", b"1e99", b"000", b"4294967295", b"99999999999999999999", b"-9223372036854775808",
    b"\nname;score\n", b"\nx;1;1-2-2020\n", b" ", b"\\",
];

/// `count` copies of the samples, each with a few cuts, splices and stray bytes. With `FUZZ_SECONDS` set, more follow
/// until that time is up.
pub fn mutants(samples: &[impl AsRef<[u8]>], count: u64) -> impl Iterator<Item = Vec<u8>> {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    (0..).take_while(move |seed| *seed < count || Instant::now() < end).map(|seed| {
        let mut rng = Rng::new(seed);
        mutate(rng.pick(samples).unwrap().as_ref(), &mut rng)
    })
}

fn mutate(sample: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..1 << rng.below(4) {
        let at = rng.below(bytes.len() + 1);
        let end = bytes.len().min(at + (1 << rng.below(7)));
        let oddity = *rng.pick(&ODDITIES).unwrap();
        let (range, new) = match rng.below(6) {
            0 => (at..bytes.len().min(at + 1), vec![rng.bits() as u8]),
            1 => (at..bytes.len().min(at + oddity.len()), oddity.to_vec()),
            2 => (at..at, oddity.to_vec()),
            3 => (at..end, Vec::new()),
            4 => (at..at, bytes[at..end].to_vec()),
            _ => (at..at, sample.iter().copied().skip(rng.below(sample.len())).take(end - at).collect()),
        };
        bytes.splice(range, new);
    }
    bytes
}
