//! How much a cartridge may ask the console to draw and to play.

/// One mebibyte.
pub const MIB: usize = 1 << 20;

/// Either side of an image, in pixels.
pub const IMAGE_SIDE: u32 = 8192;
/// Either side of a cover, in pixels.
pub const COVER_SIDE: u32 = 4096;
/// One text in a picture, in bytes. It is several times what fills the canvas at a size that can be read.
pub const TEXT_BYTES: usize = 32 * 1024;
/// The height of text, in pixels of the window.
pub const TEXT_HEIGHT: u32 = 2560;
/// The drawing budget: a frame may take as much work as filling the window this many times.
pub const FRAME_FILLS: usize = 128;
/// Shapes and letters in one frame, together. It is twice the shapes that the engine lets a game draw.
pub const FRAME_PRIMITIVES: usize = 200_000;
/// The images of one frame, at four bytes a pixel: the largest image, and a quarter as much again.
pub const FRAME_IMAGE_BYTES: usize = (IMAGE_SIDE * IMAGE_SIDE) as usize * 5;
/// The different letters of one frame, at a byte a pixel.
pub const FRAME_GLYPH_BYTES: usize = 16 * MIB;
/// The file of a cartridge's font.
pub const FONT_BYTES: usize = 32 * MIB;
/// The lines and curves of one letter.
pub const LETTER_CURVES: usize = 65_536;
/// The fonts of one frame.
pub const FRAME_FONT_BYTES: usize = 64 * MIB;

/// The sample rate of a recording.
pub const SAMPLE_RATE: u32 = 768_000;
/// The headers and tags of a recording, with any album art.
pub const RECORDING_HEADER: usize = 8 * MIB;
/// The tags of a recording.
pub const RECORDING_TAGS: usize = 10_000;
/// The values in all the codebooks of an Ogg Vorbis file. Encoders write a fifth of this at most.
pub const VORBIS_VALUES: u64 = 1 << 20;
