//! Many bodies in one tick.

use alloc::vec::Vec;

use super::batch::Batch;
use super::haul::Yard;
use super::report::Outcome;
use super::slot_set::SlotSet;
use super::{Blocker, Buffer, Event, Motion, Report};
use crate::bodies::Bodies;
use crate::lanes::{LANES, LEAST_LANES};
use crate::{BodyId, Error, Vector};

/// Kept small, since most intents are plain slides and a large step streams through all of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Intent {
    pub id: BodyId,
    pub by: Vector,
    priority: i32,
    /// The place of its whole motion in a list apart, or `PLAIN`.
    motion: u32,
}

impl Intent {
    const PLAIN: u32 = u32::MAX;

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.motion == Self::PLAIN
    }

    #[inline]
    pub fn motion(&self, motions: &[Motion]) -> Motion {
        motions
            .get(self.motion as usize)
            .copied()
            .unwrap_or(Motion::by(self.by))
    }
}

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
    buffer: Buffer,
    /// Each intent's priority, body and place, in the order of moving.
    order: Vec<(i32, BodyId, u32)>,
    /// The bodies, in the order of their intents.
    movers: SlotSet,
    started: Vec<bool>,
    /// Intents that wait for the one after them.
    waiting: Vec<usize>,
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
        let motion = motion.into();
        let mut intent = Intent {
            id,
            by: motion.by,
            priority,
            motion: Intent::PLAIN,
        };
        if !motion.is_plain() || motion.drop_through {
            intent.motion = self.motions.len() as u32;
            self.motions.push(motion);
        }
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
        done.map(|(intent, &outcome)| self.buffer.lists.report(intent.id, intent.by, outcome))
    }

    #[inline(never)]
    pub(crate) fn run(&mut self, yard: &mut Yard, events: &mut Vec<Event>) -> Result<(), Error> {
        self.reported = 0;
        self.prepare(yard.bodies)?;
        self.buffer.lists.clear();
        self.buffer.workshop.release_riders();
        if self.outcomes.len() < self.intents.len() {
            self.outcomes.resize(self.intents.len(), Outcome::BLANK);
        }
        if self.follow {
            self.run_following(yard);
        } else {
            self.run_in_turn(yard);
        }
        events.extend_from_slice(&self.buffer.lists.events);
        self.reported = self.intents.len();
        Ok(())
    }

    /// Refuses bad intents before anything has moved, and sorts the rest.
    #[inline(never)]
    fn prepare(&mut self, bodies: &Bodies) -> Result<(), Error> {
        // Rising handles cannot repeat, and need no sorting.
        let (mut intents, mut last, mut is_in_order) = (self.intents.iter(), (i32::MIN, 0), true);
        while is_in_order && let Some(intent) = intents.next() {
            bodies.get(intent.id)?;
            is_in_order = intent.priority >= last.0 && intent.id.to_bits() > last.1;
            last = (intent.priority, intent.id.to_bits());
        }
        intents.try_for_each(|intent| bodies.get(intent.id).map(drop))?;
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

    fn run_in_turn(&mut self, yard: &mut Yard) {
        // A batch does nothing for a move with options.
        let Some(level) = yard
            .bodies
            .fullest_level()
            .filter(|_| self.intents.len() >= LEAST_LANES + 2 * self.motions.len())
        else {
            for turn in 0..self.intents.len() {
                let place = self.place(turn);
                let intent = self.intents[place];
                self.buffer.perform(
                    yard,
                    intent.id,
                    &intent.motion(&self.motions),
                    &mut self.outcomes[place],
                );
            }
            return;
        };
        let mut batch = Batch::new(level, &self.motions);
        if self.order.is_empty() {
            for (intents, outcomes) in self
                .intents
                .chunks(LANES)
                .zip(self.outcomes.chunks_mut(LANES))
            {
                batch.run(yard, intents, outcomes, &mut self.buffer);
            }
            return;
        }
        let (mut intents, mut outcomes) = ([self.intents[0]; LANES], [Outcome::BLANK; LANES]);
        for turns in self.order.chunks(LANES) {
            let places = turns.iter().map(|turn| turn.2 as usize);
            places
                .clone()
                .zip(&mut intents)
                .for_each(|(place, intent)| *intent = self.intents[place]);
            batch.run(
                yard,
                &intents[..turns.len()],
                &mut outcomes,
                &mut self.buffer,
            );
            places
                .zip(&outcomes)
                .for_each(|(place, outcome)| self.outcomes[place] = *outcome);
        }
    }

    /// A stack of its own, since a convoy may be longer than the call stack is deep.
    fn run_following(&mut self, yard: &mut Yard) {
        self.started.clear();
        self.started.resize(self.intents.len(), false);
        for turn in 0..self.intents.len() {
            let place = self.place(turn);
            if !self.started[place] {
                self.waiting.push(place);
            }
            while let Some(&place) = self.waiting.last() {
                self.started[place] = true;
                match self.try_intent(yard, place) {
                    Some(leader) => self.waiting.push(leader),
                    None => _ = self.waiting.pop(),
                }
            }
        }
    }

    /// Makes an intent's move, or names the intent that must go first.
    fn try_intent(&mut self, yard: &mut Yard, place: usize) -> Option<usize> {
        let (id, motion) = (
            self.intents[place].id,
            &self.intents[place].motion(&self.motions),
        );
        let Buffer {
            lists, workshop, ..
        } = &mut self.buffer;
        let bookmark = lists.bookmark();
        let outcome = &mut self.outcomes[place];
        let is_planned = yard
            .space()
            .plan(&yard.bodies[id.slot()], motion, outcome, lists);
        if !is_planned {
            *outcome = workshop.haul(yard, id.slot(), motion, lists);
        }
        let leader = match lists
            .report(id, motion.by, *outcome)
            .hits()
            .first()
            .map(|hit| hit.blocker)
        {
            Some(Blocker::Body(ahead)) => self
                .movers
                .place(ahead.slot())
                .filter(|&ahead| !self.started[ahead]),
            _ => None,
        };
        match (leader, is_planned) {
            (Some(_), true) => {}
            (Some(_), false) => workshop.undo(yard.bodies),
            (None, true) => yard.bodies.shift(id.slot(), outcome.moved),
            (None, false) => workshop.claim_riders(),
        }
        if leader.is_some() {
            lists.rewind(bookmark);
        }
        leader
    }
}

impl Buffer {
    /// Makes a valid move of a live body, and adds to the lists. True if it may have moved others.
    #[inline(never)]
    pub(crate) fn perform(
        &mut self,
        yard: &mut Yard,
        id: BodyId,
        motion: &Motion,
        outcome: &mut Outcome,
    ) -> bool {
        if yard
            .space()
            .plan(&yard.bodies[id.slot()], motion, outcome, &mut self.lists)
        {
            yard.bodies.shift(id.slot(), outcome.moved);
            return false;
        }
        *outcome = self.workshop.haul(yard, id.slot(), motion, &mut self.lists);
        self.workshop.claim_riders();
        true
    }
}
