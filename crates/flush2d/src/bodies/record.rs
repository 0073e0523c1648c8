//! A body as it is stored.

use super::body::Body;
use crate::filter::{Filter, Layers};
use crate::geometry::{Bounds, Rect, Shape, Side};
use crate::handles::{BodyId, Slot};

/// One slot. It is vacant when its `id` is [`BodyId::NOBODY`].
#[derive(Clone, Copy, Debug)]
// One cache line.
#[repr(align(64))]
pub(crate) struct Record {
    /// Change it only through `Bodies`, which keeps the index current.
    pub(super) bounds: Bounds,
    pub id: BodyId,
    pub filter: Filter,
    /// The next in its index bucket.
    pub(super) next: Slot,
    /// The one before it in its bucket, so that it can leave a large pile at once.
    pub(super) previous: Slot,
    /// Its place in the list of [`Details`], or [`Record::NO_DETAILS`].
    pub(super) details: u32,
    /// The number of its level, with the top bit set if no other body shares its occupancy bit.
    level: u16,

    flags: u8,
    pub one_way: Option<Side>,
    pub pushers: Layers,
    pub tag: u64,
}

/// What few bodies have, kept apart so that a plain box pays nothing for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Details {
    pub shape: Shape,
    pub parent: Option<BodyId>,
}

impl Details {
    pub const NONE: Self = Self {
        shape: Shape::BOX,
        parent: None,
    };
}

impl From<&Body> for Details {
    fn from(body: &Body) -> Self {
        Self {
            shape: body.shape,
            parent: body.parent,
        }
    }
}

const ALONE: u16 = 1 << 15;

const SENSOR: u8 = 1;
const ONE_WAY: u8 = 2;
const SHAPED: u8 = 4;
const FIXED: u8 = 8;
const SENSES_SENSORS: u8 = 16;
const ATTACHED: u8 = 32;
const HAS_ATTACHED: u8 = 64;

impl Record {
    pub(super) const NO_DETAILS: u32 = u32::MAX;

    /// A body that is not stored yet. `bounds` replaces its box.
    pub fn new(id: BodyId, body: &Body, bounds: Bounds) -> Self {
        let flags = [
            (SENSOR, body.sensor),
            (ONE_WAY, body.one_way.is_some()),
            (SHAPED, !body.shape.is_box()),
            (FIXED, body.fixed),
            (SENSES_SENSORS, body.senses_sensors),
            (ATTACHED, body.parent.is_some()),
        ];
        Self {
            bounds,
            id,
            filter: body.filter,
            next: Slot::NONE,
            previous: Slot::NONE,
            details: Self::NO_DETAILS,
            level: 0,
            flags: flags
                .iter()
                .map(|&(flag, is_set)| flag * u8::from(is_set))
                .sum(),
            one_way: body.one_way,
            pushers: body.pushers,
            tag: body.tag,
        }
    }

    pub fn vacant() -> Self {
        Self::new(
            BodyId::NOBODY,
            &Body::new(Rect::default()),
            Bounds::default(),
        )
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    pub fn level(&self) -> u16 {
        self.level & !ALONE
    }

    pub(super) fn set_level(&mut self, level: u16) {
        self.level = level;
    }

    /// No other body shares its occupancy bit, so it need not look there.
    #[inline]
    pub(super) fn is_alone(&self) -> bool {
        self.level & ALONE != 0
    }

    #[inline]
    pub(super) fn set_alone(&mut self, is_alone: bool) {
        self.level = self.level() | (ALONE * u16::from(is_alone));
    }

    /// A box that is solid from every side to whatever passes its filter.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.flags & (SENSOR | ONE_WAY | SHAPED | FIXED) == 0
    }

    /// An ordinary body whose move changes nothing else.
    #[inline]
    pub fn is_ordinary_mover(&self) -> bool {
        self.flags == 0
    }

    /// The same, but of any shape.
    #[inline]
    pub fn is_lone_solid(&self) -> bool {
        self.flags & !SHAPED == 0
    }

    /// An ordinary mover, or a one-way one.
    #[inline]
    pub fn is_lone_box(&self) -> bool {
        self.flags & !ONE_WAY == 0
    }

    #[inline]
    pub fn has_details(&self) -> bool {
        self.flags & (SHAPED | ATTACHED) != 0
    }

    #[inline]
    pub fn is_shaped(&self) -> bool {
        self.flags & SHAPED != 0
    }

    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.flags & SENSOR != 0
    }

    /// A sensor that holds all of `area`, so that a move within that has no event with it.
    #[inline]
    pub fn is_sensor_around(&self, area: Bounds) -> bool {
        self.flags & (SENSOR | SHAPED) == SENSOR && self.bounds.holds(area)
    }

    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.flags & FIXED != 0
    }

    #[inline]
    pub fn senses_sensors(&self) -> bool {
        self.flags & SENSES_SENSORS != 0
    }

    #[inline]
    pub fn has_attached(&self) -> bool {
        self.flags & HAS_ATTACHED != 0
    }

    pub(super) fn set_has_attached(&mut self, has_attached: bool) {
        self.flags = self.flags & !HAS_ATTACHED | (HAS_ATTACHED * u8::from(has_attached));
    }

    /// Whether it and a mover with this filter pass each other's filters. Scenery has only a layer.
    #[inline]
    pub fn is_met_by(&self, filter: Filter) -> bool {
        filter.meets(self.filter) | (self.is_fixed() & filter.mask.meets(self.filter.layer))
    }

    /// Whether it has more to it than version 1 of the checksum and of the saved form can hold.
    #[inline]
    pub fn is_extended(&self) -> bool {
        self.flags & (SHAPED | FIXED | SENSES_SENSORS | ATTACHED) != 0
    }

    pub(super) fn body(&self, &Details { shape, parent }: &Details) -> Body {
        Body {
            rect: self.bounds.rect(),
            filter: self.filter,
            pushers: self.pushers,
            one_way: self.one_way,
            sensor: self.is_sensor(),
            tag: self.tag,
            shape,
            fixed: self.is_fixed(),
            senses_sensors: self.senses_sensors(),
            parent,
        }
    }
}
