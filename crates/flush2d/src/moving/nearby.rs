//! The few solid things, bodies or cells, that a short move's bounding box overlaps.

use super::space::{Obstacle, Stop};
use super::{Blocker, Moment, Sweep};
use crate::bodies::{Bodies, Record, Sieve};
use crate::geometry::Bounds;
use crate::terrain::Quad;
use crate::{BodyId, Cell, Layers, Terrain};

/// A [`Blocker`] as a number with the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(pub u64);

impl Rank {
    #[inline(always)]
    pub fn of_body(record: &Record) -> Self {
        Self(record.id.to_bits())
    }

    #[inline(always)]
    pub fn of_cell(cell: Cell) -> Self {
        Self(1 << 63 | u64::from(cell.row) << 32 | u64::from(cell.col))
    }

    #[inline(always)]
    pub fn blocker(self) -> Blocker {
        match BodyId::from_bits(self.0) {
            Some(id) if self.0 >> 63 == 0 => Blocker::Body(id),
            _ => Blocker::Cell(Cell::new(self.0 as u32, (self.0 << 1 >> 33) as u32)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Near {
    pub bounds: Bounds,
    pub rank: Rank,
}

/// A power of two, so that a place can be found with a mask.
const PLACES: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    things: [Near; PLACES],
    /// Above [`PLACES`] if there are too many, or one is a sensor or one-way.
    count: usize,
}

impl Nearby {
    const GIVEN_UP: usize = PLACES + 1;

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub fn has_given_up(&self) -> bool {
        self.count > PLACES
    }

    /// `None` if it has given up.
    #[inline(always)]
    pub(super) fn things(&self) -> Option<&[Near]> {
        self.things.get(..self.count)
    }

    /// Starts afresh with those of the sieve's bodies that pass the mover's filter.
    #[inline(always)]
    pub fn gather(&mut self, bodies: &Bodies, mover: &Record, sieve: &Sieve) {
        let Some(slots) = sieve.caught() else {
            return self.count = Self::GIVEN_UP;
        };
        self.count = 0;
        for &slot in slots {
            let other = &bodies[slot];
            if mover.filter.meets(other.filter) {
                self.add(other.bounds(), Rank::of_body(other), other.is_ordinary);
            }
        }
    }

    #[inline(always)]
    pub fn add_quad(&mut self, terrain: &Terrain, mut solid: Quad) {
        while solid.bits != 0 {
            self.add_cell(terrain, solid.cell(solid.bits.trailing_zeros()));
            solid.bits &= solid.bits - 1;
        }
    }

    #[inline(always)]
    pub fn add_cell(&mut self, terrain: &Terrain, cell: Cell) {
        self.add(
            terrain.cell_bounds(cell),
            Rank::of_cell(cell),
            terrain.one_way_layers() == Layers::NONE || terrain.material(cell).one_way().is_none(),
        );
    }

    #[inline(always)]
    fn add(&mut self, bounds: Bounds, rank: Rank, is_ordinary: bool) {
        self.things[self.count % PLACES] = Near { bounds, rank };
        self.count += if is_ordinary { 1 } else { Self::GIVEN_UP };
    }

    /// The first of them that a sweep meets.
    pub fn first_stop(&self, sweep: &Sweep) -> Option<Stop> {
        let meet = |near: &Near| {
            sweep
                .overlap(near.bounds)
                .map_or(Moment::NEVER, |(when, _)| when)
        };
        let (when, near) = self
            .things
            .iter()
            .take(self.count)
            .map(|near| (meet(near), near))
            .min_by_key(|(when, near)| (*when, near.rank))?;
        Stop {
            when,
            obstacle: Obstacle {
                blocker: near.rank.blocker(),
                bounds: near.bounds,
            },
        }
        .found()
    }
}
