//! Requests and replies as bytes on a worker's line, in frames of a length and then that many bytes.
//!
//! The console opens with three things: the [`Contents`], the library or module, and each file. The worker
//! answers with [`Message::Loaded`]. From then on a frame is a list of requests, and gets one [`Message::Answer`].

use std::io::{self, Read};

use multicart_engine::worker::{Fault, Reply};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Contents {
    pub is_module: bool,
    /// Of the files that the code may read.
    pub names: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// A call into the cartridge has returned and more follow, so the watchdog may start afresh.
    StillBusy,
    /// The protections that this kernel could not give, or why the library did not load.
    Loaded(Result<Option<String>, Fault>),
    /// A reply to each request, or the first fault.
    Answer(Result<Vec<Reply>, Fault>),
}

/// A value with its length before it.
pub fn frame(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_io(value, vec![0; 4]).expect("wire types have known lengths");
    let length = length_prefix(bytes.len() - 4);
    bytes[..4].copy_from_slice(&length);
    bytes
}

pub fn length_prefix(length: usize) -> [u8; 4] {
    u32::try_from(length).unwrap_or(u32::MAX).to_le_bytes()
}

/// Reads the bytes of one frame, unless there are more than `limit`.
pub fn read_frame(source: &mut impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    source.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = vec![0; length];
    source.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Reads what a worker sent.
pub fn parse_message(bytes: &[u8]) -> Result<Message, Fault> {
    postcard::from_bytes(bytes).map_err(|_| Fault::nonsense())
}

#[cfg(test)]
mod tests {
    use multicart_media::font::measure;
    use multicart_sdk::{
        Color, Rng, View,
        console::{self, Picture},
    };

    use super::*;

    /// What arrives of a picture, and its size on the line.
    fn carry(picture: Picture) -> (Picture, usize) {
        let bytes = frame(&Message::Answer(Ok(vec![Reply::Drawn(picture)])));
        let Ok(Message::Answer(Ok(replies))) = parse_message(&bytes[4..]) else {
            panic!("it does not parse")
        };
        (replies[0].picture().unwrap().clone(), bytes.len())
    }

    fn crowd(file: &str, count: usize) -> Picture {
        let mut canvas = console::canvas(View::default(), measure);
        (0..count).for_each(|place| _ = canvas.sprite(file, place as f32, 0.0, 8.0, 8.0));
        console::finish(canvas)
    }

    #[test]
    fn sprites_that_differ_from_the_one_before_in_any_way_arrive_as_they_were() {
        let (mut canvas, mut rng) = (console::canvas(View::default(), measure), Rng::new(1));
        for place in 0..2000 {
            let (mark, change) = (canvas.mark(), rng.bits() % 20);
            let sprite =
                canvas.sprite(if change == 0 { "b.png" } else { "a.png" }, place as f32, 1.0, 2.0, 3.0);
            match change {
                1 => _ = sprite.part(1.0, 2.0, 3.0, 4.0),
                2 => _ = sprite.turn(5.0),
                3 => _ = sprite.flip_x(),
                4 => _ = sprite.flip_y(),
                5 => _ = sprite.crisp(),
                6 => _ = sprite.tint(Color::BLACK),
                7 => _ = sprite.additive(),
                8 => _ = canvas.since(mark).clip(0.0, 0.0, 9.0, 9.0),
                9 => _ = canvas.clear(Color::BLACK),
                _ => {}
            }
        }
        let picture = console::finish(canvas);
        assert_eq!(carry(picture.clone()).0, picture);
    }

    #[test]
    fn a_crowd_shares_its_file_name_unless_that_is_long() {
        let size = |length| carry(crowd(&"a".repeat(length), 1000)).1;
        assert!(size(64) < 40_000 && size(65) > 100_000);
    }

    #[test]
    fn a_message_cannot_repeat_a_long_name() {
        let message = |picture| frame(&Message::Answer(Ok(vec![Reply::Drawn(picture)]))).split_off(4);
        let short = message(crowd("a", 2));
        let name = short.windows(2).position(|bytes| bytes == [1, b'a']).unwrap();
        let with_name_of =
            |length: u8| [&short[..name], &[length], &vec![b'a'; length.into()], &short[name + 2..]].concat();
        assert!(parse_message(&with_name_of(64)).is_ok() && parse_message(&with_name_of(65)).is_err());
    }
}
