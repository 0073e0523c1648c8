//! The records of all bodies, kept in step with the index.

use alloc::vec::Vec;
use core::ops::{Index as Lookup, IndexMut};
use core::sync::atomic::{AtomicU32, Ordering};

use super::body::Body;
use super::details::DetailList;
use super::index::Index;
use super::jams::Jams;
use super::level::Level;
use super::record::{Details, Record};
use crate::error::Error;
use crate::geometry::{Bounds, Figure, Vector};
use crate::handles::{BodyId, Slot};
use crate::snapshot::release_idle;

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
pub(super) struct Counter(pub AtomicU32);

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Ordering::Relaxed)))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Bodies {
    /// By slot, as far as the last one in use.
    pub(super) records: Vec<Record>,
    details: DetailList,
    /// The last is used again first.
    vacant: Vec<Slot>,
    /// The serial number of the latest spawn.
    pub(super) spawned: u64,
    pub(super) solids: Index,
    pub(super) sensors: Index,
    pub(super) pair_tests: Counter,
    pub jams: Jams,
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let is_sparse = |bodies: &Self| bodies.len() < bodies.records.len() / 8;
        if is_sparse(source) && is_sparse(self) {
            // The index lists the few records that are in use, here and there.
            let mut records = core::mem::take(&mut self.records);
            for level in self.all_levels() {
                level.vacate_all(&mut records);
            }
            records.resize(source.records.len(), Record::vacant());
            for level in source.all_levels() {
                level.everything(&source.records, Slot::NONE, &mut |record| {
                    records[record.id.slot().index()] = *record
                });
            }
            self.records = records;
        } else {
            self.records.clone_from(&source.records);
        }
        release_idle(&mut self.records);
        self.jams.clear();
        self.details.clone_from(&source.details);
        self.vacant.clone_from(&source.vacant);
        self.solids.clone_from(&source.solids);
        self.sensors.clone_from(&source.sensors);
        (self.spawned, self.pair_tests) = (source.spawned, source.pair_tests.clone());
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

    /// The same for a body that is to move.
    #[inline]
    pub fn movable(&self, id: BodyId) -> Result<&Record, Error> {
        let record = self.get(id)?;
        if record.is_fixed() {
            Err(Error::FixedBody(id))
        } else {
            Ok(record)
        }
    }

    /// By slot, vacant ones too.
    #[inline(always)]
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// In slot order.
    pub fn iter(&self) -> impl Iterator<Item = &Record> {
        self.records
            .iter()
            .filter(|record| record.id != BodyId::NOBODY)
    }

    /// In the order in which they will be reused.
    pub fn vacancies(&self) -> impl Iterator<Item = Slot> {
        self.vacant.iter().rev().copied()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.solids.len() + self.sensors.len()
    }

    /// The most bodies that there have been at once.
    #[inline]
    pub fn slots(&self) -> usize {
        self.len() + self.vacant.len()
    }

    fn all_levels(&self) -> impl Iterator<Item = &Level> {
        self.solids
            .levels()
            .chain(self.sensors.levels())
            .map(|(_, level)| level)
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

    pub fn insert(&mut self, body: &Body, bounds: Bounds) -> Result<BodyId, Error> {
        let slot = self
            .vacant
            .last()
            .copied()
            .unwrap_or(Slot(self.slots() as u32));
        let id = BodyId::new(self.spawned + 1, slot).ok_or(Error::TooManyBodies)?;
        if slot.index() >= self.records.capacity() {
            // Doubling would leave up to half of a large world's memory idle.
            self.records
                .reserve_exact(slot.index() + slot.index() / 8 + 16 - self.records.len());
        }
        self.vacant.pop();
        self.spawned += 1;
        self.reinstate(Record::new(id, body, bounds), body.into());
        self.note_attached(body.parent);
        Ok(id)
    }

    pub fn remove(&mut self, slot: Slot) {
        let parent = self.details(&self[slot]).parent;
        self.details.remove(&self.records[slot.index()]);
        self.note_attached(parent);
        self.unfile(slot);
        self[slot].id = BodyId::NOBODY;
        self.vacant.push(slot);
        while self
            .records
            .pop_if(|record| record.id == BodyId::NOBODY)
            .is_some()
        {}
        release_idle(&mut self.records);
    }

    /// Moves a body without changing its size.
    #[inline(always)]
    pub fn shift(&mut self, slot: Slot, by: Vector) {
        self.jams.clear_if(by.x | by.y != 0);
        let index = if self[slot].is_sensor() {
            &mut self.sensors
        } else {
            &mut self.solids
        };
        index
            .level_mut(self.records[slot.index()].level())
            .shift(&mut self.records, slot, by);
    }

    /// The same, to a place.
    #[inline]
    pub fn shift_to(&mut self, slot: Slot, to: Bounds) {
        self.shift(slot, to.corner() - self[slot].bounds.corner());
    }

    /// Changes anything about a body.
    pub fn replace(&mut self, slot: Slot, body: &Body, bounds: Bounds) {
        let (old, parent) = (self[slot], self.details(&self[slot]).parent);
        let mut record = Record::new(old.id, body, bounds);
        record.set_has_attached(old.has_attached());
        self.unfile(slot);
        self.details.remove(&old);
        self.reinstate(record, body.into());
        self.note_attached(parent);
        self.note_attached(body.parent);
    }

    #[inline]
    pub fn details(&self, record: &Record) -> &Details {
        self.details.of(record)
    }

    /// True only if a body's shape is nowhere in an area that its box overlaps. A long slanted piece of
    /// ground is far from most of its box.
    #[inline]
    pub fn is_apart(&self, record: &Record, area: Bounds) -> bool {
        record.is_shaped() && self.figure(record).is_apart_from(area)
    }

    #[inline]
    pub fn figure(&self, record: &Record) -> Figure<'_> {
        Figure {
            bounds: record.bounds,
            shape: &self.details(record).shape,
        }
    }

    #[inline]
    pub fn body(&self, record: &Record) -> Body {
        record.body(self.details(record))
    }

    /// The sensors attached to a body, in spawn order.
    pub fn attached(&self, parent: BodyId) -> impl Iterator<Item = BodyId> {
        self.details.attached(parent)
    }

    /// Brings a body's flag up to date with the sensors attached to it.
    pub fn note_attached(&mut self, parent: Option<BodyId>) {
        if let Some(parent) = parent {
            let has_attached = self.attached(parent).next().is_some();
            self[parent.slot()].set_has_attached(has_attached);
        }
    }

    #[inline]
    pub(super) fn index(&self, kind: Kind) -> &Index {
        match kind {
            Kind::Solid => &self.solids,
            Kind::Sensor => &self.sensors,
        }
    }

    pub(super) fn file(&mut self, slot: Slot) {
        let index = if self[slot].is_sensor() {
            &mut self.sensors
        } else {
            &mut self.solids
        };
        index.insert(&mut self.records, slot);
    }

    pub(super) fn unfile(&mut self, slot: Slot) {
        let index = if self[slot].is_sensor() {
            &mut self.sensors
        } else {
            &mut self.solids
        };
        index.remove(&mut self.records, slot);
    }
}

/// Putting records in slots that the caller picks. Each slot may be named only once.
impl Bodies {
    #[cfg(feature = "serde")]
    pub fn with_vacancies(vacancies: &[u32], spawned: u64) -> Self {
        Self {
            vacant: vacancies.iter().rev().copied().map(Slot).collect(),
            spawned,
            ..Self::default()
        }
    }

    pub fn make_room(&mut self, slots: usize) {
        if self.records.len() < slots {
            self.records.resize(slots, Record::vacant());
        }
    }

    pub fn reinstate(&mut self, mut record: Record, details: Details) {
        self.make_room(record.id.slot().index() + 1);
        self.details.insert(&mut record, details);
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
        self.jams.clear();
        &mut self.records[slot.index()]
    }
}
