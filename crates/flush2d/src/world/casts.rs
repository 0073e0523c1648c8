//! Asking what is in the way.

use alloc::vec::Vec;

use super::state::World;
use crate::error::Error;
use crate::fast::{CastBatch, cast_one};
use crate::filter::Probe;
use crate::geometry::{Bounds, Convex, Point, Projectile, Rect, Shape, Side, Sweep, Vector};
use crate::handles::{Blocker, BodyId};
use crate::report::{Cast, ConvexHit, Hit};
use crate::solve::{CastRequest, Mover};

/// A probe's box, which must be in range and hold its shape.
#[inline]
fn probe_box(rect: Rect, probe: &Probe) -> Result<Bounds, Error> {
    let bounds = Bounds::checked(rect)?;
    probe.shape.check_fit(rect.size())?;
    Ok(bounds)
}

#[inline]
fn request(rect: Rect, by: impl Into<Vector>, probe: &Probe) -> Result<CastRequest, Error> {
    Ok(CastRequest {
        from: probe_box(rect, probe)?,
        by: by.into(),
        targets: probe.targets,
    })
}

fn ray_start(from: impl Into<Point>) -> Result<Point, Error> {
    let from = from.into();
    Bounds::WORLD
        .holds(from.extent())
        .then_some(from)
        .ok_or(Error::OutOfRange)
}

/// The mover for something that has no box.
fn without_shape(probe: impl Into<Probe>) -> Mover {
    Mover::probe(probe.into().targets, &Shape::BOX)
}

/// # Asking what is in the way
impl World {
    /// Sweeps a box or a shape that is no body until something stops it, as [`Response::Stop`](crate::Response::Stop)
    /// would. A box that starts inside something hits that, with a zero normal.
    ///
    /// # Errors
    /// [`Error::EmptyBox`], [`Error::OutOfRange`] or [`Error::ShapeOutsideBox`].
    #[inline]
    pub fn cast(
        &self,
        rect: Rect,
        by: impl Into<Vector>,
        probe: impl Into<Probe>,
    ) -> Result<Cast, Error> {
        let probe = probe.into();
        let request = request(rect, by, &probe)?;
        Ok(if probe.shape.is_box() {
            self.cast_box(&request)
        } else {
            self.space().cast(&request, &probe.shape)
        })
    }

    #[inline(never)]
    fn cast_box(&self, request: &CastRequest) -> Cast {
        cast_one(&self.gate, &self.space(), request)
    }

    /// Fills `hits` with everything that a [`cast`](Self::cast) would meet if nothing stopped it, nearest
    /// first: for a shot that pierces. Only the edge ends it. It fails as `cast` does.
    pub fn cast_all(
        &self,
        rect: Rect,
        by: impl Into<Vector>,
        probe: impl Into<Probe>,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        let probe = probe.into();
        hits.clear();
        self.space()
            .cast_through(&request(rect, by, &probe)?, &probe.shape, hits);
        Ok(())
    }

    /// Fills `casts` with the result of a [`cast`](Self::cast) for each box, displacement and probe.
    /// For more than a handful that is quicker than a call for each.
    ///
    /// ```
    /// use flush2d::{Filter, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.spawn(Rect::new(20, 0, 8, 8))?;
    /// let shells = [Rect::new(0, 3, 2, 2), Rect::new(0, 30, 2, 2)];
    /// let mut casts = Vec::new();
    /// world.cast_many(shells.map(|shell| (shell, (64, 0), Filter::new())), &mut casts)?;
    /// assert_eq!([casts[0].at.x, casts[1].at.x], [18, 64]);
    /// # Ok::<(), flush2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `cast`, at the first bad box. `casts` then holds the results of those before it.
    pub fn cast_many(
        &self,
        shots: impl IntoIterator<Item = (Rect, impl Into<Vector>, impl Into<Probe>)>,
        casts: &mut Vec<Cast>,
    ) -> Result<(), Error> {
        casts.clear();
        let mut batch = CastBatch::new();
        let checked = shots.into_iter().try_for_each(|(rect, by, probe)| {
            let probe = probe.into();
            let request = request(rect, by, &probe)?;
            if !probe.shape.is_box() {
                batch.run(&self.gate, &self.space(), casts);
                casts.push(self.space().cast(&request, &probe.shape));
            } else if batch.add(request) {
                batch.run(&self.gate, &self.space(), casts);
            }
            Ok(())
        });
        batch.run(&self.gate, &self.space(), casts);
        checked
    }

    /// Sweeps a convex polygon along the true line, and returns the first thing that it would overlap.
    pub fn convex_cast(
        &self,
        shape: &Convex<impl AsRef<[Point]>>,
        by: impl Into<Vector>,
        probe: impl Into<Probe>,
    ) -> Option<ConvexHit> {
        self.space()
            .line_cast(shape, by.into(), &without_shape(probe))
    }

    /// The first thing that the true line from `from` to `from + by` touches between its ends.
    ///
    /// It is made for sight. It never slips along a seam or between diagonal neighbours, and if it is clear
    /// one way it is clear the other. So one-way things stop it from any side, unless its mask leaves them out.
    ///
    /// ```
    /// use flush2d::{Filter, Point, Rect, Vector, World};
    ///
    /// let mut world = World::new();
    /// let guard = world.spawn(Rect::new(0, 0, 16, 16))?;
    /// world.spawn(Rect::new(40, 0, 8, 64))?;
    /// let hit = world.ray((8, 8), (64, 32), Filter::new().except(guard))?.expect("a wall");
    /// assert_eq!((hit.point, hit.normal), (Point::new(40, 24), Vector::new(-1, 0)));
    /// # Ok::<(), flush2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if it starts past the coordinate limit.
    pub fn ray(
        &self,
        from: impl Into<Point>,
        by: impl Into<Vector>,
        probe: impl Into<Probe>,
    ) -> Result<Option<ConvexHit>, Error> {
        Ok(self
            .space()
            .line_cast(&ray_start(from)?, by.into(), &without_shape(probe)))
    }

    /// Fills `hits` with everything that a [`ray`](Self::ray) touches, nearest first. Only the edge ends it.
    /// It fails as `ray` does.
    pub fn ray_all(
        &self,
        from: impl Into<Point>,
        by: impl Into<Vector>,
        probe: impl Into<Probe>,
        hits: &mut Vec<ConvexHit>,
    ) -> Result<(), Error> {
        hits.clear();
        self.space()
            .line_cast_through(&ray_start(from)?, by.into(), &without_shape(probe), hits);
        Ok(())
    }

    /// The least corner of the nearest place, at most `within` units away, where nothing would refuse a
    /// body of this box and probe. That may be where it is. Nearest is by the exact squared distance, and of
    /// places equally near it takes the one with the least y and then x. What lies between does not matter.
    ///
    /// # Errors
    /// As [`cast`](Self::cast), or [`Error::SearchTooLong`] deep inside a round or slanted thing that is
    /// hundreds of thousands of units across.
    pub fn nearest_free(
        &self,
        rect: Rect,
        within: u32,
        probe: impl Into<Probe>,
    ) -> Result<Option<Point>, Error> {
        let probe = probe.into();
        self.space().nearest_free(
            probe_box(rect, &probe)?,
            within,
            &Mover::probe(probe.targets, &probe.shape),
        )
    }

    /// What would refuse a body of this box and probe, if anything. It fails as [`cast`](Self::cast) does.
    pub fn blocker_in(
        &self,
        rect: Rect,
        probe: impl Into<Probe>,
    ) -> Result<Option<Blocker>, Error> {
        let probe = probe.into();
        let obstacle = self.space().first_overlap(
            probe_box(rect, &probe)?,
            &Mover::probe(probe.targets, &probe.shape),
        );
        Ok(obstacle.map(|obstacle| obstacle.blocker))
    }

    /// Fills `found`, in [`Blocker`] order, with everything that would block one step toward `side`.
    pub fn touching(&self, id: BodyId, side: Side, found: &mut Vec<Blocker>) -> Result<(), Error> {
        let record = self.bodies.get(id)?;
        found.clear();
        self.space().touching(
            record.bounds(),
            side,
            &self.space().mover(record),
            |contact| found.push(contact.obstacle.blocker),
        );
        found.sort_unstable();
        found.dedup();
        Ok(())
    }

    /// Whether anything would block one step toward `side`. On slopes, ask [`Report::ground`](crate::Report::ground)
    /// instead, which tells gentle ground from steep.
    pub fn is_touching(&self, id: BodyId, side: Side) -> Result<bool, Error> {
        let record = self.bodies.get(id)?;
        let step = Sweep::straight(record.bounds(), side, 1, 0);
        Ok(self
            .space()
            .first_stop(&step, &self.space().mover(record))
            .is_some())
    }
}
