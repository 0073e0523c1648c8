//! What a move tells its caller.

use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable as select;

use super::haul::Workshop;
use super::nearby::Nearby;
use super::sandbox::Sandbox;
use super::{Event, Moment};
use crate::geometry::{Bounds, PerAxis};
use crate::{BodyId, Cell, Point, Rect, Side, Vector};

/// Something in the way.
///
/// Blockers sort in the order in which one is chosen from several: bodies by spawn order, then
/// cells by row and column, then the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Blocker {
    /// Another body.
    Body(BodyId),
    /// A cell of the terrain.
    Cell(Cell),
    /// The coordinate limit, or a solid outside.
    Edge,
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Body(id) => id.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Edge => f.write_str("the edge of the world"),
        }
    }
}

/// A contact that blocked a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// What blocked it.
    pub blocker: Blocker,
    /// One unit against the step. Zero for a cast that starts inside its blocker.
    pub normal: Vector,
    /// The mover's least corner at that moment.
    pub at: Point,
    /// The middle of the shared edge, rounded down.
    pub point: Point,
}

/// How a move went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// No step was blocked.
    Free,
    /// It slid along something, or was eased around a corner.
    Slid,
    /// It was stopped, or it bounced.
    Blocked,
}

impl Status {
    /// The status of a slide that had steps blocked on the given axes.
    #[inline(always)]
    pub(super) fn of_blocked(by: Vector, PerAxis([x, y]): PerAxis<bool>) -> Self {
        let goes_on = select(x, 0, by.x) | select(y, 0, by.y) != 0;
        select(
            x | y,
            select(goes_on, Self::Slid, Self::Blocked),
            Self::Free,
        )
    }
}

/// The result of [`World::cast`](crate::World::cast).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cast {
    /// Where the box's least corner ended.
    pub at: Point,
    /// What stopped it, if anything did.
    pub hit: Option<Hit>,
}

/// Memory for moves to report into. Keep one and reuse it, and moves allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Buffer {
    pub(crate) lists: Lists,
    pub(crate) workshop: Workshop,
    pub(crate) sandbox: Sandbox,
}

impl Buffer {
    /// An empty buffer.
    pub fn new() -> Self {
        Self::default()
    }
}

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
    fn of<T>(self, list: &[T]) -> &[T] {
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
    /// `None` for a plain slide, whose status follows from `moved`.
    pub status: Option<Status>,
    /// The move ran as two legs.
    pub in_legs: bool,
}

impl Outcome {
    pub const NO_EXTRAS: u32 = u32::MAX;

    pub const BLANK: Self = Self::slide(Bounds::WORLD, Vector::ZERO, Span::EMPTY);

    #[inline(always)]
    pub const fn slide(start: Bounds, moved: Vector, hits: Span) -> Self {
        Self {
            start,
            moved,
            hits,
            extras: Self::NO_EXTRAS,
            status: None,
            in_legs: false,
        }
    }

    #[inline(always)]
    pub fn end(&self) -> Bounds {
        self.start.shifted(self.moved)
    }
}

/// The part that few moves have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extras {
    pub shift: Vector,
    pub events: Span,
    pub pushed: Span,
    pub pinned: Span,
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
    pub nearby: Nearby,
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

    #[inline]
    pub fn report(&self, id: BodyId, by: Vector, outcome: Outcome) -> Report<'_> {
        Report {
            id,
            by,
            outcome,
            lists: self,
        }
    }
}

/// What happened in one move. It borrows the [`Buffer`] or [`Step`](crate::Step) that it was made in.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    id: BodyId,
    by: Vector,
    outcome: Outcome,
    lists: &'a Lists,
}

impl<'a> Report<'a> {
    /// The body that moved.
    #[inline]
    pub fn body(&self) -> BodyId {
        self.id
    }

    /// Its box before the move.
    #[inline]
    pub fn start(&self) -> Rect {
        self.outcome.start.rect()
    }

    /// The displacement that was asked for.
    #[inline]
    pub fn by(&self) -> Vector {
        self.by
    }

    /// Where its box would be if nothing were in the way.
    #[inline]
    pub fn target(&self) -> Rect {
        self.start().shifted(self.by())
    }

    /// Its least corner after the move.
    #[inline]
    pub fn at(&self) -> Point {
        self.outcome.end().corner()
    }

    /// How the move went.
    #[inline]
    pub fn status(&self) -> Status {
        let is_short = |axis| self.outcome.moved[axis] != self.by[axis];
        self.outcome
            .status
            .unwrap_or_else(|| Status::of_blocked(self.by, PerAxis::from_fn(is_short)))
    }

    /// The contacts made on the way, in order. Sliding along a wall is one hit.
    #[inline]
    pub fn hits(&self) -> &'a [Hit] {
        self.outcome.hits.of(&self.lists.hits)
    }

    /// Whether a step toward `side` was blocked: the time to zero a velocity.
    #[inline]
    pub fn blocked(&self, side: Side) -> bool {
        self.hits()
            .iter()
            .any(|hit| hit.normal == side.opposite().vector())
    }

    /// The sensor events of this move, in order. A committed move also queues them in the world.
    pub fn events(&self) -> &'a [Event] {
        self.extras().events.of(&self.lists.events)
    }

    /// The bodies that it pushed, in spawn order.
    pub fn pushed(&self) -> &'a [BodyId] {
        self.extras().pushed.of(&self.lists.bodies)
    }

    /// The bodies of a stalled push that face something unpushable, in spawn order: a crush, if
    /// the game wants one.
    pub fn pinned(&self) -> &'a [BodyId] {
        self.extras().pinned.of(&self.lists.bodies)
    }

    /// The riders that it moved by carrying, in spawn order.
    pub fn carried(&self) -> &'a [BodyId] {
        self.extras().carried.of(&self.lists.bodies)
    }

    /// The sideways shift that [`Motion::assist`](crate::Motion::assist) made, or zero.
    pub fn shift(&self) -> Vector {
        self.extras().shift
    }

    pub(crate) fn ran_in_legs(&self) -> bool {
        self.outcome.in_legs
    }

    fn extras(&self) -> Extras {
        self.lists
            .extras
            .get(self.outcome.extras as usize)
            .copied()
            .unwrap_or_default()
    }
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("body", &self.body())
            .field("start", &self.start())
            .field("by", &self.by())
            .field("at", &self.at())
            .field("status", &self.status())
            .field("hits", &self.hits())
            .field("events", &self.events())
            .field("pushed", &self.pushed())
            .field("pinned", &self.pinned())
            .field("carried", &self.carried())
            .field("shift", &self.shift())
            .finish()
    }
}
