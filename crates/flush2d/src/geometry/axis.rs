use core::ops::{Index, IndexMut};

/// One of the two coordinate axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Axis {
    /// Horizontal.
    #[default]
    X,
    /// Vertical. Nothing in the library depends on which way it points.
    Y,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::Y];

    /// The axis at right angles to this one.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }
}

/// A side of a box, or the direction that the side faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Toward lower x.
    #[cfg_attr(feature = "serde", serde(rename = "-x"))]
    NegX,
    /// Toward higher x.
    #[cfg_attr(feature = "serde", serde(rename = "+x"))]
    PosX,
    /// Toward lower y: the top, where y grows downward.
    #[cfg_attr(feature = "serde", serde(rename = "-y"))]
    NegY,
    /// Toward higher y: the bottom, where y grows downward.
    #[cfg_attr(feature = "serde", serde(rename = "+y"))]
    PosY,
}

impl Side {
    /// All four sides.
    pub const ALL: [Self; 4] = [Self::NegX, Self::PosX, Self::NegY, Self::PosY];

    /// The side that leads a move by `distance` along `axis`. Zero counts as positive.
    #[inline]
    pub(crate) const fn leading(axis: Axis, distance: i32) -> Self {
        Self::numbered(axis as u8 * 2 + (distance >= 0) as u8)
    }

    // Sides are worked with as numbers, which keeps jump tables out of the inner loops.
    #[inline]
    const fn numbered(number: u8) -> Self {
        match number % 4 {
            0 => Self::NegX,
            1 => Self::PosX,
            2 => Self::NegY,
            _ => Self::PosY,
        }
    }

    /// The axis along which this side faces.
    #[inline]
    pub const fn axis(self) -> Axis {
        if (self as u8) < 2 { Axis::X } else { Axis::Y }
    }

    /// -1 or 1.
    #[inline]
    pub const fn sign(self) -> i32 {
        (self as i32 & 1) * 2 - 1
    }

    /// The side that faces the other way.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::numbered(self as u8 ^ 1)
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(from = "alloc::vec::Vec<Side>", into = "alloc::vec::Vec<Side>")
)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn with(self, side: Side) -> Self {
        Self(self.0 | 1 << side as u8)
    }

    #[inline]
    pub const fn with_if(self, is_added: bool, side: Side) -> Self {
        Self(self.0 | (is_added as u8) << side as u8)
    }

    #[inline]
    pub const fn has(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.has(side))
    }
}

#[cfg(feature = "serde")]
impl From<alloc::vec::Vec<Side>> for Sides {
    fn from(sides: alloc::vec::Vec<Side>) -> Self {
        sides.into_iter().fold(Self::NONE, Self::with)
    }
}

#[cfg(feature = "serde")]
impl From<Sides> for alloc::vec::Vec<Side> {
    fn from(sides: Sides) -> Self {
        sides.iter().collect()
    }
}

/// A value for each axis, so that motion is written once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PerAxis<T>(pub [T; 2]);

impl<T> PerAxis<T> {
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Axis) -> T) -> Self {
        Self([value(Axis::X), value(Axis::Y)])
    }
}

impl<T> Index<Axis> for PerAxis<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, axis: Axis) -> &T {
        &self.0[axis as usize]
    }
}

impl<T> IndexMut<Axis> for PerAxis<T> {
    #[inline(always)]
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self.0[axis as usize]
    }
}
