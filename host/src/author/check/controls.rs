//! Default controls that a player would stumble over. An author may mean them, so they fail nothing.

use multicart_sdk::Player;

use crate::catalog::{Action, Manifest};

/// Each is said once, however many modes it holds for.
pub fn notes(manifest: &Manifest) -> Vec<String> {
    let mut notes = Vec::new();
    for mode in &manifest.modes {
        let actions: Vec<_> = manifest.actions_in(&mode.id).collect();
        let sharing = Player::BOTH.map(Some);
        let keyboards: &[&[_]] = if mode.players == 2 { &[&[None], &sharing] } else { &[&[None]] };
        let mut found: Vec<_> = keyboards.iter().flat_map(|seats| key_clashes(&actions, seats)).collect();
        let buttons = actions.iter().flat_map(|it| it.buttons.iter().map(|button| (button, it.id.clone())));
        found.extend(clashes("button", buttons.collect()));
        found.extend(without_second_seat(&actions).filter(|_| mode.players == 2));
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

/// `seats` are those who are at one keyboard at the same time.
fn key_clashes(actions: &[&Action], seats: &[Option<Player>]) -> Vec<String> {
    let mut uses = Vec::new();
    for &seat in seats {
        let whose = seat.map(|player| format!("player {}'s ", player.number())).unwrap_or_default();
        for action in actions {
            uses.extend(action.keys_for(seat).iter().map(|key| (key, format!("{whose}{}", action.id))));
        }
    }
    clashes("key", uses)
}

/// `uses` pairs the name of each key or button with what it does.
fn clashes(kind: &str, uses: Vec<(&String, String)>) -> Vec<String> {
    let clash = |(index, (name, purpose)): (usize, &(&String, String))| {
        let (_, first) = uses[..index].iter().find(|(other, _)| other.eq_ignore_ascii_case(name))?;
        (first != purpose).then(|| format!("the {kind} {name:?} is both {first} and {purpose}"))
    };
    uses.iter().enumerate().filter_map(clash).collect()
}
