//! What a move tells its caller.

use core::fmt;

use super::event::Event;
use super::hit::{Ground, Hit};
use super::lists::{Extras, Lists, Outcome};
use super::status::Status;
use crate::geometry::{Point, Rect, Side, Vector};
use crate::handles::BodyId;

/// What happened in one move. It borrows the [`Buffer`](crate::Buffer) or [`Step`](crate::Step) that it was made in.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    id: BodyId,
    by: Vector,
    outcome: Outcome,
    lists: &'a Lists,
}

impl<'a> Report<'a> {
    #[inline]
    pub(crate) fn new(id: BodyId, by: Vector, outcome: Outcome, lists: &'a Lists) -> Self {
        Self {
            id,
            by,
            outcome,
            lists,
        }
    }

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
        self.outcome.status
    }

    /// The contacts made on the way, in order. Sliding along a wall is one hit.
    #[inline]
    pub fn hits(&self) -> &'a [Hit] {
        self.outcome.hits.of(&self.lists.hits)
    }

    /// Whether a step toward `side` was blocked: the time to zero a velocity.
    #[inline]
    pub fn blocked(&self, side: Side) -> bool {
        self.outcome.blocked.has(side)
    }

    /// After a move with [`climb`](crate::Motion::climb): what the body stands on, if anything.
    #[inline]
    pub fn ground(&self) -> Option<Ground> {
        self.extras().ground
    }

    /// What it still lacks of its target. A platform moves by this once the game has dealt with the
    /// [crushed](Self::crushed).
    pub fn rest(&self) -> Vector {
        self.by - self.outcome.moved
    }

    /// The sensor events of this move, in order. A committed move also queues them in the world.
    pub fn events(&self) -> &'a [Event] {
        self.extras().events.of(&self.lists.events)
    }

    /// The bodies that it pushed, in spawn order.
    pub fn pushed(&self) -> &'a [BodyId] {
        self.extras().pushed.of(&self.lists.bodies)
    }

    /// The bodies at the far end of a stalled push, which face something unpushable, in spawn order.
    /// A crate that is only leant on or stood on is pinned. For deaths, see [`crushed`](Self::crushed).
    pub fn pinned(&self) -> &'a [BodyId] {
        self.extras().pinned.of(&self.lists.bodies)
    }

    /// The bodies squeezed between this one and something that does not give way, in spawn order: the
    /// pinned, and all that pass the push on to them. Only a move that [crushes](crate::Motion::crush) has any.
    pub fn crushed(&self) -> &'a [BodyId] {
        self.extras().crushed.of(&self.lists.bodies)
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

    #[inline]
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
            .field("crushed", &self.crushed())
            .field("ground", &self.ground())
            .field("carried", &self.carried())
            .field("shift", &self.shift())
            .finish()
    }
}
