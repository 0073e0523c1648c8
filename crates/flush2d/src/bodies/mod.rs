//! The bodies of a world, and the index that finds them by place.

mod body;
mod index;
mod lens;
mod level;

use alloc::vec::Vec;
use core::ops::{Index as Lookup, IndexMut};
use core::sync::atomic::{AtomicU32, Ordering};

pub(crate) use body::Slot;
pub use body::{Body, BodyId};
use index::Index;
pub(crate) use lens::Sight;
pub(crate) use level::Level;

use crate::geometry::Bounds;
use crate::moving::{Moment, Sweep};
use crate::{Error, Filter, Layers, Side, Vector};

/// One slot. It is vacant when its `id` is [`BodyId::NOBODY`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    /// Change it only through [`Bodies`], which keeps the index current.
    bounds: Bounds,
    pub id: BodyId,
    pub filter: Filter,
    /// The next in its index bucket or, if vacant, in the list of vacant slots.
    next: Slot,
    level: u8,
    /// No other body shares its occupancy bit, so it need not look there.
    alone: bool,
    pub sensor: bool,
    pub one_way: Option<Side>,
    pub pushers: Layers,
    pub tag: u64,
}

impl Record {
    /// A body that is not stored yet. `bounds` replaces its box.
    pub fn new(id: BodyId, body: Body, bounds: Bounds) -> Self {
        let Body {
            filter,
            sensor,
            one_way,
            pushers,
            tag,
            rect: _,
        } = body;
        Self {
            bounds,
            id,
            filter,
            next: Slot::NONE,
            level: 0,
            alone: true,
            sensor,
            one_way,
            pushers,
            tag,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Neither a sensor nor one-way.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        !self.sensor & self.one_way.is_none()
    }

    #[inline]
    pub fn level(&self) -> u8 {
        self.level
    }

    pub fn body(&self) -> Body {
        let Self {
            filter,
            sensor,
            one_way,
            pushers,
            tag,
            ..
        } = *self;
        Body {
            rect: self.bounds.rect(),
            filter,
            pushers,
            one_way,
            sensor,
            tag,
        }
    }
}

/// Sensors are indexed apart, so that they cost a move nothing unless one is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Solid,
    Sensor,
}

impl Kind {
    #[inline]
    pub fn of(sensor: bool) -> Self {
        if sensor { Self::Sensor } else { Self::Solid }
    }
}

/// A count that queries can add to through `&self`. Concurrent queries may lose counts.
#[derive(Debug, Default)]
struct Tally(AtomicU32);

impl Clone for Tally {
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Ordering::Relaxed)))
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

#[derive(Debug)]
pub(crate) struct Bodies {
    records: Vec<Record>,
    first_vacant: Slot,
    /// The serial number of the latest spawn.
    spawned: u64,
    solids: Index,
    sensors: Index,
    pair_tests: Tally,
}

crate::clone_in_place!(Bodies {
    records,
    first_vacant,
    spawned,
    solids,
    sensors,
    pair_tests
});

impl Default for Bodies {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            first_vacant: Slot::NONE,
            spawned: 0,
            solids: Index::default(),
            sensors: Index::default(),
            pair_tests: Tally::default(),
        }
    }
}

impl Bodies {
    #[inline]
    pub fn get(&self, id: BodyId) -> Result<&Record, Error> {
        let record = self.records.get(id.slot().index());
        record
            .filter(|record| record.id == id)
            .ok_or(Error::StaleBody(id))
    }

    /// In slot order.
    pub fn iter(&self) -> impl Iterator<Item = &Record> {
        self.records
            .iter()
            .filter(|record| record.id != BodyId::NOBODY)
    }

    /// In the order in which they will be reused.
    pub fn vacancies(&self) -> impl Iterator<Item = Slot> {
        let listed = |slot| (slot != Slot::NONE).then_some(slot);
        core::iter::successors(listed(self.first_vacant), move |&slot| {
            listed(self[slot].next)
        })
    }

    pub fn spawned(&self) -> u64 {
        self.spawned
    }

    #[inline]
    pub fn count(&self, kind: Kind) -> usize {
        self.index(kind).len()
    }

    pub fn pair_tests(&self) -> u32 {
        self.pair_tests.0.load(Ordering::Relaxed)
    }

    pub fn insert(&mut self, body: Body, bounds: Bounds) -> Result<BodyId, Error> {
        let reused = self.first_vacant != Slot::NONE;
        let slot = if reused {
            self.first_vacant
        } else {
            Slot(self.records.len() as u32)
        };
        let id = BodyId::new(self.spawned + 1, slot).ok_or(Error::TooManyBodies)?;
        let record = Record::new(id, body, bounds);
        if reused {
            self.first_vacant = core::mem::replace(&mut self[slot], record).next;
        } else {
            if self.records.len() == self.records.capacity() {
                // Doubling would leave up to half of a large world's memory idle.
                self.records.reserve_exact(self.records.len() / 8 + 16);
            }
            self.records.push(record);
        }
        self.spawned += 1;
        self.file(slot);
        Ok(id)
    }

    pub fn remove(&mut self, slot: Slot) {
        self.unfile(slot);
        self.vacate(slot);
    }

    /// Moves a body without changing its size.
    #[inline]
    pub fn shift(&mut self, slot: Slot, to: Bounds) {
        let index = if self[slot].sensor {
            &mut self.sensors
        } else {
            &mut self.solids
        };
        index
            .level_mut(self.records[slot.index()].level)
            .shift(&mut self.records, slot, to);
    }

    #[inline(always)]
    pub fn floor(&mut self, level: u8) -> Floor<'_> {
        Floor {
            records: &mut self.records,
            level: self.solids.level_mut(level),
            pair_tests: self.pair_tests.0.get_mut(),
        }
    }

    /// Moves a body, and may change its size.
    pub fn reshape(&mut self, slot: Slot, to: Bounds) {
        if self[slot].bounds.rect().size() == to.rect().size() {
            return self.shift(slot, to);
        }
        self.unfile(slot);
        self[slot].bounds = to;
        self.file(slot);
    }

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

    /// Visits each body of a kind that a sweep may overlap before `until`, but not `except`. One may come twice.
    #[inline]
    pub fn along(
        &self,
        kind: Kind,
        sweep: &Sweep,
        until: Moment,
        except: Slot,
        mut visit: impl FnMut(&Record),
    ) {
        for (_, level) in self.index(kind).levels() {
            level.along(&self.records, sweep, until, except, &mut |record| {
                self.count_test();
                visit(record);
            });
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

    #[inline]
    fn index(&self, kind: Kind) -> &Index {
        match kind {
            Kind::Solid => &self.solids,
            Kind::Sensor => &self.sensors,
        }
    }

    fn file(&mut self, slot: Slot) {
        let index = if self[slot].sensor {
            &mut self.sensors
        } else {
            &mut self.solids
        };
        index.insert(&mut self.records, slot);
    }

    fn unfile(&mut self, slot: Slot) {
        let index = if self[slot].sensor {
            &mut self.sensors
        } else {
            &mut self.solids
        };
        index.remove(&mut self.records, slot);
    }

    fn vacate(&mut self, slot: Slot) {
        self[slot].id = BodyId::NOBODY;
        self[slot].next = core::mem::replace(&mut self.first_vacant, slot);
    }
}

/// Rebuilding from a saved world. The caller has checked that each slot is named exactly once.
#[cfg(feature = "serde")]
impl Bodies {
    pub fn with_vacancies(slots: usize, vacancies: &[u32], spawned: u64) -> Self {
        let vacant = Record::new(
            BodyId::NOBODY,
            Body::new(crate::Rect::default()),
            Bounds::default(),
        );
        let mut bodies = Self {
            records: alloc::vec![vacant; slots],
            spawned,
            ..Self::default()
        };
        vacancies
            .iter()
            .rev()
            .for_each(|&slot| bodies.vacate(Slot(slot)));
        bodies
    }

    pub fn reinstate(&mut self, record: Record) {
        self[record.id.slot()] = record;
        self.file(record.id.slot());
    }
}

impl Lookup<Slot> for Bodies {
    type Output = Record;

    #[inline]
    fn index(&self, slot: Slot) -> &Record {
        &self.records[slot.index()]
    }
}

impl IndexMut<Slot> for Bodies {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Record {
        &mut self.records[slot.index()]
    }
}
