//! The walk: one body's move among things that stay still, from contact to contact.

use super::progress::{Surroundings, Walk};
use super::space::Space;
use crate::bodies::Record;
use crate::geometry::{Axis, Moment, PerAxis, Side, Sweep, Vector, Wide};
use crate::report::{Lists, Motion, Outcome, Path, Response};

impl Space<'_> {
    /// Works out a move without making it. False, with nothing listed, if it would move other bodies:
    /// `push_and_carry` makes those moves.
    ///
    /// The outcome is filled in place, since copying one that was just written stalls the processor.
    #[inline(never)]
    pub fn walk(
        &self,
        around: &impl Surroundings,
        record: &Record,
        motion: &Motion,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> bool {
        let mut walk = Walk::new(self, record, motion, lists);
        if record.has_attached() || !walk.go_alone(self, around, lists) {
            return false;
        }
        let extras = walk.ground_extras(self);
        *outcome = walk.finish(extras, lists);
        true
    }
}

impl Walk {
    /// Makes the whole move. False, with nothing listed, if it would push or carry.
    #[inline]
    pub fn go_alone(
        &mut self,
        space: &Space,
        around: &impl Surroundings,
        lists: &mut Lists,
    ) -> bool {
        let motion = self.motion;
        if !motion.carry.is_empty() {
            return false;
        }
        if !self.go_whole(space, around, lists) {
            lists.rewind(self.bookmark);
            return false;
        }
        self.undo_if_wedged(space, lists);
        self.undo_if_looping(space, &motion, lists);
        true
    }

    /// Walks the line or the legs. False if it met something that it would push.
    #[inline]
    pub(super) fn go_whole(
        &mut self,
        space: &Space,
        around: &impl Surroundings,
        lists: &mut Lists,
    ) -> bool {
        let motion = self.motion;
        if motion.path == Path::Line && motion.climb.is_none() {
            self.go(space, around, motion.by, lists);
        } else {
            for axis in motion.legs(space.first_axis) {
                self.go_leg(
                    space,
                    around,
                    Side::leading(axis, motion.by[axis]),
                    motion.by[axis].unsigned_abs(),
                    lists,
                );
            }
        }
        motion.push == 0 || !self.met_pushable
    }

    /// Takes some steps toward one side, and pushes nothing.
    #[inline]
    pub fn go_leg(
        &mut self,
        space: &Space,
        around: &impl Surroundings,
        side: Side,
        steps: u32,
        lists: &mut Lists,
    ) {
        match self.motion.climb {
            _ if self.ended || steps == 0 => {}
            Some(climb) if climb.up.axis() == side.axis() => {
                self.rise_or_fall(space, climb, side, steps, lists)
            }
            Some(climb) => self.walk_across(space, climb, side, steps, lists),
            None => self.go(
                space,
                around,
                (Wide::unit(side) * steps.into()).narrow(),
                lists,
            ),
        }
    }

    /// Walks a line or a leg.
    pub fn go(&mut self, space: &Space, around: &impl Surroundings, by: Vector, lists: &mut Lists) {
        if self.ended || by == Vector::ZERO {
            return;
        }
        let is_straight = by.x == 0 || by.y == 0;
        let mut rest = Sweep::new(self.at, by, space.first_axis);
        // The latest step on each axis was blocked, so another blocked one is the same hit.
        let mut dropping = PerAxis([false; 2]);
        // An axis whose steps are all blocked, until the other axis has taken this many.
        let mut pin: Option<(Axis, i32)> = None;
        while !rest.is_over() {
            let (mut along, mut sweep, mut release);
            (sweep, release) = (&rest, Moment::NEVER);
            if let Some((pinned, clearance)) = pin {
                let free = pinned.other();
                (along, release) = (rest, rest.moment(free, clearance));
                along.steps[pinned] = 0;
                along.steps[free] = rest.steps[free].min(clearance as u32);
                sweep = &along;
            }
            let stop = around.first_stop(sweep, &self.mover);
            if stop.is_none() && pin.is_none() {
                return self.take(around, sweep, lists);
            }
            let until = stop.map_or(Moment::NEVER, |stop| stop.when);
            let (taken, side) = (sweep.until(until), sweep.side_at(until));
            self.take(around, &taken, lists);
            rest.advance(taken.steps);
            dropping = PerAxis::from_fn(|axis| dropping[axis] && taken.steps[axis] == 0);
            let was_pinned = pin.take().inspect(|&(pinned, _)| {
                rest.skip(pinned, rest.steps_before(pinned, until.min(release)))
            });

            let Some(stop) = stop else { continue };
            let (axis, contact) = (
                side.axis(),
                space.contact_at(stop, self.at, side, &self.mover),
            );
            if is_straight && self.assist(space, &contact, lists) {
                rest.from = self.at;
                continue;
            }
            if !contact.touch.is_square()
                && matches!(self.motion.response, Response::Slide | Response::Bounce)
                && !(is_straight && self.motion.keeps_to_track())
            {
                let wall = dropping[axis.other()].then(|| -Wide::unit(rest.side(axis.other())));
                return self.deflect(space, by, rest.remaining(), contact, wall, lists);
            }
            if !dropping[axis] {
                self.hit(space, &contact, lists);
            }
            self.dropped[axis] = true;
            rest.skip(axis, 1);
            match self.motion.response {
                Response::Slide if was_pinned.is_some() || rest.steps[axis.other()] == 0 => return,
                Response::Slide => {
                    let clearance =
                        contact.clearance(self.mover.figure(self.at), rest.side(axis.other()));
                    (dropping[axis], pin) = (true, Some((axis, clearance)));
                }
                Response::Bounce if self.motion.bounces > 0 => {
                    self.motion.bounces -= 1;
                    rest.reverse(axis);
                }
                _ => return self.end(),
            }
        }
    }
}
