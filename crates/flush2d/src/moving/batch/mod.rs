//! A step's moves, a batch at a time.
//!
//! How terrain stops a short slide does not depend on the order of moving, so that is worked out for
//! the whole batch first, a field to an array, in loops that vectorise and whose cache misses
//! overlap. Then the bodies go in turn, and most need only see that no other body is near.

mod turns;

use alloc::vec::Vec;

use super::clamp::add_hits;
use super::glide::Glide;
use super::haul::Yard;
use super::motion::LONGEST_SHORT;
use super::report::{Outcome, Span};
use super::step::Intent;
use super::{Buffer, Hit, Motion, Space};
use crate::bit_rows::{Corner, SPAN};
use crate::bodies::{Bodies, Level, Lines, Outlook, Slot};
use crate::geometry::{Bounds, PerAxis};
use crate::lanes::{Boxes, LANES, Lanes, Pairs, lanes};
use crate::terrain::Quad;
use crate::{Axis, Cell, Layers, Terrain, Vector};

/// Terrain's effect on a lane is not known yet.
const UNSETTLED: u32 = 0;
/// It is known, and leaves the body in its cell of the index. One more takes it into another.
const SHIFT: u32 = 1;

pub(super) struct Batch<'a> {
    /// Only bodies of this solid level go the quick way.
    level: u8,
    motions: &'a [Motion],
    /// 1 while a lane's move is a slide that the arrays describe.
    simple: Lanes<u32>,
    /// What to do if no body is in the way: [`UNSETTLED`], [`SHIFT`] or more.
    verdict: Lanes<u32>,
    slot: Lanes<Slot>,
    mask: Lanes<Layers>,
    from: Boxes,
    by: Pairs<i32>,
    first_cell: Pairs<u32>,
    terrain_row: Lanes<u32>,
    line: Pairs<i32>,
    solid: Lanes<u32>,
    achieved: Pairs<i32>,
    /// A bit for each axis that terrain blocks.
    blocked: Lanes<u8>,
    index_row: Lanes<u32>,
    index_column: Lanes<u32>,
    index_lines: Pairs<Lines>,
    own_bit: Lanes<u32>,
}

/// The lanes whose bits are set.
#[inline(always)]
fn each_lane(mut lanes: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros())?;
        lanes &= lanes - 1;
        Some(lane as usize)
    })
}

impl<'a> Batch<'a> {
    pub fn new(level: u8, motions: &'a [Motion]) -> Self {
        Self {
            level,
            motions,
            simple: [0; LANES],
            verdict: [UNSETTLED; LANES],
            slot: [Slot(0); LANES],
            mask: [Layers::NONE; LANES],
            from: Boxes::default(),
            by: Pairs::default(),
            first_cell: Pairs::default(),
            terrain_row: [0; LANES],
            line: Pairs::default(),
            solid: [0; LANES],
            achieved: Pairs::default(),
            blocked: [0; LANES],
            index_row: [0; LANES],
            index_column: [0; LANES],
            index_lines: Pairs::default(),
            own_bit: [0; LANES],
        }
    }

    /// Makes from 1 to [`LANES`] valid moves, in order.
    pub fn run(
        &mut self,
        yard: &mut Yard,
        intents: &[Intent],
        outcomes: &mut [Outcome],
        buffer: &mut Buffer,
    ) {
        let count = intents.len().min(LANES);
        let (intents, outcomes) = (&intents[..count], &mut outcomes[..count]);
        let space = yard.space();
        let level = space.bodies.solid_level(self.level);
        self.gather(&space, intents, outcomes);
        let shared_mask = self.screen(space.terrain, count);
        self.locate(&space, level, count);
        self.read_terrain(space.terrain, shared_mask, count);
        self.glide(level, count);
        self.report(space.first_axis, outcomes, &mut buffer.lists.hits);
        if !space.bodies.has_only(self.level) {
            self.note_other_levels(space.bodies, count);
        }
        let refiled = lanes(count).filter(|&lane| self.verdict[lane] > SHIFT);
        let places = refiled.map(|lane| self.from.get(lane).shifted(self.achieved.get(lane)));
        space
            .bodies
            .warm(level, count, |lane| self.outlook(lane), places);
        self.take_turns(yard, intents, outcomes, buffer);
    }

    /// Fills the arrays, and starts each outcome as that of a free move.
    #[inline(never)]
    fn gather(&mut self, space: &Space, intents: &[Intent], outcomes: &mut [Outcome]) {
        let records = space.bodies.records();
        for ((lane, intent), outcome) in (0..LANES).zip(intents).zip(outcomes) {
            let record = &records[intent.id.slot().index()];
            *outcome = Outcome::slide(record.bounds(), intent.by, Span::EMPTY);
            (self.slot[lane], self.mask[lane]) = (intent.id.slot(), record.filter.mask);
            self.simple[lane] =
                (record.is_ordinary && intent.is_plain() && record.level() == self.level).into();
            self.from.set(lane, record.bounds());
            self.by.set(lane, intent.by);
        }
    }

    /// Takes out the long moves, and those that may meet a one-way cell. Returns the layers that
    /// every lane meets.
    #[inline(never)]
    fn screen(&mut self, terrain: &Terrain, count: usize) -> Layers {
        let (one_way, mut shared_mask) = (terrain.one_way_layers(), Layers::ALL);
        for lane in lanes(count) {
            let by = PerAxis::<i32>(self.by.get(lane));
            let spread =
                |axis| by[axis].wrapping_add(LONGEST_SHORT) as u32 / (2 * LONGEST_SHORT as u32);
            let keep =
                -i32::from(spread(Axis::X) | spread(Axis::Y) | (one_way & self.mask[lane]).0 == 0);
            self.simple[lane] &= keep as u32;
            self.by.set(lane, by.0.map(|by| by & keep));
            shared_mask = shared_mask & self.mask[lane];
        }
        shared_mask
    }

    #[inline(never)]
    fn locate(&mut self, space: &Space, level: &Level, count: usize) {
        let (grid, lens) = (space.terrain.grid(), level.lens());
        let (mut inside, mut all_inside) = ([0; LANES], 1_u32);
        for lane in lanes(count) {
            let (quad, is_inside) = grid.quad(self.area(lane));
            inside[lane] = is_inside.into();
            all_inside &= inside[lane];
            self.first_cell.set(lane, [quad.first.col, quad.first.row]);
            self.terrain_row[lane] = grid.corner(quad.first).row;
            self.line.set(lane, quad.line.0);
            self.solid[lane] = quad.bits;
        }
        if all_inside == 0 {
            for (lane, inside) in inside.iter().enumerate().take(count) {
                self.simple[lane] &= inside | u32::from(grid.is_open(self.area(lane)));
            }
        }
        for lane in lanes(count) {
            let (outlook, is_whole) = lens.outlook(self.from.get(lane), self.by(lane));
            self.simple[lane] &= u32::from(is_whole);
            (self.index_row[lane], self.index_column[lane]) =
                (outlook.corner.row, outlook.corner.column);
            self.index_lines.set(lane, outlook.lines.0);
            self.own_bit[lane] = outlook.own_bit;
        }
    }

    #[inline(never)]
    fn read_terrain(&mut self, terrain: &Terrain, shared_mask: Layers, count: usize) {
        let first = |lane| self.first_cell.get::<Cell>(lane);
        if terrain.is_all_met_by(shared_mask) {
            for lane in lanes(count) {
                self.solid[lane] &= terrain.layered_quad(Corner {
                    row: self.terrain_row[lane],
                    column: first(lane).col % SPAN,
                });
            }
        } else {
            for lane in lanes(count) {
                self.solid[lane] &= terrain.read_quad(first(lane), self.mask[lane]);
            }
        }
    }

    #[inline(never)]
    fn glide(&mut self, level: &Level, count: usize) {
        let lens = level.lens();
        for lane in lanes(count) {
            let (achieved, is_sure) = self.lane(lane).achieved();
            let settled = self.simple[lane] & u32::from(is_sure);
            self.verdict[lane] =
                settled + (settled & u32::from(lens.is_crossing(self.from.get(lane), achieved)));
            self.achieved.set(lane, achieved);
            let blocked = |axis| u32::from(achieved[axis] != self.by(lane)[axis]) << axis as u32;
            self.blocked[lane] =
                ((blocked(Axis::X) | blocked(Axis::Y)) & settled.wrapping_neg()) as u8;
        }
    }

    /// Unsettles the lanes that come near a body of another level.
    #[inline(never)]
    fn note_other_levels(&mut self, bodies: &Bodies, count: usize) {
        let mut areas = Boxes::default();
        lanes(count).for_each(|lane| areas.set(lane, self.area(lane)));
        for level in bodies.levels_but(Some(self.level)) {
            bodies.overlapping_each(level, &areas, count, |lane, _| {
                self.verdict[lane] = UNSETTLED
            });
        }
    }

    /// Adds terrain's hits to the outcomes. If a body proves to be in the way, they go unused.
    #[inline(never)]
    fn report(&self, first_axis: Axis, outcomes: &mut [Outcome], hits: &mut Vec<Hit>) {
        // A loop for each set of blocked axes, so that none has a branch to mispredict.
        let in_use = u64::MAX >> (LANES - outcomes.len());
        let [x, y] = Axis::BOTH.map(|axis| self.blocked_lanes(axis) & in_use);
        for lane in each_lane(x & !y) {
            outcomes[lane].hits =
                self.report_lane(lane, &mut outcomes[lane], hits, |glide, achieved, hits| {
                    hits.push(glide.hit(Axis::X, achieved, first_axis).0)
                });
        }
        for lane in each_lane(y & !x) {
            outcomes[lane].hits =
                self.report_lane(lane, &mut outcomes[lane], hits, |glide, achieved, hits| {
                    hits.push(glide.hit(Axis::Y, achieved, first_axis).0)
                });
        }
        for lane in each_lane(x & y) {
            outcomes[lane].hits =
                self.report_lane(lane, &mut outcomes[lane], hits, |glide, achieved, hits| {
                    add_hits(
                        glide.by,
                        achieved,
                        hits,
                        #[inline(always)]
                        |axis| glide.hit(axis, achieved, first_axis),
                    )
                });
        }
    }

    #[inline(always)]
    fn report_lane(
        &self,
        lane: usize,
        outcome: &mut Outcome,
        hits: &mut Vec<Hit>,
        add: impl FnOnce(Glide, Vector, &mut Vec<Hit>),
    ) -> Span {
        let first_hit = hits.len();
        outcome.moved = self.achieved.get(lane);
        add(self.lane(lane), outcome.moved, hits);
        Span::tail(hits, first_hit)
    }

    /// A bit for each lane that is blocked on an axis.
    #[inline(always)]
    fn blocked_lanes(&self, axis: Axis) -> u64 {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        // It carries the low bit of each byte into the top byte, in order.
        const PACK: u64 = 0x0102_0408_1020_4080;
        let (words, _) = self.blocked.as_chunks();
        words.iter().rev().fold(0, |lanes, &word| {
            lanes << 8
                | (u64::from_le_bytes(word) >> axis as u32 & LOW_BITS).wrapping_mul(PACK) >> 56
        })
    }

    #[inline(always)]
    fn by(&self, lane: usize) -> Vector {
        self.by.get(lane)
    }

    #[inline(always)]
    fn area(&self, lane: usize) -> Bounds {
        self.from.get(lane).swept(self.by(lane))
    }

    #[inline(always)]
    fn outlook(&self, lane: usize) -> Outlook {
        Outlook {
            corner: Corner {
                row: self.index_row[lane],
                column: self.index_column[lane],
            },
            lines: PerAxis(self.index_lines.get(lane)),
            own_bit: self.own_bit[lane],
        }
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Glide {
        let solid = Quad {
            first: self.first_cell.get(lane),
            line: PerAxis(self.line.get(lane)),
            bits: self.solid[lane],
        };
        Glide {
            from: self.from.get(lane),
            by: self.by(lane),
            solid,
        }
    }
}
