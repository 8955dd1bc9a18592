//! A game as JSON: what `inspect` shows, and what a start position may set.

use std::{fmt::Display, ops::RangeInclusive};

use multicart_blocks::{COLUMNS, Kind, Piece, Tile};
use multicart_sdk::{Json, Player, Result, Rng, Setup, json, millis_to_ticks};
use serde::{Deserialize, Serialize};

use crate::rules::{
    Bag, DIG_ROWS, Falling, Field, Garbage, Handling, LastLock, Life, Mode, OPENING_TICKS, ROWS, Round,
    Streak, Variant, Well, spawn,
};

// These leave room for a day of play at any speed before a count overflows.
const MOST_POINTS: i64 = 1_000_000_000_000_000;
const MOST_MILLIS: i64 = 24 * 60 * 60 * 1000;
const MOST_LINES: i64 = 1_000_000;
const MOST_LEVELS: i64 = 100_000;
const MOST_COMBO: i64 = 10_000;
const MOST_ATTACK: i64 = 100;

/// One well. Whatever is left out is as in a new game.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Position {
    board: Option<Field>,
    piece: Option<Placed>,
    queue: String,
    hold: Option<Kind>,
    can_hold: Option<bool>,
    level: Option<i64>,
    lines: i64,
    combo: Option<i64>,
    back_to_back: bool,
    last_lock: Option<LastLock>,
    #[serde(skip_serializing_if = "Option::is_none")]
    garbage: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<Box<Position>>,
    #[serde(skip_serializing)]
    scores: Option<Vec<i64>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Placed {
    kind: Kind,
    #[serde(default)]
    rotation: u8,
    /// Without them, the piece is where it would spawn.
    cells: Option<Vec<(i32, i32)>>,
}

/// Starts a game, from the setup's position if it has one.
pub fn start(setup: &Setup) -> Result<Round> {
    let mode = Mode::from_id(setup.mode())?;
    let mut position: Position = setup.position()?.unwrap_or_default();
    let scores = position.scores.take();
    let positions = match (position.opponent.take(), mode) {
        (opponent, Mode::Versus) => vec![position, *opponent.unwrap_or_default()],
        (None, _) => vec![position],
        (Some(_), _) => return Err(bad("only Versus has an opponent")),
    };
    if positions.iter().any(|position| position.opponent.is_some() || position.scores.is_some()) {
        return Err(bad("opponent and scores belong at the top, not inside the opponent"));
    }
    let wells = positions.into_iter().zip(Player::BOTH).map(|(position, player)| {
        position.into_well(setup, mode, player).map_err(|error| match player {
            Player::ONE => error,
            _ => format!("{error} (in the opponent)").into(),
        })
    });
    let (wells, variant) = (wells.collect::<Result<_>>()?, Variant::new(mode, setup.options())?);
    let mut round = Round { mode, wells, countdown: OPENING_TICKS, clock: 0, variant };
    if let Some(scores) = scores {
        set_scores(&mut round, &scores)?;
    }
    Ok(round)
}

/// Shows all that the players can see, and no more.
pub fn describe(round: &Round) -> Json {
    let opponent = round.wells.get(1).map(|well| Box::new(Position::of(well)));
    json!(Position { opponent, ..Position::of(&round.wells[0]) })
}

fn set_scores(round: &mut Round, scores: &[i64]) -> Result<()> {
    if scores.len() != round.wells.len() {
        return Err(bad(format_args!("scores needs one number a player, {} in all", round.wells.len())));
    }
    for (well, score) in round.wells.iter_mut().zip(scores) {
        if round.mode.is_race() {
            round.clock = millis_to_ticks(within("a time", *score, 0..=MOST_MILLIS)? as u32);
        } else {
            well.score = within("a score", *score, 0..=MOST_POINTS)?;
        }
    }
    Ok(())
}

impl Position {
    fn of(well: &Well) -> Self {
        let piece = well.falling.piece;
        Self {
            board: Some(well.field.clone()),
            piece: Some(Placed {
                kind: piece.kind,
                rotation: piece.rotation,
                cells: Some(sorted_cells(piece)),
            }),
            queue: well.bag.previews().map(Kind::letter).iter().collect(),
            hold: well.hold,
            can_hold: Some(well.can_hold),
            level: Some(well.level.into()),
            lines: well.lines.into(),
            combo: Some(well.streak.combo.into()),
            back_to_back: well.streak.back_to_back,
            last_lock: Some(well.last_lock),
            garbage: (well.mode == Mode::Versus).then(|| well.garbage.waiting().map(i64::from).collect()),
            opponent: None,
            scores: None,
        }
    }

    fn into_well(self, setup: &Setup, mode: Mode, player: Player) -> Result<Well> {
        // Both players' generators start alike, so that both get the same pieces and the same gaps.
        let mut rng = setup.rng();
        let mut garbage = Garbage::new(Rng::new(rng.bits()));
        let queue = self.queue.chars().map(Kind::try_from).collect::<Result<_>>();
        let mut bag = Bag::new(queue.map_err(|error| bad(format_args!("in the queue, {error}")))?, rng);
        let field = match self.board {
            None if mode == Mode::Dig => garbage.pile(DIG_ROWS),
            board => board.unwrap_or_default(),
        };
        for rows in self.garbage.unwrap_or_default() {
            if mode != Mode::Versus {
                return Err(bad("only Versus has garbage"));
            }
            garbage.receive(within("an attack", rows, 1..=MOST_ATTACK)? as u32);
        }
        let piece = match self.piece {
            Some(placed) => placed.on(&field)?,
            None => spawn(field.grid(), bag.deal()),
        };
        let options = setup.options_of(player);
        let level = self.level.map_or_else(|| options.number("level"), Ok)?;
        let pile = field.blocks().filter(|(_, _, tile)| mode == Mode::Dig && *tile == Tile::Plain);
        let mut well = Well {
            mode,
            life: Life::Alive,
            to_dig: pile.last().map_or(0, |(_, y, _)| y as u32 + 1),
            field,
            falling: Falling::new(piece),
            bag,
            hold: self.hold,
            can_hold: self.can_hold.unwrap_or(true),
            level: within("level", level, 1..=MOST_LEVELS)? as u32,
            lines: within("lines", self.lines, 0..=MOST_LINES)? as u32,
            score: 0,
            streak: Streak {
                combo: within("combo", self.combo.unwrap_or(-1), -1..=MOST_COMBO)? as i32,
                back_to_back: self.back_to_back,
            },
            last_lock: self.last_lock.unwrap_or_default(),
            garbage,
            handling: Handling::new(options)?,
            tally: Default::default(),
            keeps_level: mode.keeps_level(options)?,
        };
        well.check_room(&mut |_| {});
        Ok(well)
    }
}

impl Placed {
    /// The piece must be clear of the stack, unless it has just spawned into it, which ends the game.
    fn on(self, field: &Field) -> Result<Piece> {
        let (kind, spawned) = (self.kind, spawn(field.grid(), self.kind));
        let rotation = within("rotation", self.rotation.into(), 0..=3)? as u8;
        let mut cells = self.cells.unwrap_or_else(|| sorted_cells(spawned.turned(rotation)));
        let inside = |(x, y): &(i32, i32)| (0..COLUMNS).contains(x) && (0..ROWS as i32).contains(y);
        if let Some((x, y)) = cells.iter().find(|cell| !inside(cell)) {
            return Err(bad(format_args!("the piece's cell [{x}, {y}] is outside the field")));
        }
        cells.sort_unstable();
        let (left, bottom) = (cells.iter().map(|cell| cell.0).min(), cells.iter().map(|cell| cell.1).min());
        let piece = Piece::at(kind, rotation, left.unwrap_or(0), bottom.unwrap_or(0));
        if sorted_cells(piece) != cells {
            Err(bad(format_args!("the piece's cells are not the shape of {kind} in rotation {rotation}")))
        } else if !field.grid().fits(piece) && piece != spawned {
            Err(bad("the piece overlaps the board"))
        } else {
            Ok(piece)
        }
    }
}

fn sorted_cells(piece: Piece) -> Vec<(i32, i32)> {
    let mut cells = piece.cells().to_vec();
    cells.sort_unstable();
    cells
}

fn within(name: &str, value: i64, range: RangeInclusive<i64>) -> Result<i64> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(bad(format_args!("{name} must be from {} to {}, not {value}", range.start(), range.end())))
}

fn bad(why: impl Display) -> multicart_sdk::Error {
    format!("bad position: {why}").into()
}
