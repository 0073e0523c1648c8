//! The bodies of a world, and the index that finds them by place.

mod body;
mod index;
mod level;

use alloc::vec::Vec;
use core::ops::{Index as Lookup, IndexMut};
use core::sync::atomic::{AtomicU32, Ordering};

pub(crate) use body::Slot;
pub use body::{Body, BodyId};
use index::Index;

use crate::geometry::Bounds;
use crate::moving::Sweep;
use crate::{Error, Filter, Layers, Side};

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
            .filter(|record| record.id == id && id != BodyId::NOBODY)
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
        index.shift(&mut self.records, slot, to);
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
        let mut tests = 0;
        self.index(kind)
            .near(&self.records, area, except, |record| {
                tests += 1;
                if record.bounds.overlaps(area) {
                    visit(record);
                }
            });
        self.count_tests(tests);
    }

    /// Visits each body of a kind that a sweep may overlap, but not `except`. One may come twice.
    #[inline]
    pub fn along(&self, kind: Kind, sweep: &Sweep, except: Slot, mut visit: impl FnMut(&Record)) {
        let mut tests = 0;
        self.index(kind)
            .along(&self.records, sweep, except, |record| {
                tests += 1;
                visit(record);
            });
        self.count_tests(tests);
    }

    /// The index cell in which a body is filed.
    pub fn home(&self, record: &Record) -> Bounds {
        self.index(Kind::of(record.sensor)).home(record)
    }

    #[inline]
    fn count_tests(&self, tests: u32) {
        // A load and a store, since a locked add would cost more than the query.
        self.pair_tests
            .0
            .store(self.pair_tests().wrapping_add(tests), Ordering::Relaxed);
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
