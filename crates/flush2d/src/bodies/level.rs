//! One grid of the broad phase.
//!
//! A body is filed in one cell, by its least corner. Each cell has a bit in an occupancy table that
//! is sized by the number of bodies, so empty space costs nothing. Each set bit leads to a bucket: a
//! list threaded through the records.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::cell_hash::{CellHash, CellRange, HashedCell};
use super::cells_ahead::CellsAhead;
use super::record::Record;
use super::summary::Summary;
use crate::bit_grid::{BitGrid, BitPosition, BitWindow, SPAN, SetBits};
use crate::geometry::{Axis, Bounds, PerAxis, Sweep, Vector};
use crate::handles::{BodyId, Slot};
use crate::snapshot::{clone_in_place, release_idle};

/// The fewest bodies that the tables are sized for.
const LEAST_CAPACITY: usize = 64;
/// For each body of the capacity. A key has a bucket, and a row of the occupancy table.
const KEYS: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Level {
    hash: CellHash,
    len: usize,
    capacity: usize,
    /// It wraps around: the spare rows repeat the first.
    occupancy: BitGrid,
    buckets: Vec<Slot>,
    pub summary: Summary,
}

clone_in_place!(Level {
    hash,
    len,
    capacity,
    occupancy,
    buckets,
    summary
});

impl Level {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn hash(&self) -> CellHash {
        self.hash
    }

    pub fn class(&self) -> PerAxis<u32> {
        self.hash.class
    }

    /// Gives an empty level another cell size, and the sort of its first body.
    pub fn reset(&mut self, class: PerAxis<u32>, first: &Record) {
        (self.hash.class, self.summary) = (class, Summary::of(first, class));
        (self.hash.reach, self.hash.least) = (PerAxis([0; 2]), PerAxis([i32::MAX; 2]));
        self.hash.is_spread = false;
    }

    pub fn insert(&mut self, records: &mut [Record], slot: Slot) {
        if self.len == self.capacity {
            self.resize(records, (self.len * 2).max(LEAST_CAPACITY));
        }
        let bounds = records[slot.index()].bounds;
        self.hash.reach = PerAxis::from_fn(|axis| self.hash.reach[axis].max(bounds.size(axis) - 1));
        self.hash.least = PerAxis::from_fn(|axis| self.hash.least[axis].min(bounds.size(axis)));
        self.summary.add(&records[slot.index()]);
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
        if self.hash.is_crossing(record.bounds, by) {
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
            bounds.min[axis] >> self.hash.class[axis] << self.hash.class[axis]
        });
        Bounds {
            min,
            max: PerAxis::from_fn(|axis| min[axis] + (1 << self.hash.class[axis])),
        }
    }

    #[inline(always)]
    pub fn near<'a>(
        &self,
        records: &'a [Record],
        area: Bounds,
        except: Slot,
        visit: &mut impl FnMut(&'a Record),
    ) {
        let window = self.hash.window(area);
        if let Some(bit_window) = self.hash.one_read(window, SPAN) {
            self.visit_bit_window(records, bit_window, except, visit);
        } else {
            self.visit_window(records, window, except, visit);
        }
    }

    #[inline(always)]
    pub fn occupied_ahead(&self, cells_ahead: CellsAhead, alone: bool) -> SetBits {
        cells_ahead.read(&self.occupancy, alone)
    }

    #[inline(always)]
    pub fn read(&self, bit_window: BitWindow) -> SetBits {
        self.occupancy.read(bit_window)
    }

    /// The same, for a window of at most four rows.
    #[inline(always)]
    pub fn read_four_rows(&self, bit_window: BitWindow) -> SetBits {
        self.occupancy.read_four_rows(bit_window)
    }

    /// The first body of a bucket.
    #[inline(always)]
    pub fn head(&self, key: u32) -> Slot {
        self.buckets[key as usize]
    }

    /// Visits the bodies that `bits` lead to.
    #[inline(always)]
    pub fn visit<'a>(
        &self,
        records: &'a [Record],
        corner: BitPosition,
        bits: SetBits,
        except: Slot,
        visit: &mut impl FnMut(&'a Record),
    ) {
        for place in bits {
            let head = self.head(self.hash.key_at(corner, place));
            visit_list(records, head, except, visit);
        }
    }

    #[inline(always)]
    pub(super) fn visit_bit_window<'a>(
        &self,
        records: &'a [Record],
        bit_window: BitWindow,
        except: Slot,
        visit: &mut impl FnMut(&'a Record),
    ) {
        self.visit(
            records,
            bit_window.corner,
            self.read(bit_window),
            except,
            visit,
        );
    }

    /// Whether a sweep's bounding box would cost the square of its length, so that slices are better.
    #[inline(always)]
    pub fn is_long_diagonal(&self, by: Vector) -> bool {
        Axis::BOTH
            .into_iter()
            .all(|axis| by[axis].abs() >> self.hash.class[axis] >= 8)
    }

    #[inline(never)]
    pub fn slices<'a>(
        &self,
        records: &'a [Record],
        mut rest: Sweep,
        except: Slot,
        visit: &mut impl FnMut(&'a Record),
    ) {
        let cells = PerAxis::from_fn(|axis| rest.steps[axis] >> self.hash.class[axis]);
        let axis = if cells[Axis::X] > cells[Axis::Y] {
            Axis::X
        } else {
            Axis::Y
        };
        let length = (5 << self.hash.class[axis]).max(rest.from.size(axis) as u32);
        if (rest.steps[axis] / length) as usize > self.capacity {
            return self.everything(records, except, visit);
        }
        while !rest.is_over() && rest.from.overlaps(Bounds::WORLD) {
            self.near(records, rest.take(axis, length).area(), except, visit);
        }
    }

    #[inline(never)]
    fn visit_window<'a>(
        &self,
        records: &'a [Record],
        window: CellRange,
        except: Slot,
        visit: &mut impl FnMut(&'a Record),
    ) {
        let bit_windows =
            |axis| (window.last[axis] - window.first[axis]) as u64 / u64::from(SPAN) + 1;
        if bit_windows(Axis::X) * bit_windows(Axis::Y) > self.capacity as u64 / 2 {
            return self.everything(records, except, visit);
        }
        let mut rest = window;
        while rest.first[Axis::Y] <= window.last[Axis::Y] {
            let part = rest.head();
            self.visit_bit_window(records, self.hash.bit_window(part), except, visit);
            rest.first[Axis::X] = part.last[Axis::X] + 1;
            if rest.first[Axis::X] > window.last[Axis::X] {
                rest.first = PerAxis([window.first[Axis::X], part.last[Axis::Y] + 1]);
            }
        }
    }

    /// Marks its bodies' records as vacant, and leaves the level to be overwritten.
    pub fn vacate_all(&self, records: &mut [Record]) {
        for mut slot in self.buckets.iter().copied() {
            while let Some(record) = records.get_mut(slot.index()) {
                (record.id, slot) = (BodyId::NOBODY, record.next);
            }
        }
    }

    pub fn everything<'a>(
        &self,
        records: &'a [Record],
        except: Slot,
        visit: &mut impl FnMut(&'a Record),
    ) {
        for &head in &self.buckets {
            visit_list(records, head, except, visit);
        }
    }

    #[inline(always)]
    fn link(&mut self, records: &mut [Record], slot: Slot) {
        let bounds = records[slot.index()].bounds;
        self.summary.cover(bounds, self.len == 1);
        self.hash.cover(bounds);
        let hashed_cell = self.hash.hashed_cell(bounds);
        let next = core::mem::replace(&mut self.buckets[hashed_cell.key as usize], slot);
        let alone = !self.occupancy.get(
            self.hash.row(hashed_cell.key, hashed_cell.column),
            hashed_cell.column,
        );
        if alone {
            self.flip(hashed_cell);
        } else if let [Some(other), _] = self.first_two(records, next, hashed_cell) {
            // If several were here already, the rest are marked as not alone.
            records[other.index()].set_alone(false);
        }
        // With no next record, this writes to the body's own instead of branching.
        records[select(next == Slot::NONE, slot, next).index()].previous = slot;
        let record = &mut records[slot.index()];
        (record.previous, record.next) = (Slot::NONE, next);
        record.set_alone(alone);
    }

    #[inline(always)]
    fn unlink(&mut self, records: &mut [Record], slot: Slot) {
        let Record {
            bounds,
            previous,
            next,
            ..
        } = records[slot.index()];
        let alone = records[slot.index()].is_alone();
        let hashed_cell = self.hash.hashed_cell(bounds);
        let bucket = hashed_cell.key as usize;
        records[select(next == Slot::NONE, slot, next).index()].previous = previous;
        let link = &mut records[select(previous == Slot::NONE, slot, previous).index()].next;
        *select(previous == Slot::NONE, &mut self.buckets[bucket], link) = next;
        if alone {
            self.flip(hashed_cell);
        } else if let [Some(last), None] =
            self.first_two(records, self.buckets[bucket], hashed_cell)
        {
            records[last.index()].set_alone(true);
        }
    }

    #[inline(always)]
    fn flip(&mut self, hashed_cell: HashedCell) {
        for column in [hashed_cell.column, hashed_cell.column + SPAN] {
            let row = self.hash.row(hashed_cell.key, column);
            self.occupancy.flip(row, column);
            if row < SPAN {
                self.occupancy.flip(row + self.buckets.len() as u32, column);
            }
        }
    }

    /// The first two bodies of a bucket that have this cell's occupancy bit.
    #[inline(never)]
    fn first_two(
        &self,
        records: &[Record],
        head: Slot,
        hashed_cell: HashedCell,
    ) -> [Option<Slot>; 2] {
        let list = core::iter::successors(records.get(head.index()), |record| {
            records.get(record.next.index())
        });
        let mut found = list
            .filter(|record| {
                self.hash.cell(record.bounds)[Axis::X] as u32 % SPAN == hashed_cell.column
            })
            .map(|record| record.id.slot());
        [found.next(), found.next()]
    }

    /// The vectors keep their memory when they shrink, so a world whose count rises and falls stops allocating.
    fn resize(&mut self, records: &mut [Record], capacity: usize) {
        let mut all = Slot::NONE;
        for mut slot in self.buckets.drain(..) {
            while let Some(record) = records.get_mut(slot.index()) {
                (all, slot) = (slot, core::mem::replace(&mut record.next, all));
            }
        }
        self.capacity = capacity;
        self.hash.set_keys((capacity * KEYS) as u32);
        self.occupancy.reset(capacity * KEYS);
        self.buckets.resize(capacity * KEYS, Slot::NONE);
        release_idle(&mut self.buckets);
        while let Some(next) = records.get(all.index()).map(|record| record.next) {
            self.link(records, all);
            all = next;
        }
    }
}

#[inline(always)]
fn visit_list<'a>(
    records: &'a [Record],
    mut slot: Slot,
    except: Slot,
    visit: &mut impl FnMut(&'a Record),
) {
    while let Some(record) = records.get(slot.index()) {
        if slot != except {
            visit(record);
        }
        slot = record.next;
    }
}
