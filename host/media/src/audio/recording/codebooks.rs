//! Sizes up the codebooks of a Vorbis setup header before lewton reads them.
//!
//! A few bytes there can ask for terabytes, and a failed allocation ends the process.

/// Entries times dimensions, over all codebooks. Encoders use about a tenth of this at most.
const MOST_VALUES: u64 = 1 << 21;
/// The packet's type and the word "vorbis".
const PREAMBLE_BITS: u64 = 7 * 8;

pub(super) fn are_modest(setup: &[u8]) -> bool {
    measure(&mut Bits { bytes: setup, at: PREAMBLE_BITS }).is_some()
}

/// Walks the layout in section 3.2.1 of the Vorbis I specification.
fn measure(bits: &mut Bits) -> Option<()> {
    let mut budget = MOST_VALUES;
    for _ in 0..=bits.read(8)? {
        let (_sync, dimensions, entries) = (bits.read(24)?, bits.read(16)?.max(1), bits.read(24)?);
        budget = budget.checked_sub(entries * dimensions)?;
        skip_codeword_lengths(bits, entries)?;
        let values = match bits.read(4)? {
            0 => continue,
            1 => (1..).take_while(|root: &u64| root.saturating_pow(dimensions as u32) <= entries).count()
                as u64,
            _ => entries * dimensions,
        };
        let (_least, _delta, width, _sequence) =
            (bits.read(32)?, bits.read(32)?, bits.read(4)? + 1, bits.read(1)?);
        bits.at += values * width;
    }
    Some(())
}

fn skip_codeword_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    let ordered = bits.read(1)? == 1;
    if ordered {
        let (mut length, mut left) = (bits.read(5)? + 1, entries);
        while left > 0 {
            left = left.checked_sub(bits.read(left.ilog2() + 1)?).filter(|_| length <= 32)?;
            length += 1;
        }
    } else {
        let sparse = bits.read(1)? == 1;
        for _ in 0..entries {
            if !sparse || bits.read(1)? == 1 {
                bits.at += 5;
            }
        }
    }
    Some(())
}

/// Bits from the least significant up.
struct Bits<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Bits<'_> {
    fn read(&mut self, count: u32) -> Option<u64> {
        let mut value = 0;
        for place in 0..count {
            let byte = self.bytes.get((self.at / 8) as usize)?;
            value |= u64::from(byte >> (self.at % 8) & 1) << place;
            self.at += 1;
        }
        Some(value)
    }
}
