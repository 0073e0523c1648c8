//! The common move: a short one. Its surroundings are read once, and then the simplest method that is
//! sure of the result works it out.

use core::ops::ControlFlow::{Break, Continue};

use super::clamp::add_hits;
use super::glide::Glide;
use super::nearby::Nearby;
use super::report::{Lists, Outcome, Span};
use super::{Motion, Space};
use crate::bodies::{Record, Sieve};
use crate::geometry::Bounds;
use crate::{Axis, Layers, Side, Vector};

impl Space<'_> {
    /// [`plan`](Self::plan) for a short move of an ordinary body. The outcome starts as a free one.
    #[inline(always)]
    pub(super) fn nudge(
        &self,
        mover: &Record,
        motion: &Motion,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> bool {
        let (from, by, mask) = (mover.bounds(), motion.by, mover.filter.mask);
        let (area, mut sieve) = (from.swept(by), Sieve::EMPTY);
        self.bodies
            .around(mover, by, |other| sieve.offer(area, other));
        let (mut solid, is_inside) = self.terrain.grid().quad(area);
        let is_whole = is_inside || self.terrain.grid().is_open(area);
        if is_whole {
            solid.bits &= self.terrain.read_quad(solid.first, mask);
            if sieve.is_empty() && solid.bits == 0 {
                return true;
            }
            let glide = Glide { from, by, solid };
            if sieve.is_empty()
                && motion.is_plain()
                && !self.terrain.one_way_layers().meets(mask)
                && let (achieved, true) = glide.achieved()
            {
                let first_hit = lists.hits.len();
                add_hits(
                    by,
                    achieved,
                    &mut lists.hits,
                    #[inline(always)]
                    |axis| glide.hit(axis, achieved, self.first_axis),
                );
                (outcome.moved, outcome.hits) = (achieved, Span::tail(&lists.hits, first_hit));
                return true;
            }
        } else if !self.terrain.arena().holds(area) {
            return self.walk(mover, motion, false, outcome, lists);
        }
        lists.nearby.gather(self.bodies, mover, &sieve);
        if is_whole {
            lists.nearby.add_quad(self.terrain, solid);
        } else {
            self.gather_strips(from, by, mask, &mut lists.nearby);
        }
        lists.nearby.is_empty()
            || (motion.is_plain() && self.clamp(by, outcome, lists))
            || self.walk(mover, motion, true, outcome, lists)
    }

    /// Reads only the strips ahead, since a large body on a fine grid covers many cells.
    #[inline(never)]
    fn gather_strips(&self, from: Bounds, by: Vector, mask: Layers, nearby: &mut Nearby) {
        let mut covered = from;
        for axis in Axis::BOTH {
            let ahead = covered.beyond(Side::leading(axis, by[axis]), 0, by[axis].abs());
            covered = covered.swept(Vector::along(axis, by[axis]));
            let Some(block) = self.terrain.block(ahead) else {
                continue;
            };
            _ = self.terrain.scan(block, mask, |cell, _| {
                nearby.add_cell(self.terrain, cell);
                if nearby.has_given_up() {
                    Break(())
                } else {
                    Continue(())
                }
            });
        }
    }
}
