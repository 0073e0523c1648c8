//! Where the results of moves are kept: lists that one move or a whole step shares.

use alloc::vec::Vec;

use super::event::Event;
use super::hit::{Ground, Hit};
use super::status::Status;
use crate::geometry::{Axis, Bounds, Moment, PerAxis, Side, Sides, Vector};
use crate::handles::BodyId;

/// A run of entries in one of the [`Lists`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    /// From `start` to the present end of the list.
    #[inline]
    pub fn tail<T>(list: &[T], start: usize) -> Self {
        Self {
            start: start as u32,
            end: list.len() as u32,
        }
    }

    #[inline]
    pub fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.start as usize..self.end as usize]
    }
}

/// The part of a report that every move has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub start: Bounds,
    /// The displacement achieved.
    pub moved: Vector,
    pub hits: Span,
    /// Its place in [`Lists::extras`], or [`Outcome::NO_EXTRAS`].
    pub extras: u32,
    pub status: Status,
    /// The directions of the steps that made hits.
    pub blocked: Sides,
    /// The move ran as two straight legs.
    pub in_legs: bool,
}

impl Outcome {
    pub const NO_EXTRAS: u32 = u32::MAX;

    pub const BLANK: Self = Self::free(Bounds::WORLD, Vector::ZERO);

    /// That of a move that meets nothing.
    #[inline(always)]
    pub const fn free(start: Bounds, moved: Vector) -> Self {
        Self {
            start,
            moved,
            hits: Span::EMPTY,
            extras: Self::NO_EXTRAS,
            status: Status::Free,
            blocked: Sides::NONE,
            in_legs: false,
        }
    }

    /// Makes it that of a slide of `by`, which fell short on the given axes.
    #[inline(always)]
    pub fn end_slide(&mut self, by: Vector, moved: Vector, is_short: PerAxis<bool>, hits: Span) {
        let add = |sides: Sides, axis| sides.with_if(is_short[axis], Side::leading(axis, by[axis]));
        (self.moved, self.hits) = (moved, hits);
        self.status = Status::of_blocked(by, is_short);
        self.blocked = Axis::BOTH.into_iter().fold(Sides::NONE, add);
    }

    #[inline(always)]
    pub fn end(&self) -> Bounds {
        self.start.shifted(self.moved)
    }
}

impl Default for Outcome {
    fn default() -> Self {
        Self::BLANK
    }
}

/// The part that few moves have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extras {
    pub shift: Vector,
    pub ground: Option<Ground>,
    pub events: Span,
    pub pushed: Span,
    pub pinned: Span,
    pub crushed: Span,
    pub carried: Span,
}

/// The lists of one move or of a whole step, end to end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists {
    pub hits: Vec<Hit>,
    pub events: Vec<Event>,
    pub bodies: Vec<BodyId>,
    pub extras: Vec<Extras>,
    /// Events of the sweep in hand, not yet in order.
    pub unsorted: Vec<(Moment, Event)>,
}

/// The lengths of the lists before a move, so that a trial can be taken back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bookmark {
    pub hits: usize,
    pub events: usize,
    bodies: usize,
    extras: usize,
}

impl Lists {
    #[inline]
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            hits: self.hits.len(),
            events: self.events.len(),
            bodies: self.bodies.len(),
            extras: self.extras.len(),
        }
    }

    #[inline]
    pub fn rewind(&mut self, to: Bookmark) {
        self.hits.truncate(to.hits);
        self.events.truncate(to.events);
        self.bodies.truncate(to.bodies);
        self.extras.truncate(to.extras);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.rewind(Bookmark::default());
    }

    /// Moves the unsorted events to the end of `events`, in order and each once.
    #[inline]
    pub fn sort_events(&mut self) {
        if !self.unsorted.is_empty() {
            self.unsorted.sort_unstable();
            self.unsorted.dedup();
            self.events
                .extend(self.unsorted.drain(..).map(|(_, event)| event));
        }
    }

    #[inline(always)]
    pub fn add_extras(&mut self, extras: Extras) -> u32 {
        self.extras.push(extras);
        self.extras.len() as u32 - 1
    }

    /// Adds the bodies in spawn order, each once. It empties `ids`.
    pub fn add_bodies(&mut self, ids: &mut Vec<BodyId>) -> Span {
        let start = self.bodies.len();
        ids.sort_unstable();
        ids.dedup();
        self.bodies.append(ids);
        Span::tail(&self.bodies, start)
    }
}
