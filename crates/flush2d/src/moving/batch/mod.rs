//! A step's moves, a batch at a time.
//!
//! How terrain stops a short slide does not depend on the order of moving, so that is worked out for
//! the whole batch first, a field to an array, in loops that vectorise and whose cache misses
//! overlap. Then the bodies go in turn, and most need only see that no other body is near.

mod turns;

use super::glide::Glide;
use super::haul::Yard;
use super::report::{Lists, Outcome, Span};
use super::step::Intent;
use super::{Blocker, Buffer, Hit, Motion, Space, Status};
use crate::bodies::{Level, Sight, Slot};
use crate::geometry::{Bounds, PerAxis};
use crate::terrain::Quad;
use crate::{Axis, Cell, Layers, Point, Terrain, Vector};

pub(super) const LANES: usize = 64;

type Lanes<T> = [T; LANES];

/// Below this many bodies, the index is in the cache already.
const LARGE_WORLD: usize = 32_768;

pub(super) struct Batch<'a> {
    /// Only bodies of this solid level go the quick way.
    level: u8,
    motions: &'a [Motion],
    /// 1 while a lane's move is a slide that the arrays describe.
    simple: Lanes<u32>,
    /// 1 if, besides, `achieved` is sure to be right unless a body is in the way.
    settled: Lanes<u32>,
    slot: Lanes<Slot>,
    mask: Lanes<Layers>,
    min: PerAxis<Lanes<i32>>,
    max: PerAxis<Lanes<i32>>,
    by: PerAxis<Lanes<i32>>,
    first_cell: PerAxis<Lanes<u32>>,
    line: PerAxis<Lanes<i32>>,
    solid: Lanes<u32>,
    achieved: PerAxis<Lanes<i32>>,
    sight_bytes: [Lanes<u32>; 2],
    sight_columns: Lanes<u32>,
    sight_rows: Lanes<u32>,
    own_bit: Lanes<u32>,
    status: Lanes<Status>,
    first_hit: Lanes<u32>,
}

#[inline(always)]
fn pair<T: Copy>(field: &PerAxis<Lanes<T>>, lane: usize) -> PerAxis<T> {
    PerAxis::from_fn(|axis| field[axis][lane])
}

#[inline(always)]
fn set_pair<T: Copy>(field: &mut PerAxis<Lanes<T>>, lane: usize, value: [T; 2]) {
    [field[Axis::X][lane], field[Axis::Y][lane]] = value;
}

impl<'a> Batch<'a> {
    pub fn new(level: u8, motions: &'a [Motion]) -> Self {
        let zeros = PerAxis([[0; LANES]; 2]);
        Self {
            level,
            motions,
            simple: [0; LANES],
            settled: [0; LANES],
            slot: [Slot::NONE; LANES],
            mask: [Layers::NONE; LANES],
            min: zeros,
            max: zeros,
            by: zeros,
            first_cell: PerAxis([[0; LANES]; 2]),
            line: zeros,
            solid: [0; LANES],
            achieved: zeros,
            sight_bytes: [[0; LANES]; 2],
            sight_columns: [0; LANES],
            sight_rows: [0; LANES],
            own_bit: [0; LANES],
            status: [Status::Free; LANES],
            first_hit: [0; LANES],
        }
    }

    /// Makes up to [`LANES`] valid moves, in order.
    pub fn run(
        &mut self,
        yard: &mut Yard,
        intents: &[Intent],
        outcomes: &mut [Outcome],
        buffer: &mut Buffer,
    ) {
        let count = intents.len().min(LANES);
        let space = yard.space();
        let level = space.bodies.solid_level(self.level);
        self.gather(&space, &intents[..count], outcomes);
        self.locate(&space, level, count);
        self.read_terrain(space.terrain, count);
        self.glide(count);
        self.report(space.first_axis, &mut outcomes[..count], &mut buffer.lists);
        if level.len() >= LARGE_WORLD {
            self.warm_index(&space, level, count);
        }
        self.take_turns(yard, &intents[..count], outcomes, buffer);
    }

    #[inline(never)]
    fn gather(&mut self, space: &Space, intents: &[Intent], outcomes: &mut [Outcome]) {
        let one_way = space.terrain.one_way_layers();
        for ((lane, intent), outcome) in (0..LANES).zip(intents).zip(outcomes) {
            let record = &space.bodies[intent.id.slot()];
            let simple = intent.is_plain()
                && record.is_ordinary()
                && record.level() == self.level
                && !one_way.meets(record.filter.mask);
            let by = if simple { intent.by } else { Vector::ZERO };
            outcome.start = record.bounds();
            (self.simple[lane], self.slot[lane]) = (simple.into(), intent.id.slot());
            self.mask[lane] = record.filter.mask;
            set_pair(&mut self.min, lane, record.bounds().min.0);
            set_pair(&mut self.max, lane, record.bounds().max.0);
            set_pair(&mut self.by, lane, by.into());
        }
    }

    #[inline(never)]
    fn locate(&mut self, space: &Space, level: &Level, count: usize) {
        let (grid, lens) = (space.terrain.grid(), level.lens());
        for lane in 0..count.min(LANES) {
            let (quad, is_whole) = grid.quad(self.area(lane));
            self.simple[lane] &= u32::from(is_whole);
            set_pair(&mut self.first_cell, lane, [quad.first.col, quad.first.row]);
            set_pair(&mut self.line, lane, quad.line.0);
            self.solid[lane] = quad.bits;
        }
        for lane in 0..count.min(LANES) {
            let (sight, own_bit, is_whole) =
                lens.sight_ahead(self.from(lane), pair(&self.by, lane).0.into());
            self.simple[lane] &= u32::from(is_whole);
            [self.sight_bytes[0][lane], self.sight_bytes[1][lane]] = sight.bytes;
            (self.sight_columns[lane], self.sight_rows[lane]) = (sight.columns, sight.rows);
            self.own_bit[lane] = own_bit;
        }
    }

    #[inline(never)]
    fn read_terrain(&mut self, terrain: &Terrain, count: usize) {
        for lane in 0..count.min(LANES) {
            self.solid[lane] &=
                terrain.read_quad(Cell::from(pair(&self.first_cell, lane).0), self.mask[lane]);
        }
    }

    #[inline(never)]
    fn glide(&mut self, count: usize) {
        for lane in 0..count.min(LANES) {
            let (achieved, is_sure) = self.lane(lane).achieved();
            self.settled[lane] = self.simple[lane] & u32::from(is_sure);
            let keep = (self.settled[lane] as i32).wrapping_neg();
            let achieved =
                PerAxis::from_fn(|axis| achieved[axis] & keep | self.by[axis][lane] & !keep);
            set_pair(&mut self.achieved, lane, achieved.0);
            self.status[lane] = Status::of_slide(pair(&self.by, lane).0.into(), achieved.0.into());
        }
    }

    /// Writes each lane's report as if no body were in its way. If one is, its hits go unused.
    #[inline(never)]
    fn report(&mut self, first_axis: Axis, outcomes: &mut [Outcome], lists: &mut Lists) {
        let mut end = lists.hits.len() as u32;
        // The blocked lanes are listed without a branch, so that each loop below has none either.
        let (mut blocked_lanes, mut counts) = (PerAxis([[0; LANES]; 2]), PerAxis([0; 2]));
        for (lane, outcome) in (0..LANES).zip(outcomes) {
            self.first_hit[lane] = end;
            for axis in Axis::BOTH {
                let is_blocked = self.achieved[axis][lane] != self.by[axis][lane];
                blocked_lanes[axis][counts[axis] % LANES] = lane as u8;
                counts[axis] += usize::from(is_blocked);
                end += u32::from(is_blocked);
            }
            let hits = Span {
                start: self.first_hit[lane],
                end,
            };
            outcome.end_slide(
                self.from(lane).shifted(self.achieved(lane)).corner(),
                self.status[lane],
                hits,
            );
        }
        let blank = Hit {
            blocker: Blocker::Edge,
            normal: Vector::ZERO,
            at: Point::ZERO,
            point: Point::ZERO,
        };
        lists.hits.resize(end as usize, blank);
        self.write_hits(
            Axis::X,
            &blocked_lanes[Axis::X][..counts[Axis::X]],
            first_axis,
            &mut lists.hits,
        );
        self.write_hits(
            Axis::Y,
            &blocked_lanes[Axis::Y][..counts[Axis::Y]],
            first_axis,
            &mut lists.hits,
        );
    }

    #[inline(always)]
    fn write_hits(&self, axis: Axis, lanes: &[u8], first_axis: Axis, hits: &mut [Hit]) {
        for lane in lanes.iter().map(|&lane| usize::from(lane) % LANES) {
            let (hit, is_second) = self.lane(lane).hit(axis, self.achieved(lane), first_axis);
            hits[self.first_hit[lane] as usize + usize::from(is_second)] = hit;
        }
    }

    #[inline(always)]
    fn from(&self, lane: usize) -> Bounds {
        Bounds {
            min: pair(&self.min, lane),
            max: pair(&self.max, lane),
        }
    }

    #[inline(always)]
    fn area(&self, lane: usize) -> Bounds {
        self.from(lane).swept(pair(&self.by, lane).0.into())
    }

    #[inline(always)]
    fn achieved(&self, lane: usize) -> Vector {
        pair(&self.achieved, lane).0.into()
    }

    #[inline(always)]
    fn sight(&self, lane: usize) -> Sight {
        Sight {
            bytes: [self.sight_bytes[0][lane], self.sight_bytes[1][lane]],
            columns: self.sight_columns[lane],
            rows: self.sight_rows[lane],
        }
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Glide {
        let solid = Quad {
            first: pair(&self.first_cell, lane).0.into(),
            line: pair(&self.line, lane),
            bits: self.solid[lane],
        };
        Glide {
            from: self.from(lane),
            by: pair(&self.by, lane).0.into(),
            solid,
        }
    }
}
