//! A journal as bytes. `docs/formats.md` describes the layout.

use std::io::{Read, Write};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use multicart_sdk::{
    Player,
    console::{MOST_AXES, Signal, Signals},
};

use super::{Checkpoint, Header, Journal};
use crate::{
    cartridge::is_id,
    limits::{GAME_TICKS, JOURNAL, MIB},
    play::StateHash,
    store::progress::{self, Claim},
    worker::Stroke,
};

const MAGIC: &[u8] = b"multicart journal ";
/// Format 2 only adds to format 1.
const VERSION: u32 = 2;

const LIVE_HEADER: u8 = b'H';
const SEALED_HEADER: u8 = b'R';
const ENTRIES: u8 = b'I';
const PACKED_ENTRIES: u8 = b'Z';
const ENDING: u8 = b'E';
const SEAL: u8 = b'.';

const CHECKPOINT: u32 = 2;
/// The code of players 3 and 4. A byte with the player's number follows.
const LATER_PLAYER: u32 = 3;
const RELEASE: u8 = 64;
const POINT: u8 = 128;
const TYPE: u8 = 129;
const FIRST_AXIS: u8 = 136;
const LAST_AXIS: u8 = FIRST_AXIS + MOST_AXES as u8 - 1;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("it is not a Multicart replay or saved game")]
    Foreign,
    #[error(
        "it is from a newer console (format {0}, and this one reads up to format {VERSION}): upgrade Multicart to open it"
    )]
    Newer(u32),
    #[error("it is cut short or damaged at byte {0}")]
    Damaged(usize),
    #[error("it is over the limit of {} MiB or 24 hours of play", JOURNAL / MIB)]
    TooLong,
}

#[derive(Debug)]
pub struct Decoded {
    pub journal: Journal,
    /// How many bytes were sound. A saved game may have a torn tail after them; a replay may not.
    pub sound: usize,
    /// The bytes after that.
    pub torn: usize,
}

/// Turns a growing journal into the bytes to append.
#[derive(Debug, Clone, Copy, Default)]
pub struct Encoder {
    strokes: usize,
    checkpoints: usize,
    ended: bool,
    tick: u32,
}

impl Encoder {
    /// The start of a saved game, before any entry.
    pub fn start(header: &Header) -> Vec<u8> {
        opening(LIVE_HEADER, header, &[])
    }

    /// One for a file that holds all of this journal already.
    pub fn after(journal: &Journal) -> Self {
        let last = journal.strokes.last().map(|it| it.tick).max(journal.checkpoints.last().map(|it| it.tick));
        let (strokes, checkpoints) = (journal.strokes.len(), journal.checkpoints.len());
        Self { strokes, checkpoints, ended: journal.ending.is_some(), tick: last.unwrap_or(0) }
    }

    /// Appends what is new. Each tick is a record, so a torn file never holds part of one.
    pub fn catch_up(&mut self, journal: &Journal, bytes: &mut Vec<u8>) {
        let mut entries = Vec::new();
        while self.next_tick(journal, &mut entries) {
            record(ENTRIES, &entries, bytes);
            entries.clear();
        }
        self.ending(journal, bytes);
    }

    fn next_tick(&mut self, journal: &Journal, bytes: &mut Vec<u8>) -> bool {
        let (strokes, checkpoint) =
            (&journal.strokes[self.strokes..], journal.checkpoints.get(self.checkpoints));
        let Some(tick) =
            strokes.first().map(|it| it.tick).into_iter().chain(checkpoint.map(|it| it.tick)).min()
        else {
            return false;
        };
        let mut gap = tick - std::mem::replace(&mut self.tick, tick);
        if let Some(checkpoint) = checkpoint.filter(|checkpoint| checkpoint.tick == tick) {
            put_number(std::mem::take(&mut gap) << 2 | CHECKPOINT, bytes);
            bytes.extend(checkpoint.hash.0.to_le_bytes());
            self.checkpoints += 1;
        }
        for stroke in strokes.iter().take_while(|stroke| stroke.tick == tick) {
            let is_later = stroke.player > Player::TWO;
            let code = if is_later { LATER_PLAYER } else { stroke.player.index() as u32 };
            put_number(std::mem::take(&mut gap) << 2 | code, bytes);
            bytes.extend(is_later.then(|| u8::from(stroke.player)));
            put_signal(stroke.signal, bytes);
            self.strokes += 1;
        }
        true
    }

    fn ending(&mut self, journal: &Journal, bytes: &mut Vec<u8>) {
        if let Some(ending) = journal.ending.as_ref().filter(|_| !self.ended) {
            record(ENDING, &serde_json::to_vec(ending).expect("an ending is plain data"), bytes);
            self.ended = true;
        }
    }
}

/// The compact form of a journal that will not grow: a replay.
pub fn seal(journal: &Journal) -> Vec<u8> {
    let (mut encoder, mut entries) = (Encoder::default(), Vec::new());
    while encoder.next_tick(journal, &mut entries) {}
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(&entries).and_then(|()| packer.finish()).expect("memory can be written to");
    let mut bytes = opening(SEALED_HEADER, &journal.header, &journal.strokes);
    record(PACKED_ENTRIES, &packed, &mut bytes);
    encoder.ending(journal, &mut bytes);
    record(SEAL, &[], &mut bytes);
    bytes
}

/// A game that needs nothing of format 2 says that it has format 1, so that a 1.0 console can open it.
fn opening(tag: u8, header: &Header, strokes: &[Stroke]) -> Vec<u8> {
    let plan = &header.plan;
    let is_plain = plan.seats.len() <= 2
        && plan.axes.is_empty()
        && plan.daily.is_none()
        && plan.progress.is_none()
        && !strokes.iter().any(|stroke| matches!(stroke.signal, Signal::Type(_)));
    let mut bytes = [MAGIC, format!("{}\n", if is_plain { 1 } else { VERSION }).as_bytes()].concat();
    record(tag, &serde_json::to_vec(header).expect("a header is plain data"), &mut bytes);
    bytes
}

fn record(tag: u8, body: &[u8], bytes: &mut Vec<u8>) {
    let start = bytes.len();
    bytes.push(tag);
    put_number(body.len() as u32, bytes);
    bytes.extend(body);
    bytes.extend(crc32fast::hash(&bytes[start..]).to_le_bytes());
}

/// The one encoding of a signal, for any use that needs it as bytes.
pub fn put_signal(signal: Signal, bytes: &mut Vec<u8>) {
    match signal {
        Signal::Press(action) => bytes.push(action % RELEASE),
        Signal::Release(action) => bytes.push(RELEASE + action % RELEASE),
        Signal::Point(x, y) => {
            bytes.extend([POINT].into_iter().chain(x.to_le_bytes()).chain(y.to_le_bytes()))
        }
        Signal::Axis(axis, x, y) => {
            bytes.extend([FIRST_AXIS + axis % MOST_AXES as u8, x.cast_unsigned(), y.cast_unsigned()])
        }
        Signal::Type(character) => bytes.extend([TYPE].into_iter().chain(character)),
    }
}

/// Undoes [`put_signal`], and moves past its bytes.
pub fn take_signal(bytes: &mut &[u8]) -> Option<Signal> {
    let mut reader = Reader(bytes);
    let signal = reader.signal()?;
    *bytes = reader.0;
    Some(signal)
}

fn put_number(mut number: u32, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *self.0.split_off_first()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().ok();
            }
        }
        None
    }

    fn signal(&mut self) -> Option<Signal> {
        match *self.0.split_off_first()? {
            action @ ..RELEASE => Some(Signal::Press(action)),
            code @ ..POINT => Some(Signal::Release(code - RELEASE)),
            POINT => {
                Some(Signal::Point(i16::from_le_bytes(self.array()?), i16::from_le_bytes(self.array()?)))
            }
            TYPE => Some(Signal::Type(self.array()?)),
            code @ FIRST_AXIS..=LAST_AXIS => {
                let [x, y] = self.array()?.map(u8::cast_signed);
                Some(Signal::Axis(code - FIRST_AXIS, x, y))
            }
            _ => None,
        }
    }

    /// Moves on only if the record is whole and sound.
    fn record(&mut self) -> Option<(u8, &'a [u8])> {
        let mut rest = Reader(self.0);
        let ([tag], length) = (rest.array()?, rest.number()?);
        let body = rest.0.split_off(..length as usize)?;
        let checksum = crc32fast::hash(&self.0[..self.0.len() - rest.0.len()]);
        (rest.array()? == checksum.to_le_bytes()).then(|| *self = rest).map(|()| (tag, body))
    }
}

/// Reads the header from the first bytes of a file.
pub fn decode_header(bytes: &[u8]) -> Result<Header, FormatError> {
    read_opening(bytes).map(|(header, ..)| header)
}

fn read_opening(bytes: &[u8]) -> Result<(Header, u8, Reader<'_>), FormatError> {
    let cut = FormatError::Damaged(bytes.len());
    let rest = bytes.strip_prefix(MAGIC).ok_or(if MAGIC.starts_with(bytes) {
        cut.clone()
    } else {
        FormatError::Foreign
    })?;
    let line = rest.iter().position(|byte| *byte == b'\n').ok_or(cut)?;
    match str::from_utf8(&rest[..line]).ok().and_then(|version| version.parse().ok()) {
        Some(1..=VERSION) => {}
        Some(version) if version > VERSION => return Err(FormatError::Newer(version)),
        _ => return Err(FormatError::Damaged(MAGIC.len())),
    }
    let mut reader = Reader(&rest[line + 1..]);
    let record = reader.record().filter(|(tag, _)| [LIVE_HEADER, SEALED_HEADER].contains(tag));
    let header =
        record.and_then(|(tag, body)| Some((serde_json::from_slice(body).ok().filter(is_sound)?, tag)));
    header.map(|(header, tag)| (header, tag, reader)).ok_or(FormatError::Damaged(MAGIC.len() + line + 1))
}

/// The id and the build become paths, and the rest is indexed by player and action.
fn is_sound(Header { game, build, plan, .. }: &Header) -> bool {
    let players = plan.seats.len();
    is_id(game)
        && is_id(build)
        && (1..=Player::MOST).contains(&players)
        && plan.options.len() == players
        && plan.actions.len() <= 64
        && plan.axes.len() <= MOST_AXES
        && plan.progress.as_deref().is_none_or(|text| progress::parse(text).is_ok())
        && plan.progress_owner.as_ref().is_none_or(Claim::is_sound)
}

pub fn decode(bytes: &[u8]) -> Result<Decoded, FormatError> {
    if bytes.len() > JOURNAL {
        return Err(FormatError::TooLong);
    }
    let (header, kind, mut reader) = read_opening(bytes)?;
    let (mut journal, mut tick, mut sealed) = (Journal::new(header), 0, false);
    let first = bytes.len() - reader.0.len();
    let mut sound = first;
    while let Some((tag, body)) = reader.record().filter(|_| !sealed) {
        let damaged = FormatError::Damaged(sound);
        match tag {
            ENTRIES if journal.ending.is_none() => {
                read_entries(body, &mut tick, &mut journal).ok_or(damaged)?
            }
            PACKED_ENTRIES if sound == first => {
                let mut entries = Vec::new();
                DeflateDecoder::new(body)
                    .take(JOURNAL as u64 + 1)
                    .read_to_end(&mut entries)
                    .map_err(|_| damaged.clone())?;
                if entries.len() > JOURNAL {
                    return Err(FormatError::TooLong);
                }
                read_entries(&entries, &mut tick, &mut journal).ok_or(damaged)?;
            }
            ENDING => journal.ending = Some(serde_json::from_slice(body).map_err(|_| damaged)?),
            SEAL => sealed = true,
            _ => return Err(damaged),
        }
        sound = bytes.len() - reader.0.len();
    }
    if journal.ticks() > GAME_TICKS {
        return Err(FormatError::TooLong);
    }
    if kind == SEALED_HEADER && (!sealed || sound < bytes.len()) {
        return Err(FormatError::Damaged(sound));
    }
    Ok(Decoded { journal, sound, torn: bytes.len() - sound })
}

fn read_entries(bytes: &[u8], tick: &mut u32, journal: &mut Journal) -> Option<()> {
    let mut reader = Reader(bytes);
    while !reader.0.is_empty() {
        let number = reader.number()?;
        *tick = tick.saturating_add(number >> 2).min(GAME_TICKS + 1);
        if number & 3 == CHECKPOINT {
            journal.note(Checkpoint { tick: *tick, hash: StateHash(u64::from_le_bytes(reader.array()?)) });
            continue;
        }
        let player = match number & 3 {
            LATER_PLAYER => Player::try_from(reader.array::<1>()?[0]).ok().filter(|it| *it > Player::TWO)?,
            index => Player::ALL[index as usize],
        };
        let seats = journal.header.plan.seats.len();
        if player.index() >= seats {
            return None;
        }
        let signal = reader.signal()?;
        let most_in_a_tick = Signals::MOST * seats.max(2);
        if journal.strokes.iter().nth_back(most_in_a_tick - 1).is_some_and(|earlier| earlier.tick == *tick) {
            return None;
        }
        journal.strokes.push(Stroke { tick: *tick, player, signal });
    }
    Some(())
}
