//! Entering a host's address and code, by typing or on a keypad on the screen.

use std::sync::Arc;

use multicart_engine::cartridge::Manifest;
use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{Color, Weight, console::Area};
use multicart_shell::screens::{
    Context, Device, Go, MenuInput, Nav, Screen, Spot, Ui,
    theme::{BODY, CONTENT, LINE, MUTED, PANEL, TEXT, TITLE, accent_of, area},
    widgets::{Hint, Keypad},
};

const CHARACTERS: &[u8] = b"123456789.0:";
const COLUMNS: usize = 3;
/// The last row has Erase, and then Next or Join across two columns.
const ERASE: usize = CHARACTERS.len();
const DONE: usize = ERASE + 1;
const PITCH: (f32, f32) = (136.0, 88.0);
const KEYS: (f32, f32) = (CONTENT.x + CONTENT.width - 3.0 * PITCH.0 + 8.0, 168.0);
const LONGEST: usize = 64;
const FIELD: &str = "field";

const ADDRESS: usize = 0;
const CODE: usize = 1;
/// Each field's name, and what it shows while empty.
const FIELDS: [(&str, &str); 2] = [("Address", "Like 192.168.1.20"), ("Code", "Six digits")];

pub struct Join {
    manifest: Arc<Manifest>,
    texts: [String; 2],
    field: usize,
    /// A key is a place in [`CHARACTERS`], or [`ERASE`] or [`DONE`].
    keypad: Keypad<usize>,
}

impl Join {
    pub fn new(manifest: Arc<Manifest>, cx: &Context) -> Self {
        let address = cx.settings.get().network.last_address.clone().unwrap_or_default();
        let field = if address.is_empty() { ADDRESS } else { CODE };
        let keypad = Keypad::new((0..DONE).map(|key| (key, 1)).chain([(DONE, 2)]), COLUMNS, cx);
        Self { manifest, texts: [address, String::new()], field, keypad }
    }

    fn write(&mut self, typed: impl Iterator<Item = char>, cx: &mut Context) {
        let text = &mut self.texts[self.field];
        let room = LONGEST.saturating_sub(text.chars().count());
        text.extend(typed.filter(|it| !it.is_control() && !it.is_whitespace()).take(room));
        cx.cue(if room == 0 { Cue::Refuse } else { Cue::Move });
    }

    fn choose(&mut self, field: usize, cx: &mut Context) {
        self.field = field;
        cx.cue(Cue::Move);
    }

    fn press(&mut self, key: usize, cx: &mut Context) -> Go {
        match key {
            ..ERASE => self.write([CHARACTERS[key].into()].into_iter(), cx),
            ERASE => {
                // Erasing goes on from an empty code into the address.
                if self.texts[self.field].pop().is_none() {
                    self.field = ADDRESS;
                }
                cx.cue(Cue::Back);
            }
            _ => match (self.field, self.texts[ADDRESS].clone(), self.texts[CODE].parse()) {
                (_, address, _) if address.is_empty() => {
                    self.field = ADDRESS;
                    cx.cue(Cue::Refuse);
                }
                (ADDRESS, ..) => self.choose(CODE, cx),
                (_, _, Err(_)) => cx.cue(Cue::Refuse),
                (_, address, Ok(code)) => {
                    cx.cue(Cue::Confirm);
                    cx.settings.change(|settings| settings.network.last_address = Some(address.clone()));
                    return Go::push(super::join(&self.manifest, address, code, cx));
                }
            },
        }
        Go::Stay
    }

    fn done(&self) -> &'static str {
        if self.field == ADDRESS { "Next" } else { "Join" }
    }

    fn draw_field(&self, ui: &mut Ui, index: usize) {
        let ((name, example), text, accent) = (FIELDS[index], &self.texts[index], ui.accent);
        let place: Area =
            area(CONTENT.x, KEYS.1 + 40.0 + 176.0 * index as f32, KEYS.0 - CONTENT.x - 64.0, 88.0);
        let (x, y, room) = (place.x + 28.0, place.y + place.height / 2.0, place.width - 64.0);
        let open = index == self.field;
        ui.text(name, place.x, place.y - 24.0, BODY, if open { TEXT } else { MUTED }).medium().middle();
        ui.fill(place, PANEL);
        ui.fill(place, if open { accent } else { LINE }).outline(2.0);
        if text.is_empty() {
            ui.text(example, x + 16.0, y, BODY, MUTED).middle();
        }
        ui.text(text, x, y, TITLE, TEXT).medium().middle().fit(room);
        if open {
            let width = ui.width_of(text, TITLE, Weight::Medium).min(room);
            ui.rect(x + width + 3.0, y - 22.0, 3.0, 44.0, accent);
        }
        ui.zone(place, FIELD, index);
    }
}

impl Screen for Join {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        ui.backdrop();
        ui.title("Join on the network", "Enter the address and the code that the host’s screen shows.");
        [ADDRESS, CODE].into_iter().for_each(|field| self.draw_field(ui, field));
        self.keypad.draw(ui, KEYS, PITCH, |key| match key {
            ..ERASE => char::from(CHARACTERS[key]).into(),
            ERASE => "Erase".into(),
            _ => self.done().into(),
        });
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        match input {
            MenuInput::Click(Spot { name: FIELD, index, .. }) => self.choose(index, cx),
            MenuInput::Nav(Nav::Extra) => return self.press(ERASE, cx),
            MenuInput::Nav(Nav::Start) => return self.press(DONE, cx),
            MenuInput::Nav(Nav::PreviousTab | Nav::NextTab) => self.choose(self.field ^ 1, cx),
            MenuInput::Nav(Nav::Back) => return Go::back(cx),
            _ => return self.keypad.input(input, cx).map_or(Go::Stay, |key| self.press(key, cx)),
        }
        Go::Stay
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        match event {
            Event::Text(typed) => self.write(typed.chars(), cx),
            Event::Key { key: "Backspace", pressed: true } => drop(self.press(ERASE, cx)),
            Event::Key { key: "Tab" | "Up" | "Down", pressed: true } => self.choose(self.field ^ 1, cx),
            Event::Key { key: "Return" | "Keypad Enter" | "Escape", .. } => return None,
            // Letters steer the other menus, but here they are typing.
            Event::Key { .. } => return Some(Go::Stay),
            _ => return None,
        }
        self.keypad.focus_last();
        cx.redraw();
        Some(Go::Stay)
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let (other, at_done) = (FIELDS[self.field ^ 1].0, self.keypad.focused() == DONE);
        let mut hints = vec![Hint::new(Nav::Confirm, if at_done { self.done() } else { "Press" })];
        if cx.device() == Device::Keyboard {
            hints.push(Hint::named(cx.key_label("Tab"), other));
        } else {
            hints.extend([Hint::new(Nav::Extra, "Erase"), Hint::new(Nav::NextTab, other)]);
            hints.extend((!at_done).then(|| Hint::new(Nav::Start, self.done())));
        }
        hints.push(Hint::new(Nav::Back, "Back"));
        hints
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(&self.manifest))
    }

    fn takes_text(&self) -> bool {
        true
    }
}
