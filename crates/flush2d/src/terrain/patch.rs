//! Up to 8 by 8 cells, read as one word.

use super::{Cell, Terrain};
use crate::Axis;
use crate::geometry::{Bounds, PerAxis};

const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;

/// The lowest bit of each of a patch's first rows, by their number less 1.
const ROWS: [u64; 8] = {
    let (mut masks, mut mask, mut row) = ([0; 8], 0, 0);
    while row < 8 {
        mask |= 1 << (row % 4 * 16 + row / 4 * 8);
        masks[row] = mask;
        row += 1;
    }
    masks
};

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
    /// `None` if `area` is too large, misses the grid or reaches the edge.
    #[inline(always)]
    pub(crate) fn patch(&self, area: Bounds) -> Option<Patch> {
        let area = if self.extent.holds(area) {
            area
        } else {
            self.part_in_grid(area)?
        };
        let first = Cell::from(PerAxis::from_fn(|axis| self.index(axis, area.min[axis])).0);
        let across = self.index(Axis::X, area.max[Axis::X] - 1) - first.col;
        let down = self.index(Axis::Y, area.max[Axis::Y] - 1) - first.row;
        if across | down >= 8 {
            return None;
        }
        let [upper, lower] = self.layered.eight_rows(first);
        let bits = upper & LOW_BYTES | (lower & LOW_BYTES) << 8;
        Some(Patch {
            first,
            bits: bits & (ROWS[down as usize] * (0xFF >> (7 - across))),
        })
    }

    #[inline(never)]
    fn part_in_grid(&self, area: Bounds) -> Option<Bounds> {
        let is_small = Axis::BOTH
            .into_iter()
            .all(|axis| area.size(axis) / 8 <= self.pitch[axis].units);
        area.shared(self.extent)
            .filter(|_| is_small && self.arena().holds(area))
    }
}
