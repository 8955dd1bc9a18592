//! A game whose last few ticks can be played again with other input.

use std::{collections::VecDeque, ops::Range};

use multicart_sdk::{
    Player,
    console::{Effect, Signals},
};

use super::{Fault, Machine, Snapshot, StateHash, Step, Stroke};

/// The ticks from one snapshot to the next. It divides the spacing of all hashes that are compared or journalled.
const STRIDE: u32 = 6;

pub struct Keyframe {
    pub snapshot: Snapshot,
    pub hash: StateHash,
}

pub struct Rollback {
    pub machine: Machine,
    /// In order, one for each stride, and always at least one.
    keyframes: VecDeque<Keyframe>,
    /// For each tick from the first keyframe on.
    inputs: VecDeque<[Signals; 2]>,
    /// The first tick that was played with other input than it now has.
    wrong_from: Option<u32>,
    /// The effects given out, each with a tick in its stride.
    performed: Vec<(u32, Effect)>,
}

impl Rollback {
    pub fn new(machine: Machine) -> Result<Self, Fault> {
        let (keyframes, inputs) = (VecDeque::new(), VecDeque::new());
        let mut rollback = Self { machine, keyframes, inputs, wrong_from: None, performed: Vec::new() };
        rollback.begin()?;
        Ok(rollback)
    }

    /// Forgets all but where the machine now stands.
    pub fn begin(&mut self) -> Result<(), Fault> {
        self.keyframes = [Keyframe { snapshot: self.machine.snapshot()?, hash: self.machine.hash()? }].into();
        (self.inputs, self.wrong_from, self.performed) = Default::default();
        Ok(())
    }

    /// Says what a player does at a tick, played or not. The next [`run`](Self::run) plays at least that far.
    pub fn set(&mut self, tick: u32, player: Player, signals: Signals) {
        let Some(index) = tick.checked_sub(self.first()).map(|index| index as usize) else { return };
        self.inputs.resize(self.inputs.len().max(index + 1), Default::default());
        if std::mem::replace(&mut self.inputs[index][player.index()], signals) != signals {
            self.replay_from(tick);
        }
    }

    /// Drops the input from this tick on, so that the next [`run`](Self::run) ends there.
    pub fn cut(&mut self, tick: u32) {
        self.inputs.truncate(tick.saturating_sub(self.first()) as usize);
        self.replay_from(tick);
    }

    fn replay_from(&mut self, tick: u32) {
        if tick < self.machine.tick() {
            self.wrong_from = Some(self.wrong_from.map_or(tick, |from| from.min(tick)));
        }
    }

    pub fn wrong_from(&self) -> Option<u32> {
        self.wrong_from
    }

    /// Brings the game up to date with its input, in one round trip. Gives the effects that were not given before.
    pub fn run(&mut self) -> Result<Vec<Effect>, Fault> {
        let back_to = self.wrong_from.take().map(|tick| self.keyframe(tick).snapshot.tick);
        let (from, to) = (back_to.unwrap_or(self.machine.tick()), self.first() + self.inputs.len() as u32);
        if back_to.is_none() && (from == to || self.machine.is_over()) {
            return Ok(Vec::new());
        }
        self.keyframes.retain(|keyframe| keyframe.snapshot.tick <= from);
        let strides =
            (from / STRIDE..to.div_ceil(STRIDE)).map(|it| from.max(it * STRIDE)..to.min((it + 1) * STRIDE));
        let strides: Vec<_> = strides.map(|ticks| (self.strokes(ticks.clone()), ticks)).collect();
        let steps = strides.iter().map(|(strokes, ticks)| {
            let whole = ticks.end.is_multiple_of(STRIDE);
            Step {
                ticks: ticks.len() as u32,
                strokes,
                bots: false,
                effects: true,
                hash: whole,
                snapshot: whole,
                draw: None,
            }
        });
        let start = back_to.and(self.keyframes.back()).map(|keyframe| &keyframe.snapshot);
        let stepped = self.machine.steps(start, &steps.collect::<Vec<_>>())?;

        // A correction may move a sound by a few ticks, and it is still the same sound.
        let mut repeats: Vec<_> =
            self.performed.extract_if(.., |(tick, _)| back_to.is_some() && *tick >= from).collect();
        let mut fresh = Vec::new();
        for ((_, ticks), stepped) in strides.iter().zip(stepped) {
            for effect in stepped.effects {
                match repeats.iter().position(|(_, earlier)| *earlier == effect) {
                    Some(index) => drop(repeats.remove(index)),
                    None => fresh.push(effect.clone()),
                }
                self.performed.push((ticks.start, effect));
            }
            if let (Some(snapshot), Some(hash)) = (stepped.snapshot, stepped.hash)
                && snapshot.tick == ticks.end
            {
                self.keyframes.push_back(Keyframe { snapshot, hash });
            }
        }
        self.performed.append(&mut repeats);
        Ok(fresh)
    }

    /// Frees the snapshots and input from before this tick. No rollback may go back past it.
    pub fn forget(&mut self, tick: u32) {
        let first = self.keyframe(tick).snapshot.tick;
        self.inputs.drain(..(first - self.first()) as usize);
        self.keyframes.retain(|keyframe| keyframe.snapshot.tick >= first);
        self.performed.retain(|(tick, _)| *tick >= first);
    }

    /// The last one at or before a tick.
    pub fn keyframe(&self, tick: u32) -> &Keyframe {
        &self.keyframes[self.keyframes.partition_point(|it| it.snapshot.tick <= tick).saturating_sub(1)]
    }

    pub fn strokes(&self, ticks: Range<u32>) -> Vec<Stroke> {
        let inputs = (self.first()..).zip(&self.inputs).filter(|(tick, _)| ticks.contains(tick));
        inputs.flat_map(|(tick, signals)| Stroke::of_tick(tick, signals)).collect()
    }

    fn first(&self) -> u32 {
        self.keyframes[0].snapshot.tick
    }
}
