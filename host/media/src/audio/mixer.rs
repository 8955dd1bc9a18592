//! Adds music, loops and effects together, on the device's thread.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
    mpsc::{self, Receiver, Sender},
};

use super::{
    Frame, SourceState,
    limiter::Limiter,
    track::{Breakdown, Track},
};

/// Effects that sound at once. One more fades the oldest out, sparing those on channels if it can.
const MOST_EFFECTS: usize = 24;
/// Commands that may wait for the mixer before new sounds are dropped.
const MOST_WAITING: u64 = 64;
const MUSIC_FADE_MILLIS: f32 = 120.0;
/// Longer than a tick, so that a volume which changes in every tick changes smoothly.
const LOOP_FADE_MILLIS: f32 = 25.0;

pub(super) enum MixerCommand {
    /// It replaces any effect with the same key.
    Effect(Track),
    StopChannel(String),
    StopChannels,
    Music(Option<Track>),
    MusicSpeed(f32),
    StartLoop(Track),
    StyleLoop {
        name: String,
        gains: Frame,
        pitch: f32,
    },
    StopLoop(String),
    /// Holds the music, the loops and the effects that are on channels.
    Pause(bool),
    /// Of music, then of effects.
    Gains([f32; 2]),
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
    faults: Receiver<Breakdown>,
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
    pub fn next_fault(&self) -> Option<Breakdown> {
        self.faults.try_recv().ok()
    }
}

/// Makes the samples for an [`Audio`](super::Audio).
pub struct Mixer {
    commands: Receiver<MixerCommand>,
    faults: Sender<Breakdown>,
    counts: Arc<Counts>,
    music: Option<Track>,
    music_gain: f32,
    loops: Vec<Track>,
    paused: bool,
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
            music_gain: 1.0,
            loops: Vec::new(),
            paused: false,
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

        let unless_paused = |gain| if self.paused { 0.0 } else { gain };
        let (music_level, loop_level) = (unless_paused(self.music_gain), unless_paused(self.effects_gain));
        let effect_level = |effect: &Track| if effect.key.is_some() { loop_level } else { self.effects_gain };
        if self.effects_gain == 0.0 {
            self.effects.retain(|effect| effect.level > 0.0);
        }
        let is_heard = self.music.iter().any(|music| music.is_heard(music_level))
            || self.loops.iter().any(|track| track.is_heard(loop_level))
            || self.effects.iter().any(|effect| effect.is_heard(effect_level(effect)))
            || self.fading.iter().any(|track| track.is_heard(0.0));
        if !is_heard {
            self.fading.clear();
            self.counts.silent_after.store(obeyed, Ordering::Relaxed);
            return;
        }
        let mut goes_on =
            |track: &mut Track, level| track.mix(level, out, &self.faults) == SourceState::Sounding;
        self.music.take_if(|music| !goes_on(music, music_level));
        self.loops.retain_mut(|track| goes_on(track, loop_level));
        self.effects.retain_mut(|effect| goes_on(effect, effect_level(effect)));
        self.fading.retain_mut(|track| goes_on(track, 0.0) && track.level > 0.0);
        self.limiter.apply(out);
    }

    fn obey(&mut self, command: MixerCommand) {
        match command {
            MixerCommand::Effect(effect) => self.start_effect(effect),
            MixerCommand::StopChannel(channel) => self.fading.extend(take(&mut self.effects, &channel)),
            MixerCommand::StopChannels => {
                self.fading.extend(self.effects.extract_if(.., |effect| effect.key.is_some()));
            }
            MixerCommand::Music(music) => {
                let music = music.map(|music| music.with_fade(MUSIC_FADE_MILLIS));
                self.fading.extend(std::mem::replace(&mut self.music, music));
            }
            MixerCommand::MusicSpeed(speed) => {
                self.music.iter_mut().for_each(|music| music.source.set_speed(speed));
            }
            MixerCommand::StartLoop(track) => self.loops.push(track.with_fade(LOOP_FADE_MILLIS)),
            MixerCommand::StyleLoop { name, gains, pitch } => {
                if let Some(track) = self.loops.iter_mut().find(|track| track.key.as_ref() == Some(&name)) {
                    track.gains = gains;
                    track.source.set_pitch(pitch);
                }
            }
            MixerCommand::StopLoop(name) => self.fading.extend(take(&mut self.loops, &name)),
            MixerCommand::Pause(paused) => self.paused = paused,
            MixerCommand::Gains(gains) => [self.music_gain, self.effects_gain] = gains,
        }
    }

    fn start_effect(&mut self, mut effect: Track) {
        effect.level = if self.paused && effect.key.is_some() { 0.0 } else { self.effects_gain };
        if let Some(mut old) = effect.key.as_ref().and_then(|channel| take(&mut self.effects, channel)) {
            if effect.source.as_tone().zip(old.source.as_tone()).is_some_and(|(new, old)| new.join(old)) {
                effect.level = old.level;
            } else {
                self.fading.push(old);
            }
        }
        if self.effects.len() == MOST_EFFECTS {
            let oldest = self.effects.iter().position(|effect| effect.key.is_none()).unwrap_or(0);
            self.fading.push(self.effects.remove(oldest));
        }
        self.effects.push(effect);
    }
}

/// Removes the track that has this key.
fn take(tracks: &mut Vec<Track>, key: &str) -> Option<Track> {
    tracks.extract_if(.., |track| track.key.as_deref() == Some(key)).next()
}
