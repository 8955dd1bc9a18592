//! What has lately happened, and when: all that animation needs. The rules never read it.

use serde::{Deserialize, Serialize};

use crate::rules::{Deed, Lock, News, Spin};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Show {
    /// The tick in which the clock started.
    pub go: Option<u32>,
    /// The tick in which the game ended.
    pub over: Option<u32>,
    pub wells: [Moments; 2],
}

/// The latest of each kind of event in one well, with its tick.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Moments {
    pub lock: Option<(u32, Lock)>,
    /// The latest lock that earned a call-out, which stays up while later pieces land.
    pub feat: Option<(u32, Lock)>,
    /// With the rows of garbage that rose.
    pub rise: Option<(u32, u32)>,
    pub level_up: Option<u32>,
    pub sweep: Option<u32>,
}

impl Show {
    pub fn note(&mut self, news: News, tick: u32) {
        match news {
            News::Second => {}
            News::Go => self.go = Some(tick),
            News::Over(_) => self.over = Some(tick),
            News::Deed(player, deed) => self.wells[player.index()].note(deed, tick),
        }
    }
}

impl Moments {
    fn note(&mut self, deed: Deed, tick: u32) {
        match deed {
            Deed::Locked(lock) => {
                (self.lock, self.rise) = (Some((tick, lock)), None);
                if lock.clear.rows > 0 || lock.clear.spin != Spin::None {
                    self.feat = self.lock;
                }
            }
            Deed::Rose(rows) => self.rise = Some((tick, rows)),
            Deed::LevelledUp => self.level_up = Some(tick),
            Deed::Swept => (self.sweep, self.lock) = (Some(tick), None),
            Deed::Pressed(_)
            | Deed::Shifted
            | Deed::Turned
            | Deed::Spun
            | Deed::Held
            | Deed::Attacked
            | Deed::Endangered => {}
        }
    }
}
