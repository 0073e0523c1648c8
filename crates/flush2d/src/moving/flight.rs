//! The timetable of a short cast: that of a [`Sweep`](super::Sweep), but signed and unclamped, so
//! that timing an obstacle takes no branch.

use core::hint::select_unpredictable as select;

use crate::bit_rows::Marks;
use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, Side, Vector};

/// With fewer steps than this, every time below fits an `i64` with room to spare.
pub(super) const MOST_STEPS: u32 = 1 << 27;

/// A [`Moment`](super::Moment), extended to the steps that would come before the first and after the last.
pub(super) type Time = i64;

/// The time of an overlap that is there from the start, and of one that never comes.
pub(super) const INSIDE: Time = 0;
pub(super) const MISS: Time = Time::MAX >> 6;

#[derive(Clone, Copy, Default)]
pub(super) struct Flight {
    pub from: Bounds,
    /// 1 on an axis with no steps.
    sign: PerAxis<i32>,
    first: PerAxis<Time>,
    period: PerAxis<Time>,
    /// After the last step, and before any that would follow it.
    end: Time,
}

impl Flight {
    #[inline(always)]
    pub fn new(from: Bounds, by: Vector, first_axis: Axis) -> Self {
        let scale = PerAxis::from_fn(|axis| Time::from(by[axis.other()].unsigned_abs().max(1)));
        let end = 4 * scale[Axis::X] * scale[Axis::Y];
        // An axis with no steps has its first after the end, and the one before it before the start.
        let first = PerAxis::from_fn(|axis| {
            select(by[axis] == 0, end, 2 * scale[axis]) + Time::from(axis != first_axis)
        });
        Self {
            from,
            sign: PerAxis::from_fn(|axis| by[axis] >> 31 | 1),
            first,
            period: PerAxis::from_fn(|axis| select(by[axis] == 0, 2 * end, 4 * scale[axis])),
            end,
        }
    }

    /// When the box begins to overlap `other`.
    #[inline(always)]
    pub fn meets(&self, other: Bounds) -> Time {
        self.entry(PerAxis::from_fn(|axis| self.span(axis, other)))
    }

    /// The first of the marked cells of a block that it overlaps, and when. `corner` is the box of the
    /// block's first cell.
    #[inline(always)]
    pub fn first_mark(&self, corner: Bounds, marks: Marks) -> (Time, PerAxis<u32>) {
        // Each cell's spans are those of the first, a fixed time later for each line.
        let spans = PerAxis::from_fn(|axis| self.span(axis, corner));
        let delay = PerAxis::from_fn(|axis| Time::from(corner.size(axis) * self.sign[axis]) * self.period[axis]);
        // The low bits hold the row and then the column, which settle a tie.
        let first = marks.fold(MISS << 6, |first, place| {
            let spans = PerAxis::from_fn(|axis| spans[axis].map(|time| time + Time::from(place[axis]) * delay[axis]));
            first.min(self.entry(spans) << 6 | Time::from(place[Axis::Y] * 8 + place[Axis::X]))
        });
        (first >> 6, PerAxis([first as u32 % 8, first as u32 / 8 % 8]))
    }

    /// The displacement made before a time.
    #[inline(always)]
    pub fn moved(&self, when: Time) -> Vector {
        let steps = |axis| (when.min(self.end) + self.period[axis] - 1 - self.first[axis]) as u64 / self.period[axis] as u64;
        PerAxis::from_fn(|axis| steps(axis) as i32 * self.sign[axis]).0.into()
    }

    /// What the box covers up to a step past a displacement.
    #[inline(always)]
    pub fn area_past(&self, moved: Vector) -> Bounds {
        self.from.swept(PerAxis::from_fn(|axis| moved[axis] + self.sign[axis]).0.into())
    }

    /// The direction of the step taken at a time. There is none at the start.
    #[inline(always)]
    pub fn step(&self, when: Time) -> Option<Side> {
        let axis = select(self.is_step_of(Axis::X, when), Axis::X, Axis::Y);
        (when != INSIDE).then(|| self.side(axis))
    }

    /// Against that step, or zero.
    #[inline(always)]
    pub fn normal(&self, when: Time) -> Vector {
        let on = |axis| -self.sign[axis] & -i32::from(self.is_step_of(axis, when) & (when != INSIDE));
        PerAxis::from_fn(on).0.into()
    }

    #[inline(always)]
    fn is_step_of(&self, axis: Axis, when: Time) -> bool {
        (when ^ self.first[axis]) & 1 == 0
    }

    #[inline(always)]
    fn side(&self, axis: Axis) -> Side {
        Side::leading(axis, self.sign[axis])
    }

    /// When the box comes level with `other` on an axis, and when it has passed.
    #[inline(always)]
    fn span(&self, axis: Axis, other: Bounds) -> [Time; 2] {
        let enter = self.first[axis] + Time::from(self.from.gap(self.side(axis), other)) * self.period[axis];
        [enter, enter + Time::from(self.from.size(axis) - 1 + other.size(axis)) * self.period[axis]]
    }

    #[inline(always)]
    fn entry(&self, PerAxis([x, y]): PerAxis<[Time; 2]>) -> Time {
        let enter = x[0].max(y[0]).max(INSIDE);
        select(enter < x[1].min(y[1]).min(self.end), enter, MISS)
    }
}
