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
mod track;
mod tune;

use std::{collections::BTreeMap, sync::Arc};

use clip::Clip;
pub use clip::{check_sound, is_new_sound};
pub use cue::Cue;
pub use error::SoundError;
use library::SoundCache;
pub use mixer::Mixer;
use mixer::{MixerCommand, Remote};
use multicart_sdk::{
    Loop,
    console::{ChannelSound, Effect, ShapedTone},
};
use track::Track;
use tune::{Sounding, Tune};

pub use crate::Load;

/// Frames a second, everywhere after decoding.
pub const RATE: u32 = 48_000;

/// A sample for the left ear and one for the right.
pub type Frame = [f32; 2];

/// Something that is sounding.
trait Sounder: Send {
    /// Adds its next frames to `out`, which is silent on entry.
    fn render(&mut self, out: &mut [Frame]) -> Result<SourceState, SoundError>;

    /// Transposes a tune, and speeds a recording up.
    fn set_pitch(&mut self, _factor: f32) {}

    /// Changes the tempo of a tune, and speeds a recording up.
    fn set_speed(&mut self, _factor: f32) {}

    fn as_tone(&mut self) -> Option<&mut Sounding> {
        None
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SourceState {
    Sounding,
    Finished,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Looping {
    Once,
    /// Round the loop that the file marks, or else all of it.
    Forever,
    /// For ever, but for this much at the start.
    After {
        millis: f64,
    },
}

/// Starts sounds and music. A problem with a sound is returned once, as a sentence for the player.
pub struct Audio {
    library: SoundCache,
    mixer: Remote,
    /// Its name, and the length that the game gave its intro.
    music: Option<(String, Looping)>,
    music_speed: f32,
    loops: BTreeMap<String, Loop>,
    paused: bool,
    /// Whether anything was started on a channel since they were all stopped.
    has_used_channels: bool,
}

impl Audio {
    /// Both ends, at full volume. With the mixer dropped, all calls still work, in silence.
    pub fn new() -> (Self, Mixer) {
        let (remote, mixer) = Mixer::new();
        let audio = Self {
            library: SoundCache::default(),
            mixer: remote,
            music: None,
            music_speed: 1.0,
            loops: BTreeMap::new(),
            paused: false,
            has_used_channels: false,
        };
        (audio, mixer)
    }

    /// Starts or stops a game's sound or tone, and ignores other effects.
    pub fn play(&mut self, effect: &Effect, load: Load) -> Option<String> {
        let channel = effect.channel();
        // Checked first, so that a flood of sounds is not even parsed.
        if self.mixer.is_flooded() {
            // This effect is dropped, but what it would have ended must not play on.
            if channel.is_some() {
                self.stop_channels();
            }
            return None;
        }
        let tone = |tone: &ShapedTone| Track::new("a tone", Box::new(Sounding::of_tone(tone)), [1.0; 2]);
        let track = match effect {
            Effect::Sound(sound) | Effect::ChannelSound(ChannelSound { sound, .. }) => {
                self.library.get(&sound.name, load).map(|clip| {
                    let source = clip.start(tame_pitch(sound.pitch), Looping::Once);
                    Track::new(&sound.name, source, gains(sound.volume, sound.pan))
                })
            }
            Effect::Tone(plain) => Ok(tone(&(*plain).into())),
            Effect::ShapedTone(shaped) => Ok(tone(shaped)),
            Effect::Stop(_) | Effect::Rumble(_) => Err(None),
        };
        match track {
            Ok(track) => {
                self.has_used_channels |= channel.is_some();
                self.mixer.send(MixerCommand::Effect(track.keyed(channel)));
                None
            }
            Err(problem) => {
                channel.into_iter().for_each(|it| self.mixer.send(MixerCommand::StopChannel(it.into())));
                problem
            }
        }
    }

    /// Ends every sound that is on a channel, for when the game that would have ended them has jumped or gone.
    pub fn stop_channels(&mut self) {
        if std::mem::take(&mut self.has_used_channels) {
            self.mixer.send(MixerCommand::StopChannels);
        }
    }

    /// Starts one of the console's own sounds.
    pub fn cue(&mut self, cue: Cue) {
        let tune = Tune::parse(cue.notes()).expect("the tests parse every cue");
        let source = Clip::Tune(Arc::new(tune)).start(1.0, Looping::Once);
        self.mixer.send(MixerCommand::Effect(Track::new("a cue", source, [1.0; 2])));
    }

    /// Says what the music should be, and how many milliseconds of it play only once if the file is not to say.
    /// Call it as often as you like: only a change does anything.
    pub fn set_music(&mut self, name: Option<&str>, intro: Option<f64>, load: Load) -> Option<String> {
        let repeat = intro.map_or(Looping::Forever, |millis| Looping::After { millis: millis.max(0.0) });
        let playing = self.music.as_ref().map(|(name, repeat)| (name.as_str(), *repeat));
        if playing != name.zip(Some(repeat)) && !self.mixer.is_flooded() {
            self.music = name.map(|name| (name.to_owned(), repeat));
            let track = name.map(|name| {
                let mut source = self.library.get(name, load)?.start(1.0, repeat);
                source.set_speed(self.music_speed);
                Ok(Track::new(name, source, [1.0; 2]))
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

    /// Sets a factor for the speed of this and later music. Only a change does anything.
    pub fn set_music_speed(&mut self, speed: f32) {
        let speed = tame(speed, 0.25, 4.0, 1.0);
        if speed != self.music_speed && !self.mixer.is_flooded() {
            self.music_speed = speed;
            self.mixer.send(MixerCommand::MusicSpeed(speed));
        }
    }

    /// Says which sounds should be looping, by their names. Only a change does anything.
    pub fn set_loops(&mut self, loops: &BTreeMap<String, Loop>, load: Load) -> Vec<String> {
        if self.loops == *loops || self.mixer.is_flooded() {
            return Vec::new();
        }
        let mut before = std::mem::replace(&mut self.loops, loops.clone());
        let has_ended =
            |name: &String, old: &mut Loop| loops.get(name).is_none_or(|new| new.sound != old.sound);
        before.extract_if(.., has_ended).for_each(|(name, _)| self.mixer.send(MixerCommand::StopLoop(name)));
        let mut problems = Vec::new();
        for (name, new) in loops {
            let (gains, pitch) = (gains(new.volume, new.pan), tame_pitch(new.pitch));
            match before.get(name) {
                Some(old) if old == new => {}
                Some(_) => self.mixer.send(MixerCommand::StyleLoop { name: name.clone(), gains, pitch }),
                None => match self.library.get(&new.sound, load) {
                    Ok(clip) => {
                        let track = Track::new(&new.sound, clip.start(pitch, Looping::Forever), gains);
                        self.mixer.send(MixerCommand::StartLoop(track.keyed(Some(name))));
                    }
                    Err(problem) => problems.extend(problem),
                },
            }
        }
        problems
    }

    /// Holds the music, the loops and the channels where they stand, or lets them go on. Only a change does anything.
    pub fn set_paused(&mut self, paused: bool) {
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.mixer.send(MixerCommand::Pause(paused));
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

fn tame_pitch(factor: f32) -> f32 {
    tame(factor, 1.0 / 16.0, 16.0, 1.0)
}

fn gains(volume: f32, pan: f32) -> Frame {
    pan_gains(tame(pan, -1.0, 1.0, 0.0)).map(|gain| gain * tame(volume, 0.0, 1.0, 0.0))
}

/// Panning only turns the far side down, so that it never makes a mix clip.
fn pan_gains(pan: f32) -> Frame {
    [pan, -pan].map(|away| (away.max(0.0) * std::f32::consts::FRAC_PI_2).cos().max(0.0))
}

fn millis_to_frames(millis: f32) -> f32 {
    millis * (RATE as f32 / 1000.0)
}
