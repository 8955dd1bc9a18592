//! The trait that a cartridge implements.

use serde::{Serialize, de::DeserializeOwned};

use crate::{Bot, Canvas, Digest, Effects, Input, Json, Result, Seat, Setup, Status};

/// One game in progress.
///
/// The type is the whole state: the console saves, rewinds and rolls it back through serde, by field name.
/// Give a field `#[serde(default)]` and `multicart dev` keeps the game going when you add it.
///
/// A panic in any method ends this game with a screen that shows the message. It never harms the console.
pub trait Game: Serialize + DeserializeOwned + 'static {
    /// Starts a game.
    ///
    /// # Errors
    /// Say what is wrong with the setup, such as a start position that the rules do not allow.
    fn new(setup: &Setup) -> Result<Self>;

    /// Plays one tick, 1/60 s. It is not called once [`status`](Self::status) says that the game is over.
    fn update(&mut self, input: &Input, effects: &mut Effects);

    /// Says how the game stands. It is called after every tick, so keep it cheap.
    fn status(&self) -> Status;

    /// Draws the game on an empty 1280x720 canvas.
    ///
    /// It may be called any number of times between two ticks, or never, and must not change the game.
    fn draw(&self, canvas: &mut Canvas);

    /// Adds all that the rules depend on, and nothing that only animation uses.
    ///
    /// The console compares digests to prove a replay and to catch two machines drifting apart. Without one it
    /// can only compare scores and outcome. Old replays run on a new build for as long as the digest is the same.
    fn digest(&self, _digest: &mut Digest) {}

    /// Describes the game for play scripts, where it is the `game` of a state line.
    fn inspect(&self) -> Json {
        Json::Object(Default::default())
    }

    /// Progress to keep before the first tick, as [`Effects::set_progress`] does later. It is asked for once, after
    /// [`new`](Self::new).
    fn first_progress(&self) -> Option<Json> {
        None
    }

    /// Makes the bot for one of the levels that the manifest lists under `bots`.
    fn bot(&self, _seat: &Seat) -> Option<Box<dyn Bot<Self>>> {
        None
    }

    /// Rebuilds the `#[serde(skip)]` fields, such as levels parsed from [`Setup::files`], after a snapshot is read.
    ///
    /// # Errors
    /// Say why this snapshot cannot be played on.
    fn restored(&mut self, _setup: &Setup, _why: Restore) -> Result<()> {
        Ok(())
    }
}

/// Why a game was read from a snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restore {
    /// This very build made the snapshot: a resume, seek, rewind or rollback.
    Resume,
    /// An earlier build made it, and `multicart dev` has loaded the author's edit.
    Reload,
}
