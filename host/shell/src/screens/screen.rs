//! What a screen is, and the ways from one to another.

use multicart_engine::{
    play::{Machine, Replay, Session, journal::Journal},
    store::Unsaved,
};
use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::Color;

use super::{
    Context, MenuInput, Route, Ui,
    widgets::{Hint, TableAnswer},
};

/// Screens lie in a stack, and only the top one gets input and updates.
pub trait Screen {
    /// Draws it. A picture that is [moving](multicart_sdk::Canvas::keep_moving) is drawn again for the next frame.
    fn draw(&mut self, ui: &mut Ui, cx: &Context);

    /// Answers a menu button or the mouse.
    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go;

    /// Sees each event first. An answer keeps it from becoming an [`MenuInput`].
    fn event(&mut self, _event: &Event, _cx: &mut Context) -> Option<Go> {
        None
    }

    /// Runs whenever the console wakes: after events, a finished [`Task`](crate::tasks::Task) or
    /// [`Context::wake_at`]. Call [`Context::redraw`] if something changed.
    fn update(&mut self, _cx: &mut Context) -> Go {
        Go::Stay
    }

    /// It has come to the top, for the first time or again.
    fn enter(&mut self, _cx: &mut Context) {}

    /// It is taken off the stack, or the console is closing.
    fn leave(&mut self, _cx: &mut Context) {}

    /// The buttons that work now. With none there is no bar.
    fn hints(&self, _cx: &Context) -> Vec<Hint> {
        Vec::new()
    }

    /// Its colour, if not that of the screen under it.
    fn accent(&self) -> Option<Color> {
        None
    }

    fn layer(&self) -> Layer {
        Layer::Opaque
    }

    /// Whether it has controls just above the hints, which a notice must not cover.
    fn has_low_controls(&self) -> bool {
        false
    }

    /// Whether [`Event::Text`] should come.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether a game has the left stick as an axis, so that it must not act as the d-pad.
    fn takes_left_stick(&self) -> bool {
        false
    }

    /// Whether [`Event::RawPad`] should come.
    fn takes_raw_pads(&self) -> bool {
        false
    }

    /// Whether a game or a replay is running on it, so that the display must stay on.
    fn is_in_play(&self) -> bool {
        false
    }

    /// The game that it shows, if it is played or watched on this console alone.
    fn game(&mut self) -> Option<ShownGame<'_>> {
        None
    }

    /// The writes of its own game that have failed, each with the game's title.
    fn unsaved(&self) -> Vec<(&str, &Unsaved)> {
        Vec::new()
    }

    /// Tries those writes again. It is called whether or not the screen is on top.
    fn retry_writes(&mut self) {}

    /// The console wants to open another screen over this one, as for a dropped file. This pauses whatever runs, or
    /// says that it cannot and is asked again later.
    fn make_way(&mut self, _cx: &mut Context) -> bool {
        self.layer() == Layer::Opaque
    }
}

/// Only for reading.
pub enum ShownGame<'a> {
    Live(&'a mut Session),
    Watched(&'a mut Replay),
}

impl ShownGame<'_> {
    pub fn machine(&mut self) -> &mut Machine {
        match self {
            Self::Live(session) => session.machine(),
            Self::Watched(replay) => replay.machine(),
        }
    }

    pub fn journal(&self) -> &Journal {
        match self {
            Self::Live(session) => session.journal(),
            Self::Watched(replay) => replay.journal(),
        }
    }
}

/// A screen that lies under the header, in [`CONTENT`](super::theme::CONTENT). The backdrop is drawn for it. It is
/// told `enter` and `leave` as the player comes to it and goes to another tab.
pub trait Tab: Screen {
    /// Whether Up has nowhere to go in it, and so goes to the header.
    fn at_top(&self, cx: &Context) -> bool;

    /// Whether Back has something to close in it, and so does not leave it.
    fn goes_back(&self) -> bool {
        false
    }
}

/// How a screen covers the one under it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Opaque,
    /// It is drawn over the other, as a dialog is.
    Over,
    /// It has nothing to show yet, so the window keeps what it has.
    Unseen,
}

/// Where to go next.
#[must_use]
pub enum Go {
    Stay,
    Open(Route),
    /// Opens a screen that this one made itself, such as a question or the result of its game.
    Push(Box<dyn Screen>),
    Pop,
    /// Closes this screen, and goes on from the one under it.
    PopThen(Box<Go>),
    /// Closes every screen but the shelf.
    Shelf,
    /// Closes every screen but the shelf, and opens another.
    OverShelf(Route),
    Quit,
}

impl Go {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    /// Puts another screen in this one's place.
    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::push(screen).after_pop()
    }

    /// Closes this screen, and plays the sound for going back.
    pub fn back(cx: &mut Context) -> Self {
        cx.cue(Cue::Back);
        Self::Pop
    }

    /// Where a score table's answer leads. With `None` the input is still the screen's to handle.
    pub fn after_table(answer: TableAnswer) -> Option<Self> {
        match answer {
            TableAnswer::Ignored => None,
            TableAnswer::Handled => Some(Self::Stay),
            TableAnswer::Watch(replay) => Some(Self::Open(Route::Replay(replay))),
        }
    }

    pub fn after_pop(self) -> Self {
        Self::PopThen(Box::new(self))
    }
}
