//! Every place that a piece can be steered to, with tucks and spins, and the first key on the way there.

use multicart_blocks::{COLUMNS, Kind, Piece};

use crate::rules::{Action, Grid, Spin, Turn};

/// The keys that steer, with those that are best pressed early first.
const STEERING: [Action; 5] = [
    Action::Rotate(Turn::Clockwise),
    Action::Rotate(Turn::Anticlockwise),
    Action::Left,
    Action::Right,
    Action::SoftDrop,
];

/// A piece, and the spin that it would score by locking where it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub piece: Piece,
    pub spin: Spin,
}

impl Place {
    pub fn new(piece: Piece) -> Self {
        Self { piece, spin: Spin::None }
    }

    /// The same cells in the lowest state that has them, so that equal landings compare equal.
    fn plainest(self) -> Self {
        let Piece { kind, rotation, .. } = self.piece;
        let looks = match kind {
            Kind::O => 1,
            Kind::I | Kind::S | Kind::Z => 2,
            Kind::J | Kind::L | Kind::T => return self,
        };
        Self { piece: Piece::at(kind, rotation % looks, self.piece.left(), self.piece.bottom()), ..self }
    }
}

/// A set of places of one piece, as a bit for each row.
#[derive(Default)]
struct Places([[[u64; COLUMNS as usize]; 4]; 3]);

impl Places {
    /// Says whether the place is new.
    fn insert(&mut self, Place { piece, spin }: Place) -> bool {
        let rows = &mut self.0[spin as usize][usize::from(piece.rotation)][piece.left() as usize];
        let before = *rows;
        *rows |= 1 << piece.bottom();
        *rows != before
    }
}

/// A stack to steer over.
pub struct Terrain<'a> {
    grid: &'a Grid,
    height: i32,
    /// The rows that a piece falls between two keys.
    sink: i32,
}

impl<'a> Terrain<'a> {
    pub fn new(grid: &'a Grid, sink: i32) -> Self {
        Self { grid, height: grid.height(), sink }
    }

    /// Gives each landing once, nearest first, with the first key of a shortest way there.
    /// [`Action::SoftDrop`] stands for falling all the way without locking.
    pub fn explore(&self, start: Place, mut land: impl FnMut(Place, Action)) {
        if !self.grid.fits(start.piece) {
            return;
        }
        let (mut seen, mut landed) = (Places::default(), Places::default());
        let mut queue = Vec::with_capacity(128);
        seen.insert(start);
        queue.push((start, None));
        let mut index = 0;
        while let Some(&(place, first)) = queue.get(index) {
            index += 1;
            let rest = self.fall(place, i32::MAX);
            if landed.insert(rest.plainest()) {
                land(rest.plainest(), first.unwrap_or(Action::HardDrop));
            }
            for key in STEERING {
                let next = if key == Action::SoftDrop { Some(rest) } else { self.steer(place, key) };
                if let Some(next) = next.filter(|next| seen.insert(*next)) {
                    queue.push((next, first.or(Some(key))));
                }
            }
        }
    }

    /// Where the piece is after falling at most this many rows.
    pub fn fall(&self, place: Place, rows: i32) -> Place {
        let mut fallen = (place.piece.bottom() - self.height).clamp(0, rows);
        while fallen < rows && self.grid.fits(place.piece.moved(0, -fallen - 1)) {
            fallen += 1;
        }
        if fallen == 0 { place } else { Place::new(place.piece.moved(0, -fallen)) }
    }

    fn steer(&self, Place { piece, .. }: Place, key: Action) -> Option<Place> {
        let (piece, spin) = match key {
            Action::Rotate(_) if piece.kind == Kind::O => None,
            Action::Rotate(turn) => turn.apply(self.grid, piece),
            _ => {
                let piece = piece.moved(if key == Action::Left { -1 } else { 1 }, 0);
                self.grid.fits(piece).then_some((piece, Spin::None))
            }
        }?;
        Some(self.fall(Place { piece, spin }, self.sink))
    }
}
