//! A lift or a platform with nothing on it and nothing in its way, as most are on most ticks.

use core::ops::ControlFlow::Break;

use crate::bodies::{Candidates, Kind, Record, Seeker};
use crate::geometry::Vector;
use crate::report::Outcome;
use crate::solve::Space;

impl Space<'_> {
    /// Gives the result of `push_and_carry` for a move that the gate has admitted, or changes nothing.
    #[inline(never)]
    pub(super) fn lone_carrier(&self, record: &Record, by: Vector, outcome: &mut Outcome) -> bool {
        let (swept, mut near) = (record.bounds().swept(by), Candidates::EMPTY);
        // A rider touches it, and so overlaps a margin of one unit.
        let area = swept.grown(1);
        for kind in [Kind::Solid, Kind::Sensor] {
            self.bodies
                .gather(kind, area, Seeker::of(record), &mut near);
        }
        let meets_cell = |block| {
            let scan = self
                .terrain
                .scan(block, record.filter.mask, |_, _| Break(()));
            scan.is_break()
        };
        let is_alone = near.is_empty()
            && self.terrain.arena().holds(swept)
            && !self.terrain.block(swept).is_some_and(meets_cell);
        if is_alone {
            *outcome = Outcome::free(record.bounds(), by);
            outcome.in_legs = true;
        }
        is_alone
    }
}
