//! A stack that remembers which piece each block came from, and its text form.

use multicart_sdk::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{COLUMNS, Grid, Kind, Piece, Rows};

/// What fills a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// Part of a piece, written as its letter.
    Piece(Kind),
    /// A block that no piece left, such as garbage, written as `#`.
    Plain,
}

impl From<Kind> for Tile {
    fn from(kind: Kind) -> Self {
        Self::Piece(kind)
    }
}

type Row = [Option<Tile>; COLUMNS as usize];

const EMPTY_ROW: Row = [None; COLUMNS as usize];

/// A [`Grid`] with a [`Tile`] in each filled cell.
///
/// It is saved, inspected and read from a position as a list of rows of text, top first, down to the floor and
/// without the empty rows above the stack. `.` is empty and any other character is filled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Field<const HEIGHT: usize> {
    grid: Grid<HEIGHT>,
    tiles: [Row; HEIGHT],
}

impl<const HEIGHT: usize> Default for Field<HEIGHT> {
    fn default() -> Self {
        Self { grid: Grid::default(), tiles: [EMPTY_ROW; HEIGHT] }
    }
}

impl<const HEIGHT: usize> Field<HEIGHT> {
    /// Reads the text form.
    ///
    /// # Errors
    /// A row is not ten cells wide, or the stack is higher than the field.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self> {
        let mut field = Self::default();
        for (index, text) in rows.iter().map(AsRef::as_ref).enumerate() {
            let (y, width) = (rows.len() - 1 - index, text.chars().count());
            if width != COLUMNS as usize {
                let row = index + 1;
                return Err(format!("row {row} of the board has {width} cells, and needs {COLUMNS}").into());
            }
            for (x, letter) in (0..).zip(text.chars()).filter(|(_, letter)| *letter != '.') {
                if y >= HEIGHT {
                    return Err(format!("the board is {} rows high, and the field {HEIGHT}", y + 1).into());
                }
                field.set(x, y as i32, Some(Kind::try_from(letter).map_or(Tile::Plain, Tile::Piece)));
            }
        }
        Ok(field)
    }

    /// Writes the text form.
    pub fn text(&self) -> Vec<String> {
        let letter = |cell: &Option<Tile>| match cell {
            None => '.',
            Some(Tile::Plain) => '#',
            Some(Tile::Piece(kind)) => kind.letter(),
        };
        let stack = &self.tiles[..self.grid.height() as usize];
        stack.iter().rev().map(|row| row.iter().map(letter).collect()).collect()
    }

    /// Which cells are filled.
    #[inline]
    pub fn grid(&self) -> &Grid<HEIGHT> {
        &self.grid
    }

    /// What is in a cell. There is nothing outside the field.
    pub fn get(&self, x: i32, y: i32) -> Option<Tile> {
        *self.tiles.get(y as usize)?.get(x as usize)?
    }

    /// Fills or empties a cell. Outside the field it does nothing.
    pub fn set(&mut self, x: i32, y: i32, tile: Option<Tile>) {
        if let Some(cell) = self.tiles.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
            *cell = tile;
            let row = &mut self.grid.0[y as usize];
            *row = *row & !(1 << x) | u16::from(tile.is_some()) << x;
        }
    }

    /// Each block with its x and y, from the floor up.
    pub fn blocks(&self) -> impl Iterator<Item = (i32, i32, Tile)> {
        let cells = (0..self.grid.height()).flat_map(|y| (0..COLUMNS).map(move |x| (x, y)));
        cells.filter_map(|(x, y)| Some((x, y, self.get(x, y)?)))
    }

    /// Adds a piece to the stack.
    pub fn place(&mut self, piece: Piece) {
        for (x, y) in piece.cells() {
            self.set(x, y, Some(piece.kind.into()));
        }
    }

    /// Removes the full rows, adjacent or not, and says where they were.
    pub fn clear_rows(&mut self) -> Rows {
        let full = self.grid.clear_rows();
        full.remove_from(&mut self.tiles, EMPTY_ROW);
        full
    }

    /// Pushes the stack up by a row of plain blocks with a gap in one column. The top row is lost.
    pub fn raise(&mut self, gap: i32) {
        self.grid.0.rotate_right(1);
        self.tiles.rotate_right(1);
        for x in 0..COLUMNS {
            self.set(x, 0, (x != gap).then_some(Tile::Plain));
        }
    }
}

impl<const HEIGHT: usize> TryFrom<Vec<String>> for Field<HEIGHT> {
    type Error = Error;

    fn try_from(rows: Vec<String>) -> Result<Self> {
        Self::parse(&rows)
    }
}

impl<const HEIGHT: usize> From<Field<HEIGHT>> for Vec<String> {
    fn from(field: Field<HEIGHT>) -> Self {
        field.text()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_pieces_and_drops_the_empty_rows_above() {
        let field = Field::<2>::parse(&["..........", "..........", "T........æ", ".........."]).unwrap();
        assert_eq!(field.text(), ["T........#", ".........."]);
        assert_eq!(field.grid().0, [0, 0b10_0000_0001]);
    }

    #[test]
    fn a_bad_board_says_what_is_wrong() {
        let error = |rows: &[&str]| Field::<2>::parse(rows).unwrap_err().to_string();
        assert_eq!(error(&["#.........", "###"]), "row 2 of the board has 3 cells, and needs 10");
        assert_eq!(error(&["#........."; 3]), "the board is 3 rows high, and the field 2");
    }

    #[test]
    fn full_rows_go_whether_adjacent_or_not() {
        let mut field = Field::<4>::parse(&["#########.", "L.........", "#########."]).unwrap();
        field.place(field.grid().dropped(Piece::at(Kind::I, 1, 9, 30)));
        assert_eq!(field.clear_rows().iter().collect::<Vec<_>>(), [0, 2]);
        assert_eq!(field.text(), [".........I", "L........I"]);
        assert_eq!(field, Field::parse(&field.text()).unwrap());
    }

    #[test]
    fn a_raised_row_goes_under_the_stack() {
        let mut field = Field::<2>::parse(&["SS........", "Z........."]).unwrap();
        field.raise(3);
        assert_eq!(field, Field::parse(&["Z.........", "###.######"]).unwrap());
    }

    #[test]
    fn walls_and_floor_stop_a_piece_and_the_sky_does_not() {
        let fits = |left, bottom| Grid::<4>::default().fits(Piece::at(Kind::T, 0, left, bottom));
        assert_eq!([fits(0, 0), fits(7, 0), fits(3, 99)], [true; 3]);
        assert_eq!([fits(-1, 0), fits(8, 0), fits(3, -1)], [false; 3]);
    }
}
