//! X-Tetris, as a Multicart cartridge.
