//! Casts of boxes.
//!
//! A cast over a few cells, which is what a shell makes, times everything near it and keeps the
//! earliest. Any other is the first stop of a walk.

use alloc::vec::Vec;

use super::flight::{Flight, MISS, MOST_STEPS, Time};
use super::nearby::{Near, Rank};
use super::{Cast, Hit, Mover, Space, Sweep};
use crate::bodies::{Kind, Record, Slot};
use crate::geometry::Bounds;
use crate::terrain::Patch;
use crate::{Axis, Cell, Probe, Vector};

/// The most casts that go through each stage together.
pub(crate) const VOLLEY: usize = 32;

/// With no terrain to measure it by, a short cast is at most this many times as long as its box.
const MOST_LENGTHS: u32 = 32;

/// A cast to make.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shot {
    pub from: Bounds,
    pub by: Vector,
    pub probe: Probe,
}

/// A short cast, and the first thing that it is known to meet.
#[derive(Clone, Copy, Default)]
struct Trace {
    flight: Flight,
    when: Time,
    first: Near,
    moved: Vector,
}

impl Space<'_> {
    #[inline(never)]
    pub fn cast(&self, shot: &Shot) -> Cast {
        match self.patch_under(shot) {
            Some(patch) => self.meet_bodies(shot, &mut self.meet_cells(shot, patch)),
            None => self.cast_far(shot),
        }
    }

    /// Makes up to [`VOLLEY`] casts. Each stage is a loop of its own, so that no branch waits on a load
    /// and the cache misses overlap.
    #[inline(never)]
    pub fn cast_volley(&self, shots: &[Shot], casts: &mut Vec<Cast>) {
        let (mut patches, mut traces) = ([None; VOLLEY], [None; VOLLEY]);
        for (patch, shot) in patches.iter_mut().zip(shots) {
            *patch = self.patch_under(shot);
        }
        for ((trace, patch), shot) in traces.iter_mut().zip(&patches).zip(shots) {
            if let Some(patch) = patch {
                *trace = Some(self.meet_cells(shot, *patch));
            }
        }
        self.bodies.warm_areas(traces.iter().flatten().map(Trace::area));
        casts.reserve(shots.len());
        for (trace, shot) in traces.iter_mut().zip(shots) {
            casts.push(match trace {
                Some(trace) => self.meet_bodies(shot, trace),
                None => self.cast_far(shot),
            });
        }
    }

    #[inline(never)]
    fn cast_far(&self, &Shot { from, by, probe }: &Shot) -> Cast {
        let (mover, sweep) = (Mover::probe(probe), Sweep::new(from, by, self.first_axis));
        let inside = self.first_overlap(from, &mover);
        let hit = inside.map(|obstacle| obstacle.hit_inside(from)).or_else(|| {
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
        if by.x.unsigned_abs() | by.y.unsigned_abs() >= MOST_STEPS {
            return None;
        }
        let area = from.swept(by);
        self.terrain.patch(area, probe.filter.mask).or_else(|| {
            let is_short = |axis| by[axis].unsigned_abs() / MOST_LENGTHS <= from.size(axis) as u32;
            (self.terrain.grid().is_open(area) && is_short(Axis::X) && is_short(Axis::Y)).then_some(Patch::EMPTY)
        })
    }

    #[inline(always)]
    fn meet_cells(&self, shot: &Shot, patch: Patch) -> Trace {
        let flight = Flight::new(shot.from, shot.by, self.first_axis);
        let (when, place) = flight.first_mark(self.terrain.cell_bounds(patch.first), patch.marks);
        let cell = Cell::new(patch.first.col + place[Axis::X], patch.first.row + place[Axis::Y]);
        Trace {
            flight,
            when,
            first: Near {
                bounds: self.terrain.cell_bounds(cell),
                rank: Rank::of_cell(cell),
            },
            moved: flight.moved(when),
        }
    }

    #[inline(always)]
    fn meet_bodies(&self, shot: &Shot, trace: &mut Trace) -> Cast {
        let area = trace.area();
        self.bodies.overlapping(Kind::Solid, area, Slot::NONE, #[inline(always)] |other| trace.meet(shot.probe, other));
        if shot.probe.sensors {
            self.bodies.overlapping(Kind::Sensor, area, Slot::NONE, |other| trace.meet(shot.probe, other));
        }
        let at = trace.flight.from.shifted(trace.moved);
        let hit = Hit {
            blocker: trace.first.rank.blocker(),
            normal: trace.flight.normal(trace.when),
            at: at.corner(),
            point: at.contact(trace.first.bounds),
        };
        Cast {
            at: at.corner(),
            hit: core::hint::select_unpredictable(trace.when == MISS, None, Some(hit)),
        }
    }
}

impl Trace {
    /// No body beyond the step that is blocked matters.
    #[inline(always)]
    fn area(&self) -> Bounds {
        self.flight.area_past(self.moved)
    }

    #[inline(always)]
    fn meet(&mut self, probe: Probe, other: &Record) {
        let (when, rank) = (self.flight.meets(other.bounds()), Rank::of_body(other));
        if (when != MISS) & ((when, rank) < (self.when, self.first.rank))
            && Mover::probe(probe).is_stopped_by(other, self.flight.step(when))
        {
            (self.when, self.moved) = (when, self.flight.moved(when));
            self.first = Near { bounds: other.bounds(), rank };
        }
    }
}
