//! The common move: a short slide. Whatever is not sure to be simple is left to the walk.

use core::ops::ControlFlow::{Break, Continue};

use super::Space;
use super::clamp::{Nearby, add_hits};
use super::glide::Glide;
use super::report::Lists;
use crate::bodies::Record;
use crate::geometry::Bounds;
use crate::terrain::Quad;
use crate::{Axis, Layers, Side, Vector};

/// Whether a slide's bounding box is a fair guess at what it meets.
#[inline(always)]
pub(super) fn is_short(from: Bounds, by: Vector) -> bool {
    let on = |axis| by[axis].unsigned_abs() <= from.size(axis) as u32;
    on(Axis::X) & on(Axis::Y)
}

impl Space<'_> {
    /// The displacement that a short slide of an ordinary body achieves, or `None`, with no hit added.
    #[inline(always)]
    pub(super) fn nudge(&self, mover: &Record, by: Vector, lists: &mut Lists) -> Option<Vector> {
        let from = mover.bounds();
        let (area, mask, nearby) = (from.swept(by), mover.filter.mask, &mut lists.nearby);
        nearby.gather(self.bodies, mover, area, |sieve| {
            self.bodies.around(mover, by, |other| sieve.offer(other))
        });
        let (mut solid, is_whole) = self.terrain.grid().quad(area);
        if is_whole {
            solid.bits &= self.terrain.read_quad(solid.first, mask);
            if nearby.is_empty() && solid.bits == 0 {
                return Some(by);
            }
            if nearby.is_empty() && !self.terrain.one_way_layers().meets(mask) {
                let glide = Glide { from, by, solid };
                let (achieved, is_sure) = glide.achieved();
                return is_sure.then(|| {
                    add_hits(
                        by,
                        achieved,
                        &mut lists.hits,
                        #[inline(always)]
                        |axis| glide.hit(axis, achieved, self.first_axis),
                    );
                    achieved
                });
            }
            self.gather_quad(solid, nearby);
        } else if self.terrain.arena().holds(area) {
            self.gather_strips(from, by, mask, nearby);
        } else {
            return None;
        }
        nearby.clamp(&from, by, self.first_axis, &mut lists.hits)
    }

    #[inline(always)]
    pub(super) fn gather_quad(&self, mut solid: Quad, nearby: &mut Nearby) {
        while solid.bits != 0 {
            nearby.add_cell(self.terrain, solid.cell(solid.bits.trailing_zeros()));
            solid.bits &= solid.bits - 1;
        }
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
