//! The broad phase: one grid for each class of size, so that no cell size needs tuning.
//!
//! Which grid holds a body depends on history. No result does: every search ends in a sort or a
//! minimum by spawn order.

use alloc::vec::Vec;

use super::level::Level;
use super::record::Record;
use super::summary::Sort;
use crate::geometry::{Axis, Bounds, PerAxis};
use crate::handles::Slot;

/// A pile of bodies that ignore each other is quick only in a level with nothing that they meet. So such
/// bodies of one size are kept apart by their layers, in up to this many levels.
const MOST_ALIKE: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Index {
    levels: Vec<Level>,
    len: usize,
}

impl Clone for Index {
    fn clone(&self) -> Self {
        Self {
            levels: self.levels.clone(),
            len: self.len,
        }
    }

    /// Surplus levels are emptied, not dropped: replaying the same ticks will want them again.
    fn clone_from(&mut self, source: &Self) {
        let (shared, count) = (source.levels.len(), self.levels.len());
        self.levels.resize_with(shared.max(count), Level::default);
        self.levels[..shared].clone_from_slice(&source.levels);
        self.levels[shared..]
            .iter_mut()
            .for_each(|level| level.clone_from(&Level::default()));
        self.len = source.len;
    }
}

/// The cell size, as powers of two, that suits a body. Cells are square unless the body is at
/// least 16 times as long as it is wide. That makes 241 classes, each of four sorts.
fn size_class(bounds: Bounds) -> PerAxis<u32> {
    let fit = PerAxis::from_fn(|axis| (bounds.size(axis) as u32).next_power_of_two().ilog2());
    let long = fit[Axis::X].max(fit[Axis::Y]);
    PerAxis(fit.0.map(|fit| long - (long - fit) / 4 * 4))
}

impl Index {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn insert(&mut self, records: &mut [Record], slot: Slot) {
        let level = self.level_for(&records[slot.index()]);
        records[slot.index()].set_level(level as u16);
        self.levels[level].insert(records, slot);
        self.len += 1;
    }

    pub fn remove(&mut self, records: &mut [Record], slot: Slot) {
        self.levels[usize::from(records[slot.index()].level())].remove(records, slot);
        self.len -= 1;
    }

    #[inline(always)]
    pub fn level(&self, number: u16) -> &Level {
        &self.levels[usize::from(number)]
    }

    #[inline(always)]
    pub fn level_mut(&mut self, number: u16) -> &mut Level {
        &mut self.levels[usize::from(number)]
    }

    /// The levels in use, and their numbers.
    #[inline(always)]
    pub fn levels(&self) -> impl Iterator<Item = (u16, &Level)> {
        let numbered = self
            .levels
            .iter()
            .enumerate()
            .map(|(number, level)| (number as u16, level));
        numbered.filter(|(_, level)| level.len() > 0)
    }

    /// Every query reads every level in use, so a body joins one with cells up to twice its ideal
    /// size sooner than start another.
    fn level_for(&mut self, record: &Record) -> usize {
        let (class, sort) = (size_class(record.bounds), Sort::of(record));
        let suits = |level: &Level| {
            level.summary.sort == sort
                && Axis::BOTH
                    .iter()
                    .all(|&axis| level.class()[axis].wrapping_sub(class[axis]) <= 1)
        };
        let alike = || self.levels().filter(|(_, level)| suits(level));
        let found = alike()
            .find(|(_, level)| !sort.ignores_its_like || !level.summary.clashes_with(record))
            .or_else(|| alike().nth(MOST_ALIKE - 1));
        if let Some((number, _)) = found {
            return number.into();
        }
        let spare = self
            .levels
            .iter()
            .position(|level| level.len() == 0)
            .unwrap_or_else(|| {
                self.levels.push(Level::default());
                self.levels.len() - 1
            });
        self.levels[spare].reset(class, record);
        spare
    }
}
