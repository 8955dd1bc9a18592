//! What could not be drawn.

use std::{collections::HashSet, mem};

use super::ImageError;
use crate::{
    font::FontError,
    limits::{
        FRAME_FILLS, FRAME_FONT_BYTES, FRAME_GLYPH_BYTES, FRAME_IMAGE_BYTES, FRAME_PRIMITIVES, MIB,
        TEXT_BYTES, TEXT_HEIGHT,
    },
    plain_name,
};

/// After this many different problems no more are reported, since a game can make new ones in every frame.
const MOST_REMEMBERED: usize = 1000;
/// A name in a message is cut to this many bytes.
const LONGEST_NAME: usize = 512;

/// Something in a picture that could not be drawn as asked.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
pub enum DrawProblem {
    #[error("{} {why}", plain_name(file))]
    Image { file: String, why: ImageError },
    #[error("{} {why}", plain_name(file))]
    Font { file: String, why: FontError },
    #[error("a frame had too much to draw, so its backmost shapes were left out: {0}")]
    Overdrawn(Overdraft),
    #[error("a text is over the limit of {} KiB, so its end was left out", TEXT_BYTES / 1024)]
    LongText,
    #[error("a text is over the limit of {TEXT_HEIGHT} pixels high, so it was left out")]
    TallText,
}

/// The part of its budget that a frame has used up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Overdraft {
    #[error("the limit is the work of filling the window {FRAME_FILLS} times")]
    Work,
    #[error("the limit is {FRAME_PRIMITIVES} shapes and letters")]
    Primitives,
    #[error("the limit is {} MiB of images", FRAME_IMAGE_BYTES / MIB)]
    Images,
    #[error("the limit is {} MiB of different letters", FRAME_GLYPH_BYTES / MIB)]
    Glyphs,
    #[error("the limit is {} MiB of fonts", FRAME_FONT_BYTES / MIB)]
    Fonts,
}

/// Collects problems, each only the first time.
#[derive(Default)]
pub struct Problems {
    seen: HashSet<DrawProblem>,
    new: Vec<DrawProblem>,
}

impl Problems {
    pub fn report(&mut self, problem: DrawProblem) {
        if self.seen.len() < MOST_REMEMBERED && self.seen.insert(problem.clone()) {
            self.new.push(problem);
        }
    }

    pub fn report_image(&mut self, file: &str, why: ImageError) {
        self.report(DrawProblem::Image { file: short_name(file), why });
    }

    pub fn report_font(&mut self, file: &str, why: FontError) {
        self.report(DrawProblem::Font { file: short_name(file), why });
    }

    pub fn take(&mut self) -> Vec<DrawProblem> {
        mem::take(&mut self.new)
    }
}

fn short_name(file: &str) -> String {
    file[..file.floor_char_boundary(LONGEST_NAME)].to_owned()
}
