//! Default controls that a player would stumble over. An author may mean them, so they fail nothing.

use multicart_engine::{
    cartridge::{Action, Manifest},
    clash::{Assignment, BindingKind},
};
use multicart_sdk::Player;

/// Each is said once, however many modes it holds for.
pub fn notes(manifest: &Manifest) -> Vec<String> {
    let mut notes = Vec::new();
    for mode in &manifest.modes {
        let actions: Vec<_> = manifest.actions_in(&mode.id).collect();
        let sharing = Player::BOTH.map(Some).into_iter().filter(|_| mode.players.most > 1);
        let mut assignments = Vec::new();
        for player in [None].into_iter().chain(sharing) {
            assignments.extend(actions.iter().flat_map(|action| {
                let keys = action.keys_for(player).iter();
                keys.map(move |name| Assignment { player, action, kind: BindingKind::Key, name })
            }));
        }
        assignments.extend(actions.iter().flat_map(|action| {
            action.buttons.iter().map(|name| Assignment {
                player: None,
                action,
                kind: BindingKind::Button,
                name,
            })
        }));
        let mut found = clashes(&assignments, manifest);
        found.extend(without_second_seat(&actions).filter(|_| mode.players.most > 1));
        for note in found {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes
}

fn without_second_seat(actions: &[&Action]) -> Option<String> {
    let lacking = actions.iter().filter(|action| !action.keys.is_empty() && action.seat_keys.is_empty());
    let ids: Vec<_> = lacking.map(|action| action.id.as_str()).collect();
    (!ids.is_empty())
        .then(|| format!("player 2 has no key for {} on a shared keyboard: add seat_keys", ids.join(", ")))
}

/// A note for each assignment that clashes with an earlier one.
fn clashes(assignments: &[Assignment], manifest: &Manifest) -> Vec<String> {
    let purpose = |Assignment { player, action, .. }: &Assignment| {
        player.map(|player| format!("player {}'s ", player.number())).unwrap_or_default() + &action.id
    };
    let note = |(index, second): (usize, &Assignment)| {
        let first = assignments[..index].iter().find(|first| first.clashes_with(second, manifest))?;
        let kind = if second.kind == BindingKind::Key { "key" } else { "button" };
        Some(format!("the {kind} {:?} is both {} and {}", second.name, purpose(first), purpose(second)))
    };
    assignments.iter().enumerate().filter_map(note).collect()
}
