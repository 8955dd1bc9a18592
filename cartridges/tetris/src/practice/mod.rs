//! The figures that a player trains by. They follow from what the rules report, and the rules never read them.

mod finesse;
mod pace;

use multicart_sdk::{Result, Setup, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use self::finesse::Finesse;
pub use self::pace::Pace;
use crate::rules::{Clear, Deed, Mode, News, Round, Spin};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Practice {
    pub wells: [Figures; 2],
    /// Only a Sprint that starts from an empty well has one.
    pub pace: Option<Pace>,
}

/// The counts of one well.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    pub finesse: Finesse,
    /// Clears of one to four rows, without a spin.
    plain: [u32; 4],
    /// T-spins that cleared a row, minis too.
    spins: u32,
    perfect: u32,
    /// The rows that the clears send, or would send in Versus.
    attack: u32,
}

impl Practice {
    pub fn new(setup: &Setup, round: &Round) -> Result<Self> {
        let is_timed = round.mode == Mode::Sprint && setup.position::<serde::de::IgnoredAny>()?.is_none();
        Ok(Self { pace: is_timed.then(|| Pace::new(setup, round)).transpose()?, ..Self::default() })
    }

    pub fn note(&mut self, news: News, tick: u32) {
        let News::Deed(player, deed) = news else { return };
        let figures = &mut self.wells[player.index()];
        figures.finesse.note(deed, tick);
        if let Deed::Locked(lock) = deed {
            figures.count(lock.clear);
        }
    }
}

impl Figures {
    fn count(&mut self, clear: Clear) {
        match (clear.rows, clear.spin) {
            (0, _) => return,
            (rows, Spin::None) => self.plain[rows.min(4) as usize - 1] += 1,
            _ => self.spins += 1,
        }
        self.perfect += u32::from(clear.perfect);
        self.attack += clear.attack();
    }

    /// In hundredths.
    pub fn attack_a_minute(&self, ticks: u32) -> i64 {
        i64::from(self.attack) * i64::from(100 * 60 * TICKS_PER_SECOND)
            / i64::from(ticks.max(TICKS_PER_SECOND))
    }

    /// Each kind of clear, with how many there were.
    pub fn clears(&self) -> [(&'static str, u32); 6] {
        let [singles, doubles, triples, tetrises] = self.plain;
        [
            ("Singles", singles),
            ("Doubles", doubles),
            ("Triples", triples),
            ("Tetrises", tetrises),
            ("T-spins", self.spins),
            ("Perfect clears", self.perfect),
        ]
    }
}
