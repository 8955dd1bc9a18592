//! The stretch of a recording that repeats, as the tags of a music file give it.

use symphonia::core::meta::{RawTag, RawValue, Tag};

/// In frames of the recording.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct LoopPoints {
    pub start: u64,
    /// The first frame after the loop, which is past its start. `None` is the end of the recording.
    pub end: Option<u64>,
}

impl LoopPoints {
    pub fn new(start: u64, end: Option<u64>) -> Self {
        Self { start, end: end.filter(|&end| end > start) }
    }

    /// Reads LOOPSTART with LOOPLENGTH or LOOPEND, in any case and with or without a separator after LOOP.
    pub fn of_tags<'a>(tags: impl Iterator<Item = &'a Tag>, rate: u32) -> Self {
        let (mut start, mut length, mut end) = (None, None, None);
        for Tag { raw, .. } in tags {
            let point = match name_of(raw).replace(['_', '-', ' '], "").to_ascii_uppercase().as_str() {
                "LOOPSTART" => &mut start,
                "LOOPLENGTH" => &mut length,
                "LOOPEND" => &mut end,
                _ => continue,
            };
            *point = text_of(&raw.value).and_then(|text| frames(text, rate));
        }
        let start = start.unwrap_or(0);
        Self::new(
            start,
            length.filter(|&length| length > 0).map(|length| start.saturating_add(length)).or(end),
        )
    }
}

/// An MP3's own-made tags are all called TXXX, and have their names in a field.
fn name_of(tag: &RawTag) -> &str {
    let field = tag.sub_fields.iter().flatten().next().filter(|_| tag.key.starts_with("TXX"));
    field.and_then(|field| text_of(&field.value)).unwrap_or(&tag.key)
}

fn text_of(value: &RawValue) -> Option<&str> {
    match value {
        RawValue::String(text) => Some(text),
        RawValue::StringList(texts) => texts.first().map(String::as_str),
        _ => None,
    }
}

/// A whole number counts frames. With a colon or a point it is a time, such as `1:02.5` or `62.5`.
fn frames(text: &str, rate: u32) -> Option<u64> {
    let text = text.trim();
    if !text.contains([':', '.']) {
        return text.parse().ok();
    }
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
    Some((seconds * f64::from(rate)).round() as u64)
}
