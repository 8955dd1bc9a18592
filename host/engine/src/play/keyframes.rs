//! Snapshots along a game that make going back quick, in bounded memory.

use std::collections::BTreeMap;

use super::Snapshot;
use crate::limits::MIB;

const MOST_BYTES: usize = 64 * MIB;

/// Where the snapshots are closest together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// Near the newest one, for rewinding.
    Recent,
    /// Evenly, for seeking.
    Even,
    /// None are taken.
    None,
}

#[derive(Debug, Clone)]
pub struct Keyframes {
    pub spread: Spread,
    by_tick: BTreeMap<u32, Snapshot>,
    bytes: usize,
}

impl Keyframes {
    pub fn new(spread: Spread) -> Self {
        Self { spread, by_tick: BTreeMap::new(), bytes: 0 }
    }

    /// The latest at or before a tick.
    pub fn before(&self, tick: u32) -> Option<&Snapshot> {
        self.by_tick.range(..=tick).next_back().map(|(_, snapshot)| snapshot)
    }

    /// Whether there is none within `gap` ticks before this one.
    pub fn wants(&self, tick: u32, gap: u32) -> bool {
        self.spread != Spread::None && tick - self.before(tick).map_or(0, |snapshot| snapshot.tick) >= gap
    }

    pub fn add(&mut self, snapshot: Snapshot) {
        let tick = snapshot.tick;
        self.bytes += snapshot.bytes.len();
        self.bytes -= self.by_tick.insert(tick, snapshot).map_or(0, |old| old.bytes.len());
        self.thin(tick, if self.spread == Spread::Even { 1024 } else { 160 }, MOST_BYTES);
    }

    /// Forgets those after a tick.
    pub fn cut(&mut self, tick: u32) {
        self.bytes -=
            self.by_tick.split_off(&(tick + 1)).values().map(|snapshot| snapshot.bytes.len()).sum::<usize>();
    }

    /// The few that are worth saving: the latest, and earlier ones at doubling distances.
    pub fn few(&self) -> Vec<&Snapshot> {
        let last = self.by_tick.keys().next_back().copied().unwrap_or(0);
        let distances = [0].into_iter().chain((8..24).map(|power| 1 << power));
        let mut few: Vec<_> =
            distances.filter_map(|distance| self.before(last.checked_sub(distance)?)).collect();
        few.dedup_by_key(|snapshot| snapshot.tick);
        let mut bytes = 0;
        few.retain(|snapshot| {
            bytes += snapshot.bytes.len();
            snapshot.tick == last || bytes < MIB
        });
        few
    }

    /// Drops snapshots until within the limits: each time the one that leaves the smallest gap. Gaps far from `focus` count less.
    fn thin(&mut self, focus: u32, most: usize, most_bytes: usize) {
        while self.by_tick.len() > most || self.bytes > most_bytes {
            let ticks: Vec<_> =
                [0].into_iter().chain(self.by_tick.keys().copied()).chain([u32::MAX]).collect();
            let loss = |three: &&[u32]| {
                let distance = if self.spread == Spread::Even { 0 } else { three[1].abs_diff(focus) };
                (u64::from(three[2] - three[0]) << 24) / (u64::from(distance) + 1)
            };
            let Some(least) = ticks.windows(3).filter(|three| three[1] != focus).min_by_key(loss) else {
                return;
            };
            self.bytes -= self.by_tick.remove(&least[1]).map_or(0, |snapshot| snapshot.bytes.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(spread: Spread, ticks: impl Iterator<Item = u32>, size: usize) -> Keyframes {
        let mut keyframes = Keyframes::new(spread);
        ticks.for_each(|tick| keyframes.add(Snapshot { tick, bytes: vec![0; size].into() }));
        keyframes
    }

    #[test]
    fn an_hour_of_play_keeps_few_snapshots_and_most_of_them_recent() {
        let keyframes = filled(Spread::Recent, (30..=216_000).step_by(30), 1);
        assert_eq!(keyframes.by_tick.len(), 160);
        for back in [1, 100, 1000, 10_000, 100_000] {
            let tick = 216_000 - back;
            assert!(tick - keyframes.before(tick).unwrap().tick <= 30 + back / 5, "{back} ticks back");
        }
    }

    #[test]
    fn large_snapshots_stay_within_the_budget() {
        let keyframes = filled(Spread::Even, (1..=20).map(|step| step * 30), 16 * MIB);
        assert_eq!((keyframes.bytes, keyframes.before(u32::MAX).unwrap().tick), (MOST_BYTES, 600));
        assert_eq!(keyframes.few().len(), 1);
    }
}
