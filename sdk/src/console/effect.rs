//! One-off effects. All numbers in them come from a cartridge, so any may be huge, negative or NaN.

use serde::{Deserialize, Serialize};

use super::RString;
use crate::Wave;

#[repr(u8)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
#[cfg_attr(not(target_family = "wasm"), sabi(kind(WithNonExhaustive(size = [u64; 12], assert_nonexhaustive = Effect))))]
pub enum Effect {
    Sound(Sound),
    Tone(Tone),
    Rumble(Rumble),
}

#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Sound {
    /// A file if [`is_sound_file`], else the notes of a tune.
    pub name: RString,
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
}

#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Tone {
    pub hertz: f32,
    pub to_hertz: f32,
    pub millis: u32,
    pub wave: Wave,
    pub volume: f32,
}

#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Rumble {
    /// From 1.
    pub player: u8,
    pub strength: f32,
    pub millis: u32,
}

/// Whether the name of a sound or of music is that of a file.
pub fn is_sound_file(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["wav", "ogg", "flac", "mp3", "tune"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
