//! What the players did in one tick.

use serde::{Deserialize, Serialize};

use crate::{
    Player, Setup,
    console::{AXIS_STEPS, BACKSPACE, ENTER, MOST_AXES, Signal},
    fail,
};

/// One thing that a player did. Actions have the ids of the manifest, and `pointer` is the mouse button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An action's key or button went down. Holding it sends nothing more: see [`Repeat`](crate::Repeat).
    Press(&'a str),
    /// It came up again. The console also releases all that is held when it pauses.
    Release(&'a str),
    /// The pointer moved to this place on the canvas.
    Point(i32, i32),
    /// A character was typed, while [`Status::typing`](crate::Status::typing) was on.
    Text(char),
    /// Backspace was typed.
    Backspace,
    /// Enter was typed.
    Enter,
}

/// What stays true of a player's controls from tick to tick.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Grip {
    pub held: u64,
    pub pointer: Option<(i32, i32)>,
    #[serde(default, skip_serializing_if = "are_centred")]
    pub axes: [(i8, i8); MOST_AXES],
}

fn are_centred(axes: &[(i8, i8); MOST_AXES]) -> bool {
    axes.iter().all(|axis| *axis == (0, 0))
}

impl Grip {
    /// Takes a signal in, and says whether it means anything: the release of what is not held does not.
    pub fn apply(&mut self, signal: Signal) -> bool {
        match signal {
            Signal::Press(action) => self.held |= bit(action.into()),
            Signal::Release(action) if self.held & bit(action.into()) == 0 => return false,
            Signal::Release(action) => self.held &= !bit(action.into()),
            Signal::Point(x, y) => self.pointer = Some((x.into(), y.into())),
            Signal::Axis(axis, x, y) => match self.axes.get_mut(usize::from(axis)) {
                Some(axis) => *axis = (x, y),
                None => return false,
            },
            Signal::Type(_) => {}
        }
        true
    }
}

fn bit(action: usize) -> u64 {
    1 << (action % 64)
}

/// One tick of input, as player 1 gave it. [`player`](Self::player) turns to another.
///
/// Asking about an action or axis that is not in the manifest ends the game with an error, since it is most likely misspelt.
#[derive(Debug, Clone, Copy)]
pub struct Input<'a> {
    pub(crate) tick: u32,
    pub(crate) player: Player,
    pub(crate) setup: &'a Setup,
    pub(crate) signals: &'a [Vec<Signal>; Player::MOST],
    pub(crate) grips: &'a [Grip; Player::MOST],
}

impl<'a> Input<'a> {
    /// How many ticks were played before this one. Keep it to start an animation: see
    /// [`Canvas::animate`](crate::Canvas::animate).
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The cartridge's files, as [`Setup::files`] gives them, so that a later level can be read when it is reached.
    pub fn files(&self) -> &'a crate::Files {
        self.setup.files()
    }

    /// The same tick, as this player gave it.
    #[must_use]
    pub fn player(&self, player: Player) -> Self {
        Self { player, ..*self }
    }

    /// The events in the order they happened. Use them where order or two quick taps matter.
    pub fn events(&self) -> impl Iterator<Item = Event<'a>> + use<'a> {
        let actions = self.setup.actions();
        self.signals[self.player.index()].iter().filter_map(move |signal| match *signal {
            Signal::Press(action) => Some(Event::Press(actions.get(usize::from(action))?)),
            Signal::Release(action) => Some(Event::Release(actions.get(usize::from(action))?)),
            Signal::Point(x, y) => Some(Event::Point(x.into(), y.into())),
            Signal::Axis(..) => None,
            Signal::Type(_) => Some(match signal.character()? {
                BACKSPACE => Event::Backspace,
                ENTER => Event::Enter,
                character => Event::Text(character),
            }),
        })
    }

    /// Whether the action is down. A tap too quick to span two ticks counts for its one tick.
    pub fn held(&self, action: &str) -> bool {
        let index = self.setup.actions().iter().position(|name| name == action);
        index.is_some_and(|index| self.grips[self.player.index()].held & bit(index) != 0)
            || self.pressed(action)
    }

    /// Whether the action went down in this tick.
    pub fn pressed(&self, action: &str) -> bool {
        self.has(action, Event::Press(action))
    }

    /// Whether the action came up in this tick.
    pub fn released(&self, action: &str) -> bool {
        self.has(action, Event::Release(action))
    }

    fn has(&self, action: &str, wanted: Event) -> bool {
        if !self.setup.has_action(action) {
            fail(format_args!("the game asked about {action:?}, which is not an action in the manifest"));
        }
        self.events().any(|event| event == wanted)
    }

    /// Where the pointer is after this tick's events, or `None` if it has never moved.
    pub fn pointer(&self) -> Option<(i32, i32)> {
        self.grips[self.player.index()].pointer
    }

    /// Where a stick stands: x and y from -1 to 1, with y down, in steps of 1/64. It is `(0.0, 0.0)` at rest.
    pub fn axis(&self, id: &str) -> (f32, f32) {
        let Some(index) = self.setup.axes().iter().position(|axis| axis == id) else {
            if self.setup.has_axis(id) {
                return (0.0, 0.0);
            }
            fail(format_args!("the game asked about {id:?}, which is not an axis in the manifest"));
        };
        let (x, y) = self.grips[self.player.index()].axes.get(index).copied().unwrap_or_default();
        let fraction = |steps: i8| (f32::from(steps) / f32::from(AXIS_STEPS)).clamp(-1.0, 1.0);
        (fraction(x), fraction(y))
    }

    /// The characters typed in this tick. [`events`](Self::events) has them too, in order with Backspace and Enter.
    pub fn text(&self) -> String {
        self.events().filter_map(|event| if let Event::Text(it) = event { Some(it) } else { None }).collect()
    }
}
