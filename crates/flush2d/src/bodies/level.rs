//! One grid of the broad phase.
//!
//! A body is filed in one cell, by its least corner. Each cell has a bit in an occupancy table that
//! is sized by the number of bodies, so empty space costs nothing. Each set bit leads to a bucket: a
//! list threaded through the records.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::lens::{GOLDEN, Lens, STRIP_ROWS, Sight, Spot, Window};
use super::{Record, Slot};
use crate::geometry::{Bounds, PerAxis};
use crate::moving::Sweep;
use crate::{Axis, Vector};

/// The fewest bodies that the tables are sized for.
const LEAST_CAPACITY: usize = 64;
/// For each body of the capacity.
const BYTES: usize = 8;
const BUCKETS: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Level {
    lens: Lens,
    len: usize,
    capacity: usize,
    occupancy: Vec<u8>,
    buckets: Vec<Slot>,
}

crate::clone_in_place!(Level {
    lens,
    len,
    capacity,
    occupancy,
    buckets
});

impl Level {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn lens(&self) -> Lens {
        self.lens
    }

    pub fn class(&self) -> PerAxis<u32> {
        self.lens.class
    }

    /// Gives an empty level another cell size.
    pub fn reset(&mut self, class: PerAxis<u32>) {
        self.lens = Lens {
            class,
            reach: PerAxis([0; 2]),
            least: PerAxis([i32::MAX; 2]),
            ..self.lens
        };
    }

    pub fn insert(&mut self, records: &mut [Record], slot: Slot) {
        if self.len == self.capacity {
            self.resize(records, (self.len * 2).max(LEAST_CAPACITY));
        }
        let bounds = records[slot.index()].bounds;
        self.lens.reach = PerAxis::from_fn(|axis| self.lens.reach[axis].max(bounds.size(axis) - 1));
        self.lens.least = PerAxis::from_fn(|axis| self.lens.least[axis].min(bounds.size(axis)));
        self.len += 1;
        self.link(records, slot);
    }

    pub fn remove(&mut self, records: &mut [Record], slot: Slot) {
        self.unlink(records, slot);
        self.len -= 1;
        if self.len < self.capacity / 8 && self.capacity > LEAST_CAPACITY {
            self.resize(records, self.capacity / 2);
        }
    }

    #[inline(always)]
    pub fn shift(&mut self, records: &mut [Record], slot: Slot, to: Bounds) {
        let record = &mut records[slot.index()];
        let crossed = |axis| (record.bounds.min[axis] ^ to.min[axis]) >> self.lens.class[axis];
        if crossed(Axis::X) | crossed(Axis::Y) == 0 {
            record.bounds = to;
        } else {
            self.refile(records, slot, to);
        }
    }

    #[inline(never)]
    fn refile(&mut self, records: &mut [Record], slot: Slot, to: Bounds) {
        self.unlink(records, slot);
        records[slot.index()].bounds = to;
        self.link(records, slot);
    }

    pub fn home(&self, bounds: Bounds) -> Bounds {
        let min = PerAxis::from_fn(|axis| {
            bounds.min[axis] >> self.lens.class[axis] << self.lens.class[axis]
        });
        Bounds {
            min,
            max: PerAxis::from_fn(|axis| min[axis] + (1 << self.lens.class[axis])),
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
        let window = self.lens.window(area);
        match self.lens.sight(window) {
            (sight, true) => {
                self.visit_bits(records, sight, sight.read(&self.occupancy), except, visit)
            }
            (_, false) => self.read_words(records, window, except, visit),
        }
    }

    /// The occupied cells around a mover, without its own if it is alone there. Most often there
    /// are none, and then no bucket is read at all.
    #[inline(always)]
    pub fn company(&self, sight: Sight, own_bit: u32, alone: bool) -> u64 {
        sight.read(&self.occupancy) & !u64::from(alone).wrapping_shl(own_bit)
    }

    /// The head of the first bucket that `bits` leads to. With no bit, that of some bucket.
    #[inline(always)]
    pub fn first_head(&self, sight: Sight, bits: u64) -> Slot {
        let spot = select(bits == 0, Spot(0), sight.spot(bits.trailing_zeros()));
        self.buckets[self.bucket(spot)]
    }

    /// Tests the bodies that `bits` leads to, until one passes.
    #[inline(always)]
    pub fn any_of_bits(
        &self,
        records: &[Record],
        sight: Sight,
        mut bits: u64,
        mut test: impl FnMut(&Record) -> bool,
    ) -> bool {
        while bits != 0 {
            if any_in_list(
                records,
                self.buckets[self.bucket(sight.spot(bits.trailing_zeros()))],
                &mut test,
            ) {
                return true;
            }
            bits &= bits - 1;
        }
        false
    }

    #[inline(always)]
    pub fn visit_bits(
        &self,
        records: &[Record],
        sight: Sight,
        bits: u64,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        self.any_of_bits(records, sight, bits, visiting(except, visit));
    }

    /// Whether a sweep's bounding box would cost the square of its length, so that slices are better.
    #[inline(always)]
    pub fn is_long_diagonal(&self, by: Vector) -> bool {
        Axis::BOTH
            .into_iter()
            .all(|axis| by[axis].abs() >> self.lens.class[axis] >= 8)
    }

    #[inline(never)]
    pub fn slices(
        &self,
        records: &[Record],
        mut rest: Sweep,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let cells = PerAxis::from_fn(|axis| rest.steps[axis] >> self.lens.class[axis]);
        let axis = if cells[Axis::X] > cells[Axis::Y] {
            Axis::X
        } else {
            Axis::Y
        };
        let length = (5 << self.lens.class[axis]).max(rest.from.size(axis) as u32);
        if (rest.steps[axis] / length) as usize > self.capacity {
            return self.everything(records, except, visit);
        }
        while !rest.is_over() && rest.from.overlaps(Bounds::WORLD) {
            self.near(records, rest.take(axis, length).area(), except, visit);
        }
    }

    #[inline(never)]
    fn read_words(
        &self,
        records: &[Record],
        Window { first, last }: Window,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let count = PerAxis::from_fn(|axis| (last[axis] - first[axis]) as u64 / 8 + 1);
        if count[Axis::X] * count[Axis::Y] > self.capacity as u64 / 2 {
            return self.everything(records, except, visit);
        }
        let mut top = first[Axis::Y];
        while top <= last[Axis::Y] {
            let bottom = last[Axis::Y].min(top + 7).min(top | (STRIP_ROWS - 1));
            for left in (first[Axis::X]..last[Axis::X] + 1).step_by(8) {
                let part = Window {
                    first: PerAxis([left, top]),
                    last: PerAxis([last[Axis::X].min(left + 7), bottom]),
                };
                let (sight, _) = self.lens.sight(part);
                self.visit_bits(records, sight, sight.read(&self.occupancy), except, visit);
            }
            top = bottom + 1;
        }
    }

    fn everything(&self, records: &[Record], except: Slot, visit: &mut impl FnMut(&Record)) {
        let mut test = visiting(except, visit);
        self.buckets
            .iter()
            .for_each(|&head| _ = any_in_list(records, head, &mut test));
    }

    #[inline(always)]
    fn bucket(&self, spot: Spot) -> usize {
        ((u64::from(spot.0.wrapping_mul(GOLDEN)) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn link(&mut self, records: &mut [Record], slot: Slot) {
        let spot = self.lens.spot(records[slot.index()].bounds);
        let bucket = self.bucket(spot);
        let next = core::mem::replace(&mut self.buckets[bucket], slot);
        let (byte, bit) = (&mut self.occupancy[spot.0 as usize / 8], 1 << (spot.0 % 8));
        let alone = core::mem::replace(byte, *byte | bit) & bit == 0;
        // If several were here already, they know that they have company.
        if !alone && let [Some(other), _] = self.first_two(records, next, spot) {
            records[other.index()].alone = false;
        }
        // With no next record, this writes to the body's own instead of branching.
        records[select(next == Slot::NONE, slot, next).index()].previous = slot;
        let record = &mut records[slot.index()];
        (record.previous, record.next, record.alone) = (Slot::NONE, next, alone);
    }

    #[inline(always)]
    fn unlink(&mut self, records: &mut [Record], slot: Slot) {
        let Record {
            bounds,
            previous,
            next,
            alone,
            ..
        } = records[slot.index()];
        let spot = self.lens.spot(bounds);
        let bucket = self.bucket(spot);
        records[select(next == Slot::NONE, slot, next).index()].previous = previous;
        let link = &mut records[select(previous == Slot::NONE, slot, previous).index()].next;
        *select(previous == Slot::NONE, &mut self.buckets[bucket], link) = next;
        if alone {
            self.occupancy[spot.0 as usize / 8] &= !(1 << (spot.0 % 8));
        } else if let [Some(last), None] = self.first_two(records, self.buckets[bucket], spot) {
            records[last.index()].alone = true;
        }
    }

    /// The first two bodies of a list that are on the given spot.
    #[inline(never)]
    fn first_two(&self, records: &[Record], head: Slot, spot: Spot) -> [Option<Slot>; 2] {
        let list = core::iter::successors(records.get(head.index()), |record| {
            records.get(record.next.index())
        });
        let mut found = list
            .filter(|record| self.lens.spot(record.bounds) == spot)
            .map(|record| record.id.slot());
        [found.next(), found.next()]
    }

    /// The vectors keep their memory when they shrink, so a world that breathes stops allocating.
    fn resize(&mut self, records: &mut [Record], capacity: usize) {
        let mut all = Slot::NONE;
        for mut slot in self.buckets.drain(..) {
            while let Some(record) = records.get_mut(slot.index()) {
                (all, slot) = (slot, core::mem::replace(&mut record.next, all));
            }
        }
        self.capacity = capacity;
        self.lens.shift = u32::BITS - (capacity * BYTES).ilog2();
        // A strip that starts at the last byte, and a load from its last row, must still fit.
        let bytes = capacity * BYTES + STRIP_ROWS as usize + 8;
        self.occupancy.clear();
        self.occupancy.reserve_exact(bytes);
        self.occupancy.resize(bytes, 0);
        self.buckets.resize(capacity * BUCKETS, Slot::NONE);
        while let Some(next) = records.get(all.index()).map(|record| record.next) {
            self.link(records, all);
            all = next;
        }
    }
}

#[inline(always)]
fn any_in_list(records: &[Record], mut slot: Slot, test: &mut impl FnMut(&Record) -> bool) -> bool {
    while let Some(record) = records.get(slot.index()) {
        if test(record) {
            return true;
        }
        slot = record.next;
    }
    false
}

/// A test that visits every body but `except`, and that none passes.
#[inline(always)]
fn visiting(except: Slot, visit: &mut impl FnMut(&Record)) -> impl FnMut(&Record) -> bool {
    #[inline(always)]
    move |record| {
        if record.id.slot() != except {
            (*visit)(record);
        }
        false
    }
}
