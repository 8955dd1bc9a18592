//! The palette and the block art.

use multicart_blocks::Skin;
use multicart_sdk::{Canvas, Color};

pub const NIGHT: Color = Color::hex(0x121530);
pub const WELL: Color = Color::hex(0x090a18);
pub const PANEL: Color = Color::hex(0x1c2044);
pub const GRID: Color = Color::hex(0x161932);
pub const RIM: Color = Color::hex(0x3d4480);
pub const TEXT: Color = Color::hex(0xf2f4ff);
pub const MUTED: Color = Color::hex(0x9fa7d6);
pub const ACCENT: Color = Color::hex(0x52dfe8);
pub const GOLD: Color = Color::hex(0xffd65c);
pub const VIOLET: Color = Color::hex(0xc58aff);
pub const RED: Color = Color::hex(0xff6682);
pub const GREEN: Color = Color::hex(0x76e08c);
const BLUE: Color = Color::hex(0x6c8dff);
const ORANGE: Color = Color::hex(0xffa057);
const SLATE: Color = Color::hex(0x6a7094);

pub const SKIN: Skin = Skin { pieces: [ACCENT, BLUE, ORANGE, GOLD, GREEN, VIOLET, RED], plain: SLATE, face };

/// For a held piece that cannot be used yet, and for the stack of a lost game.
pub const SPENT: Skin = Skin { pieces: [SLATE; 7], ..SKIN };

/// A key cap: lit from above, with a dished top.
fn face(canvas: &mut Canvas, (x, y): (f32, f32), size: f32, color: Color) {
    let inset = (size * 0.19).round();
    let (lit, shaded) = (color.mix(Color::WHITE, 0.3), color.mix(NIGHT, 0.3));
    canvas.rect(x + 1.0, y + 1.0, size - 2.0, size - 2.0, lit).gradient(shaded).radius(size * 0.14);
    canvas.rect(x + inset, y + inset, size - 2.0 * inset, size - 2.0 * inset, color).radius(size * 0.08);
}
