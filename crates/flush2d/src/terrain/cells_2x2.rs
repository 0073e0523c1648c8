//! The two by two cells under a small area, found and read with no branch.

use super::grid::Grid;
use super::store::Terrain;
use crate::bit_grid::BitPosition;
use crate::filter::Layers;
use crate::geometry::{Axis, Bounds, PerAxis};
use crate::handles::Cell;

/// Four cells. As bits and as places, they go by row and then column.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cells2x2 {
    pub first: Cell,
    /// The coordinate between the two columns, and between the two rows.
    pub line: PerAxis<i32>,
    /// The cells that matter.
    pub bits: u32,
}

/// The cells before each axis's line.
const BEFORE_LINE: PerAxis<u32> = PerAxis([0b0101, 0b0011]);

impl Cells2x2 {
    /// Those of its cells that are level with `low..high` on an axis.
    #[inline(always)]
    pub fn level(&self, axis: Axis, low: i32, high: i32) -> u32 {
        let all_if = |condition: bool| u32::from(condition).wrapping_neg();
        self.bits
            & (all_if(low < self.line[axis]) & BEFORE_LINE[axis]
                | all_if(high > self.line[axis]) & !BEFORE_LINE[axis])
    }

    #[inline(always)]
    pub fn is_past_line(place: u32, axis: Axis) -> bool {
        place >> axis as u32 & 1 == 1
    }

    #[inline(always)]
    pub fn cell(&self, place: u32) -> Cell {
        Cell::new(self.first.col + place % 2, self.first.row + place / 2)
    }
}

impl Grid {
    /// The cells that `area` overlaps, and whether it lies inside the grid, in at most two columns
    /// and two rows. If it is not inside, there are no cells.
    #[inline(always)]
    pub fn cells_2x2(&self, area: Bounds) -> (Cells2x2, bool) {
        let inside = self.extent.holds(area);
        let keep = i32::from(inside).wrapping_neg();
        let first = PerAxis::from_fn(|axis| {
            self.size[axis].cells_in(area.min[axis].wrapping_sub(self.extent.min[axis]) & keep)
        });
        let line = PerAxis::from_fn(|axis| {
            self.extent.min[axis] + (first[axis] as i32 + 1) * self.size[axis].units
        });
        let past = PerAxis::from_fn(|axis| area.max[axis].wrapping_sub(line[axis]));
        let under = |axis| BEFORE_LINE[axis] | u32::from(past[axis] > 0).wrapping_neg();
        let fits = |axis| past[axis] <= self.size[axis].units;

        let cells_2x2 = Cells2x2 {
            first: first.0.into(),
            line,
            bits: under(Axis::X) & under(Axis::Y) & 0b1111 & keep as u32,
        };
        (cells_2x2, inside & fits(Axis::X) & fits(Axis::Y))
    }
}

impl Terrain {
    /// Whether `area` lies inside the grid, and is wider or taller than a cell.
    #[inline(always)]
    pub(crate) fn is_finer_than(&self, area: Bounds) -> bool {
        let is_over = |axis| area.size(axis) > self.size[axis].units;
        (is_over(Axis::X) || is_over(Axis::Y)) && self.extent.holds(area)
    }

    /// The cells under `area` that `mask` meets. `None` if it is too large, or lies across a border.
    #[inline(always)]
    pub(crate) fn cells_2x2(&self, area: Bounds, mask: Layers) -> Option<Cells2x2> {
        if !self.extent.holds(area) {
            return self.grid().is_open(area).then(Cells2x2::default);
        }
        let (mut cells, true) = self.grid().cells_2x2(area) else {
            return None;
        };
        cells.bits &= self.read_2x2(cells.first, mask);
        Some(cells)
    }

    /// Which of the four cells from `first` on `mask` meets. The bits of cells past the grid
    /// mean nothing.
    #[inline(always)]
    pub(crate) fn read_2x2(&self, first: Cell, mask: Layers) -> u32 {
        if self.is_all_met_by(mask) {
            self.occupied_2x2(self.grid().corner(first))
        } else {
            self.read_2x2_codes(self.offset(first), mask)
        }
    }

    /// The same for a mask that meets every layer.
    #[inline(always)]
    pub(crate) fn occupied_2x2(&self, corner: BitPosition) -> u32 {
        self.occupancy.bits.two_by_two(corner)
    }

    /// Which of the four cells are one-way, sensors or shaped. The terrain must have some.
    #[inline(always)]
    pub(crate) fn unusual_2x2(&self, corner: BitPosition) -> u32 {
        self.unusual.bits.two_by_two(corner)
    }

    #[inline(never)]
    fn read_2x2_codes(&self, top: usize, mask: Layers) -> u32 {
        let meets = |offset: usize| {
            self.codes
                .get(offset)
                .is_some_and(|&code| self.palette.layers(code).meets(mask))
        };
        let bottom = top + self.cols() as usize;
        [top, top + 1, bottom, bottom + 1]
            .into_iter()
            .rev()
            .fold(0, |bits, offset| bits << 1 | u32::from(meets(offset)))
    }
}
