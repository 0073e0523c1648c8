//! Random operations on a world and on the oracle, which must agree after each.

use std::collections::BTreeMap;

use flush2d::{
    Blocker, Body, BodyId, Buffer, Error, Layers, Outside, Probe, Rect, Response, Shape, Side,
    Status, Step, Vector, World,
};

use crate::oracle::solid::{Solid, narrow, pair};
use crate::oracle::{Claims, Moved, Oracle, Order, Sensed, Thing};
use crate::scenery::{Scenery, seeds};

pub struct Pair {
    pub scenery: Scenery,
    pub world: World,
    pub oracle: Oracle,
    seed: u64,
    buffer: Buffer,
    step: Step,
    /// How often each kind of result came up, to show that the test reaches it.
    seen: BTreeMap<&'static str, u32>,
}

impl Pair {
    pub fn new(seed: u64) -> Self {
        Self::peopled(seed, Scenery::new(seed))
    }

    pub fn peopled(seed: u64, mut scenery: Scenery) -> Self {
        let world = scenery.world();
        let mut pair = Self::of(seed, scenery, world);
        (0..pair.scenery.pick(&[4, 12, 30])).for_each(|_| pair.spawn());
        pair
    }

    /// The world must have no bodies yet.
    pub fn of(seed: u64, scenery: Scenery, world: World) -> Self {
        let oracle = Oracle::of(&world);
        Self {
            scenery,
            world,
            oracle,
            seed,
            buffer: Buffer::new(),
            step: Step::new(),
            seen: BTreeMap::new(),
        }
    }

    pub fn act(&mut self) {
        let Some(thing) = self.scenery.rng.choice(&self.oracle.things).copied() else {
            return self.spawn();
        };
        match self.scenery.rng.u32(..20) {
            0 => self.spawn(),
            1 => self.change(thing),
            2 => self.set_cell(),
            3 | 4 => self.cast(),
            5 if !thing.fixed => self.query(thing),
            6 | 7 => self.tick(),
            8 if self.scenery.varies(1) => self.nearest_free(),
            _ if thing.fixed => assert_eq!(
                self.world.go(thing.id.unwrap(), (1, 0)),
                Err(Error::FixedBody(thing.id.unwrap()))
            ),
            _ => {
                let order = self.scenery.order();
                self.walk(thing, order);
            }
        }
    }

    /// The same events, the same bodies, and no forbidden overlap.
    fn agree(&mut self, events: &[Sensed]) {
        let queued: Vec<Sensed> = self
            .world
            .drain_events()
            .map(|event| (event.kind, event.sensor, event.body, event.cell))
            .collect();
        assert_eq!(queued, events, "seed {}", self.seed);
        assert_eq!(self.world.body_count(), self.oracle.things.len());
        for thing in &self.oracle.things {
            assert_eq!(
                Thing::of(thing.id, self.world.body(thing.id.unwrap()).unwrap()),
                *thing,
                "seed {}",
                self.seed
            );
            assert_eq!(self.oracle.overlaps(thing), [], "seed {}", self.seed);
        }
    }

    fn verdict(&self, thing: &Thing) -> Result<(), Error> {
        self.oracle
            .overlaps(thing)
            .first()
            .map_or(Ok(()), |&blocker| Err(Error::Blocked(blocker)))
    }

    fn spawn(&mut self) {
        let body = self.scenery.body();
        let parent = self
            .scenery
            .varies(8)
            .then(|| self.scenery.rng.choice(&self.oracle.things))
            .flatten()
            .filter(|_| !body.is_fixed());
        self.add(parent.map_or(body, |parent| body.attached_to(parent.family().unwrap())));
    }

    pub fn add(&mut self, body: Body) -> Option<BodyId> {
        let spawned = self.world.spawn(body);
        assert_eq!(
            spawned.map(drop),
            self.verdict(&Thing::of(None, body)),
            "seed {}",
            self.seed
        );
        let events = self.oracle.sensing(|oracle| {
            oracle
                .things
                .extend(spawned.map(|id| Thing::of(Some(id), body)))
        });
        self.agree(&events);
        spawned.ok()
    }

    fn change(&mut self, thing: Thing) {
        let id = thing.id.unwrap();
        let (rect, filter) = (self.scenery.rect(), self.scenery.filter());
        let kind = self.scenery.rng.u32(..5);
        let (outcome, wanted) = match kind {
            3 => {
                let body = self.scenery.body();
                let parent = self.scenery.rng.choice(&self.oracle.things).unwrap();
                let body = if self.scenery.varies(4) {
                    body.attached_to(parent.id.unwrap())
                } else {
                    body
                };
                let has_attached = self
                    .oracle
                    .things
                    .iter()
                    .any(|other| other.parent == thing.id);
                let outcome = self.world.set_body(id, body);
                if body.parent().is_some()
                    && (parent.id == thing.id
                        || parent.parent.is_some()
                        || has_attached
                        || body.is_fixed())
                {
                    assert_eq!(outcome, Err(Error::BadAttachment), "seed {}", self.seed);
                    return self.agree(&[]);
                }
                (outcome, Some(Thing::of(thing.id, body)))
            }
            0 => {
                let shape = self.scenery.shape(rect.size());
                let outcome = if shape == thing.shape {
                    self.world.place(id, rect)
                } else {
                    self.world.set_shape(id, rect, shape)
                };
                (
                    outcome,
                    Some(Thing {
                        rect,
                        shape,
                        ..thing
                    }),
                )
            }
            2 => {
                let one_way = self.scenery.one_in(2).then(|| self.scenery.side());
                (
                    self.world.set_one_way(id, one_way),
                    Some(Thing { one_way, ..thing }),
                )
            }
            1 => (
                self.world.set_filter(id, filter),
                Some(Thing { filter, ..thing }),
            ),
            _ => (self.world.remove(id).map(drop), None),
        };
        let anchor = if kind == 3 { Rect::center } else { Rect::min };
        let by = wanted.map_or(Vector::ZERO, |wanted| {
            anchor(wanted.rect) - anchor(thing.rect)
        });
        let mut attached = self
            .oracle
            .things
            .iter()
            .filter(|sensor| sensor.parent == thing.id);
        let is_in_range =
            attached.all(|sensor| self.oracle.overlaps(&sensor.shifted(by)).is_empty());
        assert_eq!(
            outcome,
            wanted
                .map_or(Ok(()), |wanted| self.verdict(&wanted))
                .and(is_in_range.then_some(()).ok_or(Error::OutOfRange)),
            "seed {}",
            self.seed
        );
        let events = self.oracle.sensing(|oracle| match (outcome, wanted) {
            (Ok(()), Some(wanted)) => {
                *oracle.thing_mut(id) = wanted;
                oracle
                    .things
                    .iter_mut()
                    .filter(|sensor| sensor.parent == thing.id)
                    .for_each(|sensor| *sensor = sensor.shifted(by));
            }
            (Ok(()), None) => oracle
                .things
                .retain(|other| other.id != thing.id && other.parent != thing.id),
            (Err(_), _) => {}
        });
        self.agree(&events);
    }

    fn set_cell(&mut self) {
        let Some(place) = self.scenery.rng.choice(0..self.oracle.cells.len()) else {
            return;
        };
        let mut changed = self.oracle.clone();
        changed.cells[place].2 = self.scenery.material();
        let victim = changed
            .things
            .iter()
            .find(|thing| !changed.overlaps(thing).is_empty());
        let expected = victim.map_or(Ok(()), |thing| {
            Err(Error::Blocked(Blocker::Body(thing.id.unwrap())))
        });
        assert_eq!(
            self.world
                .set_cell(changed.cells[place].0, changed.cells[place].2),
            expected,
            "seed {}",
            self.seed
        );
        let events = self.oracle.sensing(|oracle| {
            if expected.is_ok() {
                *oracle = changed
            }
        });
        self.agree(&events);
    }

    pub fn walk(&mut self, thing: Thing, order: Order) -> Moved {
        let id = thing.id.unwrap();
        let checked = Moved::from(self.world.check(id, order, &mut self.buffer).unwrap());
        let expected = self.oracle.walk(thing, order, &mut Claims::new());
        assert_eq!(
            checked.like(&expected),
            expected,
            "seed {}: check of {thing:?} {order:?}",
            self.seed
        );
        let moved =
            Moved::from(self.world.move_by(id, order, &mut self.buffer).unwrap()).like(&expected);
        assert_eq!(moved, expected, "seed {}: {thing:?} {order:?}", self.seed);
        self.agree(&expected.events);
        for (kind, happened) in [
            ("free", moved.status == Status::Free),
            ("slid", moved.status == Status::Slid),
            ("blocked", moved.status == Status::Blocked),
            ("three hits", moved.hits.len() > 2),
            ("edge", moved.hits.iter().any(|hit| hit.0 == Blocker::Edge)),
            ("events", moved.events.len() > 1),
            ("chain", moved.pushed.len() > 1),
            ("pinned", !moved.pinned.is_empty()),
            ("carried", !moved.carried.is_empty()),
            ("shift", moved.shift != Vector::ZERO),
        ] {
            *self.seen.entry(kind).or_default() += u32::from(happened);
        }
        for (kind, happened) in [
            (
                "slanted",
                moved.hits.iter().any(|hit| hit.1.x != 0 && hit.1.y != 0),
            ),
            ("ground", moved.ground.is_some()),
            ("crushed", !moved.crushed.is_empty()),
            (
                "climbing push",
                order.climb.is_some() && !moved.pushed.is_empty(),
            ),
            (
                "cell event",
                moved.events.iter().any(|event| event.3.is_some()),
            ),
        ] {
            if self.scenery.varies(1) {
                *self.seen.entry(kind).or_default() += u32::from(happened);
            }
        }
        moved
    }

    fn tick(&mut self) {
        let scenery = &mut self.scenery;
        // A common heading makes convoys.
        let (common, follow, ranked) = (scenery.order(), scenery.one_in(2), scenery.one_in(2));
        let mut intents: Vec<(BodyId, Order, i32)> = Vec::new();
        for thing in self.oracle.things.iter().filter(|thing| !thing.fixed) {
            let order = if scenery.one_in(2) {
                common
            } else {
                scenery.order()
            };
            let priority = if ranked { scenery.rng.i32(-1..2) } else { 0 };
            intents.extend((!scenery.one_in(4)).then_some((thing.id.unwrap(), order, priority)));
        }
        if scenery.one_in(2) {
            scenery.rng.shuffle(&mut intents);
        }
        self.run_step(intents, follow);
    }

    fn run_step(&mut self, intents: Vec<(BodyId, Order, i32)>, follow: bool) {
        self.step.clear();
        self.step.set_follow(follow);
        intents
            .iter()
            .for_each(|&(id, order, priority)| self.step.add_with_priority(id, order, priority));
        self.world.step(&mut self.step).unwrap();
        let (expected, events) = self.oracle.step(&intents, follow);
        assert_eq!(self.step.reports().len(), expected.len());
        for ((report, expected), intent) in self.step.reports().zip(expected).zip(intents) {
            assert_eq!(
                self.step.report(intent.0).map(Moved::from),
                Some(Moved::from(report))
            );
            assert_eq!(
                Moved::from(report).like(&expected),
                expected,
                "seed {}: {intent:?}",
                self.seed
            );
        }
        self.agree(&events);
    }

    /// A box, a probe, and the same as a thing.
    fn probe(&mut self) -> (Probe, Thing) {
        let (rect, filter, sees_sensors) = (
            self.scenery.rect(),
            self.scenery.filter(),
            self.scenery.one_in(2),
        );
        let shape = self.scenery.shape(rect.size());
        let except = self
            .scenery
            .varies(3)
            .then(|| self.scenery.rng.choice(&self.oracle.things)?.family())
            .flatten();
        let probe = except
            .into_iter()
            .fold(filter.with_shape(shape), Probe::except);
        let thing = Thing {
            sees_sensors,
            parent: except,
            ..Thing::of(None, Body::new(rect).with_filter(filter).with_shape(shape))
        };
        (
            if sees_sensors {
                probe.with_sensors()
            } else {
                probe
            },
            thing,
        )
    }

    fn cast(&mut self) {
        let ((probe, thing), by, seed) = (self.probe(), self.scenery.displacement(), self.seed);
        let (rect, inside) = (thing.rect, self.oracle.overlaps(&thing));
        let cast = self.world.cast(rect, by, probe).unwrap();
        assert_eq!(
            self.world.blocker_in(rect, probe),
            Ok(inside.first().copied()),
            "seed {seed}"
        );
        if let Some(&blocker) = inside.first() {
            let hit = cast.hit.unwrap();
            assert_eq!(
                (cast.at, hit.blocker, hit.normal),
                (rect.min(), blocker, Vector::ZERO),
                "seed {seed}"
            );
        } else {
            let order = Order {
                by,
                response: Response::Stop,
                ..Order::default()
            };
            let expected = self.oracle.walk(thing, order, &mut Claims::new());
            let hits = Vec::from_iter(
                cast.hit
                    .map(|hit| (hit.blocker, hit.normal, hit.at, hit.point)),
            );
            assert_eq!(
                Moved {
                    at: cast.at,
                    hits,
                    ..expected.clone()
                }
                .like(&expected),
                expected,
                "seed {seed}"
            );
            if let Some(hit) = cast.hit {
                let solids = self
                    .oracle
                    .other(hit.blocker)
                    .map(|other| other.solid())
                    .into_iter()
                    .chain([thing.shifted(hit.at - rect.min()).solid()]);
                assert!(
                    { solids }.all(|solid| solid.is_within(&Solid::point(pair(hit.point)), 2)),
                    "seed {seed}: {hit:?}"
                );
            }
        }

        let mut expected: Vec<_> = inside
            .iter()
            .map(|&blocker| (blocker, Vector::ZERO, rect.min()))
            .collect();
        let mut ghost = thing;
        for axis in self.oracle.steps(by) {
            if expected.iter().any(|hit| hit.0 == Blocker::Edge) {
                break;
            }
            let step = Side::ALL
                .into_iter()
                .find(|side| side.vector() == Vector::along(axis, by[axis].signum()))
                .unwrap();
            for contact in self.oracle.contacts(&ghost, step, false) {
                if expected.iter().all(|hit| hit.0 != contact.blocker) {
                    expected.push((
                        contact.blocker,
                        narrow(contact.touch.normal),
                        ghost.rect.min(),
                    ));
                }
            }
            ghost = ghost.shifted(step.vector());
        }
        let mut hits = Vec::new();
        self.world.cast_all(rect, by, probe, &mut hits).unwrap();
        assert_eq!(
            Vec::from_iter(hits.iter().map(|hit| (hit.blocker, hit.normal, hit.at))),
            expected,
            "seed {seed}"
        );
    }

    fn nearest_free(&mut self) {
        let ((probe, thing), within) = (self.probe(), self.scenery.rng.i32(0..9));
        let mut shifts: Vec<_> = (-within..=within)
            .flat_map(|y| (-within..=within).map(move |x| Vector::new(x, y)))
            .collect();
        shifts.retain(|by| by.x * by.x + by.y * by.y <= within * within);
        shifts.sort_by_key(|by| by.x * by.x + by.y * by.y);
        let expected = shifts
            .into_iter()
            .map(|by| thing.shifted(by))
            .find(|thing| self.oracle.overlaps(thing).is_empty());
        assert_eq!(
            self.world.nearest_free(thing.rect, within as u32, probe),
            Ok(expected.map(|thing| thing.rect.min())),
            "seed {}",
            self.seed
        );
    }

    fn query(&mut self, thing: Thing) {
        let mut found = vec![Blocker::Edge];
        let (id, side) = (thing.id.unwrap(), self.scenery.side());
        self.world.touching(id, side, &mut found).unwrap();
        assert_eq!(
            found,
            self.oracle.blockers(&thing, side, false),
            "seed {}",
            self.seed
        );
        assert_eq!(self.world.is_touching(id, side), Ok(!found.is_empty()));

        let (rect, mask) = (
            self.scenery.rect(),
            self.scenery.pick(&[Layers::ALL, Layers(2)]),
        );
        self.world.query_rect(rect, mask, &mut found).unwrap();
        assert_eq!(found, self.oracle.query(rect, mask), "seed {}", self.seed);

        let (from, to) = (self.scenery.point(), self.scenery.point());
        let mut dot = Rect::new(from.x, from.y, 1, 1);
        let mut expected = self.oracle.query(dot, mask);
        self.world.query_point(from, mask, &mut found).unwrap();
        assert_eq!(found, expected, "seed {}", self.seed);
        for axis in self.oracle.steps(to - from) {
            dot = dot.shifted(Vector::along(axis, (to - from)[axis].signum()));
            let new: Vec<Blocker> = self
                .oracle
                .query(dot, mask)
                .into_iter()
                .filter(|met| !expected.contains(met))
                .collect();
            expected.extend(new);
        }
        self.world
            .query_segment(from, to, mask, &mut found)
            .unwrap();
        assert_eq!(found, expected, "seed {}", self.seed);
    }
}

fn assert_operations_match(scenery: fn(u64) -> Scenery, count: u64) {
    let mut seen = BTreeMap::new();
    for seed in seeds(count) {
        let mut pair = Pair::peopled(seed, scenery(seed));
        pair.seen = seen;
        (0..40).for_each(|_| pair.act());
        seen = pair.seen;
    }
    assert!(
        seen.values().all(|&count| count >= 100),
        "a kind of result is too rare to be tested: {seen:?}"
    );
}

#[test]
fn every_operation_on_boxes_matches_the_oracle_and_keeps_the_invariant() {
    assert_operations_match(Scenery::new, 1500);
}

#[test]
fn every_operation_on_shapes_matches_the_oracle_and_keeps_the_invariant() {
    assert_operations_match(Scenery::varied, 2500);
}

#[test]
fn a_sensor_whose_parent_is_pushed_and_carried_back_keeps_its_events() {
    let mut pair = Pair::peopled(36406, Scenery::varied(36406));
    (0..40).for_each(|_| pair.act());
}

#[test]
fn displacements_up_to_the_limits_of_i32_keep_the_order_of_steps() {
    let mut tested = 0;
    for seed in seeds(900) {
        let mut pair = Pair::peopled(
            seed,
            if seed % 3 == 0 {
                Scenery::varied(seed)
            } else {
                Scenery::new(seed)
            },
        );
        // Walls and a response that ends the move keep the oracle's loop short.
        let walled = pair.world.terrain().outside() == Outside::Solid;
        for place in 0..if walled { pair.oracle.things.len() } else { 0 } {
            let thing = pair.oracle.things[place];
            let scenery = &mut pair.scenery;
            let mut huge = || {
                let any = scenery.rng.i32(..);
                scenery.pick(&[any, any, i32::MIN, i32::MAX, i32::MAX - 1])
            };
            let by = Vector::new(huge(), huge());
            let response = scenery.pick(&[Response::Stop, Response::Bounce]);
            if !thing.sensor && !thing.fixed {
                pair.walk(
                    thing,
                    Order {
                        by,
                        response,
                        bounces: 5,
                        ..Order::default()
                    },
                );
                tested += 1;
            }
        }
    }
    assert!(tested > 500);
}

#[test]
fn hundreds_of_bodies_coming_and_going_match_the_oracle() {
    for seed in seeds(3) {
        let mut pair = Pair::new(seed);
        pair.scenery = (seed * 100..)
            .map(Scenery::new)
            .find(|scenery| scenery.region.w > 100)
            .unwrap();
        pair.world = World::new();
        pair.oracle = Oracle::of(&pair.world);
        while pair.oracle.things.len() < 600 {
            let body = Body::new(pair.scenery.rect());
            pair.oracle
                .things
                .extend(pair.world.spawn(body).map(|id| Thing::of(Some(id), body)));
        }
        // The index grows and then shrinks several times.
        while pair.oracle.things.len() > 3 {
            for _ in 0..pair.oracle.things.len() / 6 + 1 {
                let gone = pair
                    .oracle
                    .things
                    .remove(pair.scenery.rng.usize(..pair.oracle.things.len()));
                pair.world.remove(gone.id.unwrap()).unwrap();
            }
            for _ in 0..8 {
                let thing = *pair.scenery.rng.choice(&pair.oracle.things).unwrap();
                let order = pair.scenery.order();
                pair.walk(thing, order);
                pair.query(pair.oracle.thing(thing.id.unwrap()));
            }
        }
    }
}

#[test]
fn crowds_of_like_bodies_making_short_slides_match_the_oracle() {
    for seed in seeds(120) {
        let mut pair = Pair::new(seed);
        let size = Vector::new(pair.scenery.rng.i32(1..5), pair.scenery.rng.i32(1..5));
        for _ in 0..pair.scenery.pick(&[20, 100]) {
            let corner = pair.scenery.point();
            let body = Body::new(Rect::new(
                corner.x,
                corner.y,
                size.x - pair.scenery.pick(&[0, 0, 0, 1]),
                size.y,
            ))
            .pushable_by(Layers::ALL);
            let spawned = pair.world.spawn(body).map(|id| Thing::of(Some(id), body));
            let events = pair.oracle.sensing(|oracle| oracle.things.extend(spawned));
            pair.agree(&events);
        }
        if pair.scenery.one_in(2) {
            // With one size of body left, the step takes its quickest way.
            for other in pair
                .oracle
                .things
                .extract_if(.., |thing| thing.rect.size() != size || thing.sensor)
            {
                pair.world.remove(other.id.unwrap()).unwrap();
            }
            drop(pair.world.drain_events());
        }
        for _ in 0..6 {
            let scenery = &mut pair.scenery;
            let mut intent = |thing: &Thing| {
                let by = Vector::new(scenery.rng.i32(-3..4), scenery.rng.i32(-3..4));
                (
                    thing.id.unwrap(),
                    Order {
                        by,
                        push: scenery.one_in(150).into(),
                        ..Order::default()
                    },
                    0,
                )
            };
            let intents = pair.oracle.things.iter().map(&mut intent).collect();
            pair.run_step(intents, false);
        }
    }
}

#[test]
fn bodies_that_are_the_first_over_a_seam_of_the_index_block_the_rest_of_their_step() {
    // Boxes of 4 have cells of 4, so the seams nearest the origin lie here.
    for (seam, way) in [(-256 * 4, -1), (768 * 4, 1)] {
        for seed in seeds(20) {
            let mut pair = Pair::of(seed, Scenery::new(seed), World::new());
            for row in 0..40 {
                let x = if way < 0 { seam } else { seam - 1 };
                pair.add(Body::new(Rect::new(x, row * 5, 4, 4)));
            }
            let scenery = &mut pair.scenery;
            let intents = pair.oracle.things.iter().map(|thing| {
                let by = Vector::new(way * scenery.rng.i32(0..3), scenery.rng.i32(-2..3));
                let order = Order {
                    by,
                    ..Order::default()
                };
                (thing.id.unwrap(), order, 0)
            });
            let intents = intents.collect();
            pair.run_step(intents, false);
        }
    }
}

/// Boxes in columns or rows that touch, on a floor. Most are pushable, and a few span two columns.
fn piled(seed: u64, most_wide: i32) -> Pair {
    let mut pair = Pair::of(seed, Scenery::varied(seed), World::new());
    let mut rects: Vec<Rect> = Vec::new();
    for place in 0..24 {
        let scenery = &mut pair.scenery;
        let width = if scenery.one_in(6) {
            most_wide
        } else {
            scenery.pick(&[3, 3, 4])
        };
        rects.extend((!scenery.one_in(10)).then_some(Rect::new(
            place % 6 * 4,
            place / 6 * -4,
            width,
            4,
        )));
    }
    if pair.scenery.one_in(2) {
        pair.scenery.rng.shuffle(&mut rects);
    }
    pair.add(Body::new(Rect::new(0, 4, 20, 4)).fixed());
    for rect in rects {
        let (scenery, body) = (&mut pair.scenery, Body::new(rect));
        let pushable = body.pushable_by(Layers::ALL);
        let odd = [
            body,
            pushable.with_shape(Shape::rounded(1)),
            pushable.with_one_way(Side::NegY),
        ];
        let body = if scenery.one_in(12) {
            scenery.pick(&odd)
        } else {
            pushable
        };
        pair.add(body);
    }
    pair
}

#[test]
fn stacks_that_push_without_limit_match_the_oracle_through_every_change() {
    let mut pinned = 0;
    for seed in seeds(150) {
        let mut pair = piled(seed, 6);
        let fall = Order {
            by: Vector::new(0, 2),
            push: u32::MAX,
            ..Order::default()
        };
        for _ in 0..60 {
            match pair.scenery.rng.choice(&pair.oracle.things).copied() {
                Some(thing) if !thing.fixed && !pair.scenery.one_in(10) => {
                    pinned += pair.walk(thing, fall).pinned.len();
                }
                _ => pair.act(),
            }
        }
    }
    assert!(pinned > 2000, "{pinned}");
}

#[test]
fn wide_bodies_that_follow_whole_rows_match_the_oracle() {
    for seed in seeds(400) {
        let mut pair = piled(seed, 23);
        for _ in 0..3 {
            let scenery = &mut pair.scenery;
            let common = Order {
                by: Vector::new(scenery.rng.i32(-1..2), scenery.pick(&[-3, -1, 2])),
                ..Order::default()
            };
            let movers = pair.oracle.things.iter().filter(|thing| !thing.fixed);
            let intents = movers.map(|thing| {
                let order = if scenery.one_in(8) {
                    scenery.order()
                } else {
                    common
                };
                (thing.id.unwrap(), order, -thing.rect.w)
            });
            let intents = intents.collect();
            pair.run_step(intents, true);
        }
    }
}
