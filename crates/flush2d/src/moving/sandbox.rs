//! Trying a haul without changing the world.
//!
//! The haul is made on a copy of the bodies in a region. If it may have looked beyond that region,
//! it is taken back and made again in a wider one.

use super::haul::Workshop;
use super::report::{Lists, Outcome};
use super::slot_set::SlotSet;
use super::{Motion, Space, Yard};
use crate::bodies::{Bodies, Kind, Slot};
use crate::geometry::{Bounds, PerAxis};

#[derive(Clone, Debug, Default)]
pub(crate) struct Sandbox {
    bodies: Bodies,
    copied: SlotSet,
}

impl Sandbox {
    pub fn haul(
        &mut self,
        space: &Space,
        slot: Slot,
        motion: &Motion,
        workshop: &mut Workshop,
        lists: &mut Lists,
    ) -> Outcome {
        self.bodies.empty_like(space.bodies);
        self.copied.clear();
        let (bookmark, mut needed) = (lists.bookmark(), sight(space.bodies[slot].bounds(), motion));
        loop {
            // Each try is half as large again, so all of them cost in proportion to the last.
            let slack = PerAxis::from_fn(|axis| needed.size(axis) / 2);
            let region = needed.widened(slack, slack);
            self.copy(space.bodies, region);
            let mut yard = Yard {
                terrain: space.terrain,
                bodies: &mut self.bodies,
                first_axis: space.first_axis,
            };
            let outcome = workshop.haul(&mut yard, slot, motion, lists);
            let seen = sight(workshop.extent(), motion);
            if region.holds(seen) {
                return outcome;
            }
            needed = needed.joined(seen);
            workshop.undo(&mut self.bodies);
            lists.rewind(bookmark);
        }
    }

    fn copy(&mut self, source: &Bodies, region: Bounds) {
        for kind in [Kind::Solid, Kind::Sensor] {
            source.overlapping(kind, region, Slot::NONE, |record| {
                if self.copied.insert(record.id.slot()) {
                    self.bodies.reinstate(*record);
                }
            });
        }
    }
}

/// All that bodies within `extent` can look at in a haul: none goes further than the mover was asked
/// to, plus an assist, and each looks one step beyond.
fn sight(extent: Bounds, motion: &Motion) -> Bounds {
    let margin = |sign: i64| {
        PerAxis::from_fn(|axis| {
            let units = (i64::from(motion.by[axis]) * sign).max(0) + i64::from(motion.assist) + 1;
            units.try_into().unwrap_or(i32::MAX)
        })
    };
    extent.widened(margin(-1), margin(1))
}
