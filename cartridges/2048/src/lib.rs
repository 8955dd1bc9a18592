//! 2048, as a Multicart cartridge.
