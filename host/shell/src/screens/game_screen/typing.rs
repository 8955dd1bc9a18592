//! When the console's own keyboard shows, and what it takes from the game.

use multicart_media::input::{Event, PointerButton};
use multicart_sdk::Status;

use super::{GameScreen, ScreenKeyboard};
use crate::screens::{Context, Device, input::PlayerSignals};

impl GameScreen {
    /// Follows whose turn it is, and whether the game takes text.
    pub(super) fn follow(&mut self, status: &Status, cx: &mut Context) {
        let was_typing = self.input.is_typing();
        self.input.follow(status);
        if self.input.is_typing() != was_typing {
            let by_mouse = cx.is_mouse_in_use() && !self.input.takes_pointer();
            self.show_keyboard(!was_typing && (cx.device() != Device::Keyboard || by_mouse), cx);
        }
    }

    /// What an event types on that keyboard, which may be nothing. With `None` the event is the game's.
    pub(super) fn type_on_screen(&mut self, event: &Event, cx: &mut Context) -> Option<PlayerSignals> {
        if !self.input.is_typing() {
            return None;
        }
        let is_mouse_free = !self.input.takes_pointer();
        match (event, &mut self.keyboard) {
            (Event::PadButton { pressed: true, .. }, None) => self.show_keyboard(true, cx),
            (Event::PointerButton { button: PointerButton::Left, pressed: true, .. }, None)
                if is_mouse_free =>
            {
                self.show_keyboard(true, cx);
            }
            (Event::Text(_), Some(_)) if self.input.people() == 1 => {
                self.show_keyboard(false, cx);
                return None;
            }
            // A button that was down before the typing began is released in the game as well.
            (
                Event::PadButton { pressed: false, .. } | Event::PointerButton { pressed: false, .. },
                Some(keyboard),
            ) => {
                keyboard.event(event, cx);
                return None;
            }
            (
                Event::PadButton { .. } | Event::PointerButton { .. } | Event::PointerMoved { .. },
                Some(keyboard),
            ) => {
                let typed = keyboard.event(event, cx);
                return Some(Vec::from_iter(typed.and_then(|(origin, it)| self.input.typed(origin, it))));
            }
            _ => return None,
        }
        Some(Vec::new())
    }

    fn show_keyboard(&mut self, shown: bool, cx: &mut Context) {
        self.keyboard = shown.then(|| ScreenKeyboard::new(cx));
        cx.redraw();
    }
}
