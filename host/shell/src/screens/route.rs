//! The places that a screen can lead to, as plain data.

use std::{path::PathBuf, sync::Arc};

use multicart_engine::{
    cartridge::{Bundle, Manifest},
    play::{Choices, Session},
};

use crate::settings::KeySet;

/// A screen to open, with what it needs.
pub enum Route {
    /// A game's page.
    Page(Arc<Manifest>),
    /// A game's controls, starting with this set.
    Controls(Arc<Manifest>, KeySet),
    /// The seats of the mode that is chosen on a game's page.
    Seats(Arc<Manifest>),
    /// The naming of one more player.
    NewPlayer,
    /// A new game of an installed cartridge.
    Play(Arc<Manifest>, Choices),
    /// The waiting game, or else a new one, of a cartridge that has been read already and need not be installed.
    PlayBundle(Arc<Bundle>, Choices),
    /// A game that is neither saved nor ranked, of a cartridge that has the id of another on the shelf.
    Try(Arc<Bundle>, Choices),
    /// The saved game in this file.
    Continue(Arc<Manifest>, PathBuf),
    /// A game taken over from a replay, with the cartridge that "Play again" starts.
    PlayOn(Box<Session>, Arc<Bundle>),
    /// A game's daily challenge.
    Daily(Arc<Manifest>),
    /// The finished games of one cartridge.
    History(Arc<Manifest>),
    Host(Arc<Manifest>),
    Join(Arc<Manifest>),
    Replay(PathBuf),
    /// The question of what to do with a cartridge's file.
    Offer(Arrival),
    /// The question of whether to bring back the bundled game that this one replaced.
    Restore(Arc<Manifest>),
}

/// A cartridge that was dropped on the window, or that the console was opened with.
pub struct Arrival {
    pub path: PathBuf,
    pub bundle: Arc<Bundle>,
    pub shelved: Shelved,
}

/// What the shelf has under the id of a cartridge that arrives.
pub enum Shelved {
    Nothing,
    SameBuild,
    /// Installing would replace the game with this title.
    Other {
        title: String,
        is_bundled: bool,
    },
}
