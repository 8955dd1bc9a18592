//! The sizes and times past which the console refuses, and says so.

use std::time::Duration;

/// One mebibyte.
pub const MIB: usize = 1 << 20;

/// One call into a cartridge.
pub const CALL_TIME: Duration = Duration::from_secs(2);
/// A library's address space, and a module's memory.
pub const WORKER_MEMORY: usize = 512 * MIB;
/// Shapes in one frame.
pub const DRAW_COMMANDS: usize = 100_000;
/// One snapshot of a game.
pub const SNAPSHOT: usize = 16 * MIB;
/// The longest reply to anything but a request for a cartridge's files.
pub const LONGEST_REPLY: usize = 3 * SNAPSHOT + MIB;
/// The characters of a cartridge's message that are kept.
pub const LONGEST_MESSAGE: usize = 8192;
/// A manifest or the settings.
pub const TOML_FILE: usize = MIB;
/// All of a cartridge's files, unpacked.
pub const PACKAGE: usize = 256 * MIB;
/// The files of a cartridge.
pub const PACKAGE_FILES: usize = 10_000;
/// How deep the folders of a cartridge on disk may nest.
pub const FOLDER_DEPTH: usize = 16;
/// How deep the folders of the shelf may nest.
pub const SHELF_DEPTH: usize = 8;
/// Modes in a manifest, and in the `modes` of one action or option.
pub const MODES: usize = 1024;
/// Options in a manifest.
pub const OPTIONS: usize = 256;
/// Actions in a manifest. One bit of 64 is for the pointer's button.
pub const ACTIONS: usize = 63;
/// Levels of a bot.
pub const BOTS: usize = 64;
/// Choices of one option.
pub const CHOICES: usize = 1024;
/// One choice, in bytes.
pub const CHOICE_BYTES: usize = 256;
/// Keys in one list of an action, and its buttons.
pub const BINDINGS: usize = 64;
/// The numbers of one option that have words of their own.
pub const LABELS: usize = 64;
/// The ranked options of each mode, added up over all modes. Each is a column of a score table.
pub const TABLE_OPTIONS: usize = 4096;
/// Either side of a screenshot or a GIF, in pixels.
pub const SCREENSHOT_SIDE: u32 = 8192;
/// One game's scores.
pub const SCORE_FILE: usize = 64 * MIB;
/// One month of one game's history.
pub const HISTORY_FILE: usize = 64 * MIB;
/// One game, in ticks: 24 hours.
pub const GAME_TICKS: u32 = 24 * 60 * 60 * multicart_sdk::TICKS_PER_SECOND;
/// A saved game or replay, unpacked. A day of ceaseless mouse play is under half of it.
pub const JOURNAL: usize = 128 * MIB;
/// One line of a play script.
pub const SCRIPT_LINE: usize = MIB;
