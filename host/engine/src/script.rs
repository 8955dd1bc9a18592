//! The language of play scripts: one instruction a line.

use std::path::PathBuf;

use multicart_sdk::{Json, Player, console::Signal};

use crate::limits::SCREENSHOT_SIDE;

/// Why a line is no instruction.
#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error(
        "{0:?} is no command: scripts have press, release, tap, point, axis, type, text, wait, position, rewind, \
         restore, state and screenshot"
    )]
    UnknownCommand(String),
    #[error("write it as `{command}{arguments}`")]
    Usage { command: String, arguments: &'static str },
    #[error("{0:?} is no player: give 1 to 4")]
    Player(String),
    #[error("{0:?} is not a whole number")]
    Coordinate(String),
    #[error("{0:?} is not a number from -1 to 1")]
    Tilt(String),
    #[error("{0:?} cannot be typed: the only control characters are Backspace and Enter")]
    Untypable(char),
    #[error("{0:?} is not a number of ticks, 0 or more")]
    Ticks(String),
    #[error("{0} is past the limit: a side is 1 to {SCREENSHOT_SIDE} pixels")]
    Size(String),
    #[error("the position is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error("a position is a JSON object")]
    NotAnObject,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Instruction {
    Press(String, Player),
    Release(String, Player),
    Tap(String, Player),
    Point(i32, i32, Player),
    Axis(String, f32, f32, Player),
    Type(String, Player),
    Wait(u32),
    Position(Json),
    Rewind(u32),
    /// Takes a snapshot and goes on from it, as a resumed game does.
    Restore,
    State,
    Screenshot {
        file: PathBuf,
        size: (u32, u32),
    },
}

impl Instruction {
    /// Gives `None` for a blank line or a comment.
    pub fn parse(line: &str) -> Result<Option<Self>, ScriptError> {
        Self::parse_for(Player::ONE, line)
    }

    /// How many ticks this line runs.
    pub fn ticks(&self) -> u32 {
        match self {
            Self::Tap(..) => 1,
            Self::Wait(ticks) => *ticks,
            _ => 0,
        }
    }

    /// A line that names no player is for the player `own`.
    pub fn parse_for(own: Player, line: &str) -> Result<Option<Self>, ScriptError> {
        let who_is = |words: &[&str]| words.first().map_or(Ok(own), |word| player(word));
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        let (command, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(it, rest)| (it, rest.trim()));
        let words: Vec<_> = rest.split_whitespace().collect();
        Ok(Some(match (command, &words[..]) {
            ("press", [action, who @ ..]) if who.len() < 2 => Self::Press((*action).into(), who_is(who)?),
            ("release", [action, who @ ..]) if who.len() < 2 => Self::Release((*action).into(), who_is(who)?),
            ("tap", [action, who @ ..]) if who.len() < 2 => Self::Tap((*action).into(), who_is(who)?),
            ("point", [x, y, who @ ..]) if who.len() < 2 => Self::Point(place(x)?, place(y)?, who_is(who)?),
            ("axis", [id, x, y, who @ ..]) if who.len() < 2 => {
                Self::Axis((*id).into(), tilt(x)?, tilt(y)?, who_is(who)?)
            }
            ("type", [_, ..]) => Self::Type(typable(rest.into())?, own),
            ("text", [_, ..]) => {
                let (quoted, who) = rest.split_at(rest.rfind('"').map_or(0, |end| end + 1));
                let who: Vec<_> = who.split_whitespace().collect();
                let text = serde_json::from_str(quoted).ok().filter(|_| who.len() < 2);
                Self::Type(typable(text.ok_or_else(|| usage(command))?)?, who_is(&who)?)
            }
            ("wait", [count]) => Self::Wait(ticks(count)?),
            ("rewind", [count]) => Self::Rewind(ticks(count)?),
            ("restore", []) => Self::Restore,
            ("state", []) => Self::State,
            ("position", [_, ..]) => match serde_json::from_str(rest) {
                Ok(position @ Json::Object(_)) => Self::Position(position),
                Ok(_) => return Err(ScriptError::NotAnObject),
                Err(error) => return Err(ScriptError::NotJson(error)),
            },
            ("screenshot", [_, ..]) => {
                match rest.rsplit_once(' ').and_then(|(file, last)| Some((file, size(last)?))) {
                    Some((file, size)) => Self::Screenshot { file: file.trim_end().into(), size: size? },
                    None => Self::Screenshot { file: rest.into(), size: (1280, 720) },
                }
            }
            _ => return Err(usage(command)),
        }))
    }
}

fn usage(command: &str) -> ScriptError {
    let arguments = match command {
        "press" | "release" | "tap" => " ACTION [PLAYER]",
        "point" => " X Y [PLAYER]",
        "axis" => " ID X Y [PLAYER]",
        "type" => " TEXT",
        "text" => " \"JSON STRING\" [PLAYER]",
        "wait" | "rewind" => " TICKS",
        "position" => " JSON",
        "screenshot" => " FILE [WIDTHxHEIGHT]",
        "state" | "restore" => "",
        _ => return ScriptError::UnknownCommand(command.into()),
    };
    ScriptError::Usage { command: command.into(), arguments }
}

/// Reads a player's number.
pub fn player(word: &str) -> Result<Player, ScriptError> {
    word.parse().ok().and_then(Player::from_number).ok_or_else(|| ScriptError::Player(word.into()))
}

fn place(word: &str) -> Result<i32, ScriptError> {
    word.parse().map_err(|_| ScriptError::Coordinate(word.into()))
}

fn tilt(word: &str) -> Result<f32, ScriptError> {
    word.parse().ok().filter(|tilt| (-1.0..=1.0).contains(tilt)).ok_or_else(|| ScriptError::Tilt(word.into()))
}

fn typable(text: String) -> Result<String, ScriptError> {
    match text.chars().find(|character| Signal::typed(*character).character().is_none()) {
        Some(character) => Err(ScriptError::Untypable(character)),
        None => Ok(text),
    }
}

/// A number that is too large is read as the largest, which is longer than any game.
fn ticks(word: &str) -> Result<u32, ScriptError> {
    let whole = word.bytes().all(|byte| byte.is_ascii_digit());
    whole.then(|| word.parse().unwrap_or(u32::MAX)).ok_or_else(|| ScriptError::Ticks(word.into()))
}

/// `None` if the word is no size at all.
pub fn size(word: &str) -> Option<Result<(u32, u32), ScriptError>> {
    let (width, height) = word.split_once('x')?;
    let size = (width.parse().ok()?, height.parse().ok()?);
    let fits = [size.0, size.1].iter().all(|side| (1..=SCREENSHOT_SIDE).contains(side));
    Some(if fits { Ok(size) } else { Err(ScriptError::Size(word.into())) })
}
