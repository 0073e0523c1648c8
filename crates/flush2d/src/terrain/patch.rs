//! Up to 8 by 8 cells, read as one word.

use super::{Block, Cell, Terrain};
use crate::Axis;
use crate::bit_rows::Marks;
use crate::geometry::{Bounds, PerAxis};

/// The cells under an area that are on any layer.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub first: Cell,
    pub marks: Marks,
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
        let block = Block {
            first: PerAxis::from_fn(|axis| self.index(axis, area.min[axis])),
            last: PerAxis::from_fn(|axis| self.index(axis, area.max[axis] - 1)),
        };
        Some(Patch {
            first: block.first.0.into(),
            marks: self.layered.read(block)?,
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
