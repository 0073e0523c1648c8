//! A batch of like items, with each field in an array of its own: a *column*. Loops over columns
//! vectorise, and their cache misses overlap.

use crate::geometry::{Axis, Bounds, PerAxis};

pub(crate) const BATCH_SIZE: usize = 64;

/// With fewer things than this, setting up the arrays costs more than it saves.
pub(crate) const LEAST_BATCH: usize = 8;

pub(crate) type Column<T> = [T; BATCH_SIZE];

/// The items in use, in a form that needs no bounds check.
#[inline(always)]
pub(crate) fn items(count: usize) -> core::ops::Range<usize> {
    0..count.min(BATCH_SIZE)
}

pub(crate) struct Pairs<T>(PerAxis<Column<T>>);

impl<T: Copy + Default> Default for Pairs<T> {
    #[inline(always)]
    fn default() -> Self {
        Self(PerAxis([[T::default(); BATCH_SIZE]; 2]))
    }
}

impl<T: Copy> Pairs<T> {
    #[inline(always)]
    pub fn get<P: From<[T; 2]>>(&self, item: usize) -> P {
        PerAxis::from_fn(|axis| self.0[axis][item]).0.into()
    }

    #[inline(always)]
    pub fn set(&mut self, item: usize, pair: impl Into<[T; 2]>) {
        [self.0[Axis::X][item], self.0[Axis::Y][item]] = pair.into();
    }
}

#[derive(Default)]
pub(crate) struct Boxes {
    min: Pairs<i32>,
    max: Pairs<i32>,
}

impl Boxes {
    #[inline(always)]
    pub fn get(&self, item: usize) -> Bounds {
        Bounds {
            min: PerAxis(self.min.get(item)),
            max: PerAxis(self.max.get(item)),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, item: usize, bounds: Bounds) {
        self.min.set(item, bounds.min.0);
        self.max.set(item, bounds.max.0);
    }
}

/// The items that have work left, each with a value. It is filled and thinned with no branch.
pub(crate) struct Worklist<T, const ROOM: usize = BATCH_SIZE> {
    entries: [(u32, T); ROOM],
    len: usize,
}

impl<T: Copy, const ROOM: usize> Worklist<T, ROOM> {
    #[inline(always)]
    pub fn new(blank: T) -> Self {
        Self {
            entries: [(0, blank); ROOM],
            len: 0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// There must be room, whether it is kept or not.
    #[inline(always)]
    pub fn push_if(&mut self, is_kept: bool, item: usize, value: T) {
        self.entries[self.len % ROOM] = (item as u32, value);
        self.len += usize::from(is_kept);
    }

    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &mut T) -> bool) {
        let mut kept = 0;
        for read in 0..self.len.min(ROOM) {
            let (item, mut value) = self.entries[read];
            let is_kept = keep(item as usize % BATCH_SIZE, &mut value);
            self.entries[kept % ROOM] = (item, value);
            kept += usize::from(is_kept);
        }
        self.len = kept;
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries[..self.len.min(ROOM)]
            .iter_mut()
            .map(|entry| &mut entry.1)
    }

    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = (usize, T)> {
        let entries = &self.entries[..core::mem::take(&mut self.len).min(ROOM)];
        entries
            .iter()
            .map(|&(item, value)| (item as usize % BATCH_SIZE, value))
    }
}
