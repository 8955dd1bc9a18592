//! The console's own sounds.

/// A sound of the console itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// The focus moved.
    Move,
    Confirm,
    Back,
    /// That cannot be done.
    Refuse,
    /// One count of three.
    Countdown,
    /// The end of the countdown.
    Go,
    /// A new best score.
    Record,
    /// A screenshot was taken.
    Shutter,
    /// One short step back, to be repeated while rewinding.
    Rewind,
}

impl Cue {
    pub(super) fn notes(self) -> &'static str {
        match self {
            Self::Move => include_str!("../../../../assets/sounds/move.tune"),
            Self::Confirm => include_str!("../../../../assets/sounds/confirm.tune"),
            Self::Back => include_str!("../../../../assets/sounds/back.tune"),
            Self::Refuse => include_str!("../../../../assets/sounds/refuse.tune"),
            Self::Countdown => include_str!("../../../../assets/sounds/countdown.tune"),
            Self::Go => include_str!("../../../../assets/sounds/go.tune"),
            Self::Record => include_str!("../../../../assets/sounds/record.tune"),
            Self::Shutter => include_str!("../../../../assets/sounds/shutter.tune"),
            Self::Rewind => include_str!("../../../../assets/sounds/rewind.tune"),
        }
    }
}
