//! The 64 KiB that a game shares with WASM-4: where its registers are, and checked access to the rest.

use std::ops::Range;

use crate::error::Crash;

pub const MEMORY_SIZE: usize = 1 << 16;

const PALETTE: usize = 0x04;
const DRAW_COLORS: usize = 0x14;
const GAMEPADS: usize = 0x16;
const MOUSE_X: usize = 0x1a;
const MOUSE_Y: usize = 0x1c;
const MOUSE_BUTTONS: usize = 0x1e;
const SYSTEM_FLAGS: usize = 0x1f;
pub const FRAMEBUFFER: Range<usize> = 0xa0..0x19a0;

const FIRST_PALETTE: [u32; 4] = [0xe0f8cf, 0x86c06c, 0x306850, 0x071821];
const FIRST_DRAW_COLORS: u16 = 0x1203;
const PRESERVE_FRAMEBUFFER: u8 = 1;
/// Where the mouse is until it has moved.
pub const MOUSE_AWAY: (i16, i16) = (i16::MAX, i16::MAX);

/// What a game is told before each `update`.
#[derive(Debug, Clone, Copy, Default)]
pub struct InputRegisters {
    pub gamepads: [u8; 4],
    pub mouse: (i16, i16),
    pub mouse_buttons: u8,
}

impl InputRegisters {
    fn write(&self, memory: &mut [u8]) {
        put(memory, GAMEPADS, &self.gamepads);
        put(memory, MOUSE_X, &self.mouse.0.to_le_bytes());
        put(memory, MOUSE_Y, &self.mouse.1.to_le_bytes());
        memory[MOUSE_BUTTONS] = self.mouse_buttons;
    }
}

/// Sets the registers as they are before any of a game's code or data arrives.
pub fn power_on(memory: &mut [u8]) {
    put(memory, PALETTE, FIRST_PALETTE.map(u32::to_le_bytes).as_flattened());
    put(memory, DRAW_COLORS, &FIRST_DRAW_COLORS.to_le_bytes());
    InputRegisters { mouse: MOUSE_AWAY, ..InputRegisters::default() }.write(memory);
}

/// Gives a game its input, and clears the screen unless the game has asked to keep it.
pub fn begin_frame(memory: &mut [u8], input: &InputRegisters) {
    input.write(memory);
    if memory[SYSTEM_FLAGS] & PRESERVE_FRAMEBUFFER == 0 {
        memory[FRAMEBUFFER].fill(0);
    }
}

/// The four colours, each `0xRRGGBB`.
pub fn palette(memory: &[u8]) -> [u32; 4] {
    let (words, _) = memory[PALETTE..].as_chunks();
    std::array::from_fn(|index| u32::from_le_bytes(words[index]) & 0xff_ffff)
}

/// The four draw colours. 0 is transparent, and 1 to 4 are the palette's.
pub fn draw_colors(memory: &[u8]) -> [u8; 4] {
    let (low, high) = (memory[DRAW_COLORS], memory[DRAW_COLORS + 1]);
    [low & 15, low >> 4, high & 15, high >> 4]
}

/// The addresses of `length` bytes that a game has named.
pub fn span(address: i32, length: i32) -> Result<Range<usize>, Crash> {
    let (start, end) = (address as u32, (address as u32).saturating_add(length as u32));
    if end as usize <= MEMORY_SIZE { Ok(start as usize..end as usize) } else { Err(Crash::OutsideMemory) }
}

/// The addresses of a string that ends with a zero byte, or else with the memory.
pub fn c_string(memory: &[u8], address: i32) -> Result<Range<usize>, Crash> {
    let start = span(address, 0)?.start;
    Ok(start..start + memory[start..].iter().take_while(|byte| **byte != 0).count())
}

/// The 16-bit units in some bytes.
pub fn utf16(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()
}

fn put(memory: &mut [u8], address: usize, bytes: &[u8]) {
    memory[address..][..bytes.len()].copy_from_slice(bytes);
}
