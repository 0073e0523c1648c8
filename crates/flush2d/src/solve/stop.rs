//! The first blocked step of a sweep.

use core::ops::ControlFlow::{Break, Continue};
use core::ops::Range;

use super::mover::Mover;
use super::obstacle::{Obstacle, Stop};
use super::space::Space;
use crate::bodies::{Kind, Record};
use crate::geometry::{Axis, Bounds, Moment, Side, Sweep};
use crate::handles::Blocker;
use crate::terrain::Block;

impl<'a> Space<'a> {
    #[inline]
    pub fn first_stop(&self, sweep: &Sweep, mover: &Mover) -> Option<Stop> {
        let mut stop = self.edge_stop(sweep, mover);
        if mover.sensor {
            return stop.found();
        }
        // The box around a short sweep holds little that the sweep misses.
        let is_short = |axis| sweep.steps[axis] <= sweep.from.size(axis) as u32;
        let area = sweep.area();
        match self.terrain.block(area) {
            block
                if is_short(Axis::X) && is_short(Axis::Y) && block.is_none_or(Block::is_small) =>
            {
                let mut offer = |obstacle| self.offer(&mut stop, obstacle, sweep, mover);
                if let Some(block) = block {
                    self.cells_in(block, mover, &mut offer);
                }
                self.solid_bodies_in(area, mover, offer);
            }
            _ => self.offer_in_stretches(&mut stop, sweep, mover),
        }
        stop.found()
    }

    /// A body that is near spares the search of far terrain, and a cell that of the bodies behind it.
    #[inline(never)]
    fn offer_in_stretches(&self, stop: &mut Stop, sweep: &Sweep, mover: &Mover) {
        if mover
            .stopped_by()
            .iter()
            .all(|&kind| self.bodies.count(kind) == 0)
        {
            return self.offer_cells(stop, sweep, mover);
        }
        if sweep.is_one_stretch() {
            self.offer_cells(stop, sweep, mover);
            return self.offer_bodies(stop, sweep, mover);
        }
        let mut far = *sweep;
        self.offer_bodies(stop, &far.take_start(), mover);
        self.offer_cells(stop, sweep, mover);
        for stretch in far.until(stop.when.just_after()).stretches() {
            let before = (stop.when, stop.blocker);
            self.offer_bodies(stop, &stretch, mover);
            if (stop.when, stop.blocker) != before {
                break;
            }
        }
    }

    fn offer_bodies(&self, stop: &mut Stop, sweep: &Sweep, mover: &Mover) {
        for &kind in mover.stopped_by() {
            self.bodies_along(kind, sweep, stop.when.just_after(), mover, |other| {
                self.offer(stop, Obstacle::body(self.bodies, other), sweep, mover)
            });
        }
    }

    /// The first step that a cell or the edge blocks, at `NEVER` if there is none.
    pub fn terrain_stop(&self, sweep: &Sweep, mover: &Mover) -> Stop {
        let mut stop = self.edge_stop(sweep, mover);
        self.offer_cells(&mut stop, sweep, mover);
        stop
    }

    fn offer_cells(&self, stop: &mut Stop, sweep: &Sweep, mover: &Mover) {
        match self.terrain.block(sweep.area()) {
            Some(block) if block.is_small() => {
                self.cells_in(block, mover, |cell| self.offer(stop, cell, sweep, mover))
            }
            Some(_) => self.offer_far_cells(stop, sweep, mover),
            None => {}
        }
    }

    /// Reads the cells in the order in which the mover's box enters them, and only until one stops it.
    #[inline(never)]
    fn offer_far_cells(&self, stop: &mut Stop, sweep: &Sweep, mover: &Mover) {
        // Only with a shape can a cell that is under the mover's box already still be ahead of it.
        let has_shapes =
            !mover.shape.is_box() || self.terrain.layers_in_use().shaped.meets(mover.mask());
        for part in self
            .terrain
            .occupied_parts(sweep.until(stop.when.just_after()))
        {
            if has_shapes && let Some(block) = self.terrain.block(part.from) {
                self.cells_in(block, mover, |cell| self.offer(stop, cell, &part, mover));
            }
            for axis in Axis::BOTH {
                _ = self
                    .terrain
                    .swept_cells(&part, axis, stop.when.just_after(), |when, strip| {
                        if when > stop.when {
                            return Break(());
                        }
                        self.terrain.scan(strip, mover.mask(), |cell, material| {
                            let obstacle = Obstacle::cell(self.terrain, cell, material);
                            if !has_shapes && material.is_ordinary() {
                                stop.offer(when, mover, obstacle);
                                return Break(());
                            }
                            if mover.stops_at_sensors || !material.is_sensor() {
                                self.offer(stop, obstacle, &part, mover);
                            }
                            Continue(())
                        })
                    });
            }
            if matches!(stop.blocker, Blocker::Cell(_)) {
                break;
            }
        }
    }

    /// The first step that the edge blocks, at `NEVER` if there is none.
    #[inline]
    pub fn edge_stop(&self, sweep: &Sweep, mover: &Mover) -> Stop {
        let arena = self.arena(mover, sweep.from);
        let leave = |axis| sweep.moment(axis, sweep.from.room(sweep.side(axis), arena) + 1);
        Stop {
            when: leave(Axis::X).min(leave(Axis::Y)),
            is_between_boxes: mover.shape.is_box(),
            ..Stop::NEVER
        }
    }

    /// The first step that one obstacle blocks.
    #[inline]
    pub fn entry(&self, obstacle: Obstacle<'a>, sweep: &Sweep, mover: &Mover) -> Option<Moment> {
        let is_blocked = |when| {
            let at = || sweep.from.shifted(sweep.displacement_before(when));
            obstacle.is_two_way(mover)
                || self
                    .contact_with(obstacle, at(), sweep.side_at(when), mover)
                    .is_some()
        };
        let found = obstacle
            .figure
            .crossings(&mover.shape, sweep, |when, begins| {
                if begins && is_blocked(when) {
                    Break(when)
                } else {
                    Continue(())
                }
            });
        found.break_value()
    }

    /// Visits the bodies that would block a step toward `side`, `gaps` steps from `at`, with that
    /// gap. One may come twice.
    pub fn bodies_ahead(
        &self,
        at: Bounds,
        side: Side,
        gaps: Range<i32>,
        mover: &Mover,
        mut visit: impl FnMut(&Record, i32),
    ) {
        if mover.sensor {
            return;
        }
        let sweep = Sweep::straight(
            at.shifted(side.vector() * gaps.start),
            side,
            gaps.len() as u32,
            0,
        );
        let area = if mover.shape.is_box() {
            at.beyond(side, gaps.start, gaps.end)
        } else {
            sweep.area()
        };
        self.bodies_in(Kind::Solid, area, mover, |other| {
            if let Some(when) = self.entry(Obstacle::body(self.bodies, other), &sweep, mover) {
                visit(
                    other,
                    gaps.start + sweep.steps_before(side.axis(), when) as i32,
                );
            }
        });
    }

    #[inline]
    pub fn offer(&self, stop: &mut Stop, obstacle: Obstacle<'a>, sweep: &Sweep, mover: &Mover) {
        if let Some(when) = self.entry(obstacle, sweep, mover) {
            stop.offer(when, mover, obstacle);
        }
    }
}
