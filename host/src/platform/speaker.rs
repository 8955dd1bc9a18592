//! Sends the mix to the sound device, which is held only while there is something to hear.

use std::{
    mem,
    time::{Duration, Instant},
};

use multicart_media::audio::{Audio, Mixer, RATE};
use sdl2::{
    AudioSubsystem, Sdl,
    audio::{AudioCallback, AudioDevice, AudioSpecDesired},
};

/// About 11 ms, so that a sound starts within a frame of its cause.
const BUFFER_FRAMES: u16 = 512;
/// The device is closed after this much silence. To close or open it can cost a frame, so in play it waits longer.
const LINGER: Duration = Duration::from_secs(3);
const LINGER_IN_PLAY: Duration = Duration::from_secs(30);
/// The pause before a missing device is looked for again. It doubles each time, up to the longest.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(16);

struct Feed(Mixer);

impl AudioCallback for Feed {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.fill(samples.as_chunks_mut().0);
    }
}

/// A sound device was plugged in or unplugged.
#[derive(Clone, Copy)]
pub enum Plug {
    In,
    Out,
}

enum Output {
    /// There is nothing to hear.
    Closed(Box<Mixer>),
    Open {
        device: AudioDevice<Feed>,
        opened: Instant,
        last_sound: Instant,
        unplugged: bool,
    },
    /// No device works. The mixer is dropped, so that silence costs nothing.
    Missing,
}

/// The console's sound.
pub struct Speaker {
    pub(super) in_play: bool,
    audio: Audio,
    output: Output,
    system: Option<AudioSubsystem>,
    /// When to look for a missing device, and the pause that follows if there is none.
    retry: (Instant, Duration),
    device_added: bool,
    notice: Option<&'static str>,
    sdl: Sdl,
}

impl Speaker {
    /// With no device it works all the same, in silence, and has a notice for the player.
    pub fn new(sdl: &Sdl) -> Self {
        let (audio, mixer) = Audio::new();
        let mut speaker = Self {
            in_play: false,
            audio,
            output: Output::Closed(Box::new(mixer)),
            system: sdl.audio().ok(),
            retry: (Instant::now(), FIRST_PAUSE),
            device_added: false,
            notice: None,
            sdl: sdl.clone(),
        };
        if speaker.system.is_none() {
            speaker.output = speaker.go_without();
        }
        speaker
    }

    /// Ask this for sounds, then call [`update`](Self::update). When a missing device returns this starts afresh, so
    /// tell it the volumes and the music every time.
    pub fn audio(&mut self) -> &mut Audio {
        if matches!(self.output, Output::Missing) {
            self.look_for_device();
        }
        &mut self.audio
    }

    pub(super) fn note(&mut self, plug: Plug) {
        match (plug, &mut self.output) {
            (Plug::In, Output::Missing) => self.device_added = true,
            // sdl2-compat does not say which device it was. To reopen one that is still there does no harm.
            (Plug::Out, Output::Open { unplugged, .. }) => *unplugged = true,
            _ => {}
        }
    }

    pub fn has_notice(&self) -> bool {
        self.notice.is_some()
    }

    /// A sentence for the player, given once each time that the sound is lost.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take().map(str::to_owned)
    }

    /// Opens or closes the device. While this says true the device is open, so call it again within a second or so,
    /// even on a still screen.
    pub fn update(&mut self) -> bool {
        let (now, linger) = (Instant::now(), if self.in_play { LINGER_IN_PLAY } else { LINGER });
        self.output = match mem::replace(&mut self.output, Output::Missing) {
            Output::Closed(mixer) => self.open_if_heard(*mixer),
            // A device that fails as soon as it is opened would do so again if it were reopened.
            Output::Open { device, opened, unplugged: true, .. } => {
                let Feed(mixer) = device.close_and_get_callback();
                if now < opened + FIRST_PAUSE { self.go_without() } else { self.open_if_heard(mixer) }
            }
            Output::Open { device, opened, .. } if !self.audio.is_silent() => {
                Output::Open { device, opened, last_sound: now, unplugged: false }
            }
            Output::Open { device, last_sound, .. } if now >= last_sound + linger => {
                Output::Closed(Box::new(device.close_and_get_callback().0))
            }
            unchanged => unchanged,
        };
        matches!(self.output, Output::Open { .. })
    }

    fn open_if_heard(&mut self, mut mixer: Mixer) -> Output {
        // Asked for no samples, the mixer still takes in its commands, such as a change of volume that makes no sound.
        mixer.fill(&mut []);
        if self.audio.is_silent() {
            return Output::Closed(Box::new(mixer));
        }
        self.reconnect();
        self.open(mixer).unwrap_or_else(|| self.go_without())
    }

    /// A sound server may have restarted since the device was last open. On the old connection SDL 3 would open a
    /// device that never plays.
    fn reconnect(&mut self) {
        self.system = None;
        self.system = self.sdl.audio().ok();
    }

    fn open(&self, mixer: Mixer) -> Option<Output> {
        let spec =
            AudioSpecDesired { freq: Some(RATE as i32), channels: Some(2), samples: Some(BUFFER_FRAMES) };
        let device = self.system.as_ref()?.open_playback(None, &spec, |_| Feed(mixer)).ok()?;
        device.resume();
        Some(Output::Open { device, opened: Instant::now(), last_sound: Instant::now(), unplugged: false })
    }

    fn go_without(&mut self) -> Output {
        let (now, (due, _)) = (Instant::now(), self.retry);
        // A device that keeps failing right after it is found is one loss, with one notice.
        if now >= due {
            self.notice = Some("No sound device was found, so games play in silence.");
            self.retry = (now + FIRST_PAUSE, 2 * FIRST_PAUSE);
        }
        self.device_added = false;
        Output::Missing
    }

    fn look_for_device(&mut self) {
        let (now, (due, pause)) = (Instant::now(), self.retry);
        if now >= due {
            self.retry = (now + pause, LONGEST_PAUSE.min(2 * pause));
            self.reconnect();
        } else if !mem::take(&mut self.device_added) {
            return;
        }
        let (audio, mixer) = Audio::new();
        if let Some(output) = self.open(mixer) {
            (self.audio, self.output) = (audio, output);
        }
    }
}
