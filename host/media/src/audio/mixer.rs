//! Adds music and effects together, on the device's thread.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
    mpsc::{self, Receiver, Sender},
};

use super::{Frame, SoundError, Source, SourceState, limiter::Limiter, millis_to_frames};

/// Effects that sound at once. One more fades the oldest out.
const MOST_EFFECTS: usize = 24;
/// Commands that may wait for the mixer before new sounds are dropped.
const MOST_WAITING: u64 = 64;
const MUSIC_FADE_MILLIS: f32 = 120.0;
/// The quickest change of loudness that makes no click.
const QUICK_FADE_MILLIS: f32 = 8.0;

pub(super) enum MixerCommand {
    Effect(Track),
    Music(Option<Track>),
    PauseMusic(bool),
    /// Of music, then of effects.
    Gains([f32; 2]),
}

/// A source with its place in the mix.
pub(super) struct Track {
    name: String,
    source: Box<dyn Source>,
    gains: Frame,
    /// Glides towards the gain that the mixer wants.
    level: f32,
    fade_frames: f32,
}

type Fault = (String, SoundError);

impl Track {
    pub fn new(name: &str, source: Box<dyn Source>, gains: Frame) -> Self {
        Self {
            name: name.into(),
            source,
            gains,
            level: 0.0,
            fade_frames: millis_to_frames(QUICK_FADE_MILLIS),
        }
    }

    fn mix(&mut self, level: f32, out: &mut [Frame], faults: &Sender<Fault>) -> SourceState {
        let mut scratch = [[0.0; 2]; 256];
        let step = 1.0 / self.fade_frames;
        for out in out.chunks_mut(scratch.len()) {
            // A track that has faded out stands still.
            if self.level == 0.0 && level == 0.0 {
                break;
            }
            let scratch = &mut scratch[..out.len()];
            scratch.fill([0.0; 2]);
            let state = self.source.render(scratch).unwrap_or_else(|error| {
                faults.send((self.name.clone(), error)).ok();
                SourceState::Finished
            });
            for (out, frame) in out.iter_mut().zip(scratch) {
                self.level = level.clamp(self.level - step, self.level + step);
                out[0] += frame[0] * self.gains[0] * self.level;
                out[1] += frame[1] * self.gains[1] * self.level;
            }
            if state == SourceState::Finished {
                return state;
            }
        }
        SourceState::Sounding
    }
}

/// How far the mixer has got, in commands.
#[derive(Default)]
struct Counts {
    obeyed: AtomicU64,
    /// The value of `obeyed` when it last made a whole buffer of silence, with nothing more to come.
    silent_after: AtomicU64,
}

/// The end of a mixer that stays on the window's thread.
pub(super) struct Remote {
    commands: Sender<MixerCommand>,
    faults: Receiver<Fault>,
    counts: Arc<Counts>,
    sent: u64,
    gains: [f32; 2],
}

impl Remote {
    pub fn send(&mut self, command: MixerCommand) {
        self.sent += u64::from(self.commands.send(command).is_ok());
    }

    pub fn set_gains(&mut self, gains: [f32; 2]) {
        if std::mem::replace(&mut self.gains, gains) != gains {
            self.send(MixerCommand::Gains(gains));
        }
    }

    pub fn is_flooded(&self) -> bool {
        self.sent >= self.counts.obeyed.load(Ordering::Relaxed) + MOST_WAITING
    }

    pub fn is_silent(&self) -> bool {
        self.counts.silent_after.load(Ordering::Relaxed) == self.sent
    }

    /// A sound that broke off, and why.
    pub fn next_fault(&self) -> Option<Fault> {
        self.faults.try_recv().ok()
    }
}

/// Makes the samples for an [`Audio`](super::Audio).
pub struct Mixer {
    commands: Receiver<MixerCommand>,
    faults: Sender<Fault>,
    counts: Arc<Counts>,
    music: Option<Track>,
    music_paused: bool,
    music_gain: f32,
    /// Oldest first.
    effects: Vec<Track>,
    effects_gain: f32,
    fading: Vec<Track>,
    limiter: Limiter,
}

impl Mixer {
    pub(super) fn new() -> (Remote, Self) {
        let (command_sender, commands) = mpsc::channel();
        let (faults, fault_receiver) = mpsc::channel();
        let counts = Arc::<Counts>::default();
        let remote = Remote {
            commands: command_sender,
            faults: fault_receiver,
            counts: Arc::clone(&counts),
            sent: 0,
            gains: [1.0; 2],
        };
        let mixer = Self {
            commands,
            faults,
            counts,
            music: None,
            music_paused: false,
            music_gain: 1.0,
            effects: Vec::new(),
            effects_gain: 1.0,
            fading: Vec::new(),
            limiter: Limiter::default(),
        };
        (remote, mixer)
    }

    /// Writes the next frames, each sample between -1 and 1.
    pub fn fill(&mut self, out: &mut [Frame]) {
        let mut obeyed = self.counts.obeyed.load(Ordering::Relaxed);
        while let Ok(command) = self.commands.try_recv() {
            self.obey(command);
            obeyed += 1;
        }
        self.counts.obeyed.store(obeyed, Ordering::Relaxed);
        out.fill([0.0; 2]);

        let music_level = if self.music_paused { 0.0 } else { self.music_gain };
        let music_sounds = self.music.as_ref().is_some_and(|music| music.level > 0.0 || music_level > 0.0);
        if !music_sounds && self.effects.is_empty() && self.fading.is_empty() {
            self.counts.silent_after.store(obeyed, Ordering::Relaxed);
            return;
        }
        let mut goes_on =
            |track: &mut Track, level| track.mix(level, out, &self.faults) == SourceState::Sounding;
        self.music.take_if(|music| !goes_on(music, music_level));
        self.effects.retain_mut(|effect| goes_on(effect, self.effects_gain) && effect.level > 0.0);
        self.fading.retain_mut(|track| goes_on(track, 0.0) && track.level > 0.0);
        self.limiter.apply(out);
    }

    fn obey(&mut self, command: MixerCommand) {
        match command {
            MixerCommand::Effect(effect) => {
                if self.effects.len() == MOST_EFFECTS {
                    self.fading.push(self.effects.remove(0));
                }
                self.effects.push(Track { level: self.effects_gain, ..effect });
            }
            MixerCommand::Music(music) => {
                let fade_frames = millis_to_frames(MUSIC_FADE_MILLIS);
                let music = music.map(|music| Track { fade_frames, ..music });
                self.fading.extend(std::mem::replace(&mut self.music, music));
            }
            MixerCommand::PauseMusic(paused) => self.music_paused = paused,
            MixerCommand::Gains(gains) => [self.music_gain, self.effects_gain] = gains,
        }
    }
}
