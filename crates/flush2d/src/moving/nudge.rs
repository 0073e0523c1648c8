//! The common move: a short slide that meets nothing but flat walls.
//!
//! Such a move is a clamp on each axis. Whatever is not sure to be one is left to the walk.

use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};

use super::space::Obstacle;
use super::{Hit, Mover, Space, Sweep};
use crate::bodies::Kind;
use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, Cell, Side, Vector};

/// The solid things that a move's bounding box overlaps.
struct Nearby {
    obstacles: [Obstacle; Self::MOST],
    /// Above `MOST` if there are too many, or one that a clamp cannot handle.
    count: usize,
}

impl Nearby {
    const MOST: usize = 4;

    #[inline(always)]
    fn add(&mut self, obstacle: Obstacle, one_way: Option<Side>) {
        self.obstacles[self.count % Self::MOST] = obstacle;
        self.count += 1 + Self::MOST * usize::from(one_way.is_some());
    }
}

impl Space<'_> {
    /// Where a slide ends and which axes were blocked, or `None`, with no hit added.
    #[inline(always)]
    pub(super) fn nudge(
        &self,
        from: Bounds,
        by: Vector,
        mover: &Mover,
        hits: &mut Vec<Hit>,
    ) -> Option<(Bounds, PerAxis<bool>)> {
        let is_short = |axis| by[axis].unsigned_abs() <= from.size(axis) as u32;
        if !(is_short(Axis::X) & is_short(Axis::Y) & !mover.sensor & mover.one_way.is_none()) {
            return None;
        }
        let area = from.swept(by);
        let mut nearby = Nearby {
            obstacles: [Obstacle::EDGE; Nearby::MOST],
            count: 0,
        };
        self.gather_cells(from, by, mover, &mut nearby)?;
        self.bodies
            .overlapping(Kind::Solid, area, mover.slot, |other| {
                if mover.filter.meets(other.filter) {
                    nearby.add(Obstacle::body(other), other.one_way);
                }
            });
        if self.bodies.count(Kind::Sensor) > 0 && self.senses(area, mover) {
            return None;
        }
        if nearby.count == 0 {
            return Some((from.shifted(by), PerAxis([false; 2])));
        }
        clamp(
            &Sweep::new(from, by, self.first_axis),
            nearby.obstacles.get(..nearby.count)?,
            hits,
        )
    }

    #[inline(always)]
    fn gather_cells(
        &self,
        from: Bounds,
        by: Vector,
        mover: &Mover,
        nearby: &mut Nearby,
    ) -> Option<()> {
        let (terrain, area) = (self.terrain, from.swept(by));
        if terrain.extent().holds(area) {
            let block = terrain.block_inside(area);
            let ([left, top], [right, bottom]) = (block.first.0, block.last.0);
            if (right - left) | (bottom - top) <= 1 {
                let solid =
                    |col, row| u32::from(terrain.layers(Cell::new(col, row)).meets(mover.mask()));
                let mut bits = solid(left, top)
                    | solid(right, top) << 1
                    | solid(left, bottom) << 2
                    | solid(right, bottom) << 3;
                bits &= (0b0101 | ((right - left) * 0b1010)) & (0b0011 | ((bottom - top) * 0b1100));
                while bits != 0 {
                    let cell = Cell::new(
                        left + bits.trailing_zeros() % 2,
                        top + bits.trailing_zeros() / 2,
                    );
                    nearby.add(
                        Obstacle::cell(terrain, cell),
                        terrain.material(cell).one_way(),
                    );
                    bits &= bits - 1;
                }
                return Some(());
            }
        } else if !terrain.arena().holds(area) {
            return None;
        } else if !terrain.extent().overlaps(area) {
            return Some(());
        }
        self.gather_fine_cells(from, by, mover, nearby)
    }

    /// Reads only the strips ahead, since a large body on a fine grid covers many cells.
    #[inline(never)]
    fn gather_fine_cells(
        &self,
        from: Bounds,
        by: Vector,
        mover: &Mover,
        nearby: &mut Nearby,
    ) -> Option<()> {
        let mut covered = from;
        for axis in Axis::BOTH {
            let ahead = covered.beyond(Side::leading(axis, by[axis]), 0, by[axis].abs());
            covered = covered.swept(Vector::along(axis, by[axis]));
            let Some(block) = self.terrain.block(ahead) else {
                continue;
            };
            let scan = self.terrain.scan(block, mover.mask(), |cell, material| {
                nearby.add(Obstacle::cell(self.terrain, cell), material.one_way());
                if nearby.count > Nearby::MOST {
                    Break(())
                } else {
                    Continue(())
                }
            });
            scan.continue_value()?;
        }
        Some(())
    }

    #[inline(never)]
    fn senses(&self, area: Bounds, mover: &Mover) -> bool {
        let mut found = false;
        self.bodies
            .overlapping(Kind::Sensor, area, mover.slot, |sensor| {
                found |= mover.filter.meets(sensor.filter)
            });
        found
    }
}

#[inline(always)]
fn clamp(
    sweep: &Sweep,
    obstacles: &[Obstacle],
    hits: &mut Vec<Hit>,
) -> Option<(Bounds, PerAxis<bool>)> {
    let steps = PerAxis(sweep.steps.0.map(|steps| steps as i32));
    let gap = |obstacle: &Obstacle, axis| sweep.from.gap(sweep.side(axis), obstacle.bounds);
    // Whether the box is level with the obstacle on `axis` after that many steps along it.
    let level = |obstacle: &Obstacle, axis, steps| {
        (gap(obstacle, axis) < steps)
            & (steps < sweep.from.clearance(sweep.side(axis), obstacle.bounds))
    };

    // A wall is level with the box on the other axis from the first step to the last.
    let mut room = steps;
    for obstacle in obstacles {
        for axis in Axis::BOTH {
            let across = axis.other();
            let is_wall = level(obstacle, across, 0) & level(obstacle, across, steps[across]);
            room[axis] = room[axis].min(if is_wall {
                gap(obstacle, axis)
            } else {
                i32::MAX
            });
        }
    }
    let is_behind_walls = |obstacle| {
        (gap(obstacle, Axis::X) >= room[Axis::X]) | (gap(obstacle, Axis::Y) >= room[Axis::Y])
    };
    if !obstacles.iter().all(is_behind_walls) {
        return None;
    }

    let moved = |steps: PerAxis<i32>| {
        sweep.from.shifted(
            PerAxis::from_fn(|axis| steps[axis] * sweep.side(axis).sign())
                .0
                .into(),
        )
    };
    let when = PerAxis::from_fn(|axis| sweep.moment(axis, room[axis] + 1));
    let blocked = PerAxis::from_fn(|axis| room[axis] < steps[axis]);
    let first = if when[Axis::X] < when[Axis::Y] {
        Axis::X
    } else {
        Axis::Y
    };
    for axis in [first, first.other()] {
        if !blocked[axis] {
            break;
        }
        let across = axis.other();
        let mut taken = room;
        taken[across] = room[across].min(sweep.steps_before(across, when[axis]) as i32);
        let in_contact = |obstacle: &&Obstacle| {
            (gap(obstacle, axis) == room[axis]) & level(obstacle, across, taken[across])
        };
        let contact = obstacles
            .iter()
            .filter(in_contact)
            .min_by_key(|obstacle| obstacle.blocker);
        hits.extend(contact.map(|obstacle| obstacle.hit(moved(taken), sweep.side(axis))));
    }
    Some((moved(room), blocked))
}
