//! The sizes and times past which the console refuses, and says so.

use std::time::Duration;

/// One mebibyte.
pub const MIB: usize = 1 << 20;

/// One call into a cartridge.
pub const CALL_TIME: Duration = Duration::from_secs(2);
/// A worker's address space.
pub const WORKER_MEMORY: usize = 512 * MIB;
/// Shapes in one frame.
pub const DRAW_COMMANDS: usize = 100_000;
/// One snapshot of a game.
pub const SNAPSHOT: usize = 16 * MIB;
/// A manifest or the settings.
pub const TOML_FILE: usize = MIB;
/// All of a cartridge's files, unpacked.
pub const PACKAGE: usize = 256 * MIB;
/// Either side of an image, in pixels.
pub const IMAGE_SIDE: u32 = 8192;
/// One game's scores.
pub const SCORE_FILE: usize = 64 * MIB;
/// One game, in ticks: 24 hours.
pub const GAME_TICKS: u32 = 24 * 60 * 60 * multicart_sdk::TICKS_PER_SECOND;
/// A saved game or replay, unpacked. A day of ceaseless mouse play is under half of it.
pub const JOURNAL: usize = 128 * MIB;
/// One line of a play script.
pub const SCRIPT_LINE: usize = MIB;
