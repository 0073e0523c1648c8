//! One grid of the broad phase.
//!
//! A body is filed in one cell, by its least corner. Each cell has a bit in an occupancy table that
//! is sized by the number of bodies, so empty space costs nothing. Each set bit leads to a bucket: a
//! list threaded through the records.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::lens::{Lens, Spot, Window};
use super::{Outlook, Record, Slot};
use crate::bit_rows::{BitRows, Corner, Marks, SPAN, Sight};
use crate::geometry::{Bounds, PerAxis};
use crate::moving::Sweep;
use crate::{Axis, Vector};

/// The fewest bodies that the tables are sized for.
const LEAST_CAPACITY: usize = 64;
/// For each body of the capacity. A key has a bucket, and a row of the occupancy table.
const KEYS: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Level {
    lens: Lens,
    len: usize,
    capacity: usize,
    /// It wraps around: the spare rows repeat the first.
    occupancy: BitRows,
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
        self.lens.class = class;
        (self.lens.reach, self.lens.least) = (PerAxis([0; 2]), PerAxis([i32::MAX; 2]));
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
    pub fn shift(&mut self, records: &mut [Record], slot: Slot, by: Vector) {
        let record = &mut records[slot.index()];
        if self.lens.is_crossing(record.bounds, by) {
            self.refile(records, slot, by);
        } else {
            record.bounds = record.bounds.shifted(by);
        }
    }

    #[inline(never)]
    pub fn refile(&mut self, records: &mut [Record], slot: Slot, by: Vector) {
        self.unlink(records, slot);
        records[slot.index()].bounds = records[slot.index()].bounds.shifted(by);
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
        if window.fits(SPAN) {
            self.visit_sight(records, window, except, visit);
        } else {
            self.visit_window(records, window, except, visit);
        }
    }

    #[inline(always)]
    pub fn company(&self, outlook: Outlook, alone: bool) -> Marks {
        outlook.read(&self.occupancy, alone)
    }

    #[inline(always)]
    pub fn read(&self, sight: Sight) -> Marks {
        self.occupancy.read(sight)
    }

    /// The first body of a bucket.
    #[inline(always)]
    pub fn head(&self, key: u32) -> Slot {
        self.buckets[key as usize]
    }

    /// Visits the bodies that `marks` leads to.
    #[inline(always)]
    pub fn visit(
        &self,
        records: &[Record],
        corner: Corner,
        marks: Marks,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        for place in marks {
            let head = self.head(self.lens.key_at(corner, place));
            visit_list(records, head, except, visit);
        }
    }

    #[inline(always)]
    fn visit_sight(
        &self,
        records: &[Record],
        window: Window,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let sight = self.lens.sight(window);
        self.visit(records, sight.corner, self.read(sight), except, visit);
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
    fn visit_window(
        &self,
        records: &[Record],
        window: Window,
        except: Slot,
        visit: &mut impl FnMut(&Record),
    ) {
        let sights = |axis| (window.last[axis] - window.first[axis]) as u64 / u64::from(SPAN) + 1;
        if sights(Axis::X) * sights(Axis::Y) > self.capacity as u64 / 2 {
            return self.everything(records, except, visit);
        }
        let mut rest = window;
        while rest.first[Axis::Y] <= window.last[Axis::Y] {
            let part = rest.head();
            self.visit_sight(records, part, except, visit);
            rest.first[Axis::X] = part.last[Axis::X] + 1;
            if rest.first[Axis::X] > window.last[Axis::X] {
                rest.first = PerAxis([window.first[Axis::X], part.last[Axis::Y] + 1]);
            }
        }
    }

    fn everything(&self, records: &[Record], except: Slot, visit: &mut impl FnMut(&Record)) {
        for &head in &self.buckets {
            visit_list(records, head, except, visit);
        }
    }

    #[inline(always)]
    fn link(&mut self, records: &mut [Record], slot: Slot) {
        let spot = self.lens.spot(records[slot.index()].bounds);
        let next = core::mem::replace(&mut self.buckets[spot.key as usize], slot);
        let alone = !self
            .occupancy
            .get(self.lens.row(spot.key, spot.column), spot.column);
        if alone {
            self.flip(spot);
        } else if let [Some(other), _] = self.first_two(records, next, spot) {
            // If several were here already, the rest know that they have company.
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
        let bucket = spot.key as usize;
        records[select(next == Slot::NONE, slot, next).index()].previous = previous;
        let link = &mut records[select(previous == Slot::NONE, slot, previous).index()].next;
        *select(previous == Slot::NONE, &mut self.buckets[bucket], link) = next;
        if alone {
            self.flip(spot);
        } else if let [Some(last), None] = self.first_two(records, self.buckets[bucket], spot) {
            records[last.index()].alone = true;
        }
    }

    #[inline(always)]
    fn flip(&mut self, spot: Spot) {
        for column in [spot.column, spot.column + SPAN] {
            let row = self.lens.row(spot.key, column);
            self.occupancy.flip(row, column);
            if row < SPAN {
                self.occupancy.flip(row + self.buckets.len() as u32, column);
            }
        }
    }

    /// The first two bodies of a spot's bucket that are on that spot.
    #[inline(never)]
    fn first_two(&self, records: &[Record], head: Slot, spot: Spot) -> [Option<Slot>; 2] {
        let list = core::iter::successors(records.get(head.index()), |record| {
            records.get(record.next.index())
        });
        let mut found = list
            .filter(|record| self.lens.cell(record.bounds)[Axis::X] as u32 % SPAN == spot.column)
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
        self.lens.set_keys((capacity * KEYS) as u32);
        self.occupancy.reset(capacity * KEYS);
        self.buckets.resize(capacity * KEYS, Slot::NONE);
        while let Some(next) = records.get(all.index()).map(|record| record.next) {
            self.link(records, all);
            all = next;
        }
    }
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
