//! Choosing a few colours to stand for many.
//!
//! Games are flat colours with smoothed edges. So each colour of a palette is one that is really there, which keeps
//! the flat parts exact, and nothing is dithered, which keeps the file small.

use std::collections::BinaryHeap;

pub type Rgb = [u8; 3];

/// A colour, and how many pixels have it.
pub type Tally = (Rgb, u32);

/// How much the eye minds an error in red, green and blue.
const WEIGHTS: [u32; 3] = [3, 4, 2];

pub fn distance(one: Rgb, other: Rgb) -> u32 {
    (0..3).map(|channel| WEIGHTS[channel] * u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}

/// Sorts one colour or more into at most `most` groups of similar ones. The first of each stands for the rest.
pub fn group(tallies: Vec<Tally>, most: usize) -> Vec<Vec<Tally>> {
    let mut groups = BinaryHeap::from([Cluster::of(tallies)]);
    while groups.len() < most && groups.peek().is_some_and(|worst| worst.tallies.len() > 1) {
        let halves = groups.pop().map(Cluster::split);
        groups.extend(halves.into_iter().flatten());
    }
    groups.into_iter().map(|group| group.tallies).collect()
}

/// The greatest is the one that is shown worst by its first colour.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cluster {
    error: u64,
    tallies: Vec<Tally>,
}

impl Cluster {
    fn of(mut tallies: Vec<Tally>) -> Self {
        let best = best_stand_in(&tallies);
        tallies.swap(0, best);
        let errors =
            tallies.iter().map(|&(rgb, count)| u64::from(distance(rgb, tallies[0].0)) * u64::from(count));
        Self { error: errors.sum(), tallies }
    }

    /// Parts the colours between the first and the one that it serves worst. There must be two or more.
    fn split(self) -> [Self; 2] {
        let first = self.tallies[0].0;
        let loss = |&&(rgb, count): &&Tally| (u64::from(distance(rgb, first)) * u64::from(count), rgb);
        let worst = self.tallies.iter().max_by_key(loss).map_or(first, |tally| tally.0);
        let (near, far) =
            self.tallies.into_iter().partition(|&(rgb, _)| distance(rgb, first) <= distance(rgb, worst));
        [Self::of(near), Self::of(far)]
    }
}

/// The index of the colour that has a third of the pixels or, with none such, of the one nearest to their average.
fn best_stand_in(tallies: &[Tally]) -> usize {
    let pixels: u64 = tallies.iter().map(|&(_, count)| u64::from(count)).sum();
    let average = [0, 1, 2].map(|channel| {
        let sum: u64 = tallies.iter().map(|&(rgb, count)| u64::from(rgb[channel]) * u64::from(count)).sum();
        (sum / pixels) as u8
    });
    let rank = |&index: &usize| {
        let (rgb, count) = tallies[index];
        (u64::from(count) * 3 < pixels, distance(rgb, average), rgb)
    };
    (0..tallies.len()).min_by_key(rank).unwrap_or(0)
}
