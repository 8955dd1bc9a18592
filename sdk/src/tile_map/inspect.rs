//! Looks over each of Tiled's files before the `tiled` crate does, since that trusts the sizes and the nesting that it
//! is given. This is also where a way of saving that cannot be read is named in the editor's own words.

use std::io::{self, Read};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};

use super::data::{MOST_CELLS, MOST_KINDS};
use crate::{Error, Result};

const DEEPEST: usize = 32;
/// How far from the origin a chunk of an infinite map may be, and how large anything may be.
const FURTHEST: i64 = 1 << 20;
const OTHER_FORMAT: &str = "in Map Properties, set Tile Layer Format to CSV or to Base64 with zlib";

/// What the files of one map have asked for so far.
#[derive(Default)]
pub struct Inspector {
    cells: usize,
    kinds: usize,
}

/// The layer whose cells come next.
#[derive(Default)]
struct Pending {
    name: String,
    encoding: String,
    compression: String,
    /// How many cells it, or its chunk, has yet to give.
    cells: usize,
}

impl Inspector {
    pub fn look_over(&mut self, text: &str) -> Result<()> {
        if text.trim_start().starts_with('{') {
            return Err("it is JSON: save it from Tiled as XML, in a .tmx, .tsx or .tx file".into());
        }
        let mut reader = quick_xml::Reader::from_str(text);
        reader.expand_empty_elements(true);
        let (mut open, mut layer, mut infinite) = (Vec::<Vec<u8>>::new(), Pending::default(), false);
        loop {
            let event = reader.read_event().map_err(|error| {
                let before = &text.as_bytes()[..reader.buffer_position().min(text.len())];
                format!("line {}: {error}", 1 + before.iter().filter(|&&byte| byte == b'\n').count())
            })?;
            let holder: &[u8] = if infinite { b"chunk" } else { b"data" };
            let in_cells = open.last().is_some_and(|name| name == holder);
            match event {
                Event::Start(_) if open.len() == DEEPEST => {
                    return Err(format!("it is nested more than the limit of {DEEPEST} deep").into());
                }
                Event::Start(_) | Event::CData(_) | Event::Comment(_) if in_cells => {
                    return Err(format!("its tiles are XML elements: {OTHER_FORMAT}").into());
                }
                Event::Start(element) => {
                    if open.is_empty() {
                        infinite = attribute(&element, "infinite")? == "1";
                    }
                    self.element(&element, holder, &mut layer)?;
                    open.push(element.local_name().as_ref().into());
                }
                Event::Text(cells) if in_cells => layer.take(&cells)?,
                Event::End(_) => {
                    let ends_cells = open.pop().is_some_and(|name| name == holder || name == b"layer");
                    if ends_cells && layer.cells > 0 {
                        return Err(layer.wrong_count());
                    }
                }
                Event::Eof if open.is_empty() => return Ok(()),
                Event::Eof => return Err("it is cut short".into()),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: &BytesStart, holder: &[u8], layer: &mut Pending) -> Result<()> {
        let size = |name| number(element, name).map(|number| number.unsigned_abs() as usize);
        let name = element.local_name();
        match name.as_ref() {
            b"layer" => layer.name = attribute(element, "name")?,
            b"data" => {
                layer.encoding = attribute(element, "encoding")?;
                layer.compression = attribute(element, "compression")?;
            }
            b"chunk" => _ = (size("x")?, size("y")?),
            b"tileset" if attribute(element, "source")?.is_empty() || size("tilecount")? > 0 => {
                if attribute(element, "columns")?.is_empty() {
                    return Err(
                        "a tileset does not give its columns: save it again in Tiled 1.0 or later".into()
                    );
                }
                self.kinds += size("tilecount")?;
                if self.kinds > MOST_KINDS {
                    return Err(too_many_kinds());
                }
            }
            _ => {}
        }
        if matches!((name.as_ref(), holder), (b"layer", b"data") | (b"chunk", b"chunk")) {
            layer.cells = size("width")?.saturating_mul(size("height")?);
            self.cells = self.cells.saturating_add(layer.cells);
        }
        if self.cells > MOST_CELLS { Err(too_many_cells()) } else { Ok(()) }
    }
}

impl Pending {
    /// Checks that this is just as many cells as are due.
    fn take(&mut self, text: &[u8]) -> Result<()> {
        let damaged =
            |error: &dyn std::error::Error| format!("the layer {:?} is damaged ({error})", self.name);
        let count = if self.encoding == "csv" {
            text.split(|&byte| byte == b',').count()
        } else {
            let packed = BASE64_STANDARD.decode(text.trim_ascii()).map_err(|error| damaged(&error))?;
            let bytes: Box<dyn Read + '_> = match self.compression.as_str() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                other => return Err(format!("its tiles are compressed with {other}: {OTHER_FORMAT}").into()),
            };
            let length = io::copy(&mut bytes.take(4 * (self.cells as u64 + 1)), &mut io::sink());
            length.map_err(|error| damaged(&error))? as usize / 4
        };
        if count == std::mem::take(&mut self.cells) { Ok(()) } else { Err(self.wrong_count()) }
    }

    fn wrong_count(&self) -> Error {
        format!("the layer {:?} does not have as many tiles as its size calls for", self.name).into()
    }
}

pub fn too_many_cells() -> Error {
    format!("its layers have more than the limit of {MOST_CELLS} cells").into()
}

pub fn too_many_kinds() -> Error {
    format!("its tilesets have more than the limit of {MOST_KINDS} tiles").into()
}

/// An attribute's value, or `""`.
fn attribute(element: &BytesStart, name: &str) -> Result<String> {
    let mut value = String::new();
    for attribute in element.attributes() {
        let attribute = attribute.map_err(Error::new)?;
        if attribute.key.local_name().as_ref() == name.as_bytes() {
            value = attribute.unescape_value().map_err(Error::new)?.into();
        }
    }
    Ok(value)
}

/// An attribute's number, or 0.
fn number(element: &BytesStart, name: &str) -> Result<i64> {
    match attribute(element, name)?.as_str() {
        "" => Ok(0),
        text => text.parse().ok().filter(|number| (-FURTHEST..=FURTHEST).contains(number)).ok_or_else(|| {
            format!("{name} is {text:?}, and not a whole number within the limit of {FURTHEST}").into()
        }),
    }
}
