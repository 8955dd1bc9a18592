//! Keys on the screen, for entering text with a pad or the mouse.

use multicart_media::audio::Cue;

use crate::screens::{
    Context, Device, MenuInput, Nav, Spot, Ui,
    theme::{BODY, HEADING, RAISED, TEXT, area},
};

const KEY: &str = "key";

/// `K` is the screen's own name for a key. The last key is the one that finishes.
pub struct Keypad<K> {
    /// The key in each cell, row by row. A wide key fills several cells side by side.
    cells: Vec<K>,
    columns: usize,
    focus: usize,
}

impl<K: Copy + PartialEq> Keypad<K> {
    /// Each key comes with its width in cells, and together they fill whole rows.
    pub fn new(keys: impl Iterator<Item = (K, usize)>, columns: usize, cx: &Context) -> Self {
        let cells: Vec<_> = keys.flat_map(|(key, width)| std::iter::repeat_n(key, width)).collect();
        // Someone at a keyboard types, and needs only Enter to finish.
        let focus = if cx.device() == Device::Keyboard { cells.len() - 1 } else { 0 };
        Self { cells, columns, focus }
    }

    pub fn focused(&self) -> K {
        self.cells[self.focus]
    }

    pub fn focus_last(&mut self) {
        self.focus = self.cells.len() - 1;
    }

    /// Moves the focus, which wraps round at each edge, or gives the key that was pressed.
    pub fn input(&mut self, input: MenuInput, cx: &mut Context) -> Option<K> {
        let (count, columns, row) = (self.cells.len(), self.columns, self.focus - self.focus % self.columns);
        let (first, width) = self.extent(self.focused());
        self.focus = match input {
            MenuInput::Nav(Nav::Left) => row + (first + columns - 1) % columns,
            MenuInput::Nav(Nav::Right) => row + (first + width) % columns,
            MenuInput::Nav(Nav::Up) => (self.focus + count - columns) % count,
            MenuInput::Nav(Nav::Down) => (self.focus + columns) % count,
            MenuInput::Hover(Spot { name: KEY, index, .. })
            | MenuInput::Click(Spot { name: KEY, index, .. }) => index,
            MenuInput::Nav(Nav::Confirm) => return Some(self.focused()),
            _ => return None,
        };
        if matches!(input, MenuInput::Nav(_)) {
            cx.cue(Cue::Move);
        }
        matches!(input, MenuInput::Click(_)).then(|| self.focused())
    }

    /// The key at a place, measured from the top left corner, for a screen that takes the mouse's events itself.
    pub fn spot_at(&self, (x, y): (f32, f32), pitch: (f32, f32)) -> Option<Spot> {
        let (column, row) = ((x / pitch.0) as usize, (y / pitch.1) as usize);
        let is_inside =
            x >= 0.0 && y >= 0.0 && column < self.columns && row < self.cells.len() / self.columns;
        is_inside.then(|| Spot { name: KEY, index: row * self.columns + column, along: 0.0 })
    }

    /// Draws from its top left corner, with cells that are `pitch` apart.
    pub fn draw(&self, ui: &mut Ui, corner: (f32, f32), pitch: (f32, f32), label: impl Fn(K) -> String) {
        for key in self.cells.chunk_by(K::eq).map(|cells| cells[0]) {
            let (first, width) = self.extent(key);
            let x = corner.0 + (first % self.columns) as f32 * pitch.0;
            let y = corner.1 + (first / self.columns) as f32 * pitch.1;
            let place = area(x, y, width as f32 * pitch.0 - 8.0, pitch.1 - 8.0);
            ui.fill(place, RAISED);
            if key == self.focused() {
                ui.focus(place);
            }
            let (label, color) =
                (label(key), if first + width == self.cells.len() { ui.accent } else { TEXT });
            let size = if label.chars().count() == 1 { HEADING } else { BODY };
            ui.text(label, x + place.width / 2.0, y + place.height / 2.0, size, color).medium().center();
            ui.zone(place, KEY, first);
        }
    }

    /// A key's first cell, and how many it fills.
    fn extent(&self, key: K) -> (usize, usize) {
        let first = self.cells.iter().take_while(|cell| **cell != key).count();
        (first, self.cells.iter().filter(|cell| **cell == key).count())
    }
}
