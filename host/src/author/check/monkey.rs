//! Seeded random input: taps, long holds, chords, a wandering pointer, sticks and typing.

use multicart_engine::{
    cartridge::Manifest,
    play::{Plan, Stroke},
};
use multicart_sdk::{
    Player, Rng,
    console::{AXIS_STEPS, BACKSPACE, ENTER, POINTER, Signal},
};

/// What is typed besides small letters. Some take several bytes, which is where a game's handling of text goes wrong.
const RARE_CHARACTERS: [char; 10] = [' ', 'Q', '7', '%', '"', 'é', '語', '🙂', BACKSPACE, ENTER];

pub struct Monkey {
    rng: Rng,
    plan: Plan,
    actions: Vec<u8>,
    axes: Vec<u8>,
    /// The size of the canvas, for a game that has a pointer.
    pointer_area: Option<[u32; 2]>,
    /// For each player, a bit for each action that is down.
    held: [u64; Player::MOST],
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
            axes: manifest.axes_in(&plan.mode).filter_map(|axis| plan.axis(&axis.id)).collect(),
            pointer_area: manifest.pointer.then(|| manifest.canvas()),
            held: [0; Player::MOST],
        }
    }

    /// At most eight signals a player, so that a tick has room for all of them.
    pub fn strokes(&mut self, tick: u32, is_typing: bool) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for player in self.plan.players() {
            let mut add = |signal| strokes.push(Stroke { tick, player, signal });
            if let Some(area) = self.pointer_area.filter(|_| self.rng.chance(1, 6)) {
                let [x, y] = area.map(|side| self.rng.below(side as usize) as i32);
                add(Signal::point(x, y));
            }
            if !self.axes.is_empty() && self.rng.chance(1, 6) {
                let axis = self.axes[self.rng.below(self.axes.len())];
                add(Signal::Axis(axis, tilt(&mut self.rng), tilt(&mut self.rng)));
            }
            if is_typing && self.rng.chance(1, 4) {
                (0..=self.rng.below(2)).for_each(|_| add(Signal::typed(character(&mut self.rng))));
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

/// Half the time at rest or at an edge, as keys leave it.
fn tilt(rng: &mut Rng) -> i8 {
    let edge = i64::from(AXIS_STEPS);
    (if rng.chance(1, 2) { rng.range(-1..=1) * edge } else { rng.range(-edge..=edge) }) as i8
}

fn character(rng: &mut Rng) -> char {
    if rng.chance(1, 4) {
        RARE_CHARACTERS[rng.below(RARE_CHARACTERS.len())]
    } else {
        char::from(b'a' + rng.below(26) as u8)
    }
}
