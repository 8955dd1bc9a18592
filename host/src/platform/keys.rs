//! The names of keys.

use sdl2::keyboard::{Keycode, Scancode};

/// A key's name as events spell it, from that name in any case. This needs no window.
pub fn key_name(name: &str) -> Option<&'static str> {
    Scancode::from_name(name).map(Scancode::name)
}

/// Whether this is SDL's name for the position of a key, in any case. This needs no window.
pub fn is_key_name(name: &str) -> bool {
    key_name(name).is_some()
}

/// What every keyboard prints on a key whose name says it otherwise. This needs no window.
pub fn short_key_label(name: &str) -> Option<&'static str> {
    Some(match name {
        "Return" => "Enter",
        "Escape" => "Esc",
        "Up" => "↑",
        "Down" => "↓",
        "Left" => "←",
        "Right" => "→",
        _ => return None,
    })
}

/// What the keyboard's layout prints on the key at a position. It needs SDL's video to be running.
pub fn key_label(name: &str) -> String {
    let Some(label) = Scancode::from_name(name).and_then(Keycode::from_scancode).map(Keycode::name) else {
        return name.to_owned();
    };
    // SDL capitalises only English letters, and a capital ß would be two.
    match label.to_uppercase() {
        _ if label.is_empty() => name.to_owned(),
        capital if capital.chars().count() == 1 => capital,
        _ => label,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_known_by_name_with_no_window() {
        assert_eq!(key_name("left shift"), Some("Left Shift"));
        for name in ["", "Spacebar", "A\0"] {
            assert!(!is_key_name(name), "{name:?}");
        }
    }
}
