//! The CPU players. Each makes up its mind, then taps its way to the move at a pace that an eye can follow.

mod beam;
mod classic;
mod expert;
mod prospect;

use std::task::Poll;

use multicart_blocks::Piece;
use multicart_sdk::{Bot, Controls, Player, Seat};

use self::expert::Expert;
use crate::{XTetris, rules::Table, stock::Stock};

/// The ticks of a turn before the first tap, between taps, and with the ghost in place before the drop.
const FIRST_TAP: u32 = 16;
const BETWEEN_TAPS: u32 = 5;
const BEFORE_DROP: u32 = 14;
/// No turn is shorter, so that the last one's rows have time to go.
const SHORTEST_TURN: u32 = 54;

pub struct Cpu {
    player: Player,
    /// The classic CPU needs no memory.
    expert: Option<Expert>,
    turn: Option<Turn>,
}

struct Turn {
    /// Every drop changes the stock, so this tells one turn from the next.
    stock: Stock,
    ticks: u32,
    last_tap: u32,
    goal: Poll<Piece>,
}

impl Cpu {
    pub fn new(seat: &Seat) -> Option<Self> {
        let expert = match seat.level.as_str() {
            "classic" => None,
            "expert" => Some(Expert::new(seat.seed)),
            _ => return None,
        };
        Some(Self { player: seat.player, expert, turn: None })
    }
}

impl Bot<XTetris> for Cpu {
    fn think(&mut self, game: &XTetris, controls: &mut Controls) {
        let table = &game.table;
        if table.turn != self.player {
            return;
        }
        self.turn.take_if(|turn| turn.stock != table.stock);
        let turn = self.turn.get_or_insert_with(|| {
            if let Some(expert) = &mut self.expert {
                expert.begin_turn(table);
            }
            Turn { stock: table.stock, ticks: 0, last_tap: 0, goal: Poll::Pending }
        });
        turn.ticks += 1;
        if turn.goal.is_pending() {
            let goal = self.expert.as_mut().map_or_else(|| Poll::Ready(classic::choose(table)), Expert::work);
            turn.goal = goal.map(|goal| goal.unwrap_or(table.side().choice));
        }
        let Poll::Ready(goal) = turn.goal else { return };
        let action = step_towards(goal, table);
        let (earliest, pause) =
            if action == "drop" { (SHORTEST_TURN, BEFORE_DROP) } else { (FIRST_TAP, BETWEEN_TAPS) };
        if turn.ticks >= earliest.max(turn.last_tap + pause) {
            turn.last_tap = turn.ticks;
            controls.tap(action);
        }
    }
}

fn step_towards(goal: Piece, table: &Table) -> &'static str {
    let choice = table.side().choice;
    let others = || table.stock.after(choice.kind);
    match others().position(|kind| kind == goal.kind) {
        Some(steps) if steps * 2 < others().count() => "next-piece",
        Some(_) => "previous-piece",
        None if choice.rotation != goal.rotation => "rotate",
        None if choice.left() > goal.left() => "left",
        None if choice.left() < goal.left() => "right",
        None => "drop",
    }
}
