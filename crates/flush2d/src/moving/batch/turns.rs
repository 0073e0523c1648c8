//! The part of a batch that depends on order: each body against the others' current positions.

use core::hint::black_box;
use core::ops::Range;

use super::{Batch, LANES};
use crate::Vector;
use crate::bodies::{Bodies, Level, Slot};
use crate::moving::report::{Lists, Outcome, Span};
use crate::moving::step::Intent;
use crate::moving::{Buffer, Motion, Space, Status, Yard};

impl Batch<'_> {
    /// Reads what the turns will read, while nothing waits on it. Safe Rust has no prefetch.
    #[inline(never)]
    pub(super) fn warm_index(&self, space: &Space, level: &Level, count: usize) {
        let mut bits = [0; LANES];
        for (lane, bits) in bits.iter_mut().enumerate().take(count) {
            *bits = level.company(self.sight(lane), self.own_bit[lane], true);
        }
        let mut heads = [Slot::NONE; LANES];
        for lane in 0..count.min(LANES) {
            heads[lane] = level.first_head(self.sight(lane), bits[lane]);
        }
        black_box(
            heads[..count.min(LANES)]
                .iter()
                .fold(0, |sum, &head| sum ^ space.bodies.touch(head)),
        );
    }

    #[inline(never)]
    pub(super) fn take_turns(
        &mut self,
        yard: &mut Yard,
        intents: &[Intent],
        outcomes: &mut [Outcome],
        buffer: &mut Buffer,
    ) {
        let (mut lane, mut setbacks) = (0, 0);
        loop {
            // In a jam, hoping for a clear way would only search every neighbourhood twice.
            if 2 * setbacks < lane + 6 {
                lane = self.take_clear_turns(yard.bodies, lane..intents.len());
            }
            setbacks += 1;
            let (Some(intent), Some(outcome)) = (intents.get(lane), outcomes.get_mut(lane)) else {
                return;
            };
            if self.simple[lane] != 0 {
                let achieved =
                    self.meet_bodies(lane, &yard.space(), intent, outcome, &mut buffer.lists);
                yard.bodies
                    .shift(self.slot[lane], outcome.start.shifted(achieved));
            } else if buffer.perform(yard, intent.id, &intent.motion(self.motions), outcome) {
                // It pushed or carried, so the arrays may be out of date.
                (self.simple, self.settled) = ([0; LANES], [0; LANES]);
            }
            lane += 1;
        }
    }

    /// Moves lanes until one needs more than its arrays tell, and returns that one.
    #[inline(always)]
    fn take_clear_turns(&self, bodies: &mut Bodies, lanes: Range<usize>) -> usize {
        let is_only_level = bodies.has_only(self.level);
        let mut floor = bodies.floor(self.level);
        for lane in lanes.start..lanes.end.min(LANES) {
            if self.settled[lane] == 0
                || !is_only_level
                || !floor.shift_if_clear(
                    self.slot[lane],
                    self.sight(lane),
                    self.own_bit[lane],
                    || self.area(lane),
                    self.achieved(lane),
                )
            {
                return lane;
            }
        }
        lanes.end
    }

    /// Returns the displacement achieved, and corrects the report if a body is in the way.
    #[inline(never)]
    fn meet_bodies(
        &self,
        lane: usize,
        space: &Space,
        intent: &Intent,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> Vector {
        let (lane, by, nearby) = (lane % LANES, intent.by, &mut lists.nearby);
        let (mover, area) = (&space.bodies[self.slot[lane]], self.area(lane));
        nearby.gather(space.bodies, mover, area, |sieve| {
            space
                .bodies
                .around_sight(mover, by, self.sight(lane), self.own_bit[lane], |other| {
                    sieve.offer(other)
                });
        });
        if nearby.is_empty() && self.settled[lane] != 0 {
            return self.achieved(lane);
        }
        space.gather_quad(self.lane(lane).solid, nearby);
        let first_hit = lists.hits.len();
        if let Some(achieved) = nearby.clamp(&outcome.start, by, space.first_axis, &mut lists.hits)
        {
            let at = outcome.start.shifted(achieved).corner();
            outcome.end_slide(
                at,
                Status::of_slide(by, achieved),
                Span::tail(&lists.hits, first_hit),
            );
            return achieved;
        }
        *outcome = space.walk_nearby(mover, &Motion::by(by), lists);
        outcome.at - outcome.start.corner()
    }
}
