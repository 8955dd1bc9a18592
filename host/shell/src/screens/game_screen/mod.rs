//! The one game screen, which local play, a match, `dev` and the shelf's preview all use.
//!
//! A [`GameScreen`] joins a running game to the players at this console. It turns their devices into signals, runs
//! the ticks as they fall due, plays the effects and keeps the picture. The game itself is a [`TickSource`], and the
//! screen that owns both adds its own menus.

mod ended;
mod interruption;
mod pacing;

use std::{sync::Arc, time::Duration};

use multicart_engine::{
    cartridge::{Bundle, title_from},
    play::{Occupant, Plan, TICK},
};
use multicart_media::input::Event;
use multicart_sdk::{
    Player, View,
    console::{self, Effect, Picture, Signal},
};
use pacing::Pacing;

use super::{
    Context, Request, Ui,
    input::{InputMap, PlayerSignals},
};
use crate::{archive::table_of, names::Name};

pub use ended::Ended;
pub use interruption::Interruption;

/// A game that has ended stays in view at least this long, and up to the longer time while it moves.
const LAST_LOOK: Duration = Duration::from_millis(900);
pub const LONGEST_LOOK: Duration = Duration::from_millis(2500);

/// A running game, wherever its ticks are played.
pub trait TickSource {
    type Error;

    /// Queues a signal for the next tick.
    fn push(&mut self, player: Player, signal: Signal);

    /// Plays up to this many ticks, which may be none, and draws the game.
    fn frame(&mut self, ticks: u32, view: FrameView) -> Result<Played, Self::Error>;

    /// How many ticks it plays at a time.
    fn stride(&self) -> u32 {
        1
    }

    /// Whether it is a game of turns with no input waiting, so that ticks may be put off and run in batches.
    fn may_doze(&self) -> bool {
        false
    }
}

/// The view to draw a frame with. Its clock is set once the game knows which tick it has reached.
pub struct FrameView<'a> {
    view: &'a mut View,
    /// How far the picture is past the last tick, in ticks.
    ahead: f64,
}

impl<'a> FrameView<'a> {
    pub fn at(self, tick: u32) -> &'a View {
        self.view.clock = f64::from(tick) + self.ahead;
        self.view
    }
}

/// What came of [`TickSource::frame`].
#[derive(Default)]
pub struct Played {
    /// Whether ticks were due and the game could play none of them.
    pub stalled: bool,
    pub effects: Vec<Effect>,
    /// `None` leaves the last picture up.
    pub picture: Option<Picture>,
}

pub struct GameScreen {
    input: InputMap,
    view: View,
    picture: Option<Picture>,
    pacing: Pacing,
    /// When the last look began.
    ended: Option<Duration>,
}

impl GameScreen {
    /// The first tick is due one tick from now. Make it anew after anything that may have changed the settings.
    pub fn new(bundle: &Arc<Bundle>, plan: &Plan, cx: &mut Context) -> Self {
        cx.assets.add(bundle);
        let manifest = bundle.manifest();
        let mut input = InputMap::new(manifest, plan, cx.settings.get().game(&manifest.id), cx.device());
        input.set_pads(cx.pads());
        let mut view = cx.view();
        view.names = names(plan, &view.names, input.people());
        view.best =
            table_of(plan, manifest, Player::ONE).and_then(|table| cx.scores.get(&**manifest).best(&table));
        Self { input, view, picture: None, pacing: Pacing::new(plan, cx.now()), ended: None }
    }

    /// How many play at this console.
    pub fn people(&self) -> usize {
        self.input.people()
    }

    /// What to call each player.
    pub fn names(&self) -> &[String] {
        &self.view.names
    }

    /// Call it first for every event. It follows the pads that come and go, and says whether the event interrupts play.
    pub fn interruption(&mut self, event: &Event, cx: &Context) -> Option<Interruption> {
        if matches!(event, Event::PadAdded { .. } | Event::PadRemoved(_)) {
            self.input.set_pads(cx.pads());
        }
        Interruption::of(event, self.people())
    }

    /// Gives the game what an event means to it, and says whether it meant anything.
    pub fn feed<G: TickSource>(
        &mut self,
        game: &mut G,
        event: &Event,
        cx: &mut Context,
    ) -> Result<bool, G::Error> {
        let was_dozing = self.is_dozing(game, cx);
        let signals = self.input.translate(event, cx.now());
        if signals.is_empty() {
            return Ok(false);
        }
        // The ticks that were put off happened before this event.
        if was_dozing {
            self.catch_up(game, false, cx)?;
        }
        self.pacing.stir(cx.now());
        push(game, signals);
        Ok(true)
    }

    /// Notes what is held while the game takes no input, for [`press_held`](Self::press_held).
    pub fn track(&mut self, event: &Event, cx: &Context) {
        self.input.translate(event, cx.now());
    }

    /// Gives the game a press of each action that is held.
    pub fn press_held(&self, game: &mut impl TickSource) {
        push(game, self.input.presses());
    }

    /// Releases all that is held. Each key then needs a fresh press.
    pub fn release_all(&mut self, game: &mut impl TickSource) {
        push(game, self.input.release_all());
    }

    /// Forgets what is held, for a game that releases its own input.
    pub fn forget_held(&mut self) {
        self.input.release_all();
    }

    /// Sets [`View::paused`], and restarts the clock so that the time gone by is not caught up.
    pub fn set_paused(&mut self, paused: bool, cx: &Context) {
        self.view.paused = paused;
        self.pacing.restart(cx.now());
    }

    /// Call it from each `update` while the game runs. It plays the ticks that are due and asks to be woken for the
    /// next.
    pub fn play<G: TickSource>(&mut self, game: &mut G, cx: &mut Context) -> Result<(), G::Error> {
        self.catch_up(game, self.draws_between_ticks(cx) || !self.has_drawn(), cx)?;
        if self.draws_between_ticks(cx) {
            self.pacing.plan(1);
            cx.wake_at(cx.next_frame());
        } else {
            let ticks = if self.is_dozing(game, cx) { pacing::DOZING_TICKS } else { game.stride() };
            cx.wake_at(self.pacing.plan(ticks));
        }
        Ok(())
    }

    /// For a screen that moves the game itself, as a rewind does: takes the ticks that are due, and asks to be woken
    /// for the next.
    pub fn take_ticks(&mut self, cx: &mut Context) -> u32 {
        let ticks = self.pacing.take(cx.now());
        cx.wake_at(self.pacing.plan(1));
        ticks
    }

    /// Plays this many ticks whatever the time, and draws the game as it then stands.
    pub fn step<G: TickSource>(
        &mut self,
        game: &mut G,
        ticks: u32,
        cx: &mut Context,
    ) -> Result<(), G::Error> {
        self.frame(game, ticks, 0.0, cx)
    }

    /// Call it from each `update` once the game is over. The picture's last movements go on, and it says whether the
    /// players have seen enough of them.
    pub fn last_look<G: TickSource>(&mut self, game: &mut G, cx: &mut Context) -> Result<bool, G::Error> {
        let since = *self.ended.get_or_insert(cx.now());
        let elapsed = cx.now() - since;
        self.frame(game, 0, elapsed.div_duration_f64(TICK), cx)?;
        if self.is_moving() {
            cx.wake_at(cx.next_frame());
        } else if elapsed < LAST_LOOK {
            cx.wake_at(since + LAST_LOOK);
        }
        Ok(elapsed >= if self.is_moving() { LONGEST_LOOK } else { LAST_LOOK })
    }

    /// How long the game has been unable to play the ticks that are due.
    pub fn stalled_for(&self, cx: &Context) -> Duration {
        self.pacing.stalled_for(cx.now())
    }

    pub fn has_drawn(&self) -> bool {
        self.picture.is_some()
    }

    /// The last frame. It is not marked as moving, since [`play`](Self::play) asks for the next one itself.
    pub fn picture(&self) -> Picture {
        Picture { moving: false, ..self.picture.clone().unwrap_or_default() }
    }

    pub fn draw(&self, ui: &mut Ui) {
        console::append(ui, self.picture());
    }

    fn is_moving(&self) -> bool {
        self.picture.as_ref().is_some_and(|picture| picture.moving)
    }

    /// A display that is no faster than the ticks gains nothing from frames between them.
    fn draws_between_ticks(&self, cx: &Context) -> bool {
        self.is_moving() && !self.pacing.is_stalled() && cx.frame_time < TICK.mul_f32(0.95)
    }

    fn is_dozing(&self, game: &impl TickSource, cx: &Context) -> bool {
        game.may_doze() && self.input.is_at_rest() && !self.is_moving() && self.pacing.is_quiet(cx.now())
    }

    /// Runs the ticks that are due, and draws if there were any or if asked to.
    fn catch_up<G: TickSource>(
        &mut self,
        game: &mut G,
        draw: bool,
        cx: &mut Context,
    ) -> Result<(), G::Error> {
        let ticks = self.pacing.take(cx.now());
        if ticks > 0 || draw { self.frame(game, ticks, self.pacing.fraction(cx.now()), cx) } else { Ok(()) }
    }

    fn frame<G: TickSource>(
        &mut self,
        game: &mut G,
        ticks: u32,
        ahead: f64,
        cx: &mut Context,
    ) -> Result<(), G::Error> {
        if ticks > 0 {
            push(game, self.input.settle(cx.now()));
        }
        self.view.labels = self.input.labels(|key| cx.key_label(key));
        let Played { stalled, effects, picture } =
            game.frame(ticks, FrameView { view: &mut self.view, ahead })?;
        if ticks > 0 {
            self.pacing.played(stalled, !effects.is_empty(), cx.now());
        }
        effects.into_iter().for_each(|effect| self.perform(effect, cx));
        if let Some(picture) = picture {
            if self.picture.as_ref().is_none_or(|last| last.commands != picture.commands) {
                self.pacing.stir(cx.now());
                cx.redraw();
            }
            self.picture = Some(picture);
        }
        Ok(())
    }

    /// Plays a sound, or rumbles the pad that a player is using.
    fn perform(&self, effect: Effect, cx: &mut Context) {
        let Effect::Rumble(rumble) = effect else { return cx.request(Request::Sound(effect)) };
        if let Some(pad) =
            Player::from_number(rumble.player.into()).and_then(|player| self.input.pad_of(player))
        {
            cx.request(Request::Rumble { pad, strength: rumble.strength, millis: rumble.millis });
        }
    }
}

/// Queues signals in their order.
fn push(game: &mut impl TickSource, signals: PlayerSignals) {
    signals.into_iter().for_each(|(player, signal)| game.push(player, signal));
}

/// Someone alone at this machine goes by the first name in the settings, whatever their seat.
fn names(plan: &Plan, own: &[String], people: usize) -> Vec<String> {
    let name = |(index, seat): (usize, &Occupant)| match seat {
        Occupant::Bot(level) => format!("{} CPU", title_from(level)),
        // A guest who has chosen no name must not be called "Player 1" in player 2's seat.
        Occupant::Person if own[0] == Name::of_seat(Player::ONE).as_str() && people == 1 => {
            Name::of_seat(Player::BOTH[index]).as_str().into()
        }
        Occupant::Person => own[if people == 1 { 0 } else { index }].clone(),
        Occupant::Remote | Occupant::Script => "Opponent".into(),
    };
    plan.seats.iter().enumerate().map(name).collect()
}
