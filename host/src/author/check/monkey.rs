//! Seeded random input: taps, long holds, chords and a wandering pointer.

use multicart_engine::{
    cartridge::Manifest,
    play::{Plan, Stroke},
};
use multicart_sdk::{
    HEIGHT, Rng, WIDTH,
    console::{POINTER, Signal},
};

pub struct Monkey {
    rng: Rng,
    plan: Plan,
    actions: Vec<u8>,
    points: bool,
    /// For each player, a bit for each action that is down.
    held: [u64; 2],
}

impl Monkey {
    pub fn new(manifest: &Manifest, plan: &Plan) -> Self {
        let ids = manifest.actions_in(&plan.mode).map(|action| action.id.as_str());
        let actions =
            ids.chain(manifest.pointer.then_some(POINTER)).filter_map(|id| plan.action(id)).collect();
        Self {
            rng: Rng::new(!plan.seed),
            plan: plan.clone(),
            actions,
            points: manifest.pointer,
            held: [0; 2],
        }
    }

    /// At most five signals a player, so that a tick has room for all of them.
    pub fn strokes(&mut self, tick: u32) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for player in self.plan.players() {
            let mut add = |signal| strokes.push(Stroke { tick, player, signal });
            if self.points && self.rng.chance(1, 6) {
                add(Signal::point(
                    self.rng.below(WIDTH as usize) as i32,
                    self.rng.below(HEIGHT as usize) as i32,
                ));
            }
            let held = &mut self.held[player.index()];
            for _ in 0..2 {
                let Some(&action) = self.rng.pick(&self.actions).filter(|_| self.rng.chance(1, 7)) else {
                    continue;
                };
                let bit = 1 << action;
                if *held & bit == 0 {
                    add(Signal::Press(action));
                    *held |= bit;
                    if self.rng.chance(1, 2) {
                        continue;
                    }
                }
                add(Signal::Release(action));
                *held &= !bit;
            }
        }
        strokes
    }
}
