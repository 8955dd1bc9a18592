//! Writing a GIF as its pictures come. A frame holds only the pixels that changed, in a palette of its own.

use std::{
    collections::HashMap,
    io::{self, Write},
    ops::Range,
    time::Duration,
};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use multicart_sdk::console::Picture;

use super::palette::{self, Rgb};
use crate::render::{Image, Load, Offscreen};

/// The place in each palette that stands for "as before".
const UNCHANGED: u8 = 0;
/// In hundredths of a second. Browsers show a shorter frame for ten.
const LEAST_DELAY: u64 = 2;
/// A colour with this many pixels in one frame is a surface, not an edge.
const SURFACE: u32 = 64;
/// A stand-in that is further off than this is not worth keeping to.
const CLOSE: u32 = 100;
const MOST_STAND_INS: usize = 1 << 16;

pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    screen: Offscreen,
    changes: Differ,
    /// The last frame, which cannot be written until it is known how long it shows.
    waiting: Option<Frame<'static>>,
    /// How long the frames that are written last, in hundredths of a second.
    written: u64,
}

impl<W: Write> Gif<W> {
    /// It loops for ever.
    pub fn new(file: W, (width, height): (u32, u32)) -> io::Result<Self> {
        let side = |pixels: u32| u16::try_from(pixels.max(1)).map_err(io::Error::other);
        let mut encoder = Encoder::new(file, side(width)?, side(height)?, &[]).map_err(plain)?;
        encoder.set_repeat(Repeat::Infinite).map_err(plain)?;
        let screen = Offscreen::new(width, height);
        Ok(Self { encoder, screen, changes: Differ::default(), waiting: None, written: 0 })
    }

    /// Shows a picture from this time on. The first shows from the start.
    pub fn add(&mut self, picture: &Picture, load: Load<'_>, time: Duration) -> io::Result<()> {
        if let Some(frame) = self.changes.frame(self.screen.draw(picture, load)) {
            self.write_until(time)?;
            self.waiting = Some(frame);
        }
        Ok(())
    }

    /// Shows the last picture until this time.
    pub fn finish(mut self, end: Duration) -> io::Result<()> {
        self.write_until(end)?;
        self.encoder.into_inner().map_err(plain)?.flush()
    }

    /// Rounds the time and not the delay, so that errors do not add up.
    fn write_until(&mut self, time: Duration) -> io::Result<()> {
        let Some(mut frame) = self.waiting.take() else { return Ok(()) };
        let end = ((time.as_millis() as u64 + 5) / 10).max(self.written + LEAST_DELAY);
        while self.written < end {
            frame.delay = u16::try_from(end - self.written).unwrap_or(u16::MAX / 2);
            self.encoder.write_frame(&frame).map_err(plain)?;
            self.written += u64::from(frame.delay);
        }
        Ok(())
    }
}

fn plain(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// Finds what is new in each image.
#[derive(Default)]
struct Differ {
    /// The last image in its true colours. It is empty before the first.
    last: Vec<Rgb>,
    /// What surfaces were shown as. Keeping to that leaves no trail where something has passed over a gradient.
    stand_ins: HashMap<Rgb, Rgb>,
}

/// Changed pixels of one colour, side by side.
struct Stretch {
    x: Range<usize>,
    y: usize,
    rgb: Rgb,
}

impl Differ {
    fn frame(&mut self, image: &Image) -> Option<Frame<'static>> {
        let runs = self.runs(image);
        let (left, top) = (runs.iter().map(|run| run.x.start).min()?, runs.first()?.y);
        let width = runs.iter().map(|run| run.x.end).max()? - left;
        let height = runs.last()?.y + 1 - top;
        let (palette, places) = self.palette(&runs);
        let mut pixels = vec![UNCHANGED; width * height];
        for run in runs {
            let start = (run.y - top) * width + run.x.start - left;
            pixels[start..][..run.x.len()].fill(places[&run.rgb]);
        }
        Some(Frame {
            left: left as u16,
            top: top as u16,
            width: width as u16,
            height: height as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette.into_flattened()),
            buffer: pixels.into(),
            ..Frame::default()
        })
    }

    /// From the top down.
    fn runs(&mut self, image: &Image) -> Vec<Stretch> {
        let (pixels, width) = (image.rgb().as_chunks::<3>().0, image.width() as usize);
        if self.last.is_empty() {
            self.last = pixels.iter().map(|&[r, g, b]| [!r, g, b]).collect();
        }
        let mut runs = Vec::<Stretch>::new();
        let rows = pixels.chunks(width).zip(self.last.chunks_mut(width)).enumerate();
        for (y, (row, before)) in
            rows.filter(|(_, (row, before))| row.as_flattened() != before.as_flattened())
        {
            for (x, &rgb) in row.iter().enumerate().filter(|&(x, rgb)| *rgb != before[x]) {
                let last = runs.last_mut().filter(|run| run.y == y && run.x.end == x);
                match last {
                    Some(run) if run.rgb == rgb => run.x.end += 1,
                    _ => runs.push(Stretch { x: x..x + 1, y, rgb }),
                }
            }
            before.copy_from_slice(row);
        }
        for run in &mut runs {
            run.rgb = *self.stand_ins.get(&run.rgb).unwrap_or(&run.rgb);
        }
        runs
    }

    /// The colours of a frame, and the place among them of each run's colour.
    fn palette(&mut self, runs: &[Stretch]) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
        let mut counts = HashMap::new();
        runs.iter().for_each(|run| *counts.entry(run.rgb).or_default() += run.x.len() as u32);
        if self.stand_ins.len() > MOST_STAND_INS {
            self.stand_ins.clear();
        }
        let (mut colors, mut places) = (vec![Rgb::default()], HashMap::new());
        for (place, group) in (1..=u8::MAX).zip(palette::group(counts.into_iter().collect(), u8::MAX.into()))
        {
            let shown = group[0].0;
            colors.push(shown);
            for (rgb, count) in group {
                places.insert(rgb, place);
                if count >= SURFACE && palette::distance(rgb, shown) <= CLOSE {
                    self.stand_ins.entry(rgb).or_insert(shown);
                }
            }
        }
        (colors, places)
    }
}
