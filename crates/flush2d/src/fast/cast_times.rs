//! When a short cast meets each obstacle.
//!
//! The times are in the order of the `Moment`s of a `Sweep`, but go on before its first step and after its
//! last. So no range check is needed, and timing an obstacle takes no branch.

use core::hint::select_unpredictable as select;

use crate::bit_grid::SetBits;
use crate::geometry::{Axis, Bounds, PerAxis, Side, Vector};

/// With fewer steps than this, every time below fits an `i64` with room to spare.
const MOST_STEPS: u32 = 1 << 26;

/// When a step is taken. Its two low bits are the [`axis_code`] of the step.
pub(super) type Time = i64;

/// The time of an overlap that is there from the start, and of one that never comes. Neither has an axis.
pub(super) const INSIDE: Time = 0;
pub(super) const MISS: Time = 1 << 56;

/// Odd for x and 2 for y. The first axis has the lower, and so wins a tie.
#[inline(always)]
fn axis_code(axis: Axis, first_axis: Axis) -> Time {
    PerAxis([1 + 2 * first_axis as Time, 2])[axis]
}

/// Against the step that a cast of `by` takes at a time, of which only the low bits matter.
#[inline(always)]
pub(super) fn cast_normal(by: Vector, when: u32) -> Vector {
    let is_stepping = PerAxis([when & 1 == 1, when & 3 == 2]);
    let on = |axis| select(is_stepping[axis], -sign(by[axis]), 0);
    PerAxis::from_fn(on).0.into()
}

/// 1 for no steps.
#[inline(always)]
fn sign(steps: i32) -> i32 {
    steps >> 31 | 1
}

#[derive(Clone, Copy)]
pub(super) struct CastTimes {
    from: Bounds,
    by: Vector,
    first: PerAxis<Time>,
    period: PerAxis<Time>,
}

impl CastTimes {
    #[inline(always)]
    pub fn can_time(by: Vector) -> bool {
        by.x.unsigned_abs() | by.y.unsigned_abs() < MOST_STEPS
    }

    #[inline(always)]
    pub fn new(from: Bounds, by: Vector, first_axis: Axis) -> Self {
        // An axis with no steps counts as having half of one, which puts its first after the other's last.
        let period = PerAxis::from_fn(|axis| Time::from((16 * by[axis.other()].abs()).max(8)));
        let first = PerAxis::from_fn(|axis| (period[axis] >> 1) + axis_code(axis, first_axis));
        Self {
            from,
            by,
            first,
            period,
        }
    }

    /// After the last step, and before any that would follow it.
    #[inline(always)]
    pub fn end(&self) -> Time {
        (self.period[Axis::X] * self.period[Axis::Y]) >> 4
    }

    /// When the box begins to overlap `other`, if that is before `limit`, which is at most just past the end.
    #[inline(always)]
    pub fn meets(&self, other: Bounds, limit: Time) -> Option<Time> {
        let PerAxis([x, y]) = self.enters(other);
        let leaves = |axis| {
            self.first[axis]
                + Time::from(
                    self.from
                        .clearance(Side::leading(axis, self.by[axis]), other)
                        - 1,
                ) * self.period[axis]
        };
        let when = x.max(y).max(INSIDE);
        (when < leaves(Axis::X).min(leaves(Axis::Y)).min(limit)).then_some(when)
    }

    /// The first of the set cells of a block that it overlaps, and when. `corner` is the box of the
    /// block's first cell. Each set cell must overlap the cast's bounding box.
    #[inline(always)]
    pub fn first_cell(&self, corner: Bounds, bits: SetBits) -> (Time, PerAxis<u32>) {
        // Each cell's times are those of the first, a fixed delay later for each line.
        let enters = self.enters(corner);
        let PerAxis([x_stays, y_stays]) = PerAxis::from_fn(|axis| {
            Time::from(self.from.size(axis) - 1 + corner.size(axis)) * self.period[axis]
        });
        let delay = PerAxis::from_fn(|axis| {
            let period = self.period[axis];
            Time::from(corner.size(axis)) * select(self.by[axis] < 0, -period, period)
        });
        // The low bits hold the row and then the column, which settle a tie.
        let first = bits.fold(MISS << 6, |first, place| {
            let PerAxis([x, y]) =
                PerAxis::from_fn(|axis| enters[axis] + Time::from(place[axis]) * delay[axis]);
            // It is level on both axes at once. The two never share a time.
            let is_met = ((x - y + x_stays) as u64) < (x_stays + y_stays) as u64;
            let own = x.max(y).max(INSIDE) << 6 | Time::from(place[Axis::Y] * 8 + place[Axis::X]);
            first.min(select(is_met, own, first))
        });
        (
            first >> 6,
            PerAxis([first as u32 % 8, first as u32 / 8 % 8]),
        )
    }

    /// The displacement made before a time other than [`MISS`].
    #[inline(always)]
    pub fn moved(&self, when: Time) -> Vector {
        let steps = |axis| {
            (when + self.period[axis] - 1 - self.first[axis]) as u64 / self.period[axis] as u64
        };
        PerAxis::from_fn(|axis| steps(axis) as i32 * sign(self.by[axis]))
            .0
            .into()
    }

    /// Whether the step taken at a time goes toward a side.
    #[inline(always)]
    pub fn is_toward(&self, when: Time, side: Side) -> bool {
        cast_normal(self.by, when as u32)[side.axis()] == -side.sign()
    }

    /// When the box comes level with `other` on each axis.
    #[inline(always)]
    fn enters(&self, other: Bounds) -> PerAxis<Time> {
        PerAxis::from_fn(|axis| {
            let gap = self.from.gap(Side::leading(axis, self.by[axis]), other);
            self.first[axis] + Time::from(gap) * self.period[axis]
        })
    }
}
