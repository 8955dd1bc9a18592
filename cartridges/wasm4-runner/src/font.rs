//! The letters of `text`: Latin-1 from the public-domain font8x8, and pictures of the buttons.
//!
//! Letters land in a game's memory, which the state hash covers. So changing one would break stored replays.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

/// Eight rows from the top. The lowest bit of each is its leftmost pixel.
pub type Letter = [u8; 8];

const BUTTON_X: Letter =
    drawn([".#####..", "#.###.#.", "##.#.##.", "###.###.", "##.#.##.", "#.###.#.", ".#####..", "........"]);
const BUTTON_Z: Letter =
    drawn([".#####..", "#.....#.", "####.##.", "###.###.", "##.####.", "#.....#.", ".#####..", "........"]);
const LEFT: Letter =
    drawn(["...#....", "..##....", ".######.", "#######.", ".######.", "..##....", "...#....", "........"]);
const RIGHT: Letter =
    drawn(["...#....", "...##...", "######..", "#######.", "######..", "...##...", "...#....", "........"]);
const UP: Letter =
    drawn(["...#....", "..###...", ".#####..", "#######.", "..###...", "..###...", "..###...", "........"]);
const DOWN: Letter =
    drawn(["..###...", "..###...", "..###...", "#######.", ".#####..", "..###...", "...#....", "........"]);

/// The picture of a character. One that has none leaves even its background undrawn.
pub fn letter(code: u16) -> Option<Letter> {
    Some(match usize::from(code) {
        code @ 0x20..0x80 => BASIC_LEGACY[code],
        0x80 => BUTTON_X,
        0x81 => BUTTON_Z,
        0x84 => LEFT,
        0x85 => RIGHT,
        0x86 => UP,
        0x87 => DOWN,
        0x82 | 0x83 | 0x88..0xa0 => [0; 8],
        code @ 0xa0..0x100 => LATIN_LEGACY[code - 0xa0],
        _ => return None,
    })
}

const fn drawn(rows: [&str; 8]) -> Letter {
    let (mut letter, mut pixel) = ([0; 8], 0);
    while pixel < 64 {
        letter[pixel / 8] |= ((rows[pixel / 8].as_bytes()[pixel % 8] == b'#') as u8) << (pixel % 8);
        pixel += 1;
    }
    letter
}
