//! A cast over a few cells, which is what a shell makes. It times everything near it, and keeps the
//! earliest.

use super::cast_times::{CastTimes, Time, cast_normal};
use super::gate::{Gate, Job, ShortCut};
use crate::bodies::{Record, Seeker};
use crate::filter::Targets;
use crate::geometry::{Axis, Bounds, PerAxis, Shape, Vector};
use crate::handles::Blocker;
use crate::report::{Cast, Hit};
use crate::solve::{CastRequest, Mover, Space};
use crate::terrain::Cells8x8;

/// With no terrain to measure it by, a short cast is at most this many times as long as its box.
const MOST_LENGTHS: u32 = 32;

/// For the bodies in a cast's bounding box. The last is for writing with no branch.
const PLACES: usize = 8;

impl CastRequest {
    #[inline(always)]
    pub(super) fn is_short(from: Bounds, by: Vector) -> bool {
        let on = |axis| by[axis].unsigned_abs() / MOST_LENGTHS <= from.size(axis) as u32;
        on(Axis::X) & on(Axis::Y)
    }

    /// What it covers up to a step past `moved`. If that step is blocked, no body beyond matters.
    #[inline(always)]
    pub(super) fn area_past(from: Bounds, by: Vector, moved: Vector) -> Bounds {
        let on = |axis| moved[axis] + (by[axis] >> 31 | 1);
        from.swept(PerAxis::from_fn(on).0.into())
    }
}

/// The earliest stop so far.
#[derive(Clone, Copy)]
struct First<'a> {
    when: Time,
    body: Option<&'a Record>,
}

impl<'a> First<'a> {
    /// A body with details counts from when its box is met, which is no later than it is.
    #[inline(always)]
    fn offer(&mut self, times: &CastTimes, targets: &Targets, other: &'a Record) {
        if let Some(when) = times.meets(other.bounds(), self.when + 1)
            && (other.has_details() || times.is_stopped_by(other, when, targets))
            && (when < self.when || self.body.is_none_or(|body| other.id < body.id))
        {
            *self = Self {
                when,
                body: Some(other),
            };
        }
    }
}

impl CastTimes {
    /// Whether a box that the cast meets at a time stops it.
    #[inline(always)]
    pub(super) fn is_stopped_by(&self, other: &Record, when: Time, targets: &Targets) -> bool {
        other.is_met_by(targets.filter)
            && targets.except != Some(other.id)
            && other
                .one_way
                .is_none_or(|side| self.is_toward(when, side.opposite()))
    }
}

/// Gives the result of [`Space::cast`], by the short cut if the gate admits it.
#[inline(always)]
pub(crate) fn cast_one(gate: &Gate, space: &Space, request: &CastRequest) -> Cast {
    if gate.admits(Job::Cast(request))
        && let Some(cells) = space.cells_under(request)
        && let Some(cast) = space.short_cast(request, cells)
    {
        gate.count(ShortCut::ShortCast);
        return cast;
    }
    // A copy is made here and for `meet_all`, or the common case would have to put the space in memory.
    Space { ..*space }.cast(request, &Shape::BOX)
}

impl<'a> Space<'a> {
    /// The cells that may stop a cast, if it is short.
    #[inline(always)]
    fn cells_under(&self, &CastRequest { from, by, targets }: &CastRequest) -> Option<Cells8x8> {
        let area = from.swept(by);
        self.terrain
            .cells_8x8(area, targets.filter.mask)
            .or_else(|| {
                (self.terrain.grid().is_open(area) && CastRequest::is_short(from, by))
                    .then_some(Cells8x8::EMPTY)
            })
    }

    /// For sensors, for many bodies, and for bodies too small to be found in one read.
    #[cold]
    #[inline(never)]
    fn meet_all(&self, request: &CastRequest, when: Time) -> First<'a> {
        let (from, by, targets) = (request.from, request.by, &request.targets);
        let times = CastTimes::new(from, by, self.first_axis);
        let mut first = First { when, body: None };
        for &kind in Mover::probe(*targets, &Shape::BOX).stopped_by() {
            self.bodies
                .overlapping(kind, from.swept(by), Seeker::ANY, |other| {
                    if !self.bodies.is_apart(other, from.swept(by)) {
                        first.offer(&times, targets, other);
                    }
                });
        }
        first
    }

    #[inline(always)]
    fn short_cast(&self, request: &CastRequest, cells: Cells8x8) -> Option<Cast> {
        let (from, by, targets) = (request.from, request.by, &request.targets);
        // The bodies are gathered first, so that their cache misses overlap with timing the cells.
        let mut near = [None; PLACES];
        let mut count = self.bodies.near(from.swept(by), &mut near);
        let times = CastTimes::new(from, by, self.first_axis);
        let (when, place) = times.first_cell(self.terrain.cell_bounds(cells.first), cells.bits);
        let mut first = First {
            when: when.min(times.end()),
            body: None,
        };
        if !targets.sensors && count < PLACES {
            while count > 0 {
                count -= 1;
                if let Some(other) = near[count] {
                    first.offer(&times, targets, other);
                }
            }
        } else {
            first = Space { ..*self }.meet_all(request, first.when);
        }
        let First { when, body } = first;
        if when == times.end() {
            return Some(Cast {
                at: from.shifted(by).corner(),
                hit: None,
            });
        }
        let at = from.shifted(times.moved(when));
        let normal = cast_normal(by, when as u32);
        let hit = if let Some(body) = body {
            if body.has_details() {
                return None;
            }
            Hit::of_boxes(Blocker::Body(body.id), normal, at, body.bounds())
        } else {
            let cell = cells.first.plus(place.0);
            Hit::of_boxes(
                Blocker::Cell(cell),
                normal,
                at,
                self.terrain.cell_bounds(cell),
            )
        };
        Some(Cast {
            at: hit.at,
            hit: Some(hit),
        })
    }
}
