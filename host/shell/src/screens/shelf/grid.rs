//! Rows of cartridges on their boards, one of which is chosen.

use multicart_sdk::console::Area;

use crate::screens::{
    Glide, Ui,
    theme::{BACK, LINE, MARGIN, MUTED, PANEL, area},
};

pub const PLACE: Area = area(MARGIN, 152.0, 824.0, 504.0);
/// The name of each item's zone.
pub const ITEM: &str = "cartridge";
const GAP: f32 = 16.0;
/// A shelf of up to this many items has large ones.
const FEW: usize = 8;

#[derive(Default)]
pub struct Grid {
    pub chosen: usize,
    count: usize,
    is_crowded: bool,
    first_row: usize,
    scroll: Glide,
}

impl Grid {
    /// `in_all` is how many items the whole library has. It sets their size, so that a search does not change that.
    pub fn fill(&mut self, count: usize, in_all: usize, chosen: usize) {
        (self.count, self.is_crowded) = (count, in_all.max(count) > FEW);
        self.choose(chosen);
    }

    /// Chooses an item, and puts its row in the middle with no movement.
    pub fn open_on(&mut self, index: usize) {
        (self.first_row, self.scroll) = ((index / self.columns()).saturating_sub(1), Glide::default());
        self.choose(index);
    }

    /// Chooses an item, and scrolls no further than it takes to show it.
    pub fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.count.saturating_sub(1));
        let row = self.chosen / self.columns();
        self.first_row = self.first_row.clamp((row + 1).saturating_sub(self.rows_shown()), row);
        self.first_row = self.first_row.min(self.rows().saturating_sub(self.rows_shown()));
    }

    /// The item so many rows further down, or up. It stays in its column where it can.
    pub fn rows_on(&self, rows: isize) -> usize {
        let row =
            (self.chosen / self.columns()).saturating_add_signed(rows).min(self.rows().saturating_sub(1));
        row * self.columns() + self.chosen % self.columns()
    }

    pub fn is_in_top_row(&self) -> bool {
        self.chosen < self.columns()
    }

    /// How many items show at once.
    pub fn page(&self) -> usize {
        self.columns() * self.rows_shown()
    }

    /// Calls `draw_item` for each item in view, with its number and the room that it stands in.
    pub fn draw(&mut self, ui: &mut Ui, mut draw_item: impl FnMut(&mut Ui, usize, Area)) {
        let (columns, shown) = (self.columns(), self.rows_shown());
        let (across, down) = ((PLACE.width + GAP) / columns as f32, PLACE.height / shown as f32);
        let (scroll, mark) = (self.scroll.toward(self.first_row as f32, ui), ui.mark());
        for row in scroll as usize..self.rows().min(scroll.ceil() as usize + shown) {
            let board = (PLACE.y + (row as f32 + 1.0 - scroll) * down).round() - 4.0;
            ui.rect(PLACE.x - 8.0, board, PLACE.width + 16.0, 4.0, LINE.mix(BACK, 0.2)).radius(2.0);
            for index in row * columns..self.count.min((row + 1) * columns) {
                let height = if self.is_crowded { 156.0 } else { 220.0 };
                let room =
                    area(PLACE.x + (index % columns) as f32 * across, board - height, across - GAP, height);
                ui.zone(room.intersection(PLACE), ITEM, index);
                draw_item(ui, index, room);
            }
        }
        ui.since(mark).clip(PLACE.x - 8.0, PLACE.y, PLACE.width + 16.0, PLACE.height);
        if self.rows() > shown {
            let thumb = (PLACE.height * shown as f32 / self.rows() as f32).max(32.0);
            let along = (PLACE.height - thumb) * scroll / (self.rows() - shown) as f32;
            ui.rect(PLACE.x - 24.0, PLACE.y, 4.0, PLACE.height, PANEL).radius(2.0);
            ui.rect(PLACE.x - 24.0, PLACE.y + along.min(PLACE.height - thumb), 4.0, thumb, MUTED.alpha(0.7))
                .radius(2.0);
        }
    }

    fn columns(&self) -> usize {
        if self.is_crowded { 5 } else { 4 }
    }

    fn rows_shown(&self) -> usize {
        if self.is_crowded { 3 } else { 2 }
    }

    fn rows(&self) -> usize {
        self.count.div_ceil(self.columns())
    }
}
