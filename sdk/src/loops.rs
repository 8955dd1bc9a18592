//! Sounds that go on for as long as a game's status names them.

use serde::{Deserialize, Serialize};

/// A sound that repeats, such as an engine or a siren. Give it to [`Status::looping`](crate::Status::looping).
///
/// Its volume, pitch and pan may change in any tick, and it plays on without starting again.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loop {
    /// Named as for [`Effects::sound`](crate::Effects::sound).
    pub sound: String,
    /// From 0 to 1.
    pub volume: f32,
    /// A factor: 2 is an octave up.
    pub pitch: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

impl Loop {
    /// At full volume, in the middle.
    pub fn new(sound: impl Into<String>) -> Self {
        Self { sound: sound.into(), volume: 1.0, pitch: 1.0, pan: 0.0 }
    }

    /// From 0 to 1.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// A factor: 2 is an octave up.
    #[must_use]
    pub fn pitch(self, factor: f32) -> Self {
        Self { pitch: factor, ..self }
    }

    /// From -1 (left) to 1 (right).
    #[must_use]
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }
}

/// Numbers are compared by their bits, so a loop equals itself even if one is NaN.
impl PartialEq for Loop {
    fn eq(&self, other: &Self) -> bool {
        let bits = |it: &Self| [it.volume, it.pitch, it.pan].map(f32::to_bits);
        self.sound == other.sound && bits(self) == bits(other)
    }
}

impl Eq for Loop {}
