//! The CPU players: they think for a few ticks, then steer with taps, which no handling option changes.

mod judge;
mod moves;
mod search;

use multicart_sdk::{Bot, Controls, Player, Rng, Seat};

use self::{
    judge::Taste,
    moves::{Place, Terrain},
    search::{Choice, Drift, Mind, Search},
};
use crate::{
    Tetris,
    rules::{Action, Gravity, Mode, Well},
};

/// The work of one tick, in futures looked past.
const FUTURES_A_TICK: u32 = 14;

/// What sets one level apart from another. Times are in ticks.
#[derive(Debug, Clone, Copy)]
struct Skill {
    mind: Mind,
    /// The least time that it takes over a piece.
    pace: u32,
    /// The least time before its first key.
    reaction: u32,
    key_gap: u32,
    /// How many pieces in a hundred it misjudges.
    mistakes: u32,
}

impl Skill {
    /// How far off a misjudged value may be: enough to leave a hole, too little to throw the game.
    const MISJUDGEMENT: i64 = 600;

    fn of(level: &str) -> Option<Self> {
        let (taste, depth, width, pace, mistakes) = match level {
            "easy" => (&Taste::TIDY, 1, 1, 86, 20),
            "normal" => (&Taste::STACKER, 2, 4, 54, 3),
            "hard" => (&Taste::SPINNER, 3, 8, 34, 0),
            "expert" => (&Taste::SPINNER, 5, 20, 20, 0),
            _ => return None,
        };
        let mind = Mind { taste, depth, width, holds: depth > 1 };
        Some(Self { mind, pace, reaction: pace / 4, key_gap: pace / 10, mistakes })
    }

    /// Hurries the hands as gravity grows, and in a race cares for nothing but clearing rows.
    fn suited_to(mut self, well: &Well) -> Self {
        let ticks_a_row = Gravity::at(well.level).ticks_a_row();
        self.reaction = self.reaction.min(ticks_a_row);
        self.key_gap = self.key_gap.min(ticks_a_row / 2).max(1);
        if well.mode.is_race() || ticks_a_row == 0 {
            self.mind.taste = &Taste::TIDY;
        }
        self
    }
}

pub struct Cpu {
    player: Player,
    skill: Skill,
    rng: Rng,
    plan: Option<Plan>,
}

/// The bot's work on one piece.
struct Plan {
    /// How many pieces had locked before this one.
    piece: u32,
    skill: Skill,
    drift: Drift,
    search: Search,
    thinking: bool,
    age: u32,
    next_key: u32,
}

impl Cpu {
    pub fn new(seat: &Seat) -> Option<Self> {
        Some(Self {
            player: seat.player,
            skill: Skill::of(&seat.level)?,
            rng: Rng::new(seat.seed),
            plan: None,
        })
    }
}

impl Bot<Tetris> for Cpu {
    fn think(&mut self, game: &Tetris, controls: &mut Controls) {
        let Some(well) = game.round.wells.get(self.player.index()) else { return };
        // A press cuts the countdown short. Alone, the bot starts the clock before it thinks; an opponent gets to wait.
        if game.round.countdown > 0 {
            if well.mode != Mode::Versus {
                controls.tap(Action::SoftDrop.id());
            }
            return;
        }
        self.plan.take_if(|plan| plan.piece != well.tally.pieces);
        let plan = self.plan.get_or_insert_with(|| Plan::new(well, self.skill.suited_to(well)));
        plan.age += 1;
        if plan.thinking && plan.search.advance(FUTURES_A_TICK) {
            plan.thinking = false;
            if self.rng.chance(plan.skill.mistakes, 100) {
                for Choice { merit: (_, value), .. } in &mut plan.search.choices {
                    *value += self.rng.range(0..=Skill::MISJUDGEMENT) as i32;
                }
            }
        }
        if !plan.thinking && plan.age >= plan.next_key {
            plan.press(well, controls);
        }
    }
}

impl Plan {
    fn new(well: &Well, skill: Skill) -> Self {
        let fall = |ticks| Gravity::at(well.level).pull(ticks, &mut 0) as i32;
        let thinking = 1 + (skill.mind.depth - 1) * skill.mind.width as u32 / FUTURES_A_TICK;
        let drift =
            Drift { before_first_key: fall(thinking.max(skill.reaction)), between_keys: fall(skill.key_gap) };
        let search = Search::new(well, skill.mind, drift);
        Self {
            piece: well.tally.pieces,
            skill,
            drift,
            search,
            thinking: true,
            age: 0,
            next_key: skill.reaction,
        }
    }

    fn press(&mut self, well: &Well, controls: &mut Controls) {
        match self.key(well) {
            Action::HardDrop if self.age < self.skill.pace => {}
            Action::SoftDrop => {
                let piece = well.falling.piece;
                let rows = piece.y - well.field.grid().dropped(piece).y;
                // Quicker hands tap more often, up to the four taps that a tick takes.
                let taps = (8 / self.skill.key_gap).clamp(1, 4);
                (0..rows.min(taps as i32)).for_each(|_| controls.tap(Action::SoftDrop.id()));
            }
            key => {
                controls.tap(key.id());
                self.next_key = self.age + self.skill.key_gap;
                if key == Action::Hold {
                    self.search.choices.retain_mut(|choice| std::mem::take(&mut choice.hold));
                }
            }
        }
    }

    /// The next key towards the best choice that is still in reach. Working it out afresh for each key is what
    /// copes with a piece that fell further than expected.
    fn key(&self, well: &Well) -> Action {
        let choices = &self.search.choices;
        let held =
            choices.iter().filter(|choice| choice.hold && well.can_hold).map(|choice| choice.merit).max();
        let mut best = (held, if held.is_some() { Action::Hold } else { Action::HardDrop });
        let start = Place { piece: well.falling.piece, spin: well.falling.spin };
        Terrain::new(well.field.grid(), self.drift.between_keys).explore(start, |place, key| {
            let choice = choices.iter().find(|choice| !choice.hold && choice.place == place);
            let merit = choice.map(|choice| choice.merit);
            if merit > best.0 {
                best = (merit, key);
            }
        });
        best.1
    }
}
