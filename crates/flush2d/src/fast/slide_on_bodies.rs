//! A slide among a few flat walls, be they bodies or cells: a clamp on each axis.
//!
//! Mispredicted branches are the main cost here, so most choices are made with selects.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::neighbours::{Neighbour, Neighbours, Rank};
use super::slide_hits::end_at_walls;
use crate::geometry::{Axis, PerAxis, Vector};
use crate::report::{Hit, Outcome};

impl Neighbours {
    /// Works out a slide from the outcome's start. False, with nothing changed, if only the walk can tell.
    #[inline(never)]
    pub(super) fn slide(
        &self,
        by: Vector,
        first_axis: Axis,
        outcome: &mut Outcome,
        hits: &mut Vec<Hit>,
    ) -> bool {
        self.things()
            .is_some_and(|things| clamp(things, by, first_axis, outcome, hits))
    }
}

/// A *wall* starts level with the box on one axis, and a *corner* on neither. The clamp is sure if the
/// nearest wall on each axis stays level to the end, and the box never comes up against a corner.
#[inline(always)]
fn clamp(
    things: &[Neighbour],
    by: Vector,
    first_axis: Axis,
    outcome: &mut Outcome,
    hits: &mut Vec<Hit>,
) -> bool {
    let (from, Some(any)) = (&outcome.start, things.first()) else {
        return false;
    };
    let mut room = PerAxis::from_fn(|axis| by[axis].unsigned_abs());
    let (mut walls, mut ranks) = (PerAxis([any; 2]), PerAxis([Rank::default(); 2]));
    let mut corner = PerAxis([u32::MAX; 2]);
    for near in things {
        let gap = PerAxis::from_fn(|axis| from.distance(axis, near.bounds));
        for axis in Axis::BOTH {
            // All ones if the two are level across the axis. A negative gap reads as a far one.
            let level = gap[axis.other()] >> 31;
            let to_wall = (gap[axis] | !level) as u32;
            // Rank settles a tie. Each value has a select of its own, since one of a tuple becomes a branch.
            let is_first = to_wall < room[axis] + u32::from(near.rank < ranks[axis]);
            walls[axis] = select(is_first, near, walls[axis]);
            ranks[axis] = select(is_first, near.rank, ranks[axis]);
            room[axis] = select(is_first, to_wall, room[axis]);
            corner[axis] = corner[axis].min((gap[axis] | level) as u32);
        }
    }
    let room = PerAxis(room.0.map(u32::cast_signed));
    let achieved =
        Vector::from(PerAxis::from_fn(|axis| select(by[axis] < 0, -room[axis], room[axis])).0);
    let reaches = |axis: Axis| corner[axis] <= room[axis] as u32;

    let end = from.shifted(achieved);
    let holds = |axis: Axis| {
        (achieved[axis] == by[axis]) | (end.distance(axis.other(), walls[axis].bounds) < 0)
    };
    let meets_corner =
        reaches(Axis::X) & reaches(Axis::Y) & (corner.0 != room.0.map(i32::cast_unsigned));
    if meets_corner | !holds(Axis::X) | !holds(Axis::Y) {
        return false;
    }
    end_at_walls(by, achieved, first_axis, outcome, hits, |axis| {
        (walls[axis].rank.blocker(), walls[axis].bounds)
    });
    true
}
