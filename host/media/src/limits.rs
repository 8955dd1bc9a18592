//! How much a cartridge may ask the console to draw and to play.

/// One mebibyte.
pub const MIB: usize = 1 << 20;

/// Shapes in one frame.
pub const DRAW_COMMANDS: usize = 100_000;
/// Either side of an image, in pixels.
pub const IMAGE_SIDE: u32 = 8192;
