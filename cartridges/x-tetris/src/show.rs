//! What lately happened, as sound now and as notes for the view and the results. The rules never read it.

use multicart_blocks::{Piece, Rows};
use multicart_sdk::{Effects, Event, Outcome, Player};
use serde::{Deserialize, Serialize};

use crate::rules::{Field, Happening, Landing, Table};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Show {
    pub sides: [SideShow; 2],
    /// The tick of the latest drop, if there was one, which began this turn or ended the game.
    pub dropped: Option<u32>,
    /// The tick in which this turn's choice last changed, and the column that it left.
    pub changed: Option<(u32, i32)>,
    pub warned: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SideShow {
    pub change: Option<Change>,
    /// How many pieces cleared no row, one row, and so on.
    pub tally: [u32; 5],
    /// The tick of the latest clear, and its rows.
    pub cleared: Option<(u32, Rows)>,
    /// The mouse has moved since the player last pressed a key.
    pub uses_mouse: bool,
}

impl SideShow {
    pub fn note_device(&mut self, event: Event) {
        match event {
            Event::Point(..) => self.uses_mouse = true,
            Event::Press(action) => self.uses_mouse = action == "pointer",
            _ => {}
        }
    }

    pub fn pieces(&self) -> i64 {
        self.tally.iter().copied().map(i64::from).sum()
    }

    pub fn rows(&self) -> i64 {
        self.tally.iter().zip(0..).map(|(&pieces, rows)| i64::from(pieces) * rows).sum()
    }
}

/// The latest change to a field.
#[derive(Debug, Serialize, Deserialize)]
pub struct Change {
    pub tick: u32,
    pub before: Field,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Cause {
    /// This piece came to rest.
    Drop(Piece),
    /// This many rows were inverted.
    Inversion(u32),
}

/// Who did something, when, and from which column.
#[derive(Clone, Copy)]
pub struct Moment {
    pub player: Player,
    pub tick: u32,
    pub column: i32,
}

impl Show {
    /// `table` is as the happening left it.
    pub fn note(&mut self, happening: Happening, moment: Moment, table: &Table, effects: &mut Effects) {
        let Moment { player, tick, column } = moment;
        let pan = if table.sides.len() == 1 { 0.0 } else { [-0.4, 0.4][player.index()] };
        if matches!(happening, Happening::Shifted | Happening::Rotated | Happening::Picked) {
            let left = table.side().choice.left();
            self.changed = Some((tick, if matches!(happening, Happening::Shifted) { column } else { left }));
        }
        match happening {
            Happening::Shifted => _ = effects.sound("shift.tune").pan(pan),
            Happening::Rotated => _ = effects.sound("rotate.tune").pan(pan),
            Happening::Picked => _ = effects.sound("pick.tune").pan(pan),
            Happening::Refused => _ = effects.sound("refuse.tune").pan(pan),
            Happening::Warned => {
                self.warned = tick;
                effects.sound("warning.tune").pan(pan);
                effects.rumble(player, 0.5, 150);
            }
            Happening::Failed => self.dropped = Some(tick),
            Happening::Landed(landing) => self.landed(*landing, moment, pan, effects),
        }
        match table.outcome {
            Outcome::Playing => {}
            Outcome::Failed => _ = effects.sound("game-over.tune"),
            Outcome::Draw => _ = effects.sound("draw.tune"),
            _ => _ = effects.sound("victory.tune"),
        }
        if table.has_failed() {
            effects.rumble(table.turn, 0.9, 450);
        }
    }

    fn landed(
        &mut self,
        landing: Landing,
        Moment { player, tick, .. }: Moment,
        pan: f32,
        effects: &mut Effects,
    ) {
        let Landing { piece, before, cleared, inverted } = landing;
        let (side, rows) = (&mut self.sides[player.index()], cleared.count());
        side.change = Some(Change { tick, before, cause: Cause::Drop(piece) });
        side.tally[rows as usize] += 1;
        effects.sound("drop.tune").pan(pan);
        effects.rumble(player, 0.2 + 0.15 * rows as f32, 60 + 50 * rows);
        if rows > 0 {
            side.cleared = Some((tick, cleared));
            effects.sound(&format!("clear-{rows}.tune")).pan(pan);
        }
        if let Some(before) = inverted {
            self.sides[player.other().index()].change =
                Some(Change { tick, before, cause: Cause::Inversion(rows) });
            effects.sound("inversion.tune").pan(-pan);
            effects.rumble(player.other(), 0.8, 700);
        }
        (self.dropped, self.changed) = (Some(tick), None);
    }
}
