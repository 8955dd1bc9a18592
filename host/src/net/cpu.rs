//! A bot at this console. A rollback would reset a bot, so it plays in a second copy of the game that is seldom rolled back.

use multicart_engine::play::{Fault, Hand, Machine, Moment, Plan, Rollback, Step};
use multicart_sdk::Player;

pub struct Cpu {
    machine: Machine,
    /// The first tick at which it thinks again: once a tick at most, and not until its last press has been played.
    next_thought: u32,
}

impl Cpu {
    pub fn new(mut machine: Machine) -> Result<Self, Fault> {
        machine.seat_bots()?;
        Ok(Self { machine, next_thought: 0 })
    }

    pub fn restart(&mut self, plan: Plan) -> Result<(), Fault> {
        self.next_thought = 0;
        self.machine.restart(plan)?;
        self.machine.seat_bots()
    }

    /// Follows the game up to `horizon`, thinking once a tick, until it presses something. That lands at `lands_at`.
    pub fn play(
        &mut self,
        game: &Rollback,
        own: Player,
        horizon: u32,
        lands_at: u32,
        hand: &mut Hand,
    ) -> Result<(), Fault> {
        while hand.is_empty() && !self.machine.is_over() {
            let tick = self.machine.tick();
            if tick >= self.next_thought {
                self.next_thought = tick + 1;
                self.machine.think(own)?.into_iter().for_each(|signal| hand.push(signal));
            } else if tick < horizon {
                let ticks = self.next_thought.min(horizon) - tick;
                self.machine.step(Step {
                    ticks,
                    strokes: game.strokes(tick..tick + ticks),
                    ..Step::default()
                })?;
            } else {
                break;
            }
        }
        if !hand.is_empty() {
            self.next_thought = lands_at + 1;
        }
        Ok(())
    }

    /// Goes to a moment, and is made anew there. A new bot holds nothing.
    pub fn go_to(&mut self, moment: &Moment, hand: &mut Hand) -> Result<(), Fault> {
        hand.release_all();
        moment.restore(&mut self.machine)?;
        self.machine.seat_bots()
    }

    pub fn tick(&self) -> u32 {
        self.machine.tick()
    }
}
