//! Sends the mix to the sound device.

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};

use crate::audio::{Audio, Mixer, RATE};

/// About 11 ms, so that a sound starts within a frame of its cause.
const BUFFER_FRAMES: u16 = 512;

struct Feed(Mixer);

impl AudioCallback for Feed {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.fill(samples.as_chunks_mut().0);
    }
}

/// The console's sound. The device runs only while there is something to hear.
pub struct Speaker {
    /// Ask this for sounds and music, then call [`update`](Self::update).
    pub audio: Audio,
    device: Option<AudioDevice<Feed>>,
}

impl Speaker {
    /// With no device it works all the same, in silence, and comes with a notice for the player.
    pub fn open(sdl: &sdl2::Sdl) -> (Self, Option<String>) {
        let (audio, mixer) = Audio::new();
        let spec =
            AudioSpecDesired { freq: Some(RATE as i32), channels: Some(2), samples: Some(BUFFER_FRAMES) };
        let device = sdl.audio().and_then(|system| system.open_playback(None, &spec, |_| Feed(mixer)));
        let notice =
            device.is_err().then(|| "No sound device was found, so games play in silence.".to_owned());
        (Self { audio, device: device.ok() }, notice)
    }

    /// Starts or pauses the device, after a frame's sounds. While this says true the device is running, so call
    /// it again within a second or so, even on a still screen.
    pub fn update(&mut self) -> bool {
        let Some(device) = &self.device else { return false };
        match (device.status(), self.audio.is_silent()) {
            (AudioStatus::Paused, false) => device.resume(),
            (AudioStatus::Playing, true) => device.pause(),
            _ => {}
        }
        device.status() == AudioStatus::Playing
    }
}
