use core::hint::select_unpredictable;

use super::axis::{Axis, PerAxis, Side};
use super::limit::LIMIT;
use super::point::{Point, Vector};
use super::rect::Rect;
use crate::error::Error;

/// A box by its corners, known to be near enough to the origin that plain `i32` sums are safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub min: PerAxis<i32>,
    pub max: PerAxis<i32>,
}

impl Bounds {
    pub const WORLD: Self = Self {
        min: PerAxis([-LIMIT; 2]),
        max: PerAxis([LIMIT; 2]),
    };

    /// Inside out, so that it overlaps nothing in the world, and adds nothing to a join.
    pub const NOWHERE: Self = Self {
        min: Self::WORLD.max,
        max: Self::WORLD.min,
    };

    /// A box that a user gave, which must lie wholly in range.
    #[inline]
    pub fn checked(rect: Rect) -> Result<Self, Error> {
        // A corner before the world's start wraps around to far past its end.
        let fits = |axis| {
            let start = rect.min()[axis].wrapping_add(LIMIT) as u32;
            u64::from(start) + rect.size()[axis] as u64 <= 2 * LIMIT as u64
        };
        Self::check_size(rect)?;
        if !(fits(Axis::X) && fits(Axis::Y)) {
            return Err(Error::OutOfRange);
        }
        Ok(Self {
            min: PerAxis(rect.min().into()),
            max: PerAxis::from_fn(|axis| rect.min()[axis] + rect.size()[axis]),
        })
    }

    /// The part of a user's box that lies in range, if any. Nothing exists in the rest.
    #[inline]
    pub fn in_range(rect: Rect) -> Result<Option<Self>, Error> {
        Self::check_size(rect)?;
        let (min, max) = (PerAxis(rect.min().into()), PerAxis(rect.max().into()));
        Ok(Self { min, max }.shared(Self::WORLD))
    }

    #[inline]
    fn check_size(rect: Rect) -> Result<(), Error> {
        if rect.w < 1 || rect.h < 1 {
            return Err(Error::EmptyBox);
        }
        Ok(())
    }

    /// The least box that holds the points.
    pub fn around(points: &[Point]) -> Self {
        let on = |axis: Axis| points.iter().map(move |point| point[axis]);
        Self {
            min: PerAxis::from_fn(|axis| on(axis).min().unwrap_or(0)),
            max: PerAxis::from_fn(|axis| on(axis).max().unwrap_or(0)),
        }
    }

    /// With a margin all round, as far as the world goes.
    pub fn grown(self, margin: i32) -> Self {
        self.widened(PerAxis([margin; 2]), PerAxis([margin; 2]))
    }

    #[inline]
    pub fn rect(self) -> Rect {
        Rect::new(
            self.min[Axis::X],
            self.min[Axis::Y],
            self.size(Axis::X),
            self.size(Axis::Y),
        )
    }

    #[inline]
    pub fn corner(self) -> Point {
        self.min.0.into()
    }

    #[inline]
    pub fn size(self, axis: Axis) -> i32 {
        self.max[axis] - self.min[axis]
    }

    #[inline]
    pub fn shifted(self, by: Vector) -> Self {
        Self {
            min: PerAxis::from_fn(|axis| self.min[axis] + by[axis]),
            max: PerAxis::from_fn(|axis| self.max[axis] + by[axis]),
        }
    }

    /// The least box that holds this one before and after a shift.
    #[inline]
    pub fn swept(self, by: Vector) -> Self {
        Self {
            min: PerAxis::from_fn(|axis| self.min[axis] + by[axis].min(0)),
            max: PerAxis::from_fn(|axis| self.max[axis] + by[axis].max(0)),
        }
    }

    /// The least box that holds both.
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self {
            min: PerAxis::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: PerAxis::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// With margins before and after it, as far as the world goes.
    pub fn widened(self, before: PerAxis<i32>, after: PerAxis<i32>) -> Self {
        let wide = Self {
            min: PerAxis::from_fn(|axis| self.min[axis].saturating_sub(before[axis])),
            max: PerAxis::from_fn(|axis| self.max[axis].saturating_add(after[axis])),
        };
        wide.clipped(Self::WORLD)
    }

    /// The strip that lies `near..far` units beyond a side.
    #[inline]
    pub fn beyond(mut self, side: Side, near: i32, far: i32) -> Self {
        let axis = side.axis();
        (self.min[axis], self.max[axis]) = if side.sign() > 0 {
            (self.max[axis] + near, self.max[axis] + far)
        } else {
            (self.min[axis] - far, self.min[axis] - near)
        };
        self
    }

    /// It gathers sign bits, since a branch for each comparison would often be mispredicted.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let on = |axis| {
            self.min[axis].wrapping_sub(other.max[axis])
                & other.min[axis].wrapping_sub(self.max[axis])
        };
        on(Axis::X) & on(Axis::Y) < 0
    }

    /// True for every box that overlaps this one, and for some that only touch it. It subtracts both axes
    /// in one word, where x may borrow a unit from y.
    #[inline(always)]
    pub fn is_near(self, other: Self) -> bool {
        let pair = |PerAxis([x, y]): PerAxis<i32>| u64::from(x as u32) | u64::from(y as u32) << 32;
        let gaps = pair(self.max).wrapping_sub(pair(other.min))
            | pair(other.max).wrapping_sub(pair(self.min));
        gaps & 0x8000_0000_8000_0000 == 0
    }

    #[inline]
    pub fn holds(self, inner: Self) -> bool {
        let on = |axis| (self.min[axis] <= inner.min[axis]) & (inner.max[axis] <= self.max[axis]);
        on(Axis::X) & on(Axis::Y)
    }

    /// The overlap of two boxes. It is empty or inside out if they have none.
    #[inline]
    pub fn clipped(self, other: Self) -> Self {
        Self {
            min: PerAxis::from_fn(|axis| self.min[axis].max(other.min[axis])),
            max: PerAxis::from_fn(|axis| self.max[axis].min(other.max[axis])),
        }
    }

    #[inline]
    pub fn shared(self, other: Self) -> Option<Self> {
        let shared = self.clipped(other);
        Axis::BOTH
            .iter()
            .all(|&axis| shared.min[axis] < shared.max[axis])
            .then_some(shared)
    }

    /// The middle of the edge or area that two boxes share, rounded down.
    #[inline]
    pub fn contact(self, other: Self) -> Point {
        let shared = self.clipped(other);
        PerAxis::from_fn(|axis| (shared.min[axis] + shared.max[axis]) >> 1)
            .0
            .into()
    }

    /// Steps toward `side` until this box is flush with `other` on that axis; negative once past.
    #[inline]
    pub fn gap(self, side: Side, other: Self) -> i32 {
        let axis = side.axis();
        let (ahead, behind) = (
            other.min[axis] - self.max[axis],
            self.min[axis] - other.max[axis],
        );
        select_unpredictable(side.sign() > 0, ahead, behind)
    }

    /// The space between two boxes on an axis, whichever comes first; negative if they are level.
    #[inline]
    pub fn distance(self, axis: Axis, other: Self) -> i32 {
        (other.min[axis] - self.max[axis]).max(self.min[axis] - other.max[axis])
    }

    /// Steps toward `side` until this box has wholly passed `other`.
    #[inline]
    pub fn clearance(self, side: Side, other: Self) -> i32 {
        -self.gap(side.opposite(), other)
    }

    /// Steps toward `side` for which this box stays inside `arena`.
    #[inline]
    pub fn room(self, side: Side, arena: Self) -> i32 {
        self.clearance(side, arena) - self.size(side.axis())
    }
}
