//! Seeded damage to sample files, for the tests of their readers.

use multicart_sdk::Rng;

#[rustfmt::skip]
const SPLINTERS: [&[u8]; 24] = [
    b";", b",", b"\t", b"\"", b"'", b"\n", b"\r", b"\0", b"# ", b"=", b".", b":", b"-", b"/", b"[", b"]", b"{", b"E9",
    b"\xff", "å".as_bytes(), b"000", b"99999999999999999999", b"\nname;score\n", b"\nx;1;1-2-2020\n",
];

/// `count` copies of `sample`, each with a few cuts, splices and stray bytes. `MUTANTS` asks for another count.
pub fn mutants(sample: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    let count = std::env::var("MUTANTS").ok().and_then(|count| count.parse().ok()).unwrap_or(count);
    (0..count).map(move |seed| {
        let mut rng = Rng::new(seed);
        let mut below = |bound: usize| rng.below(bound);
        let mut bytes = sample.to_vec();
        for _ in 0..=below(6) {
            let start = below(bytes.len() + 1);
            let end = (start + below(2) * below(24)).min(bytes.len());
            let piece = match below(4) {
                0 => &[],
                1 => sample[below(sample.len())..].chunks(1 + below(40)).next().unwrap_or_default(),
                _ => SPLINTERS[below(SPLINTERS.len())],
            };
            bytes.splice(start..end, piece.iter().copied());
        }
        bytes
    })
}
