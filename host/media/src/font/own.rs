//! A cartridge's own fonts.

use std::{borrow::Cow, cell::RefCell, collections::HashSet, rc::Rc};

use multicart_sdk::console::{FontFile, Lettering, Picture, Point, RSlice, Shape};
use unicode_normalization::UnicodeNormalization;

use super::{Face, LetterSheet, Typeface};
use crate::{
    limits::{FONT_BYTES, FRAME_FONT_BYTES, LETTER_CURVES, MIB},
    render::{Cache, ImageError, decode_image},
};

/// Why a font cannot be used, in words that follow the file's name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
pub enum FontError {
    #[error("is missing")]
    Missing,
    #[error("is not a whole TTF or OTF font")]
    UnknownFormat,
    #[error("is a web font, which is not supported: use the TTF or OTF that it was made from")]
    Web,
    #[error("is over the limit of {} MiB for a font", FONT_BYTES / MIB)]
    TooLarge,
    #[error("has a letter that is over the limit of {LETTER_CURVES} curves")]
    TooIntricate,
    #[error("has {cells} cells of {}x{} pixels, but its font lists {letters} letters", cell[0], cell[1])]
    Cells { cell: [u32; 2], cells: usize, letters: usize },
    #[error(transparent)]
    Image(#[from] ImageError),
}

pub enum OwnFont {
    Face(Face),
    Sheet(LetterSheet),
}

impl OwnFont {
    /// Gives it with about as many bytes as it took to make.
    pub fn open(font: &FontFile, bytes: Cow<'static, [u8]>) -> (Result<Self, FontError>, usize) {
        let mut weight = bytes.len() + font.file.len() + font.letters.len() + 4096;
        let opened = if bytes.len() > FONT_BYTES {
            Err(FontError::TooLarge)
        } else if font.is_sheet {
            decode_image(&bytes, &mut weight)
                .map_err(Into::into)
                .and_then(|image| LetterSheet::new(&image, font))
                .map(Self::Sheet)
        } else if bytes.starts_with(b"wOF") {
            Err(FontError::Web)
        } else {
            Face::open(bytes).map(Self::Face).ok_or(FontError::UnknownFormat)
        };
        (opened, weight)
    }

    pub fn typeface(&self) -> Typeface<'_> {
        match self {
            Self::Face(face) => Typeface::Face(face),
            Self::Sheet(sheet) => Typeface::Sheet(sheet),
        }
    }
}

/// Says whether these bytes can be used as this font.
pub fn check_font(font: &FontFile, bytes: &[u8]) -> Result<(), FontError> {
    OwnFont::open(font, bytes.to_vec().into()).0.map(drop)
}

/// The SDK's [`MeasureLettering`](multicart_sdk::console::MeasureLettering). A font that cannot be used is measured as
/// it is drawn: in the console's own.
#[cfg_attr(target_family = "wasm", expect(improper_ctypes_definitions))]
pub extern "C" fn measure_lettering(
    Lettering { text, font }: &Lettering,
    bytes: RSlice<'static, u8>,
) -> Point {
    let own = opened(font, bytes.into());
    let typeface = own.as_deref().map_or_else(|| Face::of(text.weight).into(), OwnFont::typeface);
    super::size_of_text(&text.text, typeface, text.size, text.wrap)
}

/// A cartridge's font that the console will not draw with.
#[derive(Debug, thiserror::Error)]
#[error("its font {file} {cause}")]
pub struct UnusableFont {
    file: String,
    cause: FontError,
}

/// Traces each letter of a picture that has not been traced before. A small font file can make that take for ever, so
/// a worker does it before the console does.
pub fn rehearse(picture: &Picture, file: impl Fn(&str) -> Option<&'static [u8]>) -> Result<(), UnusableFont> {
    picture.commands.iter().try_for_each(|command| {
        let Shape::Lettering(lettering) = &command.shape else { return Ok(()) };
        let name = &lettering.font.file;
        trace(lettering, file(name).unwrap_or_default())
            .map_err(|cause| UnusableFont { file: name.to_string(), cause })
    })
}

fn trace(Lettering { text, font }: &Lettering, bytes: &'static [u8]) -> Result<(), FontError> {
    thread_local!(static TRACED: RefCell<HashSet<(u64, char)>> = RefCell::default());
    let own = if font.is_sheet { None } else { opened(font, bytes) };
    let Some(OwnFont::Face(face)) = own.as_deref() else { return Ok(()) };
    let is_too_intricate = |character: char| {
        TRACED.with_borrow_mut(|traced| traced.insert((face.id, character)))
            && face.curves(character) > LETTER_CURVES
    };
    let mut characters = text.text.chars().chain(text.text.nfc()).chain([' ', 'H']);
    if characters.any(is_too_intricate) { Err(FontError::TooIntricate) } else { Ok(()) }
}

fn opened(font: &FontFile, bytes: &'static [u8]) -> Option<Rc<OwnFont>> {
    /// By the address of their files, which never change or move.
    type Opened = Cache<(usize, FontFile), Option<Rc<OwnFont>>>;
    thread_local!(static OPENED: RefCell<Opened> = RefCell::new(Cache::new(FRAME_FONT_BYTES, usize::MAX)));
    let own = OPENED.with_borrow_mut(|opened| {
        opened.start_frame();
        opened.get(&(bytes.as_ptr().addr(), font.clone()), || {
            let (own, weight) = OwnFont::open(font, bytes.into());
            (own.ok().map(Rc::new), weight)
        })
    });
    own.flatten()
}
