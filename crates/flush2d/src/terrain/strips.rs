//! The cells that a sweep enters, a column or a row at a time.

use core::ops::ControlFlow;

use super::{Block, Terrain};
use crate::geometry::PerAxis;
use crate::moving::{Moment, Sweep};
use crate::{Axis, Side};

impl Terrain {
    /// Visits, in order, each strip of cells that the box's leading sides enter before `until`.
    #[inline]
    pub(crate) fn strips<B>(
        &self,
        sweep: &Sweep,
        until: Moment,
        mut visit: impl FnMut(Moment, Side, Block) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if !sweep.area().overlaps(self.extent) {
            return ControlFlow::Continue(());
        }
        // For each axis: the next line of cells, and the step that enters it.
        let mut next = PerAxis::from_fn(|axis| self.next_line(sweep, axis));
        let entry = |axis: Axis, (line, step): (u32, i32)| {
            if line < self.count[axis] {
                sweep.moment(axis, step)
            } else {
                Moment::NEVER
            }
        };
        let mut when = PerAxis::from_fn(|axis| entry(axis, next[axis]));
        loop {
            let axis = if when[Axis::X] < when[Axis::Y] {
                Axis::X
            } else {
                Axis::Y
            };
            let (now, across, side) = (when[axis], axis.other(), sweep.side(axis));
            if now >= until {
                return ControlFlow::Continue(());
            }
            let (line, step) = next[axis];
            let drift = sweep.distance_before(across, now);
            let low = (sweep.from.min[across] + drift).max(self.extent.min[across]);
            let high = (sweep.from.max[across] + drift).min(self.extent.max[across]);
            if low < high {
                let mut block = Block {
                    first: PerAxis([line; 2]),
                    last: PerAxis([line; 2]),
                };
                block.first[across] = self.index(across, low);
                block.last[across] = self.index(across, high - 1);
                visit(now, side, block)?;
            }
            next[axis] = (
                line.wrapping_add_signed(side.sign()),
                step.saturating_add(self.pitch[axis].units),
            );
            when[axis] = entry(axis, next[axis]);
        }
    }

    /// The first column or row wholly ahead of the box, and the step that enters it.
    /// The line is past the grid if there is none.
    #[inline]
    fn next_line(&self, sweep: &Sweep, axis: Axis) -> (u32, i32) {
        let (side, pitch) = (sweep.side(axis), self.pitch[axis]);
        let gap = sweep.from.gap(side, self.extent);
        let passed = if gap < 0 {
            pitch.cells_in(-gap - 1) + 1
        } else {
            0
        };
        let step = gap
            .wrapping_add((passed as i32).wrapping_mul(pitch.units))
            .wrapping_add(1);
        let line = if side.sign() > 0 {
            passed
        } else {
            self.count[axis].wrapping_sub(passed + 1)
        };
        (line, step)
    }
}
