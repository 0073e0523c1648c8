//! A platformer's common move: a short one of a box, a capsule or a ball, over or above gentle ground.
//!
//! Where the ground is gentle throughout, every lift and every drop of the rule succeeds. So the walker
//! ends at the height at which it rests there, and the steps on the way need not be looked at.

use super::gate::LONGEST_SHORT;
use super::height_map::{HeightMap, Rests, upright};
use super::neighbours::Rank;
use crate::bodies::{Candidates, Kind, Record, Seeker};
use crate::geometry::{Axis, Bounds, Figure, PerAxis, Side, Sides, Vector, Wide};
use crate::handles::{Blocker, BodyId};
use crate::report::{Climb, Extras, Ground, Hit, Lists, Motion, Outcome, Response, Span, Status};
use crate::solve::Space;

impl Space<'_> {
    /// Gives the result of [`Space::walk`] for a move that the gate has admitted, or changes nothing.
    #[inline(never)]
    pub(super) fn short_climb(
        &self,
        record: &Record,
        motion: &Motion,
        ground: &mut HeightMap,
        outcome: &mut Outcome,
        lists: &mut Lists,
    ) -> Option<()> {
        let (climb, walker) = (motion.climb?, self.bodies.figure(record));
        let (from, by, radius) = (walker.bounds, motion.by, walker.radius());
        let up = Side::leading(Axis::Y, climb.up.sign());
        let area = reach(from, by, climb).filter(|&area| self.terrain.arena().holds(area))?;
        // With a radius of 1, a blocked step ends on the ground's very face, and has no normal of its own.
        if radius == 1 || !walker.shape.corners().is_empty() || self.may_have_events(area, record) {
            return None;
        }
        ground.reset(climb, area);
        self.survey(area, record, ground)?;

        let ([least, most], across, upward) = (
            upright(from, up.sign()),
            by.x.into(),
            i64::from(by.y * up.sign()),
        );
        let (height, core) = (least.y + radius, [least.x + radius, most.x - radius]);
        let Rests {
            start,
            end,
            highest,
            support,
        } = ground.rests(core, radius, across);
        if start > height {
            return None;
        }
        let walked = if upward <= 0 && highest >= height {
            end
        } else {
            height.max(highest)
        };
        let (last, is_blocked) = (end.max(walked + upward), walked + upward < end);
        let moved = Vector::new(by.x, (last - height) as i32 * up.sign());

        let (at, first_hit, mut extras) =
            (from.shifted(moved), lists.hits.len(), Outcome::NO_EXTRAS);
        if last == end {
            let walker = Figure {
                bounds: at,
                ..walker
            };
            let (blocker, normal, point) = match support {
                Some((rank, Wide { x: 0, .. })) => (rank.blocker(), Wide::unit(up), None),
                Some((rank, Wide { x, y })) => {
                    let slant = ground.slants.get(x.abs(), y, radius);
                    let [normal, rim] = [slant.reduced, slant.rim].map(|[across, upward]| {
                        Wide::of([across * x.signum() as i32, upward * up.sign()])
                    });
                    (
                        rank.blocker(),
                        normal,
                        Some(walker.farthest(-normal)[0] - rim),
                    )
                }
                None => {
                    let contact = self.contact(at, up.opposite(), &self.mover(record))?;
                    (
                        contact.obstacle.blocker,
                        contact.touch.normal.reduced(),
                        None,
                    )
                }
            };
            if is_blocked {
                let may_push = |id: BodyId| self.mover(record).may_push(&self.bodies[id.slot()]);
                if motion.response != Response::Slide
                    || (motion.push > 0 && matches!(blocker, Blocker::Body(id) if may_push(id)))
                {
                    return None;
                }
                lists.hits.push(match point {
                    Some(point) => Hit::at_point(blocker, normal, at, point.narrow()),
                    None => Hit::of_figures(blocker, normal, walker, self.obstacle(blocker).figure),
                });
            }
            let ground = Some(Ground {
                blocker,
                normal: normal.narrow(),
            });
            extras = lists.add_extras(Extras {
                ground,
                ..Extras::default()
            });
        }
        *outcome = Outcome {
            hits: Span::tail(&lists.hits, first_hit),
            extras,
            status: Status::of_blocked(by, PerAxis([false, is_blocked])),
            blocked: Sides::NONE.with_if(is_blocked, up.opposite()),
            ..Outcome::free(from, moved)
        };
        Some(())
    }

    /// Adds the solid things in an area. `None` unless they make gentle ground.
    #[inline(always)]
    fn survey(&self, area: Bounds, walker: &Record, ground: &mut HeightMap) -> Option<()> {
        let (terrain, mut near) = (self.terrain, Candidates::EMPTY);
        self.bodies
            .gather(Kind::Solid, area, Seeker::of(walker), &mut near);
        if !terrain.grid().is_open(area) {
            let (first, bit_window) = terrain.window_8x8(area)?;
            for place in terrain.met_in(first, bit_window, walker.filter.mask) {
                let cell = first.plus(place.0);
                let material = terrain.material(cell);
                if !material.is_sensor() {
                    let figure = material.figure(terrain.cell_bounds(cell));
                    ground.add(Rank::of_cell(cell), figure, material.one_way())?;
                }
            }
        }
        for other in near.slots()?.iter().map(|&slot| &self.bodies[slot]) {
            if other.is_met_by(walker.filter) {
                ground.add(
                    Rank::of_body(other),
                    self.bodies.figure(other),
                    other.one_way,
                )?;
            }
        }
        ground.is_gentle().then_some(())
    }
}

/// A box that holds, with a unit to spare, every step that the move could try on gentle ground.
#[inline(always)]
fn reach(from: Bounds, by: Vector, climb: Climb) -> Option<Bounds> {
    let swing = (u64::from(by.x.unsigned_abs()) * u64::from(climb.rise)).div_ceil(climb.run.into());
    let [x, y] = [
        2,
        2 + (swing <= LONGEST_SHORT as u64).then_some(swing as i32)?,
    ];
    Some(
        from.swept(by)
            .swept(Vector::new(x, y))
            .swept(Vector::new(-x, -y)),
    )
}
