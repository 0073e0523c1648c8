//! A shape's short move. The things near it are looked up once, and most often there are none.

use super::gate::{Gate, ShortCut};
use crate::bodies::{Candidates, Record};
use crate::geometry::{Bounds, Sweep};
use crate::handles::Slot;
use crate::report::{Lists, Motion, Outcome, Path};
use crate::solve::{Mover, Obstacle, Space, Stop, Surroundings};
use crate::terrain::Cells2x2;

/// All the things whose boxes overlap an area.
struct Nearby<'a> {
    space: &'a Space<'a>,
    area: Bounds,
    bodies: &'a [Slot],
    cells: Cells2x2,
}

impl Space<'_> {
    /// Gives the result of [`Space::walk`], for a move that the gate has admitted.
    #[inline(never)]
    pub(super) fn shape_move(
        &self,
        gate: &Gate,
        record: &Record,
        motion: &Motion,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> bool {
        let (area, mut candidates) = (record.bounds().swept(motion.by), Candidates::EMPTY);
        let cells = self.terrain.cells_2x2(area, record.filter.mask);
        self.bodies.around(record, area, &mut candidates);
        let (Some(bodies), Some(cells)) = (candidates.slots(), cells) else {
            return self.walk(self, record, motion, outcome, lists);
        };
        gate.count(ShortCut::ShapeMove);
        let is_around = |&slot: &Slot| self.bodies[slot].is_sensor_around(area);
        if cells.bits == 0 && bodies.iter().all(is_around) {
            *outcome = Outcome::free(record.bounds(), motion.by);
            outcome.in_legs = motion.path == Path::Axes;
            return true;
        }
        self.walk(
            &Nearby {
                space: self,
                area,
                bodies,
                cells,
            },
            record,
            motion,
            outcome,
            lists,
        )
    }
}

impl Surroundings for Nearby<'_> {
    #[inline]
    fn first_stop(&self, sweep: &Sweep, mover: &Mover) -> Option<Stop> {
        let (space, mut stop, mut bits) = (self.space, Stop::NEVER, self.cells.bits);
        if !(self.area.holds(sweep.from) && self.area.holds(sweep.end())) {
            return space.first_stop(sweep, mover);
        }
        for other in self.bodies.iter().map(|&slot| &space.bodies[slot]) {
            if other.is_met_by(mover.filter) && !other.is_sensor() {
                space.offer(&mut stop, Obstacle::body(space.bodies, other), sweep, mover);
            }
        }
        while bits != 0 {
            let cell = self.cells.cell(bits.trailing_zeros());
            let material = space.terrain.material(cell);
            if !material.is_sensor() {
                space.offer(
                    &mut stop,
                    Obstacle::cell(space.terrain, cell, material),
                    sweep,
                    mover,
                );
            }
            bits &= bits - 1;
        }
        stop.found()
    }

    #[inline]
    fn add_events(&self, sweep: &Sweep, mover: &Mover, lists: &mut Lists) {
        self.space.add_events(sweep, mover, lists);
    }
}
