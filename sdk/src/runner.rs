//! A game together with what the SDK keeps for it: the tick, the held actions, its progress and the bots.
//!
//! It is public for the console alone, and no part of the SDK's promise.
#![allow(missing_docs)]

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use crate::{
    Bot, Canvas, Controls, Digest, Effects, Error, Game, Input, Player, Restore, Result, Rng, Seat, Setup,
    Status, View,
    canvas::Ruler,
    console::{Effect, MOST_AXES, Measure, MeasureLettering, Picture, Signal},
    fail,
    input::Grip,
    progress::SetProgress,
    tile_map,
};

/// All that a snapshot holds.
#[derive(Serialize, Deserialize)]
pub struct State<G> {
    pub tick: u32,
    grips: [Grip; Player::MOST],
    progress: SetProgress,
    pub game: G,
}

pub struct Runner<G> {
    pub state: State<G>,
    pub setup: Setup,
    /// With none, text in the cartridge's own fonts is measured as if it were in the console's.
    pub measure_lettering: Option<MeasureLettering>,
    bots: [Option<Box<dyn Bot<G>>>; Player::MOST],
    signals: [Vec<Signal>; Player::MOST],
    /// The next tick starts by releasing all that is held, since keys may have come up while an edit was loading.
    let_go: bool,
    /// How many commands the last picture had. The next starts with room for as many.
    last_drawn: Cell<usize>,
}

impl<G: Game> Runner<G> {
    pub fn start(setup: Setup) -> Result<Self> {
        tile_map::restore_from(setup.files());
        let (game, mut progress) = (G::new(&setup)?, SetProgress::default());
        game.first_progress().map_or(Ok(()), |first| progress.set(&first, &setup))?;
        Ok(Self::with(State { tick: 0, grips: Default::default(), progress, game }, setup))
    }

    pub fn restore(setup: Setup, snapshot: &[u8], why: Restore) -> Result<Self> {
        tile_map::restore_from(setup.files());
        let mut state: State<G> = rmp_serde::from_slice(snapshot)
            .map_err(|error| format!("the snapshot does not fit this build: {error}"))?;
        state.game.restored(&setup, why)?;
        Ok(Self { let_go: why == Restore::Reload, ..Self::with(state, setup) })
    }

    fn with(state: State<G>, setup: Setup) -> Self {
        Self {
            state,
            setup,
            measure_lettering: None,
            bots: Default::default(),
            signals: Default::default(),
            let_go: false,
            last_drawn: Cell::new(0),
        }
    }

    pub fn snapshot(&self) -> Result<Vec<u8>> {
        rmp_serde::to_vec_named(&self.state).map_err(Error::new)
    }

    pub fn update(&mut self, signals: [impl Iterator<Item = Signal>; Player::MOST]) -> Vec<Effect> {
        let State { tick, grips, progress, game } = &mut self.state;
        let let_go = std::mem::take(&mut self.let_go);
        for ((kept, grip), given) in self.signals.iter_mut().zip(grips.iter_mut()).zip(signals) {
            kept.clear();
            if let_go {
                grip.axes = [(0, 0); MOST_AXES];
                kept.extend((0..u64::BITS as u8).map(Signal::Release).filter(|signal| grip.apply(*signal)));
            }
            kept.extend(given.filter(|signal| grip.apply(*signal)));
        }
        let input =
            Input { tick: *tick, player: Player::ONE, setup: &self.setup, signals: &self.signals, grips };
        let mut effects = Effects::default();
        game.update(&input, &mut effects);
        *tick = tick.saturating_add(1);
        if let Some(Err(error)) = effects.1.map(|set| progress.set(&set, &self.setup)) {
            fail(error);
        }
        effects.0
    }

    pub fn status(&self) -> Status {
        Status { progress_changes: self.state.progress.changes, ..self.state.game.status() }
    }

    /// As JSON, if this game has changed it.
    pub fn progress(&self) -> Option<&str> {
        self.state.progress.json.as_deref()
    }

    pub fn is_over(&self) -> bool {
        self.state.game.status().outcome.is_over()
    }

    pub fn draw(&self, view: View, measure: Measure, most_commands: usize) -> Picture {
        let ruler =
            Ruler { measure, measure_lettering: self.measure_lettering, files: self.setup.files().clone() };
        let mut canvas = Canvas::new(view, ruler, self.setup.resolution(), most_commands);
        canvas.picture.commands.reserve(self.last_drawn.get());
        self.state.game.draw(&mut canvas);
        self.last_drawn.set(canvas.picture.commands.len());
        canvas.finish()
    }

    pub fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        self.state.game.digest(&mut digest);
        digest
    }

    pub fn digest_bytes(&self) -> Vec<u8> {
        self.digest().0
    }

    pub fn seat_bot(&mut self, player: Player, level: &str) -> Result<()> {
        let seed = Rng::new(!self.setup.seed() ^ player.index() as u64).bits();
        let bot = self.state.game.bot(&Seat { player, level: level.to_owned(), seed });
        self.bots[player.index()] = Some(bot.ok_or_else(|| format!("it has no bot called {level}"))?);
        Ok(())
    }

    /// What this player's bot presses. A seat with no bot presses nothing.
    pub fn think(&mut self, player: Player) -> Vec<Signal> {
        let mut controls = Controls { setup: &self.setup, signals: Vec::new() };
        if let Some(bot) = &mut self.bots[player.index()] {
            bot.think(&self.state.game, &mut controls);
        }
        controls.signals
    }
}

/// Writes a line to the game's log. One that cannot be written is no reason to end a game.
pub fn log(line: &str) {
    #[cfg(target_family = "wasm")]
    crate::abi::print(line);
    #[cfg(not(target_family = "wasm"))]
    let _ = std::io::Write::write_all(&mut std::io::stdout(), format!("{line}\n").as_bytes());
}
