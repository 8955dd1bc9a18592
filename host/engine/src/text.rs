//! Text as editors and spreadsheets save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte-order mark, and ends every line with `\n` alone.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let bytes = &bytes[mark..];
    let text = if encoding != UTF_8 {
        encoding.decode_without_bom_handling(bytes).0
    } else if let Ok(text) = str::from_utf8(bytes) {
        text.into()
    } else {
        // Line by line, so that one line from another editor does not garble the rest.
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        lines
            .map(|line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Into::into))
            .collect::<String>()
            .into()
    };
    // A power cut can leave NULs at the end of a file, and DOS tools leave a Ctrl-Z.
    plain_line_ends(text.trim_end_matches(['\0', '\x1a']))
}

/// Mostly-ASCII text in UTF-16 has a NUL in every other byte.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes[..bytes.len().min(256)].as_chunks::<2>().0;
    let mostly = |high: usize| {
        2 * pairs.iter().filter(|pair| pair[high] == 0 && pair[1 - high] != 0).count() > pairs.len()
    };
    match (mostly(0), mostly(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// CRLF written through a text-mode file on Windows becomes CR CR LF, which is still one line end.
fn plain_line_ends(text: &str) -> String {
    if !text.contains('\r') {
        return text.into();
    }
    let lines: Vec<_> = text.split('\n').collect();
    let ended = lines.len() - 1;
    let trimmed = |(index, line): (usize, &&'_ str)| {
        let line = if index < ended { line.trim_end_matches('\r') } else { line };
        line.replace('\r', "\n")
    };
    lines.iter().enumerate().map(trimmed).collect::<Vec<_>>().join("\n")
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let text = "Søren;1\nÅse;2\n";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let files: [Vec<u8>; 9] = [
            format!("\u{feff}{text}").into(),
            format!("{text}\0\0\0").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r\r\n").into(),
            text.replace('\n', "\r").into(),
            b"S\xf8ren;1\n\xc3\x85se;2\n".into(),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            utf16(text, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
        ];
        for file in files {
            assert_eq!(decode(&file), text, "{file:?}");
        }
    }
}
