//! `multicart run` with `--listen` or `--join`.

use std::{
    net::SocketAddr,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use multicart_engine::{
    cartridge::Bundle,
    play::{Occupant, script},
    script::Instruction,
    store::Home,
};

use super::RunArgs;
use crate::{
    cli::{WrongCall, setup::announce, warn},
    net::{Code, Link, Match, Offer, Role, Scripted, Terms, Workers},
    system,
};

/// How often the other consoles are answered while there is nothing else to do.
const IDLE: Duration = Duration::from_millis(10);

/// Waits for the match to begin. A host that waits for several guests counts them as they come and go.
fn gather(link: &Link) -> Result<Terms> {
    let mut counted = 1;
    loop {
        link.wait(IDLE);
        link.take_notices().into_iter().for_each(warn);
        let terms = link.terms()?;
        if let Some(roster) = link.roster().filter(|roster| link.role() == Role::Host && roster.room > 2)
            && std::mem::replace(&mut counted, roster.names().len()) != counted
        {
            warn(format_args!("{counted} of {} players are here", roster.room));
        }
        if let Some(terms) = terms {
            return Ok(terms);
        }
    }
}

impl RunArgs {
    pub(super) fn run_match(
        &self,
        home: &Home,
        bundle: &Arc<Bundle>,
        meeting: (Role, SocketAddr, Code),
    ) -> Result<()> {
        let (role, address, code) = meeting;
        let (manifest, mut choices) = (bundle.manifest(), self.progress.added_to(self.setup.choices())?);
        if role == Role::Host {
            choices.seed.get_or_insert(0);
        }
        // Any `--bot` comes later in the list, and so takes this seat from the script.
        choices.seats.insert(0, (role.first_seat(), Occupant::Script));
        let link = Link::open(address, code, Offer::new(bundle, &choices, role).map_err(WrongCall::of)?)?;
        announce(&link);
        let terms = gather(&link)?;
        let workers = Workers::start(&system::for_command(home), bundle, terms);
        let workers = workers.with_context(|| format!("{} cannot start", manifest.title))?;

        let mut game = Scripted(Match::new(link, workers, 0)?);
        let played = self.follow_script(&mut game).and_then(|()| Ok(game.finish()?));
        game.0.take_notices().into_iter().for_each(warn);
        let played = played.and_then(|()| self.look(&Instruction::State, game.0.machine()));
        // What was confirmed before a failure is worth having too.
        let _ = game.0.cut_short();
        played.and(self.record(home, game.0.journal(), bundle))
    }

    /// Another thread reads the script, since a pipe may be silent for long and the match must not be.
    fn follow_script(&self, game: &mut Scripted) -> Result<()> {
        let ((give, lines), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        let (run, own) = (self.clone(), game.0.terms().own);
        let reader = thread::spawn(move || {
            run.each_line(own, |line| {
                give.send(line.clone()).map_err(Into::into).and_then(|()| answers.recv()?)
            })
        });
        loop {
            game.0.take_notices().into_iter().for_each(warn);
            match lines.recv_timeout(IDLE) {
                Ok(line) => drop(answer.send(self.carry_out(&line, game))),
                Err(mpsc::RecvTimeoutError::Timeout) => game.idle()?,
                Err(mpsc::RecvTimeoutError::Disconnected) => {
                    return reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                }
            }
        }
    }

    fn carry_out(&self, line: &Instruction, game: &mut Scripted) -> Result<()> {
        for (_, signal) in script::signals(line, game.0.machine())? {
            game.0.push(signal);
        }
        match line {
            Instruction::Position(_) | Instruction::Rewind(_) => {
                bail!("a match on the network has no position or rewind")
            }
            Instruction::State | Instruction::Screenshot { .. } => game.settle()?,
            _ => game.wait(line.ticks())?,
        }
        self.look(line, game.0.machine())
    }
}
