//! Play scripts: one command a line, carried out on a game with no display.

use std::path::PathBuf;

use multicart_sdk::{Json, Outcome, Player, console::Signal, json};

use super::{Fault, Machine, Plan, PlayError, Seat, Session};
use crate::limits::IMAGE_SIDE;

#[derive(Debug, Clone, PartialEq)]
pub enum Line {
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

impl Line {
    /// Gives `None` for a blank line or a comment.
    pub fn parse(line: &str) -> Result<Option<Self>, String> {
        Self::parse_for(Player::ONE, line)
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

/// Why a line could not be carried out.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("{0}")]
    Wrong(String),
    #[error(transparent)]
    Stopped(#[from] PlayError),
}

impl From<Fault> for LineError {
    fn from(fault: Fault) -> Self {
        Self::Stopped(fault.into())
    }
}

impl Line {
    /// The signals that this line queues, and whose they are. An action of another mode is no error, but does nothing.
    pub fn signals(&self, machine: &Machine) -> Result<Vec<(Player, Signal)>, LineError> {
        let (plan, manifest) = (machine.plan(), machine.bundle().manifest());
        let action = |id: &str| {
            let known =
                || format!("{} has no action {id:?}: it has {}", manifest.id, plan.actions.join(", "));
            let in_mode = id == multicart_sdk::console::POINTER
                || manifest.actions_in(&plan.mode).any(|it| it.id == id);
            plan.action(id).map(|number| in_mode.then_some(number)).ok_or_else(|| LineError::Wrong(known()))
        };
        let (player, signals) = match self {
            Self::Press(id, player) => (*player, vec![action(id)?.map(Signal::Press)]),
            Self::Release(id, player) => (*player, vec![action(id)?.map(Signal::Release)]),
            Self::Tap(id, player) => {
                (*player, vec![action(id)?.map(Signal::Press), action(id)?.map(Signal::Release)])
            }
            Self::Point(x, y, player) => (*player, vec![Some(Signal::point(*x, *y))]),
            _ => return Ok(Vec::new()),
        };
        match plan.seats.get(player.index()) {
            None => Err(LineError::Wrong(format!("mode {} has no player {}", plan.mode, player.number()))),
            Some(Seat::Bot(_)) => {
                Err(LineError::Wrong(format!("player {} is played by a bot", player.number())))
            }
            Some(Seat::Remote) => {
                Err(LineError::Wrong(format!("player {} is at the other console", player.number())))
            }
            Some(_) => Ok(signals.into_iter().flatten().map(|signal| (player, signal)).collect()),
        }
    }

    /// How many ticks this line runs.
    pub fn ticks(&self) -> u32 {
        match self {
            Self::Tap(..) => 1,
            Self::Wait(ticks) => *ticks,
            _ => 0,
        }
    }

    /// Does to the game what the line says. `state` and `screenshot` only look, which is the caller's to do.
    pub fn apply(&self, session: &mut Session) -> Result<(), LineError> {
        for (player, signal) in self.signals(session.machine())? {
            if !session.is_over() {
                session.push(player, signal);
            }
        }
        match self {
            Self::Position(json) => {
                session.restart(Plan { position: Some(json.to_string()), ..session.plan().clone() })?
            }
            Self::Restore => {
                let machine = session.machine();
                let snapshot = machine.snapshot()?;
                machine.restore(&snapshot)?;
                machine.seat_bots()?;
            }
            Self::Rewind(ticks) => {
                session.rewind(*ticks)?;
                session.end_rewind()?;
            }
            _ => drop(session.tick(self.ticks())?),
        }
        Ok(())
    }
}

/// The game as one line of JSON.
pub fn state_line(machine: &mut Machine) -> Result<String, Fault> {
    let (hash, game, status) = (machine.hash()?, machine.inspect()?, machine.status());
    let winner = match status.outcome {
        Outcome::Winner(player) => json!(player.number()),
        Outcome::Draw => json!("draw"),
        _ => Json::Null,
    };
    let (tick, scores, over) = (machine.tick(), json!(status.scores), machine.is_over());
    Ok(format!(
        r#"{{"tick":{tick},"scores":{scores},"over":{over},"winner":{winner},"hash":"{hash}","game":{game}}}"#
    ))
}
