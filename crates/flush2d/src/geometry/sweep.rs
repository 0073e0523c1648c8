//! The walk's unit steps in closed form.

use core::hint::select_unpredictable;

use super::axis::{Axis, PerAxis, Side};
use super::bounds::Bounds;
use super::limit::LIMIT;
use super::point::Vector;
use super::stair::Stair;
use super::wide::Wide;

/// The place of a unit step in a walk. No two steps share one.
///
/// Step `k` of `n` happens at time `(2k - 1) / 2n`. Scaled by both axes' counts that is the integer
/// `(2k - 1) * n_other`, below 2^63. The lowest bit is set on the axis that loses ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(pub u64);

impl Moment {
    /// Before every step.
    pub const START: Self = Self(0);
    /// After every step.
    pub const NEVER: Self = Self(u64::MAX);

    #[inline]
    pub fn just_after(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// The steps across `axis` that a [`Sweep`] of `by` takes before its step number `earlier + 1` along
/// `axis`, which must exist. It saves building the sweep.
#[inline(always)]
pub(crate) fn steps_across_before(by: Vector, axis: Axis, earlier: u32, first_axis: Axis) -> u64 {
    let [along, across] = [axis, axis.other()].map(|axis| u64::from(by[axis].unsigned_abs()));
    ((2 * u64::from(earlier) + 1) * across + along - u64::from(axis == first_axis)) / (2 * along)
}

/// More steps than this take any box out of the world, so they need not be told apart.
const FARTHEST: u32 = 2 * LIMIT as u32 + 8;

/// A box, and the steps that it has still to take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub from: Bounds,
    pub steps: PerAxis<u32>,
    sign: PerAxis<i32>,
    next: PerAxis<u64>,
    period: PerAxis<u64>,
}

impl Sweep {
    #[inline]
    pub fn new(from: Bounds, by: Vector, first_axis: Axis) -> Self {
        let steps = PerAxis::from_fn(|axis| by[axis].unsigned_abs());
        let scale = PerAxis::from_fn(|axis| u64::from(steps[axis.other()].max(1)));
        Self {
            from,
            steps,
            sign: PerAxis::from_fn(|axis| by[axis] >> 31 | 1),
            next: PerAxis::from_fn(|axis| 2 * scale[axis] + u64::from(axis != first_axis)),
            period: PerAxis::from_fn(|axis| 4 * scale[axis]),
        }
    }

    /// A sweep with no steps.
    #[inline]
    pub fn still(at: Bounds) -> Self {
        Self::new(at, Vector::ZERO, Axis::X)
    }

    /// A sweep along one axis that begins `delay` steps into a move.
    pub fn straight(from: Bounds, side: Side, steps: u32, delay: u32) -> Self {
        let mut sweep = Self::new(from, side.vector(), Axis::X);
        sweep.steps[side.axis()] = steps + delay;
        sweep.skip(side.axis(), delay);
        sweep
    }

    /// Takes `steps` toward `travel`, and keeps as close to a line as it can without crossing it: a step
    /// away from the line comes as late as it can, and one toward it as early. The line has this `normal`,
    /// which must have a part across `travel`, and the box starts `slack` outside it, in units of one over
    /// the normal's length. That slack must be less than a step on each axis would add.
    pub fn hugging(from: Bounds, travel: Side, steps: u32, normal: Wide, slack: u64) -> Self {
        let (along, across) = (travel.axis(), travel.axis().other());
        let (loss, gain) = (
            normal.on(along).unsigned_abs(),
            normal.on(across).unsigned_abs(),
        );
        let mut sweep = Self::straight(from, travel, steps, 0);
        let (total, outward) = (u64::from(steps) * loss, normal.side(across));
        let (side, count, next) = match normal.toward(travel) {
            0 => return sweep,
            ..0 => (
                outward,
                total.saturating_sub(slack).div_ceil(gain),
                [2 * loss, 2 * slack + 1],
            ),
            1.. => (
                outward.opposite(),
                (total + slack) / gain,
                [2 * slack + 1, 2 * gain],
            ),
        };
        [sweep.next[along], sweep.next[across]] = next;
        [sweep.period[along], sweep.period[across]] = [2 * loss, 2 * gain];
        (sweep.sign[across], sweep.steps[across]) = (side.sign(), count as u32);
        sweep
    }

    /// The same steps, from another place.
    #[inline]
    pub fn shifted(self, by: Vector) -> Self {
        Self {
            from: self.from.shifted(by),
            ..self
        }
    }

    /// The steps on the other axis that come before step `k + 1` along `axis`. It must have some.
    pub(super) fn steps_across(&self, axis: Axis) -> Stair<i128> {
        let across = axis.other();

        let run = i128::from(self.period[across]);
        let offset = i128::from(self.next[axis]) - i128::from(self.next[across]) + run - 1;
        Stair {
            rise: self.period[axis].into(),
            offset,
            run,
        }
    }

    /// Takes the steps up to and including the one at `moment`.
    #[inline]
    pub fn advance_through(&mut self, moment: Moment) {
        self.advance(self.until(moment.just_after()).steps);
    }

    /// The displacement still to make, however long.
    pub fn remaining(&self) -> Wide {
        let [x, y] =
            Axis::BOTH.map(|axis| i64::from(self.steps[axis]) * i64::from(self.sign[axis]));
        Wide { x, y }
    }

    #[inline]
    pub fn side(&self, axis: Axis) -> Side {
        Side::leading(axis, self.sign[axis])
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.steps == PerAxis([0; 2])
    }

    /// The axis with more steps.
    #[inline]
    pub fn major_axis(&self) -> Axis {
        select_unpredictable(self.steps[Axis::X] >= self.steps[Axis::Y], Axis::X, Axis::Y)
    }

    /// When the given step, counted from 1, is taken.
    #[inline]
    pub fn moment(&self, axis: Axis, step: i32) -> Moment {
        let earlier = step.wrapping_sub(1) as u32;
        let due = Moment(
            self.next[axis].wrapping_add(u64::from(earlier).wrapping_mul(self.period[axis])),
        );
        let due = select_unpredictable(earlier < self.steps[axis], due, Moment::NEVER);
        select_unpredictable(step > 0, due, Moment::START)
    }

    #[inline]
    pub fn steps_before(&self, axis: Axis, moment: Moment) -> u32 {
        if moment == Moment::NEVER || self.steps[axis] == 0 {
            return self.steps[axis];
        }
        let waited = moment.0.saturating_sub(self.next[axis]);
        waited
            .div_ceil(self.period[axis])
            .min(self.steps[axis].into()) as u32
    }

    #[inline]
    pub fn distance_before(&self, axis: Axis, moment: Moment) -> i32 {
        self.distance(axis, self.steps_before(axis, moment))
    }

    /// The part of this sweep before `moment`.
    #[inline]
    pub fn until(&self, moment: Moment) -> Self {
        if moment == Moment::NEVER {
            return *self;
        }
        Self {
            steps: PerAxis::from_fn(|axis| self.steps_before(axis, moment)),
            ..*self
        }
    }

    /// Splits off the part up to `length` steps along `axis`.
    #[inline]
    pub fn take(&mut self, axis: Axis, length: u32) -> Self {
        let head = self.until(self.moment(axis, length.min(FARTHEST) as i32 + 1));
        self.advance(head.steps);
        head
    }

    /// Takes some steps.
    #[inline]
    pub fn advance(&mut self, steps: PerAxis<u32>) {
        self.from = self.from.shifted(self.displacement(steps));
        Axis::BOTH
            .into_iter()
            .for_each(|axis| self.skip(axis, steps[axis]));
    }

    /// Drops some steps.
    #[inline]
    pub fn skip(&mut self, axis: Axis, steps: u32) {
        self.steps[axis] -= steps;
        // This wraps only once no step is left, and then it is not read.
        self.next[axis] =
            self.next[axis].wrapping_add(u64::from(steps).wrapping_mul(self.period[axis]));
    }

    pub fn reverse(&mut self, axis: Axis) {
        self.sign[axis] = -self.sign[axis];
    }

    /// The whole displacement.
    #[inline]
    pub fn by(&self) -> Vector {
        self.displacement(self.steps)
    }

    #[inline]
    pub fn end(&self) -> Bounds {
        self.from.shifted(self.by())
    }

    /// The least box that holds the part of the sweep inside the world.
    #[inline]
    pub fn area(&self) -> Bounds {
        self.from.swept(self.by()).clipped(Bounds::WORLD)
    }

    /// The displacement made before `moment`.
    #[inline(always)]
    pub fn displacement_before(&self, moment: Moment) -> Vector {
        PerAxis::from_fn(|axis| self.distance_before(axis, moment))
            .0
            .into()
    }

    /// When the box begins to overlap `other` and when it ceases to, if it ever overlaps.
    /// The first is `START` if it overlaps already, and the second `NEVER` if it still does at the end.
    #[inline]
    pub fn overlap(&self, other: Bounds) -> Option<(Moment, Moment)> {
        let enter = |axis| self.moment(axis, self.from.gap(self.side(axis), other) + 1);
        let leave = |axis| self.moment(axis, self.from.clearance(self.side(axis), other));
        let span = (
            enter(Axis::X).max(enter(Axis::Y)),
            leave(Axis::X).min(leave(Axis::Y)),
        );
        (span.0 < span.1).then_some(span)
    }

    /// The direction of the step taken at `moment`.
    #[inline]
    pub fn side_at(&self, moment: Moment) -> Side {
        select_unpredictable(
            (moment.0 ^ self.next[Axis::X]) & 1 == 0,
            self.side(Axis::X),
            self.side(Axis::Y),
        )
    }

    /// Splits off its first few lengths.
    pub fn take_start(&mut self) -> Self {
        self.take(self.major_axis(), self.lengths(4))
    }

    #[inline]
    pub fn is_one_stretch(&self) -> bool {
        self.steps[Axis::X].max(self.steps[Axis::Y]) <= self.first_stretch()
    }

    #[inline]
    fn first_stretch(&self) -> u32 {
        self.lengths(64)
    }

    /// So many times the longer side of its box.
    #[inline]
    fn lengths(&self, count: u32) -> u32 {
        (self.from.size(Axis::X).max(self.from.size(Axis::Y)) as u32).saturating_mul(count)
    }

    /// This sweep in parts that grow fourfold, so that finding an early stop costs little however
    /// long the sweep is. The caller must stop once a part has left the world.
    pub fn stretches(mut self) -> impl Iterator<Item = Self> {
        let (axis, mut length) = (self.major_axis(), self.first_stretch());
        core::iter::from_fn(move || {
            let stretch = (!self.is_over()).then(|| self.take(axis, length));
            length = length.saturating_mul(4);
            stretch
        })
    }

    #[inline]
    fn distance(&self, axis: Axis, steps: u32) -> i32 {
        steps.min(FARTHEST) as i32 * self.sign[axis]
    }

    #[inline]
    fn displacement(&self, steps: PerAxis<u32>) -> Vector {
        PerAxis::from_fn(|axis| self.distance(axis, steps[axis]))
            .0
            .into()
    }
}
