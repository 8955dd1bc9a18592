//! One player's side of a game, tick by tick.

use multicart_blocks::{Kind, Piece};
use multicart_sdk::{Event, Options, Repeat, Result, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::{
    Action, Assists, Bag, Deed, Falling, Field, Garbage, Gravity, Lock, Mode, OPENING_TICKS, Spin, Streak,
    VISIBLE_ROWS, spawn,
};

/// For this long after a hard drop, another is taken for a bouncing switch.
const BOUNCE_TICKS: u32 = 3;
/// For this long after a piece locks by itself, a hard drop is taken to have been meant for that piece.
const LATE_PRESS_TICKS: u32 = 6;
const DANGER_HEIGHT: i32 = 16;
const ROWS_A_LEVEL: u32 = 10;

/// A player's own settings, and the keys that they hold down.
#[derive(Debug, Serialize, Deserialize)]
pub struct Handling {
    sideways: Repeat<i32>,
    soft_drop_factor: u32,
    soft_dropping: bool,
    /// The ticks, with this one, in which a hard drop is ignored.
    drop_guard: u32,
    /// The ticks until gravity starts.
    opening: u32,
    #[serde(default, skip_serializing_if = "Assists::are_off")]
    assists: Assists,
}

impl Handling {
    pub fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            sideways: Repeat::new(options.number("das")?, options.number("arr")?),
            soft_drop_factor: options.number::<u16>("soft-drop")?.into(),
            soft_dropping: false,
            drop_guard: 0,
            opening: OPENING_TICKS,
            assists: Assists::new(options)?,
        })
    }

    fn press(&mut self, action: Action) {
        self.assists.press(action);
        match action {
            Action::Left => self.sideways.press(-1),
            Action::Right => self.sideways.press(1),
            Action::SoftDrop => self.soft_dropping = true,
            Action::HardDrop | Action::Rotate(_) | Action::Hold => {}
        }
    }

    fn release(&mut self, action: Action) {
        self.assists.release(action);
        match action {
            Action::Left => self.sideways.release(-1),
            Action::Right => self.sideways.release(1),
            Action::SoftDrop => self.soft_dropping = false,
            Action::HardDrop | Action::Rotate(_) | Action::Hold => {}
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Life {
    Alive,
    ToppedOut,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LastLock {
    pub lines: u32,
    pub spin: Spin,
}

/// Counts for the statistics.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub pieces: u32,
    pub keys: u32,
    /// Rows of attack, with those that only cancelled garbage.
    pub sent: u32,
}

impl Tally {
    /// In hundredths.
    pub fn pieces_a_second(&self, ticks: u32) -> i64 {
        i64::from(self.pieces) * i64::from(100 * TICKS_PER_SECOND) / i64::from(ticks.max(TICKS_PER_SECOND))
    }

    /// In hundredths.
    pub fn keys_a_piece(&self) -> i64 {
        i64::from(self.keys) * 100 / i64::from(self.pieces.max(1))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Well {
    pub mode: Mode,
    pub life: Life,
    pub field: Field,
    pub falling: Falling,
    pub bag: Bag,
    pub hold: Option<Kind>,
    pub can_hold: bool,
    pub level: u32,
    pub lines: u32,
    pub score: i64,
    pub streak: Streak,
    pub last_lock: LastLock,
    pub garbage: Garbage,
    /// How many of the lowest rows are the pile of Dig.
    pub to_dig: u32,
    pub handling: Handling,
    pub tally: Tally,
    /// Gravity is constant.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keeps_level: bool,
}

impl Well {
    /// Plays the events in order, then auto-repeat, gravity and the lock delay.
    pub fn tick<'a>(&mut self, events: impl Iterator<Item = Event<'a>>, tell: &mut impl FnMut(Deed)) {
        for event in events {
            match event {
                Event::Press(id) => {
                    Action::from_id(id).into_iter().for_each(|action| self.press(action, tell))
                }
                Event::Release(id) => {
                    Action::from_id(id).into_iter().for_each(|action| self.handling.release(action))
                }
                _ => {}
            }
            if self.life == Life::ToppedOut {
                return;
            }
        }
        let may_repeat = self.handling.assists.allow_repeat();
        if let Some((direction, steps)) = self.handling.sideways.tick().filter(|_| may_repeat) {
            self.shift(direction, steps, tell);
        }
        self.sink();
        if self.falling.settle(self.field.grid()) {
            self.handling.drop_guard = 1 + LATE_PRESS_TICKS;
            self.lock(None, tell);
        }
        self.handling.drop_guard = self.handling.drop_guard.saturating_sub(1);
        self.handling.opening = self.handling.opening.saturating_sub(1);
    }

    /// Plays a tick of a countdown that cannot be skipped. Nothing moves, but a held direction charges.
    pub fn wait<'a>(&mut self, events: impl Iterator<Item = Event<'a>>) {
        let handling = &mut self.handling;
        for event in events {
            match event {
                Event::Press(id) => Action::from_id(id).into_iter().for_each(|action| handling.press(action)),
                Event::Release(id) => {
                    Action::from_id(id).into_iter().for_each(|action| handling.release(action))
                }
                _ => {}
            }
        }
        handling.sideways.tick();
        handling.opening = handling.opening.saturating_sub(1);
    }

    /// Ends that countdown: initial hold and initial rotate act on the first piece.
    pub fn go(&mut self, tell: &mut impl FnMut(Deed)) {
        if self.can_hold && self.handling.assists.holds_at_once() {
            self.swap(self.falling.piece.kind, tell);
        } else {
            self.falling = Falling::new(self.turned_at_once(self.falling.piece));
        }
    }

    /// Whether the stack is close to the top.
    pub fn is_in_danger(&self) -> bool {
        self.field.grid().height() >= DANGER_HEIGHT
    }

    /// Tops out if the piece in play has no room.
    pub fn check_room(&mut self, tell: &mut impl FnMut(Deed)) {
        if !self.field.grid().fits(self.falling.piece) {
            self.top_out(tell);
        }
    }

    fn press(&mut self, action: Action, tell: &mut impl FnMut(Deed)) {
        self.tally.keys = self.tally.keys.saturating_add(1);
        self.handling.press(action);
        tell(Deed::Pressed(action));
        let grid = self.field.grid();
        match action {
            Action::Left => self.shift(-1, 1, tell),
            Action::Right => self.shift(1, 1, tell),
            Action::SoftDrop => self.score += i64::from(self.falling.fall(grid, 1)),
            Action::HardDrop if self.handling.drop_guard == 0 => {
                let rows = self.falling.fall(grid, u32::MAX);
                self.score += 2 * i64::from(rows);
                self.handling.drop_guard = 1 + BOUNCE_TICKS;
                self.lock(Some(rows), tell);
            }
            Action::Rotate(turn) => {
                if self.falling.turn(grid, turn) {
                    self.handling.assists.start_cut();
                    tell(if self.falling.spin == Spin::None { Deed::Turned } else { Deed::Spun });
                }
            }
            Action::Hold if self.can_hold => self.swap(self.falling.piece.kind, tell),
            Action::HardDrop | Action::Hold => {}
        }
    }

    /// Puts a piece in hold, and brings in the one that was there, or else the next.
    fn swap(&mut self, kind: Kind, tell: &mut impl FnMut(Deed)) {
        let kind = self.hold.replace(kind).unwrap_or_else(|| self.bag.deal());
        self.can_hold = false;
        tell(Deed::Held);
        self.bring_in(kind, tell);
    }

    fn shift(&mut self, direction: i32, steps: u32, tell: &mut impl FnMut(Deed)) {
        if (0..steps).take_while(|_| self.falling.shift(self.field.grid(), direction)).count() > 0 {
            tell(Deed::Shifted);
        }
    }

    fn sink(&mut self) {
        let (grid, gravity) = (self.field.grid(), Gravity::at(self.level));
        if self.handling.soft_dropping {
            self.score += i64::from(self.falling.sink(grid, gravity, self.handling.soft_drop_factor));
        } else if self.handling.opening == 0 {
            self.falling.sink(grid, gravity, 1);
        }
    }

    fn lock(&mut self, dropped: Option<i32>, tell: &mut impl FnMut(Deed)) {
        let (piece, spin, was_in_danger) = (self.falling.piece, self.falling.spin, self.is_in_danger());
        let above = Piece::at(piece.kind, piece.rotation, piece.left(), piece.bottom().max(VISIBLE_ROWS));
        let tucked = self.field.grid().dropped(above) != piece;
        self.field.place(piece);
        let rows = self.field.clear_rows();
        let clear = self.streak.lock(rows.count(), spin, self.field.grid().height() == 0);
        let points = clear.points() * i64::from(self.level);
        self.score += points;
        self.last_lock = LastLock { lines: clear.rows, spin };
        self.to_dig -= rows.iter().filter(|y| (*y as u32) < self.to_dig).count() as u32;
        self.tally.pieces = self.tally.pieces.saturating_add(1);
        (self.can_hold, self.handling.opening) = (true, 0);
        tell(Deed::Locked(Lock { piece, dropped, tucked, rows, clear, points }));

        if clear.rows > 0 {
            self.count_rows(clear.rows, tell);
            if self.mode == Mode::Versus {
                self.tally.sent = self.tally.sent.saturating_add(clear.attack());
                self.garbage.attack(clear.attack());
            }
        } else if let risen @ 1.. = self.garbage.rise(&mut self.field) {
            tell(Deed::Rose(risen));
        }

        if piece.bottom() >= VISIBLE_ROWS {
            self.top_out(tell);
        }
        let kind = self.bag.deal();
        if self.life == Life::Alive && self.handling.assists.holds_at_once() {
            self.swap(kind, tell);
        } else {
            self.bring_in(kind, tell);
        }
        if self.life == Life::Alive && self.is_in_danger() && !was_in_danger {
            tell(Deed::Endangered);
        }
    }

    fn count_rows(&mut self, rows: u32, tell: &mut impl FnMut(Deed)) {
        let levels = (self.lines % ROWS_A_LEVEL + rows) / ROWS_A_LEVEL;
        self.lines += rows;
        if levels > 0 && self.mode != Mode::Zen && !self.keeps_level {
            self.level += levels;
            tell(Deed::LevelledUp);
        }
    }

    fn bring_in(&mut self, kind: Kind, tell: &mut impl FnMut(Deed)) {
        self.falling = Falling::new(self.turned_at_once(spawn(self.field.grid(), kind)));
        self.handling.assists.start_cut();
        self.check_room(tell);
    }

    /// A new piece after initial rotate, if that applies and has room.
    fn turned_at_once(&self, piece: Piece) -> Piece {
        let turned =
            self.handling.assists.initial_turn().and_then(|turn| turn.apply(self.field.grid(), piece));
        turned.map_or(piece, |(turned, _)| turned)
    }

    fn top_out(&mut self, tell: &mut impl FnMut(Deed)) {
        if self.mode == Mode::Zen {
            self.field = Field::default();
            self.falling = Falling::new(spawn(self.field.grid(), self.falling.piece.kind));
            tell(Deed::Swept);
        } else {
            self.life = Life::ToppedOut;
        }
    }
}
