//! A game with its history: the machine can be moved to any tick of the journal.

use multicart_sdk::console::Effect;

use super::{
    Fault, Machine, Plan, PlayError, StateHash, Step,
    journal::{CHECKPOINT_EVERY, Header, Journal},
    keyframes::{Keyframes, Spread},
};

/// The ticks between snapshots, where they are closest together.
pub const KEYFRAME_EVERY: u32 = 30;

/// Told now and then how far a long run has come, from 0 to 1. Returning false stops it.
pub type OnProgress<'a> = &'a mut dyn FnMut(f32) -> bool;

pub struct Timeline {
    pub machine: Machine,
    pub journal: Journal,
    pub keyframes: Keyframes,
}

impl Timeline {
    pub fn new(machine: Machine, journal: Journal, spread: Spread) -> Self {
        Self { machine, journal, keyframes: Keyframes::new(spread) }
    }

    /// Goes to a tick, with no sounds. Bots may have to be seated again afterwards.
    pub fn seek(&mut self, tick: u32, progress: OnProgress) -> Result<(), PlayError> {
        let now = self.machine.tick();
        match self.keyframes.before(tick) {
            Some(keyframe) if tick < now || keyframe.tick > now => self.machine.restore(keyframe)?,
            None if tick < now => self.machine.restart(self.machine.plan().clone())?,
            _ => {}
        }
        self.forward(tick, false, progress).map(drop)
    }

    /// Plays the journal's inputs up to a tick, and compares each state hash on the way.
    pub fn forward(
        &mut self,
        goal: u32,
        effects: bool,
        progress: OnProgress,
    ) -> Result<Vec<Effect>, PlayError> {
        /// Steps to a round trip. Waking a worker costs more than 300 ticks of most games.
        const BATCH: usize = 16;
        let (start, mut heard) = (self.machine.tick(), Vec::new());
        let far_apart = (self.journal.ticks() / 1000).max(CHECKPOINT_EVERY);
        while self.machine.tick() < goal {
            let (mut steps, mut ends, mut from) = (Vec::new(), Vec::new(), self.machine.tick());
            while from < goal && steps.len() < BATCH && steps.last().is_none_or(|step: &Step| !step.snapshot)
            {
                // Close to the goal snapshots are close together, since the next seek is likely to be just before it.
                let close = goal - from <= CHECKPOINT_EVERY && self.keyframes.spread != Spread::None;
                let (stride, gap) =
                    if close { (KEYFRAME_EVERY, KEYFRAME_EVERY) } else { (CHECKPOINT_EVERY, far_apart) };
                let checkpoint = self.journal.checkpoint_from(from + 1);
                let to = goal.min((from / stride + 1) * stride).min(checkpoint.map_or(goal, |it| it.tick));
                let expected =
                    checkpoint.filter(|checkpoint| checkpoint.tick == to).map(|checkpoint| checkpoint.hash);
                let (strokes, snapshot) = (self.journal.strokes_in(from..to), self.keyframes.wants(to, gap));
                steps.push(Step {
                    ticks: to - from,
                    strokes,
                    bots: false,
                    effects,
                    hash: expected.is_some(),
                    snapshot,
                    draw: None,
                });
                ends.push((to, expected));
                from = to;
            }
            for (stepped, (to, expected)) in self.machine.steps(None, &steps)?.into_iter().zip(ends) {
                if stepped.hash != expected || self.machine.tick() < to {
                    return Err(self.differs(to));
                }
                heard.extend(stepped.effects);
                stepped.snapshot.into_iter().for_each(|snapshot| self.keyframes.add(snapshot));
            }
            if !progress((from - start) as f32 / (goal - start) as f32) {
                return Err(Fault::Interrupted.into());
            }
        }
        Ok(heard)
    }

    /// Runs a new machine through the whole journal, and checks that it ends as the journal says.
    pub fn prove(&mut self, progress: OnProgress) -> Result<(), PlayError> {
        let first: Option<StateHash> =
            self.journal.checkpoint_from(0).filter(|it| it.tick == 0).map(|it| it.hash);
        if first.is_some() && first != Some(self.machine.hash()?) {
            return Err(self.differs(0));
        }
        self.seek(self.journal.ticks(), progress)?;
        let status = self.machine.status();
        match &self.journal.ending {
            Some(ending) if (&ending.scores, ending.outcome) != (&status.scores, status.outcome) => {
                Err(self.differs(self.journal.ticks()))
            }
            _ => Ok(()),
        }
    }

    /// Forgets all that comes after the machine's tick, so that play can go on from there under this plan.
    pub fn branch(&mut self, plan: Plan) {
        self.journal.cut(self.machine.tick());
        self.keyframes.cut(self.machine.tick());
        self.journal.header = Header::new(self.machine.bundle(), plan.clone());
        self.machine.reseat(plan);
    }

    fn differs(&self, to: u32) -> PlayError {
        let agreed = self.journal.checkpoints.iter().rfind(|checkpoint| checkpoint.tick < to);
        PlayError::Differs { from: agreed.map_or(0, |checkpoint| checkpoint.tick), to }
    }
}
