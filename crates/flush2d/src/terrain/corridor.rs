//! The cells near the line of a box that is no larger than a cell.
//!
//! A line of such a corridor is seldom more than three cells wide, so it can be read with no loop and
//! no division. It errs on the wide side, and leaves the exact test to the caller.

use core::hint::select_unpredictable as select;

use super::{Cell, Terrain};
use crate::geometry::PerAxis;
use crate::moving::{Moment, Sweep};
use crate::{Axis, Layers};

/// More units than a walk, even one taken up halfway, strays from the line between its ends.
const MARGIN: i64 = 4;
/// Bits after the point in a slope.
const POINT: u32 = 30;

impl Terrain {
    /// Whether [`corridor`](Self::corridor) can be used: a small box that stays inside the grid.
    #[inline(always)]
    pub(crate) fn has_corridor(&self, sweep: &Sweep) -> bool {
        let is_small = |axis| sweep.from.size(axis) <= self.pitch[axis].units;
        is_small(Axis::X) && is_small(Axis::Y) && self.extent.holds(sweep.from.swept(sweep.by()))
    }

    /// Visits the cells that `mask` meets and the sweep may overlap, roughly nearest first.
    /// `visit` returns the moment after which no cell matters.
    #[inline(always)]
    pub(crate) fn corridor(
        &self,
        sweep: &Sweep,
        mask: Layers,
        mut visit: impl FnMut(Cell) -> Moment,
    ) {
        let (from, by) = (&sweep.from, PerAxis(<[i32; 2]>::from(sweep.by())));
        let along = sweep.major_axis();
        let (across, pitch, forward) = (along.other(), self.pitch[along].units, by[along] >= 0);
        let stride = PerAxis([1, self.cols() as usize]);

        // The line of cells under the box's tail, and the step by which the box would have entered it.
        let mut line = self.index(along, select(forward, from.min[along], from.max[along] - 1));
        let start = self.extent.min[along] + line as i32 * pitch;
        let mut entry = select(
            forward,
            start - from.max[along],
            from.min[along] - start - pitch,
        ) + 1;
        let mut last_entry = by[along].abs();

        // Across the corridor, from the grid's origin: the sweep's bounds, and its span in this line.
        let (low, high) = (
            from.min[across] - self.extent.min[across],
            from.max[across] - 1 - self.extent.min[across],
        );
        let (least, most) = (
            i64::from(low + by[across].min(0)),
            i64::from(high + by[across].max(0)),
        );
        let slope = (i64::from(by[across]) << POINT) / i64::from(last_entry.max(1));
        let drift_within = slope * (i64::from(pitch) + i64::from(from.size(along)));
        let mut near =
            ((i64::from(low) - MARGIN) << POINT) + slope * i64::from(entry) + drift_within.min(0);
        let width = ((i64::from(high - low) + 2 * MARGIN + 1) << POINT) + drift_within.abs();

        while entry <= last_entry {
            let cell_of = |at: i64| self.pitch[across].cells_in(at as i32);
            let (first, last) = (
                cell_of((near >> POINT).max(least)),
                cell_of(((near + width) >> POINT).min(most)),
            );
            let offset = line as usize * stride[along];
            let meets = |place: u32| {
                self.palette
                    .layers(self.codes[offset + place as usize * stride[across]])
                    & mask
            };
            if meets(first) | meets((first + last) / 2) | meets(last) != Layers::NONE
                || last - first > 2
            {
                for place in (first..last + 1).filter(|&place| meets(place) != Layers::NONE) {
                    let until = visit(select(
                        along == Axis::X,
                        Cell::new(line, place),
                        Cell::new(place, line),
                    ));
                    last_entry = sweep.steps_before(along, until.just_after()) as i32;
                }
            }
            line = line.wrapping_add_signed(select(forward, 1, -1));
            entry = entry.saturating_add(pitch);
            near += slope * i64::from(pitch);
        }
    }
}
