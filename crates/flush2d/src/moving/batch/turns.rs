//! The part of a batch that depends on order: each body against the others' current positions.

use core::ops::Range;

use super::{Batch, SHIFT, UNSETTLED};
use crate::Vector;
use crate::bodies::{Bodies, Sieve};
use crate::geometry::Bounds;
use crate::lanes::LANES;
use crate::moving::report::{Lists, Outcome};
use crate::moving::step::Intent;
use crate::moving::{Buffer, Motion, Space, Yard};

impl Batch<'_> {
    #[inline(never)]
    pub(super) fn take_turns(
        &mut self,
        yard: &mut Yard,
        intents: &[Intent],
        outcomes: &mut [Outcome],
        buffer: &mut Buffer,
    ) {
        let (mut lane, mut sieve) = (0, Sieve::EMPTY);
        loop {
            lane = self.take_clear_turns(yard.bodies, lane..intents.len(), &mut sieve);
            let (Some(intent), Some(outcome)) = (intents.get(lane), outcomes.get_mut(lane)) else {
                return;
            };
            if self.verdict[lane] != UNSETTLED {
                self.meet(lane, &yard.space(), &sieve, outcome, &mut buffer.lists);
                if outcome.moved != Vector::ZERO {
                    yard.bodies.shift(self.slot[lane], outcome.moved);
                }
            } else if buffer.perform(yard, intent.id, &intent.motion(self.motions), outcome) {
                // It pushed or carried, so the arrays may be out of date.
                self.verdict = [UNSETTLED; LANES];
            } else if let mover = &yard.bodies[intent.id.slot()]
                && (mover.sensor || mover.level() != self.level)
            {
                self.unsettle_near(outcome.end(), lane..intents.len());
            }
            lane += 1;
        }
    }

    /// For a body of another level that has just moved, since the turns do not look for those.
    #[inline(never)]
    fn unsettle_near(&mut self, body: Bounds, lanes: Range<usize>) {
        for lane in lanes.start..lanes.end.min(LANES) {
            self.verdict[lane] &= u32::from(self.area(lane).overlaps(body)).wrapping_sub(1);
        }
    }

    /// Moves lanes until one needs more than its arrays tell, and returns that one.
    /// If it is settled, the sieve holds the bodies in its way.
    #[inline(always)]
    fn take_clear_turns(
        &self,
        bodies: &mut Bodies,
        lanes: Range<usize>,
        sieve: &mut Sieve,
    ) -> usize {
        let mut floor = bodies.floor(self.level);
        sieve.clear();
        for lane in lanes.start..lanes.end.min(LANES) {
            if self.verdict[lane] == UNSETTLED {
                return lane;
            }
            let slot = self.slot[lane];
            if floor.sift(slot, self.outlook(lane), || self.area(lane), sieve) {
                return lane;
            }
            let achieved = self.achieved.get(lane);
            if self.verdict[lane] == SHIFT {
                floor.shift(slot, achieved);
            } else {
                floor.refile(slot, achieved);
            }
        }
        lanes.end
    }

    /// Corrects the outcome of a settled lane that is near bodies.
    #[inline(never)]
    fn meet(
        &self,
        lane: usize,
        space: &Space,
        sieve: &Sieve,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) {
        let lane = lane % LANES;
        let mover = &space.bodies[self.slot[lane]];
        lists.nearby.gather(space.bodies, mover, sieve);
        if lists.nearby.is_empty() {
            return;
        }
        lists.nearby.add_quad(space.terrain, self.lane(lane).solid);
        if !space.clamp(self.by(lane), outcome, lists) {
            space.walk(mover, &Motion::by(self.by(lane)), true, outcome, lists);
        }
    }
}
