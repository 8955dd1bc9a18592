//! A game that can go back to a recent moment, and play on from there with other input.

use std::{collections::VecDeque, ops::Range, sync::Arc};

use multicart_sdk::{
    Player,
    console::{Effect, Signals},
};

use super::{Fault, Machine, Snapshot, StateHash, Step, Stroke, channels};

/// The ticks from one snapshot to the next. It divides the spacing of the journal's hashes.
const STRIDE: u32 = 6;

pub struct Keyframe {
    pub snapshot: Snapshot,
    pub hash: StateHash,
}

/// The game's whole state at one tick. A snapshot for each would be slow, so it is the last keyframe and the input since.
#[derive(Clone)]
pub struct Moment {
    tick: u32,
    keyframe: Arc<Keyframe>,
    strokes: Vec<Stroke>,
}

impl Moment {
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The last one at or before its tick.
    pub fn keyframe(&self) -> &Keyframe {
        &self.keyframe
    }

    /// Brings a machine with the same setup to this moment. Its bots must be seated again.
    pub fn restore(&self, machine: &mut Machine) -> Result<(), Fault> {
        let snapshot = &self.keyframe.snapshot;
        let step = Step { ticks: self.tick - snapshot.tick, strokes: &self.strokes, ..Step::default() };
        machine.steps(Some(snapshot), &[step]).map(drop)
    }
}

pub struct Rollback {
    pub machine: Machine,
    /// One for each tick that is not forgotten. The last is the machine's, so there is always one.
    moments: VecDeque<Moment>,
    /// The input between those moments.
    strokes: Vec<Stroke>,
    /// The effects given out, each with a tick in its stride.
    performed: Vec<(u32, Effect)>,
}

impl Rollback {
    pub fn new(machine: Machine) -> Result<Self, Fault> {
        let (moments, strokes, performed) = Default::default();
        let mut rollback = Self { machine, moments, strokes, performed };
        rollback.begin()?;
        Ok(rollback)
    }

    /// Forgets all but where the machine now stands.
    pub fn begin(&mut self) -> Result<(), Fault> {
        let keyframe = Arc::new(Keyframe { snapshot: self.machine.snapshot()?, hash: self.machine.hash()? });
        self.moments = [Moment { tick: self.machine.tick(), keyframe, strokes: Vec::new() }].into();
        (self.strokes, self.performed) = Default::default();
        Ok(())
    }

    /// In one round trip: goes back to a moment if one is given, and plays a tick for each of the inputs, or until the
    /// game is over. Gives the effects that were not given before.
    pub fn play(
        &mut self,
        from: Option<Moment>,
        inputs: &[[Signals; Player::MOST]],
    ) -> Result<Vec<Effect>, Fault> {
        let goes_back = from.is_some();
        if !goes_back && (inputs.is_empty() || self.machine.is_over()) {
            return Ok(Vec::new());
        }
        let mut now = from.unwrap_or_else(|| self.moment(u32::MAX).clone());
        let first = if goes_back { now.keyframe.snapshot.tick } else { now.tick };
        let end = now.tick + inputs.len() as u32;
        let new = (now.tick..).zip(inputs).flat_map(|(tick, signals)| Stroke::of_tick(tick, signals));
        let strokes: Vec<_> = now.strokes.iter().copied().chain(new).collect();

        let strides = first / STRIDE..end.div_ceil(STRIDE);
        let strides: Vec<_> = strides.map(|it| first.max(it * STRIDE)..end.min((it + 1) * STRIDE)).collect();
        let steps = strides.iter().map(|ticks| {
            let whole = ticks.end.is_multiple_of(STRIDE);
            let (ticks, strokes) = (ticks.len() as u32, within(&strokes, ticks.clone()));
            Step { ticks, strokes, effects: true, hash: whole, snapshot: whole, ..Step::default() }
        });
        let snapshot = goes_back.then_some(&now.keyframe.snapshot);
        let stepped = self.machine.steps(snapshot, &steps.collect::<Vec<_>>())?;

        let (mut effects, mut keyframes) = (Vec::new(), VecDeque::new());
        for (ticks, stepped) in strides.iter().zip(stepped) {
            effects.extend(stepped.effects.into_iter().map(|effect| (ticks.start, effect)));
            let keyframe = stepped.snapshot.filter(|snapshot| snapshot.tick == ticks.end).zip(stepped.hash);
            keyframes.extend(keyframe.map(|(snapshot, hash)| Keyframe { snapshot, hash }));
        }

        self.moments.retain(|moment| moment.tick < now.tick);
        self.strokes.retain(|stroke| stroke.tick < now.tick);
        self.strokes.extend(within(&strokes, now.tick..self.machine.tick()));
        while now.tick < self.machine.tick() {
            self.moments.push_back(now.clone());
            now.strokes.extend(within(&strokes, now.tick..now.tick + 1));
            now.tick += 1;
            if let Some(keyframe) = keyframes.pop_front_if(|keyframe| keyframe.snapshot.tick == now.tick) {
                (now.keyframe, now.strokes) = (Arc::new(keyframe), Vec::new());
            }
        }
        self.moments.push_back(now);
        Ok(self.unheard(effects, if goes_back { first } else { u32::MAX }))
    }

    /// Leaves out the effects that were given when the ticks from `again` on were first played. A correction may move a
    /// sound by a few ticks, and it is still the same sound.
    fn unheard(&mut self, effects: Vec<(u32, Effect)>, again: u32) -> Vec<Effect> {
        let mut repeats: Vec<_> = self.performed.extract_if(.., |(tick, _)| *tick >= again).collect();
        let heard = Vec::from_iter(repeats.iter().map(|(_, effect)| effect.clone()));
        let (mut fresh, standing) = (Vec::new(), self.performed.len());
        for (tick, effect) in effects {
            match repeats.iter().position(|(_, earlier)| *earlier == effect) {
                Some(index) => drop(repeats.remove(index)),
                None => fresh.push(effect.clone()),
            }
            self.performed.push((tick, effect));
        }
        channels::settle(&heard, self.performed[standing..].iter().map(|(_, effect)| effect), &mut fresh);
        self.performed.extend(repeats.into_iter().filter(|(_, effect)| effect.channel().is_none()));
        fresh
    }

    /// Takes back all that was played after this many ticks. Gives the effects that put the sound channels right.
    pub fn cut(&mut self, tick: u32) -> Result<Vec<Effect>, Fault> {
        let moment = (tick < self.machine.tick()).then(|| self.moment(tick).clone());
        self.play(moment, &[])
    }

    /// Shows the machine as it was after this many ticks, and then brings it back.
    pub fn visit<T>(
        &mut self,
        tick: u32,
        look: impl FnOnce(&mut Machine) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if tick >= self.machine.tick() {
            return look(&mut self.machine);
        }
        let (then, now) = (self.moment(tick).clone(), self.moment(u32::MAX).clone());
        then.restore(&mut self.machine)?;
        let seen = look(&mut self.machine)?;
        now.restore(&mut self.machine).map(|()| seen)
    }

    /// Frees the moments and the input from before this tick.
    pub fn forget(&mut self, tick: u32) {
        let (tick, keyframe) = (self.moment(tick).tick, self.moment(tick).keyframe.snapshot.tick);
        self.moments.retain(|moment| moment.tick >= tick);
        self.strokes.retain(|stroke| stroke.tick >= tick);
        self.performed.retain(|(tick, _)| *tick >= keyframe);
    }

    /// The state after this many ticks, or the nearest that is known. Every tick past a game's end has the end's.
    pub fn moment(&self, tick: u32) -> &Moment {
        &self.moments[(tick.saturating_sub(self.moments[0].tick) as usize).min(self.moments.len() - 1)]
    }

    pub fn strokes(&self, ticks: Range<u32>) -> &[Stroke] {
        within(&self.strokes, ticks)
    }
}

fn within(strokes: &[Stroke], ticks: Range<u32>) -> &[Stroke] {
    let before = |tick| strokes.partition_point(|stroke| stroke.tick < tick);
    &strokes[before(ticks.start)..before(ticks.end.max(ticks.start))]
}
