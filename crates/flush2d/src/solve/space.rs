//! A world as the solver sees it, and the things near a place that can stop a mover.

use core::ops::ControlFlow::{Break, Continue};

use super::mover::Mover;
use super::obstacle::Obstacle;
use crate::bodies::{Bodies, Kind, Overlay, Record};
use crate::geometry::{Axis, Bounds, Moment, PerAxis, Sweep};
use crate::handles::{Blocker, Slot};
use crate::report::Motion;
use crate::terrain::{Block, Terrain};

/// A world as a move reads it.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub terrain: &'a Terrain,
    pub bodies: &'a Bodies,
    /// While a push or a carry is only tried: the bodies that it has moved. Reach bodies through
    /// [`record`](Self::record) and the searches here, which allow for it.
    pub overlay: Option<&'a Overlay>,
    pub first_axis: Axis,
}

impl<'a> Space<'a> {
    #[inline]
    pub fn mover(&self, record: &Record) -> Mover {
        Mover::new(record, self.bodies.details(record))
    }

    /// The same, for the body that makes a motion.
    #[inline]
    pub fn mover_in(&self, record: &Record, motion: &Motion) -> Mover {
        Mover {
            drop_through: motion.drop_through,
            ..self.mover(record)
        }
    }

    #[inline]
    pub fn record(&self, slot: Slot) -> &'a Record {
        self.overlay
            .and_then(|overlay| overlay.get(slot))
            .unwrap_or_else(|| &self.bodies[slot])
    }

    /// Visits the bodies of a kind that pass a mover's filter and may overlap `area`. One may come twice.
    #[inline]
    pub fn bodies_in(
        &self,
        kind: Kind,
        area: Bounds,
        mover: &Mover,
        mut visit: impl FnMut(&Record),
    ) {
        self.bodies
            .overlapping(kind, area, mover.seeker(), |other| {
                if self.is_wanted(mover, other) && !self.bodies.is_apart(other, area) {
                    visit(other)
                }
            });
        if self.overlay.is_some() {
            self.moved_bodies_in(kind, area, mover, &mut visit);
        }
    }

    /// The same for those that a sweep may overlap before `until`.
    #[inline]
    pub fn bodies_along(
        &self,
        kind: Kind,
        sweep: &Sweep,
        until: Moment,
        mover: &Mover,
        mut visit: impl FnMut(&Record),
    ) {
        if self.bodies.count(kind) == 0 {
            return;
        }
        self.bodies
            .along(kind, sweep, until, mover.seeker(), |other| {
                let is_apart = || other.is_shaped() && self.bodies.is_apart(other, sweep.area());
                if self.is_wanted(mover, other) && !is_apart() {
                    visit(other)
                }
            });
        if self.overlay.is_some() {
            self.moved_bodies_in(kind, sweep.until(until).area(), mover, &mut visit);
        }
    }

    #[inline(never)]
    fn moved_bodies_in(
        &self,
        kind: Kind,
        area: Bounds,
        mover: &Mover,
        visit: &mut dyn FnMut(&Record),
    ) {
        if let Some(overlay) = self.overlay {
            overlay
                .copies()
                .overlapping(kind, area, mover.seeker(), |other| {
                    if self.pass_filters(mover, other) {
                        visit(other)
                    }
                });
        }
    }

    /// Whether a stored record passes the filters, and is still where the body is.
    #[inline]
    fn is_wanted(&self, mover: &Mover, other: &Record) -> bool {
        self.pass_filters(mover, other)
            && self
                .overlay
                .is_none_or(|overlay| overlay.get(other.id.slot()).is_none())
    }

    /// Whether a mover and a body pass each other's filters, and are not of one family.
    #[inline]
    fn pass_filters(&self, mover: &Mover, other: &Record) -> bool {
        other.is_met_by(mover.filter)
            && self.bodies.details(other).parent.unwrap_or(other.id) != mover.family
    }

    /// Visits what may stop a mover and may reach into `area`, apart from the edge. A body may
    /// come twice.
    #[inline]
    pub fn obstacles_in(&self, area: Bounds, mover: &Mover, mut visit: impl FnMut(Obstacle<'a>)) {
        self.solid_bodies_in(area, mover, &mut visit);
        if let Some(block) = self.terrain.block(area) {
            self.cells_in(block, mover, visit);
        }
    }

    /// The bodies among those.
    #[inline]
    pub fn solid_bodies_in(
        &self,
        area: Bounds,
        mover: &Mover,
        mut visit: impl FnMut(Obstacle<'a>),
    ) {
        let mut visit = |other: &Record| {
            if !self.bodies.is_apart(other, area) {
                visit(Obstacle::body(self.bodies, other));
            }
        };
        if !mover.sensor {
            self.bodies_in(Kind::Solid, area, mover, &mut visit);
        }
        if mover.stops_at_sensors {
            self.sensors_in(area, mover, &mut visit);
        }
    }

    #[inline(never)]
    fn sensors_in(&self, area: Bounds, mover: &Mover, visit: &mut dyn FnMut(&Record)) {
        self.bodies_in(Kind::Sensor, area, mover, visit);
    }

    /// The same for the boxes that a sweep overlaps at its start or on its way. Anything may come twice.
    pub fn obstacles_along(
        &self,
        sweep: &Sweep,
        mover: &Mover,
        mut visit: impl FnMut(Obstacle<'a>),
    ) {
        for &kind in mover.stopped_by() {
            self.bodies_along(kind, sweep, Moment::NEVER, mover, |other| {
                visit(Obstacle::body(self.bodies, other))
            });
        }
        self.terrain
            .all_swept_cells(sweep, |block| self.cells_in(block, mover, &mut visit));
    }

    /// The block's cells that may stop a mover.
    #[inline]
    pub fn cells_in(&self, block: Block, mover: &Mover, mut visit: impl FnMut(Obstacle<'a>)) {
        self.terrain
            .each_cell(block, mover.mask(), |cell, material| {
                if mover.stops_at_sensors || !material.is_sensor() {
                    visit(Obstacle::cell(self.terrain, cell, material));
                }
            });
    }

    /// The first of the things that a mover at `at` may not overlap but does.
    pub fn first_overlap(&self, at: Bounds, mover: &Mover) -> Option<Obstacle<'a>> {
        let figure = mover.figure(at);
        let is_solid =
            |obstacle: &Obstacle| obstacle.is_two_way(mover) && figure.overlaps(obstacle.figure);
        let mut first: Option<Obstacle> = None;
        for &kind in mover.stopped_by() {
            self.bodies_in(kind, at, mover, |other| {
                let obstacle = Obstacle::body(self.bodies, other);
                if first.is_none_or(|first| obstacle.blocker < first.blocker) && is_solid(&obstacle)
                {
                    first = Some(obstacle);
                }
            });
        }
        let cell = || {
            let found =
                self.terrain
                    .scan(self.terrain.block(at)?, mover.mask(), |cell, material| {
                        let obstacle = Obstacle::cell(self.terrain, cell, material);
                        let is_met = (mover.stops_at_sensors || !material.is_sensor())
                            && is_solid(&obstacle);
                        if is_met {
                            Break(obstacle)
                        } else {
                            Continue(())
                        }
                    });
            found.break_value()
        };
        let edge = || (!self.arena(mover, at).holds(at)).then_some(Obstacle::edge(Bounds::WORLD));
        first.or_else(cell).or_else(edge)
    }

    /// Where a mover's box must stay. A solid outside stops its shape, and the coordinate limit its box.
    #[inline]
    pub fn arena(&self, mover: &Mover, at: Bounds) -> Bounds {
        if mover.sensor {
            return Bounds::WORLD;
        }
        if mover.shape.corners().is_empty() {
            return self.terrain.arena();
        }
        let extent = mover.figure(at).extent();
        self.terrain.arena().widened(
            PerAxis::from_fn(|axis| extent.min[axis] - at.min[axis]),
            PerAxis::from_fn(|axis| at.max[axis] - extent.max[axis]),
        )
    }

    /// A blocker that exists, as an obstacle.
    #[inline(always)]
    pub fn obstacle(&self, blocker: Blocker) -> Obstacle<'a> {
        match blocker {
            Blocker::Body(id) => Obstacle::body(self.bodies, self.record(id.slot())),
            Blocker::Cell(cell) => Obstacle::cell(self.terrain, cell, self.terrain.material(cell)),
            Blocker::Edge => Obstacle::edge(Bounds::WORLD),
        }
    }
}
