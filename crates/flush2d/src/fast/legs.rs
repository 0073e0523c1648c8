//! The straight legs of a slide among a few neighbours: each goes as far as the nearest wall.

use alloc::vec::Vec;

use super::neighbours::{Neighbour, Neighbours};
use crate::bodies::Record;
use crate::geometry::{Axis, Bounds, PerAxis, Side, Vector};
use crate::handles::Blocker;
use crate::report::{Hit, Motion, Outcome, Span};
use crate::solve::Space;

/// Runs `leg` on each axis until it fails. Each call is a copy of the code in which the axis is known.
#[inline(always)]
fn in_turn(first_axis: Axis, mut leg: impl FnMut(Axis) -> bool) -> bool {
    match first_axis {
        Axis::X => leg(Axis::X) && leg(Axis::Y),
        Axis::Y => leg(Axis::Y) && leg(Axis::X),
    }
}

impl Neighbours {
    /// Works out a move from the outcome's start. False, with nothing listed, if it meets something that
    /// an assist or a push might clear.
    #[inline(always)]
    pub(super) fn legs(
        &self,
        space: &Space,
        mover: &Record,
        motion: &Motion,
        outcome: &mut Outcome,
        hits: &mut Vec<Hit>,
    ) -> bool {
        let (mut moved, first_hit) = (Vector::ZERO, hits.len());
        let is_sure = in_turn(
            space.first_axis,
            #[inline(always)]
            |axis: Axis| {
                let side = Side::leading(axis, motion.by[axis]);
                let from = outcome.start.shifted(moved);
                let (room, wall) =
                    self.first_wall(from, side, axis, motion.by[axis].unsigned_abs());
                moved[axis] = room as i32 * side.sign();
                let Some(wall) = wall else { return true };
                let blocker = wall.rank.blocker();
                let is_pushable = || matches!(blocker, Blocker::Body(id) if space.bodies[id.slot()].pushers.meets(mover.filter.layer));
                if (motion.assist > 0 && motion.is_assisted_toward(side))
                    || (motion.push > 0 && is_pushable())
                {
                    return false;
                }
                let (normal, at) = (
                    Vector::along(axis, -side.sign()),
                    outcome.start.shifted(moved),
                );
                hits.push(Hit::of_boxes(blocker, normal, at, wall.bounds));
                true
            },
        );
        if !is_sure {
            hits.truncate(first_hit);
            return false;
        }
        let is_short = PerAxis::from_fn(|axis| moved[axis] != motion.by[axis]);
        outcome.end_slide(motion.by, moved, is_short, Span::tail(hits, first_hit));
        true
    }

    /// How many of so many steps are free, and what blocks the next.
    #[inline(always)]
    fn first_wall(
        &self,
        from: Bounds,
        side: Side,
        axis: Axis,
        steps: u32,
    ) -> (u32, Option<&Neighbour>) {
        let (mut room, mut wall) = (steps, None::<&Neighbour>);
        for (place, near) in self.things().unwrap_or_default().iter().enumerate() {
            // A negative gap reads as a far one.
            let gap = from.gap(side, near.bounds) as u32;
            let is_first =
                gap < room || (gap == room && wall.is_some_and(|wall| near.rank < wall.rank));
            if is_first && from.distance(axis.other(), near.bounds) < 0 && self.blocks(place, side)
            {
                (room, wall) = (gap, Some(near));
            }
        }
        (room, wall)
    }
}
