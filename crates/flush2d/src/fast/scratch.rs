//! One move, by a short cut if the gate admits it and otherwise by the general path.

use super::gate::{Gate, Job, ShortCut};
use super::height_map::HeightMap;
use super::neighbours::Neighbours;
use crate::bodies::Record;
use crate::geometry::Vector;
use crate::handles::BodyId;
use crate::report::{Lists, Motion, Outcome};
use crate::solve::{PushScratch, Space, SpaceMut, Target};

/// The working memory and the results of one move or of a whole step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub lists: Lists,
    pub push: PushScratch,
    pub(super) neighbours: Neighbours,
    ground: HeightMap,
}

impl Scratch {
    /// Gives the result of [`Space::walk`].
    #[inline(always)]
    pub fn plan(
        &mut self,
        gate: &Gate,
        space: &Space,
        record: &Record,
        motion: &Motion,
        outcome: &mut Outcome,
    ) -> bool {
        let Self {
            lists,
            neighbours,
            ground,
            ..
        } = self;
        if gate.admits(Job::Move(record, motion)) {
            neighbours.short_move::<true>(gate, space, record, motion, outcome, lists)
        } else if gate.admits(Job::ShapeMove(record, motion)) {
            space.shape_move(gate, record, motion, outcome, lists)
        } else if gate.admits(Job::Climb(record, motion))
            && space
                .short_climb(record, motion, ground, outcome, lists)
                .is_some()
        {
            gate.count(ShortCut::ShortClimb);
            true
        } else if gate.admits(Job::Carrier(record, motion))
            && space.lone_carrier(record, motion.by, outcome)
        {
            gate.count(ShortCut::LoneCarrier);
            true
        } else {
            space.walk(space, record, motion, outcome, lists)
        }
    }

    /// Works out a plain slide if that needs no walk, and so has no events. With no call to the general
    /// path, neither the motion nor the space has to be put in memory.
    #[inline(always)]
    pub fn plan_slide(
        &mut self,
        gate: &Gate,
        space: &Space,
        record: &Record,
        by: Vector,
        outcome: &mut Outcome,
    ) -> bool {
        let motion = &Motion::by(by);
        gate.admits(Job::Move(record, motion))
            && self.neighbours.short_move::<false>(
                gate,
                space,
                record,
                motion,
                outcome,
                &mut self.lists,
            )
    }

    /// Makes a valid move of a live body, and adds to the lists. True if it may have moved others.
    #[inline(never)]
    pub fn perform(
        &mut self,
        gate: &Gate,
        world: &mut SpaceMut,
        id: BodyId,
        motion: &Motion,
        outcome: &mut Outcome,
    ) -> bool {
        self.perform_inline(gate, world, id, motion, outcome)
    }

    /// The same, for a caller that does little else, to which the call would matter.
    #[inline(always)]
    pub fn perform_inline(
        &mut self,
        gate: &Gate,
        world: &mut SpaceMut,
        id: BodyId,
        motion: &Motion,
        outcome: &mut Outcome,
    ) -> bool {
        if self.plan(
            gate,
            &world.space(),
            &world.bodies[id.slot()],
            motion,
            outcome,
        ) {
            world.bodies.shift(id.slot(), outcome.moved);
            return false;
        }
        *outcome =
            self.push
                .push_and_carry(Target::World(world), id.slot(), motion, &mut self.lists);
        self.push.claim_riders();
        true
    }
}
