//! A slide among two by two cells, worked out in bit masks.
//!
//! Nothing here branches or loops, so a batch can do several slides with each instruction.

use core::hint::select_unpredictable as select;

use super::clamp::{normal, place_of_hit};
use super::{Blocker, Hit};
use crate::geometry::{Bounds, PerAxis};
use crate::terrain::Quad;
use crate::{Axis, Vector};

#[derive(Clone, Copy)]
pub(super) struct Glide {
    pub from: Bounds,
    pub by: Vector,
    /// The solid cells that the move's bounding box overlaps. None is one-way.
    pub solid: Quad,
}

impl Glide {
    /// The displacement achieved, and whether that is sure. It is not at a lone corner, or at a
    /// wall that the box slides off the end of.
    #[inline(always)]
    pub fn achieved(&self) -> (Vector, bool) {
        let walls = PerAxis::from_fn(|axis| self.level(axis.other(), 0));
        let holding = |axis: Axis| walls[axis] & self.level(axis.other(), self.by[axis.other()]);
        let achieved = PerAxis::from_fn(|axis| {
            let front = select(self.by[axis] < 0, self.from.min[axis], self.from.max[axis]);
            select(
                walls[axis] == 0,
                self.by[axis],
                self.solid.line[axis].wrapping_sub(front),
            )
        });
        (
            achieved.0.into(),
            (self.solid.bits == 0) | (holding(Axis::X) | holding(Axis::Y) != 0),
        )
    }

    /// The hit on a blocked axis, and whether it follows one on the other.
    #[inline(always)]
    pub fn hit(&self, axis: Axis, achieved: Vector, first_axis: Axis) -> (Hit, bool) {
        let (across, Self { from, by, solid }) = (axis.other(), *self);
        let (at, is_second) = place_of_hit(from, by, achieved, axis, first_axis);
        let (low, high, line) = (at.min[across], at.max[across], solid.line[across]);
        let place = (solid.level(across, low, high) | 0b1000).trailing_zeros();
        let mut point = solid.line;
        point[across] = select(
            Quad::is_past_line(place, across),
            low.max(line) + high,
            low + high.min(line),
        ) >> 1;

        let hit = Hit {
            blocker: Blocker::Cell(solid.cell(place)),
            normal: normal(by, axis),
            at: at.corner(),
            point: point.0.into(),
        };
        (hit, is_second)
    }

    /// The solid cells that are level with the box on an axis, after a shift along it.
    #[inline(always)]
    fn level(&self, axis: Axis, shift: i32) -> u32 {
        self.solid.level(
            axis,
            self.from.min[axis] + shift,
            self.from.max[axis] + shift,
        )
    }
}
