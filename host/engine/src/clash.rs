//! The rule for when one key or button does two things. `check` applies it to a game's default controls, and the
//! Controls screen to the player's own.

use multicart_sdk::Player;

use crate::cartridge::{Action, Manifest};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BindingKind {
    Key,
    Button,
}

/// One key or button, given to one action of one player.
#[derive(Debug, Clone, Copy)]
pub struct Assignment<'a> {
    /// One of the players who share the console, or `None` for someone alone.
    pub player: Option<Player>,
    pub action: &'a Action,
    pub kind: BindingKind,
    pub name: &'a str,
}

impl Assignment<'_> {
    /// Whether one press would do both things. Players share the keyboard, but each has a pad of their own.
    pub fn clashes_with(&self, other: &Assignment, manifest: &Manifest) -> bool {
        let is_one_press = self.kind == other.kind && self.name.eq_ignore_ascii_case(other.name);
        let does_both = match (self.player, other.player) {
            (ours, theirs) if ours == theirs => self.action.id != other.action.id,
            (Some(_), Some(_)) => self.kind == BindingKind::Key,
            _ => false,
        };
        is_one_press && does_both && share_a_mode(manifest, self.player, self.action, other.action)
    }
}

/// Whether some mode that this player can play has both actions. Someone alone can play every mode, against the CPU
/// or another console.
pub fn share_a_mode(manifest: &Manifest, player: Option<Player>, one: &Action, other: &Action) -> bool {
    let mut modes = manifest.modes.iter().filter(|mode| player.is_none() || mode.players.most > 1);
    modes.any(|mode| {
        [one, other].iter().all(|action| action.modes.is_empty() || action.modes.contains(&mode.id))
    })
}
