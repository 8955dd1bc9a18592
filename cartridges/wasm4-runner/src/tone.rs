//! From the calls of WASM-4's `tone` to tones of the console.

use multicart_sdk::{Effects, Wave, math, ticks_to_millis};
use serde::{Deserialize, Serialize};

/// For each channel, the console's volume that is as loud as WASM-4's full volume. That is an amplitude of 0.15, and
/// 0.25 for the triangle. The console's noise is softer than its other waves, and cannot be quite as loud.
const FULL_VOLUMES: [f32; 4] = [0.15 / 0.32, 0.15 / 0.32, 0.25 / 0.32, 0.15 / 0.105];
/// Ticks reach the sound device unevenly. So a tone with no release is asked to last this many ticks longer, and is
/// stopped in the tick at which it ends. That leaves no gap in a chain of short tones.
const SPARE_TICKS: u32 = 2;

const TRIANGLE: usize = 2;
const NOISE: usize = 3;
const NOTE_MODE: u32 = 1 << 6;

/// Two pulses, the triangle and the noise.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Channels([Channel; 4]);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Channel {
    /// The latest tone that the console has not been given.
    queued: Option<ToneCall>,
    /// The ticks until the channel is to be stopped.
    stop_in: Option<u32>,
}

impl Channels {
    pub fn queue(&mut self, call: ToneCall) {
        self.0[call.channel()].queued = Some(call);
    }

    /// Call it once a tick.
    pub fn play(&mut self, effects: &mut Effects) {
        for (index, channel) in self.0.iter_mut().enumerate() {
            channel.stop_in = match channel.queued.take() {
                Some(call) if call.is_silent() => Some(0),
                Some(call) => call.play(effects),
                None => channel.stop_in.map(|ticks| ticks.saturating_sub(1)),
            };
            if channel.stop_in.take_if(|ticks| *ticks == 0).is_some() {
                effects.stop(index);
            }
        }
    }
}

/// The four arguments, each with several values packed in it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct ToneCall {
    pub frequency: u32,
    pub duration: u32,
    pub volume: u32,
    pub flags: u32,
}

impl ToneCall {
    fn channel(&self) -> usize {
        self.flags as usize & 3
    }

    /// Games end a tone by playing such a one.
    fn is_silent(&self) -> bool {
        let (has_peak, has_level) = (self.duration >> 16 != 0, self.volume & 0xff != 0);
        self.duration == 0 || !(has_peak || has_level) || (self.frequency == 0 && self.flags & NOTE_MODE == 0)
    }

    /// Gives the ticks after which the tone must be stopped, unless it fades by itself.
    fn play(&self, effects: &mut Effects) -> Option<u32> {
        let (channel, start, end) = (self.channel(), self.frequency as u16, (self.frequency >> 16) as u16);
        let [sustain, release, decay, attack] = self.duration.to_le_bytes().map(u32::from);
        let [level, peak, ..] = self.volume.to_le_bytes().map(|volume| f32::from(volume.min(100)) / 100.0);
        let peak = match (attack + decay, peak) {
            (0, _) => level,
            (_, 0.0) => 1.0,
            _ => peak,
        };
        let (held, spare) = (attack + decay + sustain, if release == 0 { SPARE_TICKS } else { 0 });
        let [peak, level] = [peak, level].map(|share| (share * FULL_VOLUMES[channel]).min(1.0));
        let millis = |ticks| ticks_to_millis(ticks) as u32;

        let tone = effects.tone(self.hertz(start), millis(held + spare)).channel(channel).volume(peak);
        let tone = tone.envelope(millis(attack), millis(decay), level / peak, millis(release));
        let tone = tone.pan([0.0, -1.0, 1.0, 0.0][self.flags as usize >> 4 & 3]);
        let tone = match channel {
            TRIANGLE => tone.wave(Wave::Triangle),
            NOISE => tone.wave(Wave::Noise),
            _ => tone.duty([0.125, 0.25, 0.5, 0.75][self.flags as usize >> 2 & 3]),
        };
        if end != 0 {
            // The sweep goes on through the spare ticks, so that it is at its end when the tone is stopped.
            let (from, to) = (self.hertz(start), self.hertz(end));
            tone.sweep((to + (to - from) * spare as f32 / (held + release) as f32).max(0.0));
        }
        (release == 0).then_some(held)
    }

    /// The console's frequency for one half of the first argument.
    fn hertz(&self, half: u16) -> f32 {
        let [note, bend] = half.to_le_bytes().map(f32::from);
        let hertz = match self.flags & NOTE_MODE {
            0 => f32::from(half),
            _ => 440.0 * math::exp2((note + bend / 256.0 - 69.0) / 12.0),
        };
        if self.channel() != NOISE {
            return hertz;
        }
        // WASM-4's noise takes a new value at a rate that grows with the square of its frequency, up to 44,100 times
        // a second at 1000. The console's sounds most alike at a sixteenth of that rate.
        let share = (hertz / 1000.0).min(1.0);
        44_100.0 * share * share / 16.0
    }
}
