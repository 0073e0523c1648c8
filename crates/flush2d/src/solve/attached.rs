//! Sensors that follow a body.

use alloc::vec::Vec;

use super::edit::{Edit, Origins};
use super::progress::Walk;
use super::space::Space;
use crate::geometry::Vector;
use crate::handles::BodyId;
use crate::report::{Event, Lists, Motion};

#[derive(Clone, Debug, Default)]
pub(super) struct Followers {
    /// Each sensor, and its parent's displacement.
    moves: Vec<(BodyId, Vector)>,
    /// The events between things that both moved, each with its place in the list.
    shared: Vec<(Event, usize)>,
    is_dropped: Vec<bool>,
}

impl Followers {
    /// Moves the sensors of the bodies that have moved, in spawn order, each along the line.
    pub fn follow(
        &mut self,
        world: &mut Edit,
        moved: &Origins,
        first_event: usize,
        lists: &mut Lists,
    ) {
        for (parent, from) in moved.iter().map(|(slot, from)| (world.record(slot), from)) {
            if parent.has_attached() && parent.bounds() != from {
                let by = parent.bounds().corner() - from.corner();
                self.moves.extend(
                    world
                        .space()
                        .bodies
                        .attached(parent.id)
                        .map(|sensor| (sensor, by)),
                );
            }
        }
        if self.moves.is_empty() {
            return;
        }
        self.moves.sort_unstable_by_key(|entry| entry.0);
        for (sensor, by) in self.moves.drain(..) {
            let space = world.space();
            let mut walk = Walk::new(&space, space.record(sensor.slot()), &Motion::by(by), lists);
            let hits = lists.hits.len();
            walk.go(&space, &space, by, lists);
            lists.hits.truncate(hits);
            world.commit(&walk);
        }
        self.cancel_shared(&world.space(), moved, first_event, lists);
    }

    /// A sensor and a body that travel together pass over each other only because one moves after the
    /// other. So of the events between two things that both moved, only the net change is kept.
    fn cancel_shared(&mut self, space: &Space, moved: &Origins, first: usize, lists: &mut Lists) {
        let has_moved = |id: BodyId| {
            space.bodies.get(id).is_ok_and(|record| {
                // A body may have been pushed one way and carried back.
                let slot = space.bodies.details(record).parent.unwrap_or(id).slot();
                moved
                    .of(slot)
                    .is_some_and(|from| from != space.record(slot).bounds())
            })
        };
        let events = lists.events[first..].iter().copied().zip(0..);
        self.shared.clear();
        self.shared
            .extend(events.filter(|(event, _)| has_moved(event.sensor) && has_moved(event.body)));
        self.shared
            .sort_unstable_by_key(|&(event, place)| (event.pair(), place));
        self.is_dropped.clear();
        self.is_dropped.resize(lists.events.len() - first, false);
        for pair in self.shared.chunk_by(|a, b| a.0.pair() == b.0.pair()) {
            pair[..pair.len() / 2 * 2]
                .iter()
                .for_each(|&(_, place)| self.is_dropped[place] = true);
        }
        let mut is_dropped = self.is_dropped.iter();
        lists
            .events
            .extract_if(first.., |_| is_dropped.next() == Some(&true))
            .for_each(drop);
    }
}
