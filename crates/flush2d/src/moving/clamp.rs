//! A slide among a few flat walls, be they bodies or cells: a clamp on each axis.
//!
//! Mispredicted branches are the main cost here, so most choices are made with selects.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::space::{Obstacle, Stop};
use super::{Blocker, Hit, Moment, Sweep};
use crate::bodies::{Bodies, Record, Slot};
use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, BodyId, Cell, Terrain, Vector};

/// A [`Blocker`] as a number with the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u64);

impl Rank {
    pub const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn of_body(record: &Record) -> Self {
        Self(record.id.to_bits())
    }

    #[inline(always)]
    pub fn of_cell(cell: Cell) -> Self {
        Self(1 << 63 | u64::from(cell.row) << 32 | u64::from(cell.col))
    }

    #[inline(always)]
    pub fn blocker(self) -> Blocker {
        match BodyId::from_bits(self.0) {
            Some(id) if self.0 >> 63 == 0 => Blocker::Body(id),
            _ => Blocker::Cell(Cell::new(self.0 as u32, (self.0 << 1 >> 33) as u32)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Near {
    bounds: Bounds,
    rank: Rank,
    /// Its distance from the mover on each axis.
    gap: PerAxis<i32>,
}

/// The lists have one entry more, so that a place in them can be found with a mask.
const MOST_NEARBY: usize = 7;

/// Keeps the bodies that overlap an area, with no branch.
pub(super) struct Sieve {
    area: Bounds,
    slots: [Slot; MOST_NEARBY + 1],
    count: usize,
}

impl Sieve {
    #[inline(always)]
    pub fn offer(&mut self, other: &Record) {
        self.slots[self.count % (MOST_NEARBY + 1)] = other.id.slot();
        self.count += usize::from(other.bounds().overlaps(self.area));
    }
}

/// The solid things that a move's bounding box overlaps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    things: [Near; MOST_NEARBY + 1],
    /// Above [`MOST_NEARBY`] if there are too many, or one that a clamp cannot handle.
    count: usize,
}

/// How many steps of the other axis come before the one that follows `free` steps along `axis`.
#[inline(always)]
pub(super) fn steps_before_block(by: Vector, axis: Axis, free: i32, first_axis: Axis) -> i32 {
    let (ours, theirs) = (
        u64::from(by[axis].unsigned_abs()),
        u64::from(by[axis.other()].unsigned_abs()),
    );
    let time = (2 * free as u64 + 1) * theirs + ours - u64::from(axis == first_axis);
    time.checked_div(2 * ours).unwrap_or(0) as i32
}

impl Nearby {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub fn has_given_up(&self) -> bool {
        self.count > MOST_NEARBY
    }

    /// Starts afresh with the bodies, of those that `search` offers, that overlap `area` and pass the
    /// mover's filter.
    #[inline(always)]
    pub(super) fn gather(
        &mut self,
        bodies: &Bodies,
        mover: &Record,
        area: Bounds,
        search: impl FnOnce(&mut Sieve),
    ) {
        let mut sieve = Sieve {
            area,
            slots: [Slot::NONE; MOST_NEARBY + 1],
            count: 0,
        };
        search(&mut sieve);
        self.count = if sieve.count > MOST_NEARBY {
            sieve.count
        } else {
            0
        };
        for &slot in sieve.slots.iter().take(sieve.count) {
            let other = &bodies[slot];
            if mover.filter.meets(other.filter) {
                self.add(other.bounds(), Rank::of_body(other), other.is_ordinary());
            }
        }
    }

    #[inline(always)]
    pub fn add_cell(&mut self, terrain: &Terrain, cell: Cell) {
        self.add(
            terrain.cell_bounds(cell),
            Rank::of_cell(cell),
            terrain.material(cell).one_way().is_none(),
        );
    }

    #[inline(always)]
    fn add(&mut self, bounds: Bounds, rank: Rank, is_ordinary: bool) {
        let near = &mut self.things[self.count % (MOST_NEARBY + 1)];
        (near.bounds, near.rank) = (bounds, rank);
        self.count += if is_ordinary { 1 } else { 1 + MOST_NEARBY };
    }

    /// The first of them that a sweep meets.
    pub fn first_stop(&self, sweep: &Sweep) -> Option<Stop> {
        let meet = |near: &Near| {
            sweep
                .overlap(near.bounds)
                .map_or(Moment::NEVER, |(when, _)| when)
        };
        let (when, near) = self
            .things
            .iter()
            .take(self.count)
            .map(|near| (meet(near), near))
            .min_by_key(|(when, near)| (*when, near.rank))?;
        Stop {
            when,
            obstacle: Obstacle {
                blocker: near.rank.blocker(),
                bounds: near.bounds,
            },
        }
        .found()
    }

    /// The displacement achieved, or `None`, with no hit added, if only the walk can tell.
    #[inline(never)]
    pub fn clamp(
        &mut self,
        from: &Bounds,
        by: Vector,
        first_axis: Axis,
        hits: &mut Vec<Hit>,
    ) -> Option<Vector> {
        let things = self.things[..MOST_NEARBY].get_mut(..self.count)?;
        let target = from.shifted(by);
        // A wall is level with the box on the other axis from the first step to the last.
        let mut room = PerAxis::from_fn(|axis| by[axis].abs());
        for near in &mut *things {
            near.gap = PerAxis::from_fn(|axis| from.distance(axis, near.bounds));
            room = PerAxis::from_fn(|axis| {
                let is_wall =
                    (near.gap[axis.other()] & target.distance(axis.other(), near.bounds)) < 0;
                select(is_wall, near.gap[axis].min(room[axis]), room[axis])
            });
        }
        if things
            .iter()
            .any(|near| (near.gap[Axis::X] < room[Axis::X]) & (near.gap[Axis::Y] < room[Axis::Y]))
        {
            return None;
        }
        let achieved =
            Vector::from(PerAxis::from_fn(|axis| select(by[axis] < 0, -room[axis], room[axis])).0);
        add_hits(
            by,
            achieved,
            hits,
            #[inline(always)]
            |axis| {
                let across = axis.other();
                let before = steps_before_block(by, axis, room[axis], first_axis);
                let mut moved = achieved;
                moved[across] = achieved[across].max(-before).min(before);
                let at = from.shifted(moved);
                let (rank, wall) = things.iter().fold((Rank::LAST, from), |first, near| {
                    let touches =
                        (near.gap[axis] == room[axis]) & (at.distance(across, near.bounds) < 0);
                    select(
                        touches & (near.rank < first.0),
                        (near.rank, &near.bounds),
                        first,
                    )
                });
                let normal = Vector::along(axis, -(by[axis] >> 31 | 1));
                (
                    Hit {
                        blocker: rank.blocker(),
                        normal,
                        at: at.corner(),
                        point: at.contact(*wall),
                    },
                    before > room[across],
                )
            },
        );
        Some(achieved)
    }
}

/// Adds the hit of each axis that fell short, in order. `hit` also says if it comes second.
#[inline(always)]
pub(super) fn add_hits(
    by: Vector,
    achieved: Vector,
    hits: &mut Vec<Hit>,
    hit: impl Fn(Axis) -> (Hit, bool) + Copy,
) {
    let mut x_is_second = false;
    if achieved.x != by.x {
        let found;
        (found, x_is_second) = hit(Axis::X);
        hits.push(found);
    }
    if achieved.y != by.y {
        hits.push(hit(Axis::Y).0);
        if x_is_second && let [.., x, y] = &mut hits[..] {
            core::mem::swap(x, y);
        }
    }
}
