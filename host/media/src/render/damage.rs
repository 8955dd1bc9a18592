//! Finds the parts of the window that differ from the last frame.
//!
//! The window is a grid of tiles, and each tile has a hash of the primitives that touch it, in their order. So a shape
//! that is added, removed or moved anywhere in the list damages only the tiles under it.

use std::mem;

use super::{
    Bounds,
    primitive::{Ink, Primitive, stir},
};

/// The side of a tile, in pixels.
const TILE: usize = 32;

#[derive(Default)]
pub struct Damage {
    window: Bounds,
    shown: Vec<u64>,
    next: Vec<u64>,
}

impl Damage {
    /// Makes all of the next frame count as changed.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// What must be painted to show these primitives, as runs of tiles from the top row down. They count as shown.
    pub fn update(&mut self, primitives: &[Primitive], window: Bounds) -> Vec<Bounds> {
        if mem::replace(&mut self.window, window) != window {
            self.forget();
        }
        let columns = window.width().div_ceil(TILE);
        self.next.clear();
        self.next.resize(columns * window.height().div_ceil(TILE), 0);
        for primitive in primitives {
            let (Bounds { left, top, right, bottom }, print) = (primitive.bounds, primitive.fingerprint());
            for row in top as usize / TILE..(bottom as usize).div_ceil(TILE) {
                for tile in
                    &mut self.next[row * columns..][left as usize / TILE..(right as usize).div_ceil(TILE)]
                {
                    *tile = stir(*tile, print);
                }
                if let Ink::Enlarged { bitmap, place, factor } = &primitive.ink {
                    for column in left as usize / TILE..(right as usize).div_ceil(TILE) {
                        let (tile, area) = (&mut self.next[row * columns + column], tile_at(column, row));
                        *tile = stir(*tile, Primitive::enlarged_print(bitmap, *place, *factor, area));
                    }
                }
            }
        }
        let mut runs: Vec<Bounds> = Vec::new();
        for index in (0..self.next.len()).filter(|&index| self.shown.get(index) != Some(&self.next[index])) {
            let tile = tile_at(index % columns, index / columns).intersection(window);
            match runs.last_mut() {
                Some(run) if run.top == tile.top && run.right == tile.left => run.right = tile.right,
                _ => runs.push(tile),
            }
        }
        mem::swap(&mut self.shown, &mut self.next);
        runs
    }
}

fn tile_at(column: usize, row: usize) -> Bounds {
    Bounds::at((column * TILE) as i32, (row * TILE) as i32, TILE as i32, TILE as i32)
}
