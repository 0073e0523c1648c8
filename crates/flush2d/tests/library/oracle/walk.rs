//! Moves, one unit step at a time.

use std::collections::BTreeSet;

use flush2d::{Axis, Blocker, BodyId, Motion, Path, Point, Report, Response, Side, Status, Vector};

use super::{Oracle, Sensed, Thing};

/// A [`Motion`] whose fields can be read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    pub by: Vector,
    pub response: Response,
    pub path: Path,
    pub bounces: u16,
    pub push: u32,
    pub carry: Option<Side>,
    pub assist: u32,
    pub drop_through: bool,
}

impl From<Order> for Motion {
    fn from(order: Order) -> Self {
        let motion = Self::by(order.by)
            .response(order.response)
            .path(order.path)
            .bounces(order.bounces);
        let motion = order
            .carry
            .map_or(motion, |side| motion.carry(side))
            .push(order.push)
            .assist(order.assist);
        if order.drop_through {
            motion.drop_through()
        } else {
            motion
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    pub at: Point,
    pub status: Status,
    /// Blocker, normal, position and contact point.
    pub hits: Vec<(Blocker, Vector, Point, Point)>,
    pub events: Vec<Sensed>,
    pub pushed: Vec<BodyId>,
    pub pinned: Vec<BodyId>,
    pub carried: Vec<BodyId>,
    pub shift: Vector,
}

impl From<Report<'_>> for Moved {
    fn from(report: Report) -> Self {
        Self {
            at: report.at(),
            status: report.status(),
            hits: report
                .hits()
                .iter()
                .map(|hit| (hit.blocker, hit.normal, hit.at, hit.point))
                .collect(),
            events: report
                .events()
                .iter()
                .map(|event| (event.kind, event.sensor, event.body))
                .collect(),
            pushed: report.pushed().to_vec(),
            pinned: report.pinned().to_vec(),
            carried: report.carried().to_vec(),
            shift: report.shift(),
        }
    }
}

fn side(axis: Axis, sign: i32) -> Side {
    Side::ALL
        .into_iter()
        .find(|side| side.axis() == axis && side.sign() == sign)
        .unwrap()
}

struct Walk {
    mover: Thing,
    order: Order,
    moved: Moved,
    blocked: [bool; 2],
    ended: bool,
    pushed_this_leg: BTreeSet<BodyId>,
}

impl Oracle {
    /// The axis of each unit step, in order.
    pub fn steps(&self, by: Vector) -> impl Iterator<Item = Axis> + use<> {
        let (first, second) = (self.first_axis, self.first_axis.other());
        let counts = [first, second].map(|axis| u128::from(by[axis].unsigned_abs()));
        let mut next = [1, 1];
        std::iter::from_fn(move || {
            // Step k of n is due at (2k - 1) / 2n.
            let first_is_due = (2 * next[0] - 1) * counts[1] <= (2 * next[1] - 1) * counts[0];
            let turn = match [0, 1].map(|turn| next[turn] <= counts[turn]) {
                [false, false] => return None,
                [true, true] => usize::from(!first_is_due),
                [first_has_steps, _] => usize::from(!first_has_steps),
            };
            next[turn] += 1;
            Some([first, second][turn])
        })
    }

    /// Moves a body, or casts a thing that has no handle. `taken` holds the riders already carried.
    pub fn walk(&mut self, mover: Thing, mut order: Order, taken: &mut BTreeSet<BodyId>) -> Moved {
        if order.carry.is_some() {
            (order.path, order.push) = (Path::Axes, u32::MAX);
        }
        // A straight move is one leg already.
        if order.push > 0 && order.path == Path::Line && order.by.x != 0 && order.by.y != 0 {
            let plain = self.clone().walk(mover, Order { push: 0, ..order }, taken);
            if plain
                .hits
                .iter()
                .any(|hit| self.pushable(&mover, hit.0).is_some())
            {
                order.path = Path::Axes;
            } else {
                order.push = 0;
            }
        }

        let before = self.things.clone();
        let riders = self.riders(&mover, order.carry, taken);
        let mut walk = Walk::new(mover, order);
        if order.path == Path::Line {
            walk.go(self, order.by);
        } else {
            for axis in [self.first_axis, self.first_axis.other()] {
                let start = walk.mover.rect.min()[axis];
                walk.pushed_this_leg.clear();
                walk.go(self, Vector::along(axis, order.by[axis]));
                walk.carry(self, &riders, axis, walk.mover.rect.min()[axis] - start);
            }
        }
        taken.extend(riders);

        let mut moved = Moved {
            at: walk.mover.rect.min(),
            ..walk.moved
        };
        if walk.ended && order.response == Response::AllOrNothing {
            self.things = before;
            moved = Moved {
                hits: moved.hits,
                pinned: moved.pinned,
                ..Walk::new(mover, order).moved
            };
        }
        moved.status = match walk.blocked {
            [false, false] if moved.shift == Vector::ZERO => Status::Free,
            [false, false] => Status::Slid,
            [true, false] if order.response == Response::Slide && order.by.y != 0 => Status::Slid,
            [false, true] if order.response == Response::Slide && order.by.x != 0 => Status::Slid,
            _ => Status::Blocked,
        };
        for list in [&mut moved.pushed, &mut moved.pinned, &mut moved.carried] {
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
            taken: BTreeSet::new(),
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

    fn pushable(&self, mover: &Thing, blocker: Blocker) -> Option<BodyId> {
        let Blocker::Body(id) = blocker else {
            return None;
        };
        (self.thing(id).pushers.0 & mover.filter.layer.0 != 0).then_some(id)
    }

    fn riders(
        &self,
        mover: &Thing,
        side: Option<Side>,
        taken: &BTreeSet<BodyId>,
    ) -> BTreeSet<BodyId> {
        let mut riders = BTreeSet::new();
        let mut bearers: Vec<(Thing, Side)> = side.map(|side| (*mover, side)).into_iter().collect();
        while let Some((bearer, side)) = bearers.pop() {
            for rider in self
                .blockers(&bearer, side, false)
                .into_iter()
                .filter_map(|on| self.pushable(mover, on))
            {
                if !taken.contains(&rider) && riders.insert(rider) {
                    bearers.push((self.thing(rider), side));
                }
            }
        }
        riders
    }
}

struct Tick<'a> {
    intents: &'a [(BodyId, Order, i32)],
    follow: bool,
    started: BTreeSet<usize>,
    taken: BTreeSet<BodyId>,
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
        self.done
            .push((place, oracle.walk(oracle.thing(id), order, &mut self.taken)));
    }

    fn leader(&self, oracle: &Oracle, id: BodyId, order: Order) -> Option<usize> {
        let check = oracle
            .clone()
            .walk(oracle.thing(id), order, &mut self.taken.clone());
        let first = check.hits.first()?.0;
        self.intents
            .iter()
            .position(|intent| Blocker::Body(intent.0) == first)
            .filter(|place| !self.started.contains(place))
    }
}

impl Walk {
    fn new(mover: Thing, order: Order) -> Self {
        let moved = Moved {
            at: mover.rect.min(),
            status: Status::Free,
            hits: Vec::new(),
            events: Vec::new(),
            pushed: Vec::new(),
            pinned: Vec::new(),
            carried: Vec::new(),
            shift: Vector::ZERO,
        };
        Self {
            mover,
            order,
            moved,
            blocked: [false; 2],
            ended: false,
            pushed_this_leg: BTreeSet::new(),
        }
    }

    fn go(&mut self, oracle: &mut Oracle, by: Vector) {
        let mut signs = Vector::new(by.x.signum(), by.y.signum());
        let mut was_blocked = [false; 2];
        for axis in oracle.steps(by) {
            if self.ended {
                return;
            }
            let step = side(axis, signs[axis]);
            let mut chain = self.chain(oracle, step);
            if chain.is_err() && (by.x == 0 || by.y == 0) && self.assist(oracle, step) {
                chain = Ok(Vec::new());
            }
            let repeats = std::mem::replace(&mut was_blocked[axis as usize], chain.is_err());
            let pinned = match chain {
                Ok(chain) => {
                    self.take_step(oracle, step, &chain);
                    continue;
                }
                Err(pinned) => pinned,
            };
            self.moved.pinned.extend(pinned);
            self.blocked[axis as usize] = true;
            if !repeats || self.order.response == Response::Bounce {
                self.hit(oracle, step);
            }
            match self.order.response {
                Response::Slide => {}
                Response::Bounce if self.order.bounces > 0 => {
                    self.order.bounces -= 1;
                    signs[axis] = -signs[axis];
                }
                _ => self.ended = true,
            }
        }
    }

    /// The bodies that take the step with the mover or, if it is blocked, those that are pinned.
    fn chain(&self, oracle: &Oracle, step: Side) -> Result<Vec<BodyId>, Vec<BodyId>> {
        let mut ahead = oracle.blockers(&self.mover, step, self.order.drop_through);
        if ahead
            .iter()
            .any(|&blocker| oracle.pushable(&self.mover, blocker).is_none())
        {
            return Err(Vec::new());
        }
        let (mut chain, mut pinned) = (Vec::new(), Vec::new());
        for depth in 1.. {
            let mut link: Vec<BodyId> = ahead
                .drain(..)
                .filter_map(|blocker| oracle.pushable(&self.mover, blocker))
                .collect();
            link.retain(|id| !chain.contains(id));
            if link.is_empty() {
                break;
            }
            if depth > self.order.push {
                return Err(pinned);
            }
            for &id in &link {
                let blockers = oracle.blockers(&oracle.thing(id), step, false);
                if blockers
                    .iter()
                    .any(|&blocker| oracle.pushable(&self.mover, blocker).is_none())
                {
                    pinned.push(id);
                }
                ahead.extend(blockers);
            }
            chain.extend(link);
        }
        if pinned.is_empty() {
            Ok(chain)
        } else {
            Err(pinned)
        }
    }

    fn take_step(&mut self, oracle: &mut Oracle, step: Side, chain: &[BodyId]) {
        self.mover.rect = self.mover.rect.shifted(step.vector());
        let movers = oracle.sensing(|oracle| {
            for thing in &mut oracle.things {
                if thing.id == self.mover.id || chain.contains(&thing.id.unwrap()) {
                    thing.rect = thing.rect.shifted(step.vector());
                }
            }
        });
        self.moved.events.extend(movers);
        self.moved.pushed.extend(chain);
        self.pushed_this_leg.extend(chain);
    }

    fn assist(&mut self, oracle: &mut Oracle, step: Side) -> bool {
        let most = std::mem::take(&mut self.order.assist) as i32;
        let is_clear = |aside: Side, shift: i32, toward: Side| {
            let shifted = Thing {
                rect: self.mover.rect.shifted(aside.vector() * shift),
                ..self.mover
            };
            oracle
                .blockers(&shifted, toward, self.order.drop_through)
                .is_empty()
        };
        let least = |aside| {
            (1..=most)
                .take_while(|shift| is_clear(aside, shift - 1, aside))
                .find(|&shift| is_clear(aside, shift, step))
        };
        let mut options: Vec<(i32, Side)> = [-1, 1]
            .map(|sign| side(step.axis().other(), sign))
            .into_iter()
            .filter_map(|aside| Some((least(aside)?, aside)))
            .collect();
        options.sort_by_key(|option| option.0);
        let (shift, aside) = match options[..] {
            [only] => only,
            [nearer, farther] if nearer.0 < farther.0 => nearer,
            _ => return false,
        };
        (0..shift).for_each(|_| self.take_step(oracle, aside, &[]));
        self.moved.shift = aside.vector() * shift;
        true
    }

    fn hit(&mut self, oracle: &Oracle, step: Side) {
        let blocker = oracle.blockers(&self.mover, step, self.order.drop_through)[0];
        let (ours, across) = (self.mover.rect, step.axis().other());
        let theirs = oracle.rect_of(blocker).unwrap_or(ours);
        let mut point = if step.sign() > 0 {
            ours.max()
        } else {
            ours.min()
        };
        point[across] = (ours.min()[across].max(theirs.min()[across])
            + ours.max()[across].min(theirs.max()[across]))
        .div_euclid(2);
        self.moved
            .hits
            .push((blocker, -step.vector(), ours.min(), point));
    }

    fn carry(&mut self, oracle: &mut Oracle, riders: &BTreeSet<BodyId>, axis: Axis, distance: i32) {
        let mut riders: Vec<BodyId> = riders.difference(&self.pushed_this_leg).copied().collect();
        riders.sort_by_key(|&id| {
            if distance > 0 {
                -oracle.thing(id).rect.max()[axis]
            } else {
                oracle.thing(id).rect.min()[axis]
            }
        });
        for id in riders {
            let rider = oracle.thing(id);
            let ride = oracle.walk(
                rider,
                Order {
                    by: Vector::along(axis, distance),
                    ..Order::default()
                },
                &mut BTreeSet::new(),
            );
            self.moved.events.extend(ride.events);
            if ride.at != rider.rect.min() {
                self.moved.carried.push(id);
            }
        }
    }
}
