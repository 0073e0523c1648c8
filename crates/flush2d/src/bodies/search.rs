//! Finding bodies by place.

use core::sync::atomic::Ordering;

use super::{Bodies, Kind, Level, Record, Sight, Slot};
use crate::Vector;
use crate::geometry::Bounds;
use crate::moving::{Moment, Sweep};

impl Bodies {
    /// Visits each body of a kind that overlaps `area`, but not `except`. One may come twice.
    #[inline(always)]
    pub fn overlapping(
        &self,
        kind: Kind,
        area: Bounds,
        except: Slot,
        mut visit: impl FnMut(&Record),
    ) {
        for (_, level) in self.index(kind).levels() {
            level.near(&self.records, area, except, &mut |record| {
                self.count_test();
                if record.bounds.overlaps(area) {
                    visit(record);
                }
            });
        }
    }

    /// Visits the other solid bodies that may stop a solid body's short move, and the sensors that
    /// it may pass over. One may come twice.
    #[inline(always)]
    pub fn around(&self, mover: &Record, by: Vector, mut visit: impl FnMut(&Record)) {
        let (level, area) = (self.solid_level(mover.level), mover.bounds.swept(by));
        match level.lens().sight_ahead(mover.bounds, by) {
            (sight, own_bit, true) => self.around_sight(mover, area, sight, own_bit, visit),
            (_, _, false) => self.around_apart_from(mover, area, None, &mut visit),
        }
    }

    /// The same, given how to read the mover's own level.
    #[inline(always)]
    pub fn around_sight(
        &self,
        mover: &Record,
        area: Bounds,
        sight: Sight,
        own_bit: u32,
        mut visit: impl FnMut(&Record),
    ) {
        let level = self.solid_level(mover.level);
        level.visit_bits(
            &self.records,
            sight,
            level.company(sight, own_bit, mover.alone),
            mover.id.slot(),
            &mut |other| {
                self.count_test();
                visit(other);
            },
        );
        if !self.has_only(mover.level) {
            self.around_apart_from(mover, area, Some(mover.level), &mut visit);
        }
    }

    #[inline(never)]
    fn around_apart_from(
        &self,
        mover: &Record,
        area: Bounds,
        done: Option<u8>,
        visit: &mut impl FnMut(&Record),
    ) {
        let solids = self
            .solids
            .levels()
            .filter(|&(number, _)| Some(number) != done);
        for (_, level) in solids.chain(self.sensors.levels()) {
            level.near(&self.records, area, mover.id.slot(), &mut |other| {
                self.count_test();
                visit(other);
            });
        }
    }

    #[inline(always)]
    pub fn solid_level(&self, level: u8) -> &Level {
        self.solids.level(level)
    }

    /// The solid level with the most bodies.
    pub fn fullest_level(&self) -> Option<u8> {
        self.solids
            .levels()
            .max_by_key(|(_, level)| level.len())
            .map(|(number, _)| number)
    }

    /// Whether every body is in this solid level.
    #[inline(always)]
    pub fn has_only(&self, level: u8) -> bool {
        self.solids.len() + self.sensors.len() == self.solid_level(level).len()
    }

    /// Brings a record, if there is one, into the cache.
    #[inline(always)]
    pub fn touch(&self, slot: Slot) -> u32 {
        let slot = slot.index().min(self.records.len().saturating_sub(1));
        self.records
            .get(slot)
            .map_or(0, |record| record.next.0 ^ record.bounds.min.0[0] as u32)
    }

    /// Visits each body of a kind that a sweep may overlap before `until`, but not `except`.
    /// One may come twice.
    #[inline]
    pub fn along(
        &self,
        kind: Kind,
        sweep: &Sweep,
        until: Moment,
        except: Slot,
        mut visit: impl FnMut(&Record),
    ) {
        let by = sweep.displacement_before(until);
        let area = sweep.from.swept(by).clipped(Bounds::WORLD);
        let mut visit = |record: &Record| {
            self.count_test();
            if record.bounds.overlaps(area) {
                visit(record);
            }
        };
        for (_, level) in self.index(kind).levels() {
            if level.is_long_diagonal(by) {
                level.slices(&self.records, sweep.until(until), except, &mut visit);
            } else {
                level.near(&self.records, area, except, &mut visit);
            }
        }
    }

    /// The index cell in which a body is filed.
    pub fn home(&self, record: &Record) -> Bounds {
        self.index(Kind::of(record.sensor))
            .level(record.level)
            .home(record.bounds)
    }

    #[inline]
    fn count_test(&self) {
        // A load and a store, since a locked add would cost more than the query.
        self.pair_tests
            .0
            .store(self.pair_tests().wrapping_add(1), Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn floor(&mut self, level: u8) -> Floor<'_> {
        Floor {
            records: &mut self.records,
            level: self.solids.level_mut(level),
            pair_tests: self.pair_tests.0.get_mut(),
        }
    }
}

/// One solid level, held open for many moves in a row.
pub(crate) struct Floor<'a> {
    records: &'a mut [Record],
    level: &'a mut Level,
    pair_tests: &'a mut u32,
}

impl Floor<'_> {
    /// Moves one of the level's bodies, unless another overlaps the area that it means to sweep.
    #[inline(always)]
    pub fn shift_if_clear(
        &mut self,
        slot: Slot,
        sight: Sight,
        own_bit: u32,
        area: impl Fn() -> Bounds,
        by: Vector,
    ) -> bool {
        let company = self
            .level
            .company(sight, own_bit, self.records[slot.index()].alone);
        if company != 0 {
            let area = area();
            let is_met = self
                .level
                .any_of_bits(self.records, sight, company, |other| {
                    *self.pair_tests = self.pair_tests.wrapping_add(1);
                    other.bounds.overlaps(area) & (other.id.slot() != slot)
                });
            if is_met {
                return false;
            }
        }
        self.level.shift(
            self.records,
            slot,
            self.records[slot.index()].bounds.shifted(by),
        );
        true
    }
}
