//! Moving bodies.

use super::buffer::Buffer;
use super::queue::EventQueue;
use super::state::World;
use super::step::Step;
use crate::bodies::Record;
use crate::error::Error;
use crate::fast::Gate;
use crate::geometry::Vector;
use crate::handles::BodyId;
use crate::report::{Event, Motion, Moved, Report};
use crate::solve::{SpaceMut, Target};

/// # Moving
impl World {
    /// Moves a body as far as it can go, and says how it went.
    ///
    /// ```
    /// use flush2d::{Point, Rect, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.spawn(Rect::new(0, 0, 8, 8))?;
    /// world.spawn(Rect::new(20, 0, 8, 8))?;
    /// assert_eq!(world.go(hero, (50, 0))?.at, Point::new(12, 0));
    /// # Ok::<(), flush2d::Error>(())
    /// ```
    ///
    /// It fails as [`move_by`](Self::move_by) does, which makes the same move with no allocation.
    pub fn go(&mut self, id: BodyId, motion: impl Into<Motion>) -> Result<Moved, Error> {
        let mut buffer = self.spare.0.take().unwrap_or_default();
        let moved = self.move_by(id, motion, &mut buffer).map(Moved::from);
        self.spare.0 = Some(buffer);
        moved
    }

    /// Moves a body as far as it can go, and reports how it went, in a [`Buffer`] that you keep.
    ///
    /// # Errors
    /// [`Error::FixedBody`], [`Error::BounceWithPush`], [`Error::BounceWithClimb`] or
    /// [`Error::VerticalSlope`]. Being blocked is no error: see [`Report::status`].
    #[inline]
    pub fn move_by<'b>(
        &mut self,
        id: BodyId,
        motion: impl Into<Motion>,
        buffer: &'b mut Buffer,
    ) -> Result<Report<'b>, Error> {
        let motion = motion.into();
        // A bare displacement has a copy of the code in which no option is tested.
        if motion.is_plain() && !motion.drop_through {
            self.slide(id, motion.by, buffer)?;
        } else {
            self.move_with_options(id, &motion, buffer)?;
        }
        Ok(Report::new(
            id,
            motion.by,
            buffer.outcome,
            &buffer.scratch.lists,
        ))
    }

    /// Reports what [`move_by`](Self::move_by) would do, and changes nothing.
    pub fn check<'b>(
        &self,
        id: BodyId,
        motion: impl Into<Motion>,
        buffer: &'b mut Buffer,
    ) -> Result<Report<'b>, Error> {
        self.try_move(id, &motion.into(), buffer)
    }

    /// Moves many bodies in one tick. Read the results from [`Step::reports`].
    ///
    /// # Errors
    /// [`Error::DuplicateIntent`], or as [`move_by`](Self::move_by), before anything has moved.
    pub fn step(&mut self, step: &mut Step) -> Result<(), Error> {
        let (mut world, gate, events) = self.split();
        step.run(gate, &mut world, events)
    }

    /// Takes the sensor events since the last call, oldest first.
    ///
    /// They queue until taken, and are part of the state: snapshots, saved worlds and checksums include them.
    /// A queue that nobody drains keeps only the latest, 16,384 and 16 more for each body at most.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.events.waiting.drain(..)
    }

    #[inline(never)]
    fn slide(&mut self, id: BodyId, by: Vector, buffer: &mut Buffer) -> Result<(), Error> {
        let record = self.begin(id, &Motion::by(by), buffer)?;
        if !buffer
            .scratch
            .plan_slide(&self.gate, &self.space(), record, by, &mut buffer.outcome)
        {
            return self.move_with_options(id, &Motion::by(by), buffer);
        }
        self.bodies.shift(id.slot(), buffer.outcome.moved);
        Ok(())
    }

    #[inline(never)]
    fn move_with_options(
        &mut self,
        id: BodyId,
        motion: &Motion,
        buffer: &mut Buffer,
    ) -> Result<(), Error> {
        self.begin(id, motion, buffer)?;
        let (mut world, gate, events) = self.split();
        buffer
            .scratch
            .perform_inline(gate, &mut world, id, motion, &mut buffer.outcome);
        events.extend(&buffer.scratch.lists.events, world.bodies);
        Ok(())
    }

    fn try_move<'b>(
        &self,
        id: BodyId,
        motion: &Motion,
        buffer: &'b mut Buffer,
    ) -> Result<Report<'b>, Error> {
        let record = self.begin(id, motion, buffer)?;
        let Buffer {
            scratch,
            overlay,
            outcome,
            ..
        } = buffer;
        if !scratch.plan(&self.gate, &self.space(), record, motion, outcome) {
            overlay.reset(&self.bodies);
            *outcome = scratch.push.push_and_carry(
                Target::Trial(self.space(), overlay),
                id.slot(),
                motion,
                &mut scratch.lists,
            );
        }
        Ok(Report::new(id, motion.by, *outcome, &scratch.lists))
    }

    #[inline(always)]
    fn begin(&self, id: BodyId, motion: &Motion, buffer: &mut Buffer) -> Result<&Record, Error> {
        motion.validate()?;
        let record = self.bodies.movable(id)?;
        (buffer.body, buffer.by) = (Some(id), motion.by);
        buffer.scratch.lists.clear();
        buffer.scratch.push.release_riders();
        Ok(record)
    }

    #[inline]
    fn split(&mut self) -> (SpaceMut<'_>, &Gate, &mut EventQueue) {
        let world = SpaceMut {
            terrain: &self.terrain,
            bodies: &mut self.bodies,
            first_axis: self.first_axis,
        };
        (world, &self.gate, &mut self.events)
    }
}
