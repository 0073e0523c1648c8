//! The walk: one body's move among things that stay still, from contact to contact.

use super::report::{Bookmark, Extras, Lists, Outcome, Span};
use super::space::Obstacle;
use super::{Blocker, Moment, Motion, Mover, Path, Response, Space, Status, Sweep};
use crate::bodies::Record;
use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, Side, Vector};

/// A move in progress.
pub(super) struct Walk {
    pub mover: Mover,
    pub at: Bounds,
    /// The response has ended the move.
    pub ended: bool,
    start: Bounds,
    /// What is left of it: `bounces` counts down, and `assist` is spent at the first blocked step.
    motion: Motion,
    bookmark: Bookmark,
    blocked: PerAxis<bool>,
    shift: Vector,
    met_pushable: bool,
    /// [`Lists::nearby`] holds everything that the move can meet, and no sensor is near.
    is_surveyed: bool,
}

impl Space<'_> {
    /// Works out a move without making it. False, with nothing listed, if it would move others.
    ///
    /// The outcome is filled in place, since copying one that was just written stalls the processor.
    #[inline(always)]
    pub fn plan(
        &self,
        record: &Record,
        motion: &Motion,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> bool {
        *outcome = Outcome::slide(record.bounds(), motion.by, Span::EMPTY);
        if motion.is_short(record.bounds()) && record.is_ordinary {
            outcome.in_legs = motion.path == Path::Axes;
            self.nudge(record, motion, outcome, lists)
        } else {
            self.walk(record, motion, false, outcome, lists)
        }
    }

    /// The same for any move. If `is_surveyed`, [`Lists::nearby`] is that of this move.
    #[inline(never)]
    pub(super) fn walk(
        &self,
        record: &Record,
        motion: &Motion,
        is_surveyed: bool,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> bool {
        if motion.carry.is_some() {
            return false;
        }
        let mut walk = Walk::new(record, motion, lists);
        walk.is_surveyed = is_surveyed && !lists.nearby.has_given_up();
        if motion.path == Path::Axes {
            for axis in [self.first_axis, self.first_axis.other()] {
                walk.go(self, Vector::along(axis, motion.by[axis]), lists);
            }
        } else {
            walk.go(self, motion.by, lists);
        }
        if motion.push > 0 && walk.met_pushable {
            lists.rewind(walk.bookmark);
            return false;
        }
        *outcome = walk.finish(None, lists);
        true
    }
}

impl Walk {
    pub fn new(record: &Record, motion: &Motion, lists: &Lists) -> Self {
        Self {
            mover: Mover {
                drop_through: motion.drop_through,
                ..Mover::of(record)
            },
            at: record.bounds(),
            ended: false,
            start: record.bounds(),
            motion: *motion,
            bookmark: lists.bookmark(),
            blocked: PerAxis([false; 2]),
            shift: Vector::ZERO,
            met_pushable: false,
            is_surveyed: false,
        }
    }

    /// Walks a line or a leg.
    pub fn go(&mut self, space: &Space, by: Vector, lists: &mut Lists) {
        if self.ended || by == Vector::ZERO {
            return;
        }
        let is_straight = by.x == 0 || by.y == 0;
        let mut rest = Sweep::new(self.at, by, space.first_axis);
        // The latest step on each axis was blocked, so another blocked one is the same hit.
        let mut dropping = PerAxis([false; 2]);
        // An axis whose steps are all blocked until the other axis clears this box.
        let mut pin: Option<(Axis, Bounds)> = None;
        while !rest.is_over() {
            let mut sweep = rest;
            let mut release = Moment::NEVER;
            if let Some((pinned, wall)) = pin {
                let free = pinned.other();
                let clearance = rest.from.clearance(rest.side(free), wall);
                release = rest.moment(free, clearance);
                sweep.steps[pinned] = 0;
                sweep.steps[free] = rest.steps[free].min(clearance as u32);
            }

            let stop = if self.is_surveyed {
                lists.nearby.first_stop(&sweep)
            } else {
                space.first_stop(&sweep, &self.mover)
            };
            let taken = sweep.until(stop.map_or(Moment::NEVER, |stop| stop.when));
            if !self.is_surveyed {
                space.note_events(&taken, &self.mover, lists);
                lists.sort_events();
            }
            rest.advance(taken.steps);
            self.at = rest.from;
            dropping = PerAxis::from_fn(|axis| dropping[axis] && taken.steps[axis] == 0);

            let Some(stop) = stop else {
                if let Some((pinned, _)) = pin.take() {
                    rest.skip(pinned, rest.steps_before(pinned, release));
                }
                continue;
            };
            let side = sweep.side_at(stop.when);
            let axis = side.axis();
            if !dropping[axis] {
                self.note_pushable(space, stop.obstacle);
                if is_straight && self.assist(space, side, lists) {
                    rest.from = self.at;
                    continue;
                }
                lists.hits.push(stop.obstacle.hit(self.at, side));
            }
            self.blocked[axis] = true;
            rest.skip(axis, 1);
            match self.motion.response {
                Response::Slide if pin.is_some() || rest.steps[axis.other()] == 0 => return,
                Response::Slide => {
                    (dropping[axis], pin) = (true, Some((axis, stop.obstacle.bounds)))
                }
                Response::Bounce if self.motion.bounces > 0 => {
                    self.motion.bounces -= 1;
                    rest.reverse(axis);
                }
                Response::Stop | Response::AllOrNothing | Response::Bounce => {
                    self.ended = true;
                    return;
                }
            }
        }
    }

    /// Shifts sideways if that unblocks a step toward `side`. A move gets one try.
    pub fn assist(&mut self, space: &Space, side: Side, lists: &mut Lists) -> bool {
        let most = core::mem::take(&mut self.motion.assist);
        let Some(shift) = (most > 0)
            .then(|| space.assist(self.at, side, most, &self.mover))
            .flatten()
        else {
            return false;
        };
        space.note_events(
            &Sweep::new(self.at, shift, space.first_axis),
            &self.mover,
            lists,
        );
        lists.sort_events();
        (self.at, self.shift) = (self.at.shifted(shift), shift);
        self.is_surveyed = false;
        true
    }

    pub fn is_undone(&self) -> bool {
        self.ended && self.motion.response == Response::AllOrNothing
    }

    /// `others` lists the bodies that the move pushed, pinned and carried.
    pub fn finish(mut self, mut others: Option<Extras>, lists: &mut Lists) -> Outcome {
        if self.is_undone() {
            (self.at, self.shift) = (self.start, Vector::ZERO);
            lists.events.truncate(self.bookmark.events);
        }
        let shifted = self.shift != Vector::ZERO;
        if shifted || lists.events.len() > self.bookmark.events {
            let events = Span::tail(&lists.events, self.bookmark.events);
            others = Some(Extras {
                shift: self.shift,
                events,
                ..others.unwrap_or_default()
            });
        }
        let status = match Status::of_blocked(self.motion.by, self.blocked) {
            Status::Free if shifted => Status::Slid,
            Status::Slid if self.motion.response != Response::Slide => Status::Blocked,
            status => status,
        };
        Outcome {
            start: self.start,
            moved: self.at.corner() - self.start.corner(),
            hits: Span::tail(&lists.hits, self.bookmark.hits),
            extras: others.map_or(Outcome::NO_EXTRAS, |extras| lists.add_extras(extras)),
            status: Some(status),
            in_legs: self.motion.path == Path::Axes,
        }
    }

    fn note_pushable(&mut self, space: &Space, obstacle: Obstacle) {
        if let Blocker::Body(id) = obstacle.blocker {
            self.met_pushable |= self.mover.may_push(&space.bodies[id.slot()]);
        }
    }
}
