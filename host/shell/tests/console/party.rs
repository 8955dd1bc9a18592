//! A game for one to four that shows all that it is given.

use multicart_sdk::{
    Bot, Canvas, Color, Controls, Digest, Effects, Event, Game, Input, Outcome, Player, Seat, Setup, Status,
    Unit,
};
use serde::{Deserialize, Serialize};

/// The default actions do this: A scores and passes the turn, B ends the game with a win, Up unlocks a level, and Down
/// starts the typing, which Enter ends.
const MANIFEST: &str = "id = 'party'\ntitle = 'Party'\nlibrary = 'party'\nbots = ['easy', 'hard']
option = [{ id = 'speed', range = [1, 9], per_player = true }]
axis = [{ id = 'aim', stick = 'right', keys = ['J', 'L', 'I', 'K'] }]";

/// With one mode, which has these keys, and with more lines.
pub fn manifest(mode: &str, more: &str) -> String {
    format!("{MANIFEST}\nmode = [{{ {mode} }}]\n{more}")
}

#[derive(Default, Serialize, Deserialize)]
struct Guest {
    points: i64,
    speed: i64,
    aim: (f32, f32),
    text: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Party {
    guests: Vec<Guest>,
    ticks: i64,
    level: u32,
    typing: bool,
    turn: Option<Player>,
    winner: Option<Player>,
    is_race: bool,
}

struct Idler;

impl Bot<Party> for Idler {
    fn think(&mut self, game: &Party, controls: &mut Controls) {
        if game.ticks == 5 {
            controls.tap("up");
        }
    }
}

impl Game for Party {
    fn new(setup: &Setup) -> multicart_sdk::Result<Self> {
        let guest =
            |player| Ok(Guest { speed: setup.options_of(player).number("speed")?, ..Guest::default() });
        Ok(Self {
            guests: setup.players().map(guest).collect::<multicart_sdk::Result<_>>()?,
            level: setup.progress()?.unwrap_or(0),
            turn: (setup.mode() == "turns").then_some(Player::ONE),
            is_race: setup.mode() == "race",
            ..Self::default()
        })
    }

    fn update(&mut self, input: &Input, effects: &mut Effects) {
        self.ticks += 1;
        let count = self.guests.len();
        for (player, guest) in Player::ALL.into_iter().zip(&mut self.guests) {
            guest.aim = input.player(player).axis("aim");
            for event in input.player(player).events() {
                match event {
                    Event::Press("a") => {
                        guest.points += 1;
                        self.turn = self.turn.map(|turn| Player::ALL[turn.number() % count]);
                    }
                    Event::Press("b") => self.winner = Some(player),
                    Event::Press("up") if player == Player::ONE => {
                        self.level += 1;
                        effects.set_progress(&self.level);
                    }
                    Event::Press("down") => self.typing = true,
                    Event::Text(character) => guest.text.push(character),
                    Event::Backspace => _ = guest.text.pop(),
                    Event::Enter => self.typing = false,
                    _ => {}
                }
            }
        }
    }

    fn status(&self) -> Status {
        let outcome = match self.winner {
            Some(_) if self.guests.len() == 1 => Outcome::Completed,
            Some(winner) => Outcome::Winner(winner),
            None => Outcome::Playing,
        };
        let time = 1000 * self.guests[0].points;
        let scores = self.guests.iter().map(|guest| if self.is_race { time } else { guest.points });
        let status = Status::with_scores(scores).outcome(outcome).typing(self.typing);
        let status = status.stat("Clock", time, Unit::Millis).stat("Player 2 sent", 7, Unit::Count);
        self.turn.into_iter().fold(status, Status::turn)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut lines = vec![format!("level {} tick {};", self.level, self.ticks)];
        for (player, Guest { points, speed, aim, text }) in Player::ALL.into_iter().zip(&self.guests) {
            let name = canvas.view().name(player);
            lines.push(format!(
                "{name} has {points}; {name} at {speed}; {name} aims {aim:?}; {name} typed [{text}]"
            ));
        }
        lines.push(format!("best {:?}", canvas.view().best));
        for line in lines {
            canvas.text(line, 0.0, 0.0, 20.0, Color::WHITE);
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(&(self.ticks, self.level));
    }

    fn bot(&self, _: &Seat) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Idler))
    }
}
