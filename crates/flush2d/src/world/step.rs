//! Many bodies in one tick.

use alloc::vec::Vec;

use super::following::Following;
use super::queue::EventQueue;
use crate::bodies::{Bodies, SlotSet};
use crate::columns::BATCH_SIZE;
use crate::error::Error;
use crate::fast::{Gate, MoveBatch, Scratch};
use crate::handles::BodyId;
use crate::report::{Intent, Motion, Outcome, Report};
use crate::solve::{SpaceMut, Target};

/// One tick's intents, and afterwards their reports. Keep one, and [`clear`](Self::clear) it each tick.
///
/// Bodies move one at a time, by priority and then spawn order, each against the others' current
/// positions. The order in which intents are added never matters.
///
/// ```
/// use flush2d::{Point, Rect, Step, World};
///
/// let mut world = World::new();
/// let back = world.spawn(Rect::new(0, 0, 16, 16))?;
/// let front = world.spawn(Rect::new(16, 0, 16, 16))?;
///
/// let mut step = Step::new();
/// step.set_follow(true);
/// step.add(back, (4, 0));
/// step.add(front, (4, 0));
/// world.step(&mut step)?;
///
/// let ends: Vec<Point> = step.reports().map(|report| report.at()).collect();
/// assert_eq!(ends, [Point::new(4, 0), Point::new(20, 0)]);
/// # Ok::<(), flush2d::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Step {
    intents: Vec<Intent>,
    motions: Vec<Motion>,
    follow: bool,

    /// By intent. Only the first `reported` are of the latest step.
    outcomes: Vec<Outcome>,
    reported: usize,
    scratch: Scratch,
    /// Each intent's priority, body and place, in the order of moving.
    order: Vec<(i32, BodyId, u32)>,
    /// The bodies, in the order of their intents.
    movers: SlotSet,
    following: Following,
}

/// Adds each intent at priority 0, a little more quickly than [`Step::add`].
impl<M: Into<Motion>> Extend<(BodyId, M)> for Step {
    #[inline]
    fn extend<I: IntoIterator<Item = (BodyId, M)>>(&mut self, intents: I) {
        let intent = |(id, motion): (_, M)| Intent::new(id, motion.into(), 0, &mut self.motions);
        self.intents.extend(intents.into_iter().map(intent));
    }
}

impl Step {
    /// A step with no intents.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the intents and reports. It keeps the memory, and [`set_follow`](Self::set_follow).
    pub fn clear(&mut self) {
        self.intents.clear();
        self.motions.clear();
        self.reported = 0;
    }

    /// Adds a body's intent at priority 0. A body may have only one.
    #[inline]
    pub fn add(&mut self, id: BodyId, motion: impl Into<Motion>) {
        self.add_with_priority(id, motion, 0);
    }

    /// Adds a body's intent. A lower priority moves first.
    #[inline]
    pub fn add_with_priority(&mut self, id: BodyId, motion: impl Into<Motion>, priority: i32) {
        let intent = Intent::new(id, motion.into(), priority, &mut self.motions);
        self.intents.push(intent);
    }

    /// With `follow`, a body whose first hit would be one that has yet to move lets that one go
    /// first, whatever the priorities. A convoy then keeps its spacing.
    pub fn set_follow(&mut self, follow: bool) {
        self.follow = follow;
    }

    /// After [`World::step`](crate::World::step): a report for each intent, in the order added.
    #[inline]
    pub fn reports(&self) -> impl ExactSizeIterator<Item = Report<'_>> + Clone {
        let done = self.intents.iter().zip(&self.outcomes[..self.reported]);
        done.map(|(intent, &outcome)| {
            Report::new(intent.id, intent.by, outcome, &self.scratch.lists)
        })
    }

    /// After [`World::step`](crate::World::step): the report of one body, if it had an intent.
    pub fn report(&self, id: BodyId) -> Option<Report<'_>> {
        let intents = &self.intents[..self.reported];
        let place = if self.order.is_empty() {
            intents.binary_search_by_key(&id, |intent| intent.id).ok()?
        } else {
            self.movers.place(id.slot())?
        };
        let intent = intents.get(place).filter(|intent| intent.id == id)?;
        Some(Report::new(
            id,
            intent.by,
            self.outcomes[place],
            &self.scratch.lists,
        ))
    }

    #[inline(never)]
    pub(super) fn run(
        &mut self,
        gate: &Gate,
        world: &mut SpaceMut,
        events: &mut EventQueue,
    ) -> Result<(), Error> {
        self.reported = 0;
        self.prepare(world.bodies)?;
        self.scratch.lists.clear();
        self.scratch.push.release_riders();
        if self.outcomes.len() < self.intents.len() {
            self.outcomes.resize(self.intents.len(), Outcome::BLANK);
        }
        if self.follow {
            self.run_following(gate, world);
        } else {
            self.run_in_turn(gate, world);
        }
        events.extend(&self.scratch.lists.events, world.bodies);
        self.reported = self.intents.len();
        Ok(())
    }

    /// Refuses bad intents before anything has moved, and sorts the rest.
    #[inline(never)]
    fn prepare(&mut self, bodies: &Bodies) -> Result<(), Error> {
        // Rising handles cannot repeat, and need no sorting.
        let (mut intents, mut last, mut is_in_order) = (self.intents.iter(), (i32::MIN, 0), true);
        while is_in_order && let Some(intent) = intents.next() {
            bodies.movable(intent.id)?;
            is_in_order = intent.priority >= last.0 && intent.id.to_bits() > last.1;
            last = (intent.priority, intent.id.to_bits());
        }
        intents.try_for_each(|intent| bodies.movable(intent.id).map(drop))?;
        self.motions.iter().try_for_each(Motion::validate)?;
        self.order.clear();
        if is_in_order && !self.follow {
            return Ok(());
        }
        self.movers.clear();
        for (place, &Intent { id, priority, .. }) in (0..).zip(&self.intents) {
            if !self.movers.insert(id.slot()) {
                return Err(Error::DuplicateIntent(id));
            }
            self.order.push((priority, id, place));
        }
        self.order.sort_unstable();
        Ok(())
    }

    /// The intent that moves on a given turn.
    #[inline]
    fn place(&self, turn: usize) -> usize {
        self.order.get(turn).map_or(turn, |entry| entry.2 as usize)
    }

    fn run_in_turn(&mut self, gate: &Gate, world: &mut SpaceMut) {
        let Some(mut batch) = MoveBatch::new(gate, world.bodies, self.intents.len(), &self.motions)
        else {
            for turn in 0..self.intents.len() {
                let place = self.place(turn);
                let intent = self.intents[place];
                self.scratch.perform(
                    gate,
                    world,
                    intent.id,
                    &intent.motion(&self.motions),
                    &mut self.outcomes[place],
                );
            }
            return;
        };
        if self.order.is_empty() {
            for (intents, outcomes) in self
                .intents
                .chunks(BATCH_SIZE)
                .zip(self.outcomes.chunks_mut(BATCH_SIZE))
            {
                batch.run(world, intents, outcomes, &mut self.scratch);
            }
            return;
        }
        let (mut intents, mut outcomes) =
            ([self.intents[0]; BATCH_SIZE], [Outcome::BLANK; BATCH_SIZE]);
        for turns in self.order.chunks(BATCH_SIZE) {
            let places = turns.iter().map(|turn| turn.2 as usize);
            places
                .clone()
                .zip(&mut intents)
                .for_each(|(place, intent)| *intent = self.intents[place]);
            batch.run(
                world,
                &intents[..turns.len()],
                &mut outcomes,
                &mut self.scratch,
            );
            places
                .zip(&outcomes)
                .for_each(|(place, outcome)| self.outcomes[place] = *outcome);
        }
    }

    fn run_following(&mut self, gate: &Gate, world: &mut SpaceMut) {
        self.following.reset(self.intents.len());
        for turn in 0..self.intents.len() {
            self.following.start(self.place(turn));
            while let Some(place) = self.following.next(&world.space(), &self.movers) {
                self.try_intent(gate, world, place);
            }
        }
    }

    /// Makes an intent's move, unless another must go first.
    fn try_intent(&mut self, gate: &Gate, world: &mut SpaceMut, place: usize) {
        let (intent, outcome) = (self.intents[place], &mut self.outcomes[place]);
        let (slot, motion) = (intent.id.slot(), &intent.motion(&self.motions));
        let bookmark = self.scratch.lists.bookmark();
        let is_alone =
            self.scratch
                .plan(gate, &world.space(), &world.bodies[slot], motion, outcome);
        let Scratch { lists, push, .. } = &mut self.scratch;
        if !is_alone {
            *outcome = push.push_and_carry(Target::World(world), slot, motion, lists);
        }
        if let Some(&hit) = outcome.hits.of(&lists.hits).first()
            && let Some(leader) = self.following.leader(hit.blocker, &self.movers)
        {
            if !is_alone {
                push.undo(world);
            }
            lists.rewind(bookmark);
            return self
                .following
                .wait(&world.space(), &world.bodies[slot], motion, &hit, leader);
        }
        if is_alone {
            world.bodies.shift(slot, outcome.moved);
        } else {
            push.claim_riders();
        }
        self.following.finish(&world.bodies[slot], !is_alone);
    }
}
