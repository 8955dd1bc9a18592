//! Puts what has changed of the picture on the canvas.

use multicart_media::{
    Load,
    render::{Bounds, Damage, DrawProblem, Painter, Scene, Viewport},
};
use multicart_sdk::console::Picture;

use crate::{boundary::send_with, messages::Outbound};

#[derive(Default)]
pub struct Display {
    scene: Scene,
    damage: Damage,
    painter: Painter,
    rgba: Vec<[u8; 4]>,
}

impl Display {
    /// For a canvas that has been cleared.
    pub fn forget(&mut self) {
        self.damage.forget();
    }

    /// Gives what could not be drawn, each problem once.
    pub fn show(&mut self, picture: &Picture, viewport: Viewport, load: Load) -> Vec<DrawProblem> {
        let primitives = self.scene.compose(picture, viewport, load);
        let runs = self.damage.update(primitives, viewport.window);
        self.painter.paint(primitives, &runs, |run: Bounds, pixels| {
            self.rgba.clear();
            let swapped =
                |pixel: &u32| 0xff00_0000 | pixel & 0xff00 | pixel >> 16 & 0xff | (pixel & 0xff) << 16;
            self.rgba.extend(pixels.iter().map(|pixel| swapped(pixel).to_le_bytes()));
            let place = Outbound::Pixels { left: run.left, top: run.top, width: run.width() };
            send_with(&place, self.rgba.as_flattened());
        });
        self.scene.problems.take()
    }
}
