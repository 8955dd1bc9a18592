//! Carrying the terms to a guest. With progress in them they can be far longer than a datagram, so the guest asks for
//! them in pieces until it has them all.

use std::collections::VecDeque;

use multicart_sdk::console::MOST_PROGRESS;

use super::packet::Word;

/// Small enough that no network has to split it.
const PIECE: usize = 1024;
/// The most pieces that are asked for at a time. They fit in a socket's usual buffer.
const HANDFUL: usize = 64;
/// The progress, and room for all else.
const LONGEST: usize = MOST_PROGRESS + 64 * 1024;

/// The answer to [`Word::Ask`].
pub fn pieces(whole: &[u8], numbers: &[u16]) -> impl Iterator<Item = Word> {
    let piece =
        |number: &u16| Some(Word::Piece(*number, whole.chunks(PIECE).nth((*number).into())?.to_vec().into()));
    numbers.iter().take(HANDFUL).filter_map(piece)
}

/// Bytes that are arriving in pieces.
pub struct Parcel {
    bytes: Vec<u8>,
    /// The piece that was asked for longest ago is first.
    missing: VecDeque<u16>,
}

impl Parcel {
    /// `None` if no terms can have that length.
    pub fn new(length: usize) -> Option<Self> {
        let missing = || (0..length.div_ceil(PIECE) as u16).collect();
        (1..=LONGEST).contains(&length).then(|| Self { bytes: vec![0; length], missing: missing() })
    }

    pub fn ask(&mut self) -> Word {
        let numbers: Vec<_> = self.missing.iter().copied().take(HANDFUL).collect();
        self.missing.rotate_left(numbers.len());
        Word::Ask(numbers)
    }

    /// Gives the whole, if this was the last piece.
    pub fn add(&mut self, number: u16, piece: &[u8]) -> Option<&[u8]> {
        let index = self.missing.iter().position(|missing| *missing == number)?;
        let place =
            self.bytes.chunks_mut(PIECE).nth(number.into()).filter(|place| place.len() == piece.len())?;
        place.copy_from_slice(piece);
        self.missing.remove(index);
        self.missing.is_empty().then_some(&self.bytes)
    }
}
