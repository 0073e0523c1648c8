//! The part of a batch that does not depend on the order of moving: how the terrain stops each slide.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use crate::bit_grid::{BitPosition, SPAN};
use crate::bodies::{Bodies, CellsAhead, Level, Lines};
use crate::columns::{BATCH_SIZE, Boxes, Column, Pairs, items};
use crate::fast::gate::{Gate, Job, LONGEST_SHORT};
use crate::fast::slide_hits::{end_with_hit, end_with_hits};
use crate::fast::slide_on_cells::CellSlide;
use crate::filter::Layers;
use crate::geometry::{Axis, Bounds, PerAxis, Vector};
use crate::handles::{Cell, Slot};
use crate::report::{Hit, Intent, Motion, Outcome};
use crate::solve::Space;
use crate::terrain::{Cells2x2, Terrain};

/// The batch does not know how the terrain stops this move, so it is made alone.
pub(super) const UNSETTLED: u32 = 0;
/// The batch knows, and the body stays in its cell of the index. `SHIFT + 1` takes it into another.
pub(super) const SHIFT: u32 = 1;

pub(crate) struct MoveBatch<'a> {
    pub(super) gate: &'a Gate,
    /// Only bodies of this solid level go the quick way.
    pub(super) level: u16,
    pub(super) motions: &'a [Motion],
    /// 1 while an item's move is a slide that the arrays describe.
    pub(super) simple: Column<u32>,
    /// What to do if no body is in the way: [`UNSETTLED`], [`SHIFT`] or more.
    pub(super) action: Column<u32>,
    pub(super) slot: Column<Slot>,
    pub(super) mask: Column<Layers>,
    pub(super) from: Boxes,
    pub(super) by: Pairs<i32>,
    pub(super) first_cell: Pairs<u32>,
    pub(super) terrain_row: Column<u32>,
    pub(super) line: Pairs<i32>,
    pub(super) solid: Column<u32>,
    pub(super) achieved: Pairs<i32>,
    /// A bit for each axis that terrain blocks.
    pub(super) blocked: Column<u8>,
    pub(super) index_row: Column<u32>,
    pub(super) index_column: Column<u32>,
    pub(super) index_lines: Pairs<Lines>,
    pub(super) own_bit: Column<u32>,
}

/// The items whose bits are set.
#[inline(always)]
fn each_item(mut items: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let item = (items != 0).then(|| items.trailing_zeros())?;
        items &= items - 1;
        Some(item as usize)
    })
}

impl<'a> MoveBatch<'a> {
    /// `None` if batches would not pay for a step of so many intents, with these motions.
    pub fn new(
        gate: &'a Gate,
        bodies: &Bodies,
        intents: usize,
        motions: &'a [Motion],
    ) -> Option<Self> {
        let level = bodies.fullest_level()?;
        let job = Job::Moves {
            all: intents,
            with_options: motions.len(),
            like_bodies: bodies.solid_level(level).len(),
        };
        gate.admits(job).then_some(())?;
        Some(Self {
            gate,
            level,
            motions,
            simple: [0; BATCH_SIZE],
            action: [UNSETTLED; BATCH_SIZE],
            slot: [Slot(0); BATCH_SIZE],
            mask: [Layers::NONE; BATCH_SIZE],
            from: Boxes::default(),
            by: Pairs::default(),
            first_cell: Pairs::default(),
            terrain_row: [0; BATCH_SIZE],
            line: Pairs::default(),
            solid: [0; BATCH_SIZE],
            achieved: Pairs::default(),
            blocked: [0; BATCH_SIZE],
            index_row: [0; BATCH_SIZE],
            index_column: [0; BATCH_SIZE],
            index_lines: Pairs::default(),
            own_bit: [0; BATCH_SIZE],
        })
    }

    /// Fills the arrays, and gives each outcome the result that it has if no body is in the way.
    #[inline(always)]
    pub(super) fn prepare(
        &mut self,
        space: Space,
        intents: &[Intent],
        outcomes: &mut [Outcome],
        hits: &mut Vec<Hit>,
    ) {
        let count = intents.len();
        let level = space.bodies.solid_level(self.level);
        self.gather(&space, intents, outcomes);
        let shared_mask = self.exclude(count);
        self.locate(&space, level, count);
        self.read_terrain(space.terrain, shared_mask, count);
        self.slide_on_cells(level, count);
        self.report(space.first_axis, outcomes, hits);
        if !space.bodies.has_only(self.level) {
            self.note_other_levels(space.bodies, count);
        }
        let refiled = items(count).filter(|&item| self.action[item] > SHIFT);
        let places = refiled.map(|item| self.from.get(item).shifted(self.achieved.get(item)));
        space.bodies.prefetch(
            level,
            &self.slot[items(count)],
            |item| self.cells_ahead(item),
            places,
        );
    }

    /// Fills the arrays, and starts each outcome as that of a free move.
    #[inline(never)]
    fn gather(&mut self, space: &Space, intents: &[Intent], outcomes: &mut [Outcome]) {
        let records = space.bodies.records();
        for ((item, intent), outcome) in (0..BATCH_SIZE).zip(intents).zip(outcomes) {
            let record = &records[intent.id.slot().index()];
            *outcome = Outcome::free(record.bounds(), intent.by);
            (self.slot[item], self.mask[item]) = (intent.id.slot(), record.filter.mask);
            self.simple[item] =
                (record.is_ordinary_mover() && intent.is_plain() && record.level() == self.level)
                    .into();
            self.from.set(item, record.bounds());
            self.by.set(item, intent.by);
        }
    }

    /// Takes out the long moves. Returns the layers that every item meets.
    #[inline(never)]
    fn exclude(&mut self, count: usize) -> Layers {
        let mut shared_mask = Layers::ALL;
        for item in items(count) {
            let by = PerAxis::<i32>(self.by.get(item));
            let spread =
                |axis| by[axis].wrapping_add(LONGEST_SHORT) as u32 / (2 * LONGEST_SHORT as u32);
            let keep = -i32::from(spread(Axis::X) | spread(Axis::Y) == 0);
            self.simple[item] &= keep as u32;
            self.by.set(item, by.0.map(|by| by & keep));
            shared_mask = shared_mask & self.mask[item];
        }
        shared_mask
    }

    #[inline(never)]
    fn locate(&mut self, space: &Space, level: &Level, count: usize) {
        let (grid, hash) = (space.terrain.grid(), level.hash());
        let (mut inside, mut all_inside) = ([0; BATCH_SIZE], 1_u32);
        for item in items(count) {
            let (cells_2x2, is_inside) = grid.cells_2x2(self.area(item));
            inside[item] = is_inside.into();
            all_inside &= inside[item];
            self.first_cell
                .set(item, [cells_2x2.first.col, cells_2x2.first.row]);
            self.terrain_row[item] = grid.corner(cells_2x2.first).row;
            self.line.set(item, cells_2x2.line.0);
            self.solid[item] = cells_2x2.bits;
        }
        if all_inside == 0 {
            for (item, inside) in inside.iter().enumerate().take(count) {
                self.simple[item] &= inside | u32::from(grid.is_open(self.area(item)));
            }
        }
        for item in items(count) {
            let (cells_ahead, is_whole) = hash.cells_ahead(self.from.get(item), self.by(item));
            self.simple[item] &= u32::from(is_whole);
            (self.index_row[item], self.index_column[item]) =
                (cells_ahead.corner.row, cells_ahead.corner.column);
            self.index_lines.set(item, cells_ahead.lines.0);
            self.own_bit[item] = cells_ahead.own_bit;
        }
        if level.summary.ignores_itself {
            // No cell is ahead.
            self.index_lines = Pairs::default();
        }
    }

    #[inline(never)]
    fn read_terrain(&mut self, terrain: &Terrain, shared_mask: Layers, count: usize) {
        let first = |item| self.first_cell.get::<Cell>(item);
        let position = |item| BitPosition {
            row: self.terrain_row[item],
            column: first(item).col % SPAN,
        };
        if terrain.is_all_met_by(shared_mask) {
            for item in items(count) {
                self.solid[item] &= terrain.occupied_2x2(position(item));
            }
        } else {
            for item in items(count) {
                self.solid[item] &= terrain.read_2x2(first(item), self.mask[item]);
            }
        }
        if terrain.has_unusual() {
            for item in items(count) {
                self.simple[item] &=
                    u32::from(terrain.unusual_2x2(position(item)) & self.solid[item] == 0);
            }
        }
    }

    #[inline(never)]
    fn slide_on_cells(&mut self, level: &Level, count: usize) {
        let hash = level.hash();
        for item in items(count) {
            let (achieved, is_sure) = self.cell_slide(item).achieved();
            let settled = self.simple[item] & u32::from(is_sure);
            self.action[item] =
                settled + (settled & u32::from(hash.is_crossing(self.from.get(item), achieved)));
            self.achieved.set(item, achieved);
            let blocked = |axis| u32::from(achieved[axis] != self.by(item)[axis]) << axis as u32;
            self.blocked[item] =
                ((blocked(Axis::X) | blocked(Axis::Y)) & settled.wrapping_neg()) as u8;
        }
    }

    /// Unsettles the items that come near a body of another level.
    #[inline(never)]
    fn note_other_levels(&mut self, bodies: &Bodies, count: usize) {
        let mut areas = Boxes::default();
        let mut hull = Bounds::NOWHERE;
        for item in items(count) {
            // Nothing overlaps the area of an item that is made alone anyway.
            let area = select(
                self.action[item] == UNSETTLED,
                Bounds::NOWHERE,
                self.area(item),
            );
            areas.set(item, area);
            hull = hull.joined(area);
        }
        for level in bodies
            .levels_but(self.level)
            .filter(|level| level.summary.hull.overlaps(hull))
        {
            bodies.overlapping_each(level, &areas, count, |item, other| {
                if !other.is_sensor_around(areas.get(item)) {
                    self.action[item] = UNSETTLED;
                }
            });
        }
    }

    /// Adds terrain's hits to the outcomes. If a body proves to be in the way, they go unused.
    #[inline(never)]
    fn report(&self, first_axis: Axis, outcomes: &mut [Outcome], hits: &mut Vec<Hit>) {
        // A loop for each set of blocked axes, so that none has a branch to mispredict.
        let in_use = u64::MAX >> (BATCH_SIZE - outcomes.len());
        let [x, y] = Axis::BOTH.map(|axis| self.blocked_items(axis) & in_use);
        self.report_axis(Axis::X, x & !y, first_axis, outcomes, hits);
        self.report_axis(Axis::Y, y & !x, first_axis, outcomes, hits);
        for item in each_item(x & y) {
            let (slide, achieved) = (self.cell_slide(item), self.achieved.get(item));
            end_with_hits(
                slide.by,
                achieved,
                &mut outcomes[item],
                hits,
                #[inline(always)]
                |axis| slide.hit(axis, achieved, first_axis),
            );
        }
    }

    #[inline(always)]
    fn report_axis(
        &self,
        axis: Axis,
        items: u64,
        first_axis: Axis,
        outcomes: &mut [Outcome],
        hits: &mut Vec<Hit>,
    ) {
        for item in each_item(items) {
            let (slide, achieved) = (self.cell_slide(item), self.achieved.get(item));
            let (hit, _) = slide.hit(axis, achieved, first_axis);
            end_with_hit(slide.by, achieved, axis, &mut outcomes[item], hits, hit);
        }
    }

    /// A bit for each item that is blocked on an axis.
    #[inline(always)]
    fn blocked_items(&self, axis: Axis) -> u64 {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        // It carries the low bit of each byte into the top byte, in order.
        const PACK: u64 = 0x0102_0408_1020_4080;
        let (words, _) = self.blocked.as_chunks();
        words.iter().rev().fold(0, |items, &word| {
            items << 8
                | (u64::from_le_bytes(word) >> axis as u32 & LOW_BITS).wrapping_mul(PACK) >> 56
        })
    }

    #[inline(always)]
    pub(super) fn by(&self, item: usize) -> Vector {
        self.by.get(item)
    }

    #[inline(always)]
    pub(super) fn area(&self, item: usize) -> Bounds {
        self.from.get(item).swept(self.by(item))
    }

    #[inline(always)]
    pub(super) fn cells_ahead(&self, item: usize) -> CellsAhead {
        CellsAhead {
            corner: BitPosition {
                row: self.index_row[item],
                column: self.index_column[item],
            },
            lines: PerAxis(self.index_lines.get(item)),
            own_bit: self.own_bit[item],
        }
    }

    #[inline(always)]
    pub(super) fn cell_slide(&self, item: usize) -> CellSlide {
        let solid = Cells2x2 {
            first: self.first_cell.get(item),
            line: PerAxis(self.line.get(item)),
            bits: self.solid[item],
        };
        CellSlide {
            from: self.from.get(item),
            by: self.by(item),
            solid,
        }
    }
}
