//! How large the window is when it opens.

use multicart_sdk::{HEIGHT, WIDTH};

/// A window's size when it is neither maximised nor full screen, in the desktop's units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
    /// Whether it is maximised now.
    #[serde(default)]
    pub maximized: bool,
}

impl WindowSize {
    /// A kept size below this is too small to find and enlarge.
    const LEAST: (u32, u32) = (320, 180);

    /// The size that the player left, or else the canvas's own, raised to two thirds of a larger desktop.
    pub fn wanted(kept: Option<Self>, (width, height): (u32, u32)) -> Self {
        let Some(kept) = kept else {
            let scale = (f32::min(width as f32 / WIDTH, height as f32 / HEIGHT) * 2.0 / 3.0).max(1.0);
            let [width, height] = [WIDTH, HEIGHT].map(|side| (side * scale).round() as u32);
            return Self { width, height, maximized: false };
        };
        Self { width: kept.width.max(Self::LEAST.0), height: kept.height.max(Self::LEAST.1), ..kept }
    }

    /// Shrinks it to fit, and keeps its shape.
    pub fn within(self, (width, height): (u32, u32)) -> Self {
        let share = |room: u32, side: u32| f64::from(room) / f64::from(side);
        let scale = share(width, self.width).min(share(height, self.height)).min(1.0);
        let [width, height] =
            [self.width, self.height].map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
        Self { width, height, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(kept: Option<(u32, u32)>, desktop: (u32, u32)) -> (u32, u32) {
        let kept = kept.map(|(width, height)| WindowSize { width, height, maximized: false });
        let size = WindowSize::wanted(kept, desktop).within(desktop);
        (size.width, size.height)
    }

    #[test]
    fn a_first_window_fits_a_small_desktop_and_grows_with_a_dense_one() {
        assert_eq!(opened(None, (1024, 600)), (1024, 576));
        assert_eq!(opened(None, (1920, 1080)), (1280, 720));
        assert_eq!(opened(None, (3840, 2160)), (2560, 1440));
        assert_eq!(opened(None, (1080, 1920)), (1080, 608));
    }

    #[test]
    fn a_kept_size_is_used_as_far_as_it_makes_sense() {
        assert_eq!(opened(Some((700, 900)), (3840, 2160)), (700, 900));
        assert_eq!(opened(Some((2560, 1440)), (1280, 800)), (1280, 720));
        assert_eq!(opened(Some((0, 0)), (1280, 800)), (320, 180));
        assert_eq!(opened(Some((u32::MAX, u32::MAX)), (1280, 800)), (800, 800));
    }
}
