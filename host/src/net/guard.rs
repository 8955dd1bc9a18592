//! Reading each message for GGRS before GGRS does.
//!
//! GGRS trusts its peer: it unpacks input of any claimed length, and asserts on frames that skip or run far ahead.
//! Its message types are private, so they are mirrored here, field for field.

use std::{
    collections::{BTreeMap, VecDeque},
    time::{SystemTime, UNIX_EPOCH},
};

use ggrs::{Frame, NULL_FRAME};
use multicart_shell::settings::INPUT_DELAYS;
use serde::{Deserialize, Serialize};

use super::{
    packed::Packed,
    packet::{decode, encode},
};

/// How far GGRS may run past the other side's input. Twice this and the delays must fit its queue of 128.
pub const WINDOW: Frame = 40;
const MOST_DELAY: Frame = *INPUT_DELAYS.end() as Frame;
/// One frame's input, after its length.
const RECORD: usize = 2 + Packed::LENGTH;
const MOST_RECORDS: usize = 128;
const LONGEST_TRIP_MILLIS: u128 = 10_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MirroredMessage {
    pub magic: u16,
    pub body: Body,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { players: Vec<(bool, Frame)>, leaving: bool, start: Frame, ack: Frame, packed: Vec<u8> },
    InputAck(Frame),
    QualityReport { advantage: i16, ping: u128 },
    QualityReply { pong: u128 },
    ChecksumReport { checksum: u128, frame: Frame },
    KeepAlive,
}

pub struct Guard {
    /// The same frames as GGRS keeps, for a message to be a difference from.
    recent: BTreeMap<Frame, Packed>,
    /// The other player's input, frame by frame from the first, for the caller to take.
    pub heard: VecDeque<Packed>,
}

impl Guard {
    pub fn new() -> Self {
        Self { recent: [(NULL_FRAME, Packed::default())].into(), heard: VecDeque::new() }
    }

    /// The message, if an honest console could have sent it to one that is at `frame`.
    pub fn admit(&mut self, bytes: &[u8], frame: Frame) -> Option<ggrs::Message> {
        let MirroredMessage { body, .. } = decode(bytes)?;
        match &body {
            Body::Input { players, leaving, start, packed, .. } => {
                (!leaving && matches!(players[..], [(false, _), (false, _)])).then_some(())?;
                self.take_input(*start, packed, frame + WINDOW + 2 * MOST_DELAY)?;
            }
            Body::QualityReply { pong } => {
                let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_millis();
                (now.checked_sub(*pong)? < LONGEST_TRIP_MILLIS).then_some(())?;
            }
            Body::ChecksumReport { .. } => return None,
            _ => {}
        }
        // The seal has proved the sender. GGRS's own magic number is made constant, so that it accepts all that we did.
        decode(&encode(&MirroredMessage { magic: 1, body }))
    }

    fn take_input(&mut self, start: Frame, packed: &[u8], furthest: Frame) -> Option<()> {
        let last = *self.recent.last_key_value()?.0;
        let opening = last == NULL_FRAME;
        (0..=if opening { MOST_DELAY } else { last + 1 }).contains(&start).then_some(())?;
        let mut input = *self.recent.get(&if opening { NULL_FRAME } else { start - 1 })?;
        let bytes = expand(packed)?;
        let (records, rest) = bytes.as_chunks::<RECORD>();
        let end = start + records.len() as Frame - 1;
        let whole = rest.is_empty() && records.iter().all(|record| record[..2] == [Packed::LENGTH as u8, 0]);
        (whole && (start..=furthest).contains(&end)).then_some(())?;

        if opening {
            // Nothing is pressed during the other side's input delay.
            self.heard.resize(start as usize, Packed::default());
        }
        for (frame, record) in (start..).zip(records) {
            input.0.iter_mut().zip(&record[2..]).for_each(|(byte, change)| *byte ^= change);
            if frame > last {
                self.recent.insert(frame, input);
                self.heard.push_back(input);
            }
        }
        self.recent.retain(|frame, _| *frame >= end.max(last) - 2 * WINDOW);
        Some(())
    }
}

/// Undoes the run-length coding of GGRS, unless it is broken or would give too much.
fn expand(mut packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while !packed.is_empty() {
        let (head, rest) = postcard::take_from_bytes::<u16>(packed).ok()?;
        let (head, is_run) = (usize::from(head), head & 1 == 1);
        let (literal, rest) = rest.split_at_checked(if is_run { 0 } else { head >> 1 })?;
        bytes.extend(literal);
        if is_run {
            bytes.resize(bytes.len() + (head >> 2), if head & 2 == 0 { 0 } else { 0xff });
        }
        (bytes.len() <= MOST_RECORDS * RECORD).then_some(())?;
        packed = rest;
    }
    Some(bytes)
}
