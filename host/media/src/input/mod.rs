//! What the player does, as plain data.

mod keys;
pub mod mapper;
mod pad_state;

use std::{fmt, path::PathBuf, str::FromStr};

pub use keys::{KEY_NAMES, is_key_name, key_name, short_key_label};
pub use pad_state::PadState;

/// Something that happened to the window or a device.
///
/// Every press is followed by one release: whatever is held is released before [`FocusLost`](Self::FocusLost) and
/// [`PadRemoved`](Self::PadRemoved). A key that is held down does not repeat.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A key, by SDL's name for its position ("Space", "Left Shift", "W"), whatever the layout prints on it.
    Key { key: &'static str, pressed: bool },
    /// Characters typed, only while text input is on.
    Text(String),
    /// The pointer moved. Its place is in canvas units, and may be outside the canvas.
    PointerMoved { x: f32, y: f32 },
    /// A mouse button, with the pointer's place.
    PointerButton { button: PointerButton, pressed: bool, x: f32, y: f32 },
    /// The wheel turned by this many notches. Positive is up, away from the player.
    Wheel(i32),
    /// A pad was plugged in, or was there at the start.
    PadAdded { pad: PadId, kind: PadKind, name: String },
    /// A pad was unplugged.
    PadRemoved(PadId),
    /// A pad's button or trigger. The left stick acts as the d-pad, unless a game has it as an axis.
    PadButton { pad: PadId, button: Button, pressed: bool },
    /// A stick moved. Its place is from -1 to 1 with y down, and exactly 0 within the dead zone.
    PadStick { pad: PadId, side: StickSide, x: f32, y: f32 },
    /// A finger on an on-screen control, by the action's number in the game that is being played.
    Touch { action: u8, pressed: bool },
    /// An on-screen stick moved, by the axis's number. Its place is as a pad's.
    TouchStick { axis: u8, x: f32, y: f32 },
    /// What any pad does, by its own numbers and whether or not it has a mapping. It comes only while a pad is being set up.
    RawPad { pad: PadId, change: RawChange },
    /// The keyboard went to another window.
    FocusLost,
    /// The keyboard came back.
    FocusGained,
    /// The window can no longer be seen.
    Minimized,
    /// The window can be seen again.
    Restored,
    /// The window was uncovered or resized, so the picture must be presented again.
    Redraw,
    /// A file or folder was dragged onto the window.
    FileDropped(PathBuf),
    /// The window was closed, or the process was asked to end.
    Quit,
}

/// Something that a pad does, before any mapping says what it means.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RawChange {
    /// Comes before the pad's other changes. `guid` names its model, and `axes` says where each one rests.
    Found {
        name: String,
        guid: String,
        axes: Vec<i16>,
    },
    Button {
        index: u8,
        pressed: bool,
    },
    /// A d-pad that is one control. The bits of `directions`, from the lowest, are up, right, down and left.
    Hat {
        index: u8,
        directions: u8,
    },
    Axis {
        index: u8,
        value: i16,
    },
    /// It was unplugged.
    Lost,
}

/// A button of the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PointerButton {
    Left,
    Middle,
    Right,
}

/// One of a pad's two sticks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StickSide {
    Left,
    Right,
}

impl StickSide {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Its name in settings.
    pub fn name(self) -> &'static str {
        ["left-stick", "right-stick"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.name() == name)
    }

    pub fn label(self) -> &'static str {
        ["Left stick", "Right stick"][self as usize]
    }
}

/// Names a pad for as long as it is plugged in. No later pad gets the same one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PadId(pub u32);

/// Whose names a pad's buttons carry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum PadKind {
    /// Also any pad that is neither of the others.
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

impl PadKind {
    /// What is printed on a button.
    pub fn label(self, button: Button) -> &'static str {
        let labels = match button {
            Button::South => ["A", "×", "B"],
            Button::East => ["B", "○", "A"],
            Button::West => ["X", "□", "Y"],
            Button::North => ["Y", "△", "X"],
            Button::DpadUp => ["↑"; 3],
            Button::DpadDown => ["↓"; 3],
            Button::DpadLeft => ["←"; 3],
            Button::DpadRight => ["→"; 3],
            Button::LeftShoulder => ["LB", "L1", "L"],
            Button::RightShoulder => ["RB", "R1", "R"],
            Button::LeftTrigger => ["LT", "L2", "ZL"],
            Button::RightTrigger => ["RT", "R2", "ZR"],
            Button::Start => ["Start", "Options", "+"],
            Button::Select => ["Select", "Share", "−"],
        };
        labels[self as usize]
    }
}

/// A pad's button, by its position: `South` is the lowest of the four on every pad.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Button {
    South,
    East,
    West,
    North,
    DpadUp,
    DpadDown,
    DpadLeft,
    DpadRight,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Start,
    Select,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 14] = [
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::DpadUp,
        Self::DpadDown,
        Self::DpadLeft,
        Self::DpadRight,
        Self::LeftShoulder,
        Self::RightShoulder,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::Start,
        Self::Select,
    ];

    /// Its name in manifests and settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::South => "south",
            Self::East => "east",
            Self::West => "west",
            Self::North => "north",
            Self::DpadUp => "dpad-up",
            Self::DpadDown => "dpad-down",
            Self::DpadLeft => "dpad-left",
            Self::DpadRight => "dpad-right",
            Self::LeftShoulder => "left-shoulder",
            Self::RightShoulder => "right-shoulder",
            Self::LeftTrigger => "left-trigger",
            Self::RightTrigger => "right-trigger",
            Self::Start => "start",
            Self::Select => "select",
        }
    }
}

impl fmt::Display for Button {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a pad button: use one of {known}", known = Button::ALL.map(Button::name).join(", "))]
pub struct UnknownButton(String);

impl FromStr for Button {
    type Err = UnknownButton;

    fn from_str(name: &str) -> Result<Self, UnknownButton> {
        Self::ALL.into_iter().find(|button| button.name() == name).ok_or_else(|| UnknownButton(name.into()))
    }
}
