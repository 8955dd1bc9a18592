//! The language of play scripts: one instruction a line.

use std::path::PathBuf;

use multicart_sdk::{Json, Player};

use crate::limits::IMAGE_SIDE;

#[derive(Debug, Clone, PartialEq)]
pub enum Instruction {
    Press(String, Player),
    Release(String, Player),
    Tap(String, Player),
    Point(i32, i32, Player),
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
    pub fn parse(line: &str) -> Result<Option<Self>, String> {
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

    /// A line that names no player is `own`'s.
    pub fn parse_for(own: Player, line: &str) -> Result<Option<Self>, String> {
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
            ("wait", [count]) => Self::Wait(ticks(count)?),
            ("rewind", [count]) => Self::Rewind(ticks(count)?),
            ("restore", []) => Self::Restore,
            ("state", []) => Self::State,
            ("position", [_, ..]) => match serde_json::from_str(rest) {
                Ok(position @ Json::Object(_)) => Self::Position(position),
                Ok(_) => return Err("a position is a JSON object".into()),
                Err(error) => return Err(format!("the position is not JSON: {error}")),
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

fn usage(command: &str) -> String {
    let arguments = match command {
        "press" | "release" | "tap" => " ACTION [PLAYER]",
        "point" => " X Y [PLAYER]",
        "wait" | "rewind" => " TICKS",
        "position" => " JSON",
        "screenshot" => " FILE [WIDTHxHEIGHT]",
        "state" | "restore" => "",
        _ => {
            let known = "press, release, tap, point, wait, position, rewind, restore, state and screenshot";
            return format!("{command:?} is no command: scripts have {known}");
        }
    };
    format!("write it as `{command}{arguments}`")
}

/// Reads a player's number.
pub fn player(word: &str) -> Result<Player, String> {
    word.parse()
        .ok()
        .and_then(Player::from_number)
        .ok_or_else(|| format!("{word:?} is no player: give 1 or 2"))
}

fn place(word: &str) -> Result<i32, String> {
    word.parse().map_err(|_| format!("{word:?} is not a whole number"))
}

/// A number too large to hold is as good as the largest, which is longer than any game.
fn ticks(word: &str) -> Result<u32, String> {
    let whole = word.bytes().all(|byte| byte.is_ascii_digit());
    whole
        .then(|| word.parse().unwrap_or(u32::MAX))
        .ok_or_else(|| format!("{word:?} is not a number of ticks, 0 or more"))
}

/// `None` if the word is no size at all.
pub fn size(word: &str) -> Option<Result<(u32, u32), String>> {
    let (width, height) = word.split_once('x')?;
    let size = (width.parse().ok()?, height.parse().ok()?);
    let fits = [size.0, size.1].iter().all(|side| (1..=IMAGE_SIDE).contains(side));
    Some(if fits {
        Ok(size)
    } else {
        Err(format!("{word} is past the limit: a side is 1 to {IMAGE_SIDE} pixels"))
    })
}
