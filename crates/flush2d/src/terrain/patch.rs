//! Up to 8 by 8 cells, read as one word.

use super::{Cell, Terrain};
use crate::Axis;
use crate::geometry::{Bounds, PerAxis};

/// The lowest bit of each of four rows.
const EVERY_ROW: u64 = 0x0001_0001_0001_0001;

/// The cells under an area that are on any layer. It yields their columns and rows, counted from
/// `first`, in no useful order.
pub(crate) struct Patch {
    pub first: Cell,
    /// A byte a row, in the order 0, 4, 1, 5, 2, 6, 3, 7.
    bits: u64,
}

impl Iterator for Patch {
    type Item = PerAxis<u32>;

    #[inline(always)]
    fn next(&mut self) -> Option<PerAxis<u32>> {
        let place = (self.bits != 0).then(|| self.bits.trailing_zeros())?;
        self.bits &= self.bits - 1;
        Some(PerAxis([place % 8, place / 16 + (place & 8) / 2]))
    }
}

impl Terrain {
    /// `None` if `area` is too large, or not wholly in the grid.
    #[inline(always)]
    pub(crate) fn patch(&self, area: Bounds) -> Option<Patch> {
        if !self.extent.holds(area) {
            return None;
        }
        let first = Cell::from(PerAxis::from_fn(|axis| self.index(axis, area.min[axis])).0);
        let across = self.index(Axis::X, area.max[Axis::X] - 1) - first.col;
        let down = self.index(Axis::Y, area.max[Axis::Y] - 1) - first.row;
        if across | down >= 8 {
            return None;
        }
        let columns = 0xFF >> (7 - across);
        let rows = (u128::from(EVERY_ROW) << 64 | u128::from(EVERY_ROW)) >> (112 - 16 * down);
        let upper = self.layered.four_rows(first) & (rows as u64 * columns);
        let lower = self.layered.four_rows(Cell::new(first.col, first.row + 4))
            & ((rows >> 64) as u64 * columns);
        Some(Patch {
            first,
            bits: upper | lower << 8,
        })
    }
}
