//! What the bodies of one level have in common, so that a search can pass over the level whole.

use super::record::Record;
use crate::filter::{Filter, Group};
use crate::geometry::{Bounds, PerAxis, Vector};
use crate::handles::Slot;

/// Who is looking for bodies.
#[derive(Clone, Copy)]
pub(crate) struct Seeker {
    /// A body to leave out.
    pub except: Slot,
    /// Bodies that do not pass it may be left out too.
    pub filter: Option<Filter>,
}

impl Seeker {
    pub const ANY: Self = Self {
        except: Slot::NONE,
        filter: None,
    };

    #[inline]
    pub fn of(record: &Record) -> Self {
        Self {
            except: record.id.slot(),
            filter: Some(record.filter),
        }
    }
}

/// Bodies of different sorts are filed apart, whatever their sizes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sort {
    /// A search among boxes skips those that overlap the mover's box, which would miss a shape.
    pub is_shaped: bool,
    /// Bodies that ignore their like, as bullets do, may lie in dense piles.
    pub ignores_its_like: bool,
}

impl Sort {
    pub fn of(record: &Record) -> Self {
        Self {
            is_shaped: record.is_shaped(),
            ignores_its_like: !record.is_met_by(record.filter),
        }
    }
}

/// It only grows, until its level is empty.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    pub sort: Sort,
    /// Holds every body, wherever it is in its cell.
    pub hull: Bounds,
    /// How far a body can move within its cell, or `None` if that is most of the world.
    margin: Option<Vector>,
    /// All their layers and masks, and their group if they share one.
    filter: Filter,
    has_fixed: bool,
    /// No body of the level meets another.
    pub ignores_itself: bool,
}

impl Summary {
    /// `class` is the level's cell size, as powers of two.
    pub fn of(record: &Record, class: PerAxis<u32>) -> Self {
        let margin = class
            .0
            .iter()
            .all(|&class| class < 28)
            .then(|| class.0.map(|class| 1 << class).into());
        Self {
            sort: Sort::of(record),
            hull: Bounds::WORLD,
            margin,
            filter: record.filter,
            ..Self::default()
        }
    }

    /// Takes in a body that has come to a new cell.
    #[inline(always)]
    pub fn cover(&mut self, bounds: Bounds, is_only_one: bool) {
        if let Some(margin) = self.margin {
            let around = Bounds {
                min: PerAxis::from_fn(|axis| bounds.min[axis] - margin[axis]),
                max: PerAxis::from_fn(|axis| bounds.max[axis] + margin[axis]),
            };
            self.hull = if is_only_one {
                around
            } else {
                self.hull.joined(around)
            };
        }
    }

    pub fn add(&mut self, record: &Record) {
        let (all, Filter { layer, mask, group }) = (self.filter, record.filter);
        self.filter = Filter {
            layer: all.layer | layer,
            mask: all.mask | mask,
            group: if all.group == group {
                group
            } else {
                Group::NONE
            },
        };
        self.has_fixed |= record.is_fixed();
        self.ignores_itself = !self.may_meet(self.filter);
    }

    /// Whether a body's layers would make the level's bodies meet each other. Groups do not count, since
    /// a game may have thousands.
    pub fn clashes_with(&self, record: &Record) -> bool {
        let (all, own) = (self.filter, record.filter);
        (all.layer | own.layer).meets(all.mask | own.mask)
            && !(all.layer.meets(all.mask) && own.layer.meets(own.mask))
    }

    /// False only if no body that the seeker wants overlaps `area`.
    #[inline(always)]
    pub fn may_have(&self, area: Bounds, seeker: Seeker) -> bool {
        self.hull.overlaps(area) && seeker.filter.is_none_or(|filter| self.may_meet(filter))
    }

    #[inline(always)]
    fn may_meet(&self, filter: Filter) -> bool {
        filter.meets(self.filter) | self.has_fixed
    }
}
