//! Finding bodies by place.

use core::sync::atomic::Ordering;

use super::{Bodies, Kind, Level, Record, Slot};
use crate::Vector;
use crate::geometry::Bounds;
use crate::moving::{Moment, Sweep};

impl Bodies {
    /// Visits each body of a kind that overlaps `area`, but not `except`. One may come twice.
    #[inline(always)]
    pub fn overlapping(&self, kind: Kind, area: Bounds, except: Slot, visit: impl FnMut(&Record)) {
        self.near(kind, area, except, only_overlapping(area, visit));
    }

    /// The same, with some bodies that are only near `area`.
    #[inline(always)]
    pub fn near(&self, kind: Kind, area: Bounds, except: Slot, visit: impl FnMut(&Record)) {
        let mut visit = self.counting(visit);
        for (_, level) in self.index(kind).levels() {
            level.near(&self.records, area, except, &mut visit);
        }
    }

    /// Visits the other solid bodies that may stop a solid body's short move, and the sensors that
    /// it may pass over. One may come twice.
    #[inline(always)]
    pub fn around(&self, mover: &Record, by: Vector, visit: impl FnMut(&Record)) {
        let (mut visit, level) = (self.counting(visit), self.solid_level(mover.level));
        let (outlook, is_whole) = level.lens().outlook(mover.bounds, by);
        if is_whole {
            let company = level.company(outlook, mover.alone);
            level.visit(&self.records, outlook.corner, company, mover.id.slot(), &mut visit);
        }
        if !is_whole || !self.has_only(mover.level) {
            self.around_apart_from(mover, by, is_whole.then_some(mover.level), &mut visit);
        }
    }

    #[inline(never)]
    fn around_apart_from(
        &self,
        mover: &Record,
        by: Vector,
        done: Option<u8>,
        visit: &mut impl FnMut(&Record),
    ) {
        let solids = self
            .solids
            .levels()
            .filter(|&(number, _)| Some(number) != done);
        for (_, level) in solids.chain(self.sensors.levels()) {
            level.near(
                &self.records,
                mover.bounds.swept(by),
                mover.id.slot(),
                visit,
            );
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

    /// Visits each body of a kind that a sweep may overlap before `until`, but not `except`.
    /// One may come twice.
    #[inline(always)]
    pub fn along(
        &self,
        kind: Kind,
        sweep: &Sweep,
        until: Moment,
        except: Slot,
        visit: impl FnMut(&Record),
    ) {
        let by = sweep.displacement_before(until);
        let area = sweep.from.swept(by).clipped(Bounds::WORLD);
        let mut visit = self.counting(only_overlapping(area, visit));
        for (_, level) in self.index(kind).levels() {
            if level.is_long_diagonal(by) {
                level.slices(&self.records, sweep.until(until), except, &mut visit);
            } else {
                level.near(&self.records, area, except, &mut visit);
            }
        }
    }

    #[inline(always)]
    fn counting(&self, mut visit: impl FnMut(&Record)) -> impl FnMut(&Record) {
        #[inline(always)]
        move |record| {
            // A load and a store, since a locked add would cost more than the query.
            self.pair_tests
                .0
                .store(self.pair_tests().wrapping_add(1), Ordering::Relaxed);
            visit(record);
        }
    }

    /// The index cell in which a body is filed.
    pub fn home(&self, record: &Record) -> Bounds {
        self.index(Kind::of(record.sensor))
            .level(record.level)
            .home(record.bounds)
    }

    }

#[inline(always)]
fn only_overlapping(area: Bounds, mut visit: impl FnMut(&Record)) -> impl FnMut(&Record) {
    #[inline(always)]
    move |record| {
        if record.bounds.overlaps(area) {
            visit(record);
        }
    }
}

