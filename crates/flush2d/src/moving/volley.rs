//! Many casts at once. Each stage of a short cast is a loop of its own, so that the sums vectorise, few
//! branches are mispredicted and the cache misses overlap.

use alloc::vec::Vec;

use super::flight::{Flight, MISS, Time, beat, normal};
use super::{Blocker, Cast, Hit, Shot, Space};
use crate::bit_rows::{Marks, Sights};
use crate::bodies::Kind;
use crate::geometry::Bounds;
use crate::lanes::{Boxes, LANES, LEAST_LANES, Lanes, Pairs, Worklist, lanes};
use crate::{BodyId, Cell, Probe, Vector};

pub(crate) struct Volley {
    count: usize,
    from: Boxes,
    asked: Pairs<i32>,
    probe: Lanes<Probe>,
    /// 1 while the arrays below describe a lane's cast. The rest are made one by one.
    simple: Lanes<u32>,
    /// As asked, or zero if that is too long to time.
    by: Pairs<i32>,
    /// The first cell under the cast, and later the one that it meets.
    cell: Pairs<u32>,
    /// The first stop known so far: when, its beat, its body if it is no cell, its box, and the displacement before it.
    when: Lanes<Time>,
    beat: Lanes<u32>,
    body: Lanes<Option<BodyId>>,
    wall: Boxes,
    moved: Pairs<i32>,
}

impl Volley {
    pub fn new() -> Self {
        Self {
            count: 0,
            from: Boxes::default(),
            asked: Pairs::default(),
            probe: [Probe::default(); LANES],
            simple: [0; LANES],
            by: Pairs::default(),
            cell: Pairs::default(),
            when: [MISS; LANES],
            beat: [0; LANES],
            body: [None; LANES],
            wall: Boxes::default(),
            moved: Pairs::default(),
        }
    }

    /// Adds a cast, and says whether the volley is now full.
    #[inline(always)]
    pub fn load(&mut self, shot: Shot) -> bool {
        let lane = self.count % LANES;
        self.from.set(lane, shot.from);
        self.asked.set(lane, shot.by);
        self.probe[lane] = shot.probe;
        self.count += 1;
        self.count == LANES
    }

    /// Adds the results, and empties the volley.
    #[inline(never)]
    pub fn fire(&mut self, space: &Space, casts: &mut Vec<Cast>) {
        if self.count < LEAST_LANES {
            casts.extend(lanes(self.count).map(|lane| space.cast(&self.shot(lane))));
        } else {
            let mut marked = self.read_terrain(space);
            self.meet_cells(space, &mut marked);
            self.meet_bodies(space);
            self.report(space, casts);
        }
        self.count = 0;
    }

    /// Returns the simple lanes that pass over any cell.
    #[inline(never)]
    fn read_terrain(&mut self, space: &Space) -> Worklist<Marks> {
        let (grid, mut sights, mut inside) = (space.terrain.grid(), Sights::default(), [0; LANES]);
        for lane in lanes(self.count) {
            let asked: Vector = self.asked.get(lane);
            let keep = -i32::from(Shot::is_timeable(asked));
            let by = Vector::new(asked.x & keep, asked.y & keep);
            let (first, sight, fits) = grid.sight(self.from.get(lane).swept(by));
            self.by.set(lane, by);
            self.moved.set(lane, by);
            self.cell.set(lane, [first.col, first.row]);
            self.wall.set(lane, grid.cell_bounds(first));
            sights.set(lane, sight);
            (self.simple[lane], inside[lane]) = (keep as u32 & 1, u32::from(fits) & keep as u32);
        }
        (self.when, self.body) = ([MISS; LANES], [None; LANES]);
        let mut marked = Worklist::new(Marks::NONE);
        for lane in lanes(self.count) {
            if inside[lane] != 0
                && let Some(marks) = space.terrain.marks(
                    self.cell.get(lane),
                    sights.get(lane),
                    self.probe[lane].filter.mask,
                )
            {
                marked.push_if(marks != Marks::NONE, lane, marks);
            } else {
                self.settle_outside(space, lane);
            }
        }
        marked
    }

    /// A short cast over open ground stays simple.
    #[inline(never)]
    fn settle_outside(&mut self, space: &Space, lane: usize) {
        let (from, by) = (self.from.get(lane), self.by.get(lane));
        if !(space.terrain.grid().is_open(from.swept(by)) && Shot::is_short(from, by)) {
            self.simple[lane] = 0;
            self.moved.set(lane, Vector::ZERO);
        }
    }

    #[inline(never)]
    fn meet_cells(&mut self, space: &Space, marked: &mut Worklist<Marks>) {
        for (lane, marks) in marked.drain() {
            let flight = self.flight(space, lane);
            let (when, place) = flight.first_mark(self.wall.get(lane), marks);
            let cell = self.cell.get::<Cell>(lane).plus(place);
            self.cell.set(lane, [cell.col, cell.row]);
            self.stop(lane, &flight, when);
        }
    }

    #[inline(never)]
    fn meet_bodies(&mut self, space: &Space) {
        let (grid, count, mut areas) = (space.terrain.grid(), self.count, Boxes::default());
        for lane in lanes(count) {
            self.wall.set(lane, grid.cell_bounds(self.cell.get(lane)));
            areas.set(
                lane,
                Shot::area_past(self.from.get(lane), self.by.get(lane), self.moved.get(lane)),
            );
        }
        let has_sensors = space.bodies.count(Kind::Sensor) > 0
            && self.probe[lanes(count)].iter().any(|probe| probe.sensors);
        let sensors = space.bodies.levels(Kind::Sensor).filter(|_| has_sensors);
        for level in space.bodies.levels(Kind::Solid).chain(sensors) {
            space.bodies.overlapping_each(
                level,
                &areas,
                count,
                #[inline(always)]
                |lane, other| {
                    let (flight, probe) = (self.flight(space, lane), self.probe[lane]);
                    if (probe.sensors || !other.sensor)
                        && let Some(when) =
                            flight.stop_before((self.when[lane], self.body[lane]), other, probe)
                    {
                        self.body[lane] = Some(other.id);
                        self.wall.set(lane, other.bounds());
                        self.stop(lane, &flight, when);
                    }
                },
            );
        }
    }

    #[inline(never)]
    fn report(&self, space: &Space, casts: &mut Vec<Cast>) {
        let (mut ends, mut normals, mut points) =
            (Pairs::default(), Pairs::default(), Pairs::default());
        for lane in lanes(self.count) {
            let at: Bounds = self.from.get(lane).shifted(self.moved.get(lane));
            ends.set(lane, at.corner());
            normals.set(
                lane,
                normal(self.by.get(lane), space.first_axis, self.beat[lane]),
            );
            points.set(lane, at.contact(self.wall.get(lane)));
        }
        // Each is written as a hit on a cell, and the rest are then put right, which takes no branch a lane.
        let (start, mut others) = (casts.len(), Worklist::<()>::new(()));
        casts.extend(lanes(self.count).map(|lane| {
            others.push_if(
                (self.when[lane] == MISS) | self.body[lane].is_some(),
                lane,
                (),
            );
            let (blocker, at) = (Blocker::Cell(self.cell.get(lane)), ends.get(lane));
            let hit = Hit {
                blocker,
                normal: normals.get(lane),
                at,
                point: points.get(lane),
            };
            Cast { at, hit: Some(hit) }
        }));
        for (lane, ()) in others.drain() {
            let cast = &mut casts[start + lane];
            match (&mut cast.hit, self.body[lane]) {
                _ if self.simple[lane] == 0 => *cast = space.cast(&self.shot(lane)),
                (Some(hit), Some(body)) => hit.blocker = Blocker::Body(body),
                (hit, _) => *hit = None,
            }
        }
    }

    #[inline(always)]
    fn stop(&mut self, lane: usize, flight: &Flight, when: Time) {
        (self.when[lane], self.beat[lane]) = (when, beat(when));
        self.moved.set(lane, flight.moved(when));
    }

    #[inline(always)]
    fn flight(&self, space: &Space, lane: usize) -> Flight {
        Flight::new(self.from.get(lane), self.by.get(lane), space.first_axis)
    }

    #[inline(always)]
    fn shot(&self, lane: usize) -> Shot {
        Shot {
            from: self.from.get(lane),
            by: self.asked.get(lane),
            probe: self.probe[lane],
        }
    }
}
