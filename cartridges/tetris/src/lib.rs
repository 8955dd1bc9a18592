//! Tetris, as a Multicart cartridge.
