//! Drawing with no display, for screenshots and films.

use multicart_sdk::{Color, console::Picture};

use super::{Damage, DrawProblem, Load, Painter, Scene, Viewport, image_file::encode_png};

/// Draws pictures into memory, exactly as a window of the same size with no GPU shows them.
pub struct Offscreen {
    viewport: Viewport,
    scene: Scene,
    damage: Damage,
    painter: Painter,
    image: Image,
}

impl Offscreen {
    /// A side of 0 counts as 1.
    pub fn new(width: u32, height: u32) -> Self {
        let viewport = Viewport::new(width, height);
        let Viewport { window, .. } = viewport;
        let image = Image {
            width: window.width() as u32,
            height: window.height() as u32,
            rgb: vec![0; window.pixels() * 3],
        };
        Self {
            viewport,
            scene: Scene::default(),
            damage: Damage::default(),
            painter: Painter::default(),
            image,
        }
    }

    /// Draws a picture. Only what differs from the last one takes time.
    pub fn draw(&mut self, picture: &Picture, load: Load<'_>) -> &Image {
        let primitives = self.scene.compose(picture, self.viewport, load);
        let runs = self.damage.update(primitives, self.viewport.window);
        let (width, (image, _)) = (self.viewport.window.width(), self.image.rgb.as_chunks_mut());
        self.painter.paint(primitives, &runs, |run, pixels| {
            for (y, row) in (run.top as usize..).zip(pixels.chunks_exact(run.width())) {
                for (rgb, &pixel) in image[y * width + run.left as usize..].iter_mut().zip(row) {
                    *rgb = [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8];
                }
            }
        });
        &self.image
    }

    /// What could not be drawn since the last call. Each problem is given once.
    pub fn take_problems(&mut self) -> Vec<DrawProblem> {
        self.scene.problems.take()
    }
}

/// A finished frame.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgb: Vec<u8>,
}

impl Image {
    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green and blue bytes, row by row from the top.
    pub fn rgb(&self) -> &[u8] {
        &self.rgb
    }

    /// The colour of a pixel, which must be inside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let [r, g, b] = self.rgb.as_chunks().0[y as usize * self.width as usize + x as usize];
        Color { r, g, b, a: 255 }
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        encode_png(&self.rgb, self.width, self.height, image::ExtendedColorType::Rgb8)
    }
}
