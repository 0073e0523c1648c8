//! Changes to bodies that are no moves. Each is checked before it is made.

use super::state::World;
use crate::bodies::{Body, Kind, Record, Seeker};
use crate::error::Error;
use crate::filter::{Filter, Layers};
use crate::geometry::{Angle, Bounds, Point, Rect, Shape, Side};
use crate::handles::{Blocker, BodyId, Slot};
use crate::report::{EventKind, keep_net_changes};
use crate::solve::Mover;
use crate::terrain::Material;

/// # Changing bodies
impl World {
    /// Adds a body. A bare [`Rect`] is a plain solid one.
    ///
    /// # Errors
    /// [`Error::Blocked`], [`Error::EmptyBox`], [`Error::OutOfRange`], [`Error::ShapeOutsideBox`],
    /// [`Error::BadAttachment`] or [`Error::TooManyBodies`].
    pub fn spawn(&mut self, body: impl Into<Body>) -> Result<BodyId, Error> {
        let body = body.into();
        self.check_attachment(&body)?;
        let bounds = self.admit(BodyId::NOBODY, &body)?;
        let (id, start) = (
            self.bodies.insert(&body, bounds)?,
            self.events.waiting.len(),
        );
        self.note_overlaps(id, EventKind::Enter);
        self.keep_changes(start);
        Ok(id)
    }

    /// Removes a body and the sensors attached to it, and returns what it was.
    pub fn remove(&mut self, id: BodyId) -> Result<Body, Error> {
        let (body, start) = (self.body(id)?, self.events.waiting.len());
        self.note_overlaps(id, EventKind::Exit);
        while let Some(sensor) = { self.attached(id).next() } {
            self.bodies.remove(sensor.slot());
        }
        self.bodies.remove(id.slot());
        self.keep_changes(start);
        Ok(body)
    }

    /// Teleports or resizes a body, which keeps its shape. Nothing between the two places matters. The
    /// sensors attached to it keep their places relative to its least corner.
    ///
    /// # Errors
    /// [`Error::Blocked`], [`Error::EmptyBox`], [`Error::OutOfRange`] or [`Error::ShapeOutsideBox`].
    pub fn place(&mut self, id: BodyId, rect: Rect) -> Result<(), Error> {
        self.change(id, |body| Body { rect, ..body })
    }

    /// Gives a body another box and shape at once: to crouch, say.
    /// It is otherwise like [`place`](Self::place).
    pub fn set_shape(&mut self, id: BodyId, rect: Rect, shape: Shape) -> Result<(), Error> {
        self.change(id, |body| Body {
            rect,
            shape,
            ..body
        })
    }

    /// Replaces everything about a body at once, but for its handle and its place in spawn order. The
    /// sensors attached to it keep their places relative to its [centre](Rect::center).
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn). A body cannot be attached to itself, or while it has sensors attached.
    pub fn set_body(&mut self, id: BodyId, body: impl Into<Body>) -> Result<(), Error> {
        let (body, has_attached) = (body.into(), self.bodies.get(id)?.has_attached());
        if body
            .parent
            .is_some_and(|parent| parent == id || has_attached)
        {
            return Err(Error::BadAttachment);
        }
        self.check_attachment(&body)?;
        self.replace(id, &self.body(id)?, &body, Rect::center)
    }

    /// Turns a body on the spot, wherever it has moved to. `upright` is the body at no angle, of which only
    /// the size and shape matter, and `from` is the angle that it has now. The pivot is the middle of the
    /// upright box, and never drifts. Attached sensors stay where they are.
    ///
    /// # Errors
    /// As [`Shape::turned`] and [`place`](Self::place).
    pub fn turn(
        &mut self,
        id: BodyId,
        upright: impl Into<Body>,
        from: Angle,
        to: Angle,
    ) -> Result<(), Error> {
        let (upright, before) = (upright.into(), self.body(id)?);
        let turned = |angle| upright.shape.turned(upright.rect.at((0, 0)), angle);
        let ((old, _), (new, shape)) = (turned(from)?, turned(to)?);
        let rect = new.shifted(before.rect.min() - old.min());
        let after = Body {
            rect,
            shape,
            ..before
        };
        self.replace(id, &before, &after, |_| Point::ZERO)
    }

    /// Changes what is solid to a body.
    ///
    /// # Errors
    /// [`Error::Blocked`] if it overlaps something that would become solid.
    pub fn set_filter(&mut self, id: BodyId, filter: Filter) -> Result<(), Error> {
        self.change(id, |body| body.with_filter(filter))
    }

    /// Changes the side through which a body meets others; `None` is every side. It fails as
    /// [`set_filter`](Self::set_filter) does.
    pub fn set_one_way(&mut self, id: BodyId, one_way: Option<Side>) -> Result<(), Error> {
        self.change(id, |body| Body { one_way, ..body })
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

    fn change(&mut self, id: BodyId, change: impl FnOnce(Body) -> Body) -> Result<(), Error> {
        let before = self.body(id)?;
        let after = change(before);
        self.replace(id, &before, &after, Rect::min)
    }

    /// Attached sensors go as far as the `anchor` of the box does.
    fn replace(
        &mut self,
        id: BodyId,
        before: &Body,
        after: &Body,
        anchor: fn(Rect) -> Point,
    ) -> Result<(), Error> {
        let (bounds, by) = (self.admit(id, after)?, after.rect.min() - before.rect.min());
        let sensors_by = anchor(after.rect) - anchor(before.rect);
        for sensor in self.attached(id) {
            Bounds::checked(self.rect(sensor)?.shifted(sensors_by))?;
        }
        let start = self.events.waiting.len();
        self.note_overlaps(id, EventKind::Exit);
        if *after
            == (Body {
                rect: before.rect.shifted(by),
                ..*before
            })
        {
            self.bodies.shift(id.slot(), by);
        } else {
            self.bodies.replace(id.slot(), after, bounds);
        }
        for place in 0..self.attached(id).count() {
            let sensor = self.attached(id).nth(place);
            sensor
                .into_iter()
                .for_each(|sensor| self.bodies.shift(sensor.slot(), sensors_by));
        }
        self.note_overlaps(id, EventKind::Enter);
        self.keep_changes(start);
        Ok(())
    }

    /// Checks that a body, new or changed, would keep the invariant.
    pub(super) fn admit(&self, id: BodyId, body: &Body) -> Result<Bounds, Error> {
        let bounds = Bounds::in_range(body.rect)?.ok_or(Error::OutOfRange)?;
        body.shape.check_fit(body.rect.size())?;
        let is_in_range = bounds.rect() == body.rect;
        if !is_in_range && !body.shape.is_box() {
            return Err(Error::OutOfRange);
        }
        let (space, record) = (self.space(), Record::new(id, body, bounds));
        let blocker = if body.fixed && !body.sensor {
            let material = Material::new(body.filter.layer).with_shape(body.shape);
            body.one_way
                .is_none()
                .then(|| self.first_body_on(bounds, &material, id.slot()))
                .flatten()
        } else {
            space
                .first_overlap(bounds, &Mover::new(&record, &body.into()))
                .map(|obstacle| obstacle.blocker)
        };
        match blocker {
            None | Some(Blocker::Edge) if !is_in_range => Err(Error::OutOfRange),
            Some(blocker) => Err(Error::Blocked(blocker)),
            None => Ok(bounds),
        }
    }

    /// The first body to which terrain of this material would be solid, and which overlaps it.
    pub(super) fn first_body_on(
        &self,
        area: Bounds,
        material: &Material,
        except: Slot,
    ) -> Option<Blocker> {
        let mut first: Option<BodyId> = None;
        if material.one_way().is_none()
            && !material.is_sensor()
            && material.layers() != Layers::NONE
        {
            self.bodies.overlapping(
                Kind::Solid,
                area,
                Seeker {
                    except,
                    filter: None,
                },
                |body| {
                    if !body.is_fixed()
                        && body.filter.mask.meets(material.layers())
                        && first.is_none_or(|first| body.id < first)
                        && self.bodies.figure(body).overlaps(material.figure(area))
                    {
                        first = Some(body.id);
                    }
                },
            );
        }
        first.map(Blocker::Body)
    }

    pub(super) fn check_attachment(&self, body: &Body) -> Result<(), Error> {
        let is_attached = |parent| self.body(parent).map(|parent| parent.parent.is_some());
        match body.parent {
            Some(parent) if is_attached(parent)? || body.fixed || !body.sensor => {
                Err(Error::BadAttachment)
            }
            _ => Ok(()),
        }
    }

    /// The sensors attached to a live body.
    fn attached(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        self.bodies[id.slot()]
            .has_attached()
            .then(|| self.bodies.attached(id))
            .into_iter()
            .flatten()
    }

    /// Queues an event for each overlap of a live body, and of the sensors attached to it.
    #[inline]
    fn note_overlaps(&mut self, id: BodyId, kind: EventKind) {
        if !self.space().has_sensors() {
            return;
        }
        let mut events = core::mem::take(&mut self.events.waiting);
        for record in self
            .attached(id)
            .chain([id])
            .map(|id| &self.bodies[id.slot()])
        {
            self.space().add_overlaps(record, kind, &mut events);
        }
        self.events.waiting = events;
    }

    /// Cancels the exits and entries, from `start` on, of overlaps that a change left as they were.
    pub(super) fn keep_changes(&mut self, start: usize) {
        if self.events.waiting.len() > start {
            keep_net_changes(&mut self.events.waiting, start);
            self.events.limit(start, &self.bodies);
        }
    }
}
