//! A slide that cannot start, since other bodies are flush against it. Most of a jam is these.

use alloc::vec::Vec;

use super::slide_hits::end_at_walls;
use crate::bodies::{Candidates, Record};
use crate::geometry::{Axis, PerAxis, Vector};
use crate::handles::Blocker;
use crate::report::{Hit, Outcome};
use crate::solve::Space;

impl Space<'_> {
    /// Works out a plain slide, given all the bodies in its way. False, with nothing changed, unless each
    /// axis that it moves on has a flush one. Cells do not matter then, since a body wins a tie.
    #[inline(always)]
    pub(super) fn wedge(
        &self,
        mover: &Record,
        by: Vector,
        candidates: &Candidates,
        outcome: &mut Outcome,
        hits: &mut Vec<Hit>,
    ) -> bool {
        let (from, mut walls) = (mover.bounds(), PerAxis([None::<&Record>; 2]));
        for other in candidates
            .slots()
            .unwrap_or_default()
            .iter()
            .map(|&slot| &self.bodies[slot])
        {
            if !other.is_ordinary() {
                return false;
            }
            let is_level = |axis| from.distance(axis, other.bounds()) < 0;
            for axis in Axis::BOTH {
                if from.distance(axis, other.bounds()) == 0
                    && is_level(axis.other())
                    && walls[axis].is_none_or(|wall| other.id < wall.id)
                    && mover.filter.meets(other.filter)
                {
                    walls[axis] = Some(other);
                }
            }
        }
        if Axis::BOTH
            .iter()
            .any(|&axis| by[axis] != 0 && walls[axis].is_none())
        {
            return false;
        }
        end_at_walls(by, Vector::ZERO, self.first_axis, outcome, hits, |axis| {
            let wall = walls[axis].unwrap_or(mover);
            (Blocker::Body(wall.id), wall.bounds())
        });
        true
    }
}
