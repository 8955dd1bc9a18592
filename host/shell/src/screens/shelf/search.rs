//! The text that is searched for, from a keyboard or from keys on the screen.

use multicart_media::{audio::Cue, input::Event};

use super::details::SIDE;
use crate::screens::{Context, MenuInput, Nav, Ui, widgets::Keypad};

const LONGEST: usize = 40;
const CHARACTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789";
const COMMANDS: [(SearchKey, usize); 3] =
    [(SearchKey::Write(' '), 2), (SearchKey::Erase, 2), (SearchKey::Done, 2)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SearchKey {
    Write(char),
    Erase,
    Done,
}

#[derive(Default)]
pub struct Search {
    pub text: String,
    /// Letters are typing, and steer nothing.
    pub is_open: bool,
    /// The window has been asked for text. Until then, keys are read by their labels.
    has_text_events: bool,
    is_control_held: bool,
    keypad: Option<Keypad<SearchKey>>,
}

impl Search {
    /// With keys on the screen, for a pad or the mouse.
    pub fn open(&mut self, with_keypad: bool, cx: &Context) {
        let keys = CHARACTERS.chars().map(|character| (SearchKey::Write(character), 1)).chain(COMMANDS);
        (self.is_open, self.keypad) = (true, with_keypad.then(|| Keypad::new(keys, 6, cx)));
    }

    /// The text stays.
    pub fn close(&mut self) {
        *self = Self { text: std::mem::take(&mut self.text), ..Self::default() };
    }

    pub fn is_in_use(&self) -> bool {
        self.is_open || !self.text.is_empty()
    }

    pub fn has_keypad(&self) -> bool {
        self.keypad.is_some()
    }

    pub fn update(&mut self) {
        self.has_text_events = self.is_open;
    }

    /// Says whether the event was typing.
    pub fn event(&mut self, event: &Event, cx: &mut Context) -> bool {
        match *event {
            Event::Key { key: "Left Ctrl" | "Right Ctrl", pressed } => {
                self.is_control_held = pressed;
                return false;
            }
            Event::Key { key: "F", pressed: true } if self.is_control_held => {}
            Event::Text(ref typed) if self.is_open => self.write(typed),
            Event::Key { key: "Backspace", pressed: true } if self.is_in_use() => _ = self.text.pop(),
            Event::Key { key, pressed: true } if key.len() == 1 || key == "Space" => {
                let label = if key == "Space" { " ".into() } else { cx.key_label(key).to_lowercase() };
                let is_letter = label.chars().count() == 1 && label.starts_with(char::is_alphanumeric);
                if !self.is_open && (!is_letter || Nav::has_key(key) || self.is_control_held) {
                    return false;
                }
                if !self.has_text_events {
                    self.write(&label);
                }
            }
            _ => return false,
        }
        self.open(false, cx);
        true
    }

    /// For the keys on the screen, while they show.
    pub fn input(&mut self, input: MenuInput, cx: &mut Context) {
        let key = match input {
            MenuInput::Nav(Nav::Extra) => Some(SearchKey::Erase),
            MenuInput::Nav(Nav::Start | Nav::Search) => Some(SearchKey::Done),
            _ => self.keypad.as_mut().and_then(|keypad| keypad.input(input, cx)),
        };
        match key {
            Some(SearchKey::Write(character)) => self.write(&character.to_string()),
            Some(SearchKey::Erase) => _ = self.text.pop(),
            Some(SearchKey::Done) => self.close(),
            None => return,
        }
        cx.cue(Cue::Move);
    }

    /// What its button says.
    pub fn label(&self) -> String {
        match (self.is_open, self.text.is_empty()) {
            (true, _) => format!("{}|", self.text),
            (false, true) => "Search".into(),
            (false, false) => self.text.clone(),
        }
    }

    pub fn draw_keypad(&self, ui: &mut Ui) {
        let Some(keypad) = &self.keypad else { return };
        keypad.draw(ui, (SIDE.x, SIDE.y + 8.0), (52.0, 56.0), |key| match key {
            SearchKey::Write(' ') => "Space".into(),
            SearchKey::Write(character) => character.into(),
            SearchKey::Erase => "Erase".into(),
            SearchKey::Done => "Done".into(),
        });
    }

    fn write(&mut self, typed: &str) {
        let room = LONGEST.saturating_sub(self.text.chars().count());
        self.text.extend(typed.chars().filter(|letter| !letter.is_control()).take(room));
    }
}
