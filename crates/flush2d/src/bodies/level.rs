//! One grid of the broad phase.
//!
//! A body is filed in one cell, by its least corner. Cells are grouped in tiles of 8 by 8, and a
//! tile's occupancy is one word. Tiles hash into a table sized by the number of bodies, so empty
//! space costs nothing. Each set bit leads to a bucket: a list threaded through the records.

use alloc::vec::Vec;

use super::{Record, Slot};
use crate::Axis;
use crate::geometry::{Bounds, PerAxis};
use crate::moving::Sweep;

/// The fewest bodies that the tables are sized for.
const LEAST_CAPACITY: usize = 64;
const BUCKETS_PER_WORD: usize = 4;

// The plastic number's reciprocal powers spread a compact patch of tiles evenly over the table.
const TILE_HASH: PerAxis<u32> = PerAxis([0xC13F_A9A9, 0x91E1_0DA5]);
const GOLDEN: u32 = 0x9E37_79B9;

const EVERY_ROW: u64 = 0x0101_0101_0101_0101;

/// A bit of the occupancy table: the word's number times 64, plus the bit's.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Spot(u32);

#[derive(Debug, Default)]
pub(super) struct Level {
    /// The `level` and `sensor` of the records filed here.
    name: (u8, bool),
    /// The cell size, as powers of two.
    class: PerAxis<u32>,
    /// The greatest size of any body filed here, less 1: how far a body reaches past its corner.
    reach: PerAxis<i32>,
    len: usize,
    words: Vec<u64>,
    buckets: Vec<Slot>,
    /// Shifts that bring a 32-bit hash into the range of each table.
    word_shift: u32,
    bucket_shift: u32,
}

crate::clone_in_place!(Level {
    name,
    class,
    reach,
    len,
    words,
    buckets,
    word_shift,
    bucket_shift
});

impl Level {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn class(&self) -> PerAxis<u32> {
        self.class
    }

    /// Gives an empty level another cell size.
    pub fn reset(&mut self, class: PerAxis<u32>) {
        (self.class, self.reach) = (class, PerAxis([0; 2]));
    }

    pub fn insert(&mut self, records: &mut [Record], slot: Slot) {
        if self.len == self.words.len() {
            self.resize(records, (self.len * 2).max(LEAST_CAPACITY));
        }
        let Record {
            bounds,
            level,
            sensor,
            ..
        } = records[slot.index()];
        self.name = (level, sensor);
        self.reach = PerAxis::from_fn(|axis| self.reach[axis].max(bounds.size(axis) - 1));
        self.len += 1;
        self.link(records, slot);
    }

    pub fn remove(&mut self, records: &mut [Record], slot: Slot) {
        self.unlink(records, slot);
        self.len -= 1;
        if self.len < self.words.len() / 8 && self.words.len() > LEAST_CAPACITY {
            self.resize(records, self.words.len() / 2);
        }
    }

    #[inline]
    pub fn shift(&mut self, records: &mut [Record], slot: Slot, to: Bounds) {
        let record = &mut records[slot.index()];
        let crossed = |axis| (record.bounds.min[axis] ^ to.min[axis]) >> self.class[axis];
        if crossed(Axis::X) | crossed(Axis::Y) == 0 {
            record.bounds = to;
        } else {
            self.refile(records, slot, to);
        }
    }

    pub fn home(&self, bounds: Bounds) -> Bounds {
        let min = PerAxis::from_fn(|axis| bounds.min[axis] >> self.class[axis] << self.class[axis]);
        Bounds {
            min,
            max: PerAxis::from_fn(|axis| min[axis] + (1 << self.class[axis])),
        }
    }

    #[inline(always)]
    pub fn near(
        &self,
        records: &[Record],
        area: Bounds,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let first =
            PerAxis::from_fn(|axis| (area.min[axis] - self.reach[axis]) >> self.class[axis]);
        let last = PerAxis::from_fn(|axis| (area.max[axis] - 1) >> self.class[axis]);
        if (last[Axis::X] - first[Axis::X]) | (last[Axis::Y] - first[Axis::Y]) < 8 {
            self.window(records, first, last, except, visit);
        } else {
            self.windows(records, first, last, except, visit);
        }
    }

    /// A long diagonal is read in slices, or its bounding box would cost the square of its length.
    #[inline]
    pub fn along(
        &self,
        records: &[Record],
        sweep: &Sweep,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let cells = PerAxis::from_fn(|axis| sweep.steps[axis] >> self.class[axis]);
        let axis = if cells[Axis::X] > cells[Axis::Y] {
            Axis::X
        } else {
            Axis::Y
        };
        if cells[axis.other()] < 8 {
            self.near(records, sweep.area(), except, visit);
        } else {
            self.slices(records, *sweep, axis, except, visit);
        }
    }

    #[inline(never)]
    fn slices(
        &self,
        records: &[Record],
        mut rest: Sweep,
        axis: Axis,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let length = (5 << self.class[axis]).max(rest.from.size(axis) as u32);
        if (rest.steps[axis] / length) as usize > self.words.len() {
            return self.everything(records, except, visit);
        }
        while !rest.is_over() && rest.from.overlaps(Bounds::WORLD) {
            self.near(records, rest.take(axis, length).area(), except, visit);
        }
    }

    /// Visits the bodies of at most 8 by 8 cells. They span up to four tiles, but no two of them
    /// have the same place within a tile, so their bits merge into one word.
    #[inline(always)]
    fn window(
        &self,
        records: &[Record],
        first: PerAxis<i32>,
        last: PerAxis<i32>,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let start = PerAxis(first.0.map(|cell| cell as u32 % 8));
        // Bits 0 to 7 are the lines wanted from the first tile, and 8 to 15 those from the next.
        let lines =
            PerAxis::from_fn(|axis| ((2_u32 << (last[axis] - first[axis])) - 1) << start[axis]);
        let [left, right] = [0, 8].map(|at| u64::from(lines[Axis::X] >> at & 0xFF) * EVERY_ROW);
        let rows = (u64::MAX >> (56 - 8 * (last[Axis::Y] - first[Axis::Y])))
            .rotate_left(8 * start[Axis::Y]);
        let upper = u64::MAX << (8 * start[Axis::Y]);

        let hash = tile_hash(first);
        let word =
            |offset: u32| self.words[(hash.wrapping_add(offset) >> self.word_shift) as usize];
        let [across, down] = TILE_HASH.0;
        let above = word(0) & left | word(across) & right;
        let below = word(down) & left | word(down.wrapping_add(across)) & right;
        let mut bits = (above & upper | below & !upper) & rows;

        // Most often the mover is the only body here; then no bucket is read at all.
        if let Some(own) = records.get(except.index()) {
            let cell = self.cell(own.bounds);
            let inside =
                |axis| (cell[axis] - first[axis]) as u32 <= (last[axis] - first[axis]) as u32;
            let filed_here = (own.level, own.sensor) == self.name;
            bits &= !(u64::from(own.alone & filed_here & inside(Axis::X) & inside(Axis::Y))
                << bit_in_tile(cell));
        }

        while bits != 0 {
            let bit = bits.trailing_zeros();
            bits &= bits - 1;
            let offset = (across * u32::from(bit % 8 < start[Axis::X]))
                .wrapping_add(down * u32::from(bit / 8 < start[Axis::Y]));
            let spot = Spot((hash.wrapping_add(offset) >> self.word_shift) * 64 + bit);
            visit_list(records, self.buckets[self.bucket(spot)], except, visit);
        }
    }

    #[inline(never)]
    fn windows(
        &self,
        records: &[Record],
        first: PerAxis<i32>,
        last: PerAxis<i32>,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let count = PerAxis::from_fn(|axis| (last[axis] - first[axis]) as u64 / 8 + 1);
        if count[Axis::X] * count[Axis::Y] > self.words.len() as u64 / 2 {
            return self.everything(records, except, visit);
        }
        for top in (first[Axis::Y]..=last[Axis::Y]).step_by(8) {
            for left in (first[Axis::X]..=last[Axis::X]).step_by(8) {
                let first = PerAxis([left, top]);
                let last = PerAxis::from_fn(|axis| last[axis].min(first[axis] + 7));
                self.window(records, first, last, except, visit);
            }
        }
    }

    fn everything(&self, records: &[Record], except: Slot, visit: &mut impl FnMut(&Record)) {
        self.buckets
            .iter()
            .for_each(|&head| visit_list(records, head, except, visit));
    }

    #[inline]
    fn cell(&self, bounds: Bounds) -> PerAxis<i32> {
        PerAxis::from_fn(|axis| bounds.min[axis] >> self.class[axis])
    }

    #[inline]
    fn spot(&self, bounds: Bounds) -> Spot {
        let cell = self.cell(bounds);
        Spot((tile_hash(cell) >> self.word_shift) * 64 + bit_in_tile(cell))
    }

    #[inline]
    fn bucket(&self, spot: Spot) -> usize {
        (spot.0.wrapping_mul(GOLDEN) >> self.bucket_shift) as usize
    }

    #[inline(never)]
    fn refile(&mut self, records: &mut [Record], slot: Slot, to: Bounds) {
        self.unlink(records, slot);
        records[slot.index()].bounds = to;
        self.link(records, slot);
    }

    #[inline]
    fn link(&mut self, records: &mut [Record], slot: Slot) {
        let spot = self.spot(records[slot.index()].bounds);
        let bucket = self.bucket(spot);
        let next = core::mem::replace(&mut self.buckets[bucket], slot);
        self.words[spot.0 as usize / 64] |= 1 << (spot.0 % 64);
        let mut alone = true;
        let mut other = next;
        // One body on the same spot is enough: any others were marked when it came.
        while let Some(record) = records.get_mut(other.index()).filter(|_| alone) {
            if self.spot(record.bounds) == spot {
                (record.alone, alone) = (false, false);
            }
            other = record.next;
        }
        let record = &mut records[slot.index()];
        (record.next, record.alone) = (next, alone);
    }

    #[inline]
    fn unlink(&mut self, records: &mut [Record], slot: Slot) {
        let Record {
            bounds,
            next,
            alone,
            ..
        } = records[slot.index()];
        let spot = self.spot(bounds);
        let bucket = self.bucket(spot);
        if self.buckets[bucket] == slot {
            self.buckets[bucket] = next;
        } else {
            let mut before = self.buckets[bucket];
            while records[before.index()].next != slot {
                before = records[before.index()].next;
            }
            records[before.index()].next = next;
        }
        if alone {
            self.words[spot.0 as usize / 64] &= !(1 << (spot.0 % 64));
            return;
        }
        let last_left = {
            let list =
                core::iter::successors(records.get(self.buckets[bucket].index()), |record| {
                    records.get(record.next.index())
                });
            let mut sharing = list.filter(|record| self.spot(record.bounds) == spot);
            sharing
                .next()
                .map(|record| record.id.slot())
                .filter(|_| sharing.next().is_none())
        };
        if let Some(last) = last_left {
            records[last.index()].alone = true;
        }
    }

    /// The vectors keep their memory when they shrink, so a world that breathes stops allocating.
    fn resize(&mut self, records: &mut [Record], capacity: usize) {
        let mut all = Slot::NONE;
        for mut slot in self.buckets.drain(..) {
            while let Some(record) = records.get_mut(slot.index()) {
                (all, slot) = (slot, core::mem::replace(&mut record.next, all));
            }
        }
        self.words.clear();
        self.words.resize(capacity, 0);
        self.buckets.resize(capacity * BUCKETS_PER_WORD, Slot::NONE);
        self.word_shift = u32::BITS - self.words.len().ilog2();
        self.bucket_shift = u32::BITS - self.buckets.len().ilog2();
        while let Some(next) = records.get(all.index()).map(|record| record.next) {
            self.link(records, all);
            all = next;
        }
    }
}

#[inline]
fn tile_hash(cell: PerAxis<i32>) -> u32 {
    let term = |axis| ((cell[axis] >> 3) as u32).wrapping_mul(TILE_HASH[axis]);
    term(Axis::X).wrapping_add(term(Axis::Y))
}

#[inline]
fn bit_in_tile(cell: PerAxis<i32>) -> u32 {
    cell[Axis::Y] as u32 % 8 * 8 + cell[Axis::X] as u32 % 8
}

#[inline(always)]
fn visit_list(records: &[Record], mut slot: Slot, except: Slot, visit: &mut impl FnMut(&Record)) {
    while let Some(record) = records.get(slot.index()) {
        if slot != except {
            visit(record);
        }
        slot = record.next;
    }
}
