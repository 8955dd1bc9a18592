//! Catch the falling stars. Run `multicart dev .`, change something, and save: the game goes on with your edit.
#![forbid(unsafe_code)]

use multicart_sdk::{Canvas, Color, Digest, Effects, Game, Input, Json, Result, Rng, Setup, Status, json};
use serde::{Deserialize, Serialize};

const SPEED: i64 = 9;
const REACH: i64 = 80;
const FLOOR: i64 = 640;
const WIDTH: i64 = 1280;

/// The whole game. Give a new field `#[serde(default)]`, and `multicart dev` keeps the game going.
#[derive(Serialize, Deserialize)]
struct Catch {
    basket: i64,
    star: Star,
    caught: i64,
    lives: u8,
    rng: Rng,
}

#[derive(Serialize, Deserialize)]
struct Star {
    x: i64,
    y: i64,
}

impl Game for Catch {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { basket: 640, star: Star { x: 640, y: 0 }, caught: 0, lives: 3, rng: setup.rng() })
    }

    /// Plays one tick. There are 60 in a second.
    fn update(&mut self, input: &Input, effects: &mut Effects) {
        let direction = i64::from(input.held("right")) - i64::from(input.held("left"));
        self.basket = (self.basket + SPEED * direction).clamp(REACH, WIDTH - REACH);

        self.star.y += 5 + self.caught / 3;
        if self.star.y < FLOOR {
            return;
        }
        if (self.star.x - self.basket).abs() <= REACH {
            self.caught += 1;
            effects.sound("tempo 300; triangle: e5 b5:2");
        } else {
            self.lives -= 1;
            effects.sound("tempo 200; square: e3 c3:2");
        }
        self.star = Star { x: self.rng.range(REACH..=WIDTH - REACH), y: 0 };
    }

    fn status(&self) -> Status {
        Status::new(self.caught).failed_if(self.lives == 0)
    }

    /// Draws on a 1280x720 canvas.
    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x10142a));
        canvas.circle(self.star.x as f32, self.star.y as f32, 16.0, Color::hex(0xffd166));
        let (left, width) = ((self.basket - REACH) as f32, 2.0 * REACH as f32);
        canvas.rect(left, FLOOR as f32, width, 20.0, Color::hex(0x4cc9f0)).radius(10.0);
        canvas.text(self.caught, 48.0, 32.0, 56.0, Color::WHITE);
        for life in 0..self.lives {
            canvas.circle(1220.0 - 36.0 * f32::from(life), 68.0, 12.0, Color::hex(0xff7a8a));
        }
    }

    /// What the rules depend on. With it the console can prove a replay.
    fn digest(&self, digest: &mut Digest) {
        digest.add(&self.basket).add(&self.star).add(&self.lives).add(&self.rng);
    }

    /// What a play script sees of the game.
    fn inspect(&self) -> Json {
        json!({ "basket": self.basket, "star": self.star, "lives": self.lives })
    }
}

multicart_sdk::export!(Catch);

#[cfg(test)]
mod tests {
    use multicart_sdk::testing::Rig;

    use super::*;

    #[test]
    fn standing_still_catches_the_first_star() -> Result<()> {
        let mut rig = Rig::<Catch>::new(Setup::new("play", &["left", "right"]))?;
        assert_eq!(rig.wait(160).status().scores, [1]);
        Ok(())
    }
}
