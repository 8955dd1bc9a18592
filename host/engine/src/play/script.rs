//! Carrying out a play script on a game with no display.

use multicart_sdk::{Json, Outcome, Player, console::Signal, json};

use super::{Fault, Machine, Occupant, Plan, PlayError, Session, plan::listed};
use crate::{
    cartridge::{POINTER_MIDDLE, POINTER_RIGHT},
    script::Instruction,
};

/// Why a line could not be carried out.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("{game} has no action {id:?}: it has {known}")]
    NoAction { game: String, id: String, known: String },
    #[error("{game} has no axis {id:?}: it has {known}")]
    NoAxis { game: String, id: String, known: String },
    #[error("mode {mode} has no player {player}")]
    NoPlayer { mode: String, player: usize },
    #[error("player {0} is played by a bot")]
    Bot(usize),
    #[error("player {0} is at another console")]
    Remote(usize),
    #[error(transparent)]
    Stopped(#[from] PlayError),
}

impl From<Fault> for LineError {
    fn from(fault: Fault) -> Self {
        Self::Stopped(fault.into())
    }
}

/// The signals that a line queues, and whose they are. An action or axis of another mode is no error, but does nothing.
pub fn signals(line: &Instruction, machine: &Machine) -> Result<Vec<(Player, Signal)>, LineError> {
    let (plan, manifest) = (machine.plan(), machine.bundle().manifest());
    let action = |id: &str| {
        let unknown = || LineError::NoAction {
            game: manifest.id.clone(),
            id: id.into(),
            known: plan.actions.join(", "),
        };
        let is_click = |id| {
            id == multicart_sdk::console::POINTER
                || manifest.wasm4.is_some() && [POINTER_RIGHT, POINTER_MIDDLE].contains(&id)
        };
        let in_mode = is_click(id) || manifest.actions_in(&plan.mode).any(|it| it.id == id);
        plan.action(id).map(|number| in_mode.then_some(number)).ok_or_else(unknown)
    };
    let (player, signals) = match line {
        Instruction::Press(id, player) => (*player, vec![action(id)?.map(Signal::Press)]),
        Instruction::Release(id, player) => (*player, vec![action(id)?.map(Signal::Release)]),
        Instruction::Tap(id, player) => {
            (*player, vec![action(id)?.map(Signal::Press), action(id)?.map(Signal::Release)])
        }
        Instruction::Point(x, y, player) => (*player, vec![Some(Signal::point(*x, *y))]),
        Instruction::Axis(id, x, y, player) => {
            let unknown = || LineError::NoAxis {
                game: manifest.id.clone(),
                id: id.clone(),
                known: listed(plan.axes.iter()),
            };
            let (axis, in_mode) =
                (plan.axis(id).ok_or_else(unknown)?, manifest.axes_in(&plan.mode).any(|it| it.id == *id));
            (*player, vec![in_mode.then(|| Signal::axis(axis, *x, *y))])
        }
        Instruction::Type(text, player) => {
            (*player, text.chars().map(|it| Some(Signal::typed(it))).collect())
        }
        _ => return Ok(Vec::new()),
    };
    match plan.seats.get(player.index()) {
        None => Err(LineError::NoPlayer { mode: plan.mode.clone(), player: player.number() }),
        Some(Occupant::Bot(_)) => Err(LineError::Bot(player.number())),
        Some(Occupant::Remote) => Err(LineError::Remote(player.number())),
        Some(_) => Ok(signals.into_iter().flatten().map(|signal| (player, signal)).collect()),
    }
}

/// Does to the game what the line says. `state` and `screenshot` only look, which is the caller's to do.
pub fn apply(line: &Instruction, session: &mut Session) -> Result<(), LineError> {
    for (player, signal) in signals(line, session.machine())? {
        if !session.is_over() {
            session.push(player, signal);
        }
    }
    match line {
        Instruction::Position(json) => {
            session.restart(Plan { position: Some(json.to_string()), ..session.plan().clone() })?
        }
        Instruction::Restore => {
            let machine = session.machine();
            let snapshot = machine.snapshot()?;
            machine.restore(&snapshot)?;
            machine.seat_bots()?;
        }
        Instruction::Rewind(ticks) => {
            session.rewind(*ticks)?;
            session.end_rewind()?;
        }
        _ => drop(session.tick(line.ticks())?),
    }
    Ok(())
}

/// The game as one line of JSON.
pub fn state_line(machine: &mut Machine) -> Result<String, Fault> {
    let (hash, game, progress) = (machine.hash()?, machine.inspect()?, machine.progress()?);
    let status = machine.status();
    let places = (!status.places.is_empty()).then(|| format!(r#","places":{}"#, json!(status.places)));
    let more =
        places.unwrap_or_default() + &progress.map(|it| format!(r#","progress":{it}"#)).unwrap_or_default();
    let winner = match status.outcome {
        Outcome::Winner(player) => json!(player.number()),
        Outcome::Draw => json!("draw"),
        _ => Json::Null,
    };
    let (tick, scores, over) = (machine.tick(), json!(status.scores), machine.is_over());
    Ok(format!(
        r#"{{"tick":{tick},"scores":{scores},"over":{over},"winner":{winner},"hash":"{hash}","game":{game}{more}}}"#
    ))
}
