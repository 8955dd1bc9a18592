//! Where in a replay the viewer is, and how it moves.

use multicart_sdk::TICKS_PER_SECOND;

use crate::screens::game_screen::LONGEST_LOOK;

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const AS_PLAYED: usize = 2;
/// The clock runs on for this many ticks after the end, so that the game's last movement finishes.
const LAST_LOOK: f64 = LONGEST_LOOK.as_secs_f64() * TICKS_PER_SECOND as f64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ViewerControl {
    PlayOrPause,
    /// Pauses, and goes so many ticks on or back.
    Step(i32),
    /// Goes so many ticks on or back.
    Skip(i32),
    /// Goes to a share of the way, from 0 to 1.
    Seek(f32),
    Faster,
    Slower,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transport {
    length: u32,
    /// In ticks.
    clock: f64,
    speed: usize,
    paused: bool,
}

impl Transport {
    /// It plays from the start.
    pub fn new(length: u32) -> Self {
        Self { length, clock: 0.0, speed: AS_PLAYED, paused: false }
    }

    pub fn apply(&mut self, control: ViewerControl) {
        match control {
            ViewerControl::PlayOrPause if self.is_at_end() => (self.clock, self.paused) = (0.0, false),
            ViewerControl::PlayOrPause => self.paused ^= true,
            ViewerControl::Step(ticks) => {
                self.paused = true;
                self.apply(ViewerControl::Skip(ticks));
            }
            ViewerControl::Skip(ticks) => {
                self.clock = self.tick().saturating_add_signed(ticks).min(self.length).into()
            }
            ViewerControl::Seek(share) => self.clock = (f64::from(share) * f64::from(self.length)).round(),
            ViewerControl::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            ViewerControl::Slower => self.speed = self.speed.saturating_sub(1),
        }
    }

    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Lets so many sixtieths of a second go by.
    pub fn pass(&mut self, sixtieths: u32) {
        let (time, end) = (f64::from(sixtieths), f64::from(self.length));
        if self.is_at_end() {
            self.clock = (self.clock + time).min(end + LAST_LOOK);
        } else if !self.paused {
            self.clock = (self.clock + time * self.speed()).min(end);
        }
    }

    /// Whether time changes nothing.
    pub fn is_at_rest(&self) -> bool {
        if self.is_at_end() { self.clock >= f64::from(self.length) + LAST_LOOK } else { self.paused }
    }

    pub fn is_playing(&self) -> bool {
        !self.paused && !self.is_at_end()
    }

    pub fn is_at_end(&self) -> bool {
        self.tick() == self.length
    }

    pub fn clock(&self) -> f64 {
        self.clock
    }

    pub fn tick(&self) -> u32 {
        (self.clock as u32).min(self.length)
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(controls: &[ViewerControl], sixtieths: u32) -> Transport {
        let mut transport = Transport::new(1000);
        controls.iter().for_each(|control| transport.apply(*control));
        transport.pass(sixtieths);
        transport
    }

    #[test]
    fn the_speed_runs_from_a_quarter_to_sixteen_times() {
        assert_eq!(after(&[], 60).tick(), 60);
        assert_eq!(after(&[ViewerControl::Slower; 9], 60).tick(), 15);
        assert_eq!(after(&[ViewerControl::Faster; 9], 60).tick(), 960);
    }

    #[test]
    fn a_step_pauses_and_stays_within_the_replay() {
        assert_eq!(after(&[ViewerControl::Seek(0.5), ViewerControl::Step(1)], 60).tick(), 501);
        assert_eq!(after(&[ViewerControl::Seek(0.5), ViewerControl::Step(-1)], 60).tick(), 499);
        assert_eq!(after(&[ViewerControl::Step(-1)], 60).tick(), 0);
        assert_eq!(after(&[ViewerControl::Seek(1.0), ViewerControl::Step(1)], 60).tick(), 1000);
    }

    #[test]
    fn at_the_end_the_clock_runs_on_a_little_and_play_starts_over() {
        let mut transport = after(&[], 5000);
        assert!(!transport.is_playing() && !transport.is_at_rest());
        transport.pass(5000);
        assert_eq!((transport.tick(), transport.clock(), transport.is_at_rest()), (1000, 1150.0, true));
        transport.apply(ViewerControl::PlayOrPause);
        assert_eq!((transport.tick(), transport.is_playing()), (0, true));
    }
}
