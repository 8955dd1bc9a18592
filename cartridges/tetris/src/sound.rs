//! What each event sounds and feels like. The notes are in the `assets` folder.

use multicart_sdk::{Effects, Outcome, Player};

use crate::rules::{Clear, Deed, Lock, Mode, News, Spin};

pub const MUSIC: &str = "music.tune";

/// How far to its own side each well sounds in Versus.
const SPREAD: f32 = 0.5;

/// A combo climbs this scale, in semitones, which keeps it in the music's key.
const COMBO_SCALE: [u8; 8] = [0, 3, 5, 7, 10, 12, 15, 17];

pub fn play(news: News, mode: Mode, effects: &mut Effects) {
    match news {
        News::Second => _ = effects.sound("count.tune"),
        News::Go => _ = effects.sound("go.tune"),
        News::Deed(player, deed) => {
            let pan = if mode == Mode::Versus { [-SPREAD, SPREAD][player.index()] } else { 0.0 };
            Voice { effects, player, pan }.deed(deed);
        }
        News::Over(Outcome::Winner(winner)) => {
            effects.sound("win.tune");
            effects.rumble(winner.other(), 1.0, 450);
        }
        News::Over(Outcome::Completed) => _ = effects.sound("win.tune"),
        News::Over(_) => {
            effects.sound("game-over.tune");
            effects.rumble(Player::ONE, 1.0, 450);
        }
    }
}

/// The speaker and pad of one player.
struct Voice<'a> {
    effects: &'a mut Effects,
    player: Player,
    pan: f32,
}

impl Voice<'_> {
    fn deed(&mut self, deed: Deed) {
        match deed {
            Deed::Pressed(_) => {}
            Deed::Shifted => self.sound("move.tune"),
            Deed::Turned => self.sound("rotate.tune"),
            Deed::Spun => self.sound("spin.tune"),
            Deed::Held => self.sound("hold.tune"),
            Deed::Locked(lock) => self.lock(lock),
            Deed::LevelledUp => self.sound("level-up.tune"),
            Deed::Attacked => self.sound("incoming.tune"),
            Deed::Rose(rows) => {
                self.sound("garbage.tune");
                self.effects.rumble(self.player, 0.4 + 0.06 * rows as f32, 160);
            }
            Deed::Endangered => self.sound("danger.tune"),
            Deed::Swept => self.sound("sweep.tune"),
        }
    }

    fn lock(&mut self, Lock { dropped, clear, .. }: Lock) {
        self.sound(if dropped.is_some() { "hard-drop.tune" } else { "lock.tune" });
        if let Some(fanfare) = fanfare(clear) {
            self.sound(fanfare);
            self.effects.rumble(self.player, 0.3 + 0.15 * clear.rows.min(4) as f32, 60 + 40 * clear.rows);
        } else if dropped.is_some() {
            self.effects.rumble(self.player, 0.2, 40);
        }
        if clear.combo > 0 {
            let semitones = COMBO_SCALE[(clear.combo as usize - 1).min(COMBO_SCALE.len() - 1)];
            self.effects.sound("combo.tune").pan(self.pan).pitch((f32::from(semitones) / 12.0).exp2());
        }
    }

    fn sound(&mut self, name: &str) {
        self.effects.sound(name).pan(self.pan);
    }
}

fn fanfare(clear: Clear) -> Option<&'static str> {
    match (clear.rows, clear.spin) {
        _ if clear.perfect => Some("perfect.tune"),
        (_, Spin::Mini | Spin::Full) => Some("t-spin.tune"),
        (0, _) => None,
        (1, _) => Some("single.tune"),
        (2, _) => Some("double.tune"),
        (3, _) => Some("triple.tune"),
        _ => Some("tetris.tune"),
    }
}
