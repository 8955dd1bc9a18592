//! The pads, the mouse and the typing of those in the room.

use multicart_media::input::{Button, Event, PadId, PadKind, PointerButton, StickSide};
use multicart_sdk::console::Shape;
use multicart_shell::scores::{ScoreFile, ScoredGame};

use crate::{party, room::Room};

pub const SOLO: &str = "id = 'solo'";
pub const FOUR: &str = "id = 'party', players = [1, 4]";
pub const DUEL: &str = "id = 'duel', players = 2, rank = 'none'";
pub const HOUSEHOLD: &str = "[names]\nplayer1 = 'Ann'\nplayer2 = 'Bob'\nplayer3 = 'Cy'\n";
/// In milliseconds: the last look at a game that has ended, and the calm after it.
pub const TO_RESULTS: u64 = 1500;

impl Room {
    /// On the page of the party game, which has this mode and these further lines, with these settings and pads.
    pub fn on_page(mode: &str, more: &str, settings: &str, pads: u32) -> Self {
        let mut room = Self::with(party::manifest(mode, more), settings);
        room.plug_in(1..=pads);
        room.tap("Return");
        room
    }

    pub fn plug_in(&mut self, pads: impl IntoIterator<Item = u32>) {
        for pad in pads {
            self.send(Event::PadAdded { pad: PadId(pad), kind: PadKind::Xbox, name: "A pad".into() });
        }
    }

    pub fn taps(&mut self, keys: &[&'static str]) {
        keys.iter().for_each(|key| self.tap(key));
    }

    pub fn key(&mut self, key: &'static str, pressed: bool) {
        self.send(Event::Key { key, pressed });
    }

    /// As a keyboard does it: each key goes down, and its character follows if the console takes text.
    pub fn type_in(&mut self, text: &str) {
        for character in text.chars() {
            let key = multicart_media::input::key_name(&character.to_string()).unwrap_or("Space");
            self.key(key, true);
            if self.console.takes_text() {
                self.send(Event::Text(character.into()));
            }
            self.key(key, false);
        }
    }

    pub fn push(&mut self, pad: u32, buttons: &[Button]) {
        buttons.iter().for_each(|button| self.chord(pad, &[*button]));
    }

    /// Holds them all, and then lets go.
    pub fn chord(&mut self, pad: u32, buttons: &[Button]) {
        for pressed in [true, false] {
            buttons
                .iter()
                .for_each(|&button| self.send(Event::PadButton { pad: PadId(pad), button, pressed }));
        }
    }

    pub fn lean(&mut self, pad: u32, side: StickSide, (x, y): (f32, f32)) {
        self.send(Event::PadStick { pad: PadId(pad), side, x, y });
    }

    /// Clicks on the last place where exactly these words stand.
    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.wait(450);
        let mut places = self.picture.commands.iter().filter_map(|command| match &command.shape {
            Shape::Text(text) if text.text == words => Some(text.at),
            _ => None,
        });
        let at = places.next_back().unwrap_or_else(|| panic!("no {words:?} in {:?}", self.words()));
        self.send(Event::PointerMoved { x: at.x, y: at.y });
        for pressed in [true, false] {
            self.send(Event::PointerButton { button: PointerButton::Left, pressed, x: at.x, y: at.y });
        }
    }

    /// Each row of the party's scores, as "Ann 3 in seat 1".
    pub fn rows(&self) -> Vec<String> {
        let sheet = ScoreFile::new(self.home(), ScoredGame::unknown("party")).read().unwrap();
        let rows = sheet.tables().flat_map(|(_, rows)| rows);
        rows.map(|row| format!("{} {} in seat {}", row.name, row.score, row.seat.number())).collect()
    }
}
