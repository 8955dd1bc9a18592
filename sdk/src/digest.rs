//! The part of a game's state that proves a replay.

use serde::Serialize;

/// Collects what [`Game::digest`](crate::Game::digest) adds. Only values and their order count, not field names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Digest(pub(crate) Vec<u8>);

impl Digest {
    /// Adds a value.
    pub fn add<T: Serialize + ?Sized>(&mut self, value: &T) -> &mut Self {
        if let Err(error) = rmp_serde::encode::write(&mut self.0, value) {
            crate::fail(format_args!("the digest cannot be made: {error}"));
        }
        self
    }
}
