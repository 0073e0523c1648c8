//! A move in progress: where the mover is, and what its report will say.

use super::mover::Mover;
use super::obstacle::{Contact, Stop};
use super::space::Space;
use crate::bodies::Record;
use crate::geometry::{Bounds, Moment, PerAxis, Sides, Sweep, Vector, Wide};
use crate::handles::Blocker;
use crate::report::{
    Bookmark, Extras, Ground, Lists, Motion, Outcome, Path, Response, Span, Status,
};

/// A move in progress.
pub(crate) struct Walk {
    pub mover: Mover,
    pub at: Bounds,
    /// The response has ended the move.
    pub ended: bool,

    /// What is left of it: `bounces` counts down, and `assist` is spent at the first blocked step.
    pub motion: Motion,
    /// Something that the mover may push has been in its way.
    pub met_pushable: bool,
    /// It has been eased round a corner, or has slipped down a steep face.
    pub was_turned: bool,
    /// It has been stopped short, whatever else happened.
    pub is_stalled: bool,
    /// Everything that it moved goes back.
    pub is_undone: bool,
    pub start: Bounds,
    pub bookmark: Bookmark,
    /// The normal of the latest slanted face that it slid along.
    pub slid_along: Option<Wide>,
    /// Something was under it at its latest step across.
    pub has_followed_ground: bool,
    /// What ended its leg down.
    pub landed_on: Option<Ground>,
    /// The directions of the steps that made hits.
    hit_toward: Sides,
    /// The axes on which steps were dropped.
    pub dropped: PerAxis<bool>,
    shift: Vector,
}

/// Where a walk looks for what it meets. A [`Space`] searches the world, and a short cut may offer a
/// list that it has gathered already.
pub(crate) trait Surroundings {
    /// The first blocked step of a sweep.
    fn first_stop(&self, sweep: &Sweep, mover: &Mover) -> Option<Stop>;

    /// Adds the sensor events of a sweep that nothing blocks.
    fn add_events(&self, sweep: &Sweep, mover: &Mover, lists: &mut Lists);
}

impl Surroundings for Space<'_> {
    #[inline]
    fn first_stop(&self, sweep: &Sweep, mover: &Mover) -> Option<Stop> {
        self.first_stop(sweep, mover)
    }

    #[inline]
    fn add_events(&self, sweep: &Sweep, mover: &Mover, lists: &mut Lists) {
        self.note_events(sweep, mover, lists);
        lists.sort_events();
    }
}

impl Walk {
    #[inline]
    pub fn new(space: &Space, record: &Record, motion: &Motion, lists: &Lists) -> Self {
        Self::starting(
            space.mover_in(record, motion),
            record.bounds(),
            motion,
            lists,
        )
    }

    #[inline]
    pub fn starting(mover: Mover, start: Bounds, motion: &Motion, lists: &Lists) -> Self {
        Self {
            mover,
            at: start,
            ended: false,
            motion: *motion,
            met_pushable: false,
            was_turned: false,
            is_stalled: false,
            is_undone: false,
            start,
            bookmark: lists.bookmark(),
            slid_along: None,
            has_followed_ground: false,
            landed_on: None,
            hit_toward: Sides::NONE,
            dropped: PerAxis([false; 2]),
            shift: Vector::ZERO,
        }
    }

    /// Takes the steps of a sweep that nothing blocks.
    #[inline]
    pub fn take(&mut self, around: &impl Surroundings, sweep: &Sweep, lists: &mut Lists) {
        around.add_events(sweep, &self.mover, lists);
        self.at = sweep.end();
    }

    /// Takes a sweep's steps up to the first blocked one. Returns its contact, and leaves the rest in `sweep`.
    pub fn take_until_blocked<'a>(
        &mut self,
        space: &Space<'a>,
        sweep: &mut Sweep,
        lists: &mut Lists,
    ) -> Option<Contact<'a>> {
        let stop = space.first_stop(sweep, &self.mover);
        let taken = sweep.until(stop.map_or(Moment::NEVER, |stop| stop.when));
        self.take(space, &taken, lists);
        sweep.advance(taken.steps);
        stop.map(|stop| space.contact_at(stop, self.at, sweep.side_at(stop.when), &self.mover))
    }

    #[inline]
    pub fn hit(&mut self, space: &Space, contact: &Contact, lists: &mut Lists) {
        self.note_pushable(space, contact);
        self.hit_toward = self.hit_toward.with(contact.touch.step);
        lists.hits.push(contact.hit(self.mover.figure(self.at)));
    }

    /// Reports a step that ends its leg, and applies the response.
    pub fn end_leg(&mut self, space: &Space, contact: &Contact, lists: &mut Lists) {
        self.hit(space, contact, lists);
        self.dropped[contact.touch.step.axis()] = true;
        if self.motion.response != Response::Slide {
            self.end();
        }
    }

    pub fn end(&mut self) {
        (self.ended, self.is_stalled) = (true, true);
        self.is_undone = self.motion.response == Response::AllOrNothing;
    }

    /// Shifts sideways if that frees a blocked step. A move gets one try.
    #[inline]
    pub fn assist(&mut self, space: &Space, contact: &Contact, lists: &mut Lists) -> bool {
        let side = contact.touch.step;
        if self.motion.assist == 0 || !self.motion.is_assisted_toward(side) {
            return false;
        }
        self.note_pushable(space, contact);
        let most = core::mem::take(&mut self.motion.assist);
        let Some(shift) = space.assist(self.at, side, most, &self.mover) else {
            return false;
        };
        self.take(space, &Sweep::new(self.at, shift, space.first_axis), lists);
        (self.shift, self.was_turned) = (shift, true);
        true
    }

    /// `extras` has what the move did to other bodies, and the ground.
    #[inline]
    pub fn finish(&mut self, mut extras: Option<Extras>, lists: &mut Lists) -> Outcome {
        if self.is_undone {
            (self.at, self.shift) = (self.start, Vector::ZERO);
            lists.events.truncate(self.bookmark.events);
        }
        if self.shift != Vector::ZERO || lists.events.len() > self.bookmark.events {
            let events = Span::tail(&lists.events, self.bookmark.events);
            extras = Some(Extras {
                shift: self.shift,
                events,
                ..extras.unwrap_or_default()
            });
        }
        let status = match Status::of_blocked(self.motion.by, self.dropped) {
            _ if self.is_stalled => Status::Blocked,
            Status::Free if self.was_turned => Status::Slid,

            Status::Slid if self.motion.response != Response::Slide => Status::Blocked,
            status => status,
        };
        Outcome {
            start: self.start,
            moved: self.at.corner() - self.start.corner(),
            hits: Span::tail(&lists.hits, self.bookmark.hits),
            extras: extras.map_or(Outcome::NO_EXTRAS, |extras| lists.add_extras(extras)),
            status,
            blocked: self.hit_toward,
            in_legs: self.motion.path == Path::Axes
                && self.motion.climb.is_none()
                && self.slid_along.is_none(),
        }
    }

    #[inline]
    fn note_pushable(&mut self, space: &Space, contact: &Contact) {
        if let Blocker::Body(id) = contact.obstacle.blocker {
            self.met_pushable |= self.mover.may_push(space.record(id.slot()));
        }
    }
}
