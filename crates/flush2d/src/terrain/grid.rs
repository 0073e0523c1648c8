//! A terrain's geometry as a plain value, which a loop can keep in registers.

use super::layered::Layout;
use super::{Cell, Pitch, Terrain};
use crate::bit_rows::Corner;
use crate::geometry::{Bounds, PerAxis};

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(super) extent: Bounds,
    pub(super) pitch: PerAxis<Pitch>,
    arena: Bounds,
    layout: Layout,
}

impl Terrain {
    #[inline(always)]
    pub(crate) fn grid(&self) -> Grid {
        Grid {
            extent: self.extent,
            pitch: self.pitch,
            arena: self.arena(),
            layout: self.layered.layout,
        }
    }
}

impl Grid {
    /// Whether `area` can meet neither a cell nor the edge.
    #[inline(always)]
    pub fn is_open(&self, area: Bounds) -> bool {
        self.arena.holds(area) & !self.extent.overlaps(area)
    }

    /// Where a cell's bit lies.
    #[inline(always)]
    pub fn corner(&self, cell: Cell) -> Corner {
        self.layout.corner(cell)
    }

    #[inline(always)]
    pub fn cell_bounds(&self, cell: Cell) -> Bounds {
        let index = PerAxis([cell.col, cell.row]);
        let min = PerAxis::from_fn(|axis| {
            self.extent.min[axis] + index[axis] as i32 * self.pitch[axis].units
        });
        Bounds {
            min,
            max: PerAxis::from_fn(|axis| min[axis] + self.pitch[axis].units),
        }
    }
}
