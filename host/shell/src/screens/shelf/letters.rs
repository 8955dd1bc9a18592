//! Jumping along the shelf by the games' first letters.

use std::{collections::BTreeSet, ops::Range};

use super::{details::SIDE, finder::ShelfItem};
use crate::screens::{
    Context, MenuInput, Ui,
    theme::{BODY, TEXT},
    widgets::Keypad,
};

const COLUMNS: usize = 6;
/// As many as there is room for.
const MOST: usize = 42;

/// The stretches of games that share a first letter.
fn runs(items: &[ShelfItem]) -> Vec<(char, Range<usize>)> {
    let mut runs: Vec<(char, Range<usize>)> = Vec::new();
    for (index, letter) in items.iter().enumerate().filter_map(|(index, item)| Some((index, item.initial()?)))
    {
        match runs.last_mut() {
            Some((last, run)) if *last == letter => run.end = index + 1,
            _ => runs.push((letter, index..index + 1)),
        }
    }
    runs
}

/// Where the letter after this place starts.
pub fn next(items: &[ShelfItem], place: usize) -> usize {
    runs(items).into_iter().map(|(_, run)| run.start).find(|start| *start > place).unwrap_or(place)
}

/// Where this place's letter starts or, from there, the one before.
pub fn previous(items: &[ShelfItem], place: usize) -> usize {
    runs(items).into_iter().map(|(_, run)| run.start).rfind(|start| *start < place).unwrap_or(0)
}

/// Where most of a letter's games start. A bundled game stands apart from the rest of its letter.
pub fn start_of(items: &[ShelfItem], letter: char) -> Option<usize> {
    let runs = runs(items).into_iter().filter(|(other, _)| *other == letter);
    runs.map(|(_, run)| run).max_by_key(ExactSizeIterator::len).map(|run| run.start)
}

/// A key for each letter that has a game. The last key, `None`, closes it.
pub struct LetterKeys(Keypad<Option<char>>);

impl LetterKeys {
    pub fn new(items: &[ShelfItem], cx: &Context) -> Self {
        let letters: BTreeSet<_> = items.iter().filter_map(ShelfItem::initial).collect();
        let spare = COLUMNS - letters.len().min(MOST) % COLUMNS;
        let mut keys: Vec<_> = letters.into_iter().take(MOST).map(|letter| (Some(letter), 1)).collect();
        // The last key needs two cells for its label, so one spare cell goes to the letter before it.
        if let Some((_, width)) = keys.last_mut().filter(|_| spare == 1) {
            *width = 2;
        }
        keys.push((None, if spare == 1 { COLUMNS } else { spare }));
        Self(Keypad::new(keys.into_iter(), COLUMNS, cx))
    }

    /// The key that was pressed, if one was.
    pub fn input(&mut self, input: MenuInput, cx: &mut Context) -> Option<Option<char>> {
        self.0.input(input, cx)
    }

    pub fn draw(&self, ui: &mut Ui) {
        ui.text("Jump to a letter", SIDE.x, SIDE.y + 20.0, BODY, TEXT).bold().middle();
        self.0
            .draw(ui, (SIDE.x, SIDE.y + 48.0), (52.0, 56.0), |key| key.map_or("Close".into(), String::from));
    }
}
