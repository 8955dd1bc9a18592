//! Paints a game that has a `resolution` into that many pixels. The processor does this for either renderer, so both
//! show the very same pixels.

use std::sync::Arc;

use multicart_sdk::{HEIGHT, WIDTH, console::Command};

use super::{Bitmap, Bounds, Damage, Load, Painter, Problems, Viewport, scene::Composition};

pub struct LowResolution {
    composition: Composition,
    damage: Damage,
    painter: Painter,
    shown: Arc<Bitmap>,
}

impl Default for LowResolution {
    fn default() -> Self {
        let (painter, shown) = (Painter::with_hard_edges(), Arc::new(Bitmap::new(1, 1, vec![0])));
        Self { composition: Composition::default(), damage: Damage::default(), painter, shown }
    }
}

impl LowResolution {
    /// Gives the same bitmap as the last time, if nothing has changed.
    pub fn draw(
        &mut self,
        commands: &[Command],
        [width, height]: [u32; 2],
        load: Load<'_>,
        problems: &mut Problems,
    ) -> Arc<Bitmap> {
        let window =
            Bounds::at(0, 0, width.clamp(1, WIDTH as u32) as i32, height.clamp(1, HEIGHT as u32) as i32);
        let viewport = Viewport { window, canvas: window, scale: 1.0 };
        let primitives = self.composition.compose(commands, true, viewport, load, problems);
        let runs = self.damage.update(primitives, window);
        if !runs.is_empty() {
            let mut pixels = self.shown.pixels.clone();
            pixels.resize(window.pixels(), 0);
            self.painter.paint(primitives, &runs, |run, painted| {
                for (y, row) in (run.top as usize..).zip(painted.chunks_exact(run.width())) {
                    pixels[y * window.width() + run.left as usize..][..row.len()].copy_from_slice(row);
                }
            });
            self.shown = Arc::new(Bitmap::new(window.width(), window.height(), pixels));
        }
        self.shown.clone()
    }
}
