//! Decides whether a short cut is tried. One that is tried may still decline, if it cannot be sure.

#[cfg(feature = "short-cut-switch")]
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::cast_times::CastTimes;
use crate::bodies::{Candidates, Record};
use crate::columns::LEAST_BATCH;
use crate::geometry::{Axis, LIMIT};
use crate::report::{Motion, Path, Response};
use crate::solve::CastRequest;

/// The most steps on an axis that the short cuts take, so that their sums cannot overflow.
pub(super) const LONGEST_SHORT: i32 = LIMIT / 4;

/// A quicker way to the general path's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShortCut {
    /// One short move, among neighbours that are gathered once.
    ShortMove,
    /// A short move's slide among two by two cells.
    SlideOnCells,
    /// A short move's slide among a few bodies and cells.
    SlideOnBodies,
    /// A short move's straight legs among a few bodies and cells, one-way ones too.
    Legs,
    /// One short move of a shape, among neighbours that are gathered once.
    ShapeMove,
    /// One short move with `climb`, where all the ground in reach is gentle.
    ShortClimb,
    /// One short move of a carrier that has no rider and meets nothing.
    LoneCarrier,
    /// A step's plain slides, in batches.
    MoveBatch,
    /// A slide in a batch that other bodies stop at once.
    Wedge,
    /// One cast over at most 8 by 8 cells.
    ShortCast,
    /// Many casts, in batches.
    CastBatch,
}

#[cfg(feature = "short-cut-switch")]
const SHORT_CUTS: usize = ShortCut::CastBatch as usize + 1;

/// Work that a short cut might do.
pub(super) enum Job<'a> {
    Move(&'a Record, &'a Motion),
    /// The part of an admitted move that finds where it ends.
    SlideOnCells(&'a Motion),
    SlideOnBodies(&'a Motion),
    Legs(&'a Motion),
    ShapeMove(&'a Record, &'a Motion),
    Climb(&'a Record, &'a Motion),
    Carrier(&'a Record, &'a Motion),
    Moves {
        all: usize,
        with_options: usize,
        like_bodies: usize,
    },
    /// With the bodies in its way.
    Wedge(&'a Candidates),
    Cast(&'a CastRequest),
    Casts(usize),
}

/// Empty, unless a feature for tests and benchmarks adds the switches and the counts.
#[derive(Debug)]
pub(crate) struct Gate {
    #[cfg(feature = "short-cut-switch")]
    is_on: [bool; SHORT_CUTS],
    #[cfg(feature = "short-cut-switch")]
    results: [AtomicU32; SHORT_CUTS],
}

const IS_ON: bool = !cfg!(feature = "no-short-cuts");

/// The move's bounding box must be a fair guess at what it meets.
#[inline(always)]
fn is_short(record: &Record, motion: &Motion) -> bool {
    let on = |axis| {
        motion.by[axis].unsigned_abs() <= record.bounds().size(axis).min(LONGEST_SHORT) as u32
    };
    on(Axis::X) & on(Axis::Y)
}

impl Gate {
    #[inline(always)]
    pub(super) fn admits(&self, job: Job) -> bool {
        let (short_cut, applies) = match job {
            Job::Move(record, motion) => {
                let stays_in_box = motion.response != Response::Bounce
                    && motion.carry.is_empty()
                    && motion.climb.is_none();
                (
                    ShortCut::ShortMove,
                    record.is_ordinary_mover() && stays_in_box && is_short(record, motion),
                )
            }
            Job::ShapeMove(record, motion) => (
                ShortCut::ShapeMove,
                motion.climb.is_none()
                    && record.is_shaped()
                    && record.is_lone_solid()
                    && motion.carry.is_empty()
                    && is_short(record, motion),
            ),
            Job::Climb(record, motion) => (
                ShortCut::ShortClimb,
                motion.climb.is_some_and(|climb| climb.up.axis() == Axis::Y)
                    && is_short(record, motion)
                    && motion.carry.is_empty()
                    && record.is_lone_solid(),
            ),
            Job::Carrier(record, motion) => (
                ShortCut::LoneCarrier,
                !motion.carry.is_empty()
                    && motion.climb.is_none()
                    && record.is_lone_box()
                    && is_short(record, motion),
            ),
            Job::SlideOnCells(motion) => (ShortCut::SlideOnCells, motion.is_plain()),
            Job::SlideOnBodies(motion) => (ShortCut::SlideOnBodies, motion.is_plain()),
            Job::Legs(motion) => {
                let is_in_legs = motion.path == Path::Axes || motion.by.x == 0 || motion.by.y == 0;
                (
                    ShortCut::Legs,
                    is_in_legs && motion.response == Response::Slide,
                )
            }
            // A batch does nothing for a move with options, or for a body unlike the commonest.
            Job::Moves {
                all,
                with_options,
                like_bodies,
            } => (
                ShortCut::MoveBatch,
                all >= LEAST_BATCH + 2 * with_options && 4 * like_bodies >= all,
            ),
            // With one body in the way, trying would cost more than it saves.
            Job::Wedge(near) => (
                ShortCut::Wedge,
                near.slots().is_some_and(|slots| slots.len() > 1),
            ),
            Job::Cast(request) => (ShortCut::ShortCast, CastTimes::can_time(request.by)),
            Job::Casts(count) => (ShortCut::CastBatch, count >= LEAST_BATCH),
        };
        self.is_on(short_cut) && applies
    }
}

#[cfg(not(feature = "short-cut-switch"))]
impl Gate {
    pub fn new() -> Self {
        Self {}
    }

    #[inline(always)]
    fn is_on(&self, _: ShortCut) -> bool {
        IS_ON
    }

    #[inline(always)]
    pub(super) fn count(&self, _: ShortCut) {}
}

#[cfg(feature = "short-cut-switch")]
impl Gate {
    pub fn new() -> Self {
        Self {
            is_on: [IS_ON; SHORT_CUTS],
            results: Default::default(),
        }
    }

    #[inline(always)]
    fn is_on(&self, short_cut: ShortCut) -> bool {
        self.is_on[short_cut as usize]
    }

    /// Notes that a short cut gave a result.
    #[inline(always)]
    pub(super) fn count(&self, short_cut: ShortCut) {
        self.results[short_cut as usize].store(self.results(short_cut).wrapping_add(1), Relaxed);
    }

    pub fn switch(&mut self, short_cut: ShortCut, is_on: bool) {
        self.is_on[short_cut as usize] = is_on;
    }

    pub fn results(&self, short_cut: ShortCut) -> u32 {
        self.results[short_cut as usize].load(Relaxed)
    }
}

impl Default for Gate {
    fn default() -> Self {
        Self::new()
    }
}

/// A copy of a world starts with the default switches, and a restored world keeps its own.
impl Clone for Gate {
    fn clone(&self) -> Self {
        Self::new()
    }

    fn clone_from(&mut self, _: &Self) {}
}
