//! A game together with what the SDK keeps for it: the tick, the held actions and the bots.
//!
//! It is public for the console alone, and no part of the SDK's promise.
#![allow(missing_docs)]

use serde::{Deserialize, Serialize};

use crate::{
    Bot, Canvas, Controls, Digest, Effects, Error, Game, Input, Player, Restore, Result, Rng, Seat, Setup,
    View,
    console::{Effect, Measure, Picture, Signal},
    input::Hand,
};

/// All that a snapshot holds.
#[derive(Serialize, Deserialize)]
pub struct State<G> {
    pub tick: u32,
    hands: [Hand; 2],
    pub game: G,
}

pub struct Runner<G> {
    pub state: State<G>,
    pub setup: Setup,
    bots: [Option<Box<dyn Bot<G>>>; 2],
    signals: [Vec<Signal>; 2],
    /// The next tick starts by releasing all that is held, since keys may have come up while an edit was loading.
    let_go: bool,
}

impl<G: Game> Runner<G> {
    pub fn start(setup: Setup) -> Result<Self> {
        Ok(Self::with(State { tick: 0, hands: Default::default(), game: G::new(&setup)? }, setup))
    }

    pub fn restore(setup: Setup, snapshot: &[u8], why: Restore) -> Result<Self> {
        let mut state: State<G> = rmp_serde::from_slice(snapshot)
            .map_err(|error| format!("the snapshot does not fit this build: {error}"))?;
        state.game.restored(&setup, why)?;
        Ok(Self { let_go: why == Restore::Reload, ..Self::with(state, setup) })
    }

    fn with(state: State<G>, setup: Setup) -> Self {
        Self { state, setup, bots: [None, None], signals: Default::default(), let_go: false }
    }

    pub fn snapshot(&self) -> Result<Vec<u8>> {
        rmp_serde::to_vec_named(&self.state).map_err(Error::new)
    }

    pub fn update(&mut self, signals: [impl Iterator<Item = Signal>; 2]) -> Vec<Effect> {
        let State { tick, hands, game } = &mut self.state;
        let let_go = std::mem::take(&mut self.let_go);
        for ((kept, hand), given) in self.signals.iter_mut().zip(hands.iter_mut()).zip(signals) {
            kept.clear();
            let releases = (0..if let_go { u64::BITS as u8 } else { 0 }).map(Signal::Release);
            kept.extend(releases.chain(given).filter(|signal| hand.apply(*signal)));
        }
        let input =
            Input { tick: *tick, player: Player::ONE, setup: &self.setup, signals: &self.signals, hands };
        let mut effects = Effects::default();
        game.update(&input, &mut effects);
        *tick = tick.saturating_add(1);
        effects.0
    }

    pub fn is_over(&self) -> bool {
        self.state.game.status().outcome.is_over()
    }

    pub fn draw(&self, view: View, measure: Measure, most_commands: usize) -> Picture {
        let mut canvas = Canvas { picture: Picture::default(), view, measure, most_commands };
        self.state.game.draw(&mut canvas);
        canvas.picture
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
        let mut controls = Controls { actions: self.setup.actions(), signals: Vec::new() };
        if let Some(bot) = &mut self.bots[player.index()] {
            bot.think(&self.state.game, &mut controls);
        }
        controls.signals
    }
}
