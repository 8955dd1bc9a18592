//! The smallest playable cartridge. Try it with `multicart dev sdk/examples/hello`.
#![forbid(unsafe_code)]

use multicart_sdk::{Canvas, Color, Effects, Game, Input, Result, Setup, Status};

#[derive(serde::Serialize, serde::Deserialize)]
struct Hello {
    x: i32,
    points: i64,
}

impl Game for Hello {
    fn new(_: &Setup) -> Result<Self> {
        Ok(Self { x: 620, points: 0 })
    }
    fn update(&mut self, input: &Input, _: &mut Effects) {
        self.x += 4 * (i32::from(input.held("right")) - i32::from(input.held("left")));
        self.points += i64::from(input.pressed("a"));
    }
    fn status(&self) -> Status {
        Status::new(self.points).completed_if(self.points == 10)
    }
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(self.x as f32, 340.0, 40.0, 40.0, Color::hex(0x4cc9f0)).radius(8.0);
        canvas.text(self.points, 640.0, 120.0, 64.0, Color::WHITE).center();
    }
}

multicart_sdk::export!(Hello);
