//! Many casts at once. Each stage of a short cast is a loop of its own, so that the sums vectorise, few
//! branches are mispredicted and the cache misses overlap.

use alloc::vec::Vec;

use super::cast_times::{CastTimes, MISS, Time, cast_normal};
use super::gate::{Gate, Job, ShortCut};
use super::short_cast::cast_one;
use crate::bit_grid::{BitWindows, SetBits};
use crate::bodies::Kind;
use crate::columns::{BATCH_SIZE, Boxes, Column, Pairs, Worklist, items};
use crate::filter::Targets;
use crate::geometry::Vector;
use crate::handles::{Blocker, BodyId, Cell};
use crate::report::{Cast, Hit};
use crate::solve::{CastRequest, Space};

pub(crate) struct CastBatch {
    count: usize,
    from: Boxes,
    asked: Pairs<i32>,
    targets: Column<Targets>,
    /// 1 while the arrays below describe an item's cast. The rest are made one by one.
    simple: Column<u32>,
    /// As asked, or zero if that is too long to time.
    by: Pairs<i32>,
    /// The first cell under the cast, and later the one that it meets.
    cell: Pairs<u32>,
    /// The first stop known so far: when, the low bits of that, its body if it is no cell, its box, and the displacement before it.
    when: Column<Time>,
    low_bits: Column<u32>,
    body: Column<Option<BodyId>>,
    wall: Boxes,
    moved: Pairs<i32>,
}

impl CastBatch {
    pub fn new() -> Self {
        Self {
            count: 0,
            from: Boxes::default(),
            asked: Pairs::default(),
            targets: [Targets::default(); BATCH_SIZE],
            simple: [0; BATCH_SIZE],
            by: Pairs::default(),
            cell: Pairs::default(),
            when: [MISS; BATCH_SIZE],
            low_bits: [0; BATCH_SIZE],
            body: [None; BATCH_SIZE],
            wall: Boxes::default(),
            moved: Pairs::default(),
        }
    }

    /// Adds a cast, and says whether the batch is now full.
    #[inline(always)]
    pub fn add(&mut self, request: CastRequest) -> bool {
        let item = self.count % BATCH_SIZE;
        self.from.set(item, request.from);
        self.asked.set(item, request.by);
        self.targets[item] = request.targets;
        self.count += 1;
        self.count == BATCH_SIZE
    }

    /// Adds the results, and empties the batch.
    #[inline(never)]
    pub fn run(&mut self, gate: &Gate, space: &Space, casts: &mut Vec<Cast>) {
        if gate.admits(Job::Casts(self.count)) {
            let mut occupied = self.read_terrain(space);
            self.meet_cells(space, &mut occupied);
            self.meet_bodies(space);
            self.report(gate, space, casts);
            gate.count(ShortCut::CastBatch);
        } else {
            casts.extend(items(self.count).map(|item| self.cast_alone(gate, space, item)));
        }
        self.count = 0;
    }

    /// Returns the simple items that pass over any cell.
    #[inline(never)]
    fn read_terrain(&mut self, space: &Space) -> Worklist<SetBits> {
        let (grid, mut bit_windows, mut inside) =
            (space.terrain.grid(), BitWindows::default(), [0; BATCH_SIZE]);
        for item in items(self.count) {
            let asked: Vector = self.asked.get(item);
            let keep = -i32::from(CastTimes::can_time(asked));
            let by = Vector::new(asked.x & keep, asked.y & keep);
            let (first, bit_window, fits) = grid.bit_window(self.from.get(item).swept(by));
            self.by.set(item, by);
            self.moved.set(item, by);
            self.cell.set(item, [first.col, first.row]);
            self.wall.set(item, grid.cell_bounds(first));
            bit_windows.set(item, bit_window);
            (self.simple[item], inside[item]) = (keep as u32 & 1, u32::from(fits) & keep as u32);
        }
        (self.when, self.body) = ([MISS; BATCH_SIZE], [None; BATCH_SIZE]);
        let mut occupied = Worklist::new(SetBits::NONE);
        for item in items(self.count) {
            if inside[item] != 0
                && let Some(bits) = space.terrain.bits(
                    self.cell.get(item),
                    bit_windows.get(item),
                    self.targets[item].filter.mask,
                )
            {
                occupied.push_if(bits != SetBits::NONE, item, bits);
            } else {
                self.settle_outside(space, item);
            }
        }
        occupied
    }

    /// A short cast over open ground stays simple.
    #[inline(never)]
    fn settle_outside(&mut self, space: &Space, item: usize) {
        let (from, by) = (self.from.get(item), self.by.get(item));
        if !(space.terrain.grid().is_open(from.swept(by)) && CastRequest::is_short(from, by)) {
            self.simple[item] = 0;
            self.moved.set(item, Vector::ZERO);
        }
    }

    #[inline(never)]
    fn meet_cells(&mut self, space: &Space, occupied: &mut Worklist<SetBits>) {
        for (item, bits) in occupied.drain() {
            let times = self.times(space, item);
            let (when, place) = times.first_cell(self.wall.get(item), bits);
            let cell = self.cell.get::<Cell>(item).plus(place.0);
            self.cell.set(item, [cell.col, cell.row]);
            self.stop(item, &times, when);
        }
    }

    #[inline(never)]
    fn meet_bodies(&mut self, space: &Space) {
        let (grid, count, mut areas) = (space.terrain.grid(), self.count, Boxes::default());
        for item in items(count) {
            self.wall.set(item, grid.cell_bounds(self.cell.get(item)));
            areas.set(
                item,
                CastRequest::area_past(
                    self.from.get(item),
                    self.by.get(item),
                    self.moved.get(item),
                ),
            );
        }
        let has_sensors = space.bodies.count(Kind::Sensor) > 0
            && self.targets[items(count)]
                .iter()
                .any(|targets| targets.sensors);
        let sensors = space.bodies.levels(Kind::Sensor).filter(|_| has_sensors);
        for level in space.bodies.levels(Kind::Solid).chain(sensors) {
            space.bodies.overlapping_each(
                level,
                &areas,
                count,
                #[inline(always)]
                |item, other| {
                    let (times, targets) = (self.times(space, item), self.targets[item]);
                    if other.has_details() {
                        // A body at all marks the item for a second look.
                        (self.simple[item], self.body[item]) = (0, Some(other.id));
                    } else if (targets.sensors || !other.is_sensor())
                        && let Some(when) = times.meets(other.bounds(), times.end())
                        && times.is_stopped_by(other, when, &targets)
                        && when
                            < self.when[item]
                                + Time::from(self.body[item].is_none_or(|id| other.id < id))
                    {
                        self.body[item] = Some(other.id);
                        self.wall.set(item, other.bounds());
                        self.stop(item, &times, when);
                    }
                },
            );
        }
    }

    #[inline(never)]
    fn report(&self, gate: &Gate, space: &Space, casts: &mut Vec<Cast>) {
        // Each is written as a hit on a cell, and the rest are then put right, which takes no branch an item.
        let (start, mut others) = (casts.len(), Worklist::<()>::new(()));
        casts.extend(items(self.count).map(|item| {
            others.push_if(
                (self.when[item] == MISS) | self.body[item].is_some(),
                item,
                (),
            );
            let at = self.from.get(item).shifted(self.moved.get(item));
            let normal = cast_normal(self.by.get(item), self.low_bits[item]);
            let hit = Hit::of_boxes(
                Blocker::Cell(self.cell.get(item)),
                normal,
                at,
                self.wall.get(item),
            );
            Cast {
                at: hit.at,
                hit: Some(hit),
            }
        }));
        for (item, ()) in others.drain() {
            let cast = &mut casts[start + item];
            match (&mut cast.hit, self.body[item]) {
                _ if self.simple[item] == 0 => *cast = self.cast_alone(gate, space, item),
                (Some(hit), Some(body)) => hit.blocker = Blocker::Body(body),
                (hit, _) => *hit = None,
            }
        }
    }

    #[inline(always)]
    fn stop(&mut self, item: usize, times: &CastTimes, when: Time) {
        (self.when[item], self.low_bits[item]) = (when, when as u32);
        self.moved.set(item, times.moved(when.min(times.end())));
    }

    #[inline(always)]
    fn times(&self, space: &Space, item: usize) -> CastTimes {
        CastTimes::new(self.from.get(item), self.by.get(item), space.first_axis)
    }

    #[inline(never)]
    fn cast_alone(&self, gate: &Gate, space: &Space, item: usize) -> Cast {
        let request = CastRequest {
            from: self.from.get(item),
            by: self.asked.get(item),
            targets: self.targets[item],
        };
        cast_one(gate, space, &request)
    }
}
