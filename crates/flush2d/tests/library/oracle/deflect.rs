//! Slides and bounces at slanted faces, one unit step at a time.

use flush2d::{Axis, Point, Response, Side, Vector};
use num_rational::Ratio;

use super::solid::{Pair, cross, dot, minus, narrow, pair, times, toward};
use super::walk::{Walk, side};
use super::{Contact, Oracle, Thing};

/// A displacement, and its steps in order.
type Way = (Pair, Box<dyn Iterator<Item = Side>>);

fn side_of(vector: Pair, axis: Axis) -> Side {
    side(axis, if vector[axis as usize] < 0 { -1 } else { 1 })
}

fn nearest(over: i128, under: i128) -> i128 {
    Ratio::new(over, under).round().to_integer()
}

/// Steps toward `travel` that keep as near to a line as they can without crossing it.
fn hugging(travel: Side, steps: i128, normal: Pair, mut slack: i128) -> Way {
    let outward = side_of(normal, travel.axis().other());
    let (change, gain) = (toward(normal, travel), toward(normal, outward));
    let lifts = if change == 0 {
        0
    } else {
        -(slack + steps * change).div_euclid(gain)
    };
    let whole = minus(
        times(pair(travel.vector()), steps),
        times(
            pair(outward.vector()),
            if change < 0 { -lifts.max(0) } else { -lifts },
        ),
    );
    let mut left = steps;
    let order = std::iter::from_fn(move || {
        let step = if change > 0 && slack >= gain {
            outward.opposite()
        } else if left == 0 {
            return None;
        } else if slack + change < 0 {
            outward
        } else {
            left -= 1;
            travel
        };
        slack += toward(normal, step);
        Some(step)
    });
    (whole, Box::new(order))
}

impl Oracle {
    fn travel_axis(&self, normal: Pair) -> Axis {
        [self.first_axis, self.first_axis.other()]
            .into_iter()
            .min_by_key(|&axis| normal[axis as usize].abs())
            .unwrap()
    }

    fn inward(&self, normal: Pair) -> Side {
        side_of(normal, self.travel_axis(normal).other()).opposite()
    }

    fn projection(&self, by: Vector, rest: Pair, normal: Pair, slack: i128) -> Option<Way> {
        let (tangent, axis) = ([normal[1], -normal[0]], self.travel_axis(normal));
        let scaled = times(tangent, dot(tangent, rest));
        let steps = nearest(scaled[axis as usize], dot(normal, normal));
        (steps != 0 && dot(scaled, pair(by)) > 0)
            .then(|| hugging(side_of(scaled, axis), steps.abs(), normal, slack))
    }

    fn leaning(&self, rest: Pair, normal: Pair) -> Way {
        for inward in [Axis::X, Axis::Y] {
            let (travel, outward) = (side_of(rest, inward), side_of(rest, inward.other()));
            if rest[0] * rest[1] != 0 && toward(normal, travel) < 0 && toward(normal, outward) > 0 {
                let line = [rest[1], -rest[0]];
                return hugging(
                    travel,
                    toward(rest, travel),
                    times(line, toward(line, outward).signum()),
                    0,
                );
            }
        }
        (
            rest,
            Box::new(
                self.steps(narrow(rest))
                    .map(move |axis| side_of(rest, axis)),
            ),
        )
    }
}

impl Walk {
    pub fn deflect(
        &mut self,
        oracle: &mut Oracle,
        by: Vector,
        mut rest: Pair,
        mut contact: Contact,
        mut face: Option<Pair>,
    ) {
        let mut turns = 0;
        'turns: loop {
            while rest.iter().any(|part| part.abs() > 1 << 30) {
                rest = rest.map(|part| part / 2);
            }
            let (normal, is_spent) = (contact.touch.normal, turns == 32);
            let slack = oracle
                .other(contact.blocker)
                .map_or(0, |other| {
                    let (ours, theirs) = (self.mover.solid(), other.solid());
                    let square = dot(normal, normal) * (ours.radius + theirs.radius).pow(2);
                    ours.gap(&theirs, normal)
                        - (square.isqrt() + i128::from(square.isqrt().pow(2) < square))
                })
                .max(0);
            let way = if slack + dot(rest, normal) >= 0 && !is_spent {
                turns += 1;
                Some(oracle.leaning(rest, normal))
            } else if self.order.response == Response::Bounce {
                self.hit(oracle, &contact);
                self.is_stalled = true;
                self.ended = is_spent || self.order.bounces == 0;
                self.order.bounces = self.order.bounces.saturating_sub(1);
                let rest = minus(rest, pair(contact.touch.step.vector()));
                let reflected = minus(
                    rest,
                    normal.map(|part| {
                        nearest(2 * part * dot(rest, normal).min(0), dot(normal, normal))
                    }),
                );
                let reflected = if dot(reflected, normal) < 0 {
                    minus(reflected, pair(oracle.inward(normal).vector()))
                } else {
                    reflected
                };
                (!self.ended).then(|| oracle.leaning(reflected, normal))
            } else {
                self.hit(oracle, &contact);
                (self.slid_along, self.was_turned, turns) = (Some(normal), true, turns + 1);
                let is_wedged = face
                    .replace(normal)
                    .is_some_and(|face| dot(face, normal) <= 0);
                oracle
                    .projection(by, rest, normal, slack)
                    .filter(|_| !is_wedged && !is_spent)
            };
            let Some((whole, steps)) = way else {
                return self.is_stalled = true;
            };
            rest = whole;
            for step in steps {
                if let Some(blocked) = self.contact(oracle, Vector::ZERO, step) {
                    contact = blocked;
                    continue 'turns;
                }
                self.take_step(oracle, step, &[]);
                rest = minus(rest, pair(step.vector()));
            }
            return assert_eq!(rest, [0, 0]);
        }
    }

    /// Whether a slide from `start` is the first of up to 64 that come back there, and never gain on it.
    pub fn loops(
        &self,
        oracle: &Oracle,
        start: Point,
        repeat: impl Fn(&mut Oracle, Thing) -> Self,
    ) -> bool {
        let place = |walk: &Self| walk.mover.rect.min();
        let gains = |walk: &Self| dot(pair(place(walk) - start), pair(self.order.by)) > 0;
        if self.slid_along.is_none() || place(self) == start || gains(self) {
            return false;
        }
        let mut oracle = oracle.clone();
        std::iter::successors(Some(self.clone()), |last| {
            Some(repeat(&mut oracle, last.mover))
                .filter(|next| !gains(next) && !next.is_wedged(&oracle, place(next) - place(last)))
        })
        .take(64)
        .any(|walk| place(&walk) == start)
    }

    /// Whether a slide that has moved by this much goes back.
    pub fn is_wedged(&self, oracle: &Oracle, moved: Vector) -> bool {
        let by = pair(self.order.by);
        self.slid_along.is_some_and(|normal| {
            let turns_back = |contact: Contact| {
                cross(contact.touch.normal, by).signum() != cross(normal, by).signum()
            };
            moved != Vector::ZERO
                && dot(pair(moved), by) <= 0
                && (self.moved.hits.iter().any(|hit| pair(hit.1) != normal)
                    || self
                        .contact(oracle, Vector::ZERO, oracle.inward(normal))
                        .is_some_and(turns_back))
        })
    }
}
