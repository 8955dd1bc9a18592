//! `multicart run`

mod lines;
mod network;

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use multicart_engine::{
    cartridge::Bundle,
    play::{
        Machine, Occupant, Plan, Session,
        journal::{Journal, format},
        script::{self, LineError, state_line},
    },
    script::Instruction,
    store::{Home, builds},
};
use multicart_media::{input::short_key_label, render::Offscreen};
use multicart_sdk::{Player, TICKS_PER_SECOND, View};

use super::{
    WrongCall,
    progress::ProgressFlag,
    setup::{NetworkFlags, SetupFlags},
    warn,
};
use crate::{
    os::desktop::NOWHERE,
    system::{self, disk},
};

/// Play a script with no display
#[derive(Debug, Clone, Args)]
pub struct RunArgs {
    /// An id, or the path of a cartridge
    game: String,
    /// The script [default: standard input]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Take screenshots with colour-blind patterns
    #[arg(long)]
    color_blind: bool,
    /// Take screenshots with reduced motion
    #[arg(long)]
    reduced_motion: bool,
    #[command(flatten)]
    progress: ProgressFlag,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    network: NetworkFlags,
}

impl RunArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let bundle = super::open_game(home, &self.game)?;
        if let Some(meeting) = self.network.meeting()? {
            return self.run_match(home, &bundle, meeting);
        }
        let manifest = bundle.manifest().clone();
        let mut choices = self.progress.added_to(self.setup.choices())?;
        choices.seed.get_or_insert(0);
        let mut plan = Plan::new(&manifest, &choices, 0).map_err(WrongCall::of)?;
        plan.seats
            .iter_mut()
            .filter(|seat| **seat == Occupant::Person)
            .for_each(|seat| *seat = Occupant::Script);

        let session = system::for_command(home).start(bundle, plan).and_then(Session::unrecorded);
        let mut session = session.with_context(|| format!("{} cannot start", manifest.title))?;
        let played = self.each_line(Player::ONE, |line| {
            script::apply(line, &mut session).map_err(|error| match error {
                LineError::Stopped(cause) if !matches!(line, Instruction::Position(_)) => {
                    anyhow!("{} stopped: {cause}", manifest.title)
                }
                wrong => wrong.into(),
            })?;
            session.take_notices().into_iter().for_each(warn);
            self.look(line, session.machine())
        });
        let played = played.and_then(|()| self.look(&Instruction::State, session.machine()));
        // What was played before a fault is worth having too. It then ends at its last input.
        let _ = session.checkpoint();
        played.and(self.record(home, session.journal(), session.bundle()))
    }

    /// Carries out the lines that only look at the game.
    fn look(&self, line: &Instruction, machine: &mut Machine) -> Result<()> {
        let stopped = format!("{} stopped", machine.bundle().manifest().title);
        match line {
            Instruction::State => writeln!(io::stdout(), "{}", state_line(machine).context(stopped)?)?,
            Instruction::Screenshot { file, size: (width, height) } => {
                let picture = machine.draw(&self.view(machine)).context(stopped)?;
                let mut screen = Offscreen::new(*width, *height);
                let png = screen.draw(&picture, &|name| machine.bundle().resolve(name)).to_png();
                screen.take_problems().into_iter().for_each(warn);
                // The scripts that `check` writes name that file, which Wine does not let Rust open.
                if file.as_os_str() != NOWHERE {
                    fs::write(file, png).with_context(|| format!("{} cannot be written", file.display()))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// As a player with the default keys would see the game.
    fn view(&self, machine: &Machine) -> View {
        let (plan, mut view) = (machine.plan(), View::default());
        // No tick follows the end, so the last animations are given time to finish.
        let clock = machine.tick() + if machine.is_over() { 2 * TICKS_PER_SECOND } else { 0 };
        (view.clock, view.color_blind, view.reduced_motion) =
            (clock.into(), self.color_blind, self.reduced_motion);
        let sharing = plan.seats.len() - plan.bots().count() > 1;
        for (player, seat) in plan.players().zip(&plan.seats) {
            let is_bot = matches!(seat, Occupant::Bot(_));
            let actions = machine.bundle().manifest().actions_in(&plan.mode).filter(|_| !is_bot);
            let keys = actions.filter_map(|it| {
                let key = it.keys_for(sharing.then_some(player)).first()?;
                Some((it.id.clone(), short_key_label(key).unwrap_or(key).to_owned()))
            });
            view.labels.push(keys.collect());
            view.names.push(if is_bot { "CPU".into() } else { format!("Player {}", player.number()) });
        }
        view
    }

    fn record(&self, home: &Home, journal: &Journal, bundle: &Bundle) -> Result<()> {
        let Some(path) = &self.record else { return Ok(()) };
        disk::replace(path, &format::seal(journal))
            .with_context(|| format!("{} cannot be written", path.display()))?;
        if let Err(error) = path.canonicalize().and_then(|path| builds::keep_for(home, bundle, &path)) {
            warn(format_args!(
                "this build of {} could not be kept for the replay: {error}",
                journal.header.game
            ));
        }
        Ok(())
    }
}
