//! Casts of boxes.
//!
//! A cast over a few cells, which is what a shell makes, times everything near it and keeps the
//! earliest. Any other is the first stop of a walk.

use super::flight::{Flight, MISS, MOST_STEPS, Time, beat, normal};
use super::{Blocker, Cast, Hit, Mover, Space, Sweep};
use crate::bodies::{Kind, Record, Slot};
use crate::geometry::{Bounds, PerAxis};
use crate::terrain::Patch;
use crate::{Axis, BodyId, Probe, Vector};

/// With no terrain to measure it by, a short cast is at most this many times as long as its box.
const MOST_LENGTHS: u32 = 32;

/// A cast to make.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub from: Bounds,
    pub by: Vector,
    pub probe: Probe,
}

impl Shot {
    /// Whether a [`Flight`] can time it.
    #[inline(always)]
    pub(super) fn is_timeable(by: Vector) -> bool {
        by.x.unsigned_abs() | by.y.unsigned_abs() < MOST_STEPS
    }

    #[inline(always)]
    pub(super) fn is_short(from: Bounds, by: Vector) -> bool {
        let on = |axis| by[axis].unsigned_abs() / MOST_LENGTHS <= from.size(axis) as u32;
        on(Axis::X) & on(Axis::Y)
    }

    /// What it covers up to a step past `moved`. If that step is blocked, no body beyond matters.
    #[inline(always)]
    pub(super) fn area_past(from: Bounds, by: Vector, moved: Vector) -> Bounds {
        from.swept(
            PerAxis::from_fn(|axis| moved[axis] + (by[axis] >> 31 | 1))
                .0
                .into(),
        )
    }
}

impl Flight {
    /// When `other` stops the cast, if that comes before the first stop so far: its time, and its body
    /// if it is no cell.
    #[inline(always)]
    pub(super) fn stop_before(
        &self,
        first: (Time, Option<BodyId>),
        other: &Record,
        probe: Probe,
    ) -> Option<Time> {
        let when = self.meets(other.bounds());
        let is_first = when < first.0
            || (when == first.0 && when != MISS && first.1.is_none_or(|id| other.id < id));
        (is_first && Mover::probe(probe).is_stopped_by(other, self.step(when))).then_some(when)
    }
}

impl Space<'_> {
    #[inline(never)]
    pub fn cast(&self, shot: &Shot) -> Cast {
        match self.patch_under(shot) {
            Some(patch) => self.cast_nearby(shot, patch),
            None => self.cast_far(shot),
        }
    }

    #[inline(never)]
    fn cast_far(&self, &Shot { from, by, probe }: &Shot) -> Cast {
        let (mover, sweep) = (Mover::probe(probe), Sweep::new(from, by, self.first_axis));
        let inside = self.first_overlap(from, &mover);
        let hit = inside
            .map(|obstacle| obstacle.hit_inside(from))
            .or_else(|| {
                let stop = self.first_stop(&sweep, &mover)?;
                let at = from.shifted(sweep.displacement_before(stop.when));
                Some(stop.obstacle.hit(at, sweep.side_at(stop.when)))
            });
        Cast {
            at: hit.map_or(from.corner() + by, |hit| hit.at),
            hit,
        }
    }

    /// The cells that may stop a cast, if it is short.
    #[inline(always)]
    fn patch_under(&self, &Shot { from, by, probe }: &Shot) -> Option<Patch> {
        let area = Shot::is_timeable(by).then(|| from.swept(by))?;
        self.terrain.patch(area, probe.filter.mask).or_else(|| {
            (self.terrain.grid().is_open(area) && Shot::is_short(from, by)).then_some(Patch::EMPTY)
        })
    }

    #[inline(always)]
    fn cast_nearby(&self, &Shot { from, by, probe }: &Shot, patch: Patch) -> Cast {
        let flight = Flight::new(from, by, self.first_axis);
        let (when, place) = flight.first_mark(self.terrain.cell_bounds(patch.first), patch.marks);
        let cell = patch.first.plus(place);
        let (mut first, mut wall) = ((when, None), self.terrain.cell_bounds(cell));
        let mut moved = flight.moved(when);
        let area = Shot::area_past(from, by, moved);
        let mut meet = |other: &Record| {
            if let Some(when) = flight.stop_before(first, other, probe) {
                (first, wall, moved) = ((when, Some(other.id)), other.bounds(), flight.moved(when));
            }
        };
        self.bodies
            .overlapping(Kind::Solid, area, Slot::NONE, &mut meet);
        if probe.sensors {
            self.bodies
                .overlapping(Kind::Sensor, area, Slot::NONE, meet);
        }
        let (at, (when, body)) = (from.shifted(moved), first);
        let hit = (when != MISS).then(|| Hit {
            blocker: body.map_or(Blocker::Cell(cell), Blocker::Body),
            normal: normal(by, self.first_axis, beat(when)),
            at: at.corner(),
            point: at.contact(wall),
        });
        Cast {
            at: at.corner(),
            hit,
        }
    }
}
