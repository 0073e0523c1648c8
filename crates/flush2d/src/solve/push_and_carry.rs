//! Moves that move other bodies: by pushing, by carrying, or because sensors are attached.

use alloc::vec::Vec;

use super::attached::Followers;
use super::carry::Carrier;
use super::edit::{Edit, Origins, SpaceMut, Target};
use super::progress::Walk;
use super::push::Pusher;
use crate::geometry::Bounds;
use crate::handles::{BodyId, Slot};
use crate::report::{Extras, Lists, Motion, Outcome, Path};

/// Working memory for such moves. It describes the latest one, apart from the claims on riders, which
/// last for a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct PushScratch {
    log: Vec<(Slot, Bounds)>,
    pusher: Pusher,
    carrier: Carrier,
    followers: Followers,
    moved: Origins,
    pushed: Vec<BodyId>,
}

impl PushScratch {
    /// Makes the move.
    #[inline(never)]
    pub fn push_and_carry(
        &mut self,
        target: Target,
        slot: Slot,
        motion: &Motion,
        lists: &mut Lists,
    ) -> Outcome {
        let mut log = core::mem::take(&mut self.log);
        log.clear();
        let outcome = self.make(
            &mut Edit {
                target,
                log: &mut log,
            },
            slot,
            motion,
            lists,
        );
        self.log = log;
        outcome
    }

    fn make(
        &mut self,
        world: &mut Edit,
        slot: Slot,
        motion: &Motion,
        lists: &mut Lists,
    ) -> Outcome {
        let (space, record) = (world.space(), world.record(slot));
        let mut walk = Walk::new(&space, record, motion, lists);

        self.carrier.find_riders(&space, &walk);
        // `Space::walk` has tried it alone already, unless it has sensors.
        if record.has_attached() && walk.go_alone(&space, &space, lists) {
            world.commit(&walk);
        } else {
            if record.has_attached() {
                walk = Walk::new(&space, record, motion, lists);
            }
            walk.motion.path = Path::Axes;
            self.go_in_legs(world, &mut walk, lists);
            if self.pushed.is_empty() {
                walk.undo_if_looping(&world.space(), motion, lists);
            }
        }
        if walk.is_undone {
            world.undo(0);
            self.pushed.clear();
            self.carrier.carried.clear();
        } else {
            self.carrier
                .settle(world, walk.at.corner() - walk.start.corner(), lists);
            if world.space().has_sensors() {
                self.moved.gather(world.log, Slot::NONE);
                self.followers
                    .follow(world, &self.moved, walk.bookmark.events, lists);
            }
        }
        // Riders have moved since.
        walk.landed_on = None;
        let Pusher {
            pinned, crushed, ..
        } = &mut self.pusher;
        let [pushed, pinned, crushed, carried] =
            [&mut self.pushed, pinned, crushed, &mut self.carrier.carried]
                .map(|ids| lists.add_bodies(ids));
        let extras = Extras {
            pushed,
            pinned,
            crushed,
            carried,
            ..walk.ground_extras(&world.space()).unwrap_or_default()
        };
        walk.finish(Some(extras), lists)
    }

    /// Takes back the latest move.
    pub fn undo(&mut self, world: &mut SpaceMut) {
        Edit {
            target: Target::World(world),
            log: &mut self.log,
        }
        .undo(0);
    }

    /// Tells the step's later carriers what the latest move did with its riders.
    pub fn claim_riders(&mut self) {
        self.carrier.claim();
    }

    #[inline]
    pub fn release_riders(&mut self) {
        self.carrier.release();
    }

    fn go_in_legs(&mut self, world: &mut Edit, walk: &mut Walk, lists: &mut Lists) {
        for axis in walk.motion.legs(world.space().first_axis) {
            if walk.ended || walk.motion.by[axis] == 0 {
                continue;
            }
            let (before, changes) = (walk.at.min[axis], world.log.len());
            self.carrier.begin_leg(&world.space());
            self.pusher.leg(world, walk, axis, lists);
            self.moved.gather(&world.log[changes..], walk.mover.slot);
            self.pushed
                .extend(self.moved.iter().map(|(slot, _)| world.record(slot).id));
            if !walk.motion.carry.is_empty() || walk.motion.stack.is_some() {
                self.carrier.end_leg(
                    world,
                    walk,
                    axis,
                    walk.at.min[axis] - before,
                    &self.moved,
                    lists,
                );
            }
        }
        walk.undo_if_wedged(&world.space(), lists);
    }
}
