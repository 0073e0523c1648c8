use core::fmt;
use core::num::NonZeroU64;

use crate::{Filter, Layers, Rect, Side};

/// A handle to a body. It goes stale when the body is removed, and is never given out again.
///
/// Handles sort in spawn order. They belong to the world that made them, and to its copies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId(NonZeroU64);

// The spawn's serial number lies above the slot, and serves as both generation and order.
const SLOT_BITS: u32 = 24;
/// The top bit stays clear, so that a cell's rank can sort after every handle.
const SERIAL_BITS: u32 = 39;

impl BodyId {
    /// A handle that no world gives out, to a slot that no world has.
    pub(crate) const NOBODY: Self = Self(NonZeroU64::MAX);

    /// `None` if the serial number, counted from 1, or the slot does not fit.
    pub(crate) fn new(serial: u64, slot: Slot) -> Option<Self> {
        let fits = serial >> SERIAL_BITS == 0 && slot < Self::NOBODY.slot();
        Self::from_bits(serial << SLOT_BITS | u64::from(slot.0)).filter(|_| fits)
    }

    #[inline]
    pub(crate) fn slot(self) -> Slot {
        Slot(self.0.get() as u32 & ((1 << SLOT_BITS) - 1))
    }

    #[inline]
    pub(crate) fn serial(self) -> u64 {
        self.0.get() >> SLOT_BITS
    }

    /// The handle as a number that is the same on every machine, for a game's own checksum or files.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The reverse of [`to_bits`](Self::to_bits). `None` for a number that no handle has.
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self).filter(|id| id.serial() > 0)
    }
}

impl fmt::Debug for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BodyId({} in slot {})", self.serial(), self.slot().0)
    }
}

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "body {}", self.serial())
    }
}

/// Where a body is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(pub u32);

impl Slot {
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A body's description: what [`World::spawn`](crate::World::spawn) takes and
/// [`World::body`](crate::World::body) gives back.
///
/// ```
/// use flush2d::{Body, Layers, Rect};
///
/// let barrel = Body::new(Rect::new(0, 0, 16, 16)).pushable_by(Layers::ALL).with_tag(7);
/// let trigger = Body::new(Rect::new(64, 0, 8, 32)).sensor();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub(crate) rect: Rect,
    pub(crate) filter: Filter,
    pub(crate) pushers: Layers,
    pub(crate) one_way: Option<Side>,
    pub(crate) sensor: bool,
    pub(crate) tag: u64,
}

impl Body {
    /// A solid body with the default [`Filter`], which nothing can push.
    pub const fn new(rect: Rect) -> Self {
        Self {
            rect,
            filter: Filter::new(),
            pushers: Layers::NONE,
            one_way: None,
            sensor: false,
            tag: 0,
        }
    }

    /// Sets what is solid to it.
    #[must_use]
    pub const fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Attaches a number of the game's own, such as an entity.
    #[must_use]
    pub const fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Makes it meet other bodies only through `side`. It meets terrain as usual.
    #[must_use]
    pub const fn with_one_way(self, side: Side) -> Self {
        Self {
            one_way: Some(side),
            ..self
        }
    }

    /// Lets movers on any of these layers push and carry it.
    #[must_use]
    pub const fn pushable_by(self, pushers: Layers) -> Self {
        Self { pushers, ..self }
    }

    /// Makes it solid to nothing. Its overlaps with other bodies are reported as [`Event`](crate::Event)s.
    #[must_use]
    pub const fn sensor(self) -> Self {
        Self {
            sensor: true,
            ..self
        }
    }

    /// Its box.
    pub const fn rect(&self) -> Rect {
        self.rect
    }

    /// What is solid to it.
    pub const fn filter(&self) -> Filter {
        self.filter
    }

    /// The game's number; 0 unless set.
    pub const fn tag(&self) -> u64 {
        self.tag
    }

    /// The only side through which it meets bodies, if it is one-way.
    pub const fn one_way(&self) -> Option<Side> {
        self.one_way
    }

    /// The layers of the movers that may push it.
    pub const fn pushers(&self) -> Layers {
        self.pushers
    }

    /// Whether it is a sensor.
    pub const fn is_sensor(&self) -> bool {
        self.sensor
    }
}

impl From<Rect> for Body {
    fn from(rect: Rect) -> Self {
        Self::new(rect)
    }
}
