//! A write that failed.

use std::fmt::Display;

/// Something of the player's that could not be written, and will be tried again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unsaved {
    /// Such as "replay".
    pub what: &'static str,
    pub cause: String,
}

impl Unsaved {
    pub fn new(what: &'static str, cause: &impl Display) -> Self {
        Self { what, cause: cause.to_string() }
    }
}
