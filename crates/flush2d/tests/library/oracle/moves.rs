//! Whole moves and steps.

use std::collections::BTreeSet;

use flush2d::{Blocker, BodyId, Path, Response, Status};

use super::solid::narrow;
use super::walk::{Walk, side};
use super::{Claims, Moved, Oracle, Order, Sensed, Thing};

impl Oracle {
    /// Moves a body, or casts a thing that has no handle.
    pub fn walk(&mut self, mover: Thing, mut order: Order, claims: &mut Claims) -> Moved {
        let (before, carries) = (self.things.clone(), order.carry != [None; 2]);
        if carries {
            order.push = u32::MAX;
        }
        let first = order
            .climb
            .map_or(self.first_axis, |climb| climb.up.axis().other());
        let legs = [first, first.other()]
            .into_iter()
            .filter(move |&axis| order.by[axis] != 0);
        let legs = legs.map(move |axis| {
            (
                side(axis, order.by[axis].signum()),
                order.by[axis].unsigned_abs(),
            )
        });
        let riders = self.riders(&mover, order, claims);

        let alone = |oracle: &mut Self, mover, path| {
            let mut walk = Walk::new(mover, order);
            if path == Path::Line && order.climb.is_none() {
                walk.go(oracle, order.by);
            } else {
                legs.clone()
                    .for_each(|(step, steps)| walk.go_leg(oracle, step, steps));
            }
            walk
        };
        let moves_others = |walk: &Walk| carries || (order.push > 0 && walk.met_pushable);
        let mut walk = alone(self, mover, order.path);
        if moves_others(&walk) {
            (walk, self.things) = (Walk::new(mover, order), before.clone());
            for (step, steps) in legs.clone() {
                if !walk.ended {
                    let before = self.things.clone();
                    walk.push_leg(self, step, steps);
                    walk.carry(self, &before, step.axis(), &riders, claims);
                }
            }
        }

        let repeat = |oracle: &mut Self, mover| {
            let is_in_legs = moves_others(&alone(&mut oracle.clone(), mover, order.path));
            alone(
                oracle,
                mover,
                if is_in_legs { Path::Axes } else { order.path },
            )
        };
        let loops = walk.moved.pushed.is_empty() && walk.loops(self, mover.rect.min(), repeat);
        let is_wedged = loops || walk.is_wedged(self, walk.mover.rect.min() - mover.rect.min());
        if is_wedged || (walk.ended && order.response == Response::AllOrNothing) {
            let Moved {
                hits,
                blocked,
                pinned,
                crushed,
                ..
            } = walk.moved;
            walk.moved = Moved {
                hits,
                blocked,
                pinned,
                crushed,
                ..Moved::staying(mover.rect.min())
            };
            (walk.mover, self.things) = (mover, before);
        } else if mover.id.is_some() {
            walk.settle(self, &before, &riders, claims);
            walk.follow(self, &before);
        }

        let is_slide = order.response == Response::Slide;
        let status = match walk.dropped {
            _ if is_wedged || walk.is_stalled => Status::Blocked,
            [false, false] if walk.was_turned => Status::Slid,
            [false, false] => Status::Free,
            [true, false] if is_slide && order.by.y != 0 => Status::Slid,
            [false, true] if is_slide && order.by.x != 0 => Status::Slid,
            _ => Status::Blocked,
        };
        let ground = order
            .climb
            .and_then(|climb| walk.ground(self, climb))
            .map(|ground| (ground.blocker, narrow(ground.touch.normal)));
        let mut moved = Moved {
            at: walk.mover.rect.min(),
            status,
            ground,
            ..walk.moved
        };
        for list in [
            &mut moved.pushed,
            &mut moved.pinned,
            &mut moved.crushed,
            &mut moved.carried,
        ] {
            list.sort();
            list.dedup();
        }
        moved
    }

    /// Returns the results in the order given, and the events in the order in which they came.
    pub fn step(
        &mut self,
        intents: &[(BodyId, Order, i32)],
        follow: bool,
    ) -> (Vec<Moved>, Vec<Sensed>) {
        let mut turns: Vec<usize> = (0..intents.len()).collect();
        turns.sort_by_key(|&place| (intents[place].2, intents[place].0));
        let mut tick = Tick {
            intents,
            follow,
            started: BTreeSet::new(),
            claims: Claims::new(),
            done: Vec::new(),
        };
        turns.into_iter().for_each(|place| tick.start(self, place));
        let events = tick
            .done
            .iter()
            .flat_map(|done| done.1.events.clone())
            .collect();
        tick.done.sort_by_key(|done| done.0);
        (tick.done.into_iter().map(|done| done.1).collect(), events)
    }
}

struct Tick<'a> {
    intents: &'a [(BodyId, Order, i32)],
    follow: bool,
    started: BTreeSet<usize>,
    claims: Claims,
    done: Vec<(usize, Moved)>,
}

impl Tick<'_> {
    fn start(&mut self, oracle: &mut Oracle, place: usize) {
        if !self.started.insert(place) {
            return;
        }
        let (id, order, _) = self.intents[place];
        while let Some(leader) = self
            .follow
            .then(|| self.leader(oracle, id, order))
            .flatten()
        {
            self.start(oracle, leader);
        }
        self.done.push((
            place,
            oracle.walk(oracle.thing(id), order, &mut self.claims),
        ));
    }

    fn leader(&self, oracle: &Oracle, id: BodyId, order: Order) -> Option<usize> {
        let check = oracle
            .clone()
            .walk(oracle.thing(id), order, &mut self.claims.clone());
        let first = check.hits.first()?.0;
        self.intents
            .iter()
            .position(|intent| Blocker::Body(intent.0) == first)
            .filter(|place| !self.started.contains(place))
    }
}
