//! Many like things at once, a field to an array, so that loops over them vectorise and their cache
//! misses overlap.

use crate::Axis;
use crate::geometry::{Bounds, PerAxis};

pub(crate) const LANES: usize = 64;

/// With fewer things than this, setting up the arrays costs more than it saves.
pub(crate) const LEAST_LANES: usize = 8;

pub(crate) type Lanes<T> = [T; LANES];

/// The lanes in use, in a form that needs no bounds check.
#[inline(always)]
pub(crate) fn lanes(count: usize) -> core::ops::Range<usize> {
    0..count.min(LANES)
}

pub(crate) struct Pairs<T>(PerAxis<Lanes<T>>);

impl<T: Copy + Default> Default for Pairs<T> {
    #[inline(always)]
    fn default() -> Self {
        Self(PerAxis([[T::default(); LANES]; 2]))
    }
}

impl<T: Copy> Pairs<T> {
    #[inline(always)]
    pub fn get<P: From<[T; 2]>>(&self, lane: usize) -> P {
        PerAxis::from_fn(|axis| self.0[axis][lane]).0.into()
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, pair: impl Into<[T; 2]>) {
        [self.0[Axis::X][lane], self.0[Axis::Y][lane]] = pair.into();
    }
}

#[derive(Default)]
pub(crate) struct Boxes {
    min: Pairs<i32>,
    max: Pairs<i32>,
}

impl Boxes {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Bounds {
        Bounds {
            min: PerAxis(self.min.get(lane)),
            max: PerAxis(self.max.get(lane)),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, bounds: Bounds) {
        self.min.set(lane, bounds.min.0);
        self.max.set(lane, bounds.max.0);
    }
}

/// The lanes that have work left, each with a value. It is filled and thinned with no branch.
pub(crate) struct Worklist<T, const ROOM: usize = LANES> {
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
    pub fn push_if(&mut self, is_kept: bool, lane: usize, value: T) {
        self.entries[self.len % ROOM] = (lane as u32, value);
        self.len += usize::from(is_kept);
    }

    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &mut T) -> bool) {
        let mut kept = 0;
        for read in 0..self.len.min(ROOM) {
            let (lane, mut value) = self.entries[read];
            let is_kept = keep(lane as usize % LANES, &mut value);
            self.entries[kept % ROOM] = (lane, value);
            kept += usize::from(is_kept);
        }
        self.len = kept;
    }

    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = (usize, T)> {
        let entries = &self.entries[..core::mem::take(&mut self.len).min(ROOM)];
        entries
            .iter()
            .map(|&(lane, value)| (lane as usize % LANES, value))
    }
}
