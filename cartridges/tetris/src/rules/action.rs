//! What a player can press.

use super::Turn;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Rotate(Turn),
    Hold,
}

impl Action {
    const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Rotate(Turn::Clockwise),
        Self::Rotate(Turn::Anticlockwise),
        Self::Rotate(Turn::Half),
        Self::Hold,
    ];

    /// Its id in the manifest.
    pub fn id(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::SoftDrop => "soft-drop",
            Self::HardDrop => "hard-drop",
            Self::Rotate(Turn::Clockwise) => "rotate-cw",
            Self::Rotate(Turn::Anticlockwise) => "rotate-ccw",
            Self::Rotate(Turn::Half) => "rotate-180",
            Self::Hold => "hold",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.id() == id)
    }
}
