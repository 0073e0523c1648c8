//! Reads what a batch of searches will read, while nothing waits on it. Safe Rust has no prefetch.
//!
//! Each link of the chain from bit to bucket to record gets a tight loop, so that its misses overlap.

use core::hint::black_box;

use super::{Bodies, Level, Outlook, Slot};
use crate::bit_rows::{Corner, Marks, SPAN, Sight};
use crate::geometry::Bounds;

/// Below this many bodies, a level is in the cache already.
const LARGE: usize = 16_384;

/// Searches and buckets past these numbers stay cold.
const MOST_SEARCHES: usize = 64;
const MOST_BUCKETS: usize = 128;

impl Bodies {
    /// For moves of the bodies of a solid level.
    #[inline(always)]
    pub fn warm_outlooks(&self, level: u8, outlooks: impl Iterator<Item = Outlook>) {
        let level = self.solid_level(level);
        if level.len() >= LARGE {
            self.warm(level, outlooks.map(|outlook| (outlook.corner, level.company(outlook, true))));
        }
    }

    /// For searches of the solid bodies.
    #[inline(always)]
    pub fn warm_areas(&self, areas: impl Iterator<Item = Bounds> + Clone) {
        for (_, level) in self.solids.levels().filter(|(_, level)| level.len() >= LARGE) {
            let (lens, mut sights) = (level.lens(), [None; MOST_SEARCHES]);
            for (sight, area) in sights.iter_mut().zip(areas.clone()) {
                let window = lens.window(area);
                *sight = window.fits(SPAN).then(|| lens.sight(window));
            }
            let read = |&sight: &Sight| (sight.corner, level.read(sight));
            self.warm(level, sights.iter().flatten().map(read));
        }
    }

    #[inline(never)]
    fn warm(&self, level: &Level, reads: impl Iterator<Item = (Corner, Marks)>) {
        let (mut found, mut count) = ([(Corner::default(), Marks::NONE); MOST_SEARCHES], 0);
        for read in reads.take(MOST_SEARCHES) {
            found[count % MOST_SEARCHES] = read;
            count += usize::from(read.1 != Marks::NONE);
        }
        let mut keys = [0; MOST_BUCKETS];
        let mut marked = 0;
        for &(corner, marks) in &found[..count] {
            for place in marks {
                keys[marked % MOST_BUCKETS] = level.lens().key_at(corner, place);
                marked += 1;
            }
        }
        let mut slots = [Slot::NONE; MOST_BUCKETS];
        for (slot, &key) in slots.iter_mut().zip(keys.iter().take(marked)) {
            *slot = level.head(key);
        }
        // Few lists are longer than two. A list that has ended reads the last record, not to branch.
        for _ in 0..2 {
            for slot in slots.iter_mut().take(marked) {
                *slot = self.records[slot.index().min(self.records.len() - 1)].next;
            }
        }
        black_box(&slots);
    }
}
