//! Containing a peer that has the code and misuses GGRS.
//!
//! GGRS trusts its peers, and asserts on frames that skip or run far ahead. Such a panic is caught, and ends the match.
//! One thing cannot be caught: GGRS allocates as much as a message says that its input unpacks to, and a failed
//! allocation aborts the process. So that length is read first.

use std::panic::{AssertUnwindSafe, catch_unwind};

use multicart_sdk::Player;
use serde::Deserialize;

use super::{NetError, packed::Packed, packet::decode};

/// GGRS holds 128 frames at most, each with its length and the input of all who play at one console.
const MOST_UNPACKED: usize = 128 * (2 + Player::MOST * size_of::<Packed>());

/// Makes a call of GGRS. After an error, what it worked on must not be used again.
pub fn contained<T>(call: impl FnOnce() -> T) -> Result<T, NetError> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|_| NetError::Unruly)
}

/// The message, unless it is malformed or its input unpacks to too much. Call it [`contained`].
pub fn admit(bytes: &[u8]) -> Option<ggrs::Message> {
    let message = decode(bytes)?;
    // The fields of a message are private, but it serialises them by name.
    if let Some(packed) = serde_json::to_value(&message).ok()?.pointer("/body/Input/bytes") {
        let unpacked = bitfield_rle::decode_len(Vec::<u8>::deserialize(packed).ok()?).ok()?;
        (unpacked <= MOST_UNPACKED).then_some(())?;
    }
    Some(message)
}
