//! The window, and the renderer that fills it.

use std::{fs, io::Cursor, path::Path};

use sdl2::{EventPump, VideoSubsystem, pixels::PixelFormatEnum, rect::Rect, surface::Surface, video};

use super::{
    SdlError, WindowSize,
    gpu::{self, Gpu},
    raw,
    render::{Bounds, Painter, Primitive},
};

const ICON: &[u8] = include_bytes!("../../../assets/icon.png");

/// The top, left, bottom and right of a window's frame on a desktop that does not tell them, as Wayland does not.
const LIKELY_FRAME: (u16, u16, u16, u16) = (48, 4, 4, 4);

/// What draws the window.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RendererChoice {
    /// The GPU if there is one.
    #[default]
    Auto,
    /// The processor, which repaints only what changed.
    Software,
    /// OpenGL or the like, even if it is emulated.
    Gpu,
}

impl RendererChoice {
    /// This does not load OpenGL to find out: where that is emulated, loading it costs more than all the rest.
    pub(super) fn wants_gpu(self) -> bool {
        let is_render_node =
            |entry: fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b"renderD");
        match self {
            Self::Auto if cfg!(target_os = "linux") => {
                fs::read_dir("/dev/dri").into_iter().flatten().flatten().any(is_render_node)
                    || Path::new("/dev/nvidiactl").exists()
            }
            Self::Auto | Self::Gpu => true,
            Self::Software => false,
        }
    }
}

pub enum Window {
    Software(video::Window, Box<Painter>),
    Gpu(Box<Gpu>),
}

impl Window {
    pub fn software(video: &VideoSubsystem, size: WindowSize) -> Result<Self, SdlError> {
        if video.current_video_driver() == "x11" {
            // Else SDL would load OpenGL just to copy our pixels to the screen.
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        Ok(Self::Software(hidden(video, size)?, Box::default()))
    }

    pub fn gpu(video: &VideoSubsystem, size: WindowSize) -> Result<Self, SdlError> {
        let canvas = hidden(video, size)?.into_canvas().accelerated().present_vsync().build();
        let canvas = canvas.map_err(|error| error.to_string())?;
        // sdl2-compat falls back on SDL's software renderer unasked, which repaints every pixel of every frame.
        if canvas.info().name == "software" && sdl2::hint::get("SDL_RENDER_DRIVER").is_none() {
            return Err(SdlError("no driver for it works".into()));
        }
        Ok(Self::Gpu(Box::new(Gpu::new(canvas)?)))
    }

    pub fn sdl(&self) -> &video::Window {
        match self {
            Self::Software(window, _) => window,
            Self::Gpu(gpu) => gpu.canvas.window(),
        }
    }

    pub fn sdl_mut(&mut self) -> &mut video::Window {
        match self {
            Self::Software(window, _) => window,
            Self::Gpu(gpu) => gpu.canvas.window_mut(),
        }
    }

    /// Shrinks and moves a window that has just been shown, if the frame that it was given takes it off the desktop.
    pub fn fit(&mut self, size: WindowSize, room: Rect) -> WindowSize {
        let (top, left, bottom, right) = self.sdl().border_size().unwrap_or(LIKELY_FRAME);
        let [top, left, bottom, right] = [top, left, bottom, right].map(u32::from);
        let inside = (room.width().saturating_sub(left + right), room.height().saturating_sub(top + bottom));
        let fitted = size.within(inside);
        if fitted != size && self.sdl_mut().set_size(fitted.width, fitted.height).is_ok() {
            let x = room.x() + (left + inside.0.saturating_sub(fitted.width) / 2) as i32;
            let y = room.y() + (top + inside.1.saturating_sub(fitted.height) / 2) as i32;
            self.sdl_mut().set_position(x.into(), y.into());
        }
        fitted
    }

    /// Its size in real pixels.
    pub fn pixels(&self, pump: &EventPump) -> Result<(u32, u32), SdlError> {
        match self {
            Self::Software(window, _) => Ok(window.surface(pump)?.size()),
            Self::Gpu(gpu) => Ok(gpu.canvas.output_size()?),
        }
    }

    /// Shows primitives that differ from the last ones in `runs`.
    pub fn show(
        &mut self,
        primitives: &[Primitive],
        runs: &[Bounds],
        pump: &EventPump,
    ) -> Result<(), SdlError> {
        match self {
            Self::Software(window, painter) => {
                let (mut surface, mut copied) = (window.surface(pump)?, Ok(()));
                painter.paint(primitives, runs, |run, pixels| {
                    if copied.is_ok() {
                        copied = raw::copy_pixels(&mut surface, run, pixels);
                    }
                });
                copied?;
                Ok(surface.update_window_rects(&stacked(runs))?)
            }
            Self::Gpu(gpu) => gpu.show(primitives),
        }
    }
}

/// Joins each run to the one before if it lies right under it, so that a whole frame reaches the screen in one piece.
fn stacked(runs: &[Bounds]) -> Vec<Rect> {
    let mut stacks = runs.to_vec();
    stacks.dedup_by(|run, above| {
        let fits = (run.left, run.top, run.right) == (above.left, above.bottom, above.right);
        if fits {
            above.bottom = run.bottom;
        }
        fits
    });
    stacks.into_iter().map(gpu::rect).collect()
}

/// It is hidden because SDL may have to make it again for a GPU, which would be seen as a flicker.
fn hidden(video: &VideoSubsystem, size: WindowSize) -> Result<video::Window, SdlError> {
    let mut builder = video.window("Multicart", size.width, size.height);
    let window = builder.position_centered().resizable().allow_highdpi().hidden().build();
    let mut window = window.map_err(|error| error.to_string())?;
    window.set_icon(icon().map_err(|error| error.to_string())?);
    Ok(window)
}

fn icon() -> anyhow::Result<Surface<'static>> {
    let mut png = png::Decoder::new(Cursor::new(ICON)).read_info()?;
    let (width, height) = png.info().size();
    let mut icon = Surface::new(width, height, PixelFormatEnum::RGBA32).map_err(anyhow::Error::msg)?;
    icon.with_lock_mut(|pixels| png.next_frame(pixels))?;
    Ok(icon)
}
