//! Sounds and rumble.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{
    Json, Player,
    console::{ChannelSound, Effect, Envelope, Rumble, ShapedTone, Sound, Stop, Tone},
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

/// Things that happen once, asked for during a tick. The console drops them when it seeks or rolls back, so a sound
/// that must last belongs in the [`Status`](crate::Status::looping).
#[derive(Debug, Default)]
pub struct Effects(pub(crate) Vec<Effect>, pub(crate) Option<Json>);

impl Effects {
    /// Plays a `.wav`, `.ogg`, `.flac`, `.mp3` or `.tune` file of the cartridge. Any other text is read as the notes
    /// of a tune, such as `"tempo 240; square: c5 e5 g5"`.
    pub fn sound(&mut self, sound: &str) -> SoundStyle<'_> {
        let sound = Sound { name: sound.into(), volume: 1.0, pitch: 1.0, pan: 0.0 };
        SoundStyle(self.0.push_mut(Effect::Sound(sound)))
    }

    /// Plays a triangle wave that fades over its length.
    pub fn tone(&mut self, hertz: f32, millis: u32) -> ToneStyle<'_> {
        let tone = Tone { hertz, to_hertz: hertz, millis, wave: Wave::Triangle, volume: 1.0 };
        ToneStyle(self.0.push_mut(Effect::Tone(tone)))
    }

    /// Stops the sound or tone that is playing on a [channel](SoundStyle::channel), if any.
    pub fn stop(&mut self, channel: impl Display) {
        self.0.push(Effect::Stop(Stop { channel: channel.to_string().into() }));
    }

    /// Shakes a player's pad, if there is one, with a strength from 0 to 1.
    pub fn rumble(&mut self, player: Player, strength: f32, millis: u32) {
        self.0.push(Effect::Rumble(Rumble { player: player.into(), strength, millis }));
    }
}

/// Changes the sound that was just asked for.
#[derive(Debug)]
pub struct SoundStyle<'a>(&'a mut Effect);

impl SoundStyle<'_> {
    fn sound(&mut self) -> &mut Sound {
        self.0.sound_mut().expect("it was made from a sound")
    }

    /// From 0 to 1.
    pub fn volume(mut self, volume: f32) -> Self {
        self.sound().volume = volume;
        self
    }

    /// A factor: 2 is an octave up.
    pub fn pitch(mut self, factor: f32) -> Self {
        self.sound().pitch = factor;
        self
    }

    /// From -1 (left) to 1 (right).
    pub fn pan(mut self, pan: f32) -> Self {
        self.sound().pan = pan;
        self
    }

    /// Plays it in place of what was on this channel, which is any name or number. It waits while the game is paused,
    /// and ends when the console seeks, rewinds or leaves the game.
    pub fn channel(mut self, channel: impl Display) -> Self {
        let sound = self.sound().clone();
        *self.0 = Effect::ChannelSound(ChannelSound { sound, channel: channel.to_string().into() });
        self
    }
}

/// Changes the tone that was just asked for.
#[derive(Debug)]
pub struct ToneStyle<'a>(&'a mut Effect);

impl ToneStyle<'_> {
    fn tone(&mut self) -> &mut Tone {
        match self.0 {
            Effect::Tone(tone) | Effect::ShapedTone(ShapedTone { tone, .. }) => tone,
            _ => unreachable!("it was made from a tone"),
        }
    }

    /// A tone stays the kind that every console knows until a style needs more.
    fn shaped(&mut self) -> &mut ShapedTone {
        if let Effect::Tone(tone) = *self.0 {
            *self.0 = Effect::ShapedTone(tone.into());
        }
        match self.0 {
            Effect::ShapedTone(shaped) => shaped,
            _ => unreachable!("it was made from a tone"),
        }
    }

    /// From 0 to 1.
    pub fn volume(mut self, volume: f32) -> Self {
        self.tone().volume = volume;
        self
    }

    /// Another shape of wave.
    pub fn wave(mut self, wave: Wave) -> Self {
        self.tone().wave = wave;
        self
    }

    /// Glides to this frequency by the end, evenly in pitch.
    pub fn slide(mut self, hertz: f32) -> Self {
        self.tone().to_hertz = hertz;
        if let Effect::ShapedTone(shaped) = self.0 {
            shaped.sweeps = false;
        }
        self
    }

    /// Glides to this frequency by the end, evenly in hertz, as old sound chips do.
    pub fn sweep(mut self, hertz: f32) -> Self {
        self.tone().to_hertz = hertz;
        self.shaped().sweeps = true;
        self
    }

    /// Shapes its loudness with straight lines, in place of the fade. It rises to its volume in `attack` milliseconds,
    /// and goes to `sustain` times that volume in `decay`. When the tone's length is up it falls silent in `release`.
    pub fn envelope(mut self, attack: u32, decay: u32, sustain: f32, release: u32) -> Self {
        let shaped = self.shaped();
        (shaped.envelope, shaped.has_envelope) = (Envelope { attack, decay, sustain, release }, true);
        self
    }

    /// Makes it a square wave that is high for this share of each cycle. 0.5 is hollow, and 0.125 thin.
    pub fn duty(mut self, share: f32) -> Self {
        self.shaped().duty = share;
        self.wave(Wave::Square)
    }

    /// From -1 (left) to 1 (right).
    pub fn pan(mut self, pan: f32) -> Self {
        self.shaped().pan = pan;
        self
    }

    /// As [`SoundStyle::channel`]. A tone that replaces one of the same wave and pan joins it with no break.
    pub fn channel(mut self, channel: impl Display) -> Self {
        let shaped = self.shaped();
        (shaped.channel, shaped.has_channel) = (channel.to_string().into(), true);
        self
    }
}
