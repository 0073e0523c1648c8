//! The nearest place at which a box or a shape overlaps nothing solid.
//!
//! It keeps blocks of displacements in a heap, by the distance of the nearest point of each. If that
//! point is blocked, what its blocker rules out is cut from the block, and the rest goes back.

use alloc::collections::BinaryHeap;
use core::cmp::{Reverse, max_by_key};

use super::bisect::longest;
use super::mover::Mover;
use super::space::Space;
use crate::error::Error;
use crate::geometry::{Axis, Bounds, Figure, LIMIT, Point, Region, Vector, Wide};

/// Displacements from the first to the second, both included.
type Offsets = [[i32; 2]; 2];

/// A box is ruled out whole, but a slanted or round edge only a few units at a time. From the very
/// middle of a circle, all of its edge is equally near.
const MOST_SHAPED_TRIES: u32 = 1 << 20;

impl Space<'_> {
    /// Of places equally near, it takes the one with the least y and then x.
    pub fn nearest_free(
        &self,
        from: Bounds,
        within: u32,
        mover: &Mover,
    ) -> Result<Option<Point>, Error> {
        let (arena, reach) = (self.arena(mover, from), within.min(2 * LIMIT as u32) as i32);
        let mut blocks = BinaryHeap::new();
        let add = |blocks: &mut BinaryHeap<_>, [low, high]: Offsets| {
            if low[0] <= high[0] && low[1] <= high[1] {
                let by = Vector::new(0.clamp(low[0], high[0]), 0.clamp(low[1], high[1]));
                let distance = by.length_squared();
                blocks.extend((distance <= u64::from(within).pow(2)).then_some(Reverse((
                    distance,
                    by.y,
                    by.x,
                    [low, high],
                ))));
            }
        };
        let low = Axis::BOTH.map(|axis| (arena.min[axis] - from.min[axis]).max(-reach));
        add(
            &mut blocks,
            [
                low,
                Axis::BOTH.map(|axis| (arena.max[axis] - from.max[axis]).min(reach)),
            ],
        );
        let mut tries_left = MOST_SHAPED_TRIES;
        while let Some(Reverse((_, y, x, block))) = blocks.pop() {
            let at = from.shifted(Vector::new(x, y));
            let Some(obstacle) = self.first_overlap(at, mover) else {
                return Ok(Some(at.corner()));
            };
            let part = |other: Figure| blocked_part(mover.figure(from), other, block, [x, y]);
            let mut blocked = part(obstacle.figure);
            if !(mover.shape.is_box() && obstacle.figure.is_box()) {
                tries_left = tries_left.checked_sub(1).ok_or(Error::SearchTooLong)?;
                // At a seam the first may be only grazed, while its neighbour is overlapped deeply.
                self.obstacles_in(at, mover, |other| {
                    if other.blocker != obstacle.blocker
                        && other.is_two_way(mover)
                        && mover.figure(at).overlaps(other.figure)
                    {
                        blocked = max_by_key(blocked, part(other.figure), count);
                    }
                });
            }
            let ([low, high], [first, last]) = (block, blocked);
            let rows = |low_y, high_y| [[low[0], low_y], [high[0], high_y]];
            let beside = |low_x, high_x| [[low_x, first[1]], [high_x, last[1]]];
            for rest in [
                rows(low[1], first[1] - 1),
                rows(last[1] + 1, high[1]),
                beside(low[0], first[0] - 1),
                beside(last[0] + 1, high[0]),
            ] {
                add(&mut blocks, rest);
            }
        }
        Ok(None)
    }
}

fn count([low, high]: &Offsets) -> u64 {
    let along = |axis: usize| u64::from(high[axis].abs_diff(low[axis])) + 1;
    along(0) * along(1)
}

/// A part of the block that holds the blocked displacement `by`, and is all blocked by the obstacle.
fn blocked_part(mover: Figure, obstacle: Figure, [low, high]: Offsets, by: [i32; 2]) -> Offsets {
    let (ours, theirs) = (mover.bounds, obstacle.bounds);
    // Where the two boxes overlap.
    let low = Axis::BOTH.map(|axis| low[axis as usize].max(theirs.min[axis] - ours.max[axis] + 1));
    let high =
        Axis::BOTH.map(|axis| high[axis as usize].min(theirs.max[axis] - ours.min[axis] - 1));
    if mover.is_box() && obstacle.is_box() {
        return [low, high];
    }
    let (region, corner) = (Region::new(mover, obstacle), Wide::of(ours.corner()));
    let is_blocked =
        |[low, high]: Offsets| region.contains_box(corner + Wide::of(low), corner + Wide::of(high));
    // It grows on both axes, and then on each alone, which follows a flat face.
    let most = high[0].abs_diff(low[0]).max(high[1].abs_diff(low[1]));
    [[1, 1], [1, 0], [0, 1]]
        .into_iter()
        .fold([by; 2], |[first, last], grows: [u32; 2]| {
            let grown = |reach: u32| {
                [
                    [0, 1].map(|axis| {
                        low[axis].max(first[axis].saturating_sub_unsigned(reach * grows[axis]))
                    }),
                    [0, 1].map(|axis| {
                        high[axis].min(last[axis].saturating_add_unsigned(reach * grows[axis]))
                    }),
                ]
            };
            grown(longest(most, |reach| is_blocked(grown(reach))))
        })
}
