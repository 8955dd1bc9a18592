//! Playing a game in a unit test or benchmark, with no console.

use crate::{
    Controls, Digest, Game, Json, Player, Restore, Result, Setup, Status, View, Weight,
    console::{LINE_HEIGHT, Point, Queue, RStr, Shape, Signals},
    runner::Runner,
};

/// Drives a game as the console would. Its methods match the lines of a play script.
pub struct Rig<G> {
    runner: Runner<G>,
    queues: [Queue; Player::MOST],
    sounds: Vec<String>,
}

impl<G: Game> Rig<G> {
    /// Starts a game.
    ///
    /// # Errors
    /// Those of [`Game::new`].
    pub fn new(setup: Setup) -> Result<Self> {
        Runner::start(setup).map(Self::with)
    }

    fn with(runner: Runner<G>) -> Self {
        Self { runner, queues: Default::default(), sounds: Vec::new() }
    }

    /// Lets one of the game's bots play a seat.
    ///
    /// # Errors
    /// The game has no such bot.
    pub fn seat_bot(&mut self, player: Player, level: &str) -> Result<()> {
        self.runner.seat_bot(player, level)
    }

    /// Queues any events of a player for the next tick.
    pub fn queue(&mut self, player: Player, events: impl FnOnce(&mut Controls)) -> &mut Self {
        let mut controls = Controls { setup: &self.runner.setup, signals: Vec::new() };
        events(&mut controls);
        self.queues[player.index()].extend(controls.signals);
        self
    }

    /// Queues a press by player 1.
    pub fn press(&mut self, action: &str) -> &mut Self {
        self.queue(Player::ONE, |controls| controls.press(action))
    }

    /// Queues a release by player 1.
    pub fn release(&mut self, action: &str) -> &mut Self {
        self.queue(Player::ONE, |controls| controls.release(action))
    }

    /// Queues a press and a release by player 1, then runs one tick.
    pub fn tap(&mut self, action: &str) -> &mut Self {
        self.press(action).release(action).wait(1)
    }

    /// Runs this many ticks, or until the game is over.
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.sounds.clear();
        for _ in 0..ticks {
            if self.runner.is_over() {
                break;
            }
            let signals = Player::ALL.map(|player| self.signals_of(player));
            for effect in self.runner.update(signals.each_ref().map(Signals::iter)) {
                self.sounds.extend(effect.sound().map(|sound| sound.name.to_string()));
            }
        }
        self
    }

    fn signals_of(&mut self, player: Player) -> Signals {
        let queue = &mut self.queues[player.index()];
        if queue.is_empty() {
            queue.extend(self.runner.think(player));
        }
        queue.take()
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.runner.state.game
    }

    /// The game, to put it in a state that would take long to reach.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.runner.state.game
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u32 {
        self.runner.state.tick
    }

    /// The game's status.
    pub fn status(&self) -> Status {
        self.game().status()
    }

    /// The game's view of itself.
    pub fn inspect(&self) -> Json {
        self.game().inspect()
    }

    /// The progress that the next game would start with.
    pub fn progress(&self) -> Option<Json> {
        let set = self.runner.progress().map(|json| serde_json::from_str::<Json>(json).ok());
        set.unwrap_or_else(|| self.runner.setup.progress().ok().flatten()).filter(|json| !json.is_null())
    }

    /// The game's digest, to compare with another's.
    pub fn digest(&self) -> Digest {
        self.runner.digest()
    }

    /// The sounds asked for in the latest [`wait`](Self::wait) or [`tap`](Self::tap).
    pub fn sounds(&self) -> &[String] {
        &self.sounds
    }

    /// Draws the game and gives each piece of text in the picture. Text is measured roughly, with no font.
    pub fn texts(&self) -> Vec<String> {
        #[cfg_attr(target_family = "wasm", expect(improper_ctypes_definitions))]
        extern "C" fn measure(text: RStr<'_>, size: f32, _: Weight, _: f32) -> Point {
            Point { x: text.chars().count() as f32 * size * 0.6, y: size * LINE_HEIGHT }
        }
        let view = View { clock: self.tick().into(), ..View::default() };
        let shapes =
            self.runner.draw(view, measure, usize::MAX).commands.into_iter().map(|command| command.shape);
        shapes
            .filter_map(|shape| match shape {
                Shape::Text(text) => Some(text.text.into()),
                Shape::Lettering(lettering) => Some(lettering.text.text.to_string()),
                _ => None,
            })
            .collect()
    }

    /// A second game, made from a snapshot of this one. It has no bots and nothing queued.
    ///
    /// # Errors
    /// The game cannot be written or read back.
    pub fn resumed(&self) -> Result<Self> {
        self.restored(self.runner.setup.clone(), Restore::Resume)
    }

    /// Like [`resumed`](Self::resumed), as `multicart dev` would do it after an edit that gave this setup.
    ///
    /// # Errors
    /// The game cannot be written or read back.
    pub fn reloaded(&self, setup: Setup) -> Result<Self> {
        self.restored(setup, Restore::Reload)
    }

    fn restored(&self, setup: Setup, why: Restore) -> Result<Self> {
        Runner::restore(setup, &self.runner.snapshot()?, why).map(Self::with)
    }
}
