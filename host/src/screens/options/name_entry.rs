//! Entering a player's name, by typing or on keys on the screen.

use multicart_sdk::{Align, Player, Weight, console::Area};

use crate::{
    audio::Cue,
    platform::Event,
    screens::{
        Context, Device, Go, Input, Nav, Screen, Spot, Ui, icons,
        theme::{BODY, DANGER, HEADING, LINE, MUTED, PANEL, RAISED, SMALL, TEXT, TITLE, area},
        widgets::Hint,
    },
    store::names::{MAX_LENGTH, Name, Objection, UNNAMED, compose},
};

const CHARACTERS: &str = "abcdefghijklmnopqrstuvwxyzæøå0123456789-_!";
const COLUMNS: usize = 14;
const ROWS: usize = 4;
/// The last row, with how many columns each key takes.
const COMMANDS: [(Key, usize); 4] =
    [(Key::Shift, 3), (Key::Character(' '), 5), (Key::Erase, 3), (Key::Done, 3)];
const PITCH: f32 = 72.0;
const FIELD: Area = area(140.0, 152.0, COLUMNS as f32 * PITCH - 8.0, 88.0);
const KEYS_TOP: f32 = 328.0;
const KEY: &str = "key";
/// The place of Done, counting along the rows.
const LAST: usize = ROWS * COLUMNS - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Key {
    Character(char),
    Shift,
    Erase,
    Done,
}

/// Each key with its first place, and how many it covers.
fn keys() -> impl Iterator<Item = (Key, usize, usize)> {
    let keys = CHARACTERS.chars().map(|character| (Key::Character(character), 1)).chain(COMMANDS);
    keys.scan(0, |next, (key, span)| Some((key, std::mem::replace(next, *next + span), span)))
}

pub struct NameEntry {
    player: Player,
    text: String,
    /// The old name is still there, and the first character replaces it.
    selected: bool,
    /// The last character was one too many.
    overflowed: bool,
    capitals: bool,
    /// A place on the keys.
    focus: usize,
}

impl NameEntry {
    pub fn new(player: Player, cx: &Context) -> Self {
        let text = cx.settings.get().names.of(player).into();
        let focus = if cx.device() == Device::Keyboard { LAST } else { 0 };
        Self { player, text, selected: true, overflowed: false, capitals: true, focus }
    }

    fn focused(&self) -> (Key, usize, usize) {
        keys().find(|(_, first, span)| self.focus < first + span).unwrap_or((Key::Done, LAST, 1))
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

    fn press(&mut self, key: Key, cx: &mut Context) -> Go {
        match key {
            Key::Character(character) => self.write(&self.cased(character), cx),
            Key::Erase => self.erase(cx),
            Key::Shift => {
                self.capitals ^= true;
                cx.cue(Cue::Move);
            }
            Key::Done => {
                cx.settings
                    .change(|settings| settings.names.set(self.player, Name::new(self.text.trim_end())));
                cx.cue(Cue::Confirm);
                return Go::Pop;
            }
        }
        Go::Stay
    }

    fn step(&mut self, nav: Nav) {
        let (_, first, span) = self.focused();
        let (row, places) = (self.focus / COLUMNS * COLUMNS, ROWS * COLUMNS);
        self.focus = match nav {
            Nav::Left => row + (first + COLUMNS - 1) % COLUMNS,
            Nav::Right => row + (first + span) % COLUMNS,
            Nav::Up => (self.focus + places - COLUMNS) % places,
            _ => (self.focus + COLUMNS) % places,
        };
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
        for (key, first, span) in keys() {
            let (x, y) =
                (FIELD.x + (first % COLUMNS) as f32 * PITCH, KEYS_TOP + (first / COLUMNS) as f32 * PITCH);
            let place = area(x, y, span as f32 * PITCH - 8.0, PITCH - 8.0);
            let (label, size) = match key {
                Key::Character(' ') => ("Space".into(), BODY),
                Key::Character(character) => (self.cased(character), HEADING),
                Key::Shift => (if self.capitals { "abc" } else { "ABC" }.into(), BODY),
                Key::Erase => ("Erase".into(), BODY),
                Key::Done => ("Done".into(), BODY),
            };
            ui.fill(place, RAISED);
            if key == self.focused().0 {
                ui.focus(place);
            }
            let color = if key == Key::Done { ui.accent } else { TEXT };
            ui.text(label, x + place.width / 2.0, y + place.height / 2.0, size, color).medium().center();
            ui.zone(place, KEY, first);
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match input {
            Input::Nav(nav @ (Nav::Up | Nav::Down | Nav::Left | Nav::Right)) => {
                self.step(nav);
                cx.cue(Cue::Move);
            }
            Input::Hover(Spot { name: KEY, index, .. }) => self.focus = index,
            Input::Click(Spot { name: KEY, index, .. }) => {
                self.focus = index;
                return self.press(self.focused().0, cx);
            }
            Input::Nav(Nav::Confirm) => return self.press(self.focused().0, cx),
            Input::Nav(Nav::Extra) => return self.press(Key::Erase, cx),
            Input::Nav(Nav::PreviousTab | Nav::NextTab) => return self.press(Key::Shift, cx),
            Input::Nav(Nav::Start) => return self.press(Key::Done, cx),
            Input::Nav(Nav::Back) => return Go::back(cx),
            _ => {}
        }
        Go::Stay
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
        self.focus = LAST;
        cx.redraw();
        Some(Go::Stay)
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let done = self.focused().0 == Key::Done;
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
