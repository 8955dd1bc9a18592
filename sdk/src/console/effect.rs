//! One-off effects. All numbers in them come from a cartridge, so any may be huge, negative or NaN.

use serde::{Deserialize, Serialize};

use super::RString;
use crate::Wave;

/// The most sounds that loop at once.
pub const MOST_LOOPS: usize = 16;

#[repr(u8)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
#[cfg_attr(not(target_family = "wasm"), sabi(kind(WithNonExhaustive(size = [u64; 12], assert_nonexhaustive = Effect))))]
pub enum Effect {
    Sound(Sound),
    Tone(Tone),
    Rumble(Rumble),
    // Since 1.1.
    ChannelSound(ChannelSound),
    ShapedTone(ShapedTone),
    Stop(Stop),
}

impl Effect {
    /// The file or notes that it plays, on a channel or not.
    pub fn sound(&self) -> Option<&Sound> {
        match self {
            Self::Sound(sound) | Self::ChannelSound(ChannelSound { sound, .. }) => Some(sound),
            _ => None,
        }
    }

    pub fn sound_mut(&mut self) -> Option<&mut Sound> {
        match self {
            Self::Sound(sound) | Self::ChannelSound(ChannelSound { sound, .. }) => Some(sound),
            _ => None,
        }
    }

    /// The channel whose sound it replaces or stops.
    pub fn channel(&self) -> Option<&str> {
        match self {
            Self::ChannelSound(ChannelSound { channel, .. }) | Self::Stop(Stop { channel }) => {
                Some(channel.as_str())
            }
            Self::ShapedTone(tone) if tone.has_channel => Some(tone.channel.as_str()),
            _ => None,
        }
    }

    /// Whether a 1.0 console would skip it.
    pub fn is_new(&self) -> bool {
        !matches!(self, Self::Sound(_) | Self::Tone(_) | Self::Rumble(_))
    }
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

#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct ChannelSound {
    pub sound: Sound,
    pub channel: RString,
}

/// A tone with any style that came after 1.0.
#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct ShapedTone {
    pub tone: Tone,
    /// Without one it fades over its length.
    pub has_envelope: bool,
    /// It goes to `to_hertz` evenly in hertz, not in pitch.
    pub sweeps: bool,
    pub has_channel: bool,
    pub envelope: Envelope,
    /// The share of a cycle for which a square wave is high.
    pub duty: f32,
    pub pan: f32,
    pub channel: RString,
}

impl From<Tone> for ShapedTone {
    fn from(tone: Tone) -> Self {
        Self {
            tone,
            has_envelope: false,
            sweeps: false,
            has_channel: false,
            envelope: Envelope::default(),
            duty: 0.5,
            pan: 0.0,
            channel: RString::new(),
        }
    }
}

/// Times are in milliseconds, and `sustain` is a factor of the tone's volume.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Envelope {
    pub attack: u32,
    pub decay: u32,
    pub sustain: f32,
    pub release: u32,
}

impl Default for Envelope {
    fn default() -> Self {
        Self { attack: 0, decay: 0, sustain: 1.0, release: 0 }
    }
}

#[repr(C)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Stop {
    pub channel: RString,
}

/// Whether the name of a sound or of music is that of a file.
pub fn is_sound_file(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["wav", "ogg", "flac", "mp3", "tune"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
