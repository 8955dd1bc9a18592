//! The rules: choosing a piece, dropping it, scoring, inversions and the end.

use multicart_blocks::{COLUMNS, Kind, Piece, Rows, Tile};
use multicart_sdk::{Digest, Outcome, Player};
use serde::{Deserialize, Serialize};

use crate::stock::Stock;

/// The height of a field.
pub const ROWS: i32 = 15;
/// What one piece scores for clearing this many rows.
pub const POINTS: [i64; 5] = [0, 1, 3, 6, 12];
/// All 140 pieces of a game for one, cleared four rows at a time.
pub const PERFECT_SCORE: i64 = 168;
/// Clearing this many rows or more inverts as many of the opponent's.
pub const INVERTING_ROWS: u32 = 3;

pub type Field = multicart_blocks::Field<{ ROWS as usize }>;
pub type Grid = multicart_blocks::Grid<{ ROWS as usize }>;

/// A piece waiting just above the field, shifted inside the walls if need be.
pub fn waiting(kind: Kind, rotation: u8, column: i32) -> Piece {
    Piece::at(kind, rotation, column.clamp(0, COLUMNS - kind.shape(rotation).width), ROWS)
}

/// Whether a piece that has come to rest is wholly within the field.
pub fn is_within(piece: Piece) -> bool {
    piece.top() < ROWS
}

/// Every way to choose one kind of piece, by column and then rotation.
pub fn choices(kind: Kind) -> impl Iterator<Item = Piece> {
    let all =
        (0..COLUMNS).flat_map(move |column| (0..4).map(move |turns| Piece::at(kind, turns, column, ROWS)));
    all.filter(|piece| piece.left() + piece.shape().width <= COLUMNS)
}

/// Where each move that fits comes to rest, by piece, column and rotation.
pub fn placements(grid: &Grid, stock: Stock) -> impl Iterator<Item = Piece> {
    stock.kinds().flat_map(choices).map(|piece| grid.dropped(piece)).filter(|&piece| is_within(piece))
}

/// The rows that a resting piece makes full.
pub fn rows_filled(mut grid: Grid, piece: Piece) -> Rows {
    grid.place(piece);
    grid.full_rows()
}

/// Swaps empty and filled in the lowest rows. Rows that this makes full are left for the caller to clear.
pub fn invert(field: &mut Field, rows: u32) {
    for (x, y) in (0..rows as i32).flat_map(|y| (0..COLUMNS).map(move |x| (x, y))) {
        field.set(x, y, field.get(x, y).is_none().then_some(Tile::Plain));
    }
}

/// One player's part of the game.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Side {
    pub field: Field,
    /// It is always [`waiting`].
    pub choice: Piece,
    pub score: i64,
}

impl Default for Side {
    fn default() -> Self {
        Self { field: Field::default(), choice: waiting(Kind::I, 0, 3), score: 0 }
    }
}

impl Side {
    /// Where the choice would come to rest.
    pub fn ghost(&self) -> Piece {
        self.field.grid().dropped(self.choice)
    }
}

/// What a player can do in a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Shift(i32),
    /// Moves the leftmost cell to this column.
    Aim(i32),
    Rotate,
    RotateBack,
    Next,
    Previous,
    Pick(Kind),
    Drop,
}

/// What came of an action.
#[derive(Debug)]
pub enum Happening {
    Shifted,
    Rotated,
    Picked,
    /// It changed nothing: a wall, or no such piece in stock.
    Refused,
    /// The drop does not fit, and a second press will lose the game.
    Warned,
    Failed,
    Landed(Box<Landing>),
}

#[derive(Debug)]
pub struct Landing {
    pub piece: Piece,
    /// The field that it fell into.
    pub before: Field,
    pub cleared: Rows,
    /// The opponent's field as it was, if its rows were inverted.
    pub inverted: Option<Field>,
}

/// The whole game, as the rules see it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Table {
    /// One for each player.
    pub sides: Vec<Side>,
    pub stock: Stock,
    pub turn: Player,
    /// The last action was a drop that does not fit.
    pub warned: bool,
    pub outcome: Outcome,
}

impl Table {
    /// The side whose turn it is.
    pub fn side(&self) -> &Side {
        &self.sides[self.turn.index()]
    }

    /// The side that waits, in a game for two.
    pub fn opponent(&self) -> Option<&Side> {
        self.sides.get(self.turn.other().index())
    }

    /// Acts for the player whose turn it is, in a game that is not over.
    pub fn act(&mut self, action: Action) -> Happening {
        let warned = std::mem::take(&mut self.warned);
        let old = self.side().choice;
        let with_kind = |kind: Option<Kind>| waiting(kind.unwrap_or(old.kind), old.rotation, old.left());
        let (new, happening) = match action {
            Action::Drop => return self.drop_choice(warned),
            Action::Shift(step) => (waiting(old.kind, old.rotation, old.left() + step), Happening::Shifted),
            Action::Aim(column) => (waiting(old.kind, old.rotation, column), Happening::Shifted),
            Action::Rotate => (waiting(old.kind, old.rotation + 1, old.turned(1).left()), Happening::Rotated),
            Action::RotateBack => {
                (waiting(old.kind, old.rotation + 3, old.turned(3).left()), Happening::Rotated)
            }
            Action::Next => (with_kind(self.stock.after(old.kind).next()), Happening::Picked),
            Action::Previous => (with_kind(self.stock.after(old.kind).next_back()), Happening::Picked),
            Action::Pick(kind) => {
                (with_kind((self.stock.count(kind) > 0).then_some(kind)), Happening::Picked)
            }
        };
        self.sides[self.turn.index()].choice = new;
        if new == old { Happening::Refused } else { happening }
    }

    fn drop_choice(&mut self, warned: bool) -> Happening {
        let side = &mut self.sides[self.turn.index()];
        let piece = side.ghost();
        if !is_within(piece) {
            if warned {
                self.fail();
                return Happening::Failed;
            }
            self.warned = true;
            return Happening::Warned;
        }
        let before = side.field.clone();
        side.field.place(piece);
        let cleared = side.field.clear_rows();
        side.score = side.score.saturating_add(POINTS[cleared.count() as usize]);
        self.stock.take(piece.kind);
        let mut inverted = None;
        if let Some(opponent) = self.sides.get_mut(self.turn.other().index()) {
            if cleared.count() >= INVERTING_ROWS {
                inverted = Some(opponent.field.clone());
                invert(&mut opponent.field, cleared.count());
                opponent.field.clear_rows();
            }
            self.turn = self.turn.other();
        }
        self.begin_turn();
        Happening::Landed(Box::new(Landing { piece, before, cleared, inverted }))
    }

    /// Ends the game if no move can be made, and moves a choice that has run out on to the next piece.
    pub fn begin_turn(&mut self) {
        if self.stock.total() == 0 {
            self.outcome = match &self.sides[..] {
                [one, two] if one.score > two.score => Outcome::Winner(Player::ONE),
                [one, two] if one.score < two.score => Outcome::Winner(Player::TWO),
                [_, _] => Outcome::Draw,
                _ => Outcome::Completed,
            };
            return;
        }
        if self.stock.count(self.side().choice.kind) == 0 {
            self.act(Action::Next);
        }
        if placements(self.side().field.grid(), self.stock).next().is_none() {
            self.fail();
        }
    }

    fn fail(&mut self) {
        self.outcome =
            if self.opponent().is_some() { Outcome::Winner(self.turn.other()) } else { Outcome::Failed };
    }

    /// Whether the game ended because the player whose turn it is could not place a piece.
    pub fn has_failed(&self) -> bool {
        self.outcome.is_over() && self.stock.total() > 0
    }

    /// Leaves out which piece each block came from, which only colours it.
    pub fn digest(&self, digest: &mut Digest) {
        for side in &self.sides {
            digest.add(&side.field.grid().0).add(&(
                side.choice.kind,
                side.choice.rotation,
                side.choice.left(),
            ));
        }
        digest.add(&self.stock).add(&self.turn).add(&self.warned);
    }
}
