//! Sounds and music, from a name to samples, with no device.
//!
//! [`Audio`] finds and remembers sounds on the window's thread. Its [`Mixer`] synthesises and decodes them on the
//! device's thread, a little at a time. Neither ever waits for the other.

mod clip;
mod cue;
mod error;
mod library;
mod limiter;
mod mixer;
mod recording;
#[cfg(test)]
mod tests;
mod tune;

use std::sync::Arc;

use clip::Clip;
pub use clip::check_sound;
pub use cue::Cue;
pub use error::SoundError;
use library::SoundCache;
pub use mixer::Mixer;
use mixer::{MixerCommand, Remote, Track};
use multicart_sdk::console::Effect;
use tune::Tune;

pub use crate::Load;

/// Frames a second, everywhere after decoding.
pub const RATE: u32 = 48_000;

/// A sample for the left ear and one for the right.
pub type Frame = [f32; 2];

/// Something that is sounding.
trait Source: Send {
    /// Adds its next frames to `out`, which is silent on entry.
    fn render(&mut self, out: &mut [Frame]) -> Result<SourceState, SoundError>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SourceState {
    Sounding,
    Finished,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Repeat {
    Once,
    Forever,
}

/// Starts sounds and music. A problem with a sound is returned once, as a sentence for the player.
pub struct Audio {
    library: SoundCache,
    mixer: Remote,
    music: Option<String>,
    music_paused: bool,
}

impl Audio {
    /// Both ends, at full volume. With the mixer dropped, all calls still work, in silence.
    pub fn new() -> (Self, Mixer) {
        let (remote, mixer) = Mixer::new();
        (Self { library: SoundCache::default(), mixer: remote, music: None, music_paused: false }, mixer)
    }

    /// Starts a game's sound or tone, and ignores other effects.
    pub fn play(&mut self, effect: &Effect, load: Load) -> Option<String> {
        // Checked first, so that a flood of sounds is not even parsed.
        if self.mixer.is_flooded() {
            return None;
        }
        match effect {
            Effect::Sound(sound) => match self.library.get(&sound.name, load) {
                Ok(clip) => {
                    let source = clip.start(tame(sound.pitch, 1.0 / 16.0, 16.0, 1.0), Repeat::Once);
                    let volume = tame(sound.volume, 0.0, 1.0, 0.0);
                    let gains = pan_gains(tame(sound.pan, -1.0, 1.0, 0.0)).map(|gain| gain * volume);
                    self.mixer.send(MixerCommand::Effect(Track::new(&sound.name, source, gains)));
                }
                Err(problem) => return problem,
            },
            Effect::Tone(tone) => self.play_tune("a tone", Tune::of_tone(tone)),
            Effect::Rumble(_) => {}
        }
        None
    }

    /// Starts one of the console's own sounds.
    pub fn cue(&mut self, cue: Cue) {
        self.play_tune("a cue", Tune::parse(cue.notes()).expect("the tests parse every cue"));
    }

    fn play_tune(&mut self, name: &str, tune: Tune) {
        let source = Clip::Tune(Arc::new(tune)).start(1.0, Repeat::Once);
        self.mixer.send(MixerCommand::Effect(Track::new(name, source, [1.0; 2])));
    }

    /// Says what should be looping. Call it as often as you like: only a change does anything.
    pub fn set_music(&mut self, name: Option<&str>, load: Load) -> Option<String> {
        if self.music.as_deref() != name && !self.mixer.is_flooded() {
            self.music = name.map(str::to_owned);
            let track = name.map(|name| {
                let clip = self.library.get(name, load)?;
                Ok(Track::new(name, clip.start(1.0, Repeat::Forever), [1.0; 2]))
            });
            match track.transpose() {
                Ok(track) => self.mixer.send(MixerCommand::Music(track)),
                Err(problem) => {
                    self.mixer.send(MixerCommand::Music(None));
                    return problem;
                }
            }
        }
        // Damage in the middle of a recording shows only once the mixer gets there.
        let (name, error) = self.mixer.next_fault()?;
        self.library.mark_broken(&name, &error)
    }

    /// Holds the music where it stands, or lets it go on. Only a change does anything.
    pub fn pause_music(&mut self, paused: bool) {
        if std::mem::replace(&mut self.music_paused, paused) != paused {
            self.mixer.send(MixerCommand::PauseMusic(paused));
        }
    }

    /// Sets both volumes, from 0 to 1 on a scale that sounds even.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        self.mixer.set_gains([music, effects].map(|volume| tame(volume, 0.0, 1.0, 0.0).powf(1.5)));
    }

    /// Whether the mixer has played all that it was given, and will make nothing but zeros until it is given more.
    pub fn is_silent(&self) -> bool {
        self.mixer.is_silent()
    }
}

/// Brings a number from a cartridge into a range, even if it is NaN.
fn tame(value: f32, least: f32, most: f32, if_nan: f32) -> f32 {
    if value.is_nan() { if_nan } else { value.clamp(least, most) }
}

/// Panning only turns the far side down, so that it never makes a mix clip.
fn pan_gains(pan: f32) -> Frame {
    [pan, -pan].map(|away| (away.max(0.0) * std::f32::consts::FRAC_PI_2).cos().max(0.0))
}

fn millis_to_frames(millis: f32) -> f32 {
    millis * (RATE as f32 / 1000.0)
}
