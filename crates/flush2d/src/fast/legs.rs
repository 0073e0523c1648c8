//! The straight legs of a slide among a few neighbours: each goes as far as the nearest wall.

use alloc::vec::Vec;

use super::neighbours::{Neighbour, Neighbours};
use crate::bodies::Record;
use crate::geometry::{PerAxis, Side, Vector};
use crate::handles::Blocker;
use crate::report::{Hit, Motion, Outcome, Span};
use crate::solve::Space;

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
        let (mut at, first_hit) = (outcome.start, hits.len());
        for axis in [space.first_axis, space.first_axis.other()] {
            let side = Side::leading(axis, motion.by[axis]);
            let (mut room, mut wall) = (motion.by[axis].unsigned_abs(), None::<&Neighbour>);
            for (place, near) in self.things().unwrap_or_default().iter().enumerate() {
                // A negative gap reads as a far one.
                let gap = at.gap(side, near.bounds) as u32;
                let is_first =
                    gap < room || (gap == room && wall.is_some_and(|wall| near.rank < wall.rank));
                if is_first
                    && at.distance(axis.other(), near.bounds) < 0
                    && self.blocks(place, side)
                {
                    (room, wall) = (gap, Some(near));
                }
            }
            at = at.shifted(Vector::along(axis, room as i32 * side.sign()));
            let Some(wall) = wall else { continue };
            let blocker = wall.rank.blocker();
            let is_pushable = || matches!(blocker, Blocker::Body(id) if space.bodies[id.slot()].pushers.meets(mover.filter.layer));
            if (motion.assist > 0 && motion.is_assisted_toward(side))
                || (motion.push > 0 && is_pushable())
            {
                hits.truncate(first_hit);
                return false;
            }
            hits.push(Hit::of_boxes(
                blocker,
                side.opposite().vector(),
                at,
                wall.bounds,
            ));
        }
        let moved = at.corner() - outcome.start.corner();
        let is_short = PerAxis::from_fn(|axis| moved[axis] != motion.by[axis]);
        outcome.end_slide(motion.by, moved, is_short, Span::tail(hits, first_hit));
        true
    }
}
