//! Entering a player's name, by typing or on keys on the screen.

use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{Align, Weight, console::Area};

use crate::{
    names::{MAX_LENGTH, Name, Objection, UNNAMED, compose},
    screens::{
        Context, Device, Go, MenuInput, Nav, Screen, Ui, icons,
        theme::{BODY, DANGER, LINE, MUTED, PANEL, SMALL, TEXT, TITLE, area},
        widgets::{Hint, Keypad},
    },
    settings::ProfileId,
};

const CHARACTERS: &str = "abcdefghijklmnopqrstuvwxyzæøå0123456789-_!";
const COLUMNS: usize = 14;
/// The last row, with how many columns each key takes.
const COMMANDS: [(NameKey, usize); 4] =
    [(NameKey::Shift, 3), (NameKey::Character(' '), 5), (NameKey::Erase, 3), (NameKey::Done, 3)];
const PITCH: f32 = 72.0;
const FIELD: Area = area(140.0, 152.0, COLUMNS as f32 * PITCH - 8.0, 88.0);
const KEYS_TOP: f32 = 328.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum NameKey {
    Character(char),
    Shift,
    Erase,
    Done,
}

pub struct NameEntry {
    player: ProfileId,
    text: String,
    /// The old name is still there, and the first character replaces it.
    selected: bool,
    /// The last character was one too many.
    overflowed: bool,
    capitals: bool,
    keypad: Keypad<NameKey>,
}

impl NameEntry {
    pub fn new(player: ProfileId, cx: &Context) -> Self {
        let text = cx.settings.get().names.of(player);
        let keys = CHARACTERS.chars().map(|character| (NameKey::Character(character), 1)).chain(COMMANDS);
        let keypad = Keypad::new(keys, COLUMNS, cx);
        Self { player, text, selected: true, overflowed: false, capitals: true, keypad }
    }

    fn cased(&self, character: char) -> String {
        if self.capitals { character.to_uppercase().collect() } else { character.into() }
    }

    fn write(&mut self, typed: &str, cx: &mut Context) {
        if std::mem::take(&mut self.selected) {
            self.text.clear();
        }
        self.capitals &= !self.text.is_empty();
        let text = compose(&(self.text.clone() + &typed.replace(char::is_control, "")));
        self.overflowed = text.chars().count() > MAX_LENGTH;
        self.text = text.chars().take(MAX_LENGTH).collect();
        cx.cue(if self.objection().is_some() { Cue::Refuse } else { Cue::Move });
    }

    fn erase(&mut self, cx: &mut Context) {
        if std::mem::take(&mut self.selected) {
            self.text.clear();
        }
        self.text.pop();
        self.overflowed = false;
        self.capitals |= self.text.is_empty();
        cx.cue(Cue::Back);
    }

    fn objection(&self) -> Option<Objection> {
        Name::check(&self.text).err().or(self.overflowed.then_some(Objection::TooLong))
    }

    fn press(&mut self, key: NameKey, cx: &mut Context) -> Go {
        match key {
            NameKey::Character(character) => self.write(&self.cased(character), cx),
            NameKey::Erase => self.erase(cx),
            NameKey::Shift => {
                self.capitals ^= true;
                cx.cue(Cue::Move);
            }
            NameKey::Done => {
                cx.settings
                    .change(|settings| settings.names.set(self.player, Name::new(self.text.trim_end())));
                cx.cue(Cue::Confirm);
                return Go::Pop;
            }
        }
        Go::Stay
    }

    fn draw_field(&self, ui: &mut Ui) {
        let objection = self.objection();
        let color =
            if objection.is_some_and(|objection| objection != Objection::Empty) { DANGER } else { ui.accent };
        let (x, y) = (FIELD.x + 28.0, FIELD.y + FIELD.height / 2.0);
        let width = ui.width_of(&self.text, TITLE, Weight::Medium);
        ui.fill(FIELD, PANEL);
        ui.fill(FIELD, if color == DANGER { DANGER } else { LINE }).outline(2.0);
        if self.selected {
            ui.rect(x - 6.0, y - 28.0, width + 12.0, 56.0, color.alpha(0.25)).radius(6.0);
        } else {
            ui.rect(x + width + 3.0, y - 22.0, 3.0, 44.0, color);
        }
        ui.text(&self.text, x, y, TITLE, TEXT).medium().middle();
        let count = format!("{} / {MAX_LENGTH}", self.text.chars().count());
        ui.text(count, FIELD.x + FIELD.width - 24.0, y, SMALL, MUTED).align(Align::Right).middle();

        let y = FIELD.y + FIELD.height + 36.0;
        let message = match objection {
            None => "Letters, digits, - and _. After the first, also spaces and !".into(),
            Some(Objection::TooLong) => format!("{}.", Objection::TooLong),
            Some(objection) => format!("{objection}. As it is, it becomes “{UNNAMED}”."),
        };
        if color == DANGER {
            icons::warning(ui, x + 8.0, y, DANGER);
            ui.text(message, x + 30.0, y, BODY, DANGER).middle();
        } else {
            ui.text(message, x, y, BODY, MUTED).middle();
        }
    }
}

impl Screen for NameEntry {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        ui.backdrop();
        ui.title(&format!("Player {}’s name", self.player.number()), "Type it, or pick the letters below.");
        self.draw_field(ui);
        self.keypad.draw(ui, (FIELD.x, KEYS_TOP), (PITCH, PITCH), |key| match key {
            NameKey::Character(' ') => "Space".into(),
            NameKey::Character(character) => self.cased(character),
            NameKey::Shift => if self.capitals { "abc" } else { "ABC" }.into(),
            NameKey::Erase => "Erase".into(),
            NameKey::Done => "Done".into(),
        });
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let key = match input {
            MenuInput::Nav(Nav::Extra) => Some(NameKey::Erase),
            MenuInput::Nav(Nav::PreviousTab | Nav::NextTab) => Some(NameKey::Shift),
            MenuInput::Nav(Nav::Start) => Some(NameKey::Done),
            MenuInput::Nav(Nav::Back) => return Go::back(cx),
            _ => self.keypad.input(input, cx),
        };
        key.map_or(Go::Stay, |key| self.press(key, cx))
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        match event {
            Event::Text(typed) => self.write(typed, cx),
            Event::Key { key: "Backspace", pressed: true } => self.erase(cx),
            Event::Key { key: "Up" | "Down" | "Left" | "Right", .. }
            | Event::Key { key: "Return" | "Keypad Enter" | "Escape" | "Delete", .. } => return None,
            // Letters and Space steer the other menus, but here they are typing.
            Event::Key { .. } => return Some(Go::Stay),
            _ => return None,
        }
        self.keypad.focus_last();
        cx.redraw();
        Some(Go::Stay)
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let done = self.keypad.focused() == NameKey::Done;
        let mut hints = vec![Hint::new(Nav::Confirm, if done { "Done" } else { "Press" })];
        if cx.device() == Device::Keyboard {
            hints.push(Hint::named(cx.key_label("Backspace"), "Erase"));
        } else {
            hints.extend([Hint::new(Nav::Extra, "Erase"), Hint::new(Nav::PreviousTab, "Capitals")]);
            hints.extend((!done).then(|| Hint::new(Nav::Start, "Done")));
        }
        hints.push(Hint::new(Nav::Back, "Cancel"));
        hints
    }

    fn takes_text(&self) -> bool {
        true
    }
}
