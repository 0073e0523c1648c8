//! Casts of boxes.
//!
//! A cast over a few cells, which is what a shell makes, times everything near it and keeps the
//! earliest. Any other is the first stop of a walk.

use core::hint::select_unpredictable as select;

use super::space::Obstacle;
use super::{Blocker, Cast, Hit, Mover, Space, Sweep};
use crate::bodies::{Kind, Record, Slot};
use crate::geometry::{Bounds, PerAxis};
use crate::terrain::Patch;
use crate::{Axis, Cell, Probe, Side, Terrain, Vector};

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
        let first = patch.marks.fold(MISS << 6, |first, place| {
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

    /// Takes `other` as the first blocker, and says so, if it stops the cast sooner.
    #[inline(always)]
    fn meet(&self, probe: Probe, other: &Record, first: &mut (i64, Obstacle)) -> bool {
        let when = self.entry(PerAxis::from_fn(|axis| self.span(axis, other.bounds())));
        let is_sooner = when < first.0
            || (when == first.0 && when != MISS && Blocker::Body(other.id) < first.1.blocker);
        let step = || (when != INSIDE).then(|| self.side(self.axis_at(when)));
        let is_first = is_sooner && Mover::probe(probe).is_stopped_by(other, step());
        if is_first {
            *first = (when, Obstacle::body(other));
        }
        is_first
    }

    /// The displacement made before a time.
    #[inline(always)]
    fn moved(&self, when: i64) -> Vector {
        let steps = |axis| {
            (when.min(self.end) + self.period[axis] - 1 - self.first[axis]) as u64
                / self.period[axis] as u64
        };
        PerAxis::from_fn(|axis| steps(axis) as i32 * self.by[axis].signum())
            .0
            .into()
    }

    /// Against the step taken at a time, or zero at the start.
    #[inline(always)]
    fn normal(&self, when: i64) -> Vector {
        let is_blocked = |axis| (axis == self.axis_at(when)) & (when != INSIDE);
        PerAxis::from_fn(|axis| select(is_blocked(axis), -self.by[axis].signum(), 0))
            .0
            .into()
    }
}

impl Space<'_> {
    /// Sweeps a box that is no body.
    #[inline(never)]
    pub fn cast(self, from: Bounds, by: Vector, probe: Probe) -> Cast {
        if by.x.unsigned_abs() | by.y.unsigned_abs() < MOST_STEPS
            && self.terrain.is_plain_to(probe.filter.mask)
            && let Some(patch) = self.terrain.patch(from.swept(by))
        {
            return self.cast_nearby(from, by, patch, probe);
        }
        let hit = self.cast_far(from, by, &Mover::probe(probe));
        Cast {
            at: hit.map_or(from.corner() + by, |hit| hit.at),
            hit,
        }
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
    fn cast_nearby(&self, from: Bounds, by: Vector, patch: Patch, probe: Probe) -> Cast {
        let flight = Flight::new(from, by, self.first_axis);
        let (when, cell) = flight.first_cell(self.terrain, patch);
        let mut first = (when, Obstacle::cell(self.terrain, cell));
        let mut moved = flight.moved(when);
        // No body beyond the step that a cell blocks matters.
        let area = from.swept(
            PerAxis::from_fn(|axis| moved[axis] + by[axis].signum())
                .0
                .into(),
        );
        let mut meet = |other: &Record| {
            if flight.meet(probe, other, &mut first) {
                moved = flight.moved(first.0);
            }
        };
        self.bodies
            .overlapping(Kind::Solid, area, Slot::NONE, &mut meet);
        if probe.sensors {
            self.bodies
                .overlapping(Kind::Sensor, area, Slot::NONE, meet);
        }
        let (at, (when, Obstacle { blocker, bounds })) = (from.shifted(moved), first);
        let hit = Hit {
            blocker,
            normal: flight.normal(when),
            at: at.corner(),
            point: at.contact(bounds),
        };
        Cast {
            at: at.corner(),
            hit: (when != MISS).then_some(hit),
        }
    }
}
