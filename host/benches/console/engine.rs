//! What ticks, replays and saved games cost, through a real worker and with no window.

use std::{sync::Arc, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use multicart::catalog;
use multicart_engine::{
    cartridge::Bundle,
    play::{self, Choices, Occupant, Plan, Replay, Session, TICK},
    system::System,
};
use multicart_sdk::{Player, Rng, View, console::Signal};

use crate::{millis, sample};

const HOUR: u32 = 60 * 60 * 60;

pub fn measure() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let system = multicart::system::for_command(&multicart::system::home_at(folder.path()));
    let tetris = catalog::open(&system.home, "tetris")?;

    frames(&system, &tetris)?;

    let mut session = zen(&system, &tetris, Occupant::Bot("hard".into()))?;
    session.tick(HOUR / 6)?;
    let (median, _) = sample(9, || {
        millis(|| {
            Ok(play::verify(&system, Some(tetris.clone()), session.journal().clone(), &mut |_| true)
                .map(drop)?)
        })
    })?;
    let size = play::journal::format::seal(session.journal()).len();
    println!(
        "Verifying ten minutes of Tetris ({size} bytes): {median:.1} ms, {:.0} times real time",
        600_000.0 / median
    );

    for hours in [1, 10] {
        long_game(&system, &tetris, hours)?;
    }
    Ok(())
}

/// At 60 Hz, as in play. The other two figures show how much of that is waking up, with cold caches.
fn frames(system: &System, tetris: &Arc<Bundle>) -> Result<()> {
    for (name, rest, draws) in [
        ("A tick and a draw of Tetris", TICK, true),
        ("The same with no sleep between", Duration::ZERO, true),
        ("A tick alone, at 60 Hz", TICK, false),
    ] {
        let (mut session, mut rng) = (zen(system, tetris, Occupant::Person)?, Rng::new(1));
        let (median, _) = sample(600, || {
            thread::sleep(rest);
            if session.ticks() % 10 == 9 {
                mash(&mut session, &mut rng)?;
            }
            millis(|| {
                Ok(if draws {
                    session.frame(1, &View::default()).map(drop)
                } else {
                    session.tick(1).map(drop)
                }?)
            })
        })?;
        println!("{name}: {:.0} µs, {:.2}% of a frame", median * 1000.0, median * 6.0);
    }
    Ok(())
}

fn zen(system: &System, tetris: &Arc<Bundle>, seat: Occupant) -> Result<Session> {
    let choices = Choices {
        mode: Some("zen".into()),
        seed: Some(1),
        seats: vec![(Player::ONE, seat)],
        ..Choices::default()
    };
    let plan = Plan::new(tetris.manifest(), &choices, 0)?;
    Ok(Session::start(system, tetris.clone(), plan)?)
}

fn mash(session: &mut Session, rng: &mut Rng) -> Result<()> {
    let action =
        rng.pick(&["left", "right", "rotate-cw", "hard-drop"]).and_then(|id| session.plan().action(id));
    let action = action.context("Tetris has these actions")?;
    [Signal::Press(action), Signal::Release(action)]
        .into_iter()
        .for_each(|signal| session.push(Player::ONE, signal));
    Ok(())
}

/// Four presses a second, then a kill some way after the last snapshot.
fn long_game(system: &System, tetris: &Arc<Bundle>, hours: u32) -> Result<()> {
    let (mut session, mut rng) = (zen(system, tetris, Occupant::Person)?, Rng::new(2));
    while session.ticks() < hours * HOUR + 1000 {
        (0..4).try_for_each(|_| mash(&mut session, &mut rng))?;
        session.tick(60)?;
        ensure!(!session.is_over(), "Zen has no end");
    }
    let (path, journal) = (session.path().context("it is saved")?.to_owned(), session.journal().clone());
    drop(session);
    let resume = || Ok(Session::resume(system, Some(tetris.clone()), &path, &mut |_| true).map(drop)?);
    let (resuming, _) = sample(9, || millis(resume))?;

    let mut replay = None;
    let opening = millis(|| {
        Ok(Replay::open(system, Some(tetris.clone()), journal, &mut |_| true).map(|it| replay = Some(it))?)
    })?;
    let mut replay = replay.context("it opened")?;
    let (seek, longest) =
        sample(101, || millis(|| Ok(replay.seek(rng.below(replay.length() as usize) as u32)?)))?;
    println!(
        "A game of {hours} h: resume {resuming:.1} ms; open its replay {opening:.0} ms; seek {seek:.1} ms, at most {longest:.1} ms"
    );
    Ok(())
}
