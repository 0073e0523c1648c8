//! The common move: a short one. Its surroundings are read once, and then the simplest method that is
//! sure of the result works it out.

use core::ops::ControlFlow::{Break, Continue};

use super::clamp::{add_hits, clamp};
use super::glide::Glide;
use super::nearby::Nearby;
use super::report::{Lists, Outcome, Span};
use super::{Motion, Path, Space};
use crate::bodies::{Record, Sieve};
use crate::geometry::Bounds;
use crate::{Axis, Layers, Side, Vector};

impl Space<'_> {
    /// [`plan`](Self::plan) for a short move of an ordinary body.
    #[inline(always)]
    pub(super) fn nudge(&self, mover: &Record, motion: &Motion, lists: &mut Lists) -> Option<Outcome> {
        let (from, by, mask) = (mover.bounds(), motion.by, mover.filter.mask);
        let (area, mut sieve) = (from.swept(by), Sieve::EMPTY);
        self.bodies.around(mover, by, |other| sieve.offer(area, other));
        let (mut solid, is_whole) = self.terrain.grid().quad(area);
        if is_whole {
            solid.bits &= self.terrain.read_quad(solid.first, mask);
            if sieve.is_empty() && solid.bits == 0 {
                return Some(free(from, motion));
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
                return Some(Outcome::slide(from, achieved, Span::tail(&lists.hits, first_hit)));
            }
        } else if !self.terrain.arena().holds(area) {
            return self.walk(mover, motion, false, lists);
        }
        lists.nearby.gather(self.bodies, mover, &sieve);
        if is_whole {
            lists.nearby.add_quad(self.terrain, solid);
        } else {
            self.gather_strips(from, by, mask, &mut lists.nearby);
        }
        self.settle(mover, motion, lists)
    }

    /// Works out a short move whose surroundings are in [`Lists::nearby`].
    #[inline(always)]
    pub(super) fn settle(&self, mover: &Record, motion: &Motion, lists: &mut Lists) -> Option<Outcome> {
        let (from, first_hit) = (mover.bounds(), lists.hits.len());
        match lists.nearby.things() {
            Some([]) => return Some(free(from, motion)),
            Some(things) if motion.is_plain() => {
                if let Some(achieved) = clamp(things, &from, motion.by, self.first_axis, &mut lists.hits) {
                    return Some(Outcome::slide(from, achieved, Span::tail(&lists.hits, first_hit)));
                }
            }
            _ => {}
        }
        self.walk(mover, motion, true, lists)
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

#[inline(always)]
fn free(from: Bounds, motion: &Motion) -> Outcome {
    Outcome {
        in_legs: motion.path == Path::Axes,
        ..Outcome::slide(from, motion.by, Span::EMPTY)
    }
}
