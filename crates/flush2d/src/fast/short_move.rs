//! The common move: a short one. Its surroundings are read once, and then the simplest method that is
//! sure of the result works it out.

use core::ops::ControlFlow::{Break, Continue};

use super::gate::{Gate, Job, ShortCut};
use super::neighbours::Neighbours;
use super::slide_hits::end_with_hits;
use super::slide_on_cells::CellSlide;
use crate::bodies::{Candidates, Record};
use crate::filter::Layers;
use crate::geometry::{Axis, Bounds, Side, Vector};
use crate::report::{Lists, Motion, Outcome, Path};
use crate::solve::Space;
use crate::terrain::Terrain;

impl Neighbours {
    /// Gives the result of [`Space::walk`], for a move that the gate has admitted. Unless it `WALKS`, it is
    /// also false, with nothing listed, wherever only the walk can tell.
    #[inline(always)]
    pub(super) fn short_move<const WALKS: bool>(
        &mut self,
        gate: &Gate,
        space: &Space,
        mover: &Record,
        motion: &Motion,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> bool {
        let (from, by, mask, terrain) =
            (mover.bounds(), motion.by, mover.filter.mask, space.terrain);
        *outcome = Outcome::free(from, by);
        outcome.in_legs = motion.path == Path::Axes;
        let (area, mut candidates) = (from.swept(by), Candidates::EMPTY);
        space.bodies.around(mover, area, &mut candidates);
        // A box larger than a cell is often over more than four, and only a plain slide gains much if it is not.
        let solid = if motion.is_plain() || !terrain.is_finer_than(area) {
            terrain.cells_2x2(area, mask)
        } else {
            None
        };
        if let Some(solid) = solid {
            if candidates.is_empty() && solid.bits == 0 {
                gate.count(ShortCut::ShortMove);
                return true;
            }
            let slide = CellSlide { from, by, solid };
            if candidates.is_empty()
                && gate.admits(Job::SlideOnCells(motion))
                && (!terrain.has_unusual()
                    || terrain.unusual_2x2(terrain.grid().corner(solid.first)) & solid.bits == 0)
                && let (achieved, true) = slide.achieved()
            {
                end_with_hits(
                    by,
                    achieved,
                    outcome,
                    &mut lists.hits,
                    #[inline(always)]
                    |axis| slide.hit(axis, achieved, space.first_axis),
                );
                gate.count(ShortCut::SlideOnCells);
                return true;
            }
        } else if !terrain.arena().holds(area) {
            return WALKS && space.walk(space, mover, motion, outcome, lists);
        }
        self.gather(space.bodies, mover, by, &candidates);
        if let Some(solid) = solid {
            self.add_2x2(terrain, solid);
        } else if let (first, bit_window, true) = terrain.grid().bit_window(area) {
            for place in terrain.met_in(first, bit_window, mask) {
                self.add_cell(terrain, first.plus(place.0));
            }
        } else {
            self.gather_cells_ahead(terrain, from, by, mask);
        }
        self.is_empty() || self.finish_move::<WALKS>(gate, space, mover, motion, outcome, lists)
    }

    /// Works out a short move once its neighbours are gathered.
    #[inline(always)]
    pub(super) fn finish_move<const WALKS: bool>(
        &self,
        gate: &Gate,
        space: &Space,
        mover: &Record,
        motion: &Motion,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> bool {
        if gate.admits(Job::SlideOnBodies(motion))
            && !self.has_one_way()
            && self.slide(motion.by, space.first_axis, outcome, &mut lists.hits)
        {
            gate.count(ShortCut::SlideOnBodies);
            return true;
        }
        if self.has_given_up() || (self.has_one_way() && motion.drop_through) {
            return WALKS && space.walk(space, mover, motion, outcome, lists);
        }
        if gate.admits(Job::Legs(motion))
            && self.legs(space, mover, motion, outcome, &mut lists.hits)
        {
            gate.count(ShortCut::Legs);
            return true;
        }
        // An assist may leave the box in which the neighbours were gathered.
        if motion.assist > 0 {
            return WALKS && space.walk(space, mover, motion, outcome, lists);
        }
        WALKS && space.walk(self, mover, motion, outcome, lists)
    }

    /// Reads only the cells ahead if it can, since a large body on a fine grid covers many. A sensor cell or
    /// a shaped one can matter even if it is under the box already.
    #[inline(never)]
    fn gather_cells_ahead(&mut self, terrain: &Terrain, from: Bounds, by: Vector, mask: Layers) {
        let ahead = |covered: Bounds, axis| {
            covered.beyond(Side::leading(axis, by[axis]), 0, by[axis].abs())
        };
        let layers = terrain.layers_in_use();
        let under = (layers.sensors | layers.shaped).meets(mask).then_some(from);
        let areas = [
            ahead(from, Axis::X),
            ahead(from.swept(Vector::new(by.x, 0)), Axis::Y),
        ];
        for block in areas
            .into_iter()
            .chain(under)
            .filter_map(|area| terrain.block(area))
        {
            _ = terrain.scan(block, mask, |cell, _| {
                self.add_cell(terrain, cell);
                if self.has_given_up() {
                    Break(())
                } else {
                    Continue(())
                }
            });
        }
    }
}
