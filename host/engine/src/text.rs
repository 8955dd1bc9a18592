//! Text as editors and spreadsheets save it.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte-order mark, and ends every line with `\n` alone.
pub fn decode(bytes: &[u8]) -> String {
    // A byte-order mark overrules this.
    let encoding = match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A power cut can leave NULs at the end of a file, and DOS tools leave a Ctrl-Z.
    plain_line_ends(encoding.decode(bytes).0.trim_end_matches(['\0', '\x1a']))
}

/// CRLF written through a text-mode file on Windows becomes CR CR LF, which is still one line end.
fn plain_line_ends(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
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
            b"S\xf8ren;1\n\xc5se;2\n".into(),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            utf16(text, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
        ];
        for file in files {
            assert_eq!(decode(&file), text, "{file:?}");
        }
    }
}
