//! What the page and the player say to each other. Each message is JSON, and some come with bytes.
//! `page/messages.ts` is the other side.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use crate::controls::Controls;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Inbound {
    /// With a runner's module. The runners come before the games.
    LuaRunner {},
    Wasm4Runner {},
    /// With a game's files.
    Game {},
    /// With one of the player's files. Its time is in milliseconds since 1970.
    File {
        path: PathBuf,
        modified: i64,
    },
    /// With a replay, to be answered with its last state line.
    Verify {},
    /// Starts the console, once all of the above is there. A replay to show comes with its bytes.
    Open(Opening),
    /// Lets time pass.
    Step {},
    /// Asks for the state line of the game on screen.
    State {},
    /// With a replay to show.
    Replay {
        name: String,
    },
    DownloadReplay {},
    /// In the canvas's pixels.
    Size {
        width: u32,
        height: u32,
    },
    FullScreen {
        on: bool,
    },
    Focus {
        has: bool,
    },
    Visible {
        is: bool,
    },
    /// What the keyboard's layout prints on each key.
    KeyLabels(BTreeMap<String, String>),
    /// With what the key types, if anything.
    Key {
        key: String,
        pressed: bool,
        text: Option<String>,
    },
    Text {
        text: String,
    },
    /// In the canvas's pixels. Buttons have the browser's numbers.
    Pointer {
        x: f32,
        y: f32,
        button: Option<(u8, bool)>,
    },
    Wheel {
        notches: i32,
    },
    /// All of a pad's state, in the order of the Gamepad API's standard layout.
    Pad {
        index: u32,
        name: String,
        buttons: Vec<f32>,
        axes: Vec<f32>,
    },
    PadGone {
        index: u32,
    },
    /// Whether the on-screen controls show.
    Touched {
        is: bool,
    },
    Touch {
        action: u8,
        pressed: bool,
    },
    TouchStick {
        axis: u8,
        x: f32,
        y: f32,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Opening {
    pub replay: Option<String>,
    /// Why the page ended the worker before this one.
    pub ended: Option<Ended>,
    /// The ids of the games whose previews have done that.
    pub no_previews: Vec<String>,
}

#[derive(Deserialize)]
pub struct Ended {
    /// The id of the game that was being called, if any was.
    pub game: Option<String>,
    /// A game that did not crash has hung.
    pub crash: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Outbound<'a> {
    /// A cartridge's code is about to run, and the watchdog is to time it.
    Calling {
        game: &'a str,
        is_preview: bool,
    },
    Returned {},
    /// With the rows of a part of the canvas, as RGBA.
    Pixels {
        left: i32,
        top: i32,
        width: usize,
    },
    /// Slow work begins or ends, during which the picture stands still.
    Busy {
        is: bool,
    },
    /// When the next step is due, in milliseconds from now.
    Wake {
        after: f64,
    },
    /// With the file's bytes from that place on.
    Written {
        path: PathBuf,
        from: usize,
        modified: i64,
    },
    Removed {
        path: PathBuf,
    },
    /// The files that were written and removed since the last of these are to be saved together.
    Settled {},
    /// With stereo samples, as `f32`.
    Sound {},
    Rumble {
        index: u32,
        strength: f32,
        millis: u32,
    },
    /// With a file for the player to keep.
    Download {
        name: &'a str,
    },
    Look(&'a Look),
    /// To `Verify` or `State`: a state line, or `null`.
    Answer {
        json: &'a str,
    },
    Refusal {
        cause: &'a str,
    },
    Print {
        line: &'a str,
    },
    Panic {
        cause: &'a str,
    },
}

/// What the page shows around the canvas.
#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// `None` in a menu.
    pub controls: Option<Controls>,
    pub is_in_play: bool,
    pub may_rewind: bool,
    pub has_replay: bool,
    pub takes_text: bool,
    pub full_screen: bool,
    /// What a menu says, for a screen reader.
    pub words: String,
}
