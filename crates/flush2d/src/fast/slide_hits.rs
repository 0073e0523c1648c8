//! The result of a slide that is known to be stopped by at most one flat wall on each axis.

use alloc::vec::Vec;

use crate::geometry::{Axis, Bounds, PerAxis, Vector, steps_across_before};
use crate::handles::Blocker;
use crate::report::{Hit, Outcome, Span};

/// Where the box is when `axis` is blocked, and whether the other axis was blocked before.
#[inline(always)]
pub(super) fn place_of_hit(
    from: Bounds,
    by: Vector,
    achieved: Vector,
    axis: Axis,
    first_axis: Axis,
) -> (Bounds, bool) {
    let across = axis.other();
    let due = steps_across_before(by, axis, achieved[axis].unsigned_abs(), first_axis);
    let possible = u64::from(achieved[across].unsigned_abs());
    let mut moved = achieved;
    moved[across] = due.min(possible) as i32 * (by[across] >> 31 | 1);
    (from.shifted(moved), due > possible)
}

#[inline(always)]
pub(super) fn normal_against(by: Vector, axis: Axis) -> Vector {
    Vector::along(axis, !(by[axis] >> 31) | 1)
}

/// Ends a slide that fell short on only one axis.
#[inline(always)]
pub(super) fn end_with_hit(
    by: Vector,
    achieved: Vector,
    axis: Axis,
    outcome: &mut Outcome,
    hits: &mut Vec<Hit>,
    hit: Hit,
) {
    let first = hits.len();
    hits.push(hit);
    outcome.end_slide(
        by,
        achieved,
        PerAxis::from_fn(|own| own == axis),
        Span::tail(hits, first),
    );
}

/// Ends a slide, with the hit of each axis that fell short, in order. `hit` gives an axis's hit, and whether it
/// is the later.
#[inline(always)]
pub(super) fn end_with_hits(
    by: Vector,
    achieved: Vector,
    outcome: &mut Outcome,
    hits: &mut Vec<Hit>,
    hit: impl Fn(Axis) -> (Hit, bool) + Copy,
) {
    match (achieved.x != by.x, achieved.y != by.y) {
        (false, false) => outcome.end_slide(by, achieved, PerAxis([false; 2]), Span::EMPTY),
        (true, false) => end_with_hit(by, achieved, Axis::X, outcome, hits, hit(Axis::X).0),
        (false, true) => end_with_hit(by, achieved, Axis::Y, outcome, hits, hit(Axis::Y).0),
        // Swapping two that were just written would stall the processor.
        (true, true) => {
            let first = hits.len();
            hits.extend([hit(Axis::Y).0; 2]);
            let (found, is_second) = hit(Axis::X);
            hits[first + usize::from(is_second)] = found;
            outcome.end_slide(by, achieved, PerAxis([true; 2]), Span::tail(hits, first));
        }
    }
}

/// The same, given the wall that stops each axis and its box.
#[inline(always)]
pub(super) fn end_at_walls(
    by: Vector,
    achieved: Vector,
    first_axis: Axis,
    outcome: &mut Outcome,
    hits: &mut Vec<Hit>,
    wall: impl Fn(Axis) -> (Blocker, Bounds),
) {
    let from = outcome.start;
    end_with_hits(
        by,
        achieved,
        outcome,
        hits,
        #[inline(always)]
        |axis| {
            let (at, is_second) = place_of_hit(from, by, achieved, axis, first_axis);
            let (blocker, bounds) = wall(axis);
            (
                Hit::of_boxes(blocker, normal_against(by, axis), at, bounds),
                is_second,
            )
        },
    );
}
