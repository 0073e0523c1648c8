//! Casts of boxes.
//!
//! A cast over a few cells, which is what a shell makes, times everything near it with no branch and
//! keeps the earliest. Any other is the first stop of a walk.

use core::hint::select_unpredictable as select;

use super::clamp::Rank;
use super::space::{Obstacle, kinds};
use super::{Blocker, Hit, Mover, Space, Sweep};
use crate::bodies::Record;
use crate::geometry::{Bounds, PerAxis};
use crate::terrain::Patch;
use crate::{Axis, Cell, Side, Terrain, Vector};

/// With fewer steps than this, every time below fits an `i64` with room to spare.
const MOST_STEPS: u32 = 1 << 27;

/// The time of an overlap that is there from the start, and of one that never comes.
const INSIDE: i64 = 0;
const MISS: i64 = i64::MAX >> 6;

/// A cast with a [`Moment`](super::Moment) for every step, and for those that would come before the
/// first and after the last.
#[derive(Clone, Copy)]
struct Flight {
    from: Bounds,
    by: Vector,
    first_axis: Axis,
    first: PerAxis<i64>,
    period: PerAxis<i64>,
    /// After the last step, and before any that would follow it.
    end: i64,
}

impl Flight {
    #[inline(always)]
    fn new(from: Bounds, by: Vector, first_axis: Axis) -> Self {
        let scale = PerAxis::from_fn(|axis| i64::from(by[axis.other()].abs().max(1)));
        let end = 4 * scale[Axis::X] * scale[Axis::Y];
        // An axis with no steps has its first after the end, and the one before it before the start.
        let first = PerAxis::from_fn(|axis| {
            select(
                by[axis] == 0,
                end,
                2 * scale[axis] + i64::from(axis != first_axis),
            )
        });
        let period = PerAxis::from_fn(|axis| select(by[axis] == 0, 2 * end, 4 * scale[axis]));
        Self {
            from,
            by,
            first_axis,
            first,
            period,
            end,
        }
    }

    #[inline(always)]
    fn side(&self, axis: Axis) -> Side {
        Side::leading(axis, self.by[axis])
    }

    #[inline(always)]
    fn axis_at(&self, when: i64) -> Axis {
        select(when & 1 == 0, self.first_axis, self.first_axis.other())
    }

    /// When the box comes level with `other` on an axis, and when it has passed.
    #[inline(always)]
    fn span(&self, axis: Axis, other: Bounds) -> [i64; 2] {
        let enter =
            self.first[axis] + i64::from(self.from.gap(self.side(axis), other)) * self.period[axis];
        [
            enter,
            enter + i64::from(self.from.size(axis) - 1 + other.size(axis)) * self.period[axis],
        ]
    }

    #[inline(always)]
    fn entry(&self, PerAxis([x, y]): PerAxis<[i64; 2]>) -> i64 {
        let enter = x[0].max(y[0]).max(INSIDE);
        select(enter < x[1].min(y[1]).min(self.end), enter, MISS)
    }

    #[inline(always)]
    fn first_cell(&self, terrain: &Terrain, patch: Patch) -> (i64, Cell) {
        // Each cell's spans are those of the patch's first cell, a fixed time later for each line.
        let (corner, bounds) = (patch.first, terrain.cell_bounds(patch.first));
        let spans = PerAxis::from_fn(|axis| self.span(axis, bounds));
        let delay = PerAxis::from_fn(|axis| {
            i64::from(bounds.size(axis) * self.side(axis).sign()) * self.period[axis]
        });
        // The low bits hold the row and then the column, which settle a tie.
        let first = patch.fold(MISS << 6, |first, place| {
            let spans = PerAxis::from_fn(|axis| {
                spans[axis].map(|time| time + i64::from(place[axis]) * delay[axis])
            });
            first.min(self.entry(spans) << 6 | i64::from(place[Axis::Y] * 8 + place[Axis::X]))
        });
        let cell = Cell::new(
            corner.col + first as u32 % 8,
            corner.row + first as u32 / 8 % 8,
        );
        (first >> 6, cell)
    }

    /// Takes `other` as the first blocker if it stops the mover sooner.
    #[inline(always)]
    fn meet(&self, mover: &Mover, other: &Record, first: &mut (i64, Rank)) {
        let (when, rank) = (
            self.entry(PerAxis::from_fn(|axis| self.span(axis, other.bounds()))),
            Rank::of_body(other),
        );
        let is_sooner = (when < first.0) | (when == first.0) & (rank < first.1);
        if is_sooner & (when != MISS)
            && mover.is_stopped_by(
                other,
                (when != INSIDE).then(|| self.side(self.axis_at(when))),
            )
        {
            *first = (when, rank);
        }
    }

    /// The hit made at a time after the start.
    #[inline(always)]
    fn hit(&self, when: i64, Obstacle { blocker, bounds }: Obstacle) -> Hit {
        let is_blocked = PerAxis::from_fn(|axis| axis == self.axis_at(when));
        let other = |field: PerAxis<i64>| {
            select(is_blocked[Axis::X], field[Axis::Y], field[Axis::X]) as u64
        };
        let drift = (when as u64)
            .saturating_sub(other(self.first))
            .div_ceil(other(self.period)) as i32;
        let steps = |axis| {
            select(
                is_blocked[axis],
                self.from.gap(self.side(axis), bounds),
                drift,
            )
        };
        let at = self.from.shifted(
            PerAxis::from_fn(|axis| steps(axis) * self.side(axis).sign())
                .0
                .into(),
        );
        let normal = PerAxis::from_fn(|axis| select(is_blocked[axis], -self.side(axis).sign(), 0));
        Hit {
            blocker,
            normal: normal.0.into(),
            at: at.corner(),
            point: at.contact(bounds),
        }
    }
}

impl Space<'_> {
    /// What stops a box that is no body.
    pub fn cast(&self, from: Bounds, by: Vector, mover: &Mover) -> Option<Hit> {
        if by.x.unsigned_abs() | by.y.unsigned_abs() < MOST_STEPS
            && self.terrain.is_plain_to(mover.mask())
            && let Some(patch) = self.terrain.patch(from.swept(by))
        {
            return self.cast_nearby(from, by, patch, mover);
        }
        self.cast_far(from, by, mover)
    }

    #[inline(never)]
    fn cast_far(&self, from: Bounds, by: Vector, mover: &Mover) -> Option<Hit> {
        if let Some(obstacle) = self.first_overlap(from, mover) {
            return Some(obstacle.hit_inside(from));
        }
        let sweep = Sweep::new(from, by, self.first_axis);
        let stop = self.first_stop(&sweep, mover)?;
        Some(stop.obstacle.hit(
            from.shifted(sweep.displacement_before(stop.when)),
            sweep.side_at(stop.when),
        ))
    }

    #[inline(always)]
    fn cast_nearby(&self, from: Bounds, by: Vector, patch: Patch, mover: &Mover) -> Option<Hit> {
        let flight = Flight::new(from, by, self.first_axis);
        let (when, cell) = flight.first_cell(self.terrain, patch);
        let (mut first, cell) = ((when, Rank::of_cell(cell)), self.terrain.cell_bounds(cell));
        let area = from.swept(by);
        // No body beyond the first cell matters.
        let area = area.clipped(select(first.0 == MISS, area, from.reaching(cell)));
        for &kind in kinds(mover) {
            self.bodies.near(
                kind,
                area,
                mover.slot,
                #[inline(always)]
                |other| flight.meet(mover, other, &mut first),
            );
        }
        let (when, rank) = first;
        if when == MISS {
            return None;
        }
        let obstacle = match rank.blocker() {
            Blocker::Body(id) => Obstacle::body(&self.bodies[id.slot()]),
            blocker => Obstacle {
                blocker,
                bounds: cell,
            },
        };
        Some(if when == INSIDE {
            obstacle.hit_inside(from)
        } else {
            flight.hit(when, obstacle)
        })
    }
}
