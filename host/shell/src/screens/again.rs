//! The key and the pad's chord that start the same game anew.

use multicart_media::input::{Button, Event, PadKind, key_name};

use super::{Context, Device};

impl Context {
    pub fn again_chord(&self) -> Vec<Button> {
        self.settings.get().again.buttons.iter().filter_map(|name| name.parse().ok()).collect()
    }

    /// Whether this is the key, or the press that completes the chord.
    pub fn is_again(&self, event: &Event) -> bool {
        match *event {
            Event::Key { key, pressed: true } => key.eq_ignore_ascii_case(&self.settings.get().again.key),
            Event::PadButton { pad, button, pressed: true } => {
                let chord = self.again_chord();
                chord.contains(&button)
                    && chord.iter().all(|button| self.grips.buttons.contains(&(pad, *button)))
            }
            _ => false,
        }
    }

    pub fn again_key_label(&self) -> String {
        key_name(&self.settings.get().again.key).map_or_else(|| "None".into(), |key| self.key_label(key))
    }

    pub fn again_chord_label(&self, kind: PadKind) -> String {
        let labels: Vec<_> = self.again_chord().into_iter().map(|button| kind.label(button)).collect();
        if labels.is_empty() { "None".into() } else { labels.join(" + ") }
    }

    /// What is printed on it, on the device last used.
    pub fn again_label(&self) -> String {
        match self.device() {
            Device::Keyboard => self.again_key_label(),
            Device::Pad(pad) => self.again_chord_label(pad.kind),
        }
    }
}
