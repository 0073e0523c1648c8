//! What a slide or a bounce does once it has met a slanted or round face.

use super::obstacle::Contact;
use super::progress::Walk;
use super::space::Space;
use crate::geometry::{Axis, LIMIT, Side, Sweep, Vector, Wide};
use crate::report::{Lists, Response};

/// A line or a leg ends after this many turns that are no bounces.
const MOST_TURNS: u32 = 32;

impl Walk {
    /// Finishes a line or a leg of `by`. `rest` includes the blocked step, and `face` is the normal of the
    /// wall that the mover was sliding along, if any.
    #[inline(never)]
    pub(super) fn deflect<'a>(
        &mut self,
        space: &Space<'a>,
        by: Vector,
        mut rest: Wide,
        mut contact: Contact<'a>,
        mut face: Option<Wide>,
        lists: &mut Lists,
    ) {
        let mut turns = 0;
        loop {
            // The order of a longer move's steps would overflow.
            while rest.x.abs().max(rest.y.abs()) > 2 * i64::from(LIMIT) {
                rest = Wide {
                    x: rest.x / 2,
                    y: rest.y / 2,
                };
            }
            let normal = contact.touch.normal.reduced();
            let slack = self
                .mover
                .figure(self.at)
                .gap(contact.obstacle.figure, normal)
                .max(0);
            let is_spent = turns == MOST_TURNS;
            let next = if slack + rest.dot(normal) >= 0 && !is_spent {
                // The line itself is clear of the face. Only the order of its steps was not.
                turns += 1;
                Some(self.leaning(space, rest, normal))
            } else if self.motion.response == Response::Bounce {
                self.hit(space, &contact, lists);
                self.is_stalled = true;
                self.bounce(
                    rest - Wide::unit(contact.touch.step),
                    normal,
                    space.first_axis,
                )
                .filter(|_| !is_spent)
                .map(|rest| self.leaning(space, rest, normal))
            } else {
                self.hit(space, &contact, lists);
                (self.slid_along, self.was_turned, turns) = (Some(normal), true, turns + 1);
                let is_wedged = face
                    .replace(normal)
                    .is_some_and(|face| face.dot(normal) <= 0);
                self.along_face(space, by, rest, normal, slack)
                    .filter(|_| !is_wedged && !is_spent)
            };
            let Some(mut sweep) = next else {
                (self.is_stalled, self.ended) = (true, self.motion.response == Response::Bounce);
                return;
            };
            let Some(blocked) = self.take_until_blocked(space, &mut sweep, lists) else {
                return;
            };
            (rest, contact) = (sweep.remaining(), blocked);
        }
    }

    /// The projection of `rest` on a face, flush with that face. `None` if it is nothing, or turns
    /// against `by`.
    fn along_face(
        &self,
        space: &Space,
        by: Vector,
        rest: Wide,
        normal: Wide,
        slack: i128,
    ) -> Option<Sweep> {
        let tangent = normal.normal() * normal.normal().dot(rest).signum() as i64;
        let axis = travel_axis(normal, space.first_axis);
        let steps = tangent
            .scaled(tangent.dot(rest), normal.dot(normal))
            .on(axis);

        (steps != 0 && tangent.dot(Wide::of(by)) > 0).then(|| {
            Sweep::hugging(
                self.at,
                tangent.side(axis),
                steps.unsigned_abs() as u32,
                normal,
                slack as u64,
            )
        })
    }

    /// The reflection of `rest`, unless the bounces are spent.
    fn bounce(&mut self, rest: Wide, normal: Wide, first_axis: Axis) -> Option<Wide> {
        self.motion.bounces = self.motion.bounces.checked_sub(1)?;
        let reflected = rest + normal.scaled(-2 * rest.dot(normal).min(0), normal.dot(normal));
        // Rounded into the face, it would meet that again and again, and spend every bounce.
        let is_inward = reflected.dot(normal) < 0;
        Some(reflected + Wide::unit(outward(normal, first_axis)) * is_inward.into())
    }

    /// The steps of `rest`, in an order that keeps on the side of its line away from a face.
    fn leaning(&self, space: &Space, rest: Wide, normal: Wide) -> Sweep {
        let leaves = |axis| rest.on(axis).signum() * normal.on(axis).signum();
        match Axis::BOTH
            .into_iter()
            .find(|&axis| leaves(axis) < 0 && leaves(axis.other()) > 0)
        {
            Some(inward) => {
                let side = rest.normal() * rest.normal().toward(rest.side(inward.other())).signum();
                Sweep::hugging(
                    self.at,
                    rest.side(inward),
                    rest.on(inward).unsigned_abs() as u32,
                    side,
                    0,
                )
            }
            None => Sweep::new(self.at, rest.narrow(), space.first_axis),
        }
    }
}

/// The step that leaves a face with this normal most directly.
pub(super) fn outward(normal: Wide, first_axis: Axis) -> Side {
    normal.side(travel_axis(normal, first_axis).other())
}

/// The axis along which a face with this normal mostly runs.
fn travel_axis(normal: Wide, first_axis: Axis) -> Axis {
    if normal.on(first_axis).abs() <= normal.on(first_axis.other()).abs() {
        first_axis
    } else {
        first_axis.other()
    }
}
