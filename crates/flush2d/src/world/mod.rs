//! The public face of the library. Every change is checked here before it is made.

mod checksum;
mod diff;
mod queries;
#[cfg(feature = "serde")]
mod saved;

use alloc::vec::Vec;

pub(crate) use checksum::cell_digest;
pub use diff::Difference;

use crate::bodies::{Bodies, Kind, Record, Slot};
use crate::geometry::Bounds;
use crate::moving::{Mover, Outcome, Space, Yard};
use crate::{
    Axis, Blocker, Body, BodyId, Buffer, Cell, Error, Event, Filter, Layers, Material, Motion,
    Rect, Report, Step, Terrain,
};

/// Terrain and bodies.
///
/// **After every operation, no body overlaps anything solid to it.** An operation that would break
/// this is refused, names the blocker and changes nothing. Every method that takes a handle fails
/// with [`Error::StaleBody`] once that body has been removed.
///
/// A clone is a complete snapshot. With the `serde` feature a world can be stored: the saved form
/// carries a version, and loading checks it as spawning would.
#[derive(Debug, Default)]
pub struct World {
    terrain: Terrain,
    bodies: Bodies,
    first_axis: Axis,
    events: Vec<Event>,
}

crate::clone_in_place!(World {
    terrain,
    bodies,
    first_axis,
    events
});

/// # Building
impl World {
    /// A world with no terrain.
    pub fn new() -> Self {
        Self::default()
    }

    /// A world on a grid.
    pub fn with_terrain(terrain: Terrain) -> Self {
        Self {
            terrain,
            ..Self::default()
        }
    }

    /// Sets the axis that wins ties on [`Path::Line`](crate::Path::Line) and leads on
    /// [`Path::Axes`](crate::Path::Axes). The default is x.
    pub fn set_first_axis(&mut self, axis: Axis) {
        self.first_axis = axis;
    }

    /// Adds a body. A bare [`Rect`] is a plain solid one.
    ///
    /// # Errors
    /// [`Error::Blocked`], [`Error::EmptyBox`], [`Error::OutOfRange`] or [`Error::TooManyBodies`].
    pub fn spawn(&mut self, body: impl Into<Body>) -> Result<BodyId, Error> {
        let body = body.into();
        let record = self.admit(BodyId::NOBODY, body)?;
        let id = self.bodies.insert(body, record.bounds())?;
        self.changed(None, Some(&Record::new(id, body, record.bounds())));
        Ok(id)
    }

    /// Removes a body, and returns what it was.
    pub fn remove(&mut self, id: BodyId) -> Result<Body, Error> {
        let record = *self.bodies.get(id)?;
        self.changed(Some(&record), None);
        self.bodies.remove(id.slot());
        Ok(record.body())
    }

    /// Teleports or resizes a body. Nothing between the two places matters.
    ///
    /// # Errors
    /// [`Error::Blocked`], [`Error::EmptyBox`] or [`Error::OutOfRange`].
    pub fn place(&mut self, id: BodyId, rect: Rect) -> Result<(), Error> {
        let before = *self.bodies.get(id)?;
        let after = self.admit(
            id,
            Body {
                rect,
                ..before.body()
            },
        )?;
        self.changed(Some(&before), Some(&after));
        self.bodies.reshape(id.slot(), after.bounds());
        Ok(())
    }

    /// Changes what is solid to a body.
    ///
    /// # Errors
    /// [`Error::Blocked`] if it overlaps something that would become solid.
    pub fn set_filter(&mut self, id: BodyId, filter: Filter) -> Result<(), Error> {
        let before = *self.bodies.get(id)?;
        let after = self.admit(id, before.body().with_filter(filter))?;
        self.changed(Some(&before), Some(&after));
        self.bodies[id.slot()].filter = filter;
        Ok(())
    }

    /// Changes which movers may push a body.
    pub fn set_pushers(&mut self, id: BodyId, pushers: Layers) -> Result<(), Error> {
        self.bodies.get(id)?;
        self.bodies[id.slot()].pushers = pushers;
        Ok(())
    }

    /// Changes a body's tag.
    pub fn set_tag(&mut self, id: BodyId, tag: u64) -> Result<(), Error> {
        self.bodies.get(id)?;
        self.bodies[id.slot()].tag = tag;
        Ok(())
    }

    /// Changes a cell.
    ///
    /// # Errors
    /// [`Error::Blocked`] if it would be solid to a body on it, [`Error::NoSuchCell`] or
    /// [`Error::TooManyMaterials`].
    pub fn set_cell(&mut self, cell: impl Into<Cell>, material: Material) -> Result<(), Error> {
        let cell = cell.into();
        let area = Bounds::checked(
            self.terrain
                .cell_rect(cell)
                .ok_or(Error::NoSuchCell(cell))?,
        )?;
        let mut first: Option<BodyId> = None;
        if material.layers() != Layers::NONE && material.one_way().is_none() {
            self.bodies
                .overlapping(Kind::Solid, area, Slot::NONE, |body| {
                    if body.filter.mask.meets(material.layers())
                        && first.is_none_or(|first| body.id < first)
                    {
                        first = Some(body.id);
                    }
                });
        }
        match first {
            Some(id) => Err(Error::Blocked(Blocker::Body(id))),
            None => self.terrain.set(cell, material),
        }
    }

    /// Checks that a body, new or changed, would keep the invariant.
    fn admit(&self, id: BodyId, body: Body) -> Result<Record, Error> {
        let record = Record::new(
            id,
            body,
            Bounds::in_range(body.rect)?.ok_or(Error::OutOfRange)?,
        );
        match self
            .space()
            .first_overlap(record.bounds(), &Mover::of(&record))
            .map(|obstacle| obstacle.blocker)
        {
            None | Some(Blocker::Edge) if record.bounds().rect() != body.rect => {
                Err(Error::OutOfRange)
            }
            Some(blocker) => Err(Error::Blocked(blocker)),
            None => Ok(record),
        }
    }

    fn changed(&mut self, before: Option<&Record>, after: Option<&Record>) {
        let space = Space {
            terrain: &self.terrain,
            bodies: &self.bodies,
            first_axis: self.first_axis,
        };
        space.add_change_events(before, after, &mut self.events);
    }
}

/// # Moving
impl World {
    /// Moves a body as far as it can go, and reports how it went.
    ///
    /// # Errors
    /// [`Error::BounceWithPush`]. Being blocked is no error: see [`Report::status`].
    #[inline]
    pub fn move_by<'b>(
        &mut self,
        id: BodyId,
        motion: impl Into<Motion>,
        buffer: &'b mut Buffer,
    ) -> Result<Report<'b>, Error> {
        self.commit(id, &motion.into(), buffer)
    }

    /// Reports what [`move_by`](Self::move_by) would do, and changes nothing.
    pub fn check<'b>(
        &self,
        id: BodyId,
        motion: impl Into<Motion>,
        buffer: &'b mut Buffer,
    ) -> Result<Report<'b>, Error> {
        self.rehearse(id, &motion.into(), buffer)
    }

    /// Moves many bodies in one tick. Read the results from [`Step::reports`].
    ///
    /// # Errors
    /// [`Error::DuplicateIntent`] or [`Error::BounceWithPush`], before anything has moved.
    pub fn step(&mut self, step: &mut Step) -> Result<(), Error> {
        let (mut yard, events) = self.yard();
        step.run(&mut yard, events)
    }

    /// Takes the sensor events since the last call, oldest first.
    ///
    /// They queue until taken, so a game with sensors calls this every tick.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.events.drain(..)
    }

    fn commit<'b>(
        &mut self,
        id: BodyId,
        motion: &Motion,
        buffer: &'b mut Buffer,
    ) -> Result<Report<'b>, Error> {
        self.begin(id, motion, buffer)?;
        let (mut yard, events) = self.yard();
        let mut outcome = Outcome::BLANK;
        buffer.perform(&mut yard, id, motion, &mut outcome);
        if !buffer.lists.events.is_empty() {
            events.extend_from_slice(&buffer.lists.events);
        }
        Ok(buffer.lists.report(id, motion.by, outcome))
    }

    fn rehearse<'b>(
        &self,
        id: BodyId,
        motion: &Motion,
        buffer: &'b mut Buffer,
    ) -> Result<Report<'b>, Error> {
        let record = self.begin(id, motion, buffer)?;
        let Buffer {
            lists,
            workshop,
            sandbox,
        } = buffer;
        let mut outcome = Outcome::BLANK;
        if !self.space().plan(record, motion, &mut outcome, lists) {
            outcome = sandbox.haul(&self.space(), id.slot(), motion, workshop, lists);
        }
        Ok(lists.report(id, motion.by, outcome))
    }

    #[inline]
    fn begin(&self, id: BodyId, motion: &Motion, buffer: &mut Buffer) -> Result<&Record, Error> {
        motion.validate()?;
        buffer.lists.clear();
        buffer.workshop.release_riders();
        self.bodies.get(id)
    }

    #[inline]
    pub(crate) fn space(&self) -> Space<'_> {
        Space {
            terrain: &self.terrain,
            bodies: &self.bodies,
            first_axis: self.first_axis,
        }
    }

    #[inline]
    fn yard(&mut self) -> (Yard<'_>, &mut Vec<Event>) {
        (
            Yard {
                terrain: &self.terrain,
                bodies: &mut self.bodies,
                first_axis: self.first_axis,
            },
            &mut self.events,
        )
    }
}

/// # Rolling back
impl World {
    /// Copies this world into `snapshot`, reusing its memory. Queued events are not copied.
    pub fn save(&self, snapshot: &mut Self) {
        snapshot.restore(self);
    }

    /// Becomes a copy of `snapshot`, with no events queued. Handles, results and checksums then
    /// go on as in a world that never rolled back.
    pub fn restore(&mut self, snapshot: &Self) {
        self.clone_from(snapshot);
        self.events.clear();
    }
}
