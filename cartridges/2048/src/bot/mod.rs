//! The `expert` bot. It is shown the board and nothing else, so it cannot know the next tile.

mod grid;
mod search;

use multicart_sdk::{Bot, Controls};

use self::{
    grid::Packed,
    search::{Memory, Search},
};
use crate::{
    Twenty48,
    board::{Board, Direction},
};

/// The fewest ticks from one move to the next: a slide can finish, and an eye can follow.
const PACE: u32 = 9;

pub struct Expert {
    /// The board being thought about, and how far that has come.
    thought: Option<(Board, Thought)>,
    memory: Memory,
    waited: u32,
}

enum Thought {
    Packed(Search<Packed>),
    Plain(Search<Board>),
    Done(Direction),
}

impl Expert {
    pub fn new() -> Self {
        grid::prepare_tables();
        Self { thought: None, memory: Memory::default(), waited: 0 }
    }
}

impl Bot<Twenty48> for Expert {
    fn think(&mut self, game: &Twenty48, controls: &mut Controls) {
        let board = game.table.board;
        self.thought.take_if(|(about, _)| *about != board);
        let (_, thought) = self.thought.get_or_insert_with(|| {
            self.memory.clear();
            let thought = match Packed::new(&board) {
                Some(packed) => Thought::Packed(Search::new(packed, &board)),
                None => Thought::Plain(Search::new(board, &board)),
            };
            (board, thought)
        });
        let answer = match thought {
            Thought::Packed(search) => search.work(&mut self.memory),
            Thought::Plain(search) => search.work(&mut self.memory),
            Thought::Done(direction) => Some(*direction),
        };
        self.waited += 1;
        let Some(direction) = answer else { return };
        *thought = Thought::Done(direction);
        if self.waited >= PACE {
            self.waited = 0;
            controls.tap(direction.action());
        }
    }
}
