//! Changes to bodies that can be taken back, or that are only tried.

use alloc::vec::Vec;

use super::progress::Walk;
use super::space::Space;
use crate::bodies::{Bodies, Overlay, Record, SlotSet};
use crate::geometry::{Axis, Bounds};
use crate::handles::Slot;
use crate::terrain::Terrain;

/// A world whose bodies can be moved.
pub(crate) struct SpaceMut<'a> {
    pub terrain: &'a Terrain,
    pub bodies: &'a mut Bodies,
    pub first_axis: Axis,
}

impl SpaceMut<'_> {
    #[inline]
    pub fn space(&self) -> Space<'_> {
        Space {
            terrain: self.terrain,
            bodies: self.bodies,
            overlay: None,
            first_axis: self.first_axis,
        }
    }
}

/// Where a move's changes go.
pub(crate) enum Target<'a, 'b> {
    World(&'a mut SpaceMut<'b>),
    Trial(Space<'b>, &'a mut Overlay),
}

pub(super) struct Edit<'a, 'b> {
    pub target: Target<'a, 'b>,
    /// Where each body was before each change, oldest first.
    pub log: &'a mut Vec<(Slot, Bounds)>,
}

impl Edit<'_, '_> {
    #[inline]
    pub fn space(&self) -> Space<'_> {
        match &self.target {
            Target::World(world) => world.space(),
            Target::Trial(space, overlay) => Space {
                overlay: Some(overlay),
                ..*space
            },
        }
    }

    #[inline]
    pub fn record(&self, slot: Slot) -> &Record {
        self.space().record(slot)
    }

    pub fn shift_to(&mut self, slot: Slot, to: Bounds) {
        let from = self.record(slot).bounds();
        if from != to {
            self.log.push((slot, from));
            self.put(slot, to);
        }
    }

    /// Puts a body where its walk has got to.
    pub fn commit(&mut self, walk: &Walk) {
        self.shift_to(walk.mover.slot, walk.at);
    }

    /// Takes back all but the first `kept` changes.
    pub fn undo(&mut self, kept: usize) {
        while self.log.len() > kept
            && let Some((slot, from)) = self.log.pop()
        {
            self.put(slot, from);
        }
    }

    fn put(&mut self, slot: Slot, to: Bounds) {
        match &mut self.target {
            Target::World(world) => world.bodies.shift_to(slot, to),
            Target::Trial(space, overlay) => overlay.shift_to(space.bodies, slot, to),
        }
    }
}

/// The bodies that some changes moved, each with its box before them.
#[derive(Clone, Debug, Default)]
pub(super) struct Origins {
    slots: SlotSet,
    boxes: Vec<Bounds>,
}

impl Origins {
    pub fn gather(&mut self, changes: &[(Slot, Bounds)], except: Slot) {
        self.slots.clear();
        self.boxes.clear();
        for &(slot, from) in changes {
            self.boxes
                .extend((slot != except && self.slots.insert(slot)).then_some(from));
        }
    }

    pub fn contains(&self, slot: Slot) -> bool {
        self.slots.contains(slot)
    }

    pub fn of(&self, slot: Slot) -> Option<Bounds> {
        self.slots.place(slot).map(|place| self.boxes[place])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Slot, Bounds)> {
        self.slots
            .members()
            .iter()
            .copied()
            .zip(self.boxes.iter().copied())
    }
}
