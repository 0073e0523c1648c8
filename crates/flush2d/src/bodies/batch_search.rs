//! Many searches of the index at once.
//!
//! A search goes from occupancy bit to bucket to record. Each of those reads has a loop of its own over
//! the whole batch, so that the cache misses of different searches overlap.

use core::hint::black_box;

use super::cells_ahead::CellsAhead;
use super::level::Level;
use super::record::Record;
use super::store::Bodies;
use crate::bit_grid::{BitPosition, BitWindows, SPAN, SetBits};
use crate::columns::{BATCH_SIZE, Boxes, Worklist, items};
use crate::geometry::Bounds;
use crate::handles::Slot;

/// Below this many bodies, a level is in the cache already.
const LARGE: usize = 8192;

const MOST_PENDING: usize = 2 * BATCH_SIZE;

/// Bodies that items have yet to test.
type Pending = Worklist<Slot, MOST_PENDING>;

impl Bodies {
    /// Visits each of a level's bodies that overlaps an item's area, with that item. One may come twice.
    #[inline(always)]
    pub fn overlapping_each(
        &self,
        level: &Level,
        areas: &Boxes,
        count: usize,
        mut visit: impl FnMut(usize, &Record),
    ) {
        let mut is_near = [0_u32; BATCH_SIZE];
        for item in items(count) {
            is_near[item] = level.summary.hull.overlaps(areas.get(item)).into();
        }
        let near: u32 = is_near.iter().sum();
        if near < count as u32 / 4 {
            for item in items(count).filter(|&item| near > 0 && is_near[item] != 0) {
                self.overlapping_in(level, areas.get(item), &mut |other| visit(item, other));
            }
            return;
        }
        let (hash, mut bit_windows, mut fits) =
            (level.hash(), BitWindows::default(), [0_u32; BATCH_SIZE]);
        for item in items(count) {
            let window = hash.window(areas.get(item));
            bit_windows.set(item, hash.bit_window(window));
            fits[item] = window.fits(SPAN).into();
        }
        let mut occupied = Worklist::new(SetBits::NONE);
        for item in items(count) {
            if is_near[item] == 0 {
                continue;
            } else if fits[item] != 0 {
                let bits = level.read(bit_windows.get(item));
                occupied.push_if(bits != SetBits::NONE, item, bits);
            } else {
                self.overlapping_in(level, areas.get(item), &mut |other| visit(item, other));
            }
        }
        let (mut listed, mut met) = (Pending::new(Slot::NONE), Pending::new(Slot::NONE));
        let records = &self.records[..];
        while occupied.len() > 0 {
            level.follow(&mut occupied, &mut listed, |item| {
                bit_windows.get(item).corner
            });
            while listed.len() > 0 {
                self.count_pair_tests(listed.len() as u32);
                listed.retain(|item, slot| {
                    let other = &records[slot.index()];
                    met.push_if(other.bounds.overlaps(areas.get(item)), item, *slot);
                    *slot = other.next;
                    *slot != Slot::NONE
                });
                met.drain()
                    .for_each(|(item, slot)| visit(item, &records[slot.index()]));
            }
        }
    }

    /// Brings into the cache the records that a batch of moves in a large level will read. It reads
    /// them, since safe Rust has no prefetch instruction.
    #[inline(never)]
    pub fn prefetch(
        &self,
        level: &Level,
        movers: &[Slot],
        cells_ahead: impl Fn(usize) -> CellsAhead,
        refiled: impl Iterator<Item = Bounds>,
    ) {
        if level.len() < LARGE {
            return;
        }
        let (mut occupied, mut listed) = (Worklist::new(SetBits::NONE), Pending::new(Slot::NONE));
        // Reading and sifting have loops of their own, since a shorter loop has more misses in flight.
        let mut bits = [SetBits::NONE; BATCH_SIZE];
        for (item, &slot) in items(movers.len()).zip(movers) {
            bits[item] = level.occupied_ahead(cells_ahead(item), self[slot].is_alone());
        }
        for place in refiled.take(BATCH_SIZE) {
            listed.push_if(true, 0, level.head(level.hash().hashed_cell(place).key));
        }
        for item in items(movers.len()) {
            occupied.push_if(bits[item] != SetBits::NONE, item, bits[item]);
        }
        level.follow(&mut occupied, &mut listed, |item| cells_ahead(item).corner);
        // Few lists are longer than two.
        for _ in 0..2 {
            listed.retain(|_, slot| *slot != Slot::NONE);
            listed
                .values_mut()
                .for_each(|slot| *slot = self[*slot].next);
        }
        black_box(&listed);
    }
}

impl Level {
    /// Turns as many set bits as there is room for into the first bodies of their buckets.
    #[inline(always)]
    fn follow(
        &self,
        occupied: &mut Worklist<SetBits>,
        listed: &mut Pending,
        corner: impl Fn(usize) -> BitPosition,
    ) {
        let hash = self.hash();
        while occupied.len() > 0 && listed.len() + occupied.len() <= MOST_PENDING {
            occupied.retain(|item, bits| {
                listed.push_if(true, item, self.head(hash.key_at(corner(item), bits.pop())));
                *bits != SetBits::NONE
            });
        }
    }
}
