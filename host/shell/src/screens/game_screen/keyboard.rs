//! The console's own keyboard, for typing in a game with a pad or the mouse. The game shrinks to make room for it.

use multicart_media::input::{Event, PointerButton};
use multicart_sdk::{
    HEIGHT, WIDTH,
    console::{self, BACKSPACE, ENTER, Picture},
};

use crate::screens::{
    Context, Device, MenuInput, Nav, Ui,
    input::{Navigator, Origin},
    theme::{BACK, LINE, MUTED, PANEL, SMALL},
    widgets::Keypad,
};

const CHARACTERS: &str = "abcdefghijklmnopqrstuvwxyz'-0123456789.,?!";
const COLUMNS: usize = 14;
/// The last row, with how many columns each key takes.
const COMMANDS: [(GameKey, usize); 4] = [
    (GameKey::Capitals, 3),
    (GameKey::Types(' '), 5),
    (GameKey::Types(BACKSPACE), 3),
    (GameKey::Types(ENTER), 3),
];
const PITCH: (f32, f32) = (64.0, 48.0);
const TOP: f32 = 480.0;
const CORNER: (f32, f32) = ((WIDTH - COLUMNS as f32 * PITCH.0 + 8.0) / 2.0, TOP + 12.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum GameKey {
    Types(char),
    Capitals,
}

pub struct ScreenKeyboard {
    keypad: Keypad<GameKey>,
    navigator: Navigator,
    capitals: bool,
    /// The pad's shortcuts, in words.
    shortcuts: String,
}

impl ScreenKeyboard {
    pub fn new(cx: &Context) -> Self {
        let keys = CHARACTERS.chars().map(|character| (GameKey::Types(character), 1)).chain(COMMANDS);
        let shortcuts = [
            (Nav::Confirm, "Type"),
            (Nav::Extra, "Erase"),
            (Nav::PreviousTab, "Capitals"),
            (Nav::NextTab, "Space"),
            (Nav::PageDown, "Enter"),
        ];
        let shortcuts = shortcuts.map(|(nav, does)| format!("{} {does}", cx.nav_label(nav))).join("   ·   ");
        Self {
            keypad: Keypad::new(keys, COLUMNS, cx),
            navigator: Navigator::default(),
            capitals: false,
            shortcuts: if cx.device() == Device::Keyboard { String::new() } else { shortcuts },
        }
    }

    /// What an event of a pad or the mouse types, and where that came from.
    pub fn event(&mut self, event: &Event, cx: &mut Context) -> Option<(Origin, char)> {
        let spot = |x, y| self.keypad.spot_at((x - CORNER.0, y - CORNER.1), PITCH);
        let (origin, input) = match *event {
            Event::PadButton { pad, .. } => {
                let swapped = cx.settings.get().pad.swap_confirm;
                (Origin::Pad(pad), MenuInput::Nav(self.navigator.translate(event, cx.now(), swapped)?))
            }
            Event::PointerMoved { x, y } => (Origin::Pointer, MenuInput::Hover(spot(x, y)?)),
            Event::PointerButton { button: PointerButton::Left, pressed: true, x, y } => {
                (Origin::Pointer, MenuInput::Click(spot(x, y)?))
            }
            _ => return None,
        };
        cx.redraw();
        let key = match input {
            MenuInput::Nav(Nav::Extra | Nav::Back) => GameKey::Types(BACKSPACE),
            MenuInput::Nav(Nav::PreviousTab) => GameKey::Capitals,
            MenuInput::Nav(Nav::NextTab) => GameKey::Types(' '),
            MenuInput::Nav(Nav::PageDown) => GameKey::Types(ENTER),
            _ => self.keypad.input(input, cx)?,
        };
        match key {
            GameKey::Types(character) => return Some((origin, self.cased(character))),
            GameKey::Capitals => self.capitals ^= true,
        }
        None
    }

    /// Moves on while a direction is held.
    pub fn update(&mut self, cx: &mut Context) {
        if let Some(nav) = self.navigator.repeat(cx.now()) {
            self.keypad.input(MenuInput::Nav(nav), cx);
            cx.redraw();
        }
        self.navigator.due().inspect(|due| cx.wake_at(*due));
    }

    pub fn let_go(&mut self) {
        self.navigator.forget();
    }

    fn cased(&self, character: char) -> char {
        if self.capitals { character.to_ascii_uppercase() } else { character }
    }

    pub fn draw(&self, ui: &mut Ui, game: &Picture) {
        let scale = TOP / HEIGHT;
        let left = (WIDTH * (1.0 - scale) / 2.0).round();
        ui.clear(BACK);
        console::append(ui, game).scale(scale, 0.0, 0.0).offset(left, 0.0).clip(
            left,
            0.0,
            WIDTH * scale,
            TOP,
        );
        ui.rect(0.0, TOP, WIDTH, HEIGHT - TOP, PANEL);
        ui.rect(0.0, TOP, WIDTH, 1.0, LINE);
        self.keypad.draw(ui, CORNER, PITCH, |key| match key {
            GameKey::Types(' ') => "Space".into(),
            GameKey::Types(BACKSPACE) => "Erase".into(),
            GameKey::Types(ENTER) => "Enter".into(),
            GameKey::Types(character) => self.cased(character).into(),
            GameKey::Capitals => if self.capitals { "abc" } else { "ABC" }.into(),
        });
        ui.text(&self.shortcuts, WIDTH / 2.0, HEIGHT - 22.0, SMALL, MUTED).center();
    }
}
