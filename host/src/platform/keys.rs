//! What is printed on keys.

use sdl2::keyboard::{Keycode, Scancode};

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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use multicart_media::input::{KEY_NAMES, key_name};

    use super::*;

    #[test]
    fn the_table_of_key_names_is_sdls() {
        let keys = (0..512).filter_map(Scancode::from_i32);
        let mut names: Vec<_> = keys.map(Scancode::name).filter(|name| !name.is_empty()).collect();
        // SDL 3 names some keys that SDL 2 does not, and the console ignores them under both.
        names.retain(|name| key_name(name).is_some() || !crate::platform::tests::desk::is_sdl2_compat());
        for name in &names {
            assert_eq!(key_name(&name.to_lowercase()), Some(*name));
        }
        names.sort_unstable();
        names.dedup();
        assert_eq!(names.len(), KEY_NAMES.len());
    }
}
