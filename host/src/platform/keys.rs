//! The names of keys.

use sdl2::keyboard::Scancode;

/// A key's name as events spell it, from that name in any case. This needs no window.
pub fn key_name(name: &str) -> Option<&'static str> {
    Scancode::from_name(name).map(Scancode::name)
}

/// Whether this is SDL's name for the position of a key, in any case. This needs no window.
pub fn is_key_name(name: &str) -> bool {
    key_name(name).is_some()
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
