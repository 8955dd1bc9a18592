//! Sounds and rumble.

use serde::{Deserialize, Serialize};

use crate::{
    Player,
    console::{Effect, Rumble, Sound, Tone},
};

/// The shape of a synthesised tone.
#[repr(u8)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft.
    Triangle,
    /// Hollow.
    Square,
    /// Bright.
    Saw,
    /// Hiss, brighter as the frequency rises.
    Noise,
}

/// Things that happen once, asked for during a tick. The console drops them when it seeks or rolls back.
#[derive(Debug, Default)]
pub struct Effects(pub(crate) Vec<Effect>);

impl Effects {
    /// Plays a `.wav`, `.ogg`, `.flac`, `.mp3` or `.tune` file of the cartridge. Any other text is read as the notes
    /// of a tune, such as `"tempo 240; square: c5 e5 g5"`.
    pub fn sound(&mut self, sound: &str) -> SoundStyle<'_> {
        match self.0.push_mut(Effect::Sound(Sound { name: sound.into(), volume: 1.0, pitch: 1.0, pan: 0.0 }))
        {
            Effect::Sound(sound) => SoundStyle(sound),
            _ => unreachable!("a sound was just pushed"),
        }
    }

    /// Plays a triangle wave that fades over its length.
    pub fn tone(&mut self, hertz: f32, millis: u32) -> ToneStyle<'_> {
        let tone = Tone { hertz, to_hertz: hertz, millis, wave: Wave::Triangle, volume: 1.0 };
        match self.0.push_mut(Effect::Tone(tone)) {
            Effect::Tone(tone) => ToneStyle(tone),
            _ => unreachable!("a tone was just pushed"),
        }
    }

    /// Shakes a player's pad, if there is one, with a strength from 0 to 1.
    pub fn rumble(&mut self, player: Player, strength: f32, millis: u32) {
        self.0.push(Effect::Rumble(Rumble { player: player.into(), strength, millis }));
    }
}

/// Changes the sound that was just asked for.
#[derive(Debug)]
pub struct SoundStyle<'a>(&'a mut Sound);

impl SoundStyle<'_> {
    /// From 0 to 1.
    pub fn volume(self, volume: f32) -> Self {
        self.0.volume = volume;
        self
    }

    /// A factor: 2 is an octave up.
    pub fn pitch(self, factor: f32) -> Self {
        self.0.pitch = factor;
        self
    }

    /// From -1 (left) to 1 (right).
    pub fn pan(self, pan: f32) -> Self {
        self.0.pan = pan;
        self
    }
}

/// Changes the tone that was just asked for.
#[derive(Debug)]
pub struct ToneStyle<'a>(&'a mut Tone);

impl ToneStyle<'_> {
    /// From 0 to 1.
    pub fn volume(self, volume: f32) -> Self {
        self.0.volume = volume;
        self
    }

    /// Another shape of wave.
    pub fn wave(self, wave: Wave) -> Self {
        self.0.wave = wave;
        self
    }

    /// Glides to this frequency by the end.
    pub fn slide(self, hertz: f32) -> Self {
        self.0.to_hertz = hertz;
        self
    }
}
