//! Keeps what frames need again, within bounds.

use std::{borrow::Borrow, hash::Hash};

use foldhash::HashMap;

/// A cache whose entries have a weight: about the bytes that they hold, or that were read to make them.
pub struct Cache<K, V> {
    entries: HashMap<K, Kept<V>>,
    frame: u64,
    weight: usize,
    weight_in_frame: usize,
    keep: usize,
    most_in_frame: usize,
}

struct Kept<V> {
    value: V,
    weight: usize,
    last_frame: u64,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// Past `keep`, whatever the last frame did not use is dropped. A frame that has used `most_in_frame` gets no more.
    pub fn new(keep: usize, most_in_frame: usize) -> Self {
        Self { entries: HashMap::default(), frame: 0, weight: 0, weight_in_frame: 0, keep, most_in_frame }
    }

    pub fn start_frame(&mut self) {
        if self.weight > self.keep && self.weight > self.weight_in_frame {
            self.entries.retain(|_, entry| entry.last_frame == self.frame);
            self.weight = self.weight_in_frame;
        }
        self.frame += 1;
        self.weight_in_frame = 0;
    }

    /// The value of a key, from `make` (with its weight) if need be. Whether a frame is refused does not depend on
    /// what earlier frames left here, so that one picture always looks the same.
    pub fn get<Q>(&mut self, key: &Q, make: impl FnOnce() -> (V, usize)) -> Option<V>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        let full = self.weight_in_frame >= self.most_in_frame;
        match self.entries.get_mut(key) {
            Some(entry) if entry.last_frame == self.frame => Some(entry.value.clone()),
            _ if full => None,
            Some(entry) => {
                entry.last_frame = self.frame;
                self.weight_in_frame += entry.weight;
                Some(entry.value.clone())
            }
            None => {
                let (value, weight) = make();
                self.weight += weight;
                self.weight_in_frame += weight;
                self.entries
                    .insert(key.to_owned(), Kept { value: value.clone(), weight, last_frame: self.frame });
                Some(value)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_only_what_is_in_use() {
        let mut cache = Cache::new(10, 100);
        for frame in 1..1000 {
            cache.start_frame();
            assert_eq!(cache.get(&0, || (frame, 1)), Some(1));
            cache.get(&frame, || (frame, 1));
            assert!(cache.entries.len() <= 11);
        }
    }

    #[test]
    fn every_frame_is_refused_at_the_same_point() {
        let mut cache = Cache::new(100, 3);
        for _ in 0..3 {
            cache.start_frame();
            let got = [1, 2, 3, 1].map(|key| cache.get(&key, || (key, 2)));
            assert_eq!(got, [Some(1), Some(2), None, Some(1)]);
        }
    }
}
