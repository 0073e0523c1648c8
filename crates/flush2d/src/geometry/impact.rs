//! When a polygon or a point that moves along the true line meets a figure.
//!
//! Corners lie within 2^29 of the origin, so a normal is at most 2^30 on each axis, a gap along it at
//! most 2^61, and a speed along it at most 2^62.

use super::axis::{Axis, PerAxis};
use super::bounds::Bounds;
use super::convex::Convex;
use super::figure::{Figure, middle_of_contact};
use super::fraction::Ratio;
use super::point::{Point, Vector};
use super::polygon::sides_of;
use super::wide::{Wide, divide_to_nearest, root_up};

/// When and how an overlap begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub when: Ratio,
    /// Against the motion, not reduced. Zero if they overlap from the start.
    pub normal: Wide,
}

impl Impact {
    pub const INSIDE: Self = Self {
        when: Ratio::ZERO,
        normal: Wide::ZERO,
    };

    fn new(gap: i128, speed: i128, normal: Wide) -> Self {
        Self {
            when: Ratio {
                over: gap.unsigned_abs() as u64,
                under: speed.unsigned_abs() as u64,
            },
            normal,
        }
    }

    fn earliest(impacts: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        impacts.flatten().min_by(|a, b| {
            a.when
                .compare(b.when)
                .then((a.normal != Wide::ZERO).cmp(&(b.normal != Wide::ZERO)))
        })
    }
}

/// Something that is cast along the true line.
pub(crate) trait Projectile {
    /// A ray is for sight, which works both ways, so one-way things stop it from any side.
    const IS_RAY: bool;

    /// The least box that holds it.
    fn extent(&self) -> Bounds;

    fn impact(&self, by: Vector, target: Figure, first_axis: Axis) -> Option<Impact>;

    /// Where it touches the target, to within a unit.
    fn contact(&self, by: Vector, impact: Impact, target: Figure) -> Point;
}

impl<P: AsRef<[Point]>> Projectile for Convex<P> {
    const IS_RAY: bool = false;

    fn extent(&self) -> Bounds {
        self.extent()
    }

    fn impact(&self, by: Vector, target: Figure, first_axis: Axis) -> Option<Impact> {
        let by = Wide::of(by);
        let sharp = |part: Figure| self.meet_polygon(by, part, first_axis);
        meet_parts(target, sharp, |center| {
            self.meet_circle(by, center, target.radius())
        })
    }

    fn contact(&self, by: Vector, Impact { when, normal }: Impact, target: Figure) -> Point {
        if normal == Wide::ZERO {
            return self.extent().contact(target.bounds);
        }
        let moved = Wide::of(when.reduced().of(by));
        let corners = || self.corners().iter().map(|&corner| Wide::of(corner));
        let front = corners().map(|corner| corner.dot(normal)).min();
        let leading = || corners().filter(|corner| Some(corner.dot(normal)) == front);
        let ours = [
            leading().min_by_key(|corner| corner.cross(normal)),
            leading().max_by_key(|corner| corner.cross(normal)),
        ];
        let theirs = target.rim(normal);
        let point = middle_of_contact(
            theirs,
            ours.map(|end| end.unwrap_or_default() + moved),
            normal,
        );
        PerAxis::from_fn(|axis| point[axis].clamp(target.bounds.min[axis], target.bounds.max[axis]))
            .0
            .into()
    }
}

impl<P: AsRef<[Point]>> Convex<P> {
    /// By separating axes. Where normals tie the target's own win, and of a box's the one that the walk
    /// would report.
    fn meet_polygon(&self, by: Wide, target: Figure, first_axis: Axis) -> Option<Impact> {
        let upright = [first_axis.other(), first_axis]
            .into_iter()
            .filter(|_| target.is_box())
            .flat_map(|axis| [-1, 1].map(|sign| Wide::of(Vector::along(axis, sign))));
        let theirs = upright
            .chain(sides_of(target.shape.corners()).map(|(_, side)| side.normal()))
            .map(|normal| {
                let least = self
                    .corners()
                    .iter()
                    .map(|&corner| Wide::of(corner).dot(normal))
                    .min();
                (normal, least.unwrap_or(0) - target.reach(normal))
            });
        let ours = self
            .faces()
            .map(|(from, normal)| (-normal, -from.dot(normal) - target.reach(-normal)));
        let (mut entry, mut exit) = (None::<Impact>, Ratio::ONE);
        for (normal, gap) in theirs.chain(ours) {
            let speed = -by.dot(normal);
            if gap >= speed.max(0) {
                return None;
            }
            let crossing = Impact::new(gap, speed, normal);
            if gap >= 0 && entry.is_none_or(|entry| crossing.when.compare(entry.when).is_gt()) {
                entry = Some(crossing);
            } else if speed < 0 && crossing.when.compare(exit).is_lt() {
                exit = crossing.when;
            }
        }
        entry.map_or(Some(Impact::INSIDE), |entry| {
            entry.when.compare(exit).is_lt().then_some(entry)
        })
    }

    /// The circle meets a face or a corner.
    fn meet_circle(&self, by: Wide, center: Wide, radius: i64) -> Option<Impact> {
        if self
            .faces()
            .all(|(from, normal)| normal.dot(center - from) <= 0)
        {
            return Some(Impact::INSIDE);
        }
        // A face's time is rounded, and where the circle is by then may be a little off. So whether they meet is
        // judged at a time that is exact: when the centre reaches the face, or the move ends.
        let faces = |at_first_touch: bool| {
            sides_of(self.corners())
                .zip(self.faces())
                .map(move |((_, side), (from, normal))| {
                    let (height, along, length) = (
                        normal.dot(center - from),
                        side.dot(center - from),
                        side.dot(side),
                    );
                    let (gap, speed) = (height - normal.length_times(radius), by.dot(normal));
                    if gap < 0 && height > 0 && (0..=length).contains(&along) {
                        return Some(Impact::INSIDE);
                    }
                    let advance = if at_first_touch {
                        gap
                    } else {
                        height.min(speed)
                    };
                    let is_met = gap < speed
                        && advance >= 0
                        && speed > 0
                        && (0..=length * speed).contains(&(along * speed - side.dot(by) * advance));
                    is_met.then(|| Impact::new(gap.max(0), speed, -normal))
                })
        };
        let corners = self
            .corners()
            .iter()
            .map(|&corner| point_meets_circle(Wide::of(corner) - center, by, radius, false));
        let corner = Impact::earliest(corners);
        let sure = corner.or_else(|| Impact::earliest(faces(false)))?;
        Impact::earliest(faces(true).chain([corner])).or(Some(sure))
    }
}

/// A ray's start. The ray meets whatever it touches between its two ends, if only at one point. So it
/// cannot slip along a seam, and it is the same ray from either end.
impl Projectile for Point {
    const IS_RAY: bool = true;

    fn extent(&self) -> Bounds {
        Bounds::around(&[*self])
    }

    fn impact(&self, by: Vector, target: Figure, first_axis: Axis) -> Option<Impact> {
        let (from, by) = (Wide::of(*self), Wide::of(by));
        let circle = |center| point_meets_circle(from - center, by, target.radius(), true);
        meet_parts(
            target,
            |part| ray_meets_polygon(from, by, part, first_axis),
            circle,
        )
    }

    fn contact(&self, by: Vector, Impact { when, .. }: Impact, _: Figure) -> Point {
        (Wide::of(*self) + Wide::of(by).scaled(when.over.into(), when.under.into())).narrow()
    }
}

/// At a corner the normal is that of the face which opposes the ray least, as for a step.
fn ray_meets_polygon(from: Wide, by: Wide, target: Figure, first_axis: Axis) -> Option<Impact> {
    let (mut entry, mut exit) = (None::<Impact>, Ratio::ONE);
    for (corner, side) in sides_of(target.core().corners()) {
        let normal = side.normal();
        let (gap, speed) = (normal.dot(from - corner), -by.dot(normal));
        let crossing = Impact::new(gap, speed, normal);
        if (gap > 0 && gap >= speed) || (gap == 0 && speed < 0) {
            return None;
        } else if gap >= 0 && speed > 0 {
            let order = |entry: Impact| {
                crossing.when.compare(entry.when).then(compare_opposition(
                    entry.normal,
                    normal,
                    by,
                    first_axis,
                ))
            };
            entry = entry
                .filter(|&entry| order(entry).is_le())
                .or(Some(crossing));
        } else if speed < 0 && crossing.when.compare(exit).is_lt() {
            exit = crossing.when;
        }
    }
    entry.map_or(Some(Impact::INSIDE), |entry| {
        entry.when.compare(exit).is_le().then_some(entry)
    })
}

/// Greater if normal `a` opposes a motion more squarely than `b`. Of two that oppose it equally, that
/// which lies nearer the first axis counts as the greater.
pub(crate) fn compare_opposition(
    a: Wide,
    b: Wide,
    by: Wide,
    first_axis: Axis,
) -> core::cmp::Ordering {
    let scaled = |a: Wide, b: Wide| a.dot(by).abs() * b.cross(by).abs();
    scaled(a, b)
        .cmp(&scaled(b, a))
        .then(b.compare_lean(a, first_axis))
}

/// `from` is measured from the circle's centre. Whether they meet is exact. The time is exact if it is
/// rational, and otherwise early by less than a unit of travel.
fn point_meets_circle(from: Wide, by: Wide, radius: i64, is_ray: bool) -> Option<Impact> {
    let (speed, approach, square) = (by.dot(by), -from.dot(by), i128::from(radius * radius));
    let (outside, ends_outside) = (
        from.dot(from) - square,
        (from + by).dot(from + by) >= square,
    );
    if outside < 0 || (is_ray && outside == 0 && speed == 0) {
        return Some(Impact::INSIDE);
    }
    let depth = speed * square - from.cross(by).pow(2);
    if approach <= 0 || depth < i128::from(!is_ray) || (approach >= speed && ends_outside) {
        return None;
    }
    let gap = (approach - root_up(depth)).max(0);
    let mut normal = [Axis::X, Axis::Y]
        .map(|axis| i128::from(from.on(axis)) * speed + i128::from(by.on(axis)) * gap);
    // The normal is the contact's place times `speed`. That place is often whole, and else it is rounded.
    let common = if normal.iter().all(|part| part % speed == 0) {
        speed
    } else {
        (normal[0].abs().max(normal[1].abs()) >> 29).max(1)
    };
    normal = normal.map(|part| divide_to_nearest(part, common));
    Some(Impact::new(
        gap,
        speed,
        Wide {
            x: normal[0] as i64,
            y: normal[1] as i64,
        },
    ))
}

/// A rounded box is two boxes that cross, and a circle in each corner.
fn meet_parts(
    target: Figure,
    sharp: impl Fn(Figure) -> Option<Impact>,
    circle: impl Fn(Wide) -> Option<Impact>,
) -> Option<Impact> {
    if target.radius() == 0 {
        return sharp(target);
    }
    let bars = Axis::BOTH.into_iter().map(|axis| {
        let mut bar = target.bounds;
        bar.min[axis] += target.radius() as i32;
        bar.max[axis] -= target.radius() as i32;
        (bar.size(axis) > 0).then(|| sharp(Figure::of_box(bar)))?
    });
    // Where a bar's corner is met, so is a circle, and the circle has the true normal.
    let circles = target
        .inner_corners()
        .into_iter()
        .map(|center| circle(Wide::of(center)));
    Impact::earliest(circles.chain(bars))
}
